//! The text round a blueprint's JSON: `SHAPEZ2-<format>-<JSON, gzipped, in base64>$`, as people pass it on.

use crate::text::{describe, is_invisible, safe};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::{Compression, read::GzDecoder, read::GzEncoder};
use std::io::Read;

const PREFIX: &str = "SHAPEZ2-";
const WRITTEN_FORMAT: u32 = 4;
/// How anything gzipped starts in base64.
const GZIP: &str = "H4sI";
/// More letters in a row than a text has where it only speaks of blueprints, and fewer than a wrapped line has.
const LONG_WORD: usize = 28;

#[derive(Debug, thiserror::Error)]
pub(crate) enum EnvelopeError {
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
    #[error("the blueprint unpacks to more than the limit of {0} bytes")]
    TooLarge(usize),
}

/// Whether `text` is meant to hold a blueprint, sound or not.
pub(crate) fn has_string(text: &str) -> bool {
    text.contains(PREFIX)
}

pub(super) fn pack(json: &str) -> String {
    let mut packed = Vec::new();
    GzEncoder::new(json.as_bytes(), Compression::default()).read_to_end(&mut packed).expect("memory can be read");
    format!("{PREFIX}{WRITTEN_FORMAT}-{}$", STANDARD.encode(packed))
}

/// The JSON of the one string in `text`, unless that has more than `most` bytes.
pub(super) fn unpack(text: &str, most: usize) -> Result<Vec<u8>, EnvelopeError> {
    let bodies = || text.split(PREFIX).skip(1);
    let is_string = |body: &&str| {
        let start = body.split_once('-').map_or("", |(_, payload)| payload.trim_start_matches(is_padding));
        start.starts_with(GZIP)
            && start.chars().take(LONG_WORD).filter(|&letter| is_base64(letter)).count() == LONG_WORD
    };
    let mut strings = bodies().filter(is_string).map(joined);
    let body = strings.next().or_else(|| bodies().max_by_key(|body| body.len()).map(joined));
    let body = body.ok_or(EnvelopeError::Missing)?;
    // A reply may quote the string that it repeats.
    if strings.any(|other| other.split('$').next() != body.split('$').next()) {
        return Err(EnvelopeError::Several);
    }
    match body.split_once('-') {
        Some(("1" | "2" | "3" | "4" | "5", rest)) => inflate(rest, most),
        Some((format, _)) => Err(EnvelopeError::Format(safe(format, 12))),
        None if body.contains('$') => Err(EnvelopeError::Format(safe(body.split('$').next().unwrap_or(""), 12))),
        None => Err(EnvelopeError::Unfinished),
    }
}

/// Gzip knows its own end and has a checksum, so what follows it matters only to name the cause of a failure.
fn inflate(rest: &str, most: usize) -> Result<Vec<u8>, EnvelopeError> {
    let (letters, after) = rest.split_at(rest.find(|letter| !is_base64(letter)).unwrap_or(rest.len()));
    let filled = letters.to_owned() + &"AAA"[..letters.len().next_multiple_of(4) - letters.len()];
    let (packed, mut json) = (STANDARD.decode(filled).map_err(|_| EnvelopeError::Base64)?, Vec::new());
    let Err(error) = GzDecoder::new(&packed[..]).take(most as u64 + 1).read_to_end(&mut json) else {
        return if json.len() > most { Err(EnvelopeError::TooLarge(most)) } else { Ok(json) };
    };
    let end = after.trim_start_matches('=');
    Err(match end.chars().next() {
        _ if !end.contains('$') => EnvelopeError::Unfinished,
        // In format 5, a list of icons follows.
        Some(letter) if !"$[".contains(letter) && !is_base64(letter) => EnvelopeError::Letter(letter),
        _ if !(rest.len() - end.len()).is_multiple_of(4) => EnvelopeError::Base64,
        _ => EnvelopeError::Gzip(error),
    })
}

/// `body` as it was before it was wrapped and quoted.
fn joined(body: &str) -> String {
    let lines = body.split(['\n', '\r']).map(|line| line.trim_start_matches(is_padding));
    lines.flat_map(str::chars).filter(|&letter| !letter.is_whitespace() && !is_invisible(letter)).collect()
}

/// Whether `letter` can stand at the start of a wrapped line.
fn is_padding(letter: char) -> bool {
    letter == '>' || letter.is_whitespace() || is_invisible(letter)
}

fn is_base64(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '+' || letter == '/'
}
