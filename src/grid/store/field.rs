//! A number for each cell, stored block by block as the grid is.
//!
//! A search writes cells that are near each other on the map. In rows, those would lie a whole row
//! apart and each write would miss the cache. In blocks, they share a kilobyte.

use super::{BLOCK, Frame, Layout, Zeroed, used_rows};
use crate::grid::{GridError, Integer, Point};
use crate::simd::{Kernel, Vector, dispatch};

type Numbers<T> = [[T; BLOCK]; BLOCK];

/// Every number starts as 0, and is at most the count of cells.
#[derive(Clone)]
pub(crate) struct Field {
    layout: Layout,
    /// The low 32 bits of each number. The bands of margin have no entries.
    low: Zeroed<Numbers<u32>>,
    /// The next 8 bits, or nothing if the grid is too small to need them.
    high: Zeroed<Numbers<u8>>,
}

/// A field, opened for writing.
pub(crate) struct FieldWriter<'a> {
    first: usize,
    low: &'a mut [Numbers<u32>],
    high: &'a mut [Numbers<u8>],
}

impl Field {
    pub(crate) fn new(layout: Layout) -> Result<Field, GridError> {
        let wide = u32::try_from(layout.width as u64 * layout.height as u64).is_err();
        Field::with_range(layout, wide)
    }

    fn with_range(layout: Layout, wide: bool) -> Result<Field, GridError> {
        let blocks = layout.height.div_ceil(BLOCK) * layout.stride();
        Ok(Field {
            layout,
            low: Zeroed::new(blocks)?,
            high: Zeroed::new(if wide { blocks } else { 0 })?,
        })
    }

    /// The number at `point`, or 0 off the grid.
    #[inline]
    pub(crate) fn get(&self, point: Point) -> u64 {
        if !self.layout.contains(point) {
            return 0;
        }
        let (block, x, y) = (self.entry(point), point.x % BLOCK, point.y % BLOCK);
        let high = self.high.get(block).map_or(0, |high| high[y][x]);
        u64::from(self.low[block][y][x]) + (u64::from(high) << 32)
    }

    /// Copies rows of the whole that this field is a part of into `out`, from row `first` on.
    /// Each number, which is 0 in the rest of the whole, is lessened by 1, and wraps.
    pub(crate) fn copy_rows<T: Integer>(&self, frame: Frame, first: usize, out: &mut [T]) {
        struct CopyRows<'a, T>(&'a Field, Frame, usize, &'a mut [T]);
        impl<T: Integer> Kernel for CopyRows<'_, T> {
            type Output = ();
            #[inline(always)]
            fn run<V: Vector>(self) {
                let CopyRows(field, frame, first, out) = self;
                let biased = |number: u64| T::narrow(number.wrapping_sub(1));
                for (row, y) in out.chunks_mut(frame.whole.width).zip(first..) {
                    let Some((y, row)) = frame.covered(field.layout, y, row, biased(0)) else {
                        continue;
                    };
                    let quick = if field.high.is_empty() { row.len() / BLOCK * BLOCK } else { 0 };
                    let (quick, rest) = row.split_at_mut(quick);
                    let band = &field.low[field.entry(Point::new(0, y))..];
                    // A row lies a kilobyte apart, where the processor does not look ahead. So
                    // each row fetches its share of the next band, in the order of memory.
                    let ahead = band[field.layout.stride()..].as_flattened();
                    let ahead = ahead.get(y % BLOCK * field.layout.stride()..).unwrap_or_default();
                    for (index, (chunk, block)) in
                        quick.as_chunks_mut::<BLOCK>().0.iter_mut().zip(band).enumerate()
                    {
                        if let Some(ahead) = ahead.get(index) {
                            V::prefetch(ahead);
                        }
                        for (cell, number) in chunk.iter_mut().zip(block[y % BLOCK]) {
                            *cell = biased(number.into());
                        }
                    }
                    for (cell, x) in rest.iter_mut().zip(quick.len()..) {
                        *cell = biased(field.get(Point::new(x, y)));
                    }
                }
            }
        }
        dispatch(CopyRows(self, frame, first, out));
    }

    #[inline]
    fn entry(&self, point: Point) -> usize {
        self.layout.index(point) - self.layout.index(Point::new(0, 0))
    }

    pub(crate) fn writer(&mut self) -> FieldWriter<'_> {
        FieldWriter {
            first: self.layout.index(Point::new(0, 0)),
            low: &mut self.low,
            high: &mut self.high,
        }
    }
}

impl FieldWriter<'_> {
    /// Hints that a block will soon be written.
    #[inline(always)]
    pub(crate) fn prefetch<V: Vector>(&self, block: usize) {
        for row in &self.low[block - self.first] {
            V::prefetch(row);
        }
    }

    /// Gives each of `cells` in a block `base` plus an offset. `planes` holds the offsets bit by
    /// bit, the highest first. No cell may be written twice.
    #[inline(always)]
    pub(crate) fn write<V: Vector, const BITS: usize>(
        &mut self,
        block: usize,
        cells: V,
        base: u64,
        planes: [V; BITS],
    ) {
        let (mut rows, cells) = (used_rows(cells), cells.store());
        let mut bits = [[0; BLOCK]; BITS];
        for (bits, plane) in bits.iter_mut().zip(planes) {
            *bits = plane.store();
        }
        let low = &mut self.low[block - self.first];
        while rows != 0 {
            let y = rows.trailing_zeros() as usize / 2;
            rows &= rows - 1;
            // Each lane is now one cell of the row, and is -1 where the cell's bit is set.
            let mut negated = V::zero();
            for plane in &bits {
                negated = negated.add(negated).add(V::unpack(plane[y]));
            }
            V::write_numbers(&mut low[y], V::unpack(cells[y]), base as u32, negated);
            if let Some(high) = self.high.get_mut(block - self.first) {
                for (x, negated) in negated.store().into_iter().enumerate() {
                    if cells[y] >> x & 1 == 1 {
                        high[y][x] = ((base + u64::from(negated.wrapping_neg())) >> 32) as u8;
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::only;
    use super::*;

    #[test]
    fn numbers_past_32_bits_come_back_whole() {
        struct Write<'a>(FieldWriter<'a>, usize);
        impl Kernel for Write<'_> {
            type Output = ();
            fn run<V: Vector>(mut self) {
                let [a, b, c]: [V; 3] = [16, 17, 19].map(|x| only(Point::new(x, 18)));
                self.0.write(self.1, a | b, u32::MAX.into(), [b, b]);
                self.0.write(self.1, c, 1 << 34, []);
            }
        }
        let layout = Layout { width: 40, height: 20 };
        let mut field = Field::with_range(layout, true).unwrap();
        dispatch(Write(field.writer(), layout.index(Point::new(16, 18))));
        let numbers = [16, 17, 18, 19, 20].map(|x| field.get(Point::new(x, 18)));
        assert_eq!(numbers, [(1 << 32) - 1, (1 << 32) + 2, 0, 1 << 34, 0]);
        let mut row = [0i64; 40];
        field.copy_rows(Frame::of(layout), 18, &mut row);
        assert_eq!(row[16..21], numbers.map(|number| number as i64 - 1));
    }
}
