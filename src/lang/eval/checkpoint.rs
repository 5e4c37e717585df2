//! What an interruption would leave, sent as a script runs to a host that can only kill it.

use super::{Bindings, Environment, Evaluator};
use crate::budget::Deadline;
use crate::lang::snapshot::{Settings, Snapshot, Values};
use crate::lang::source::Span;
use crate::lang::syntax::tree::{Expr, ExprKind, Suffix};
use crate::lang::value::Value;
use crate::search::{Progress, Search, Work};
use std::rc::Rc;

/// What the statements that are under way would still do on their way out.
#[derive(Default)]
pub(super) struct Unfinished {
    /// Whether the last checkpoint is out of date.
    pub has_changed: bool,
    /// The names of the running loops, outermost first, and what each meant before.
    pub hidden: Vec<(Rc<str>, Option<Value>)>,
    /// Where in its source the top-level statement starts.
    pub start: usize,
    /// The settings before that statement, once it has changed one.
    pub settings: Option<Settings>,
    /// What a stopped search gave, until that is shown.
    pub best: Option<Value>,
    /// The name that is being bound, and the call that is to give it its value.
    awaited: Option<(Span, Span)>,
}

/// A search's best result so far. It is made only if a checkpoint is due.
type Best<'a> = &'a dyn Fn() -> Value;

/// What the host wants to hear of a running search.
pub(crate) enum Watcher<'a> {
    Bounds(&'a dyn Fn(Progress)),
    /// It gives false if it has no time for the result now.
    Results(&'a dyn Fn(Best) -> bool),
}

impl Watcher<'_> {
    pub(crate) fn offer(&self, best: Best) -> bool {
        if let Self::Results(take) = self { take(best) } else { true }
    }

    /// Runs a search for a recipe until it is over or the deadline passes.
    pub(crate) fn run(&self, search: &mut dyn Search, deadline: &Deadline, best: &dyn Fn(&dyn Search) -> Value) {
        if let Self::Bounds(report) = self {
            return search.step(Work::MAX, deadline, report);
        }
        let mut taken = None;
        while !search.is_over() && !deadline.has_passed() {
            let progress = search.progress();
            if progress.length.is_some() && taken != Some(progress) && self.offer(&|| best(search)) {
                taken = Some(progress);
            }
            search.step(1, deadline, &|_| ());
        }
    }
}

impl Environment {
    /// With these in place of its own.
    pub(crate) fn snapshot(&self, settings: Settings, bindings: &Bindings) -> Snapshot {
        let bindings = bindings.iter().map(|(name, value)| (name.clone(), value.clone())).collect();
        let values = Values { bindings, set_aside: self.set_aside.to_vec(), made: self.made.iter().cloned().collect() };
        Snapshot::new(settings, self.written.iter().cloned().collect(), &values)
    }
}

impl Evaluator<'_> {
    /// Runs `evaluate`, which gives `name` the value of `expr`. If that ends in a search, its best so far gets the name.
    pub(super) fn awaiting<T>(&mut self, name: Option<Span>, expr: &Expr, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        let call = match &expr.kind {
            ExprKind::Call(call) => Some(call.span),
            ExprKind::Chain(_, suffixes) if let [.., Suffix::Pipe(call)] = &suffixes[..] => Some(call.span),
            _ => None,
        };
        let outer = std::mem::replace(&mut self.unfinished.awaited, name.zip(call));
        let value = evaluate(self);
        self.unfinished.awaited = outer;
        value
    }

    /// Runs the search of the built-in that is called at `span`.
    pub(crate) fn watched<T>(&mut self, span: Span, search: impl FnOnce(&Environment, Watcher) -> T) -> T {
        if self.host.checkpoints().is_none() {
            return search(self.env, Watcher::Bounds(&*self.host.watch()));
        }
        let awaited = self.unfinished.awaited.filter(|&(_, call)| call == span && self.calls == 0);
        let name = awaited.map_or("_", |(name, _)| self.source.at(name));
        let found = search(self.env, Watcher::Results(&|best| self.offer_checkpoint(Some((name, best)))));
        self.unfinished.has_changed = true;
        found
    }

    #[inline]
    pub(super) fn checkpoint(&mut self) {
        if self.unfinished.has_changed {
            self.unfinished.has_changed = !self.offer_checkpoint(None);
        }
    }

    #[cold]
    fn offer_checkpoint(&self, best: Option<(&str, Best)>) -> bool {
        // A recipe that is being checked has bindings of its own, which are not the session's.
        let Some(checkpoints) = self.host.checkpoints().filter(|_| self.checker.is_none()) else { return true };
        let snapshot = || {
            let mut bindings = self.env.bindings.clone();
            for (name, before) in self.unfinished.hidden.iter().rev() {
                bindings.remove(name);
                bindings.extend(before.clone().map(|value| (name.clone(), value)));
            }
            bindings.extend(best.map(|(name, value)| (name.into(), value())));
            let settings = self.unfinished.settings.clone().unwrap_or_else(|| self.env.settings());
            self.env.snapshot(settings, &bindings)
        };
        checkpoints.offer(&snapshot, best.map(|(name, _)| name))
    }
}
