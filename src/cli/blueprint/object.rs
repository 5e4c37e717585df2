//! What `blueprint --json` prints. People's scripts read these fields: add, and never rename.
//!
//! Where the boards give different results, a list holds what any of them gives, and a figure that differs is null.

use crate::blueprint::{Cargo, End, Fault, Finding, Report};
use crate::engine::{Totals, agreed, merged};
use crate::render;
use indexmap::IndexSet;
use serde_json::{Value, json};
use std::slice;

pub(super) fn object(findings: &[Finding]) -> Value {
    let reports = Vec::from_iter(findings.iter().map(|finding| &finding.report));
    let ends = |ends: fn(&Report) -> &[End]| {
        let on_each_board = |place| Vec::from_iter(reports.iter().map(|report| &ends(report)[place]));
        Vec::from_iter((0..ends(reports[0]).len()).map(|place| end(&on_each_board(place))))
    };
    let faults = findings.iter().flat_map(|Finding { boards, report }| {
        let place = if findings.len() > 1 { format!("on {}, ", render::board_list(boards)) } else { String::new() };
        report.faults.iter().map(move |Fault { tile, flaw }| {
            json!({ "x": tile.x, "y": tile.y, "floor": tile.floor, "message": format!("{place}{flaw}") })
        })
    });
    let boards = findings.iter().flat_map(|finding| &finding.boards);
    let omissions = reports.iter().flat_map(|report| &report.omissions).copied().map(render::blueprint_omission);
    let (omissions, totals) = (IndexSet::<_>::from_iter(omissions), Totals::new(&reports));
    let mut whole = json!({
        "boards": Vec::from_iter(boards),
        "depends_on_height": findings.len() > 1,
        "buildings": reports[0].buildings,
        "outputs": Vec::from_iter(totals.makes.keys()),
        "faults": Vec::from_iter(faults),
        "complete": omissions.is_empty(),
        "not_checked": Vec::from_iter(omissions),
        "entrances": ends(|report| &report.inputs),
        "exits": ends(|report| &report.outputs),
        "takes": totals.takes,
        "makes": totals.makes,
        "fluid_ports": totals.fluid_ports,
        "spare_arms": reports[0].spare_arms,
    });
    if findings.len() > 1 {
        whole["by_board"] = findings.iter().map(slice::from_ref).map(object).collect();
    }
    whole
}

/// One end, as it is on each board.
fn end(ends: &[&End]) -> Value {
    let End { tile, is_pipe, .. } = *ends[0];
    let codes = IndexSet::<_>::from_iter(ends.iter().flat_map(|end| &end.cargo).map(Cargo::to_string));
    let rate = agreed(ends.iter().map(|end| end.rate));
    let mut object = json!({ "x": tile.x, "y": tile.y, "floor": tile.floor, "codes": Vec::from_iter(codes) });
    object["rate"] = json!(rate.filter(|_| !is_pipe));
    if is_pipe {
        object["litres"] = json!(rate);
    } else {
        let rate = |end: &End, place: usize| (end.cargo[place].to_string(), end.rates.get(place).copied());
        let rates = ends.iter().map(|end| (0..end.cargo.len()).map(|place| rate(end, place)).collect());
        object["rates"] = json!(merged(rates));
    }
    object
}
