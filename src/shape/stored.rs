//! Boards and shapes in storage: `[5, 4]`, and `[[5, 4], "SS--"]`. Reading one checks it.

use super::{Board, Shape};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.layers(), self.parts()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (layers, parts) = Deserialize::deserialize(deserializer)?;
        Self::new(layers, parts).map_err(D::Error::custom)
    }
}

impl Serialize for Shape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.board(), self.to_string()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (board, code): (Board, String) = Deserialize::deserialize(deserializer)?;
        Self::parse(&code, board).map_err(D::Error::custom)
    }
}
