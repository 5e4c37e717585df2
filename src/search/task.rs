//! One question, as the searches of this module see it.

use super::coloured::{Action, ColouredForm, KIND_PLANES};
use super::goal::Goal;
use super::subgoal::Subgoal;
use crate::physics::{Accept, Op, OpSet};
use crate::recipe::Factory;
use crate::shape::{Colour, Form, Grid, Kind, Look, Part, Shape, Word};
use rustc_hash::FxHashSet;

/// The goals, and the start shapes and actions that can help to reach them.
#[derive(Clone)]
pub(super) struct Task<'g, W> {
    pub grid: &'g Grid<W>,
    pub ops: OpSet,
    pub starts: Vec<ColouredForm<W>>,
    pub accept: Accept,
    /// No shape meets two of them.
    pub goals: Vec<Goal<W>>,
    /// Whether a step may lose parts above the board. The searches that work back from the goal heed it.
    pub may_overflow: bool,
}

/// Without repeats, in the order given.
fn distinct<T: std::hash::Hash + Eq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    items.into_iter().collect::<indexmap::IndexSet<_>>().into_iter().collect()
}

/// The start shapes that a recipe for `targets` may need.
///
/// A preset's start shapes differ only in their looks, so one that can supply no part of a target can be replaced
/// by any other.
pub(super) fn useful_starts(factory: &Factory, targets: &[Shape]) -> Vec<Shape> {
    let mut starts = distinct(factory.start_shapes(targets.iter().any(Shape::is_in_game_notation)));
    if factory.from.is_none() {
        let wanted =
            distinct(targets.iter().flat_map(|target| looks_of(target, Part::Solid)).map(|at| at.1.unpainted()));
        let is_useful = |start: &Shape| looks_of(start, Part::Solid).any(|(_, look)| wanted.contains(&look));
        match starts.iter().any(is_useful) {
            true => starts.retain(is_useful),
            false => starts.truncate(1),
        }
    }
    starts
}

/// The place and the look of each `part` in a shape. In short notation all look alike.
pub(super) fn looks_of(shape: &Shape, part: Part) -> impl Iterator<Item = (u32, Look)> {
    let parts = shape.board().parts();
    (0..shape.height() * parts).filter_map(move |place| {
        let (found, look) = shape.cell(place / parts, place % parts);
        (found == part).then(|| (place as u32, look.unwrap_or_default()))
    })
}

impl<'g, W: Word> Task<'g, W> {
    /// `starts` must have no repeats.
    pub(super) fn new(grid: &'g Grid<W>, factory: &Factory, starts: &[Shape], targets: &[Shape]) -> Self {
        let mut ops = factory.ops;
        ops = ops.switched(Op::Paint, ops.has(Op::Paint) && targets.iter().any(Shape::is_in_game_notation));
        ops = ops.switched(Op::Rotate180, ops.has(Op::Rotate180) && Op::Rotate180.suits_width(grid.parts));
        let starts = starts.iter().map(ColouredForm::of).collect();
        let task = Self { grid, ops, starts, accept: factory.accept, goals: Vec::new(), may_overflow: true };
        task.with_goals(targets.iter().map(|target| Subgoal::exactly(grid, target)))
    }

    /// The usual factory for bare structures, with no goals.
    pub(super) fn usual(grid: &'g Grid<W>) -> Self {
        let factory = Factory::standard(grid.board);
        Self::new(grid, &factory, &factory.start_shapes(false), &[])
    }

    fn with_goals(self, subgoals: impl Iterator<Item = Subgoal<W>>) -> Self {
        let mut seen = FxHashSet::default();
        let goals = subgoals.map(|subgoal| Goal::new(self.grid, subgoal, self.accept));
        Self { goals: goals.filter(|goal| seen.insert(goal.key())).collect(), ..self }
    }

    /// The same without types and colours.
    pub(super) fn bare(&self) -> Self {
        let starts = distinct(self.starts.iter().map(|start| ColouredForm::blank(start.form)));
        let bare = Self { ops: self.ops.switched(Op::Paint, false), starts, goals: Vec::new(), ..*self };
        bare.with_goals(self.goals.iter().map(|goal| Subgoal::structure(self.grid, goal.member.form)))
    }

    /// The same with other goals, in short notation, for which nothing else counts.
    pub(super) fn aiming_at(&self, forms: impl IntoIterator<Item = Form<W>>) -> Self {
        let exact = Self { accept: Accept::Exact, ..self.clone() };
        exact.with_goals(forms.into_iter().map(|form| Subgoal::structure(self.grid, form)))
    }

    /// The same without `paint`, and with any colour on the solids that take paint.
    pub(super) fn unpainted(&self) -> Self {
        let unpainted = Self { ops: self.ops.switched(Op::Paint, false), ..self.clone() };
        unpainted.with_goals(self.goals.iter().map(|goal| goal.member.bleached(goal.member.untraded())))
    }

    /// Whether the goals are in game notation. One without solids and crystals looks like any other.
    pub(super) fn is_in_colour(&self) -> bool {
        self.goals.iter().any(|goal| goal.member.coloured().any())
    }

    /// Whether each start shape is a full layer that is the only source of its solids, as a preset's are.
    pub(super) fn has_plain_starts(&self) -> bool {
        let is_plain = |start: &ColouredForm<W>| {
            let is_even = start.looks.0.iter().all(|&plane| plane.none() || plane == self.grid.ground);
            let is_unpainted = start.traded().any() || start.in_colour(Colour::Uncolored).any();
            start.form == self.grid.start() && is_even && is_unpainted
        };
        self.starts.iter().all(is_plain)
    }

    /// Whether the board is small enough, as the game's are, to explore freely in a moment.
    pub(super) fn is_small(&self) -> bool {
        self.grid.board.cells() <= 32
    }

    /// About how many times longer a step takes than on a small board.
    pub(super) fn slowness(&self) -> usize {
        size_of::<W>().div_ceil(8)
    }

    #[inline]
    pub(super) fn allows(&self, op: Op, a: &ColouredForm<W>, b: &ColouredForm<W>) -> bool {
        self.may_overflow || !self.grid.overflows(op, a.form, b.form)
    }

    /// The first start shape that meets `subgoal`.
    pub(super) fn start_for(&self, subgoal: &Subgoal<W>) -> Option<&ColouredForm<W>> {
        self.starts.iter().find(|start| subgoal.is_met_by(start))
    }

    /// The goals that no start shape meets.
    pub(super) fn open_goals(&self) -> impl Iterator<Item = &Goal<W>> {
        self.goals.iter().filter(|goal| !self.starts.iter().any(|start| goal.is_met_by(start)))
    }

    pub(super) fn turns(&self) -> impl Iterator<Item = Op> {
        [Op::Rotate, Op::RotateCcw, Op::Rotate180].into_iter().filter(|&turn| self.ops.has(turn))
    }

    /// The actions with one input. A colour that no goal has is left out, since nothing that gets it survives.
    pub(super) fn unary_actions(&self) -> Vec<Action> {
        let mut actions = Vec::new();
        for op in self.ops.iter().filter(|op| op.inputs() == 1) {
            let cells = |goal: &Subgoal<W>| match op {
                Op::Paint => goal.untraded(),
                Op::CrystalGenerator => goal.form.crystals(),
                _ => W::ZERO,
            };
            let mut colours = distinct(self.goals.iter().flat_map(|goal| goal.member.colours(cells(&goal.member))));
            if colours.is_empty() && op != Op::Paint {
                colours.push(Colour::default());
            }
            actions.extend(colours.into_iter().map(|colour| Action { op, colour }));
        }
        actions
    }

    /// Whether `action` supplies something that a goal has and no start shape does, so that every recipe takes it.
    pub(super) fn requires(&self, action: Action) -> bool {
        let supplies = |form: Form<W>, untraded: W, in_colour: W| match action.op {
            Op::Paint => (form.solids() & untraded & in_colour).any(),
            Op::CrystalGenerator => (form.crystals() & in_colour).any(),
            Op::PinPush => form.pins().any(),
            _ => false,
        };
        let asked = |goal: &Subgoal<W>| match goal.coloured().any() {
            true => goal.in_colour(action.colour),
            false if action.op == Op::CrystalGenerator => self.grid.all,
            false => W::ZERO,
        };
        self.goals.iter().any(|goal| supplies(goal.essentials(), goal.member.untraded(), asked(&goal.member)))
            && !self.starts.iter().any(|start| supplies(start.form, !start.traded(), start.in_colour(action.colour)))
    }

    /// How many steps of every recipe are `paint`, at the least.
    pub(super) fn paints_required(&self) -> usize {
        self.unary_actions().into_iter().filter(|&action| action.op == Op::Paint && self.requires(action)).count()
    }

    /// The start shapes that some step must take: each alone has a type, or a traded type in a colour, that an open
    /// goal asks for.
    pub(super) fn starts_required(&self) -> Vec<usize> {
        let sole_source = |(kind, colour): (Kind, Option<Colour>)| {
            let is_asked = |goal: &Goal<W>| {
                (goal.member.of_kind(kind as u8) & colour.map_or(self.grid.all, |colour| goal.member.in_colour(colour)))
                    .any()
            };
            let has_it = |start: &ColouredForm<W>| {
                let in_colour = colour.map_or(start.form.firm, |colour| start.in_colour(colour));
                (start.looks.spelling(KIND_PLANES, kind as u8) & start.form.solids() & in_colour).any()
            };
            let mut sources = (0..self.starts.len()).filter(|&start| has_it(&self.starts[start]));
            sources.next().filter(|_| sources.next().is_none() && self.open_goals().any(is_asked))
        };
        let raw = Kind::raw(self.grid.board.parts()).iter().map(|&kind| (kind, None));
        let traded = Kind::TRADED.into_iter().flat_map(|kind| Colour::paints().map(move |colour| (kind, Some(colour))));
        distinct(raw.chain(traded).filter_map(sole_source))
    }
}
