//! The exhaustive search, which rules out one length after another. docs/search.md says why it misses nothing.

mod aim;
mod ending;
mod frontier;

use super::workers;
use crate::budget::Deadline;
use crate::recipe::Move;
use crate::shape::{Form, Grid, Word};
use aim::Target;
use ending::Ending;
pub use frontier::Frontier;
use frontier::MOST_STEPS;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The most opening steps that a task has. There are under 100,000 such openings on any board.
const LONGEST_OPENING: usize = 5;
/// How many steps a task looks at beyond its opening, where that is not the longest.
const TASK_STEPS: usize = 5;

/// What one instalment of the search came to.
pub enum Outcome<W> {
    Found(Vec<Move<W>>),
    RuledOut,
    Unfinished,
}

/// The search for a recipe of exactly one length, given that none is shorter.
pub struct Proof<'a, W> {
    grid: &'a Grid<W>,
    targets: Vec<Target<W>>,
    length: usize,
    /// The candidates that each task starts by taking.
    openings: Vec<Vec<usize>>,
    done: usize,
    /// The steps looked at so far, a measure of effort that is the same on every run.
    pub work: u64,
}

impl<'a, W: Word> Proof<'a, W> {
    /// `targets` are distinct, and none is the start shape.
    pub fn new(grid: &'a Grid<W>, targets: &[Form<W>], length: usize) -> Self {
        let targets = targets.iter().map(|&form| Target::new(grid, form)).collect();
        Self { grid, targets, length, openings: Vec::new(), done: 0, work: 0 }
    }

    /// Goes on for about `effort` more work. The recipe found is the first in a fixed order.
    pub fn advance(&mut self, effort: u64, threads: usize, deadline: &Deadline) -> Outcome<W> {
        if self.length > MOST_STEPS {
            self.work += effort;
            return Outcome::Unfinished;
        }
        if self.openings.is_empty() {
            let mut openings = Vec::new();
            let depth = self.length.saturating_sub(TASK_STEPS).min(LONGEST_OPENING);
            if Walk::new(self, deadline).list_openings(depth, &mut openings).is_err() {
                return Outcome::Unfinished;
            }
            self.openings = openings;
        }
        let tasks = match self.work {
            0 => 4,
            work => (effort as f64 * self.done as f64 / work as f64) as usize,
        };
        let tasks = tasks.clamp(4, 4 + 2 * self.done).min(self.openings.len() - self.done);
        let first_found = AtomicUsize::new(usize::MAX);
        let mut walks: Vec<_> = (0..threads.min(tasks)).map(|_| Walk::new(self, deadline)).collect();
        let results = workers::map(&mut walks, tasks, |walk, task| {
            if first_found.load(Ordering::Relaxed) < task {
                return Ok(None);
            }
            let found = walk.run(&self.openings[self.done + task]);
            if let Ok(Some(_)) = found {
                first_found.fetch_min(task, Ordering::Relaxed);
            }
            found
        });
        self.work += walks.iter().map(|walk| walk.work).sum::<u64>();
        for result in results {
            match result {
                Ok(None) => self.done += 1,
                Ok(Some(recipe)) => return Outcome::Found(recipe),
                Err(Stopped) => return Outcome::Unfinished,
            }
        }
        if self.done == self.openings.len() { Outcome::RuledOut } else { Outcome::Unfinished }
    }
}

/// The deadline passed.
struct Stopped;

/// One thread's depth-first walk.
struct Walk<'a, W> {
    targets: &'a [Target<W>],
    length: usize,
    deadline: &'a Deadline,
    frontier: Frontier<'a, W>,
    ending: Ending<W>,
    /// The targets that have not been made, by their place in `targets`. A recipe this short has few.
    missing: Vec<u64>,
    work: u64,
}

impl<'a, W: Word> Walk<'a, W> {
    fn new(proof: &'a Proof<W>, deadline: &'a Deadline) -> Self {
        Self {
            targets: &proof.targets,
            length: proof.length,
            deadline,
            frontier: Frontier::new(proof.grid),
            ending: Ending::default(),
            missing: vec![(1 << proof.targets.len()) - 1],
            work: 0,
        }
    }

    fn missing(&self) -> u64 {
        self.missing[self.frontier.depth()]
    }

    fn steps_left(&self) -> usize {
        self.length - self.frontier.depth()
    }

    /// The target of a recipe that `Ending` can finish from here.
    fn last_target(&self, steps_left: usize, missing: u64) -> Option<&'a Target<W>> {
        let target = self.targets.get(missing.trailing_zeros() as usize)?;
        (steps_left == 3 && missing.is_power_of_two() && !target.form.is_empty()).then_some(target)
    }

    fn made_by(&self, index: usize) -> u64 {
        let results = &self.frontier.candidates[index].results;
        let targets = self.targets.iter().enumerate();
        targets.fold(0, |bits, (place, target)| bits | u64::from(results.contains(&target.form)) << place)
    }

    /// Takes a candidate, unless the steps after it could not make every target and use every result.
    fn enter(&mut self, index: usize) -> bool {
        let made = self.made_by(index) & self.missing();
        let (missing, steps_left) = (self.missing() & !made, self.steps_left() - 1);
        let unused = (self.frontier.unused & !self.frontier.candidates[index].uses).count_ones() + u32::from(made == 0);
        let wanted = missing.count_ones() as usize;
        if wanted > 2 * steps_left || unused as usize > steps_left + wanted.min(steps_left) {
            return false;
        }
        let goes_on = steps_left > 1 && self.last_target(steps_left, missing).is_none();
        self.frontier.take(index, made != 0, goes_on);
        self.missing.push(missing);
        true
    }

    fn leave(&mut self) {
        self.frontier.undo();
        self.missing.pop();
    }

    fn list_openings(&mut self, depth: usize, openings: &mut Vec<Vec<usize>>) -> Result<(), Stopped> {
        if self.frontier.depth() == depth {
            openings.push(self.frontier.path().collect());
            return Ok(());
        }
        if self.deadline.has_passed() {
            return Err(Stopped);
        }
        for index in self.frontier.open() {
            if self.frontier.depth() + 1 == depth {
                openings.push(self.frontier.path().chain([index]).collect());
            } else if self.enter(index) {
                self.list_openings(depth, openings)?;
                self.leave();
            }
        }
        Ok(())
    }

    fn run(&mut self, opening: &[usize]) -> Result<Option<Vec<Move<W>>>, Stopped> {
        if self.deadline.has_passed() {
            return Err(Stopped);
        }
        while self.frontier.depth() > 0 {
            self.leave();
        }
        self.work += 1;
        if opening.iter().all(|&index| self.enter(index)) { self.descend() } else { Ok(None) }
    }

    fn descend(&mut self) -> Result<Option<Vec<Move<W>>>, Stopped> {
        if self.missing() == 0 {
            return Ok(Some(self.frontier.moves()));
        }
        self.work += self.frontier.open().len() as u64;
        if let Some(target) = self.last_target(self.steps_left(), self.missing()) {
            let ending = self.ending.find(&self.frontier, target);
            return Ok(ending.map(|ending| [&self.frontier.moves()[..], &ending].concat()));
        }
        if self.steps_left() > 2 && self.deadline.has_passed() {
            return Err(Stopped);
        }
        for index in self.frontier.open() {
            if self.enter(index) {
                if let Some(recipe) = self.descend()? {
                    return Ok(Some(recipe));
                }
                self.leave();
            }
        }
        Ok(None)
    }
}
