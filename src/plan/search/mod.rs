//! The search for cheap plans: trials grow a pool of steps, and a linear program shares out their by-products.

mod expand;
mod forms;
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

pub(super) use optimiser::Optimiser;
