//! Chooses which loads to drop, in which order, and where the shape turns between them.
//!
//! It is a beam search from the finished shape backward. States compete with those that have as many runs left.

use super::loads::{LoadId, Loads, Offer, Pool};
use super::pile::Pile;
use crate::budget::Deadline;
use crate::physics::Op;
use crate::shape::{Form, Word};
use rustc_hash::FxHashSet;

/// How many halves on one side are paired with those on the other.
const HALVES_PAIRED: usize = 6;
/// A rank counts each step as this much.
const STEP: u32 = 100;

/// A pile, and the operation that follows it.
pub(super) type Phase = (Pile, Option<Op>);

/// How widely to search, and which steps to think cheap. No one setting suits all shapes.
#[derive(Clone, Copy)]
pub(super) struct Parameters {
    pub width: usize,
    /// How many steps dearer than the cheapest a drop may be.
    pub slack: u32,
    /// The percentages of a step at which it ranks turning the shape, turning a load, and making a load.
    pub weights: [u32; 3],
}

/// A load to drop in some phase, and how often the shape is turned after that.
#[derive(Clone, Copy)]
pub(super) struct Drop {
    pub phase: usize,
    pub load: LoadId,
    pub turns: u32,
}

#[derive(Clone)]
pub(super) struct Schedule {
    pub pool: Pool,
    /// The last one first.
    pub drops: Vec<Drop>,
    /// How far clockwise the shape is before all of `drops`.
    pub turn: u32,
    phase: usize,
    pile: Pile,
    rank: u32,
}

/// One more drop for a schedule.
#[derive(Clone, Copy)]
struct Choice {
    rank: u32,
    parent: usize,
    turns: u32,
    /// A whole load, or the east half of a swap and its west half.
    offers: (Offer, Option<Offer>),
    /// The load is then pushed, or stacked on itself.
    growth: Option<Op>,
}

pub(super) struct Scheduler<'a> {
    pub loads: &'a mut Loads,
    pub phases: &'a [Phase],
    pub parameters: Parameters,
    /// The loads that it has looked at.
    pub work: &'a mut u64,
}

impl Scheduler<'_> {
    /// A schedule that ends `turn` places clockwise. `base_cost` gives the steps for the base in each orientation.
    pub(super) fn run(&mut self, pool: Pool, turn: u32, base_cost: &[u32], deadline: &Deadline) -> Option<Schedule> {
        let phase = self.phases.len() - 1;
        let last =
            self.skip(Schedule { pool, drops: Vec::new(), turn, phase, pile: self.phases[phase].0.clone(), rank: 0 });
        let runs = self.runs(last.phase, &last.pile);
        let mut choices = vec![Vec::new(); runs];
        let (mut schedules, mut newest) = (vec![last], 0);
        for level in (0..runs).rev() {
            if deadline.has_passed() {
                return None;
            }
            (newest..schedules.len()).for_each(|parent| self.expand(&schedules[parent], parent, &mut choices));
            newest = schedules.len();
            let mut open = std::mem::take(&mut choices[level]);
            for choice in open.iter_mut().filter(|_| level == 0) {
                choice.rank += STEP * base_cost[self.turned_back(schedules[choice.parent].turn, choice.turns) as usize];
            }
            open.sort_by_key(|choice| choice.rank);
            let mut seen = FxHashSet::default();
            for choice in open {
                let (parent, turn) =
                    (&schedules[choice.parent], self.turned_back(schedules[choice.parent].turn, choice.turns));
                let pile = parent.pile.before(&self.loads.grid, self.load(&choice)?, turn)?;
                if seen.insert((pile.clone(), turn)) {
                    let next = self.extended(parent, &choice, pile);
                    schedules.push(next);
                }
                if seen.len() == self.parameters.width || level == 0 {
                    break;
                }
            }
        }
        schedules.drain(newest..).next()
    }

    fn turned_back(&self, turn: u32, turns: u32) -> u32 {
        (turn + self.loads.grid.parts - turns) % self.loads.grid.parts
    }

    fn runs(&self, phase: usize, pile: &Pile) -> usize {
        self.phases[..phase].iter().fold(pile.runs, |runs, (pile, _)| runs + pile.runs) as usize
    }

    /// Goes back over the phases that have nothing left to drop.
    fn skip(&self, mut schedule: Schedule) -> Schedule {
        while schedule.pile.runs == 0 && schedule.phase > 0 {
            schedule.phase -= 1;
            schedule.pile = self.phases[schedule.phase].0.clone();
        }
        schedule
    }

    /// `None` if it grows into something that is no load.
    fn load(&self, choice: &Choice) -> Option<Form<u128>> {
        let (grid, (first, second)) = (&self.loads.grid, choice.offers);
        let load = second.iter().fold(self.loads.form(first.id), |east, west| east.with(self.loads.form(west.id)));
        let Some(op) = choice.growth else { return Some(load) };
        let [grown, _] = grid.apply(op, load, load);
        // What overflows here would stay on a higher board.
        let is_whole = grown.filled().count() >= load.filled().count() * op.inputs() as u32;
        let fits = is_whole && (load.filled() & grid.top).none();
        (fits && (grid.down(grown.filled()) & !grown.filled()).none()).then_some(grown)
    }

    /// Files each cheap drop that may come before those of `schedule` under the runs that it leaves.
    fn expand(&mut self, schedule: &Schedule, parent: usize, choices: &mut [Vec<Choice>]) {
        let offers = self.loads.offers(&schedule.pool);
        let (grid, Parameters { slack, weights, .. }) = (&self.loads.grid, self.parameters);
        let inner = [grid.east, grid.west].map(|half| grid.row(half & grid.anticlockwise(half), 0));
        let (views, mut limit, mut work) = (schedule.pile.views(), 3 * grid.parts, 4 * offers.wholes.len());
        for turns in 0..grid.parts {
            let Some(spare) = limit.checked_sub(turns) else { break };
            let turn = self.turned_back(schedule.turn, turns);
            let view = views(turn);
            let [wholes, easts, wests] = [&offers.wholes, &offers.halves[0], &offers.halves[1]]
                .map(|offers| &offers[..offers.partition_point(|offer| offer.turns <= spare)]);
            work += (wholes.len() + easts.len() + wests.len()) / 4;
            let [easts, wests] = [(easts, inner[0]), (wests, inner[1])].map(|(halves, inner)| {
                let fits = |half: &&Offer| {
                    view.admits(&half.outline, inner)
                        && (view.touches(&half.outline) || half.outline.edges & inner == 0)
                };
                halves.iter().filter(fits).take(HALVES_PAIRED).collect::<Vec<_>>()
            });
            let wholes = wholes.iter().filter(|whole| view.admits(&whole.outline, !0)).map(|&whole| (whole, None));
            let swaps = easts.iter().flat_map(|&&east| wests.iter().map(move |&&west| (east, Some(west))));
            for offers @ (first, second) in wholes.chain(swaps) {
                let turning = match second {
                    Some(second) if second.from == first.from => first.turns.max(second.turns),
                    _ => first.turns + second.map_or(0, |second| second.turns),
                };
                let cost = turns + turning + u32::from(second.is_some());
                if cost > limit {
                    continue;
                }
                for growth in [None, Some(Op::PinPush), Some(Op::Stack)] {
                    let making = u32::from(second.is_some()) + u32::from(growth.is_some());
                    let rank = schedule.rank + STEP + weights[0] * turns + weights[1] * turning + weights[2] * making;
                    let choice = Choice { rank, parent, turns, offers, growth };
                    work += 10;
                    match self.load(&choice).and_then(|load| schedule.pile.before(grid, load, turn)) {
                        Some(pile) => choices[self.runs(schedule.phase, &pile)].push(choice),
                        None if growth.is_none() => break,
                        None => {}
                    }
                    limit = limit.min(cost + slack);
                }
            }
        }
        *self.work += work as u64;
    }

    fn extended(&mut self, parent: &Schedule, choice: &Choice, pile: Pile) -> Schedule {
        let (mut next, (first, second)) = (parent.clone(), choice.offers);
        let mut load = self.loads.turn(&mut next.pool, first.from, first.turns);
        if let Some(second) = second {
            let west = self.loads.turn(&mut next.pool, second.from, second.turns);
            load = self.loads.make(&mut next.pool, Op::Swap, [load, west]);
        }
        if let Some(op) = choice.growth {
            load = self.loads.make(&mut next.pool, op, [load; 2]);
        }
        next.drops.push(Drop { phase: next.phase, load, turns: choice.turns });
        self.skip(Schedule { turn: self.turned_back(parent.turn, choice.turns), pile, rank: choice.rank, ..next })
    }
}
