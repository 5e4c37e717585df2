//! The check that every exported string passes.

use super::line::Line;
use crate::blueprint::buildings::{BELT_RATE, EXTRACTORS_A_BELT};
use crate::blueprint::contents::Blueprint;
use crate::blueprint::simulate::{BUILDING_WORK, Cargo, End, Feed, MAX_WORK, Report, Simulation};
use crate::coroutine::Meter;
use crate::shape::Shape;
use crate::text::rounded;

/// The share of a rate that may be lost in adding its parts up.
pub(super) const ROUNDING: f64 = 1e-9;

/// The simulator's work on so many parts. A factory that takes longer to settle is passed over.
pub(super) fn settling_work(parts: usize) -> u64 {
    ((parts.max(32) as u64) << 19).min(MAX_WORK / 2)
}

/// Simulates the string itself: with full inputs, and then from the whole extractors of `feed`.
///
/// Gives the string, what it holds, and the report of the second run. `line` is all that it is to make.
pub(super) async fn check(
    blueprint: &Blueprint,
    feed: &Feed,
    line: Line<'_>,
    meter: &Meter,
) -> Result<(String, Blueprint, Report), String> {
    let targets = line.targets();
    let made = targets[0].0;
    // The game drops a file that it cannot read, so only its own kinds of shape go on the icon.
    let icon = (made.is_in_game_notation() && made.board().parts() == 4).then(|| made.to_string());
    let (string, pass) = (blueprint.encode(icon.as_deref()), BUILDING_WORK * blueprint.buildings.len() as u64);
    meter.spend(2 * pass).await;
    let blueprint = Blueprint::decode(&string).map_err(|error| error.to_string())?;
    meter.spend(pass).await;
    let run = async |feed| {
        let simulation = Simulation::new(&blueprint, made.board(), feed);
        let report = simulation.run(settling_work(line.parts() as usize), false, meter).await.at_speed(line.speed());
        judge(&report, &targets).map(|()| report)
    };
    let mut full = feed.clone();
    full.given.values_mut().for_each(|given| given.extractors = None);
    let mut report = run(&full).await?;
    if feed.given.values().any(|given| given.extractors.is_some_and(|count| count < EXTRACTORS_A_BELT)) {
        report = run(feed).await?;
    }
    Ok((string, blueprint, report))
}

/// Each target comes with its belts.
fn judge(report: &Report, targets: &[(&Shape, f64)]) -> Result<(), String> {
    if let Some(fault) = report.faults.first() {
        return Err(format!("at {}, {}", fault.tile, fault.flaw));
    }
    let gives = |end: &End, made: &Shape| {
        end.cargo.iter().all(|cargo| matches!(cargo, Cargo::Shape(shape) if made.describes(shape)))
    };
    if !report.outputs.iter().all(|end| targets.iter().any(|target| gives(end, target.0))) {
        return Err("it makes another shape".into());
    }
    for &(made, _) in targets {
        let belts: f64 = targets.iter().filter(|other| other.0 == made).map(|other| other.1).sum();
        let measured = report.outputs.iter().filter(|end| gives(end, made)).map(|end| end.rate).sum::<Option<f64>>();
        let measured = measured.ok_or("it does not settle to a steady rate")?;
        if measured < belts * report.speed * f64::from(BELT_RATE) * (1.0 - ROUNDING) {
            return Err(format!("it makes only {} of {made} a minute", rounded(measured, f64::floor)));
        }
    }
    Ok(())
}
