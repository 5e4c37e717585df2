//! Checks a blueprint on each board that it may be meant for. The string does not say which that is.

use super::contents::Blueprint;
use super::simulate::{Cargo, End, Feed, Report, Simulation, Trace};
use crate::shape::{Board, Shape};
use rustc_hash::FxHashSet;

/// What the simulator found, with all the boards on which it found just that.
pub(crate) struct Finding {
    pub boards: Vec<Board>,
    pub report: Report,
    pub trace: Trace,
}

/// `choices` are groups of boards, the likeliest first, each with the feed as read on it.
///
/// The first group that can hold the blueprint's own codes is checked. So a label of five layers rules four out.
pub(crate) fn check_on_boards(blueprint: &Blueprint, mut choices: Vec<Vec<(Board, Feed)>>, speed: f64) -> Vec<Finding> {
    let mut seen = FxHashSet::default();
    for code in blueprint.codes().filter(|code| seen.insert(code.clone())) {
        let holds = |(board, _): &(Board, Feed)| Shape::parse(&code, *board).is_ok();
        if choices.iter().flatten().any(holds) {
            choices.iter_mut().for_each(|group| group.retain(holds));
        }
    }
    let (mut findings, mut left) =
        (Vec::<Finding>::new(), choices.into_iter().find(|group| !group.is_empty()).unwrap_or_default());
    while !left.is_empty() {
        let (board, feed) = left.remove(0);
        let simulation = Simulation::new(blueprint, board, &feed);
        let alike = left.extract_if(.., |other| simulation.holds_on(other.0)).map(|other| other.0);
        let (boards, report) = ([board].into_iter().chain(alike), simulation.inspect().at_speed(speed));
        match findings.iter_mut().find(|finding| finding.report.is_like(&report)) {
            Some(finding) => finding.boards.extend(boards),
            None => findings.push(Finding { boards: boards.collect(), report, trace: simulation.trace() }),
        }
    }
    findings
}

impl Report {
    /// Whether it says the same as a report of the same blueprint on another board.
    fn is_like(&self, other: &Self) -> bool {
        let is_alike = |(own, its): (&End, &End)| {
            own.rates == its.rates && own.cargo.iter().map(Cargo::to_string).eq(its.cargo.iter().map(Cargo::to_string))
        };
        let mut ends = self.inputs.iter().chain(&self.outputs).zip(other.inputs.iter().chain(&other.outputs));
        self.faults == other.faults && self.omissions == other.omissions && ends.all(is_alike)
    }
}
