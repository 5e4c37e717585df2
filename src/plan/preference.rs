//! Which of two plans is the better.

use super::line::Plan;
use super::needs::Breach;
use crate::text::measured;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;

/// What a stage must save, in machines for one belt, to be worth its belts where machines count in fractions.
pub(super) const STAGE_COST: f64 = 0.03;

/// The figure to minimise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Objective {
    #[default]
    Buildings,
    Machines,
    Raw,
}

impl Objective {
    pub(crate) const ALL: [Self; 3] = [Self::Buildings, Self::Machines, Self::Raw];

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    /// A cost in this figure, such as `2.5 machines a belt`.
    pub(crate) fn with_unit(self, cost: f64) -> String {
        match self {
            Self::Buildings => measured(cost, "building"),
            Self::Machines => measured(cost, "machine") + " a belt",
            Self::Raw => measured(cost, "raw shape") + " a target",
        }
    }

    /// The figure that breaks its ties.
    pub(crate) fn other(self) -> Self {
        if self == Self::Raw { Self::Machines } else { Self::Raw }
    }
}

impl Plan {
    pub(crate) fn cost(&self, objective: Objective) -> f64 {
        match objective {
            Objective::Buildings => self.build().total as f64,
            Objective::Machines => self.machines(),
            Objective::Raw => self.raw(),
        }
    }
}

/// What a plan is judged by.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Figures {
    /// The locked things that it needs, and the start shapes that one target takes beyond their limits.
    pub excess: f64,
    pub rate: f64,
    /// The objective, and the figure that breaks its ties.
    pub cost: f64,
    pub other_cost: f64,
    pub stages: usize,
    /// In buildings for one belt, with a little for each stage.
    pub load: f64,
}

impl Figures {
    pub(super) fn of(plan: &Plan, objective: Objective) -> Self {
        let rate = plan.per_minute(1.0);
        let excess = |breach: &Breach| match breach {
            Breach::Locked(unlocks) => unlocks.iter().count() as f64,
            Breach::Overdrawn { taken, limit, .. } => (taken - limit) / rate,
        };
        let [cost, other_cost] = [objective, objective.other()].map(|figure| plan.cost(figure));
        let (excess, stages) = (plan.breaches().iter().map(excess).sum(), plan.stages().len());
        Self { excess, rate, cost, other_cost, stages, load: plan.load() + STAGE_COST * stages as f64 }
    }

    pub(super) fn is_lighter(self, other: Self) -> bool {
        self.by_demands(other).then(compare(self.load, other.load)).is_lt()
    }

    /// What comes before any cost: keeping to the game, and then a higher rate. `Less` is better.
    pub(super) fn by_demands(self, other: Self) -> Ordering {
        compare(self.excess, other.excess).then(compare(other.rate, self.rate))
    }
}

/// Whether two costs differ only by rounding.
pub(super) fn is_same(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-9 * a.min(b)
}

fn compare(a: f64, b: f64) -> Ordering {
    if is_same(a, b) { Ordering::Equal } else { a.total_cmp(&b) }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Preference {
    pub objective: Objective,
    pub lower_bound: f64,
}

impl Preference {
    /// A dearer plan is never preferred. In fractions, a cheaper one must also pay for its stages or meet the bound.
    pub(super) fn prefers(self, own: Figures, other: Figures) -> bool {
        let (by_stages, extra_stages) = (own.stages.cmp(&other.stages), own.stages as f64 - other.stages as f64);
        let pays = |own: f64, other: f64, figure| {
            own + extra_stages * STAGE_COST / if figure == Objective::Raw { 16.0 } else { 1.0 } < other
        };
        let (by_cost, by_other) = (compare(own.cost, other.cost), compare(own.other_cost, other.other_cost));
        match (own.by_demands(other), by_cost, by_other) {
            (by_demands, ..) if by_demands.is_ne() => by_demands.is_lt(),
            _ if self.objective == Objective::Buildings => {
                by_cost.then(by_stages).then(by_other).then(compare(own.load, other.load)).is_lt()
            }
            (_, Ordering::Greater, _) => false,
            (_, Ordering::Less, _) => is_same(own.cost, self.lower_bound) || pays(own.cost, other.cost, self.objective),
            (.., Ordering::Equal) => by_stages.is_lt(),
            _ => pays(own.other_cost, other.other_cost, self.objective.other()),
        }
    }
}
