//! What can be wrong with a question, and how each front end names a setting when it says so.

use crate::physics::OpError;
use crate::shape::{Board, CodeError, SCENARIOS};
use crate::text::quoted;
use std::fmt;

/// How the reader of a message writes a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Flag,
    Statement,
    Plain,
}

impl Dialect {
    pub(super) fn setting(self, name: &str, value: impl fmt::Display) -> String {
        match self {
            Self::Flag => format!("--{name} {value}"),
            Self::Statement => format!("set {name} {value}"),
            Self::Plain => format!("{name} {value}"),
        }
    }

    /// The setting that names a height, such as `--scenario normal` or `set layers 4`.
    pub(super) fn height_of(self, board: Board) -> String {
        match SCENARIOS.iter().find(|scenario| scenario.1 == board) {
            Some((name, _)) => self.setting("scenario", name),
            None => self.setting("layers", board.layers()),
        }
    }
}

/// A question that cannot be asked. A shape that cannot be made is no error: that is an answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// No setting has this name.
    UnknownSetting {
        /// The name as it was given.
        name: String,
        /// A question that offers a similar name.
        advice: Option<String>,
    },
    /// A setting cannot have the value that it was given.
    Value {
        /// The setting's name.
        setting: &'static str,
        /// What it takes, for people.
        cause: String,
    },
    /// An operation is switched on that needs an even number of parts.
    OddParts {
        /// The operation's name.
        operation: &'static str,
        /// The board's parts.
        parts: usize,
    },
    /// A goal's code cannot be read.
    Code(CodeError),
    /// The goal with this code does not fit this board.
    Goal(String, Board),
    /// The start shape with this code does not fit this board.
    StartShape(String, Board),
    /// There is no goal.
    NoGoal,
    /// Some goals are in game notation, and others in short notation.
    MixedNotations,
    /// The supply with this code is not among these start shapes.
    NotSupplied(String, Vec<String>),
    /// The highest rate is asked for, and no supply limits it.
    Unlimited,
    /// No line keeps to the supplies and to what is locked, or none was found. The text says which, for people.
    NoLine(String),
    /// No height was named, and no one line makes the goal with this code on all. It can be made on these boards.
    NeedsHeight(String, Vec<Board>),
    /// A result was offered to a search for something else.
    OtherQuestion,
}

impl Error {
    pub(crate) fn text(&self, dialect: Dialect) -> String {
        match self {
            Self::UnknownSetting { name, advice } => {
                advice.iter().fold(format!("unknown setting {}", quoted(name)), |text, advice| text + "; " + advice)
            }
            Self::Value { setting, cause } if dialect == Dialect::Flag => {
                format!("invalid value for '--{setting}': {cause}")
            }
            Self::Value { cause, .. } => cause.clone(),
            Self::OddParts { operation, parts } => {
                let setting = dialect.setting("ops", format!("+{operation}"));
                format!("{setting} needs an even number of parts, and the board has {parts}")
            }
            Self::Code(fault) => fault.to_string(),
            Self::Goal(code, board) => format!("{code} does not fit the {board} board"),
            Self::StartShape(code, board) => format!("the start shape {code} does not fit the {board} board"),
            Self::NoGoal => "no shape was given".into(),
            Self::MixedNotations => OpError::MixedNotations.to_string(),
            Self::NotSupplied(code, starts) => format!(
                "the supply {code} is no start shape; choose from {}, or name it in `{}`",
                starts.join(", "),
                dialect.setting("from", "CODE,CODE")
            ),
            Self::Unlimited => format!(
                "`{}` has no end unless a start shape that the goal needs has a limit; give one by `{}`",
                dialect.setting("rate", "max"),
                dialect.setting("supply", "CODE@RATE")
            ),
            Self::NoLine(cause) => cause.clone(),
            Self::NeedsHeight(goal, boards) => {
                let choice = |&board: &Board| format!("`{}` for {board}", dialect.height_of(board));
                let choices = Vec::from_iter(boards.iter().map(choice)).join(", or ");
                format!("no line was found that makes {goal} on both four layers and five; name your game: {choices}")
            }
            Self::OtherQuestion => "that result is for another question".into(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text(Dialect::Plain))
    }
}

impl std::error::Error for Error {}
