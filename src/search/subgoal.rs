//! What is asked of a shape, when much of it does not matter.

use super::coloured::{Action, COLOUR_PLANES, ColouredForm, KIND_PLANES, Planes, TRADED_PLANE};
use crate::physics::{Event, Op};
use crate::recipe::Move;
use crate::shape::{Colour, Form, Grid, Shape, Word};

/// After the planes of a `ColouredForm` come two more: the cells whose type matters, and those whose colour does.
type Demands<W> = Planes<W, 10>;
const TYPED: usize = 8;
const COLOURED: usize = 9;

/// A pattern: the structure of some columns, and the types and colours of some of their cells.
///
/// For a `swap` to give `CrCrRuRu`, one input must have `CrCr` in the east. `CrCrCrCr` and `CrCrP-P-` both meet that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Subgoal<W> {
    /// Every cell of the columns that matter. Anything may stand in the others.
    pub known: W,
    pub form: Form<W>,
    demands: Demands<W>,
}

impl<W: Word> Subgoal<W> {
    /// `shape` and nothing else.
    pub(super) fn exactly(grid: &Grid<W>, shape: &Shape) -> Self {
        if shape.is_in_game_notation() {
            Self::with_looks(grid, &ColouredForm::of(shape))
        } else {
            Self::structure(grid, shape.form())
        }
    }

    pub(super) fn with_looks(grid: &Grid<W>, &ColouredForm { form, looks }: &ColouredForm<W>) -> Self {
        let mut demands = Demands::BLANK;
        demands.0[..TYPED].copy_from_slice(&looks.0);
        demands.0[TYPED] = form.solids();
        demands.0[COLOURED] = form.firm;
        Self { known: grid.all, form, demands }
    }

    /// One shape that meets it, and for an exact subgoal the only one.
    pub(super) fn example(&self) -> ColouredForm<W> {
        ColouredForm { form: self.form, looks: Planes(std::array::from_fn(|plane| self.demands.0[plane])) }
    }

    /// `form` in any types and colours.
    pub(super) fn structure(grid: &Grid<W>, form: Form<W>) -> Self {
        Self { known: grid.all, form, demands: Demands::BLANK }
    }

    #[inline]
    pub(super) fn fits(&self, form: Form<W>) -> bool {
        form.only(self.known) == self.form
    }

    #[inline]
    pub(super) fn is_met_by(&self, shape: &ColouredForm<W>) -> bool {
        self.fits(shape.form) && self.has_looks_of(shape)
    }

    /// Whether `shape` has the types and colours that are asked for.
    #[inline]
    pub(super) fn has_looks_of(&self, shape: &ColouredForm<W>) -> bool {
        let wrong = |planes: std::ops::Range<usize>| {
            planes.fold(W::ZERO, |cells, plane| cells | (shape.looks.0[plane] ^ self.demands.0[plane]))
        };
        (wrong(KIND_PLANES) & self.demands.0[TYPED] | wrong(COLOUR_PLANES) & self.coloured()).none()
    }

    /// The solids whose type does not matter.
    pub(super) fn untyped(&self) -> W {
        self.form.solids() & !self.demands.0[TYPED]
    }

    /// The cells whose colour matters.
    #[inline]
    pub(super) fn coloured(&self) -> W {
        self.demands.0[COLOURED]
    }

    /// The solids that are not asked to be `X` or `Y`, and so can get their colour from `paint`.
    #[inline]
    pub(super) fn untraded(&self) -> W {
        self.form.solids() & !self.demands.0[TRADED_PLANE]
    }

    /// The cells that must have `colour`.
    pub(super) fn in_colour(&self, colour: Colour) -> W {
        self.demands.spelling(COLOUR_PLANES, colour as u8) & self.coloured()
    }

    /// The cells that must have the type of this number.
    pub(super) fn of_kind(&self, kind: u8) -> W {
        self.demands.spelling(KIND_PLANES, kind) & self.demands.0[TYPED]
    }

    /// Whether the solid in `cell` can be one of those of `start`, a layer in which all look alike.
    pub(super) fn can_come_from(&self, cell: W, start: &ColouredForm<W>) -> bool {
        let planes = if (self.untraded() & cell).any() { KIND_PLANES } else { 0..TYPED };
        let is_typed = (self.demands.0[TYPED] & cell).any();
        !is_typed || planes.into_iter().all(|plane| (self.demands.0[plane] & cell).any() == start.looks.0[plane].any())
    }

    /// The colours that are asked of `cells`.
    pub(super) fn colours(&self, cells: W) -> impl Iterator<Item = Colour> {
        Colour::paints().filter(move |&colour| (self.in_colour(colour) & cells).any())
    }

    /// A colour that suits all of `cells`.
    pub(super) fn common_colour(&self, cells: W) -> Option<Colour> {
        let colour = self.colours(cells).next().unwrap_or_default();
        (cells & self.coloured() & !self.in_colour(colour)).none().then_some(colour)
    }

    /// The same, with any colour in `cells`.
    pub(super) fn bleached(mut self, cells: W) -> Self {
        for plane in COLOUR_PLANES.chain([COLOURED]) {
            self.demands.0[plane] &= !cells;
        }
        self
    }

    /// The same columns, with gaps for all parts but those in `cells`.
    pub(super) fn keeping(self, cells: W) -> Self {
        Self { known: self.known, form: self.form.only(cells), demands: self.demands.only(cells) }
    }

    /// Only what is asked of `columns`.
    pub(super) fn within(self, columns: W) -> Self {
        Self { known: self.known & columns, ..self.keeping(columns) }
    }

    /// The same with `parts`, of any look, in cells that were gaps or did not matter.
    pub(super) fn adding(self, grid: &Grid<W>, parts: Form<W>) -> Self {
        let columns = grid.at_or_above(grid.at_or_below(parts.filled()));
        Self { known: self.known | columns, form: self.form.with(parts), ..self }
    }

    /// One layer lower, without the ground layer.
    pub(super) fn lowered(self, grid: &Grid<W>) -> Self {
        let down = |plane| grid.down(plane);
        Self { known: self.known, form: self.form.map(down), demands: self.demands.map(down) }
    }

    pub(super) fn settled(mut self, grid: &Grid<W>) -> Self {
        self.form = grid.settle_watched(self.form, &mut |event| self.demands.follow(grid, event, &Planes::BLANK));
        self.keeping(self.form.filled())
    }

    /// What `turn` must be given.
    pub(super) fn before_turn(self, grid: &Grid<W>, turn: Op) -> Self {
        let back = |plane| grid.turned(plane, grid.parts - turn.places_turned(grid.parts));
        Self { known: back(self.known), form: self.form.map(back), demands: self.demands.map(back) }
    }

    /// What the inputs of a bare `step` must look like for its result number `output` to meet this subgoal.
    ///
    /// `None` if the step would have to grow crystals of two colours.
    pub(super) fn before_step(&self, grid: &Grid<W>, step: &Move<W>, output: usize) -> Option<(Action, [Self; 2])> {
        let [a, b] = step.inputs;
        let mut action = Action::from(step.op);
        let mut events = Vec::new();
        let through_cut = |form, side| {
            let mut events = Vec::new();
            grid.cut_watched(form, &mut |event| events.push(event));
            rewind(grid, self.demands.only(side), &events)[0]
        };
        let sides = [grid.east, grid.west];
        let demands = match step.op {
            // A step on an empty shape does nothing, so it is never worth taking.
            _ if a.is_empty() || b.is_empty() => return None,
            Op::Rotate | Op::RotateCcw | Op::Rotate180 => [self.before_turn(grid, step.op).demands; 2],
            Op::DestroyHalf | Op::Cut => [through_cut(a, sides[output]); 2],
            Op::Swap => [through_cut(a, sides[output]), through_cut(b, sides[1 - output])],
            Op::Stack => {
                grid.stack_watched(a, b, &mut |event| events.push(event));
                rewind(grid, self.demands, &events)
            }
            Op::PinPush => {
                grid.pin_push_watched(a, &mut |event| events.push(event));
                [rewind(grid, self.demands, &events)[0].map(|plane| grid.down(plane)); 2]
            }
            Op::CrystalGenerator => {
                action.colour = self.common_colour(!a.firm)?;
                [self.demands.only(a.firm); 2]
            }
            Op::Paint => return None,
        };
        Some((action, [0, 1].map(|input| Self { known: grid.all, form: step.inputs[input], demands: demands[input] })))
    }
}

/// Takes each demand back to where its part was before `events`: in the shape itself, or in a stack's upper input.
fn rewind<W: Word>(grid: &Grid<W>, mut demands: Demands<W>, events: &[Event<W>]) -> [Demands<W>; 2] {
    let mut above = Demands::BLANK;
    for &event in events.iter().rev() {
        let (Event::Fell { row, from, to } | Event::Landed { row, from, to: Some(to) }) = event else { continue };
        let after = demands;
        demands = demands.only(!grid.row_at(row, to));
        let home = if matches!(event, Event::Fell { .. }) { &mut demands } else { &mut above };
        home.copy(grid, after, row, to, from);
    }
    [demands, above]
}
