//! Shapez 2 shapes: their physics, whether one can be made, and its shortest recipe.

// The binary, the tests and the benchmarks need these modules. They are no part of the stable API.
#[doc(hidden)]
pub mod budget;
#[doc(hidden)]
pub mod census;
#[doc(hidden)]
pub mod craft;
#[doc(hidden)]
pub mod input;
#[doc(hidden)]
pub mod lang;
#[doc(hidden)]
pub mod output;
#[doc(hidden)]
pub mod physics;
#[doc(hidden)]
pub mod polygon;
#[doc(hidden)]
pub mod recipe;
#[doc(hidden)]
pub mod render;
#[doc(hidden)]
pub mod search;
#[doc(hidden)]
pub mod shape;
#[doc(hidden)]
pub mod solve;
#[doc(hidden)]
pub mod text;

mod workers;

pub use lang::{ScriptError, run_script};
pub use physics::OpError;
pub use shape::{Board, BoardError, CodeError, Colour, Shape};
pub use solve::{CraftError, craft_sequence, is_craftable};
