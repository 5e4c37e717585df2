//! Answers and recipes, for a terminal.

use super::layers::{exhibit, thumbnails};
use super::script::{proof, reason};
use super::{Markup, Role, Span};
use crate::craft::{Answer, Verdict};
use crate::recipe::Step;
use crate::solve::Solution;
use crate::text::counted;

/// The most lines of pictures in one recipe: about what a terminal can scroll back through.
const MAX_PICTURE_LINES: usize = 1000;

/// An answer and its reason.
pub fn answer(verdict: &Verdict, width: usize) -> Markup {
    let role = match verdict.answer {
        Answer::True => Role::Good,
        Answer::False => Role::Bad,
        Answer::Unknown => Role::Unsure,
    };
    let reason = reason(verdict);
    let reason = if reason.is_empty() { reason } else { format!(": {reason}") };
    Markup::wrapped(&[Span::new(verdict.answer.to_string(), role), Span::new(reason, Role::Plain)], width)
}

/// An answer, its reason, and the shapes that the reason speaks of.
pub fn verdict(verdict: &Verdict, width: usize) -> Markup {
    let mut report = answer(verdict, width);
    if !verdict.exhibits.is_empty() {
        let inner = width.saturating_sub(2);
        let exhibits = Markup::flowed(verdict.exhibits.iter().map(|shown| exhibit(shown, inner)), inner);
        report.append_apart(exhibits.labelled(Span::spaces(2)));
    }
    report
}

/// A step as it is written, with its operation picked out.
pub fn statement(step: &Step, width: usize) -> Markup {
    let text = step.to_string();
    let (name, rest) = text.split_at(step.op.name().len());
    Markup::wrapped(&[Span::new(name, Role::Operation), Span::new(rest, Role::Plain)], width)
}

/// Numbered steps, each over a small picture of its results. In a huge recipe only the last steps have one.
fn steps(steps: &[Step], width: usize) -> Markup {
    let digits = steps.len().to_string().len();
    let inner = width.saturating_sub(digits + 2);
    let mut lines = 0;
    let last_first = steps.iter().rev().map(|step| thumbnails(&step.outputs, inner));
    let mut pictures: Vec<_> = last_first
        .take_while(|picture| {
            lines += picture.lines().len();
            lines <= MAX_PICTURE_LINES
        })
        .collect();
    let undrawn = steps.len() - pictures.len();
    let mut listing = Markup::default();
    for (index, step) in steps.iter().enumerate() {
        let mut entry = statement(step, inner);
        entry.append(pictures.pop_if(|_| index >= undrawn).unwrap_or_default());
        listing.append(entry.labelled(Span::new(format!("{:digits$}  ", index + 1), Role::Faint)));
    }
    if undrawn > 0 {
        let note = format!("pictures are left out for the first {}", counted(undrawn, "step"));
        listing.append(Markup::paragraph(note, Role::Faint, width));
    }
    listing
}

/// A recipe with its pictures, then its length and how far that is proven.
pub fn solution(solution: &Solution, width: usize) -> Markup {
    let mut report = match solution.recipe.steps() {
        [] => thumbnails(solution.recipe.targets(), width),
        all => steps(all, width),
    };
    let length = Span::new(counted(solution.length(), "step") + ", ", Role::Strong);
    let proof = Span::new(proof(solution), if solution.is_minimal() { Role::Good } else { Role::Unsure });
    report.append(Markup::wrapped(&[length, proof], width));
    report
}
