//! What can be wrong with a blueprint.

use crate::blueprint::tile::Tile;
use crate::physics::OpError;
use crate::shape::Colour;
use crate::text::safe;

/// The most different shapes on one belt. A loop through a stacker can make millions.
pub(super) const MAX_SHAPES: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    pub tile: Tile,
    pub flaw: Flaw,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("unknown building `{}`", safe(.0, 100))]
    UnknownBuilding(String),
    #[error("unknown platform `{}`: only foundations are simulated", safe(.0, 100))]
    UnknownPlatform(String),
    #[error("a platform on another level than the first: only one level is simulated")]
    OtherLevel,
    #[error("{} overlaps {}", name(.0), name(.1))]
    Overlap(String, String),
    #[error("{} reaches outside floors 0 to 2", name(.0))]
    NoSuchFloor(String),
    #[error("trash can only stand on floor 0")]
    RaisedTrash,
    #[error("the belt ends nowhere")]
    DeadEnd,
    #[error("an unfed belt: nothing leads into it")]
    UnfedBelt,
    #[error("an unfed input: nothing leads into {}", name(.0))]
    UnfedInput(String),
    #[error("an output of {} has nowhere to go", name(.0))]
    BlockedOutput(String),
    #[error("the launcher has no catcher, so its output has nowhere to go")]
    NoCatcher,
    #[error("an unfed catcher: no launcher reaches it")]
    NoLauncher,
    #[error("an unfed input: no paint reaches {}", name(.0))]
    NoPaint(String),
    #[error("an unfed input: shapes reach only one input of {}", name(.0))]
    Starved(String),
    #[error("mixed paint in a pipe: {0} meets {1}")]
    MixedPaint(Colour, Colour),
    #[error("the producer is not set to make anything")]
    IdleProducer,
    #[error("`{}` cannot be fed in: {}", safe(.0, 100), .1)]
    BadCode(String, String),
    #[error("{} cannot work: {}", name(.0), .1)]
    Refused(String, OpError),
    #[error("more than {MAX_SHAPES} different shapes can pass here, which is the simulator's limit")]
    TooManyShapes,
    #[error("{} stalls for good, as an output backs up: send the surplus through an overflow splitter to trash", name(.0))]
    Stalls(String),
    #[error("the belt backs up for good: what goes in here never gets out")]
    Jams,
    #[error("the label says `Out: {}`, but {} leaves here", safe(.0, 1000), .1)]
    NotAsLabelled(String, String),
}

/// An id without the part that all ids share.
fn name(id: &str) -> String {
    safe(&id.replace("InternalVariant", ""), 100)
}

impl Flaw {
    pub(super) fn at(self, tile: Tile) -> Fault {
        Fault { tile, flaw: self }
    }
}
