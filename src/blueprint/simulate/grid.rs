//! Puts the platforms and the buildings in their places, and finds those that the game would refuse.

use super::fault::{Faults, Flaw};
use crate::blueprint::buildings::{Model, Role};
use crate::blueprint::contents::{Blueprint, Building};
use crate::blueprint::platform::{Ground, Platform, PlatformKind};
use crate::blueprint::tile::{FLOORS, Opening, Side, Tile};
use rustc_hash::{FxHashMap, FxHashSet};

/// The side of a square of tiles that share one entry of a map, so that neighbours are near in memory too.
const PAGE: i32 = 4;
const EMPTY: u32 = u32::MAX;
/// The free tiles that set the edge of a copied part apart from a hole in a factory.
const CLEARANCE: i32 = 8;
pub(super) const UNKNOWN: &str = "an unknown part";

pub(super) struct Grid<'a> {
    pub blueprint: &'a Blueprint,
    pages: FxHashMap<Tile, [u32; (PAGE * PAGE) as usize]>,
    chunks: FxHashMap<Tile, usize>,
    /// The tiles of buildings that cannot be placed. A loose end at or before one is no fault of its own.
    doubtful: FxHashSet<Tile>,
    /// For each building, whether another already stood in its place.
    pub is_left_out: Vec<bool>,
    /// How far towards each side the smallest rectangle reaches that touches every building, as a player's selection does.
    selection: [i32; 4],
}

impl<'a> Grid<'a> {
    pub(super) fn new(blueprint: &'a Blueprint, faults: &mut Faults) -> Self {
        let (pages, chunks, doubtful, is_left_out) = Default::default();
        let nearest =
            |side| blueprint.buildings.iter().filter_map(move |its| its.tiles().map(|tile| along(tile, side)).min());
        let selection = Side::ALL.map(|side| nearest(side).max().unwrap_or(0));
        let mut grid = Self { blueprint, pages, chunks, doubtful, is_left_out, selection };
        grid.place_platforms(faults);
        (0..blueprint.buildings.len()).for_each(|index| grid.place(index, faults));
        grid
    }

    fn place_platforms(&mut self, faults: &mut Faults) {
        let platforms = &self.blueprint.platforms;
        let lowest = platforms.iter().flat_map(|platform| &platform.chunks).map(|chunk| chunk.floor).min();
        let name = |platform: &Platform| platform.name.unwrap_or(UNKNOWN);
        for (index, platform) in platforms.iter().enumerate() {
            let corner = platform.origin().corner();
            if let Some((chunk, other)) = platform.chunks.iter().find_map(|&its| Some((its, self.platform_at(its)?.1)))
            {
                faults.add(chunk.corner(), Flaw::Overlap(name(platform), name(other)));
            }
            platform.chunks.iter().for_each(|&chunk| _ = self.chunks.entry(chunk).or_insert(index));
            match platform.kind {
                PlatformKind::Unknown => faults.add(corner, Flaw::UnknownPlatform(platform.id.as_str().into())),
                PlatformKind::Miner(_) | PlatformKind::Extension(_) if Some(platform.origin().floor) > lowest => {
                    faults.add(corner, Flaw::RaisedMiner(name(platform)))
                }
                _ => {}
            }
        }
    }

    fn place(&mut self, index: usize, faults: &mut Faults) {
        let (buildings, building) = (&self.blueprint.buildings, &self.blueprint.buildings[index]);
        let name = |building: &Building| building.model.map_or(UNKNOWN, |model| model.name);
        let others = || building.tiles().filter_map(|tile| Some((tile, &buildings[self.at(tile)?])));
        // Those of two platforms overlap only if the platforms do, or if one is off its platform.
        let overlap = others().find(|(_, other)| other.platform == building.platform);
        let overlap = overlap.map(|(tile, other)| (tile, Flaw::Overlap(name(building), name(other))));
        let is_left_out = others().any(|(_, other)| !is_label(other));
        let flaw = match building.model {
            Some(model) => self.misplacement(building, model),
            None => Some((building.anchor, Flaw::UnknownBuilding((*building.id).into()))),
        };
        if (is_left_out || flaw.is_some()) && !is_label(building) {
            self.doubtful.extend(building.tiles());
        }
        overlap.into_iter().chain(flaw).for_each(|(tile, flaw)| faults.add(tile, flaw));
        self.is_left_out.push(is_left_out);
        for (page, place) in building.tiles().filter(|_| !is_left_out).map(page_of) {
            self.pages.entry(page).or_insert([EMPTY; _])[place] = index as u32;
        }
    }

    fn misplacement(&self, building: &Building, model: &Model) -> Option<(Tile, Flaw)> {
        let (name, anchor) = (model.name, building.anchor);
        let floor = |tile| self.blueprint.floor_on_platform(building, tile);
        if building.tiles().any(|tile| !(0..FLOORS).contains(&floor(tile))) {
            return Some((anchor, Flaw::NoSuchFloor(name)));
        } else if model.role == Role::Trash && floor(anchor) != 0 {
            return Some((anchor, Flaw::RaisedTrash));
        }
        let platform = self.blueprint.platform_of(building)?;
        if !platform.takes_buildings() {
            return Some((anchor, Flaw::NoRoom(name, platform.name?)));
        } else if matches!(model.role, Role::Extractor | Role::Pump) && !platform.has_spot(model.role, anchor) {
            return Some((anchor, Flaw::OffSpot(name)));
        }
        building.tiles().find_map(|tile| match (platform.ground(tile), model.facing_as_port()) {
            (Ground::Open, _) => None,
            (Ground::Off, _) => Some((tile, Flaw::OffPlatform(name))),
            (Ground::Rim, _) => Some((tile, Flaw::OnRim(name))),
            (Ground::Notch(_), None) => Some((tile, Flaw::InNotch(name))),
            (Ground::Notch(side), Some(way)) => {
                (way.turned(side) != building.facing).then_some((tile, Flaw::WrongWay(name)))
            }
        })
    }

    /// The place of the building that covers `tile`.
    pub(super) fn at(&self, tile: Tile) -> Option<usize> {
        let (page, place) = page_of(tile);
        self.pages.get(&page).map(|page| page[place]).filter(|&index| index != EMPTY).map(|index| index as usize)
    }

    pub(super) fn platform_at(&self, chunk: Tile) -> Option<(usize, &'a Platform)> {
        self.chunks.get(&chunk).map(|&index| (index, &self.blueprint.platforms[index]))
    }

    /// The building whose opening of some `kind` faces `opening`, and the place of that among its openings.
    pub(super) fn facing(&self, opening: Opening, kind: fn(&Model) -> &[Opening]) -> Option<(usize, usize)> {
        let wanted = opening.facing();
        let index = self.at(wanted.tile)?;
        let building = &self.blueprint.buildings[index];
        Some((index, building.openings(kind(building.model?)).position(|its| its == wanted)?))
    }

    pub(super) fn is_doubtful(&self, opening: Opening) -> bool {
        self.doubtful.contains(&opening.tile) || self.doubtful.contains(&opening.facing().tile)
    }

    /// Whether a belt or a pipe could be built before `opening`.
    pub(super) fn is_free(&self, opening: Opening) -> bool {
        self.at(opening.facing().tile).is_none_or(|index| is_label(&self.blueprint.buildings[index]))
    }

    /// Whether the tile before `opening` may have been left out when the buildings were copied.
    pub(super) fn is_outside(&self, opening: Opening) -> bool {
        Side::ALL.into_iter().zip(self.selection).any(|(side, most)| along(opening.facing().tile, side) > most)
    }

    /// Whether `opening` is at an edge: it looks out of the selection, or no building stands ahead of it for some way.
    pub(super) fn is_clear(&self, opening @ Opening { tile, side }: Opening) -> bool {
        let free = if self.is_outside(opening) { 1 } else { CLEARANCE };
        (0..free).all(|distance| self.is_free(Opening { tile: tile.step(side, distance), side }))
    }
}

fn along(tile: Tile, side: Side) -> i32 {
    tile.turned(side.mirrored()).x
}

fn is_label(building: &Building) -> bool {
    building.role() == Some(Role::Label)
}

fn page_of(Tile { x, y, floor }: Tile) -> (Tile, usize) {
    (
        Tile::new(x.div_euclid(PAGE), y.div_euclid(PAGE), floor),
        (PAGE * y.rem_euclid(PAGE) + x.rem_euclid(PAGE)) as usize,
    )
}
