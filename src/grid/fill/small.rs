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

use crate::grid::store::{BLOCK, SMALL_SIDE, only};
use crate::grid::{Connectivity, Grid, Point};
use crate::simd::{Kernel, Rows, Vector, dispatch};

/// Rows in the order of the four vectors, each as its low and its high half.
#[derive(Clone, Copy)]
pub(super) struct Dealt([Rows; 4]);

impl Dealt {
    pub(super) fn in_order(self) -> [u32; SMALL_SIDE] {
        std::array::from_fn(|y| {
            let [low, high] = self.0[y % 4].as_chunks().0[y / 4];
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
        // A block that the grid lacks is read from the margin.
        let left = grid.layout.index(Point::new(0, 0));
        let stride = grid.layout.stride();
        let right = if grid.width() > BLOCK { [left + 1, left + 1 + stride] } else { [0; 2] };
        let [left_ab, left_cd] = dealt_twice::<V>(&grid.blocks, [left, left + stride]);
        let [right_ab, right_cd] = dealt_twice::<V>(&grid.blocks, right);
        // Gathering a left and a right half puts them side by side, as wide rows.
        let ab = V::gather([left_ab, right_ab]);
        let cd = V::gather([left_cd, right_cd]);
        let open = [ab[0], ab[1], cd[0], cd[1]];

        let seed: V = only(Point::new(start.x, start.y / 4 * 2 + start.x / BLOCK));
        let mut rows = [seed; 4];
        for (vector, rows) in rows.iter_mut().enumerate() {
            *rows = seed & V::load(&[0u16.wrapping_sub((start.y % 4 == vector).into()); BLOCK]);
        }
        loop {
            // A wide row is two of the vector's own, so a shift by 2 moves one lane. Across the
            // middle of a vector that is slow, so every other round stays within the halves.
            let before =
                round::<V, EIGHT>(rows, [rows[3].halves_south().halves_south(), V::zero()], open);
            rows = round::<V, EIGHT>(before, [before[3].south(2), before[0].north(2)], open);
            let [a, b, c, d] = rows;
            if !((a ^ before[0]) | (b ^ before[1]) | (c ^ before[2]) | (d ^ before[3])).any() {
                let area = a.count() + b.count() + c.count() + d.count();
                return (area, Dealt([a.store(), b.store(), c.store(), d.store()]));
            }
        }
    }
}

/// Steps each vector once. `above` lies above the first one's rows, and `below` under the last's.
#[inline(always)]
fn round<V: Vector, const EIGHT: bool>(
    [a, b, c, d]: [V; 4],
    [above, below]: [V; 2],
    open: [V; 4],
) -> [V; 4] {
    let a = step::<V, EIGHT>(a, above | b, open[0]);
    let c = step::<V, EIGHT>(c, b | d, open[2]);
    let below = below | a.halves_north().halves_north();
    [a, step::<V, EIGHT>(b, a | c, open[1]), c, step::<V, EIGHT>(d, c | below, open[3])]
}

/// The 32 rows of two blocks, by their remainder on division by 4: 0 and 1, then 2 and 3.
#[inline(always)]
fn dealt_twice<V: Vector>(blocks: &[Rows], [top, bottom]: [usize; 2]) -> [V; 2] {
    V::deal(V::deal([V::load(&blocks[top]), V::load(&blocks[bottom])]))
}

/// Seeds rows from the rows `around` them, then runs east to the wall and up to three cells west.
#[inline(always)]
fn step<V: Vector, const EIGHT: bool>(cells: V, around: V, open: V) -> V {
    let around = if EIGHT { around | around.wide_add(around) | around.wide_west() } else { around };
    let cells = (cells | cells.wide_west() | around) & open;
    let farther_west = cells.wide_west().wide_west() & (open & open.wide_west());
    cells | open.without(open.wide_add(cells)) | farther_west
}
