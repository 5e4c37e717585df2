//! The `plan` subcommand.

use super::Context;
use super::args::{Charts, Shapes};
use super::batch::Batch;
use super::console::Format;
use super::export::Exporter;
use super::failure::Failure;
use super::interrupt::{self, Response};
use super::json;
use super::progress::Status;
use super::questions::{input_to_draw, remark, shared, until_drawn, verdict_picture};
use crate::craft::Verdict;
use crate::plan::{self, NoPlan, Objective, Plan, Planned, Rate};
use crate::text::counted;
use crate::{Board, Shape, render};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::{Serialize, Serializer};
use std::fmt::Display;
use std::slice;
use std::sync::Mutex;

pub(super) const EXAMPLES: &str = "\
Examples:
  shapesh plan CrCrRuRu
  shapesh plan --scenario normal --rate 300 --svg line.svg RuRuRuRu:SrCuSrCu
  shapesh plan --minimise raw --json CuRuSuWu
  shapesh plan --blueprint --rate 30 CrCrRuRu > line.spz2bp";

#[derive(clap::Args)]
pub(super) struct Request {
    #[command(flatten)]
    pub shapes: Shapes,

    /// The figure to make least; the other breaks ties
    #[arg(long, alias = "minimize", value_name = "FIGURE", default_value = "machines", value_parser = objectives())]
    minimise: Objective,

    /// Shapes a minute; 120 is one belt
    #[arg(long, value_name = "N", default_value = "120", allow_hyphen_values = true)]
    rate: Rate,

    /// Prefer the line with the fewest whole machines at this rate; --blueprint does so too
    #[arg(long)]
    lean: bool,

    /// Print a blueprint string in place of the plan; --svg then draws its layout. It is checked by simulation, not in the game
    #[arg(long, conflicts_with_all = ["dot", "mermaid"])]
    blueprint: bool,

    /// Feed the blueprint from the sandbox's producers, not from open belts and pipes
    #[arg(long, requires = "blueprint")]
    sandbox: bool,

    #[command(flatten)]
    charts: Charts,
}

fn objectives() -> impl TypedValueParser<Value = Objective> {
    let named = |name: String| Objective::from_name(&name).unwrap_or_default();
    PossibleValuesParser::new(Objective::ALL.map(Objective::name)).map(named)
}

pub(super) fn run(context: &Context, request: Request) -> Result<(), Failure> {
    let Request { shapes, minimise, rate, lean, blueprint, sandbox, charts } = request;
    let exporter = blueprint.then(|| Exporter::new(context, &charts, rate, sandbox));
    let Context { console, planning_factory: factory, solver, .. } = context;
    let input = input_to_draw(context, shapes, &charts)?;
    // A search uses every thread itself. First plans do not, so then the lines share them.
    let searches = !context.budget.time.is_zero();
    let draws = charts.are_joint(context);
    let (in_turn, to_draw) = (searches || draws || blueprint, Mutex::new(Vec::new()));
    let (workers, budget) = if in_turn { (1, context.budget.clone()) } else { shared(&context.budget, &input) };
    let answer = |shape: &Shape, out: &mut Vec<u8>| {
        let report: Box<dyn Fn(&Planned)> = if searches { Box::new(progress()) } else { Box::new(|_| ()) };
        let found = plan::cheapest(solver, shape, factory, context.height, minimise, &budget, &report);
        drop(report);
        let mut outcome = match found {
            Ok(planned) => Ok(planned),
            Err(NoPlan::Verdict(verdict)) => Err(verdict),
            Err(NoPlan::NeedsHeight(boards)) => {
                return Err(Failure::Shape(render::height_needed(shape, &boards, "--")));
            }
        };
        let advises = !lean && !blueprint && console.format == Format::Pictures && !charts.replace_text();
        let mut advice = None;
        if let Ok(planned) = &mut outcome
            && (lean || (advises && !budget.cancel.is_raised()))
            && let Some(leaner) = plan::leaner(solver, planned, rate, &budget)
        {
            if lean { *planned = leaner } else { advice = lean_advice(&planned.plan, &leaner.plan, rate) }
        }
        match &exporter {
            Some(exporter) => exporter.print(shape, &outcome)?,
            None => out.extend(text(context, shape, &outcome, rate, &charts).bytes()),
        }
        if console.format != Format::Json
            && let Ok(planned) = &outcome
            && let Some(saving) = render::plan_saving(planned, "--")
        {
            match blueprint || charts.replace_text() {
                true => console.note(&saving),
                false => out.extend(remark(context, &saving).bytes()),
            }
        }
        if let Some(advice) = advice {
            out.extend(advice.bytes());
        }
        if let (Ok(planned), Ok(mut plans)) = (outcome, to_draw.lock())
            && draws
        {
            plans.push(planned.plan);
        }
        if budget.cancel.is_raised() { Err(Failure::Interrupted) } else { Ok(()) }
    };
    let answer = |shape: &Shape, out: &mut Vec<u8>| match in_turn {
        true => interrupt::during(Response::Finish, || answer(shape, out)),
        false => answer(shape, out),
    };
    let batch = Batch::new(*console, input, answer);
    let answered =
        until_drawn(context, &charts, || if in_turn { batch.one_by_one() } else { batch.in_parallel(workers) });
    if let Some(exporter) = exporter {
        return exporter.finish(answered);
    }
    let plans = to_draw.into_inner().unwrap_or_default();
    let plans = Vec::from_iter(&plans);
    let whole = Some(&plans[..]).filter(|plans| !plans.is_empty());
    charts.put(context, "plan", whole, |plans| render::plan_svg(plans, rate), |plans| graph(&charts, plans, rate))?;
    answered
}

/// Only a saving of a fifth or more is worth a second look.
fn lean_advice(shown: &Plan, leaner: &Plan, rate: Rate) -> Option<String> {
    let machines = leaner.whole_machines(rate);
    (machines <= shown.whole_machines(rate) / 5 * 4)
        .then(|| format!("at this rate, --lean gives a line with {}\n", counted(machines as usize, "machine")))
}

fn graph(charts: &Charts, plans: &[&Plan], rate: Rate) -> Option<String> {
    let draw = if charts.dot { render::plan_dot } else { render::plan_mermaid };
    (charts.dot || charts.mermaid).then(|| draw(plans, rate))
}

fn progress() -> impl Fn(&Planned) {
    let status = Status::new("planning (Ctrl-C stops)");
    move |planned| {
        status.set(|| format!("planning: best {} (Ctrl-C stops)", render::plan_cost(&planned.plan, planned.objective)))
    }
}

fn text(context: &Context, shape: &Shape, outcome: &Result<Planned, Verdict>, rate: Rate, charts: &Charts) -> String {
    let (console, shapes) = (context.console, slice::from_ref(shape));
    match (console.format, outcome) {
        (Format::Json, Ok(planned)) => {
            json::line(&Report { graph: graph(charts, &[&planned.plan], rate), ..Report::new(planned) })
        }
        (Format::Json, Err(verdict)) => json::line(&json::Report::new(shapes, Err(verdict), None)),
        (_, Ok(_)) if charts.replace_text() => String::new(),
        (_, Err(verdict)) if charts.replace_text() => {
            console.note(&format!("{shape} has no graph: {}", verdict.reason));
            String::new()
        }
        (Format::Plain, Ok(planned)) => console.picture(|_| render::plan_table(planned, rate, false, usize::MAX)),
        (Format::Plain, Err(verdict)) => render::no_recipe(shapes, verdict),
        (Format::Pictures, Ok(planned)) => console.picture(|width| render::plan_table(planned, rate, true, width)),
        (Format::Pictures, Err(verdict)) => verdict_picture(context, shape, verdict),
    }
}

/// A plan as `--json` prints it. People's scripts read these fields: add, and never rename.
#[derive(Serialize)]
pub(super) struct Report {
    shape: String,
    craftable: bool,
    made: String,
    steps: Vec<String>,
    runs: Vec<Number>,
    supplies: Amounts,
    trash: Amounts,
    paint: Amounts,
    raw: Number,
    machines: Number,
    lower_bound: Number,
    minimal: bool,
    boards: Vec<Board>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    graph: Option<String>,
}

impl Report {
    pub(super) fn new(planned: &Planned) -> Self {
        let plan = &planned.plan;
        Self {
            shape: plan.goal().to_string(),
            craftable: true,
            made: plan.made().to_string(),
            steps: plan.stages().iter().map(|stage| stage.step.to_string()).collect(),
            runs: plan.stages().iter().map(|stage| Number(stage.runs)).collect(),
            supplies: Amounts::of(plan.supplies().iter().map(|supply| (&supply.shape, supply.amount))),
            trash: Amounts::of(plan.trash()),
            paint: Amounts::of(plan.paint()),
            raw: Number(plan.raw()),
            machines: Number(plan.machines()),
            lower_bound: Number(if planned.is_minimal() { planned.cost() } else { planned.lower_bound }),
            minimal: planned.is_minimal(),
            boards: plan.boards(),
            note: render::plan_saving(planned, "--"),
            graph: None,
        }
    }
}

/// Written without a point if it is whole.
struct Number(f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let whole = self.0.round();
        if (self.0 - whole).abs() <= 1e-12 * whole && whole < 1e15 {
            to.serialize_u64(whole as u64)
        } else {
            to.serialize_f64(self.0)
        }
    }
}

/// An object whose keys keep their order.
struct Amounts(Vec<(String, Number)>);

impl Amounts {
    fn of(amounts: impl IntoIterator<Item = (impl Display, f64)>) -> Self {
        Self(amounts.into_iter().map(|(key, amount)| (key.to_string(), Number(amount))).collect())
    }
}

impl Serialize for Amounts {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|(key, amount)| (key, amount)))
    }
}
