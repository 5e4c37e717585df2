//! Answers and values as data for the page to lay out. A shape is named by its code, and drawn on demand.

use super::found;
use crate::engine::{Answer, Note, Outcome, Report, SETTINGS, Scope, Setting};
use crate::lang::Value;
use crate::plan::Planned;
use crate::recipe::Step;
use crate::render::{self, Figure, Names, Sheet};
use crate::search::Solution;
use crate::shape::{Board, Colour, Kind, SCENARIOS, Shape};
use crate::text::{counted, figure, strings};
use serde::Serialize;

/// What the controls offer.
#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
pub(super) struct Options {
    settings: Vec<SettingView>,
    scenarios: Vec<(&'static str, Board)>,
    /// Names and letters.
    kinds: Vec<(String, char)>,
    colours: Vec<(String, char, (u8, u8, u8))>,
}

#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct SettingView {
    #[cfg_attr(any(test, feature = "xtask"), ts(type = "SettingName"))]
    name: &'static str,
    help: &'static str,
    default: String,
    choices: Vec<&'static str>,
    is_for_plans: bool,
}

#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
pub(super) struct ShapeView {
    code: String,
    structure: String,
    svg: String,
}

#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
#[serde(tag = "is", rename_all = "lowercase", rename_all_fields = "camelCase")]
#[expect(clippy::large_enum_variant, reason = "a view lives only while it is written")]
pub(super) enum View {
    Verdict {
        craftable: Option<bool>,
        reason: String,
        figures: Vec<FigureView>,
    },
    /// No one line was found for every height. The shape can be made on these boards.
    Choice {
        boards: Vec<Board>,
    },
    /// Each section has a label, a text and figures.
    Sheet {
        heading: String,
        story: bool,
        sections: Vec<(String, String, Vec<FigureView>)>,
    },
    Recipe {
        #[serde(flatten)]
        result: Box<ResultView>,
        needs_fifth_layer: bool,
        /// Each has a title, the parts that it builds, and its steps.
        stages: Vec<(String, Vec<FigureView>, Vec<StepView>)>,
    },
    Line {
        #[serde(flatten)]
        result: Box<ResultView>,
        other_cost: String,
        /// The boards that it is for, in words, and those for which a line of their own is much cheaper.
        holds_on: String,
        cheaper: Vec<(Board, String)>,
        rate: String,
        totals: String,
        needs: String,
        rate_proof: Option<String>,
        supplies: Vec<Row<String>>,
        stages: Vec<Row<Operation>>,
        /// A paint that is pumped has no mixers.
        paints: Vec<Row<String>>,
        trash: Vec<Row<String>>,
    },
    Shapes {
        shapes: Vec<(String, Board)>,
    },
    Text {
        text: String,
    },
    Note {
        text: String,
    },
    File {
        path: String,
        text: String,
    },
}

#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct ResultView {
    /// As `--json` prints it.
    answer: Report,
    /// All of it as text. The page stores that, and asks for a chart or a blueprint by it.
    found: String,
    board: Board,
    heading: String,
    proof: String,
    stand_in: Option<String>,
    script: String,
}

/// A shape from the side. `link` is "+", the word on the arrow that leads to it, or empty.
#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
pub(super) struct FigureView {
    link: String,
    caption: String,
    code: String,
    svg: String,
}

#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
pub(super) struct Operation {
    name: &'static str,
    colour: Option<String>,
    inputs: Vec<String>,
    outputs: Vec<String>,
}

/// One step, or a run of `count` rotations. Steps count from 0, and a start shape is made by none.
#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct StepView {
    first: usize,
    count: usize,
    operation: Operation,
    made_by: Vec<Option<usize>>,
    remark: String,
}

/// A row of a line's table: something, the whole buildings that it takes, and how much of it a minute.
#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
pub(super) struct Row<T>(T, u64, String);

impl Options {
    pub(super) fn new(board: Board) -> Self {
        let setting = |setting @ &Setting { name, help, choices, .. }| SettingView {
            name,
            help,
            default: setting.default(),
            choices: choices(),
            is_for_plans: setting.scope != Scope::All,
        };
        let kinds = Kind::raw(board.parts()).iter().chain(&Kind::TRADED);
        Self {
            settings: SETTINGS.iter().map(setting).collect(),
            scenarios: SCENARIOS.into(),
            kinds: kinds.map(|kind| (format!("{kind:?}"), kind.letter())).collect(),
            colours: Colour::paints()
                .map(|colour| (colour.to_string(), colour.letter(), render::rgb(colour)))
                .collect(),
        }
    }
}

impl ShapeView {
    pub(super) fn new(shape: &Shape) -> Self {
        Self { code: shape.to_string(), structure: shape.structure().to_string(), svg: render::svg(shape) }
    }
}

impl View {
    /// A value of the shell's.
    pub(super) fn of_value(value: &Value) -> Self {
        let shapes =
            if let Value::Shape(made) = value { Some(vec![made.shape().into_owned()]) } else { value.few_shapes() };
        match (value, shapes) {
            (_, Some(shapes)) => {
                Self::Shapes { shapes: shapes.iter().map(|shape| (shape.to_string(), shape.board())).collect() }
            }
            (Value::Craftable(answered) | Value::Why(answered) | Value::Recipe(answered), _) => {
                Self::of_answer(&answered.answer)
            }
            (Value::Picture(picture), _) => Self::of_sheet(&picture.sheet),
            _ => Self::Text { text: value.listing().unwrap_or_else(|| value.to_string()) },
        }
    }

    pub(super) fn of_answer(answer: &Answer) -> Self {
        match &answer.outcome {
            Outcome::Verdict(verdict) => {
                let exhibits =
                    Vec::from_iter(render::why(verdict, None).sections.into_iter().flat_map(|section| section.figures));
                Self::Verdict {
                    craftable: answer.craftable(),
                    reason: verdict.reason.to_string(),
                    figures: figures(&exhibits),
                }
            }
            Outcome::Explanation(verdict, story) => Self::of_sheet(&render::why_of(answer, verdict, story.as_ref())),
            Outcome::Walkthrough(solution) => Self::of_sheet(&render::walkthrough(&solution.recipe)),
            Outcome::Recipe(solution) => Self::of_recipe(answer, solution),
            Outcome::Plan(planned) => Self::of_line(answer, planned),
            Outcome::Blueprint(laid_out) => Self::of_line(answer, &laid_out.planned),
        }
    }

    fn of_sheet(sheet: &Sheet) -> Self {
        Self::Sheet {
            heading: sheet.heading.iter().map(|span| span.text.as_str()).collect(),
            story: sheet.view == render::View::Story,
            sections: sheet
                .sections
                .iter()
                .map(|part| (part.label.clone(), part.text.clone(), figures(&part.figures)))
                .collect(),
        }
    }

    fn of_recipe(answer: &Answer, solution @ Solution { recipe, .. }: &Solution) -> Self {
        let step = |render::Entry { steps, made_by, remark }| {
            let operation = operation(&recipe.steps()[steps.start], &recipe.steps()[steps.end - 1]);
            StepView { first: steps.start, count: steps.len(), operation, made_by, remark }
        };
        let stage =
            |render::Stage { title, parts, entries }| (title, figures(&parts), entries.into_iter().map(step).collect());
        Self::Recipe {
            result: result(
                answer,
                recipe.factory().board,
                counted(solution.length(), "step"),
                render::proof(solution),
                render::stand_ins(recipe),
            ),
            needs_fifth_layer: solution.needs_fifth_layer(),
            stages: render::stages(recipe).into_iter().map(stage).collect(),
        }
    }

    fn of_line(answer: &Answer, planned @ Planned { plan, objective, .. }: &Planned) -> Self {
        let mixing = plan.mixing();
        let a_minute = |amount| figure(plan.per_minute(amount));
        let supplies =
            plan.supplies().iter().map(|one| Row(one.shape.to_string(), plan.extractors(one), a_minute(one.amount)));
        let stages =
            plan.stages().iter().map(|one| Row(operation(&one.step, &one.step), plan.count(one), a_minute(one.runs)));
        let pumped =
            mixing.primaries.iter().map(|&(colour, litres)| Row(format!("{colour}, pumped"), 0, a_minute(litres)));
        let mixes = mixing.mixes.iter().map(|mix| {
            Row(
                format!("{}, from {} and {}", mix.colour, mix.from[0], mix.from[1]),
                plan.mixers(mix),
                a_minute(mix.litres),
            )
        });
        let stand_in = plan
            .targets()
            .iter()
            .find(|one| one.made != one.goal)
            .map(|one| format!("{} counts as {}", one.made, one.goal));
        Self::Line {
            result: result(
                answer,
                plan.factory().board,
                render::plan_cost(plan, *objective),
                render::plan_proof(planned).text,
                stand_in,
            ),
            other_cost: render::plan_cost(plan, objective.other()),
            holds_on: render::board_list(&planned.boards()),
            cheaper: if let Some(Note::CheaperOn(costs)) = answer.note() { costs } else { Vec::new() },
            rate: a_minute(1.0),
            totals: render::plan_totals(plan),
            needs: render::plan_needs(plan),
            rate_proof: render::plan_rate_proof(planned).map(|proof| proof.text),
            supplies: supplies.collect(),
            stages: stages.collect(),
            paints: pumped.chain(mixes).collect(),
            trash: plan
                .trash()
                .into_iter()
                .map(|(shape, amount)| Row(shape.to_string(), 0, a_minute(amount)))
                .collect(),
        }
    }
}

fn result(answer: &Answer, board: Board, heading: String, proof: String, stand_in: Option<String>) -> Box<ResultView> {
    let (found, script) = (found::write(answer).unwrap_or_default(), render::text(answer, &Names::default()));
    Box::new(ResultView { answer: Report::new(answer, false), found, board, heading, proof, stand_in, script })
}

fn figures(figures: &[Figure]) -> Vec<FigureView> {
    let view = |figure @ Figure { link, caption, shape, .. }: &Figure| FigureView {
        link: link.to_string(),
        caption: caption.clone(),
        code: shape.to_string(),
        svg: figure.svg(),
    };
    figures.iter().map(view).collect()
}

fn operation(first: &Step, last: &Step) -> Operation {
    let colour = first.colour.map(|colour| colour.to_string());
    Operation { name: first.op.name(), colour, inputs: strings(&first.inputs), outputs: strings(&last.outputs) }
}
