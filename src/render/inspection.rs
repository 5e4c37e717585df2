//! What the check of a blueprint found, as text. However large the blueprint, the report stays short.

use super::blueprint::{needs, passing, rate_figure, size};
use super::plan::board_list;
use crate::blueprint::{Bottleneck, Cargo, End, Finding, Limit, MAX_QUOTED, Omission, Remark, Report, Step, Tile};
use crate::engine::Inspection;
use crate::text::{counted, listed, safe, tally};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::cmp::Reverse;

/// The most lines in one list, and the most things in one line.
pub(super) const MOST_LINES: usize = 24;
const MOST_IN_LINE: usize = 4;

pub(crate) fn inspection_report(inspection: &Inspection) -> String {
    let Inspection { blueprint, findings, locked, .. } = inspection;
    let mut lines = vec![size(blueprint)];
    let unchecked = tally(inspection.unchecked().map(|(_, name)| name));
    let platforms = tally(blueprint.platforms.iter().map(|its| its.name.unwrap_or("unknown platform")));
    let buildings =
        tally(blueprint.buildings.iter().map(|its| its.model.map_or("unknown building", |model| model.name)));
    for counts in [platforms, buildings] {
        let mut counts = Vec::from_iter(counts.into_iter().filter(|(name, _)| !unchecked.contains_key(name)));
        counts.sort_by_key(|&(_, count)| Reverse(count));
        lines.extend(counts.iter().map(|(name, count)| format!("{count:>7}  {name}")));
    }
    lines.extend((!unchecked.is_empty()).then(|| "unchecked:".into()));
    lines.extend(unchecked.iter().map(|(name, count)| format!("{count:>7}  {name}")));
    lines.extend(needs(blueprint.needs(), blueprint.further_needs(), *locked));
    let depends = findings.len() > 1;
    lines.extend(depends.then(|| "the result depends on the number of layers: name yours with --scenario".into()));
    for finding in findings {
        lines.push(heading(inspection, finding) + ":");
        lines.extend(
            details(inspection, &finding.report)
                .into_iter()
                .map(|line| if depends { format!("  {line}") } else { line }),
        );
    }
    lines.push(verdict(inspection));
    lines.join("\n") + "\n"
}

pub(crate) fn heading(inspection: &Inspection, finding: &Finding) -> String {
    let speed = Some(inspection.speed.percent()).filter(|&percent| percent != 100.0);
    format!(
        "on {}{}",
        board_list(&finding.boards),
        speed.map_or(String::new(), |percent| format!(", at {percent}% speed"))
    )
}

fn details(inspection: &Inspection, report: &Report) -> Vec<String> {
    let mut lines = ends(report, &report.inputs, ["in ", "from", "inputs"]);
    lines.extend(shortened(
        report.steps.iter().map(|step| format!("  step {}: {}", step.number, step_line(step))),
        "  ",
        "steps",
    ));
    lines.extend(ends(report, &report.outputs, ["out", "to", "outputs"]));
    lines.extend(remark_messages(report).into_iter().map(|remark| format!("note: {remark}")));
    lines.extend(omission_messages(inspection, report));
    lines.extend(bottleneck_lines(report));
    lines.extend(totals(report));
    lines.extend(shortened(fault_groups(report).iter().map(fault_line), "", "kinds of fault"));
    lines
}

/// The first of `lines`, and how many of those `things` are left out.
fn shortened(lines: impl ExactSizeIterator<Item = String>, indent: &str, things: &str) -> Vec<String> {
    let left_out = Some(lines.len().saturating_sub(MOST_LINES)).filter(|&count| count > 1);
    let last = left_out.map(|count| format!("{indent}and {count} more {things}"));
    lines.take(MOST_LINES + usize::from(last.is_none())).chain(last).collect()
}

/// Such as `a, b, c, d, and 3 more`.
fn some(items: impl ExactSizeIterator<Item = String>, between: &str) -> String {
    let more = (items.len() > MOST_IN_LINE).then(|| format!("and {} more", items.len() - MOST_IN_LINE));
    Vec::from_iter(items.take(MOST_IN_LINE).chain(more)).join(between)
}

fn totals(report: &Report) -> Vec<String> {
    let lines = |ends: &[End], verb| {
        shortened(passing(report, ends).into_iter().map(|phrase| format!("{verb} {phrase}")), "", "shapes")
    };
    [lines(&report.inputs, "takes"), lines(&report.outputs, "makes")].concat()
}

/// One line for the ends that touch and have the same cargo and label.
fn ends(report: &Report, ends: &[End], [way, preposition, plural]: [&str; 3]) -> Vec<String> {
    let mut groups = IndexMap::<_, Vec<&End>, FxBuildHasher>::default();
    ends.iter().for_each(|end| groups.entry((end.group, &end.cargo, &end.label, end.via)).or_default().push(end));
    let line = |group: &Vec<&End>| {
        let span = |along: fn(Tile) -> i32| {
            let places = || group.iter().map(|end| along(end.tile));
            let (least, most) = places().min().zip(places().max()).unwrap_or_default();
            if least == most { least.to_string() } else { format!("{least}..{most}") }
        };
        let End { label, via, is_pipe, .. } = group[0];
        let label = label.as_ref().map(|its| {
            format!(", {} \"{}\"", if its.is_own { "labelled" } else { "near" }, safe(&its.text, MAX_QUOTED + 1))
        });
        let via = via.map(|name| format!(", {preposition} {name}"));
        let cargo = match passing(report, group.iter().copied()) {
            phrases if phrases.is_empty() => {
                format!("nothing ({})", counted(group.len(), if *is_pipe { "pipe" } else { "belt" }))
            }
            phrases => some(phrases.into_iter(), ", "),
        };
        let (x, y, floor) = (span(|tile| tile.x), span(|tile| tile.y), span(|tile| tile.floor));
        format!(
            "  {way} at x {x}, y {y}, floor {floor}{}{}: {cargo}",
            via.unwrap_or_default(),
            label.unwrap_or_default()
        )
    };
    shortened(groups.values().map(line), "  ", plural)
}

/// Such as `4 × Painter (120 a minute)`.
pub(super) fn machines(step: &Step) -> String {
    let rate = step.machines.iter().map(|machine| machine.1).sum::<Option<f64>>();
    let rate = rate.map_or(String::new(), |rate| format!(" ({} a minute)", rate_figure(rate)));
    format!("{} × {}{rate}", step.machines.len(), step.name)
}

fn step_line(step: &Step) -> String {
    let side = |lists: &[Vec<Cargo>]| {
        let any = |list: &Vec<Cargo>| {
            if list.is_empty() { "nothing".into() } else { some(list.iter().map(Cargo::name), " or ") }
        };
        Vec::from_iter(lists.iter().map(any)).join(", ")
    };
    format!("{}, {} -> {}", machines(step), side(&step.inputs), side(&step.outputs))
}

pub(crate) fn bottleneck_message(bottleneck: &Bottleneck) -> String {
    let Bottleneck { limits, is_paint, rate, relieved, is_least } = bottleneck;
    let limit = |Limit { name, lacks_room, tiles }: &Limit| {
        format!(
            "{}{} × {name}",
            if *lacks_room { "too short a belt for the shapes that wait at " } else { "" },
            tiles.len()
        )
    };
    let limits = match limits.len() {
        ..=MOST_IN_LINE => listed(&Vec::from_iter(limits.iter().map(limit)), "and"),
        _ => some(limits.iter().map(limit), ", "),
    };
    let (unit, least) = (if *is_paint { "litres" } else { "shapes" }, if *is_least { " or more" } else { "" });
    let (rate, relieved) = (rate_figure(*rate), rate_figure(*relieved));
    format!("held back by {limits}: {rate} {unit} leave in a minute, and {relieved}{least} would without that limit")
}

pub(super) fn bottleneck_lines(report: &Report) -> Vec<String> {
    let line = |its: &Bottleneck| format!("bottleneck at {}: {}", its.tile(), bottleneck_message(its));
    let more = report.bottlenecks.len().checked_sub(MOST_IN_LINE).filter(|&more| more > 0);
    let more = more.map(|more| format!("and {}", counted(more, "lesser bottleneck")));
    report.bottlenecks.iter().take(MOST_IN_LINE).map(line).chain(more).collect()
}

pub(crate) fn remark_messages(report: &Report) -> Vec<String> {
    let message = |remark: &Remark| match *remark {
        Remark::UnusedPorts(count, first) => {
            format!("{} with nothing on one side, the first at {first}", counted(count, "port"))
        }
        Remark::IdleMiners(count, first) => {
            format!("{count} of its extractors or pumps wait for miner extensions, the first at {first}")
        }
        Remark::BottleneckUnknown => "the search for a bottleneck reached its limit, so there may be another".into(),
    };
    let arms =
        (report.spare_arms > 0).then(|| format!("{} of splitters or mergers", counted(report.spare_arms, "spare arm")));
    arms.into_iter().chain(report.remarks.iter().map(message)).collect()
}

pub(crate) fn omission_messages(inspection: &Inspection, report: &Report) -> Vec<String> {
    let message = |omission: &Omission| match *omission {
        Omission::UnfedBelts(count) => format!("nothing goes into {}: see --feed", counted(count, "belt")),
        Omission::UnfedPipes(count) => format!("nothing goes into {}: see --paint", counted(count, "pipe")),
        Omission::NotRun => "not run: a fault leaves it open what a part of it carries".into(),
        Omission::Unsettled => "not measured: a part of it was still changing when the run reached its limit".into(),
    };
    let unchecked = inspection
        .unchecked()
        .next()
        .map(|_| "trains and wires are not simulated: what they feed counts as an input".into());
    report.omissions.iter().map(message).chain(unchecked).collect()
}

/// Each message with all the tiles that it holds for.
pub(crate) fn fault_groups(report: &Report) -> IndexMap<String, Vec<Tile>, FxBuildHasher> {
    let mut groups = IndexMap::<_, Vec<_>, _>::default();
    report.faults.iter().for_each(|fault| groups.entry(fault.flaw.to_string()).or_default().push(fault.tile));
    groups
}

pub(super) fn fault_line((message, tiles): (&String, &Vec<Tile>)) -> String {
    let others = some(tiles[1..].iter().map(Tile::to_string), "; ");
    format!("at {}: {message}{}", tiles[0], if others.is_empty() { others } else { format!(" (also at {others})") })
}

/// It says just "no faults" only if all of the blueprint was run, on every board.
pub(crate) fn verdict(inspection: &Inspection) -> String {
    let findings = &inspection.findings;
    let faults = |Finding { boards, report, .. }: &Finding| {
        let place = if findings.len() > 1 { format!(" on {}", board_list(boards)) } else { String::new() };
        (!report.faults.is_empty()).then(|| counted(report.faults.len(), "fault") + &place)
    };
    let faults: Vec<_> = findings.iter().filter_map(faults).collect();
    if !faults.is_empty() {
        faults.join(", and ")
    } else if findings.iter().any(|finding| !finding.report.omissions.is_empty()) {
        "not checked in full: its buildings connect, but it may still stall".into()
    } else if inspection.unchecked().next().is_some() {
        "no faults in what was checked".into()
    } else {
        "no faults".into()
    }
}
