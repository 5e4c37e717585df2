//! The page's requests and the replies to them. web/src/types.ts is generated from these types.

use super::view::{Options, ShapeView, View};
use crate::engine::{Error, Question, SETTINGS, Settings};
use crate::shape::Board;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// The error is a message for the user.
pub(super) type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// The names and values of the settings that a link gives.
type Pairs = BTreeMap<String, String>;

#[derive(Deserialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
pub(super) struct Asked {
    code: String,
    settings: Pairs,
    /// Whether it is for a production line, and not for a recipe.
    pub plans: bool,
}

/// `found` is a result as `View::Recipe` or `View::Line` gave it.
#[derive(Deserialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "lowercase")]
pub(super) enum Request {
    Options { board: Board },
    Resolve { settings: Pairs, plans: bool },
    Read { code: String, board: Board },
    Judge { question: Asked },
    Story { question: Asked },
    Start { question: Asked },
    Advance { unlimited: bool },
    Offer { found: String },
    Best {},
    Chart { question: Asked, found: String },
    Blueprint { question: Asked, found: String },
    Run { text: String, example: bool },
    Restore { values: Option<String>, files: Vec<(PathBuf, String)>, show: Option<String> },
    Highlight { text: String, board: Board },
    Complete { line: String },
}

#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
#[serde(tag = "do", content = "ok", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub(super) enum Reply {
    Options(Options),
    Resolve(Resolved),
    Read(ShapeView),
    Judge {
        verdict: View,
        on_four_layers: Option<bool>,
    },
    Story(View),
    /// Why there is nothing to search for, if so.
    Start(Option<View>),
    /// A job that is neither `over` nor `going` has spent its budget.
    Advance {
        gained: bool,
        going: bool,
        over: bool,
    },
    Offer(()),
    Best(View),
    Chart(String),
    Blueprint {
        string: String,
        summary: String,
    },
    /// The report of any error, the board that the next input is read on, and the session.
    Run {
        error: Option<String>,
        board: Board,
        values: String,
    },
    Restore {
        board: Board,
        value: Option<View>,
    },
    Highlight {
        pieces: Vec<(&'static str, String)>,
        incomplete: bool,
    },
    /// What could be typed next, each after the word that is begun.
    Complete {
        begun: String,
        words: Vec<String>,
    },
}

/// What a running script sends.
#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum Notice {
    /// `name` is given for a binding.
    Shown { name: Option<String>, value: Box<View> },
    /// `best` is the name under which `values` has a running search's best so far.
    Checkpoint { values: String, best: Option<String> },
    /// How far a layout has come.
    Status(String),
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

impl Asked {
    pub(super) fn question(&self) -> Result<Question, Error> {
        let settings = Settings::from_pairs(self.settings.iter().map(|(name, value)| (&**name, &**value)))?;
        Question::parse([&*self.code], settings)
            .map(|question| if self.plans { question.for_plans() } else { question })
    }
}

impl Notice {
    pub(super) fn text(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }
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

/// The text of web/src/types.ts.
#[cfg(any(test, feature = "xtask"))]
pub(crate) fn typescript() -> String {
    use ts_rs::{Config, TS, TypeVisitor};
    struct Declarations(Config, BTreeMap<String, String>);
    impl TypeVisitor for Declarations {
        fn visit<T: TS + 'static + ?Sized>(&mut self) {
            if T::output_path().is_some() && self.1.insert(T::ident(&self.0), T::decl(&self.0)).is_none() {
                T::visit_dependencies(self);
            }
        }
    }
    let mut all = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    <(Request, Reply, Notice)>::visit_generics(&mut all);
    let names = Vec::from_iter(SETTINGS.iter().map(|setting| format!("{:?}", setting.name))).join(" | ");
    let heading = format!(
        "// Generated from src/page and src/engine by `cargo xtask text`.\n\nexport type SettingName = {names};\n"
    );
    all.1.values().fold(heading, |text, declaration| text + "\nexport " + declaration + "\n")
}
