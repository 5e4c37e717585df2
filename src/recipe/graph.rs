//! The flow of shapes between steps.

use std::ops::Index;

/// A step of a `Graph`. A step's id is greater than those of the steps that feed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct NodeId(u32);

impl NodeId {
    /// The step's place in the order of running, from 0.
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where a shape comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Port {
    /// One of the start shapes, by its number.
    Start(usize),
    /// One of a step's results, by its number.
    Output(NodeId, usize),
}

impl Port {
    pub(crate) fn node(self) -> Option<NodeId> {
        match self {
            Self::Start(_) => None,
            Self::Output(node, _) => Some(node),
        }
    }
}

/// Steps in an order in which they can run, each with the ports that feed it. A port may feed any number of inputs.
///
/// The recipe of `SS--:SS--` has two nodes:
///
/// | Node | Step | Inputs |
/// | --- | --- | --- |
/// | 0 | `destroy_half(SSSS) -> SS--` | `Start(0)` |
/// | 1 | `stack(SS--, SS--) -> SS--:SS--` | `Output(0, 0)` twice |
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Graph<N> {
    nodes: Vec<N>,
    /// The ports of each node, and how many of the two it has.
    inputs: Vec<([Port; 2], usize)>,
}

impl<N> Default for Graph<N> {
    fn default() -> Self {
        Self { nodes: Vec::new(), inputs: Vec::new() }
    }
}

impl<N> Graph<N> {
    /// Adds a step that takes one or two `inputs`.
    pub(crate) fn add(&mut self, node: N, inputs: &[Port]) -> NodeId {
        self.nodes.push(node);
        self.inputs.push(([inputs[0], inputs[inputs.len() - 1]], inputs.len()));
        NodeId(self.nodes.len() as u32 - 1)
    }

    pub(crate) fn nodes(&self) -> &[N] {
        &self.nodes
    }

    pub(super) fn into_nodes(self) -> Vec<N> {
        self.nodes
    }

    /// The same links between other nodes, of which there must be as many.
    pub(super) fn with_nodes<M>(self, nodes: Vec<M>) -> Graph<M> {
        debug_assert_eq!(nodes.len(), self.nodes.len());
        Graph { nodes, inputs: self.inputs }
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = (NodeId, &N)> {
        self.nodes.iter().enumerate().map(|(index, node)| (NodeId(index as u32), node))
    }

    pub(crate) fn inputs(&self, node: NodeId) -> &[Port] {
        let (ports, count) = &self.inputs[node.index()];
        &ports[..*count]
    }

    /// The steps that `ports` depend on, in their order.
    pub(crate) fn needed(&self, ports: impl IntoIterator<Item = Port>) -> impl Iterator<Item = (NodeId, &N)> {
        let mut is_needed = vec![false; self.nodes.len()];
        let mut open: Vec<_> = ports.into_iter().collect();
        while let Some(port) = open.pop() {
            if let Some(node) = port.node().filter(|node| !std::mem::replace(&mut is_needed[node.index()], true)) {
                open.extend(self.inputs(node));
            }
        }
        self.iter().filter(move |(node, _)| is_needed[node.index()])
    }
}

impl<N> Index<NodeId> for Graph<N> {
    type Output = N;

    fn index(&self, node: NodeId) -> &N {
        &self.nodes[node.index()]
    }
}
