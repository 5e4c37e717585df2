//! Rounds: a search that cannot tell which of its tries will succeed makes them all, again and again with more effort.

use crate::budget::Deadline;

/// The looks at its deadline that a try gets in the first round: about half a second in the solver.
const FIRST_LOOKS: u64 = 12_000;

/// Each round has one level of tries more than the round before, and gives each try three times as long.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Round(u32);

impl Round {
    /// Every round that begins before the deadline.
    pub(super) fn all(deadline: &Deadline) -> impl Iterator<Item = Self> {
        (0..u32::MAX).map(Self).take_while(|_| !deadline.has_passed())
    }

    pub(super) fn before(self) -> Option<Self> {
        self.0.checked_sub(1).map(Self)
    }

    /// The last round that lacks this level.
    pub(super) fn before_level(level: u32) -> Option<Self> {
        Self(level).before()
    }

    pub(super) fn levels(self) -> impl Iterator<Item = u32> {
        0..=self.0
    }

    /// The deadline for all the tries of one kind, if they start now.
    pub(super) fn phase(self, deadline: &Deadline) -> Deadline {
        deadline.within_looks(self.looks().saturating_mul(2))
    }

    pub(super) fn one_try(self, deadline: &Deadline) -> Deadline {
        deadline.within_looks(self.looks())
    }

    fn looks(self) -> u64 {
        3u64.saturating_pow(self.0).saturating_mul(FIRST_LOOKS)
    }
}
