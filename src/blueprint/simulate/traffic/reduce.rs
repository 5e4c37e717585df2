//! Reduces a network to one circuit, in which each plain stretch of belt is a queue.

use super::circuit::{Belt, Circuit, Function, Mover, Places, Tank, UNITS_A_LITRE, pushed};
use crate::blueprint::buildings::{BELT_RATE, EXTRACTORS_A_BELT, FLUID_LAUNCHER_RATE, MIXER_RATE, Role};
use crate::blueprint::conduit::{BELTS_A_LANE, PORTS_A_LANE};
use crate::blueprint::simulate::cargo::Loads;
use crate::blueprint::simulate::ends::{Ends, PipeEnd};
use crate::blueprint::simulate::network::{Links, Network};
use crate::blueprint::tile::CHUNK;

/// What a node is to the outside.
#[derive(Clone, Copy, Default)]
struct Duty {
    is_source: bool,
    is_exit: bool,
    is_watched: bool,
}

struct Reducer<'a> {
    network: &'a Network,
    ends: &'a Ends<'a>,
    loads: &'a Loads,
    duties: Vec<Duty>,
}

/// A node that `is_broken` gets no mover.
pub(super) fn circuit(network: &Network, ends: &Ends, loads: &Loads, is_broken: &[bool]) -> Circuit {
    let mut duties = vec![Duty::default(); network.nodes.len()];
    ends.sources.iter().for_each(|source| duties[source.0].is_source = true);
    ends.exits.iter().for_each(|&node| duties[node].is_exit = true);
    ends.watched.iter().for_each(|&node| duties[node].is_watched = true);

    let mut whole = Circuit::default();
    whole.tanks.extend((0..network.tanks).map(|number| Tank { number, ..Tank::default() }));
    let (mut supplies, mut drains) = (vec![0; network.tanks], vec![0_u64; network.tanks]);
    let is_run = |end: &&PipeEnd| !is_broken[end.node] && loads.paints[end.tank].is_some();
    for inlet in ends.paint_in.iter().filter(is_run).filter(|inlet| inlet.paint.is_some()) {
        whole.tanks[inlet.tank].is_endless |= inlet.most_litres.is_none();
        supplies[inlet.tank] += u64::from(inlet.most_litres.map_or(0, units_a_tick));
    }
    for outlet in ends.paint_out.iter().filter(is_run) {
        drains[outlet.tank] += u64::from(units_a_tick(outlet.most_litres.unwrap_or(u32::MAX / UNITS_A_LITRE)));
    }
    let at_tanks = |amounts: Vec<u64>, function: fn(u64) -> Function| {
        amounts.into_iter().enumerate().filter(|&(_, units)| units > 0).map(move |(tank, units)| {
            let (inputs, outputs, tanks) = (Places::new(), Places::new(), Places::from_slice(&[tank as u32]));
            Mover { node: tank, function: function(units), width: 1, inputs, outputs, tanks }
        })
    };
    whole.movers.extend(at_tanks(supplies, Function::Supply));
    Reducer { network, ends, loads, duties }.add_nodes(&mut whole, is_broken);
    whole.movers.extend(at_tanks(drains, Function::Drain));
    whole.size_tanks();
    whole
}

fn units_a_tick(litres_a_minute: u32) -> u32 {
    litres_a_minute * UNITS_A_LITRE / BELT_RATE
}

/// The shapes, or portions of paint, that a node can hand on in a tick.
fn width(role: Role) -> u32 {
    match role {
        Role::Lane { is_pipe: false } => BELTS_A_LANE,
        Role::Lane { is_pipe: true } => PORTS_A_LANE,
        _ => 1,
    }
}

impl Reducer<'_> {
    fn add_nodes(&self, whole: &mut Circuit, is_broken: &[bool]) {
        let network = self.network;
        let onward = Vec::from_iter((0..network.nodes.len()).map(|node| self.onward(node)));
        let (first, mut has_moved) = (whole.movers.len(), vec![false; network.nodes.len()]);
        let mut belt_ending_in = vec![0; network.links.len()];
        for index in network.downstream_first().filter(|&index| onward[index].is_none() && !is_broken[index]) {
            let node = &network.nodes[index];
            let (inputs, links) = (self.loaded(&node.inputs), self.loaded(&node.outputs));
            let Some(function) = self.function(index, &inputs, &links) else { continue };
            let outputs = links.into_iter().map(|first| {
                let (mut link, mut belt) = (first, self.stretch(first));
                while let Some(next) = onward[network.links[link as usize].to] {
                    let more = self.stretch(next);
                    (link, belt) =
                        (next, Belt { capacity: belt.capacity + more.capacity, delay: belt.delay + more.delay });
                }
                // Where a loop closes, the taker moves later in the same tick.
                belt.delay -= u32::from(!has_moved[network.links[link as usize].to]);
                belt_ending_in[link as usize] = pushed(&mut whole.belts, belt);
                belt_ending_in[link as usize]
            });
            let (outputs, width) = (outputs.collect(), width(node.model.role) as u16);
            let tanks = node.drawn().iter().copied().chain(node.filled()).map(|tank| tank as u32).collect();
            whole.movers.push(Mover { node: index, function, width, inputs, outputs, tanks });
            has_moved[index] = true;
        }
        let inputs = whole.movers[first..].iter_mut().flat_map(|mover| &mut mover.inputs);
        inputs.for_each(|link| *link = belt_ending_in[*link as usize]);
    }

    fn loaded(&self, links: &Links) -> Places {
        links
            .iter()
            .flatten()
            .filter(|&&link| !self.loads.carried(self.network, link).is_empty())
            .map(|&link| link as u32)
            .collect()
    }

    /// For a node that only hands shapes on from one link to another, that other.
    fn onward(&self, index: usize) -> Option<u32> {
        let node = &self.network.nodes[index];
        let (&[input], &[output]) = (&self.loaded(&node.inputs)[..], &self.loaded(&node.outputs)[..]) else {
            return None;
        };
        let narrows =
            width(self.network.nodes[self.network.links[input as usize].from].model.role) > width(node.model.role);
        (node.model.role.conveys() && !narrows && !self.duties[index].is_watched).then_some(output)
    }

    /// One link. A space belt is taken to be as densely packed as any other.
    fn stretch(&self, link: u32) -> Belt {
        let role = self.network.nodes[self.network.links[link as usize].to].model.role;
        let capacity = if role == (Role::Lane { is_pipe: false }) { CHUNK as u32 } else { width(role) };
        Belt { capacity, delay: capacity / width(role) }
    }

    /// `None` if nothing reaches the node.
    fn function(&self, index: usize, inputs: &[u32], outputs: &[u32]) -> Option<Function> {
        let (node, loads, duty) = (&self.network.nodes[index], self.loads, self.duties[index]);
        let has_paint = node.drawn().iter().all(|&tank| loads.paints[tank].is_some());
        let pump = |rate| Function::Pump {
            units: units_a_tick(rate),
            portion: loads.leaving(index, 0).first().copied().unwrap_or(0),
        };
        Some(match node.model.role {
            Role::Mixer => has_paint.then(|| pump(MIXER_RATE))?,
            Role::FluidLauncher => (!outputs.is_empty()).then(|| pump(FLUID_LAUNCHER_RATE))?,
            _ if inputs.is_empty() && !duty.is_source => return None,
            Role::FluidCatcher => pump(FLUID_LAUNCHER_RATE),
            Role::Trash => Function::Trash,
            Role::Machine { op, per_belt, litres } => {
                let given = (0..op.outputs()).filter(|&output| !loads.leaving(index, output).is_empty()).count();
                if inputs.len() < op.inputs() || outputs.len() < given || !has_paint {
                    return Some(Function::Stuck);
                }
                let (paint, carried) = (loads.paint(node), |link: u32| loads.carried(self.network, link as usize));
                let results = match (carried(inputs[0]), carried(inputs[inputs.len() - 1])) {
                    (&[first], &[second]) => Some(loads.results(op, [first, second], paint)),
                    _ => None,
                };
                Function::Machine { op, paint, results, ticks: per_belt as u8, units: litres * UNITS_A_LITRE }
            }
            _ if outputs.is_empty() && !duty.is_exit => Function::Stuck,
            role => {
                let fed = duty.is_source.then(|| loads.leaving(index, 0)[0]);
                match (fed, self.ends.extractors.get(&index), outputs.len()) {
                    (Some(shape), Some(&extractors @ ..EXTRACTORS_A_BELT), 1) => {
                        Function::Extract { shape, extractors }
                    }
                    _ => {
                        let counts_each = (duty.is_exit || duty.is_watched) && loads.leaving(index, 0).len() > 1;
                        Function::Convey { fed, takes_turns: role != Role::Overflow, counts_each }
                    }
                }
            }
        })
    }
}
