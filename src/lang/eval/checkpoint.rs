//! What an interruption would leave, sent as a script runs to a host that can only kill it.

use super::{Environment, Evaluator, Invocation};
use crate::engine::{Answer, Engine, Job, Progress};
use crate::lang::bindings::Bindings;
use crate::lang::error::Result;
use crate::lang::snapshot::{ScriptSettings, Snapshot, Values};
use crate::lang::value::Value;

/// The turns and calls between two offers to a host that had no time. It reads the clock for each.
const WAIT: u32 = 32;

/// A search's best result so far. It is made only if a checkpoint is due.
type Best<'a> = &'a dyn Fn() -> Value;

impl Environment {
    /// With these in place of its own.
    pub(crate) fn snapshot(&self, settings: ScriptSettings, bindings: &Bindings) -> Snapshot {
        let (bindings, set_aside, made) =
            (bindings.clone(), self.set_aside.to_vec(), self.made.iter().cloned().collect());
        Snapshot::new(settings, self.written.iter().cloned().collect(), &Values { bindings, set_aside, made })
    }
}

impl Invocation<'_, '_> {
    /// Runs this built-in's job. `value` makes its result from an answer.
    pub(crate) fn run_job(
        &mut self,
        start: impl FnOnce(&Engine) -> Result<Job>,
        value: impl Fn(Answer) -> Value,
    ) -> Result<Answer> {
        let evaluator = &mut *self.evaluator;
        if evaluator.host.checkpoints().is_none() {
            let watch = evaluator.host.watch();
            return Ok(start(&evaluator.env.engine)?.run_with(watch));
        }
        evaluator.checkpoint();
        let bound = self.site.and_then(|site| site.bound_to).map(|symbol| evaluator.env.bindings.symbols.name(symbol));
        let (name, mut sent) = (bound.as_deref().unwrap_or("_"), None);
        let answer = start(&evaluator.env.engine)?.run_with(|job| {
            let progress = Some(job.progress()).filter(Progress::has_result);
            if progress != sent && evaluator.offer_checkpoint(Some((name, &|| value(job.answer())))) {
                sent = progress;
            }
        });
        evaluator.unfinished.has_changed = true;
        Ok(answer)
    }
}

impl Evaluator<'_> {
    /// Offers one if the last is out of date. A built-in that may take long calls this first.
    pub(crate) fn checkpoint(&mut self) {
        if self.unfinished.has_changed {
            self.unfinished.has_changed = !self.offer_checkpoint(None);
            self.unfinished.wait = if self.unfinished.has_changed { WAIT } else { 0 };
        }
    }

    #[inline]
    pub(super) fn checkpoint_in_time(&mut self) {
        match self.unfinished.wait {
            0 => self.checkpoint(),
            _ => self.unfinished.wait -= 1,
        }
    }

    #[cold]
    fn offer_checkpoint(&self, best: Option<(&str, Best)>) -> bool {
        // A recipe that is being checked has bindings of its own, which are not the session's.
        let Some(checkpoints) = self.host.checkpoints().filter(|_| self.checker.is_none()) else { return true };
        let snapshot = || {
            let mut bindings = self.env.bindings.clone();
            self.unfinished
                .hidden
                .iter()
                .rev()
                .for_each(|(symbol, before, _)| *bindings.slot_mut(*symbol) = before.clone());
            best.inspect(|(name, value)| bindings.insert(name, value()));
            let settings = self.unfinished.settings.clone().unwrap_or_else(|| self.env.settings.clone());
            self.env.snapshot(settings, &bindings)
        };
        checkpoints.offer(&snapshot, best.map(|(name, _)| name))
    }
}
