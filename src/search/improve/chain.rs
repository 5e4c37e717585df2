//! An iterated local search: it makes a large change to a recipe, walks downhill, and keeps the result if it is as short.

use super::halves::{self, Halves};
use super::program::Program;
use super::repair::Repairer;
use super::walk::{SHORT_PATIENCE, Walk};
use crate::search::work::Work;
use crate::shape::{Grid, Word};
use std::ops::Range;

/// The work without a gain after which a walk ends, once it has come near the length that it is to match.
const LONG_PATIENCE: Work = 14_500;
/// The chance of going on from a recipe that is one step longer.
const CLIMB: f32 = 0.2;
/// The chance that a large change is a repair, without the table of halves and with it.
const REPAIR: f32 = 0.9;
const REPAIR_WITH_TABLE: f32 = 0.45;
/// The chance that a change by the table assembles the targets anew, and not one shape on the way.
const FRESH_START: f32 = 0.08;
/// The work without a gain after which an exploring chain begins anew. It halves with each step that the chain lags.
const STALL: Work = 1_000_000;
/// The same on a wide board, whatever the lag.
const WIDE_STALL: Work = 300_000;
/// The chance of a longer replacement with which annealing begins, and its work for each step of the recipe.
const HEAT: f32 = 0.4;
const COOLING: Work = 1500;
/// The work of the repairs between one annealing and the next.
const REPAIRING: Work = 100_000;

/// Whether chains anneal, and explore from the sweep's recipes. Recipes there are long, and differ much.
pub(super) fn is_wide<W>(grid: &Grid<W>) -> bool {
    grid.parts > 4 && grid.board.cells() > 32
}

/// One chain of recipes. What it does depends on its seed alone.
pub(super) struct Chain<'g, W: 'static> {
    walk: Walk<'g, W>,
    pub repairer: Option<Repairer<W>>,
    current: Program<W>,
    pub best: Program<W>,
    /// Whether it keeps apart from the other chains, and begins anew when it stalls.
    pub explores: bool,
    /// False on a window, which is given up before a walk could cool.
    pub anneals: bool,
    /// A recipe from which to begin anew, where there is no table.
    pub fresh: Option<Program<W>>,
    /// Its work at the start and at the end of its latest annealing.
    cooling: Range<Work>,
    /// The fewest steps since it last began, and its work when it got there.
    record: (usize, Work),
}

impl<'g, W: Word> Chain<'g, W> {
    pub(super) fn new(grid: &'g Grid<W>, start: &Program<W>, seed: u64) -> Self {
        let (walk, current, best) = (Walk::new(grid, seed), start.clone(), start.clone());
        let record = (start.len(), 0);
        Self {
            walk,
            repairer: None,
            current,
            best,
            explores: false,
            anneals: false,
            fresh: None,
            cooling: 0..0,
            record,
        }
    }

    /// Takes note of a shorter recipe from another chain, and goes on from that unless it explores.
    pub(super) fn catch_up(&mut self, program: &Program<W>) {
        self.best.clone_from(program);
        if !self.explores {
            self.current.clone_from(program);
            self.record = (program.len(), self.walk.work);
            // Annealing seldom makes up for more than a twentieth.
            if 21 * program.len() < 20 * self.walk.best.len() {
                self.cooling.end = self.cooling.end.min(self.walk.work);
            }
        }
    }

    /// Goes on for about `work`, and gives the work done. A walk that is under way then goes on in the next turn.
    pub(super) fn run(&mut self, table: Option<&impl Halves>, work: Work) -> Work {
        let start = self.walk.work;
        while self.walk.work < start + work {
            if self.cooling.contains(&self.walk.work) {
                let Range { start, end } = self.cooling;
                self.walk.wander(HEAT * (end - self.walk.work) as f32 / (end - start) as f32);
                continue;
            }
            let length = self.current.len();
            let is_near = self.walk.best.len() <= length + 1 + length / 12;
            if !self.walk.step(if is_near { LONG_PATIENCE } else { SHORT_PATIENCE }) {
                self.judge_walk();
                let changed = self.change(table);
                changed.inspect(|changed| self.walk.start(changed));
            }
        }
        self.note_best();
        self.walk.work - start
    }

    fn judge_walk(&mut self) {
        let length = self.current.len();
        let climbs = length < self.record.0 + 2 && self.walk.rng.f32() < CLIMB;
        if self.walk.has_started() && self.walk.best.len() <= length + usize::from(climbs) {
            self.current.clone_from(&self.walk.best);
        }
        if self.current.len() < self.record.0 {
            self.record = (self.current.len(), self.walk.work);
        }
        self.note_best();
    }

    fn is_stale(&self) -> bool {
        let (steps, since) = self.record;
        let lag = steps.saturating_sub(self.best.len()) as u32;
        let stall = if is_wide(self.walk.grid) { WIDE_STALL } else { STALL.unbounded_shr(lag) };
        self.explores && self.walk.work - since > stall
    }

    fn note_best(&mut self) {
        if self.walk.has_started() && self.walk.best.len() <= self.best.len() {
            self.best.clone_from(&self.walk.best);
        }
    }

    fn change(&mut self, table: Option<&impl Halves>) -> Option<Program<W>> {
        if let Some(table) = table.filter(|_| self.is_stale()) {
            self.current = halves::assemble(table, &Vec::from_iter(self.current.targets()), &mut self.walk)?;
            self.record = (self.current.len(), self.walk.work);
            return Some(self.current.clone());
        }
        if self.is_stale()
            && let Some(fresh) = self.fresh.take()
        {
            (self.record, self.current) = ((fresh.len(), self.walk.work), fresh);
        }
        let (walk, current) = (&mut self.walk, &self.current);
        walk.work += current.len() as Work + 1;
        if self.anneals && (self.repairer.is_none() || walk.work >= self.cooling.end + REPAIRING) {
            self.cooling = walk.work..walk.work + COOLING * current.len() as Work;
            return Some(current.clone());
        }
        if let Some(repairer) = &mut self.repairer
            && walk.rng.f32() < if table.is_some() { REPAIR_WITH_TABLE } else { REPAIR }
        {
            let (repaired, work) = repairer.repair(current);
            walk.work += work;
            return repaired;
        }
        match table {
            Some(table) if current.side.is_none() && walk.rng.f32() < FRESH_START => {
                halves::assemble(table, &Vec::from_iter(current.targets()), walk)
            }
            Some(table) => halves::regraft(table, current, walk),
            None => Some(current.clone()),
        }
    }
}
