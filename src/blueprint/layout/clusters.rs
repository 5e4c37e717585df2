//! Parts that belong together, as the nodes of a graph for the floorplan.

use super::netlist::{Net, NetKind, Netlist};
use super::part::PORT_LITRES;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// The strength of one belt.
pub(super) const LANE: i32 = 24;
/// The cells of belt or pipe that a pin takes near its part.
const PIN_CELLS: i32 = 2;

pub(super) struct Clusters {
    /// For each part. Each port is alone in one.
    pub of: Vec<usize>,
    /// The cells that each takes, with its short belts.
    pub weights: Vec<i32>,
    /// Two clusters, and how much runs between them, in 24ths of a belt.
    pub edges: Vec<([usize; 2], i32)>,
}

impl Clusters {
    /// Every part alone.
    pub(super) fn single(netlist: &Netlist) -> Self {
        let tiles = |part| if netlist.is_port(part) { 0 } else { netlist.kind(part).model().tiles.len() as i32 };
        let mut weights = Vec::from_iter((0..netlist.parts.len()).map(tiles));
        netlist.nets.iter().flat_map(|net| &net.pins).for_each(|pin| weights[pin.part] += PIN_CELLS);
        let mut clusters = Self { of: (0..weights.len()).collect(), weights, edges: Vec::new() };
        clusters.connect(netlist);
        clusters
    }

    /// Joins pairs, the most closely tied for their size first, while any weighs no more than `most`.
    pub(super) fn new(netlist: &Netlist, most: i32) -> Self {
        let mut clusters = Self::single(netlist);
        loop {
            let Self { of, weights, edges } = &mut clusters;
            let mut is_closed = vec![false; weights.len()];
            (0..of.len()).filter(|&part| netlist.is_port(part)).for_each(|part| is_closed[of[part]] = true);
            edges.retain(|&([a, b], _)| weights[a] + weights[b] <= most && !is_closed[a] && !is_closed[b]);
            edges.sort_by_key(|&([a, b], strength)| -1000 * strength / (weights[a] + weights[b]));
            let mut into = Vec::from_iter(0..weights.len());
            for &([a, b], _) in edges.iter().take(edges.len().div_ceil(2)) {
                if !is_closed[a] && !is_closed[b] {
                    (is_closed[a], is_closed[b], into[b]) = (true, true, a);
                }
            }
            let (is_done, mut joined) = (edges.is_empty(), IndexMap::<_, i32, FxBuildHasher>::default());
            weights.iter().zip(&into).for_each(|(weight, &into)| *joined.entry(into).or_default() += weight);
            of.iter_mut().for_each(|cluster| *cluster = joined.get_index_of(&into[*cluster]).unwrap_or_default());
            *weights = joined.into_values().collect();
            clusters.connect(netlist);
            if is_done {
                return clusters;
            }
        }
    }

    /// The leaves of a net share one way from its root, and are tied each to the next.
    fn connect(&mut self, netlist: &Netlist) {
        let mut edges = IndexMap::<_, i32, FxBuildHasher>::default();
        for net in &netlist.nets {
            let mut members = Vec::from_iter(net.pins.iter().map(|pin| self.of[pin.part]));
            let root = members[0];
            members.retain(|&member| member != root);
            members.sort_unstable();
            members.dedup();
            let mut tie = |a: usize, b: usize, strength| *edges.entry([a.min(b), a.max(b)]).or_default() += strength;
            let each = (strength(netlist, net) / members.len().max(1) as i32).max(1);
            members.iter().for_each(|&member| tie(root, member, each));
            members.windows(2).for_each(|pair| tie(pair[0], pair[1], LANE / 3));
        }
        self.edges = edges.into_iter().collect();
    }
}

/// A pool is one pipe on its own platform, but takes a lane for each port's worth to another.
fn strength(netlist: &Netlist, net: &Net) -> i32 {
    let taken = || net.pins.iter().map(|&pin| netlist.litres(pin).max(0)).sum::<i32>();
    if net.kind == NetKind::Pool { LANE.max(LANE * taken() / PORT_LITRES) } else { LANE }
}
