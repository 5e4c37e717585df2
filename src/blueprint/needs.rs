//! What a player must have unlocked to paste a blueprint.

use super::buildings::Role;
use super::contents::{Blueprint, Building};
use super::platform::Foundation;
use super::tile::FLOORS;
use crate::physics::Op;
use crate::plan::{Unlock, Unlocks};

impl Blueprint {
    /// For its buildings, and for the smallest platform that holds them.
    pub(super) fn needs(&self) -> Unlocks {
        let is_high = self.buildings.iter().flat_map(Building::tiles).any(|tile| tile.floor == FLOORS - 1);
        let is_large = !self.foundation().is_some_and(Foundation::is_free);
        let room = [is_high.then_some(Unlock::ThirdFloor), is_large.then_some(Unlock::LargePlatforms)];
        self.buildings.iter().map(unlock).chain(room).flatten().collect()
    }
}

fn unlock(building: &Building) -> Option<Unlock> {
    match building.model()?.role {
        Role::Machine { op: Op::Stack, per_belt: 4, .. } => Some(Unlock::BentStacker),
        Role::Machine { op, .. } => Unlock::of(op),
        Role::Mixer => Some(Unlock::Mixer),
        Role::Overflow => Some(Unlock::OverflowSplitter),
        Role::Trash => Some(Unlock::Trash),
        Role::Label => Some(Unlock::Label),
        _ => None,
    }
}
