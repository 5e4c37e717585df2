//! The order in which ways to build a plan are tried.

use super::arranging::Arranger;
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
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

/// For each try at a line: the sketches that an arrangement must pass, their longest belts, and their haste. A failure
/// calls for more care.
const TRIES: [(Range<u64>, u64, u64); 4] = [(0..3, 3, 16), (3..12, 12, 4), (12..24, 32, 4), (24..27, 10, 8)];
/// With more parts, belts get long and a layout is dear, so the first try is left out.
const MANY_PARTS: u64 = 200;
/// How much slower the buildings are taken to be, in turn, if the plan's own do not keep up.
const SLOWNESS: [f64; 4] = [1.0, 1.05, 1.3, 2.0];
/// The work of cutting a line into buses, for each part.
const CUTTING_WORK: u64 = 100;

pub(super) struct Request {
    pub plan: Plan,
    pub codes: Codes,
    pub is_sandbox: bool,
    pub is_loose: bool,
    pub meter: Arc<Meter>,
    pub status: Rc<RefCell<Status>>,
}

impl Request {
    /// With just the plan's buildings if that can be done, and otherwise with more.
    pub(super) async fn export(self) -> Result<Export, ExportError> {
        let style = match (self.is_sandbox, self.is_loose) {
            (true, _) => Style::Sandbox,
            (_, true) => Style::Loose,
            _ => Style::Ports,
        };
        let mixing = self.plan.mixing();
        let whole = Line::of(&self.plan, &mixing, style);
        if whole.targets().iter().any(|target| target.0.is_empty()) {
            return Err(ExportError::Empty);
        } else if whole.parts() > MAX_PARTS {
            return Err(ExportError::Machines);
        }
        let mut divisions = vec![Division::exact(whole), Division::even(whole, 1)];
        divisions.extend(SLOWNESS.map(|slowness| Division::by_belt(Line { slowness, ..whole })));
        let mut outcome = Err(ExportError::Interrupted);
        for (place, &division) in divisions.iter().enumerate() {
            if !divisions[..place].contains(&division) {
                outcome = self.attempt(whole, division).await;
                if !matches!(outcome, Err(ExportError::Rejected(_))) {
                    break;
                }
            }
        }
        outcome
    }

    /// Arranges the division's lines and lays them out, until that passes the simulator.
    async fn attempt(&self, whole: Line<'_>, division: Division<'_>) -> Result<Export, ExportError> {
        let mut lines = Vec::new();
        for (line, copies) in division.lines() {
            lines.push((self.wirings(line).await, copies));
        }
        let locked = self.plan.game().locked;
        let may_overflow = !locked.has(Unlock::OverflowSplitter) && !locked.has(Unlock::Trash);
        let mut cause = "no arrangement of its belts keeps up".to_owned();
        'tries: for (sketches, longest, haste) in TRIES.into_iter().skip(usize::from(whole.parts() > MANY_PARTS)) {
            let mut assembly = Assembly::default();
            self.status.borrow_mut().chunks = None;
            for (wirings, copies) in &lines {
                let t = std::time::Instant::now();
                let arranger = Arranger { wirings, may_overflow, sketches: sketches.clone(), longest, haste, meter: &self.meter };
                let best = arranger.best().await;
                if crate::blueprint::layout::knob("LOG", 0) > 0 { eprintln!("ARR {sketches:?} {} x{copies} slow {} parts {} -> {:?} {:.2}", division.line.size(), division.line.slowness, wirings[0].parts.units.len(), best.as_ref().map(|b| b.1.part_count()), t.elapsed().as_secs_f64()); }
                let Some((parts, netlist)) = best else { continue 'tries };
                (0..*copies).for_each(|_| assembly.add(parts, &netlist));
            }
            let rules = Rules { locked, is_loose: self.is_loose };
            match (Fitter { request: self, whole, division, assembly, rules }).smallest().await {
                Err(ExportError::Rejected(its)) => cause = its,
                outcome => return outcome,
            }
        }
        Err(ExportError::Rejected(cause))
    }

    /// The different ways to cut a line into buses.
    async fn wirings(&self, line: Line<'_>) -> Vec<Wiring> {
        let mut wirings: Vec<Wiring> = Vec::new();
        for cutting in [Cutting::Safe, Cutting::None, Cutting::All] {
            let parts = Parts::new(line, &self.codes, cutting);
            self.meter.spend(CUTTING_WORK * parts.units.len() as u64).await;
            if wirings.iter().all(|other| other.parts.buses != parts.buses) {
                wirings.push(Wiring::new(parts));
            }
        }
        wirings
    }
}
