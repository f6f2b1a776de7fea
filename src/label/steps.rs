//! The questions on a search by steps.

use super::engines::Engines;
use super::searches::Starts;
use crate::base::{GridError, Integer};
use std::fmt;

/// A search by steps that is ready to run. See [`Mask::steps`](super::Mask::steps).
///
/// Each call takes time at most linear in the cells. With a limit, and starts that are cells, it reads
/// only the box around them all, if that is under a sixteenth of the array.
/// In a volume it needs three bits a cell, and
/// room for two fronts. It fails if `out` does not have an item for each cell, or memory is refused.
pub struct Steps<'a> {
    pub(super) engines: Engines<'a>,
    pub(super) starts: Starts<'a>,
    pub(super) limit: u64,
}

impl Steps<'_> {
    /// Leaves each cell unreached that is more than `steps` steps away.
    #[must_use]
    pub fn within(self, steps: u64) -> Self {
        Steps { limit: steps, ..self }
    }

    /// Writes each cell's number of steps from the nearest start.
    ///
    /// A cell that is not reached has every bit set: it is -1 in a signed type, and the greatest
    /// value of an unsigned one. A distance that does not fit the type is an error, which leaves `out`
    /// partly written.
    pub fn distances<T: Integer>(&self, out: &mut [T]) -> Result<(), GridError> {
        self.engines.distances(&self.starts, self.limit, out)
    }

    /// Writes `true` or 1 for each cell that is reached, and `false` or 0 for the rest.
    pub fn fill<T: From<bool> + Copy>(&self, out: &mut [T]) -> Result<(), GridError> {
        self.engines.fill_within(&self.starts, self.limit, out)
    }

    /// Sets the item of each cell that is reached to `value`, and touches no other. So a search that reads
    /// only a box takes little time, however large the array. Any other needs a byte a cell more.
    pub fn paint<T: Copy>(&self, value: T, out: &mut [T]) -> Result<(), GridError> {
        self.engines.paint_within(&self.starts, self.limit, value, out)
    }

    /// Returns whether the search stays in a small part of the array, so that [`Steps::paint`] touches few
    /// of its pages.
    #[doc(hidden)]
    pub fn is_local(&self) -> bool {
        self.engines.near(&self.starts, self.limit).is_some()
    }
}

impl fmt::Debug for Steps<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Steps").field("limit", &self.limit).finish_non_exhaustive()
    }
}
