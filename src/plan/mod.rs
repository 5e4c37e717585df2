//! Production lines: what to build for some shapes when every machine consumes its inputs.
//!
//! docs/internals/plans.md has the search and the argument for the bounds.

mod balance;
mod bound;
mod cost;
mod draft;
mod first;
mod game;
mod height;
mod line;
mod needs;
mod order;
mod paint;
mod planned;
mod planner;
mod preference;
mod rate;
mod recipes;
mod rounds;
mod search;
mod unlock;
mod written;

pub(crate) use cost::Build;
pub(crate) use first::NoPlan;
pub(crate) use game::Game;
pub(crate) use line::{Plan, Sink, Source, Stage, Supply, Target, totals};
pub(crate) use order::{Height, Order};
pub(crate) use paint::{ANY_PAINT, Mix, Mixing};
pub(crate) use planned::Planned;
pub(crate) use planner::Planner;
pub(crate) use preference::Objective;
pub(crate) use rate::{Rate, Size, Speed, whole};
pub(crate) use unlock::{Unlock, Unlocks, with_locks};
pub(crate) use written::WrittenRow;

#[cfg(test)]
mod tests;
