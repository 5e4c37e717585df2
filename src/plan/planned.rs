//! What the search for a plan comes to.

use super::bound::Bounds;
use super::line::Plan;
use super::order::{Height, Order};
use super::preference::{Objective, is_same};
use crate::shape::Board;
use serde::{Deserialize, Serialize};

/// A line for one height is worth the player's notice if it costs no more than this share of the one for both.
pub(super) const MUCH_CHEAPER: f64 = 0.9;

/// A plan, and how much cheaper one could be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Planned {
    pub plan: Plan,
    pub objective: Objective,
    /// No plan at this rate has less of the objective than this.
    pub lower_bound: f64,
    /// If the highest rate was asked for: no plan makes more targets a minute than this.
    pub upper_rate: Option<f64>,
    /// `Open` if the plan has to hold on several boards.
    pub height: Height,
    /// The boards for which a line was found that holds on no other, each with its cost.
    pub rivals: Vec<(Board, f64)>,
}

impl Planned {
    /// With the bounds that need no search.
    pub(crate) fn new(plan: Plan, order: &Order) -> Self {
        Self::within(plan, order, &Bounds::new(order))
    }

    /// As `new`, for a plan from elsewhere. There is none unless it is one for `order`.
    pub(crate) fn admitted(plan: Plan, order: &Order) -> Option<Self> {
        let lowest = order.on_lowest_board();
        lowest.is_met_by(&plan).then(|| Self::new(plan, &lowest))
    }

    pub(super) fn within(plan: Plan, order: &Order, bounds: &Bounds) -> Self {
        let Order { objective, height, .. } = *order;
        let upper_rate = order.is_for_highest_rate.then(|| bounds.upper_rate(order));
        Self {
            lower_bound: bounds.lower(objective, plan.size()),
            plan,
            objective,
            upper_rate,
            height,
            rivals: Vec::new(),
        }
    }

    /// The boards that it was made for.
    pub(crate) fn boards(&self) -> Vec<Board> {
        if self.height == Height::Open { self.plan.boards() } else { vec![self.plan.factory().board] }
    }

    /// The rivals that would save much, were their board named.
    pub(crate) fn much_cheaper(&self) -> impl Iterator<Item = (Board, f64)> {
        self.rivals.iter().copied().filter(|&(_, cost)| cost <= MUCH_CHEAPER * self.cost())
    }

    pub(crate) fn cost(&self) -> f64 {
        self.plan.cost(self.objective)
    }

    pub(crate) fn is_minimal(&self) -> bool {
        is_same(self.cost(), self.lower_bound)
    }

    /// Whether the highest rate is wanted, and the line takes nothing that is limited.
    pub(crate) fn is_unlimited(&self) -> bool {
        self.upper_rate.is_some()
            && self.plan.supplies().iter().all(|supply| self.plan.game().limit(&supply.shape).is_none())
    }

    /// False while a higher rate is wanted, and may be possible.
    pub(crate) fn is_rate_settled(&self) -> bool {
        self.upper_rate.is_none_or(|upper| is_same(upper, self.plan.per_minute(1.0)))
    }
}
