//! The two questions, for any shape and factory: can it be made, and in how few steps?

mod four_layers;
mod simple;

use crate::budget::Budget;
use crate::craft::{self, Answer, Grain, Verdict};
use crate::recipe::{Factory, Plan, Recipe, Step, needed};
use crate::search::{Engine, Query};
use crate::shape::{Shape, with_grid};

pub use crate::search::Progress;
pub use simple::{CraftError, craft_sequence, is_craftable};

/// A recipe, and how much shorter one could be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub recipe: Recipe,
    /// No recipe has fewer steps than this.
    pub lower_bound: usize,
}

impl Solution {
    pub fn length(&self) -> usize {
        self.recipe.steps().len()
    }

    pub fn is_minimal(&self) -> bool {
        self.lower_bound == self.length()
    }
}

/// Answers questions, and keeps between them the work that does not depend on the target.
///
/// Every shape must be on the factory's board, and all of one question in one notation.
#[derive(Default)]
pub struct Solver {
    engine: Engine,
}

impl Solver {
    /// As `craftable`, without the cost of a reason.
    pub fn answer(&self, shape: &Shape, factory: &Factory, budget: &Budget) -> Answer {
        with_grid!(factory.board, grid => craft::answer(grid, shape.form(), &budget.deadline()))
    }

    pub fn craftable(&self, shape: &Shape, factory: &Factory, budget: &Budget) -> Verdict {
        with_grid!(factory.board, grid => craft::explain(grid, shape.form(), &budget.deadline()))
    }

    /// One recipe that makes all of `targets`, or why there is none. When cancelled, the best so far.
    pub fn solve(
        &self,
        targets: &[Shape],
        factory: &Factory,
        budget: &Budget,
        report: &(dyn Fn(Progress) + Sync),
    ) -> Result<Solution, Verdict> {
        let deadline = budget.deadline();
        with_grid!(factory.board, grid => {
            let forms: Vec<_> = targets.iter().map(Shape::form).collect();
            let mut plan = Plan::new(grid);
            let mut moves = Vec::new();
            for (target, &form) in targets.iter().zip(&forms) {
                let item = craft::build(&mut plan, form, Grain::Coarse, &deadline)
                    .ok_or_else(|| self.craftable(target, factory, budget))?;
                moves.extend(plan.moves(item));
            }
            let first = Some(needed(grid, &moves, &forms));
            let bounds = self.engine.shortest(Query { grid, targets: &forms, first, budget, deadline, report });
            let steps = bounds.best.iter().flatten().flat_map(|step| Step::from_move(factory.board, step)).collect();
            let recipe = Recipe::replay(factory, targets, steps).map_err(|fault| Verdict::new(Answer::Unknown, fault.to_string()))?;
            Ok(Solution { recipe, lower_bound: bounds.lower_bound })
        })
    }
}
