//! The cells of a list's rows, and what each one holds.

use super::quoted::{LINE_BREAK, SEPARATORS};
use crate::craft::Truth;
use crate::shape::code::{is_code_text, looks_like_code};
use crate::shape::{Board, Shape};
use crate::text::{as_cell, is_dash, is_quote, trimmed};
use csv_core::{Reader, ReaderBuilder};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use strum::VariantNames;

/// The cells of a CSV row, without the quotes and spaces around them. There is at least one.
pub(super) fn split(row: &str, separator: char) -> Vec<String> {
    split_with(row, separator, |cell| unguarded(cell).into())
}

/// As `split`, for cells that are text: their own quotes stay.
pub(super) fn split_text(row: &str, separator: char) -> Vec<String> {
    split_with(row, separator, |cell| {
        let cell = trimmed(cell);
        cell.strip_prefix('\'').filter(|text| as_cell(text) == cell).unwrap_or(cell).replace(LINE_BREAK, "\n")
    })
}

fn split_with(row: &str, separator: char, tidy: impl Fn(&str) -> String) -> Vec<String> {
    // A reader is slow to build, so one is kept for each separator.
    thread_local!(static READERS: RefCell<FxHashMap<char, Reader>> = RefCell::default());
    if !row.contains('"') {
        return row.split(separator).map(tidy).collect();
    }
    let (mut text, mut ends) = (vec![0; row.len() + 1], vec![0; row.matches(separator).count() + 2]);
    let count = READERS.with_borrow_mut(|readers| {
        let reader =
            readers.entry(separator).or_insert_with(|| ReaderBuilder::new().delimiter(separator as u8).build());
        reader.reset();
        let (_, _, _, count) = reader.read_record(row.as_bytes(), &mut text, &mut ends[1..]);
        // An empty input ends the last cell, unless a line break has ended the row.
        count + reader.read_record(&[], &mut [], &mut ends[1 + count..]).3
    });
    ends[..=count].windows(2).map(|cell| tidy(&String::from_utf8_lossy(&text[cell[0]..cell[1]]))).collect()
}

/// A spreadsheet keeps a leading dash from starting a formula with a lone `'`, or with `="…"`.
pub(super) fn unguarded(cell: &str) -> &str {
    let cell = trimmed(cell);
    trimmed(cell.strip_prefix("=\"").unwrap_or(cell).trim_matches(is_quote))
}

/// A cell without the comment or the answer after its code.
pub(super) fn code_in(cell: &str) -> &str {
    let cell = cell.find('#').filter(|&at| at > 0).map_or(cell, |at| unguarded(&cell[..at]));
    before_answer(cell).map_or(cell, unguarded)
}

/// What stands before the arrow in `"SSSS" -> True`, which any remark may follow.
pub(super) fn before_answer(text: &str) -> Option<&str> {
    let (before, after) = text.split_once(['>', '→', '⇒', '⟶'])?;
    let shaft = |letter| matches!(letter, '-' | '=') || is_dash(letter);
    let before = if text[before.len()..].starts_with('>') { before.strip_suffix(shaft)? } else { before };
    // The rest of a long arrow, as in `SS-- --> True`.
    let before = trimmed(before.trim_start().trim_end_matches(shaft).strip_suffix(' ').unwrap_or(before));
    let answer = after.split(|letter: char| !letter.is_alphabetic()).find(|word| !word.is_empty())?;
    let is_answer = Truth::VARIANTS.iter().any(|known| answer.eq_ignore_ascii_case(known));
    (is_answer && !before.is_empty() && !before.contains(SEPARATORS)).then_some(before)
}

/// The shape that `text` is the code of, if any. It skips the cost of working out what is wrong with other text.
pub(super) fn as_shape(text: &str, board: Board) -> Option<Shape> {
    (text.len() >= board.parts() && is_code_text(text)).then(|| Shape::parse(text, board).ok())?
}

/// The runs of `text` that could each be a code.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let ends_word = |letter: char| !letter.is_alphanumeric() && !matches!(letter, '-' | ':') && !is_dash(letter);
    text.split(ends_word).map(|word| word.trim_matches(':')).filter(|word| !word.is_empty())
}

/// What stands in each pair of braces, as in `/view {CuCuCuCu} /size:80`.
pub(super) fn braced(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|rest| Some(trimmed(rest.split_once('}')?.0)))
}

/// What a spreadsheet shows for a formula that fails, as `--cc` does: `#NAME?`, `#¡VALOR!`, `#N/A`, `Err:509`.
pub(super) fn is_spreadsheet_error(cell: &str) -> bool {
    let is_shouted = || !cell.contains(|letter: char| letter.is_lowercase() || letter.is_whitespace());
    let is_numbered = cell.strip_prefix("Err:").is_some_and(|number| number.parse::<u16>().is_ok());
    let has_ending = cell.len() > 3 && cell.ends_with(['?', '!']) || matches!(cell, "#N/A" | "#N/D" | "#NV");
    is_numbered || cell.starts_with('#') && has_ending && is_shouted()
}

/// Whether `text` is a code, or was probably meant as one: `SSS`, `ssss`, `Sccx`, `CuCuCuCx`, `S S - -`, `#NAME?`.
pub(super) fn is_near_code(text: &str, board: Board) -> bool {
    let joined: String = text.split_whitespace().take(1000).collect();
    let (length, parts) = (joined.chars().count(), board.parts());
    // The same wrong sign may stand for each gap, as in `SS__`.
    let one_off = |fits: fn(char) -> bool| match Vec::from_iter(joined.chars().filter(|&letter| !fits(letter)))[..] {
        _ if parts <= 2 => false,
        [] | [_] => true,
        [sign, ref rest @ ..] => {
            !sign.is_ascii_alphabetic() && rest.iter().all(|&other| other == sign) && 2 * rest.len() < length
        }
    };
    let in_either_case = |letter: char| {
        is_code_text(&letter.to_ascii_lowercase().to_string()) || is_code_text(&letter.to_ascii_uppercase().to_string())
    };
    // A lone `-` or `c` is a placeholder or a label, and `pcs` is a unit.
    let is_word = length < parts
        && joined.bytes().all(|byte| byte.is_ascii_lowercase())
        && joined.as_bytes().windows(2).all(|pair| pair[0] != pair[1]);
    is_spreadsheet_error(text)
        || (length >= parts.min(3) && looks_like_code(&joined) && !is_word)
        || (length == parts && one_off(|letter| "SPc-".contains(letter)))
        || (length == 2 * parts && parts > 3 && one_off(in_either_case))
}

/// Whether cells that hold no code sum up the rows above them: `Total,12` or `,,340`.
pub(super) fn are_totals(cells: &[String]) -> bool {
    const WORDS: [&str; 11] =
        ["total", "totals", "subtotal", "sum", "count", "summe", "gesamt", "итого", "합계", "合计", "合計"];
    let names_a_total = |cell: &String| words(cell).any(|word| WORDS.contains(&&*word.to_lowercase()));
    let is_number = |cell: &String| cell.starts_with(|letter: char| letter.is_ascii_digit());
    cells.iter().find(|cell| !cell.is_empty()).is_some_and(names_a_total)
        || (cells[0].is_empty() && cells.iter().all(|cell| cell.is_empty() || is_number(cell)))
}
