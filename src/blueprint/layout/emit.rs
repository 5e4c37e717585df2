//! Turns a sound layout into buildings on platforms.

use super::grid::{Cell, Grid, Sides};
use super::netlist::NetKind;
use super::part::Kind;
use super::routing::Routing;
use super::site::Site;
use super::tree::Piece;
use crate::blueprint::buildings::{Model, Role};
use crate::blueprint::contents::{Blueprint, Building};
use crate::blueprint::data;
use crate::blueprint::tile::{Opening, Side, Tile};
use crate::shape::Colour;
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

pub(in crate::blueprint) struct Layout {
    pub blueprint: Blueprint,
    /// Where each part stands, in each block.
    pub origins: Vec<Vec<Tile>>,
}

struct Emitter<'a> {
    grid: &'a Grid,
    buildings: Vec<Building>,
    /// The building at the origin for each kind of piece: by its net, heading, arms and rise.
    known: FxHashMap<(NetKind, Side, Sides, i32), Building>,
}

pub(super) fn layout(Routing { placement, trees, .. }: &Routing, blocks: i32) -> Layout {
    let (netlist, grid) = (placement.netlist, placement.grid);
    let mut emitter = Emitter { grid, buildings: placement.labels.clone(), known: FxHashMap::default() };
    let mut origins = Vec::from_iter(placement.poses.iter().map(|pose| grid.tile(grid.cell(pose.origin))));
    for part in placement.movable() {
        let name = &netlist.parts[part].name;
        let data = match netlist.kind(part) {
            Kind::Producer { .. } => Colour::from_name(name).map_or_else(|| data::from_code(name), data::from_paint),
            _ => Vec::new(),
        };
        let building = placement.orientation(part, placement.poses[part]).building.clone();
        emitter.buildings.push(Building { anchor: origins[part], data, ..building });
    }
    for (net, tree) in netlist.nets.iter().zip(trees) {
        for (place, piece) in tree.pieces().enumerate() {
            match piece.pin.map(|pin| net.pins[pin as usize].part).map(|part| (part, netlist.kind(part))) {
                Some((part, Kind::Port { is_pipe, is_input })) => {
                    let inwards = piece.arms.iter().next().unwrap_or(piece.heading.opposite());
                    origins[part] = grid.tile(piece.cell);
                    emitter.port(origins[part], inwards, is_pipe, is_input);
                }
                Some(_) => {}
                None => emitter.piece(net.kind, *piece),
            }
            if place > 0 && grid.is_door(piece.cell, piece.heading.opposite()) {
                let ends = [(grid.step(piece.cell, piece.heading, -1), 1), (piece.cell, -1)];
                emitter.throw(
                    net.kind,
                    ends.map(|(cell, steps)| grid.tile(cell).step(piece.heading, steps)),
                    piece.heading,
                );
            }
        }
    }
    let shifts = shifts(&emitter.buildings, grid.site, blocks);
    let origins = shifts.iter().map(|&shift| origins.iter().map(|&origin| origin + shift).collect()).collect();
    Layout { blueprint: on_platforms(&emitter.buildings, grid.site, &shifts), origins }
}

impl Emitter<'_> {
    fn add(&mut self, role: Role, anchor: Tile, facing: Side) {
        self.buildings.push(Building::new(Model::first(role), anchor, facing));
    }

    fn port(&mut self, tile: Tile, inwards: Side, is_pipe: bool, is_input: bool) {
        let role = match self.grid.site.foundation {
            Some(_) => thrower(is_pipe)[usize::from(is_input)],
            None if is_pipe => Role::Pipe,
            None => Role::Belt,
        };
        self.add(role, tile, if is_input { inwards } else { inwards.opposite() });
    }

    /// A launcher and its catcher. The tile nearer to the root comes first, and `heading` leads away from it.
    fn throw(&mut self, kind: NetKind, mut tiles: [Tile; 2], mut heading: Side) {
        if kind.runs_to_root() {
            tiles.reverse();
            heading = heading.opposite();
        }
        thrower(kind.is_pipe()).into_iter().zip(tiles).for_each(|(role, tile)| self.add(role, tile, heading));
    }

    fn piece(&mut self, kind: NetKind, piece @ Piece { heading, arms, .. }: Piece) {
        let tiles @ [entry, exit] = [piece.cell, piece.exit].map(|cell: Cell| self.grid.tile(cell));
        if piece.is_jump() {
            return self.throw(kind, tiles, heading);
        }
        let rise = exit.floor - entry.floor;
        let building = self.known.entry((kind, heading, arms, rise)).or_insert_with(|| {
            let near = vec![Opening { tile: Tile::default(), side: heading.opposite() }];
            let far = arms.iter().map(|side| Opening { tile: Tile::new(0, 0, rise), side }).collect();
            match kind {
                NetKind::Split => with_openings(Role::Belt, [near, far, Vec::new()]),
                NetKind::Merge => with_openings(Role::Belt, [far, near, Vec::new()]),
                _ => with_openings(Role::Pipe, [Vec::new(), Vec::new(), [near, far].concat()]),
            }
        });
        self.buildings.push(Building { anchor: entry + building.anchor, ..building.clone() });
    }
}

fn thrower(is_pipe: bool) -> [Role; 2] {
    if is_pipe { [Role::FluidLauncher, Role::FluidCatcher] } else { [Role::Launcher, Role::Catcher] }
}

/// What brings each block about the origin, as the game's own blueprints are.
///
/// Blocks stand apart on a diagonal, so that none is in front of another's notches.
fn shifts(buildings: &[Building], site: Site, blocks: i32) -> Vec<Tile> {
    if site.foundation.is_none() {
        let (corner, width, height) = Tile::bounds(buildings.iter().flat_map(Building::tiles));
        return vec![Tile::new(-corner.x - width / 2, -corner.y - height / 2, 0)];
    }
    let shift = |block: i32| {
        let [x, y] = site.extent().map(|side| (1 - side) / 2 + (block - blocks / 2) * (side + 1));
        Tile::new(x, y, 0).corner()
    };
    (0..blocks).map(shift).collect()
}

/// The buildings of `block` at each of `shifts`, on those platforms that have any.
fn on_platforms(block: &[Building], site: Site, shifts: &[Tile]) -> Blueprint {
    let (mut buildings, mut platforms) = (Vec::new(), IndexMap::new());
    for (building, shift) in shifts.iter().flat_map(|&shift| block.iter().map(move |building| (building, shift))) {
        let platform = site.foundation.map(|foundation| {
            let ((long, short), Tile { x, y, .. }) = (foundation.size(), building.anchor.chunk());
            let corner = Tile::new(x - x % long, y - y % short, 0) + shift.chunk();
            let entry = platforms.entry(corner);
            let index = entry.index() as u32;
            entry.or_insert_with(|| foundation.at(corner));
            index
        });
        buildings.push(Building { anchor: building.anchor + shift, platform, ..building.clone() });
    }
    buildings.sort_by_key(|building| building.platform);
    Blueprint { buildings, platforms: platforms.into_values().collect() }
}

/// The building that has just these inputs, outputs and pipes, and is anchored at one of them.
fn with_openings(role: Role, wanted: [Vec<Opening>; 3]) -> Building {
    let poses = wanted.iter().flatten().flat_map(|opening| Side::ALL.map(|facing| (opening.tile, facing)));
    let fitted = |model: &'static Model| {
        let lists = || [&model.inputs, &model.outputs, &model.pipes].into_iter().zip(&wanted);
        let fits = |&(anchor, facing): &(Tile, Side)| {
            lists().all(|(own, wanted)| {
                own.len() == wanted.len() && own.iter().all(|opening| wanted.contains(&opening.placed(anchor, facing)))
            })
        };
        let (anchor, facing) = poses.clone().find(fits)?;
        Some(Building::new(model, anchor, facing))
    };
    Model::all().filter(|model| model.role == role).find_map(fitted).expect("the router lays only pieces that exist")
}
