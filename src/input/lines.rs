//! Scripts and other files that are read as lines of text.

use super::blocks::{Block, Blocks};
use super::{InputError, MAX_TEXT};
use std::io::Read;

/// The lines of a stream as they arrive, each with its number and without its end.
pub(crate) struct Lines<R> {
    blocks: Blocks<R>,
    block: Block,
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(source: R) -> Self {
        Self { blocks: Blocks::new(source), block: Block::default() }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<(usize, String), InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some((line, bytes)) = self.block.take_line() {
                // Files that were joined have a byte-order mark at the start of each.
                let text = String::from_utf8_lossy(bytes);
                return Some(Ok((line, text.trim_start_matches('\u{feff}').into())));
            }
            match self.blocks.next()? {
                Ok(block) => self.block = block,
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

/// The whole of a stream, with `\n` after each line.
pub(crate) fn read_text(source: impl Read) -> Result<String, InputError> {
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
