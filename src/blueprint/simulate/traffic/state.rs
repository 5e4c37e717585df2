//! What a circuit holds at one moment, and how a tick changes that.
//!
//! A tick is the time between two shapes on a full belt.

use super::circuit::{Circuit, Function, Mover};
use crate::blueprint::buildings::EXTRACTORS_A_BELT;
use crate::blueprint::simulate::cargo::{Loads, ShapeId};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// The shapes that can wait between some extractors and the input that they feed.
const WAITING_SHAPES: u8 = 4;

#[derive(Clone, PartialEq)]
pub(super) struct State {
    /// For each mover: the ticks until a machine is free, the arm whose turn it is, or the quarters of shapes extracted.
    counters: Vec<u8>,
    /// The paint in each tank.
    levels: Vec<u64>,
    /// For each tank, the mover that found it too low, with the paint that is set aside for it. So movers take turns.
    claims: Vec<Option<(usize, u64)>>,
    /// The shapes on each belt from its end backwards, each with the tick at which it can be at the end.
    belts: Vec<VecDeque<(ShapeId, u32)>>,
}

/// What has happened in some ticks.
pub(super) struct Tally {
    /// How often each mover handed a shape on, or worked on one.
    pub moves: Vec<u64>,
    /// The shapes that left the blueprint, by their node.
    pub leaving: FxHashMap<(usize, ShapeId), u64>,
    /// The paint that each tank got from outside, and that left the blueprint from it.
    pub poured: Vec<u64>,
    pub drained: Vec<u64>,
}

impl Tally {
    pub(super) fn new(circuit: &Circuit) -> Self {
        let (moves, paint) = (vec![0; circuit.movers.len()], vec![0; circuit.tanks.len()]);
        Self { moves, leaving: FxHashMap::default(), poured: paint.clone(), drained: paint }
    }
}

impl State {
    pub(super) fn new(circuit: &Circuit) -> Self {
        Self {
            counters: vec![0; circuit.movers.len()],
            levels: vec![0; circuit.tanks.len()],
            claims: vec![None; circuit.tanks.len()],
            belts: vec![VecDeque::new(); circuit.belts.len()],
        }
    }

    /// Afterwards the ticks count from 0 again, so that states at different times can be compared.
    pub(super) fn run(&mut self, circuit: &Circuit, loads: &Loads, ticks: u32, tally: &mut Tally) {
        let mut tick = Tick { state: self, circuit, loads, tally, now: 0 };
        for now in 0..ticks {
            tick.now = now;
            circuit.movers.iter().enumerate().for_each(|(index, mover)| tick.advance(index, mover));
        }
        self.belts.iter_mut().flatten().for_each(|(_, arrival)| *arrival = arrival.saturating_sub(ticks));
    }

    pub(super) fn has_room(&self, circuit: &Circuit, belt: usize) -> bool {
        self.belts[belt].len() < circuit.belts[belt].capacity
    }
}

struct Tick<'a> {
    state: &'a mut State,
    circuit: &'a Circuit,
    loads: &'a Loads,
    tally: &'a mut Tally,
    now: u32,
}

impl Tick<'_> {
    fn advance(&mut self, index: usize, mover: &Mover) {
        let Mover { inputs, outputs, tanks, .. } = mover;
        match mover.function {
            Function::Convey { fed, takes_turns } => self.convey(index, mover, fed, takes_turns),
            Function::Extract { shape, extractors } => {
                let mut quarters = (self.state.counters[index] + extractors).min(WAITING_SHAPES * EXTRACTORS_A_BELT);
                if quarters >= EXTRACTORS_A_BELT && self.has_room(outputs[0]) {
                    quarters -= EXTRACTORS_A_BELT;
                    self.put(outputs[0], shape);
                    self.tally.moves[index] += 1;
                }
                self.state.counters[index] = quarters;
            }
            Function::Machine { op, paint, ticks, units } => {
                let rest = &mut self.state.counters[index];
                *rest = rest.saturating_sub(1);
                if *rest == 0
                    && inputs.iter().all(|&belt| self.has_arrived(belt))
                    && outputs.iter().all(|&belt| self.has_room(belt))
                    && self.draw(index, tanks, units)
                {
                    self.state.counters[index] = ticks;
                    self.tally.moves[index] += 1;
                    let first = self.take(inputs[0]);
                    let second = inputs.get(1).map_or(first, |&belt| self.take(belt));
                    let results = self.loads.results(op, [first, second], paint);
                    // An output that never gives a shape has no belt.
                    for (place, shape) in results.iter().enumerate().filter_map(|(place, id)| Some((place, (*id)?))) {
                        self.put(outputs[place.min(outputs.len() - 1)], shape);
                    }
                }
            }
            Function::Trash => {
                for &belt in inputs {
                    if self.has_arrived(belt) {
                        self.take(belt);
                    }
                }
            }
            Function::Pump(units) => {
                let (drawn, filled) = (mover.drawn(), tanks[tanks.len() - 1]);
                if self.room(filled) < units {
                    self.give_up_claims(index, drawn);
                } else if self.draw(index, drawn, units / drawn.len() as u64) {
                    self.state.levels[filled] += units;
                }
            }
            Function::Supply(most) => {
                let units = most.min(self.room(tanks[0]));
                self.state.levels[tanks[0]] += units;
                self.tally.poured[tanks[0]] += units;
            }
            Function::Drain(most) => {
                let (tank, level) = (&self.circuit.tanks[tanks[0]], self.state.levels[tanks[0]]);
                let units = if tank.is_endless { most } else { most.min(level.saturating_sub(tank.reserve)) };
                self.lower(tanks[0], units);
                self.tally.drained[tanks[0]] += units;
            }
        }
    }

    /// The arms of a splitter or a merger take turns, and one that is not ready is passed over.
    fn convey(&mut self, index: usize, mover: &Mover, fed: Option<ShapeId>, takes_turns: bool) {
        let (Mover { inputs, outputs, .. }, turn) = (mover, usize::from(self.state.counters[index]));
        let Some(from) = ready_arm(inputs, turn, |belt| self.has_arrived(belt)) else { return };
        let Some(to) = ready_arm(outputs, turn, |belt| self.has_room(belt)) else { return };
        let shape = fed.unwrap_or_else(|| self.take(inputs[from]));
        match outputs.get(to) {
            Some(&belt) => self.put(belt, shape),
            None => mover.node.into_iter().for_each(|node| *self.tally.leaving.entry((node, shape)).or_default() += 1),
        }
        self.tally.moves[index] += 1;
        let (arm, arms) = if inputs.len() > 1 { (from, inputs.len()) } else { (to, outputs.len()) };
        self.state.counters[index] = if takes_turns && arm + 1 < arms { arm as u8 + 1 } else { 0 };
    }

    fn has_arrived(&self, belt: usize) -> bool {
        self.state.belts[belt].front().is_some_and(|&(_, arrival)| arrival <= self.now)
    }

    fn has_room(&self, belt: usize) -> bool {
        self.state.has_room(self.circuit, belt)
    }

    fn take(&mut self, belt: usize) -> ShapeId {
        self.state.belts[belt].pop_front().expect("a shape has arrived").0
    }

    fn put(&mut self, belt: usize, shape: ShapeId) {
        self.state.belts[belt].push_back((shape, self.now + self.circuit.belts[belt].delay));
    }

    fn room(&self, tank: usize) -> u64 {
        let size = &self.circuit.tanks[tank];
        if size.is_endless { 0 } else { size.capacity - self.state.levels[tank] }
    }

    /// Takes `units` from each of `tanks`, or from none. A tank may be named twice.
    fn draw(&mut self, mover: usize, tanks: &[usize], units: u64) -> bool {
        self.give_up_claims(mover, tanks);
        let mut is_there = true;
        for &tank in tanks.iter().filter(|&&tank| !self.circuit.tanks[tank].is_endless) {
            let wanted = units * tanks.iter().filter(|&&other| other == tank).count() as u64;
            let claim = &mut self.state.claims[tank];
            if self.state.levels[tank] < wanted + claim.map_or(0, |(_, units)| units) {
                claim.get_or_insert((mover, wanted));
                is_there = false;
            }
        }
        if is_there {
            tanks.iter().for_each(|&tank| self.lower(tank, units));
        }
        is_there
    }

    fn give_up_claims(&mut self, mover: usize, tanks: &[usize]) {
        for &tank in tanks {
            self.state.claims[tank].take_if(|claim| claim.0 == mover);
        }
    }

    fn lower(&mut self, tank: usize, units: u64) {
        if self.circuit.tanks[tank].is_endless {
            self.tally.poured[tank] += units;
        } else {
            self.state.levels[tank] -= units;
        }
    }
}

/// The first of `arms` that is ready, from the one whose `turn` it is. The world outside, which has no arm, always is.
fn ready_arm(arms: &[usize], turn: usize, is_ready: impl Fn(usize) -> bool) -> Option<usize> {
    match *arms {
        [] => Some(0),
        [belt] => is_ready(belt).then_some(0),
        _ => (turn..arms.len()).chain(0..turn).find(|&arm| is_ready(arms[arm])),
    }
}
