//! The watershed.

use crate::base::{GridError, Integer, Lattice, Number, Value, WORD, Zeroed, places, push, zeros};
use crate::source::{CellSource, NonZero, pack};
use crate::spread::{Marked, flood};
use std::fmt;

/// A slice of heights, which a watershed floods. They are compared exactly.
///
/// ```
/// use floodline::{Connectivity, label::{Lattice, Terrain}};
///
/// let ridge = Terrain::new(Lattice::flat(6, 1, Connectivity::Four), &[0.0, 1.0, 2.0, 3.0, 9.0, 4.0])?;
/// let mut basins = [0; 6];
/// ridge.watershed(&[5, 0, 0, 0, 0, 7], &mut basins)?;
/// assert_eq!(basins, [5, 5, 5, 5, 5, 7]);
/// # Ok::<(), floodline::GridError>(())
/// ```
pub struct Terrain<'a> {
    lattice: Lattice,
    heights: Box<dyn Heights + 'a>,
    mask: Option<Box<dyn CellSource + Send + 'a>>,
}

/// Heights, whatever their type.
trait Heights: Send + Sync {
    fn look_up(&self, cells: &mut [Marked]);
    /// Those bits of `cells` whose heights are NaN.
    fn nans(&self, cells: &[u64]) -> Result<Vec<u64>, GridError>;
}

impl<T: Value> Heights for &[T] {
    fn look_up(&self, cells: &mut [Marked]) {
        for marked in cells {
            marked.height = self[marked.cell].rank();
        }
    }

    fn nans(&self, cells: &[u64]) -> Result<Vec<u64>, GridError> {
        let mut nans = zeros(cells.len())?;
        pack(self, 0..self.len(), &mut nans, Number::is_nan);
        for (nans, cells) in nans.iter_mut().zip(cells) {
            *nans &= cells;
        }
        Ok(nans)
    }
}

impl<'a> Terrain<'a> {
    /// Borrows `heights`, which must have an item for each cell of `lattice`.
    pub fn new<T: Value>(lattice: Lattice, heights: &'a [T]) -> Result<Self, GridError> {
        lattice.check(heights)?;
        Ok(Terrain { lattice, heights: Box::new(heights), mask: None })
    }

    /// Keeps the flood to where `mask` is not zero. It must have an item for each cell.
    pub fn inside<T: Value>(self, mask: &'a [T]) -> Result<Self, GridError> {
        self.lattice.check(mask)?;
        Ok(Terrain { mask: Some(Box::new(NonZero(mask))), ..self })
    }

    /// Writes each cell's marker, or 0 where none reaches it.
    ///
    /// The nonzero cells of `markers` that are inside the mask join a queue in index order, each at its
    /// own height. Then, again and again, the lowest leaves the queue, and of equals the one that came
    /// first. Its neighbours inside the mask that have no marker yet take its marker, in index order,
    /// and join the queue at their own height or at its, whichever is greater.
    ///
    /// So the answer does not depend on the order in memory. Time is linear in the cells. Memory is two
    /// bits a cell, and up to about 100 bytes for each cell that waits in the queue.
    ///
    /// # Errors
    /// If a slice does not have an item for each cell, a height inside the mask is NaN, or memory is
    /// refused. `out` may then be partly written.
    pub fn watershed<M: Integer + Value>(
        &self,
        markers: &[M],
        out: &mut [M],
    ) -> Result<(), GridError> {
        self.lattice.check(markers)?;
        self.lattice.check(out)?;
        let (mut free, mut starts) = self.prepare(&NonZero(markers))?;
        for start in &mut starts {
            start.marker = markers[start.cell].key();
        }
        out.fill(M::default());
        flood(self.lattice, &mut free, starts, &mut |cells| {
            for marked in &*cells {
                out[marked.cell] = M::narrow(marked.marker);
            }
            self.heights.look_up(cells);
        })
    }

    /// A bit for each cell inside the mask that has no marker, and those that have one.
    fn prepare(&self, markers: &dyn CellSource) -> Result<(Zeroed<u64>, Vec<Marked>), GridError> {
        let len = self.lattice.cell_count();
        let mut free = Zeroed::new(len.div_ceil(WORD))?;
        match &self.mask {
            Some(mask) => mask.read(0..len, &mut free),
            None => free.fill(u64::MAX),
        }
        if let Some(cell) = self.lattice.order().first_cell(places(&self.heights.nans(&free)?)) {
            return Err(GridError::NanHeight { cell });
        }
        let mut marked = zeros(free.len())?;
        markers.read(0..len, &mut marked);
        for (free, marked) in free.iter_mut().zip(&mut marked) {
            *marked &= *free;
            *free &= !*marked;
        }
        let mut starts = Vec::new();
        for cell in places(&marked) {
            push(&mut starts, Marked { cell, height: 0, marker: 0 })?;
        }
        Ok((free, starts))
    }
}

impl fmt::Debug for Terrain<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terrain").field("lattice", &self.lattice).finish_non_exhaustive()
    }
}
