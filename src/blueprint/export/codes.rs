//! Types and colours for a plan in short notation, which has none.

use crate::physics::Op;
use crate::plan::{ANY_PAINT, Plan};
use crate::shape::{Kind, Look, Shape, Wide};
use rustc_hash::FxHashMap;

/// What the ends of a plan's blueprint are labelled with.
pub(super) struct Codes {
    /// For each of the plan's supplies, as the game can give it.
    pub supplies: Vec<Shape>,
    /// What comes out for each target. It stays in short notation if its types or colours can vary.
    pub made: Vec<Shape>,
}

impl Codes {
    /// A bare supply becomes the first of `starts` that has its structure, or else circles or hexagons.
    pub(super) fn of(plan: &Plan, starts: &[Shape]) -> Self {
        let dressed = |shape: &Shape| {
            let mut starts = starts.iter().filter_map(|start| start.on(shape.board()));
            let given = starts.find(|start| start.is_in_game_notation() && start.structure() == *shape);
            let look = Look { kind: Kind::raw(shape.board().parts())[0], ..Look::default() };
            match given {
                _ if shape.is_in_game_notation() => shape.clone(),
                Some(given) => given,
                None => Shape::dressed(shape.board(), shape.form::<Wide>(), |_| look),
            }
        };
        let supplies: Vec<_> = plan.supplies().iter().map(|supply| dressed(&supply.shape)).collect();
        let actual = actual_shapes(plan, &supplies);
        let made = |made: &Shape| actual.get(made).cloned().flatten().unwrap_or_else(|| made.clone());
        Self { made: plan.targets().iter().map(|target| made(&target.made)).collect(), supplies }
    }
}

/// What each of the plan's shapes is when made of `supplies`, unless two stages dress one structure differently.
fn actual_shapes<'a>(plan: &'a Plan, supplies: &[Shape]) -> FxHashMap<&'a Shape, Option<Shape>> {
    let planned = plan.supplies().iter().map(|supply| &supply.shape);
    let mut actual: FxHashMap<&Shape, Option<Shape>> = planned.zip(supplies.iter().cloned().map(Some)).collect();
    for step in plan.stages().iter().map(|stage| &stage.step) {
        let inputs: Option<Vec<_>> = step.inputs.iter().map(|input| actual.get(input)?.clone()).collect();
        let colour = step.colour.or((step.op == Op::CrystalGenerator).then_some(ANY_PAINT));
        let results = inputs.and_then(|inputs| Shape::apply(step.op, &inputs, colour).ok());
        for (place, planned) in step.outputs.iter().enumerate() {
            let result = results.as_ref().map(|results| &results[place]);
            actual.entry(planned).or_insert_with(|| result.cloned()).take_if(|known| Some(&*known) != result);
        }
    }
    actual
}
