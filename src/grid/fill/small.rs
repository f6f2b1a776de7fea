//! Fills a grid of up to 32 x 32 as a single block, in four vectors, with no work list.
//!
//! The rows are dealt out like cards, so the rows above and below a vector's are the same lanes
//! of the vectors before and after it. Only the step from the last vector to the first is a shift:
//!
//! ```text
//!     vector 0   rows 0 4  8 ...
//!     vector 1   rows 1 5  9 ...
//!     vector 2   rows 2 6 10 ...
//!     vector 3   rows 3 7 11 ...
//! ```

use crate::grid::store::{BLOCK, SMALL_SIDE};
use crate::grid::{Connectivity, Grid, Point};
use crate::simd::{Kernel, Rows, Vector, dispatch};

/// Rows in the order of the four vectors, each as its low and its high half.
#[derive(Clone, Copy, Default)]
pub(super) struct Dealt([Rows; 4]);

impl Dealt {
    #[inline(always)]
    fn row(&mut self, y: usize) -> &mut [u16; 2] {
        &mut self.0[y % 4].as_chunks_mut().0[y / 4 % 8]
    }

    pub(super) fn in_order(mut self) -> [u32; SMALL_SIDE] {
        std::array::from_fn(|y| {
            let [low, high] = *self.row(y);
            u32::from(low) + (u32::from(high) << BLOCK)
        })
    }
}

impl Grid {
    #[inline]
    pub(super) fn is_small(&self) -> bool {
        self.width() <= SMALL_SIDE && self.height() <= SMALL_SIDE
    }
}

/// Returns the area and the cells reached from `start`, an open cell of a small grid.
#[inline]
pub(super) fn fill(grid: &Grid, start: Point, connectivity: Connectivity) -> (u64, Dealt) {
    match connectivity {
        Connectivity::Four => dispatch(Fill::<false>(grid, start)),
        Connectivity::Eight => dispatch(Fill::<true>(grid, start)),
    }
}

struct Fill<'a, const EIGHT: bool>(&'a Grid, Point);

impl<const EIGHT: bool> Kernel for Fill<'_, EIGHT> {
    type Output = (u64, Dealt);

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Fill(grid, start) = self;
        let (mut open, mut seed) = (Dealt::default(), Dealt::default());
        let blocks: &[Rows] = &grid.blocks;
        for top in [0, BLOCK] {
            // A block that the grid lacks is read from the margin.
            let left = grid.layout.index(Point::new(0, top));
            let right = if grid.width() > BLOCK { left + 1 } else { 0 };
            let (left, right) = (&blocks[left], &blocks[right]);
            for y in 0..BLOCK {
                *open.row(top + y) = [left[y], right[y]];
            }
        }
        seed.row(start.y)[start.x / BLOCK % 2] = 1 << (start.x % BLOCK);

        let open =
            [V::load(&open.0[0]), V::load(&open.0[1]), V::load(&open.0[2]), V::load(&open.0[3])];
        let [mut a, mut b, mut c, mut d] =
            [V::load(&seed.0[0]), V::load(&seed.0[1]), V::load(&seed.0[2]), V::load(&seed.0[3])];
        loop {
            let before = [a, b, c, d];
            // A wide row is two of the vector's own, so a shift by 2 moves one lane.
            a = step::<V, EIGHT>(a, d.south(2) | b, open[0]);
            c = step::<V, EIGHT>(c, b | d, open[2]);
            b = step::<V, EIGHT>(b, a | c, open[1]);
            d = step::<V, EIGHT>(d, c | a.north(2), open[3]);
            if !((a ^ before[0]) | (b ^ before[1]) | (c ^ before[2]) | (d ^ before[3])).any() {
                let area = a.count() + b.count() + c.count() + d.count();
                return (area, Dealt([a.store(), b.store(), c.store(), d.store()]));
            }
        }
    }
}

/// Seeds rows from the rows `around` them, then runs east to the wall and steps west once.
#[inline(always)]
fn step<V: Vector, const EIGHT: bool>(cells: V, around: V, open: V) -> V {
    let around = if EIGHT { around | around.wide_add(around) | around.wide_west() } else { around };
    let cells = (cells | cells.wide_west() | around) & open;
    cells | open.without(open.wide_add(cells)) | (cells.wide_west() & open)
}
