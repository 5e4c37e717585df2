//! What a blueprint holds.

use super::buildings::Model;
use super::platform::Platform;
use super::tile::{Opening, Side, Tile};

/// Buildings on one grid, with the platforms that they came on, if any.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Blueprint {
    pub buildings: Vec<Building>,
    pub platforms: Vec<Platform>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Building {
    /// The game's id, which need not be in the table.
    pub id: String,
    pub anchor: Tile,
    pub facing: Side,
    /// A label's text, or what a producer makes.
    pub data: Vec<u8>,
}

impl Building {
    pub(crate) fn model(&self) -> Option<&'static Model> {
        Model::find(&self.id)
    }

    /// The tiles that it covers. Of an unknown building, only the anchor is known.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = Tile> {
        let offsets = self.model().map_or(const { &[Tile::new(0, 0, 0)] as &[Tile] }, |model| &model.tiles);
        offsets.iter().map(|offset| self.anchor + offset.turned(self.facing))
    }

    /// Where these openings of its model lie.
    pub(crate) fn openings(&self, of_model: &[Opening]) -> impl Iterator<Item = Opening> {
        of_model.iter().map(|opening| opening.placed(self.anchor, self.facing))
    }
}

impl Blueprint {
    /// The north-west tile of the rectangle that holds the buildings, then its width and height.
    pub(crate) fn bounds(&self) -> (Tile, i32, i32) {
        let span = |along: fn(Tile) -> i32| {
            let places = || self.buildings.iter().flat_map(Building::tiles).map(along);
            places().min().zip(places().max()).map_or((0, 0), |(least, most)| (least, most - least + 1))
        };
        let ((x, width), (y, height)) = (span(|tile| tile.x), span(|tile| tile.y));
        (Tile::new(x, y, 0), width, height)
    }
}
