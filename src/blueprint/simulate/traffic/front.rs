//! Runs a long circuit faster, by leaving out the movers that only repeat themselves.
//!
//! A long line fills from its start, and backs up from its end. Away from those fronts each mover does in one round of
//! ticks just what it did in the last, so running them all would take time with the square of the length. A mover
//! *sleeps* if it, its belts and its tanks end a round as they began it. On a belt that it shares with one that is awake,
//! its part is replayed from a log. If that belt's log then comes out different, the round is run again with more movers
//! awake. So the result is exact.

use super::circuit::{Circuit, Places};
use super::state::{Event, Level, Queue, State, Tally, Tick};
use crate::blueprint::simulate::cargo::Loads;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// The ticks of a round in the first try, and in later ones. Only what repeats itself within a round can sleep.
pub(super) const TICKS: (u32, u32) = (48, 144);
/// The rounds that each mover may take at first, and those that it gains whenever a front reaches it, up to `FRONTS` times.
const ROUNDS: (u64, u64) = (4, 16);
const FRONTS: u8 = 3;
/// A line often jolts as a whole before it finds its rhythm, which takes a few rounds of all that has filled.
const LEAST_MOVES: u64 = 1 << 21;
/// How far round a change the movers are woken, in belts: at least, and at most.
const REACH: (usize, usize) = (4, 256);

pub(super) struct Front<'a> {
    circuit: &'a Circuit,
    loads: &'a Loads,
    ticks: u32,
    /// The movers of each belt, and then of each tank.
    users: Vec<Places>,
    /// What happened on each belt when it was last run. Equal logs are mostly shared.
    logs: Vec<Arc<[Event]>>,
    fresh: Vec<Vec<Event>>,
    /// The movers that changed in the last round: those that had in the one before too, and those at the head of a front.
    changed: [Vec<u32>; 2],
    is_awake: Vec<bool>,
    reach: usize,
    /// For each mover, the last round in which it changed, and how many fronts have reached it.
    history: Vec<(u64, u8)>,
    round: u64,
    /// The moves that it may still take. Once they are gone, whatever is awake is taken to stay so.
    allowance: u64,
    tally: Tally,
}

/// What the movers that are awake can change.
struct Snapshot {
    counters: Vec<(usize, u8)>,
    belts: Vec<(usize, Queue)>,
    tanks: Vec<(usize, Level)>,
}

/// Whether shapes take several rounds to pass a circuit, on a way that has many movers.
pub(super) fn is_long(circuit: &Circuit) -> bool {
    let mut ways = vec![(0, 0); circuit.belts.len()];
    circuit.movers.iter().any(|mover| {
        let onward =
            |&belt: &u32| (ways[belt as usize].0 + circuit.belts[belt as usize].delay, ways[belt as usize].1 + 1);
        let (ticks, movers) = mover.outputs.iter().map(onward).max().unwrap_or((0, 0));
        mover.inputs.iter().for_each(|&belt| ways[belt as usize] = (ticks, movers));
        ticks >= 3 * TICKS.0 && movers >= 8 * REACH.0
    })
}

impl<'a> Front<'a> {
    pub(super) fn new(circuit: &'a Circuit, loads: &'a Loads, ticks: u32) -> Self {
        let (movers, belts) = (circuit.movers.len(), circuit.belts.len());
        Self {
            circuit,
            loads,
            ticks,
            users: circuit.users(),
            logs: vec![Arc::default(); belts],
            fresh: vec![Vec::new(); belts],
            changed: [(0..movers as u32).collect(), Vec::new()],
            is_awake: vec![false; movers],
            reach: REACH.0,
            history: vec![(0, 0); movers],
            round: ROUNDS.1,
            allowance: (ROUNDS.0 * u64::from(ticks) * movers as u64).max(LEAST_MOVES),
            tally: Tally::new(circuit),
        }
    }

    /// Whether all of the circuit repeats itself.
    pub(super) fn is_asleep(&self) -> bool {
        self.changed.iter().all(Vec::is_empty)
    }

    pub(super) fn is_worth_it(&self) -> bool {
        !self.is_asleep() && self.allowance > 0
    }

    /// Takes `state` on by a round. Gives the moves that this took.
    pub(super) fn advance(&mut self, state: &mut State) -> u64 {
        let (mut awake, [trail, mut seeds], mut moves) = (Vec::new(), std::mem::take(&mut self.changed), 0);
        self.wake(trail, 0, &mut awake);
        let before = loop {
            self.wake(seeds, self.reach, &mut awake);
            let before = self.snapshot(&awake, state);
            moves += u64::from(self.ticks) * awake.len() as u64
                + before.belts.iter().map(|its| its.1.len() as u64).sum::<u64>();
            seeds = self.run(&awake, &before, state);
            if seeds.is_empty() {
                break before;
            }
            before.counters.into_iter().for_each(|(mover, counter)| state.counters[mover] = counter);
            before.belts.into_iter().for_each(|(belt, queue)| state.belts[belt].clone_from(&queue));
            before.tanks.into_iter().for_each(|(tank, level)| state.tanks[tank] = level);
            self.reach *= 2;
        };
        self.reach = (self.reach - self.reach / 8).clamp(REACH.0, REACH.1);
        awake.iter().for_each(|&mover| self.is_awake[mover] = false);
        self.keep_logs(&before);
        self.note_changes(&before, state);
        self.allowance = self.allowance.saturating_sub(moves);
        moves
    }

    /// Adds all within `reach` of `seeds`. The users of a tank wake together, as tanks have no log.
    fn wake(&mut self, mut seeds: Vec<u32>, reach: usize, awake: &mut Vec<usize>) {
        let (circuit, belts, first) = (self.circuit, self.logs.len(), awake.len());
        for distance in 0..=reach {
            for mover in std::mem::take(&mut seeds).into_iter().map(|mover| mover as usize) {
                let is_new = !std::mem::replace(&mut self.is_awake[mover], true);
                awake.extend(is_new.then_some(mover));
                let things =
                    circuit.shared(&circuit.movers[mover]).filter(|&thing| thing < belts && (is_new || distance == 0));
                seeds.extend(things.flat_map(|belt| &self.users[belt]));
            }
        }
        let (mut seen, mut next) = (FxHashSet::default(), first);
        while let Some(&mover) = awake.get(next) {
            let tanks = circuit.shared(&circuit.movers[mover]).filter(|&thing| thing >= belts && seen.insert(thing));
            let users = tanks.flat_map(|tank| &self.users[tank]).map(|&user| user as usize);
            awake.extend(users.filter(|&user| !std::mem::replace(&mut self.is_awake[user], true)));
            next += 1;
        }
        awake.sort_unstable();
    }

    fn snapshot(&self, awake: &[usize], state: &State) -> Snapshot {
        let mut things =
            Vec::from_iter(awake.iter().flat_map(|&mover| self.circuit.shared(&self.circuit.movers[mover])));
        things.sort_unstable();
        things.dedup();
        let (belts, tanks) = things.split_at(things.partition_point(|&thing| thing < self.logs.len()));
        Snapshot {
            counters: awake.iter().map(|&mover| (mover, state.counters[mover])).collect(),
            belts: belts.iter().map(|&belt| (belt, state.belts[belt].clone())).collect(),
            tanks: tanks.iter().map(|thing| thing - self.logs.len()).map(|tank| (tank, state.tanks[tank])).collect(),
        }
    }

    /// Gives the sleeping movers that would have seen something new.
    fn run(&mut self, awake: &[usize], before: &Snapshot, state: &mut State) -> Vec<u32> {
        let sleepers = |belt: usize| {
            self.users[belt].iter().filter(|&&mover| !self.is_awake[mover as usize]).map(move |&mover| (mover, belt))
        };
        let borders = Vec::from_iter(before.belts.iter().flat_map(|&(belt, _)| sleepers(belt)));
        // A mover that is awake, or a sleeping one's belt with the part of its log that is still to come.
        let mut actors = Vec::from_iter(awake.iter().map(|&mover| (mover, None)));
        actors.extend(borders.iter().map(|&(mover, belt)| (mover as usize, Some((belt as u32, &self.logs[belt][..])))));
        actors.sort_by_key(|actor| actor.0);
        before.belts.iter().for_each(|&(belt, _)| self.fresh[belt].clear());

        let (circuit, loads, tally, log) = (self.circuit, self.loads, &mut self.tally, Some(&mut self.fresh[..]));
        let mut tick = Tick { state, circuit, loads, tally, log, now: 0 };
        for now in 0..self.ticks {
            tick.now = now;
            for (index, border) in &mut actors {
                let mover = &circuit.movers[*index];
                let Some((belt, events)) = border else {
                    tick.advance(*index, mover);
                    continue;
                };
                let due = events.split_off(..events.partition_point(|event| event.tick == now)).unwrap_or_default();
                due.iter()
                    .filter(|event| event.put.is_some() == mover.outputs.contains(belt))
                    .for_each(|event| tick.replay(*belt, event.put));
            }
        }
        before.belts.iter().for_each(|&(belt, _)| State::rebase(&mut state.belts[belt], self.ticks));
        borders.into_iter().filter(|&(_, belt)| self.fresh[belt] != *self.logs[belt]).map(|(mover, _)| mover).collect()
    }

    fn keep_logs(&mut self, before: &Snapshot) {
        let mut shared = FxHashSet::<Arc<[Event]>>::default();
        for &(belt, _) in &before.belts {
            let fresh = std::mem::take(&mut self.fresh[belt]);
            if fresh != *self.logs[belt] {
                self.logs[belt] = shared.get(&fresh[..]).cloned().unwrap_or_else(|| fresh.into());
                shared.insert(self.logs[belt].clone());
            }
        }
    }

    fn note_changes(&mut self, before: &Snapshot, state: &State) {
        let belts = before.belts.iter().filter(|(belt, queue)| state.belts[*belt] != *queue).map(|its| its.0);
        let tanks =
            before.tanks.iter().filter(|(tank, level)| state.tanks[*tank] != *level).map(|its| self.logs.len() + its.0);
        let movers = before
            .counters
            .iter()
            .filter(|(mover, counter)| state.counters[*mover] != *counter)
            .map(|its| its.0 as u32);
        self.round += 1;
        for mover in belts.chain(tanks).flat_map(|thing| &self.users[thing]).copied().chain(movers) {
            let (last, fronts) = &mut self.history[mover as usize];
            let rest = self.round - std::mem::replace(last, self.round);
            self.changed[usize::from(rest > 1)].extend((rest > 0).then_some(mover));
            if rest > ROUNDS.0 && *fronts < FRONTS {
                *fronts += 1;
                self.allowance += ROUNDS.1 * u64::from(self.ticks);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::blueprint::buildings::Model;
    use crate::blueprint::simulate::traffic::reduce;
    use crate::blueprint::simulate::{Sketch, Socket, cargo, fault::Faults};
    use crate::testing::shape;
    use fastrand::Rng;

    /// A line of stages, each of which forks and joins again. Some paint, from a port of their own.
    fn line(rng: &mut Rng) -> Sketch {
        let mut sketch = Sketch::default();
        let add = |sketch: &mut Sketch, name: &str| sketch.add(Model::find(&format!("{name}InternalVariant")).unwrap());
        let lead = |sketch: &mut Sketch, rng: &mut Rng, mut from: Socket, to: Socket| {
            for _ in 0..rng.u8(..6) {
                let belt = (add(sketch, "BeltDefaultForward"), 0);
                sketch.link(std::mem::replace(&mut from, belt), belt);
            }
            sketch.link(from, to);
        };
        let mut last = (add(&mut sketch, "BeltDefaultForward"), 0);
        sketch.feed(last.0, &shape("CuRuSuWu"), rng.u8(1..=4));
        for _ in 0..30 {
            let (fork, join, arms) = match rng.u8(..12) {
                0 => ("CutterDefault", "StackerDefault", 2),
                1..6 => ("Splitter1To3", "Merger3To1", 3),
                _ => ("Splitter1To2L", "Merger2To1L", 2),
            };
            let name = if fork == "CutterDefault" {
                "BeltDefaultForward"
            } else {
                rng.choice(["RotatorHalf", "PainterDefault"]).unwrap()
            };
            let (fork, join) = (add(&mut sketch, fork), add(&mut sketch, join));
            lead(&mut sketch, rng, last, (fork, 0));
            let machines = Vec::from_iter((0..arms).map(|_| add(&mut sketch, name)));
            for (arm, &machine) in machines.iter().enumerate() {
                lead(&mut sketch, rng, (fork, arm), (machine, 0));
                lead(&mut sketch, rng, (machine, 0), (join, arm));
            }
            if name == "PainterDefault" {
                sketch.join(machines.iter().map(|&machine| (machine, 0)));
                sketch.pour(machines[0], crate::Colour::Red, None);
                sketch.ends.paint_in.last_mut().unwrap().most_litres = Some(rng.choice([300, 1200]).unwrap());
            }
            last = (join, 0);
        }
        let exit = add(&mut sketch, "BeltDefaultForward");
        sketch.link(last, (exit, 0));
        sketch.give_out(exit);
        sketch
    }

    #[test]
    fn each_round_ends_as_if_all_had_been_run() {
        let (mut rng, mut spent, mut plain_moves) = (Rng::with_seed(7), 0, 0);
        for ticks in [TICKS.0, TICKS.1, 12].repeat(8) {
            let Sketch { network, ends } = &line(&mut rng);
            let loads = cargo::spread(network, ends, &mut Faults::default());
            let circuit = reduce::circuit(network, ends, &loads, &vec![false; network.nodes.len()]);
            let (mut front, mut tally) = (Front::new(&circuit, &loads, ticks), Tally::new(&circuit));
            let (mut state, mut plain) = (State::new(&circuit), State::new(&circuit));
            for _ in 0..3000 / ticks {
                spent += front.advance(&mut state);
                plain.run(&circuit, &loads, ticks, &mut tally);
                plain_moves += u64::from(ticks) * circuit.movers.len() as u64;
                assert!(state == plain);
            }
            assert!(tally.moves.iter().all(|&moves| moves > 0));
        }
        assert!(spent < plain_moves, "{spent} moves against {plain_moves}");
    }
}
