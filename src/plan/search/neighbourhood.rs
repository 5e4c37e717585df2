//! The part of a plan that one program may change, and the way from that program's optimum back to a plan.

use super::candidate::Candidate;
use super::pool::{ClassId, Run, ShapeId};
use super::program::{LinearProgram, Optimum};
use super::schedule::{Inventory, Schedule};
use super::turns::ROTATORS;
use super::workspace::Workspace;
use crate::portable::Choose;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// A larger program would take too long between two pauses.
pub(super) const MOST_ROWS: usize = 800;
/// Beyond this many machines a belt, the amounts span more digits than the solver can balance.
const DEAREST: f64 = 1e6;

/// A program, and the runs that wait for their price.
#[derive(Default)]
pub(super) struct Neighbourhood {
    pub program: LinearProgram,
    /// The runs of the plan that stay as they are.
    pub fixed: Schedule,
    pub waiting: IndexSet<Run, FxBuildHasher>,
    /// The rows before this have had their ways listed.
    pub listed: usize,
}

impl Workspace {
    /// A program for `made` with no rows yet but the limited start shapes. Its columns are the runs of `base`, or as many
    /// round a random one as have no more than `rows` rotations among their shapes.
    pub(super) fn neighbourhood(&mut self, base: &Candidate, made: &[ShapeId], rows: usize) -> Option<Neighbourhood> {
        let (runs, rate) = (&base.schedule.0, base.figures.rate);
        if base.plan.machines() > DEAREST {
            return None;
        }
        let columns = self.around(runs, rows);
        let fixed = Schedule(runs.iter().filter(|(run, _)| !columns.contains(run)).copied().collect());
        let shares = Vec::from_iter(self.order.shares());
        let share = shares[self.rng.index(..shares.len())];
        // A new stage mostly takes a part of the flow, but where machines are whole it more often replaces one outright.
        let usual_runs =
            share * if self.pool.heuristic.size.is_some() { [0.4, 1.0, 1.0][self.rng.u8(..3) as usize] } else { 0.4 };
        let program = LinearProgram {
            rows: self.limits.iter().map(|limit| limit.0).collect(),
            demands: fixed.net_demands(&self.demands(made)).into_iter().collect(),
            limits: self.limits.iter().map(|&(start, limit)| (start, limit / rate)).collect(),
            spares_limits: self.order.is_for_highest_rate,
            taken: runs.iter().copied().collect(),
            columns,
            usual_runs,
            ..LinearProgram::default()
        };
        self.pool.work += 10 * runs.len() as u64;
        Some(Neighbourhood { program, fixed, ..Neighbourhood::default() })
    }

    /// Runs that are linked by their shapes, other than start shapes, which nearly all would be linked by.
    fn around(&mut self, runs: &[(Run, f64)], rows: usize) -> IndexSet<Run, FxBuildHasher> {
        let classes = |run: &Run| [run.inputs, run.outputs].concat().into_iter().map(|id| self.pool[id].class);
        let mut users = FxHashMap::<ClassId, Vec<Run>>::default();
        runs.iter().for_each(|(run, _)| classes(run).for_each(|class| users.entry(class).or_default().push(*run)));
        if users.keys().map(|&class| usize::from(self.pool[class].period)).sum::<usize>() <= rows {
            return runs.iter().map(|run| run.0).collect();
        }
        self.starts.keys().for_each(|&start| _ = users.remove(&self.pool[start].class));
        let (mut chosen, mut next, mut size) = (IndexSet::default(), 0, 0);
        while size < rows {
            let first = self.rng.index(..runs.len());
            let mut any = runs[first..].iter().chain(runs).map(|run| run.0);
            let Some(run) = chosen.get_index(next).copied().or_else(|| any.find(|run| !chosen.contains(run))) else {
                break;
            };
            chosen.insert(run);
            for class in classes(&run) {
                size += users.remove(&class).map_or(0, |linked| {
                    chosen.extend(linked);
                    usize::from(self.pool[class].period)
                });
            }
            next += 1;
        }
        chosen.truncate(next);
        chosen
    }

    /// The optimum with the fixed runs, in order. If it has a loop, that is broken at its cheapest link for the next solution.
    pub(super) fn realise(&mut self, near: &mut Neighbourhood, optimum: &Optimum) -> Option<Schedule> {
        let mut inventory = Inventory::default();
        optimum.purchases.iter().for_each(|&(id, amount)| inventory.add(id, amount));
        let outside = near.program.demands.iter().filter(|(id, _)| !near.program.rows.contains(*id));
        outside
            .filter(|(id, _)| self.starts.contains_key(id))
            .for_each(|(&id, &amount)| inventory.add(id, amount.max(0.0)));
        match Schedule::order([&near.fixed.0[..], &optimum.runs].concat(), inventory) {
            Ok(Schedule(runs)) => {
                let made =
                    Vec::from_iter(optimum.purchases.iter().copied().filter(|(id, _)| !self.starts.contains_key(id)));
                let mut schedule = self.derivations.schedule(&mut self.pool, &mut *self.forms, &made);
                schedule.0.extend(runs);
                Some(schedule)
            }
            Err(links) => {
                let worth = |shape: ShapeId, amount: f64| amount * self.pool[shape].cost.min(DEAREST);
                let links = links.iter().filter(|link| near.program.columns.contains(&link.run));
                let link = links.min_by(|a, b| worth(a.shape, a.amount).total_cmp(&worth(b.shape, b.amount)))?;
                near.program.discards.add(&self.pool, &link.run, link.shape);
                None
            }
        }
    }

    /// Gives `run` a column in each orientation, and its shapes their rows.
    pub(super) fn include(&self, near: &mut Neighbourhood, run: Run) {
        for id in run.inputs.into_iter().chain(run.outputs) {
            self.include_class(near, self.pool[id].class);
        }
        if !ROTATORS.contains(&run.action.op) {
            near.program.columns.extend(self.pool.orientations(run));
        }
    }

    /// Gives each rotation a row, with the rotators between them.
    pub(super) fn include_class(&self, near: &mut Neighbourhood, class: ClassId) {
        for id in self.pool[class].shapes() {
            if !near.program.rows.insert(id) && !self.starts.contains_key(&id) {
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
}
