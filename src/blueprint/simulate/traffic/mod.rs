//! Runs a blueprint tick by tick, to find its rates, whether it stalls, and what holds it back.
//!
//! `reduce` makes a `circuit` of it, which is cut into parts that cannot affect one another. `state` moves one of them on
//! by a tick, and `cycle` does so until it repeats itself. Only then are its rates known: before that, a belt may still be
//! filling, and a stall to come. In a long part, only the `front` of what still changes is run at first.

mod bottleneck;
mod circuit;
mod context;
mod cycle;
mod front;
mod reduce;
mod state;
mod suspects;

pub(super) use bottleneck::Search;
pub(super) use context::Traffic;

use super::cargo::CargoId;
use super::fault::{Faults, Flaw};
use crate::blueprint::buildings::{Model, Role};
use circuit::{Function, Mover};
use cycle::CycleSearch;
use rustc_hash::FxHashMap;

/// What passes in a minute once the factory has settled. A rate is `None` if its part was not run that far.
pub(super) struct Rates {
    /// The shapes or litres through each node that is an end, is watched, or is a machine.
    pub passing: Vec<Option<f64>>,
    /// Each shape through those ends that have several.
    pub each: FxHashMap<(usize, CargoId), f64>,
    /// The litres into each tank from outside the blueprint.
    pub poured: Vec<Option<f64>>,
    /// The litres out of the blueprint from each tank.
    pub drained: Vec<Option<f64>>,
    /// Whether every part that was run settled.
    pub is_settled: bool,
}

impl Traffic<'_> {
    /// `work` is the most ticks times movers, for all the parts together. A `search` is shown each part that settles.
    pub(super) async fn run(self, mut work: u64, faults: &mut Faults, mut search: Option<&mut Search>) -> Rates {
        let network = self.network;
        let (is_broken, is_excused) = (network.parts_of(&faults.broken), network.parts_of(&faults.excused));
        let (passing, paint) = (vec![Some(0.0); network.nodes.len()], vec![Some(0.0); network.tanks]);
        let mut rates =
            Rates { passing, each: FxHashMap::default(), poured: paint.clone(), drained: paint, is_settled: true };
        for node in (0..network.nodes.len()).filter(|&node| is_broken[node]) {
            rates.passing[node] = None;
            network.nodes[node].tanks.iter().for_each(|&tank| (rates.poured[tank], rates.drained[tank]) = (None, None));
        }
        let whole = reduce::circuit(network, self.ends, self.loads, &is_broken);
        let (mut movers, mut fresh, mut runs) = (whole.movers.len(), whole.split().map(CycleSearch::new), Vec::new());
        // Shares by size, again and again, so that a part that never settles takes nothing from those that do.
        while movers > 0 && work > 0 {
            let ticks = work.div_ceil(movers as u64);
            for mut run in fresh.by_ref().chain(std::mem::take(&mut runs)) {
                let size = run.circuit.movers.len();
                if !run.advance(self.loads, ticks * size as u64, &mut work, self.meter).await {
                    runs.push(run);
                    continue;
                }
                movers -= size;
                self.record(&run, &mut rates);
                self.stoppages(&run, &is_excused, faults);
                if let Some(search) = &mut search {
                    search.examine(self, &run).await;
                }
            }
        }
        for CycleSearch { circuit, .. } in fresh.chain(runs) {
            rates.is_settled = false;
            circuit.movers.iter().filter(|mover| mover.has_node()).for_each(|mover| rates.passing[mover.node] = None);
            circuit
                .tanks
                .iter()
                .for_each(|tank| (rates.poured[tank.number], rates.drained[tank.number]) = (None, None));
        }
        rates
    }

    fn record(self, run: &CycleSearch, rates: &mut Rates) {
        // An open pipe may serve several circuits.
        let add = |total: &mut Option<f64>, units| *total = total.map(|sum| sum + run.litres(units));
        for (index, (mover, &moves)) in run.circuit.movers.iter().zip(&run.tally.moves).enumerate() {
            match mover.function {
                Function::Supply(_) => add(&mut rates.poured[mover.node], moves),
                Function::Drain(_) => add(&mut rates.drained[mover.node], moves),
                _ => rates.passing[mover.node] = Some(self.passing(run, index)),
            }
        }
        run.circuit
            .tanks
            .iter()
            .zip(&run.tally.poured)
            .for_each(|(tank, &units)| add(&mut rates.poured[tank.number], units));
        rates.each.extend(run.tally.passed.iter().map(|(&key, &count)| (key, run.rate(count))));
    }

    /// The faults of what stands still for good: the machines with one output backed up, or failing that the inputs.
    ///
    /// A port with nothing after it does no harm unless it causes one of these, and is then the fault.
    fn stoppages(self, run: &CycleSearch, is_excused: &[bool], faults: &mut Faults) {
        let still = |is_it: &dyn Fn(&Mover) -> bool| {
            let movers =
                run.circuit.movers.iter().zip(&run.tally.moves).filter(|&(mover, &moves)| moves == 0 && is_it(mover));
            Vec::from_iter(movers.map(|(mover, _)| mover.node).filter(|&node| !is_excused[node]))
        };
        let (has_room, model) =
            (|belt| run.state.has_room(&run.circuit, belt), |node: usize| self.network.nodes[node].model);
        let stalls = still(&|mover| match (mover.function, &mover.outputs[..]) {
            (Function::Machine { .. }, &[first, second]) => has_room(first) != has_room(second),
            _ => false,
        });
        let jams = still(&|mover| mover.is_source() && !model(mover.node).role.carries_paint());
        if stalls.is_empty() && jams.is_empty() {
            return;
        }
        let is_port = |node| matches!(model(node).role, Role::Launcher | Role::Catcher);
        let ports = still(&|mover| matches!(mover.function, Function::Stuck) && is_port(mover.node));
        let (nodes, flaw): (_, fn(&Model) -> Flaw) = match (ports.is_empty(), stalls.is_empty()) {
            (false, _) => (ports, |port| if port.role == Role::Launcher { Flaw::NoCatcher } else { Flaw::DeadEnd }),
            (_, false) => (stalls, |machine| Flaw::Stalls(machine.name)),
            _ => (jams, |_| Flaw::Jams),
        };
        nodes.into_iter().for_each(|node| faults.add(self.network.nodes[node].anchor, flaw(model(node))));
    }
}
