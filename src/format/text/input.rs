//! A buffer over a stream, which reads no further than it is asked to.

use crate::base::reserve;
use crate::format::Error;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::io::{ErrorKind, Read};

/// The most bytes that can be asked for at once.
pub(crate) const MAX_WANT: usize = 1 << 15;
/// The most bytes that are read at once.
const CHUNK: usize = 1 << 16;
/// A chunk begins on a page's edge, as it does in its file. On some processors the system's copy
/// is several times slower if the two are a few bytes out of step.
const PAGE: usize = 4096;
/// Spare bytes after the buffer, so that a small room can be loaded from any buffered byte.
pub(crate) const PADDING: usize = 1200;

pub(crate) struct Input<R> {
    reader: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    /// Where chunks are read to. What is left of the last one is moved to just before it.
    chunk: usize,
    start: usize,
    end: usize,
    ended: bool,
}

impl<R: Read> Input<R> {
    /// If `decode`, a byte-order mark is dropped, and UTF-16 that has one arrives as UTF-8.
    /// All other bytes arrive as they are.
    pub(crate) fn new(reader: R, decode: bool) -> Input<R> {
        let reader = DecodeReaderBytesBuilder::new()
            .bom_sniffing(decode)
            .strip_bom(decode)
            .utf8_passthru(true)
            .build(reader);
        let buffer = vec![0; MAX_WANT + PAGE + CHUNK + PADDING];
        let chunk = MAX_WANT + buffer.as_ptr().align_offset(PAGE);
        Input { reader, buffer, chunk, start: chunk, end: chunk, ended: false }
    }

    #[inline]
    pub(crate) fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// [`Input::buffered`], followed by at least [`PADDING`] bytes that mean nothing.
    #[inline]
    pub(crate) fn padded(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    #[inline]
    pub(crate) fn consume(&mut self, count: usize) {
        debug_assert!(count <= self.buffered().len());
        self.start += count;
    }

    /// Returns all that is buffered: at least `count` bytes, unless the stream ends first. `count`
    /// is at most [`MAX_WANT`].
    #[inline]
    pub(crate) fn want(&mut self, count: usize) -> Result<&[u8], Error> {
        while self.end - self.start < count && !self.ended {
            self.refill()?;
        }
        Ok(self.buffered())
    }

    /// Takes all that is left, unless that is more than `most` bytes.
    pub(crate) fn rest(&mut self, most: usize) -> Result<Option<Vec<u8>>, Error> {
        let mut bytes = Vec::new();
        while let more @ [_, ..] = self.want(1)? {
            let count = more.len();
            if bytes.len() + count > most {
                return Ok(None);
            }
            reserve(&mut bytes, count)?;
            bytes.extend_from_slice(more);
            self.consume(count);
        }
        Ok(Some(bytes))
    }

    #[cold]
    fn refill(&mut self) -> Result<(), Error> {
        let limit = self.chunk + CHUNK;
        if self.end == limit {
            let start = self.chunk - self.buffered().len();
            self.buffer.copy_within(self.start..self.end, start);
            (self.start, self.end) = (start, self.chunk);
        }
        match self.reader.read(&mut self.buffer[self.end..limit]) {
            Ok(count) => (self.end, self.ended) = (self.end + count, count == 0),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(Error::io(error)),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rest_is_refused_past_its_limit() {
        let rest = |most| Input::new(b"01234".chain(&b"56789"[..]), false).rest(most).unwrap();
        assert_eq!([rest(1), rest(9), rest(10)], [None, None, Some(b"0123456789".to_vec())]);
    }
}
