//! Putting runs in an order in which none waits for its own result.

use super::pool::{Run, ShapeId};
use crate::plan::line::totals;
use rustc_hash::FxHashMap;

/// Runs in order, each with how often it is taken.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Schedule(pub Vec<(Run, f64)>);

/// A result that feeds a run on which it depends itself, and how much of it is missed there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Feedback {
    pub run: Run,
    pub shape: ShapeId,
    pub amount: f64,
}

/// How much there is of each shape.
#[derive(Default)]
pub(super) struct Inventory(FxHashMap<ShapeId, f64>);

impl Inventory {
    pub(super) fn add(&mut self, shape: ShapeId, amount: f64) {
        *self.0.entry(shape).or_default() += amount;
    }

    pub(super) fn amount(&self, shape: ShapeId) -> f64 {
        self.0.get(&shape).copied().unwrap_or(0.0)
    }

    fn take(&mut self, run: &Run, times: f64) {
        run.inputs().iter().for_each(|&input| self.add(input, -times));
        run.outputs().iter().for_each(|&output| self.add(output, times));
    }

    /// An input that `run` has too little of, and by how much.
    fn lack(&self, run: &Run, times: f64) -> Option<(ShapeId, f64)> {
        let needed = if run.inputs() == [run.inputs[0]; 2] { 2.0 * times } else { times };
        run.inputs().iter().map(|&input| (input, needed - self.amount(input))).find(|lack| lack.1 > needed * 1e-9)
    }
}

impl Schedule {
    /// Orders `runs`, which balance overall with what is in `inventory`, or gives a loop among them.
    pub(super) fn order(mut runs: Vec<(Run, f64)>, mut inventory: Inventory) -> Result<Self, Vec<Feedback>> {
        let mut ordered = Vec::new();
        while !runs.is_empty() {
            let Some(next) = runs.iter().position(|(run, times)| inventory.lack(run, *times).is_none()) else {
                return Err(find_loop(&runs, &inventory));
            };
            let (run, times) = runs.remove(next);
            inventory.take(&run, times);
            ordered.push((run, times));
        }
        Ok(Self(ordered))
    }

    /// What must be there beforehand, for no run to lack an input and the `demands` to be met.
    pub(super) fn supplies(&self, demands: &[(ShapeId, f64)]) -> Vec<(ShapeId, f64)> {
        let (mut inventory, mut supplies) = (Inventory::default(), Vec::new());
        for (run, times) in &self.0 {
            while let Some((shape, amount)) = inventory.lack(run, *times) {
                inventory.add(shape, amount);
                supplies.push((shape, amount));
            }
            inventory.take(run, *times);
        }
        for (made, amount) in totals(demands.iter().copied()) {
            supplies.extend(Some((made, amount - inventory.amount(made))).filter(|lack| lack.1 > amount * 1e-9));
        }
        totals(supplies.into_iter())
    }

    /// How much less there is of each shape, after all runs and the `demands`.
    pub(super) fn net_demands(&self, demands: &[(ShapeId, f64)]) -> Vec<(ShapeId, f64)> {
        let changes = self.0.iter().flat_map(|(run, times)| {
            run.inputs()
                .iter()
                .map(|&input| (input, *times))
                .chain(run.outputs().iter().map(|&output| (output, -*times)))
        });
        totals(demands.iter().copied().chain(changes))
    }

    /// The results that nothing takes.
    pub(super) fn leftovers(&self, demands: &[(ShapeId, f64)]) -> Vec<(ShapeId, f64)> {
        let net = self.net_demands(demands).into_iter();
        net.filter(|net| net.1 < -1e-12).map(|(shape, amount)| (shape, -amount)).collect()
    }

    /// The same with equal runs taken together, if that makes no loop.
    pub(super) fn merged(self, demands: &[(ShapeId, f64)]) -> Self {
        let inventory = Inventory(self.supplies(demands).into_iter().collect());
        Self::order(totals(self.0.iter().copied()), inventory).unwrap_or(self)
    }
}

/// Goes from a run to one that would make what it lacks, until one comes again. Empty if nothing would.
fn find_loop(waiting: &[(Run, f64)], inventory: &Inventory) -> Vec<Feedback> {
    let (mut path, mut current) = (Vec::<Feedback>::new(), waiting[0]);
    while let Some((shape, amount)) = inventory.lack(&current.0, current.1)
        && let Some(&maker) = waiting.iter().find(|(run, _)| run.outputs.contains(&shape))
    {
        if let Some(first) = path.iter().position(|feedback| feedback.run == maker.0) {
            path[first] = Feedback { run: maker.0, shape, amount };
            return path.split_off(first);
        }
        path.push(Feedback { run: maker.0, shape, amount });
        current = maker;
    }
    Vec::new()
}
