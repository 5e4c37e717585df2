//! All the lines of a block as one netlist, and where their parts have come to stand.

use super::parts::Parts;
use crate::blueprint::layout::Netlist;
use crate::blueprint::simulate::{Cargo, Feed, Given};
use crate::blueprint::tile::Tile;

#[derive(Default)]
pub(super) struct Assembly {
    pub netlist: Netlist,
    /// Each part by which shapes or paint come in.
    inlets: Vec<(usize, Given)>,
    /// Each machine, with the number of its step in the plan.
    steps: Vec<(usize, usize)>,
}

impl Assembly {
    /// `netlist` is that of `parts`, with their belts.
    pub(super) fn add(&mut self, parts: &Parts, netlist: &Netlist) {
        let first = self.netlist.append(netlist);
        for inlet in &parts.inlets {
            let extractors = (!inlet.is_producer).then_some(inlet.extractors);
            let given = Given { cargo: inlet.shape.clone().into(), extractors };
            self.inlets.push((first + inlet.part, given));
        }
        for &(part, paint) in &parts.paint_inlets {
            self.inlets.push((first + part, Given { cargo: Cargo::Paint(paint), extractors: None }));
        }
        for (machines, step) in parts.stages.iter().zip(1..) {
            self.steps.extend(machines.clone().map(|part| (first + part, step)));
        }
    }

    /// From the plan's extractors, if the parts of each block stand at `origins`.
    pub(super) fn feed(&self, origins: &[Vec<Tile>]) -> Feed {
        Feed { given: located(&self.inlets, origins).collect(), ..Feed::default() }
    }

    pub(super) fn steps(&self, origins: &[Vec<Tile>]) -> Vec<(Tile, usize)> {
        located(&self.steps, origins).collect()
    }
}

fn located<T: Clone>(parts: &[(usize, T)], origins: &[Vec<Tile>]) -> impl Iterator<Item = (Tile, T)> {
    origins.iter().flat_map(|block| parts.iter().map(|(part, its)| (block[*part], its.clone())))
}
