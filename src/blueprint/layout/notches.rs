//! Where a line's ports may stand, which of them share a notch, and the labels beside them.

use super::grid::{Cell, Grid};
use super::netlist::Netlist;
use super::part::Kind;
use super::site::{Rules, Site};
use crate::blueprint::buildings::{Model, Role};
use crate::blueprint::contents::Building;
use crate::blueprint::data;
use crate::blueprint::platform::{RIM, port_tile};
use crate::blueprint::tile::{CHUNK, Side, Tile};
use indexmap::IndexMap;

/// A label is on a floor that every game has, and where belts below do not hide it.
const LABEL_FLOOR: i32 = 1;
/// From a label's centre to its tips.
const LABEL_ARM: i32 = 2;

/// Ports that carry one thing one way, and that one notch holds.
pub(super) struct Bundle {
    pub ports: Vec<usize>,
    pub is_input: bool,
    /// The lines of its label.
    pub lines: Vec<String>,
}

/// A notch on the outside of a site, or for loose buildings one row of the west or the east edge.
#[derive(Clone)]
pub(super) struct Notch {
    pub side: Side,
    /// The cell of each lane for an output, and for an input. A loose end serves only one of the two.
    lanes: [Vec<Cell>; 2],
    /// The centre of its label's first line, and the way that the label faces.
    label: (Tile, Side),
}

impl Bundle {
    /// As few as the ports allow.
    pub(super) fn all(netlist: &Netlist, site: Site, rules: Rules) -> Vec<Self> {
        let mut kinds = IndexMap::<_, Vec<_>>::new();
        for (index, part) in netlist.parts.iter().enumerate() {
            if let Kind::Port { is_input, .. } = part.kind {
                kinds.entry((is_input, &*part.name)).or_default().push(index);
            }
        }
        let mut bundles = Vec::new();
        for (&(is_input, name), ports) in &kinds {
            let lines = if rules.has_labels() { data::label_lines(is_input, name) } else { Vec::new() };
            let bundle = |ports: &[usize]| Self { ports: ports.into(), is_input, lines: lines.clone() };
            bundles.extend(ports.chunks(site.lanes()).map(bundle));
        }
        bundles
    }
}

impl Notch {
    pub(super) fn all(grid: &Grid, bundles: &[Bundle]) -> Vec<Self> {
        if grid.site.foundation.is_none() {
            return Self::rows(grid, bundles.iter().map(|bundle| bundle.lines.len() as i32).fold(1, i32::max));
        }
        let [width, height] = grid.site.extent();
        let is_inside = |chunk: Tile| (0..width).contains(&chunk.x) && (0..height).contains(&chunk.y);
        let chunks = (0..height).flat_map(|y| (0..width).map(move |x| Tile::new(x, y, 0)));
        let sides = chunks.flat_map(|chunk| Side::ALL.map(|side| (chunk, side)));
        let notch = |(chunk, side): (Tile, Side)| {
            let lanes = |is_outwards| {
                (0..grid.site.lanes()).map(|lane| grid.cell_at(port_tile(chunk, side, is_outwards, lane))).collect()
            };
            // Along the edge, from the notch to the corner. So those of a chunk's four notches do not meet.
            let last = CHUNK - RIM - 1;
            let centre = chunk.corner() + Tile::new(last, last - LABEL_ARM, LABEL_FLOOR).turned_in_chunk(side);
            Self { side, lanes: [true, false].map(lanes), label: (centre, Side::South.turned(side)) }
        };
        sides.filter(|&(chunk, side)| !is_inside(chunk.step(side, 1))).map(notch).collect()
    }

    /// Each label starts above an input, or finishes above an output.
    fn rows(grid: &Grid, lines: i32) -> Vec<Self> {
        let [width, height] = grid.site.size();
        let end = |side: Side, x, y| {
            let cell = grid.cell(Tile::new(x, y, 0));
            let centre = Tile { floor: LABEL_FLOOR, ..grid.tile(cell) }.step(side, -LABEL_ARM);
            let lanes = [Side::East, Side::West].map(|its| Vec::from_iter((its == side).then_some(cell)));
            Self { side, lanes, label: (centre, Side::East) }
        };
        let rows = (0..height / lines).map(|row| 1 + row * lines);
        rows.flat_map(|y| [end(Side::West, 0, y), end(Side::East, width + 1, y)]).collect()
    }

    /// A bundle takes the first lanes, so that what one blueprint gives arrives where another takes it.
    pub(super) fn lanes(&self, bundle: &Bundle) -> Option<&[Cell]> {
        self.lanes[usize::from(bundle.is_input)].get(..bundle.ports.len())
    }

    pub(super) fn labels(&self, bundle: &Bundle) -> impl Iterator<Item = Building> {
        let (centre, facing) = self.label;
        bundle.lines.iter().zip(0..).map(move |(text, line)| {
            let anchor = centre.step(Side::South.turned(facing), line);
            Building { data: data::from_text(text), ..Building::new(Model::first(Role::Label), anchor, facing) }
        })
    }

    /// For each bundle the first notch that is left for it, unless there are too few.
    pub(super) fn first_fit(notches: &[Self], bundles: &[Bundle]) -> Option<Vec<usize>> {
        let mut free = Vec::from_iter(0..notches.len());
        let mut take = |bundle| Some(free.remove(free.iter().position(|&its| notches[its].lanes(bundle).is_some())?));
        bundles.iter().map(&mut take).collect()
    }
}
