//! A lower bound on every plan, from counts that only one kind of machine can raise.
//!
//! docs/internals/plans.md has the argument for each.

use super::line::totals;
use super::preference::Objective;
use super::rate::{EXTRACTORS_PER_BELT, machines_per_belt};
use crate::physics::Op;
use crate::recipe::Factory;
use crate::search::ColouredForm;
use crate::shape::{Colour, Grid, Look, Part, Shape, Word, with_grid};
use microlp::{ComparisonOp, OptimizationDirection, Problem};

/// What a shape shows of the work in it. `CrCrRuRu:CuCuCuCu` has 2 painted solids, 4 covered ones and 2 seams.
#[derive(Clone, Copy, Debug)]
pub(super) struct Counts {
    /// The solids that take paint, and have a colour.
    painted: u32,
    /// The solids with a solid or a pin somewhere above them.
    covered: u32,
    pins: u32,
    /// The number of colours of crystal in each column, summed.
    growths: u32,
    /// A row, with a bit for each column that differs from the one before it.
    seams: u32,
}

impl Counts {
    #[inline]
    pub(super) fn of<W: Word>(grid: &Grid<W>, shape: &ColouredForm<W>) -> Self {
        let form = shape.form;
        let columns = |cells: W| grid.row(grid.at_or_below(cells), 0);
        let planes = shape.looks.0.into_iter().chain([form.firm, form.special]);
        let growths = |colour| columns(shape.in_colour(colour) & form.crystals()).count_ones();
        Self {
            painted: (form.solids() & !shape.traded() & !shape.in_colour(Colour::Uncolored)).count(),
            covered: (form.solids() & grid.down(grid.at_or_below(form.solids() | form.pins()))).count(),
            pins: form.pins().count(),
            growths: if form.crystals().any() { Colour::paints().map(growths).sum() } else { 0 },
            seams: columns(planes.fold(W::ZERO, |cells, plane| cells | (plane ^ grid.clockwise(plane)))),
        }
    }

    /// The machines that each count proves, but for the seams. One run raises a count by at most one a column.
    #[inline]
    pub(super) fn machines(&self, parts: u32) -> [f64; 4] {
        [
            (self.painted, Op::Paint),
            (self.covered, Op::Stack),
            (self.pins, Op::PinPush),
            (self.growths, Op::CrystalGenerator),
        ]
        .map(|(count, op)| f64::from(count) * machines_per_belt(op) / f64::from(parts))
    }

    /// The machines that the seams prove, once the shape has moved `places` clockwise.
    ///
    /// Each seam was made on a cut line, for one machine. One that lies elsewhere was turned there, for one more.
    #[inline]
    pub(super) fn seam_machines(&self, parts: u32, places: u32) -> f64 {
        let has_seam = |line: u32| self.seams >> ((line + parts - places) % parts) & 1;
        f64::from(2 * self.seams.count_ones() - has_seam(0) - has_seam(parts / 2))
    }
}

/// No plan for `goal` costs less.
pub(super) fn lower_bound(goal: &Shape, factory: &Factory, objective: Objective) -> f64 {
    let starts = factory.start_shapes(goal.is_in_game_notation());
    // Without its optional pins, a shape has no more of any count than another that is accepted for it.
    let plainest = with_grid!(goal.board(), grid => {
        goal.with_form(goal.form().without(factory.accept.optional_pins(grid, goal.form())))
    });
    let bounds = factory.accept.turns(&plainest).into_iter().map(|target| weighed(&target, &starts, objective));
    bounds.fold(f64::INFINITY, f64::min)
}

/// How many solids a shape has of each look that they had as start shapes.
fn solids(shape: &Shape) -> Vec<(Look, f64)> {
    let parts = shape.board().parts();
    let cells = (0..shape.height() * parts).map(|place| shape.cell(place / parts, place % parts));
    totals(cells.filter(|cell| cell.0 == Part::Solid).map(|cell| (cell.1.unwrap_or_default().unpainted(), 1.0)))
}

/// The most that `target` is worth, over all weights under which no start shape is worth more than it costs.
///
/// A solid may have any weight, as no machine makes one. A count may have at most its machines.
fn weighed(target: &Shape, starts: &[Shape], objective: Objective) -> f64 {
    let (supply, most) = if objective == Objective::Raw { (1.0, 0.0) } else { (EXTRACTORS_PER_BELT, 1.0) };
    let wanted = solids(target);
    let measures = |shape: &Shape| -> Vec<f64> {
        let (counts, parts) = (
            with_grid!(shape.board(), grid => Counts::of(grid, &ColouredForm::of(shape))),
            shape.board().parts() as u32,
        );
        let held = solids(shape);
        let held = wanted.iter().map(|(look, _)| held.iter().find(|own| own.0 == *look).map_or(0.0, |own| own.1));
        held.chain(counts.machines(parts)).chain([counts.seam_machines(parts, 0)]).collect()
    };
    let mut problem = Problem::new(OptimizationDirection::Maximize);
    let limit = |index| if index < wanted.len() { f64::INFINITY } else { most };
    let weights: Vec<_> = measures(target)
        .into_iter()
        .enumerate()
        .map(|(index, worth)| problem.add_var(worth, (0.0, limit(index))))
        .collect();
    for start in starts {
        problem.add_constraint(weights.iter().copied().zip(measures(start)), ComparisonOp::Le, supply);
    }
    let solution = problem.solve().ok().and_then(|outcome| outcome.into_solution().ok());
    solution.map_or(0.0, |solution| solution.objective().max(0.0))
}
