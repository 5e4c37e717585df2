//! The two questions, for any shape and factory: can it be made, and in how few steps?
//!
//! Short notation in the usual factory goes to `craft` and `search`. Everything else is a `Job`: see docs/colour.md.

mod anneal;
mod bare;
mod catalogue;
mod closure;
mod draft;
mod exact;
mod explore;
mod footprint;
mod four_layers;
mod graph;
mod job;
mod obstacle;
mod question;
mod rewrite;
mod rounds;
mod simple;
mod task;
mod tinted;
mod want;
mod ways;

use crate::budget::{Budget, Cancel, Deadline};
use crate::craft::{self, Answer, Verdict};
use crate::recipe::{Factory, Recipe};
use crate::search::Engine;
use crate::shape::{Colour, Grid, Kind, Shape, Word, with_grid};
use obstacle::{explain_structure, screen};
use question::{Question, construction_deadline};
use std::sync::LazyLock;
use std::time::Duration;

pub use crate::search::Progress;
pub use simple::{CraftError, craft_sequence, is_craftable};

/// A deadline that is known to have passed without a look at the clock.
static AT_ONCE: LazyLock<Deadline> = LazyLock::new(|| {
    let cancel = Cancel::default();
    cancel.raise();
    Deadline::after(Duration::ZERO, &cancel)
});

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
    #[inline]
    pub fn answer(&self, shape: &Shape, factory: &Factory, budget: &Budget) -> Answer {
        if factory.is_standard() {
            with_grid!(factory.board, grid => match craft::answer(grid, shape.form(), &AT_ONCE) {
                Answer::True if looks_come_free(grid, shape) => return Answer::True,
                Answer::False => return Answer::False,
                Answer::True | Answer::Unknown => {}
            });
        }
        self.craftable(shape, factory, budget).answer
    }

    pub fn craftable(&self, shape: &Shape, factory: &Factory, budget: &Budget) -> Verdict {
        let deadline = construction_deadline(budget);
        if factory.is_standard() && !shape.is_in_game_notation() {
            return explain_structure(shape, &deadline);
        }
        let factory = in_notation(factory, shape.is_in_game_notation());
        let structure = match screen(shape, &factory, &deadline) {
            Err(verdict) => return verdict,
            Ok(structure) => structure.filter(|verdict| verdict.answer == Answer::True && factory.is_standard()),
        };
        let in_colour = |verdict: &Verdict| {
            let (structure, reason) = (shape.structure(), &verdict.reason);
            let reason =
                format!("its structure, {structure}, takes these types and colours, and can be made: {reason}");
            Verdict { reason, ..verdict.clone() }
        };
        if let Some(verdict) =
            structure.as_ref().filter(|_| with_grid!(factory.board, grid => looks_come_free(grid, shape)))
        {
            return in_colour(verdict);
        }
        let targets = std::slice::from_ref(shape);
        let question = Question { engine: &self.engine, targets, factory: &factory, budget, report: &|_| {} };
        match (question.any_recipe(&deadline).map(|recipe| recipe.steps().len()), structure) {
            (Ok(_), Some(verdict)) => in_colour(&verdict),
            (Ok(0), None) => Verdict::new(Answer::True, "it is a start shape"),
            (Ok(_), None) => Verdict::new(Answer::True, "a recipe for it was found in this factory"),
            (Err(verdict), Some(_)) => Verdict {
                reason: format!("its structure can be made, but for these colours {}", verdict.reason),
                ..verdict
            },
            (Err(verdict), None) => verdict,
        }
    }

    /// One recipe that makes all of `targets`, or why there is none. When cancelled, the best so far.
    pub fn solve(
        &self,
        targets: &[Shape],
        factory: &Factory,
        budget: &Budget,
        report: &(dyn Fn(Progress) + Sync),
    ) -> Result<Solution, Verdict> {
        let factory = &in_notation(factory, targets.iter().any(Shape::is_in_game_notation));
        Question { engine: &self.engine, targets, factory, budget, report }.solve()
    }
}

/// Whether any recipe of the structure in the usual factory can be given the shape's types and colours.
///
/// Each solid comes from a raw shape that can be chosen and painted first. Only crystals can be bound to be alike.
#[inline]
fn looks_come_free<W: Word>(grid: &Grid<W>, shape: &Shape) -> bool {
    shape.looks().is_none_or(|looks| {
        let form = shape.form::<W>();
        let look = |place: u32| looks[place as usize];
        let raw = Kind::raw(grid.board.parts());
        form.firm.places().all(|place| look(place).colour != Colour::Black)
            && form.solids().places().all(|place| raw.contains(&look(place).kind))
            && form.crystals().places().all(|place| look(place).colour == look(form.crystals().lowest()).colour)
    })
}

/// The factory for targets in one notation. A short code asks about structure alone, so any start shape serves it.
fn in_notation(factory: &Factory, is_in_game_notation: bool) -> Factory {
    let convert = |start: &Shape| {
        if is_in_game_notation { start.is_in_game_notation().then(|| start.clone()) } else { Some(start.structure()) }
    };
    let from = factory.from.as_ref().map(|from| from.iter().filter_map(convert).collect());
    Factory { board: factory.board, from, ops: factory.ops }
}
