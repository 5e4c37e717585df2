//! Recipes as plain text: scripts that check themselves. Every line ends with a line break.

use crate::craft::{Answer, Verdict};
use crate::physics::{Op, OpSet};
use crate::recipe::Factory;
use crate::shape::Shape;
use crate::solve::Solution;
use crate::text::{counted, safe};

pub fn codes(shapes: &[Shape], separator: &str) -> String {
    shapes.iter().map(Shape::to_string).collect::<Vec<_>>().join(separator)
}

/// How far a solution's length is proven.
pub fn proof(solution: &Solution) -> String {
    match (solution.length(), solution.lower_bound) {
        (0, _) if solution.recipe.targets().len() == 1 => "proven minimal: it is a start shape".into(),
        _ if solution.is_minimal() => "proven minimal".into(),
        (_, bound) => format!("not proven minimal (lower bound {bound})"),
    }
}

/// A verdict's reason on one line.
pub fn reason(verdict: &Verdict) -> String {
    safe(&verdict.reason, usize::MAX)
}

/// The `set` lines that give a factory. The board is always among them, so that no flag is needed to replay.
pub fn settings(factory: &Factory) -> String {
    let mut lines = format!("set layers {}\nset parts {}\n", factory.board.layers(), factory.board.parts());
    if let Some(from) = &factory.from {
        lines += &format!("set from {}\n", codes(from, ","));
    }
    let changed = Op::ALL.into_iter().filter(|&op| factory.ops.has(op) != OpSet::default().has(op));
    let (added, removed): (Vec<_>, Vec<_>) = changed.partition(|&op| factory.ops.has(op));
    let signed = |sign, ops: Vec<Op>| ops.into_iter().map(move |op| format!("{sign}{}", op.name()));
    let changes: Vec<_> = signed('+', added).chain(signed('-', removed)).collect();
    if !changes.is_empty() {
        lines += &format!("set ops {}\n", changes.join(","));
    }
    lines
}

/// A solution, under a comment that gives its targets, its length and how far that is proven.
pub fn script(solution: &Solution) -> String {
    let recipe = &solution.recipe;
    let (targets, length) = (codes(recipe.targets(), ", "), counted(solution.length(), "step"));
    let heading = format!("# {targets}: {length}, {}\n{}", proof(solution), settings(recipe.factory()));
    recipe.steps().iter().fold(heading, |script, step| script + &step.to_string() + "\n")
}

/// The comment that stands in a recipe's place when there is none.
pub fn no_recipe(targets: &[Shape], verdict: &Verdict) -> String {
    let finding = match verdict.answer {
        Answer::False => "not craftable",
        Answer::Unknown => "unknown, no recipe found",
        Answer::True => "craftable, but no recipe found",
    };
    format!("# {}: {finding}: {}\n", codes(targets, ", "), reason(verdict))
}
