//! A search's result as the page keeps it, and as a link carries it.

use crate::engine::{Answer, Outcome};
use crate::plan::Planned;
use crate::search::Solution;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use serde::{Deserialize, Serialize};
use std::io::{self, Read};

/// The longest text that a link may unpack to.
const MOST_UNPACKED: u64 = 50_000_000;

/// The page names the result on show by this text, so a chart or a blueprint can be of no other.
///
/// Users' browsers and links hold this form, so a change must still read src/page/tests/results.jsonl.
#[derive(Serialize, Deserialize)]
enum Found {
    Recipe(Solution),
    Plan(Box<Planned>),
}

/// Fails unless the recipe replays, or the plan balances.
pub(super) fn read(text: &str) -> serde_json::Result<Outcome> {
    Ok(match serde_json::from_slice(text.as_bytes())? {
        Found::Recipe(solution) => Outcome::Recipe(solution),
        Found::Plan(planned) => Outcome::Plan(planned),
    })
}

pub(super) fn write(answer: &Answer) -> Option<String> {
    let plan = || answer.planned().map(|planned| Found::Plan(planned.clone().into()));
    serde_json::to_string(&answer.solution().cloned().map(Found::Recipe).or_else(plan)?).ok()
}

/// The text as a part of a link. Its checksum tells if the link was cut short.
pub(super) fn pack(text: &str) -> io::Result<String> {
    let mut packed = Vec::new();
    ZlibEncoder::new(text.as_bytes(), Compression::best()).read_to_end(&mut packed)?;
    Ok(URL_SAFE_NO_PAD.encode(packed))
}

pub(super) fn unpack(packed: &str) -> Option<String> {
    io::read_to_string(ZlibDecoder::new(&URL_SAFE_NO_PAD.decode(packed).ok()?[..]).take(MOST_UNPACKED)).ok()
}
