//! What a recipe may start from and use.

use crate::physics::OpSet;
use crate::shape::{Board, Colour, Kind, Look, Shape, with_grid};

/// A board, its start shapes and its operations.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Factory {
    pub board: Board,
    /// Replaces the usual start shapes.
    pub from: Option<Vec<Shape>>,
    pub ops: OpSet,
}

impl Factory {
    /// The usual start shapes and operations.
    pub fn standard(board: Board) -> Self {
        Self { board, ..Self::default() }
    }

    pub fn is_standard(&self) -> bool {
        self.from.is_none() && self.ops == OpSet::default()
    }

    /// The start shapes of a recipe in game notation, or else in short notation.
    pub fn start_shapes(&self, dressed: bool) -> Vec<Shape> {
        if let Some(from) = &self.from {
            return from.clone();
        }
        with_grid!(self.board, grid => {
            if !dressed {
                return vec![Shape::bare(self.board, grid.start())];
            }
            let raw = |&kind| Shape::dressed(self.board, grid.start(), |_| Look { kind, colour: Colour::Uncolored });
            Kind::raw(self.board.parts()).iter().map(raw).collect()
        })
    }
}
