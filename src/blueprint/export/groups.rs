//! Groups a plan's flows into those that can share a belt.

use crate::plan::{Plan, Sink, Source};
use indexmap::IndexMap;

/// Sinks that take one shape, and the sources that give it to them. Every source runs before every sink, so merging
/// them all makes no loop.
#[derive(Default)]
pub(super) struct Group {
    /// Each with how much it gives for one target.
    pub sources: IndexMap<Source, f64>,
    pub sinks: Vec<Sink>,
}

/// The groups of all but the flows to trash.
pub(super) fn groups(plan: &Plan) -> Vec<Group> {
    let useful = || plan.flows().iter().filter(|flow| flow.to != Sink::Trash);
    let mut groups: IndexMap<_, Group> = IndexMap::new();
    for flow in useful() {
        let shape = plan.shape(flow.from);
        let is_earlier = |source: Source| match (source, flow.to) {
            (Source::Output { stage: maker, .. }, Sink::Input { stage: taker, .. }) => maker < taker,
            _ => true,
        };
        let latest =
            useful().map(|other| other.from).filter(|&from| is_earlier(from) && plan.shape(from) == shape).max();
        let group = groups.entry(latest).or_default();
        *group.sources.entry(flow.from).or_default() += flow.amount;
        if !group.sinks.contains(&flow.to) {
            group.sinks.push(flow.to);
        }
    }
    groups.into_values().collect()
}

impl Group {
    /// The part of all that is drawn that `source` gives.
    pub(super) fn share(&self, source: Source) -> Option<f64> {
        Some(self.sources.get(&source)? / self.sources.values().sum::<f64>())
    }
}

/// The group in which all of `source` ends up, after any machines in a row that take nothing else and give one shape.
///
/// If both results of a cut end up in one group, as `CuCu----` does with `----CuCu` turned round, neither can back up alone.
pub(super) fn destination(plan: &Plan, groups: &[Group], source: Source) -> Option<usize> {
    let mut fed = (0..groups.len()).filter(|&group| groups[group].sources.contains_key(&source));
    let (Some(group), None) = (fed.next(), fed.next()) else { return None };
    match groups[group].sinks[..] {
        [Sink::Input { stage, .. }] if groups[group].sources.len() == 1 => {
            let op = plan.stages()[stage].step.op;
            (op.inputs() == 1 && op.outputs() == 1)
                .then(|| destination(plan, groups, Source::Output { stage, output: 0 }))?
        }
        _ => Some(group),
    }
}
