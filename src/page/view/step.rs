//! A step of a recipe or a line, as a player builds it.

use crate::physics::Op;
use crate::plan::{Plan, Sink, Source, Unlock};
use crate::recipe::{Port, Recipe, Step};
use crate::render::{Entry, input_names, machine_name, unlock_name};
use crate::shape::Shape;
use crate::text::{figure, listed, measured};
use rustc_hash::FxHashSet;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
pub(super) struct StepView {
    /// Its number, or those of a run of rotations.
    pub label: String,
    pub machine: String,
    /// How many of them a line has.
    pub count: Option<String>,
    /// Such as its paint, the way that it turns, or what shatters.
    pub remarks: Vec<String>,
    pub inputs: Vec<Piece>,
    pub outputs: Vec<Piece>,
}

/// A shape that goes into a step or comes out, with its place there and its source or its fate.
#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Piece {
    code: String,
    notes: Vec<String>,
    is_used: bool,
}

impl Piece {
    pub(super) fn new(shape: &Shape, notes: [&str; 2], is_used: bool) -> Self {
        let notes = notes.into_iter().filter(|note| !note.is_empty()).map(String::from).collect();
        Self { code: shape.to_string(), notes, is_used }
    }
}

impl StepView {
    pub(super) fn of_entry(recipe: &Recipe, used: &Uses, Entry { steps, made_by, remark }: Entry) -> Self {
        let (first, last) = (&recipe.steps()[steps.start], steps.end - 1);
        let sources = Vec::from_iter(made_by.into_iter().map(source));
        let fate = |output| match (used.targets.contains(&(last, output)), used.all.contains(&(last, output))) {
            (true, _) => ("the goal", true),
            (_, true) => ("", true),
            _ => ("not used", false),
        };
        let mut view = Self::new(first, &sources, &recipe.steps()[last].outputs, fate);
        view.label = steps.end.to_string();
        if steps.len() > 1 {
            view.label = format!("{}–{}", steps.start + 1, steps.end);
            view.remarks.push(format!("{} times", steps.len()));
        }
        view.remarks.extend(Some(remark).filter(|remark| !remark.is_empty()));
        view
    }

    pub(super) fn of_stage(plan: &Plan, number: usize) -> Self {
        let stage = &plan.stages()[number];
        let sources = |input| {
            let flows = plan.flows().iter().filter(|flow| flow.to == Sink::Input { stage: number, input });
            let maker = |from| if let Source::Output { stage, .. } = from { Some(stage) } else { None };
            let mut sources = Vec::from_iter(flows.map(|flow| source(maker(flow.from))));
            sources.dedup();
            listed(&sources, "and")
        };
        let fate = |output| {
            let flows = plan.flows().iter().filter(|flow| flow.from == Source::Output { stage: number, output });
            let (trash, used): (Vec<_>, Vec<_>) = flows.map(|flow| flow.to).partition(|&to| to == Sink::Trash);
            match (used.iter().any(|to| matches!(to, Sink::Target(_))), used.is_empty(), trash.is_empty()) {
                (_, true, _) if stage.step.outputs[output].is_empty() => ("nothing", false),
                (_, true, _) => ("to trash", false),
                (true, _, true) => ("the goal", true),
                (true, _, false) => ("the goal, partly to trash", true),
                (false, _, true) => ("", true),
                (false, _, false) => ("partly to trash", true),
            }
        };
        let sources = Vec::from_iter((0..stage.step.inputs.len()).map(sources));
        let mut view = Self::new(&stage.step, &sources, &stage.step.outputs, fate);
        view.label = (number + 1).to_string();
        if stage.step.op == Op::Stack && plan.has_bent_stackers() {
            view.machine = unlock_name(Unlock::BentStacker).into();
        }
        view.count = Some(measured(plan.count(stage) as f64, "machine"));
        view.remarks.insert(0, format!("{} a minute", figure(plan.per_minute(stage.runs))));
        view
    }

    /// `fate` says of each output what becomes of it, and whether it is used.
    fn new(step: &Step, sources: &[String], outputs: &[Shape], fate: impl Fn(usize) -> (&'static str, bool)) -> Self {
        let places = match input_names(step.op, |output| fate(output).1) {
            ["east", "west"] => ["gives its east half", "gives its west half"],
            ["west", "east"] => ["gives its west half", "gives its east half"],
            names if step.op == Op::Stack => names,
            _ => ["", ""],
        };
        let input = |(index, shape): (usize, _)| Piece::new(shape, [places[index], &sources[index]], true);
        let output = |(index, shape): (usize, _)| {
            let (half, (fate, is_used)) =
                (if step.op == Op::Cut { ["east half", "west half"][index] } else { "" }, fate(index));
            Piece::new(shape, [half, fate], is_used)
        };
        let action = match step.op {
            Op::Rotate => Some("↻ clockwise".into()),
            Op::RotateCcw => Some("↺ anticlockwise".into()),
            Op::DestroyHalf => Some("keeps the east half".into()),
            Op::CrystalGenerator if step.colour.is_none() => Some("any paint".into()),
            _ => step.colour.map(|colour| format!("{colour} paint")),
        };
        Self {
            label: String::new(),
            machine: machine_name(step.op).into(),
            count: None,
            remarks: action.into_iter().collect(),
            inputs: step.inputs.iter().enumerate().map(input).collect(),
            outputs: outputs.iter().enumerate().map(output).collect(),
        }
    }
}

/// The outputs of a recipe's steps that are used, and those among them that are targets.
pub(super) struct Uses {
    all: FxHashSet<(usize, usize)>,
    targets: FxHashSet<(usize, usize)>,
}

impl Uses {
    pub(super) fn new(recipe: &Recipe) -> Self {
        let output =
            |port: &Port| if let Port::Output(node, output) = port { Some((node.index(), *output)) } else { None };
        Self {
            all: recipe.used_ports().iter().filter_map(output).collect(),
            targets: recipe.target_ports().iter().filter_map(output).collect(),
        }
    }
}

fn source(maker: Option<usize>) -> String {
    maker.map_or("start shape".into(), |step| format!("step {}", step + 1))
}
