//! What an interruption would leave, sent as a script runs to a host that can only kill it.

use super::{Bindings, Environment, Evaluator};
use crate::engine::{Answer, Engine, Job, Progress};
use crate::lang::error::Result;
use crate::lang::snapshot::{ScriptSettings, Snapshot, Values};
use crate::lang::source::Span;
use crate::lang::syntax::tree::{Expr, ExprKind, Suffix};
use crate::lang::value::Value;

/// A search's best result so far. It is made only if a checkpoint is due.
type Best<'a> = &'a dyn Fn() -> Value;

impl Environment {
    /// With these in place of its own.
    pub(crate) fn snapshot(&self, settings: ScriptSettings, bindings: &Bindings) -> Snapshot {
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

    /// Runs the job of the built-in that is called at `span`. `value` makes that built-in's result from an answer.
    pub(crate) fn run_job(
        &mut self,
        span: Span,
        start: impl FnOnce(&Engine) -> Result<Job>,
        value: impl Fn(Answer) -> Value,
    ) -> Result<Answer> {
        if self.host.checkpoints().is_none() {
            let watch = self.host.watch();
            return Ok(start(&self.env.engine)?.run_with(watch));
        }
        let awaited = self.unfinished.awaited.filter(|&(_, call)| call == span && self.calls == 0);
        let (name, mut sent) = (awaited.map_or("_", |(name, _)| self.source.at(name)), None);
        let answer = start(&self.env.engine)?.run_with(|job| {
            let progress = Some(job.progress()).filter(Progress::has_result);
            if progress != sent && self.offer_checkpoint(Some((name, &|| value(job.answer())))) {
                sent = progress;
            }
        });
        self.unfinished.has_changed = true;
        Ok(answer)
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
            let settings = self.unfinished.settings.clone().unwrap_or_else(|| self.env.settings.clone());
            self.env.snapshot(settings, &bindings)
        };
        checkpoints.offer(&snapshot, best.map(|(name, _)| name))
    }
}
