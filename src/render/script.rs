//! Recipes as plain text: scripts that check themselves. Every line ends with a line break.

use super::Names;
use crate::craft::{Truth, Verdict};
use crate::engine::Settings;
use crate::recipe::Recipe;
use crate::search::Solution;
use crate::shape::Shape;
use crate::text::{counted, strings};

pub(super) fn codes(shapes: &[Shape], separator: &str) -> String {
    strings(shapes).join(separator)
}

/// How far a solution's length is proven.
pub(crate) fn proof(solution: &Solution) -> String {
    match (solution.length(), solution.lower_bound) {
        (0, _) if solution.recipe.targets().len() == 1 && stand_ins(&solution.recipe).is_none() => {
            "proven minimal: it is a start shape".into()
        }
        _ if solution.is_minimal() => "proven minimal".into(),
        (_, bound) => format!("not proven minimal (lower bound {bound})"),
    }
}

/// What comes out, if that is not the very shapes that were asked for.
pub(crate) fn stand_ins(recipe: &Recipe) -> Option<String> {
    let pairs = recipe.targets().iter().zip(recipe.goals()).filter(|(made, goal)| made != goal);
    let notes: Vec<_> = pairs.map(|(made, goal)| format!("{made} counts as {goal}")).collect();
    (!notes.is_empty()).then(|| notes.join(", "))
}

/// The comment that gives a solution's goals, its length and how far that is proven, and any on what comes out.
pub(crate) fn header(solution: &Solution) -> String {
    let (goals, length) = (codes(solution.recipe.goals(), ", "), counted(solution.length(), "step"));
    let stand_ins = stand_ins(&solution.recipe).map_or(String::new(), |note| format!("# {note}\n"));
    format!("# {goals}: {length}, {}\n{stand_ins}", proof(solution))
}

/// The board is always among the `set` lines, so that no flag is needed to replay the steps.
pub(crate) fn statements(recipe: &Recipe, names: &Names) -> String {
    let goals = (!recipe.goals().is_empty()).then(|| format!("set goal {}", codes(recipe.goals(), ",")));
    let settings = Settings::of(recipe.factory()).statements().into_iter().chain(goals);
    settings.chain(names.preamble()).chain(names.statements(recipe)).map(|statement| statement + "\n").collect()
}

pub(crate) fn script(solution: &Solution, names: &Names) -> String {
    header(solution) + &statements(&solution.recipe, names)
}

/// The comment that stands in a recipe's place when there is none.
pub(crate) fn no_recipe(targets: &[Shape], verdict: &Verdict) -> String {
    let finding = match verdict.answer {
        Truth::False => "not craftable",
        Truth::Unknown => "unknown, no recipe found",
        Truth::True => "craftable, but no recipe found",
    };
    format!("# {}: {finding}: {}\n", codes(targets, ", "), verdict.reason)
}
