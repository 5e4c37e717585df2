//! The rules of the game, written once for every size of word.

mod accept;
mod gravity;
mod op;
mod operations;
mod shapes;

pub(crate) use accept::Accept;
pub(crate) use gravity::Event;
pub(crate) use op::{Op, OpSet, Switches};
pub use shapes::OpError;

#[cfg(test)]
mod tests;
