//! What stands in space: foundations, miners, space belts and trains, and the room on each.

use super::buildings::Role;
use super::conduit::{Conduit, LANES};
use super::names;
use super::tile::{CHUNK, FLOORS, Side, Tile};
use std::ops::RangeInclusive;

/// The tiles along each outer side of a foundation that take no buildings.
pub(super) const RIM: i32 = 3;
/// A notch on the east of its chunk, where ports sit.
const NOTCH_X: i32 = CHUNK - RIM;
pub(super) const NOTCH_Y: RangeInclusive<i32> = 8..=11;
pub(super) const NOTCH_WIDTH: i32 = LANES as i32 / FLOORS;

/// Each foundation's name, its name before version 1118, and its chunks from north to south. `O` is the origin.
const FOUNDATIONS: [(&str, &str, &[&str]); 13] = [
    ("1x1 Foundation", "1", &["O"]),
    ("1x2 Foundation", "2", &["O#"]),
    ("1x3 Foundation", "3x1", &["#O#"]),
    ("1x4 Foundation", "", &["#O##"]),
    ("2x2 Foundation", "4_2x2", &["O#", "##"]),
    ("2x3 Foundation", "3x2", &["#O#", "###"]),
    ("2x4 Foundation", "", &["#O##", "####"]),
    ("3x3 Foundation", "9_3x3", &["###", "#O#", "###"]),
    ("L3 Foundation", "3_L", &["O#", "#"]),
    ("L4 Foundation", "", &["#", "O##"]),
    ("T4 Foundation", "4_T", &["#O#", " #"]),
    ("S4 Foundation", "", &["#O", " ##"]),
    ("C5 Foundation", "5_Cross", &[" #", "#O#", " #"]),
];
/// How the ids of trains and tunnels start.
const UNCHECKED: [&str; 5] =
    ["Rail_", "Layout_Train", "Layout_Rail", "Layout_SpaceBeltTunnel_", "Layout_SpacePipeTunnel_"];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Platform {
    pub id: String,
    /// What the game calls it, unless it is unknown.
    pub name: Option<&'static str>,
    pub kind: PlatformKind,
    pub facing: Side,
    /// All that it covers, the origin first. A chunk's `floor` is its level of space.
    pub chunks: Vec<Tile>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PlatformKind {
    Foundation,
    /// With the role of what mines on it: an extractor or a pump.
    Miner(Role),
    Extension(Role),
    Conduit(Conduit),
    /// Trains and tunnels are the game's own, but are not simulated. Only their origin is known.
    Unchecked,
    Unknown,
}

/// What a tile is to a platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    Open,
    /// For ports, on this side of its chunk.
    Notch(Side),
    Rim,
    Off,
}

impl Platform {
    pub(super) fn new(id: String, origin: Tile, facing: Side, data: &[u8]) -> Self {
        let (mut name, mut offsets) = (names::of_platform(&id), vec![Tile::default()]);
        let kind = match id.as_str() {
            "Layout_ShapeMiner" => PlatformKind::Miner(Role::Extractor),
            "Layout_FluidMiner" => PlatformKind::Miner(Role::Pump),
            "Layout_ShapeMinerExtension" => PlatformKind::Extension(Role::Extractor),
            "Layout_FluidMinerExtension" => PlatformKind::Extension(Role::Pump),
            _ if UNCHECKED.iter().any(|start| id.starts_with(start)) => PlatformKind::Unchecked,
            _ => {
                if let Some(conduit) = Conduit::read(&id, facing, data) {
                    offsets
                        .extend((1..=conduit.rise.abs()).map(|level| Tile::new(0, 0, level * conduit.rise.signum())));
                    PlatformKind::Conduit(conduit)
                } else if let Some((its, chunks)) = foundation(&id) {
                    name = Some(its);
                    offsets.extend(chunks);
                    PlatformKind::Foundation
                } else {
                    name = None;
                    PlatformKind::Unknown
                }
            }
        };
        let chunks = offsets.into_iter().map(|offset| origin + offset.turned(facing)).collect();
        Self { id, name, kind, facing, chunks }
    }

    pub(crate) fn origin(&self) -> Tile {
        self.chunks[0]
    }

    pub(crate) fn conduit(&self) -> Option<&Conduit> {
        if let PlatformKind::Conduit(conduit) = &self.kind { Some(conduit) } else { None }
    }

    pub(crate) fn takes_buildings(&self) -> bool {
        matches!(self.kind, PlatformKind::Foundation | PlatformKind::Miner(_))
    }

    /// A tile's floor is not looked at.
    pub(crate) fn ground(&self, tile: Tile) -> Ground {
        let has = |tile: Tile| self.chunks.contains(&Tile { floor: self.origin().floor, ..tile.chunk() });
        let corners = || Side::ALL.map(|side| tile + Tile::new(RIM, RIM, 0).turned(side));
        let (is_open, notch) = match self.kind {
            _ if !has(tile) => return Ground::Off,
            PlatformKind::Foundation => (corners().into_iter().all(has), notch_side(tile)),
            PlatformKind::Miner(role) => {
                let (Tile { x, y, .. }, west) = (tile.in_chunk(self.facing), if role == Role::Pump { 10 } else { 4 });
                let is_open = (west..NOTCH_X).contains(&x) && (4..=15).contains(&y);
                (is_open, notch_side(tile).filter(|&side| side == self.facing))
            }
            _ => return Ground::Off,
        };
        if is_open { Ground::Open } else { notch.map_or(Ground::Rim, Ground::Notch) }
    }

    /// Whether an extractor or a pump may stand at `tile`.
    pub(super) fn has_spot(&self, role: Role, tile: Tile) -> bool {
        let Tile { x, y, floor } = tile.in_chunk(self.facing);
        let is_spot = match role {
            Role::Pump => matches!((x, y), (11..=14, 5 | 8 | 11 | 14)),
            _ => matches!((x, y), (6..=9 | 11..=14, 5 | 14)),
        };
        self.kind == PlatformKind::Miner(role) && is_spot && floor == 0
    }
}

/// Its name, and its chunks besides the origin.
fn foundation(id: &str) -> Option<(&'static str, Vec<Tile>)> {
    let (plain, south) = id.strip_suffix("_Flipped").map_or((id, 1), |plain| (plain, -1));
    let (new, old) =
        (plain.strip_prefix("Foundation_"), id.strip_prefix("Layout_Normal_").filter(|old| !old.is_empty()));
    let is_it = |its: &&(&str, &str, _)| old == Some(its.1) || new == its.0.split(' ').next();
    let &(name, _, rows) = FOUNDATIONS.iter().find(is_it)?;
    let marked =
        |mark| rows.iter().zip(0..).flat_map(move |(row, y)| row.match_indices(mark).map(move |(x, _)| (x as i32, y)));
    let origin = marked('O').next()?;
    Some((name, marked('#').map(|(x, y)| Tile::new(x - origin.0, south * (y - origin.1), 0)).collect()))
}

/// The side of its chunk on which `tile` would lie in a notch.
pub(super) fn notch_side(tile: Tile) -> Option<Side> {
    Side::ALL.into_iter().find(|&side| {
        let Tile { x, y, .. } = tile.in_chunk(side);
        x == NOTCH_X && NOTCH_Y.contains(&y)
    })
}

/// Where a lane passes the notch on one `side` of a chunk. Lanes count from the left along the flow, floor by floor.
pub(super) fn port_tile(chunk: Tile, side: Side, is_outwards: bool, lane: usize) -> Tile {
    let (place, floor) = (lane as i32 % NOTCH_WIDTH, lane as i32 / NOTCH_WIDTH);
    let y = if is_outwards { NOTCH_Y.start() + place } else { NOTCH_Y.end() - place };
    chunk.corner() + Tile::new(NOTCH_X, y, floor).turned_in_chunk(side)
}
