//! A recipe in storage: its factory, its goals and its steps. Reading one replays it.

use super::{Factory, Recipe, Step};
use crate::shape::Shape;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

impl Serialize for Recipe {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.factory(), self.goals(), self.steps()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Recipe {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (factory, goals, steps): (Factory, Vec<Shape>, Vec<Step>) = Deserialize::deserialize(deserializer)?;
        Self::replay(&factory, &goals, steps).map_err(D::Error::custom)
    }
}
