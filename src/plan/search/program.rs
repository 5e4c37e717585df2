//! The linear program: how often to take each of some runs, so that no shape is overdrawn and the cost is least.

use super::pool::{ClassId, Pool, Run, ShapeId};
use crate::physics::Op;
use crate::plan::line::totals;
use crate::plan::rate::machines_per_belt;
use indexmap::IndexSet;
use microlp::{ComparisonOp, OptimizationDirection, Problem};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// How often a run is expected to be taken, if the plan so far has no such run.
const USUAL_RUNS: f64 = 0.4;

/// Results that count as trash, because they closed a loop: the operation, its inputs and the result, up to rotation.
#[derive(Default)]
pub(super) struct Discards(FxHashSet<(Op, [ClassId; 2], ClassId)>);

impl Discards {
    fn key(pool: &Pool, run: &Run, output: ShapeId) -> (Op, [ClassId; 2], ClassId) {
        (run.action.op, run.inputs.map(|input| pool[input].class), pool[output].class)
    }

    pub(super) fn add(&mut self, pool: &Pool, run: &Run, output: ShapeId) {
        self.0.insert(Self::key(pool, run, output));
    }

    fn has(&self, pool: &Pool, run: &Run, output: ShapeId) -> bool {
        run.inputs.contains(&output) || self.0.contains(&Self::key(pool, run, output))
    }
}

/// A row for each shape that is balanced, and a column for each run.
///
/// Any shape can also be bought, at what it costs on its own. A result that has no row is trash.
#[derive(Default)]
pub(super) struct LinearProgram {
    pub rows: IndexSet<ShapeId, FxBuildHasher>,
    pub columns: IndexSet<Run, FxBuildHasher>,
    pub discards: Discards,
    /// How often the plan so far takes each run. A stage's cost is spread over those, so rare runs tend to go.
    pub taken: FxHashMap<Run, f64>,
}

pub(super) struct Optimum {
    /// Counted as for a `Candidate`, except that it leaves out the stages behind the purchases.
    pub cost: f64,
    pub runs: Vec<(Run, f64)>,
    pub purchases: Vec<(ShapeId, f64)>,
    /// By row: what one more of the shape would save.
    pub prices: Vec<f64>,
}

/// Removes the solver's rounding from a simple fraction.
fn snapped(value: f64) -> f64 {
    const DENOMINATOR: f64 = 1024.0 * 27.0 * 5.0 * 7.0;
    let near = (value * DENOMINATOR).round() / DENOMINATOR;
    if (near - value).abs() < 1e-8 { near } else { value }
}

/// The cost of a shape on its own, with a guess at that of its stages. The same runs as columns are mostly cheaper.
fn purchase_price(pool: &Pool, id: ShapeId) -> f64 {
    pool[id].cost
        + (pool[id].cost - pool.heuristic.supply).max(0.0) * pool.heuristic.stage / pool.heuristic.supply * 4.0
}

impl LinearProgram {
    /// The cost of a run with the inputs that it buys, and how it changes each row.
    fn column(&self, pool: &Pool, run: &Run, mut change: impl FnMut(usize, f64)) -> f64 {
        let mut cost = machines_per_belt(run.action.op)
            + pool.heuristic.stage / self.taken.get(run).map_or(USUAL_RUNS, |&runs| runs.max(1e-3));
        for input in run.inputs() {
            match self.rows.get_index_of(input) {
                Some(row) => change(row, -1.0),
                None => cost += purchase_price(pool, *input),
            }
        }
        for output in run.outputs().iter().filter(|&&output| !self.discards.has(pool, run, output)) {
            self.rows.get_index_of(output).into_iter().for_each(|row| change(row, 1.0));
        }
        cost
    }

    /// What a run costs beyond the worth of its results. Below zero, it may improve the optimum.
    pub(super) fn reduced_cost(&self, pool: &Pool, run: &Run, prices: &[f64]) -> f64 {
        let mut worth = 0.0;
        let cost = self.column(pool, run, |row, change| worth += change * prices[row]);
        cost - worth
    }

    /// `None` if the solver fails.
    pub(super) fn solve(&self, pool: &mut Pool, made: ShapeId) -> Option<Optimum> {
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        let mut terms = vec![Vec::new(); self.rows.len()];
        let (mut runs, mut purchases) = (Vec::new(), Vec::new());
        for run in &self.columns {
            let mut changes = Vec::new();
            let cost = self.column(pool, run, |row, change| changes.push((row, change)));
            if cost.is_finite() {
                let variable = problem.add_var(cost, (0.0, f64::INFINITY));
                runs.push((*run, variable));
                for (row, change) in changes {
                    match terms[row].last_mut() {
                        Some((last, sum)) if *last == variable => *sum += change,
                        _ => terms[row].push((variable, change)),
                    }
                }
            }
        }
        for (&id, mut terms) in self.rows.iter().zip(terms) {
            if pool[id].cost.is_finite() {
                let variable = problem.add_var(purchase_price(pool, id), (0.0, f64::INFINITY));
                purchases.push((id, variable));
                terms.push((variable, 1.0));
            }
            problem.add_constraint(terms, ComparisonOp::Ge, if id == made { 1.0 } else { 0.0 });
        }
        pool.work += 12 * (self.rows.len() + self.columns.len()) as u64;
        let solution = problem.solve().ok()?.into_solution().ok()?;
        pool.work += solution.stats().lp_iterations * (20 + self.rows.len() as u64 / 4);
        let value = |variable| Some(snapped(solution.var_value(variable))).filter(|&value| value > 0.0);
        let runs: Vec<_> = runs.into_iter().filter_map(|(run, variable)| Some((run, value(variable)?))).collect();
        let purchases = purchases.into_iter().filter_map(|(id, variable)| Some((id, value(variable)?)));
        let inputs = runs.iter().flat_map(|(run, times)| run.inputs().iter().map(|&input| (input, *times)));
        let purchases = totals(purchases.chain(inputs.filter(|(input, _)| !self.rows.contains(input))));
        let cost = runs
            .iter()
            .map(|(run, times)| machines_per_belt(run.action.op) * times + pool.heuristic.stage)
            .sum::<f64>()
            + purchases.iter().map(|&(id, amount)| pool[id].cost * amount).sum::<f64>();
        Some(Optimum { cost, runs, purchases, prices: solution.duals()?.to_vec() })
    }
}
