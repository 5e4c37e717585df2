//! Which of two plans is the better.

use super::line::Plan;
use crate::text::measured;
use serde::{Deserialize, Serialize};

/// What a stage must save, in machines for one belt, to be worth its belts. Less is lost in rounding up to whole ones.
pub(super) const STAGE_COST: f64 = 0.03;

/// The figure to minimise. The other breaks ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Objective {
    #[default]
    Machines,
    Raw,
}

impl Objective {
    pub(crate) const ALL: [Self; 2] = [Self::Machines, Self::Raw];

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    /// A cost in this figure, such as `2.5 machines a belt`.
    pub(crate) fn with_unit(self, cost: f64) -> String {
        match self {
            Self::Machines => measured(cost, "machine") + " a belt",
            Self::Raw => measured(cost, "raw shape") + " a target",
        }
    }

    pub(crate) fn other(self) -> Self {
        if self == Self::Raw { Self::Machines } else { Self::Raw }
    }
}

impl Plan {
    pub(crate) fn cost(&self, objective: Objective) -> f64 {
        Figures::of(self).get(objective)
    }
}

/// What a plan costs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Figures {
    pub machines: f64,
    pub raw: f64,
    pub stages: usize,
}

impl Figures {
    pub(super) fn of(plan: &Plan) -> Self {
        Self { machines: plan.machines(), raw: plan.raw(), stages: plan.stages().len() }
    }

    pub(super) fn get(self, objective: Objective) -> f64 {
        if objective == Objective::Raw { self.raw } else { self.machines }
    }
}

/// Whether two costs differ only by rounding.
pub(super) fn is_same(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-9 * a.min(b)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Preference {
    pub objective: Objective,
    pub lower_bound: f64,
    /// In machines for one belt.
    pub stage_cost: f64,
    /// Whether a step may lose parts above the board.
    pub may_overflow: bool,
}

impl Preference {
    /// The objective decides, with a little for each stage unless a plan meets the bound. Then the other figure does.
    pub(super) fn prefers(self, own: Figures, other: Figures) -> bool {
        let extra_stages = own.stages as f64 - other.stages as f64;
        let [first, second] =
            [self.objective, self.objective.other()].map(|figure| (own.get(figure), other.get(figure)));
        let outweighs = |(own, other), figure| {
            own + extra_stages * self.stage_cost / if figure == Objective::Raw { 16.0 } else { 1.0 } < other
        };
        match (is_same(first.0, first.1), is_same(second.0, second.1)) {
            (false, _) if is_same(first.0.min(first.1), self.lower_bound) => first.0 < first.1,
            (false, _) => outweighs(first, self.objective),
            (true, false) => outweighs(second, self.objective.other()),
            (true, true) => extra_stages < 0.0,
        }
    }
}
