//! Runs a circuit until it repeats itself, by Brent's search for a cycle.

use super::circuit::{Circuit, Function, UNITS_A_LITRE};
use super::front::{self, Front};
use super::state::{State, Tally};
use crate::blueprint::buildings::{BELT_RATE, EXTRACTORS_A_BELT};
use crate::blueprint::simulate::cargo::Loads;
use crate::coroutine::Meter;

/// Every machine's time for a shape divides this many ticks.
const SHORTEST_ROUND: u32 = 12;
/// The ticks of one mover that take as long as a unit of work.
const MOVES_A_UNIT: u64 = 5;

pub(super) struct CycleSearch {
    pub circuit: Circuit,
    pub state: State,
    /// The ticks between two comparisons. Long belts make a comparison dear, so they get a long round.
    round: u32,
    /// An earlier state, which is renewed after twice as many ticks each time.
    kept: State,
    ticks_to_keep: u64,
    /// Whether it is worth running only its fronts, and the ticks in a round of the next try at that.
    is_long: bool,
    front_ticks: u32,
    /// What passed since `kept`.
    pub tally: Tally,
    /// In moves: ticks times movers.
    pub spent: u64,
}

impl CycleSearch {
    pub(super) fn new(circuit: Circuit) -> Self {
        let places: usize = circuit.belts.iter().map(|belt| belt.capacity as usize).sum();
        let round =
            SHORTEST_ROUND * (places / circuit.movers.len() / SHORTEST_ROUND as usize).next_power_of_two() as u32;
        let (state, tally) = (State::new(&circuit), Tally::new(&circuit));
        let (is_long, front_ticks) = (front::is_long(&circuit), front::TICKS.0);
        Self {
            is_long,
            front_ticks,
            circuit,
            kept: state.clone(),
            state,
            round,
            ticks_to_keep: round.into(),
            tally,
            spent: 0,
        }
    }

    /// Goes on for about `most` moves, and takes them off `work`. Gives whether a state has come again.
    pub(super) async fn advance(&mut self, loads: &Loads, most: u64, work: &mut u64, meter: &Meter) -> bool {
        let end = self.spent + most;
        while self.spent < end {
            if self.tally.ticks == self.ticks_to_keep {
                self.ticks_to_keep *= 2;
                if self.is_long {
                    let ticks = std::mem::replace(&mut self.front_ticks, front::TICKS.1);
                    let mut front = Front::new(&self.circuit, loads, ticks);
                    while self.spent < end && front.is_worth_it() {
                        spend(front.advance(&mut self.state), &mut self.spent, work, meter).await;
                    }
                    // A try that failed is not made again before the plain run has had as much time.
                    let so_far = (self.spent / self.circuit.movers.len() as u64).next_multiple_of(self.round.into());
                    self.ticks_to_keep = self.ticks_to_keep.max(so_far);
                    if front.is_asleep() {
                        (self.round, self.ticks_to_keep) = (ticks, ticks.into());
                    }
                }
                self.kept.clone_from(&self.state);
                self.tally = Tally::new(&self.circuit);
            }
            self.state.run(&self.circuit, loads, self.round, &mut self.tally);
            spend(u64::from(self.round) * self.circuit.movers.len() as u64, &mut self.spent, work, meter).await;
            if self.state == self.kept {
                return true;
            }
        }
        false
    }

    /// What happens `count` times in the cycle, for each minute.
    pub(super) fn rate(&self, count: u64) -> f64 {
        count as f64 * f64::from(BELT_RATE) / self.tally.ticks as f64
    }

    pub(super) fn litres(&self, units: u64) -> f64 {
        self.rate(units) / f64::from(UNITS_A_LITRE)
    }

    /// Whether a mover does all that it can.
    pub(super) fn is_saturated(&self, index: usize) -> bool {
        let (mover, moves, ticks) = (&self.circuit.movers[index], self.tally.moves[index], self.tally.ticks);
        match mover.function {
            Function::Convey { .. } | Function::Pump { .. } => moves == ticks * u64::from(mover.width),
            Function::Extract { extractors, .. } => {
                moves * u64::from(EXTRACTORS_A_BELT) == ticks * u64::from(extractors)
            }
            Function::Machine { ticks: each, .. } => moves * u64::from(each) == ticks,
            Function::Supply(most) | Function::Drain(most) => moves == ticks * most,
            Function::Trash | Function::Stuck => false,
        }
    }
}

async fn spend(moves: u64, spent: &mut u64, work: &mut u64, meter: &Meter) {
    (*spent, *work) = (*spent + moves, work.saturating_sub(moves));
    meter.spend(moves / MOVES_A_UNIT).await;
}
