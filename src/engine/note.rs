//! What a player should know beside an answer.

use super::error::Dialect;
use crate::plan::Objective;
use crate::shape::Board;
use std::fmt;

/// Something that would be otherwise on another board. `Display` gives it as a sentence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Note {
    /// The default board has five layers. On the game's usual four the answer differs, and is this.
    OnFourLayers(bool),
    /// The recipe needs the default board's fifth layer, though the shape does not.
    NeedsFifthLayer,
    /// The plan holds on four layers and on five. A line for one of these boards alone has this much lower cost.
    CheaperOn(Vec<(Board, String)>),
}

impl Note {
    pub(super) fn cheaper_on(rivals: impl Iterator<Item = (Board, f64)>, objective: Objective) -> Option<Self> {
        let costs = Vec::from_iter(rivals.map(|(board, cost)| (board, objective.with_unit(cost))));
        (!costs.is_empty()).then_some(Self::CheaperOn(costs))
    }

    pub(crate) fn text(&self, dialect: Dialect) -> String {
        let normal = dialect.setting("scenario", "normal");
        match self {
            Self::OnFourLayers(other) => {
                format!("the answer would differ on four layers ({normal}), where it is {other}")
            }
            Self::NeedsFifthLayer => format!("this recipe needs the fifth layer; for four layers, use {normal}"),
            Self::CheaperOn(costs) => {
                let saving =
                    |(board, cost): &(Board, _)| format!("{cost} on {board} alone ({})", dialect.height_of(*board));
                format!("a line for one height is cheaper: {}", Vec::from_iter(costs.iter().map(saving)).join(", "))
            }
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text(Dialect::Plain))
    }
}
