//! A decoded stream, cut into runs of whole lines.

use super::decode::Decoder;
use super::quoted::{LINE_BREAK, join_rows};
use super::{InputError, MAX_LINE};
use memchr::{memchr, memchr_iter, memchr2, memchr2_iter, memrchr};
use std::io::Read;
use std::mem;

/// How much of a line that is too long is passed over in search of its end.
const MAX_SKIPPED: usize = 512 << 20;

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
    decoder: Decoder<R>,
    /// The start of line number `line`, whose end has not come yet.
    partial: Vec<u8>,
    line: usize,
    /// How much has been dropped of a line that is too long.
    skipped: Option<usize>,
    ended: bool,
}

impl<R: Read> Blocks<R> {
    pub(super) fn new(source: R) -> Self {
        Self { decoder: Decoder::new(source), partial: Vec::new(), line: 1, skipped: None, ended: false }
    }

    fn next_block(&mut self) -> Result<Option<Block>, InputError> {
        // Only after a long line, or a NUL, can `partial` hold a line's end.
        let mut searched = 0;
        loop {
            let first_end = memchr2(b'\n', 0, &self.partial[searched..]).map(|at| searched + at);
            match (self.skipped, first_end) {
                (_, Some(end)) if self.partial[end] == 0 => return Err(InputError::Nul { line: self.line }),
                (Some(_), Some(end)) => {
                    self.partial.drain(..=end);
                    (self.skipped, self.line, searched) = (None, self.line + 1, 0);
                    continue;
                }
                (Some(MAX_SKIPPED..), None) => return Err(InputError::Endless { line: self.line }),
                (Some(skipped), None) => {
                    self.skipped = Some(skipped + self.partial.len());
                    self.partial.clear();
                }
                (None, _) if first_end.unwrap_or(self.partial.len()) > MAX_LINE => {
                    self.skipped = Some(0);
                    return Err(InputError::LongLine { line: self.line });
                }
                (None, Some(_)) => return Ok(Some(self.take_whole_lines())),
                (None, None) => {}
            }
            if self.ended {
                return Ok(None);
            }
            searched = self.partial.len();
            self.ended = !self.decoder.read_into(&mut self.partial)?;
            if self.ended && self.partial.last().is_some_and(|&last| last != b'\n') {
                self.partial.push(b'\n');
            }
        }
    }

    fn take_whole_lines(&mut self) -> Block {
        let text = &self.partial[..memchr(0, &self.partial).unwrap_or(self.partial.len())];
        let rest = self.partial.split_off(memrchr(b'\n', text).map_or(0, |end| end + 1));
        let block = Block { bytes: mem::replace(&mut self.partial, rest), start: 0, line: self.line };
        self.line += memchr_iter(b'\n', &block.bytes).count();
        block
    }
}

impl<R: Read> Iterator for Blocks<R> {
    type Item = Result<Block, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.next_block();
        if next.as_ref().is_err_and(|error| !matches!(error, InputError::LongLine { .. })) {
            (self.partial, self.skipped, self.ended) = (Vec::new(), None, true);
        }
        next.transpose()
    }
}
