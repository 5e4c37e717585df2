//! The objects that `--json` prints. People's scripts read these fields: add, and never rename.

use super::origin::Origin;
use crate::budget::Cancel;
use crate::engine::{Answer, Settings};
use crate::lang::{Data, ScriptError, Value};
use crate::recipe::Recipe;
use crate::render::Sheet;
use crate::shape::Board;
use crate::text::{is_invisible, strings};
use serde::Serialize;
use serde_json::json;
use std::fmt::Write;

/// One object, with its line break.
pub(super) fn line(object: &impl Serialize) -> String {
    let text = serde_json::to_string(object).expect("every key is a string");
    if text.is_ascii() && !text.contains('\x7f') {
        return text + "\n";
    }
    // JSON allows invisible and some control characters unescaped, and a terminal would obey them.
    let mut escaped = String::new();
    for letter in text.chars() {
        let _ = if letter.is_control() || is_invisible(letter) {
            write!(escaped, "\\u{:04x}", letter as u32)
        } else {
            escaped.write_char(letter)
        };
    }
    escaped + "\n"
}

/// An answer, with its graph if one was asked for.
pub(super) fn answer(answer: &Answer, graph: Option<String>, origin: Option<Origin>) -> String {
    #[derive(Serialize)]
    struct Graphed<'a> {
        #[serde(flatten)]
        answer: &'a Answer,
        #[serde(skip_serializing_if = "Option::is_none")]
        graph: Option<String>,
    }
    of_row(origin, Graphed { answer, graph })
}

/// A recipe, with the words of its walkthrough.
pub(super) fn explained(answer: &Answer, walkthrough: &Sheet) -> String {
    #[derive(Serialize)]
    struct Explained<'a> {
        #[serde(flatten)]
        answer: &'a Answer,
        explanation: Vec<serde_json::Value>,
    }
    let steps = walkthrough.sections.iter().filter(|section| !section.label.is_empty());
    line(&Explained { answer, explanation: steps.map(|one| json!({"steps": one.label, "text": one.text})).collect() })
}

/// An object, with the row of a table that it answers.
pub(super) fn of_row(origin: Option<Origin>, object: impl Serialize) -> String {
    #[derive(Serialize)]
    struct Placed<'a, T> {
        #[serde(flatten)]
        object: T,
        #[serde(flatten)]
        origin: Option<Origin<'a>>,
    }
    line(&Placed { object, origin })
}

#[derive(Serialize)]
pub(super) struct Fault<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
    error: &'a str,
}

pub(super) fn bad_line(number: usize, error: &str) -> String {
    line(&Fault { line: Some(number), column: None, error })
}

/// A false header, with the recipe that shows it.
pub(super) fn refuted(line: usize, error: &str, shorter: &Answer) -> serde_json::Value {
    json!({"line": line, "error": error, "shorter": shorter})
}

pub(super) fn script_error(error: &ScriptError) -> Fault<'_> {
    let (line, column) = error.position().unzip();
    Fault { line, column, error: error.message() }
}

pub(super) fn unplaced_error(error: &str) -> Fault<'_> {
    Fault { line: None, column: None, error }
}

/// An object, with the name of its file where there are several.
pub(super) fn of_file(file: Option<&str>, object: impl Serialize) -> String {
    #[derive(Serialize)]
    struct Named<'a, T> {
        #[serde(skip_serializing_if = "Option::is_none")]
        file: Option<&'a str>,
        #[serde(flatten)]
        object: T,
    }
    line(&Named { file, object })
}

/// A value that a script shows. An answer or a recipe looks as it does from a subcommand.
///
/// `None` if it is cancelled, as a long list may be.
pub(super) fn value(name: Option<&str>, value: &Value, cancel: &Cancel) -> Option<String> {
    #[derive(Serialize)]
    struct Shown<'a> {
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<&'a str>,
        #[serde(flatten)]
        answer: Option<&'a Answer>,
        #[serde(skip_serializing_if = "Option::is_none")]
        value: Option<Data<'a>>,
    }
    let answer = value.answered().map(|answered| &answered.answer);
    let text =
        line(&Shown { name, value: answer.is_none().then_some(Data { value, cancel, with_reasons: true }), answer });
    (!cancel.is_raised() || !value.can_be_long()).then_some(text)
}

pub(super) fn checked(recipe: &Recipe, graph: Option<String>) -> serde_json::Value {
    let (shapes, length) = (strings(recipe.targets()), recipe.steps().len());
    let settings = Settings::of(recipe.factory()).statements();
    with_graph(json!({"valid": true, "shapes": shapes, "length": length, "settings": settings}), graph)
}

/// The object of `plan`, with the rules that the file sets.
pub(super) fn checked_plan(answer: &Answer, graph: Option<String>) -> serde_json::Value {
    let mut object = json!(answer);
    (object["valid"], object["settings"]) = (true.into(), answer.question.settings.rules().into());
    with_graph(object, graph)
}

fn with_graph(mut object: serde_json::Value, graph: Option<String>) -> serde_json::Value {
    if let Some(graph) = graph {
        object["graph"] = graph.into();
    }
    object
}

pub(super) fn census(board: Board, counts: &[(&str, u64)]) -> String {
    let sides = [("layers", board.layers() as u64), ("parts", board.parts() as u64)];
    line(
        &sides
            .iter()
            .chain(counts)
            .map(|&(name, count)| (name.into(), count.into()))
            .collect::<serde_json::Map<_, _>>(),
    )
}

/// `judged` is the judge's output: a count, then the matches.
pub(super) fn polygons(judged: &str) -> String {
    let matches: Vec<_> = judged.lines().skip(1).collect();
    line(&json!({"count": matches.len(), "matches": matches}))
}
