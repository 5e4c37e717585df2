//! The objects that `--json` prints. People's scripts read these fields: add, and never rename.

use super::notes::FourLayers;
use crate::budget::Cancel;
use crate::craft::{Answer, Reason, Verdict};
use crate::lang::{ScriptError, Value};
use crate::recipe::Recipe;
use crate::search::Solution;
use crate::{Board, Shape, render};
use serde::{Serialize, Serializer};
use serde_json::json;
use std::fmt::{Display, Write};

/// One object, with its line break.
pub(super) fn line(object: &impl Serialize) -> String {
    let text = serde_json::to_string(object).expect("every key is a string");
    if text.is_ascii() && !text.contains('\x7f') {
        return text + "\n";
    }
    // JSON allows some control characters unescaped, and a terminal would obey them.
    let mut escaped = String::new();
    for letter in text.chars() {
        let _ =
            if letter.is_control() { write!(escaped, "\\u{:04x}", letter as u32) } else { escaped.write_char(letter) };
    }
    escaped + "\n"
}

fn texts(items: &[impl Display]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}

fn truth(answer: Answer) -> Option<bool> {
    (answer != Answer::Unknown).then_some(answer == Answer::True)
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Subject {
    Shape(String),
    Shapes(Vec<String>),
}

impl Subject {
    fn of(shapes: &[Shape]) -> Self {
        match shapes {
            [shape] => Self::Shape(shape.to_string()),
            _ => Self::Shapes(texts(shapes)),
        }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Grounds {
    Reason {
        #[serde(skip_serializing_if = "Option::is_none")]
        made: Option<String>,
        reason: String,
    },
    Recipe {
        made: serde_json::Value,
        steps: Vec<String>,
        length: usize,
        lower_bound: usize,
        minimal: bool,
    },
}

/// The answer to `craftable` or to `solve`.
#[derive(Serialize)]
pub(super) struct Report {
    #[serde(flatten)]
    subject: Subject,
    craftable: Option<bool>,
    #[serde(flatten)]
    grounds: Grounds,
    #[serde(flatten)]
    four_layers: Option<FourLayers>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub graph: Option<String>,
}

impl Report {
    pub(super) fn new(shapes: &[Shape], outcome: Result<&Solution, &Verdict>, four_layers: Option<FourLayers>) -> Self {
        let (craftable, grounds) = match outcome {
            Ok(solution) => {
                let (steps, length) = (texts(solution.recipe.steps()), solution.length());
                let (lower_bound, minimal) = (solution.lower_bound, solution.is_minimal());
                let made = match solution.recipe.targets() {
                    [made] => json!(made.to_string()),
                    several => json!(texts(several)),
                };
                (Some(true), Grounds::Recipe { made, steps, length, lower_bound, minimal })
            }
            Err(Verdict { answer, reason }) => {
                let made = if let Reason::StandIn(made, _) = &**reason { Some(made.to_string()) } else { None };
                (truth(*answer), Grounds::Reason { made, reason: reason.to_string() })
            }
        };
        Self { subject: Subject::of(shapes), craftable, grounds, four_layers, graph: None }
    }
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
pub(super) fn value(
    name: Option<&str>,
    value: &Value,
    four_layers: Option<FourLayers>,
    cancel: &Cancel,
) -> Option<String> {
    #[derive(Serialize)]
    struct Shown<'a> {
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<&'a str>,
        #[serde(flatten)]
        report: Option<Answered>,
        #[serde(skip_serializing_if = "Option::is_none")]
        value: Option<Data<'a>>,
    }
    let report = report(value, four_layers);
    let text = line(&Shown { name, value: report.is_none().then_some(Data(value, cancel)), report });
    (!cancel.is_raised() || !matches!(value, Value::List(_) | Value::Pair(_))).then_some(text)
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answered {
    Question(Report),
    Plan(super::plan::Report),
}

fn report(value: &Value, four_layers: Option<FourLayers>) -> Option<Answered> {
    Some(Answered::Question(match value {
        Value::Craftable(judged) | Value::Why(judged) => {
            Report::new(std::slice::from_ref(&judged.shape), Err(&judged.verdict), four_layers)
        }
        Value::Recipe(solved) => Report::new(&solved.targets, solved.outcome.as_ref(), four_layers),
        Value::Plan(line) => match &line.outcome {
            Ok(planned) => return Some(Answered::Plan(super::plan::Report::new(planned))),
            Err(verdict) => Report::new(std::slice::from_ref(&line.shape), Err(verdict), four_layers),
        },
        _ => return None,
    }))
}

/// Once cancelled, its lists are cut short.
struct Data<'a>(&'a Value, &'a Cancel);

impl Serialize for Data<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Integer(number) => to.serialize_i64(*number),
            Value::String(text) => to.serialize_str(text),
            Value::Answer(answer) => truth(*answer).serialize(to),
            Value::Pair(list) | Value::List(list) => {
                to.collect_seq(list.items().iter().take_while(|_| !self.1.is_raised()).map(|item| Data(item, self.1)))
            }
            Value::Range(range) => json!({"start": range.start, "end": range.end}).serialize(to),
            other => match report(other, None) {
                Some(report) => report.serialize(to),
                None => to.collect_str(other),
            },
        }
    }
}

pub(super) fn checked(recipe: &Recipe, graph: Option<String>) -> serde_json::Value {
    let (shapes, length) = (texts(recipe.targets()), recipe.steps().len());
    let settings = render::settings(recipe.factory());
    let mut object =
        json!({"valid": true, "shapes": shapes, "length": length, "settings": settings.lines().collect::<Vec<_>>()});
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
