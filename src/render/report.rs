//! Answers and recipes, for a terminal.

use super::layers::thumbnails;
use super::listing::listing;
use super::reason::exhibits;
use super::script::{proof, stand_ins};
use super::{Markup, Names, Role, Section, Sheet, Span, View};
use crate::craft::{Truth, Verdict};
use crate::search::Solution;
use crate::text::counted;
use std::fmt::Display;

pub(super) fn headline(answer: Truth, reason: impl Display) -> Vec<Span> {
    let role = match answer {
        Truth::True => Role::Good,
        Truth::False => Role::Bad,
        Truth::Unknown => Role::Unsure,
    };
    vec![Span::new(answer.to_string(), role), Span::new(format!(": {reason}"), Role::Plain)]
}

/// An answer and its reason.
pub(crate) fn brief_verdict(verdict: &Verdict, width: usize) -> Markup {
    Markup::wrapped(&headline(verdict.answer, &verdict.reason), width)
}

/// An answer, its reason, and the shapes that the reason speaks of.
pub(super) fn reason_sheet(verdict: &Verdict) -> Sheet {
    let exhibits = exhibits(&verdict.reason);
    let sections = Vec::from_iter((!exhibits.is_empty()).then(|| Section::new("", exhibits)));
    Sheet { heading: headline(verdict.answer, &verdict.reason), sections, view: View::Exhibits }
}

pub(crate) fn verdict(verdict: &Verdict, width: usize) -> Markup {
    reason_sheet(verdict).markup(width)
}

/// A recipe with its pictures, then its length and how far that is proven.
pub(crate) fn solution(solution: &Solution, names: &Names, width: usize) -> Markup {
    let mut report = match solution.recipe.steps() {
        [] => thumbnails(solution.recipe.targets(), width),
        _ => listing(&solution.recipe, names, width),
    };
    if let Some(note) = stand_ins(&solution.recipe) {
        report.append(Markup::paragraph(note, Role::Plain, width));
    }
    let length = Span::new(counted(solution.length(), "step") + ", ", Role::Strong);
    let proof = Span::new(proof(solution), if solution.is_minimal() { Role::Good } else { Role::Unsure });
    report.append(Markup::wrapped(&[length, proof], width));
    report
}
