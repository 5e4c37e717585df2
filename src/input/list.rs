//! Lists of shapes, one a row, as spreadsheets and people write them.

use super::beside::Cells;
use super::bracketed::opens_json;
use super::column::Column;
use super::lines::{Block, Blocks, InputError, MAX_TEXT};
use super::preamble::Preamble;
use super::quoted::LINE_BREAK;
use super::records::Records;
use super::row::{Entry, ListFormat, Row, without_comment};
use super::scenario::Scenario;
use crate::shape::code::is_code_text;
use crate::shape::{Board, Shape};
use crate::text::trimmed;
use memchr::memchr3;
use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::Read;
use std::mem;
use std::sync::LazyLock;

/// The cells beside a code.
#[derive(Clone, Copy)]
pub(crate) enum Beside<'a> {
    Read(&'a [(String, String)]),
    /// The rest of a row on the fast path, with a separator before each cell. Each is printable ASCII that starts with
    /// a letter or a digit, and holds no separator.
    Plain(&'a [u8], &'a ListFormat),
}

impl<'a> Beside<'a> {
    pub(crate) fn is_empty(self) -> bool {
        matches!(self, Self::Read([]) | Self::Plain([], _))
    }

    pub(crate) fn cells(self) -> Cow<'a, [(String, String)]> {
        match self {
            Self::Read(cells) => cells.into(),
            Self::Plain(rest, format) => format.beside(&String::from_utf8_lossy(rest)).into(),
        }
    }
}

/// A run of rows that can be parsed on any thread. It yields each entry with its line's number.
pub(crate) struct Chunk {
    /// Entries that are read already. They come before those of `block`.
    read: VecDeque<(usize, Entry)>,
    block: Block,
    format: ListFormat,
}

impl Chunk {
    /// The fast path: hands `each` the codes in short notation that start the next rows, with their lines and
    /// other cells, and gives their number.
    ///
    /// It stops before a row that needs more care, or for which `each` fails, which `next` then reads.
    #[inline]
    pub(crate) fn plain_rows<E>(
        &mut self,
        mut each: impl FnMut(&Shape, usize, Beside) -> Result<(), E>,
    ) -> Result<usize, E> {
        let (&ListFormat { board, column, .. }, mut count) = (&self.format, 0);
        while self.read.is_empty() && column == 0 {
            let row = self.block.rest();
            let quotes = usize::from(row.first() == Some(&b'"'));
            let Some((ref shape, used)) = Shape::parse_prefix(&row[quotes..], board) else { break };
            let end = used + 2 * quotes;
            let rest = match row.get(end) {
                _ if quotes > 0 && row[end - 1] != b'"' => break,
                Some(b'\n') => &[],
                Some(b'\t' | b',' | b';') if let Some(rest) = plain_cells(&row[end..], board) => rest,
                _ => break,
            };
            each(shape, self.block.line, Beside::Plain(rest, &self.format))?;
            self.block.pass_line(end + rest.len());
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
            // Most rows need no search: they start with their code, and hold no other.
            if column == 0
                && has_no_code(rest, board)
                && let Some(shape) = str::from_utf8(first).ok().and_then(|code| Shape::parse(code, board).ok())
            {
                let beside = || self.format.beside(without_comment(&String::from_utf8_lossy(bytes)));
                return Some((line, Entry::Shape(shape, if rest.is_empty() { Cells::new() } else { beside() }, None)));
            }
            let row = String::from_utf8_lossy(bytes);
            let bracketed = Records::new(board, None).line(&row).and_then(Result::ok);
            match bracketed.map_or_else(|| self.format.read(&row), Row::Read) {
                Row::Read(entries) => self.read.extend(entries.into_iter().map(|entry| (line, entry))),
                Row::Text(fault) => return Some((line, Entry::Fault(fault))),
            }
        }
        self.read.pop_front()
    }
}

/// Whether each byte may be part of a code. A typographic dash has at least as many bytes as the hyphens that it stands
/// for.
static IN_CODES: LazyLock<[bool; 256]> =
    LazyLock::new(|| std::array::from_fn(|byte| byte > 127 || is_code_text(&char::from(byte as u8).to_string())));

/// Whether the rest of a row certainly holds no code.
fn has_no_code(text: &[u8], board: Board) -> bool {
    let (in_codes, mut run) = (&*IN_CODES, 0);
    text.iter().all(|&byte| {
        run = (run + 1) * usize::from(in_codes[usize::from(byte)]);
        run < board.parts() && byte != LINE_BREAK as u8
    })
}

/// The rest of the line that `text` starts with, if it is fit for `Beside::Plain` and holds no code.
fn plain_cells(text: &[u8], board: Board) -> Option<&[u8]> {
    let (in_codes, mut run) = (&*IN_CODES, 0);
    for (at, &byte) in text.iter().enumerate() {
        run = (run + 1) * usize::from(in_codes[usize::from(byte)]);
        let is_plain = match byte {
            b'\n' => return Some(&text[..at]),
            b'\t' | b',' | b';' => byte == text[0] && text[at + 1].is_ascii_alphanumeric(),
            b' ' => text[at + 1].is_ascii_graphic() && text[at + 1] != text[0],
            _ => byte.is_ascii_graphic() && !matches!(byte, b'"' | b'#'),
        };
        if !is_plain || run >= board.parts() {
            break;
        }
    }
    None
}

/// What a file of shapes turns out to be.
pub(crate) enum Contents<R> {
    Rows(Box<List<R>>),
    /// Its codes are read once the board is settled.
    Scenario(Scenario),
}

impl<R: Read> Contents<R> {
    /// Waits for the first row. Without a `column`, the one that holds the codes is found.
    pub(crate) fn read(source: R, board: Board, column: Option<Column>) -> Self {
        let has_column = column.is_some();
        let mut list = List::new(source, board, column);
        list.first = list.next();
        match list.scenario.take() {
            Some(_) if has_column => list.first = Some(Err(InputError::ScenarioColumn)),
            Some(scenario) => return Self::Scenario(scenario),
            None => {}
        }
        Self::Rows(list.into())
    }
}

/// The chunks of a list, as they arrive.
pub(crate) struct List<R> {
    blocks: Blocks<R>,
    /// What was read ahead to tell rows from a scenario.
    first: Option<Result<Chunk, InputError>>,
    scenario: Option<Scenario>,
    /// Reads the rows until one shows the format.
    preamble: Option<Preamble>,
    format: ListFormat,
    /// The start of a row whose quote is still open.
    open_row: Block,
    /// An error that must follow the rows before it.
    error: Option<InputError>,
    /// Whether a line that is not blank has come.
    begun: bool,
    ended: bool,
}

impl<R: Read> List<R> {
    pub(super) fn new(source: R, board: Board, column: Option<Column>) -> Self {
        let (blocks, preamble) = (Blocks::new(source), Some(Preamble::new(board, column)));
        let (format, (first, scenario, open_row, error)) = (ListFormat::new(board), Default::default());
        Self { blocks, first, scenario, preamble, format, open_row, error, begun: false, ended: false }
    }

    /// The whole rows that the next read gives.
    fn next_rows(&mut self, read: &mut Vec<(usize, Entry)>) -> Block {
        let mut block = mem::take(&mut self.open_row);
        match self.blocks.next() {
            Some(Ok(next)) => block.append(next),
            Some(Err(error)) => self.error = Some(error),
            None => self.ended = true,
        }
        if !self.begun
            && let Some(first) =
                String::from_utf8_lossy(block.rest()).lines().map(trimmed).find(|line| !line.is_empty())
        {
            self.begun = true;
            if opens_json(first) || Scenario::is_one(first) {
                (self.error, self.ended) = (self.read_json(mem::take(&mut block), read).err(), true);
            }
        }
        self.open_row = block.join_rows(!self.ended && self.error.is_none());
        block
    }

    /// Reads the rest of the list as JSON, whose rows need not be lines.
    fn read_json(&mut self, mut whole: Block, read: &mut Vec<(usize, Entry)>) -> Result<(), InputError> {
        let Some(mut preamble) = self.preamble.take() else { return Ok(()) };
        for block in &mut self.blocks {
            whole.append(block?);
            if whole.rest().len() > MAX_TEXT {
                return Err(InputError::LongText);
            }
        }
        let text = String::from_utf8_lossy(whole.rest());
        self.scenario = Scenario::read(&text, whole.line)?;
        if self.scenario.is_some() { Ok(()) } else { preamble.records.document(&text, whole.line, read) }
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
        if self.first.is_some() {
            return self.first.take();
        }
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
                    block = self.next_rows(&mut read);
                    self.read_preamble(&mut block, &mut read);
                }
            }
        }
        Some(Ok(Chunk { read: read.into(), block, format: self.format.clone() }))
    }
}
