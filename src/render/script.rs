//! Recipes as plain text: scripts that check themselves. Every line ends with a line break.

use super::Names;
use crate::craft::{Answer, Verdict};
use crate::physics::{Accept, Switches};
use crate::recipe::{Factory, Preset, Recipe};
use crate::search::Solution;
use crate::shape::Shape;
use crate::text::counted;

pub(super) fn codes(shapes: &[Shape], separator: &str) -> String {
    shapes.iter().map(Shape::to_string).collect::<Vec<_>>().join(separator)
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

/// The `set` lines that give a factory. The board is always among them, so that no flag is needed to replay.
pub(crate) fn settings(factory: &Factory) -> String {
    let mut lines = format!("set layers {}\nset parts {}\n", factory.board.layers(), factory.board.parts());
    if factory.preset != Preset::default() {
        lines += &format!("set factory {}\n", factory.preset.name());
    }
    if factory.accept != Accept::default() {
        lines += &format!("set accept {}\n", factory.accept.name());
    }
    if let Some(from) = &factory.from {
        lines += &format!("set from {}\n", codes(from, ","));
    }
    switches(Switches::between(factory.preset.ops(), factory.ops))
        .into_iter()
        .fold(lines, |lines, set| lines + &set + "\n")
}

/// The `set ops` statement, if there is any change.
pub(crate) fn switches(switches: Switches) -> Option<String> {
    let mut changes: Vec<_> = switches.iter().collect();
    changes.sort_by_key(|&(_, on)| !on);
    let changes: Vec<_> =
        changes.iter().map(|&(op, on)| format!("{}{}", if on { '+' } else { '-' }, op.name())).collect();
    (!changes.is_empty()).then(|| format!("set ops {}", changes.join(",")))
}

/// The `set goal` line, if there is a goal.
pub(crate) fn goals(goals: &[Shape]) -> String {
    if goals.is_empty() { String::new() } else { format!("set goal {}\n", codes(goals, ",")) }
}

/// A solution, under a comment that gives its targets, its length and how far that is proven.
pub(crate) fn script(solution: &Solution) -> String {
    script_with(solution, &Names::default())
}

pub(crate) fn script_with(solution: &Solution, names: &Names) -> String {
    let recipe = &solution.recipe;
    let (targets, length) = (codes(recipe.goals(), ", "), counted(solution.length(), "step"));
    let stand_ins = stand_ins(recipe).map_or(String::new(), |note| format!("# {note}\n"));
    let heading = format!("# {targets}: {length}, {}\n{stand_ins}{}", proof(solution), settings(recipe.factory()));
    let statements = names.preamble().chain(names.statements(recipe));
    statements.fold(heading + &goals(recipe.goals()), |script, statement| script + &statement + "\n")
}

/// The comment that stands in a recipe's place when there is none.
pub(crate) fn no_recipe(targets: &[Shape], verdict: &Verdict) -> String {
    let finding = match verdict.answer {
        Answer::False => "not craftable",
        Answer::Unknown => "unknown, no recipe found",
        Answer::True => "craftable, but no recipe found",
    };
    format!("# {}: {finding}: {}\n", codes(targets, ", "), verdict.reason)
}
