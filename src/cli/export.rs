//! `plan --blueprint`.

use super::args::Charts;
use super::blueprint::Totals;
use super::console::Format;
use super::failure::Failure;
use super::progress::Status;
use super::{Context, json, plan};
use crate::blueprint::{Export, export, to_build};
use crate::budget::Deadline;
use crate::craft::{Answer, Verdict};
use crate::plan::{Planned, Rate};
use crate::{Shape, render};
use serde::Serialize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub(super) struct Exporter<'a> {
    context: &'a Context,
    charts: &'a Charts,
    rate: Rate,
    sandbox: bool,
    /// The blueprint that `--svg` draws.
    first: OnceLock<Export>,
    has_failed: AtomicBool,
}

/// People's scripts read these fields: add, and never rename.
#[derive(Serialize)]
struct Report<'a, Plan> {
    /// The plan, or why there is none.
    #[serde(flatten)]
    plan: Plan,
    blueprint: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<Layout>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
struct Layout {
    width: i32,
    height: i32,
    buildings: usize,
    platform: Option<String>,
    seconds: f64,
    #[serde(flatten)]
    totals: Totals,
}

impl<'a> Exporter<'a> {
    pub(super) fn new(context: &'a Context, charts: &'a Charts, rate: Rate, sandbox: bool) -> Self {
        Self { context, charts, rate, sandbox, first: OnceLock::new(), has_failed: AtomicBool::new(false) }
    }

    pub(super) fn print(&self, goal: &Shape, outcome: &Result<Planned, Verdict>) -> Result<(), Failure> {
        let verdict = match outcome {
            Ok(planned) => return self.lay_out(planned),
            Err(verdict) => verdict,
        };
        let finding = if verdict.answer == Answer::False { "it cannot be made" } else { "no plan was found" };
        let error = format!("{finding}, so it has no blueprint: {}", verdict.reason);
        if self.context.console.format == Format::Json {
            let plan = json::Report::new(std::slice::from_ref(goal), Err(verdict), None);
            let report = Report { plan, blueprint: None, layout: None, error: Some(error.clone()) };
            self.context.console.write(json::line(&report))?;
        }
        self.fail(goal, &error);
        Ok(())
    }

    fn fail(&self, goal: &Shape, error: &str) {
        self.context.console.error(&format!("{goal}: {error}"));
        self.has_failed.store(true, Relaxed);
    }

    fn lay_out(&self, planned: &Planned) -> Result<(), Failure> {
        let (console, goal, start) = (self.context.console, planned.plan.goal(), Instant::now());
        let status = Status::new("laying out");
        let (budget, cheapest) = (&self.context.budget, planned);
        let planned = &to_build(&self.context.solver, cheapest, self.rate, budget);
        let starts = self.context.planning_factory.from.as_deref().unwrap_or_default();
        let until = |deadline| export(&planned.plan, starts, self.rate, self.sandbox, &deadline);
        // Ctrl-C asks for the best so far, and until there is a layout that is still owed. Another one exits.
        let outcome = until(budget.deadline().at_least(Duration::MAX))
            .or_else(|error| if budget.cancel.is_raised() { until(Deadline::never()) } else { Err(error) });
        drop(status);
        if console.format == Format::Json {
            let layout = |Export { blueprint, report, .. }: &Export| {
                let (_, width, height) = blueprint.bounds();
                let platform = blueprint.foundation().map(|foundation| foundation.to_string());
                let seconds = start.elapsed().as_millis() as f64 / 1000.0;
                let (buildings, totals) = (blueprint.buildings.len(), Totals::new(&[report]));
                Layout { width, height, buildings, platform, seconds, totals }
            };
            console.write(json::line(&Report {
                plan: plan::Report::new(planned),
                blueprint: outcome.as_ref().ok().map(|export| export.string.as_str()),
                layout: outcome.as_ref().ok().map(layout),
                error: outcome.as_ref().err().map(ToString::to_string),
            }))?;
        } else if let Ok(export) = &outcome {
            if !self.charts.replace_text() {
                console.write(format!("{}\n", export.string))?;
            }
            console.note(&render::blueprint_note(export));
            if planned.plan != cheapest.plan {
                let rate = self.rate.by_belt().1.per_minute();
                console
                    .note(&format!("it builds the line with fewer whole machines that `--lean --rate {rate}` lists"));
            }
        }
        match outcome.map(|export| self.first.set(export).is_ok()) {
            Ok(false) if self.charts.svg.is_some() => {
                console.note(&format!("--svg draws one layout, so {goal} is left out"))
            }
            Ok(_) => {}
            Err(error) => self.fail(goal, &error.to_string()),
        }
        Ok(())
    }

    /// Draws the layout, once all the shapes are `answered`.
    pub(super) fn finish(self, answered: Result<(), Failure>) -> Result<(), Failure> {
        self.charts.put(self.context, "layout", self.first.get(), render::blueprint_svg, |_| None)?;
        answered?;
        match (self.has_failed.into_inner(), self.first.get()) {
            (true, _) => Err(Failure::Reported),
            (false, None) => Err(Failure::Input("no shape was given, so there is no blueprint".into())),
            (false, Some(_)) => Ok(()),
        }
    }
}
