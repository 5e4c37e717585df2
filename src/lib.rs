//! Shapez 2 shapes: their physics, whether one can be made, and its shortest recipe.
//!
//! A [`Question`] is some goals under [`Settings`]. The [`Engine`] gives an [`Answer`] to it, or a [`Job`] to step
//! towards one. The command line, the language and the web page ask through the same types.
//!
//! ```
//! use shapesh::{Engine, Question, Settings};
//!
//! let settings = Settings::from_pairs([("scenario", "normal"), ("factory", "game"), ("work", "2e6")])?;
//! let answer = Engine::default().solve(Question::parse(["CrCrRuRu"], settings)?).run();
//! let recipe = answer.recipe().expect("it can be made");
//! assert_eq!((recipe.steps.len(), recipe.minimal), (2, true));
//! # Ok::<(), shapesh::Error>(())
//! ```
//!
//! [`Shape`] has the operations, and [`run_script`] the language.

#![warn(missing_docs, unreachable_pub)]
// Much of the library is private, and has the command line for its only caller.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod blueprint;
mod budget;
mod census;
#[cfg(feature = "cli")]
mod cli;
mod coroutine;
mod craft;
mod engine;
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
mod story;
#[cfg(test)]
mod testing;
mod text;
mod workers;
#[cfg(any(test, feature = "xtask"))]
mod xtask;

pub use budget::Cancel;
/// The `shapesh` command, for the binary alone. It is no part of the stable interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as run_command_line;
pub use engine::{Answer, Engine, Error, Goal, Job, Note, PlanSummary, Question, RecipeSummary, Settings};
pub use engine::{CraftError, craft_sequence, is_craftable};
pub use lang::{ScriptError, run_script};
/// The web page's way in, for web/ alone. It is no part of the stable interface.
#[doc(hidden)]
pub use page::Page;
pub use physics::OpError;
pub use shape::{Board, BoardError, CodeError, Colour, Shape};
/// `cargo xtask`, for its binary alone. It is no part of the stable interface.
#[cfg(any(test, feature = "xtask"))]
#[doc(hidden)]
pub use xtask::run as run_xtask;

/// Runs the README's Rust example with the doc tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
