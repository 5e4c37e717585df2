//! What passes where, for someone who wants to follow a shape through a blueprint.

use super::cargo::{CargoId, Loads};
use super::network::Network;
use super::report::{Cargo, Step};
use super::space::Space;
use super::traffic::Rates;
use crate::blueprint::buildings::Role;
use crate::blueprint::contents::Blueprint;
use crate::blueprint::tile::Tile;
use crate::physics::Op;
use crate::shape::Colour;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

type Ids = SmallVec<[CargoId; 4]>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Trace {
    /// Each set of things that some belt, pipe or lane carries, about in the order of the flow.
    pub loads: Vec<Vec<Cargo>>,
    /// For each building, its place in `loads`. That of a machine or a mixer is the paint that it uses or makes.
    pub buildings: Vec<Option<u32>>,
    /// The same for all the lanes of each platform.
    pub platforms: Vec<Option<u32>>,
    /// Each launcher that has a catcher, by its place among the buildings, and the catcher's tile.
    pub throws: Vec<(usize, Tile)>,
}

impl Trace {
    pub(super) fn new(blueprint: &Blueprint, network: &Network, space: &Space, loads: &Loads) -> Self {
        let mut sets = IndexSet::<(Ids, Option<Colour>), FxBuildHasher>::default();
        let mut place = |ids: Ids, paint: Option<Colour>| {
            let load = match ids.first().map(|&id| loads.cargo(id)) {
                Some(&Cargo::Paint(paint)) => (Ids::new(), Some(paint)),
                None if paint.is_none() => return None,
                _ => (ids, paint),
            };
            Some(sets.insert_full(load).0 as u32)
        };
        let mut buildings = vec![None; blueprint.buildings.len()];
        for index in network.downstream_first().rev().filter(|&index| index < blueprint.buildings.len()) {
            buildings[index] = match network.nodes[index].tanks.last() {
                Some(&tank) => place(Ids::new(), loads.paints[tank]),
                None if matches!(network.nodes[index].model.role, Role::Machine { .. }) => None,
                None => place(sorted(loads.leaving(index, 0)), None),
            };
        }
        let mut carried = vec![Ids::new(); blueprint.platforms.len()];
        space.lanes.iter().for_each(|&(platform, node)| carried[platform].extend_from_slice(loads.leaving(node, 0)));
        let platforms = carried.iter().map(|ids| place(sorted(ids), None)).collect();
        let throw = |index: usize| {
            let catcher =
                &network.nodes[network.next(index).next().filter(|&next| next < blueprint.buildings.len())?];
            network.nodes[index].model.role.catcher().map(|_| (index, catcher.anchor))
        };
        let throws = (0..blueprint.buildings.len()).filter_map(throw).collect();
        let loads =
            sets.into_iter().map(|(ids, paint)| cargo(loads, &ids).chain(paint.map(Cargo::Paint)).collect()).collect();
        Self { loads, buildings, platforms, throws }
    }
}

/// The machines that get all that they need, by the most machines that a shape passes before it reaches one.
pub(super) fn steps(network: &Network, loads: &Loads, rates: &Rates) -> Vec<Step> {
    let (mut steps, mut depths) =
        (IndexMap::<_, (usize, Step), FxBuildHasher>::default(), vec![0; network.nodes.len()]);
    for index in network.downstream_first().rev() {
        let (node, depth) = (&network.nodes[index], depths[index]);
        let is_machine = matches!(node.model.role, Role::Machine { .. });
        network.next(index).for_each(|next| depths[next] = depths[next].max(depth + usize::from(is_machine)));
        let Role::Machine { op, litres, .. } = node.model.role else { continue };
        let mut inputs = [0, 1].map(|place| {
            node.inputs.get(place).copied().flatten().map_or(Ids::new(), |link| sorted(loads.carried(network, link)))
        });
        let paint = loads.paint(node);
        if inputs[..op.inputs()].iter().any(Ids::is_empty) || (litres > 0 && paint.is_none()) {
            continue;
        }
        // A swapper does the same whichever lane a shape takes.
        let first = usize::from(op == Op::Swap && inputs[0] > inputs[1]);
        inputs.swap(0, first);
        let step = steps.entry((node.model.name, inputs, paint)).or_insert_with_key(|(name, inputs, _)| {
            let inputs = inputs[..op.inputs()].iter().map(|ids| cargo(loads, ids).collect());
            let inputs = inputs.chain(paint.map(|paint| vec![Cargo::Paint(paint)])).collect();
            let outputs = (0..op.outputs())
                .map(|output| cargo(loads, &sorted(loads.leaving(index, output ^ first))).collect())
                .collect();
            (depth, Step { number: 0, name, inputs, outputs, machines: Vec::new() })
        });
        step.0 = step.0.min(depth);
        step.1.machines.push((node.anchor, rates.passing[index]));
    }
    let mut steps = Vec::from_iter(steps.into_values());
    steps.sort_by_key(|(depth, _)| *depth);
    steps.into_iter().zip(1..).map(|((_, step), number)| Step { number, ..step }).collect()
}

fn sorted(ids: &[CargoId]) -> Ids {
    let mut ids = Ids::from_slice(ids);
    ids.sort_unstable();
    ids.dedup();
    ids
}

fn cargo<'a>(loads: &'a Loads, ids: &'a [CargoId]) -> impl Iterator<Item = Cargo> {
    ids.iter().map(|&id| loads.cargo(id).clone())
}
