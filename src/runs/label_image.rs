//! The number of each cell's region, in an array of any kind.

use super::Axes;
use super::slab::Slab;
use crate::base::Xyz;
use std::fmt;

/// The number of each cell's region, from 1 in index order, and 0 on the background. From
/// [`ClassImage::relabel`](crate::label::ClassImage::relabel), a region is all the cells of a class.
///
/// It measures and copies itself with as many workers as made it.
#[derive(Clone)]
pub struct LabelImage {
    pub(super) axes: Axes,
    pub(super) slabs: Vec<Slab>,
    pub(super) count: usize,
    /// Whether each of its axes wraps.
    pub(super) wrap: [bool; 3],
    /// Whether the cells of each label are one region.
    pub(super) are_connected: bool,
}

impl LabelImage {
    /// Returns the number of regions, which is also the greatest label, in constant time.
    pub fn count(&self) -> u64 {
        self.count as u64
    }

    /// Returns the label of `cell` in constant time. It is 0 outside the array.
    pub fn get(&self, cell: Xyz) -> u64 {
        self.axes.lattice.index_of(cell).map_or(0, |index| self.label_at(index) as u64)
    }

    /// That of a cell of the slice.
    #[inline]
    pub(crate) fn label_at(&self, cell: usize) -> usize {
        let slab = self.slab_at(cell);
        slab.number(slab.piece_at(cell))
    }

    #[inline]
    pub(super) fn slab_at(&self, cell: usize) -> &Slab {
        &self.slabs[self.slabs.partition_point(|slab| slab.cells.end <= cell)]
    }

    /// Returns the number of cells along each axis.
    pub(crate) fn size(&self) -> Xyz {
        self.axes.lattice.size()
    }

    /// The label in column `x` of row `y`, where there is one slab of padded rows.
    #[inline]
    pub(crate) fn get_in_row(&self, x: usize, y: usize) -> u64 {
        self.slabs[0].pieces.get(x, y) as u64
    }
}

/// Labels are equal if their arrays have the same size, and each cell the same label.
impl PartialEq for LabelImage {
    fn eq(&self, other: &LabelImage) -> bool {
        let [own, others] = [self, other].map(|labels| labels.axes.lattice);
        own.size() == others.size() && own.cells().all(|cell| self.get(cell) == other.get(cell))
    }
}

impl Eq for LabelImage {}

impl fmt::Debug for LabelImage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LabelImage").field("count", &self.count()).finish_non_exhaustive()
    }
}
