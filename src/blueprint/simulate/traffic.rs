//! Runs a blueprint tick by tick, to find its rates and whether it stalls.
//!
//! A tick is the time between two shapes on a full belt. Each link holds one shape, which is less than the game's
//! buffers hold. Shapes are only counted here: `cargo` has found which they are.

use super::cargo::Loads;
use super::ends::Ends;
use super::network::Network;
use super::{Fault, Flaw};
use crate::blueprint::Role;
use crate::blueprint::buildings::{BELT_RATE, FLUID_LAUNCHER_RATE, MIXER_RATE};

/// The rates of a factory that has not repeated itself by this tick are averages over the second half of the run.
const MAX_TICKS: u64 = 1 << 14;
/// The most ticks times buildings.
const MAX_WORK: u64 = 1 << 27;
/// A shorter run says nothing of a factory that has not settled.
const MIN_TICKS: u64 = 1 << 12;
/// Paint is counted in half litres, so that a mixer takes a whole number in a tick.
const UNITS_A_LITRE: u32 = 2;
/// The paint that a tank holds for each building that draws on it.
const TANK_UNITS: u32 = 40 * UNITS_A_LITRE;

/// A node that can move something.
struct Mover {
    node: usize,
    role: Role,
    /// The links that carry shapes. A belt with none in is fed from outside, and one with none out leaves the blueprint.
    inputs: Vec<usize>,
    outputs: Vec<usize>,
    drawn: Vec<usize>,
    filled: Option<usize>,
}

#[derive(Clone, PartialEq)]
struct State {
    is_full: Vec<bool>,
    /// For each mover: the ticks until a machine is free, or the arm whose turn it is.
    counters: Vec<u8>,
    /// The paint in each tank, or `None` in one that is fed from outside.
    levels: Vec<Option<u32>>,
}

/// The shapes a minute that each node passes, if a run within the limits can tell.
pub(super) fn run(network: &Network, ends: &Ends, loads: &Loads, faults: &mut Vec<Fault>) -> Option<Vec<f64>> {
    let movers = movers(network, ends, loads);
    let mut capacities = vec![0; network.tanks];
    movers.iter().flat_map(|mover| &mover.drawn).for_each(|&tank| capacities[tank] += TANK_UNITS);
    let mut state = State {
        is_full: vec![false; network.links.len()],
        counters: vec![0; movers.len()],
        levels: vec![Some(0); network.tanks],
    };
    ends.paint_in.iter().filter(|inlet| inlet.paint.is_some()).for_each(|inlet| state.levels[inlet.tank] = None);

    // Brent's search for a cycle: the state is kept at each power of two, and the counts start again there.
    let last = 1 << MAX_TICKS.min(MAX_WORK / movers.len().max(1) as u64).ilog2();
    let (mut kept, mut kept_at, mut passed) = (state.clone(), 0, vec![0_u32; network.nodes.len()]);
    for tick in 1..=last {
        for (index, mover) in movers.iter().enumerate() {
            passed[mover.node] += u32::from(state.advance(index, mover, &capacities));
        }
        if state == kept || (tick == last && last >= MIN_TICKS) {
            let is_stalled = |mover: &&Mover| {
                let is_coupled = matches!(mover.role, Role::Machine { .. }) && mover.outputs.len() == 2;
                is_coupled
                    && passed[mover.node] == 0
                    && mover.outputs.iter().filter(|&&link| state.is_full[link]).count() == 1
            };
            // In a run that was cut off, a machine may only be waiting long, unless nothing leaves at all.
            if state == kept || ends.shapes_out.iter().all(|&node| passed[node] == 0) {
                faults.extend(
                    movers.iter().filter(is_stalled).map(|mover| network.nodes[mover.node].fault(Flaw::Stalls)),
                );
            }
            return Some(passed.iter().map(|&count| f64::from(count * BELT_RATE) / (tick - kept_at) as f64).collect());
        } else if tick.is_power_of_two() {
            (kept, kept_at) = (state.clone(), tick);
            passed.fill(0);
        }
    }
    None
}

fn movers(network: &Network, ends: &Ends, loads: &Loads) -> Vec<Mover> {
    let mut is_fed = vec![false; network.nodes.len()];
    ends.shapes_in.iter().for_each(|&(node, _)| is_fed[node] = loads.shapes(node).next().is_some());
    let loaded = |links: &[Option<usize>]| -> Vec<usize> {
        links.iter().flatten().copied().filter(|&link| !loads.carried(network, link).is_empty()).collect()
    };
    let mover = |index: usize| {
        let node = &network.nodes[index];
        let inputs = loaded(&node.inputs);
        let filled = match node.model.role {
            Role::Mixer => node.filled(),
            Role::FluidLauncher => node.partner.and_then(|catcher| network.nodes[catcher].filled()),
            _ => None,
        };
        (is_fed[index] || !inputs.is_empty() || filled.is_some()).then(|| Mover {
            node: index,
            role: node.model.role,
            inputs,
            outputs: loaded(&node.outputs),
            drawn: node.drawn().to_vec(),
            filled,
        })
    };
    // What is downstream moves first, so that a full belt moves as one.
    network.downstream_first().into_iter().filter_map(mover).collect()
}

impl State {
    /// One tick of one mover. Says whether it passed a shape.
    fn advance(&mut self, index: usize, mover: &Mover, capacities: &[u32]) -> bool {
        let Mover { inputs, outputs, .. } = mover;
        match mover.role {
            Role::Machine { per_belt, litres, .. } => {
                self.counters[index] = self.counters[index].saturating_sub(1);
                let works = self.counters[index] == 0
                    && inputs.iter().all(|&link| self.is_full[link])
                    && !outputs.iter().any(|&link| self.is_full[link])
                    && self.draw(&mover.drawn, litres * UNITS_A_LITRE);
                if works {
                    self.counters[index] = per_belt as u8;
                    inputs.iter().for_each(|&link| self.is_full[link] = false);
                    outputs.iter().for_each(|&link| self.is_full[link] = true);
                }
                works
            }
            Role::Mixer | Role::FluidLauncher => {
                let rate = if mover.role == Role::Mixer { MIXER_RATE } else { FLUID_LAUNCHER_RATE };
                let units = rate * UNITS_A_LITRE / BELT_RATE;
                if let Some(tank) = mover.filled
                    && self.levels[tank].is_some_and(|level| level + units <= capacities[tank])
                    && self.draw(&mover.drawn, units / mover.drawn.len() as u32)
                {
                    self.levels[tank] = self.levels[tank].map(|level| level + units);
                }
                false
            }
            Role::Trash => {
                inputs.iter().for_each(|&link| self.is_full[link] = false);
                false
            }
            _ => self.convey(index, mover),
        }
    }

    /// Belts, splitters and mergers. Arms take turns, and one that is not ready is passed over.
    fn convey(&mut self, index: usize, Mover { role, inputs, outputs, .. }: &Mover) -> bool {
        let turn = usize::from(self.counters[index]);
        let ready = |arms: &[usize], is_full: bool| match arms.len() {
            0 => Some(None),
            1 => (self.is_full[arms[0]] == is_full).then_some(Some(0)),
            count => {
                (turn..turn + count).map(|arm| arm % count).find(|&arm| self.is_full[arms[arm]] == is_full).map(Some)
            }
        };
        let Some(from) = ready(inputs, true) else { return false };
        let Some(to) = ready(outputs, false) else { return false };
        for (arm, arms, is_full) in [(from, inputs, false), (to, outputs, true)] {
            let Some(arm) = arm else { continue };
            self.is_full[arms[arm]] = is_full;
            if arms.len() > 1 && *role != Role::Overflow {
                self.counters[index] = ((arm + 1) % arms.len()) as u8;
            }
        }
        true
    }

    /// Takes `units` from each of `tanks`, or from none. A tank may be named twice.
    fn draw(&mut self, tanks: &[usize], units: u32) -> bool {
        let wanted = |tank| units * tanks.iter().filter(|&&other| other == tank).count() as u32;
        let is_there = tanks.iter().all(|&tank| self.levels[tank].is_none_or(|level| level >= wanted(tank)));
        if is_there {
            tanks.iter().for_each(|&tank| self.levels[tank] = self.levels[tank].map(|level| level - units));
        }
        is_there
    }
}
