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
mod parts;
mod request;
mod wiring;

pub(crate) use line::Counted;

use super::contents::Blueprint;
use super::platform::Foundation;
use super::simulate::Report;
use super::tile::Tile;
use crate::budget::Deadline;
use crate::coroutine::Coroutine;
use crate::plan::{Plan, Unlocks};
use crate::shape::Shape;
use codes::Codes;
use line::MAX_PARTS;
use request::Request;
use std::cell::RefCell;
use std::rc::Rc;

/// A checked blueprint: only an `Exporter` gives one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub(crate) struct Export {
    pub string: String,
    pub blueprint: Blueprint,
    /// What the simulator found in `string`, fed by `extractors`.
    pub report: Report,
    /// What the player must have unlocked.
    pub needs: Unlocks,
    /// Those of them that the plan's game has locked.
    pub locked: Unlocks,
    /// The plan's targets a minute, all together.
    pub rate: f64,
    /// What the plan takes of each start shape in a minute. Whole buildings can run faster, and then take more.
    pub supplies: Vec<(Shape, f64)>,
    /// Each input belt, with the extractors that it needs.
    pub extractors: Vec<(Tile, u8)>,
    /// What it has more of than the plan, and how many more. It is empty unless no layout of the plan's own passed.
    pub spares: Vec<(Counted, u64)>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum ExportError {
    #[error("no belt carries the empty shape, so it has no blueprint")]
    Empty,
    /// With a lower rate a minute, of all its targets together, at which the plan has a blueprint, if one was found.
    #[error("{0}; {advice}", advice = advice(*.1))]
    TooLarge(Excess, Option<f64>),
    #[error("routing failed: no way was found for all the belts and pipes; a lower rate needs fewer")]
    Routing,
    #[error("no blueprint passed the simulator: {0}")]
    Rejected(String),
    #[error("interrupted before a blueprint was found")]
    Interrupted,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Excess {
    #[error("a blueprint has at most {} machines, and this needs more", MAX_PARTS)]
    Machines,
    #[error("the blueprint needs {0} × {1} tiles, which no platform holds")]
    Tiles(i32, i32),
}

fn advice(fitting: Option<f64>) -> String {
    fitting.map_or("no lower rate was found that fits".into(), |rate| {
        format!("a rate of {rate} a minute fits, so ask for that and paste it several times")
    })
}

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

impl Blueprint {
    /// The smallest platform that holds the buildings.
    pub(crate) fn foundation(&self) -> Option<Foundation> {
        let (_, width, height) = self.bounds();
        Foundation::holding(width, height)
    }
}
