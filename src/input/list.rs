//! Lists of shapes, one a line, as spreadsheets and people write them.

use super::blocks::{Block, Blocks};
use super::{InputError, trimmed};
use crate::shape::code::{is_code_text, looks_like_code};
use crate::shape::{Board, Shape};
use crate::text::{is_quote, safe};
use std::io::Read;
use std::mem;

const SEPARATORS: [char; 3] = ['\t', ',', ';'];

/// How many lines may wait for a good one that would show the first of them to be a title.
const MAX_WAITING: usize = 1000;

/// What a line of a list holds. Blank lines and comments give no entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Shape(Shape),
    /// A title or header, with the note to show for it.
    Title(String),
    /// A bad line, with what is wrong.
    Fault(String),
}

/// A run of lines that can be parsed on any thread.
#[derive(Debug)]
pub struct Chunk {
    board: Board,
    /// Entries that had to be read in order. They come before those of `block`.
    leading: Vec<(usize, Entry)>,
    block: Block,
}

impl Chunk {
    /// Parses the lines, and gives each entry with its line's number.
    #[inline]
    pub fn entries(self) -> impl Iterator<Item = (usize, Entry)> {
        let Self { board, leading, mut block } = self;
        let mut leading = leading.into_iter();
        std::iter::from_fn(move || leading.next().or_else(|| next_entry(&mut block, board)))
    }
}

#[inline]
fn next_entry(block: &mut Block, board: Board) -> Option<(usize, Entry)> {
    loop {
        if let Some((shape, used)) = Shape::parse_prefix(block.rest(), board) {
            match block.rest().get(used) {
                Some(b'\n') => return Some((block.pass_line(used), Entry::Shape(shape))),
                Some(b'\t' | b',' | b';') => return Some((block.take_line()?.0, Entry::Shape(shape))),
                _ => {}
            }
        }
        let (line, bytes) = block.take_line()?;
        if let Some(entry) = read_line(line, bytes, board) {
            return Some((line, entry));
        }
    }
}

/// The line without its comment, and its first column without quotes. `None` for a row with nothing in it.
fn columns(line: &str) -> Option<(&str, &str)> {
    let row = trimmed(line.split('#').next()?);
    let is_padding = |letter: char| SEPARATORS.contains(&letter) || is_quote(letter) || letter == ' ';
    if row.starts_with("//") || row.chars().all(is_padding) {
        return None;
    }
    let first = trimmed(row.split(SEPARATORS).next()?);
    let unquoted = match first.strip_prefix(is_quote) {
        // A spreadsheet keeps a leading dash from starting a formula with a lone `'`, or with `="…"`.
        Some(rest) => rest.strip_suffix(is_quote).or(first.starts_with('\'').then_some(rest)),
        None => first.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')),
    };
    // A spreadsheet also quotes a comment that holds a comma.
    (first != "\"" || !line.contains('#')).then_some((row, unquoted.map_or(first, trimmed)))
}

fn read_line(line: usize, bytes: &[u8], board: Board) -> Option<Entry> {
    let text = String::from_utf8_lossy(bytes);
    let (row, code) = columns(&text)?;
    let is_code = |column| columns(column).is_some_and(|(_, code)| Shape::parse(code, board).is_ok());
    Some(match Shape::parse(code, board) {
        Ok(shape) => Entry::Shape(shape),
        Err(_) if code.is_empty() => Entry::Fault("the first column, where the code belongs, is empty".into()),
        Err(_) if code.contains(char::REPLACEMENT_CHARACTER) && str::from_utf8(bytes).is_err() => {
            Entry::Fault(InputError::NotText { line }.to_string())
        }
        Err(fault) if !looks_like_code(code) && row.split(SEPARATORS).skip(1).take(100).any(is_code) => {
            Entry::Fault(format!("{fault}; only the first column is read, and a later one holds a code"))
        }
        Err(fault) => Entry::Fault(fault.to_string()),
    })
}

/// The note for a bad line that could be a title: one with a character that no code can contain.
fn title_note(bytes: &[u8], fault: &str) -> Option<String> {
    let text = String::from_utf8_lossy(bytes);
    let (row, code) = columns(&text)?;
    let note = format!("skipped as a title or header: `{}`", safe(&row.replace('\t', " "), 60));
    match (is_code_text(code), looks_like_code(code)) {
        (false, true) => Some(format!("{note} (as a code, {fault})")),
        (false, false) => Some(note),
        // The other columns of a mistyped code do not make it a header.
        (true, like_code) => (!like_code && !is_code_text(row)).then_some(note),
    }
}

/// The chunks of a list, as they arrive.
pub struct List<R> {
    blocks: Blocks<R>,
    board: Board,
    /// Bad lines ahead of the first good one, and for the first few of them, their notes as titles.
    waiting: Vec<(usize, Entry)>,
    titles: Vec<String>,
    past_titles: bool,
    /// An error that must follow the lines that were waiting.
    error: Option<InputError>,
}

impl<R: Read> List<R> {
    pub fn new(source: R, board: Board) -> Self {
        let blocks = Blocks::new(source);
        Self { blocks, board, waiting: Vec::new(), titles: Vec::new(), past_titles: false, error: None }
    }

    /// Takes lines from `block` until it is known which of them are titles.
    fn read_titles(&mut self, block: &mut Block) {
        while !self.past_titles
            && let Some((line, bytes)) = block.take_line()
        {
            let Some(entry) = read_line(line, bytes, self.board) else { continue };
            match &entry {
                Entry::Fault(fault) => {
                    if self.titles.len() == self.waiting.len() {
                        self.titles.extend(title_note(bytes, fault));
                    }
                    self.past_titles = self.titles.is_empty() || self.waiting.len() == MAX_WAITING;
                }
                _ => {
                    for ((_, entry), note) in self.waiting.iter_mut().zip(self.titles.drain(..)) {
                        *entry = Entry::Title(note);
                    }
                    self.past_titles = true;
                }
            }
            self.waiting.push((line, entry));
        }
    }
}

impl<R: Read> Iterator for List<R> {
    type Item = Result<Chunk, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut block = Block::default();
        while self.error.is_none() {
            match self.blocks.next() {
                Some(Ok(next)) => {
                    block = next;
                    self.read_titles(&mut block);
                }
                Some(Err(error @ InputError::LongLine { line })) => {
                    self.waiting.push((line, Entry::Fault(error.to_string())));
                    self.past_titles |= self.titles.is_empty();
                }
                Some(Err(error)) => self.error = Some(error),
                None => break,
            }
            if self.past_titles {
                break;
            }
        }
        if self.waiting.is_empty() && block.rest().is_empty() {
            return self.error.take().map(Err);
        }
        Some(Ok(Chunk { board: self.board, leading: mem::take(&mut self.waiting), block }))
    }
}
