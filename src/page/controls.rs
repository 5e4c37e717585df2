//! What the page's controls offer, and what their values come to.

use crate::engine::{Error, Goal, Question, SETTINGS, Scope, Setting, Settings};
use crate::input::{Contents, Entry, split_rate};
use crate::plan::{Unlock, Unlocks};
use crate::render;
use crate::shape::{Board, Colour, Kind, SCENARIOS, Shape};
use crate::text::strings;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The most goals that are offered from a file, and the most remarks on it.
const MOST_GOALS: usize = 1000;
const MOST_NOTES: usize = 3;

/// The names and values of the settings that a link gives.
pub(super) type Pairs = BTreeMap<String, String>;

pub(super) fn settings_of(pairs: &Pairs) -> Result<Settings, Error> {
    Settings::from_pairs(pairs.iter().map(|(name, value)| (&**name, &**value)))
}

#[derive(Deserialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
pub(super) struct Asked {
    code: String,
    /// More goals for the same line, each as `CODE` or `CODE@RATE`.
    #[serde(default)]
    others: Vec<String>,
    pub settings: Pairs,
    /// Whether it is for a production line, and not for a recipe.
    pub plans: bool,
}

impl Asked {
    pub(super) fn question(&self) -> Result<Question, Error> {
        self.question_under(&self.settings)
    }

    pub(super) fn question_under(&self, pairs: &Pairs) -> Result<Question, Error> {
        let settings = settings_of(pairs)?;
        let goal = |text: &String| {
            let (code, rate) = split_rate(text, settings.board());
            let shape = Shape::parse(code.trim(), settings.board()).map_err(Error::Code)?;
            rate.map_or(Ok(shape.clone().into()), |rate| Goal::at(shape, rate))
        };
        let goals = [&self.code].into_iter().chain(&self.others).map(goal).collect::<Result<Vec<_>, _>>()?;
        Question::new(goals, settings).map(|question| if self.plans { question.for_plans() } else { question })
    }

    /// The start shapes that a line may take. Of the traded ones, only those whose types its goals have.
    pub(super) fn starts(&self) -> Result<Vec<String>, Error> {
        let question = self.question()?;
        let looks = |shape: &Shape| Vec::from_iter(shape.cells().filter_map(|cell| cell.1));
        let wanted = Vec::from_iter(question.shapes.iter().flat_map(looks));
        let mut starts = question.recipe_factory().start_shapes(question.shapes[0].is_in_game_notation());
        starts.retain(|start| !start.is_traded() || looks(start).iter().any(|look| wanted.contains(look)));
        Ok(strings(starts))
    }
}

#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
pub(super) struct Options {
    settings: Vec<SettingView>,
    scenarios: Vec<(&'static str, Board)>,
    /// Names and letters.
    kinds: Vec<(String, char)>,
    colours: Vec<(String, char, (u8, u8, u8))>,
    /// Each as `without` and as the game names it, and whether the shop sells it.
    unlocks: Vec<(&'static str, &'static str, bool)>,
}

#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct SettingView {
    #[cfg_attr(any(test, feature = "xtask"), ts(type = "SettingName"))]
    name: &'static str,
    help: &'static str,
    default: String,
    choices: Vec<&'static str>,
    is_for_plans: bool,
}

impl Options {
    pub(super) fn new(board: Board) -> Self {
        let setting = |setting @ &Setting { name, help, choices, .. }| SettingView {
            name,
            help,
            default: setting.default(),
            choices: choices(),
            is_for_plans: setting.scope != Scope::All,
        };
        let kinds = Kind::raw(board.parts()).iter().chain(&Kind::TRADED);
        let unlock = |unlock: Unlock| (unlock.name(), render::unlock_name(unlock), Unlocks::shop().has(unlock));
        Self {
            settings: SETTINGS.iter().map(setting).collect(),
            scenarios: SCENARIOS.into(),
            kinds: kinds.map(|kind| (format!("{kind:?}"), kind.letter())).collect(),
            colours: Colour::paints()
                .map(|colour| (colour.to_string(), colour.letter(), render::rgb(colour)))
                .collect(),
            unlocks: Unlock::ALL.map(unlock).into(),
        }
    }
}

/// What a link's settings come to. One that is at fault has its default.
#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Resolved {
    board: Board,
    /// Whether a plan must hold on four layers and on five.
    is_height_open: bool,
    factory: &'static str,
    values: BTreeMap<&'static str, String>,
    faults: BTreeMap<&'static str, String>,
}

impl Resolved {
    pub(super) fn new(pairs: &Pairs, plans: bool) -> Self {
        let mut settings = Settings::default();
        let fault = |name| Some((name, settings.set(name, pairs.get(name)?).err()?.to_string()));
        let faults = SETTINGS.iter().map(|setting| setting.name).filter_map(fault).collect();
        let values = SETTINGS.iter().map(|setting| (setting.name, setting.value(&settings))).collect();
        let (is_height_open, factory) = (plans && settings.is_height_open(), settings.preset(plans).name());
        Self { board: settings.board(), is_height_open, factory, values, faults }
    }
}

#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
pub(super) struct ShapeView {
    code: String,
    structure: String,
    svg: String,
}

impl ShapeView {
    pub(super) fn new(shape: &Shape) -> Self {
        Self { code: shape.to_string(), structure: shape.structure().to_string(), svg: render::svg(shape) }
    }
}

/// The goals in a scenario file, or in any list of codes.
#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct GoalFile {
    /// The board that they were read on, and whether the file itself names that.
    board: Board,
    is_board_told: bool,
    codes: Vec<String>,
    /// What could not be read.
    notes: Vec<String>,
}

impl GoalFile {
    pub(super) fn read(text: &str, board: Board) -> Self {
        let mut file = Self { board, is_board_told: false, codes: Vec::new(), notes: Vec::new() };
        match Contents::read(text.as_bytes(), board, None) {
            Contents::Scenario(scenario) => {
                let untold = scenario.sides.iter().find_map(|side| side.as_ref().err());
                (file.board, file.is_board_told) = (scenario.board_or(board), untold.is_none());
                file.notes.extend(untold.map(|cause| format!("its goals are read on {}, as {cause}", file.board)));
                scenario.entries(file.board).into_iter().for_each(|entry| file.add(entry));
            }
            Contents::Rows(list) => list.for_each(|chunk| match chunk {
                Ok(chunk) => chunk.for_each(|entry| file.add(entry)),
                Err(fault) => file.notes.push(fault.to_string()),
            }),
        }
        if file.notes.len() > MOST_NOTES {
            let more = file.notes.split_off(MOST_NOTES).len();
            file.notes.push(format!("and {more} more"));
        }
        if file.codes.len() > MOST_GOALS {
            file.notes.push(format!("only the first {MOST_GOALS} of its {} goals are offered", file.codes.len()));
            file.codes.truncate(MOST_GOALS);
        }
        file
    }

    fn add(&mut self, (line, entry): (usize, Entry)) {
        match entry {
            Entry::Shape(shape, ..) => self.codes.push(shape.to_string()),
            Entry::OtherColumn(_) => {}
            Entry::Note(note) | Entry::Fault(note) => self.notes.push(format!("line {line}: {note}")),
        }
    }
}
