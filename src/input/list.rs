//! Lists of shapes, one a row, as spreadsheets and people write them.

use super::lines::{Block, Blocks, InputError};
use super::preamble::{Column, Preamble};
use super::quoted::LINE_BREAK;
use super::row::{Entry, ListFormat, Row};
use crate::shape::code::is_code_text;
use crate::shape::{Board, Shape};
use memchr::memchr3;
use std::collections::VecDeque;
use std::io::Read;
use std::mem;
use std::sync::LazyLock;

/// A run of rows that can be parsed on any thread. It yields each entry with its line's number.
pub(crate) struct Chunk {
    /// Entries that are read already. They come before those of `block`.
    read: VecDeque<(usize, Entry)>,
    block: Block,
    format: ListFormat,
}

impl Chunk {
    /// The fast path: hands `each` the codes in short notation that start the next rows, and gives their number.
    ///
    /// It stops before a row that needs more care, or for which `each` fails, which `next` then reads.
    #[inline]
    pub(crate) fn plain_rows<E>(&mut self, mut each: impl FnMut(&Shape) -> Result<(), E>) -> Result<usize, E> {
        let (ListFormat { board, column, .. }, mut count) = (self.format, 0);
        while self.read.is_empty() && column == 0 {
            let row = self.block.rest();
            let quotes = usize::from(row.first() == Some(&b'"'));
            let Some((ref shape, used)) = Shape::parse_prefix(&row[quotes..], board) else { break };
            let end = used + 2 * quotes;
            let length = match row.get(end) {
                _ if quotes > 0 && row[end - 1] != b'"' => break,
                Some(b'\n') => end,
                Some(b'\t' | b',' | b';') if let Some(rest) = length_without_code(&row[end..], board) => end + rest,
                _ => break,
            };
            each(shape)?;
            self.block.pass_line(length);
            count += 1;
        }
        Ok(count)
    }
}

impl Iterator for Chunk {
    type Item = (usize, Entry);

    fn next(&mut self) -> Option<Self::Item> {
        let ListFormat { board, column, .. } = self.format;
        while self.read.is_empty() {
            let (line, bytes) = self.block.take_line()?;
            let (first, rest) = bytes.split_at(memchr3(b'\t', b',', b';', bytes).unwrap_or(bytes.len()));
            // Most rows need no splitting: they start with their code, and hold no other.
            if column == 0
                && length_without_code(rest, board).is_some()
                && let Some(shape) = str::from_utf8(first).ok().and_then(|code| Shape::parse(code, board).ok())
            {
                return Some((line, Entry::Shape(shape)));
            }
            match self.format.read(&String::from_utf8_lossy(bytes)) {
                Row::Read(entries) => self.read.extend(entries.into_iter().map(|entry| (line, entry))),
                Row::Text(fault) => return Some((line, Entry::Fault(fault))),
            }
        }
        self.read.pop_front()
    }
}

/// The length of the line that `text` starts with, if its row ends there and it certainly holds no code.
fn length_without_code(text: &[u8], board: Board) -> Option<usize> {
    // A typographic dash has at least as many bytes as the hyphens that it stands for.
    static IN_CODES: LazyLock<[bool; 256]> =
        LazyLock::new(|| std::array::from_fn(|byte| byte > 127 || is_code_text(&char::from(byte as u8).to_string())));
    let (in_codes, mut run) = (&*IN_CODES, 0);
    for (at, &byte) in text.iter().enumerate() {
        run = (run + 1) * usize::from(in_codes[usize::from(byte)]);
        if byte == b'\n' {
            return Some(at);
        } else if run >= board.parts() || byte == LINE_BREAK as u8 {
            return None;
        }
    }
    Some(text.len())
}

/// The chunks of a list, as they arrive.
pub(crate) struct List<R> {
    blocks: Blocks<R>,
    /// Reads the rows until one shows the format.
    preamble: Option<Preamble>,
    format: ListFormat,
    /// The start of a row whose quote is still open.
    open_row: Block,
    /// An error that must follow the rows before it.
    error: Option<InputError>,
    ended: bool,
}

impl<R: Read> List<R> {
    /// Without a `column`, the one that holds the codes is found.
    pub(crate) fn new(source: R, board: Board, column: Option<Column>) -> Self {
        let (blocks, preamble) = (Blocks::new(source), Some(Preamble::new(board, column)));
        let format = ListFormat { board, column: 0, separator: None, chosen: false };
        Self { blocks, preamble, format, open_row: Block::default(), error: None, ended: false }
    }

    /// The whole rows that the next read gives.
    fn next_rows(&mut self) -> Block {
        let mut block = mem::take(&mut self.open_row);
        match self.blocks.next() {
            Some(Ok(next)) => block.append(next),
            Some(Err(error)) => self.error = Some(error),
            None => self.ended = true,
        }
        self.open_row = block.join_rows(!self.ended && self.error.is_none());
        block
    }

    fn read_preamble(&mut self, block: &mut Block, read: &mut Vec<(usize, Entry)>) {
        while let Some(preamble) = &mut self.preamble
            && let Some((line, bytes)) = block.take_line()
        {
            match preamble.read(line, &String::from_utf8_lossy(bytes), read) {
                Ok(Some(format)) => (self.preamble, self.format) = (None, format),
                Ok(None) => {}
                Err(error) => {
                    (self.preamble, self.error, self.ended, *block) = (None, Some(error), true, Block::default())
                }
            }
        }
        match (&mut self.preamble, &self.error) {
            (Some(preamble), Some(InputError::LongLine { .. })) => read.extend(preamble.pass_titles()),
            (Some(preamble), None) if self.ended => read.extend(preamble.finish()),
            _ => {}
        }
    }
}

impl<R: Read> Iterator for List<R> {
    type Item = Result<Chunk, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (mut read, mut block) = (Vec::new(), Block::default());
        while read.is_empty() && block.rest().is_empty() {
            match self.error.take() {
                Some(error @ InputError::LongLine { line }) => read.push((line, Entry::Fault(error.to_string()))),
                Some(error) => {
                    self.ended = true;
                    return Some(Err(error));
                }
                None if self.ended => return None,
                None => {
                    block = self.next_rows();
                    self.read_preamble(&mut block, &mut read);
                }
            }
        }
        Some(Ok(Chunk { read: read.into(), block, format: self.format }))
    }
}
