//! An iterated local search: it makes a large change to a recipe, walks downhill, and keeps the result if it is as short.

use super::halves;
use super::program::Program;
use super::repair::Repairer;
use super::walk::{SHORT_PATIENCE, Walk};
use crate::search::work::Work;
use crate::shape::{Grid, Word};

/// The work without a gain after which a walk ends, once it has come near the length that it is to match.
const LONG_PATIENCE: Work = 14_500;
/// The chance of going on from a recipe that is one step longer.
const CLIMB: f32 = 0.2;
/// The chance that a change by the table assembles the targets anew, and not one shape on the way.
const FRESH_START: f32 = 0.08;

/// One chain of recipes. What it does depends on its seed alone.
pub(super) struct Chain<W: 'static> {
    walk: Walk<'static, W>,
    pub repairer: Option<Repairer<W>>,
    current: Program<W>,
    pub best: Program<W>,
}

impl<W: Word> Chain<W> {
    pub(super) fn new(grid: &'static Grid<W>, start: &Program<W>, seed: u64) -> Self {
        Self { walk: Walk::new(grid, seed), repairer: None, current: start.clone(), best: start.clone() }
    }

    pub(super) fn restart_from(&mut self, program: &Program<W>) {
        self.current.clone_from(program);
        self.best.clone_from(program);
    }

    /// Goes on for about `work`, and gives the work done. A walk that is under way then goes on in the next turn.
    pub(super) fn run(&mut self, work: Work) -> Work {
        let start = self.walk.work;
        while self.walk.work < start + work {
            let length = self.current.len();
            let is_near = self.walk.best.len() <= length + 1 + length / 8;
            if !self.walk.step(if is_near { LONG_PATIENCE } else { SHORT_PATIENCE }) {
                self.judge_walk();
                let changed = self.change();
                changed.inspect(|changed| self.walk.start(changed));
            }
        }
        self.note_best();
        self.walk.work - start
    }

    fn judge_walk(&mut self) {
        let length = self.current.len();
        let climbs = length < self.best.len() + 2 && self.walk.rng.f32() < CLIMB;
        if self.walk.has_started() && self.walk.best.len() <= length + usize::from(climbs) {
            self.current.clone_from(&self.walk.best);
        }
        self.note_best();
    }

    fn note_best(&mut self) {
        if self.walk.has_started() && self.walk.best.len() <= self.best.len() {
            self.best.clone_from(&self.walk.best);
        }
    }

    fn change(&mut self) -> Option<Program<W>> {
        let (walk, current) = (&mut self.walk, &self.current);
        let table = halves::table(walk.grid);
        walk.work += current.len() as Work + 1;
        if let Some(repairer) = &mut self.repairer
            && walk.rng.f32() < repair_chance(table.is_some(), current.len())
        {
            let (repaired, work) = repairer.repair(current);
            walk.work += work;
            return repaired;
        }
        match table {
            Some(table) if walk.rng.f32() < FRESH_START => {
                halves::assemble(&table, &Vec::from_iter(current.targets()), walk)
            }
            Some(table) => halves::regraft(&table, current, walk),
            None => Some(current.clone()),
        }
    }
}

/// The chance that a large change is a repair. Where the table of halves serves, its changes do more for a long recipe.
fn repair_chance(has_table: bool, length: usize) -> f32 {
    match (has_table, length) {
        (false, _) => 0.9,
        (true, ..=15) => 0.5,
        (true, _) => 0.2,
    }
}
