//! The rules of the game, written once for every size of word.

mod gravity;
mod op;
mod operations;
mod shapes;

pub use gravity::Event;
pub use op::{Op, OpSet};
pub use shapes::OpError;
