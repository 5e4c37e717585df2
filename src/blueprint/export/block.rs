//! Lines that are laid out, alone or in a column.

use super::parts::Parts;
use crate::blueprint::contents::{Blueprint, Building};
use crate::blueprint::data::OUTPUT_LABEL;
use crate::blueprint::layout::Layout;
use crate::blueprint::tile::{Side, Tile};

/// Its inputs are on the west edge, and its outputs on the east.
#[derive(Clone, Default)]
pub(super) struct Block {
    pub blueprint: Blueprint,
    /// Each input belt, with the extractors behind it.
    pub extractors: Vec<(Tile, u8)>,
    /// Each machine's anchor, with the number of its step in the plan.
    pub steps: Vec<(Tile, usize)>,
    outlets: Vec<Tile>,
}

impl Block {
    pub(super) fn new(Layout { blueprint, origins }: Layout, parts: &Parts) -> Self {
        let extractors = parts.inlets.iter().map(|inlet| (origins[inlet.part], inlet.extractors)).collect();
        let outlets = parts.outlets.iter().flat_map(|(outlets, _)| &origins[outlets.clone()]).copied().collect();
        let steps = parts
            .stages
            .iter()
            .zip(1..)
            .flat_map(|(parts, step)| origins[parts.clone()].iter().map(move |&tile| (tile, step)));
        Self { blueprint, extractors, steps: steps.collect(), outlets }
    }

    /// From north to south with `gap` rows between them, about the origin as the game's own blueprints are.
    pub(super) fn column(blocks: &[&Self], gap: i32) -> Self {
        let bounds = Vec::from_iter(blocks.iter().map(|block| block.blueprint.bounds()));
        let width = bounds.iter().map(|bounds| bounds.1).max().unwrap_or(0);
        let (mut column, mut top) =
            (Self::default(), (gap - bounds.iter().map(|bounds| bounds.2 + gap).sum::<i32>()) / 2);
        for (block, (corner, own_width, height)) in blocks.iter().zip(bounds) {
            let (block, shift) =
                (block.widened(width - own_width), Tile::new(-width / 2 - corner.x, top - corner.y, 0));
            let moved = |building: Building| Building { anchor: building.anchor + shift, ..building };
            column.blueprint.buildings.extend(block.blueprint.buildings.into_iter().map(moved));
            column.extractors.extend(block.extractors.iter().map(|&(tile, count)| (tile + shift, count)));
            column.steps.extend(block.steps.iter().map(|&(tile, step)| (tile + shift, step)));
            column.outlets.extend(block.outlets.iter().map(|&tile| tile + shift));
            top += height + gap;
        }
        column
    }

    /// With its outputs and their labels so many tiles further east.
    fn widened(&self, tiles: i32) -> Self {
        let (mut wider, mut belts) = (self.clone(), Vec::new());
        for building in &mut wider.blueprint.buildings {
            if self.outlets.contains(&building.anchor) {
                let belt = |step| Building { anchor: building.anchor.step(Side::East, step), ..building.clone() };
                belts.extend((1..=tiles).map(belt));
            } else if building.label().is_some_and(|text| text.starts_with(OUTPUT_LABEL)) {
                building.anchor = building.anchor.step(Side::East, tiles);
            }
        }
        wider.blueprint.buildings.extend(belts);
        wider.outlets.iter_mut().for_each(|tile| *tile = tile.step(Side::East, tiles));
        wider
    }
}
