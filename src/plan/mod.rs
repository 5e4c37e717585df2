//! Production lines: what to build for a shape when every machine consumes its inputs.
//!
//! docs/internals/plans.md has the search and the argument for the bound.

mod balance;
mod bound;
mod height;
mod lean;
mod line;
mod paint;
mod planner;
mod preference;
mod rate;
mod search;

pub(crate) use height::{Height, NoPlan};
pub(crate) use lean::LeanSearch;
pub(crate) use line::{Plan, Sink, Source};
#[cfg(test)]
pub(crate) use line::{Stage, Supply};
pub(crate) use paint::mixing;
pub(crate) use planner::{Planned, Planner};
pub(crate) use preference::Objective;
pub(crate) use rate::{Rate, whole};

#[cfg(test)]
mod tests;
