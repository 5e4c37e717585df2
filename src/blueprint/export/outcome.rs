//! What laying a plan out comes to.

use super::line::{Counted, MAX_PARTS};
use crate::blueprint::boards::Finding;
use crate::blueprint::buildings::Role;
use crate::blueprint::contents::Blueprint;
use crate::blueprint::layout::MAX_CHUNKS;
use crate::blueprint::simulate::{End, Feed, Report, Simulation, Step};
use crate::blueprint::tile::Tile;
use crate::plan::{Plan, Unlocks};
use crate::shape::{Board, Shape};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// A checked blueprint: only an `Exporter` gives one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub(crate) struct Export {
    pub string: String,
    pub blueprint: Blueprint,
    pub board: Board,
    /// Each machine's anchor, with the number of its step in the plan.
    pub steps: Vec<(Tile, usize)>,
    /// What the simulator found in `string`, given `feed`.
    pub report: Report,
    /// What the player must have unlocked.
    pub needs: Unlocks,
    /// The plan's targets a minute, all together.
    pub rate: f64,
    /// What the plan takes of each start shape in a minute. Whole buildings can run faster, and then take more.
    pub supplies: Vec<(Shape, f64)>,
    /// What each input takes, with the extractors that a belt needs.
    pub feed: Feed,
    /// What it has more of than the plan, and how many more. It is empty unless no layout of the plan's own passed.
    pub spares: Vec<(Counted, u64)>,
    /// The plan that was built, if it is not the one that was given.
    pub plainer: Option<Plan>,
}

impl Export {
    /// Where the player is to connect something, and whether it is an input. A producer is no such place.
    pub(crate) fn ports(&self) -> impl Iterator<Item = (&End, bool)> {
        let has_producers = self.blueprint.buildings.iter().any(|its| its.role() == Some(Role::ShapeProducer));
        let inputs = self.report.inputs.iter().filter(move |_| !has_producers);
        inputs.map(|end| (end, true)).chain(self.report.outputs.iter().map(|end| (end, false)))
    }

    /// Its `report` in full, with the steps numbered as in the plan.
    pub(crate) fn inspect(&self) -> Finding {
        let simulation = Simulation::new(&self.blueprint, self.board, &self.feed);
        let mut report = simulation.inspect().at_speed(self.report.speed);
        let (numbers, mut steps) = (FxHashMap::from_iter(self.steps.iter().copied()), BTreeMap::new());
        for found in &report.steps {
            for &machine in &found.machines {
                let number = numbers[&machine.0];
                steps
                    .entry(number)
                    .or_insert_with(|| Step { number, machines: Vec::new(), ..found.clone() })
                    .machines
                    .push(machine);
            }
        }
        report.steps = steps.into_values().collect();
        Finding { boards: vec![self.board], report, trace: simulation.trace() }
    }
}

/// How far a layout has come.
#[derive(Default)]
pub(super) struct Status {
    /// Those of the site that is being tried.
    pub chunks: Option<i32>,
    /// The last that has passed the simulator.
    pub best: Option<Export>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum ExportError {
    #[error("no belt carries the empty shape, so it has no blueprint")]
    Empty,
    #[error("a blueprint has at most {MAX_PARTS} machines and ports, and this needs more; {LOWER}")]
    Machines,
    #[error("no layout was found on the {MAX_CHUNKS} chunks that a blueprint may have; {LOWER}")]
    Space,
    #[error("no layout of loose buildings was found that one platform holds; ask for whole platforms, or a lower rate")]
    Loose,
    #[error("no blueprint passed the simulator: {0}")]
    Rejected(String),
    #[error("interrupted before a blueprint was found")]
    Interrupted,
    #[error("no blueprint was found in the {0} s of `layout-time`; raise that, or {LOWER}")]
    Time(f64),
}

const LOWER: &str = "ask for a lower rate and paste it several times";
