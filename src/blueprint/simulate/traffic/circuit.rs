//! Reduces a network to what has to be run: its plain stretches of belt become queues, and its separate parts circuits.

use crate::blueprint::buildings::Role;
use crate::blueprint::buildings::{BELT_RATE, EXTRACTORS_A_BELT, FLUID_LAUNCHER_RATE, MIXER_RATE};
use crate::blueprint::simulate::cargo::{Loads, ShapeId};
use crate::blueprint::simulate::ends::Ends;
use crate::blueprint::simulate::network::{Network, Node};
use crate::physics::Op;
use crate::shape::Colour;
use rustc_hash::FxHashMap;

/// Paint is counted in half litres, so that a mixer takes a whole number in a tick.
pub(super) const UNITS_A_LITRE: u32 = 2;
/// The paint that a tank holds for each building that draws on it.
const TANK_UNITS: u64 = 40 * UNITS_A_LITRE as u64;

/// A part of a factory that no other part can hold up. Its movers name belts and tanks by their places here.
#[derive(Default)]
pub(super) struct Circuit {
    /// In the order in which they move. What is downstream comes first, so that a full belt moves as one.
    pub movers: Vec<Mover>,
    pub belts: Vec<Belt>,
    pub tanks: Vec<Tank>,
}

/// A stretch of belt from one mover to the next.
#[derive(Clone, Copy)]
pub(super) struct Belt {
    /// One shape for each link.
    pub capacity: usize,
    /// The ticks that a shape needs from end to end.
    pub delay: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tank {
    /// Its place in the network.
    pub number: usize,
    /// Whether an open pipe keeps it full.
    pub is_endless: bool,
    /// What it holds for the buildings that draw on it. Only what is above this leaves the blueprint.
    pub reserve: u64,
    pub capacity: u64,
}

/// Something that moves shapes or paint.
pub(super) struct Mover {
    /// The node, if it moves shapes.
    pub node: Option<usize>,
    pub function: Function,
    /// The belts that carry anything.
    pub inputs: Vec<usize>,
    pub outputs: Vec<usize>,
    /// The tanks that it draws on, and then the one that it fills.
    pub tanks: Vec<usize>,
}

/// Amounts of paint are in units: a machine's for a shape, and the others' for a tick.
pub(super) enum Function {
    /// A splitter, a merger or an end. With no belt in it is `fed` from outside, and with none out its shapes leave.
    Convey {
        fed: Option<ShapeId>,
        takes_turns: bool,
    },
    /// An input that has fewer `extractors` behind it than fill its belt.
    Extract {
        shape: ShapeId,
        extractors: u8,
    },
    Machine {
        op: Op,
        paint: Option<Colour>,
        ticks: u8,
        units: u64,
    },
    Trash,
    /// A mixer or a fluid launcher.
    Pump(u64),
    /// The ports and producers that fill a tank.
    Supply(u64),
    /// The ports and open pipes by which a tank's paint leaves.
    Drain(u64),
}

fn units_a_tick(litres_a_minute: u32) -> u64 {
    u64::from(litres_a_minute) * u64::from(UNITS_A_LITRE) / u64::from(BELT_RATE)
}

pub(super) fn all(network: &Network, ends: &Ends, loads: &Loads) -> Vec<Circuit> {
    let mut whole = Circuit::default();
    whole.tanks.extend((0..network.tanks).map(|number| Tank { number, ..Tank::default() }));
    let (mut supplies, mut drains) = (vec![0; network.tanks], vec![0_u64; network.tanks]);
    for inlet in ends.paint_in.iter().filter(|inlet| inlet.paint.is_some()) {
        whole.tanks[inlet.tank].is_endless |= inlet.most_litres.is_none();
        supplies[inlet.tank] += inlet.most_litres.map_or(0, units_a_tick);
    }
    for outlet in ends.paint_out.iter().filter(|outlet| loads.paints[outlet.tank].is_some()) {
        drains[outlet.tank] += units_a_tick(outlet.most_litres.unwrap_or(u32::MAX));
    }
    let at_tanks = |amounts: Vec<u64>, function: fn(u64) -> Function| {
        let amounts = amounts.into_iter().enumerate().filter(|&(_, units)| units > 0);
        amounts.map(move |(tank, units)| Mover::of_paint(function(units), vec![tank]))
    };
    whole.movers.extend(at_tanks(supplies, Function::Supply));
    whole.add_buildings(network, ends, loads);
    whole.movers.extend(at_tanks(drains, Function::Drain));
    whole.size_tanks();
    whole.split()
}

impl Mover {
    fn of_paint(function: Function, tanks: Vec<usize>) -> Self {
        Self { node: None, function, inputs: Vec::new(), outputs: Vec::new(), tanks }
    }

    /// The mover of a mixer, or of a fluid launcher that has a catcher.
    fn pump(network: &Network, node: &Node) -> Option<Self> {
        let (rate, filler) = match node.model.role {
            Role::Mixer => (MIXER_RATE, node),
            Role::FluidLauncher => (FLUID_LAUNCHER_RATE, &network.nodes[node.partner?]),
            _ => return None,
        };
        Some(Self::of_paint(Function::Pump(units_a_tick(rate)), [node.drawn(), &[filler.filled()?]].concat()))
    }

    pub(super) fn drawn(&self) -> &[usize] {
        match self.function {
            Function::Machine { .. } => &self.tanks,
            Function::Pump(_) => &self.tanks[..self.tanks.len() - 1],
            _ => &[],
        }
    }
}

impl Circuit {
    fn add_buildings(&mut self, network: &Network, ends: &Ends, loads: &Loads) {
        let fed: FxHashMap<_, _> =
            ends.shapes_in.iter().filter_map(|&(node, _)| Some((node, *loads.leaving(node).first()?))).collect();
        let loaded = |links: &[Option<usize>]| -> Vec<usize> {
            links.iter().flatten().copied().filter(|&link| !loads.carried(network, link).is_empty()).collect()
        };
        // For a node that only hands shapes on from one link to another, that other.
        let onward = |node: &Node| match (node.model.role, &loaded(&node.inputs)[..], &loaded(&node.outputs)[..]) {
            (Role::Machine { .. }, ..) => None,
            (_, [_], &[next]) => Some(next),
            _ => None,
        };
        let mut onward: Vec<_> = network.nodes.iter().map(onward).collect();
        ends.watched.iter().for_each(|&node| onward[node] = None);
        let (first, mut has_moved) = (self.movers.len(), vec![false; network.nodes.len()]);
        let mut belt_ending_in = vec![0; network.links.len()];
        for index in network.downstream_first().into_iter().filter(|&index| onward[index].is_none()) {
            let node = &network.nodes[index];
            let (inputs, fed) = (loaded(&node.inputs), fed.get(&index).copied());
            if inputs.is_empty() && fed.is_none() {
                self.movers.extend(Mover::pump(network, node));
                continue;
            }
            let mut outputs = Vec::new();
            for mut link in loaded(&node.outputs) {
                let mut capacity = 1;
                while let Some(next) = onward[network.links[link].to] {
                    (link, capacity) = (next, capacity + 1);
                }
                // Where a loop closes, the taker moves later in the same tick.
                let delay = capacity as u32 - u32::from(!has_moved[network.links[link].to]);
                belt_ending_in[link] = self.belts.len();
                outputs.push(self.belts.len());
                self.belts.push(Belt { capacity, delay });
            }
            let function = match node.model.role {
                Role::Machine { op, per_belt, litres } => {
                    let paint = node.drawn().first().and_then(|&tank| loads.paints[tank]);
                    Function::Machine { op, paint, ticks: per_belt as u8, units: (litres * UNITS_A_LITRE).into() }
                }
                Role::Trash => Function::Trash,
                role => match (fed, ends.extractors.get(&index), outputs.len()) {
                    (Some(shape), Some(&extractors @ ..EXTRACTORS_A_BELT), 1) => {
                        Function::Extract { shape, extractors }
                    }
                    _ => Function::Convey { fed, takes_turns: role != Role::Overflow },
                },
            };
            self.movers.push(Mover { node: Some(index), function, inputs, outputs, tanks: node.drawn().to_vec() });
            has_moved[index] = true;
        }
        let inputs = self.movers[first..].iter_mut().flat_map(|mover| &mut mover.inputs);
        inputs.for_each(|link| *link = belt_ending_in[*link]);
    }

    /// Gives each tank its reserve, and above that room for all that can come in one tick.
    fn size_tanks(&mut self) {
        for mover in &self.movers {
            for &tank in mover.drawn() {
                self.tanks[tank].reserve += TANK_UNITS;
                self.tanks[tank].capacity += TANK_UNITS;
            }
            if let (Function::Pump(units) | Function::Supply(units), Some(&filled)) =
                (&mover.function, mover.tanks.last())
            {
                self.tanks[filled].capacity += units;
            }
        }
    }

    /// Cuts it wherever movers share no belt, and no tank that can run low.
    fn split(self) -> Vec<Self> {
        // The belts and then the tanks, each with its movers.
        let shared = |mover: &Mover| -> Vec<usize> {
            let tanks = mover.tanks.iter().filter(|&&tank| !self.tanks[tank].is_endless);
            mover
                .inputs
                .iter()
                .chain(&mover.outputs)
                .copied()
                .chain(tanks.map(|tank| self.belts.len() + tank))
                .collect()
        };
        let mut users = vec![Vec::new(); self.belts.len() + self.tanks.len()];
        for (index, mover) in self.movers.iter().enumerate() {
            shared(mover).into_iter().for_each(|thing| users[thing].push(index));
        }
        let (mut homes, mut circuits) = (vec![usize::MAX; self.movers.len()], Vec::<Self>::new());
        for first in 0..self.movers.len() {
            if homes[first] != usize::MAX {
                continue;
            }
            let mut waiting = vec![first];
            while let Some(index) = waiting.pop() {
                homes[index] = circuits.len();
                shared(&self.movers[index]).into_iter().for_each(|thing| waiting.append(&mut users[thing]));
            }
            circuits.push(Self::default());
        }
        let (mut belt_places, mut tank_places) = (FxHashMap::default(), FxHashMap::default());
        for (mut mover, home) in self.movers.into_iter().zip(homes) {
            let Self { movers, belts, tanks } = &mut circuits[home];
            for belt in mover.inputs.iter_mut().chain(&mut mover.outputs) {
                *belt = *belt_places.entry(*belt).or_insert_with(|| pushed(belts, self.belts[*belt]));
            }
            for tank in &mut mover.tanks {
                *tank = *tank_places.entry((home, *tank)).or_insert_with(|| pushed(tanks, self.tanks[*tank]));
            }
            movers.push(mover);
        }
        circuits
    }
}

/// Gives the place of `item`.
fn pushed<T>(list: &mut Vec<T>, item: T) -> usize {
    list.push(item);
    list.len() - 1
}
