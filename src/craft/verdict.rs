//! An answer to "can it be made?", with its reason.

use crate::shape::{Shape, Wide};

/// Whether a shape can be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    True,
    False,
    Unknown,
}

impl std::fmt::Display for Answer {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Self::True => "true",
            Self::False => "false",
            Self::Unknown => "unknown",
        })
    }
}

/// A shape that a reason speaks of, with the cells that it points at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exhibit {
    pub caption: String,
    pub shape: Shape,
    pub marked: Wide,
}

/// An answer and why it holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub answer: Answer,
    /// One sentence, without a capital or a full stop. For `Unknown`, what was tried.
    pub reason: String,
    pub exhibits: Vec<Exhibit>,
}

impl Verdict {
    pub fn new(answer: Answer, reason: impl Into<String>) -> Self {
        Self { answer, reason: reason.into(), exhibits: Vec::new() }
    }

    pub fn showing(mut self, caption: &str, shape: Shape, marked: Wide) -> Self {
        self.exhibits.push(Exhibit { caption: caption.into(), shape, marked });
        self
    }
}
