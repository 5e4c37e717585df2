//! From the bytes of a file to UTF-8 with `\n` line ends.

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::io::{self, BufRead, BufReader, Read};

/// Large enough to be worth handing to another thread.
const READ_SIZE: usize = 128 << 10;

/// Decodes a stream by its byte-order mark. Bytes that are not valid UTF-8 pass through, and each line is read lossily.
pub(super) struct Decoder<R> {
    source: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    after_return: bool,
}

impl<R: Read> Decoder<R> {
    pub(super) fn new(source: R) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(source);
        Self { source: BufReader::with_capacity(READ_SIZE, decoded), after_return: false }
    }

    /// Appends what one read gives, so that a slow pipe is answered line by line. Gives false at the end.
    pub(super) fn read_into(&mut self, out: &mut Vec<u8>) -> io::Result<bool> {
        let start = out.len();
        match self.source.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            bytes => out.extend_from_slice(bytes?),
        }
        let count = out.len() - start;
        self.source.consume(count);
        self.end_lines_plainly(out, start);
        Ok(count > 0)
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
