//! Layered graph drawing: orders and places the nodes of each rank, for few crossings and short edges.

/// How often the ranks are swept, up and down in turn, in search of fewer crossings.
const SWEEPS: usize = 12;

/// The most that an edge may slant and still be made straight.
const MAX_SLANT: f64 = 60.0;

const UP: usize = 0;
const DOWN: usize = 1;

/// An edge from a node to one in the next rank. Its ends are offsets from the nodes' centres.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: (usize, f64),
    pub to: (usize, f64),
}

/// A node's width includes the space around it.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub rank: usize,
    pub width: f64,
}

/// The centre of each node, with the left edge of the whole at 0.
pub(super) fn centres(nodes: &[Node], edges: &[Edge]) -> Vec<f64> {
    let mut placement = Placement::new(nodes, edges);
    placement.reduce_crossings();
    for _ in 0..4 * SWEEPS {
        for rank in (0..placement.ranks.len()).rev().chain(0..placement.ranks.len()) {
            placement.align(rank, &[UP, DOWN]);
        }
    }
    placement.straighten();
    let left = nodes.iter().zip(&placement.x).map(|(node, x)| x - node.width / 2.0).fold(f64::INFINITY, f64::min);
    placement.x.iter().map(|x| x - left).collect()
}

struct Placement<'a> {
    nodes: &'a [Node],
    /// For each node, its edges `UP` and `DOWN`, each turned to run from that node.
    edges: Vec<[Vec<Edge>; 2]>,
    ranks: Vec<Vec<usize>>,
    x: Vec<f64>,
}

impl<'a> Placement<'a> {
    fn new(nodes: &'a [Node], edges: &[Edge]) -> Self {
        let mut sides = vec![[Vec::new(), Vec::new()]; nodes.len()];
        for &Edge { from, to } in edges {
            sides[from.0][DOWN].push(Edge { from, to });
            sides[to.0][UP].push(Edge { from: to, to: from });
        }
        let mut ranks = vec![Vec::new(); nodes.iter().map(|node| node.rank + 1).max().unwrap_or(0)];
        nodes.iter().enumerate().for_each(|(index, node)| ranks[node.rank].push(index));
        let mut placement = Self { nodes, edges: sides, ranks, x: vec![0.0; nodes.len()] };
        (0..placement.ranks.len()).for_each(|rank| placement.align(rank, &[]));
        placement
    }

    fn end(&self, (node, offset): (usize, f64)) -> f64 {
        self.x[node] + offset
    }

    /// Where a node's edges on these sides would be straightest, and how many pull it there.
    fn barycentre(&self, node: usize, sides: &[usize]) -> (f64, f64) {
        let edges = sides.iter().flat_map(|&side| &self.edges[node][side]);
        let (sum, count) = edges.fold((0.0, 0.0), |(sum, n), edge| (sum + self.end(edge.to) - edge.from.1, n + 1.0));
        if count > 0.0 { (sum / count, count) } else { (self.x[node], 0.01) }
    }

    fn edges_under(&self, rank: &[usize]) -> Vec<Edge> {
        rank.iter().flat_map(|&node| &self.edges[node][DOWN]).copied().collect()
    }

    /// Moves a rank's nodes as near their barycentres as their order allows: neighbours that collide move as one.
    fn align(&mut self, rank: usize, sides: &[usize]) {
        let mut packed = Vec::new();
        // Each run of touching nodes, as (shift from the packed places, weight, nodes).
        let mut runs: Vec<(f64, f64, usize)> = Vec::new();
        let mut right = 0.0;
        for &node in &self.ranks[rank] {
            let (centre, (barycentre, weight)) = (right + self.nodes[node].width / 2.0, self.barycentre(node, sides));
            right += self.nodes[node].width;
            packed.push(centre);
            let mut run = (barycentre - centre, weight, 1);
            while let Some(left) = runs.pop_if(|left| left.0 > run.0) {
                run = ((left.0 * left.1 + run.0 * run.1) / (left.1 + run.1), left.1 + run.1, left.2 + run.2);
            }
            runs.push(run);
        }
        let shifts = runs.into_iter().flat_map(|(shift, _, count)| std::iter::repeat_n(shift, count));
        for ((&node, centre), shift) in self.ranks[rank].iter().zip(packed).zip(shifts) {
            self.x[node] = centre + shift;
        }
    }

    /// Sorts each rank by its neighbour's, up and down in turn, and keeps the order with the fewest crossings.
    fn reduce_crossings(&mut self) {
        let mut best = (usize::MAX, self.ranks.clone(), self.x.clone());
        for sweep in 0..SWEEPS {
            let (side, count) = ([DOWN, UP][sweep % 2], self.ranks.len());
            for rank in (0..count).map(|step| if side == UP { step } else { count - 1 - step }) {
                // A node with no edge on this side follows those on the other.
                let sides = |node: usize| [if self.edges[node][side].is_empty() { 1 - side } else { side }];
                let mut barycentres: Vec<_> =
                    self.ranks[rank].iter().map(|&node| (self.barycentre(node, &sides(node)).0, node)).collect();
                barycentres.sort_by(|a, b| a.0.total_cmp(&b.0));
                self.ranks[rank] = barycentres.into_iter().map(|(_, node)| node).collect();
                self.align(rank, &[side]);
            }
            let crossings = self.ranks.iter().map(|rank| self.crossings_under(rank)).sum();
            if crossings < best.0 {
                best = (crossings, self.ranks.clone(), self.x.clone());
            }
        }
        (_, self.ranks, self.x) = best;
    }

    /// Joins nodes into upright columns, along edges that slant little and do not cross.
    /// Gives for each node the head of its column, and its offset from that.
    fn columns(&self) -> Vec<(usize, f64)> {
        let mut columns: Vec<_> = (0..self.nodes.len()).map(|node| (node, 0.0)).collect();
        let slant = |edge: &Edge| (self.end(edge.from) - self.end(edge.to)).abs();
        // Narrow nodes go first, since they are the passing places of long edges.
        let cost = |edge: &Edge| slant(edge) + self.nodes[edge.from.0].width + self.nodes[edge.to.0].width;
        for rank in &self.ranks {
            let (mut edges, mut joined) = (self.edges_under(rank), Vec::<(usize, usize)>::new());
            edges.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
            for Edge { from, to } in edges.into_iter().filter(|edge| slant(edge) <= MAX_SLANT) {
                if joined.iter().all(|&(a, b)| (self.x[a] - self.x[from.0]) * (self.x[b] - self.x[to.0]) > 0.0) {
                    joined.push((from.0, to.0));
                    columns[to.0] = (columns[from.0].0, columns[from.0].1 + from.1 - to.1);
                }
            }
        }
        columns
    }

    /// Puts each column at the mean of its nodes. Room is made once to the right and once to the left,
    /// and the mean of those two has room as well.
    fn straighten(&mut self) {
        let columns = self.columns();
        let mut sums = vec![(0.0, 0.0); columns.len()];
        for (&(head, offset), x) in columns.iter().zip(&self.x) {
            sums[head] = (sums[head].0 + x - offset, sums[head].1 + 1.0);
        }
        let spread = |rightwards: bool| {
            let mut heads: Vec<_> = sums.iter().map(|(sum, count)| sum / f64::max(*count, 1.0)).collect();
            let mut moved = true;
            while std::mem::take(&mut moved) {
                for pair in self.ranks.iter().flat_map(|rank| rank.windows(2)) {
                    let (left, right) = (columns[pair[0]], columns[pair[1]]);
                    let wanted = (self.nodes[pair[0]].width + self.nodes[pair[1]].width) / 2.0;
                    let lacking = wanted - (heads[right.0] + right.1 - heads[left.0] - left.1);
                    if lacking > 0.01 {
                        let (head, push) = if rightwards { (right.0, lacking) } else { (left.0, -lacking) };
                        heads[head] += push;
                        moved = true;
                    }
                }
            }
            heads
        };
        let (right, left) = (spread(true), spread(false));
        self.x = columns.iter().map(|&(head, offset)| (left[head] + right[head]) / 2.0 + offset).collect();
    }

    fn crossings_under(&self, rank: &[usize]) -> usize {
        let ends = Vec::from_iter(self.edges_under(rank).iter().map(|edge| (self.end(edge.from), self.end(edge.to))));
        ends.iter().map(|a| ends.iter().filter(|b| a.0 < b.0 && a.1 > b.1).count()).sum()
    }
}
