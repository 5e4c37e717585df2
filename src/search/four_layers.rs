//! The default board has five layers and the game's normal one has four. This tells a player when that matters.

use super::Solution;
use crate::budget::Budget;
use crate::craft::Truth;
use crate::recipe::{Factory, Recipe, Step};
use crate::shape::{Board, Shape};

/// The same factory on four layers, if the question is about game codes on the default board and its start shapes fit.
fn lowered(factory: &Factory, shapes: &[Shape]) -> Option<Factory> {
    if !shapes.iter().all(Shape::is_in_game_notation) || factory.board != Board::default() {
        return None;
    }
    factory.on(Board::new(4, factory.board.parts()).ok()?)
}

/// The answer on four layers, for a game code on the default board whose `answer` there is another.
///
/// A shape of five layers cannot be made on four.
pub(crate) fn answer_on_four_layers(shape: &Shape, answer: Truth, factory: &Factory, budget: &Budget) -> Option<Truth> {
    let factory = lowered(factory, std::slice::from_ref(shape)).filter(|_| answer != Truth::Unknown)?;
    let other = shape.on(factory.board).map_or(Truth::False, |shape| super::answer(&shape, &factory, budget));
    (other != answer && other != Truth::Unknown).then_some(other)
}

impl Solution {
    /// Whether this recipe for game codes relies on the default board's fifth layer.
    pub(crate) fn needs_fifth_layer(&self) -> bool {
        let replay = |factory: &Factory| {
            let lower = |step: &Step| Step::run(step.op, Shape::all_on(&step.inputs, factory.board)?, step.colour).ok();
            let steps = self.recipe.steps().iter().map(lower).collect::<Option<_>>()?;
            Recipe::replay(factory, &Shape::all_on(self.recipe.targets(), factory.board)?, steps).ok()
        };
        lowered(self.recipe.factory(), self.recipe.targets()).is_some_and(|factory| replay(&factory).is_none())
    }
}
