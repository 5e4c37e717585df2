//! What the simulator found in a blueprint, as text.

use super::plan::figure;
use crate::blueprint::{Blueprint, Cargo, End, Export, Report};
use crate::text::{counted, safe};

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

/// A phrase for each thing that passes `ends`, such as `CuCuCuCu (2 belts, 240 a minute)`.
fn passing(ends: &[End]) -> Vec<String> {
    let phrase = |(cargo, rate): (&Cargo, Option<f64>)| {
        let count = ends.iter().filter(|end| end.cargo.contains(cargo)).count();
        let rate = rate.map_or(String::new(), |rate| format!(", {} a minute", figure(rate)));
        match cargo {
            Cargo::Shape(shape) => format!("{shape} ({}{rate})", counted(count, "belt")),
            Cargo::Paint(colour) => format!("{colour} paint ({})", counted(count, "pipe")),
        }
    };
    Report::totals(ends).into_iter().map(phrase).collect()
}

/// What to tell beside an exported string.
pub(crate) fn blueprint_note(Export { blueprint, report, .. }: &Export) -> String {
    let (takes, makes) = (passing(&report.inputs).join(", "), passing(&report.outputs).join(", "));
    format!("{}\n  takes {takes}\n  makes {makes}\n  checked by simulation, and not tried in the game", size(blueprint))
}

pub(crate) fn blueprint_report(blueprint: &Blueprint, report: &Report) -> String {
    let mut lines = vec![size(blueprint)];
    lines.extend(report.buildings.iter().map(|(id, count)| format!("{count:>7}  {}", safe(id, 100))));
    lines.extend(passing(&report.inputs).iter().map(|phrase| format!("takes {phrase}")));
    for (is_pipe, noun, option) in [(false, "belt", "--feed"), (true, "pipe", "--paint")] {
        let empty = report.inputs.iter().filter(|end| end.is_pipe == is_pipe && end.cargo.is_empty()).count();
        lines.extend((empty > 0).then(|| format!("nothing goes into {}: see {option}", counted(empty, noun))));
    }
    lines.extend(passing(&report.outputs).iter().map(|phrase| format!("makes {phrase}")));
    lines.extend(
        (report.spare_arms > 0).then(|| format!("{} of splitters or mergers", counted(report.spare_arms, "spare arm"))),
    );
    lines.extend(report.faults.iter().map(|fault| format!("at {}: {}", fault.tile, fault.flaw)));
    lines.push(if report.faults.is_empty() { "no faults".into() } else { counted(report.faults.len(), "fault") });
    lines.join("\n") + "\n"
}
