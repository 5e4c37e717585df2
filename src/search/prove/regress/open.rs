//! Sets of conditions that are still to be met.

use super::condition::{ConditionId, Conditions};
use super::needs::Counts;

/// The most conditions in a set. Leaving out any more only relaxes the problem further.
const MOST_OPEN: usize = 4;

/// Conditions that no start shape meets, from the newest down and without repeats.
#[derive(Clone, Copy)]
pub(super) struct Open {
    ids: [ConditionId; MOST_OPEN],
    count: u32,
    pub needs: Counts,
}

impl Open {
    pub(super) const EMPTY: Self = Self { ids: [ConditionId::ANY; MOST_OPEN], count: 0, needs: Counts::NONE };

    /// Those of `ids` that `chosen` has a bit for.
    #[inline]
    pub(super) fn of(conditions: &Conditions, ids: &[ConditionId], chosen: u32) -> Self {
        let chosen = ids.iter().enumerate().filter(|(index, _)| chosen >> index & 1 == 1);
        chosen.fold(Self::EMPTY, |open, (_, &id)| open.with(conditions, id))
    }

    #[inline]
    pub(super) fn with(mut self, conditions: &Conditions, mut id: ConditionId) -> Self {
        let record = &conditions[id];
        if record.start.is_none() && self.ids[MOST_OPEN - 1] == ConditionId::ANY && !self.ids.contains(&id) {
            for own in &mut self.ids {
                (*own, id) = (id.max(*own), id.min(*own));
            }
            (self.count, self.needs) = (self.count + 1, self.needs | record.needs);
        }
        self
    }

    /// The set of what `change` makes of each.
    #[inline]
    pub(super) fn map(
        &self,
        conditions: &mut Conditions,
        change: impl Fn(&mut Conditions, ConditionId) -> ConditionId,
    ) -> Self {
        self.ids().iter().fold(Self::EMPTY, |open, &id| {
            let id = change(conditions, id);
            open.with(conditions, id)
        })
    }

    #[inline]
    pub(super) fn ids(&self) -> &[ConditionId] {
        &self.ids[..self.count as usize]
    }

    #[inline]
    pub(super) fn count(&self) -> u8 {
        self.count as u8
    }

    /// Equal only for equal sets.
    #[inline]
    pub(super) fn key(&self) -> (u64, u64) {
        let [a, b, c, d] = self.ids.map(|id| u64::from(id.0));
        (a | b << 32, c | d << 32)
    }
}
