//! The default board has five layers and the game's normal one has four. This tells a player when that matters.

use super::{Solution, Solver};
use crate::budget::Budget;
use crate::craft::Answer;
use crate::recipe::{Factory, Recipe, Step};
use crate::shape::{Board, Shape};

/// The same factory and shapes on four layers, if they are game codes on the default board and fit.
fn lowered(factory: &Factory, shapes: &[Shape]) -> Option<(Factory, Vec<Shape>)> {
    if factory.board != Board::default() || !shapes.iter().all(Shape::is_dressed) {
        return None;
    }
    let board = Board::new(4, factory.board.parts()).ok()?;
    let from = match &factory.from {
        Some(from) => Some(all_on(board, from)?),
        None => None,
    };
    Some((Factory { board, from, ops: factory.ops }, all_on(board, shapes)?))
}

fn all_on(board: Board, shapes: &[Shape]) -> Option<Vec<Shape>> {
    shapes.iter().map(|shape| shape.on(board)).collect()
}

impl Solver {
    /// The answer on four layers, for a game code on the default board whose `answer` there is another.
    pub fn answer_on_four_layers(
        &self,
        shape: &Shape,
        answer: Answer,
        factory: &Factory,
        budget: &Budget,
    ) -> Option<Answer> {
        let (factory, shapes) = lowered(factory, std::slice::from_ref(shape)).filter(|_| answer != Answer::Unknown)?;
        Some(self.answer(&shapes[0], &factory, budget)).filter(|&other| other != answer && other != Answer::Unknown)
    }
}

impl Solution {
    /// Whether this recipe, for game codes that fit four layers, relies on the default board's fifth.
    pub fn needs_fifth_layer(&self) -> bool {
        lowered(self.recipe.factory(), self.recipe.targets()).is_some_and(|(factory, targets)| {
            let lower = |step: &Step| Step::run(step.op, all_on(factory.board, &step.inputs)?, step.colour).ok();
            let steps: Option<Vec<Step>> = self.recipe.steps().iter().map(lower).collect();
            steps.is_none_or(|steps| Recipe::replay(&factory, &targets, steps).is_err())
        })
    }
}
