//! The limits on a script. docs/limits.md states them, and a test keeps the two alike.

/// Brackets within brackets, and lists within lists.
pub const NESTING: usize = 200;
/// Calls within calls.
pub const CALL_DEPTH: usize = 10_000;
/// Expressions and blocks that are under way at once, over all open calls.
pub const EVALUATION_DEPTH: usize = 100_000;
/// Files within files, by `use`.
pub const USE_DEPTH: usize = 100;
/// Items in a list, with those of the lists inside it.
pub const LIST_ITEMS: usize = 5_000_000;
/// Results of `find` or `sources`.
pub const RESULTS: usize = 1_000_000;
/// Bytes in a string.
pub const STRING_BYTES: usize = 16_000_000;
/// Bytes in all the strings of one list.
pub const LIST_TEXT_BYTES: usize = 256_000_000;
/// Bytes that all values hold together.
pub const VALUE_BYTES: usize = 512_000_000;
/// Bytes in a line of a script.
pub const LINE_BYTES: usize = 4_000_000;
/// Operations, one after another, that `recipe_of` remembers.
pub const HISTORY_DEPTH: usize = 100_000;
