//! Reads a small, clean room straight from the buffer, one vector to a row.
//!
//! The header says where each row and each newline must be, so nothing is searched for, and all
//! the checks are added up and tested once. A room that fails any of them is left untouched for
//! the careful reader, which alone explains errors.

use super::Room;
use crate::format::text::{Input, PADDING};
use crate::grid::{Point, SMALL_SIDE};
use crate::simd::{Kernel, Vector, dispatch};
use std::io::Read;

/// A row with its CRLF, and all the rows.
const LONGEST_LINE: usize = SMALL_SIDE + 2;
const LONGEST: usize = SMALL_SIDE * LONGEST_LINE;
// Else the last rooms in the buffer would all be left to the careful reader.
const _: () = assert!(LONGEST <= PADDING);

/// Reads the room that the buffer begins with into `room`, and tells whether it did.
#[inline]
pub(super) fn read<R: Read>(input: &mut Input<R>, room: &mut Room) -> bool {
    let taken = dispatch(Quick { bytes: input.padded(), len: input.buffered().len(), room });
    taken.map(|count| input.consume(count)).is_some()
}

struct Quick<'a> {
    bytes: &'a [u8],
    len: usize,
    room: &'a mut Room,
}

impl Kernel for Quick<'_> {
    /// The length of the room's text.
    type Output = Option<usize>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Option<usize> {
        let (width, rest) = side(self.bytes)?;
        let (height, rest) = side(rest.strip_prefix(b" ")?)?;
        let (body, newline_mask, newline, pitch) = match rest {
            [b'\n', body @ ..] => (body, 0x00FF, 0x000A, width + 1),
            [b'\r', b'\n', body @ ..] => (body, 0xFFFF, 0x0A0D, width + 2),
            _ => return None,
        };
        // The bound is no limit, and spares each row a check.
        let pitch = pitch.min(LONGEST_LINE);
        let length = self.bytes.len() - body.len() + height * pitch;
        if length > self.len {
            return None;
        }

        let columns = u32::MAX >> (32 - width);
        let mut rows = [0; SMALL_SIDE];
        // A cell that is neither `.` nor `#` is odd. There must be just one, the `@`. The sum of
        // the sums so far then counts the rows from its own to the last.
        let mut bad_newlines = 0;
        let mut odd_sum = 0;
        let mut odd_union = 0;
        let mut sum_of_sums = 0;
        let body: &[u8; LONGEST] = body.first_chunk()?;
        for (y, row) in (0..SMALL_SIDE).zip(&mut rows[..height]) {
            let line: &[u8; LONGEST_LINE] = body[y * pitch..].first_chunk()?;
            let cells = line.first_chunk()?;
            *row = columns & !V::find(cells, b'#');
            let odd = u64::from(*row & !V::find(cells, b'.'));
            odd_sum += odd;
            odd_union |= odd;
            sum_of_sums += odd_sum;
            bad_newlines |= u16::from_le_bytes([line[width], line[width + 1]]) ^ newline;
        }
        if bad_newlines & newline_mask != 0 || odd_sum != odd_union || !odd_sum.is_power_of_two() {
            return None;
        }
        let x = odd_sum.trailing_zeros() as usize;
        let y = height - (sum_of_sums >> x) as usize;
        if body[y * pitch + x] != b'@' {
            return None;
        }
        self.room.grid.set_small(width, height, &rows).ok()?;
        self.room.start = Point::new(x, y);
        Some(length)
    }
}

/// Splits off a number from 1 to 32.
#[inline(always)]
fn side(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let (value, rest) = match bytes {
        [tens @ b'1'..=b'3', ones @ b'0'..=b'9', rest @ ..] => {
            ((tens - b'0') * 10 + (ones - b'0'), rest)
        }
        [ones @ b'1'..=b'9', rest @ ..] => (ones - b'0', rest),
        _ => return None,
    };
    (usize::from(value) <= SMALL_SIDE).then_some((value.into(), rest))
}
