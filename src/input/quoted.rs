//! Quoted cells that go on over several lines.
//!
//! A CSV reader would let one stray quote swallow the rest of a list. Here lines are joined only by a quote that opens
//! a cell and soon closes it. Any other quote ends with its line.

use memchr::{memchr, memchr3, memrchr};

pub(super) const SEPARATORS: [char; 3] = ['\t', ';', ','];

/// Stands for a line break inside a row. Decoded text has none of its own.
pub(super) const LINE_BREAK: char = '\r';

/// Twice the characters that a spreadsheet lets a cell hold.
const LONGEST_CELL: usize = 64 << 10;

/// Makes each row of `lines` one line. Gives the length of those that are whole, if `more` could close the last.
pub(super) fn join_rows(lines: &mut [u8], more: bool) -> usize {
    let mut start = 0;
    while let Some(quote) = memchr(b'"', &lines[start..]) {
        start += memrchr(b'\n', &lines[start..start + quote]).map_or(0, |end| end + 1);
        let Some(length) = row_length(&lines[start..], more) else { return start };
        for byte in lines[start..start + length].iter_mut().filter(|byte| **byte == b'\n') {
            *byte = LINE_BREAK as u8;
        }
        start += length + 1;
    }
    lines.len()
}

fn is_separator(byte: u8) -> bool {
    SEPARATORS.contains(&byte.into())
}

/// The length of the first row, without its end. `None` if it depends on lines that are still to come.
fn row_length(lines: &[u8], more: bool) -> Option<usize> {
    let line_end = |from: usize| Some(from + memchr(b'\n', &lines[from..])?);
    let mut at = 0;
    loop {
        at += memchr3(b'\n', b'"', b'#', &lines[at..])?;
        let before = at.checked_sub(1).map(|before| lines[before]);
        match lines[at] {
            b'\n' => return Some(at),
            b'#' if before.is_none_or(|byte| byte == b' ') && !lines[at + 1].is_ascii_digit() => return line_end(at),
            b'"' if before.is_none_or(is_separator) => match closing_quote(&lines[at..]) {
                Some(length) if is_separator(lines[at + length + 1]) || lines[at + length + 1] == b'\n' => at += length,
                None if more && lines.len() - at < LONGEST_CELL => return None,
                _ => return line_end(at),
            },
            _ => {}
        }
        at += 1;
    }
}

/// Where the quote that `cell` starts with is closed. Inside it, a quote is doubled.
fn closing_quote(cell: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += memchr(b'"', cell.get(at..cell.len().min(LONGEST_CELL))?)?;
        if cell[at + 1] != b'"' {
            return Some(at);
        }
        at += 2;
    }
}
