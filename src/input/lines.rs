//! A decoded stream as lines, as runs of whole lines, or as one text.

use super::decode::Decoder;
use super::quoted::{LINE_BREAK, join_rows};
use memchr::{memchr, memchr_iter, memchr2_iter, memrchr};
use std::io::{self, BufRead, BufReader, Read};

/// The most bytes in one line, as UTF-8.
pub(crate) const MAX_LINE: usize = 16 << 20;
/// The most bytes that `read_text` keeps.
pub(crate) const MAX_TEXT: usize = 256 << 20;
/// How much of a line that is too long is passed over in search of its end.
const MAX_SKIPPED: u64 = 512 << 20;
/// Large enough to be worth handing to another thread.
const READ_SIZE: usize = 128 << 10;

/// Why a file cannot be read as text. The message leaves the line to `line`.
#[derive(Debug, thiserror::Error)]
pub(crate) enum InputError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the line is longer than the limit of {} MiB", MAX_LINE >> 20)]
    LongLine { line: usize },
    #[error("the text is longer than the limit of {} MiB", MAX_TEXT >> 20)]
    LongText,
    #[error("the line does not end, so nothing after it can be read")]
    Endless { line: usize },
    #[error("the line holds a NUL, as UTF-32 and UTF-16 without a byte-order mark do; save the file as UTF-8")]
    Nul { line: usize },
    #[error("no header names a column {name}; {}", header.as_ref().map_or("give its number".into(), |row| format!("the header is {row}")))]
    NoColumn { name: String, header: Option<String> },
    #[error("the JSON is not valid: {fault}")]
    Json { line: usize, fault: String },
    #[error("more JSON follows the scenario; give each scenario a file of its own")]
    AfterScenario,
    #[error("a scenario has no columns to choose from")]
    ScenarioColumn,
}

impl InputError {
    /// The line at fault, counted from 1.
    pub(crate) fn line(&self) -> Option<usize> {
        match *self {
            Self::LongLine { line } | Self::Endless { line } | Self::Nul { line } | Self::Json { line, .. } => {
                Some(line)
            }
            Self::Io(_) | Self::LongText | Self::NoColumn { .. } | Self::AfterScenario | Self::ScenarioColumn => None,
        }
    }
}

/// Whole lines, each with its `\n`.
#[derive(Debug, Default)]
pub(super) struct Block {
    bytes: Vec<u8>,
    /// Where the first line that has not been taken starts, and its number.
    start: usize,
    pub line: usize,
}

impl Block {
    #[inline]
    pub(super) fn rest(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    /// Takes the next line, and gives it with its number and without its end.
    #[inline]
    pub(super) fn take_line(&mut self) -> Option<(usize, &[u8])> {
        let (start, length) = (self.start, memchr(b'\n', self.rest())?);
        let (number, line) = (self.pass_line(length), &self.bytes[start..start + length]);
        self.line += memchr_iter(LINE_BREAK as u8, line).count();
        Some((number, line))
    }

    /// Passes over a line whose length is known, and gives its number.
    #[inline]
    pub(super) fn pass_line(&mut self, length: usize) -> usize {
        self.start += length + 1;
        self.line += 1;
        self.line - 1
    }

    /// Adds the lines that come next.
    pub(super) fn append(&mut self, next: Self) {
        if self.rest().is_empty() { *self = next } else { self.bytes.extend(next.rest()) }
    }

    /// Makes each row of a list one line, and splits off a last row that `more` lines could complete.
    pub(super) fn join_rows(&mut self, more: bool) -> Self {
        let whole = self.start + join_rows(&mut self.bytes[self.start..], more);
        let bytes = self.bytes.split_off(whole);
        let lines = if bytes.is_empty() { 0 } else { memchr2_iter(b'\n', LINE_BREAK as u8, self.rest()).count() };
        Self { bytes, start: 0, line: self.line + lines }
    }
}

/// The blocks of a stream. It goes on after `InputError::LongLine`, and ends after any other error.
pub(super) struct Blocks<R> {
    source: BufReader<Decoder<R>>,
    /// The number of the line that is being read.
    line: usize,
    in_long_line: bool,
    ended: bool,
}

impl<R: Read> Blocks<R> {
    pub(super) fn new(source: R) -> Self {
        let source = BufReader::with_capacity(READ_SIZE, Decoder::new(source));
        Self { source, line: 1, in_long_line: false, ended: false }
    }

    /// Waits for one line only, and adds those that came with it, so that a slow pipe is answered line by line.
    fn next_block(&mut self) -> Result<Block, InputError> {
        if std::mem::take(&mut self.in_long_line) {
            if self.source.by_ref().take(MAX_SKIPPED).skip_until(b'\n')? as u64 == MAX_SKIPPED {
                return Err(InputError::Endless { line: self.line });
            }
            self.line += 1;
        }
        let (mut bytes, line) = (Vec::new(), self.line);
        self.source.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut bytes)?;
        match bytes.last() {
            _ if bytes.contains(&0) => return Err(InputError::Nul { line }),
            Some(b'\n') => {}
            _ if bytes.len() > MAX_LINE => {
                self.in_long_line = true;
                return Err(InputError::LongLine { line });
            }
            // A terminal can be read again after its end, and would wait.
            _ => {
                self.ended = true;
                bytes.extend((!bytes.is_empty()).then_some(b'\n'));
            }
        }
        let ready = self.source.buffer();
        let whole = memrchr(b'\n', &ready[..memchr(0, ready).unwrap_or(ready.len())]).map_or(0, |end| end + 1);
        bytes.extend(&ready[..whole]);
        self.source.consume(whole);
        self.line += memchr_iter(b'\n', &bytes).count();
        Ok(Block { bytes, start: 0, line })
    }
}

impl<R: Read> Iterator for Blocks<R> {
    type Item = Result<Block, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = (!self.ended).then(|| self.next_block())?;
        self.ended |= next.is_err() && !self.in_long_line;
        Some(next)
    }
}

/// The lines of a stream as they arrive, each with its number and without its end.
pub(crate) fn lines(source: impl Read) -> impl Iterator<Item = Result<(usize, String), InputError>> {
    let (mut blocks, mut block) = (Blocks::new(source), Block::default());
    std::iter::from_fn(move || {
        if block.rest().is_empty()
            && let Err(error) = blocks.next()?.map(|next| block = next)
        {
            return Some(Err(error));
        }
        let (line, bytes) = block.take_line()?;
        // Files that were joined have a byte-order mark at the start of each.
        Some(Ok((line, String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').into())))
    })
}

/// The whole of a stream, with `\n` after each line.
pub(crate) fn read_text(source: impl Read) -> Result<String, InputError> {
    let mut text = String::new();
    for line in lines(source) {
        let (_, line) = line?;
        if text.len() + line.len() >= MAX_TEXT {
            return Err(InputError::LongText);
        }
        text.extend([&line, "\n"]);
    }
    Ok(text)
}
