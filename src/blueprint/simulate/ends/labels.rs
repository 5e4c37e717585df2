//! The labels `In: …` and `Out: …`, and the end of a belt or pipe that each belongs to.

use crate::blueprint::buildings::Role;
use crate::blueprint::contents::{Blueprint, Building};
use crate::blueprint::data::{self, INPUT_LABEL, OUTPUT_LABEL};
use crate::blueprint::simulate::fault::Flaw;
use crate::blueprint::simulate::grid::Grid;
use crate::blueprint::simulate::network::{Links, Network, Node};
use crate::blueprint::simulate::report::Cargo;
use crate::blueprint::tile::{FLOORS, Tile};
use crate::shape::{Board, Colour, MAX_SIDE, Shape};
use rustc_hash::FxHashMap;

/// No code is longer.
const LONGEST_CODE: usize = 1000;

/// The labels of inputs, or those of outputs. One that names no shape or paint is a label like any other.
#[derive(Default)]
pub(in crate::blueprint::simulate) struct Labels<'a> {
    /// What follows `In: ` or `Out: `, for each node that has such a label.
    texts: FxHashMap<usize, &'a str>,
    /// Whether any stands above a building, even one that is no end.
    pub are_used: bool,
}

impl<'a> Labels<'a> {
    /// An input's label starts above it.
    pub(super) fn of_inputs(grid: &Grid<'a>, network: &Network, board: Board) -> Self {
        Self::find(grid, network, board, (INPUT_LABEL, -2), |node| &node.inputs)
    }

    /// An output's label finishes above it.
    pub(super) fn of_outputs(grid: &Grid<'a>, network: &Network, board: Board) -> Self {
        Self::find(grid, network, board, (OUTPUT_LABEL, 2), |node| &node.outputs)
    }

    /// A label covers five tiles and may have two floors beneath it, but vouches for one end only: the lowest under its
    /// `tip`, and if there is a choice, a pipe for a paint and a belt for anything else. Any other end there is broken.
    fn find(
        grid: &Grid<'a>,
        network: &Network,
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
        for label in &grid.blueprint.buildings {
            let Some(text) = text(label, mark).filter(|text| named(text, board).is_some()) else { continue };
            let tip = label.anchor.step(label.facing, tip);
            let below = (1..FLOORS).rev().filter_map(|down| grid.at(tip + Tile::new(0, 0, -down)));
            let below =
                below.map(|index| (index, &network.nodes[index])).filter(|(_, node)| node.model.role != Role::Label);
            labels.are_used |= below.clone().next().is_some();
            let is_other_kind = |(_, node): &(usize, &Node)| node.tanks.is_empty() == Colour::from_name(text).is_some();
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

    pub(in crate::blueprint::simulate) fn of(&self, node: usize) -> Option<&'a str> {
        self.texts.get(&node).copied()
    }
}

/// What follows `mark`, if the building is such a label.
fn text<'a>(building: &'a Building, mark: &str) -> Option<&'a str> {
    after(building.label()?, mark)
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
    pub(crate) fn codes(&self) -> impl Iterator<Item = &str> {
        self.buildings.iter().filter_map(|building| match building.role()? {
            Role::ShapeProducer => data::code(&building.data).filter(|code| code.len() <= LONGEST_CODE),
            _ => text(building, INPUT_LABEL).or_else(|| text(building, OUTPUT_LABEL)),
        })
    }
}
