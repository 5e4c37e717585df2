//! What a circuit holds at one moment, and how a tick changes that.
//!
//! A tick is the time between two shapes on a full belt.

use super::circuit::{Circuit, Function, Mover};
use crate::blueprint::buildings::EXTRACTORS_A_BELT;
use crate::blueprint::simulate::cargo::{CargoId, Loads};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// The shapes that can wait between some extractors and the input that they feed.
const WAITING_SHAPES: u8 = 4;

#[derive(Clone, PartialEq)]
pub(super) struct State {
    /// For each mover: the ticks until a machine is free, the arm whose turn it is, or the quarters of shapes extracted.
    pub counters: Vec<u8>,
    pub tanks: Vec<Level>,
    pub belts: Vec<Queue>,
}

/// The shapes on a belt from its end backwards, each with the tick at which it can be at the end.
pub(super) type Queue = VecDeque<(CargoId, u32)>;

/// A shape is put on a belt, or else one is taken off it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Event {
    pub tick: u32,
    pub put: Option<CargoId>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Level {
    units: u64,
    /// The mover that found the tank too low, with the paint that is set aside for it. So movers take turns.
    claim: Option<(usize, u64)>,
}

/// What has happened in some ticks.
pub(super) struct Tally {
    pub ticks: u64,
    /// How often each mover handed a shape on, or worked. For a supply or a drain, the paint that passed.
    pub moves: Vec<u64>,
    /// The shapes that passed the nodes which count each.
    pub passed: FxHashMap<(usize, CargoId), u64>,
    /// The paint that each tank got from an open pipe.
    pub poured: Vec<u64>,
}

impl Tally {
    pub(super) fn new(circuit: &Circuit) -> Self {
        let (moves, poured) = (vec![0; circuit.movers.len()], vec![0; circuit.tanks.len()]);
        Self { ticks: 0, moves, passed: FxHashMap::default(), poured }
    }
}

impl State {
    pub(super) fn new(circuit: &Circuit) -> Self {
        Self {
            counters: vec![0; circuit.movers.len()],
            tanks: vec![Level::default(); circuit.tanks.len()],
            // Allocated at once, they lie in memory in the order in which a tick reads them.
            belts: circuit.belts.iter().map(|belt| Queue::with_capacity(belt.capacity as usize)).collect(),
        }
    }

    /// Afterwards the ticks count from 0 again, so that states at different times can be compared.
    pub(super) fn run(&mut self, circuit: &Circuit, loads: &Loads, ticks: u32, tally: &mut Tally) {
        tally.ticks += u64::from(ticks);
        let mut tick = Tick { state: self, circuit, loads, tally, log: None, now: 0 };
        for now in 0..ticks {
            tick.now = now;
            circuit.movers.iter().enumerate().for_each(|(index, mover)| tick.advance(index, mover));
        }
        self.belts.iter_mut().for_each(|queue| Self::rebase(queue, ticks));
    }

    pub(super) fn rebase(queue: &mut Queue, ticks: u32) {
        queue.iter_mut().for_each(|(_, arrival)| *arrival = arrival.saturating_sub(ticks));
    }

    pub(super) fn has_room(&self, circuit: &Circuit, belt: u32) -> bool {
        self.belts[belt as usize].len() < circuit.belts[belt as usize].capacity as usize
    }
}

pub(super) struct Tick<'a> {
    pub state: &'a mut State,
    pub circuit: &'a Circuit,
    pub loads: &'a Loads,
    pub tally: &'a mut Tally,
    /// What happens on each belt, if that is wanted.
    pub log: Option<&'a mut [Vec<Event>]>,
    pub now: u32,
}

impl Tick<'_> {
    #[inline(always)]
    pub(super) fn advance(&mut self, index: usize, mover: &Mover) {
        let Mover { inputs, outputs, tanks, .. } = mover;
        self.tally.moves[index] += match mover.function {
            Function::Convey { fed, takes_turns, counts_each } => {
                let mut count = 0;
                while count < mover.width && self.convey(index, mover, fed, takes_turns, counts_each).is_some() {
                    count += 1;
                }
                count.into()
            }
            Function::Extract { shape, extractors } => {
                let quarters = (self.state.counters[index] + extractors).min(WAITING_SHAPES * EXTRACTORS_A_BELT);
                let gives = quarters >= EXTRACTORS_A_BELT && self.has_room(outputs[0]);
                if gives {
                    self.put(outputs[0], shape);
                }
                self.state.counters[index] = quarters - if gives { EXTRACTORS_A_BELT } else { 0 };
                gives.into()
            }
            Function::Machine { op, paint, results, ticks, units } => {
                let rest = &mut self.state.counters[index];
                *rest = rest.saturating_sub(1);
                if *rest > 0 || !self.is_ready(mover) || (units > 0 && !self.draw(index, tanks, units.into())) {
                    return;
                }
                self.state.counters[index] = ticks;
                let first = self.take(inputs[0]);
                let second = inputs.get(1).map_or(first, |&belt| self.take(belt));
                let results = results.unwrap_or_else(|| self.loads.results(op, [first, second], paint));
                // An output that never gives a shape has no belt.
                for (place, shape) in results.into_iter().enumerate().filter_map(|(place, id)| Some((place, id?))) {
                    self.put(outputs[place.min(outputs.len() - 1)], shape);
                }
                1
            }
            Function::Trash => {
                inputs.iter().for_each(|&belt| self.replay(belt, None));
                0
            }
            Function::Stuck => 0,
            Function::Pump { units, portion } => {
                (0..mover.width).take_while(|_| self.pump(index, mover, units.into(), portion)).count() as u64
            }
            Function::Supply(most) => {
                let units = most.min(self.room(tanks[0]));
                self.state.tanks[tanks[0] as usize].units += units;
                units
            }
            Function::Drain(most) => {
                let (tank, level) = (&self.circuit.tanks[tanks[0] as usize], self.state.tanks[tanks[0] as usize].units);
                let units = if tank.is_endless { most } else { most.min(level.saturating_sub(tank.reserve)) };
                self.lower(tanks[0], units);
                units
            }
        };
    }

    /// The arms of a splitter or a merger take turns, and one that is not ready is passed over.
    #[inline(always)]
    fn convey(
        &mut self,
        index: usize,
        mover: &Mover,
        fed: Option<CargoId>,
        takes_turns: bool,
        counts_each: bool,
    ) -> Option<()> {
        let (inputs, outputs, turn) = (&mover.inputs[..], &mover.outputs[..], usize::from(self.state.counters[index]));
        let from = ready_arm(inputs, turn, |belt| self.has_arrived(belt))?;
        let to = ready_arm(outputs, turn, |belt| self.has_room(belt))?;
        let shape = fed.unwrap_or_else(|| self.take(inputs[from]));
        outputs.get(to).into_iter().for_each(|&belt| self.put(belt, shape));
        if counts_each {
            *self.tally.passed.entry((mover.node, shape)).or_default() += 1;
        }
        let (arm, arms) = if inputs.len() > 1 { (from, inputs.len()) } else { (to, outputs.len()) };
        self.state.counters[index] = if takes_turns && arm + 1 < arms { arm as u8 + 1 } else { 0 };
        Some(())
    }

    fn pump(&mut self, index: usize, mover: &Mover, units: u64, portion: CargoId) -> bool {
        let (drawn, filled) = (mover.drawn(), mover.filled());
        if !self.is_ready(mover) || filled.is_some_and(|tank| self.room(tank) < units) {
            self.give_up_claims(index, drawn);
            return false;
        } else if !self.draw(index, drawn, units / drawn.len().max(1) as u64) {
            return false;
        }
        mover.inputs.iter().for_each(|&belt| _ = self.take(belt));
        mover.outputs.iter().for_each(|&belt| self.put(belt, portion));
        filled.into_iter().for_each(|tank| self.state.tanks[tank as usize].units += units);
        true
    }

    /// Whether all its inputs have a shape, and all its outputs room.
    fn is_ready(&self, mover: &Mover) -> bool {
        mover.inputs.iter().all(|&belt| self.has_arrived(belt)) && mover.outputs.iter().all(|&belt| self.has_room(belt))
    }

    fn has_arrived(&self, belt: u32) -> bool {
        self.state.belts[belt as usize].front().is_some_and(|&(_, arrival)| arrival <= self.now)
    }

    fn has_room(&self, belt: u32) -> bool {
        self.state.has_room(self.circuit, belt)
    }

    /// Does what an `Event` says, if it can be done.
    pub(super) fn replay(&mut self, belt: u32, put: Option<CargoId>) {
        match put {
            Some(shape) if self.has_room(belt) => self.put(belt, shape),
            None if self.has_arrived(belt) => _ = self.take(belt),
            _ => {}
        }
    }

    fn note(&mut self, belt: u32, put: Option<CargoId>) {
        self.log.iter_mut().for_each(|log| log[belt as usize].push(Event { tick: self.now, put }));
    }

    #[inline(always)]
    fn take(&mut self, belt: u32) -> CargoId {
        self.note(belt, None);
        self.state.belts[belt as usize].pop_front().expect("a shape has arrived").0
    }

    #[inline(always)]
    fn put(&mut self, belt: u32, shape: CargoId) {
        self.note(belt, Some(shape));
        self.state.belts[belt as usize].push_back((shape, self.now + self.circuit.belts[belt as usize].delay));
    }

    fn room(&self, tank: u32) -> u64 {
        let size = &self.circuit.tanks[tank as usize];
        if size.is_endless { 0 } else { size.capacity - self.state.tanks[tank as usize].units }
    }

    /// Takes `units` from each of `tanks`, or from none. A tank may be named twice.
    fn draw(&mut self, mover: usize, tanks: &[u32], units: u64) -> bool {
        self.give_up_claims(mover, tanks);
        let mut is_there = true;
        for &tank in tanks.iter().filter(|&&tank| !self.circuit.tanks[tank as usize].is_endless) {
            let wanted = units * tanks.iter().filter(|&&other| other == tank).count() as u64;
            let Level { units: level, claim } = &mut self.state.tanks[tank as usize];
            if *level < wanted + claim.map_or(0, |(_, units)| units) {
                claim.get_or_insert((mover, wanted));
                is_there = false;
            }
        }
        if is_there {
            tanks.iter().for_each(|&tank| self.lower(tank, units));
        }
        is_there
    }

    fn give_up_claims(&mut self, mover: usize, tanks: &[u32]) {
        for &tank in tanks {
            self.state.tanks[tank as usize].claim.take_if(|claim| claim.0 == mover);
        }
    }

    fn lower(&mut self, tank: u32, units: u64) {
        if self.circuit.tanks[tank as usize].is_endless {
            self.tally.poured[tank as usize] += units;
        } else {
            self.state.tanks[tank as usize].units -= units;
        }
    }
}

/// The first of `arms` that is ready, from the one whose `turn` it is. The world outside, which has no arm, always is.
fn ready_arm(arms: &[u32], turn: usize, is_ready: impl Fn(u32) -> bool) -> Option<usize> {
    match *arms {
        [] => Some(0),
        [belt] => is_ready(belt).then_some(0),
        _ => (turn..arms.len()).chain(0..turn).find(|&arm| is_ready(arms[arm])),
    }
}
