//! A plan in storage: what `Plan::balance` takes. Reading one balances it.

use super::Plan;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

impl Serialize for Plan {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.factory(), self.goal(), self.made(), self.supplies(), self.stages()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Plan {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (factory, goal, made, supplies, stages) = Deserialize::deserialize(deserializer)?;
        Self::balance(&factory, &goal, &made, supplies, stages).map_err(D::Error::custom)
    }
}
