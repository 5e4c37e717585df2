//! One thread's depth-first search over the partial recipes of one length.

use super::ending::Ending;
use super::frontier::{Expansion, Frontier};
use super::needs::{Matches, Needs};
use super::target::Target;
use crate::recipe::Move;
use crate::shape::{Grid, Word};
use std::sync::Arc;

/// Partial recipes are dealt to the lanes by this many first steps.
const DEALT_STEPS: usize = 4;
/// The work of listing the steps on a new shape, and that of an ending. Looking at a step is one unit.
const WORK_OF_LISTING: u64 = 40;
const WORK_OF_ENDING: u64 = 60;
/// The work of each step that an ending runs in full, where those come to more.
const WORK_OF_ATTEMPT: u64 = 2;

/// A share of the recipes of one length, and how far its search has come. Any walker can go on with it.
#[derive(Clone)]
pub(super) struct Lane {
    length: usize,
    /// The lane has the recipes whose first steps' numbers add up to `number`, modulo `count`.
    number: usize,
    count: usize,
    /// The steps taken and the one to look at next, by their numbers among the frontier's candidates.
    path: Vec<usize>,
    next: usize,
}

impl Lane {
    pub(super) fn deal(length: usize, count: usize) -> Vec<Self> {
        (0..count).map(|number| Self { length, number, count, path: Vec::new(), next: 0 }).collect()
    }
}

/// Where a lane's turn ended.
pub(super) enum Stop<W> {
    Found(Vec<Move<W>>),
    Paused(Lane),
    Exhausted,
}

pub(super) struct DepthFirst<'g, W> {
    targets: Vec<Arc<Target<W>>>,
    length: usize,
    frontier: Frontier<'g, W>,
    /// One for each target.
    endings: Vec<Ending<'g, W>>,
    /// After each step, the targets still to be made, as bits by their place. A step makes two at most, so they fit.
    missing: Vec<u64>,
    matches: Matches,
}

impl<'g, W: Word> DepthFirst<'g, W> {
    pub(super) fn new(grid: &'g Grid<W>, targets: &[Arc<Target<W>>], cache_bytes: usize) -> Self {
        Self {
            targets: targets.to_vec(),
            length: 0,
            frontier: Frontier::new(grid),
            endings: targets.iter().map(|target| Ending::new(grid, target.clone(), cache_bytes)).collect(),
            missing: vec![(1 << targets.len()) - 1],
            matches: Matches::default(),
        }
    }

    /// Searches `lane` for about `effort`, and gives the work done.
    pub(super) fn run(&mut self, needs: &Needs, lane: &Lane, effort: u64) -> (Stop<W>, u64) {
        let (mut next, mut work) = (lane.next, self.go_to(needs, lane));
        let until = work + effort;
        while work < until {
            let (depth, missing) = (self.frontier.depth(), self.missing[self.frontier.depth()]);
            work += 1;
            if missing == 0 {
                return (Stop::Found(self.frontier.moves()), work);
            } else if let Some(place) = self.ending_for(self.length - depth, missing) {
                let ending = self.endings[place].find(&self.frontier);
                work += WORK_OF_ENDING.max(WORK_OF_ATTEMPT * self.endings[place].attempts.get());
                if let Some(ending) = ending {
                    return (Stop::Found([&self.frontier.moves()[..], &ending].concat()), work);
                }
            } else if next < self.frontier.candidates.len() {
                let is_own = || self.frontier.path().fold(next, usize::wrapping_add) % lane.count == lane.number;
                if depth + 1 != DEALT_STEPS || is_own() {
                    self.enter(needs, next, &mut work);
                }
                next += 1;
                continue;
            }
            let Some(last) = self.leave() else { return (Stop::Exhausted, work) };
            next = last + 1;
        }
        (Stop::Paused(Lane { path: self.frontier.path().collect(), next, ..*lane }), work)
    }

    /// Moves to the lane's place from wherever the walker was left, and gives the work of that.
    fn go_to(&mut self, needs: &Needs, lane: &Lane) -> u64 {
        while self.leave().is_some() {}
        if std::mem::replace(&mut self.length, lane.length) != lane.length {
            self.matches = Matches::new(self.frontier.grid, needs, lane.length);
        }
        let mut work = 0;
        assert!(lane.path.iter().all(|&index| self.enter(needs, index, &mut work)), "a walker has taken this path");
        work
    }

    /// The place of the one target left, if its `Ending` can take over.
    fn ending_for(&self, steps_left: usize, missing: u64) -> Option<usize> {
        let place = missing.trailing_zeros() as usize;
        (steps_left == 3 && missing.is_power_of_two() && !self.targets[place].form.is_empty()).then_some(place)
    }

    /// Takes a candidate, unless the steps after it could not make every target and use every result.
    #[inline]
    fn enter(&mut self, needs: &Needs, index: usize, work: &mut u64) -> bool {
        let (candidate, depth) = (&self.frontier.candidates[index], self.frontier.depth());
        let made = self.targets.iter().rev().map(|target| candidate.results.contains(&target.form));
        let made = made.fold(0, |bits, is_made| bits << 1 | u64::from(is_made)) & self.missing[depth];
        let (missing, steps_left) = (self.missing[depth] & !made, self.length - depth - 1);
        let unused = self.frontier.unused & !candidate.uses | u32::from(made == 0) << depth;
        let wanted = missing.count_ones() as usize;
        if wanted > 2 * steps_left || unused.count_ones() as usize > steps_left + wanted.min(steps_left) {
            return false;
        }
        self.matches.note(self.frontier.grid, needs, depth + 1, candidate.results);
        if !self.matches.meet(needs, depth + 1, unused, work) {
            return false;
        }
        let expansion = match steps_left {
            0 | 1 => Expansion::Last,
            _ if self.ending_for(steps_left, missing).is_some() => Expansion::Skipped,
            _ => Expansion::All,
        };
        *work += if expansion == Expansion::Skipped { 0 } else { WORK_OF_LISTING };
        self.frontier.take(index, made != 0, expansion);
        self.missing.push(missing);
        true
    }

    /// Undoes the last step, and gives its number.
    fn leave(&mut self) -> Option<usize> {
        let index = self.frontier.undo()?;
        self.missing.pop();
        Some(index)
    }
}
