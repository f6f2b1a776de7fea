//! Cleans a mask: fills its holes, or drops its small regions.

use super::forest::Mark;
use super::labels::{Either, with_runs};
use super::run_labels::RunLabels;
use super::runs::{clear, for_each_run};
use crate::grid::store::Zeroed;
use crate::grid::{Connectivity, Grid, GridError};
use crate::simd::{Kernel, Vector, dispatch};

impl Grid {
    /// Returns the grid with each region of walls opened that does not touch the edge.
    /// `connectivity` joins the walls.
    ///
    /// Time is linear in the size of the grid. Memory is two more bits a cell.
    ///
    /// ```
    /// use floodline::{Connectivity, Grid};
    ///
    /// let grid: Grid = "#..
    ///                   .#.
    ///                   ...".parse()?;
    /// assert_eq!(grid.fill_holes(Connectivity::Four)?.to_string(), "#..\n...\n...\n");
    /// assert_eq!(grid.fill_holes(Connectivity::Eight)?, grid);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If memory is refused.
    pub fn fill_holes(&self, connectivity: Connectivity) -> Result<Grid, GridError> {
        let mut walls = Grid::new(self.width(), self.height())?;
        walls.blocks.copy_from_slice(&self.blocks[..self.layout.len()]);
        walls.invert();
        let mut outside = walls.fill_from_edge(connectivity)?;
        outside.invert();
        Ok(outside)
    }

    /// Returns the grid with just the regions of at least `min_area` cells.
    ///
    /// The cost is about that of [`Grid::labels`], and eight bytes a region.
    ///
    /// # Errors
    /// If memory is refused.
    pub fn remove_small(
        &self,
        min_area: u64,
        connectivity: Connectivity,
    ) -> Result<Grid, GridError> {
        self.sift(connectivity, &|areas| {
            areas.iter_mut().filter(|area| **area < min_area).for_each(|area| *area = 0);
            Ok(())
        })
    }

    /// Returns the grid with just its `count` largest regions. Of equal ones, the earlier is kept.
    ///
    /// The cost is about that of [`Grid::labels`], and sixteen bytes a region.
    ///
    /// ```
    /// use floodline::{Connectivity, Grid};
    ///
    /// let grid: Grid = ".#..#..".parse()?;
    /// assert_eq!(grid.keep_largest(1, Connectivity::Four)?.to_string(), "##..###\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If memory is refused.
    pub fn keep_largest(&self, count: u64, connectivity: Connectivity) -> Result<Grid, GridError> {
        self.sift(connectivity, &|areas| {
            if count >= areas.len() as u64 {
                return Ok(());
            }
            let mut ranked = Zeroed::new(areas.len())?;
            ranked.copy_from_slice(areas);
            let (kept, &mut cut, _) =
                ranked.select_nth_unstable_by(count as usize, |a, b| b.cmp(a));
            let mut ties = kept.iter().filter(|&&area| area == cut).count();
            for area in areas.iter_mut().filter(|area| **area <= cut) {
                if *area == cut && ties > 0 {
                    ties -= 1;
                } else {
                    *area = 0;
                }
            }
            Ok(())
        })
    }

    fn sift(&self, connectivity: Connectivity, choose: Choose<'_>) -> Result<Grid, GridError> {
        with_runs!(self.labels(connectivity)?, |labels| dispatch(Sift(labels, choose)))
    }
}

/// Gets each region's area, in order, and sets those to 0 that are to be dropped.
type Choose<'a> = &'a dyn Fn(&mut [u64]) -> Result<(), GridError>;

struct Sift<'a, M: Mark>(&'a RunLabels<M>, Choose<'a>);

impl<M: Mark> Kernel for Sift<'_, M> {
    type Output = Result<Grid, GridError>;

    // It uses no `V`, but the level has instructions that count bits.
    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Sift(labels, choose) = self;
        let mut sifted = Grid::new(labels.layout.width, labels.layout.height)?;
        let (mut areas, mut words) =
            (Zeroed::new(labels.count as usize + 1)?, Zeroed::new(sifted.words_in_row())?);
        let (areas, words): (&mut [u64], _) = (&mut areas, &mut words[..]);
        for y in 0..sifted.height() {
            let row = labels.row(y);
            for_each_run(row.cells, |columns| {
                areas[row.label(columns.start).index()] += columns.len() as u64
            });
        }
        choose(&mut areas[1..])?;
        for y in 0..sifted.height() {
            let row = labels.row(y);
            words.copy_from_slice(row.cells);
            for_each_run(row.cells, |columns| {
                if areas[row.label(columns.start).index()] == 0 {
                    clear(words, columns);
                }
            });
            sifted.write_words(y, words);
        }
        Ok(sifted)
    }
}
