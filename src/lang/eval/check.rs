//! Records the operations that a script runs, to replay them as a recipe.

use super::Machine;
use crate::lang::error::{Result, ScriptError};
use crate::lang::source::{Source, Span};
use crate::lang::value::STEP_BYTES;
use crate::lang::value::memory::Charge;
use crate::recipe::{Factory, Recipe, ReplayError, Step};
use std::mem;
use std::rc::Rc;

#[derive(Default)]
pub struct Checker {
    recipes: Vec<Recipe>,
    /// The factory of `steps`. What another factory made is not at hand in this one.
    factory: Factory,
    steps: Vec<Step>,
    places: Vec<(Rc<Source>, Span)>,
    /// The number of steps in all the recipes.
    recorded: usize,
    charge: Charge,
}

impl Machine<'_> {
    /// Tells the checker, if there is one, of an operation that the script ran.
    pub fn record(&mut self, step: Step, span: Span) -> Result<()> {
        let factory = self.checker.as_ref().map(|_| self.factory()).transpose()?;
        let (Some(checker), Some(factory)) = (&mut self.checker, factory) else { return Ok(()) };
        if factory != checker.factory {
            checker.replay()?;
            checker.factory = factory;
        }
        checker.steps.push(step);
        checker.places.push((self.source.clone(), span));
        checker.recorded += 1;
        checker.charge.set(checker.recorded * STEP_BYTES);
        Ok(())
    }
}

impl Checker {
    /// The recipes that were recorded, or else the recipe of no steps on `factory`.
    pub fn finish(mut self, factory: &Factory) -> Result<Vec<Recipe>> {
        self.replay()?;
        if self.recipes.is_empty() {
            self.recipes.push(Recipe::replay(factory, &[], Vec::new()).map_err(ScriptError::new)?);
        }
        Ok(self.recipes)
    }

    fn replay(&mut self) -> Result<()> {
        let (steps, places) = (mem::take(&mut self.steps), mem::take(&mut self.places));
        let Some(targets) = steps.last().map(|last| last.outputs.clone()) else { return Ok(()) };
        let recipe = Recipe::replay(&self.factory, &targets, steps).map_err(|fault| {
            let (step, help) = match &fault {
                ReplayError::Forbidden { step, op } => (*step, Some(format!("`set ops +{}` allows it", op.name()))),
                ReplayError::NotMade { step, .. } | ReplayError::Wrong { step } => (*step, None),
                ReplayError::Missing(_) => (places.len() - 1, None),
            };
            ScriptError::new(fault).help(help).at(&places[step].0, places[step].1)
        })?;
        self.recipes.push(recipe);
        Ok(())
    }
}
