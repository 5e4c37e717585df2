//! What the circuits of one blueprint refer to.

use super::circuit::Mover;
use super::cycle::CycleSearch;
use crate::blueprint::buildings::{BELT_RATE, FLUID_LAUNCHER_RATE};
use crate::blueprint::simulate::cargo::Loads;
use crate::blueprint::simulate::ends::Ends;
use crate::blueprint::simulate::network::Network;
use crate::coroutine::Meter;

/// A blueprint that is ready to run.
#[derive(Clone, Copy)]
pub(in crate::blueprint::simulate) struct Traffic<'a> {
    pub network: &'a Network,
    pub ends: &'a Ends<'a>,
    pub loads: &'a Loads,
    pub meter: &'a Meter,
}

impl Traffic<'_> {
    pub(super) fn carries_paint(self, mover: &Mover) -> bool {
        mover.has_node() && self.network.nodes[mover.node].model.role.carries_paint()
    }

    /// The shapes or litres a minute that a mover with a node hands on.
    pub(super) fn passing(self, run: &CycleSearch, index: usize) -> f64 {
        let is_paint = self.carries_paint(&run.circuit.movers[index]);
        run.rate(run.tally.moves[index] * u64::from(if is_paint { FLUID_LAUNCHER_RATE / BELT_RATE } else { 1 }))
    }
}
