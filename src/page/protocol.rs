//! The page's requests and the replies to them. web/src/types.ts is generated from these types.

use super::controls::{Asked, GoalFile, Options, Pairs, Resolved, ShapeView};
use super::remedy::Remedy;
use super::view::{BlueprintView, View};
use crate::shape::Board;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// The error is a message for the user.
pub(super) type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// `found` is a result as `View::Recipe` or `View::Line` gave it, and `packed` one as `Pack` gave it.
#[derive(Deserialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "lowercase")]
pub(super) enum Request {
    Options {
        board: Board,
    },
    Resolve {
        settings: Pairs,
        plans: bool,
    },
    Read {
        code: String,
        board: Board,
    },
    Starts {
        question: Asked,
    },
    Goals {
        text: String,
        board: Board,
    },
    Judge {
        question: Asked,
    },
    Remedies {
        question: Asked,
    },
    Story {
        question: Asked,
    },
    Start {
        question: Asked,
    },
    Advance {
        unlimited: bool,
    },
    Offer {
        found: String,
    },
    Best {},
    Pack {
        found: String,
    },
    Open {
        question: Asked,
        packed: String,
    },
    Chart {
        question: Asked,
        found: String,
    },
    /// Starts a layout, for `Advance` to step and `Blueprint` to give.
    LayOut {
        question: Asked,
        found: String,
    },
    Blueprint {},
    /// The feeds are rules, as `--feed` and `--paint` take them.
    Check {
        text: String,
        settings: Pairs,
        shapes: Vec<String>,
        paints: Vec<String>,
    },
    Run {
        text: String,
        example: bool,
    },
    Restore(Stored),
    Highlight {
        text: String,
        board: Board,
    },
    Complete {
        line: String,
    },
}

/// A session as the page has kept it.
#[derive(Default, Deserialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Stored {
    /// From `Reply::Run` or a checkpoint. Without them, the session is new, and starts with `settings`.
    pub values: Option<String>,
    pub settings: Pairs,
    pub files: Vec<(PathBuf, String)>,
    /// From the last `Reply::Run`, and then the inputs that were stopped.
    pub inputs: Option<String>,
    pub cut_short: String,
    /// A name whose value is wanted.
    pub show: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
#[serde(tag = "do", content = "ok", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub(super) enum Reply {
    Options(Options),
    Resolve(Resolved),
    Read(ShapeView),
    Starts(Vec<String>),
    Goals(GoalFile),
    Judge {
        verdict: View,
        on_four_layers: Option<bool>,
    },
    Remedies(Vec<Remedy>),
    Story(View),
    /// Why there is nothing to search for, if so.
    Start(Option<View>),
    /// A job that is neither `over` nor `going` has spent its budget.
    Advance {
        gained: bool,
        going: bool,
        over: bool,
        /// How far a layout has come, and whether a stop would leave one.
        layout: Option<(String, bool)>,
    },
    Offer(()),
    Best(View),
    Pack(String),
    Open(View),
    Chart(String),
    LayOut(()),
    Blueprint {
        string: String,
        view: Box<BlueprintView>,
    },
    Check(Box<BlueprintView>),
    /// The report of any error, the board that the next input is read on, and the session.
    Run {
        error: Option<String>,
        board: Board,
        settings: Pairs,
        values: String,
        inputs: String,
    },
    Restore {
        board: Board,
        settings: Pairs,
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
}

impl Notice {
    pub(super) fn text(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }
}

/// The text of web/src/types.ts.
#[cfg(any(test, feature = "xtask"))]
pub(crate) fn typescript() -> String {
    use crate::engine::SETTINGS;
    use std::collections::BTreeMap;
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
