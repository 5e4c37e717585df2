//! Records the operations that a script runs, to replay them as a recipe.

use super::header::Stated;
use super::replay::{Event, EventKind, recipes};
use super::{Checker, Evaluator, HeldFiles};
use crate::engine::Answer;
use crate::lang::error::{Result, ScriptError};
use crate::lang::memory::Charge;
use crate::lang::source::{Source, Span};
use crate::lang::syntax::tree::{Expr, ExprKind, Statement};
use crate::lang::value::{Answered, Derived, STEP_BYTES};
use crate::recipe::Recipe;
use std::path::PathBuf;
use std::rc::Rc;

/// What a script holds that has passed its check.
#[derive(Default)]
pub(crate) struct Checked {
    /// One for each factory in which the script takes a step or sets a goal.
    pub recipes: Vec<Rc<Recipe>>,
    pub headers: Vec<Stated>,
    /// Whether a `set goal` names the goals. Otherwise they are whatever no step uses.
    pub sets_goals: bool,
    /// One for each `plan_of`.
    pub plans: Vec<Answer>,
}

/// What a check does with the lower bound that a header states.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bounds {
    /// It fails one that is seen to be false at once.
    Screened,
    /// The caller has a search put it to the test.
    Unread,
}

impl Checker {
    /// Keeps a file in place of writing it. True if it is the first.
    pub(super) fn hold(&mut self, path: PathBuf, text: &str) -> bool {
        let is_first = self.files.is_empty();
        let before = self.files.insert(path, text.as_bytes().into());
        self.charge.add(text.len().saturating_sub(before.map_or(0, |before| before.len())));
        is_first
    }
}

impl Evaluator<'_> {
    /// Runs the source as a recipe: every step right, every input made before, every goal made, and its header true.
    ///
    /// No file is written.
    pub(crate) fn check(&mut self, files: HeldFiles, bounds: Bounds) -> Result<Checked> {
        let script = self.env.parse(&self.file, None)?;
        screen(self.source(), &script.statements)?;
        let (own_depth, charge) = (self.running.len(), Charge::default());
        self.checker = Some(Checker { events: Vec::new(), plans: Vec::new(), own_depth, files, charge });
        let ran = self.run(&script, false);
        let (mut events, plans) =
            self.checker.take().map(|checker| (checker.events, checker.plans)).unwrap_or_default();
        self.check_cancel()?;
        // A fault in the recorded steps comes earlier than whatever stopped the run. A missed goal comes later.
        events.retain(|event| ran.is_ok() || matches!(event.kind, EventKind::Step(_)));
        let recipes = recipes(&events)?;
        let (recipes, headers) = ran.and_then(|()| self.with_headers_checked(recipes))?;
        if bounds == Bounds::Screened {
            headers.iter().try_for_each(|header| self.screen_bound(header))?;
        }
        let sets_goals = events.iter().any(|event| matches!(event.kind, EventKind::Goals(_)));
        Ok(Checked { recipes, headers, sets_goals, plans: plans.iter().map(|plan| plan.answer.clone()).collect() })
    }

    /// Whether the running code is that of a recipe under check, and not of a file that it uses.
    pub(crate) fn is_checking(&self) -> bool {
        self.checker.as_ref().is_some_and(|checker| checker.own_depth == self.running.len())
    }

    #[inline]
    pub(crate) fn record_step(&mut self, made: &Derived, span: Span) -> Result<()> {
        if self.checker.is_none() {
            return Ok(());
        }
        made.last_step(made.board())?.map_or(Ok(()), |step| self.record(EventKind::Step(step), span))
    }

    pub(crate) fn record_plan(&mut self, plan: &Rc<Answered>) {
        self.checker.iter_mut().for_each(|checker| checker.plans.push(plan.clone()));
    }

    pub(super) fn record_goals(&mut self, span: Span) -> Result<()> {
        if self.env.settings.goals.is_empty() {
            Ok(())
        } else {
            self.record(EventKind::Goals(self.env.settings.goals.clone()), span)
        }
    }

    fn record(&mut self, kind: EventKind, span: Span) -> Result<()> {
        let source = self.source().clone();
        let factory = self.checker.as_ref().map(|_| self.factory()).transpose()?;
        let (Some(checker), Some(factory)) = (&mut self.checker, factory) else { return Ok(()) };
        let last = checker.events.last().map(|event| event.factory.clone());
        let factory = last.filter(|last| **last == factory).unwrap_or_else(|| Rc::new(factory));
        checker.charge.add(match &kind {
            EventKind::Step(_) => STEP_BYTES,
            EventKind::Goals(goals) => STEP_BYTES * goals.len(),
        });
        let (depth, statement) = (self.running.len(), self.unfinished.start);
        checker.events.push(Event { kind, factory, depth, source, span, statement });
        Ok(())
    }
}

/// Refuses quoted text that was not read as steps, since it would pass unchecked.
fn screen(source: &Source, statements: &[Statement]) -> Result<()> {
    let is_text = |expr: &Expr| matches!(expr.kind, ExprKind::String(_));
    let unread = statements.iter().find_map(|statement| match statement {
        Statement::Bare(list @ Expr { kind: ExprKind::List(items), .. }) if items.iter().any(is_text) => Some(list),
        Statement::Bare(single) if is_text(single) => Some(single),
        _ => None,
    });
    let help = "each quoted step needs an operation, an arrow and a result: \"rotate(SS--) -> -SS-\"";
    let fault = ScriptError::new("this text cannot be checked as a recipe").help(help.to_owned());
    unread.map_or(Ok(()), |expr| Err(fault.at(source, expr.span)))
}
