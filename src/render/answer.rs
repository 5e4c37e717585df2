//! Any answer of the engine, in each form that a front end shows.

use super::walkthrough::walkthrough;
use super::{Figure, Markup, Names, Naming, Section, Sheet, chart, floors, plan, plan_chart, report, script, story};
use crate::craft::Verdict;
use crate::engine::{Answer, Outcome};
use crate::story::Story;

/// The width of an explanation as plain text, which keeps its pictures.
pub(crate) const PLAIN_WIDTH: usize = 80;

/// As `why`, and always with the code that was asked about, so that each answer of a list can be told apart.
pub(crate) fn why_of(answer: &Answer, verdict: &Verdict, story: Option<&Story>) -> Sheet {
    let mut sheet = story::why(verdict, story);
    // The reason for several goals names the one that it is about.
    let [shape] = &answer.question.shapes[..] else { return sheet };
    if story.is_some() {
        sheet.sections[0].figures[0].caption = shape.to_string();
    } else if !sheet.sections.iter().flat_map(|section| &section.figures).any(|figure| figure.shape == *shape) {
        sheet.sections.insert(0, Section::new("", vec![Figure::new("the shape", shape)]));
    }
    sheet
}

/// For a terminal. `names` are the user's for the shapes of a recipe.
pub(crate) fn picture(answer: &Answer, names: &Names, width: usize) -> Markup {
    let table = |planned| plan::plan_table(planned, true, width);
    match &answer.outcome {
        Outcome::Verdict(verdict) => report::verdict(verdict, width),
        Outcome::Explanation(verdict, story) => why_of(answer, verdict, story.as_ref()).markup(width),
        Outcome::Walkthrough(solution) => walkthrough(&solution.recipe).markup(width),
        Outcome::Recipe(solution) => report::solution(solution, names, width),
        Outcome::Plan(planned) => table(planned),
        Outcome::Blueprint(laid_out) => table(&laid_out.planned),
    }
}

/// For a pipe or a file, with a final line break. A recipe is a script, and a verdict a comment in its place.
pub(crate) fn text(answer: &Answer, names: &Names) -> String {
    let table = |planned| format!("{}\n", plan::plan_table(planned, false, usize::MAX));
    match &answer.outcome {
        Outcome::Verdict(verdict) => script::no_recipe(&answer.question.shapes, verdict),
        Outcome::Explanation(..) | Outcome::Walkthrough(_) => format!("{}\n", picture(answer, names, PLAIN_WIDTH)),
        Outcome::Recipe(solution) => script::script(solution, names),
        Outcome::Plan(planned) => table(planned),
        Outcome::Blueprint(laid_out) => table(&laid_out.planned),
    }
}

/// An explanation, a flow chart or a layout, as an SVG file.
pub(crate) fn answer_svg(answer: &Answer, naming: Naming) -> Option<String> {
    match &answer.outcome {
        Outcome::Verdict(verdict) => Some(story::why(verdict, None).svg()),
        Outcome::Explanation(verdict, story) => Some(why_of(answer, verdict, story.as_ref()).svg()),
        Outcome::Walkthrough(solution) => Some(walkthrough(&solution.recipe).svg()),
        Outcome::Recipe(solution) => Some(chart::flow_chart(&solution.recipe, naming)),
        Outcome::Plan(planned) => Some(plan_chart::plan_svg(&[&planned.plan], naming)),
        Outcome::Blueprint(laid_out) => laid_out.export.as_ref().ok().map(floors::export_svg),
    }
}
