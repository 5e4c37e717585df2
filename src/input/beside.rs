//! The cells beside a row's code, by which its answer is matched with it.

use super::cells::{as_shape, unguarded};
use crate::shape::Board;
use rustc_hash::FxHashSet;

/// Each cell's heading, or else its column's number from 1, and its text.
pub(crate) type Cells = Vec<(String, String)>;

/// A header's cells, with a blank for each that an earlier column has too.
pub(super) fn headings(mut header: Vec<String>) -> Vec<String> {
    let mut seen = FxHashSet::default();
    header.iter_mut().filter(|heading| !seen.insert((*heading).clone())).for_each(String::clear);
    header
}

pub(super) fn key(headings: &[String], column: usize) -> String {
    headings.get(column).filter(|heading| !heading.is_empty()).cloned().unwrap_or_else(|| (column + 1).to_string())
}

/// The cells of `row` but that in `column`. A row that holds only codes has none.
pub(super) fn cells_beside(mut row: Vec<String>, column: usize, headings: &[String], board: Board) -> Cells {
    // A spreadsheet pads each row to the widest.
    let counts = |at: usize, cell: &str| !cell.is_empty() || headings.get(at).is_some_and(|name| !name.is_empty());
    while row.last().is_some_and(|last| !counts(row.len() - 1, last)) {
        row.pop();
    }
    let tells =
        |(at, cell): (usize, &String)| at != column && counts(at, cell) && as_shape(unguarded(cell), board).is_none();
    if !row.iter().enumerate().any(tells) {
        return Cells::new();
    }
    row.into_iter().enumerate().filter(|&(at, _)| at != column).map(|(at, cell)| (key(headings, at), cell)).collect()
}
