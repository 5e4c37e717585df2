//! The order in which ways to build a plan are tried.

use super::arranging::{Arranger, Care};
use super::assembly::Assembly;
use super::codes::Codes;
use super::division::Division;
use super::fitting::Fitter;
use super::line::{Line, MAX_PARTS, Style};
use super::outcome::{Export, ExportError, Status};
use super::parts::{Cutting, Parts};
use super::wiring::Wiring;
use crate::blueprint::layout::Rules;
use crate::coroutine::Meter;
use crate::plan::{Plan, Unlock};
use crate::shape::Shape;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

/// Each failure calls for more care.
const TRIES: [Care; 4] = [
    Care { sketches: 0..3, longest: 3, haste: 16, spills: false },
    Care { sketches: 3..12, longest: 20, haste: 8, spills: false },
    Care { sketches: 12..18, longest: 20, haste: 4, spills: true },
    Care { sketches: 18..36, longest: 40, haste: 4, spills: false },
];
/// With more parts, belts get long and a layout is dear, so the first try is left out.
const MANY_PARTS: u64 = 200;
/// A division is given up when so many tries have found no arrangement at all.
const BLANKS: usize = 2;
/// How much slower the buildings are taken to be, in turn, if the plan's own do not keep up.
const SLOWNESS: [f64; 4] = [1.0, 1.05, 1.3, 2.0];
/// The work of cutting a line into buses, for each part.
const CUTTING_WORK: u64 = 100;

pub(super) struct Request {
    pub plan: Plan,
    /// Whether that stands in for the plan that was given.
    pub is_plainer: bool,
    pub starts: Vec<Shape>,
    pub is_sandbox: bool,
    pub is_loose: bool,
    pub meter: Arc<Meter>,
    pub status: Rc<RefCell<Status>>,
}

impl Request {
    /// With just the plan's buildings if that can be done, or else a plainer plan's, or else with more than those.
    pub(super) async fn export(mut self, plainer: impl FnOnce() -> Option<Plan>) -> Result<Export, ExportError> {
        let is_rejected = |outcome: &_| matches!(outcome, Err(ExportError::Rejected(_)));
        let mut outcome = self.first_of(|whole| vec![Division::exact(whole), Division::even(whole, 1)]).await;
        if (is_rejected(&outcome) || matches!(outcome, Err(ExportError::Space)))
            && let Some(plan) = plainer()
        {
            (self.plan, self.is_plainer) = (plan, true);
            outcome = self.first_of(|whole| vec![Division::exact(whole)]).await;
        }
        if !is_rejected(&outcome) {
            return outcome;
        }
        self.first_of(|whole| SLOWNESS.map(|slowness| Division::by_belt(Line { slowness, ..whole })).into()).await
    }

    /// The first of some divisions of the whole line that the simulator does not reject.
    async fn first_of(&self, divisions: fn(Line) -> Vec<Division>) -> Result<Export, ExportError> {
        let style = match (self.is_sandbox, self.is_loose) {
            (true, _) => Style::Sandbox,
            (_, true) => Style::Loose,
            _ => Style::Ports,
        };
        let (mixing, codes) = (self.plan.mixing(), Codes::of(&self.plan, &self.starts));
        let whole = Line::of(&self.plan, &mixing, style);
        if whole.targets().iter().any(|target| target.0.is_empty()) {
            return Err(ExportError::Empty);
        } else if whole.parts() > MAX_PARTS {
            return Err(ExportError::Machines);
        }
        let (mut divisions, mut outcome) = (divisions(whole), Err(ExportError::Interrupted));
        divisions.dedup();
        for division in divisions {
            for division in std::iter::successors(Some(division), |its| its.in_more_blocks()) {
                outcome = self.attempt(whole, division, &codes).await;
                if !matches!(outcome, Err(ExportError::Space)) {
                    break;
                }
            }
            if !matches!(outcome, Err(ExportError::Rejected(_))) {
                break;
            }
        }
        outcome
    }

    /// Arranges the division's lines and lays them out, until that passes the simulator.
    async fn attempt(&self, whole: Line<'_>, division: Division<'_>, codes: &Codes) -> Result<Export, ExportError> {
        let mut lines = Vec::new();
        for (line, copies) in division.lines() {
            lines.push((self.wirings(line, codes).await, copies / division.blocks));
        }
        let locked = self.plan.game().locked;
        let may_overflow = !locked.has(Unlock::OverflowSplitter) && !locked.has(Unlock::Trash);
        let (mut cause, mut blanks) = ("no arrangement of its belts keeps up".to_owned(), 0);
        for care in &TRIES[usize::from(whole.parts() > MANY_PARTS)..] {
            match self.assembly(&lines, care, may_overflow).await {
                None if blanks + 1 == BLANKS => break,
                None => blanks += 1,
                Some(assembly) => {
                    let rules = Rules { locked, is_loose: self.is_loose, blocks: division.blocks as i32 };
                    let (is_plainer, meter, status) = (self.is_plainer, &*self.meter, &*self.status);
                    let fitter = Fitter { whole, is_plainer, division, codes, assembly, rules, meter, status };
                    match fitter.smallest().await {
                        Err(ExportError::Rejected(its)) => cause = its,
                        outcome => return outcome,
                    }
                }
            }
        }
        Err(ExportError::Rejected(cause))
    }

    /// So many copies of each line, in the best of its wirings.
    async fn assembly(&self, lines: &[(Vec<Wiring>, u64)], care: &Care, may_overflow: bool) -> Option<Assembly> {
        let mut assembly = Assembly::default();
        self.status.borrow_mut().chunks = None;
        for (wirings, copies) in lines {
            let (parts, netlist) = Arranger { wirings, may_overflow, care, meter: &self.meter }.best().await?;
            (0..*copies).for_each(|_| assembly.add(parts, &netlist));
        }
        Some(assembly)
    }

    /// The different ways to cut a line into buses.
    async fn wirings(&self, line: Line<'_>, codes: &Codes) -> Vec<Wiring> {
        let mut wirings: Vec<Wiring> = Vec::new();
        for cutting in [Cutting::Safe, Cutting::None, Cutting::All] {
            let parts = Parts::new(line, codes, cutting);
            self.meter.spend(CUTTING_WORK * parts.units.len() as u64).await;
            if wirings.iter().all(|other| other.parts.buses != parts.buses) {
                wirings.push(Wiring::new(parts));
            }
        }
        wirings
    }
}
