//! A buffer over a stream, which reads no further than it is asked to.

use crate::format::Error;
use std::io::{ErrorKind, Read};

/// The most bytes that can be asked for at once.
pub(crate) const MAX_WANT: usize = 1 << 15;
const CAPACITY: usize = 2 * MAX_WANT;
/// Spare bytes after the buffer, so that a vector can be loaded from any buffered byte.
const SLACK: usize = 32;

pub(crate) struct Input<R> {
    reader: R,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
    /// Set once the rest of the stream is known to be UTF-16. The buffer then holds it as UTF-8.
    utf16: Option<Utf16>,
}

struct Utf16 {
    unit: fn([u8; 2]) -> u16,
    /// Bytes that were read and are not yet decoded.
    pending: Vec<u8>,
}

impl<R: Read> Input<R> {
    pub(crate) fn new(reader: R) -> Input<R> {
        Input {
            reader,
            buffer: vec![0; CAPACITY + SLACK],
            start: 0,
            end: 0,
            ended: false,
            utf16: None,
        }
    }

    #[inline]
    pub(crate) fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// [`Input::buffered`], followed by at least 32 bytes that mean nothing.
    #[inline]
    pub(crate) fn padded(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    #[inline]
    pub(crate) fn consume(&mut self, count: usize) {
        debug_assert!(count <= self.buffered().len());
        self.start += count;
    }

    /// Returns all that is buffered: at least `count` bytes, unless the stream ends first.
    #[inline]
    pub(crate) fn want(&mut self, count: usize) -> Result<&[u8], Error> {
        while self.end - self.start < count && !self.ended {
            self.refill()?;
        }
        Ok(self.buffered())
    }

    /// Consumes `prefix` if it comes next. It waits for a byte only while all before it match.
    pub(crate) fn eat(&mut self, prefix: &[u8]) -> Result<bool, Error> {
        for (index, byte) in prefix.iter().enumerate() {
            if self.want(index + 1)?.get(index) != Some(byte) {
                return Ok(false);
            }
        }
        self.consume(prefix.len());
        Ok(true)
    }

    /// Consumes a byte-order mark, if one comes next, and reads on in its encoding.
    pub(crate) fn eat_byte_order_mark(&mut self) -> Result<(), Error> {
        let unit = if self.eat(b"\xFF\xFE")? {
            u16::from_le_bytes
        } else if self.eat(b"\xFE\xFF")? {
            u16::from_be_bytes
        } else {
            return self.eat(b"\xEF\xBB\xBF").map(drop);
        };
        self.utf16 = Some(Utf16 { unit, pending: self.buffered().to_vec() });
        self.start = self.end;
        Ok(())
    }

    #[cold]
    fn refill(&mut self) -> Result<(), Error> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        let room = &mut self.buffer[self.end..CAPACITY];
        let count = match &mut self.utf16 {
            None => read(&mut self.reader, room),
            Some(utf16) => utf16.read(&mut self.reader, room),
        }?;
        self.end += count;
        self.ended = count == 0;
        Ok(())
    }
}

impl Utf16 {
    /// A surrogate or half a unit becomes U+FFFD, which no format accepts outside a comment.
    fn read(&mut self, reader: &mut impl Read, room: &mut [u8]) -> Result<usize, Error> {
        while self.pending.len() < 2 {
            match read(reader, room)? {
                0 if self.pending.is_empty() => return Ok(0),
                0 => self.pending = vec![0xDC; 2],
                count => self.pending.extend(&room[..count]),
            }
        }
        let (mut units, mut written) = (0, 0);
        // A unit is at most three bytes of UTF-8.
        for &bytes in self.pending.as_chunks().0.iter().take(room.len() / 3) {
            let char =
                char::from_u32((self.unit)(bytes).into()).unwrap_or(char::REPLACEMENT_CHARACTER);
            written += char.encode_utf8(&mut room[written..]).len();
            units += 1;
        }
        self.pending.drain(..2 * units);
        Ok(written)
    }
}

fn read(reader: &mut impl Read, room: &mut [u8]) -> Result<usize, Error> {
    loop {
        match reader.read(room) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result.map_err(Error::io),
        }
    }
}
