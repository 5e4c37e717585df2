//! Strategies that look for shorter recipes. None claims to find the shortest, and each recipe is replayed.

pub(super) mod beam;
mod chain;
pub(super) mod colour;
pub(super) mod guide;
pub(super) mod halves;
mod program;
pub(super) mod rewrite;
pub(super) mod shorten;
pub(super) mod stock;
mod sweep;
mod walk;
