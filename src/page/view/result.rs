//! A recipe or a production line.

use super::figure::{FigureView, figures};
use super::step::{StepView, Uses};
use crate::engine::{Answer, Note, Report};
use crate::page::found;
use crate::plan::{Mix, Planned, Supply, Target};
use crate::render::{self, Names};
use crate::search::Solution;
use crate::shape::{Board, Colour, Shape};
use crate::text::{counted, figure, measured};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct ResultView {
    /// As `--json` prints it.
    answer: Report,
    /// All of it as text. The page stores that, and asks for a link, a chart or a blueprint by it.
    found: String,
    board: Board,
    heading: String,
    proof: String,
    stand_in: Option<String>,
    script: String,
}

#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(in crate::page) struct RecipeView {
    #[serde(flatten)]
    result: ResultView,
    needs_fifth_layer: bool,
    /// Each has a title, the parts that it builds, and its steps.
    stages: Vec<(String, Vec<FigureView>, Vec<StepView>)>,
}

#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(in crate::page) struct LineView {
    #[serde(flatten)]
    result: ResultView,
    other_cost: String,
    /// The boards that it is for, in words, and those for which a line of their own is much cheaper.
    holds_on: String,
    cheaper: Vec<(Board, String)>,
    rate: String,
    totals: String,
    needs: Vec<&'static str>,
    rate_proof: Option<String>,
    goals: Vec<Load>,
    supplies: Vec<Load>,
    stages: Vec<StepView>,
    paints: Vec<Load>,
    trash: Vec<Load>,
}

/// A shape or a paint, how much of it a minute, and anything more that a player must know of it.
#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Load {
    /// A code, or a colour's name.
    name: String,
    is_paint: bool,
    amount: String,
    note: String,
}

impl Load {
    /// `rate` is a figure, or else unknown.
    pub(super) fn of_shape(shape: &Shape, rate: Option<String>, note: String) -> Self {
        let amount = rate.map_or(String::new(), |rate| format!("{rate} a minute"));
        Self { name: shape.to_string(), is_paint: false, amount, note }
    }

    pub(super) fn of_paint(colour: Colour, litres: Option<String>, note: String) -> Self {
        let amount = litres.map_or(String::new(), |litres| format!("{litres} litres a minute"));
        Self { name: colour.to_string(), is_paint: true, amount, note }
    }
}

impl ResultView {
    fn new(answer: &Answer, board: Board, [heading, proof]: [String; 2], stand_in: Option<String>) -> Self {
        let (found, script) = (found::write(answer).unwrap_or_default(), render::text(answer, &Names::default()));
        Self { answer: Report::new(answer, false), found, board, heading, proof, stand_in, script }
    }
}

impl RecipeView {
    pub(super) fn new(answer: &Answer, solution @ Solution { recipe, .. }: &Solution) -> Self {
        let (uses, summary) = (Uses::new(recipe), [counted(solution.length(), "step"), render::proof(solution)]);
        let stage = |render::Stage { title, parts, entries }| {
            (
                title,
                figures(&parts),
                entries.into_iter().map(|entry| StepView::of_entry(recipe, &uses, entry)).collect(),
            )
        };
        Self {
            result: ResultView::new(answer, recipe.factory().board, summary, render::stand_ins(recipe)),
            needs_fifth_layer: solution.needs_fifth_layer(),
            stages: render::stages(recipe).into_iter().map(stage).collect(),
        }
    }
}

impl LineView {
    pub(super) fn new(answer: &Answer, planned @ Planned { plan, objective, .. }: &Planned) -> Self {
        let (mixing, a_minute) = (plan.mixing(), |amount| Some(figure(plan.per_minute(amount))));
        let is_short = !plan.targets()[0].goal.is_in_game_notation();
        let supply = |supply @ Supply { shape, amount }: &Supply| {
            let note = format!("{}, {}", measured(plan.belts(*amount), "belt"), render::origin(plan, supply));
            Load::of_shape(shape, a_minute(*amount), note)
        };
        let pumped = |&(colour, litres): &(Colour, f64)| {
            let note = if is_short { "pumped; any other paint does too" } else { "pumped" };
            Load::of_paint(colour, a_minute(litres), note.into())
        };
        let mixed = |mix @ &Mix { colour, from: [first, second], litres }: &Mix| {
            let mixers = measured(plan.mixers(mix) as f64, "mixer");
            Load::of_paint(colour, a_minute(litres), format!("{mixers}, from {first} and {second}"))
        };
        let goal = |target: &Target| Load::of_shape(&target.made, Some(figure(target.rate)), String::new());
        let stand_ins = plan.targets().iter().filter(|one| one.made != one.goal);
        let stand_ins = Vec::from_iter(stand_ins.map(|one| format!("{} counts as {}", one.made, one.goal)));
        let summary = [render::plan_cost(plan, *objective), render::plan_proof(planned).text];
        Self {
            result: ResultView::new(
                answer,
                plan.factory().board,
                summary,
                (!stand_ins.is_empty()).then(|| stand_ins.join("; ")),
            ),
            other_cost: render::plan_cost(plan, objective.other()),
            holds_on: render::board_list(&planned.boards()),
            cheaper: if let Some(Note::CheaperOn(costs)) = answer.note() { costs } else { Vec::new() },
            rate: figure(plan.per_minute(1.0)),
            totals: render::plan_totals(plan),
            needs: plan.needs().iter().map(render::unlock_name).collect(),
            rate_proof: render::plan_rate_proof(planned).map(|proof| proof.text),
            goals: plan.targets().iter().map(goal).collect(),
            supplies: plan.supplies().iter().map(supply).collect(),
            stages: (0..plan.stages().len()).map(|number| StepView::of_stage(plan, number)).collect(),
            paints: mixing.primaries.iter().map(pumped).chain(mixing.mixes.iter().map(mixed)).collect(),
            trash: plan
                .trash()
                .iter()
                .map(|(shape, amount)| Load::of_shape(shape, a_minute(*amount), String::new()))
                .collect(),
        }
    }
}
