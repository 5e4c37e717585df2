//! What may hold a circuit back, and the circuit as it would be without that.

use super::circuit::{Circuit, Function, Mover};
use super::context::Traffic;
use super::cycle::CycleSearch;
use crate::blueprint::buildings::{EXTRACTORS_A_BELT, Model, Role};
use crate::blueprint::simulate::cargo::CargoId;
use crate::blueprint::simulate::ends::PipeEnd;
use crate::shape::Colour;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// How many times faster a belt, a port or a mixer is made. A machine is made as fast as a belt.
const FASTER: u16 = 16;
/// The shapes that are let wait before a machine whose belts may be too short.
const LONG_QUEUE: u32 = 256;

/// What the movers of a group have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cause {
    pub name: &'static str,
    pub lacks_room: bool,
    cargo: [Option<CargoId>; 2],
    paint: Option<Colour>,
}

/// Suspects by their cause, from upstream to downstream.
pub(super) type Groups = IndexMap<Cause, Vec<usize>, FxBuildHasher>;

pub(super) struct Suspects {
    /// The ends of each tank that are no open pipes: those that fill it, and those that drain it.
    ports: FxHashMap<(usize, bool), Vec<usize>>,
    /// The nodes that are listed as inputs, and hand shapes or paint on by links.
    inputs: FxHashSet<usize>,
}

impl Suspects {
    pub(super) fn new(traffic: Traffic) -> Self {
        let mut ports = FxHashMap::<_, Vec<_>>::default();
        for (ends, drains) in [(&traffic.ends.paint_in, false), (&traffic.ends.paint_out, true)] {
            let is_port = |end: &&PipeEnd| end.most_litres.is_some() && (drains || end.paint.is_some());
            ends.iter().filter(is_port).for_each(|end| ports.entry((end.tank, drains)).or_default().push(end.node));
        }
        let inputs = traffic.ends.inputs.iter().filter(|end| end.pipe_end.is_none()).map(|end| end.node).collect();
        Self { ports, inputs }
    }

    /// The sets of groups that are worth speeding up, the likeliest first.
    ///
    /// Belts and exits are widened only if they hold an input back, or they would be blamed wherever they are just full.
    pub(super) fn of(&self, traffic: Traffic, run: &CycleSearch, is_paint: bool) -> Vec<Groups> {
        let is_mined = |mover: &Mover| {
            let is_pump = |&node: &usize| traffic.network.nodes[node].model.role == Role::Pump;
            matches!(mover.function, Function::Extract { .. }) || self.nodes_of(mover).iter().any(is_pump)
        };
        let only_carries = |mover: &Mover| {
            matches!(mover.function, Function::Convey { .. } | Function::Drain(_))
                || (is_paint && traffic.carries_paint(mover))
        };
        let workers = || self.saturated(traffic, run, |mover| !only_carries(mover));
        if self.takes_all(traffic, run, is_paint) {
            return Vec::from_iter(run.circuit.movers.iter().any(is_mined).then(workers));
        }
        let mut sets = vec![workers(), self.saturated(traffic, run, |mover| !is_mined(mover)), waiting(traffic, run)];
        sets.dedup();
        sets
    }

    /// Whether every input of the kind is taken in full, and nothing is thrown away.
    fn takes_all(&self, traffic: Traffic, run: &CycleSearch, is_paint: bool) -> bool {
        let is_full = |(index, mover): (usize, &Mover)| match mover.function {
            Function::Trash => false,
            Function::Supply(_) if is_paint => run.is_saturated(index),
            _ if !mover.has_node() || traffic.carries_paint(mover) != is_paint => true,
            _ => !self.inputs.contains(&mover.node) || run.is_saturated(index),
        };
        let is_endless = is_paint && run.circuit.tanks.iter().any(|tank| tank.is_endless);
        !is_endless && run.circuit.movers.iter().enumerate().all(is_full)
    }

    /// The machines, mixers and ports that run at full speed, and the places where belts narrow to a full one.
    fn saturated(&self, traffic: Traffic, run: &CycleSearch, is_wanted: impl Fn(&Mover) -> bool) -> Groups {
        let mut groups = Groups::default();
        for (index, mover) in run.circuit.movers.iter().enumerate().rev() {
            let cause = (run.is_saturated(index) && is_wanted(mover)).then(|| self.cause(traffic, mover));
            cause.flatten().into_iter().for_each(|cause| groups.entry(cause).or_default().push(index));
        }
        groups
    }

    /// `None` if the mover can only be as full as something before it.
    fn cause(&self, traffic: Traffic, mover: &Mover) -> Option<Cause> {
        let (network, plain) =
            (traffic.network, |name| Cause { name, lacks_room: false, cargo: [None; 2], paint: None });
        let node = &network.nodes[*self.nodes_of(mover).first()?];
        let name = match (mover.function, node.model.role) {
            (Function::Supply(_) | Function::Drain(_), _) => {
                return Some(Cause { paint: traffic.loads.paints[mover.node], ..plain(node.model.name) });
            }
            (Function::Machine { .. }, _) | (_, Role::Mixer | Role::FluidLauncher) => {
                return Some(work_of(traffic, mover));
            }
            (Function::Extract { .. }, _) => Model::first(Role::Extractor).name,
            (_, Role::Catcher | Role::Lane { .. }) if self.inputs.contains(&mover.node) => return None,
            (_, Role::Lane { .. }) if mover.inputs.len() != 1 => node.model.name,
            _ if leaves_lane(traffic, mover) => node.model.name,
            _ if mover.inputs.len() > 1 => Model::first(Role::Belt).name,
            _ => return None,
        };
        Some(plain(name))
    }

    /// A supply or a drain stands for several.
    pub(super) fn nodes_of<'a>(&'a self, mover: &'a Mover) -> &'a [usize] {
        let ports = || self.ports.get(&(mover.node, matches!(mover.function, Function::Drain(_))));
        if mover.has_node() { std::slice::from_ref(&mover.node) } else { ports().map_or(&[], Vec::as_slice) }
    }
}

/// The machines with two inputs, if some with two outputs may be kept waiting by them.
fn waiting(traffic: Traffic, run: &CycleSearch) -> Groups {
    let machines = || {
        run.circuit.movers.iter().enumerate().rev().filter(|(_, its)| matches!(its.function, Function::Machine { .. }))
    };
    let is_kept = |(index, mover): (usize, &Mover)| mover.outputs.len() == 2 && !run.is_saturated(index);
    let (mut groups, any_is_kept) = (Groups::default(), machines().any(is_kept));
    for (index, mover) in machines().filter(|(_, its)| any_is_kept && its.inputs.len() == 2) {
        groups.entry(Cause { lacks_room: true, ..work_of(traffic, mover) }).or_default().push(index);
    }
    groups
}

fn work_of(traffic: Traffic, mover: &Mover) -> Cause {
    let (node, loads) = (&traffic.network.nodes[mover.node], traffic.loads);
    let cargo = [0, 1].map(|place| loads.carried(traffic.network, (*node.inputs.get(place)?)?).iter().min().copied());
    let paint = node.tanks.last().and_then(|&tank| loads.paints[tank]);
    Cause { name: node.model.name, lacks_room: false, cargo, paint }
}

pub(super) fn sped_up(traffic: Traffic, run: &CycleSearch, groups: &Groups) -> Circuit {
    let mut circuit = run.circuit.clone();
    let Circuit { movers, belts, .. } = &mut circuit;
    let mut is_wide = vec![false; movers.len()];
    for (cause, index) in groups.iter().flat_map(|(cause, movers)| movers.iter().map(move |&index| (cause, index))) {
        match &mut movers[index].function {
            _ if cause.lacks_room => {
                movers[index].inputs.iter().for_each(|&belt| belts[belt as usize].capacity += LONG_QUEUE)
            }
            Function::Machine { ticks, .. } => *ticks = 1,
            Function::Extract { extractors, .. } => *extractors = EXTRACTORS_A_BELT,
            Function::Supply(units) | Function::Drain(units) => *units *= u64::from(FASTER),
            _ => is_wide[index] = true,
        }
    }
    // A tree of mergers and splitters is widened as a whole, and a fluid launcher with its catcher.
    let (users, mut waiting) = (run.circuit.users(), Vec::from_iter((0..movers.len()).filter(|&index| is_wide[index])));
    let is_fork = |mover: &Mover| {
        matches!(mover.function, Function::Convey { fed: None, .. } | Function::Pump { .. })
            && !leaves_lane(traffic, mover)
    };
    while let Some(index) = waiting.pop() {
        let mover = &movers[index];
        let others = mover
            .inputs
            .iter()
            .chain(&mover.outputs)
            .flat_map(|&belt| &users[belt as usize])
            .map(|&other| other as usize);
        let forks = others.filter(|&other| is_fork(&movers[other]) && movers[other].width == mover.width);
        waiting.extend(forks.filter(|&other| !std::mem::replace(&mut is_wide[other], true)));
    }
    for (mover, _) in movers.iter_mut().zip(is_wide).filter(|its| its.1) {
        mover.width *= FASTER;
        for &belt in mover.inputs.iter().chain(&mover.outputs) {
            let belt = &mut belts[belt as usize];
            (belt.capacity, belt.delay) = (belt.capacity.max(mover.width.into()), belt.delay.min(1));
        }
    }
    circuit.size_tanks();
    circuit
}

/// Whether it is a port that takes from a space belt or pipe.
fn leaves_lane(Traffic { network, .. }: Traffic, mover: &Mover) -> bool {
    let is_lane = |&link: &usize| matches!(network.nodes[network.links[link].from].model.role, Role::Lane { .. });
    let node = &network.nodes[mover.node];
    node.model.role.catches() && node.inputs.iter().flatten().any(is_lane)
}
