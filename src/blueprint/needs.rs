//! What a player must have unlocked to paste a blueprint.

use super::buildings::Role;
use super::contents::{Blueprint, Building};
use super::foundation::{FREE_CHUNKS, Foundation};
use super::platform::{Platform, PlatformKind};
use super::tile::FLOORS;
use crate::physics::Op;
use crate::plan::{Unlock, Unlocks};
use std::collections::BTreeSet;

impl Blueprint {
    /// For its buildings, and for its foundations or else the smallest that holds them.
    pub(crate) fn needs(&self) -> Unlocks {
        let is_high =
            |building: &Building| building.tiles().any(|tile| self.floor_on_platform(building, tile) == FLOORS - 1);
        let is_large = match &self.platforms[..] {
            [] => !self.foundation().is_some_and(Foundation::is_free),
            _ => self.foundations().any(|its| its.chunks.len() > FREE_CHUNKS),
        };
        let room = [
            self.buildings.iter().any(is_high).then_some(Unlock::ThirdFloor),
            is_large.then_some(Unlock::LargePlatforms),
        ];
        self.buildings.iter().map(unlock).chain(room).flatten().collect()
    }

    /// What else it needs, which no plan does.
    pub(crate) fn further_needs(&self) -> BTreeSet<&'static str> {
        let of_building = |building: &Building| match (building.role()?, building.model?.name) {
            (Role::ShapeProducer | Role::FluidProducer, _) => Some("the sandbox's cheats"),
            (Role::Unchecked, _) | (_, "Belt Reader") => Some("wires"),
            (_, "Fluid Tank") => Some("the fluid tank"),
            (Role::Pipe | Role::Pump | Role::FluidLauncher | Role::FluidCatcher, _) => Some("pipes"),
            _ => None,
        };
        let of_platform = |platform: &Platform| match &platform.kind {
            PlatformKind::Unchecked => platform.name.filter(|name| !name.ends_with("Tunnel")).map(|_| "trains"),
            PlatformKind::Conduit(conduit) => conduit.is_pipe.then_some("pipes"),
            _ => None,
        };
        let levels = || self.platforms.iter().flat_map(|platform| &platform.chunks).map(|chunk| chunk.floor);
        let is_high = levels().min().zip(levels().max()).is_some_and(|(lowest, highest)| highest - lowest > 1);
        let needs = self.buildings.iter().map(of_building).chain(self.platforms.iter().map(of_platform));
        let mut needs = BTreeSet::from_iter(needs.chain([is_high.then_some("the third level of space")]).flatten());
        // They come with the painter.
        if self.buildings.iter().any(|building| unlock(building) == Some(Unlock::Painter)) {
            needs.remove("pipes");
        }
        needs
    }
}

fn unlock(building: &Building) -> Option<Unlock> {
    match building.role()? {
        Role::Machine { op: Op::Stack, per_belt: 4, .. } => Some(Unlock::BentStacker),
        Role::Machine { op, .. } => Unlock::of(op),
        Role::Mixer => Some(Unlock::Mixer),
        Role::Overflow => Some(Unlock::OverflowSplitter),
        Role::Trash => Some(Unlock::Trash),
        Role::Label => Some(Unlock::Label),
        _ => None,
    }
}
