//! Turns a matrix, so that slices along its last axis can be worked on. NumPy's own copy takes several
//! times as long as most of that work. With 320 columns, it and that of `ndarray` take about three times as
//! long as this does, and with eight about as long.

use crate::arrays::{Answer, Untyped, array};
use crate::image::borrowed;
use bytemuck::{cast_slice, cast_slice_mut};
use numpy::PyUntypedArrayMethods;
use pyo3::prelude::*;

/// The items along each side of a tile. Its rows are long enough to stream from memory, and it stays
/// in the cache. A power of 2 would crowd its columns into a few of the cache's sets.
const TILE: usize = 320;

/// `matrix` is unsigned, aligned and in C order. So is its transpose.
#[pyfunction]
pub fn turned(matrix: Untyped<'_>) -> Answer<'_> {
    let rows = matrix.shape()[0];
    let columns = matrix.shape()[1];
    borrowed!(matrix, [u8 u16 u32 u64], |items: T| {
        array::<T>(matrix.py(), (columns, rows).into(), |out| {
            const SIZE: usize = size_of::<T>();
            turn::<SIZE, { TILE * SIZE / 8 }>(cast_slice(items), cast_slice_mut(out), rows, columns);
            Ok(())
        })
    })
}

/// An item has `SIZE` bytes, and a tile's row has `WORDS` words.
fn turn<const SIZE: usize, const WORDS: usize>(
    from: &[u8],
    to: &mut [u8],
    rows: usize,
    columns: usize,
) {
    let [mut given, mut turned] =
        [rows, columns].map(|side| vec![[[0; 8]; WORDS]; TILE.min(side.next_multiple_of(8))]);
    let side = 8 / SIZE;
    for (top, left) in (0..rows)
        .step_by(TILE)
        .flat_map(|top| (0..columns).step_by(TILE).map(move |left| (top, left)))
    {
        let height = TILE.min(rows - top);
        let width = TILE.min(columns - left);
        for (row, y) in given[..height].iter_mut().zip(top..) {
            row.as_flattened_mut()[..width * SIZE]
                .copy_from_slice(&from[(y * columns + left) * SIZE..][..width * SIZE]);
        }
        for (turned, x) in turned.chunks_exact_mut(side).zip(0..WORDS.min(width.div_ceil(side))) {
            for (given, y) in given.chunks_exact(side).zip(0..WORDS.min(height.div_ceil(side))) {
                let mut words = [0; 8];
                (0..side).for_each(|row| words[row] = u64::from_le_bytes(given[row][x]));
                turn_square::<SIZE>(&mut words);
                (0..side).for_each(|row| turned[row][y] = words[row].to_le_bytes());
            }
        }
        for (row, x) in turned[..width].iter().zip(left..) {
            to[(x * rows + top) * SIZE..][..height * SIZE]
                .copy_from_slice(&row.as_flattened()[..height * SIZE]);
        }
    }
}

/// Turns a square that has a word in each row. It swaps the two quarters that are off the diagonal,
/// and then those of each quarter.
#[inline(always)]
fn turn_square<const SIZE: usize>(words: &mut [u64; 8]) {
    for (bytes, low) in [(4, 0xFFFF_FFFF), (2, 0xFFFF_0000_FFFF), (1, 0xFF_00FF_00FF_00FF)] {
        let apart = bytes / SIZE;
        for row in 0..8 / SIZE {
            if apart > 0 && row & apart == 0 {
                let differing = (words[row] >> (8 * bytes) ^ words[row + apart]) & low;
                words[row] ^= differing << (8 * bytes);
                words[row + apart] ^= differing;
            }
        }
    }
}
