//! From a plan to a blueprint that has the plan's buildings, and has passed the simulator.
//!
//! `division` splits a `line` into smaller ones. `parts` gives each its machines, joined by `groups` and `buses`, with their
//! `paint`, and `arranging` picks the splitters and mergers that `wiring` offers. `fitting` seeks the smallest site for the
//! `assembly` of them all, on which its layout passes `check`.

mod arranging;
mod assembly;
mod buses;
mod check;
mod codes;
mod division;
mod fitting;
mod groups;
mod line;
mod outcome;
mod paint;
mod parts;
mod request;
mod wiring;

pub(crate) use line::Counted;
pub(crate) use outcome::{Export, ExportError};

use crate::budget::Deadline;
use crate::coroutine::Coroutine;
use crate::plan::Plan;
use crate::shape::Shape;
use outcome::Status;
use request::Request;
use std::cell::RefCell;
use std::rc::Rc;

/// In chunks, of which loose buildings have none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LayoutProgress {
    /// The site that is being tried. There is none while the belts are arranged.
    pub trying: Option<usize>,
    pub best: Option<usize>,
}

/// The layout of a plan. It can be stepped, stopped and resumed.
pub(crate) struct Exporter {
    coroutine: Coroutine<dyn Future<Output = Result<Export, ExportError>>>,
    status: Rc<RefCell<Status>>,
}

impl Exporter {
    /// `starts` are the start shapes that the user named, if any. In a sandbox, producers replace the inputs.
    ///
    /// If it `is_loose`, it has no platform, and its belts and pipes have open ends in place of ports.
    /// `plainer` is asked for another plan if the buildings of this one cannot be made to keep up.
    pub(crate) fn new(
        plan: &Plan,
        starts: &[Shape],
        (is_sandbox, is_loose): (bool, bool),
        plainer: impl FnOnce() -> Option<Plan> + 'static,
    ) -> Self {
        let (plan, starts, status) = (plan.clone(), starts.into(), Rc::default());
        let request = |meter| Request {
            plan,
            is_plainer: false,
            starts,
            is_sandbox,
            is_loose,
            meter,
            status: Rc::clone(&status),
        };
        Self { coroutine: Coroutine::new(|meter| Box::pin(request(meter).export(plainer)) as _), status }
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

    pub(crate) fn progress(&self) -> LayoutProgress {
        let Status { chunks, best } = &*self.status.borrow();
        LayoutProgress {
            trying: chunks.map(|chunks| chunks as usize),
            best: best.as_ref().map(|best| best.blueprint.chunks()),
        }
    }

    /// The smallest checked layout so far. Until there is one or it is over, the error is `Interrupted`.
    pub(crate) fn best(&self) -> Result<Export, ExportError> {
        self.coroutine
            .result
            .clone()
            .unwrap_or_else(|| self.status.borrow().best.clone().ok_or(ExportError::Interrupted))
    }
}
