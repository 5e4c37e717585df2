//! Groups a plan's flows into those that can share a belt.

use crate::plan::{Plan, Sink, Source};
use indexmap::IndexMap;

/// Sinks that take one shape, and the sources that give it to them. Every source runs before every sink, so merging
/// them all makes no loop.
#[derive(Default)]
pub(super) struct Group {
    /// Each with the amount that it gives.
    pub sources: IndexMap<Source, f64>,
    pub sinks: Vec<Sink>,
}

/// The groups of all but the flows to trash. Each comes before those that feed it.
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
    groups.sort_by(|a, _, b, _| b.cmp(a));
    groups.into_values().collect()
}
