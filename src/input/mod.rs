//! Files as people save them: UTF-8 or UTF-16, with any line ending, read in flat memory.

mod cells;
mod decode;
mod head;
mod lines;
mod list;
mod quoted;
mod row;

pub(crate) use head::Column;
#[cfg(test)]
pub(crate) use lines::MAX_LINE;
pub(crate) use lines::{InputError, MAX_TEXT, lines, read_text};
pub(crate) use list::{Chunk, List};
pub(crate) use row::Entry;

#[cfg(test)]
mod tests;
