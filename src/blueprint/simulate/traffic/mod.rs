//! Runs a blueprint tick by tick, to find its rates and whether it stalls.
//!
//! `circuit` cuts it into parts that cannot affect one another, and `state` moves one of them on by a tick. A part is run
//! until it repeats itself. Only then are its rates known: before that, a belt may still be filling, and a stall to come.

mod circuit;
mod state;

use super::cargo::{Loads, ShapeId};
use super::ends::Ends;
use super::fault::{Fault, Flaw};
use super::network::Network;
use crate::blueprint::buildings::BELT_RATE;
use crate::coroutine::Meter;
use circuit::{Circuit, Function, Mover, UNITS_A_LITRE};
use rustc_hash::FxHashMap;
use state::{State, Tally};

/// Every machine's time for a shape divides this many ticks.
const SHORTEST_ROUND: u32 = 12;
/// The ticks of one mover that take as long as a unit of work.
const MOVES_A_UNIT: u64 = 5;

/// What passes in a minute once the factory has settled. A rate is `None` if its part did not settle in time.
pub(super) struct Rates {
    /// The shapes through each node that is an input or an output.
    pub passing: Vec<Option<f64>>,
    /// Each shape through each node that is an output.
    pub leaving: FxHashMap<(usize, ShapeId), f64>,
    /// The litres into each tank from outside the blueprint.
    pub poured: Vec<Option<f64>>,
    /// The litres out of the blueprint from each tank.
    pub drained: Vec<Option<f64>>,
    /// Whether every part settled.
    pub is_complete: bool,
}

/// Brent's search for a cycle in the states of one circuit.
struct CycleSearch {
    circuit: Circuit,
    state: State,
    /// The ticks between two comparisons. Long belts make a comparison dear, so they get a long round.
    round: u32,
    /// An earlier state, which is renewed after twice as many rounds each time.
    kept: State,
    rounds_to_keep: u64,
    /// The rounds since `kept`, and what passed in them.
    rounds: u64,
    tally: Tally,
}

/// `work` is the most ticks times movers, for all the parts together.
pub(super) async fn run(
    network: &Network<'_>,
    ends: &Ends<'_>,
    loads: &Loads,
    mut work: u64,
    faults: &mut Vec<Fault>,
    meter: &Meter,
) -> Rates {
    let mut rates = Rates {
        passing: vec![Some(0.0); network.nodes.len()],
        leaving: FxHashMap::default(),
        poured: vec![Some(0.0); network.tanks],
        drained: vec![Some(0.0); network.tanks],
        is_complete: true,
    };
    let mut runs: Vec<_> = circuit::all(network, ends, loads).into_iter().map(CycleSearch::new).collect();
    // Equal shares, again and again, so that a part that never settles takes nothing from those that do.
    while work > 0 && !runs.is_empty() {
        let share = work.div_ceil(runs.len() as u64);
        for mut run in std::mem::take(&mut runs) {
            let (spent, has_settled) = run.advance(loads, share, meter).await;
            work = work.saturating_sub(spent);
            if has_settled {
                run.record(&mut rates);
                faults.extend(run.stoppages(network));
            } else {
                runs.push(run);
            }
        }
    }
    for CycleSearch { circuit, .. } in &runs {
        rates.is_complete = false;
        circuit.movers.iter().filter_map(|mover| mover.node).for_each(|node| rates.passing[node] = None);
        circuit.tanks.iter().for_each(|tank| (rates.poured[tank.number], rates.drained[tank.number]) = (None, None));
    }
    rates
}

impl CycleSearch {
    fn new(circuit: Circuit) -> Self {
        let places: usize = circuit.belts.iter().map(|belt| belt.capacity).sum();
        let round =
            SHORTEST_ROUND * (places / circuit.movers.len() / SHORTEST_ROUND as usize).next_power_of_two() as u32;
        let (state, tally) = (State::new(&circuit), Tally::new(&circuit));
        Self { circuit, kept: state.clone(), state, round, rounds_to_keep: 1, rounds: 0, tally }
    }

    /// Goes on for about `work`. Gives the work that it took, and whether a state has come again.
    async fn advance(&mut self, loads: &Loads, work: u64, meter: &Meter) -> (u64, bool) {
        let mut spent = 0;
        while spent < work {
            if self.rounds == self.rounds_to_keep {
                self.kept.clone_from(&self.state);
                (self.rounds_to_keep, self.rounds, self.tally) = (2 * self.rounds, 0, Tally::new(&self.circuit));
            }
            self.state.run(&self.circuit, loads, self.round, &mut self.tally);
            self.rounds += 1;
            let moves = u64::from(self.round) * self.circuit.movers.len() as u64;
            spent += moves;
            meter.spend(moves / MOVES_A_UNIT).await;
            if self.state == self.kept {
                return (spent, true);
            }
        }
        (spent, false)
    }

    fn record(&self, rates: &mut Rates) {
        let (Circuit { movers, tanks, .. }, tally) = (&self.circuit, &self.tally);
        let rate = |count: u64| (count * u64::from(BELT_RATE)) as f64 / (self.rounds * u64::from(self.round)) as f64;
        for (node, &count) in movers.iter().zip(&tally.moves).filter_map(|(mover, count)| Some((mover.node?, count))) {
            rates.passing[node] = Some(rate(count));
        }
        rates.leaving.extend(tally.leaving.iter().map(|(&key, &count)| (key, rate(count))));
        // An open pipe may serve several circuits.
        for (totals, units) in [(&mut rates.poured, &tally.poured), (&mut rates.drained, &tally.drained)] {
            for (tank, &units) in tanks.iter().zip(units) {
                totals[tank.number] = totals[tank.number].map(|sum| sum + rate(units) / f64::from(UNITS_A_LITRE));
            }
        }
    }

    /// The faults of what stands still for good: the machines with one output backed up, or failing that the inputs.
    fn stoppages(&self, network: &Network) -> Vec<Fault> {
        let still = |is_it: &dyn Fn(&Mover) -> bool, flaw: fn(String) -> Flaw| -> Vec<Fault> {
            let movers = self.circuit.movers.iter().zip(&self.tally.moves);
            let nodes =
                movers.filter(|&(mover, &moves)| moves == 0 && is_it(mover)).filter_map(|(mover, _)| mover.node);
            nodes.map(|node| network.nodes[node].fault(flaw)).collect()
        };
        let has_room = |belt| self.state.has_room(&self.circuit, belt);
        let is_stalled = |mover: &Mover| matches!((&mover.function, &mover.outputs[..]), (Function::Machine { .. }, &[a, b]) if has_room(a) != has_room(b));
        let stalls = still(&is_stalled, Flaw::Stalls);
        let is_input =
            |mover: &Mover| matches!(mover.function, Function::Convey { fed: Some(_), .. } | Function::Extract { .. });
        if stalls.is_empty() { still(&is_input, |_| Flaw::Jams) } else { stalls }
    }
}
