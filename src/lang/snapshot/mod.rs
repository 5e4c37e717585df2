//! A session's settings and values as data, from which it is restored without running anything again.
//!
//! Users' browsers and saved scripts hold this form, so a change must still read src/page/tests/session.json.

mod read;
mod write;

pub(super) use read::unpack;
pub(super) use write::pack;

use super::bindings::Bindings;
use super::value::{Derived, Origin, Value};
use crate::craft::{Truth, Verdict};
use crate::engine::Settings;
use crate::plan::{Planned, Rate};
use crate::recipe::Factory;
use crate::render::{Names, Sheet};
use crate::search::Solution;
use crate::shape::{Colour, Shape};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

/// All that `set` changes.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ScriptSettings {
    pub(super) engine: Settings,
    /// The shapes of the last `set goal`.
    pub(super) goals: Vec<Shape>,
    /// Whether `write` leaves a file that exists and goes on, where it would fail.
    pub(super) keeps_existing: bool,
}

impl From<Settings> for ScriptSettings {
    fn from(engine: Settings) -> Self {
        Self { engine, ..Self::default() }
    }
}

/// Every value that a session holds.
pub(super) struct Values {
    pub bindings: Bindings,
    /// The bindings of a failed input, for `keep`.
    pub set_aside: Vec<(Name, Value)>,
    /// The results of operations that `recipe_of` can find.
    pub made: Vec<Rc<Derived>>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Snapshot {
    pub settings: ScriptSettings,
    pub(super) written: Vec<PathBuf>,
    sources: Vec<SavedSource>,
    /// Each value once, however many others hold it, and after all that it holds.
    nodes: Vec<Node>,
    bindings: Vec<(Name, Id)>,
    /// What each used file bound, after its path.
    #[serde(default)]
    libraries: Vec<(Name, Name, Id)>,
    set_aside: Vec<(Name, Id)>,
    made: Vec<Id>,
}

/// One value: the sources and nodes of a snapshot, and its place among those. As text it is JSON, gzipped, in base64.
type Packed = (Vec<SavedSource>, Vec<Node>, Id);

/// The name, the text and the path of a script that defines a function.
type SavedSource = (String, String, Option<PathBuf>);

/// A place in `Snapshot::nodes`.
type Id = usize;
type Name = Rc<str>;
/// Each with any rate of its own.
type Goals = Vec<(Shape, Option<Rate>)>;

type Found<T> = Result<T, Verdict>;

/// A `Value`, with an id for each value inside it.
#[derive(Serialize, Deserialize)]
enum Node {
    Nothing,
    Integer(i64),
    Fraction(f64),
    String(String),
    Overview(String),
    Colour(Colour),
    Answer(Truth),
    Range(i64, i64),
    /// With the inputs that it was made from, and its first name.
    Shape(Box<(Shape, Origin, Vec<Id>, Option<Name>)>),
    Pair(Id, Id),
    List(Vec<Id>),
    Map(Vec<(Id, Id)>),
    Set(Vec<Id>),
    Craftable(Box<(Shape, Factory, Verdict)>),
    Column(Box<(Shape, Factory, Verdict)>),
    /// With whether it has a story. That is the same on every run, so it is told again.
    Why(Box<(Shape, Factory, Verdict, bool)>),
    Walkthrough(Box<Solution>),
    Recipe(Box<(Vec<Shape>, Factory, Found<Solution>, Names)>),
    Plan(Box<(Goals, Settings, Found<Planned>)>),
    Picture(Box<Sheet>),
    Builtin(String),
    Function(Box<SavedFunction>),
}

#[derive(Serialize, Deserialize)]
struct SavedFunction {
    /// A place in `Snapshot::sources`.
    source: usize,
    bytes: Range<usize>,
    /// The path of the used file whose names it sees.
    library: Option<Name>,
    captured: Vec<(Name, Id)>,
}
