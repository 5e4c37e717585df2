//! From the bytes of a file to UTF-8 with `\n` line ends.

use super::InputError;
use std::io::{self, Read};

/// Large enough to be worth handing to another thread.
const READ_SIZE: usize = 128 << 10;

/// Stands for broken UTF-16: no UTF-8 text holds this byte, so the fault shows at its own line.
const BROKEN: u8 = 0xff;

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

/// The encoding, and the length of its byte-order mark. UTF-16 without a mark shows by its zero bytes.
fn sniff(start: &[u8]) -> Result<(Encoding, usize), InputError> {
    let (little, big) = (Encoding::Utf16(u16::from_le_bytes), Encoding::Utf16(u16::from_be_bytes));
    Ok(match start {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => return Err(InputError::Utf32),
        [0xef, 0xbb, 0xbf, ..] => (Encoding::Utf8, 3),
        [0xff, 0xfe, ..] => (little, 2),
        [0xfe, 0xff, ..] => (big, 2),
        [1..0x80, 0, ..] if is_utf16(start, 1) => (little, 0),
        [0, 1..0x80, ..] if is_utf16(start, 0) => (big, 0),
        _ => (Encoding::Utf8, 0),
    })
}

/// Whether the high bytes are zero too often for one stray zero in UTF-8.
fn is_utf16(start: &[u8], high: usize) -> bool {
    let units = start.chunks_exact(2).take(256);
    3 * units.clone().filter(|unit| unit[high] == 0).count() > units.len()
}

/// Decodes a stream piece by piece. Bytes that are not valid UTF-8 pass through, for the reader of each line to judge.
pub struct Decoder<R> {
    source: R,
    encoding: Option<Encoding>,
    buffer: Box<[u8]>,
    /// How many bytes at the start of `buffer` are not yet decoded.
    held: usize,
    after_return: bool,
}

impl<R: Read> Decoder<R> {
    pub fn new(source: R) -> Self {
        Self { source, encoding: None, buffer: vec![0; READ_SIZE].into(), held: 0, after_return: false }
    }

    /// Appends what one read gives, so that a slow pipe is answered line by line. Gives false at the end.
    pub fn read_into(&mut self, out: &mut Vec<u8>) -> Result<bool, InputError> {
        let count = loop {
            match self.source.read(&mut self.buffer[self.held..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.held += count;
        let (more, start) = (count > 0, out.len());
        let bytes = &self.buffer[..self.held];
        let (encoding, mark) = match self.encoding {
            Some(encoding) => (encoding, 0),
            None if more && bytes.len() < 4 && !matches!(bytes, [1..0x80, 1..0x80, ..]) => return Ok(true),
            None => sniff(bytes)?,
        };
        let left = match encoding {
            Encoding::Utf8 => {
                out.extend_from_slice(&bytes[mark..]);
                0
            }
            Encoding::Utf16(unit) => from_utf16(&bytes[mark..], unit, more, out),
        };
        self.buffer.copy_within(self.held - left..self.held, 0);
        (self.encoding, self.held) = (Some(encoding), left);
        self.end_lines_plainly(out, start);
        Ok(more)
    }

    /// Turns CRLF and a lone CR into LF, from `start` on.
    fn end_lines_plainly(&mut self, text: &mut Vec<u8>, start: usize) {
        let (mut from, mut end) = (start, start);
        while from < text.len() {
            from += usize::from(self.after_return && text[from] == b'\n');
            let found = memchr::memchr(b'\r', &text[from..]).map(|at| from + at);
            if let Some(at) = found {
                text[at] = b'\n';
            }
            let until = found.map_or(text.len(), |at| at + 1);
            if end < from {
                text.copy_within(from..until, end);
            }
            (from, end, self.after_return) = (until, end + until - from, found.is_some());
        }
        text.truncate(end);
    }
}

/// Appends `bytes` as UTF-8. Gives the number at the end that wait for the rest of their character.
fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16, more: bool, out: &mut Vec<u8>) -> usize {
    let (mut units, odd) = bytes.as_chunks::<2>();
    if more
        && let [before @ .., last] = units
        && (0xd800..0xdc00).contains(&unit(*last))
    {
        units = before;
    }
    for letter in char::decode_utf16(units.iter().map(|&pair| unit(pair))) {
        match letter {
            Ok(letter) => out.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes()),
            Err(_) => out.push(BROKEN),
        }
    }
    if more {
        return bytes.len() - 2 * units.len();
    }
    out.extend(odd.iter().map(|_| BROKEN));
    0
}
