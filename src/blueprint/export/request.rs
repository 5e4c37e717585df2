//! The order in which ways to build a plan are tried, and the layout of each.

use super::arranging::Arranger;
use super::block::Block;
use super::check::{ROUNDING, check};
use super::codes::Codes;
use super::division::Division;
use super::line::{Line, MAX_PARTS};
use super::outcome::{Excess, Export, ExportError};
use super::parts::{Cutting, Parts};
use super::wiring::Wiring;
use crate::blueprint::foundation::Foundation;
use crate::blueprint::layout::{Compactor, Netlist};
use crate::coroutine::Meter;
use crate::plan::{Plan, Unlock, whole};
use fastrand::Rng;
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

/// The sketches that an arrangement must pass and their haste, for each try at a line. A failure calls for more care.
const TRIES: [(Range<u64>, u64); 4] = [(0..3, 16), (3..9, 2), (9..21, 8), (21..24, 8)];
/// How much slower the buildings are taken to be, in turn, if the plan's own do not keep up.
const SLOWNESS: [f64; 3] = [1.05, 1.3, 2.0];
/// A line is arranged afresh if so many of its first layouts fail.
const FIRST_CHECKS: usize = 4;
/// A layout on the way to the smallest is checked only after this many times the work of the last check.
const CHECK_SPACING: u64 = 30;
/// The work of cutting a line into buses, for each part.
const CUTTING_WORK: u64 = 100;
/// Below this many shapes a minute, nearly every stage is down to one machine.
const LEAST_ADVICE: f64 = 10.0;

pub(super) struct Request {
    pub plan: Plan,
    pub codes: Codes,
    pub is_sandbox: bool,
    pub meter: Arc<Meter>,
    /// The last layout of the whole plan that has passed the simulator.
    pub latest: Rc<RefCell<Option<Export>>>,
}

/// One way to build `whole`.
#[derive(Clone, Copy)]
struct Attempt<'a> {
    whole: Line<'a>,
    division: Division<'a>,
    may_overflow: bool,
    /// The block of the division's rest, once it has one.
    rest: Option<&'a Block>,
}

/// A line that works, with the blueprint of all its copies or the reason why no platform holds them.
type Working = (Block, Result<Export, ExportError>);

impl Request {
    pub(super) async fn export(self) -> Result<Export, ExportError> {
        let line = Line::of(&self.plan);
        if line.targets().iter().any(|target| target.0.is_empty()) {
            return Err(ExportError::Empty);
        }
        let mut outcome = self.build(line, self.may_overflow()).await;
        if !self.may_overflow() && matches!(outcome, Err(ExportError::Rejected(_))) {
            outcome = self.build(line, true).await;
        }
        match outcome {
            Err(ExportError::TooLarge(excess, guess)) => {
                Err(ExportError::TooLarge(excess, self.fitting(line, guess).await))
            }
            outcome => outcome,
        }
    }

    /// A locked overflow splitter is used only if not even spare machines can do without it.
    fn may_overflow(&self) -> bool {
        ![Unlock::OverflowSplitter, Unlock::Trash].into_iter().any(|unlock| self.plan.game().locked.has(unlock))
    }

    /// With just the buildings of `whole` if that can be done, and otherwise with more.
    async fn build(&self, whole: Line<'_>, may_overflow: bool) -> Result<Export, ExportError> {
        let by_belt = Division::by_belt(whole);
        if whole.parts() <= MAX_PARTS {
            let mut divisions = vec![Division::exact(whole), Division::even(whole, 1)];
            divisions.dedup();
            for division in divisions.into_iter().filter(|&division| division != by_belt) {
                match self.attempt(Attempt { whole, division, may_overflow, rest: None }).await {
                    Ok(export) => return Ok(export),
                    Err(ExportError::Rejected(_)) => {}
                    Err(_) => break,
                }
            }
        }
        self.build_by_belt(whole, may_overflow).await
    }

    /// The lower rate in `TooLarge` is only a guess.
    async fn build_by_belt(&self, whole: Line<'_>, may_overflow: bool) -> Result<Export, ExportError> {
        let attempt = |slowness| {
            let division = Division::by_belt(Line { slowness, ..whole });
            self.attempt(Attempt { whole, division, may_overflow, rest: None })
        };
        let mut outcome = attempt(1.0).await;
        for slowness in SLOWNESS {
            if let Err(ExportError::Rejected(_)) = outcome {
                outcome = attempt(slowness).await;
            }
        }
        outcome
    }

    /// The first rate that has a blueprint, going down from a `guess`.
    async fn fitting(&self, mut refused: Line<'_>, mut guess: Option<f64>) -> Option<f64> {
        let each = |line| Division::by_belt(line).line.size();
        while let Some(rate) = guess {
            let line = refused.part(rate / refused.per_minute());
            // Fewer copies of the same line have been checked.
            if (each(line) / each(refused) - 1.0).abs() < f64::EPSILON * 8.0 {
                break;
            }
            match self.build_by_belt(line, self.may_overflow()).await {
                Err(ExportError::TooLarge(_, next)) => (refused, guess) = (line, next),
                outcome => return outcome.ok().and(guess),
            }
        }
        guess
    }

    /// The lines stand in one column, so that every end is on an edge. If that is too long, flatter ones may fit.
    async fn attempt(&self, attempt: Attempt<'_>) -> Result<Export, ExportError> {
        let Division { line, copies, rest } = attempt.division;
        if line.parts() > MAX_PARTS {
            return Err(ExportError::TooLarge(Excess::Machines, lower(line, 0)));
        }
        // A line of several belts can be far too large, which is slow to find out without a limit.
        let is_flat = attempt.division.lines().any(|(line, _)| whole(line.size()) > 1);
        match self.column(attempt, is_flat).await {
            Err(error @ ExportError::TooLarge(Excess::Tiles(..), _)) if !is_flat && (copies > 1 || rest.is_some()) => {
                self.column(attempt, true).await.or(Err(error))
            }
            outcome => outcome,
        }
    }

    /// If it `is_flat`, each line keeps to its share of the rows of the largest platform.
    async fn column(&self, attempt: Attempt<'_>, is_flat: bool) -> Result<Export, ExportError> {
        let Division { line, copies, rest } = attempt.division;
        let (mut rows, mut below) = (Foundation::WIDEST, None);
        if let Some(rest) = rest {
            let share = line.share / attempt.whole.share;
            let own = rows - copies as i32 * (f64::from(rows) * share) as i32;
            let alone = Attempt { whole: rest, division: Division::even(rest, 1), ..attempt };
            let (block, _) = self.lay_out(alone, is_flat.then_some(own)).await?;
            rows -= block.blueprint.bounds().2;
            below = Some(block);
        }
        let rows = is_flat.then_some(rows / copies as i32);
        self.lay_out(Attempt { rest: below.as_ref(), ..attempt }, rows).await?.1
    }

    /// Arranges the division's line and lays it out, until that passes the simulator.
    async fn lay_out(&self, attempt: Attempt<'_>, rows: Option<i32>) -> Result<Working, ExportError> {
        let mut wirings: Vec<Wiring> = Vec::new();
        for cutting in [Cutting::Safe, Cutting::None, Cutting::All] {
            let parts = Parts::new(attempt.division.line, &self.codes, cutting, self.is_sandbox);
            self.meter.spend(CUTTING_WORK * parts.units.len() as u64).await;
            if wirings.iter().all(|other| other.parts.buses != parts.buses) {
                wirings.push(Wiring::new(parts));
            }
        }
        let (mut rng, mut cause) = (Rng::with_seed(0), "no arrangement of its belts keeps up".to_owned());
        for (sketches, haste) in TRIES {
            let arranger =
                Arranger { wirings: &wirings, may_overflow: attempt.may_overflow, sketches, haste, meter: &self.meter };
            let Some((parts, netlist)) = arranger.best().await else { continue };
            match self.compact(attempt, parts, &netlist, rows, &mut rng).await {
                Err(ExportError::Rejected(its)) => cause = its,
                outcome => return outcome,
            }
        }
        Err(ExportError::Rejected(cause))
    }

    /// The smallest layout of a netlist that passes.
    async fn compact(
        &self,
        attempt: Attempt<'_>,
        parts: &Parts,
        netlist: &Netlist,
        rows: Option<i32>,
        rng: &mut Rng,
    ) -> Result<Working, ExportError> {
        let mut compactor = Compactor::new(netlist, rows, rng, &self.meter).await.ok_or(ExportError::Routing)?;
        let check = |layout| self.check_line(attempt, Block::new(layout, parts));
        // Shorter belts hold fewer shapes, and splitters change places, so each layout has its own timing.
        let start = self.meter.work();
        let mut first = check(compactor.layout()).await;
        let spacing = CHECK_SPACING * (self.meter.work() - start);
        for _ in 1..FIRST_CHECKS {
            if first.is_err() {
                compactor.shrink(rng).await;
                first = check(compactor.layout()).await;
            }
        }
        let first = first.map_err(ExportError::Rejected)?;
        let (mut layouts, mut checked_at) = (Vec::new(), self.meter.work());
        while let Some(larger) = compactor.shrink(rng).await {
            layouts.push(larger);
            // Only for a caller that stops early.
            if self.meter.work() >= checked_at + spacing {
                _ = check(compactor.layout()).await;
                checked_at = self.meter.work();
            }
        }
        layouts.push(compactor.layout());
        while let Some(layout) = layouts.pop() {
            if let Ok(working) = check(layout).await {
                return Ok(working);
            }
        }
        Ok(first)
    }

    /// Checks the copies of a line side by side, or failing that a row apart. The error is the simulator's.
    async fn check_line(&self, attempt: Attempt<'_>, block: Block) -> Result<Working, String> {
        let outcome = match self.check_column(attempt, &block, 0).await {
            // Painters of two colours can touch across the seam.
            Err(_) if attempt.division.copies > 1 || attempt.rest.is_some() => {
                self.check_column(attempt, &block, 1).await?
            }
            outcome => outcome?,
        };
        if let Some(export) = outcome.as_ref().ok().filter(|_| attempt.whole.share == 1.0) {
            self.latest.replace(Some(export.clone()));
        }
        Ok((block, outcome))
    }

    /// Checks the whole column if it fits, or else as many copies as do, or one. The outer error is the simulator's.
    async fn check_column(
        &self,
        Attempt { whole, division, rest, .. }: Attempt<'_>,
        block: &Block,
        gap: i32,
    ) -> Result<Result<Export, ExportError>, String> {
        let (Division { line, copies, .. }, (_, width, height)) = (division, block.blueprint.bounds());
        let parts = line.parts();
        let excess = |copies: u64, rest: Option<&Block>| {
            let below = rest.map_or((0, -gap), |rest| (rest.blueprint.bounds().1, rest.blueprint.bounds().2));
            let (width, height) = (width.max(below.0), copies as i32 * (height + gap) + below.1);
            match Foundation::holding(width, height) {
                _ if copies * parts > MAX_PARTS => Some(Excess::Machines),
                None => Some(Excess::Tiles(width, height)),
                Some(_) => None,
            }
        };
        let column = |copies, rest| Block::column(&Vec::from_iter((0..copies).map(|_| block).chain(rest)), gap);
        if let Some(excess_of_all) = excess(copies, rest) {
            let fitting = (1..=copies).take_while(|&copies| excess(copies, None).is_none()).last().unwrap_or(0);
            check(&column(fitting.max(1), None), line.part(fitting.max(1) as f64), &self.meter).await?;
            return Ok(Err(ExportError::TooLarge(excess_of_all, lower(line, fitting))));
        }
        let column = column(copies, rest);
        let (string, blueprint, report) = check(&column, whole, &self.meter).await?;
        let planned = self.codes.supplies.iter().zip(self.plan.supplies());
        let supplies = planned.map(|(shape, supply)| (shape.clone(), whole.per_minute() * supply.amount)).collect();
        let (rate, extractors, spares) = (whole.per_minute(), column.extractors, division.spares(whole));
        let needs = blueprint.needs();
        let locked = needs.among(self.plan.game().locked);
        let (board, steps) = (whole.targets()[0].0.board(), column.steps);
        Ok(Ok(Export { string, blueprint, board, steps, report, needs, locked, rate, supplies, extractors, spares }))
    }
}

/// A rate to try when only `copies` of a line fit. If none does, the line itself must shrink.
fn lower(line: Line, copies: u64) -> Option<f64> {
    let rate = line.per_minute() * if copies == 0 { 0.5 } else { copies as f64 };
    (rate >= LEAST_ADVICE).then(|| (rate * (1.0 + ROUNDING)).floor())
}
