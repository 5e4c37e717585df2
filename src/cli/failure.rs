//! The ways a command ends early, each with its message and exit status.

use crate::engine::{self, Dialect};
use std::io;

pub(super) enum Failure {
    /// A script or a file is at fault.
    Input(String),
    /// One shape of a list cannot be answered. The others still are.
    Shape(String),
    /// As `Input`, when the faults have been shown where they arose.
    Reported,
    Usage(String),
    /// A bound was neither proven nor refuted, as the output has said.
    Unproven,
    Interrupted,
    /// Standard output cannot be written. Errors of other files name them, and so are `Input`.
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<engine::Error> for Failure {
    fn from(error: engine::Error) -> Self {
        let is_of_shape =
            matches!(error, engine::Error::NeedsHeight(..) | engine::Error::NoLine(_) | engine::Error::Unlimited);
        let kind = if is_of_shape { Self::Shape } else { Self::Usage };
        kind(error.text(Dialect::Flag))
    }
}
