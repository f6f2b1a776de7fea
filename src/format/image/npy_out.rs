//! Writes NumPy's `.npy`, version 1.0: a short header, then the numbers row by row.

use crate::base::reserve;
use crate::grid::{Distances, Grid, Labels};
use bytemuck::Pod;
use std::io::{self, Write};

/// Writes an array of `bool` of shape (height, width), true where a cell is open.
///
/// Time is linear in the cells.
///
/// # Errors
/// If `out` fails.
pub fn write_npy(grid: &Grid, out: impl Write) -> io::Result<()> {
    write::<u8>([grid.width(), grid.height()], |first, rows| grid.copy_rows(first, rows), out)
}

/// Writes an array of shape (height, width), with -1 where a cell was not reached.
///
/// Its type is `int32`, or `int64` if a distance needs that. Time is linear in the cells.
///
/// # Errors
/// If `out` fails.
pub fn write_distances_npy(distances: &Distances, out: impl Write) -> io::Result<()> {
    let size = [distances.width(), distances.height()];
    if i32::try_from(distances.max()).is_ok() {
        write::<i32>(size, |first, rows| distances.copy_rows(first, rows), out)
    } else {
        write::<i64>(size, |first, rows| distances.copy_rows(first, rows), out)
    }
}

/// Writes an array of shape (height, width), with 0 on walls and regions from 1.
///
/// Its type is `int32`, or `int64` if a label needs that. Time is linear in the cells.
///
/// # Errors
/// If `out` fails.
pub fn write_labels_npy(labels: &Labels, out: impl Write) -> io::Result<()> {
    let size = [labels.width(), labels.height()];
    if i32::try_from(labels.count()).is_ok() {
        write::<i32>(size, |first, rows| labels.copy_rows(first, rows), out)
    } else {
        write::<i64>(size, |first, rows| labels.copy_rows(first, rows), out)
    }
}

/// `copy_rows` fills a slice with whole rows, from a given one on. Bytes are written as `bool`.
fn write<T: Pod>(
    [width, height]: [usize; 2],
    copy_rows: impl Fn(usize, &mut [T]),
    mut out: impl Write,
) -> io::Result<()> {
    // Large enough for few system calls, and small enough to stay in the cache.
    const CELLS_AT_ONCE: usize = 1 << 16;
    let dtype = match size_of::<T>() {
        1 => "|b1".to_string(),
        size => format!("{}i{size}", if cfg!(target_endian = "big") { '>' } else { '<' }),
    };
    let header =
        format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({height}, {width}), }}");
    // Padded so that the numbers begin at byte 128.
    out.write_all(&[b"\x93NUMPY\x01\x00\x76\x00", format!("{header:117}\n").as_bytes()].concat())?;
    let mut numbers = Vec::new();
    let rows = CELLS_AT_ONCE.div_ceil(width);
    // Reserved ahead, so that a refusal is an error and no abort.
    reserve(&mut numbers, rows * width).map_err(io::Error::other)?;
    for first in (0..height).step_by(rows) {
        numbers.resize(rows.min(height - first) * width, T::zeroed());
        copy_rows(first, &mut numbers);
        out.write_all(bytemuck::cast_slice(&numbers))?;
    }
    out.flush()
}

#[cfg(test)]
mod tests {
    use crate::{Connectivity, Grid, Point};

    #[test]
    fn numbers_past_int32_are_written_as_int64() {
        let grid: Grid = "..#".parse().unwrap();
        let distances = grid.distances(&[Point::new(0, 0)], Connectivity::Four).unwrap();
        let mut bytes = Vec::new();
        super::write::<i64>([3, 1], |y, rows| distances.copy_rows(y, rows), &mut bytes).unwrap();
        assert!(String::from_utf8_lossy(&bytes[..128]).contains("'<i8'"));
        assert_eq!(bytes[128..], [0i64, 1, -1].map(i64::to_le_bytes).concat());
    }
}
