//! An iterated local search: it makes a large change to a recipe, walks downhill, and keeps the result if it is as short.

use super::halves::{self, HalfFile};
use super::program::Program;
use super::walk::Walk;
use crate::budget::Deadline;
use crate::search::tuning::{CHAIN_CLIMB, FRESH_START, LONG_PATIENCE, SHORT_PATIENCE, Work};
use crate::shape::{Grid, Word};

/// One chain of recipes. What it does depends on its seed alone.
pub(super) struct Chain<'g, W> {
    /// Without a table there are no large changes, and the chain is one long walk.
    table: Option<HalfFile<'g>>,
    walk: Walk<'g, W>,
    current: Program<W>,
    pub best: Program<W>,
}

impl<'g, W: Word> Chain<'g, W> {
    pub(super) fn new(grid: &'g Grid<W>, table: Option<HalfFile<'g>>, start: &Program<W>, seed: u64) -> Self {
        Self { table, walk: Walk::new(grid, seed), current: start.clone(), best: start.clone() }
    }

    pub(super) fn restart_from(&mut self, program: &Program<W>) {
        self.current.clone_from(program);
        self.best.clone_from(program);
    }

    /// Goes on for about `work`, and gives the work done.
    pub(super) fn run(&mut self, work: Work, deadline: &Deadline) -> Work {
        let start = self.walk.work;
        while self.walk.work < start + work && !deadline.has_passed() {
            let Some(changed) = self.change() else { continue };
            let (walk, length) = (&mut self.walk, self.current.len());
            walk.start(&changed);
            walk.run(SHORT_PATIENCE, deadline);
            if walk.best.len() <= length + 1 {
                walk.run(LONG_PATIENCE, deadline);
            }
            let climbs = length < self.best.len() + 2 && walk.rng.f32() < CHAIN_CLIMB;
            if walk.best.len() <= length + usize::from(climbs) {
                self.current.clone_from(&walk.best);
            }
            if walk.best.len() <= self.best.len() {
                self.best.clone_from(&walk.best);
            }
        }
        self.walk.work - start
    }

    fn change(&mut self) -> Option<Program<W>> {
        self.walk.work += self.current.len() as Work + 1;
        let Some(table) = &self.table else { return Some(self.current.clone()) };
        if self.walk.rng.f32() < FRESH_START {
            let targets: Vec<_> = self.current.outputs.iter().map(|&output| self.current.form(output)).collect();
            return halves::assemble(table, &targets, &mut self.walk);
        }
        halves::regraft(table, &self.current, &mut self.walk)
    }
}
