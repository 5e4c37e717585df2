//! What laying a plan out comes to.

use super::line::{Counted, MAX_PARTS};
use crate::blueprint::boards::Finding;
use crate::blueprint::contents::Blueprint;
use crate::blueprint::simulate::{Feed, Report, Simulation, Step};
use crate::blueprint::tile::Tile;
use crate::plan::Unlocks;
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
    /// What the simulator found in `string`, fed by `extractors`.
    pub report: Report,
    /// What the player must have unlocked.
    pub needs: Unlocks,
    /// Those of them that the plan's game has locked.
    pub locked: Unlocks,
    /// The plan's targets a minute, all together.
    pub rate: f64,
    /// What the plan takes of each start shape in a minute. Whole buildings can run faster, and then take more.
    pub supplies: Vec<(Shape, f64)>,
    /// Each input belt, with the extractors that it needs.
    pub extractors: Vec<(Tile, u8)>,
    /// What it has more of than the plan, and how many more. It is empty unless no layout of the plan's own passed.
    pub spares: Vec<(Counted, u64)>,
}

impl Export {
    /// Its `report` in full, with the steps numbered as in the plan.
    pub(crate) fn inspect(&self) -> Finding {
        let feed = Feed { extractors: self.extractors.clone(), ..Feed::default() };
        let simulation = Simulation::new(&self.blueprint, self.board, &feed);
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

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum ExportError {
    #[error("no belt carries the empty shape, so it has no blueprint")]
    Empty,
    /// With a lower rate a minute, of all its targets together, at which the plan has a blueprint, if one was found.
    #[error("{0}; {advice}", advice = advice(*.1))]
    TooLarge(Excess, Option<f64>),
    #[error("routing failed: no way was found for all the belts and pipes; a lower rate needs fewer")]
    Routing,
    #[error("no blueprint passed the simulator: {0}")]
    Rejected(String),
    #[error("interrupted before a blueprint was found")]
    Interrupted,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Excess {
    #[error("a blueprint has at most {} machines, and this needs more", MAX_PARTS)]
    Machines,
    #[error("the blueprint needs {0} × {1} tiles, which no platform holds")]
    Tiles(i32, i32),
}

fn advice(fitting: Option<f64>) -> String {
    fitting.map_or("no lower rate was found that fits".into(), |rate| {
        format!("a rate of {rate} a minute fits, so ask for that and paste it several times")
    })
}
