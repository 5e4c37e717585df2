//! Divides a long recipe into stages, and finds which parts of the targets each one builds.

use super::Effects;
use super::fates::source;
use crate::recipe::{Port, Recipe, Step};
use crate::shape::{Grid, Wide, Word};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The steps that a stage should have, if that gives no more than `MOST_STAGES`.
const STAGE_STEPS: usize = 6;
const MOST_STAGES: usize = 24;

/// Steps that follow each other, and end in a shape worth a look.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StageRange {
    pub steps: Range<usize>,
    /// For each target, the cells whose parts pass through these steps.
    pub builds: Vec<Wide>,
}

/// The recipe's steps in their order, cut where a shape is finished and put aside, or gains parts of a target.
pub(crate) fn stages(recipe: &Recipe) -> Vec<StageRange> {
    let (steps, carried) = (recipe.steps(), carried(recipe));
    let graph = recipe.graph();
    let nodes: Vec<_> = graph.iter().map(|(node, _)| node).collect();
    let size = STAGE_STEPS.max(steps.len() / MOST_STAGES);
    let turns = |step: &Step| step.op.is_rotation();
    // What it costs to begin a stage at this step, in the square of a stage's distance from its size.
    let boundary_cost = |next: usize| {
        let goes_on = graph.inputs(nodes[next]).iter().any(|port| port.node() == Some(nodes[next - 1]));
        let builds_nothing = if carried[next - 1].is_empty() { 6 } else { 0 };
        let broken = match (goes_on, turns(&steps[next - 1]), turns(&steps[next])) {
            (false, ..) => 0,
            (true, true, true) => 1000,
            (true, true, false) => 12,
            (true, false, _) => 8,
        };
        (broken + builds_nothing) * size * size / (STAGE_STEPS * STAGE_STEPS)
    };
    // For each count of steps, the least cost of dividing them and where the last stage then begins.
    let mut best = vec![(0, 0)];
    for end in 1..=steps.len() {
        let closing = if end < steps.len() { boundary_cost(end) } else { 0 };
        let cost = |start: usize| (best[start].0 + (end - start).abs_diff(size).pow(2) + closing, start);
        best.extend((end.saturating_sub(4 * size)..end).map(cost).min());
    }
    let (mut stages, mut end) = (Vec::new(), steps.len());
    while end > 0 {
        let mut builds = vec![Wide::ZERO; recipe.targets().len()];
        carried[best[end].1..end].iter().flatten().for_each(|&(target, place)| builds[target] |= Wide::bit(place));
        stages.push(StageRange { steps: best[end].1..end, builds });
        end = best[end].1;
    }
    stages.reverse();
    stages
}

/// For each step, the parts of the targets that are in its results: each a target's number and a place in it.
fn carried(recipe: &Recipe) -> Vec<Vec<(usize, u32)>> {
    let (grid, graph) = (&Grid::<Wide>::new(recipe.factory().board), recipe.graph());
    let mut carried = vec![Vec::new(); recipe.steps().len()];
    let mut known = FxHashMap::default();
    for (target, &port) in recipe.target_ports().iter().enumerate() {
        for place in recipe.shape(port).form::<Wide>().filled().places() {
            let mut at = Some((port, Wide::bit(place)));
            while let Some((port @ Port::Output(node, output), cell)) = at {
                carried[node.index()].push((target, place));
                let effects = known.entry(port).or_insert_with(|| Effects::of_step(grid, &graph[node], output));
                at = graph.inputs(node).iter().enumerate().find_map(|(input, &port)| {
                    let cell = source(grid, &graph[node], (input, output), effects, cell);
                    cell.any().then_some((port, cell))
                });
            }
        }
    }
    carried
}
