//! The simulator: what a blueprint makes, how fast, and what is wrong with it.
//!
//! `grid` places the buildings, and `network` and `space` connect them. `ends` tells inputs and outputs from broken
//! belts, `paint` and `cargo` find what each pipe and belt can carry, and `traffic` runs the factory tick by tick. A
//! `sketch` is run the same way, but is connected by hand.

mod cargo;
mod ends;
mod fault;
mod feed;
mod grid;
mod listing;
mod miners;
mod network;
mod paint;
mod report;
mod sketch;
mod space;
mod trace;
mod traffic;

pub(crate) use fault::{Fault, MAX_QUOTED};
pub(crate) use feed::{Feed, Given, Rule};
pub(super) use network::THROW;
pub(crate) use report::{Bottleneck, Cargo, End, Limit, Omission, Remark, Report, Step, Total};
pub(super) use sketch::{Sketch, Socket};
pub(crate) use trace::Trace;

use super::contents::Blueprint;
use super::data::{INPUT_LABEL, OUTPUT_LABEL};
use crate::coroutine::{Coroutine, Meter};
use crate::shape::Board;
use cargo::Loads;
use ends::Ends;
use fault::{Faults, Flaw};
use grid::Grid;
use listing::{Lister, Signs};
use network::Network;
use space::Space;
use traffic::{Search, Traffic};

/// The most work on the traffic of one blueprint, in ticks times the buildings that are more than plain belt.
pub(super) const MAX_WORK: u64 = 1 << 27;
/// A large blueprint gets this much for each building instead.
const WORK_A_BUILDING: u64 = 1024;
/// About the work of one pass over a blueprint for each building: to write it, to read it or to connect it.
pub(super) const BUILDING_WORK: u64 = 30;

/// A blueprint on one board, of which it is known what passes where, but not yet how fast.
pub(crate) struct Simulation<'a> {
    grid: Grid<'a>,
    board: Board,
    network: Network,
    space: Space,
    ends: Ends<'a>,
    loads: Loads,
    faults: Faults,
}

impl<'a> Simulation<'a> {
    /// The codes in its producers and labels are read on `board`.
    pub(crate) fn new(blueprint: &'a Blueprint, board: Board, feed: &Feed) -> Self {
        let mut faults = Faults::default();
        let grid = Grid::new(blueprint, &mut faults);
        let mut network = Network::connect(&grid);
        let space = Space::connect(&grid, &mut network);
        let ends = ends::find(&grid, &mut network, &space, (board, feed), &mut faults);
        let loads = cargo::spread(&network, &ends, &mut faults);
        Self { grid, board, network, space, ends, loads, faults }
    }

    /// Whether it would give the same report on a board of another height that holds what it is fed.
    pub(super) fn holds_on(&self, board: Board) -> bool {
        !self.faults.list.iter().any(|fault| matches!(fault.flaw, Flaw::BadCode(..))) && self.loads.hold_on(board)
    }

    pub(crate) fn trace(&self) -> Trace {
        Trace::new(self.grid.blueprint, &self.network, &self.space, &self.loads)
    }

    /// The whole report, with the steps and the bottlenecks.
    pub(crate) fn inspect(&self) -> Report {
        let work = MAX_WORK.max(WORK_A_BUILDING * self.network.nodes.len() as u64);
        Coroutine::new(|meter| Box::pin(async move { self.run(work, true, &meter).await })).finish()
    }

    /// The search for bottlenecks, if it `is_thorough`, gets as much `work` again.
    pub(super) async fn run(&self, work: u64, is_thorough: bool, meter: &Meter) -> Report {
        let (Self { grid, network, ends, loads, .. }, mut faults) = (self, self.faults.clone());
        meter.spend(BUILDING_WORK * grid.blueprint.buildings.len() as u64).await;
        let traffic = Traffic { network, ends, loads, meter };
        let mut search = is_thorough.then(|| Search::new(traffic, work));
        let rates = traffic.run(work, &mut faults, search.as_mut()).await;

        let (lister, signs) =
            (Lister { network, loads, rates: &rates }, Signs::of(grid.blueprint, &grid.is_left_out, self.board));
        let mut inputs = lister.ends(&ends.inputs, &ends.paint_in, &rates.poured, true);
        let mut outputs = lister.ends(&ends.outputs, &ends.paint_out, &rates.drained, false);
        self.hold_to_labels(&outputs, &mut faults);
        signs.mark(&mut inputs, &ends.inputs, (&ends.input_labels, INPUT_LABEL));
        signs.mark(&mut outputs, &ends.outputs, (&ends.output_labels, OUTPUT_LABEL));
        faults.list.sort_by_key(|fault| fault.tile);
        faults.list.dedup();

        let unfed = |is_pipe| {
            Some(inputs.iter().filter(|end| end.is_pipe == is_pipe && end.cargo.is_empty()).count()).filter(|&n| n > 0)
        };
        let omissions = [
            unfed(false).map(Omission::UnfedBelts),
            unfed(true).map(Omission::UnfedPipes),
            (!faults.broken.is_empty()).then_some(Omission::NotRun),
            (!rates.is_settled).then_some(Omission::Unsettled),
        ];
        let remark = |nodes: &mut dyn Iterator<Item = &usize>, remark: fn(_, _) -> Remark| {
            let tiles = Vec::from_iter(nodes.map(|&node| network.nodes[node].anchor));
            tiles.iter().min().map(|&first| remark(tiles.len(), first))
        };
        let remarks = [
            remark(&mut ends.unused_ports.iter(), Remark::UnusedPorts),
            remark(&mut ends.idle_miners.iter(), Remark::IdleMiners),
            search.as_ref().filter(|search| search.has_given_up).map(|_| Remark::BottleneckUnknown),
        ];
        Report {
            inputs,
            outputs,
            spare_arms: ends.spare_arms,
            faults: faults.list,
            omissions: omissions.into_iter().flatten().collect(),
            remarks: remarks.into_iter().flatten().collect(),
            bottlenecks: search.map(Search::finish).unwrap_or_default(),
            steps: if is_thorough { trace::steps(network, loads, &rates) } else { Vec::new() },
            speed: 1.0,
        }
    }

    /// After a fault in how its part is built, a wrong output is only a consequence.
    fn hold_to_labels(&self, outputs: &[End], faults: &mut Faults) {
        if !self.ends.is_fed_as_labelled || !self.ends.output_labels.are_used {
            return;
        }
        let is_excused = self.network.parts_of(&faults.excused);
        for (listed, end) in self.ends.outputs.iter().zip(outputs).filter(|(listed, _)| !is_excused[listed.node]) {
            let flaw =
                self.ends.output_labels.of(listed.node).and_then(|label| ends::mismatch(label, &end.cargo, self.board));
            flaw.into_iter().for_each(|flaw| faults.add(end.tile, flaw));
        }
    }
}
