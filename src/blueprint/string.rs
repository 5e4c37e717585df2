//! The JSON in a blueprint's string.

use super::conduit::LANES;
use super::contents::{Blueprint, Building};
use super::envelope::{EnvelopeError, pack, unpack};
use super::platform::Platform;
use super::tile::{Side, Tile};
use crate::text::safe;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::borrow::Cow;
use std::marker::PhantomData;

const WRITTEN_VERSION: u32 = 1137;
/// Before this version of the game, ids, anchors and extra data were different.
const OLDEST_VERSION: u32 = 1082;
const MAX_COORDINATE: i32 = 1_000_000;
/// The most objects and arrays in the JSON, and the memory that checking one may take.
const MAX_ENTRIES: usize = 1_200_000;
const BYTES_AN_ENTRY: usize = 1600;
/// For each entry that is allowed, the bytes of JSON and the tiles under buildings that are.
const JSON_AN_ENTRY: usize = 120;
const TILES_AN_ENTRY: usize = 2;

/// Why a text is not a blueprint.
#[derive(Debug, thiserror::Error)]
pub(crate) enum StringError {
    #[error(transparent)]
    Envelope(#[from] EnvelopeError),
    #[error("the blueprint has more than the limit of {0} entries")]
    Entries(usize),
    #[error("the blueprint covers more than the limit of {0} tiles, with {LANES} for each chunk in space")]
    Tiles(usize),
    #[error("the blueprint's JSON is not as the game writes it: {}", safe(.0, 200))]
    Json(String),
    #[error("the blueprint is from version {0} of the game, and buildings were different before {OLDEST_VERSION}")]
    Old(u32),
    #[error("the blueprint has the coordinate {0}, and the limit is {MAX_COORDINATE} either way")]
    Far(i32),
}

impl Blueprint {
    /// Reads the one string in `text`. What stands round it is ignored, as are line breaks and quoting within it.
    pub(crate) fn decode(text: &str) -> Result<Self, StringError> {
        Self::decode_within(text, usize::MAX)
    }

    /// Refuses a blueprint that might not be checked in so many bytes of `memory`.
    pub(crate) fn decode_within(text: &str, memory: usize) -> Result<Self, StringError> {
        let most = MAX_ENTRIES.min(memory / BYTES_AN_ENTRY);
        let (json, most_tiles) = (unpack(text, JSON_AN_ENTRY * most)?, TILES_AN_ENTRY * most);
        if memchr::memchr2_iter(b'{', b'[', &json).count() > most {
            return Err(StringError::Entries(most));
        }
        let file: File = serde_json::from_slice(&json).map_err(|error| StringError::Json(error.to_string()))?;
        if file.version < OLDEST_VERSION {
            return Err(StringError::Old(file.version));
        }
        let mut blueprint = Self::default();
        match &*file.contents.kind {
            "Building" => blueprint.add_buildings(file.contents, None)?,
            "Island" => match file.contents.entries() {
                entries if LANES * entries.len() > most_tiles => return Err(StringError::Tiles(most_tiles)),
                entries => blueprint.add_platforms(entries)?,
            },
            other => return Err(StringError::Json(format!("its type is `{other}`, not `Building` or `Island`"))),
        }
        let chunks: usize = blueprint.platforms.iter().map(|platform| platform.chunks.len()).sum();
        let tiles: usize = blueprint.buildings.iter().map(|building| building.tiles().count()).sum();
        if LANES * chunks + tiles > most_tiles { Err(StringError::Tiles(most_tiles)) } else { Ok(blueprint) }
    }

    fn add_platforms(&mut self, entries: Vec<JsonEntry>) -> Result<(), StringError> {
        let has_buildings = |entry: &JsonEntry| entry.buildings.as_ref().is_some_and(|its| !its.is_empty());
        let lowest = entries.iter().map(|entry| (!has_buildings(entry), entry.z.unwrap_or(0))).min();
        let lowest = near(lowest.map(|lowest| lowest.1))?;
        for entry in entries {
            let origin = entry.tile(entry.z)? + Tile::new(0, 0, -lowest);
            self.platforms.push(Platform::new(
                entry.id.to_string(),
                origin,
                entry.facing(),
                &entry.data(origin.corner())?,
            ));
            if let Some(buildings) = entry.buildings {
                self.add_buildings(*buildings, Some(self.platforms.len() as u32 - 1))?;
            }
        }
        Ok(())
    }

    fn add_buildings(&mut self, contents: Contents, platform: Option<u32>) -> Result<(), StringError> {
        let corner = platform.map_or(Tile::default(), |place| self.platforms[place as usize].origin().corner());
        let entries = contents.entries();
        self.buildings.reserve(entries.len());
        for entry in entries {
            let (anchor, facing) = (corner + entry.tile(entry.floor)?, entry.facing());
            let data = entry.data(anchor)?;
            self.buildings.push(Building { platform, data, ..Building::with_id(entry.id, anchor, facing) });
        }
        Ok(())
    }

    /// The game shows the shape of the code `icon` on it.
    pub(crate) fn encode<'a>(&'a self, icon: Option<&str>) -> String {
        let written = |kind, picture: &str, entries| Written {
            kind,
            icon: json!({ "Data": [picture, null, null, icon.map(|code| format!("shape:{code}"))] }),
            entries,
            binary_version: WRITTEN_VERSION,
        };
        let mut on_platforms = Vec::from_iter((0..self.platforms.len().max(1)).map(|_| Vec::new()));
        for building @ Building { id, anchor, facing, data, .. } in &self.buildings {
            let corner = self.platform_of(building).map_or(Tile::default(), |platform| platform.origin().corner());
            let Tile { x, y, floor } = anchor.each(corner, |own, its| own - its);
            let entry = WrittenEntry {
                x,
                y,
                l: floor,
                r: *facing as i32,
                t: id,
                c: STANDARD.encode(data),
                ..Default::default()
            };
            on_platforms[building.platform.unwrap_or(0) as usize].push(entry);
        }
        let mut lists = on_platforms.into_iter().map(|entries| written("Building", "icon:Buildings", entries));
        let entry = |(platform, buildings): (&'a Platform, Written<'a>)| {
            let (Tile { x, y, floor }, b) = (platform.origin(), Some(buildings).filter(|its| !its.entries.is_empty()));
            WrittenEntry { x, y, z: floor, r: platform.facing as i32, t: &platform.id, b, ..Default::default() }
        };
        let contents = match &self.platforms[..] {
            [] => lists.next(),
            platforms => Some(written("Island", "icon:Platforms", platforms.iter().zip(lists).map(entry).collect())),
        };
        let contents = serde_json::to_string(&contents).expect("its keys are text");
        pack(&format!(r#"{{"V":{WRITTEN_VERSION},"BP":{contents}}}"#))
    }
}

/// The game's reader wants `$type` first.
#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Written<'a> {
    #[serde(rename = "$type")]
    kind: &'a str,
    icon: Value,
    entries: Vec<WrittenEntry<'a>>,
    binary_version: u32,
}

/// As the game does, it leaves out what is zero or empty.
#[derive(Default, Serialize)]
#[serde(rename_all = "UPPERCASE")]
struct WrittenEntry<'a> {
    #[serde(skip_serializing_if = "is_zero")]
    x: i32,
    #[serde(skip_serializing_if = "is_zero")]
    y: i32,
    #[serde(skip_serializing_if = "is_zero")]
    z: i32,
    #[serde(skip_serializing_if = "is_zero")]
    l: i32,
    #[serde(skip_serializing_if = "is_zero")]
    r: i32,
    t: &'a str,
    #[serde(skip_serializing_if = "String::is_empty")]
    c: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    b: Option<Written<'a>>,
}

fn is_zero(number: &i32) -> bool {
    *number == 0
}

#[derive(Deserialize)]
struct File<'a> {
    #[serde(rename = "V", alias = "v")]
    version: u32,
    #[serde(rename = "BP", borrow)]
    contents: Contents<'a>,
}

#[derive(Deserialize)]
struct Contents<'a> {
    #[serde(rename = "$type", default, borrow)]
    kind: Cow<'a, str>,
    #[serde(rename = "Entries", borrow)]
    entries: Option<List<JsonEntry<'a>>>,
}

impl<'a> Contents<'a> {
    fn is_empty(&self) -> bool {
        self.entries.as_ref().is_none_or(|list| list.0.is_empty())
    }

    fn entries(self) -> Vec<JsonEntry<'a>> {
        self.entries.map_or(Vec::new(), |list| list.0)
    }
}

/// A building, or a platform with its buildings.
#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
struct JsonEntry<'a> {
    #[serde(rename = "T", borrow)]
    id: Cow<'a, str>,
    x: Option<i32>,
    y: Option<i32>,
    z: Option<i32>,
    #[serde(rename = "L")]
    floor: Option<i32>,
    #[serde(rename = "R")]
    rotation: Option<i32>,
    #[serde(rename = "C")]
    data: Option<Box<Bytes>>,
    #[serde(rename = "B", borrow)]
    buildings: Option<Box<Contents<'a>>>,
}

impl JsonEntry<'_> {
    fn tile(&self, height: Option<i32>) -> Result<Tile, StringError> {
        Ok(Tile::new(near(self.x)?, near(self.y)?, near(height)?))
    }

    fn facing(&self) -> Side {
        Side::ALL[self.rotation.unwrap_or(0).rem_euclid(4) as usize]
    }

    fn data(&self, place: Tile) -> Result<Vec<u8>, StringError> {
        let Some(Bytes::Plain(text) | Bytes::Wrapped { text }) = self.data.as_deref() else { return Ok(Vec::new()) };
        STANDARD.decode(text).map_err(|_| StringError::Json(format!("`C` is not base64 at {place}")))
    }
}

fn near(coordinate: Option<i32>) -> Result<i32, StringError> {
    match coordinate.unwrap_or(0) {
        number if (-MAX_COORDINATE..=MAX_COORDINATE).contains(&number) => Ok(number),
        number => Err(StringError::Far(number)),
    }
}

/// Base64 text, which format 5 wraps in an object.
#[derive(Deserialize)]
#[serde(untagged, expecting = "`C` is neither text nor an object with `$value`")]
enum Bytes {
    Plain(String),
    Wrapped {
        #[serde(rename = "$value")]
        text: String,
    },
}

/// An array, which format 5 wraps in an object. An untagged enum would hold the whole file twice, and hide the cause of
/// an error.
struct List<T>(Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ListVisitor(PhantomData)).map(Self)
    }
}

struct ListVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for ListVisitor<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a list of entries")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Vec<T>, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Vec<T>, A::Error> {
        #[derive(Deserialize)]
        struct Wrapped<T> {
            #[serde(rename = "$values")]
            values: Vec<T>,
        }
        Wrapped::deserialize(MapAccessDeserializer::new(fields)).map(|wrapped| wrapped.values)
    }
}
