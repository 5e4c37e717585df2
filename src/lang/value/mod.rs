//! The values of the language.

mod answered;
mod arithmetic;
mod derived;
mod equality;
mod function;
mod holding;
mod index;
mod json;
mod list;
mod makers;
mod map;
mod order;
mod sequence;
mod show;

pub(crate) use answered::Answered;
pub(super) use answered::STEP_BYTES;
pub(super) use arithmetic::calculate;
pub(crate) use derived::Derived;
pub(super) use derived::{Compact, Origin, fit};
pub(super) use index::Key;
pub(crate) use json::Data;
pub(super) use makers::{History, Makers};
pub(super) use order::Order;
pub(super) use show::Inline;
pub(crate) use show::StringLiteral;

use super::error::{Result, ScriptError};
use super::memory::{self, Charge};
use super::shared::{Shared, Weight};
use super::syntax::code::Definition;
use super::text::Text;
use crate::craft::Truth;
use crate::recipe::Step;
use crate::render::Sheet;
use crate::shape::{Board, Colour, Shape};
use hashbrown::HashTable;
use smallvec::SmallVec;
use std::fmt;
use std::ops::Range;
use std::rc::Rc;
use strum::VariantArray;

/// `Display` gives the plain text, safe to show and without a final line break.
///
/// Each kind holds one word or nothing, so that a value is passed in two registers. The tag is narrower than that
/// word, or the two would be copied as one vector, and a load of that waits for the two stores before it.
#[derive(Clone, Debug, Default)]
#[repr(u32)]
pub(crate) enum Value {
    /// What `print` or a loop gives, and what an unbound name holds. In a pair it is the `_` that equals anything.
    #[default]
    Nothing,
    Integer(i64),
    True,
    False,
    Unknown,
    Colour(&'static Colour),
    /// A figure of a plan, such as 2.5 runs, or what arithmetic makes of one.
    Fraction(Rc<f64>),
    String(Text),
    Shape(Rc<Derived>),
    Pair(List),
    List(List),
    Map(Map),
    Set(Map),
    Range(Rc<Range<i64>>),
    /// From `craftable`.
    Craftable(Rc<Answered>),
    /// From `column_craftable`. It shows as a bare answer, but `why` can explain it.
    Column(Rc<Answered>),
    /// From `why`.
    Why(Rc<Answered>),
    /// From `solve` and `recipe_of`.
    Recipe(Rc<Answered>),
    /// From `plan`.
    Plan(Rc<Answered>),
    /// From `trace` and `side`.
    Picture(Rc<Picture>),
    Function(Rc<Function>),
    /// From a bare `help`, so that the REPL can add its own commands.
    Overview(Text),
}

pub(crate) type List = Shared<Items>;
pub(crate) type Map = Shared<Entries>;

#[derive(Clone)]
pub(crate) struct Items {
    /// The list begins at `start`. What is before it is room to grow at the front.
    values: SmallVec<[Value; 2]>,
    start: usize,
    charge: Charge,
}

/// `IndexMap` would take linear time to remove an entry and keep the order. Here that leaves a hole.
#[derive(Clone)]
pub(crate) struct Entries {
    /// The key of a hole is `Nothing`.
    slots: Vec<Entry>,
    /// No entry is before this place.
    first: usize,
    /// The place of each entry, and the hash of its key.
    places: HashTable<(u32, u32)>,
    charge: Charge,
}

#[derive(Clone, Default)]
pub(crate) struct Entry {
    key: Value,
    value: Value,
}

#[derive(Debug)]
pub(crate) struct Picture {
    pub sheet: Sheet,
    _charge: Charge,
}

#[derive(Debug)]
pub(crate) enum Function {
    Builtin {
        /// Its place in the library, where the evaluator finds its body.
        number: usize,
        name: &'static str,
        parameters: &'static [Parameter],
    },
    Defined(Closure),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Parameter {
    Required(&'static str),
    Optional(&'static str),
    /// It stands for any number of arguments.
    Any(&'static str),
}

#[derive(Debug)]
pub(crate) struct Closure {
    pub definition: Rc<Definition>,
    /// A value for each of the definition's `captures`.
    pub captured: Box<[Value]>,
    weight: Weight,
    _charge: Charge,
}

impl From<bool> for Value {
    #[inline]
    fn from(truth: bool) -> Self {
        if truth { Self::True } else { Self::False }
    }
}

impl From<Truth> for Value {
    fn from(truth: Truth) -> Self {
        truth.known().map_or(Self::Unknown, Self::from)
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Integer(count as i64)
    }
}

impl From<Colour> for Value {
    fn from(colour: Colour) -> Self {
        Self::Colour(&Colour::VARIANTS[colour as usize])
    }
}

impl From<Shape> for Value {
    fn from(shape: Shape) -> Self {
        Self::Shape(Derived::given(shape.into()))
    }
}

impl From<Text> for Value {
    fn from(text: Text) -> Self {
        Self::String(text)
    }
}

impl From<List> for Value {
    fn from(list: List) -> Self {
        Self::List(list)
    }
}

impl Value {
    pub(super) fn string(content: impl fmt::Display) -> Result<Self> {
        Text::of(content).map(Self::from)
    }

    pub(super) fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Result<Self> {
        List::of(items.into_iter().map(|item| Ok(item.into()))).map(Self::from)
    }

    pub(super) fn strings(items: impl IntoIterator<Item = impl fmt::Display>) -> Result<Self> {
        List::of(items.into_iter().map(Self::string)).map(Self::from)
    }

    pub(super) fn step(step: &Step) -> Result<Self> {
        Text::of_step(step).map(Self::from)
    }

    pub(super) fn steps<'s>(steps: impl IntoIterator<Item = &'s Step>) -> Result<Self> {
        List::of(steps.into_iter().map(Self::step)).map(Self::from)
    }

    #[inline(always)]
    pub(super) fn pair(mut both: [Self; 2]) -> Result<Self> {
        List::taking(&mut both).map(Self::Pair)
    }

    /// A map whose keys are strings.
    pub(super) fn record(fields: impl IntoIterator<Item = (&'static str, Self)>) -> Result<Self> {
        let mut map = Map::empty();
        fields.into_iter().try_for_each(|(name, value)| map.insert(Text::new(name)?.into(), value))?;
        Ok(Self::Map(map))
    }

    pub(super) fn picture(sheet: Sheet) -> Result<Self> {
        let figures: usize = sheet.sections.iter().map(|section| size_of_val(&section.figures[..])).sum();
        let picture = Picture { sheet, _charge: Charge::new(2 * figures) };
        memory::check().map(|()| Self::Picture(Rc::new(picture)))
    }

    #[inline]
    pub(super) fn is_nothing(&self) -> bool {
        matches!(self, Self::Nothing)
    }

    /// False for `Nothing`, and for a shape that must first be moved to this board.
    #[inline(always)]
    pub(super) fn is_usable_on(&self, board: Board) -> bool {
        if let Self::Shape(made) = self { made.board() == board } else { !self.is_nothing() }
    }

    /// Whether it holds other values, or text, and so can be long.
    pub(crate) fn can_be_long(&self) -> bool {
        matches!(self, Self::List(_) | Self::Pair(_) | Self::Map(_) | Self::Set(_) | Self::String(_))
    }

    /// What the value is, for an error: "an integer".
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Nothing => "nothing",
            Self::Integer(_) => "an integer",
            Self::Fraction(_) => "a fraction",
            Self::String(_) | Self::Overview(_) => "a string",
            Self::Colour(_) => "a colour",
            Self::Shape(_) => "a shape",
            Self::Pair(_) => "a pair",
            Self::List(_) => "a list",
            Self::Map(_) => "a map",
            Self::Set(_) => "a set",
            Self::Range(_) => "a range",
            Self::True | Self::False | Self::Unknown | Self::Craftable(_) | Self::Column(_) | Self::Why(_) => {
                "an answer"
            }
            Self::Recipe(_) => "a recipe",
            Self::Plan(_) => "a plan",
            Self::Picture(_) => "a picture",
            Self::Function(_) => "a function",
        }
    }

    #[cold]
    pub(super) fn is_not(&self, wanted: &str) -> ScriptError {
        ScriptError::new(match self {
            Self::Nothing => format!("expected {wanted}, but this gives no value"),
            _ => format!("expected {wanted}, but this is {}: {}", self.kind(), self.summary()),
        })
    }

    #[inline]
    pub(crate) fn answer(&self) -> Option<Truth> {
        match self {
            Self::True => Some(Truth::True),
            Self::False => Some(Truth::False),
            Self::Unknown => Some(Truth::Unknown),
            Self::Craftable(answered) | Self::Column(answered) | Self::Why(answered) => {
                Some(answered.answer.verdict().map_or(Truth::True, |verdict| verdict.answer))
            }
            _ => None,
        }
    }

    /// The engine's answer, if the value is one.
    pub(crate) fn answered(&self) -> Option<&Answered> {
        match self {
            Self::Craftable(answered) | Self::Why(answered) | Self::Recipe(answered) | Self::Plan(answered) => {
                Some(answered)
            }
            _ => None,
        }
    }

    /// The items of a list, a pair or a set, or else the value itself.
    pub(super) fn one_or_many(&self) -> Vec<Self> {
        match self {
            Self::List(list) | Self::Pair(list) => list.read().to_vec(),
            Self::Set(set) => set.read().iter().map(|(item, _)| item.clone()).collect(),
            _ => vec![self.clone()],
        }
    }

    #[inline(always)]
    pub(super) fn truth(&self) -> Result<bool> {
        if let Self::True | Self::False = self { Ok(matches!(self, Self::True)) } else { self.truth_of_others() }
    }

    #[inline(always)]
    pub(super) fn into_truth(self) -> Result<bool> {
        self.truth().inspect(|_| self.discard())
    }

    fn truth_of_others(&self) -> Result<bool> {
        match self.answer() {
            Some(Truth::Unknown) => Err(ScriptError::new("the answer is `unknown`, which is neither true nor false")
                .help("compare it first, as in craftable(x) == unknown, or give it longer with `set time`".to_owned())),
            Some(answer) => Ok(answer == Truth::True),
            None => Err(self.is_not("true or false")),
        }
    }

    #[inline]
    pub(super) fn integer(&self) -> Result<i64> {
        match self {
            Self::Integer(integer) => Ok(*integer),
            _ => Err(self.is_not("an integer")),
        }
    }

    fn number(&self) -> Option<f64> {
        match self {
            Self::Integer(integer) => Some(*integer as f64),
            Self::Fraction(fraction) => Some(**fraction),
            _ => None,
        }
    }

    /// The value where a shape is expected: here a string is read as a code.
    #[inline]
    pub(super) fn shape(&self, board: Board) -> Result<Rc<Derived>> {
        match self {
            Self::Shape(made) => made.on(board),
            _ => self.as_code(board),
        }
    }

    fn as_code(&self, board: Board) -> Result<Rc<Derived>> {
        match self {
            Self::String(code) => {
                Ok(Derived::given(Shape::parse(code.read().trim(), board).map_err(ScriptError::new)?.into()))
            }
            Self::Pair(_) => {
                Err(self.is_not("a shape").help("take it apart with `a, b = ...`, or index it with [0]".to_owned()))
            }
            _ => Err(self.is_not("a shape")),
        }
    }
}
