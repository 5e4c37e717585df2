//! Shapes, verdicts, recipes and plans as data for the page to lay out. A shape is named by its code, and drawn on demand.

use crate::craft::Verdict;
use crate::lang::Value;
use crate::physics::Accept;
use crate::plan::{Objective, Planned, Rate, mixing};
use crate::recipe::{Preset, Step};
use crate::render::{self, Entry, Figure, Sheet, Stage, View, figure};
use crate::search::Solution;
use crate::shape::{Board, Colour, Kind, SCENARIOS, Shape};
use crate::text::counted;
use serde_json::{Value as Json, json};

pub(super) fn codes(shapes: &[Shape]) -> Vec<String> {
    shapes.iter().map(Shape::to_string).collect()
}

/// What the controls offer.
pub(super) fn options(board: Board) -> Json {
    let colour =
        |colour: Colour| json!({"name": colour.to_string(), "letter": colour.letter(), "rgb": render::rgb(colour)});
    let kind = |kind: &Kind| json!({"name": format!("{kind:?}"), "letter": kind.letter()});
    json!({
        "scenarios": SCENARIOS.map(|(name, board)| json!({"name": name, "board": board})),
        "factories": Preset::ALL.map(Preset::name),
        "accepts": Accept::ALL.map(Accept::name),
        "objectives": Objective::ALL.map(Objective::name),
        "rate": Rate::default().per_minute().to_string(),
        "kinds": Vec::from_iter(Kind::raw(board.parts()).iter().chain(&Kind::TRADED).map(kind)),
        "colours": Vec::from_iter(Colour::paints().map(colour)),
    })
}

pub(super) fn shape(shape: &Shape) -> Json {
    json!({"code": shape.to_string(), "structure": shape.structure().to_string(), "svg": render::svg(shape)})
}

fn figures(figures: &[Figure]) -> Json {
    let one = |figure: &Figure| json!({"link": figure.link, "caption": figure.caption, "code": figure.shape.to_string(), "svg": figure.svg()});
    figures.iter().map(one).collect()
}

pub(super) fn sheet(sheet: &Sheet) -> Json {
    let sections = sheet.sections.iter();
    let sections =
        sections.map(|part| json!({"label": part.label, "text": part.text, "figures": figures(&part.figures)}));
    let heading: String = sheet.heading.iter().map(|span| span.text.as_str()).collect();
    json!({"is": "sheet", "heading": heading, "story": sheet.view == View::Story, "sections": Json::from_iter(sections)})
}

pub(super) fn verdict(verdict: &Verdict) -> Json {
    let exhibits = render::why(verdict, None).sections.into_iter().flat_map(|section| section.figures);
    json!({
        "is": "verdict",
        "answer": verdict.answer.to_string(),
        "reason": verdict.reason.to_string(),
        "figures": figures(&Vec::from_iter(exhibits)),
    })
}

fn operation(first: &Step, last: &Step) -> Json {
    let colour = first.colour.map(|colour| colour.to_string());
    json!({"name": first.op.name(), "colour": colour, "inputs": codes(&first.inputs), "outputs": codes(&last.outputs)})
}

pub(super) fn outcome(outcome: Result<&Solution, &Verdict>) -> Json {
    outcome.map_or_else(verdict, recipe)
}

fn recipe(solution: &Solution) -> Json {
    let (recipe, steps) = (&solution.recipe, solution.recipe.steps());
    let entry = |Entry { steps: range, made_by, remark }: &Entry| {
        let operation = operation(&steps[range.start], &steps[range.end - 1]);
        json!({"first": range.start, "count": range.len(), "operation": operation, "madeBy": made_by, "remark": remark})
    };
    let stage = |Stage { title, parts, entries }: &Stage| json!({"title": title, "parts": figures(parts), "entries": Json::from_iter(entries.iter().map(entry))});
    json!({
        "is": "recipe",
        "board": recipe.factory().board,
        "heading": counted(solution.length(), "step"),
        "length": solution.length(),
        "proof": render::proof(solution),
        "minimal": solution.is_minimal(),
        "standIn": render::stand_ins(recipe),
        "needsFifthLayer": solution.needs_fifth_layer(),
        "stages": Json::from_iter(render::stages(recipe).iter().map(stage)),
        "script": render::script(solution),
    })
}

/// A plan, with what it takes at `rate`.
pub(super) fn line(planned: &Planned, rate: Rate) -> Json {
    let (plan, a_minute) = (&planned.plan, |amount| figure(rate.of(amount)));
    let supplies = plan.supplies().iter().map(|supply| {
        let (code, amount) = (supply.shape.to_string(), supply.amount);
        json!({"code": code, "extractors": rate.extractors(amount), "rate": a_minute(amount)})
    });
    let stages = plan.stages().iter().map(|stage| {
        let operation = operation(&stage.step, &stage.step);
        json!({"operation": operation, "machines": stage.machines(rate), "rate": a_minute(stage.runs)})
    });
    let litres = |&(colour, litres): &(Colour, f64)| json!({"colour": colour.to_string(), "rate": a_minute(litres)});
    let mixing = mixing(&plan.paint());
    let mixes = mixing.mixes.iter().map(|mix| {
        let (colour, from) = (mix.colour.to_string(), mix.from.map(|colour| colour.to_string()));
        json!({"colour": colour, "from": from, "mixers": mix.mixers(rate), "rate": a_minute(mix.litres)})
    });
    let trash =
        plan.trash().into_iter().map(|(shape, amount)| json!({"code": shape.to_string(), "rate": a_minute(amount)}));
    let rival = |(board, cost)| json!({"board": board, "cost": render::with_unit(cost, planned.objective)});
    json!({
        "is": "line",
        "holdsOn": render::board_list(&planned.boards()),
        "cheaper": Json::from_iter(planned.much_cheaper().map(rival)),
        "board": plan.factory().board,
        "heading": render::plan_cost(plan, planned.objective),
        "otherCost": render::plan_cost(plan, planned.objective.other()),
        "proof": render::plan_proof(planned).text,
        "minimal": planned.is_minimal(),
        "standIn": (plan.made() != plan.goal()).then(|| format!("{} counts as {}", plan.made(), plan.goal())),
        "rate": a_minute(1.0),
        "supplies": Json::from_iter(supplies),
        "stages": Json::from_iter(stages),
        "pumped": Json::from_iter(mixing.primaries.iter().map(litres)),
        "mixes": Json::from_iter(mixes),
        "trash": Json::from_iter(trash),
        "script": render::plan_table(planned, rate, false, usize::MAX).to_string() + "\n",
    })
}

/// A value of the shell's.
pub(super) fn value(value: &Value) -> Json {
    let shapes = if let Value::Shape(made) = value { Some(vec![made.shape.clone()]) } else { value.few_shapes() };
    if let Some(shapes) = shapes {
        let shapes = shapes.iter().map(|shape| json!({"code": shape.to_string(), "board": shape.board()}));
        return json!({"is": "shapes", "shapes": Json::from_iter(shapes)});
    }
    match value {
        Value::Craftable(judged) => verdict(&judged.verdict),
        Value::Why(judged) => sheet(&render::why(&judged.verdict, judged.story.as_ref())),
        Value::Picture(picture) => sheet(&picture.sheet),
        Value::Recipe(solved) => outcome(solved.outcome.as_ref()),
        _ => json!({"is": "text", "text": value.to_string()}),
    }
}
