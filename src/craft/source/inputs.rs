//! Every shape that an operation with one input could have turned into a given one.

use super::rules::{Rules, Symbolic};
use crate::budget::Deadline;
use crate::craft::column;
use crate::physics::Op;
use crate::shape::{Form, Grid, Part, Word};
use batsat::Lit;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// Lists each form that stands, has sound columns and gives the target. Every craftable input is among them.
///
/// The list ends only when the solver, given the exact rules, proves that there is no other, or at the deadline.
/// Asking it is slow, so it is asked only once every change of one cell in the forms so far has been tried.
pub(in crate::craft) struct Candidates<'a, W> {
    grid: &'a Grid<W>,
    op: Op,
    target: Form<W>,
    deadline: &'a Deadline,
    found: IndexSet<Form<W>, FxBuildHasher>,
    /// How many of `found` have been given out, and how many have had their cells changed.
    given: usize,
    varied: usize,
    /// The ways in which the operation may still give the target. The last is being searched.
    ways: Vec<Way<W>>,
    solver: Option<Solver>,
}

#[derive(Clone, Copy)]
enum Way<W> {
    Push,
    Growth,
    /// A cut that keeps these cells.
    Cut(W),
}

struct Solver {
    rules: Rules,
    input: Symbolic,
    /// What to assume, last first. A joined shape with stacked pieces is the likeliest to be craftable.
    goals: Vec<Lit>,
    /// How many of the forms that were found it passes over.
    excluded: usize,
}

impl<'a, W: Word> Candidates<'a, W> {
    pub(in crate::craft) fn new(grid: &'a Grid<W>, op: Op, target: Form<W>, deadline: &'a Deadline) -> Self {
        let cuts =
            |sides: &[W]| sides.iter().filter(|&&side| target.only(side) == target).copied().map(Way::Cut).collect();
        let (plainest, ways) = match op {
            Op::PinPush => (target.map(|plane| grid.down(plane)), vec![Way::Push]),
            Op::CrystalGenerator if grid.crystal_generator(target) == target => {
                (Form { firm: target.solids(), ..target }, vec![Way::Growth])
            }
            Op::DestroyHalf => (target, cuts(&[grid.east])),
            Op::Cut => (target, cuts(&[grid.west, grid.east])),
            _ => (grid.rotate_by(target, grid.parts - op.places_turned(grid.parts)), Vec::new()),
        };
        let mut all =
            Self { grid, op, target, deadline, found: <_>::default(), given: 0, varied: 0, ways, solver: None };
        all.consider(plainest);
        all
    }

    fn consider(&mut self, form: Form<W>) {
        let grid = self.grid;
        if grid.stands(form)
            && grid.apply(self.op, form, form).contains(&self.target)
            && !self.found.contains(&form)
            && column::flaw(grid, form).is_none()
        {
            self.found.insert(form);
        }
    }

    fn vary(&mut self, form: Form<W>) {
        for place in self.grid.all.places() {
            let (cell, old) = (W::bit(place), form.at(place));
            for part in Part::ALL.into_iter().filter(|&part| part != old) {
                self.consider(form.without(cell).with(Form::of(part, cell)));
            }
        }
    }

    /// Finds one more form, or drops a goal that none meets. `None` if time ran out.
    fn ask(&mut self, way: Way<W>) -> Option<()> {
        let solver = self.solver.get_or_insert_with(|| Solver::new(self.grid, way, self.target, self.deadline));
        for form in &self.found[solver.excluded..] {
            let same = Vec::from_iter((0..).zip(&solver.input).map(|(place, cell)| cell.is(form.at(place))));
            solver.rules.formula.require(&same, &[]);
        }
        solver.excluded = self.found.len();
        match solver.goals.last() {
            Some(&goal) if solver.rules.formula.solve(goal)? => {
                self.found.insert(solver.rules.read(&solver.input).map(|plane| W::from_wide(&plane)));
            }
            Some(_) => _ = solver.goals.pop(),
            None => (self.solver, _) = (None, self.ways.pop()),
        }
        Some(())
    }
}

impl<W: Word> Iterator for Candidates<'_, W> {
    type Item = Form<W>;

    fn next(&mut self) -> Option<Form<W>> {
        while !self.deadline.has_passed() {
            if let Some(&form) = self.found.get_index(self.given) {
                self.given += 1;
                return Some(form);
            }
            let &way = self.ways.last()?;
            if self.varied == self.given {
                self.ask(way)?;
            } else {
                self.varied += 1;
                self.vary(self.found[self.varied - 1]);
            }
        }
        None
    }
}

impl Solver {
    fn new<W: Word>(grid: &Grid<W>, way: Way<W>, target: Form<W>, deadline: &Deadline) -> Self {
        let mut rules = Rules::new(grid.layers, grid.parts, deadline);
        let (input, result) = (rules.unknown(grid.all.to_wide()), rules.known(target.widen()));
        match way {
            Way::Push => {
                let lifted = rules.lifted(&input);
                rules.require_settling(&lifted, &result);
            }
            Way::Cut(side) => {
                let severed = rules.severed(&input, side.to_wide());
                rules.require_settling(&severed, &result);
            }
            Way::Growth => rules.require_growth(&input, &result),
        }
        rules.require_standing(&input);
        let (base, joined) = (rules.unstacked(&input), rules.formula.fresh());
        rules.require_joined(&base, joined, &[]);
        Self { goals: vec![rules.formula.yes, joined], rules, input, excluded: 0 }
    }
}
