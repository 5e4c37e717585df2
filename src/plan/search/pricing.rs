//! Sharing by-products: a linear program around one plan, whose prices choose the runs that join it.

use super::candidate::Candidate;
use super::neighbourhood::{MOST_ROWS, Neighbourhood};
use super::pool::{Run, ShapeId};
use super::program::Optimum;
use super::schedule::Schedule;
use super::trial::Trial;
use super::workspace::Workspace;
use crate::coroutine::Meter;

/// The most solutions of one program, and the most columns that join it between two.
const SOLUTIONS: usize = 12;
const JOINING: usize = 80;
/// The pairs of shapes for which a step that gives both is looked up, and those of them that get a trial.
const PAIRS: usize = 600;
const PAIR_TRIALS: usize = 6;

impl Workspace {
    /// Plans for `made` near `base`, and from the runs of any `other` plan.
    /// Each of `widenings` brings in other ways that look almost as good.
    pub(super) async fn rebalance(
        &mut self,
        base: &Candidate,
        made: &[ShapeId],
        other: Option<&Schedule>,
        mut widenings: usize,
        meter: &Meter,
    ) -> Vec<Candidate> {
        let (mut solutions, mut is_paired, mut found, mut last) = (0, false, Vec::new(), Vec::new());
        let Some(mut near) = self.neighbourhood(base, made, MOST_ROWS / 2) else { return found };
        near.program.columns.clone().into_iter().for_each(|run| self.include(&mut near, run));
        made.iter()
            .zip(&base.made)
            .filter(|(new, old)| new != old || base.schedule.0.is_empty())
            .for_each(|(&new, _)| self.include_class(&mut near, self.pool[new].class));
        for &(run, _) in other.filter(|_| near.fixed.0.is_empty()).into_iter().flat_map(|other| other.0.iter().rev()) {
            if near.program.rows.len() < MOST_ROWS {
                self.include(&mut near, run);
            }
        }
        while solutions < SOLUTIONS {
            self.pause(meter).await;
            self.list_ways(&mut near);
            self.pause(meter).await;
            let Some(optimum) = near.program.solve(&mut self.pool) else { break };
            self.pause(meter).await;
            solutions += 1;
            if optimum.runs != last {
                let Some(schedule) = self.realise(&mut near, &optimum) else { continue };
                found.extend(self.candidate(schedule, made.into()));
                last.clone_from(&optimum.runs);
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
                if widenings == 0 || near.program.rows.len() > MOST_ROWS / 2 + 60 {
                    break;
                }
                self.widen(&mut near, &optimum, priced);
                (widenings, solutions, is_paired) = (widenings - 1, 1, false);
            }
        }
        found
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
