//! Why a shape is not made while a machine is switched off.

use serde::{Deserialize, Serialize};

/// What a shape has that takes the missing operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Lack {
    /// Two solids in one column.
    TwoSolids,
    /// A pin that is not part of its column's base.
    RaisedPin,
    /// A gap directly under a crystal, where a half has only two columns.
    FallenSolid,
    /// Gaps under a crystal that cannot have been crystals, when all crystals grew in one shape.
    FusedGap,
    /// No cut can have followed the last generator, and yet the block that it left is not full.
    BrokenBlock,
    /// The structure can be made, but its colours cannot have grown in any order.
    NoOrder,
    /// No pushes, cuts and stacked pieces lead to it from a generator's block.
    NoHistory,
    /// It is neither two halves that can be made nor a pushed block.
    NotJoined,
    /// Each half acts as one column, and no shape of two parts has those columns.
    TwoColumns,
    /// Each shape that counts as it takes the operation, for one of the other reasons.
    NoStandIn,
}

/// Why a method gives no steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unmade {
    Impossible(Lack),
    /// Time ran out, or the method does not cover the board.
    Open,
}
