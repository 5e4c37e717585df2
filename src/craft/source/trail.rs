//! The last steps of a recipe without `swap`, as a formula to which earlier steps are added one by one.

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
pub(in crate::craft) struct Lineage<W> {
    pub block: Form<W>,
    /// Each with its input, in the order in which they run.
    pub steps: Vec<(Form<W>, Change)>,
}

/// What all trails for one target share.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub grid: &'a Grid<Wide>,
    /// What a cut can keep.
    pub halves: &'a [Sector],
    pub deadline: &'a Deadline,
}

struct Step {
    source: Symbolic,
    result: Symbolic,
    /// Whether it is each of the trail's `changes`.
    choices: Vec<Lit>,
    is_cut: Lit,
}

pub(super) struct Trail<'a> {
    pub setting: Setting<'a>,
    rules: Rules,
    /// A push, the generator, and the cuts.
    changes: Vec<Change>,
    is_loose: bool,
    /// From the last step back.
    steps: Vec<Step>,
    /// The earliest shape so far, less pieces that were stacked on it.
    base: Symbolic,
    /// For each colour, the cells of `base` whose crystals must have it.
    colours: Vec<Vec<Lit>>,
}

/// Crystals that no other touches, with what never changes about them but their height.
#[derive(PartialEq, Eq)]
pub(super) struct Crystals {
    /// The cells of each colour.
    pub colours: Vec<Wide>,
    /// For each crystal, from the lowest place on, how many solids its column has under it.
    pub solids_under: Vec<u32>,
}

impl Crystals {
    pub(super) fn cells(&self) -> Wide {
        self.colours.iter().fold(Wide::ZERO, |all, &cells| all | cells)
    }
}

impl<'a> Trail<'a> {
    fn new(setting: Setting<'a>, colours: &[Wide], cuts: impl Iterator<Item = &'a Sector>) -> Self {
        let rules = Rules::new(setting.grid.layers, setting.grid.parts, setting.deadline);
        let colours = colours.iter().map(|&cells| rules.places().map(|place| rules.among(cells, place)).collect());
        let changes = [Change::Push, Change::Growth].into_iter().chain(cuts.copied().map(Change::Cut)).collect();
        let (colours, steps, base) = (colours.collect(), Vec::new(), Vec::new());
        Self { setting, rules, changes, is_loose: false, steps, base, colours }
    }

    pub(super) fn from_target(setting: Setting<'a>, target: Form<Wide>, colours: &[Wide]) -> Self {
        // Crystals of one colour can all have grown together, and then each cut kept them all.
        let keeps_all = |half: Sector| (target.crystals() & !setting.grid.sector_cells(half)).none();
        let cuts = setting.halves.iter().filter(|&&half| colours.len() > 1 || keeps_all(half));
        let mut trail = Self::new(setting, colours, cuts);
        let target = trail.rules.known(target);
        trail.base = trail.rules.unstacked(&target);
        trail
    }

    /// From a generator that grows the last of `crystals`.
    pub(super) fn from_growth(setting: Setting<'a>, crystals: &Crystals) -> Self {
        let mut trail = Self::new(setting, &crystals.colours, setting.halves.iter());
        trail.base = trail.rules.unknown(setting.grid.all);
        trail.has(crystals).into_iter().for_each(|fact| trail.rules.formula.require(&[], &[fact]));
        trail.undo_step(|change| change == Change::Growth);
        let were_there = Vec::from_iter(crystals.cells().places().map(|place| trail.base[place as usize].crystal));
        trail.rules.formula.require(&were_there, &[]);
        trail
    }

    /// From now on each cut may give any half that `extends` its result. Such a trail cannot go on for ever.
    pub(super) fn loosened(self) -> Self {
        Self { is_loose: true, ..self }
    }

    /// `None` if time runs out.
    pub(super) fn solve(&mut self, goal: Lit) -> Option<bool> {
        (!self.setting.deadline.has_passed()).then(|| self.rules.formula.solve(goal))?
    }

    /// Gives up the goal that `failed`, and undoes one more step. False if there can be none.
    pub(super) fn go_back(&mut self, failed: Lit, allows: impl Fn(Change) -> bool) -> Option<bool> {
        self.rules.formula.require(&[failed], &[]);
        self.undo_step(allows);
        self.solve(self.rules.formula.yes)
    }

    /// The goal that `base` is full layers of solids and crystals.
    pub(super) fn is_block(&mut self) -> Lit {
        let goal = self.rules.formula.fresh();
        for place in self.rules.places() {
            for other in place.checked_sub(self.rules.parts).into_iter().chain([self.rules.clockwise(place)]) {
                self.rules.formula.require(&[goal, self.base[place].filled], &[self.base[other].firm]);
            }
        }
        goal
    }

    pub(super) fn require_one_colour(&mut self, goal: Lit) {
        self.require_one_colour_in(&vec![goal; self.base.len()]);
    }

    fn require_one_colour_in(&mut self, chosen: &[Lit]) {
        let formula = &mut self.rules.formula;
        let mut earlier = !formula.yes;
        for colour in &self.colours {
            let is_there = formula.only_if(&[!earlier]);
            colour.iter().zip(chosen).for_each(|(&cell, &chosen)| formula.require(&[cell, chosen], &[is_there]));
            earlier = formula.or(earlier, is_there);
        }
    }

    /// What holds if `base` has these `crystals`.
    fn has(&mut self, crystals: &Crystals) -> Vec<Lit> {
        let Self { base, rules: Rules { formula, parts, .. }, .. } = self;
        let around = self.setting.grid.around(crystals.cells()) & !crystals.cells();
        let mut facts = Vec::from_iter(around.places().map(|place| !base[place as usize].crystal));
        for (colour, cells) in self.colours.iter().zip(&crystals.colours) {
            facts.extend(cells.places().flat_map(|place| [base[place as usize].crystal, colour[place as usize]]));
        }
        for (place, &count) in crystals.cells().places().map(|place| place as usize).zip(&crystals.solids_under) {
            // Whether the cells so far have at least 0, 1, 2… solids.
            let mut at_least = Vec::from_iter((0..count + 2).map(|least| formula.constant(least == 0)));
            for cell in base[..place].iter().skip(place % *parts).step_by(*parts) {
                for least in (1..at_least.len()).rev() {
                    let is_reached = formula.and(at_least[least - 1], cell.is(Part::Solid));
                    at_least[least] = formula.or(at_least[least], is_reached);
                }
            }
            facts.extend([at_least[count as usize], !at_least[count as usize + 1]]);
        }
        facts
    }

    /// If `goal` holds, `base` does not have these `crystals`.
    pub(super) fn exclude(&mut self, goal: Lit, crystals: &Crystals) {
        let facts = self.has(crystals);
        self.rules.formula.require(&facts, &[!goal]);
    }

    /// The crystals of `base` that must have a colour, in the last solution.
    pub(super) fn crystals(&self) -> Crystals {
        let read = |colour: &Vec<Lit>| {
            let places = (0..).zip(colour).filter(|&(_, &cell)| self.rules.formula.holds(cell));
            places.fold(Wide::ZERO, |cells, (place, _)| cells | Wide::bit(place))
        };
        let mut crystals = Crystals { colours: self.colours.iter().map(read).collect(), solids_under: Vec::new() };
        let solids = self.rules.read(&self.base).solids();
        let under = |place| (self.setting.grid.at_or_below(Wide::bit(place)) & solids).count();
        crystals.solids_under = crystals.cells().places().map(under).collect();
        crystals
    }

    /// The last solution.
    pub(super) fn lineage(&self) -> Lineage<Wide> {
        let steps = self.steps.iter().rev().flat_map(|Step { source, choices, .. }| {
            let chosen = self.changes.iter().zip(choices).find(|&(_, &choice)| self.rules.formula.holds(choice));
            chosen.map(|(&change, _)| (self.rules.read(source), change))
        });
        Lineage { block: self.rules.read(&self.base), steps: steps.collect() }
    }

    fn undo_step(&mut self, allows: impl Fn(Change) -> bool) {
        let source = self.rules.unknown(self.setting.grid.all);
        self.rules.require_standing(&source);
        let choices = self.rules.formula.one_of(self.changes.len());
        for (_, &choice) in self.changes.iter().zip(&choices).filter(|&(&change, _)| !allows(change)) {
            self.rules.formula.require(&[choice], &[]);
        }
        let (is_push, is_growth) = (choices[0], choices[1]);
        let is_cut = self.rules.formula.and(!is_push, !is_growth);

        let cuts = self.cuts(&choices);
        let kept = self.rules.kept_by(&cuts);
        let mut unsettled = self.rules.pushed_or_cut(&source, is_push, &kept);
        if !self.rules.formula.is_ruled_out(is_growth) {
            let grown = self.grown(&source, is_growth);
            unsettled = self.rules.either(&vec![is_growth; source.len()], &grown, &unsettled);
        }
        let is_loose = self.is_loose && !self.rules.formula.is_ruled_out(is_cut);
        let result = if is_loose { self.before_extension(is_cut, &cuts) } else { self.base.clone() };
        self.rules.require_settling(&unsettled, &result);

        let Self { rules, colours, .. } = self;
        for colour in colours {
            let earlier = rules.places().map(|place| {
                let above = colour.get(place + rules.parts).copied().unwrap_or(!rules.formula.yes);
                let (lifted, still) = (rules.formula.and(is_push, above), rules.formula.and(!is_push, colour[place]));
                let is_kept = rules.formula.or(lifted, still);
                rules.formula.and(is_kept, source[place].crystal)
            });
            *colour = earlier.collect();
        }
        self.base = self.rules.unstacked(&source);
        self.steps.push(Step { source, result, choices, is_cut });
    }

    /// Each cut among the `changes`: whether it is chosen, and the row that it keeps.
    fn cuts(&self, choices: &[Lit]) -> Vec<(Lit, u32)> {
        let cut = |(&choice, change): (&Lit, &Change)| match *change {
            Change::Cut(half) => Some((choice, self.setting.grid.sector_row(half))),
            _ => None,
        };
        choices.iter().zip(&self.changes).filter_map(cut).collect()
    }

    /// What the generator makes of `source`. If that is the step, it grows some crystals, of one colour.
    fn grown(&mut self, source: &Symbolic, is_growth: Lit) -> Symbolic {
        let rules = &mut self.rules;
        let mut block = Vec::new();
        for layer in source.chunks(rules.parts) {
            let is_reached = rules.formula.any(layer.iter().map(|cell| cell.filled));
            block.extend(layer.iter().map(|_| is_reached));
        }
        let crystals = rules.known(Form::of(Part::Crystal, self.setting.grid.all));
        let crystals = rules.only(&crystals, &block);
        let grown = rules.either(&Vec::from_iter(source.iter().map(|cell| cell.firm)), source, &crystals);
        let is_new = |(old, new): (&Cell, &Cell)| {
            let is_new = rules.formula.and(!old.firm, new.firm);
            rules.formula.and(is_growth, is_new)
        };
        let new = Vec::from_iter(source.iter().zip(&grown).map(is_new));
        rules.formula.require(&[is_growth], &new);
        self.require_one_colour_in(&new);
        grown
    }

    /// The result of a loose step: `base`, or if the step is a cut, any shape that `base`, a half, extends.
    fn before_extension(&mut self, is_cut: Lit, cuts: &[(Lit, u32)]) -> Symbolic {
        let free = self.rules.unknown(self.setting.grid.all);
        let result = self.rules.either(&vec![is_cut; free.len()], &free, &self.base);
        let is_extended = extends(&mut self.rules, &result, &self.base);
        self.rules.formula.require(&[], &[is_extended]);
        self.rules.require_standing(&self.base);
        let is_within = |&(_, kept): &(Lit, u32)| {
            let lost = self.setting.grid.all & !self.setting.grid.columns(kept);
            let outside = lost.places().map(|place| !self.base[place as usize].filled);
            self.rules.formula.only_if(&Vec::from_iter(outside))
        };
        let is_half = Vec::from_iter(cuts.iter().map(is_within));
        self.rules.formula.require(&[is_cut], &is_half);
        // A cut that only extends the result of the cut before it is part of that one.
        if let Some(next) = self.steps.last() {
            let is_needless = extends(&mut self.rules, &result, &next.result);
            self.rules.formula.require(&[is_cut, next.is_cut, is_needless], &[]);
        }
        result
    }
}

/// Whether `new` has the crystals of `old`, and each column that has a crystal or lies between two such is the same
/// but for parts on top.
fn extends(rules: &mut Rules, old: &Symbolic, new: &Symbolic) -> Lit {
    let Rules { formula, parts, .. } = rules;
    let column = |part: usize| old.iter().zip(new).skip(part).step_by(*parts);
    let has_crystal = Vec::from_iter((0..*parts).map(|part| formula.any(column(part).map(|(cell, _)| cell.crystal))));
    let mut differs = !formula.yes;
    for part in 0..*parts {
        let is_between = formula.and(has_crystal[(part + 1) % *parts], has_crystal[(part + *parts - 1) % *parts]);
        let (is_fixed, mut is_covered) = (formula.or(has_crystal[part], is_between), !formula.yes);
        for (old, new) in column(part).rev() {
            is_covered = formula.or(is_covered, old.filled);
            let must_stay = formula.and(is_fixed, is_covered);
            for content in Part::ALL {
                let is_new = formula.and(new.is(content), !old.is(content));
                let is_wrong = if content == Part::Crystal { is_new } else { formula.and(is_new, must_stay) };
                differs = formula.or(differs, is_wrong);
            }
        }
    }
    !differs
}
