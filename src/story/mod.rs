//! What a reader needs to follow a recipe: the trick behind a shape, and the stages of a long list of steps.
//!
//! This finds the facts, and `render` words and draws them. docs/internals/stories.md gives the method.

mod derivation;
mod effects;
mod fates;
mod simplify;
mod stages;

pub(crate) use derivation::Action;
pub(crate) use effects::{Effects, Fall};
pub(crate) use fates::{Fate, fates, source};
pub(crate) use stages::{StageRange, stages};

use crate::budget::{Budget, Deadline};
use crate::craft::{self, Grain};
use crate::physics::OpSet;
use crate::recipe::{Construction, Factory, Move};
use crate::shape::{Board, Form, Grid, Shape, Wide, Word, with_grid};
use derivation::Derivation;
use simplify::simplify;
use std::time::Duration;

/// The time that building a shape for its story may take, however small the budget.
const BUILDING_TIME: Duration = Duration::from_secs(10);

/// How a structure with crystals comes about, with the turns left out: every part keeps its column throughout.
///
/// The story of `-S--:SS--:cS--` has three steps:
///
/// | Action | Gives | |
/// | --- | --- | --- |
/// | `Pieces` | `-SS-:SSSS:-SSS` | the mould |
/// | `Grow` | `cSSc:SSSS:cSSS` | the two crystals on the ground are scaffolding |
/// | `Cut` | `-S--:SS--:cS--` | they shatter, and leave the gap |
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Story {
    /// Each comes after its inputs, and feeds one later step. The last gives the structure.
    pub steps: Vec<StoryStep>,
}

/// One action of a story, and what becomes of the parts of its result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StoryStep {
    pub action: Action,
    /// The earlier steps whose results it takes.
    pub inputs: Vec<usize>,
    pub shape: Shape,
    pub effects: Effects,
    /// The parts that end in the story's last shape. The others are scaffolding.
    pub lasting: Wide,
    /// The crystals that shatter later, each group with the step at which it does.
    pub shattered_later: Vec<(usize, Wide)>,
}

/// The simplest story that is found for a shape's structure. Its effort is fixed, so it is the same on every run.
///
/// There is none for a shape without crystals, or for a factory that lacks the usual start shapes or operations.
pub(crate) fn tell(shape: &Shape, factory: &Factory, budget: &Budget) -> Option<Story> {
    let is_usual = factory.from.is_none() && OpSet::default().iter().all(|op| factory.ops.has(op));
    let (grid, target) = (&Grid::<Wide>::new(shape.board()), shape.form::<Wide>());
    if !is_usual || target.crystals().none() {
        return None;
    }
    let deadline = budget.deadline().at_least(BUILDING_TIME);
    let draft = Derivation::of_moves(grid, &build(grid.board, target, &deadline)?, target)?;
    Some(Story::of(grid, &simplify(grid, draft, &budget.cancel)))
}

fn build(board: Board, form: Form<Wide>, deadline: &Deadline) -> Option<Vec<Move<Wide>>> {
    with_grid!(board, grid => {
        let (mut construction, form) = (Construction::new(grid), form.map(|plane| Word::from_wide(&plane)));
        craft::build(&mut construction, form, Grain::Coarse, deadline)?;
        let widened = |step: &Move<_>| Move { op: step.op, inputs: step.inputs.map(Form::widen) };
        Some(construction.moves(&[form]).iter().map(widened).collect())
    })
}

impl Story {
    fn of(grid: &Grid<Wide>, derivation: &Derivation) -> Self {
        let mut story = Self { steps: Vec::new() };
        let last = story.add(grid, derivation);
        story.steps[last].lasting = derivation.form.filled();
        for index in (0..=last).rev() {
            let (earlier, [step, ..]) = story.steps.split_at_mut(index) else { break };
            for &input in &step.inputs {
                let input = &mut earlier[input];
                let form = input.shape.form::<Wide>();
                // A pin that becomes a crystal is a part no longer.
                let parts = if step.action == Action::Grow { form.firm } else { form.filled() };
                let before = |cells| step.effects.before(grid, cells) & parts;
                let shattered_later = step.shattered_later.iter().map(|&(end, cells)| (end, before(cells)));
                input.lasting = before(step.lasting);
                input.shattered_later =
                    shattered_later.chain([(index, step.effects.shattered)]).filter(|(_, cells)| cells.any()).collect();
                input.shattered_later.reverse();
            }
        }
        story
    }

    fn add(&mut self, grid: &Grid<Wide>, derivation: &Derivation) -> usize {
        let inputs = derivation.inputs.iter().map(|input| self.add(grid, input)).collect();
        let effects = match (derivation.action, &derivation.inputs[..]) {
            (Action::Cut(side), [input]) => Effects::of_cut(grid, input.form, side),
            (Action::Push, [input]) => Effects::of_push(grid, input.form),
            _ => Effects::default(),
        };
        let shape = Shape::bare(grid.board, derivation.form);
        self.steps.push(StoryStep {
            action: derivation.action,
            inputs,
            shape,
            effects,
            lasting: Wide::ZERO,
            shattered_later: vec![],
        });
        self.steps.len() - 1
    }

    pub(crate) fn shape(&self) -> &Shape {
        &self.steps[self.steps.len() - 1].shape
    }
}

#[cfg(test)]
mod tests;
