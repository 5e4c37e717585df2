//! Works back through the steps that shatter crystals, where the source has parts that the result does not show.

mod earlier;
mod formula;
mod inputs;
mod lineage;
mod outline;
mod rewind;
mod rules;
mod support;
mod trail;

pub(super) use earlier::were_never_parted;
pub(super) use inputs::Candidates;
pub(super) use lineage::lineage;
pub(super) use outline::may_be_pushed;
pub(super) use rewind::have_no_history;
pub(super) use trail::Change;

use super::peel;
use super::pushes::most_pushes;
use super::sector::Sector;
use crate::budget::Deadline;
use crate::shape::{Form, Grid, Wide, Word};
use batsat::Lit;
use rules::{Rules, Symbolic};
use support::Leaning;

/// A shape before a push or a cut, and after it. Stacking leads from `result` to the next stage's source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stage<W> {
    pub source: Form<W>,
    pub result: Form<W>,
}

/// A shape from which stacking and `stages` lead to a target.
#[derive(Clone, Debug)]
pub(super) struct Derivation<W> {
    pub base: Form<W>,
    /// The east half of a cut along which `base` is joined. Without one, the builder takes `base` apart as it likes.
    pub cut: Option<Sector>,
    /// In the order in which they run.
    pub stages: Vec<Stage<W>>,
}

impl<W: Word> Derivation<W> {
    pub(super) fn through(stages: Vec<Stage<W>>, target: Form<W>) -> Self {
        Self { base: stages.first().map_or(target, |stage| stage.source), cut: None, stages }
    }
}

pub(super) enum Outcome<W> {
    Found(Derivation<W>),
    Exhausted,
    OutOfTime,
}

#[derive(Clone, Copy)]
enum Undo {
    Push,
    /// A push after which nothing falls.
    StillPush,
    /// A cut that keeps this sector.
    Cut(Sector),
}

/// Looks for a joined shape from which stacking and one kind of step give the target, with ever more such steps.
pub(super) struct SourceSearch<'g, W> {
    grid: &'g Grid<W>,
    rules: Rules,
    deadline: Deadline,
    undo: Undo,
    most_stages: usize,
    /// The cells that a source may fill.
    room: W,
    /// Source and result, from the last step back.
    stages: Vec<[Symbolic; 2]>,
    /// The earliest shape so far, less pieces that were stacked on it.
    base: Symbolic,
    /// Asks that `base` is joined. `None` once it is known that it cannot be.
    goal: Option<Lit>,
}

/// The sectors that a cut may have kept of a form in `span`: that, or a column more for parts that the cut takes down.
pub(super) fn cut_sectors<W: Word>(grid: &Grid<W>, span: Sector) -> Vec<Sector> {
    let wider =
        [span.start, span.start + grid.parts - 1].map(|start| Sector { start: start % grid.parts, len: span.len + 1 });
    [span].into_iter().chain(wider).filter(|sector| sector.len <= grid.widest_half()).collect()
}

impl<'g, W: Word> SourceSearch<'g, W> {
    /// Complete: if it is exhausted, no pushes and stacks make `target` from any joined shape with sound columns.
    pub(super) fn for_pushes(grid: &'g Grid<W>, target: Form<W>, deadline: &Deadline) -> Self {
        Self::new(grid, target, Undo::Push, most_pushes(grid, target), grid.all, deadline)
    }

    /// Lists every joined shape on which stacking alone gives `target`.
    pub(super) fn for_joins(grid: &'g Grid<W>, target: Form<W>, deadline: &Deadline) -> Self {
        let mut search = Self::new(grid, target, Undo::Push, 0, grid.all, deadline);
        let goal = *search.goal.insert(search.rules.formula.fresh());
        search.rules.require_joined(&search.base, Leaning::AnyWay, goal, Vec::new());
        search
    }

    /// Lists only sources in which nothing falls. Most claws have one, and on a large board this is far quicker.
    pub(super) fn for_still_pushes(grid: &'g Grid<W>, target: Form<W>, deadline: &Deadline) -> Self {
        Self::new(grid, target, Undo::StillPush, most_pushes(grid, target), grid.all, deadline)
    }

    /// Lists some sources of a cut that keeps the sector. If it is exhausted, that proves nothing.
    pub(super) fn for_cuts(grid: &'g Grid<W>, target: Form<W>, kept: Sector, deadline: &Deadline) -> Self {
        let side = grid.sector_cells(kept);
        let height = (grid.height(target.filled()) + 2).min(grid.layers);
        let room = (side | grid.beside(side)) & grid.lowest_layers(height);
        Self::new(grid, target, Undo::Cut(kept), 1, room, deadline)
    }

    fn new(grid: &'g Grid<W>, target: Form<W>, undo: Undo, most_stages: usize, room: W, deadline: &Deadline) -> Self {
        let mut rules = Rules::new(grid.height(room), grid.parts, deadline);
        let target = rules.known(target.widen());
        let base = rules.unstacked(&target);
        Self { grid, rules, deadline: deadline.clone(), undo, most_stages, room, stages: Vec::new(), base, goal: None }
    }

    /// The next source, which stays the same until it is excluded.
    pub(super) fn next_source(&mut self) -> Outcome<W> {
        loop {
            if self.goal.is_none() && self.stages.len() == self.most_stages {
                return Outcome::Exhausted;
            }
            if self.deadline.has_passed() {
                return Outcome::OutOfTime;
            }
            let goal = self.goal.unwrap_or_else(|| self.add_stage());
            self.goal = Some(goal);
            match self.rules.formula.solve(goal) {
                Some(true) => return Outcome::Found(self.solution()),
                Some(false) => self.goal = None,
                None => return Outcome::OutOfTime,
            }
            if self.goal.is_none() {
                self.rules.formula.require(&[goal], &[]);
                // With no source at all, there is none further back.
                if self.stages.len() < self.most_stages
                    && self.rules.formula.solve(self.rules.formula.yes) == Some(false)
                {
                    self.most_stages = self.stages.len();
                }
            }
        }
    }

    /// Undoes one more step, and gives the goal that its source is joined and then stacked on.
    fn add_stage(&mut self) -> Lit {
        let rules = &mut self.rules;
        let source = rules.unknown(self.room.to_wide());
        let goal = rules.formula.fresh();
        let unsettled = match self.undo {
            Undo::Push | Undo::StillPush => rules.lifted(&source),
            Undo::Cut(kept) => rules.severed(&source, self.grid.sector_cells(kept).to_wide()),
        };
        match self.undo {
            Undo::StillPush => rules.require_stillness(&unsettled, &self.base),
            Undo::Push | Undo::Cut(_) => rules.require_settling(&unsettled, &self.base),
        }
        let base = rules.unstacked(&source);
        match self.undo {
            Undo::Push | Undo::StillPush => {
                // Without that crystal, the push of a joined shape is joined too.
                rules.require_top_crystal(&source, goal);
                rules.require_joined(&base, Leaning::AnyWay, goal, Vec::new());
            }
            Undo::Cut(_) => drop(rules.require_joined(&base, Leaning::OneWay, goal, Vec::new())),
        }
        self.stages.push([source, std::mem::replace(&mut self.base, base)]);
        goal
    }

    fn read(&self, shape: &Symbolic) -> Form<W> {
        self.rules.read(shape).map(|plane: Wide| W::from_wide(&plane))
    }

    fn solution(&self) -> Derivation<W> {
        let stages = self.stages.iter().rev();
        let stages = stages.map(|[source, result]| Stage { source: self.read(source), result: self.read(result) });
        let (grid, base) = (self.grid, self.read(&self.base));
        let stands_apart = |&east: &Sector| peel::held_apart(grid, base, grid.sector_cells(east)) == base.filled();
        Derivation { base, cut: grid.cuts().find(stands_apart), stages: stages.collect() }
    }

    /// Passes over each joined shape that is like `base` in these `cells`.
    pub(super) fn exclude(&mut self, base: Form<W>, cells: W) {
        let differs: Vec<_> = cells.places().map(|place| !self.base[place as usize].is(base.at(place))).collect();
        self.rules.formula.require(self.goal.as_slice(), &differs);
    }

    /// Sources that differ in the cells up to a column's top crystal, which alone make one hard to build.
    pub(super) fn varied(mut self) -> impl Iterator<Item = Derivation<W>> + use<'g, W> {
        std::iter::from_fn(move || {
            let Outcome::Found(found) = self.next_source() else { return None };
            self.exclude(found.base, self.grid.at_or_below(found.base.crystals()));
            Some(found)
        })
    }
}
