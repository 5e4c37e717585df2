//! Sharing by-products: a linear program around one plan, whose prices choose the runs that join it.

use super::pool::{ClassId, Run, ShapeId};
use super::program::{LinearProgram, Optimum};
use super::schedule::{Inventory, Schedule};
use super::trial::Trial;
use super::turns::ROTATORS;
use super::workspace::{Candidate, Workspace};
use crate::coroutine::Meter;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// A larger program would take too long between two pauses.
const MOST_ROWS: usize = 800;
/// Beyond this the amounts span more digits than the solver can balance.
const DEAREST: f64 = 1e6;
/// The most solutions of one program, and the most columns that join it between two.
const SOLUTIONS: usize = 12;
const JOINING: usize = 80;
/// The pairs of shapes for which a step that gives both is looked up, and those of them that get a trial.
const PAIRS: usize = 600;
const PAIR_TRIALS: usize = 6;

/// A program, and the runs that wait for their price.
#[derive(Default)]
struct Neighbourhood {
    program: LinearProgram,
    waiting: IndexSet<Run, FxBuildHasher>,
    /// The rows before this have had their ways listed.
    listed: usize,
}

impl Workspace {
    /// The best plan for `made` near `base`. Each of `widenings` brings in other ways that look almost as good.
    pub(super) async fn rebalance(
        &mut self,
        base: &Candidate,
        made: ShapeId,
        mut widenings: usize,
        meter: &Meter,
    ) -> Option<Candidate> {
        if base.schedule.0.len() > MOST_ROWS {
            return None;
        }
        let mut near = Neighbourhood::default();
        base.schedule.0.iter().for_each(|&(run, _)| self.include(&mut near, run));
        self.include_class(&mut near, self.pool[made].class);
        near.program.taken.extend(base.schedule.0.iter().copied());
        if near.program.rows.len() > MOST_ROWS || base.cost > DEAREST {
            return None;
        }
        let (mut solutions, mut is_paired, mut best) = (0, false, None::<Candidate>);
        while solutions < SOLUTIONS {
            self.pause(meter).await;
            self.list_ways(&mut near);
            self.pause(meter).await;
            let optimum = near.program.solve(&mut self.pool, made)?;
            self.pause(meter).await;
            solutions += 1;
            if optimum.cost < best.as_ref().unwrap_or(base).cost - 1e-7 || solutions == 1 {
                match self.realise(&mut near, &optimum, made) {
                    Some(found) => best = best.filter(|best| best.cost <= found.cost).or(Some(found)),
                    None => continue,
                }
            }
            if !std::mem::replace(&mut is_paired, true) {
                self.list_pairs(&mut near, &optimum);
            }
            let price = |run: &Run| (near.program.reduced_cost(&self.pool, run, &optimum.prices), *run);
            let mut priced: Vec<_> = near.waiting.iter().map(price).filter(|priced| priced.0.is_finite()).collect();
            self.pool.work += near.waiting.len() as u64;
            priced.sort_by(|a, b| a.0.total_cmp(&b.0));
            let joining = priced.iter().take(JOINING).take_while(|priced| priced.0 < -1e-3).count();
            for (_, run) in &priced[..joining] {
                near.waiting.swap_remove(run);
                near.program.columns.insert(*run);
            }
            if joining == 0 || solutions == SOLUTIONS / 2 {
                if widenings == 0 || near.program.rows.len() > MOST_ROWS / 2 {
                    break;
                }
                self.widen(&mut near, &optimum, priced);
                (widenings, solutions, is_paired) = (widenings - 1, 1, false);
            }
        }
        best
    }

    /// The optimum as a plan. If it has a loop, that is broken at its cheapest link for the next solution.
    fn realise(&mut self, near: &mut Neighbourhood, optimum: &Optimum, made: ShapeId) -> Option<Candidate> {
        let mut inventory = Inventory::default();
        optimum.purchases.iter().for_each(|&(id, amount)| inventory.add(id, amount));
        match Schedule::order(optimum.runs.clone(), inventory) {
            Ok(Schedule(runs)) => {
                let mut schedule = self.derivations.schedule(&mut self.pool, &mut *self.forms, &optimum.purchases);
                schedule.0.extend(runs);
                Some(self.candidate(schedule, made))
            }
            Err(links) => {
                let worth = |shape: ShapeId, amount: f64| amount * self.pool[shape].cost.min(DEAREST);
                let link = links.iter().min_by(|a, b| worth(a.shape, a.amount).total_cmp(&worth(b.shape, b.amount)))?;
                near.program.discards.add(&self.pool, &link.run, link.shape);
                None
            }
        }
    }

    fn include(&self, near: &mut Neighbourhood, run: Run) {
        for id in run.inputs.into_iter().chain(run.outputs) {
            self.include_class(near, self.pool[id].class);
        }
        if !ROTATORS.contains(&run.action.op) {
            near.program.columns.extend(self.pool.orientations(run));
        }
    }

    /// Gives each rotation a row, with the rotators between them.
    fn include_class(&self, near: &mut Neighbourhood, class: ClassId) {
        for id in self.pool[class].shapes() {
            if !near.program.rows.insert(id) {
                return;
            }
            let mut reached = vec![id];
            for op in ROTATORS.into_iter().filter(|&op| self.pool.ops.has(op)) {
                let run = self.pool.rotation(op, id);
                if !reached.contains(&run.outputs[0]) {
                    reached.push(run.outputs[0]);
                    near.program.columns.insert(run);
                }
            }
        }
    }

    /// Lists the pool's ways to the new rows. A half may come from any row that has it, or from its cheapest source.
    fn list_ways(&mut self, near: &mut Neighbourhood) {
        let rows = &near.program.rows;
        let fresh = &rows[std::mem::replace(&mut near.listed, rows.len())..];
        fresh.iter().for_each(|&id| self.add_whole(id));
        let mut steps = Vec::new();
        for &id in fresh.iter().filter(|&&id| self.pool.orientation(id) == 0) {
            for way in &self.pool[self.pool[id].class].ways {
                let [firsts, seconds] = way.inputs.each_ref().map(|input| {
                    let cheapest = self.pool.cheapest(input, |node| node.cost).filter(|source| source.1.is_finite());
                    let is_tried = |id: &ShapeId| rows.contains(id) || cheapest.is_some_and(|source| source.0 == *id);
                    self.pool.choices(input).iter().copied().filter(is_tried).collect::<Vec<_>>()
                });
                for &first in &firsts {
                    let seconds = if way.action.op.inputs() == 2 { &seconds[..] } else { &[first] };
                    steps.extend(seconds.iter().map(|&second| (way.action, [first, second])));
                }
            }
        }
        near.waiting.extend(steps.into_iter().map(|(action, inputs)| self.forms.run(&mut self.pool, action, inputs)));
    }

    /// Lists swaps and cuts whose two results are both in use, where their inputs look cheap enough.
    fn list_pairs(&mut self, near: &mut Neighbourhood, optimum: &Optimum) {
        let rows = &near.program.rows;
        let price = |id: ShapeId| rows.get_index_of(&id).map(|row| optimum.prices[row]);
        let taken = optimum.runs.iter().flat_map(|(run, _)| run.inputs.into_iter().chain(run.outputs));
        let mut used: Vec<_> = taken.filter(|&id| price(id).is_some_and(|price| price > 0.0)).collect();
        used.sort_unstable();
        used.dedup();
        let mut found = Vec::new();
        for _ in 0..PAIRS.min(2 * used.len().pow(2)) {
            let pair = [(); 2].map(|()| used[self.rng.u32(..used.len() as u32) as usize]);
            let pair = pair.map(|id| self.pool.turned(id, self.rng.u32(..self.pool.parts)));
            let Some(cost) = self.forms.pair_cost(&mut self.pool, pair, &price) else { continue };
            let gain = pair.into_iter().filter_map(price).sum::<f64>() - cost;
            if gain > -1.0 {
                found.push((gain * (0.5 + self.rng.f64()), pair));
            }
        }
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut trials = 0;
        for (_, pair) in found.into_iter().take(JOINING) {
            let Some(run) = self.forms.before_pair(&mut self.pool, pair) else { continue };
            for input in run.inputs {
                if trials < PAIR_TRIALS && self.pool[input].estimate < self.pool[input].cost && !rows.contains(&input) {
                    trials += 1;
                    self.descend(&mut Trial::new(0.0, f64::INFINITY, self.pool.work + 10_000), input);
                }
            }
            near.waiting.insert(run);
        }
    }

    /// Gives rows to some runs that almost pay, and to all that leads to them: their by-products may make the difference.
    fn widen(&mut self, near: &mut Neighbourhood, optimum: &Optimum, mut priced: Vec<(f64, Run)>) {
        let used: Vec<_> = optimum.runs.iter().flat_map(|(run, _)| run.outputs).map(|id| self.pool[id].class).collect();
        let rows = &near.program.rows;
        priced.retain(|(_, run)| {
            run.inputs.iter().chain(&run.outputs).any(|id| !rows.contains(id))
                && run.outputs.iter().any(|&id| used.contains(&self.pool[id].class))
        });
        let (noise, limit) = (2.0 * self.pool.heuristic.supply * self.rng.f64(), rows.len() + 60);
        priced.iter_mut().for_each(|priced| priced.0 += noise * self.rng.f64());
        priced.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, run) in priced {
            if near.program.rows.len() >= limit {
                break;
            }
            let bought = run.inputs().iter().filter(|id| !near.program.rows.contains(*id));
            let bought: Vec<_> = bought.map(|&id| (id, 1.0)).collect();
            let schedule = self.derivations.schedule(&mut self.pool, &mut *self.forms, &bought);
            if schedule.0.len() * self.pool.parts as usize <= MOST_ROWS / 2 {
                schedule.0.into_iter().map(|(run, _)| run).chain([run]).for_each(|run| self.include(near, run));
            }
        }
    }
}
