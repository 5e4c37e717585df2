//! What the simulator found in a blueprint, as text.

use super::plan::board_list;
use crate::blueprint::{Blueprint, Cargo, Counted, End, Export, Finding, Omission, Report, Total};
use crate::text::{counted, figure, listed, safe, strings};

/// The size of a blueprint, and the smallest platform that holds it unless it brings its own.
fn size(blueprint: &Blueprint) -> String {
    let (_, width, height) = blueprint.bounds();
    let platform = match (blueprint.platforms.len(), blueprint.foundation()) {
        (0, Some(foundation)) => format!("which fit a {foundation} platform"),
        (0, None) => "which no platform holds".into(),
        (count, _) => format!("on {}", counted(count, "platform")),
    };
    format!("{} on {width} × {height} tiles, {platform}", counted(blueprint.buildings.len(), "building"))
}

/// A rate is never rounded to a whole number: 119.999 is no full belt, and 1200.001 litres are too many for one port.
fn rate_figure(rate: f64) -> String {
    let (whole, part) = (rate.round(), rate - rate.round());
    let is_hidden = whole > 0.0 && (1e-9 * whole..0.01).contains(&part.abs());
    figure(if is_hidden { whole + 0.01_f64.copysign(part) } else { rate })
}

/// A phrase for each thing that passes `ends`, such as `CuCuCuCu (2 belts, 240 a minute)`.
fn passing(report: &Report, ends: &[End]) -> Vec<String> {
    let phrase = |Total { cargo, ends, rate }| match (cargo, rate) {
        (Cargo::Shape(shape), None) => format!("{shape} ({})", counted(ends, "belt")),
        (Cargo::Shape(shape), Some(rate)) => {
            format!("{shape} ({}, {} a minute)", counted(ends, "belt"), rate_figure(rate))
        }
        (Cargo::Paint(colour), None) => format!("{colour} paint ({})", counted(ends, "pipe")),
        (Cargo::Paint(colour), Some(litres)) => {
            let (pipes, ports) = (counted(ends, "pipe"), counted(report.fluid_ports(litres) as usize, "fluid port"));
            format!("{colour} paint ({pipes}, {} litres a minute, for {ports})", rate_figure(litres))
        }
    };
    Report::totals(ends).into_iter().map(phrase).collect()
}

/// What to tell beside an exported string.
pub(crate) fn blueprint_note(export: &Export) -> String {
    let Export { blueprint, report, .. } = export;
    let [takes, makes] = [&report.inputs, &report.outputs].map(|ends| passing(report, ends).join(", "));
    let mut lines = vec![size(blueprint), format!("takes {takes}"), format!("makes {makes}")];
    lines.extend(beyond_plan(export).into_iter().chain(uneven_inputs(export)).chain(spares(export)));
    lines.extend(needs(export));
    lines.push("checked by simulation, and not tried in the game".into());
    lines.join("\n  ")
}

/// Says what the plan takes, if the blueprint takes more.
fn beyond_plan(Export { report, rate, supplies, .. }: &Export) -> Option<String> {
    let taken: f64 = report.inputs.iter().filter(|end| !end.is_pipe).filter_map(|end| end.rate).sum();
    let planned = Vec::from_iter(supplies.iter().map(|(shape, rate)| format!("{} of {shape}", rate_figure(*rate))));
    (taken > supplies.iter().map(|supply| supply.1).sum::<f64>() * (1.0 + 1e-9)).then(|| {
        let (rate, planned) = (rate_figure(*rate), planned.join(", "));
        format!("whole extractors and machines run ahead of the plan, whose {rate} a minute take {planned}")
    })
}

/// For each shape whose belts are not all fed alike, how they are.
fn uneven_inputs(Export { report, extractors, supplies, .. }: &Export) -> impl Iterator<Item = String> {
    supplies.iter().filter_map(|(shape, _)| {
        let cargo = [Cargo::Shape(shape.clone())];
        let takes_it = |tile| report.inputs.iter().any(|end| end.tile == tile && end.cargo == cargo);
        let mut belts = Vec::from_iter(extractors.iter().filter(|belt| takes_it(belt.0)));
        belts.sort_by_key(|belt| belt.0.y);
        let counts = strings(belts.iter().map(|belt| belt.1)).join(", ");
        let is_uneven = belts.iter().any(|belt| belt.1 != belts[0].1);
        is_uneven.then(|| format!("the extractors for each belt of {shape}, from north to south: {counts}"))
    })
}

fn needs(Export { needs, locked, .. }: &Export) -> Option<String> {
    let locked = match locked.names()[..] {
        [] => String::new(),
        [one] => format!(", though {one} is locked"),
        ref names => format!(", though {} are locked", listed(names, "and")),
    };
    (!needs.is_empty()).then(|| format!("needs {}{locked}", listed(&needs.names(), "and")))
}

fn spares(export: &Export) -> Option<String> {
    let phrase = |(what, more): &(Counted, u64)| {
        let more = |noun| counted(*more as usize, noun);
        match what {
            Counted::Machines { stage, op } => format!("{} for step {} ({})", more("machine"), stage + 1, op.name()),
            Counted::Mixers(colour) => format!("{} of {colour}", more("mixer")),
            Counted::Extractors(shape) => format!("{} of {shape}", more("extractor")),
            Counted::Inputs(shape) => format!("{} of {shape}", more("input")),
            Counted::Outputs(shape) => format!("{} of {shape}", more("output")),
        }
    };
    let phrases = Vec::from_iter(export.spares.iter().map(phrase)).join(", ");
    (!phrases.is_empty())
        .then(|| format!("it has more than the plan, whose own buildings got no working layout: {phrases}"))
}

pub(crate) fn blueprint_omission(omission: Omission) -> String {
    match omission {
        Omission::UnfedBelts(count) => format!("nothing goes into {}: see --feed", counted(count, "belt")),
        Omission::UnfedPipes(count) => format!("nothing goes into {}: see --paint", counted(count, "pipe")),
        Omission::NotRun => "not run: its faults hide its rates and any stall".into(),
        Omission::Unsettled => "not measured: a part of it was still changing when the run reached its limit".into(),
    }
}

pub(crate) fn blueprint_report(blueprint: &Blueprint, findings: &[Finding]) -> String {
    let mut lines = vec![size(blueprint)];
    let buildings = findings.iter().take(1).flat_map(|finding| &finding.report.buildings);
    lines.extend(buildings.map(|(id, count)| format!("{count:>7}  {}", safe(id, 100))));
    let depends = findings.len() > 1;
    lines.extend(depends.then(|| "the result depends on the number of layers: name yours with --scenario".into()));
    for finding in findings {
        lines.push(format!("on {}:", board_list(&finding.boards)));
        lines.extend(details(&finding.report).into_iter().map(|line| if depends { format!("  {line}") } else { line }));
    }
    lines.push(verdict(findings));
    lines.join("\n") + "\n"
}

fn details(report: &Report) -> Vec<String> {
    let mut lines = Vec::from_iter(passing(report, &report.inputs).iter().map(|phrase| format!("takes {phrase}")));
    lines.extend(passing(report, &report.outputs).iter().map(|phrase| format!("makes {phrase}")));
    let dry = report.outputs.iter().filter(|end| end.cargo.is_empty()).count();
    lines.extend(
        (dry > 0 && report.omissions.is_empty()).then(|| format!("nothing leaves by {}", counted(dry, "output"))),
    );
    lines.extend(
        (report.spare_arms > 0).then(|| format!("{} of splitters or mergers", counted(report.spare_arms, "spare arm"))),
    );
    lines.extend(report.omissions.iter().copied().map(blueprint_omission));
    lines.extend(report.faults.iter().map(|fault| format!("at {}: {}", fault.tile, fault.flaw)));
    lines
}

/// It says "no faults" only if all of the blueprint was run, on every board.
fn verdict(findings: &[Finding]) -> String {
    let faults = |Finding { boards: its, report }: &Finding| {
        let place = if findings.len() > 1 { format!(" on {}", board_list(its)) } else { String::new() };
        (!report.faults.is_empty()).then(|| counted(report.faults.len(), "fault") + &place)
    };
    let faults: Vec<_> = findings.iter().filter_map(faults).collect();
    if !faults.is_empty() {
        faults.join(", and ")
    } else if findings.iter().all(|finding| finding.report.omissions.is_empty()) {
        "no faults".into()
    } else {
        "not checked in full: its buildings connect, but it may still stall".into()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_rate_is_whole_only_if_it_is() {
        let rates = [119.999, 120.0 - 1e-12, 120.0, 1200.001, 80.0 / 3.0, 0.004, 0.0];
        assert_eq!(rates.map(super::rate_figure), ["119.99", "120", "120", "1200.01", "26.67", "0.004", "0"]);
    }
}
