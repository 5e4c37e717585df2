//! The player's own game.

use super::paint::is_mixed;
use super::rate::{Size, Speed};
use super::unlock::{Unlock, Unlocks};
use crate::craft::{Reason, Verdict};
use crate::recipe::Factory;
use crate::shape::{Colour, Part, Shape};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Game {
    pub speed: Speed,
    pub locked: Unlocks,
    /// The most of some start shapes, a minute.
    pub limits: Vec<(Shape, f64)>,
}

impl Game {
    pub(crate) fn limit(&self, start: &Shape) -> Option<f64> {
        self.limits.iter().find(|limit| limit.0 == *start).map(|limit| limit.1)
    }

    /// The size of a line for `rate` targets a minute.
    pub(super) fn size(&self, rate: f64) -> Size {
        Size { belts: rate / self.speed.belt(), has_bent_stackers: !self.locked.has(Unlock::BentStacker) }
    }
}

impl Unlocks {
    /// Rules `goal` out if the mixer is among these, and it shows a mixed colour that no start shape brings.
    #[inline]
    pub(crate) fn unmixed(self, goal: &Shape, factory: &Factory) -> Option<Verdict> {
        let colours = |shape: &Shape| -> Vec<(Part, Colour)> {
            let looks =
                shape.cells().filter_map(|(part, look)| Some((part, look.filter(|look| !look.kind.is_traded())?)));
            looks
                .filter(|(part, _)| matches!(part, Part::Solid | Part::Crystal))
                .map(|(part, look)| (part, look.colour))
                .collect()
        };
        let starts = self.has(Unlock::Mixer).then(|| factory.start_shapes(true))?;
        let given = Vec::from_iter(starts.iter().flat_map(colours));
        let (_, colour) = colours(goal).into_iter().find(|own| is_mixed(own.1) && !given.contains(own))?;
        Some(Reason::Unmixed(colour).into())
    }
}
