//! The values of the language.

mod answered;
mod derived;
mod list;
mod makers;
mod sequence;
mod show;
mod text;

pub(crate) use answered::Answered;
pub(super) use answered::STEP_BYTES;
pub(crate) use derived::Derived;
pub(super) use derived::{Origin, fit};
pub(super) use makers::{History, Makers};
pub(super) use show::Inline;
pub(crate) use show::StringLiteral;
pub(crate) use text::Text;

use super::error::{Result, ScriptError};
use super::memory::{self, Charge};
use super::syntax::tree::Definition;
use crate::budget::Cancel;
use crate::craft::Truth;
use crate::render::Sheet;
use crate::shape::{Board, Colour, Shape};
use std::ops::Range;
use std::rc::Rc;

/// `Display` gives the plain text, safe to show and without a final line break.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    /// What `print` or a loop gives. A host never gets it. In a pair it is the `_` that equals anything.
    Nothing,
    Integer(i64),
    String(Rc<Text>),
    Colour(Colour),
    Shape(Rc<Derived>),
    Pair(Rc<List>),
    List(Rc<List>),
    Range(Rc<Range<i64>>),
    /// `true`, `false` or `unknown`, with no reason.
    Answer(Truth),
    /// From `craftable`.
    Craftable(Rc<Answered>),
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
    Overview(Rc<Text>),
}

/// Lists share their items, so one can be far bigger to print or compare than it is in memory.
/// The limits are on that size, and they keep every walk of a list shallow, its drop included.
#[derive(Clone, Debug)]
pub(crate) struct List {
    /// The list begins at `start`, as a `Text` does.
    items: Vec<Value>,
    start: usize,
    all_items: usize,
    text_bytes: usize,
    depth: usize,
    charge: Charge,
}

#[derive(Debug)]
pub(crate) struct Picture {
    pub sheet: Sheet,
    _charge: Charge,
}

#[derive(Debug)]
pub(crate) enum Function {
    /// The evaluator finds its body by its name.
    Builtin {
        name: &'static str,
        parameters: &'static [&'static str],
    },
    Defined(Rc<Definition>),
}

impl Function {
    pub(super) fn name(&self) -> &str {
        match self {
            Self::Builtin { name, .. } => name,
            Self::Defined(definition) => definition.source.at(definition.name),
        }
    }

    pub(super) fn parameters(&self) -> Vec<&str> {
        match self {
            Self::Builtin { parameters, .. } => parameters.to_vec(),
            Self::Defined(definition) => definition.parameters.iter().map(|&name| definition.source.at(name)).collect(),
        }
    }

    /// Such as `stack(bottom, top)`.
    pub(super) fn signature(&self) -> String {
        format!("{}({})", self.name(), self.parameters().join(", "))
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Answer(if truth { Truth::True } else { Truth::False })
    }
}

impl From<Shape> for Value {
    fn from(shape: Shape) -> Self {
        Self::Shape(Derived::new(shape, Origin::Given, &[]))
    }
}

impl From<Text> for Value {
    fn from(text: Text) -> Self {
        Self::String(Rc::new(text))
    }
}

impl From<List> for Value {
    fn from(list: List) -> Self {
        Self::List(Rc::new(list))
    }
}

impl Value {
    pub(super) fn string(content: impl std::fmt::Display) -> Result<Self> {
        Text::of(content).map(Self::from)
    }

    pub(super) fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Result<Self> {
        List::of(items.into_iter().map(Into::into)).map(Self::from)
    }

    pub(super) fn pair(both: [Self; 2]) -> Result<Self> {
        Ok(Self::Pair(Rc::new(List::of(both)?)))
    }

    pub(super) fn picture(sheet: Sheet) -> Result<Self> {
        let figures: usize = sheet.sections.iter().map(|section| size_of_val(&section.figures[..])).sum();
        let picture = Picture { sheet, _charge: Charge::new(2 * figures) };
        memory::check().map(|()| Self::Picture(Rc::new(picture)))
    }

    /// What the value is, for an error: "an integer".
    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::Nothing => "nothing",
            Self::Integer(_) => "an integer",
            Self::String(_) | Self::Overview(_) => "a string",
            Self::Colour(_) => "a colour",
            Self::Shape(_) => "a shape",
            Self::Pair(_) => "a pair",
            Self::List(_) => "a list",
            Self::Range(_) => "a range",
            Self::Answer(_) | Self::Craftable(_) | Self::Why(_) => "an answer",
            Self::Recipe(_) => "a recipe",
            Self::Plan(_) => "a plan",
            Self::Picture(_) => "a picture",
            Self::Function(_) => "a function",
        }
    }

    pub(super) fn is_not(&self, wanted: &str) -> ScriptError {
        ScriptError::new(match self {
            Self::Nothing => format!("expected {wanted}, but this gives no value"),
            _ => format!("expected {wanted}, but this is {}: {}", self.kind(), self.summary()),
        })
    }

    pub(crate) fn answer(&self) -> Option<Truth> {
        match self {
            Self::Answer(answer) => Some(*answer),
            Self::Craftable(answered) | Self::Why(answered) => Some(answered.answer.verdict()?.answer),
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

    /// The items of a list or a pair, or else the value itself.
    pub(super) fn one_or_many(&self) -> &[Self] {
        if let Self::List(list) | Self::Pair(list) = self { list.items() } else { std::slice::from_ref(self) }
    }

    pub(super) fn truth(&self) -> Result<bool> {
        match self.answer() {
            Some(Truth::Unknown) => Err(ScriptError::new("the answer is `unknown`, which is neither true nor false")
                .help("compare it first, as in craftable(x) == unknown, or give it longer with `set time`".to_owned())),
            Some(answer) => Ok(answer == Truth::True),
            None => Err(self.is_not("true or false")),
        }
    }

    pub(super) fn integer(&self) -> Result<i64> {
        match self {
            Self::Integer(integer) => Ok(*integer),
            _ => Err(self.is_not("an integer")),
        }
    }

    /// The value where a shape is expected: here a string is read as a code.
    pub(super) fn shape(&self, board: Board) -> Result<Rc<Derived>> {
        match self {
            Self::Shape(made) => made.on(board),
            Self::String(code) => {
                let shape = Shape::parse(code.as_str().trim(), board).map_err(ScriptError::new)?;
                Ok(Derived::new(shape, Origin::Given, &[]))
            }
            Self::Pair(_) => {
                Err(self.is_not("a shape").help("take it apart with `a, b = ...`, or index it with [0]".to_owned()))
            }
            _ => Err(self.is_not("a shape")),
        }
    }

    /// Whether the two are copies of one value. It takes constant time.
    pub(super) fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => a == b,
            (Self::Colour(a), Self::Colour(b)) => a == b,
            (Self::Answer(a), Self::Answer(b)) => a == b,
            (Self::Range(a), Self::Range(b)) => a == b,
            (Self::String(a), Self::String(b)) | (Self::Overview(a), Self::Overview(b)) => Rc::ptr_eq(a, b),
            (Self::Shape(a), Self::Shape(b)) => Rc::ptr_eq(a, b),
            (Self::Pair(a), Self::Pair(b)) | (Self::List(a), Self::List(b)) => Rc::ptr_eq(a, b),
            (Self::Picture(a), Self::Picture(b)) => Rc::ptr_eq(a, b),
            (Self::Function(a), Self::Function(b)) => Rc::ptr_eq(a, b),
            _ => self.answered().zip(other.answered()).is_some_and(|(a, b)| std::ptr::eq(a, b)),
        }
    }

    /// Values of different kinds differ, but a string is a code beside a shape, and a range a list beside a list.
    ///
    /// Lists share their items, so comparing two can take far longer than making them did.
    pub(super) fn equals(&self, other: &Self, board: Board, cancel: &Cancel) -> Result<bool> {
        ScriptError::unless_cancelled(cancel)?;
        Ok(match (self, other) {
            (Self::Shape(_), Self::Shape(_) | Self::String(_)) | (Self::String(_), Self::Shape(_)) => {
                let (a, b) = (self.shape(board)?, other.shape(board)?);
                a.shape == b.shape || (a.shape.is_empty() && b.shape.is_empty())
            }
            (Self::Integer(a), Self::Integer(b)) => a == b,
            (Self::String(a), Self::String(b)) => a.as_str() == b.as_str(),
            (Self::Colour(a), Self::Colour(b)) => a == b,
            (Self::Range(a), Self::Range(b)) => a == b || (a.is_empty() && b.is_empty()),
            (Self::Pair(_), Self::Pair(_)) | (Self::List(_) | Self::Range(_), Self::List(_) | Self::Range(_)) => {
                let same_length = self.length()? == other.length()?;
                let mut outcomes = self.items()?.zip(other.items()?).map(|(a, b)| a?.equals(&b?, board, cancel));
                same_length && outcomes.find(|outcome| !matches!(outcome, Ok(true))).unwrap_or(Ok(true))?
            }
            (Self::Recipe(a), Self::Recipe(b)) => a.solution()?.recipe.steps() == b.solution()?.recipe.steps(),
            (Self::Plan(a), Self::Plan(b)) => a.planned()?.plan == b.planned()?.plan,
            (Self::Picture(a), Self::Picture(b)) => Rc::ptr_eq(a, b),
            (Self::Function(a), Self::Function(b)) => match (&**a, &**b) {
                (Function::Defined(a), Function::Defined(b)) => Rc::ptr_eq(a, b),
                (Function::Builtin { name: a, .. }, Function::Builtin { name: b, .. }) => a == b,
                _ => false,
            },
            (_, Self::Nothing) => true,
            _ => self.answer().is_some() && self.answer() == other.answer(),
        })
    }
}
