//! A scenario file of the game, as a list of its goals.

use super::bracketed::{Bracketed, cell, json_values};
use super::lines::InputError;
use super::row::{Entry, ListFormat};
use crate::shape::{Board, MAX_SIDE, Shape};
use crate::text::quoted;
use rustc_hash::FxHashSet;

/// In a path, every item of an array.
const EACH: &str = "[]";
const GOALS: [&[&str]; 3] = [
    &["Progression", "Levels", "Levels", EACH, "Lines", "Lines", EACH, "Shapes", EACH, "Shape"],
    &["Progression", "SideQuestGroups", "SideQuestGroups", EACH, "SideQuests", EACH, "Costs", EACH, "Shape"],
    &["PlayerLevelConfig", "GoalLines", EACH, "Shape"],
];
const LAYERS: &[&str] = &["ResearchConfig", "MaxShapeLayers"];
const PARTS: &[&str] = &["ResearchConfig", "ShapesConfigurationId"];
const WIDTHS: [(&str, usize); 2] = [("DefaultShapesQuadConfiguration", 4), ("DefaultShapesHexagonalConfiguration", 6)];

/// What stands at the end of a path, or in its way.
enum Value {
    Text(String),
    /// The name of the file that holds it.
    Included(String),
    /// What should have been there.
    Not(&'static str),
}

struct Found {
    /// The byte of the file at which it starts.
    start: usize,
    /// Such as `PlayerLevelConfig.GoalLines[2].Shape`.
    place: String,
    value: Value,
}

pub(crate) struct Scenario {
    /// The board's layers and parts, or for each why the file does not tell.
    pub sides: [Result<usize, String>; 2],
    /// In the file's order, each with its line.
    goals: Vec<(usize, Found)>,
    first_line: usize,
}

impl Scenario {
    /// Whether a JSON value is a scenario. A row of a table may have a key `Progression` too, but not for a section.
    pub(super) fn is_one(value: &str) -> bool {
        let Some(Bracketed::Object(keys, items)) = value.starts_with('{').then(|| Bracketed::read(value)).flatten()
        else {
            return false;
        };
        let is_section = |(key, item): (&String, &&str)| {
            GOALS.iter().chain([&LAYERS]).any(|path| path[0] == key)
                && (item.starts_with('{') || included(item).is_some())
        };
        keys.iter().zip(&items).any(is_section)
            || ["FormatVersion", "UniqueId"].iter().all(|&key| keys.contains(&key.into()))
    }

    /// The scenario in JSON that starts on `first_line`, if it is one.
    pub(super) fn read(text: &str, first_line: usize) -> Result<Option<Self>, InputError> {
        let mut values = json_values(text, first_line);
        // An array may be a long list, which is not to be read twice.
        let first = text.trim_start().starts_with('{').then(|| values.next()?.ok()).flatten();
        let Some(whole) = first.filter(|first| Self::is_one(first)) else { return Ok(None) };
        if values.next().transpose()?.is_some() {
            return Err(InputError::AfterScenario);
        }
        let find = |path: &&[&str]| {
            let mut found = Vec::new();
            follow(text, whole, path, String::new(), &mut found);
            found
        };
        let mut goals = Vec::from_iter(GOALS.iter().flat_map(find));
        goals.sort_by_key(|goal| goal.start);
        // Two paths start alike, and so meet the same things in their way.
        goals.dedup_by_key(|goal| goal.start);
        let (mut line, mut passed) = (first_line, 0);
        let with_line = |goal: Found| {
            line += text[std::mem::replace(&mut passed, goal.start)..goal.start].matches('\n').count();
            (line, goal)
        };
        let side = |path: &[&str], wanted: &str, read: fn(&str) -> Option<usize>| match find(&path).pop() {
            None => Err(format!("it has no {}", path.join("."))),
            Some(Found { place, value, .. }) => match value {
                Value::Text(text) => read(&text).ok_or(format!("{place} is {}, not {wanted}", quoted(&text))),
                Value::Included(file) => Err(elsewhere(&place, &file)),
                Value::Not(kind) => Err(format!("{place} is not {kind}")),
            },
        };
        let layers = |text: &str| text.parse().ok().filter(|layers| (1..=MAX_SIDE).contains(layers));
        let parts = |text: &str| WIDTHS.iter().find(|width| width.0 == text).map(|width| width.1);
        let sides = [
            side(LAYERS, &format!("a number from 1 to {MAX_SIDE}"), layers),
            side(PARTS, "one of the game's own", parts),
        ];
        Ok(Some(Self { sides, goals: goals.into_iter().map(with_line).collect(), first_line }))
    }

    pub(crate) fn has_goals(&self) -> bool {
        self.goals.iter().any(|(_, goal)| matches!(goal.value, Value::Text(_)))
    }

    /// Its board, with the sides of `other` for those that it does not tell.
    pub(crate) fn board_or(&self, other: Board) -> Board {
        let [layers, parts] = self.sides.clone();
        Board::new(layers.unwrap_or(other.layers()), parts.unwrap_or(other.parts())).unwrap_or(other)
    }

    /// Each goal once, with a remark for each that cannot be read.
    pub(crate) fn entries(&self, board: Board) -> Vec<(usize, Entry)> {
        let mut seen = FxHashSet::default();
        let entry = |(line, Found { place, value, .. }): &(usize, Found)| {
            let entry = match value {
                Value::Text(code) => match Shape::parse(code.trim(), board) {
                    Ok(shape) => seen.insert(shape.clone()).then(|| Entry::shape(shape))?,
                    Err(_) if code.is_empty() => Entry::Fault(format!("{place}: the code is empty")),
                    Err(_) => Entry::Fault(format!("{place}: {}", ListFormat::new(board).fault(code))),
                },
                Value::Included(file) => Entry::Note(format!("{}, and so is left out", elsewhere(place, file))),
                Value::Not(kind) => Entry::Fault(format!("{place} is not {kind}")),
            };
            Some((*line, entry))
        };
        let none = (!self.has_goals()).then(|| (self.first_line, Entry::Fault("the scenario holds no goal".into())));
        self.goals.iter().filter_map(entry).chain(none).collect()
    }
}

/// The file that a value such as `"#include_raw:Scenarios/Levels"` stands for.
fn included(item: &str) -> Option<String> {
    let text = item.starts_with("\"#include").then(|| cell(item))?;
    Some(text.split_once(':')?.1.into())
}

fn elsewhere(place: &str, file: &str) -> String {
    format!("{place} is in another file, {}", quoted(file))
}

/// Adds what `path` leads to from `item`, which is a slice of `file`. A key that is missing or null leads to nothing.
fn follow(file: &str, item: &str, path: &[&str], place: String, out: &mut Vec<Found>) {
    let value = match (included(item), path) {
        _ if item == "null" => return,
        (Some(name), _) => Value::Included(name),
        (None, []) => Value::Text(cell(item)),
        (None, [step, rest @ ..]) => match (Bracketed::read(item), *step) {
            (Some(Bracketed::Array(items)), EACH) => {
                let each = |(at, item)| follow(file, item, rest, format!("{place}[{at}]"), out);
                return items.into_iter().enumerate().for_each(each);
            }
            (_, EACH) => Value::Not("an array"),
            (Some(Bracketed::Object(keys, items)), _) => {
                let field = |name: &str| Some(items[keys.iter().position(|key| key == name)?]);
                // The game draws such a goal by lot, whatever its `Shape` is.
                if let Some(item) = field(step).filter(|_| field("Randomized") != Some("true")) {
                    follow(file, item, rest, format!("{place}{}{step}", if place.is_empty() { "" } else { "." }), out);
                }
                return;
            }
            _ => Value::Not("an object"),
        },
    };
    out.push(Found { start: item.as_ptr().addr() - file.as_ptr().addr(), place, value });
}
