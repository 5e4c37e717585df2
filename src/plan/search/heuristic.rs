//! The prices by which one pool chooses its ways. They are linear, and so only a guide to a cost in whole buildings.

use crate::physics::Op;
use crate::plan::bound::{Measure, measures};
use crate::plan::order::Order;
use crate::plan::paint::mixers_per_belt;
use crate::plan::preference::{Objective, STAGE_COST};
use crate::plan::rate::{EXTRACTORS_PER_BELT, Size, machines_per_belt};

/// The weight on the estimates, for each pool in turn.
const WEIGHTS: [f64; 4] = [1.3, 1.1, 1.7, 1.0];
/// The machines that one scarce start shape outweighs, for each pool in turn.
const SCARCE_PRICES: [f64; 5] = [200.0, 1.0, 40.0, 2000.0, 10.0];
/// The least price of a run and the price of a stage, in whole buildings, for each pool in turn.
const WHOLE_PRICES: [[f64; 2]; 3] = [[1.0, 0.1], [0.0, 0.5], [0.5, 0.25]];
/// The idle part of the last of several machines, once a program has shared the runs out well.
const USUAL_IDLE: f64 = 0.3;
/// At a lower rate, nearly every stage is one machine all the same.
const LEAST_BELTS: f64 = 0.1;

/// All prices are in machines for one belt of the target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Heuristic {
    /// The price of a start shape, and what a scarce one costs on top.
    pub supply: f64,
    pub scarcity: f64,
    /// The price of a stage.
    pub stage: f64,
    /// The part of a run that each of its results pays for, if both are of use. Whole machines seldom halve.
    pub twin_share: f64,
    /// Above 1, the search sooner follows a way to its end than tries another.
    pub weight: f64,
    /// The line in which buildings are whole, unless they count in fractions.
    pub size: Option<Size>,
    /// For each operation, the price of a run, and what of that pays for its machines and mixers in fractions.
    prices: [f64; Op::ALL.len()],
    loads: [f64; Op::ALL.len()],
}

impl Heuristic {
    /// For a lane's pool after so many `restarts`. Each lane goes through the choices from another start.
    pub(super) fn new(order: &Order, rate: f64, lane: u32, restarts: u32) -> Self {
        let pick = |choices: &[f64]| choices[(restarts + 2 * lane) as usize % choices.len()];
        let is_scarce = !order.game.limits.is_empty() && (restarts + lane).is_multiple_of(2);
        let prices = Op::ALL.map(machines_per_belt);
        let in_fractions = Self {
            // A little on each start shape makes raw shapes break the ties.
            supply: EXTRACTORS_PER_BELT + if order.objective == Objective::Raw { pick(&SCARCE_PRICES) } else { 0.05 },
            scarcity: if is_scarce { pick(&SCARCE_PRICES) } else { 0.0 },
            stage: STAGE_COST,
            twin_share: 0.5,
            weight: pick(&WEIGHTS),
            size: None,
            prices,
            loads: prices,
        };
        if order.objective != Objective::Buildings {
            return in_fractions;
        }
        let (size, turn) = (order.game.size(rate), (restarts + lane) as usize);
        let shown = Vec::from_iter(order.goals.iter().flat_map(|goal| measures(&goal.0)));
        let loads = Op::ALL.map(|op| size.per_belt(op) + mixers(&shown, op));
        // Lines of many rare steps are found only in fractions, and are seldom of use at a low rate.
        if turn % if size.belts < 0.5 { 4 } else { 2 } == 1 {
            return Self { prices: loads, loads, ..in_fractions };
        }
        let [least, stage] = WHOLE_PRICES[turn % WHOLE_PRICES.len()].map(|price| price / size.belts.max(LEAST_BELTS));
        Self {
            stage: stage.max(STAGE_COST),
            // A machine whose price is its least gains little from running half as often.
            twin_share: (least / 5.0).clamp(0.5, 0.8),
            size: Some(size),
            prices: loads.map(|load| load.max(least)),
            loads,
            ..in_fractions
        }
    }

    #[inline]
    pub(super) fn price(&self, op: Op) -> f64 {
        self.prices[op as usize]
    }

    /// The cost of one run, where its stage takes `runs` of them.
    pub(super) fn slope(&self, op: Op, runs: f64) -> f64 {
        let Some(size) = self.size else { return self.price(op) + self.stage / runs };
        let belts = size.belts.max(LEAST_BELTS);
        let idle = Size { belts, ..size }.machines(op, runs) as f64 / belts - size.per_belt(op) * runs;
        self.loads[op as usize] + (idle + STAGE_COST) / runs
    }

    /// As `slope`, for a new stage that may take about `runs`.
    pub(super) fn likely_slope(&self, op: Op, runs: f64) -> f64 {
        let Some(size) = self.size else { return self.slope(op, runs) };
        let belts = size.belts.max(LEAST_BELTS);
        let load = size.per_belt(op) * runs * belts;
        let idle = (1.0 - load).max(USUAL_IDLE * (load - 1.0).clamp(0.0, 1.0)) / belts;
        self.loads[op as usize] + (idle + STAGE_COST) / runs
    }
}

/// The mixers for one belt through `op`, as a mean over the colours that the goals show.
fn mixers(shown: &[(Measure, f64)], op: Op) -> f64 {
    let (mut runs, mut mixers) = (0.0, 0.0);
    for &(measure, amount) in shown {
        if let Measure::Runs(its, Some(colour)) = measure
            && its == op
        {
            (runs, mixers) = (runs + amount, mixers + amount * mixers_per_belt(op, colour));
        }
    }
    if runs > 0.0 { mixers / runs } else { 0.0 }
}
