//! Shapez 2 shapes: their physics, whether one can be made, and its shortest recipe.

#![warn(unreachable_pub)]
// Much of the library is private, and has the command line for its only caller.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod blueprint;
mod budget;
mod census;
#[cfg(feature = "cli")]
mod cli;
mod coroutine;
mod craft;
mod input;
mod lang;
mod page;
mod physics;
mod plan;
mod polygon;
mod portable;
mod recipe;
mod render;
mod search;
mod shape;
mod simple;
mod story;
#[cfg(test)]
mod testing;
mod text;
mod workers;
#[cfg(any(test, feature = "xtask"))]
mod xtask;

/// The `shapesh` command, for the binary alone. It is no part of the stable interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as run_command_line;
pub use lang::{ScriptError, run_script};
/// The web page's way in, for web/ alone. It is no part of the stable interface.
#[doc(hidden)]
pub use page::Page;
pub use physics::OpError;
pub use shape::{Board, BoardError, CodeError, Colour, Shape};
pub use simple::{CraftError, craft_sequence, is_craftable};
/// `cargo xtask`, for its binary alone. It is no part of the stable interface.
#[cfg(any(test, feature = "xtask"))]
#[doc(hidden)]
pub use xtask::run as run_xtask;
