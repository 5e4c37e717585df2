//! Strategies that look for shorter recipes. None claims to find the shortest, and each recipe is replayed.

mod chain;
pub(super) mod closure;
pub(super) mod colour;
pub(super) mod halves;
mod program;
mod repair;
pub(super) mod rewrite;
mod step_set;
mod sweep;
mod walk;
