//! What a recipe may start from and use, and what counts as its goal.

use crate::physics::{Accept, Op, OpSet};
use crate::shape::{Board, Colour, Kind, Look, Shape, with_grid};
use serde::{Deserialize, Serialize};

/// A named choice of operations and start shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Preset {
    /// The six operations and `paint`, from the raw shapes.
    #[default]
    Puzzle,
    /// Also `cut`, `rotate_ccw` and `rotate_180`, and a traded layer of `X` or of `Y` in any one colour.
    Game,
}

impl Preset {
    pub(crate) const ALL: [Self; 2] = [Self::Puzzle, Self::Game];

    pub(crate) fn name(self) -> &'static str {
        ["puzzle", "game"][self as usize]
    }

    pub(crate) fn ops(self) -> OpSet {
        let extras = [Op::Cut, Op::RotateCcw, Op::Rotate180];
        extras.into_iter().fold(OpSet::default(), |ops, op| ops.switched(op, self == Self::Game))
    }

    /// Whether some start shape has solids of this type.
    pub(crate) fn supplies(self, kind: Kind, parts: usize) -> bool {
        if kind.is_traded() { self == Self::Game } else { Kind::raw(parts).contains(&kind) }
    }
}

/// A board, its start shapes, its operations, and what it may deliver for a goal.
///
/// The game's factory makes `XrXr----` by one `cut` of the traded `XrXrXrXr`. `Factory::standard(board)` cannot.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Factory {
    pub board: Board,
    pub preset: Preset,
    /// Replaces the preset's start shapes.
    pub from: Option<Vec<Shape>>,
    /// The preset's operations, with the user's changes.
    pub ops: OpSet,
    pub accept: Accept,
}

impl Factory {
    /// The puzzle's start shapes and operations.
    pub(crate) fn standard(board: Board) -> Self {
        Self { board, ..Self::default() }
    }

    /// The game's start shapes and operations.
    #[cfg(test)]
    pub(crate) fn game(board: Board) -> Self {
        Self { preset: Preset::Game, ops: Preset::Game.ops(), ..Self::standard(board) }
    }

    /// The same factory on another board, if its start shapes fit there.
    pub(crate) fn on(&self, board: Board) -> Option<Self> {
        let from = match &self.from {
            Some(from) => Some(Shape::all_on(from, board)?),
            None => None,
        };
        Some(Self { board, from, ..*self })
    }

    /// Whether this is the puzzle's factory, unchanged, and takes only the goal itself.
    pub(crate) fn is_standard(&self) -> bool {
        *self == Self::standard(self.board)
    }

    /// Whether it makes the same structures as the puzzle's. The six operations can mimic all the others.
    #[inline]
    pub(crate) fn makes_usual_structures(&self) -> bool {
        self.from.is_none() && self.ops.includes(OpSet::default())
    }

    /// The start shapes in both notations.
    pub(crate) fn all_start_shapes(&self) -> Vec<Shape> {
        [self.start_shapes(false), self.start_shapes(true)].concat()
    }

    /// The start shapes of a recipe in game notation, or else in short notation.
    pub(crate) fn start_shapes(&self, dressed: bool) -> Vec<Shape> {
        if let Some(from) = &self.from {
            return from.clone();
        }
        with_grid!(self.board, grid => {
            if !dressed {
                return vec![Shape::bare(self.board, grid.start())];
            }
            let raw = Kind::raw(self.board.parts()).iter().map(|&kind| Look { kind, colour: Colour::Uncolored });
            let kinds = Kind::TRADED.into_iter().filter(|_| self.preset == Preset::Game);
            let traded = kinds.flat_map(|kind| Colour::paints().map(move |colour| Look { kind, colour }));
            raw.chain(traded).map(|look| Shape::dressed(self.board, grid.start(), |_| look)).collect()
        })
    }
}
