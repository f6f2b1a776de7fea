//! Reads a small, clean room straight from the buffer, one vector to a row.
//!
//! The header says where each row and each newline must be, so nothing is searched for, and all
//! the checks are added up and tested once. A room that fails any of them is left untouched for
//! the careful reader, which alone explains errors.

use super::Room;
use crate::format::text::Input;
use crate::grid::{Point, SMALL_SIDE};
use crate::simd::{Kernel, Vector, dispatch};
use std::io::Read;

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
        let length = self.bytes.len() - body.len() + height * pitch;
        if length > self.len {
            return None;
        }

        let columns = u32::MAX >> (32 - width);
        let mut rows = [0; SMALL_SIDE];
        // A cell that is neither `.` nor `#` is odd. There must be just one, the `@`.
        let (mut bad_newlines, mut odd_count, mut odd_rows) = (0, 0, 0u32);
        for (y, row) in rows[..height].iter_mut().enumerate() {
            let line: &[u8; 34] = body[y * pitch..].first_chunk()?;
            let cells = line.first_chunk()?;
            *row = columns & !V::find(cells, b'#');
            let odd = *row & !V::find(cells, b'.');
            odd_count += odd.count_ones();
            odd_rows = 2 * odd_rows + u32::from(odd != 0);
            bad_newlines |= u16::from_le_bytes([line[width], line[width + 1]]) ^ newline;
        }
        if bad_newlines & newline_mask != 0 || odd_count != 1 {
            return None;
        }
        let y = height - 1 - odd_rows.trailing_zeros() as usize;
        let at = V::find(body[y * pitch..].first_chunk()?, b'@') & columns;
        if at == 0 {
            return None;
        }
        self.room.grid.set_small(width, height, &rows).ok()?;
        self.room.start = Point::new(at.trailing_zeros() as usize, y);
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
