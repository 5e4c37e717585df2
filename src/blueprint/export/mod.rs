//! From a plan to a blueprint that has passed the simulator.

mod dress;
mod pools;
mod sizing;

use super::layout::{Layout, Netlist};
use super::simulate::simulate_within;
use super::{Blueprint, Building, Cargo, Feed, Foundation, Report, Side};
use crate::budget::{Budget, Deadline};
use crate::plan::{Plan, Planned, Rate, leaner};
use crate::search::Solver;
use crate::shape::Shape;
use dress::Codes;
use fastrand::Rng;
use sizing::{MAX_PARTS, Margin};

/// The margins to try. The first builds no more than the plan needs, and nearly always keeps up.
const MARGINS: [Margin; 5] = [
    Margin { rivalry: 0.0, spare: 1.0 },
    Margin { rivalry: 0.5, spare: 1.0 },
    Margin { rivalry: 1.0, spare: 1.0 },
    Margin { rivalry: 1.0, spare: 1.25 },
    Margin { rivalry: 1.0, spare: 2.0 },
];
/// The simulator's work on one copy of a line. A layout that takes longer to settle is passed over.
const CHECK_WORK: u64 = 1 << 22;
/// The share of a rate that may be lost in adding its parts up.
const ROUNDING: f64 = 1e-9;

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
    /// With a lower rate at which the plan has a blueprint, if one was found.
    #[error("{0}; {advice}", advice = advice(*.1))]
    TooLarge(Excess, Option<Rate>),
    #[error("routing failed: no way was found for all the belts and pipes; a lower rate needs fewer")]
    Routing,
    #[error("no blueprint passed the simulator: {0}")]
    Rejected(String),
    #[error("interrupted before a blueprint was found")]
    Interrupted,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Excess {
    #[error("a blueprint has at most {MAX_PARTS} machines, and this needs more")]
    Machines,
    #[error("the blueprint needs {0} × {1} tiles, which no platform holds")]
    Tiles(i32, i32),
}

fn advice(fitting: Option<Rate>) -> String {
    fitting.map_or("no lower rate was found that fits".into(), |rate| {
        format!("a rate of {} a minute fits, so ask for that and paste it several times", rate.per_minute())
    })
}

/// The plan to lay out for a rate: `planned`, or one with fewer whole machines.
pub(crate) fn to_build(solver: &Solver, planned: &Planned, rate: Rate, budget: &Budget) -> Planned {
    leaner(solver, planned, rate.by_belt().1, budget).unwrap_or_else(|| planned.clone())
}

/// Lays a plan out for a rate, so that one platform holds it. In a `sandbox`, producers stand in place of the open inputs.
///
/// `starts` are the start shapes that the user named, if any. At the deadline, the search for a smaller layout stops.
pub(crate) fn export(
    plan: &Plan,
    starts: &[Shape],
    rate: Rate,
    sandbox: bool,
    deadline: &Deadline,
) -> Result<Export, ExportError> {
    if plan.made().is_empty() {
        return Err(ExportError::Empty);
    }
    let order = Order { plan, codes: Codes::of(plan, starts), sandbox, deadline };
    match order.attempt(rate) {
        Err(ExportError::TooLarge(excess, guess)) => Err(ExportError::TooLarge(excess, order.fitting(rate, guess))),
        outcome => outcome,
    }
}

/// All that is asked for but the rate.
struct Order<'a> {
    plan: &'a Plan,
    codes: Codes,
    sandbox: bool,
    deadline: &'a Deadline,
}

impl Order<'_> {
    /// Each belt of the target gets a copy of one line. Laid out as a whole, their belts cross and take far more room.
    ///
    /// The lower rate in `TooLarge` is only a guess.
    fn attempt(&self, rate: Rate) -> Result<Export, ExportError> {
        let (mut tried, mut failure, mut rng) = (None, ExportError::Routing, Rng::with_seed(0));
        let (copies, each) = rate.by_belt();
        for margin in MARGINS {
            let netlist = sizing::netlist(self.plan, &self.codes, each.per_minute(), margin, self.sandbox)
                .ok_or(ExportError::TooLarge(Excess::Machines, lower(each, 0)))?;
            if tried.as_ref() == Some(&netlist) {
                continue;
            }
            match self.lay_out(&netlist, rate, None, &mut rng) {
                Err(ExportError::Rejected(cause)) => failure = ExportError::Rejected(cause),
                // The copies stand in one column, so that every end is on an edge. Flatter ones may fit.
                Err(error @ ExportError::TooLarge(Excess::Tiles(..), _)) if copies > 1 => {
                    let rows = Foundation::WIDEST / copies as i32;
                    return self.lay_out(&netlist, rate, Some(rows), &mut rng).or(Err(error));
                }
                outcome => return outcome,
            }
            tried = Some(netlist);
        }
        Err(failure)
    }

    fn lay_out(&self, netlist: &Netlist, rate: Rate, rows: Option<i32>, rng: &mut Rng) -> Result<Export, ExportError> {
        let Some(rough) = Layout::rough(netlist, rows, rng, self.deadline) else {
            return Err(if self.deadline.has_passed() { ExportError::Interrupted } else { ExportError::Routing });
        };
        let checked = |layout: &Layout| {
            let line = layout.blueprint();
            let spaced = |gap| self.in_column(&line, netlist.part_count(), rate, gap);
            // Painters of two colours can touch across the seam.
            spaced(0).or_else(|cause| if rate.by_belt().0 > 1 { spaced(1) } else { Err(cause) })
        };
        let first = checked(&rough).map_err(ExportError::Rejected)?;
        // Shorter belts hold fewer shapes, and splitters change places, so a smaller layout may be slower.
        rough.compacted(rng, self.deadline).find_map(|layout| checked(&layout).ok()).unwrap_or(first)
    }

    /// Checks as many copies of a line of `parts` as are wanted and fit, or else one. The outer error is the simulator's.
    fn in_column(
        &self,
        line: &Blueprint,
        parts: usize,
        rate: Rate,
        gap: i32,
    ) -> Result<Result<Export, ExportError>, String> {
        let ((copies, each), (_, width, height)) = (rate.by_belt(), line.bounds());
        let rows = |copies: u64| copies as i32 * (height + gap) - gap;
        let excess = |copies: u64| match Foundation::holding(width, rows(copies)) {
            _ if copies as usize * parts > MAX_PARTS => Some(Excess::Machines),
            None => Some(Excess::Tiles(width, rows(copies))),
            Some(_) => None,
        };
        let fitting = (1..=copies).take_while(|&copies| excess(copies).is_none()).last().unwrap_or(0);
        let export = self.check(line, fitting.max(1), gap, each)?;
        Ok(excess(copies).map_or(Ok(export), |excess| Err(ExportError::TooLarge(excess, lower(each, fitting)))))
    }

    /// Simulates the string itself, fed only by its own labels or producers. Each copy must make `each`.
    fn check(&self, line: &Blueprint, copies: u64, gap: i32, each: Rate) -> Result<Export, String> {
        let made = self.plan.made();
        // The game drops a file that it cannot read, so only its own kinds of shape go on the icon.
        let icon = (made.is_in_game_notation() && made.board().parts() == 4).then(|| made.to_string());
        let string = line.repeated(copies as i32, gap).encode(icon.as_deref());
        let blueprint = Blueprint::decode(&string).map_err(|error| error.to_string())?;
        let report = simulate_within(&blueprint, made.board(), &Feed::default(), copies * CHECK_WORK);
        if let Some(fault) = report.faults.first() {
            return Err(format!("at {}, {}", fault.tile, fault.flaw));
        }
        let is_made = |cargo: &Cargo| matches!(cargo, Cargo::Shape(shape) if made.describes(shape));
        if !report.outputs.iter().flat_map(|end| &end.cargo).all(is_made) {
            return Err("it makes another shape".into());
        }
        let wanted = each.of(copies as f64);
        match report.outputs.iter().map(|end| end.rate).sum::<Option<f64>>() {
            Some(measured) if measured >= wanted * (1.0 - ROUNDING) => Ok(Export { string, blueprint, report }),
            Some(measured) => Err(format!("it makes only {} a minute", (measured * 100.0).floor() / 100.0)),
            None => Err("it does not settle to a steady rate".into()),
        }
    }

    /// The first rate that has a blueprint, going down from a `guess` after a `refused` one.
    fn fitting(&self, refused: Rate, guess: Option<Rate>) -> Option<Rate> {
        let rate = guess?;
        // Fewer copies of the same line have been checked.
        if rate.by_belt().1 == refused.by_belt().1 {
            return guess;
        }
        match self.attempt(rate) {
            Err(ExportError::TooLarge(_, next)) => self.fitting(rate, next),
            outcome => outcome.ok().and(guess),
        }
    }
}

/// A rate to try when only `copies` of a line for `each` fit. If none does, the line itself must shrink.
fn lower(each: Rate, copies: u64) -> Option<Rate> {
    // Below this, nearly every stage is down to one machine.
    const LEAST: f64 = 10.0;
    let rate = each.of(if copies == 0 { 0.5 } else { copies as f64 }).floor();
    Rate::new(rate).ok().filter(|_| rate >= LEAST)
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
