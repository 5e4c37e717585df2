//! Lists of craftable shapes, for people who study them.

mod pattern;
mod random;
mod steps;

pub(crate) use pattern::find;
#[cfg(test)]
pub(crate) use random::RandomRecipes;
pub(crate) use random::random_shape;
pub(crate) use steps::sources;

use super::Answer;
use crate::budget::Deadline;

/// The first things of some kind that were found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Listing<T> {
    pub items: Vec<T>,
    /// False if time ran out, a shape was passed over because it is undecided, or only some candidates were tried.
    pub complete: bool,
}

impl<T> Listing<T> {
    /// The first `limit` candidates whose answer is `True`.
    fn of(candidates: impl Iterator<Item = (Answer, T)>, limit: usize, deadline: &Deadline) -> Self {
        let mut complete = true;
        let decided = candidates.inspect(|(answer, _)| complete &= *answer != Answer::Unknown);
        let items: Vec<_> =
            decided.filter(|(answer, _)| *answer == Answer::True).map(|(_, item)| item).take(limit).collect();
        Self { complete: complete && (items.len() == limit || !deadline.has_passed()), items }
    }
}
