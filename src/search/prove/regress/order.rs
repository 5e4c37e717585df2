//! The order in which a lane tries its choices.

use super::condition::ConditionId;

/// A question of fewer steps is settled too soon for lanes to share it.
const FEWEST_STEPS: u8 = 4;

/// The first lane goes forward and the second backward. The others start anywhere, so that they meet late.
#[derive(Clone, Copy, Default)]
pub(super) struct Order {
    pub lane: u32,
}

impl Order {
    /// `0..count`, for a question of `steps` steps. It is the same each time, so that a turn can retrace the last.
    #[inline]
    pub(super) fn of(self, count: usize, steps: u8, salt: ConditionId) -> impl Iterator<Item = usize> + use<> {
        let lane = if steps < FEWEST_STEPS { 0 } else { self.lane };
        let mixed = (salt.0 ^ (lane / 2) << 24).wrapping_mul(0x9e37_79b9);
        let first = if lane < 2 { 0 } else { ((u64::from(mixed) * count as u64) >> 32) as usize };
        (first..first + count).map(move |index| {
            let index = if index < count { index } else { index - count };
            if lane % 2 == 0 { index } else { count - 1 - index }
        })
    }
}
