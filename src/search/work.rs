//! The measure of a search's effort.

/// Effort, counted in what the strategies do and never by the clock. One core does 20 to 40 million in a second.
pub(crate) type Work = u64;

/// A turn's work is dealt to this many lanes whatever the number of threads, so that the results do not depend on that.
pub(super) const LANES: usize = 16;
/// What a lane does in a turn on a small board, in the strategy's own steps: about a millisecond.
pub(super) const LANE_EFFORT: usize = 10_000;
/// The work of one turn of all lanes.
pub(super) const LANES_WORK: Work = (2 * LANES * LANE_EFFORT) as Work;
