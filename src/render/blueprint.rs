//! The note beside an exported blueprint, and the phrases that it shares with the report of a check.

use crate::blueprint::{Blueprint, Cargo, Counted, End, Export, Report, Total};
use crate::plan::Unlocks;
use crate::text::{counted, figure, listed, strings};

pub(super) const NOT_TRIED: &str = "checked by simulation, and not tried in the game";

/// The size of a blueprint, and the smallest platform that holds it unless it brings its own.
pub(super) fn size(blueprint: &Blueprint) -> String {
    let (_, width, height) = blueprint.bounds();
    let platform = match blueprint.platforms.len() {
        0 => {
            blueprint.foundation().map_or("which no platform holds".into(), |its| format!("which fit a {its} platform"))
        }
        count => format!("on {}", counted(count, "platform")),
    };
    let tiles = if width > 0 { format!(" on {width} × {height} tiles") } else { String::new() };
    format!("{}{tiles}, {platform}", counted(blueprint.buildings.len(), "building"))
}

/// A rate is never rounded to a whole number: 119.999 is no full belt, and 1200.001 litres are too many for one port.
pub(super) fn rate_figure(rate: f64) -> String {
    let (whole, part) = (rate.round(), rate - rate.round());
    let is_hidden = whole > 0.0 && (1e-9 * whole..0.01).contains(&part.abs());
    figure(if is_hidden { whole + 0.01_f64.copysign(part) } else { rate })
}

/// A phrase for each thing that passes `ends`, such as `CuCuCuCu (2 belts, 240 a minute)`.
pub(super) fn passing<'a>(report: &Report, ends: impl IntoIterator<Item = &'a End>) -> Vec<String> {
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
    lines.extend(needs(export.needs, [], export.locked));
    lines.push(NOT_TRIED.into());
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
        let cargo = [Cargo::from(shape.clone())];
        let takes_it = |tile| report.inputs.iter().any(|end| end.tile == tile && end.cargo[..] == cargo);
        let mut belts = Vec::from_iter(extractors.iter().filter(|belt| takes_it(belt.0)));
        belts.sort_by_key(|belt| belt.0.y);
        let counts = strings(belts.iter().map(|belt| belt.1)).join(", ");
        let is_uneven = belts.iter().any(|belt| belt.1 != belts[0].1);
        is_uneven.then(|| format!("the extractors for each belt of {shape}, from north to south: {counts}"))
    })
}

/// `further` are those that `--without` has no name for.
pub(super) fn needs(
    needs: Unlocks,
    further: impl IntoIterator<Item = &'static str>,
    locked: Unlocks,
) -> Option<String> {
    let locked = match needs.among(locked).names()[..] {
        [] => String::new(),
        [one] => format!(", though {one} is locked"),
        ref names => format!(", though {} are locked", listed(names, "and")),
    };
    let names = Vec::from_iter(needs.names().into_iter().chain(further));
    (!names.is_empty()).then(|| format!("needs {}{locked}", listed(&names, "and")))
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

#[cfg(test)]
mod tests {
    #[test]
    fn a_rate_is_whole_only_if_it_is() {
        let rates = [119.999, 120.0 - 1e-12, 120.0, 1200.001, 80.0 / 3.0, 0.004, 0.0];
        assert_eq!(rates.map(super::rate_figure), ["119.99", "120", "120", "1200.01", "26.67", "0.004", "0"]);
    }
}
