//! Cells out of their blocks, and into rows.

use super::{BLOCK, Frame};
use crate::base::{byte_table, written};
use crate::grid::{Grid, GridError, Point};
use crate::simd::{Kernel, Vector, dispatch};

impl Grid {
    /// Returns the open cells, row by row. Time is linear in the size of the grid.
    pub fn open_cells(&self) -> impl Iterator<Item = Point> + Clone {
        (0..self.height()).flat_map(move |y| {
            let band = self.blocks[self.layout.band(y)].iter().zip((0..).step_by(BLOCK));
            band.flat_map(move |(block, left)| {
                let mut cells = block[y % BLOCK];
                std::iter::from_fn(move || {
                    let x = cells.trailing_zeros() as usize;
                    cells &= cells.checked_sub(1)?;
                    Some(Point::new(left + x, y))
                })
            })
        })
    }

    /// Copies the grid into `out`, row by row: `true` or 1 for an open cell, and `false` or 0 for
    /// a wall. Time is linear in the cells.
    ///
    /// ```
    /// let mut bytes = [9u8; 4];
    /// "..\n#.".parse::<floodline::Grid>()?.copy_to_slice(&mut bytes)?;
    /// assert_eq!(bytes, [1, 1, 0, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `out` is not `width * height` long.
    pub fn copy_to_slice<T: From<bool> + Copy>(&self, out: &mut [T]) -> Result<(), GridError> {
        self.layout.check_length(out.len())?;
        self.copy_rows(0, out);
        Ok(())
    }

    /// As [`Grid::copy_to_slice`], into a new vector. It fails if memory is refused.
    pub fn to_vec<T: From<bool> + Copy>(&self) -> Result<Vec<T>, GridError> {
        written(self.layout.cells(), false.into(), |out| self.copy_to_slice(out))
    }

    /// Fills `out` with whole rows, from row `first` on.
    pub(crate) fn copy_rows<T: From<bool> + Copy>(&self, first: usize, out: &mut [T]) {
        self.copy_framed(Frame::of(self.layout), first, out);
    }

    /// Copies rows of the whole that this grid is a part of. The rest of the whole is walls.
    pub(in crate::grid) fn copy_framed<T: From<bool> + Copy>(
        &self,
        frame: Frame,
        first: usize,
        out: &mut [T],
    ) {
        struct UnpackRows<'a, T>(&'a Grid, Frame, usize, &'a mut [T]);
        impl<T: From<bool> + Copy> Kernel for UnpackRows<'_, T> {
            type Output = ();
            #[inline(always)]
            fn run<V: Vector>(self) {
                let UnpackRows(Grid { layout, blocks }, frame, first, out) = self;
                let table = byte_table(T::from(false), T::from(true));
                let blocks = &blocks[..];
                let layout = *layout;
                for (row, y) in out.chunks_mut(frame.whole.width).zip(first..) {
                    let Some((y, row)) = frame.covered(layout, y, row, false.into()) else {
                        continue;
                    };
                    let band = &blocks[layout.band(y)];
                    let (chunks, rest) = row.as_chunks_mut::<BLOCK>();
                    for (chunk, block) in chunks.iter_mut().zip(band) {
                        let [low, high] = block[y % BLOCK].to_le_bytes().map(usize::from);
                        chunk[..8].copy_from_slice(&table[low]);
                        chunk[8..].copy_from_slice(&table[high]);
                    }
                    for (x, cell) in rest.iter_mut().enumerate() {
                        *cell = (band[band.len() - 1][y % BLOCK] >> x & 1 == 1).into();
                    }
                }
            }
        }
        dispatch(UnpackRows(self, frame, first, out));
    }

    /// Sets `bytes` to row `y`, with a set bit for an open cell and the leftmost in a high bit.
    pub(crate) fn pack_row(&self, y: usize, bytes: &mut Vec<u8>) {
        let blocks = &self.blocks[self.layout.band(y)];
        bytes.clear();
        bytes.extend(blocks.iter().flat_map(|block| block[y % BLOCK].reverse_bits().to_be_bytes()));
        bytes.truncate(self.width().div_ceil(8));
    }
}
