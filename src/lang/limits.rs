//! The limits on a script. docs/limits.md states them, and a test keeps the two alike.

/// Brackets within brackets, and lists within lists.
pub(crate) const NESTING: usize = 200;
/// Calls within calls.
pub(crate) const CALL_DEPTH: usize = 10_000;
/// Files within files, by `use`.
pub(crate) const USE_DEPTH: usize = 100;
/// Items in a list, with those of the lists inside it.
pub(crate) const LIST_ITEMS: usize = 5_000_000;
/// Results of `find` or `sources`.
pub(crate) const RESULTS: usize = 1_000_000;
/// Bytes in a string.
pub(crate) const STRING_BYTES: usize = 16_000_000;
/// Bytes in all the strings of one list.
pub(crate) const LIST_TEXT_BYTES: usize = 256_000_000;
/// Bytes that all values hold together.
pub(crate) const VALUE_BYTES: usize = 512_000_000;
/// Bytes in a line of a script.
pub(crate) const LINE_BYTES: usize = 4_000_000;
/// Operations, one after another, that `recipe_of` remembers.
pub(crate) const HISTORY_DEPTH: usize = 100_000;
/// Cells of the board, times the steps of a trace or the shapes of one picture.
pub(crate) const PICTURE_CELLS: usize = 100_000;
