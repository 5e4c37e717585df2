//! From a plan to a blueprint that has passed the simulator.

mod codes;
mod groups;
mod sizing;

use super::contents::{Blueprint, Building};
use super::layout::{Compactor, Netlist};
use super::platform::Foundation;
use super::simulate::{BUILDING_WORK, Cargo, Feed, Report, simulate_within};
use super::tile::Side;
use crate::budget::Deadline;
use crate::coroutine::{Coroutine, Meter};
use crate::plan::{Plan, whole};
use crate::shape::Shape;
use codes::Codes;
use fastrand::Rng;
use sizing::{MAX_PARTS, Margin};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

/// The margins to try. The first builds no more than the plan needs, and nearly always keeps up.
const MARGINS: [Margin; 5] = [
    Margin { contention: 0.0, spare: 1.0 },
    Margin { contention: 0.5, spare: 1.0 },
    Margin { contention: 1.0, spare: 1.0 },
    Margin { contention: 1.0, spare: 1.25 },
    Margin { contention: 1.0, spare: 2.0 },
];
/// The simulator's work on one copy of a line. A layout that takes longer to settle is passed over.
const CHECK_WORK: u64 = 1 << 22;
/// The share of a rate that may be lost in adding its parts up.
const ROUNDING: f64 = 1e-9;
/// A layout on the way to the smallest is checked only after this many times the work of the last check.
const CHECK_SPACING: u64 = 30;

/// A checked blueprint: only an `Exporter` gives one.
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

/// The layout of a plan for a rate, on one platform. It can be stepped, stopped and resumed.
pub(crate) struct Exporter {
    coroutine: Coroutine<dyn Future<Output = Result<Export, ExportError>>>,
    latest: Rc<RefCell<Option<Export>>>,
}

impl Exporter {
    /// `starts` are the start shapes that the user named, if any. In a `sandbox`, producers replace the open inputs.
    pub(crate) fn new(plan: &Plan, starts: &[Shape], sandbox: bool) -> Self {
        let rate = Rate(plan.belts(1.0) * 120.0);
        let (plan, codes, latest) = (plan.clone(), Codes::of(plan, starts), Rc::default());
        let request = |meter| Request { plan, codes, rate, sandbox, meter, latest: Rc::clone(&latest) };
        Self { coroutine: Coroutine::new(|meter| Box::pin(request(meter).export()) as _), latest }
    }

    /// Does a little work, unless it is over or the deadline has passed.
    pub(crate) fn step(&mut self, deadline: &Deadline) {
        if !deadline.has_passed() {
            self.coroutine.step();
        }
    }

    pub(crate) fn work(&self) -> u64 {
        self.coroutine.work()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.coroutine.result.is_some()
    }

    /// The smallest checked layout so far. Until there is one or it is over, the error is `Interrupted`.
    pub(crate) fn best(&self) -> Result<Export, ExportError> {
        self.coroutine.result.clone().unwrap_or_else(|| self.latest.borrow().clone().ok_or(ExportError::Interrupted))
    }
}

struct Request {
    plan: Plan,
    codes: Codes,
    /// The one that was asked for. Lower ones are tried only to advise.
    rate: Rate,
    sandbox: bool,
    meter: Arc<Meter>,
    /// The last layout for `rate` that has passed the simulator.
    latest: Rc<RefCell<Option<Export>>>,
}

impl Request {
    async fn export(self) -> Result<Export, ExportError> {
        if self.plan.targets()[0].made.is_empty() {
            return Err(ExportError::Empty);
        }
        match self.attempt(self.rate).await {
            Err(ExportError::TooLarge(excess, guess)) => Err(ExportError::TooLarge(excess, self.fitting(guess).await)),
            outcome => outcome,
        }
    }

    /// Each belt of the target gets a copy of one line. Laid out as a whole, their belts cross and take far more room.
    ///
    /// The lower rate in `TooLarge` is only a guess.
    async fn attempt(&self, rate: Rate) -> Result<Export, ExportError> {
        let (mut tried, mut failure, mut rng) = (None, ExportError::Routing, Rng::with_seed(0));
        let (copies, each) = rate.by_belt();
        for margin in MARGINS {
            let netlist = sizing::netlist(&self.plan, &self.codes, each.per_minute(), margin, self.sandbox)
                .ok_or(ExportError::TooLarge(Excess::Machines, lower(each, 0)))?;
            if tried.as_ref() == Some(&netlist) {
                continue;
            }
            match self.lay_out(&netlist, rate, None, &mut rng).await {
                Err(ExportError::Rejected(cause)) => failure = ExportError::Rejected(cause),
                // The copies stand in one column, so that every end is on an edge. Flatter ones may fit.
                Err(error @ ExportError::TooLarge(Excess::Tiles(..), _)) if copies > 1 => {
                    let rows = Foundation::WIDEST / copies as i32;
                    return self.lay_out(&netlist, rate, Some(rows), &mut rng).await.or(Err(error));
                }
                outcome => return outcome,
            }
            tried = Some(netlist);
        }
        Err(failure)
    }

    async fn lay_out(
        &self,
        netlist: &Netlist,
        rate: Rate,
        rows: Option<i32>,
        rng: &mut Rng,
    ) -> Result<Export, ExportError> {
        let mut compactor = Compactor::new(netlist, rows, rng, &self.meter).await.ok_or(ExportError::Routing)?;
        let (parts, start) = (netlist.part_count(), self.meter.work());
        let first = self.check_line(&compactor.blueprint(), parts, rate).await.map_err(ExportError::Rejected)?;
        let spacing = CHECK_SPACING * (self.meter.work() - start);
        let (mut lines, mut checked_at) = (Vec::new(), self.meter.work());
        while let Some(larger) = compactor.shrink(rng).await {
            lines.push(larger);
            // Only for a caller that stops early.
            if self.meter.work() >= checked_at + spacing {
                _ = self.check_line(&compactor.blueprint(), parts, rate).await;
                checked_at = self.meter.work();
            }
        }
        lines.push(compactor.blueprint());
        // Shorter belts hold fewer shapes, and splitters change places, so a smaller layout may be slower.
        while let Some(line) = lines.pop() {
            if let Ok(outcome) = self.check_line(&line, parts, rate).await {
                return outcome;
            }
        }
        first
    }

    /// Checks the copies of a line side by side, or failing that a row apart. The outer error is the simulator's.
    async fn check_line(
        &self,
        line: &Blueprint,
        parts: usize,
        rate: Rate,
    ) -> Result<Result<Export, ExportError>, String> {
        let outcome = match self.in_column(line, parts, rate, 0).await {
            // Painters of two colours can touch across the seam.
            Err(_) if rate.by_belt().0 > 1 => self.in_column(line, parts, rate, 1).await?,
            outcome => outcome?,
        };
        if rate == self.rate
            && let Ok(export) = &outcome
        {
            self.latest.replace(Some(export.clone()));
        }
        Ok(outcome)
    }

    /// Checks as many copies of a line of `parts` as are wanted and fit, or else one. The outer error is the simulator's.
    async fn in_column(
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
        let export = self.check(line, fitting.max(1), gap, each).await?;
        Ok(excess(copies).map_or(Ok(export), |excess| Err(ExportError::TooLarge(excess, lower(each, fitting)))))
    }

    /// Simulates the string itself, fed only by its own labels or producers. Each copy must make `each`.
    async fn check(&self, line: &Blueprint, copies: u64, gap: i32, each: Rate) -> Result<Export, String> {
        let made = &self.plan.targets()[0].made;
        // The game drops a file that it cannot read, so only its own kinds of shape go on the icon.
        let icon = (made.is_in_game_notation() && made.board().parts() == 4).then(|| made.to_string());
        let string = line.repeated(copies as i32, gap).encode(icon.as_deref());
        let pass = BUILDING_WORK * copies * line.buildings.len() as u64;
        self.meter.spend(2 * pass).await;
        let blueprint = Blueprint::decode(&string).map_err(|error| error.to_string())?;
        self.meter.spend(pass).await;
        let report =
            simulate_within(&blueprint, made.board(), &Feed::default(), copies * CHECK_WORK, &self.meter).await;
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

    /// The first rate that has a blueprint, going down from a `guess`.
    async fn fitting(&self, mut guess: Option<Rate>) -> Option<Rate> {
        let mut refused = self.rate;
        // Fewer copies of the same line have been checked.
        while let Some(rate) = guess.filter(|rate| rate.by_belt().1 != refused.by_belt().1) {
            match self.attempt(rate).await {
                Err(ExportError::TooLarge(_, next)) => (refused, guess) = (rate, next),
                outcome => return outcome.ok().and(guess),
            }
        }
        guess
    }
}

/// A rate to try when only `copies` of a line for `each` fit. If none does, the line itself must shrink.
fn lower(each: Rate, copies: u64) -> Option<Rate> {
    // Below this, nearly every stage is down to one machine.
    const LEAST: f64 = 10.0;
    let rate = each.of(if copies == 0 { 0.5 } else { copies as f64 }).floor();
    Some(Rate(rate)).filter(|_| rate >= LEAST)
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

/// Targets a minute.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rate(f64);

impl Rate {
    pub(crate) fn per_minute(self) -> f64 {
        self.0
    }

    fn of(self, amount: f64) -> f64 {
        self.0 * amount
    }

    /// The fewest belts that carry it, and the rate on each.
    fn by_belt(self) -> (u64, Self) {
        let belts = whole(self.0 / 120.0);
        (belts, Self(self.0 / belts as f64))
    }
}
