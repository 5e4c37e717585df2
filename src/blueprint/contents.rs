//! What a blueprint holds.

use super::buildings::{Model, Role};
use super::data;
use super::foundation::Foundation;
use super::platform::{Platform, PlatformKind};
use super::tile::{Opening, Side, Tile};
use std::borrow::Cow;

/// Buildings on one grid, with the platforms that they came on, if any.
///
/// Level 0 is the lowest that has buildings, and each level above it adds 20 to their floors.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Blueprint {
    pub buildings: Vec<Building>,
    pub platforms: Vec<Platform>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Building {
    /// The game's id, which need not be in the table.
    pub id: Cow<'static, str>,
    pub model: Option<&'static Model>,
    pub anchor: Tile,
    pub facing: Side,
    /// Its place among the blueprint's platforms.
    pub platform: Option<u32>,
    /// A label's text, or what a producer makes.
    pub data: Vec<u8>,
}

impl Building {
    pub(crate) fn new(model: &'static Model, anchor: Tile, facing: Side) -> Self {
        Self { id: Cow::Borrowed(&model.id), model: Some(model), anchor, facing, platform: None, data: Vec::new() }
    }

    pub(crate) fn with_id(id: Cow<str>, anchor: Tile, facing: Side) -> Self {
        let model = Model::find(&id);
        let id =
            model.filter(|model| model.id == id).map_or_else(|| id.into_owned().into(), |model| (&model.id).into());
        Self { id, model, anchor, facing, platform: None, data: Vec::new() }
    }

    pub(crate) fn role(&self) -> Option<Role> {
        self.model.map(|model| model.role)
    }

    /// The text of a label.
    pub(crate) fn label(&self) -> Option<&str> {
        (self.role()? == Role::Label).then(|| data::text(&self.data))?
    }

    /// The tiles that it covers. Of an unknown building, only the anchor is known.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = Tile> {
        let offsets = self.model.map_or(const { &[Tile::new(0, 0, 0)] as &[Tile] }, |model| &model.tiles);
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
        Tile::bounds(self.buildings.iter().flat_map(Building::tiles))
    }

    /// The one that it stands on. For loose buildings, the smallest that holds them.
    pub(crate) fn foundation(&self) -> Option<Foundation> {
        let (_, width, height) = self.bounds();
        match &self.platforms[..] {
            [] => Foundation::holding(width, height),
            [platform] => Foundation::ALL.into_iter().find(|its| its.at(Tile::default()).id == platform.id),
            _ => None,
        }
    }

    pub(crate) fn foundations(&self) -> impl Iterator<Item = &Platform> {
        self.platforms.iter().filter(|platform| platform.kind == PlatformKind::Foundation)
    }

    /// Of its foundations.
    pub(crate) fn chunks(&self) -> usize {
        self.foundations().map(|platform| platform.chunks.len()).sum()
    }

    pub(crate) fn platform_of(&self, building: &Building) -> Option<&Platform> {
        building.platform.map(|place| &self.platforms[place as usize])
    }

    /// The floor of one of a building's tiles, counted from its own platform.
    pub(crate) fn floor_on_platform(&self, building: &Building, tile: Tile) -> i32 {
        tile.floor - self.platform_of(building).map_or(0, |platform| platform.origin().corner().floor)
    }
}
