//! The integer program: the fewest whole buildings, from the runs of a plan and of some others that are almost as good.

use super::candidate::Candidate;
use super::neighbourhood::Neighbourhood;
use super::pool::{ClassId, Run, ShapeId};
use super::program::{Amounts, Optimum};
use super::schedule::Schedule;
use super::turns::ROTATORS;
use super::workspace::Workspace;
use crate::coroutine::Meter;
use crate::plan::paint::{Mixing, litres_per_run};
use crate::plan::rate::{EXTRACTORS_PER_BELT, Size};
use crate::plan::unlock::Unlock;
use indexmap::{IndexMap, IndexSet};
use microlp::{ComparisonOp, Problem, SolveOptions, TerminationReason, Variable};
use rustc_hash::FxBuildHasher;

/// What a run costs beside its machines, so that none is taken in vain.
const RUN_COST: f64 = 1e-3;
/// The size of the part of a plan that may change, and the most runs of other plans that join it.
const ROWS: usize = 120;
const ALTERNATIVES: usize = 40;
/// The nodes of branch and bound. Five times as many gain nothing that more programs would not.
const MOST_NODES: u64 = 300;
const NODES_A_PAUSE: u64 = 50;

impl Workspace {
    /// A plan with fewer buildings than `base`, if a short search finds one.
    pub(super) async fn recombine(
        &mut self,
        base: &Candidate,
        others: &[&Schedule],
        meter: &Meter,
    ) -> Option<Candidate> {
        let mut near = self.neighbourhood(base, &base.made, ROWS)?;
        self.add_alternatives(&mut near, others);
        // A solution with a loop is tried again without it.
        for _ in 0..3 {
            let optimum = self.solve_whole(&near, base, meter).await?;
            if let Some(schedule) = self.realise(&mut near, &optimum) {
                return self.candidate(schedule, base.made.clone()).ok();
            }
        }
        None
    }

    /// Adds the runs of `others` that lead to the program's shapes, rotators from each result to each input, and all rows.
    fn add_alternatives(&mut self, near: &mut Neighbourhood, others: &[&Schedule]) {
        let (pool, columns) = (&self.pool, &mut near.program.columns);
        let most = columns.len() + ALTERNATIVES;
        for other in others {
            let made = columns.iter().flat_map(|run| run.outputs).map(|id| pool[id].class);
            let mut wanted: IndexSet<ClassId, FxBuildHasher> = made.collect();
            for (run, _) in other.0.iter().rev().filter(|(run, _)| !ROTATORS.contains(&run.action.op)) {
                let is_fixed = || near.fixed.0.iter().any(|fixed| fixed.0 == *run);
                if columns.len() < most && run.outputs.iter().any(|&id| wanted.contains(&pool[id].class)) && !is_fixed()
                {
                    columns.insert(*run);
                    wanted.extend(run.inputs.map(|id| pool[id].class));
                }
            }
        }
        let mut ends = IndexMap::<ClassId, [IndexSet<ShapeId, FxBuildHasher>; 2], FxBuildHasher>::default();
        for run in columns.iter().filter(|run| !ROTATORS.contains(&run.action.op)) {
            for (side, ids) in [run.outputs, run.inputs].into_iter().enumerate() {
                ids.into_iter().for_each(|id| _ = ends.entry(pool[id].class).or_default()[side].insert(id));
            }
        }
        for (&class, [sources, sinks]) in &mut ends {
            for id in pool[class].shapes() {
                let demand = near.program.demands.get(&id).copied().unwrap_or(0.0);
                sources.extend((demand < -1e-9 || self.starts.contains_key(&id)).then_some(id));
                sinks.extend((demand > 1e-9).then_some(id));
            }
            sources.iter().for_each(|&from| sinks.iter().for_each(|&to| columns.extend(pool.route(from, to))));
        }
        // A fixed run that came back as a column would be rounded up twice.
        let demands = &mut near.program.demands;
        for (run, times) in near.fixed.0.extract_if(.., |(run, _)| columns.contains(run)) {
            Schedule(vec![(run, times)])
                .net_demands(&[])
                .into_iter()
                .for_each(|(id, net)| *demands.entry(id).or_default() -= net);
        }
        near.program.rows.extend(columns.iter().flat_map(|run| [run.inputs, run.outputs]).flatten());
    }

    async fn solve_whole(&mut self, near: &Neighbourhood, base: &Candidate, meter: &Meter) -> Option<Optimum> {
        let (program, size) = (&near.program, base.plan.size());
        // With no trash, each spare result must go through about as many machines as a painter and a cutter.
        let waste = if self.order.game.locked.has(Unlock::Trash) { 8.0 * size.belts } else { 0.0 };
        let cost = |run: &Run| RUN_COST + waste * (run.outputs().len() as f64 - run.inputs().len() as f64);
        let price = |id| if self.starts.contains_key(&id) { RUN_COST + waste } else { f64::INFINITY };
        let (mut problem, amounts) =
            program.balances(&self.pool, program.columns.iter().map(|run| (*run, cost(run))), price);
        for (bought, limit) in program.limited(&amounts) {
            problem.add_constraint([(bought, 1.0)], ComparisonOp::Le, limit);
        }
        let counts = counts(&mut problem, &amounts, near, base, &self.demands(&base.made));
        let mut options = SolveOptions::default();
        options.node_limit = Some(NODES_A_PAUSE);
        let before: f64 = counts.iter().map(|count| count.1).sum();
        if base.figures.excess == 0.0 && waste == 0.0 {
            problem.add_constraint(counts.iter().map(|count| (count.0, 1.0)), ComparisonOp::Le, before - 1.0);
        }
        let rows = (program.rows.len() + counts.len()) as u64;
        self.pool.work += 60 * rows;
        let (mut outcome, mut counted) = (problem.solve_with(options).ok()?, 0);
        loop {
            let stats = outcome.stats();
            let work = stats.lp_iterations * (10 + rows / 8) + stats.nodes_solved * rows;
            self.pool.work += work - std::mem::replace(&mut counted, work);
            if outcome.termination_reason() != TerminationReason::NodeLimit || stats.nodes_solved >= MOST_NODES {
                return outcome.solution().map(|solution| program.optimum(&amounts, solution));
            }
            self.pause(meter).await;
            self.pool.work += 25 * rows;
            outcome = outcome.resume().ok()?;
        }
    }
}

/// Adds a whole number for the machines of each run, the extractors of each start shape and the mixers of each colour.
/// Gives each with its value in `base`.
fn counts(
    problem: &mut Problem,
    amounts: &Amounts,
    near: &Neighbourhood,
    base: &Candidate,
    demands: &[(ShapeId, f64)],
) -> Vec<(Variable, f64)> {
    let (size, mixing) = (base.plan.size(), base.plan.mixing());
    let mut counts = Vec::new();
    let mut count = |loads: Vec<(Variable, f64)>, fixed_load: f64, before: u64| {
        let count = problem.add_integer_var(1.0, (0.0, f64::INFINITY));
        problem.add_constraint(loads.into_iter().chain([(count, -1.0)]), ComparisonOp::Le, -fixed_load);
        counts.push((count, before as f64));
    };
    let litres = |run: &Run| {
        let paint = [(run.action.colour, litres_per_run(run.action.op))];
        let has_paint = base.plan.targets()[0].goal.is_in_game_notation();
        Mixing::new(&paint[..usize::from(has_paint)], mixing.of_white()).mixes
    };
    let mut mixed = IndexMap::<_, (Vec<_>, f64), FxBuildHasher>::default();
    let per_litre = size.belts * Size::MIXERS_PER_LITRE;
    for (run, variable) in &amounts.runs {
        let (op, taken) = (run.action.op, near.program.taken.get(run).copied().unwrap_or(0.0));
        count(vec![(*variable, size.belts * size.per_belt(op))], 0.0, size.machines(op, taken));
        litres(run)
            .iter()
            .for_each(|mix| mixed.entry(mix.colour).or_default().0.push((*variable, mix.litres * per_litre)));
    }
    for (run, times) in &near.fixed.0 {
        litres(run).iter().for_each(|mix| mixed.entry(mix.colour).or_default().1 += times * mix.litres * per_litre);
    }
    for (colour, (loads, fixed_load)) in mixed {
        count(
            loads,
            fixed_load,
            mixing.mixes.iter().find(|mix| mix.colour == colour).map_or(0, |mix| size.mixers(mix.litres)),
        );
    }
    let supplies = base.schedule.supplies(demands);
    for &(start, variable) in &amounts.purchases {
        let before = supplies.iter().find(|supply| supply.0 == start).map_or(0, |supply| size.extractors(supply.1));
        count(vec![(variable, size.belts * EXTRACTORS_PER_BELT)], 0.0, before);
    }
    counts
}
