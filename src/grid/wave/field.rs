//! A number for each cell, stored block by block as the grid is.
//!
//! A search writes cells that are near each other on the map. In rows, those would lie a whole row
//! apart and each write would miss the cache. In blocks, they share eight cache lines.
//!
//! The numbers lie in planes of 16 bits. Fresh memory is much of a search's time, and most maps never
//! touch the second plane.

use crate::base::Zeroed;
use crate::grid::store::{BLOCK, Frame, Layout, Side, used_rows};
use crate::grid::{GridError, Integer, Point};
use crate::simd::{Kernel, Rows, Vector, dispatch};

/// Sixteen bits of each number of a block.
type Digits = [Rows; BLOCK];

/// Every number starts as 0, and is at most the count of cells.
#[derive(Clone)]
pub(super) struct Field {
    layout: Layout,
    /// The numbers in base 2^16, the lowest digits first. The bands of margin have no entries.
    /// A plane that no number needs is never touched, and so costs nothing.
    planes: Vec<Zeroed<Digits>>,
}

/// A field, opened for writing.
pub(super) struct FieldWriter<'a> {
    first: usize,
    /// Those that the field lacks are empty.
    planes: [&'a mut [Digits]; 3],
}

/// How many digits `number` has.
#[inline(always)]
fn digits(number: u64) -> usize {
    (number.max(1).ilog2() / u16::BITS) as usize + 1
}

impl Field {
    pub(super) fn new(layout: Layout) -> Result<Field, GridError> {
        Field::with_range(layout, layout.cells())
    }

    fn with_range(layout: Layout, max: u64) -> Result<Field, GridError> {
        let plane = |_| Zeroed::new(layout.height.div_ceil(BLOCK) * layout.stride());
        Ok(Field { layout, planes: (0..digits(max)).map(plane).collect::<Result<_, _>>()? })
    }

    /// Drops the planes that no number up to `max` needs.
    pub(super) fn shrink_to(&mut self, max: u64) {
        self.planes.truncate(digits(max));
    }

    /// The number at `point`, or 0 off the grid.
    #[inline]
    pub(super) fn get(&self, point: Point) -> u64 {
        if !self.layout.contains(point) {
            return 0;
        }
        let block = self.entry(point);
        let x = point.x % BLOCK;
        let y = point.y % BLOCK;
        self.planes
            .iter()
            .rfold(0, |number, plane| number << u16::BITS | u64::from(plane[block][y][x]))
    }

    /// Copies rows of the whole that this field is a part of into `out`, from row `first` on.
    /// Each number, which is 0 in the rest of the whole, is lessened by 1, and wraps.
    pub(super) fn copy_rows<T: Integer>(&self, frame: Frame, first: usize, out: &mut [T]) {
        struct CopyRows<'a, T>(&'a Field, Frame, usize, &'a mut [T]);
        impl<T: Integer> Kernel for CopyRows<'_, T> {
            type Output = ();
            #[inline(always)]
            fn run<V: Vector>(self) {
                let CopyRows(field, frame, first, out) = self;
                let lessened = |number: u64| T::narrow(number.wrapping_sub(1));
                let stride = field.layout.stride();
                for (row, y) in out.chunks_mut(frame.whole.width).zip(first..) {
                    let Some((y, row)) = frame.covered(field.layout, y, row, lessened(0)) else {
                        continue;
                    };
                    let first = field.entry(Point::new(0, y));
                    let (chunks, _) = row.as_chunks_mut::<BLOCK>();
                    // A row's pieces lie too far apart for the processor to look ahead. So each
                    // row fetches its share of the next band, in the order of memory.
                    let piece = |plane: &[Digits], index: usize| {
                        let ahead = (first + stride) * BLOCK + y % BLOCK * stride + index;
                        plane.as_flattened().get(ahead).into_iter().for_each(V::prefetch);
                        plane[first + index][y % BLOCK]
                    };
                    let done = match &field.planes[..] {
                        [low] => {
                            let low = &low[..];
                            for (index, chunk) in chunks.iter_mut().enumerate() {
                                *chunk = piece(low, index).map(|low| lessened(low.into()));
                            }
                            chunks.len() * BLOCK
                        }
                        [low, high] => {
                            let low = &low[..];
                            let high = &high[..];
                            for (index, chunk) in chunks.iter_mut().enumerate() {
                                let low = piece(low, index);
                                let high = piece(high, index);
                                let number =
                                    |x: usize| u32::from(high[x]) << u16::BITS | u32::from(low[x]);
                                *chunk = std::array::from_fn(|x| lessened(number(x).into()));
                            }
                            chunks.len() * BLOCK
                        }
                        _ => 0,
                    };
                    for (cell, x) in row[done..].iter_mut().zip(done..) {
                        *cell = lessened(field.get(Point::new(x, y)));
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

    pub(super) fn writer(&mut self) -> FieldWriter<'_> {
        let first = self.layout.index(Point::new(0, 0));
        let mut planes = self.planes.iter_mut();
        FieldWriter {
            first,
            planes: [(); 3].map(|()| planes.next().map_or(&mut [][..], |plane| plane)),
        }
    }
}

impl FieldWriter<'_> {
    /// Hints that a block will soon be given numbers near `base`.
    #[inline(always)]
    pub(super) fn prefetch<V: Vector>(&self, block: usize, base: u64) {
        for plane in self.planes.iter().take(digits(base)) {
            // Two rows share a cache line.
            for row in plane.get(block - self.first).into_iter().flatten().step_by(2) {
                V::prefetch(row);
            }
        }
    }

    /// Gives `count` cells of a block the numbers from `base` up, in a straight line from `first`.
    #[inline(always)]
    pub(super) fn write_line(
        &mut self,
        block: usize,
        first: Point,
        heading: Side,
        count: usize,
        base: u64,
    ) {
        let block = block - self.first;
        let last = base + count as u64 - 1;
        for (plane, shift) in self.planes.iter_mut().zip([0, u16::BITS, 2 * u16::BITS]) {
            if shift > 0 && last >> shift == 0 {
                return;
            }
            let rows = &mut plane[block];
            let digit = |step: usize| ((base + step as u64) >> shift) as u16;
            match heading {
                Side(1, 0) if count == BLOCK => rows[first.y] = std::array::from_fn(digit),
                Side(-1, 0) if count == BLOCK => {
                    rows[first.y] = std::array::from_fn(|x| digit(BLOCK - 1 - x))
                }
                Side(east, south) => (0..count).for_each(|step| {
                    let along = |from: usize, way: isize| {
                        from.wrapping_add_signed(way * step as isize) % BLOCK
                    };
                    rows[along(first.y, south)][along(first.x, east)] = digit(step);
                }),
            }
        }
    }

    /// Gives each of `cells` in a block `base` plus an offset. `planes` holds the offsets bit by
    /// bit, the highest first. No cell may be written twice.
    #[inline(always)]
    pub(super) fn write<V: Vector, const BITS: usize>(
        &mut self,
        block: usize,
        cells: V,
        base: u64,
        planes: [V; BITS],
    ) {
        let mut rows = used_rows(cells);
        let cells = cells.store();
        let mut bits = [[0; BLOCK]; BITS];
        for (bits, plane) in bits.iter_mut().zip(planes) {
            *bits = plane.store();
        }
        let block = block - self.first;
        let [low, middle, high] = &mut self.planes;
        let low = &mut low[block];
        let each = |digit: u64| V::load(&[digit as u16; BLOCK]);
        // Nearly always, the upper digits are those of the base, and there is at most one.
        let upper = base >> u16::BITS;
        let is_plain = (base + (1 << BITS)) >> u16::BITS == base >> u16::BITS;
        while rows != 0 {
            let y = rows.trailing_zeros() as usize / 2;
            rows &= rows - 1;
            // Each of the vector's rows is now one cell, and is -1 where the cell's bit is set.
            let mut negated = V::zero();
            for plane in &bits {
                negated = negated.add(negated).add(V::unpack(plane[y]));
            }
            // The complement of a negated offset is the offset less 1.
            let chosen = V::unpack(cells[y]);
            let numbers = (negated ^ each(u64::MAX)).add(each(base + 1));
            low[y] = (V::load(&low[y]) | (numbers & chosen)).store();
            if is_plain && upper == 0 {
                continue;
            } else if is_plain && digits(upper) == 1 {
                middle[block][y] = (V::load(&middle[block][y]) | (each(upper) & chosen)).store();
                continue;
            }
            for (x, negated) in negated.store().into_iter().enumerate() {
                let number =
                    (base + u64::from(negated.wrapping_neg())) * u64::from(cells[y] >> x & 1);
                for (plane, shift) in [&mut *middle, &mut *high].into_iter().zip([1, 2]) {
                    if let digit @ 1.. = (number >> (shift * u16::BITS)) as u16 {
                        plane[block][y][x] = digit;
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::store::only;

    #[test]
    fn numbers_past_32_bits_come_back_whole() {
        struct Write<'a>(FieldWriter<'a>, usize);
        impl Kernel for Write<'_> {
            type Output = ();
            fn run<V: Vector>(mut self) {
                let [a, b, c]: [V; 3] = [16, 17, 19].map(|x| only(Point::new(x, 18)));
                self.0.write(self.1, a | b, u32::MAX.into(), [b, b]);
                self.0.write(self.1, c, 1 << 34, []);
                self.0.write_line(self.1, Point::new(5, 2), Side(1, 0), 2, u32::MAX.into());
            }
        }
        let layout = Layout { width: 40, height: 20 };
        let mut field = Field::with_range(layout, 1 << 34).unwrap();
        dispatch(Write(field.writer(), layout.index(Point::new(16, 18))));
        let numbers = [16, 17, 18, 19, 20, 21, 22].map(|x| field.get(Point::new(x, 18)));
        assert_eq!(numbers, [(1 << 32) - 1, (1 << 32) + 2, 0, 1 << 34, 0, (1 << 32) - 1, 1 << 32]);
        let mut row = [0i64; 40];
        field.copy_rows(Frame::of(layout), 18, &mut row);
        assert_eq!(row[16..23], numbers.map(|number| number as i64 - 1));
    }
}
