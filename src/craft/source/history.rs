//! Looks for histories: a joined shape, and the steps that lead from it to some columns.

use super::past::{Beyond, Past, Undone, View};
use super::pattern::Pattern;
use super::rules::Symbolic;
use crate::budget::Deadline;
use crate::craft::sector::Sector;
use crate::shape::{Form, Grid, Word};
use batsat::Lit;
use std::iter::once;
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

/// How the columns of a joined shape may hold each other up. Where each leans one way, it comes apart column by column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Leaning {
    AnyWay,
    /// Any way, but one way wherever that is found to be enough.
    Little,
    OneWay,
}

/// Asks that a shape is parted.
struct Goal {
    holds: Lit,
    cuts: Vec<Lit>,
    /// For each column, that it leans one way.
    plain: Vec<Lit>,
}

impl Goal {
    fn new<W: Word>(past: &mut Past<W>, shape: &Symbolic, leaning: Leaning) -> Self {
        let columns = if leaning == Leaning::AnyWay { 0 } else { past.rules.parts };
        let plain = Vec::from_iter((0..columns).map(|_| past.rules.formula.fresh()));
        let (holds, cuts) = past.parted(shape, &plain);
        let always = plain.iter().filter(|_| leaning == Leaning::OneWay);
        always.for_each(|&is_plain| past.rules.formula.require(&[holds], &[is_plain]));
        Self { holds, cuts, plain }
    }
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
    /// For `base`. `None` once it is known that it cannot be parted.
    goal: Option<Goal>,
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
        let goal = steps.contains(&0).then(|| Goal::new(&mut past, &base, leaning));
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
            let Some(Goal { holds, .. }) = self.goal else {
                self.add_stage();
                continue;
            };
            let formula = &mut self.past.rules.formula;
            match formula.solve(holds) {
                Some(true) => return Outcome::Found(self.plainest()),
                Some(false) => formula.require(&[holds], &[]),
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
        let goal = self.goal.insert(Goal::new(&mut self.past, &base, self.leaning)).holds;
        if step.keeps.is_empty() {
            // Without that crystal, the push of a joined shape is joined too.
            self.past.rules.require_top_crystal(&step.source, goal);
        }
        self.stages.push((step, std::mem::replace(&mut self.base, base)));
    }

    /// The last solution, or one that is easier to build: with fewer tangles, then fewer gaps, then fewer columns.
    fn plainest(&mut self) -> Derivation<W> {
        let mut best = self.solution();
        let Some(goal) = self.goal.as_ref().filter(|_| self.leaning != Leaning::AnyWay) else { return best };
        let swapped = self.stages.iter().filter(|(step, _)| !step.keeps.is_empty()).map(|(_, result)| result);
        let (rules, parts) = (&mut self.past.rules, self.grid.row(self.past.room, 0));
        let columns =
            once(&self.base).chain(swapped).flat_map(|shape| parts.places().map(move |part| (shape, part as usize)));
        let (compact, bare): (Vec<_>, Vec<_>) =
            columns.map(|(shape, part)| (rules.is_compact(shape, part), rules.is_bare(shape, part))).unzip();
        let mut granted = vec![goal.holds];
        for wishes in [goal.plain.clone(), [compact, bare].concat()] {
            if self.past.rules.formula.grant(&mut granted, wishes).is_some() {
                best = self.solution();
            }
        }
        best
    }

    fn solution(&self) -> Derivation<W> {
        let (past, parts) = (&self.past, self.grid.parts);
        let chosen = |choices: &[Lit]| choices.iter().position(|&choice| past.rules.formula.holds(choice));
        let stages = self.stages.iter().rev().map(|(step, result)| Stage {
            source: past.read(&step.source),
            kept: chosen(&step.keeps).map(|half| past.halves[half]),
            result: past.read(result),
        });
        let cut = self.goal.as_ref().and_then(|goal| chosen(&goal.cuts));
        let cut = cut.map(|before| Sector { start: (before as u32 + 1) % parts, len: parts / 2 });
        Derivation { base: past.read(&self.base), cut, stages: stages.collect(), end: past.read(&self.end) }
    }

    /// Passes over each joined shape that matches `pattern`.
    pub(crate) fn exclude(&mut self, pattern: Pattern<W>) {
        // A pattern may speak of gaps over the view, where all is empty.
        let seen = pattern.bars().filter(|&(_, place)| (place as usize) < self.base.len());
        let matched = seen.fold(Pattern::<W>::ANYTHING, Pattern::barring).matched_by(&self.base);
        let goal = self.goal.iter().map(|goal| goal.holds);
        self.past.rules.formula.require(&Vec::from_iter(goal.chain(matched)), &[]);
    }
}
