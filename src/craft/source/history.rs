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
    let colours = Vec::from_iter(colours.iter().map(|cells| cells.to_wide()));
    let found = Question { grid: &Grid::new(grid.board), halves, deadline }.history(target.widen(), &colours)?;
    let narrow = |form: Form<Wide>| form.map(|plane| W::from_wide(&plane));
    Some(found.map(|History { block, steps }| History {
        block: narrow(block),
        steps: steps.into_iter().map(|(source, change)| (narrow(source), change)).collect(),
    }))
}

/// What all searches for one target share. Each method gives `None` if time runs out.
#[derive(Clone, Copy)]
struct Question<'a> {
    grid: &'a Grid<Wide>,
    halves: &'a [Sector],
    deadline: &'a Deadline,
}

impl Question<'_> {
    fn history(self, target: Form<Wide>, colours: &[Wide]) -> Option<Option<History<Wide>>> {
        // With one colour only the last generator matters. With more, generators can follow each other without end.
        let grows = colours.len() > 1;
        if grows && !self.may_lead_back(Search::from_target(self, target, colours), &mut Vec::new())? {
            return Some(None);
        }
        let mut search = Search::from_target(self, target, colours);
        loop {
            let is_first = search.is_block();
            search.require_one_colour(&vec![is_first; search.base.len()]);
            if search.rules.formula.solve(is_first)? {
                return Some(Some(search.solution()));
            }
            if !search.go_back(is_first, grows)? {
                return Some(None);
            }
        }
    }

    /// Whether pushes and cuts lead back to a block whose colours `may_grow`.
    ///
    /// `barren` lists the sets of coloured crystals that no shape has.
    fn may_lead_back(self, mut search: Search, barren: &mut Vec<Vec<Wide>>) -> Option<bool> {
        loop {
            let (is_block, mut excluded) = (search.is_block(), 0);
            loop {
                barren[excluded..].iter().for_each(|colours| search.exclude(is_block, colours));
                excluded = barren.len();
                if !search.rules.formula.solve(is_block)? {
                    break;
                }
                if self.may_grow(search.read_colours(), barren)? {
                    return Some(true);
                }
            }
            if !search.go_back(is_block, false)? {
                return Some(false);
            }
        }
    }

    /// False proves that no shape has crystals in these `colours`, and no other that touches them. They then
    /// join `barren`.
    fn may_grow(self, colours: Vec<Wide>, barren: &mut Vec<Vec<Wide>>) -> Option<bool> {
        if colours.iter().filter(|cells| cells.any()).count() < 2 {
            return Some(true);
        }
        // The last of them grew where it is, or a push has lifted them all since.
        let lower = Vec::from_iter(colours.iter().map(|&cells| self.grid.down(cells)));
        let may_be_lifted = colours.iter().all(|&cells| (cells & self.grid.ground).none()) && !barren.contains(&lower);
        let may_grow = may_be_lifted && self.may_grow(lower, barren)?
            || self.may_lead_back(Search::from_growth(self, &colours), barren)?;
        barren.extend((!may_grow).then_some(colours));
        Some(may_grow)
    }
}

fn union(colours: &[Wide]) -> Wide {
    colours.iter().fold(Wide::ZERO, |all, &cells| all | cells)
}

struct Step {
    source: Symbolic,
    /// Whether it is each of the search's `changes`.
    choices: Vec<Lit>,
    is_cut: Lit,
    /// Whether a column that has a crystal loses a part, or one of its parts falls.
    stirs: Lit,
}

struct Search<'a> {
    grid: &'a Grid<Wide>,
    deadline: &'a Deadline,
    rules: Rules,
    /// A push, the generator, and the cuts.
    changes: Vec<Change>,
    /// From the last step back.
    steps: Vec<Step>,
    /// The earliest shape so far, less pieces that were stacked on it.
    base: Symbolic,
    /// For each colour, the cells of `base` whose crystals the target has in that colour.
    colours: Vec<Vec<Lit>>,
}

impl<'a> Search<'a> {
    fn new(question: Question<'a>, colours: &[Wide], cuts: impl Iterator<Item = &'a Sector>) -> Self {
        let Question { grid, deadline, .. } = question;
        let rules = Rules::new(grid.layers, grid.parts, deadline);
        let colours = colours.iter().map(|&cells| rules.places().map(|place| rules.among(cells, place)).collect());
        let changes = [Change::Push, Change::Growth].into_iter().chain(cuts.copied().map(Change::Cut)).collect();
        Self { grid, deadline, colours: colours.collect(), rules, changes, steps: Vec::new(), base: Vec::new() }
    }

    fn from_target(question: Question<'a>, target: Form<Wide>, colours: &[Wide]) -> Self {
        let keeps_all = |half: Sector| (target.crystals() & !question.grid.sector_cells(half)).none();
        let cuts = question.halves.iter().filter(|&&half| colours.len() > 1 || keeps_all(half));
        let mut search = Self::new(question, colours, cuts);
        let target = search.rules.known(target);
        search.base = search.rules.unstacked(&target);
        search
    }

    /// From any block with crystals in these `colours`, of which its generator grew some.
    fn from_growth(question: Question<'a>, colours: &[Wide]) -> Self {
        let mut search = Self::new(question, colours, question.halves.iter());
        let crystals = union(colours);
        search.base = search.rules.unknown(search.grid.all);
        for place in (crystals | search.grid.around(crystals)).places().map(|place| place as usize) {
            let (is_crystal, is_wanted) = (search.base[place].crystal, search.rules.among(crystals, place));
            search.rules.formula.require(&[is_wanted], &[is_crystal]);
            search.rules.formula.require(&[is_crystal], &[is_wanted]);
        }
        search.undo_step(|change| change == Change::Growth);
        let were_there = Vec::from_iter(crystals.places().map(|place| search.base[place as usize].crystal));
        search.rules.formula.require(&were_there, &[]);
        search
    }

    /// Gives up the goal that `failed`, and undoes one more step. False if there is none.
    fn go_back(&mut self, failed: Lit, grows: bool) -> Option<bool> {
        self.rules.formula.require(&[failed], &[]);
        (!self.deadline.has_passed()).then_some(())?;
        self.undo_step(|change| grows || change != Change::Growth);
        self.rules.formula.solve(self.rules.formula.yes)
    }

    /// If `goal` holds, `base` lacks one of the crystals in `colours`, or has another that touches them.
    fn exclude(&mut self, goal: Lit, colours: &[Wide]) {
        let cells = self.colours.iter().zip(colours);
        let lacks = cells.flat_map(|(colour, cells)| cells.places().map(|place| !colour[place as usize]));
        let around = self.grid.around(union(colours)) & !union(colours);
        let touches = around.places().map(|place| self.base[place as usize].crystal);
        self.rules.formula.require(&[goal], &Vec::from_iter(lacks.chain(touches)));
    }

    fn read_colours(&self) -> Vec<Wide> {
        let read = |colour: &Vec<Lit>| {
            let places = (0..).zip(colour).filter(|&(_, &cell)| self.rules.formula.holds(cell));
            places.fold(Wide::ZERO, |cells, (place, _)| cells | Wide::bit(place))
        };
        self.colours.iter().map(read).collect()
    }

    /// The goal that `base` is full layers of solids and crystals.
    fn is_block(&mut self) -> Lit {
        let goal = self.rules.formula.fresh();
        for place in self.rules.places() {
            let (cell, next) = (self.base[place], self.base[self.rules.clockwise(place)]);
            self.rules.formula.require(&[goal, cell.filled], &[next.firm]);
            if let Some(below) = place.checked_sub(self.rules.parts) {
                self.rules.formula.require(&[goal, cell.filled], &[self.base[below].firm]);
            }
        }
        goal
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

    fn undo_step(&mut self, allows: impl Fn(Change) -> bool) {
        let source = self.rules.unknown(self.grid.all);
        self.rules.require_standing(&source);
        let choices = self.choose(allows);
        let (is_push, is_growth) = (choices[0], choices[1]);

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
    fn choose(&mut self, allows: impl Fn(Change) -> bool) -> Vec<Lit> {
        let formula = &mut self.rules.formula;
        let choices = Vec::from_iter(self.changes.iter().map(|&it| formula.only_if(&[formula.constant(allows(it))])));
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
