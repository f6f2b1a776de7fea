//! The answer to a search over costs.

use crate::base::{GridError, Lattice, Xyz};
use crate::costs::Ways;
use std::fmt;

/// Each cell's least cost from any start, and a way that has it. See [`Costs::field`](super::Costs::field).
///
/// It borrows nothing. Beside its totals it holds a copy of the costs, and a bit a cell. The first way
/// that crosses free ground adds a byte and a half a cell, and takes time linear in the cells.
pub struct CostField {
    pub(super) lattice: Lattice,
    pub(super) ways: Ways,
}

impl CostField {
    /// Returns each cell's total, in the lattice's order. It is infinite where a cell is not reached.
    pub fn totals(&self) -> &[f64] {
        self.ways.totals()
    }

    /// Returns the total of one cell, or `None` if it is not reached, or is outside the array.
    pub fn total(&self, cell: Xyz) -> Option<f64> {
        let total = self.totals()[self.lattice.index_of(cell)?];
        (total < f64::INFINITY).then_some(total)
    }

    /// Returns a cheapest way from a start to `cell`, with both of its ends, or `None` if the cell is not
    /// reached. It never meets a cell twice, and does not depend on the order in memory.
    ///
    /// # Errors
    /// If `cell` is outside the array, or memory is refused.
    pub fn path(&self, cell: Xyz) -> Result<Option<Vec<Xyz>>, GridError> {
        let index = self.lattice.checked_index(cell)?;
        self.total(cell).map(|_| self.ways.path(index)).transpose()
    }

    /// Writes the start at which each cell's [way](CostField::path) begins, or -1 if it has none. A start
    /// is given as its place in index order, whatever the order in memory.
    ///
    /// # Errors
    /// If `out` does not have an item for each cell, or memory is refused.
    pub fn nearest(&self, out: &mut [i64]) -> Result<(), GridError> {
        self.lattice.check(out)?;
        self.ways.nearest(out)
    }
}

impl fmt::Debug for CostField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CostField").field("lattice", &self.lattice).finish_non_exhaustive()
    }
}
