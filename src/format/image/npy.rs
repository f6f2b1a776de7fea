//! NumPy's `.npy`, version 1.0: a short header, then the numbers row by row.

use crate::grid::{Distances, Field, Labels, Point};
use std::io::{self, Write};

/// Writes an array of shape (height, width), with -1 where a cell was not reached.
///
/// Its type is `int32`, or `int64` if a distance needs that. Time is linear in the cells.
///
/// # Errors
/// If `out` fails.
pub fn write_distances_npy(distances: &Distances, out: impl Write) -> io::Result<()> {
    write(&distances.field, 1, distances.max(), out)
}

/// Writes an array of shape (height, width), with 0 on walls and regions from 1.
///
/// Its type is `int32`, or `int64` if a label needs that. Time is linear in the cells.
///
/// # Errors
/// If `out` fails.
pub fn write_labels_npy(labels: &Labels, out: impl Write) -> io::Result<()> {
    write(&labels.field, 0, labels.count(), out)
}

/// Writes each number of `field` minus `bias`. None of the results is more than `max`.
fn write(field: &Field, bias: u32, max: u64, out: impl Write) -> io::Result<()> {
    // Large enough for few system calls, and small enough to stay in the cache.
    let mut out = io::BufWriter::with_capacity(1 << 18, out);
    let (width, height) = (field.width(), field.height());
    let narrow = i32::try_from(max).is_ok();
    let dtype = if narrow { "<i4" } else { "<i8" };
    let header =
        format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({height}, {width}), }}");
    // Padded so that the numbers begin at byte 128.
    out.write_all(b"\x93NUMPY\x01\x00\x76\x00")?;
    writeln!(out, "{header:117}")?;
    for y in 0..height {
        if narrow {
            for (numbers, x) in field.low_row(y).zip((0..).step_by(16)) {
                let bytes: [u8; 64] =
                    bytemuck::cast(numbers.map(|number| number.wrapping_sub(bias).to_le()));
                match width - x {
                    16.. => out.write_all(&bytes)?,
                    rest => out.write_all(&bytes[..4 * rest])?,
                }
            }
        } else {
            for x in 0..width {
                out.write_all(
                    &field.get(Point::new(x, y)).wrapping_sub(bias.into()).to_le_bytes(),
                )?;
            }
        }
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
        super::write(&distances.field, 1, 1 << 31, &mut bytes).unwrap();
        assert!(String::from_utf8_lossy(&bytes[..128]).contains("'<i8'"));
        assert_eq!(bytes[128..], [0i64, 1, -1].map(i64::to_le_bytes).concat());
    }
}
