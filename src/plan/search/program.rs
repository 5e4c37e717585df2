//! The linear program: how often to take each of some runs, so that no shape is overdrawn and the cost is least.

use super::pool::{ClassId, Pool, Run, ShapeId};
use crate::physics::Op;
use crate::plan::line::totals;
use indexmap::IndexSet;
use microlp::{ComparisonOp, OptimizationDirection, Problem, Solution, SolveOptions, Variable};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// The price of one start shape beyond its limit.
const OVERDRAFT: f64 = 20_000.0;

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
    /// What must be left of a row. Less than nothing is a result from outside the program.
    pub demands: FxHashMap<ShapeId, f64>,
    /// The most that may be bought of some start shapes.
    pub limits: Vec<(ShapeId, f64)>,
    /// Whether to buy as small a share of the limits as can be, for the sake of a higher rate.
    pub spares_limits: bool,
    /// How often the plan so far takes each run. A stage's cost is spread over those, so rare runs tend to go.
    pub taken: FxHashMap<Run, f64>,
    /// How often any other run is expected to be taken.
    pub usual_runs: f64,
}

pub(super) struct Optimum {
    pub runs: Vec<(Run, f64)>,
    pub purchases: Vec<(ShapeId, f64)>,
    /// By row: what one more of the shape would save.
    pub prices: Vec<f64>,
}

/// The variables of a program: how often each run is taken, and how much is bought of each row.
pub(super) struct Amounts {
    pub runs: Vec<(Run, Variable)>,
    pub purchases: Vec<(ShapeId, Variable)>,
}

/// Removes the solver's rounding from a simple fraction.
fn snapped(value: f64) -> f64 {
    const DENOMINATOR: f64 = 1024.0 * 27.0 * 5.0 * 7.0;
    let near = (value * DENOMINATOR).round() / DENOMINATOR;
    if (near - value).abs() < 1e-10 { near } else { value }
}

/// The cost of a shape on its own, with a guess at that of its stages. The same runs as columns are mostly cheaper.
fn purchase_price(pool: &Pool, id: ShapeId) -> f64 {
    let (node, heuristic) = (&pool[id], &pool.heuristic);
    if node.stages == 0.0 {
        return node.cost;
    }
    node.cost + (node.cost - heuristic.supply).max(0.0) * heuristic.stage / heuristic.supply * 4.0
}

impl LinearProgram {
    /// How a run changes each row.
    fn changes(&self, pool: &Pool, run: &Run) -> impl Iterator<Item = (usize, f64)> {
        let kept = run.outputs().iter().filter(|&&output| !self.discards.has(pool, run, output));
        let changes = run.inputs().iter().map(|input| (input, -1.0)).chain(kept.map(|output| (output, 1.0)));
        changes.filter_map(|(id, change)| Some((self.rows.get_index_of(id)?, change)))
    }

    /// The cost of a run, with the inputs that it buys.
    fn cost(&self, pool: &Pool, run: &Run) -> f64 {
        let (heuristic, op) = (&pool.heuristic, run.action.op);
        let own = match self.taken.get(run) {
            Some(runs) => heuristic.slope(op, runs.max(1e-3)),
            None => heuristic.likely_slope(op, self.usual_runs),
        };
        let bought = run.inputs().iter().filter(|input| !self.rows.contains(*input));
        own + bought.map(|&input| purchase_price(pool, input)).sum::<f64>()
    }

    /// What a run costs beyond the worth of its results. Below zero, it may improve the optimum.
    pub(super) fn reduced_cost(&self, pool: &Pool, run: &Run, prices: &[f64]) -> f64 {
        self.cost(pool, run) - self.changes(pool, run).map(|(row, change)| change * prices[row]).sum::<f64>()
    }

    /// The rows, over the `columns` and the purchases whose cost is finite.
    pub(super) fn balances(
        &self,
        pool: &Pool,
        columns: impl Iterator<Item = (Run, f64)>,
        price: impl Fn(ShapeId) -> f64,
    ) -> (Problem, Amounts) {
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        let (mut terms, mut runs, mut purchases) = (vec![Vec::new(); self.rows.len()], Vec::new(), Vec::new());
        for (run, cost) in columns.filter(|column| column.1.is_finite()) {
            let variable = problem.add_var(cost, (0.0, f64::INFINITY));
            runs.push((run, variable));
            for (row, change) in self.changes(pool, &run) {
                match terms[row].last_mut() {
                    Some((last, sum)) if *last == variable => *sum += change,
                    _ => terms[row].push((variable, change)),
                }
            }
        }
        for (&id, mut terms) in self.rows.iter().zip(terms) {
            if price(id).is_finite() {
                let variable = problem.add_var(price(id), (0.0, f64::INFINITY));
                purchases.push((id, variable));
                terms.push((variable, 1.0));
            }
            problem.add_constraint(terms, ComparisonOp::Ge, self.demands.get(&id).copied().unwrap_or(0.0));
        }
        (problem, Amounts { runs, purchases })
    }

    /// Each limit with the variable that it holds down.
    pub(super) fn limited(&self, amounts: &Amounts) -> impl Iterator<Item = (Variable, f64)> {
        let limit = |id| self.limits.iter().find(|limit| limit.0 == id).map(|limit| limit.1);
        amounts.purchases.iter().filter_map(move |&(id, variable)| Some((variable, limit(id)?)))
    }

    /// `None` if the solver fails.
    pub(super) fn solve(&self, pool: &mut Pool) -> Option<Optimum> {
        let columns = self.columns.iter().map(|run| (*run, self.cost(pool, run)));
        // A limited start shape comes from its supply, whatever else could make it.
        let is_limited = |id| self.limits.iter().any(|limit| limit.0 == id);
        let price = |id| if is_limited(id) { pool.heuristic.supply } else { purchase_price(pool, id) };
        let (mut problem, amounts) = self.balances(pool, columns, price);
        let share = self.spares_limits.then(|| problem.add_var(OVERDRAFT, (0.0, f64::INFINITY)));
        for (bought, limit) in self.limited(&amounts) {
            match share.filter(|_| limit > 0.0) {
                Some(share) => problem.add_constraint([(bought, 1.0), (share, -limit)], ComparisonOp::Le, 0.0),
                None => {
                    let beyond = problem.add_var(OVERDRAFT, (0.0, f64::INFINITY));
                    problem.add_constraint([(bought, 1.0), (beyond, -1.0)], ComparisonOp::Le, limit)
                }
            };
        }
        pool.work += 12 * (self.rows.len() + self.columns.len()) as u64;
        let mut options = SolveOptions::default();
        options.presolve = false;
        let solution = problem.solve_with(options).ok()?.into_solution().ok()?;
        pool.work += solution.stats().lp_iterations * (20 + self.rows.len() as u64 / 4);
        Some(self.optimum(&amounts, &solution))
    }

    /// An integer program's has no prices.
    pub(super) fn optimum(&self, amounts: &Amounts, solution: &Solution) -> Optimum {
        let value = |variable| Some(snapped(solution.var_value(variable))).filter(|&value| value > 0.0);
        let runs = Vec::from_iter(amounts.runs.iter().filter_map(|&(run, variable)| Some((run, value(variable)?))));
        let purchases = amounts.purchases.iter().filter_map(|&(id, variable)| Some((id, value(variable)?)));
        let inputs = runs.iter().flat_map(|(run, times)| run.inputs().iter().map(|&input| (input, *times)));
        let purchases = totals(purchases.chain(inputs.filter(|(input, _)| !self.rows.contains(input))));
        Optimum { runs, purchases, prices: solution.duals().unwrap_or_default().to_vec() }
    }
}
