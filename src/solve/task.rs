//! One question, as the searches of this module see it.

use super::tinted::{Action, KIND_PLANES, Tinted};
use super::want::Want;
use crate::physics::{Op, OpSet};
use crate::recipe::Factory;
use crate::shape::{Colour, Form, Grid, Look, Part, Shape, Word};

/// The goals, and the start shapes and actions that can help to reach them.
#[derive(Clone)]
pub struct Task<'g, W> {
    pub grid: &'g Grid<W>,
    pub ops: OpSet,
    pub starts: Vec<Tinted<W>>,
    pub goals: Vec<Want<W>>,
}

/// Without repeats, in the order given.
fn distinct<T: std::hash::Hash + Eq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    items.into_iter().collect::<indexmap::IndexSet<_>>().into_iter().collect()
}

/// The start shapes that a recipe for `targets` may need.
///
/// Raw shapes differ only in type, so one whose type no target has can be replaced by any other.
pub fn useful_starts(factory: &Factory, targets: &[Shape]) -> Vec<Shape> {
    let mut starts = distinct(factory.start_shapes(targets.iter().any(Shape::is_in_game_notation)));
    if factory.from.is_none() {
        let kinds: Vec<_> =
            targets.iter().flat_map(|target| looks_of(target, Part::Solid)).map(|at| at.1.kind).collect();
        let is_useful = |start: &Shape| looks_of(start, Part::Solid).any(|(_, look)| kinds.contains(&look.kind));
        match starts.iter().any(is_useful) {
            true => starts.retain(is_useful),
            false => starts.truncate(1),
        }
    }
    starts
}

/// The place and the look of each `part` in a shape. In short notation all look alike.
pub fn looks_of(shape: &Shape, part: Part) -> impl Iterator<Item = (u32, Look)> {
    let parts = shape.board().parts();
    (0..shape.height() * parts).filter_map(move |place| {
        let (found, look) = shape.cell(place / parts, place % parts);
        (found == part).then(|| (place as u32, look.unwrap_or_default()))
    })
}

impl<'g, W: Word> Task<'g, W> {
    /// `starts` must have no repeats.
    pub fn new(grid: &'g Grid<W>, mut ops: OpSet, starts: &[Shape], targets: &[Shape]) -> Self {
        ops = ops.switched(Op::Paint, ops.has(Op::Paint) && targets.iter().any(Shape::is_in_game_notation));
        ops = ops.switched(Op::Rotate180, ops.has(Op::Rotate180) && Op::Rotate180.suits_width(grid.parts));
        let goals = distinct(targets.iter().map(|target| Want::exactly(grid, target)));
        Self { grid, ops, starts: starts.iter().map(Tinted::of).collect(), goals }
    }

    /// The same without types and colours.
    pub fn bare(&self) -> Self {
        let board = self.grid.board;
        let starts = distinct(self.starts.iter().map(|start| Shape::bare(board, start.form)));
        Self::new(self.grid, self.ops, &starts, &[]).aiming_at(self.goals.iter().map(|goal| goal.form))
    }

    /// The same with other goals, in short notation.
    pub fn aiming_at(&self, forms: impl IntoIterator<Item = Form<W>>) -> Self {
        let goal = |form| Want::exactly(self.grid, &Shape::bare(self.grid.board, form));
        Self { goals: distinct(forms.into_iter().map(goal)), ..self.clone() }
    }

    /// The same without `paint`, and with solids of any colour.
    pub fn unpainted(&self) -> Self {
        let goals = distinct(self.goals.iter().map(|goal| goal.bleached(goal.form.solids())));
        Self { ops: self.ops.switched(Op::Paint, false), goals, ..self.clone() }
    }

    /// Whether the board is small enough, as the game's are, to explore freely in a moment.
    pub fn is_small(&self) -> bool {
        self.grid.board.cells() <= 32
    }

    /// The first start shape that meets `want`.
    pub fn start_for(&self, want: &Want<W>) -> Option<&Tinted<W>> {
        self.starts.iter().find(|start| want.is_met_by(start))
    }

    pub fn turns(&self) -> impl Iterator<Item = Op> {
        [Op::Rotate, Op::RotateCcw, Op::Rotate180].into_iter().filter(|&turn| self.ops.has(turn))
    }

    /// The actions with one input. A colour that no goal has is left out, since nothing that gets it survives.
    pub fn unary_actions(&self) -> Vec<Action> {
        let mut actions = Vec::new();
        for op in self.ops.iter().filter(|op| op.inputs() == 1) {
            let cells = |goal: &Want<W>| match op {
                Op::Paint => goal.form.solids(),
                Op::CrystalGenerator => goal.form.crystals(),
                _ => W::ZERO,
            };
            let mut colours = distinct(self.goals.iter().flat_map(|goal| goal.colours(cells(goal))));
            if colours.is_empty() && op != Op::Paint {
                colours.push(Colour::default());
            }
            actions.extend(colours.into_iter().map(|colour| Action { op, colour }));
        }
        actions
    }

    /// Whether `action` supplies something that a goal has and no start shape does, so that every recipe takes it.
    pub fn requires(&self, action: Action) -> bool {
        let supplies = |form: Form<W>, in_colour: W| match action.op {
            Op::Paint => (form.solids() & in_colour).any(),
            Op::CrystalGenerator => (form.crystals() & in_colour).any(),
            Op::PinPush => form.pins().any(),
            _ => false,
        };
        let asked = |goal: &Want<W>| match goal.coloured().any() {
            true => goal.in_colour(action.colour),
            false if action.op == Op::CrystalGenerator => self.grid.all,
            false => W::ZERO,
        };
        self.goals.iter().any(|goal| supplies(goal.form, asked(goal)))
            && !self.starts.iter().any(|start| supplies(start.form, start.in_colour(action.colour)))
    }

    /// How many steps of every recipe are `paint`, at the least.
    pub fn paints_required(&self) -> usize {
        self.unary_actions().into_iter().filter(|&action| action.op == Op::Paint && self.requires(action)).count()
    }

    /// The start shapes that some step must take, as each alone has a type that an unfinished goal asks for.
    pub fn starts_required(&self) -> Vec<usize> {
        let open = || self.goals.iter().filter(|goal| self.start_for(goal).is_none());
        let sole_source = |kind: u8| {
            let has_kind = |start: &Tinted<W>| (start.looks.spelling(KIND_PLANES, kind) & start.form.solids()).any();
            let mut sources = (0..self.starts.len()).filter(|&start| has_kind(&self.starts[start]));
            sources.next().filter(|_| sources.next().is_none() && open().any(|goal| goal.of_kind(kind).any()))
        };
        distinct((0..1 << KIND_PLANES.len()).filter_map(sole_source))
    }
}
