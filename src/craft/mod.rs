//! Whether the six operations can make a bare structure from the start shape, and a first recipe.

mod build;
pub(crate) mod column;
mod decide;
mod explain;
mod explore;
mod finding;
mod inquiry;
pub(crate) mod locked;
mod peel;
mod pushes;
mod random;
mod round;
mod sector;
mod source;
mod sweep;
pub(crate) mod table;
mod tangle;
mod verdict;
mod wording;

pub(crate) use build::Grain;
pub(crate) use decide::{answer, build};
pub(crate) use explain::explain;
pub(crate) use explore::{Listing, find, inputs, sources};
#[cfg(test)]
pub(crate) use random::RandomRecipes;
pub(crate) use random::random_shape;
pub(crate) use sweep::Sweeper;
pub(crate) use verdict::{NoPush, Origin, Reason, Supply, Truth, Verdict};

#[cfg(test)]
mod tests;
