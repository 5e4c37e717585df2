//! The blueprint string: `SHAPEZ2-<format>-<JSON, gzipped, in base64>$`.

use super::contents::{Blueprint, Building};
use super::platform::{CHUNK, Platform};
use super::tile::{Side, Tile};
use crate::text::{describe, is_invisible, safe};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::{Compression, read::GzDecoder, read::GzEncoder};
use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Value, json};
use std::io::Read;
use std::marker::PhantomData;

const PREFIX: &str = "SHAPEZ2-";
const WRITTEN_FORMAT: u32 = 4;
const WRITTEN_VERSION: u32 = 1137;
/// Before this version of the game, ids, anchors and extra data were different.
const OLDEST_VERSION: u32 = 1082;
/// The most bytes of JSON that a string may unpack to.
pub(super) const MAX_UNPACKED: usize = 16 << 20;
const MAX_COORDINATE: i32 = 1_000_000;

/// Why a text is not a blueprint.
#[derive(Debug, thiserror::Error)]
pub(crate) enum StringError {
    #[error("there is no blueprint here: one starts with `{PREFIX}` and ends with `$`")]
    Missing,
    #[error("there is more than one blueprint here; check one at a time")]
    Several,
    #[error("the blueprint is cut short: it does not end with `$`")]
    Unfinished,
    #[error("the blueprint's format is `{0}`, and only 1 to 5 can be read")]
    Format(String),
    #[error("the blueprint is damaged: it holds {}, which is not base64", describe(*.0))]
    Letter(char),
    #[error("the blueprint is damaged: letters are missing from its base64, or have been added")]
    Base64,
    #[error("the blueprint is damaged: it does not unpack ({0})")]
    Gzip(std::io::Error),
    #[error("the blueprint unpacks to more than the limit of {} MiB", MAX_UNPACKED >> 20)]
    TooLarge,
    #[error("the blueprint's JSON is not as the game writes it: {}", safe(.0, 200))]
    Json(String),
    #[error("the blueprint is from version {0} of the game, and buildings were different before {OLDEST_VERSION}")]
    Old(u32),
    #[error("the blueprint has the coordinate {0}, and the limit is {MAX_COORDINATE} either way")]
    Far(i32),
}

impl Blueprint {
    /// Reads the one string in `text`. What stands round it is ignored, as are line breaks within it.
    pub(crate) fn decode(text: &str) -> Result<Self, StringError> {
        let file: File =
            serde_json::from_slice(&unpack(text)?).map_err(|error| StringError::Json(error.to_string()))?;
        if file.version < OLDEST_VERSION {
            return Err(StringError::Old(file.version));
        }
        let mut blueprint = Self::default();
        match file.contents.kind.as_str() {
            "Building" => blueprint.add(file.contents, Tile::default())?,
            "Island" => {
                for entry in file.contents.entries() {
                    let chunk = entry.tile(entry.z)?;
                    let corner = Tile::new(CHUNK * chunk.x, CHUNK * chunk.y, 0);
                    blueprint.platforms.push(Platform { id: entry.id, corner, level: chunk.floor });
                    entry.buildings.map_or(Ok(()), |buildings| blueprint.add(buildings, corner))?;
                }
            }
            other => return Err(StringError::Json(format!("its type is `{other}`, not `Building` or `Island`"))),
        }
        Ok(blueprint)
    }

    fn add(&mut self, contents: Contents, corner: Tile) -> Result<(), StringError> {
        for entry in contents.entries() {
            let anchor = corner + entry.tile(entry.floor)?;
            let data = entry.data.map(|(Bytes::Plain(text) | Bytes::Wrapped { text })| STANDARD.decode(text));
            let data = data.transpose().map_err(|_| StringError::Json(format!("`C` is not base64 at {anchor}")))?;
            let facing = Side::ALL[entry.rotation.unwrap_or(0).rem_euclid(4) as usize];
            self.buildings.push(Building { id: entry.id, anchor, facing, data: data.unwrap_or_default() });
        }
        Ok(())
    }

    /// The string of a blueprint without platforms. The game shows the shape of the code `icon` on it.
    pub(crate) fn encode(&self, icon: Option<&str>) -> String {
        let entry = |building: &Building| {
            let Tile { x, y, floor } = building.anchor;
            let numbers = [("X", x), ("Y", y), ("L", floor), ("R", building.facing as i32)];
            let numbers = numbers.into_iter().filter(|number| number.1 != 0).map(|(key, n)| (key, Value::from(n)));
            let data = (!building.data.is_empty()).then(|| ("C", STANDARD.encode(&building.data).into()));
            numbers.chain([("T", building.id.as_str().into())]).chain(data).collect::<Value>()
        };
        // Written by hand round the values, as the game's reader wants `$type` first and a JSON map keeps no order.
        let icon = json!({ "Data": ["icon:Buildings", null, null, icon.map(|code| format!("shape:{code}"))] });
        let entries: Value = self.buildings.iter().map(entry).collect();
        pack(&format!(
            r#"{{"V":{WRITTEN_VERSION},"BP":{{"$type":"Building","Icon":{icon},"Entries":{entries},"BinaryVersion":{WRITTEN_VERSION}}}}}"#
        ))
    }
}

pub(super) fn pack(json: &str) -> String {
    let mut packed = Vec::new();
    GzEncoder::new(json.as_bytes(), Compression::default()).read_to_end(&mut packed).expect("memory can be read");
    format!("{PREFIX}{WRITTEN_FORMAT}-{}$", STANDARD.encode(packed))
}

fn unpack(text: &str) -> Result<Vec<u8>, StringError> {
    let (_, rest) = text.split_once(PREFIX).ok_or(StringError::Missing)?;
    if rest.contains(PREFIX) {
        return Err(StringError::Several);
    }
    let (body, _) = rest.split_once('$').ok_or(StringError::Unfinished)?;
    let payload = match body.split_once('-') {
        Some(("1" | "2" | "3" | "4", payload)) => payload,
        // A list of icons follows the payload.
        Some(("5", payload)) => payload.split_once('[').map_or(payload, |(payload, _)| payload),
        other => return Err(StringError::Format(safe(other.map_or(body, |(format, _)| format), 12))),
    };
    let letters: String = payload.chars().filter(|&letter| !letter.is_whitespace() && !is_invisible(letter)).collect();
    if let Some(letter) = letters.chars().find(|&letter| !letter.is_ascii_alphanumeric() && !"+/=".contains(letter)) {
        return Err(StringError::Letter(letter));
    }
    let packed = STANDARD.decode(letters).map_err(|_| StringError::Base64)?;
    let mut json = Vec::new();
    GzDecoder::new(&packed[..]).take(MAX_UNPACKED as u64 + 1).read_to_end(&mut json).map_err(StringError::Gzip)?;
    if json.len() > MAX_UNPACKED { Err(StringError::TooLarge) } else { Ok(json) }
}

#[derive(Deserialize)]
struct File {
    #[serde(rename = "V")]
    version: u32,
    #[serde(rename = "BP")]
    contents: Contents,
}

#[derive(Deserialize)]
struct Contents {
    #[serde(rename = "$type", default)]
    kind: String,
    #[serde(rename = "Entries")]
    entries: Option<List<JsonEntry>>,
}

impl Contents {
    fn entries(self) -> Vec<JsonEntry> {
        self.entries.map_or(Vec::new(), |list| list.0)
    }
}

/// A building, or a platform with its buildings.
#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
struct JsonEntry {
    #[serde(rename = "T")]
    id: String,
    x: Option<i32>,
    y: Option<i32>,
    z: Option<i32>,
    #[serde(rename = "L")]
    floor: Option<i32>,
    #[serde(rename = "R")]
    rotation: Option<i32>,
    #[serde(rename = "C")]
    data: Option<Bytes>,
    #[serde(rename = "B")]
    buildings: Option<Contents>,
}

impl JsonEntry {
    fn tile(&self, height: Option<i32>) -> Result<Tile, StringError> {
        let near = |number: Option<i32>| match number.unwrap_or(0) {
            number if (-MAX_COORDINATE..=MAX_COORDINATE).contains(&number) => Ok(number),
            number => Err(StringError::Far(number)),
        };
        Ok(Tile::new(near(self.x)?, near(self.y)?, near(height)?))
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
