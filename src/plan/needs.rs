//! What a line asks of the player's game.

use super::line::{Plan, Sink, Source};
use super::paint::is_mixed;
use super::unlock::{Unlock, Unlocks, needing};
use crate::shape::Shape;
use crate::text::figure;
use std::fmt;

/// Why a line cannot be built in its game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Breach {
    Locked(Unlocks),
    /// It takes `taken` of a start shape a minute.
    Overdrawn {
        start: Shape,
        taken: f64,
        limit: f64,
    },
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Locked(unlocks) => f.write_str(&needing(&unlocks.names())),
            Self::Overdrawn { start, taken, limit } => {
                write!(f, "takes {} of {start} a minute, and the supply is {}", figure(*taken), figure(*limit))
            }
        }
    }
}

impl Plan {
    /// What the player must have unlocked to build it.
    pub(crate) fn needs(&self) -> Unlocks {
        let machines = self.stages.iter().filter_map(|stage| Unlock::of(stage.step.op));
        let others = [
            (Unlock::Mixer, self.paint().iter().any(|paint| is_mixed(paint.0))),
            (Unlock::BentStacker, self.has_bent_stackers()),
            (Unlock::OverflowSplitter, self.has_surplus()),
            (Unlock::Trash, !self.trash().is_empty()),
        ];
        machines.chain(others.into_iter().filter_map(|(unlock, is_used)| is_used.then_some(unlock))).collect()
    }

    /// Whether some result is partly used and partly thrown away.
    fn has_surplus(&self) -> bool {
        let mut is_useful = vec![false; self.stages.len()];
        self.flows.chunk_by(|a, b| a.from == b.from).rev().any(|flows| {
            let is_used = |to| match to {
                Sink::Input { stage, .. } => is_useful[stage],
                Sink::Target(_) => true,
                Sink::Trash => false,
            };
            let used = flows.iter().filter(|flow| is_used(flow.to)).count();
            let Source::Output { stage, .. } = flows[0].from else { return false };
            is_useful[stage] |= used > 0;
            (1..flows.len()).contains(&used)
        })
    }

    /// Empty if the player can build it.
    pub(crate) fn breaches(&self) -> Vec<Breach> {
        let locked =
            Some(self.game.locked).filter(|locked| !locked.is_empty()).map(|locked| self.needs().among(locked));
        let overdrawn = self.supplies.iter().filter_map(|supply| {
            let (taken, limit) = (self.per_minute(supply.amount), self.game.limit(&supply.shape)?);
            (taken > limit * (1.0 + 1e-9)).then(|| Breach::Overdrawn { start: supply.shape.clone(), taken, limit })
        });
        locked.filter(|locked| !locked.is_empty()).map(Breach::Locked).into_iter().chain(overdrawn).collect()
    }
}
