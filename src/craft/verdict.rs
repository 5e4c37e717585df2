//! An answer to "can it be made?", with its reason.

use super::column::Flaw;
use super::locked::Lack;
use crate::physics::Op;
use crate::shape::{Colour, Kind, Look, Part, Shape, Wide};
use serde::{Deserialize, Serialize};

/// Whether a shape can be made.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Truth {
    True,
    False,
    Unknown,
}

impl Truth {
    /// `None` if it is unknown.
    pub(crate) fn known(self) -> Option<bool> {
        (self != Self::Unknown).then_some(self == Self::True)
    }
}

/// An answer and why it holds.
///
/// `S---:-P--` is `False`, because `Falls` marks its pin. `SSPP` is `True`, because it is `Made` of two `Halves`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Verdict {
    pub answer: Truth,
    pub reason: Box<Reason>,
}

impl From<Reason> for Verdict {
    fn from(reason: Reason) -> Self {
        Self { answer: reason.answer(), reason: Box::new(reason) }
    }
}

/// Why a shape can be made, or cannot, or what was tried. A `Wide` holds the cells of the shape that are meant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "a reason is always boxed")]
pub(crate) enum Reason {
    Start,
    Empty,
    /// The shape is `base` with any pieces stacked on it.
    Made {
        shape: Shape,
        base: Shape,
        origin: Origin,
    },
    /// A search found a recipe.
    Found,

    /// These parts have no support.
    Falls(Shape, Wide),
    /// The crystal at this place cannot be in its column.
    Column(Shape, u32, Flaw),
    /// Even the best cut leaves these parts without support, and no push gives the shape.
    NoLastStep(Shape, Wide, NoPush),
    /// No cut can ever have parted `width` columns, from part `first` on. `shape` is the target, or else one of the
    /// joined shapes that it could come from, which all have such columns.
    Tangle {
        shape: Shape,
        first: u32,
        width: u32,
        is_source: bool,
    },
    /// No start shape has what these cells have, and no operation of the factory gives it.
    Unsupplied(Shape, Wide, Supply),
    /// These cells take this operation, which is switched off.
    Locked(Shape, Wide, Op, Lack),
    /// It shows this colour, which no start shape brings, and the mixer is locked.
    Unmixed(Colour),
    /// The shape is higher than the start shapes, and no operation adds a layer.
    TooHigh,
    /// The shape's columns differ, and no operation cuts.
    NeverCut,
    /// Two columns of a half differ, and no operation turns by one place.
    NeverTurned,
    /// The shape is not among all the `count` shapes, or bare structures, that the factory makes.
    NotListed {
        count: usize,
        in_colour: bool,
    },

    /// Time ran out before the shape was built or ruled out.
    NotBuiltInTime,
    /// The search of a factory ran out of time.
    NotFound {
        lower_bound: usize,
    },
    Interrupted,
    /// The steps that colour the targets do not fit the budget's memory.
    OutOfMemory,
    /// The target is in game notation, and no start shape is.
    MixedNotation,
    /// A recipe did not replay, with this error. That is a fault of ours.
    Faulty(String),

    /// The reason for this structure holds for the target's types and colours too.
    InColour(Shape, Box<Reason>),
    /// The structure can be made, and this is about its colours.
    ForColours(Box<Reason>),
    /// This shape counts as the target, and can be made for this reason.
    StandIn(Shape, Box<Reason>),
    /// This shape is the target with a pin wherever one could help. What rules it out rules out all that count.
    EvenPinned(Shape, Box<Reason>),
    /// Each shape that the vortex takes for the target was ruled out, the target itself for this reason.
    NoPinning(Box<Reason>),
    /// The reason for one of several targets.
    About(Shape, Box<Reason>),
    /// What must be unlocked, in words, and the reason that holds until then.
    Unlock(String, Box<Reason>),
}

/// The last step that makes a shape, stacked pieces aside.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Origin {
    /// The shape is no wider than a half, and is built column by column.
    Columns,
    Halves(Shape, Shape),
    /// A push of this source, in which these crystals shatter.
    Push(Shape, Wide),
}

/// Why no `pin_push` gives a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum NoPush {
    LowestLayers,
    /// Every cell in the layer of the top crystal touches a crystal, so no shock passed that layer.
    Shielded,
    Searched,
}

/// What a part needs from a start shape or an operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Supply {
    Kind(Kind),
    /// `X` or `Y`, which the game's factory would supply.
    Trade(Kind),
    /// `X` or `Y` in a colour.
    Unpaintable(Look),
    Part(Part, Colour),
}

/// The kinds of reason. People's scripts read these names: add, and never rename.
#[derive(strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub(super) enum ReasonKind {
    Start,
    Empty,
    Pieces,
    Grown,
    Halves,
    Push,
    Found,
    Falls,
    Column,
    Leans,
    Tangle,
    Supply,
    Locked,
    Height,
    Uneven,
    Unlisted,
    Time,
    Interrupted,
    Memory,
    Notation,
    Fault,
}

impl Reason {
    /// One word for the innermost reason. docs/rules.md lists them.
    pub(crate) fn kind(&self) -> &'static str {
        use Reason::*;
        let kind = match self {
            Start => ReasonKind::Start,
            Empty => ReasonKind::Empty,
            Made { origin: Origin::Columns, base, .. } if base.is_empty() => ReasonKind::Pieces,
            Made { origin: Origin::Columns, .. } => ReasonKind::Grown,
            Made { origin: Origin::Halves(..), .. } => ReasonKind::Halves,
            Made { origin: Origin::Push(..), .. } => ReasonKind::Push,
            Found => ReasonKind::Found,
            Falls(..) => ReasonKind::Falls,
            Column(..) => ReasonKind::Column,
            NoLastStep(..) => ReasonKind::Leans,
            Tangle { .. } => ReasonKind::Tangle,
            Unsupplied(..) => ReasonKind::Supply,
            Locked(..) | Unmixed(_) => ReasonKind::Locked,
            TooHigh => ReasonKind::Height,
            NeverCut | NeverTurned => ReasonKind::Uneven,
            NotListed { .. } => ReasonKind::Unlisted,
            NotBuiltInTime | NotFound { .. } => ReasonKind::Time,
            Interrupted => ReasonKind::Interrupted,
            OutOfMemory => ReasonKind::Memory,
            MixedNotation => ReasonKind::Notation,
            Faulty(_) => ReasonKind::Fault,
            InColour(_, inner) | StandIn(_, inner) | EvenPinned(_, inner) | About(_, inner) => return inner.kind(),
            ForColours(inner) | NoPinning(inner) | Unlock(_, inner) => return inner.kind(),
        };
        kind.into()
    }

    fn answer(&self) -> Truth {
        use Reason::*;
        match self {
            Start | Empty | Made { .. } | Found => Truth::True,
            Falls(..) | Column(..) | NoLastStep(..) | Tangle { .. } | Unsupplied(..) => Truth::False,
            Locked(..) | Unmixed(_) | TooHigh | NeverCut | NeverTurned | NotListed { .. } => Truth::False,
            NotBuiltInTime | NotFound { .. } | Interrupted | OutOfMemory => Truth::Unknown,
            MixedNotation | Faulty(_) => Truth::Unknown,
            InColour(_, reason) | ForColours(reason) | About(_, reason) | StandIn(_, reason) => reason.answer(),
            Unlock(_, reason) => reason.answer(),
            EvenPinned(..) | NoPinning(_) => Truth::False,
        }
    }
}
