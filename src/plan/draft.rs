//! Steps for the search to start from.

use super::line::{Plan, Stage};
use crate::physics::Op;
use crate::recipe::{Port, Recipe, Step};
use crate::shape::{Colour, Shape};
use rustc_hash::FxHashMap;

/// Stages in order that leave one target, not yet merged or checked.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Draft {
    pub stages: Vec<Stage>,
    /// What comes out for each goal.
    pub made: Vec<Shape>,
}

impl Draft {
    pub(super) fn of_plan(plan: &Plan) -> Self {
        Self { stages: plan.stages().into(), made: plan.targets().iter().map(|target| target.made.clone()).collect() }
    }

    /// A recipe for one goal as it stands: each step runs as often as the more wanted of its results is taken.
    pub(super) fn of_recipe(recipe: &Recipe) -> Self {
        let recipe = &with_primary_scaffolding(recipe).unwrap_or_else(|| recipe.clone());
        let (mut wanted, mut stages) = (FxHashMap::from_iter([(recipe.target_ports()[0], 1.0)]), Vec::new());
        for (node, step) in Vec::from_iter(recipe.graph().iter()).into_iter().rev() {
            let runs =
                [0, 1].iter().filter_map(|&output| wanted.remove(&Port::Output(node, output))).fold(0.0, f64::max);
            if runs > 0.0 {
                recipe.graph().inputs(node).iter().for_each(|&input| *wanted.entry(input).or_default() += runs);
                stages.push(Stage { step: step.clone(), runs });
            }
        }
        stages.reverse();
        Self { stages, made: recipe.targets().into() }
    }

    /// Lines side by side, each for its share of one target.
    pub(super) fn side_by_side<'a>(plans: impl Iterator<Item = (&'a Plan, f64)>) -> Self {
        let mut all = Self::default();
        for (plan, share) in plans {
            let Self { stages, made } = Self::of_plan(plan);
            all.stages.extend(stages.into_iter().map(|stage| Stage { runs: stage.runs * share, ..stage }));
            all.made.extend(made);
        }
        all
    }
}

/// The same recipe with red for its uncoloured crystals, if they are only scaffolding: no paint is dearer to mix.
fn with_primary_scaffolding(recipe: &Recipe) -> Option<Recipe> {
    let colour = |step: &Step| match (step.op, step.colour) {
        (Op::CrystalGenerator, Some(Colour::Uncolored)) => Some(Colour::Red),
        (_, colour) => colour,
    };
    let mut steps: Vec<Step> = Vec::new();
    for (node, step) in recipe.graph().iter() {
        let input = |&port: &Port| -> Shape {
            match port {
                Port::Start(_) => recipe.shape(port).clone(),
                Port::Output(node, output) => steps[node.index()].outputs[output].clone(),
            }
        };
        steps.push(Step::run(step.op, recipe.graph().inputs(node).iter().map(input).collect(), colour(step)).ok()?);
    }
    Recipe::replay(recipe.factory(), recipe.goals(), steps).ok()
}
