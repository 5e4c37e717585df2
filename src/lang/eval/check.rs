//! Records the operations that a script runs, to replay them as a recipe.

use super::Machine;
use crate::lang::error::{Result, ScriptError};
use crate::lang::source::{Source, Span};
use crate::lang::syntax::tree::{Expr, Kind, Statement};
use crate::lang::value::STEP_BYTES;
use crate::lang::value::memory::Charge;
use crate::recipe::{Factory, Recipe, ReplayError, Step};
use crate::shape::Shape;
use indexmap::IndexSet;
use rustc_hash::FxHashSet;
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
    /// Refuses quoted text that was not read as steps, since it would pass unchecked.
    pub fn screen(source: &Source, statements: &[Statement]) -> Result<()> {
        let is_text = |expr: &Expr| matches!(expr.kind, Kind::String(_));
        let unread = statements.iter().find_map(|statement| match statement {
            Statement::Bare(list @ Expr { kind: Kind::List(items), .. }) if items.iter().any(is_text) => Some(list),
            Statement::Bare(single) if is_text(single) => Some(single),
            _ => None,
        });
        let help = "each quoted step needs an operation, an arrow and a result: \"rotate(SS--) -> -SS-\"";
        let fault = ScriptError::new("this text cannot be checked as a recipe").help(help.to_owned());
        unread.map_or(Ok(()), |expr| Err(fault.at(source, expr.span)))
    }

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
        if steps.is_empty() {
            return Ok(());
        }
        let recipe = Recipe::replay(&self.factory, &end_products(&steps), steps).map_err(|fault| {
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

/// The results of each step that no later step uses.
fn end_products(steps: &[Step]) -> Vec<Shape> {
    let (mut used, mut last_steps) = (FxHashSet::default(), Vec::new());
    for step in steps.iter().rev() {
        if !step.outputs.iter().any(|output| used.contains(output)) {
            last_steps.push(step);
        }
        used.extend(&step.inputs);
    }
    let products: IndexSet<_> = last_steps.iter().rev().flat_map(|step| &step.outputs).collect();
    products.into_iter().cloned().collect()
}
