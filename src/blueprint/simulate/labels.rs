//! The labels `In: …` and `Out: …`, and the end of a belt or pipe that each belongs to.

use super::fault::{Fault, Flaw};
use super::network::{Network, Node};
use super::report::{Cargo, End};
use crate::blueprint::buildings::Role;
use crate::blueprint::contents::{Blueprint, Building};
use crate::blueprint::data::{self, INPUT_LABEL, OUTPUT_LABEL};
use crate::blueprint::tile::{FLOORS, Tile};
use crate::shape::{Board, Colour, MAX_SIDE, Shape};
use rustc_hash::FxHashMap;

/// The labels of inputs, or those of outputs.
#[derive(Default)]
pub(super) struct Labels<'a> {
    /// What follows `In: ` or `Out: `, for each node that has such a label.
    texts: FxHashMap<usize, &'a str>,
    /// Whether any stands above a building, even one that is no end.
    pub are_used: bool,
}

impl<'a> Labels<'a> {
    /// An input's label starts above it.
    pub(super) fn of_inputs(network: &Network<'a>) -> Self {
        Self::find(network, INPUT_LABEL, -2, |node| &node.inputs)
    }

    /// An output's label finishes above it.
    pub(super) fn of_outputs(network: &Network<'a>) -> Self {
        Self::find(network, OUTPUT_LABEL, 2, |node| &node.outputs)
    }

    /// A label covers five tiles and may have two floors beneath it, but vouches for one end only: the lowest under its
    /// `tip`, and if there is a choice, a pipe for a paint and a belt for anything else. Any other end there is broken.
    fn find(
        network: &Network<'a>,
        mark: &str,
        tip: i32,
        links: impl for<'n> Fn(&'n Node) -> &'n [Option<usize>],
    ) -> Self {
        let marking = |node: &Node<'a>| {
            let label = node.building;
            Some((label.anchor.step(label.facing, tip), text(label, mark)?))
        };
        let labels: FxHashMap<Tile, &str> = network.nodes.iter().filter_map(marking).collect();
        let (mut owners, mut are_used) = (FxHashMap::default(), false);
        for (index, node) in network.nodes.iter().enumerate().filter(|(_, node)| node.model.role != Role::Label) {
            let mut above =
                node.building.tiles().flat_map(|tile| (1..FLOORS).map(move |up| tile + Tile::new(0, 0, up)));
            let Some((&tile, &text)) = above.find_map(|tile| labels.get_key_value(&tile)) else { continue };
            are_used = true;
            let is_end = match node.model.role {
                Role::Machine { .. } | Role::Mixer | Role::Trash => false,
                Role::Pipe => node.building.openings(&node.model.pipes).any(|end| !network.is_joined(end)),
                _ => node.partner.is_none() && links(node).iter().all(Option::is_none),
            };
            if is_end {
                let is_other_kind = node.tanks.is_empty() == Colour::from_name(text).is_some();
                let claim = (is_other_kind, node.building.anchor.floor, index);
                owners.entry(tile).and_modify(|best: &mut (_, _, _)| *best = claim.min(*best)).or_insert(claim);
            }
        }
        Self { texts: owners.into_iter().map(|(tile, (.., node))| (node, labels[&tile])).collect(), are_used }
    }

    pub(super) fn of(&self, node: usize) -> Option<&'a str> {
        self.texts.get(&node).copied()
    }
}

/// What follows `mark`, if the building is such a label.
fn text<'a>(building: &'a Building, mark: &str) -> Option<&'a str> {
    let is_label = !building.data.is_empty() && building.model()?.role == Role::Label;
    is_label.then(|| data::text(&building.data)?.strip_prefix(mark).map(str::trim))?
}

/// The fault of an output that gives anything but what its label says. A label that names no shape or paint says nothing.
pub(super) fn mismatch(label: &str, output: &End, board: Board) -> Option<Fault> {
    // The label's shape may not fit the board, which is the very thing to find.
    let tallest = |parts| Shape::parse(label, Board::new(MAX_SIDE, parts).ok()?).ok();
    let promised = match Colour::from_name(label) {
        Some(colour) => Cargo::Paint(colour),
        None => Cargo::Shape([board.parts(), 4, 6].into_iter().find_map(tallest)?),
    };
    let is_promised = |cargo: &Cargo| match (cargo, &promised) {
        (Cargo::Shape(shape), Cargo::Shape(promised)) => {
            promised.on(board).is_some_and(|promised| promised.describes(shape))
        }
        _ => *cargo == promised,
    };
    let instead = match output.cargo.iter().find(|cargo| !is_promised(cargo)) {
        Some(Cargo::Shape(shape)) => shape.to_string(),
        Some(Cargo::Paint(colour)) => format!("{colour} paint"),
        None if output.cargo.is_empty() => "nothing".into(),
        None => return None,
    };
    Some(Flaw::NotAsLabelled(label.into(), instead).at(output.tile))
}

impl Blueprint {
    /// The texts in its labels and producers that are meant as codes.
    pub(crate) fn codes(&self) -> impl Iterator<Item = &str> {
        self.buildings.iter().filter_map(|building| match building.model()?.role {
            Role::ShapeProducer => data::code(&building.data),
            _ => text(building, INPUT_LABEL).or_else(|| text(building, OUTPUT_LABEL)),
        })
    }
}
