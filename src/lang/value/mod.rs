//! The values of the language.

mod collections;
mod made;
pub(super) mod memory;
mod sequence;
mod show;

pub use collections::{List, Text};
pub use made::Made;
pub(super) use made::{Origin, fit};
pub(super) use show::StringLiteral;

use super::Builtin;
use super::error::{Result, ScriptError};
use super::syntax::tree::Definition;
use crate::craft::{Answer, Verdict};
use crate::recipe::{Factory, Step};
use crate::shape::{Board, Colour, Shape};
use crate::solve::Solution;
use memory::Charge;
use std::ops::Range;
use std::rc::Rc;

/// `Display` gives the plain text, safe to show and without a final line break.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Value {
    /// What `print` or a loop gives. A host never gets it.
    Nothing,
    Integer(i64),
    String(Rc<Text>),
    Colour(Colour),
    Shape(Rc<Made>),
    Pair(Rc<List>),
    List(Rc<List>),
    Range(Rc<Range<i64>>),
    /// `true`, `false` or `unknown`, with no reason.
    Answer(Answer),
    /// From `craftable`.
    Craftable(Rc<Judged>),
    /// From `why`.
    Why(Rc<Judged>),
    /// From `solve` and `recipe_of`.
    Recipe(Rc<Solved>),
    Trace(Rc<Traced>),
    Builtin(&'static Builtin),
    Function(Function),
    /// From a bare `help`, so that the REPL can add its own commands.
    Overview,
}

#[derive(Debug)]
pub struct Judged {
    pub shape: Shape,
    pub factory: Factory,
    pub verdict: Verdict,
    _charge: Charge,
}

impl Judged {
    pub(super) fn new(shape: Shape, factory: Factory, verdict: Verdict) -> Rc<Self> {
        let _charge = Charge::new(size_of::<Self>() + verdict.reason.len() + size_of_val(&verdict.exhibits[..]));
        Rc::new(Self { shape, factory, verdict, _charge })
    }
}

#[derive(Debug)]
pub struct Solved {
    pub targets: Vec<Shape>,
    pub factory: Factory,
    pub outcome: std::result::Result<Solution, Verdict>,
    _charge: Charge,
}

/// About what a step takes in memory.
pub(super) const STEP_BYTES: usize = size_of::<Step>() + 3 * size_of::<Shape>();

impl Solved {
    pub(super) fn new(targets: Vec<Shape>, factory: Factory, outcome: std::result::Result<Solution, Verdict>) -> Self {
        let steps = outcome.as_ref().map_or(0, Solution::length);
        let _charge = Charge::new(size_of::<Self>() + (steps + targets.len()) * STEP_BYTES);
        Self { targets, factory, outcome, _charge }
    }

    pub(super) fn solution(&self) -> Result<&Solution> {
        self.outcome.as_ref().map_err(|verdict| {
            let subject = match &self.targets[..] {
                [target] => target.to_string(),
                _ => "these shapes".into(),
            };
            ScriptError::new(match verdict.answer {
                Answer::False => format!("there is no recipe for {subject}: {}", verdict.reason),
                _ => format!("no recipe was found for {subject}: {}", verdict.reason),
            })
        })
    }
}

#[derive(Debug)]
pub enum Traced {
    Step(Step),
    Settling(Shape),
}

/// A function of the user's.
#[derive(Clone, Debug)]
pub struct Function(pub(super) Rc<Definition>);

impl Function {
    pub(super) fn name(&self) -> &str {
        self.0.source.at(self.0.name)
    }

    pub(super) fn parameters(&self) -> Vec<&str> {
        self.0.parameters.iter().map(|&parameter| self.0.source.at(parameter)).collect()
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Answer(if truth { Answer::True } else { Answer::False })
    }
}

impl From<Shape> for Value {
    fn from(shape: Shape) -> Self {
        Self::Shape(Made::new(shape, Origin::Given, &[]))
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

    /// What the value is, for an error: "an integer".
    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::Nothing => "nothing",
            Self::Integer(_) => "an integer",
            Self::String(_) | Self::Overview => "a string",
            Self::Colour(_) => "a colour",
            Self::Shape(_) => "a shape",
            Self::Pair(_) => "a pair",
            Self::List(_) => "a list",
            Self::Range(_) => "a range",
            Self::Answer(_) | Self::Craftable(_) | Self::Why(_) => "an answer",
            Self::Recipe(_) => "a recipe",
            Self::Trace(_) => "a trace",
            Self::Builtin(_) | Self::Function(_) => "a function",
        }
    }

    pub(super) fn is_not(&self, wanted: &str) -> ScriptError {
        ScriptError::new(match self {
            Self::Nothing => format!("expected {wanted}, but this gives no value"),
            _ => format!("expected {wanted}, but this is {}: {}", self.kind(), self.summary()),
        })
    }

    pub(super) fn answer(&self) -> Option<Answer> {
        match self {
            Self::Answer(answer) => Some(*answer),
            Self::Craftable(judged) | Self::Why(judged) => Some(judged.verdict.answer),
            _ => None,
        }
    }

    pub(super) fn truth(&self) -> Result<bool> {
        match self.answer() {
            Some(Answer::Unknown) => Err(ScriptError::new("the answer is `unknown`, which is neither true nor false")
                .help("compare it first, as in craftable(x) == unknown, or give it longer with `set time`".to_owned())),
            Some(answer) => Ok(answer == Answer::True),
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
    pub(super) fn shape(&self, board: Board) -> Result<Rc<Made>> {
        match self {
            Self::Shape(made) => made.on(board),
            Self::String(code) => {
                let shape = Shape::parse(code.as_str().trim(), board).map_err(ScriptError::new)?;
                Ok(Made::new(shape, Origin::Given, &[]))
            }
            Self::Pair(_) => {
                Err(self.is_not("a shape").help("take it apart with `a, b = ...`, or index it with [0]".to_owned()))
            }
            _ => Err(self.is_not("a shape")),
        }
    }

    /// Values of different kinds differ, but a string is a code beside a shape, and a range a list beside a list.
    pub(super) fn equals(&self, other: &Self, board: Board) -> Result<bool> {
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
                let mut outcomes = self.items()?.zip(other.items()?).map(|(a, b)| a?.equals(&b?, board));
                same_length && outcomes.find(|outcome| !matches!(outcome, Ok(true))).unwrap_or(Ok(true))?
            }
            (Self::Recipe(a), Self::Recipe(b)) => a.solution()?.recipe.steps() == b.solution()?.recipe.steps(),
            (Self::Trace(a), Self::Trace(b)) => Rc::ptr_eq(a, b),
            (Self::Builtin(a), Self::Builtin(b)) => a.name == b.name,
            (Self::Function(a), Self::Function(b)) => Rc::ptr_eq(&a.0, &b.0),
            (Self::Nothing, Self::Nothing) => true,
            _ => self.answer().is_some() && self.answer() == other.answer(),
        })
    }
}
