//! The search for cheap plans: trials grow a pool of steps, a linear program shares out their by-products, and an
//! integer program counts them in whole buildings.

mod candidate;
mod expand;
mod forms;
mod heuristic;
mod integer;
mod neighbourhood;
mod optimiser;
mod pool;
mod pricing;
mod program;
mod rules;
mod schedule;
mod trial;
mod turns;
mod values;
mod workspace;

pub(super) use optimiser::{Assignment, Optimiser};
