//! Works back through the steps that shatter crystals, where the source has parts that the result does not show.

mod formula;
mod outline;
mod rules;

pub use outline::{is_shielded, may_be_pushed};

use super::sector::Sector;
use crate::budget::Deadline;
use crate::shape::{Form, Grid, Wide, Word};
use batsat::Lit;
use formula::Formula;
use rules::{Leaning, Rules, Scene};

/// A shape before a push or a cut, and after it. Stacking leads from `result` to the next stage's source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage<W> {
    pub source: Form<W>,
    pub result: Form<W>,
}

pub enum Search<W> {
    /// The stages in the order in which they run.
    Found(Vec<Stage<W>>),
    Exhausted,
    OutOfTime,
}

#[derive(Clone, Copy)]
enum Undo {
    Push,
    /// A cut that keeps this sector.
    Cut(Sector),
}

/// Looks for a joined shape from which stacking and one kind of step give the target, with ever more such steps.
pub struct Hunt<'g, W> {
    grid: &'g Grid<W>,
    rules: Rules,
    deadline: Deadline,
    undo: Undo,
    most_stages: usize,
    /// The cells that a source may fill.
    room: W,
    /// Source and result, from the last step back.
    stages: Vec<[Scene; 2]>,
    /// The earliest shape so far, less pieces that were stacked on it.
    base: Scene,
    /// Asks that `base` is joined. `None` once it is known that it cannot be.
    goal: Option<Lit>,
}

/// The most pushes that can have followed the last join: each adds a pin to the same column.
pub fn most_pushes<W: Word>(grid: &Grid<W>, form: Form<W>) -> usize {
    // On two layers, all that a push leaves stands on its own pin, so the result is joined.
    if grid.layers < 3 || (form.crystals() & grid.ground).any() {
        return 0;
    }
    grid.height(grid.all & !grid.at_or_above(grid.all & !form.pins())) as usize
}

/// The sectors that a cut may have kept of a form in `span`: that, or a column more for parts that the cut takes down.
pub fn cut_sectors<W: Word>(grid: &Grid<W>, span: Sector) -> Vec<Sector> {
    let wider =
        [span.start, span.start + grid.parts - 1].map(|start| Sector { start: start % grid.parts, len: span.len + 1 });
    [span].into_iter().chain(wider).filter(|sector| sector.len <= grid.widest_half()).collect()
}

impl<'g, W: Word> Hunt<'g, W> {
    /// Complete: if it is exhausted, no pushes and stacks make `target` from any joined shape with sound columns.
    pub fn for_pushes(grid: &'g Grid<W>, target: Form<W>, deadline: &Deadline) -> Self {
        Self::new(grid, target, Undo::Push, most_pushes(grid, target), grid.all, deadline)
    }

    /// Sources whose push gives `target` itself, with no piece stacked after.
    pub fn for_last_push(grid: &'g Grid<W>, target: Form<W>, deadline: &Deadline) -> Self {
        let mut hunt = Self::new(grid, target, Undo::Push, 1, grid.all, deadline);
        hunt.base = hunt.rules.known(target.widen());
        hunt
    }

    /// Only a way to find sources: to be exhausted proves nothing.
    pub fn for_cuts(grid: &'g Grid<W>, target: Form<W>, kept: Sector, deadline: &Deadline) -> Self {
        let side = grid.sector_cells(kept);
        let height = (grid.height(target.filled()) + 2).min(grid.layers);
        let room = (side | grid.beside(side)) & grid.lowest_layers(height);
        Self::new(grid, target, Undo::Cut(kept), 1, room, deadline)
    }

    fn new(grid: &'g Grid<W>, target: Form<W>, undo: Undo, most_stages: usize, room: W, deadline: &Deadline) -> Self {
        let (layers, parts) = (grid.height(room) as usize, grid.board.parts());
        let mut rules = Rules { layers, parts, is_open_above: false, formula: Formula::new(deadline) };
        let target = rules.known(target.widen());
        let base = rules.unstacked(&target);
        Self { grid, rules, deadline: deadline.clone(), undo, most_stages, room, stages: Vec::new(), base, goal: None }
    }

    /// Each call gives a different first source.
    pub fn next_source(&mut self) -> Search<W> {
        loop {
            if self.goal.is_none() && self.stages.len() == self.most_stages {
                return Search::Exhausted;
            }
            if self.deadline.has_passed() {
                return Search::OutOfTime;
            }
            let goal = self.goal.unwrap_or_else(|| self.add_stage());
            self.goal = Some(goal);
            match self.rules.formula.solve(goal) {
                Some(true) => return Search::Found(self.take_solution(goal)),
                Some(false) => self.goal = None,
                None => return Search::OutOfTime,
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
            Undo::Push => rules.lifted(&source),
            Undo::Cut(kept) => rules.severed(&source, self.grid.sector_cells(kept).to_wide()),
        };
        rules.require_settling(&unsettled, &self.base);
        let base = rules.unstacked(&source);
        match self.undo {
            Undo::Push => {
                // Without that crystal, the push of a joined shape is joined too.
                rules.require_top_crystal(&source, goal);
                rules.require_joined(&base, Leaning::AnyWay, goal);
            }
            Undo::Cut(_) => rules.require_joined(&base, Leaning::OneWay, goal),
        }
        self.stages.push([source, std::mem::replace(&mut self.base, base)]);
        goal
    }

    fn read(&self, scene: &Scene) -> Form<W> {
        self.rules.read(scene).map(|plane: Wide| W::from_wide(&plane))
    }

    fn take_solution(&mut self, goal: Lit) -> Vec<Stage<W>> {
        let stages = self.stages.iter().rev();
        let stages =
            stages.map(|[source, result]| Stage { source: self.read(source), result: self.read(result) }).collect();
        // Only the cells up to a column's top crystal make a source hard to build.
        let base = self.read(&self.base);
        let frozen = self.grid.at_or_below(base.crystals());
        let differs: Vec<_> = frozen.places().map(|place| !self.base[place as usize].is(base.at(place))).collect();
        self.rules.formula.require(&[goal], &differs);
        stages
    }
}
