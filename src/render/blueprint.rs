//! The note beside an exported blueprint, and the phrases that it shares with the report of a check.

use super::plan::TRADED;
use super::words::machine_name;
use crate::blueprint::{Blueprint, Cargo, Counted, EXTRACTORS_A_BELT, End, Export, LayoutProgress, Report, Total};
use crate::plan::Unlocks;
use crate::text::{counted, figure, listed, strings};
use indexmap::IndexMap;

pub(crate) const NOT_TRIED: &str = "checked by simulation, and not tried in the game";

/// The size of a blueprint, and the smallest platform that holds it unless it brings its own.
pub(crate) fn size(blueprint: &Blueprint) -> String {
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
pub(crate) fn rate_figure(rate: f64) -> String {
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

pub(crate) fn layout_status(LayoutProgress { trying, best }: LayoutProgress) -> String {
    match (trying, best) {
        (None, _) => "arranging the belts".into(),
        (Some(0), _) => "placing the buildings".into(),
        (Some(chunks), None) => format!("trying {}", counted(chunks, "chunk")),
        (Some(chunks), Some(best)) => format!("best {}, trying {chunks}", counted(best, "chunk")),
    }
}

/// What to tell beside an exported string.
pub(crate) fn blueprint_note(export: &Export) -> String {
    let Export { blueprint, report, .. } = export;
    let [takes, makes] = [&report.inputs, &report.outputs].map(|ends| passing(report, ends).join(", "));
    let mut lines = vec![exported_size(blueprint), format!("takes {takes}"), format!("makes {makes}")];
    lines.extend(notches(export).chain(departures(export)));
    lines.extend(needs(export.needs, blueprint.further_needs(), Unlocks::default()));
    lines.push(NOT_TRIED.into());
    lines.join("\n  ")
}

/// All the platforms of an export are alike.
pub(crate) fn exported_size(blueprint: &Blueprint) -> String {
    let (Some(first), buildings) = (blueprint.platforms.first(), counted(blueprint.buildings.len(), "building")) else {
        return size(blueprint);
    };
    match (blueprint.platforms.len(), first.name.unwrap_or_default()) {
        (1, name) => format!("{buildings} on a {name}"),
        (count, name) => format!("{buildings} on {count} {name}s, {} chunks in all", blueprint.chunks()),
    }
}

/// How a blueprint differs from its plan.
pub(crate) fn departures(export: &Export) -> impl Iterator<Item = String> {
    beyond_plan(export).into_iter().chain(plainer(export)).chain(spares(export))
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

/// For each notch, or each end of loose buildings: where it is, and what passes it.
fn notches(export: &Export) -> impl Iterator<Item = String> {
    let mut notches = IndexMap::<_, Vec<&End>>::new();
    for (end, is_input) in export.ports() {
        let place = if export.blueprint.platforms.is_empty() { end.tile } else { end.tile.chunk() };
        notches.entry((is_input, end.side, place)).or_default().push(end);
    }
    notches.into_iter().map(|((is_input, side, _), mut ends)| {
        sort_by_lane(&mut ends, is_input);
        let (End { tile, is_pipe, cargo, .. }, side) = (ends[0], format!("{side:?}").to_lowercase());
        let (way, name) =
            (if is_input { "in" } else { "out" }, listed(&Vec::from_iter(cargo.iter().map(Cargo::name)), "or"));
        let carriers = match (is_pipe, export.blueprint.platforms.is_empty()) {
            (false, _) => counted(ends.len(), "belt"),
            (true, true) => counted(ends.len(), "pipe"),
            (true, false) => counted(ends.len(), "fluid port"),
        };
        let extractors = sources(export, &ends).map_or(String::new(), |sources| format!(", {sources}"));
        format!("{way} on the {side}, at x {}, y {}: {name}, {carriers}{extractors}", tile.x, tile.y)
    })
}

/// Floor by floor, and from the left along the flow.
pub(crate) fn sort_by_lane(ends: &mut [&End], is_input: bool) {
    let flow = if is_input { ends[0].side.opposite() } else { ends[0].side };
    ends.sort_by_key(|end| (end.tile.floor, end.tile.turned(flow.mirrored()).y));
}

/// What feeds each of these belts, such as `from 4 and 2 extractors`, unless all are full of what is mined.
pub(crate) fn sources(export: &Export, ends: &[&End]) -> Option<String> {
    let given = Vec::from_iter(ends.iter().filter_map(|end| export.feed.given.get(&end.tile)));
    let counts = Vec::from_iter(given.iter().filter_map(|given| given.extractors));
    Some(match counts[..] {
        _ if given.first()?.cargo.shape()?.is_traded() => TRADED.into(),
        _ if counts.iter().all(|&count| count == EXTRACTORS_A_BELT) => return None,
        [count] => format!("from {}", counted(count.into(), "extractor")),
        _ => format!("from {} extractors", listed(&strings(&counts), "and")),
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

fn plainer(export: &Export) -> Option<String> {
    let (steps, built) =
        export.plainer.as_ref().map(|plan| (counted(plan.stages().len(), "step"), plan.build().total))?;
    Some(format!(
        "the cheapest plan that was found got no working layout, so this is a plainer one: {steps}, {built} buildings"
    ))
}

fn spares(export: &Export) -> Option<String> {
    let phrase = |(what, more): &(Counted, u64)| {
        let more = |noun| counted(*more as usize, noun);
        match what {
            Counted::Machines { stage, op } => {
                format!("{} for step {} ({})", more("machine"), stage + 1, machine_name(*op))
            }
            Counted::Mixers(colour) => format!("{} of {colour}", more("mixer")),
            Counted::Extractors(shape) => format!("{} of {shape}", more("extractor")),
            Counted::Inputs(shape) => format!("{} of {shape}", more("input")),
            Counted::Outputs(shape) => format!("{} of {shape}", more("output")),
            Counted::PaintInputs(colour) => format!("{} of {colour}", more("fluid port")),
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
