//! Scripts and other files in which every line must be text.

use super::blocks::{Block, Blocks};
use super::{InputError, MAX_TEXT};
use std::borrow::Cow;
use std::io::Read;

/// The lines of a stream as they arrive, each with its number and without its end.
pub struct Lines<R> {
    blocks: Blocks<R>,
    block: Block,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Self { blocks: Blocks::new(source), block: Block::default() }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<(usize, String), InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some((line, bytes)) = self.block.take_line() {
                // Files that were joined have a byte-order mark at the start of each.
                let text = as_text(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes));
                return Some(text.map(|text| (line, text.into_owned())).ok_or(InputError::NotText { line }));
            }
            match self.blocks.next()? {
                Ok(block) => self.block = block,
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

/// A comment may be in a legacy encoding, since nothing reads it. After a quote, a `#` may be a string's.
fn as_text(line: &[u8]) -> Option<Cow<'_, str>> {
    let valid = line.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    if valid.len() == line.len() {
        return Some(valid.into());
    }
    let (before_comment, _) = valid.split_once('#')?;
    (!before_comment.contains(crate::text::is_quote)).then(|| String::from_utf8_lossy(line))
}

/// The whole of a stream, with `\n` after each line.
pub fn read_text(source: impl Read) -> Result<String, InputError> {
    let mut text = String::new();
    for line in Lines::new(source) {
        let (_, line) = line?;
        if text.len() + line.len() >= MAX_TEXT {
            return Err(InputError::LongText);
        }
        text.extend([&line, "\n"]);
    }
    Ok(text)
}
