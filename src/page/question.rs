//! The page's controls, read as the command line reads its flags.

use super::Reply;
use crate::lang::{parse_accept, parse_factory};
use crate::plan::Height;
use crate::recipe::Factory;
use crate::shape::{Board, Shape};
use serde::Deserialize;

/// Layers and parts.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Size(usize, usize);

impl Size {
    pub(super) fn board(self) -> Reply<Board> {
        Ok(Board::new(self.0, self.1)?)
    }

    pub(super) fn shape(self, code: &str) -> Reply<Shape> {
        Ok(Shape::parse(code.trim(), self.board()?)?)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Question {
    code: String,
    board: Size,
    factory: String,
    accept: String,
    /// Whether a plan is asked for with neither a scenario nor layers.
    #[serde(default)]
    is_height_open: bool,
}

impl Question {
    pub(super) fn height(&self) -> Height {
        if self.is_height_open { Height::Open } else { Height::Given }
    }

    pub(super) fn parts(&self) -> Reply<(Shape, Factory)> {
        let (shape, preset) = (self.board.shape(&self.code)?, parse_factory(&self.factory)?);
        let (ops, accept) = (preset.ops(), parse_accept(&self.accept)?);
        let factory = Factory { preset, ops, accept, ..Factory::standard(shape.board()) };
        Ok((shape, factory))
    }
}
