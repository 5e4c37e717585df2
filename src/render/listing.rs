//! A recipe's steps for reading: a long one in stages, and each step with where its inputs come from.

use super::layers::thumbnails;
use super::side::strip;
use super::{Figure, Markup, Names, Role, Span};
use crate::physics::Op;
use crate::recipe::{Port, Recipe, Step};
use crate::shape::{Grid, Wide, Word};
use crate::story::{self, Effects};
use crate::text::counted;
use std::ops::Range;

/// The most lines of pictures in one recipe: about what a terminal can scroll back through.
const MAX_PICTURE_LINES: usize = 1000;
/// The most targets that are drawn for one stage.
const MOST_PARTS: usize = 4;

/// Steps that follow each other, under a title. A short recipe is one stage without a title, and is listed as it is written.
pub(crate) struct Stage {
    pub title: String,
    /// The targets that it builds parts of, with their other parts hollow.
    pub parts: Vec<Figure>,
    pub entries: Vec<Entry>,
}

/// One step, or a run of rotations.
pub(crate) struct Entry {
    pub steps: Range<usize>,
    /// For each input of the first step, the step that made it, or `None` for a start shape.
    pub made_by: Vec<Option<usize>>,
    /// What shatters, falls or is cut off.
    pub remark: String,
}

pub(crate) fn stages(recipe: &Recipe) -> Vec<Stage> {
    let (steps, graph, used) = (recipe.steps(), recipe.graph(), recipe.used_ports());
    let grid = &Grid::<Wide>::new(recipe.factory().board);
    let mut entries = graph.iter().map(|(node, step)| Entry {
        steps: node.index()..node.index() + 1,
        made_by: graph.inputs(node).iter().map(|port| Some(port.node()?.index())).collect(),
        remark: remark(grid, step, |output| used.contains(&Port::Output(node, output))),
    });
    if steps.len() <= Recipe::SHORT {
        return vec![Stage { title: String::new(), parts: Vec::new(), entries: entries.collect() }];
    }
    let all = story::stages(recipe);
    let stage = |(stage, number): (&story::StageRange, usize)| {
        let mut merged: Vec<Entry> = Vec::new();
        for entry in entries.by_ref().take(stage.steps.len()) {
            let (index, op) = (entry.steps.start, steps[entry.steps.start].op);
            let turns_on = op.is_rotation() && entry.made_by[0].is_some_and(|maker| maker + 1 == index);
            match merged.last_mut() {
                Some(run) if turns_on && steps[run.steps.start].op == op => run.steps.end += 1,
                _ => merged.push(entry),
            }
        }
        let built = recipe.targets().iter().zip(&stage.builds).filter(|(_, cells)| cells.any());
        let parts = built.take(MOST_PARTS).map(|(target, &cells)| Figure { hollow: !cells, ..Figure::new("", target) });
        let title = format!("Stage {number} of {}: {}", all.len(), share(recipe, &stage.builds));
        Stage { title, parts: parts.collect(), entries: merged }
    };
    all.iter().zip(1..).map(stage).collect()
}

/// How much of the targets these cells are.
fn share(recipe: &Recipe, builds: &[Wide]) -> String {
    let whole: u32 = recipe.targets().iter().map(|target| target.form::<Wide>().filled().count()).sum();
    let (target, targets) =
        if builds.len() == 1 { ("the target", "the target's") } else { ("the targets", "the targets'") };
    match builds.iter().map(|cells| cells.count()).sum::<u32>() {
        built if built == whole => format!("every part of {target}"),
        0 => format!("scaffolding, which does not end in {target}"),
        built => format!("{built} of {targets} {whole} parts"),
    }
}

fn remark(grid: &Grid<Wide>, step: &Step, is_used: impl Fn(usize) -> bool) -> String {
    let (mut shattered, mut lost, mut falls) = ([Wide::ZERO; 2], 0, 0);
    for output in (0..step.outputs.len()).filter(|&output| is_used(output)) {
        for (input, effects) in Effects::of_step(grid, step, output).into_iter().enumerate() {
            shattered[input] |= effects.shattered;
            lost += effects.lost.count() as usize;
            // The pieces of a stack's top shape always fall.
            falls += if (step.op, input) == (Op::Stack, 1) { 0 } else { effects.falls.len() };
        }
    }
    let events = [
        (shattered.iter().map(|cells| cells.count() as usize).sum(), "crystal", ["shatters", "shatter"]),
        (lost, "part", ["is cut off at the top", "are cut off at the top"]),
        (falls, "piece", ["falls", "fall"]),
    ];
    let clause = |(count, noun, verbs): (usize, _, [_; 2])| {
        format!("{} {}", counted(count, noun), verbs[usize::from(count > 1)])
    };
    events.into_iter().filter(|event| event.0 > 0).map(clause).collect::<Vec<_>>().join(", ")
}

/// A statement, with the name of its operation picked out.
pub(super) fn call(statement: &str) -> [Span; 3] {
    let end = statement.find('(').unwrap_or(0);
    let start = statement[..end].rfind(' ').map_or(0, |space| space + 1);
    [
        Span::new(&statement[..start], Role::Plain),
        Span::new(&statement[start..end], Role::Operation),
        Span::new(&statement[end..], Role::Plain),
    ]
}

/// A statement with `#3` after an input that step 3 made, and `×2` after a rotation that is done twice.
fn annotated(steps: &[Step], entry: &Entry) -> Vec<Span> {
    let (first, last) = (&steps[entry.steps.start], steps[entry.steps.end - 1].to_string());
    let times = if entry.steps.len() > 1 { format!(" ×{} ", entry.steps.len()) } else { String::new() };
    let mut spans = vec![Span::new(format!("{}{times}", first.op.name()), Role::Operation)];
    for ((input, maker), opener) in first.inputs.iter().zip(&entry.made_by).zip(["(", ", "]) {
        spans.push(Span::new(format!("{opener}{input}"), Role::Plain));
        spans.extend(maker.map(|maker| Span::new(format!(" #{}", maker + 1), Role::Faint)));
    }
    spans.extend(first.colour.map(|colour| Span::new(format!(", {colour}"), Role::Plain)));
    spans.push(Span::new(&last[last.find(')').unwrap_or(0)..], Role::Plain));
    spans
}

/// What stands in a listing: a step after its label, under any heading.
pub(super) struct Line<'a> {
    pub heading: Markup,
    pub label: Span,
    pub statement: Vec<Span>,
    pub remark: &'a str,
    pub step: &'a Step,
}

/// Each line over a small picture of its step's results. In a huge listing only the last lines have one.
pub(super) fn pictured(lines: Vec<Line>, width: usize) -> Markup {
    let inner = width.saturating_sub(lines.iter().map(|line| line.label.text.len()).max().unwrap_or(0));
    let mut drawn = 0;
    let last_first = lines.iter().rev().map(|line| thumbnails(&line.step.outputs, inner));
    let mut pictures: Vec<_> = last_first
        .take_while(|picture| {
            drawn += picture.lines().len();
            drawn <= MAX_PICTURE_LINES
        })
        .collect();
    let undrawn = lines.len() - pictures.len();
    let mut listing = Markup::default();
    for (index, Line { heading, label, statement, remark, .. }) in lines.into_iter().enumerate() {
        if !heading.lines().is_empty() {
            listing.append_apart(heading);
        }
        let mut entry = Markup::wrapped(&statement, inner);
        if !remark.is_empty() {
            entry.append(Markup::paragraph(format!("! {remark}"), Role::Unsure, inner));
        }
        entry.append(pictures.pop_if(|_| index >= undrawn).unwrap_or_default());
        listing.append(entry.labelled(label));
    }
    if undrawn > 0 {
        let note = format!("pictures are left out for the first {}", counted(undrawn, "line"));
        listing.append(Markup::paragraph(note, Role::Faint, width));
    }
    listing
}

/// The numbered steps of a recipe. If any shape has a name, they are written as the user wrote them.
pub(super) fn listing(recipe: &Recipe, names: &Names, width: usize) -> Markup {
    let (steps, stages, written) = (recipe.steps(), stages(recipe), names.statements(recipe));
    let is_named = steps.iter().zip(&written).any(|(step, written)| step.to_string() != *written);
    let mut lines = Vec::new();
    for Stage { title, parts, entries } in &stages {
        let mut heading = Markup::default();
        if !title.is_empty() {
            heading = Markup::paragraph(title, Role::Strong, width);
            heading.append(strip(parts, width.saturating_sub(2)).labelled(Span::spaces(2)));
            heading.push([]);
        }
        for entry @ Entry { steps: range, remark, .. } in entries {
            let mut add = |label: String, statement, step| {
                let (heading, label) = (std::mem::take(&mut heading), Span::new(label, Role::Faint));
                lines.push(Line { heading, label, statement, remark, step });
            };
            if is_named || title.is_empty() {
                range
                    .clone()
                    .for_each(|index| add(format!("{}", index + 1), call(&written[index]).into(), &steps[index]));
            } else {
                let first = if range.len() > 1 { format!("{}-", range.start + 1) } else { String::new() };
                add(format!("{first}{}", range.end), annotated(steps, entry), &steps[range.end - 1]);
            }
        }
    }
    let digits = lines.iter().map(|line| line.label.text.len()).max().unwrap_or(0);
    lines.iter_mut().for_each(|line| line.label.text = format!("{:>digits$}  ", line.label.text));
    pictured(lines, width)
}
