//! A recipe as a tree without turns, in which whatever has no crystal is taken for granted.

use super::effects::Effects;
use crate::physics::Op;
use crate::recipe::Move;
use crate::shape::{Form, Grid, Wide, Word};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A recipe that shares its steps can unfold into a far larger tree. One that passes this many nodes is not told.
const MOST_NODES: usize = 20_000;

/// An operation with the turns that it needs. `swap` is two `Cut`s and a `Join`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// Stacks a shape that stands and has no crystal, a piece at a time.
    Pieces,
    Grow,
    /// Keeps the half with these cells.
    Cut(Wide),
    /// Puts side by side two shapes that a cut would separate.
    Join,
    /// Drops these pieces, which land in the cells that they have here.
    Stack(Form<Wide>),
    Push,
}

/// A form, and the actions that make it. The constructors run the physics, so every tree is true.
#[derive(Debug)]
pub(super) struct Derivation {
    pub action: Action,
    pub inputs: Vec<Rc<Derivation>>,
    pub form: Form<Wide>,
    /// How much there is to read: chiefly the actions, then what shatters and falls, then the parts in the pictures.
    pub cost: u32,
}

/// Each half that some turn and a cut can keep.
pub(super) fn halves(grid: &Grid<Wide>) -> impl Iterator<Item = Wide> {
    let sides = if grid.parts.is_multiple_of(2) { vec![grid.east] } else { vec![grid.east, grid.west] };
    sides.into_iter().flat_map(move |side| (0..grid.parts).map(move |turn| grid.turned(side, turn)))
}

fn picture_cost(form: Form<Wide>) -> u32 {
    2 * form.solids().count() + 3 * form.pins().count() + 5 * form.crystals().count()
}

impl Derivation {
    pub(super) fn pieces(grid: &Grid<Wide>, form: Form<Wide>) -> Option<Rc<Self>> {
        let leaf = || Rc::new(Self { action: Action::Pieces, inputs: Vec::new(), form, cost: picture_cost(form) });
        (form.crystals().none() && grid.stands(form)).then(leaf)
    }

    /// Runs `action`, and leaves it out if it does nothing or leaves no crystal. `None` if it cannot be done.
    pub(super) fn new(grid: &Grid<Wide>, mut action: Action, mut inputs: Vec<Rc<Self>>) -> Option<Rc<Self>> {
        let (first, last) = (inputs.first()?.form, inputs.last()?.form);
        let event_cost = |effects: Effects| 60 * u32::from(effects.shattered.any()) + 80 * effects.falls.len() as u32;
        let (form, cost) = match action {
            Action::Pieces => return None,
            Action::Grow => (grid.crystal_generator(first), 150),
            Action::Cut(side) => {
                let kept = grid.settle(grid.severed(first, side, &mut |_| {}).only(side));
                (kept, 80 + event_cost(Effects::of_cut(grid, first, side)))
            }
            Action::Push => (grid.pin_push(first), 100 + event_cost(Effects::of_push(grid, first))),
            Action::Join => {
                halves(grid).find(|&side| first.without(side).is_empty() && last.only(side).is_empty())?;
                (first.with(last), 120)
            }
            Action::Stack(pieces) => {
                let form =
                    if pieces.is_empty() || !first.is_empty() { grid.stack(first, pieces) } else { return None };
                if let Action::Stack(_) = inputs[0].action {
                    inputs = inputs[0].inputs.clone();
                }
                action = Action::Stack(form.without(inputs[0].form.filled()));
                (form, 80)
            }
        };
        if form.crystals().none() {
            return Self::pieces(grid, form);
        }
        if let Some(same) = inputs.iter().find(|input| input.form == form) {
            return Some(same.clone());
        }
        // The longer derivation is told first, so that the shorter is still in mind when they meet.
        inputs.sort_by_key(|input| std::cmp::Reverse(input.cost));
        let cost = cost + picture_cost(form) + inputs.iter().map(|input| input.cost).sum::<u32>();
        Some(Rc::new(Self { action, inputs, form, cost }))
    }

    pub(super) fn then(self: Rc<Self>, grid: &Grid<Wide>, action: Action) -> Option<Rc<Self>> {
        Self::new(grid, action, vec![self])
    }

    /// The tree of `target` in a recipe of the six operations.
    pub(super) fn of_moves(grid: &Grid<Wide>, moves: &[Move<Wide>], target: Form<Wide>) -> Option<Rc<Self>> {
        let mut makers = FxHashMap::default();
        for step in moves {
            for (output, result) in step.results(grid).into_iter().enumerate() {
                makers.entry(result).or_insert((step, output));
            }
        }
        Unfolding { grid, makers, room: MOST_NODES }.unfold(target, 0)
    }
}

struct Unfolding<'a> {
    grid: &'a Grid<Wide>,
    makers: FxHashMap<Form<Wide>, (&'a Move<Wide>, usize)>,
    room: usize,
}

impl Unfolding<'_> {
    /// The tree of `form`, turned `turn` places clockwise.
    fn unfold(&mut self, mut form: Form<Wide>, mut turn: u32) -> Option<Rc<Derivation>> {
        let grid = self.grid;
        self.room = self.room.checked_sub(1)?;
        if form.crystals().none() {
            return Derivation::pieces(grid, grid.rotate_by(form, turn));
        }
        while let &(&Move { op: Op::Rotate, inputs: [before, _] }, _) = self.makers.get(&form)? {
            (form, turn) = (before, (turn + 1) % grid.parts);
        }
        let (&Move { op, inputs: [first, second] }, output) = self.makers[&form];
        let mut half = |form, side| self.unfold(form, turn)?.then(grid, Action::Cut(grid.turned(side, turn)));
        let action = match op {
            Op::DestroyHalf => return half(first, grid.east),
            Op::Swap => {
                let [east, west] = if output == 0 { [first, second] } else { [second, first] };
                return Derivation::new(grid, Action::Join, vec![half(east, grid.east)?, half(west, grid.west)?]);
            }
            Op::Stack => Action::Stack(grid.rotate_by(form.without(first.filled()), turn)),
            Op::PinPush => Action::Push,
            Op::CrystalGenerator => Action::Grow,
            _ => return None,
        };
        self.unfold(first, turn)?.then(grid, action)
    }
}
