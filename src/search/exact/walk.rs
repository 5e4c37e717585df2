//! One thread's depth-first walk over the partial recipes of one length.

use super::ending::Ending;
use super::frontier::{Frontier, Listing};
use super::target::Target;
use crate::budget::Deadline;
use crate::recipe::Move;
use crate::shape::{Form, Grid, Word};

/// The most steps that a task starts from. No board has many more than 100,000 such openings.
const LONGEST_OPENING: usize = 5;
/// How many steps a task looks at beyond its opening, where that is not the longest.
const TASK_STEPS: usize = 4;

/// Scores sets of shapes, lower for those that seem nearer the targets.
pub type Rank<'r, W> = dyn FnMut(&[Vec<Form<W>>]) -> Vec<u32> + 'r;

/// The partial recipes that start in one way.
#[derive(Clone)]
pub struct Opening {
    /// Lower for those that are to be tried sooner.
    pub score: u32,
    /// The candidates that they start by taking.
    path: Vec<usize>,
    /// If given, only those that come to their last three steps with three or more steps unused, or only the others.
    crowded: Option<bool>,
}

impl Opening {
    /// Crowded partial recipes are half of the work but seldom lead anywhere, so they can wait.
    pub fn split(self) -> (Self, Self) {
        (Self { crowded: Some(false), ..self.clone() }, Self { crowded: Some(true), ..self })
    }
}

/// The deadline passed.
pub struct Stopped;

pub struct Walk<'a, W> {
    targets: &'a [Target<W>],
    length: usize,
    deadline: &'a Deadline,
    frontier: Frontier<'a, W>,
    /// One for each target.
    endings: Vec<Ending<'a, W>>,
    /// After each step, the targets still to be made, as bits by their place. A step makes two at most, so they fit.
    missing: Vec<u64>,
    /// That of the opening in hand.
    crowded: Option<bool>,
    pub work: u64,
}

impl<'a, W: Word> Walk<'a, W> {
    pub fn new(
        grid: &'a Grid<W>,
        targets: &'a [Target<W>],
        length: usize,
        most_bytes: usize,
        deadline: &'a Deadline,
    ) -> Self {
        Self {
            targets,
            length,
            deadline,
            frontier: Frontier::new(grid),
            endings: targets.iter().map(|target| Ending::new(grid, target, most_bytes)).collect(),
            missing: vec![(1 << targets.len()) - 1],
            crowded: None,
            work: 0,
        }
    }

    fn missing(&self) -> u64 {
        self.missing[self.frontier.depth()]
    }

    fn steps_left(&self) -> usize {
        self.length - self.frontier.depth()
    }

    /// The place of the one target left, if its `Ending` can take over.
    fn ending_for(&self, steps_left: usize, missing: u64) -> Option<usize> {
        let place = missing.trailing_zeros() as usize;
        (steps_left == 3 && missing.is_power_of_two() && !self.targets[place].form.is_empty()).then_some(place)
    }

    /// Takes a candidate, unless the steps after it could not make every target and use every result.
    fn enter(&mut self, index: usize) -> bool {
        let candidate = &self.frontier.candidates[index];
        let made = self.targets.iter().rev().map(|target| candidate.results.contains(&target.form));
        let made = made.fold(0, |bits, is_made| bits << 1 | u64::from(is_made)) & self.missing();
        let (missing, steps_left) = (self.missing() & !made, self.steps_left() as u32 - 1);
        let unused = (self.frontier.unused & !candidate.uses).count_ones() + u32::from(made == 0);
        let wanted = missing.count_ones();
        if wanted > 2 * steps_left || unused > steps_left + wanted.min(steps_left) {
            return false;
        }
        if steps_left == 3 && self.crowded == Some(unused < 3) {
            return false;
        }
        let listing = match steps_left {
            0 | 1 => Listing::Last,
            _ if self.ending_for(steps_left as usize, missing).is_some() => Listing::Skipped,
            _ => Listing::All,
        };
        self.frontier.take(index, made != 0, listing);
        self.missing.push(missing);
        true
    }

    fn leave(&mut self) {
        self.frontier.undo();
        self.missing.pop();
    }

    /// Adds to `openings` every one that goes on from here.
    pub fn list_openings(&mut self, rank: &mut Rank<W>, openings: &mut Vec<Opening>) -> Result<(), Stopped> {
        if self.deadline.has_passed() {
            return Err(Stopped);
        }
        match self.length.saturating_sub(TASK_STEPS).min(LONGEST_OPENING) - self.frontier.depth() {
            0 => openings.push(Opening { score: 0, path: Vec::new(), crowded: None }),
            1 => {
                let frontier = &self.frontier;
                let shapes = frontier.shapes.iter().map(|made| made.form);
                let set = |index: usize| shapes.clone().chain(frontier.candidates[index].results).collect();
                let scores = rank(&frontier.open().map(set).collect::<Vec<_>>());
                for (place, index) in frontier.open().enumerate() {
                    let (score, path) =
                        (scores.get(place).copied().unwrap_or(0), frontier.path().chain([index]).collect());
                    openings.push(Opening { score, path, crowded: None });
                }
            }
            _ => {
                for index in self.frontier.open() {
                    if self.enter(index) {
                        self.list_openings(rank, openings)?;
                        self.leave();
                    }
                }
            }
        }
        Ok(())
    }

    /// The first recipe that starts with `opening`.
    pub fn run(&mut self, opening: &Opening) -> Result<Option<Vec<Move<W>>>, Stopped> {
        if self.deadline.has_passed() {
            return Err(Stopped);
        }
        while self.frontier.depth() > 0 {
            self.leave();
        }
        self.work += 1;
        self.crowded = opening.crowded;
        if opening.path.iter().all(|&index| self.enter(index)) { self.descend() } else { Ok(None) }
    }

    fn descend(&mut self) -> Result<Option<Vec<Move<W>>>, Stopped> {
        if self.missing() == 0 {
            return Ok(Some(self.frontier.moves()));
        }
        if self.steps_left() > 1 && self.deadline.has_passed() {
            return Err(Stopped);
        }
        self.work += self.frontier.open().len() as u64;
        if let Some(place) = self.ending_for(self.steps_left(), self.missing()) {
            let ending = self.endings[place].find(&self.frontier);
            return Ok(ending.map(|ending| [&self.frontier.moves()[..], &ending].concat()));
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
