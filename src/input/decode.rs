//! From the bytes of a file to UTF-8 with `\n` line ends.

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::io::{self, Read};

/// Decodes a stream by its byte-order mark. Bytes that are not valid UTF-8 pass through, and each line is read lossily.
pub(super) struct Decoder<R> {
    source: DecodeReaderBytes<R, Vec<u8>>,
    after_return: bool,
}

impl<R: Read> Decoder<R> {
    pub(super) fn new(source: R) -> Self {
        let source = DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(source);
        Self { source, after_return: false }
    }
}

impl<R: Read> Read for Decoder<R> {
    /// Turns CRLF and a lone CR into LF.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (count, mut from, mut end) = (self.source.read(buffer)?, 0, 0);
        while from < count {
            from += usize::from(self.after_return && buffer[from] == b'\n');
            let found = memchr::memchr(b'\r', &buffer[from..count]).map(|at| from + at);
            if let Some(at) = found {
                buffer[at] = b'\n';
            }
            let until = found.map_or(count, |at| at + 1);
            if end < from {
                buffer.copy_within(from..until, end);
            }
            (from, end, self.after_return) = (until, end + until - from, found.is_some());
        }
        // A read that held only the end of a CRLF must not look like the end of the stream.
        if count > 0 && end == 0 { self.read(buffer) } else { Ok(end) }
    }
}
