//! The labels `In: …` and `Out: …`, and the end of a belt or pipe that each belongs to.

use crate::blueprint::buildings::Role;
use crate::blueprint::conduit::LANES;
use crate::blueprint::contents::{Blueprint, Building};
use crate::blueprint::data::{self, GOES_ON, INPUT_LABEL, OUTPUT_LABEL};
use crate::blueprint::platform::port_tile;
use crate::blueprint::simulate::fault::Flaw;
use crate::blueprint::simulate::grid::Grid;
use crate::blueprint::simulate::network::{Links, Network, Node};
use crate::blueprint::simulate::report::Cargo;
use crate::blueprint::simulate::space::Space;
use crate::blueprint::tile::{FLOORS, Side, Tile};
use crate::shape::{Board, Colour, MAX_SIDE, Shape};
use rustc_hash::FxHashMap;
use std::borrow::Cow;

/// No code is longer.
const LONGEST_CODE: usize = 1000;
/// How far from a port its notch's label may start, in steps along the ground.
const NOTCH_REACH: i32 = 2;

/// The labels of inputs, or those of outputs. One that names no shape or paint is a label like any other.
#[derive(Default)]
pub(in crate::blueprint::simulate) struct Labels<'a> {
    /// What follows `In: ` or `Out: `, for each node that has such a label.
    texts: FxHashMap<usize, Cow<'a, str>>,
    /// Whether any stands beside a notch or above a building, even one that is no end.
    pub are_used: bool,
}

impl<'a> Labels<'a> {
    /// An input's label starts above it.
    pub(super) fn of_inputs(grid: &Grid<'a>, network: &Network, space: &Space, board: Board) -> Self {
        Self::find(grid, network, space, board, (INPUT_LABEL, -2), |node| &node.inputs)
    }

    /// An output's label finishes above it.
    pub(super) fn of_outputs(grid: &Grid<'a>, network: &Network, space: &Space, board: Board) -> Self {
        Self::find(grid, network, space, board, (OUTPUT_LABEL, 2), |node| &node.outputs)
    }

    /// A label beside a notch is for all its open ports. Any other vouches for one end only: the lowest under its
    /// `tip`, and if there is a choice, a pipe for a paint and a belt for anything else. Any other end there is broken.
    fn find(
        grid: &Grid<'a>,
        network: &Network,
        space: &Space,
        board: Board,
        (mark, tip): (&str, i32),
        links: fn(&Node) -> &Links,
    ) -> Self {
        let is_end = |node: &Node| match node.model.role {
            Role::Machine { .. } | Role::Mixer | Role::Trash | Role::Unchecked => false,
            Role::Pipe => node.openings(&node.model.pipes).any(|end| grid.facing(end, |model| &model.pipes).is_none()),
            _ => links(node).iter().all(Option::is_none),
        };
        let mut labels = Self::default();
        for (label, text) in marked(grid.blueprint, mark).filter(|(_, text)| named(text, board).is_some()) {
            let is_open = |port: &usize| {
                space.open_ports.contains_key(port)
                    && network.nodes[*port].model.role.catches() == (mark == INPUT_LABEL)
            };
            let ports = Vec::from_iter(lanes_beside(label).filter_map(|tile| grid.at(tile)).filter(is_open));
            if label.platform.is_some() && !ports.is_empty() {
                labels.are_used = true;
                labels.texts.extend(ports.into_iter().map(|port| (port, text.clone())));
                continue;
            }
            let tip = label.anchor.step(label.facing, tip);
            let below = (1..FLOORS).rev().filter_map(|down| grid.at(tip + Tile::new(0, 0, -down)));
            let below =
                below.map(|index| (index, &network.nodes[index])).filter(|(_, node)| node.model.role != Role::Label);
            labels.are_used |= below.clone().next().is_some();
            let is_other_kind =
                |(_, node): &(usize, &Node)| node.tanks.is_empty() == Colour::from_name(&text).is_some();
            let owner = below.filter(|(_, node)| is_end(node)).min_by_key(is_other_kind);
            labels.texts.extend(owner.map(|(index, _)| (index, text)));
        }
        labels
    }

    /// Whether a label with this text is one of these.
    pub(in crate::blueprint::simulate) fn is_mark(text: &str, board: Board) -> bool {
        [INPUT_LABEL, OUTPUT_LABEL]
            .into_iter()
            .any(|mark| after(text, mark).is_some_and(|text| named(text, board).is_some()))
    }

    pub(in crate::blueprint::simulate) fn of(&self, node: usize) -> Option<&Cow<'a, str>> {
        self.texts.get(&node)
    }
}

/// Each label that starts with `mark`, and what follows that, with the line that it goes on in.
fn marked<'a>(blueprint: &'a Blueprint, mark: &str) -> impl Iterator<Item = (&'a Building, Cow<'a, str>)> {
    let labels = || blueprint.buildings.iter().filter_map(|building| Some((building, building.label()?)));
    let lines = FxHashMap::from_iter(labels().map(|(label, text)| ((label.anchor, label.facing), text)));
    labels().filter_map(move |(label, text)| {
        let (text, next) = (after(text, mark)?, label.anchor.step(Side::South.turned(label.facing), 1));
        match lines.get(&(next, label.facing)).filter(|rest| text.ends_with(GOES_ON) && rest.len() <= LONGEST_CODE) {
            Some(rest) => Some((label, format!("{text}{}", rest.trim()).into())),
            None => Some((label, text.into())),
        }
    })
}

/// The tiles of the notch that a label lies beside, if there is one.
fn lanes_beside(label: &Building) -> impl Iterator<Item = Tile> {
    let lanes = move |side| (0..LANES).map(move |lane| port_tile(label.anchor.chunk(), side, true, lane));
    let is_near =
        |port: Tile| label.tiles().any(|tile| tile.distance(Tile { floor: tile.floor, ..port }) <= NOTCH_REACH);
    Side::ALL.into_iter().find(|&side| lanes(side).any(is_near)).into_iter().flat_map(lanes)
}

fn after<'a>(text: &'a str, mark: &str) -> Option<&'a str> {
    text.strip_prefix(mark).map(str::trim).filter(|text| text.len() <= LONGEST_CODE)
}

/// The paint or the shape that a label names. The shape may not fit the board, which is a thing to find.
fn named(text: &str, board: Board) -> Option<Cargo> {
    let tallest = |parts| Shape::parse(text, Board::new(MAX_SIDE, parts).ok()?).ok();
    let shape = || [board.parts(), 4, 6].into_iter().find_map(tallest).map(Cargo::from);
    Colour::from_name(text).map(Cargo::Paint).or_else(shape)
}

/// The flaw of an output that gives anything but what its label says.
pub(in crate::blueprint::simulate) fn mismatch(label: &str, given: &[Cargo], board: Board) -> Option<Flaw> {
    let promised = named(label, board)?;
    let is_promised = |cargo: &Cargo| match (cargo, &promised) {
        (Cargo::Shape(shape), Cargo::Shape(promised)) => {
            promised.on(board).is_some_and(|promised| promised.describes(shape))
        }
        _ => *cargo == promised,
    };
    let instead = match given.iter().find(|cargo| !is_promised(cargo)) {
        Some(cargo) => cargo.name(),
        None if given.is_empty() => "nothing".into(),
        None => return None,
    };
    Some(Flaw::NotAsLabelled(label.into(), instead))
}

impl Blueprint {
    /// The texts in its labels and producers that are meant as codes.
    pub(crate) fn codes(&self) -> impl Iterator<Item = Cow<'_, str>> {
        let producers = self.buildings.iter().filter(|building| building.role() == Some(Role::ShapeProducer));
        let made =
            producers.filter_map(|producer| data::code(&producer.data)).filter(|code| code.len() <= LONGEST_CODE);
        made.map(Cow::from)
            .chain([INPUT_LABEL, OUTPUT_LABEL].into_iter().flat_map(|mark| marked(self, mark)).map(|label| label.1))
    }
}
