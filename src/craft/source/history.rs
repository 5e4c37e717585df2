//! Every way to a shape with crystals that takes no `swap`, by undoing one step after another with the exact rules.

use super::rules::{Cell, Rules, Symbolic};
use crate::budget::Deadline;
use crate::craft::sector::Sector;
use crate::shape::{Form, Grid, Part, Wide, Word};
use batsat::Lit;

/// A step with one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::craft) enum Change {
    Push,
    Growth,
    /// A cut that keeps this half.
    Cut(Sector),
}

/// From full layers of solids and crystals to a target. Pieces are stacked before each step, and after the last.
pub(in crate::craft) struct History<W> {
    pub block: Form<W>,
    /// Each with its input, in the order in which they run.
    pub steps: Vec<(Form<W>, Change)>,
}

/// The history of `target` that has the fewest steps, or that there is none. The outer `None` if time runs out.
///
/// `colours` holds the crystals of each colour, and a cut keeps one of `halves`.
pub(in crate::craft) fn history<W: Word>(
    grid: &Grid<W>,
    target: Form<W>,
    colours: &[W],
    halves: &[Sector],
    deadline: &Deadline,
) -> Option<Option<History<W>>> {
    // With one colour, only the last generator matters, and every cut since then has kept all the crystals.
    let grows = colours.len() > 1;
    let cuts = halves.iter().filter(|&&half| grows || (target.crystals() & !grid.sector_cells(half)).none());
    let changes = [Change::Push].into_iter().chain(grows.then_some(Change::Growth));
    let changes = changes.chain(cuts.copied().map(Change::Cut)).collect();
    let colours = Vec::from_iter(colours.iter().map(|cells| cells.to_wide()));
    let found = Search::new(Grid::new(grid.board), target.widen(), &colours, changes, deadline).run(deadline)?;
    let narrow = |form: Form<Wide>| form.map(|plane| W::from_wide(&plane));
    Some(found.map(|History { block, steps }| History {
        block: narrow(block),
        steps: steps.into_iter().map(|(source, change)| (narrow(source), change)).collect(),
    }))
}

struct Step {
    source: Symbolic,
    /// Whether it is each of the search's `changes`.
    choices: Vec<Lit>,
    is_cut: Lit,
    /// Whether a column that has a crystal loses a part, or one of its parts falls.
    stirs: Lit,
}

struct Search {
    grid: Grid<Wide>,
    rules: Rules,
    changes: Vec<Change>,
    /// From the last step back.
    steps: Vec<Step>,
    /// The earliest shape so far, less pieces that were stacked on it.
    base: Symbolic,
    /// For each colour, the cells of `base` whose crystals the target has in that colour.
    colours: Vec<Vec<Lit>>,
}

impl Search {
    fn new(grid: Grid<Wide>, target: Form<Wide>, colours: &[Wide], changes: Vec<Change>, deadline: &Deadline) -> Self {
        let mut rules = Rules::new(grid.layers, grid.parts, deadline);
        let colours = colours.iter().map(|&cells| rules.places().map(|place| rules.among(cells, place)).collect());
        let (colours, target) = (colours.collect(), rules.known(target));
        let base = rules.unstacked(&target);
        Self { grid, rules, changes, steps: Vec::new(), base, colours }
    }

    fn run(&mut self, deadline: &Deadline) -> Option<Option<History<Wide>>> {
        while !deadline.has_passed() {
            let is_first = self.rules.formula.fresh();
            self.require_block(is_first);
            if self.rules.formula.solve(is_first)? {
                return Some(Some(self.solution()));
            }
            self.rules.formula.require(&[is_first], &[]);
            self.undo_step();
            // With no input at all, there is no longer history either.
            if !self.rules.formula.solve(self.rules.formula.yes)? {
                return Some(None);
            }
        }
        None
    }

    /// If `goal` holds, `base` is full layers of solids and crystals of one colour.
    fn require_block(&mut self, goal: Lit) {
        for place in self.rules.places() {
            let (cell, next) = (self.base[place], self.base[self.rules.clockwise(place)]);
            self.rules.formula.require(&[goal, cell.filled], &[next.firm]);
            if let Some(below) = place.checked_sub(self.rules.parts) {
                self.rules.formula.require(&[goal, cell.filled], &[self.base[below].firm]);
            }
        }
        self.require_one_colour(&vec![goal; self.base.len()]);
    }

    /// The cells for which `chosen` holds have one colour at most.
    fn require_one_colour(&mut self, chosen: &[Lit]) {
        let formula = &mut self.rules.formula;
        let mut earlier = !formula.yes;
        for colour in &self.colours {
            let is_there = formula.only_if(&[!earlier]);
            colour.iter().zip(chosen).for_each(|(&cell, &chosen)| formula.require(&[cell, chosen], &[is_there]));
            earlier = formula.or(earlier, is_there);
        }
    }

    fn undo_step(&mut self) {
        let source = self.rules.unknown(self.grid.all);
        self.rules.require_standing(&source);
        let choices = self.choose();
        let is = |change| self.changes.iter().position(|&other| other == change).map(|index| choices[index]);
        let [is_push, is_growth] = [Change::Push, Change::Growth].map(|it| is(it).unwrap_or(!self.rules.formula.yes));

        let mut unsettled = self.pushed_or_cut(&source, &choices, is_push);
        if !self.rules.formula.is_ruled_out(is_growth) {
            let grown = self.grown(&source, is_growth);
            unsettled = self.rules.either(&vec![is_growth; source.len()], &grown, &unsettled);
        }
        self.rules.require_settling(&unsettled, &self.base);

        let Self { rules, colours, .. } = self;
        for colour in colours {
            let earlier = rules.places().map(|place| {
                let above = colour.get(place + rules.parts).copied().unwrap_or(!rules.formula.yes);
                let (lifted, still) = (rules.formula.and(is_push, above), rules.formula.and(!is_push, colour[place]));
                let is_kept = rules.formula.or(lifted, still);
                rules.formula.require(&[is_kept], &[source[place].crystal, is_growth]);
                rules.formula.and(is_kept, source[place].crystal)
            });
            *colour = earlier.collect();
        }
        let (is_cut, stirs) = (self.rules.formula.and(!is_push, !is_growth), self.stirs(&source));
        self.base = self.rules.unstacked(&source);
        self.steps.push(Step { source, choices, is_cut, stirs });
        self.forbid_needless_cuts();
    }

    fn stirs(&mut self, source: &Symbolic) -> Lit {
        let Rules { formula, parts, .. } = &mut self.rules;
        let mut is_emptied = Vec::new();
        for (place, (before, after)) in source.iter().zip(&self.base).enumerate() {
            is_emptied.push(formula.only_if(&[before.filled, !after.filled]));
            let column = Vec::from_iter(source.iter().skip(place % *parts).step_by(*parts).map(|cell| cell.crystal));
            formula.require(&is_emptied[place..], &column);
        }
        let stirs = formula.fresh();
        formula.require(&[stirs], &is_emptied);
        stirs
    }

    /// What no shortest history has. On four parts, this brings the search for one colour to an end.
    fn forbid_needless_cuts(&mut self) {
        let formula = &mut self.rules.formula;
        // After one cut, more that keep the same two columns only add parts, and one of them can add all.
        for (index, change) in self.changes.iter().enumerate() {
            if let (Change::Cut(Sector { len: ..=2, .. }), Some(last)) = (change, self.steps.last_chunk::<3>()) {
                formula.require(&last.each_ref().map(|step| step.choices[index]), &[]);
            }
        }
        // After one cut, three can put any neighbour on either side of a column of crystals.
        if let (4, Some(last)) = (self.grid.parts, self.steps.last_chunk::<5>()) {
            formula.require(&last.each_ref().map(|step| step.is_cut), &last.each_ref().map(|step| step.stirs)[..4]);
        }
    }

    /// Whether the next step back is each of the `changes`.
    fn choose(&mut self) -> Vec<Lit> {
        let formula = &mut self.rules.formula;
        let choices = Vec::from_iter(self.changes.iter().map(|_| formula.fresh()));
        formula.require(&[], &choices);
        for (index, &choice) in choices.iter().enumerate() {
            choices[..index].iter().for_each(|&other| formula.require(&[choice, other], &[]));
        }
        choices
    }

    /// What the chosen push or cut makes of `source`, before it settles. They share one shattering.
    fn pushed_or_cut(&mut self, source: &Symbolic, choices: &[Lit], is_push: Lit) -> Symbolic {
        let Self { grid, rules, .. } = self;
        let mut kept = vec![rules.formula.yes; rules.parts];
        for (&change, &choice) in self.changes.iter().zip(choices) {
            let Change::Cut(half) = change else { continue };
            for part in (grid.full_row & !grid.sector_row(half)).places() {
                kept[part as usize] = rules.formula.and(kept[part as usize], !choice);
            }
        }
        let kept = kept.repeat(rules.layers);
        let mut struck = vec![!rules.formula.yes; source.len()];
        struck[rules.top()].fill(is_push);
        for place in rules.places() {
            let next = rules.clockwise(place);
            for (here, there) in [(place, next), (next, place)] {
                let is_parted = rules.formula.and(!kept[there], source[there].crystal);
                struck[here] = rules.formula.or(struck[here], is_parted);
            }
        }
        let half = rules.only(source, &kept);
        let rest = rules.shattered(&half, &struck);
        let pins = rules.known(Form::of(Part::Pin, grid.ground))[..rules.parts].to_vec();
        let pins = rules.only(&pins, &Vec::from_iter(source.iter().map(|cell| cell.filled)));
        let lifted = pins.iter().chain(&rest).copied().take(rest.len()).collect();
        rules.either(&vec![is_push; rest.len()], &lifted, &rest)
    }

    /// What the generator makes of `source`. If that is the step, it grows some crystals, of one colour.
    fn grown(&mut self, source: &Symbolic, is_growth: Lit) -> Symbolic {
        let rules = &mut self.rules;
        let mut block = Vec::new();
        for layer in source.chunks(rules.parts) {
            let is_reached = layer.iter().fold(!rules.formula.yes, |any, cell| rules.formula.or(any, cell.filled));
            block.extend(layer.iter().map(|_| is_reached));
        }
        let crystals = rules.known(Form::of(Part::Crystal, self.grid.all));
        let crystals = rules.only(&crystals, &block);
        let grown = rules.either(&Vec::from_iter(source.iter().map(|cell| cell.firm)), source, &crystals);
        let is_new = |(old, new): (&Cell, &Cell)| {
            let is_new = rules.formula.and(!old.firm, new.firm);
            rules.formula.and(is_growth, is_new)
        };
        let new = Vec::from_iter(source.iter().zip(&grown).map(is_new));
        rules.formula.require(&[is_growth], &new);
        self.require_one_colour(&new);
        grown
    }

    fn solution(&self) -> History<Wide> {
        let steps = self.steps.iter().rev().flat_map(|Step { source, choices, .. }| {
            let chosen = self.changes.iter().zip(choices).find(|&(_, &choice)| self.rules.formula.holds(choice));
            chosen.map(|(&change, _)| (self.rules.read(source), change))
        });
        History { block: self.rules.read(&self.base), steps: steps.collect() }
    }
}
