//! Boards, shapes and their two notations.

mod board;
pub(crate) mod code;
mod form;
mod grid;
mod look;
mod stored;
mod whole;
mod word;

pub use board::{Board, BoardError};
pub(crate) use board::{MAX_SIDE, SCENARIOS};
pub use code::CodeError;
pub(crate) use form::{Form, Part};
pub(crate) use grid::{AnyGrid, Grid, flood, with_grid};
pub use look::Colour;
pub(crate) use look::{Kind, Look};
pub use whole::Shape;
pub(crate) use word::{Wide, Word};
