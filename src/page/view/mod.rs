//! Answers and values as data for the page to lay out. A shape is named by its code, and drawn on demand.

mod blueprint;
mod figure;
mod result;
mod step;

pub(super) use blueprint::BlueprintView;

use crate::blueprint::has_string;
use crate::engine::{Answer, Outcome};
use crate::lang::Value;
use crate::render::{self, Sheet, in_game_words};
use crate::shape::{Board, Shape};
use figure::{FigureView, figures};
use result::{LineView, RecipeView};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
#[serde(tag = "is", rename_all = "lowercase", rename_all_fields = "camelCase")]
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
    Recipe(Box<RecipeView>),
    Line(Box<LineView>),
    Shapes {
        shapes: Vec<(String, Board)>,
    },
    Text {
        text: String,
    },
    /// The start of a long value.
    Excerpt {
        text: String,
    },
    Blueprint {
        string: String,
    },
    Note {
        text: String,
    },
    File {
        path: String,
        text: String,
    },
}

impl View {
    /// A value of the shell's. A long one is cut short if it `is_bound`.
    pub(super) fn of_value(value: &Value, is_bound: bool) -> Self {
        if let Value::String(text) = value
            && let text = text.read()
            && has_string(&text)
            && !text.contains(char::is_whitespace)
        {
            return Self::Blueprint { string: text.to_string() };
        } else if let Some(text) = is_bound.then(|| value.abridged()).flatten() {
            return Self::Excerpt { text };
        }
        match (value, value.few_shapes()) {
            (Value::Shape(made), _) => Self::of_shapes(&[made.shape().into_owned()]),
            (_, Some(shapes)) => Self::of_shapes(&shapes),
            (
                Value::Craftable(answered) | Value::Why(answered) | Value::Recipe(answered) | Value::Plan(answered),
                _,
            ) => Self::of_answer(&answered.answer),
            (Value::Picture(picture), _) => Self::of_sheet(&picture.sheet),
            _ => Self::Text { text: value.listing().unwrap_or_else(|| value.to_string()) },
        }
    }

    pub(super) fn of_shapes(shapes: &[Shape]) -> Self {
        Self::Shapes { shapes: shapes.iter().map(|shape| (shape.to_string(), shape.board())).collect() }
    }

    pub(super) fn of_answer(answer: &Answer) -> Self {
        match &answer.outcome {
            Outcome::Verdict(verdict) => {
                let exhibits = render::why(verdict, None).sections.into_iter().flat_map(|section| section.figures);
                Self::Verdict {
                    craftable: answer.craftable(),
                    reason: in_game_words(&verdict.reason.to_string()),
                    figures: figures(&Vec::from_iter(exhibits)),
                }
            }
            Outcome::Explanation(verdict, story) => Self::of_sheet(&render::why_of(answer, verdict, story.as_ref())),
            Outcome::Walkthrough(solution) => Self::of_sheet(&render::walkthrough(&solution.recipe)),
            Outcome::Recipe(solution) => Self::Recipe(RecipeView::new(answer, solution).into()),
            Outcome::Plan(planned) => Self::Line(LineView::new(answer, planned).into()),
            Outcome::Blueprint(laid_out) => Self::Line(LineView::new(answer, &laid_out.planned).into()),
        }
    }

    fn of_sheet(sheet: &Sheet) -> Self {
        let section = |part: &render::Section| (part.label.clone(), in_game_words(&part.text), figures(&part.figures));
        Self::Sheet {
            heading: in_game_words(&String::from_iter(sheet.heading.iter().map(|span| span.text.as_str()))),
            story: sheet.view == render::View::Story,
            sections: sheet.sections.iter().map(section).collect(),
        }
    }
}
