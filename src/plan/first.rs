//! The recipe that the search for a plan starts from, or why there can be no plan.

use super::bound::Bounds;
use super::order::{Height, Order};
use super::rate::Rate;
use crate::budget::Budget;
use crate::craft::{Reason, Truth, Verdict};
use crate::recipe::Recipe;
use crate::search::{self, Search};
use crate::shape::{Board, Shape};
use crate::text::{listed, rounded, strings};

/// Why an order has no plan.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum NoPlan {
    /// A goal cannot be made, or that is not known.
    Verdict(Verdict),
    /// The height is open. The goal can be made on these boards, but no one line was found for all that it may be.
    NeedsHeight(Box<Shape>, Vec<Board>),
    /// The highest rate is asked for, and a line was found that no supply limits.
    Unlimited,
    /// No line keeps to the game, or none was found. The text says what stands in the way.
    Beyond(String),
}

impl From<Verdict> for NoPlan {
    fn from(verdict: Verdict) -> Self {
        Self::Verdict(verdict)
    }
}

/// A recipe for the one goal of `order`, with the search that found it if that can go on.
pub(super) fn recipe(order: &Order, budget: &Budget) -> Result<(Recipe, Option<Box<dyn Search>>), NoPlan> {
    let (goal, deadline) = (&order.goals[0].0, budget.deadline());
    if let Some(verdict) = order.game.locked.unmixed(goal, &order.factory) {
        return Err(verdict.into());
    } else if order.height == Height::Given {
        // The other threads are the lanes'.
        let solving = search::start(&order.shapes(), &order.factory, &Budget { threads: 1, ..budget.clone() })?;
        return Ok((solving.solution()?.recipe, Some(solving)));
    }
    let recipe = search::recipe_for_any_height(goal, &order.factory, budget);
    Ok((recipe.ok_or_else(|| obstacle(order, &Budget { time: deadline.remaining(), ..budget.clone() }))?, None))
}

/// Why no recipe was found that holds on every board that the player may have.
fn obstacle(order: &Order, budget: &Budget) -> NoPlan {
    let judge = |order: Order| (order.factory.board, search::craftable(&order.goals[0].0, &order.factory, budget));
    let (makers, others): (Vec<_>, Vec<_>) =
        order.by_board().into_iter().map(judge).partition(|(_, verdict)| verdict.answer == Truth::True);
    // `false` must hold on every board.
    match others.into_iter().map(|(_, verdict)| verdict).max_by_key(|verdict| verdict.answer == Truth::Unknown) {
        _ if budget.cancel.is_raised() => Verdict::from(Reason::Interrupted).into(),
        Some(verdict) if makers.is_empty() => verdict.into(),
        _ => NoPlan::NeedsHeight(order.goals[0].0.clone().into(), makers.into_iter().map(|(board, _)| board).collect()),
    }
}

/// Refuses rates that the supplies cannot meet.
pub(super) fn check_supplies(order: &Order, bounds: &Bounds) -> Result<(), NoPlan> {
    let upper = if order.game.limits.is_empty() { f64::INFINITY } else { bounds.upper_rate(order) };
    let least = if order.is_for_highest_rate { Rate::LEAST } else { order.rate() };
    if upper >= least * (1.0 - 1e-9) {
        return Ok(());
    }
    let (scarce, share) = (listed(&strings(bounds.scarce(order)), "and"), upper / order.rate());
    Err(NoPlan::Beyond(match order.goals[..] {
        _ if upper < Rate::LEAST => format!("it cannot be made without {scarce}, and the supply has none to spare"),
        [_] => format!(
            "the supply of {scarce} allows at most {} a minute; ask for less, or for `rate max`",
            rounded(upper, f64::floor)
        ),
        _ => format!(
            "the supply of {scarce} allows at most {}% of these rates; ask for less",
            rounded(100.0 * share, f64::floor)
        ),
    }))
}
