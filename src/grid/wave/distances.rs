//! How many steps is each cell from the nearest start?
//!
//! Writing each cell as the front reaches it costs more than the search. So while a block is
//! awake, every free cell counts the levels, and stops when it is reached. A Gray code changes one
//! bit a count, so one xor advances all 256 counters. The numbers are written out a row at a time
//! when the block sleeps.
//!
//! ```text
//!     count    1  2  3  4  5  6  7
//!     plane    0  1  0  2  0  1  0     gray[plane] ^= free
//! ```

use super::search::{Recorder, search};
use crate::grid::store::{Field, FieldWriter};
use crate::grid::{Connectivity, Grid, GridError, Point};
use crate::simd::Vector;
use std::fmt;

/// Each cell's distance from the nearest start. See [`Grid::distances`].
#[derive(Clone)]
pub struct Distances {
    /// The distance plus 1, so that a cell that was never written reads as not reached.
    pub(crate) field: Field,
    max: u64,
}

impl Grid {
    /// Returns each cell's distance, in steps, from the nearest of `starts`.
    ///
    /// Time is linear in the size of the grid. Memory is a little over four bytes a cell.
    ///
    /// ```
    /// use floodline::{Connectivity, Grid, Point};
    ///
    /// let grid: Grid = "..#.
    ///                   ...#".parse()?;
    /// let distances = grid.distances(&[Point::new(0, 0)], Connectivity::Four)?;
    /// assert_eq!(distances.get(Point::new(1, 1)), Some(2));
    /// assert_eq!(distances.get(Point::new(3, 0)), None);
    /// assert_eq!(distances.max(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no start, one is outside the grid or on a wall, or memory is refused.
    pub fn distances(
        &self,
        starts: &[Point],
        connectivity: Connectivity,
    ) -> Result<Distances, GridError> {
        self.check_starts(starts)?;
        let mut field = Field::new(self.layout)?;
        let max = search(self, starts, None, connectivity, field.writer())?;
        Ok(Distances { field, max: max.unwrap_or_default() })
    }

    /// Returns [`Distances::max`] without keeping the distances, in three more bits a cell.
    ///
    /// # Errors
    /// As [`Grid::distances`].
    pub fn max_distance(
        &self,
        starts: &[Point],
        connectivity: Connectivity,
    ) -> Result<u64, GridError> {
        self.check_starts(starts)?;
        Ok(search(self, starts, None, connectivity, ())?.unwrap_or_default())
    }

    fn check_starts(&self, starts: &[Point]) -> Result<(), GridError> {
        if starts.is_empty() {
            return Err(GridError::NoStart);
        }
        starts.iter().try_for_each(|&start| self.check_open(start))
    }
}

/// How many distances a block has taken since `base`, counted for all of its cells at once.
pub(super) struct Counters<V> {
    base: u64,
    /// The cells that were free at `base`.
    free: V,
    /// Each cell's count as a Gray code, a bit to a plane, the lowest first.
    gray: [V; COUNTER_BITS],
}

/// A front crosses an open block in 31 steps.
const COUNTER_BITS: usize = 5;

impl Recorder for FieldWriter<'_> {
    type Notes<V: Vector> = Counters<V>;

    #[inline(always)]
    fn wake<V: Vector>(&self, block: usize, free: V, distance: u64) -> Counters<V> {
        self.prefetch::<V>(block);
        Counters { base: distance, free, gray: [V::zero(); COUNTER_BITS] }
    }

    #[inline(always)]
    fn step<V: Vector>(
        &mut self,
        counters: &mut Counters<V>,
        block: usize,
        _: V,
        free: V,
        distance: u64,
    ) {
        let count = distance - counters.base + 1;
        if let Some(plane) = counters.gray.get_mut(count.trailing_zeros() as usize) {
            *plane = *plane ^ free;
        } else {
            self.sleep(counters, block, free);
            *counters = self.wake(block, free, distance + 1);
        }
    }

    #[inline(always)]
    fn sleep<V: Vector>(&mut self, counters: &Counters<V>, block: usize, free: V) {
        let (mut binary, mut bit) = ([V::zero(); COUNTER_BITS], V::zero());
        for (plane, &gray) in binary.iter_mut().zip(counters.gray.iter().rev()) {
            bit = bit ^ gray;
            *plane = bit;
        }
        self.write(block, counters.free ^ free, counters.base + 1, binary);
    }
}

impl Distances {
    /// Returns the distance of `point` in constant time, or `None` if it was not reached.
    #[inline]
    pub fn get(&self, point: Point) -> Option<u64> {
        self.field.get(point).checked_sub(1)
    }

    /// Returns the greatest distance of any cell that was reached, in constant time.
    pub fn max(&self) -> u64 {
        self.max
    }
}

impl fmt::Debug for Distances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Distances").field("max", &self.max).finish_non_exhaustive()
    }
}
