//! The questions on a mask.

use super::engines::{Engines, MaskStore};
use super::searches::Starts;
use super::steps::Steps;
use super::turning::Turn;
use super::view::{Contents, View};
use crate::base::{Connectivity, GridError, Lattice, Point, Value, Xyz};
use crate::grid::{Grid, Reached};
use crate::runs::Choice;
use crate::source::{NonZero, Source};

/// A [`View`] of a slice in which zero is a wall, and every other value is open.
///
/// A call that takes `out` writes `true` or 1 there for each open cell of its answer, and `false`
/// or 0 for each wall.
pub type Mask<'a, T> = View<MaskCells<'a, T>>;

/// What a mask borrows.
#[derive(Clone, Copy, Debug)]
pub enum MaskCells<'a, T> {
    Slice(NonZero<'a, T>),
    Packed(&'a Grid),
}

impl<T: Value> MaskCells<'_, T> {
    fn store(&self) -> MaskStore<'_> {
        match self {
            MaskCells::Slice(values) => MaskStore::Slice(values),
            MaskCells::Packed(grid) => MaskStore::Packed(grid),
        }
    }
}

impl<T: Value> Contents for MaskCells<'_, T> {
    fn source(&self) -> Source<'_> {
        self.store().source()
    }

    fn as_mask(&self) -> Option<MaskStore<'_>> {
        Some(self.store())
    }

    fn turned<A>(
        &self,
        turn: &Turn,
        ask: impl FnOnce(Source) -> Result<A, GridError>,
    ) -> Result<A, GridError> {
        let MaskCells::Slice(NonZero(values)) = self else {
            unreachable!("a grid is never turned")
        };
        ask(Source::of_mask(&NonZero(&turn.transposer.turned(values)?)))
    }
}

impl<'a> Mask<'a, bool> {
    /// Borrows a grid in place of a slice. Answers are written row by row.
    pub fn of_grid(grid: &'a Grid, connectivity: Connectivity) -> Self {
        let lattice = Lattice::flat(grid.width(), grid.height(), connectivity);
        View::plain(lattice, MaskCells::Packed(grid))
    }
}

/// Searches and cleaning, on a [`Mask`].
impl<'a, T: Value> Mask<'a, T> {
    /// Borrows `values`, which must have an item for each cell of `lattice`.
    pub fn new(lattice: Lattice, values: &'a [T]) -> Result<Self, GridError> {
        lattice.check(values)?;
        Ok(View::plain(lattice, MaskCells::Slice(NonZero(values))))
    }

    /// Returns the cells that can be reached from any of `starts`.
    ///
    /// Its time, and the values that it reads, are in proportion to the ground near those cells.
    ///
    /// ```
    /// use floodline::label::{Lattice, Mask, VolumeConnectivity, Xyz};
    ///
    /// let lattice = Lattice::volume(Xyz::new(3, 1, 2), VolumeConnectivity::Six);
    /// let reached = Mask::new(lattice, &[1, 0, 1, 1, 0, 0])?.fill(&[Xyz::new(0, 0, 0)])?;
    /// assert_eq!(reached.area(), 2);
    /// # Ok::<(), floodline::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If there is no start, one is outside the array or on a wall, or memory is refused.
    pub fn fill(&self, starts: &[Xyz]) -> Result<Reached, GridError> {
        self.check_unwrapped("a fill")?;
        self.check_open(starts)?;
        self.engines().fill(starts)
    }

    /// Returns the regions that hold a cell where `seeds` is not zero. There may be none.
    ///
    /// # Errors
    /// If `seeds` does not have an item for each cell, in the lattice's order, or memory is refused.
    pub fn fill_from_mask<S: Value>(&self, seeds: &[S]) -> Result<Reached, GridError> {
        self.check_unwrapped("a fill")?;
        self.lattice.check(seeds)?;
        self.engines().fill_from_mask(&NonZero(seeds))
    }

    /// Prepares a search by steps from the nearest of `starts`.
    ///
    /// ```
    /// use floodline::label::{Lattice, Mask, VolumeConnectivity, Xyz};
    ///
    /// let lattice = Lattice::volume(Xyz::new(3, 1, 2), VolumeConnectivity::Six);
    /// let mask = Mask::new(lattice, &[1, 0, 1, 1, 1, 1])?;
    /// let mut steps = [0; 6];
    /// mask.steps(&[Xyz::new(0, 0, 0)])?.within(3).distances(&mut steps)?;
    /// assert_eq!(steps, [0, -1, -1, 1, 2, 3]);
    /// # Ok::<(), floodline::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If there is no start, or one is outside the array or on a wall.
    pub fn steps<'s>(&'s self, starts: &'s [Xyz]) -> Result<Steps<'s>, GridError> {
        self.check_unwrapped("a search by steps")?;
        self.check_open(starts)?;
        Ok(Steps { engines: self.engines(), starts: Starts::Cells(starts), limit: u64::MAX })
    }

    /// Prepares a search by steps from the open cells where `seeds` is not zero. There may be none.
    ///
    /// # Errors
    /// If `seeds` does not have an item for each cell, in the lattice's order.
    pub fn steps_from_mask<'s, S: Value>(&'s self, seeds: &'s [S]) -> Result<Steps<'s>, GridError> {
        self.check_unwrapped("a search by steps")?;
        self.lattice.check(seeds)?;
        let starts = Starts::Seeds(Box::new(NonZero(seeds)));
        Ok(Steps { engines: self.engines(), starts, limit: u64::MAX })
    }

    /// Returns a shortest path by steps with both of its ends, or `None` if there is no way. It does
    /// not depend on the order in memory.
    ///
    /// Time is at most linear in the cells. A volume needs four bits a cell.
    ///
    /// # Errors
    /// If `from` or `to` is outside the array or on a wall, or memory is refused.
    pub fn path(&self, from: Xyz, to: Xyz) -> Result<Option<Vec<Xyz>>, GridError> {
        self.check_unwrapped("a path")?;
        self.check_open(&[from, to])?;
        self.engines().path(from, to)
    }

    /// Writes the mask with each region of walls opened that does not touch the edge. The lattice's
    /// connectivity joins the walls.
    pub fn fill_holes<O: From<bool> + Copy + Send>(&self, out: &mut [O]) -> Result<(), GridError> {
        self.fill_holes_up_to(u64::MAX, out)
    }

    /// As [`Mask::fill_holes`], but only for holes of at most `max_area` cells.
    pub fn fill_holes_up_to<O: From<bool> + Copy + Send>(
        &self,
        max_area: u64,
        out: &mut [O],
    ) -> Result<(), GridError> {
        if let MaskCells::Slice(NonZero(values)) = self.contents
            && self.engines().is_all_edge()
        {
            self.lattice.check(out)?;
            for (out, &value) in out.iter_mut().zip(values) {
                *out = (value != T::default()).into();
            }
            return Ok(());
        }
        self.clean(Choice::NoHole(max_area), out)
    }

    /// Writes the regions that do not touch the edge.
    pub fn clear_border<O: From<bool> + Copy + Send>(
        &self,
        out: &mut [O],
    ) -> Result<(), GridError> {
        self.clean(Choice::Inside, out)
    }

    /// Writes the regions of at least `min_area` cells.
    pub fn remove_small<O: From<bool> + Copy + Send>(
        &self,
        min_area: u64,
        out: &mut [O],
    ) -> Result<(), GridError> {
        self.clean(Choice::AtLeast(min_area), out)
    }

    /// Writes the `count` largest regions. Of equal ones, that with the lower label is kept.
    pub fn keep_largest<O: From<bool> + Copy + Send>(
        &self,
        count: u64,
        out: &mut [O],
    ) -> Result<(), GridError> {
        self.clean(Choice::Largest(count), out)
    }

    /// Packs a 2-D mask, for paths, distances and the other questions of a [`Grid`]. That has the cells
    /// alone, and no settings.
    ///
    /// # Errors
    /// If it is a volume, or as [`Grid::new`].
    pub fn to_grid(&self) -> Result<Grid, GridError> {
        match self.contents {
            MaskCells::Slice(_) => Ok(self.engines().grid()?.into_owned()),
            MaskCells::Packed(grid) => grid.try_clone(),
        }
    }

    fn clean<O: From<bool> + Copy + Send>(
        &self,
        choice: Choice,
        out: &mut [O],
    ) -> Result<(), GridError> {
        self.lattice.check(out)?;
        self.engines().clean(choice)?.copy_to_slice(out)
    }

    fn check_open(&self, starts: &[Xyz]) -> Result<(), GridError> {
        for &cell in starts {
            let index = self.lattice.checked_index(cell)?;
            let is_open = match self.contents {
                MaskCells::Slice(NonZero(values)) => values[index] != T::default(),
                MaskCells::Packed(grid) => grid.is_open(Point::new(cell.x, cell.y)),
            };
            if !is_open {
                return Err(GridError::OnBackground { cell });
            }
        }
        if starts.is_empty() { Err(GridError::NoStart) } else { Ok(()) }
    }

    pub(super) fn engines(&self) -> Engines<'_> {
        self.engines_on(self.contents.store())
    }
}
