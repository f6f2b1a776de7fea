//! Counts or measures the regions in one pass down the grid, with the marks of only two strips.
//!
//! Now and then the forest is thinned: each region that the last strip does not reach is finished,
//! and each other keeps one mark.

use super::extent::{Extent, Sums};
use super::forest::{Mark, is_narrow};
use super::link::{Linker, SLACK, Strip};
use super::runs::for_each_run;
use crate::grid::store::Zeroed;
use crate::grid::{Connectivity, Grid, GridError, reserve};
use crate::simd::{Kernel, Vector, dispatch};
use std::marker::PhantomData;

impl Grid {
    /// Counts the regions of open cells.
    ///
    /// Time is close to linear in the size of the grid. Memory is at most about ten bytes a column.
    ///
    /// # Errors
    /// If memory is refused.
    pub fn count_regions(&self, connectivity: Connectivity) -> Result<u64, GridError> {
        Ok(self.sweep::<false>(connectivity)?.count)
    }

    /// Returns the area, the box, the first cell and the centroid of each region, in the order in
    /// which their first cells come when the grid is read row by row.
    ///
    /// Time is close to linear in the size of the grid. Memory is at most 80 bytes a region, and
    /// about 130 a column.
    ///
    /// ```
    /// use floodline::{Connectivity, Grid, Point, Rect};
    ///
    /// let grid: Grid = ".#..
    ///                   .##.".parse()?;
    /// let regions = grid.regions(Connectivity::Four)?;
    /// assert_eq!(regions.len(), 2);
    /// assert_eq!((regions[1].area(), regions[1].first()), (3, Point::new(2, 0)));
    /// assert_eq!(regions[1].bounds(), Rect { x: 2, y: 0, width: 2, height: 2 });
    /// assert_eq!(regions[0].centroid().y, 0.5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If memory is refused.
    pub fn regions(&self, connectivity: Connectivity) -> Result<Vec<Extent>, GridError> {
        let mut table = self.sweep::<true>(connectivity)?.table;
        table.sort_unstable_by_key(Extent::first);
        Ok(table)
    }

    fn sweep<const MEASURE: bool>(
        &self,
        connectivity: Connectivity,
    ) -> Result<Finished, GridError> {
        match (is_narrow(self), connectivity) {
            (true, Connectivity::Four) => dispatch(Sweep::<u32, false, MEASURE>(self, PhantomData)),
            (true, Connectivity::Eight) => dispatch(Sweep::<u32, true, MEASURE>(self, PhantomData)),
            (false, Connectivity::Four) => {
                dispatch(Sweep::<u64, false, MEASURE>(self, PhantomData))
            }
            (false, Connectivity::Eight) => {
                dispatch(Sweep::<u64, true, MEASURE>(self, PhantomData))
            }
        }
    }
}

#[derive(Default)]
struct Finished {
    count: u64,
    /// Only if they are measured, and in no order.
    table: Vec<Extent>,
}

struct Sweep<'a, M, const EIGHT: bool, const MEASURE: bool>(&'a Grid, PhantomData<M>);

impl<M: Mark, const EIGHT: bool, const MEASURE: bool> Kernel for Sweep<'_, M, EIGHT, MEASURE> {
    type Output = Result<Finished, GridError>;

    // It uses no `V`, but the level has instructions that count bits.
    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        // The runs of one row are easier to measure than those of two.
        let (grid, is_tall) = (self.0, EIGHT && !MEASURE);
        let (words, most_runs) = (grid.words_in_row(), grid.width().div_ceil(2));
        // Thinning leaves at most one mark a run, so it is paid for by as many new ones.
        let crowded = 2 * most_runs + 64;
        let mut linker = Linker::<M>::new(crowded + most_runs)?;
        let (mut rows, mut marks) =
            (Zeroed::new(4 * words)?, Zeroed::new(2 * (1 + most_runs + SLACK))?);
        let ((mut upper, mut rows), marks) = (rows.split_at_mut(2 * words), &mut marks[..]);
        let (mut upper_before, mut before) = (0, marks.len() / 2);
        let (mut sums, mut finished) = (Vec::new(), Finished::default());

        for y in (0..grid.height()).step_by(1 + usize::from(is_tall)) {
            let bottom = if is_tall { words } else { 0 };
            grid.read_words(y, &mut rows[..words]);
            if is_tall {
                grid.read_words(y + 1, &mut rows[words..]);
            }
            let above =
                Strip { top: &upper[..words], bottom: &upper[bottom..], before: upper_before };
            let strip = Strip { top: &rows[..words], bottom: &rows[bottom..], before };
            let runs = match is_tall {
                true => linker.link::<EIGHT, true>(above, strip, marks),
                false => linker.link::<EIGHT, false>(above, strip, marks),
            }?;
            let marks = &mut marks[before + 1..][..runs];
            if MEASURE {
                let new = linker.forest.len - sums.len();
                reserve(&mut sums, new)?;
                let mut marks = marks.iter();
                for_each_run(strip.top, |columns| {
                    match sums.get_mut(marks.next().expect("each run has a mark").index()) {
                        Some(sums) => Sums::add_run(sums, y, columns),
                        None => sums.push(Sums::of_run(y, columns)),
                    }
                });
            }
            if linker.forest.len >= crowded {
                finished.thin(&mut linker, marks, &mut sums)?;
            }
            (upper, rows, upper_before, before) = (rows, upper, before, upper_before);
        }
        finished.thin(&mut linker, &mut [], &mut sums)?;
        Ok(finished)
    }
}

impl Finished {
    /// Finishes each region that has none of the `live` marks, and gives the others new marks in
    /// the same order. `sums` has an item for each mark, or is empty.
    fn thin<M: Mark>(
        &mut self,
        linker: &mut Linker<M>,
        live: &mut [M],
        sums: &mut Vec<Sums>,
    ) -> Result<(), GridError> {
        let (roots, numbers) = linker.forest.number_roots();
        // A root's number is never above its mark, and it comes before the rest of its region.
        let mut placed = 0;
        for (mark, number) in
            numbers.iter().map(|number| number.index()).take(sums.len()).enumerate()
        {
            sums[number] =
                if number == placed { sums[mark] } else { sums[number].merged(&sums[mark]) };
            placed += usize::from(number == placed);
        }
        live.iter_mut().for_each(|mark| *mark = numbers[mark.index()]);

        let renamed = &mut numbers[..roots];
        renamed.fill(M::new(0));
        live.iter().for_each(|number| renamed[number.index()] = M::new(1));
        let mut kept = 0;
        for (number, name) in renamed.iter_mut().enumerate() {
            let is_live = std::mem::replace(name, M::new(kept)).index();
            match sums.get(number) {
                Some(&region) if is_live == 1 => sums[kept] = region,
                Some(region) => self.push(region.extent())?,
                None => {}
            }
            kept += is_live;
        }
        live.iter_mut().for_each(|mark| *mark = renamed[mark.index()]);
        sums.truncate(kept);
        linker.forest.grow_to(kept);
        self.count += (roots - kept) as u64;
        Ok(())
    }

    /// The table grows by a quarter at a time, to keep its bound on memory.
    #[inline]
    fn push(&mut self, extent: Extent) -> Result<(), GridError> {
        let len = self.table.len();
        if len == self.table.capacity() {
            let refused =
                |_| GridError::OutOfMemory { bytes: (len + len / 4) * size_of::<Extent>() };
            self.table.try_reserve_exact(len / 4 + 1).map_err(refused)?;
        }
        self.table.push(extent);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Shape;

    /// Only a huge grid takes this path, so it is held to the other on a small one.
    #[test]
    fn wide_marks_measure_as_narrow_ones() {
        let grid = Shape::Random40.grid(139, 99, 1).unwrap();
        let wide = dispatch(Sweep::<u64, false, true>(&grid, PhantomData)).unwrap();
        let narrow = grid.sweep::<true>(Connectivity::Four).unwrap();
        assert_eq!((wide.count, wide.table), (narrow.count, narrow.table));
    }
}
