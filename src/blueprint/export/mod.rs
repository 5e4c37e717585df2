//! From a plan to a blueprint that has passed the simulator.

mod pools;
mod sizing;

use super::layout::Layout;
use super::{Blueprint, Building, Cargo, Feed, Foundation, Report, Side, simulate};
use crate::budget::{Budget, Deadline};
use crate::plan::{Plan, Planned, Rate, leaner};
use crate::search::Solver;
use fastrand::Rng;
use sizing::Margin;

/// The most machines in a blueprint, with its trash, mixers and ends.
const MAX_PARTS: u64 = 1000;

/// The margins to try. The first builds no more than the plan needs, and nearly always keeps up.
const MARGINS: [Margin; 5] = [
    Margin { rivalry: 0.0, spare: 1.0 },
    Margin { rivalry: 0.5, spare: 1.0 },
    Margin { rivalry: 1.0, spare: 1.0 },
    Margin { rivalry: 1.0, spare: 1.25 },
    Margin { rivalry: 1.0, spare: 2.0 },
];
/// The share of the rate that must be measured. An average over a run that is cut off can be a shape or two short.
const MEASURED_SHARE: f64 = 0.995;

/// A checked blueprint: the only way to get one is `export`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub(crate) struct Export {
    pub string: String,
    pub blueprint: Blueprint,
    /// What the simulator found in `string`.
    pub report: Report,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum ExportError {
    #[error("no belt carries the empty shape, so it has no blueprint")]
    Empty,
    #[error(
        "a blueprint has at most {MAX_PARTS} machines, and this needs more; ask for a lower rate, and paste it several times"
    )]
    TooLarge,
    #[error("routing failed: no way was found for all the belts and pipes; a lower rate needs fewer")]
    Routing,
    #[error("no blueprint passed the simulator: {0}")]
    Rejected(String),
    #[error("interrupted before a blueprint was found")]
    Interrupted,
}

/// The plan to lay out for a rate: `planned`, or one with fewer whole machines.
pub(crate) fn to_build(solver: &Solver, planned: &Planned, rate: Rate, budget: &Budget) -> Planned {
    leaner(solver, planned, rate.by_belt().1, budget).unwrap_or_else(|| planned.clone())
}

/// Lays a plan out for a rate. In a `sandbox`, producers stand in place of the open inputs.
///
/// At the deadline, the search for a smaller layout stops.
pub(crate) fn export(plan: &Plan, rate: Rate, sandbox: bool, deadline: &Deadline) -> Result<Export, ExportError> {
    if plan.made().is_empty() {
        return Err(ExportError::Empty);
    }
    let (mut tried, mut failure, mut rng) = (None, ExportError::Routing, Rng::with_seed(0));
    // Each belt of the target gets a copy of one line. Laid out as a whole, their belts cross and take far more room.
    let (copies, each) = rate.by_belt();
    let (each, most_parts) = (each.per_minute(), (MAX_PARTS / copies) as usize);
    for margin in MARGINS {
        let netlist = sizing::netlist(plan, each, margin, sandbox, most_parts).ok_or(ExportError::TooLarge)?;
        if tried.as_ref() == Some(&netlist) {
            continue;
        }
        let Some(rough) = Layout::rough(&netlist, &mut rng, deadline) else {
            return Err(if deadline.has_passed() { ExportError::Interrupted } else { ExportError::Routing });
        };
        let checked = |layout: &Layout| {
            let line = layout.blueprint();
            let spaced = |gap| check(plan, rate, &line.repeated(copies as i32, gap));
            // Painters of two colours can touch across the seam.
            spaced(0).or_else(|cause| if copies > 1 { spaced(1) } else { Err(cause) })
        };
        match checked(&rough) {
            // Shorter belts hold fewer shapes, and splitters change places, so a smaller layout may be slower.
            Ok(first) => {
                return Ok(rough
                    .compacted(&mut rng, deadline)
                    .find_map(|layout| checked(&layout).ok())
                    .unwrap_or(first));
            }
            Err(cause) => failure = ExportError::Rejected(cause),
        }
        drop(rough);
        tried = Some(netlist);
    }
    Err(failure)
}

/// Simulates the string itself, fed only by its own labels or producers.
fn check(plan: &Plan, rate: Rate, blueprint: &Blueprint) -> Result<Export, String> {
    let made = plan.made();
    // The game drops a file that it cannot read, so only its own kinds of shape go on the icon.
    let icon = (made.is_in_game_notation() && made.board().parts() == 4).then(|| made.to_string());
    let string = blueprint.encode(icon.as_deref());
    let blueprint = Blueprint::decode(&string).map_err(|error| error.to_string())?;
    let report = simulate(&blueprint, made.board(), &Feed::default());
    if let Some(fault) = report.faults.first() {
        return Err(format!("at {}, {}", fault.tile, fault.flaw));
    }
    let is_made = |cargo: &Cargo| matches!(cargo, Cargo::Shape(shape) if shape == made || shape.structure() == *made);
    if !report.outputs.iter().flat_map(|end| &end.cargo).all(is_made) {
        return Err("it makes another shape".into());
    }
    match report.outputs.iter().map(|end| end.rate).sum::<Option<f64>>() {
        Some(measured) if measured >= MEASURED_SHARE * rate.per_minute() => Ok(Export { string, blueprint, report }),
        Some(measured) => Err(format!("it makes only {measured:.1} a minute")),
        None => Err("it is too large to run".into()),
    }
}

impl Blueprint {
    /// So many copies from north to south, with `gap` rows between them.
    fn repeated(&self, copies: i32, gap: i32) -> Self {
        let stride = self.bounds().2 + gap;
        let copy = |copy| {
            let rows = copy * stride - (copies - 1) * stride / 2;
            self.buildings
                .iter()
                .map(move |building| Building { anchor: building.anchor.step(Side::South, rows), ..building.clone() })
        };
        Self { buildings: (0..copies).flat_map(copy).collect(), platforms: Vec::new() }
    }

    /// The smallest platform that holds the buildings.
    pub(crate) fn foundation(&self) -> Option<Foundation> {
        let (_, width, height) = self.bounds();
        Foundation::holding(width, height)
    }
}
