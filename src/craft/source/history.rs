//! Looks for histories: a joined shape, and the steps that lead from it to some columns.

use super::past::{Beyond, Past, Undone, View};
use super::pattern::Pattern;
use super::rules::Symbolic;
use super::support::Leaning;
use crate::budget::Deadline;
use crate::craft::sector::Sector;
use crate::shape::{Form, Grid, Word};
use batsat::Lit;
use std::ops::RangeInclusive;

/// A shape before a push or a cut, and after it. Stacking leads from `result` to the next stage's source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stage<W> {
    pub source: Form<W>,
    /// The half that a cut keeps, beside which the rest of `result` is swapped in. A push has none.
    pub kept: Option<Sector>,
    pub result: Form<W>,
}

/// A shape from which stacking and `stages` lead to `end`.
#[derive(Clone, Debug)]
pub(crate) struct Derivation<W> {
    pub base: Form<W>,
    /// The east half of a cut along which `base` is joined. Without one, the builder takes `base` apart as it likes.
    pub cut: Option<Sector>,
    /// In the order in which they run.
    pub stages: Vec<Stage<W>>,
    pub end: Form<W>,
}

impl<W: Word> Derivation<W> {
    pub(crate) fn through(stages: Vec<Stage<W>>, end: Form<W>) -> Self {
        Self { base: stages.first().map_or(end, |stage| stage.source), cut: None, stages, end }
    }

    /// The bases that are like this one up to each column's top crystal, which alone makes one hard to build.
    pub(crate) fn likeness(&self, grid: &Grid<W>) -> Pattern<W> {
        Pattern::of(self.base, grid.at_or_below(self.base.crystals()))
    }
}

pub(crate) enum Outcome<W> {
    Found(Derivation<W>),
    Exhausted,
    OutOfTime,
}

/// Lists the histories within a view, with ever more steps.
///
/// With a full view of the whole ring, it is complete: once it is exhausted, no such number of pushes and no stacks
/// make the target from a joined shape with sound columns.
pub(crate) struct Histories<'g, W> {
    grid: &'g Grid<W>,
    past: Past<'g, W>,
    deadline: Deadline,
    leaning: Leaning,
    steps: RangeInclusive<usize>,
    end: Symbolic,
    /// Each step with its result, from the last one back.
    stages: Vec<(Undone, Symbolic)>,
    /// The earliest shape so far, less pieces that were stacked on it.
    base: Symbolic,
    /// Asks that `base` is parted, and the cuts that can do so. `None` once it is known that it cannot be.
    goal: Option<(Lit, Vec<Lit>)>,
}

impl<'g, W: Word> Histories<'g, W> {
    /// Each ends in a shape that has `target` in the columns of `fixed`, and no crystal fused to it.
    pub(crate) fn new(
        grid: &'g Grid<W>,
        (target, fixed): (Form<W>, Sector),
        view: View,
        steps: RangeInclusive<usize>,
        leaning: Leaning,
        deadline: &Deadline,
    ) -> Self {
        let mut past = Past::new(grid, view, Beyond::Nothing, deadline);
        let (rules, free) = (&mut past.rules, past.room & !grid.sector_cells(fixed));
        let (known, others) = (rules.known(target.widen()), rules.unknown(free.to_wide()));
        let is_free = Vec::from_iter(rules.places().map(|place| rules.among(free.to_wide(), place)));
        let end = rules.either(&is_free, &others, &known);
        for place in (grid.beside(target.crystals()) & free).places() {
            rules.formula.require(&[end[place as usize].crystal], &[]);
        }
        let (base, deadline) = (rules.unstacked(&end), deadline.clone());
        let goal = steps.contains(&0).then(|| past.parted(&base, leaning));
        Self { grid, past, deadline, leaning, steps, end, stages: Vec::new(), base, goal }
    }

    /// The next history, which stays the same until it is excluded.
    pub(crate) fn next_history(&mut self) -> Outcome<W> {
        loop {
            if self.goal.is_none() && self.stages.len() >= *self.steps.end() {
                return Outcome::Exhausted;
            }
            if self.deadline.has_passed() {
                return Outcome::OutOfTime;
            }
            let Some((goal, cuts)) = &self.goal else {
                self.add_stage();
                continue;
            };
            let formula = &mut self.past.rules.formula;
            match formula.solve(*goal) {
                Some(true) => return Outcome::Found(self.solution(cuts)),
                Some(false) => formula.require(&[*goal], &[]),
                None => return Outcome::OutOfTime,
            }
            self.goal = None;
            // With no source at all, there is none further back.
            if self.stages.len() < *self.steps.end() && formula.solve(formula.yes) == Some(false) {
                self.steps = 0..=0;
            }
        }
    }

    fn add_stage(&mut self) {
        let step = self.past.undo(&self.base);
        let base = self.past.rules.unstacked(&step.source);
        let (goal, _) = *self.goal.insert(self.past.parted(&base, self.leaning));
        if step.keeps.is_empty() {
            // Without that crystal, the push of a joined shape is joined too.
            self.past.rules.require_top_crystal(&step.source, goal);
        }
        self.stages.push((step, std::mem::replace(&mut self.base, base)));
    }

    fn solution(&self, cuts: &[Lit]) -> Derivation<W> {
        let (past, parts) = (&self.past, self.grid.parts);
        let chosen = |choices: &[Lit]| choices.iter().position(|&choice| past.rules.formula.holds(choice));
        let stages = self.stages.iter().rev().map(|(step, result)| Stage {
            source: past.read(&step.source),
            kept: chosen(&step.keeps).map(|half| past.halves[half]),
            result: past.read(result),
        });
        let cut = chosen(cuts).map(|before| Sector { start: (before as u32 + 1) % parts, len: parts / 2 });
        Derivation { base: past.read(&self.base), cut, stages: stages.collect(), end: past.read(&self.end) }
    }

    /// Passes over each joined shape that matches `pattern`.
    pub(crate) fn exclude(&mut self, pattern: Pattern<W>) {
        // A pattern may speak of gaps over the view, where all is empty.
        let seen = pattern.bars().filter(|&(_, place)| (place as usize) < self.base.len());
        let matched = seen.fold(Pattern::<W>::ANYTHING, Pattern::barring).matched_by(&self.base);
        let goal = self.goal.iter().map(|goal| goal.0);
        self.past.rules.formula.require(&Vec::from_iter(goal.chain(matched)), &[]);
    }
}
