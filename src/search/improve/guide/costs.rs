//! The cheapest tree of steps in a graph of wants, for many partial recipes at once.

/// How many partial recipes share one pass. The compiler turns the loops over them into vector instructions.
pub(crate) const LANES: usize = 16;
/// The cost of what cannot be had.
pub(crate) const NEVER: i16 = i16::MAX;
/// The node that always costs nothing, and stands for an input that is absent or paid for elsewhere.
pub(super) const FREE: u32 = 0;

type Lanes = [i16; LANES];

/// A way to have `result` for `weight` more than `inputs` cost.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub result: u32,
    pub inputs: [u32; 2],
    pub weight: i16,
}

#[inline]
fn plus(a: Lanes, b: Lanes) -> Lanes {
    std::array::from_fn(|lane| a[lane].saturating_add(b[lane]))
}

#[inline]
fn lower(cost: &mut Lanes, offer: Lanes) {
    *cost = std::array::from_fn(|lane| cost[lane].min(offer[lane]));
}

#[derive(Default)]
pub(crate) struct Costs {
    /// For each node, what it costs.
    pub inside: Vec<Lanes>,
    /// For each node, what the root would cost by a tree in which the node comes for nothing.
    pub outside: Vec<Lanes>,
}

impl Costs {
    /// Starts again with nothing made.
    pub(crate) fn reset(&mut self, nodes: usize) {
        self.inside.clear();
        self.inside.resize(nodes, [NEVER; LANES]);
        self.inside[FREE as usize] = [0; LANES];
    }

    /// `edges` come after those that give their inputs.
    pub(crate) fn find_inside(&mut self, edges: &[Edge]) {
        let inside = &mut self.inside[..];
        for &Edge { result, inputs: [a, b], weight } in edges {
            let offer = plus(plus(inside[a as usize], inside[b as usize]), [weight; LANES]);
            lower(&mut inside[result as usize], offer);
        }
    }

    pub(crate) fn find_outside(&mut self, edges: &[Edge], root: u32) {
        self.outside.clear();
        self.outside.resize(self.inside.len(), [NEVER; LANES]);
        let (inside, outside) = (&self.inside[..], &mut self.outside[..]);
        outside[root as usize] = [0; LANES];
        for &Edge { result, inputs: [a, b], weight } in edges.iter().rev() {
            let above = plus(outside[result as usize], [weight; LANES]);
            lower(&mut outside[a as usize], plus(above, inside[b as usize]));
            if b != FREE {
                lower(&mut outside[b as usize], plus(above, inside[a as usize]));
            }
        }
    }

    /// What the inputs and the step of `edge` cost.
    pub(crate) fn by(&self, edge: &Edge, lane: usize) -> i32 {
        edge.inputs.iter().map(|&input| i32::from(self.inside[input as usize][lane])).sum::<i32>()
            + i32::from(edge.weight)
    }

    /// What the root costs by a tree that has `edge`.
    pub(crate) fn through(&self, edge: &Edge, lane: usize) -> i32 {
        self.by(edge, lane) + i32::from(self.outside[edge.result as usize][lane])
    }

    /// The mean cost of the nodes that can be had, in 256ths: low where much has been made that could serve.
    pub(crate) fn mean_inside(&self) -> [u32; LANES] {
        let mut sums = [0u32; LANES];
        for costs in &self.inside {
            sums = std::array::from_fn(|lane| sums[lane] + costs[lane].min(255) as u32);
        }
        sums.map(|sum| (u64::from(sum) * 256 / self.inside.len() as u64) as u32)
    }
}
