//! The values of the language.

use crate::craft::{Answer, Verdict};
use crate::shape::{Colour, Shape};
use crate::solve::Solution;
use std::fmt;
use std::rc::Rc;

/// `Display` gives the plain text, safe to show and without a final line break. More variants will come.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Value {
    Integer(i64),
    String(Rc<String>),
    Colour(Colour),
    Shape(Rc<Made>),
    Pair(Rc<List>),
    List(Rc<List>),
    /// `true`, `false` or `unknown`, with no reason.
    Answer(Answer),
    /// From `craftable`.
    Craftable(Rc<Judged>),
    /// From `why`.
    Why(Rc<Judged>),
    /// From `solve` and `recipe_of`.
    Recipe(Rc<Solved>),
    /// From a bare `help`, so that the REPL can add its own commands.
    Overview,
}

/// A shape, and how it was made.
#[derive(Debug)]
pub struct Made {
    pub shape: Shape,
}

#[derive(Clone, Debug)]
pub struct List {
    items: Vec<Value>,
}

impl List {
    pub fn items(&self) -> &[Value] {
        &self.items
    }
}

#[derive(Debug)]
pub struct Judged {
    pub shape: Shape,
    pub factory: crate::recipe::Factory,
    pub verdict: Verdict,
}

#[derive(Debug)]
pub struct Solved {
    pub targets: Vec<Shape>,
    pub factory: crate::recipe::Factory,
    pub outcome: Result<Solution, Verdict>,
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{self:?}")
    }
}
