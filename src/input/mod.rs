//! Files as people save them: UTF-8 or UTF-16, with any line ending, read in flat memory.

mod beside;
mod bracketed;
mod cells;
mod column;
mod decode;
mod lines;
mod list;
mod preamble;
mod quoted;
mod rate;
mod records;
mod row;
mod scenario;

pub(crate) use column::Column;
#[cfg(test)]
pub(crate) use lines::MAX_LINE;
pub(crate) use lines::{InputError, MAX_TEXT, lines, read_text};
pub(crate) use list::{Beside, Chunk, Contents, List};
pub(crate) use rate::split_rate;
pub(crate) use row::Entry;
pub(crate) use scenario::Scenario;

#[cfg(test)]
mod tests;
