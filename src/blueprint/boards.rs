//! Checks a blueprint on each board that it may be meant for. The string does not say which that is.

use super::contents::Blueprint;
use super::simulate::{Cargo, End, Feed, Report, simulate};
use crate::shape::{Board, Shape};

/// What the simulator found, with all the boards on which it found just that.
pub(crate) struct Finding {
    pub boards: Vec<Board>,
    pub report: Report,
}

/// `choices` are groups of boards, the likeliest first, each with the feed as read on it.
///
/// The first group that can hold the blueprint's own codes is checked. So a label of five layers rules four out.
pub(crate) fn check_on_boards(blueprint: &Blueprint, mut choices: Vec<Vec<(Board, Feed)>>) -> Vec<Finding> {
    for code in blueprint.codes() {
        let holds = |(board, _): &(Board, Feed)| Shape::parse(code, *board).is_ok();
        if choices.iter().flatten().any(holds) {
            choices.iter_mut().for_each(|group| group.retain(holds));
        }
    }
    let mut findings = Vec::<Finding>::new();
    for (board, feed) in choices.into_iter().find(|group| !group.is_empty()).unwrap_or_default() {
        let report = simulate(blueprint, board, &feed);
        match findings.iter_mut().find(|finding| finding.report.is_like(&report)) {
            Some(finding) => finding.boards.push(board),
            None => findings.push(Finding { boards: vec![board], report }),
        }
    }
    findings
}

impl Report {
    /// Whether it says the same as a report of the same blueprint on another board.
    fn is_like(&self, other: &Self) -> bool {
        let passing = |report: &Self| -> Vec<(Vec<String>, Vec<f64>)> {
            let end = |end: &End| (end.cargo.iter().map(Cargo::to_string).collect(), end.rates.clone());
            report.inputs.iter().chain(&report.outputs).map(end).collect()
        };
        self.faults == other.faults && self.omissions == other.omissions && passing(self) == passing(other)
    }
}
