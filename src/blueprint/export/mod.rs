//! From a plan to a blueprint that has the plan's buildings, and has passed the simulator.
//!
//! `division` splits a `line` into smaller ones. `parts` gives each its machines, joined by `groups` and `buses`, and
//! `arranging` picks the splitters and mergers that `wiring` offers. `request` has each laid out as a `block`, for `check`.

mod arranging;
mod block;
mod buses;
mod check;
mod codes;
mod division;
mod groups;
mod line;
mod outcome;
mod parts;
mod request;
mod wiring;

pub(crate) use line::Counted;
#[cfg(test)]
pub(crate) use outcome::Excess;
pub(crate) use outcome::{Export, ExportError};

use crate::budget::Deadline;
use crate::coroutine::Coroutine;
use crate::plan::Plan;
use crate::shape::Shape;
use codes::Codes;
use request::Request;
use std::cell::RefCell;
use std::rc::Rc;

/// The layout of a plan, on one platform. It can be stepped, stopped and resumed.
pub(crate) struct Exporter {
    coroutine: Coroutine<dyn Future<Output = Result<Export, ExportError>>>,
    latest: Rc<RefCell<Option<Export>>>,
}

impl Exporter {
    /// `starts` are the start shapes that the user named, if any. In a `sandbox`, producers replace the open inputs.
    pub(crate) fn new(plan: &Plan, starts: &[Shape], sandbox: bool) -> Self {
        let (plan, codes, latest) = (plan.clone(), Codes::of(plan, starts), Rc::default());
        let request = |meter| Request { plan, codes, is_sandbox: sandbox, meter, latest: Rc::clone(&latest) };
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
