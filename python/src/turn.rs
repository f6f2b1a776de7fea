//! Turns a matrix, so that slices along its last axis can be worked on. NumPy's own copy takes several
//! times as long as most of that work.

use crate::arrays::{Answer, Untyped, array};
use crate::image::borrowed;
use bytemuck::{cast_slice, cast_slice_mut};
use numpy::PyUntypedArrayMethods;
use pyo3::prelude::*;

/// A tile of so many bytes by as many rows stays in the cache.
const TILE: usize = 64;

/// `matrix` is unsigned, aligned and in C order. So is its transpose.
#[pyfunction]
pub fn turned(matrix: Untyped<'_>) -> Answer<'_> {
    let (rows, columns) = (matrix.shape()[0], matrix.shape()[1]);
    borrowed!(matrix, [u8 u16 u32 u64], |items: T| {
        array::<T>(matrix.py(), (columns, rows).into(), |out| {
            turn::<{ size_of::<T>() }>(cast_slice(items), cast_slice_mut(out), rows, columns);
            Ok(())
        })
    })
}

/// An item has `SIZE` bytes. A square with a word in each row is turned in registers, by swapping
/// its two off-diagonal quarters, and then those of each quarter.
fn turn<const SIZE: usize>(from: &[u8], to: &mut [u8], rows: usize, columns: usize) {
    let (side, tile) = (8 / SIZE, TILE / SIZE);
    let (whole_rows, whole_columns) = (rows - rows % side, columns - columns % side);
    for top in (0..whole_rows).step_by(tile) {
        for x in (0..whole_columns).step_by(side) {
            for y in (top..whole_rows.min(top + tile)).step_by(side) {
                let mut words = [0; 8];
                for (row, word) in words[..side].iter_mut().enumerate() {
                    *word = u64::from_le_bytes(
                        *from[((y + row) * columns + x) * SIZE..]
                            .first_chunk()
                            .expect("it is inside"),
                    );
                }
                for (bytes, low) in
                    [(4, 0xFFFF_FFFF), (2, 0xFFFF_0000_FFFF), (1, 0xFF_00FF_00FF_00FF)]
                {
                    let apart = bytes / SIZE;
                    for row in (0..side).filter(|row| apart > 0 && row & apart == 0) {
                        let differing = (words[row] >> (8 * bytes) ^ words[row + apart]) & low;
                        words[row] ^= differing << (8 * bytes);
                        words[row + apart] ^= differing;
                    }
                }
                for (column, word) in words[..side].iter().enumerate() {
                    to[((x + column) * rows + y) * SIZE..][..8]
                        .copy_from_slice(&word.to_le_bytes());
                }
            }
        }
    }
    let (from, to) = (from.as_chunks::<SIZE>().0, to.as_chunks_mut().0);
    for y in 0..rows {
        let first = if y < whole_rows { whole_columns } else { 0 };
        (first..columns).for_each(|x| to[x * rows + y] = from[y * columns + x]);
    }
}
