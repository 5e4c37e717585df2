//! What the evaluator runs: instructions on the registers of one call, or of one top-level statement.

use super::symbols::Symbol;
use crate::craft::Truth;
use crate::lang::source::{Source, Span};
use crate::lang::text::Text;
use smallvec::SmallVec;
use std::cmp::Ordering;
use std::rc::Rc;

/// A function's names have its first registers, and the rest are temporary. An instruction empties each temporary one
/// that it reads, so that no forgotten copy makes a value shared.
pub(crate) type Register = u32;
/// The number of an instruction.
pub(crate) type Label = u32;

#[derive(Debug, Default)]
pub(crate) struct Code {
    pub instructions: Vec<Instruction>,
    /// For each instruction, where its errors point.
    pub spans: Vec<Span>,
    pub registers: u32,
}

/// The register of the result comes first. `x = x * 2` in a function is `BinaryWith(Multiply, x, x, 2)`.
#[derive(Debug)]
#[repr(u8)]
#[expect(clippy::box_collection, reason = "an instruction is two words")]
pub(crate) enum Instruction {
    Integer(Register, i64),
    Truth(Register, Truth),
    Text(Register, Text),
    Nothing(Register),
    /// The code at the instruction's span.
    Braced(Register),
    Function(Register, Rc<Definition>),

    Copy(Register, Register),
    /// As `Copy`, but it empties a name's register too.
    Move(Register, Register),
    /// A local name that may not be bound yet.
    Local(Register, Register, Symbol),
    Global(Register, Symbol),
    /// Any word. `Local` and `Global` are shortcuts for this.
    Word(Register, Box<Name>),
    /// `-n`, which is one word: that word, and `n`.
    Negated(Register, Box<[Name; 2]>),

    /// Binds a top-level name. If the flag is set, a shape takes that name in `recipe_of`.
    Store(bool, Symbol, Register),
    /// Binds names to the items of a value, with the flag of `Store`.
    Unpack(bool, Register, Box<Vec<Name>>),
    Update(Box<Change>),
    /// Fails if the name is a shape on this board.
    CheckName(Box<Name>),
    NoteDiscard,

    Binary(Operator, Register, Register, Register),
    BinaryWith(Operator, Register, Register, i32),
    /// Shortcuts for those two. The second is for subtraction too, by the negative of its integer.
    Add(Register, Register, Register),
    AddInteger(Operator, Register, Register, i32),
    Index(Register, Register, Register),
    /// `sequence[start..]`
    From(Register, Register, Register),
    /// These three take so many registers, from the second one on.
    List(Register, Register, u32),
    Pair(Register, Register, u32),
    Format(Register, Register, u32),

    Jump(Label),
    /// These four jump if the truth of the register, or of the comparison, is the one given.
    JumpIf(bool, Register, Label),
    Compare(bool, Comparison, Register, Register, Label),
    CompareWith(bool, Comparison, Register, i32, Label),
    /// Compares with a string of this one ASCII character, as loops over codes do.
    IsLetter(bool, u8, Register, Label),
    /// Starts a loop over the register, and keeps its position in the next.
    Iterate(Register),
    /// Gives that loop's next item and jumps, unless there is none.
    Next(Register, Register, Label),
    /// The same for two registers, which get the two parts of the item, or a key and its value.
    NextTwo(Register, Register, Label),
    /// Puts a top-level name's value aside while a loop has that name, until the matching `Restore`.
    Hide(Symbol),
    Restore,
    Call(Box<CallSite>),
    Return(Register),
    /// Stops if Ctrl-C was pressed.
    Poll,
    Fail(Failure),

    Show(Register),
    /// `actual -> expected`, in this register and the next. It keeps the first.
    Expect(Register),
    /// Compares this register with the next, and jumps if that holds. If not, it leaves them for `AssertionFailed`.
    Assert(Comparison, Register, Label),
    /// Has the two sides and the message in three registers, any of which may be `Nothing`.
    AssertionFailed(Register),
    /// The setting's name is at the span in the box, and the register may hold its value.
    Set(Register, Box<Span>),
    ListSettings,
    Use(Box<String>),
    /// The register may hold a topic.
    Help(Register),
}

const _: () = assert!(size_of::<Instruction>() <= 16);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Failure {
    NoValue,
    Overflow,
}

/// `name[key] += operand`, as in `tree::Update`.
#[derive(Debug)]
pub(crate) struct Change {
    pub target: Target,
    pub keys: SmallVec<[(Register, Span); 2]>,
    pub operator: Option<Operator>,
    pub operand: Register,
}

#[derive(Debug)]
pub(crate) struct CallSite {
    pub callee: Callee,
    pub callee_span: Span,
    pub result: Register,
    /// The arguments are the last registers in use, from this one on. They become the first of the call,
    /// which leaves its value in this one.
    pub first: Register,
    pub arguments: SmallVec<[Span; 2]>,
    /// Whether it is an error to give `Nothing`.
    pub needs_value: bool,
    /// The top-level name that is bound to the result.
    pub bound_to: Option<Symbol>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Callee {
    Name(Name),
    /// To the grammar `-len(x)` and `-(x)` are calls: the whole word, and what follows its minus sign.
    Negated(Name, Name),
    /// What is in the register before the arguments.
    Value,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Name {
    pub symbol: Symbol,
    pub place: Place,
    /// Whether it is a shape on some board, as `c` is. Only the running script knows the board.
    pub may_be_code: bool,
}

impl Name {
    /// One that is no code.
    pub(crate) fn plain(symbol: Symbol, place: Place) -> Self {
        Self { symbol, place, may_be_code: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// A register of the running function. While that is empty, the name means what it does outside.
    Local(Register),
    Global,
    /// Among the names of this used file, for a function that it defines.
    Library(Symbol),
    /// Where `_` is bound.
    Nowhere,
}

/// A name that is bound.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub name: Name,
    pub span: Span,
}

/// A function of the user's.
#[derive(Debug)]
pub(crate) struct Definition {
    pub source: Rc<Source>,
    /// From `fn` to the end of the body.
    pub span: Span,
    /// That of `fn` itself, if it has no name.
    pub name: Span,
    /// They have the first registers.
    pub parameters: Box<[Target]>,
    /// The name of each register that has one.
    pub locals: Box<[Symbol]>,
    /// The names of the code around it whose values it keeps, each with its register here.
    pub captures: Box<[(Name, Register)]>,
    /// Where the names are that it does not bind.
    pub outside: Place,
    /// Whether the settings must be put back after a call.
    pub has_set: bool,
    pub code: Code,
}

impl Definition {
    pub(crate) fn name(&self) -> &str {
        self.source.at(self.name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Range,
    /// `+ [operand]`, without making that list.
    AddItem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Comparison {
    // Each of these has a bit for whether it holds of what is less, equal and greater.
    Less = 0b001,
    Equal = 0b010,
    AtMost = 0b011,
    Greater = 0b100,
    NotEqual = 0b101,
    AtLeast = 0b110,
    In,
    NotIn,
}

impl Comparison {
    /// Whether it holds of two values in this order, if the order decides it.
    #[inline(always)]
    pub(crate) fn holds(self, order: Ordering) -> Option<bool> {
        ((self as u8) < Self::In as u8).then(|| self as u8 >> (order as i8 + 1) & 1 == 1)
    }
}
