//! An order of steps that is easy to follow.

use super::{Links, Port, Recipe};

impl Recipe {
    /// A recipe of up to this many steps can be taken in at a glance, in any order.
    pub(crate) const SHORT: usize = 9;

    /// The same recipe, with each shape of a long one finished before the next is begun: the deeper input of a step,
    /// then the other, then the step.
    pub(crate) fn depth_first(self) -> Self {
        let graph = self.graph();
        if graph.nodes().len() <= Self::SHORT {
            return self;
        }
        let mut depths = Vec::new();
        for (node, _) in graph.iter() {
            let depth = |port: &Port| port.node().map_or(0, |input| depths[input.index()] + 1);
            depths.push(graph.inputs(node).iter().map(depth).max().unwrap_or(0));
        }
        let (mut order, mut is_met) = (Vec::new(), vec![false; depths.len()]);
        let targets = self.target_ports().iter().filter_map(|port| port.node());
        let mut open: Vec<_> =
            targets.chain(graph.iter().map(|(node, _)| node)).rev().map(|node| (node, false)).collect();
        while let Some((node, is_ready)) = open.pop() {
            if is_ready {
                order.push(node);
            } else if !std::mem::replace(&mut is_met[node.index()], true) {
                let mut inputs: Vec<_> = graph.inputs(node).iter().rev().filter_map(|port| port.node()).collect();
                inputs.sort_by_key(|input| depths[input.index()]);
                open.push((node, true));
                open.extend(inputs.into_iter().map(|input| (input, false)));
            }
        }
        // A shape that two steps make is now taken from the other, perhaps, and that must leave no step idle.
        let needs_all = |links: &Links| links.graph.needed(links.target_ports.clone()).count() == depths.len();
        let links = Links::of(&self.factory, &self.starts, &self.goals, order.iter().map(|&node| &graph[node]));
        let Some(Links { graph, targets, target_ports }) = links.ok().filter(needs_all) else { return self };
        let mut steps = Vec::from_iter(self.graph.into_nodes().into_iter().map(Some));
        let steps = order.iter().filter_map(|node| steps[node.index()].take()).collect();
        Self { graph: graph.with_nodes(steps), targets, target_ports, ..self }
    }
}
