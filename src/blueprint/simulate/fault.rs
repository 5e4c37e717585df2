//! What can be wrong with a blueprint.

use crate::blueprint::tile::Tile;
use crate::physics::OpError;
use crate::shape::Colour;
use crate::text::safe;
use std::sync::Arc;

/// The most different shapes on one belt. A loop through a stacker can make millions.
pub(super) const MAX_SHAPES: usize = 64;
/// The most letters of a user's text that a report repeats.
pub(crate) const MAX_QUOTED: usize = 100;

/// What the game calls a building or a platform.
type Name = &'static str;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    pub tile: Tile,
    pub flaw: Flaw,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("unknown building `{0}`")]
    UnknownBuilding(Quote),
    #[error("unknown platform `{0}`")]
    UnknownPlatform(Quote),
    #[error("{0} overlaps {1}")]
    Overlap(Name, Name),
    #[error("{0} reaches outside floors 0 to 2")]
    NoSuchFloor(Name),
    #[error("Trash can only stand on floor 0")]
    RaisedTrash,
    #[error("{0} stands off its platform")]
    OffPlatform(Name),
    #[error("{0} stands on its platform's rim")]
    OnRim(Name),
    #[error("{0} stands in a notch, which takes only ports")]
    InNotch(Name),
    #[error("{0} faces the wrong way for its notch")]
    WrongWay(Name),
    #[error("{0} stands on {1}, which takes no buildings")]
    NoRoom(Name, Name),
    #[error("{0} is not on one of a miner's spots")]
    OffSpot(Name),
    #[error("{0} must stand on the lowest level, where the asteroids are")]
    RaisedMiner(Name),
    #[error("the belt ends nowhere")]
    DeadEnd,
    #[error("the belt ends nowhere, one tile short of a belt or machine that nothing feeds")]
    Gap,
    #[error("an unfed belt: nothing leads into it")]
    UnfedBelt,
    #[error("an unfed input: nothing leads into {0}")]
    UnfedInput(Name),
    #[error("an output of {0} has nowhere to go")]
    BlockedOutput(Name),
    #[error("the launcher has no catcher on its lane and floor, so its output has nowhere to go")]
    NoCatcher,
    #[error("an unfed input: no paint reaches {0}")]
    NoPaint(Name),
    #[error("an unfed input: shapes reach only one input of {0}")]
    Starved(Name),
    #[error("mixed paint in a pipe: {0} meets {1}")]
    MixedPaint(Colour, Colour),
    #[error("the producer is not set to make anything")]
    IdleProducer,
    #[error("`{0}` cannot be fed in: {1}")]
    BadCode(Quote, String),
    #[error("{0} cannot work: {1}")]
    Refused(Name, OpError),
    #[error("more than {MAX_SHAPES} different shapes can pass here, which is the simulator's limit")]
    TooManyShapes,
    #[error("{0} stalls for good, as an output backs up: send the surplus through an overflow splitter to trash")]
    Stalls(Name),
    #[error("the belt backs up for good: what goes in here never gets out")]
    Jams,
    #[error("the label says `Out: {0}`, but {1} leaves here")]
    NotAsLabelled(String, String),
}

/// A user's text, cut short and safe to show.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Quote(Arc<str>);

impl From<&str> for Quote {
    fn from(text: &str) -> Self {
        Self(safe(text, MAX_QUOTED).into())
    }
}

/// The faults so far, and the nodes that they bear on.
#[derive(Clone, Default)]
pub(super) struct Faults {
    pub list: Vec<Fault>,
    /// Whatever stands still in the parts of these nodes is a consequence, and no fault of its own.
    pub excused: Vec<usize>,
    /// What the parts of these nodes carry is not known, so they are not run.
    pub broken: Vec<usize>,
}

impl Faults {
    pub(super) fn add(&mut self, tile: Tile, flaw: Flaw) {
        self.list.push(Fault { tile, flaw });
    }

    /// A fault that stops `node`.
    pub(super) fn blame(&mut self, node: usize, tile: Tile, flaw: Flaw) {
        self.add(tile, flaw);
        self.excused.push(node);
    }

    /// A fault after which it is not known what `node` gives.
    pub(super) fn break_off(&mut self, node: usize, tile: Tile, flaw: Flaw) {
        self.blame(node, tile, flaw);
        self.broken.push(node);
    }
}
