//! How the cells of a slice lie, and which are neighbours.

use super::{Connectivity, GridError, Xyz, check_length};

/// The most cells that a grid has, or an array that floodline makes for its own work.
pub(crate) const MAX_CELLS: u64 = 1 << 34;

/// Which cells of a volume are neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VolumeConnectivity {
    /// Those that share a face.
    Six,
    /// Those that share a face or an edge.
    Eighteen,
    /// Those that share a face, an edge or a corner.
    TwentySix,
}

/// The size of an array, the order of its cells in a slice, and which of them are neighbours.
///
/// In the slice `x` changes fastest and `z` slowest, unless it is in
/// [Fortran order](Lattice::in_fortran_order). So a NumPy index is `[z, y, x]`. A side may be 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lattice {
    /// Along `x`, `y` and `z`, as every array of three here is unless it says otherwise.
    pub(crate) sides: [usize; 3],
    /// 2 or 3. A volume of one slice has every cell on its edge, and a 2-D array does not.
    pub(crate) dimensions: usize,
    /// Along how many axes at once a neighbour may lie one cell away.
    pub(crate) reach: usize,
    pub(crate) is_fortran: bool,
}

impl Lattice {
    /// Describes a 2-D array. Each of its cells has a `z` of 0.
    pub fn flat(width: usize, height: usize, connectivity: Connectivity) -> Lattice {
        let reach = connectivity as usize + 1;
        Lattice { sides: [width, height, 1], dimensions: 2, reach, is_fortran: false }
    }

    /// Describes a volume. `x` is the last axis of a NumPy or `ndarray` shape, for which there is
    /// [`Lattice::from_shape_3d`].
    pub fn volume(size: Xyz, connectivity: VolumeConnectivity) -> Lattice {
        let reach = connectivity as usize + 1;
        Lattice { sides: size.into_array(), dimensions: 3, reach, is_fortran: false }
    }

    /// Describes a 2-D array by its shape in NumPy's and `ndarray`'s order: rows, then columns.
    pub fn from_shape_2d(shape: impl Into<[usize; 2]>, connectivity: Connectivity) -> Lattice {
        let [height, width] = shape.into();
        Lattice::flat(width, height, connectivity)
    }

    /// Describes a volume by its shape in that order: slices, rows, then columns.
    ///
    /// ```
    /// use floodline::label::{Lattice, VolumeConnectivity::Six, Xyz};
    ///
    /// let volume = ndarray::Array3::<u8>::zeros((2, 3, 4));
    /// let lattice = Lattice::from_shape_3d(volume.dim(), Six);
    /// assert_eq!((lattice.size(), lattice.cell_count()), (Xyz::new(4, 3, 2), 24));
    /// ```
    pub fn from_shape_3d(
        shape: impl Into<[usize; 3]>,
        connectivity: VolumeConnectivity,
    ) -> Lattice {
        let [z, y, x] = shape.into();
        Lattice::volume(Xyz { x, y, z }, connectivity)
    }

    /// Describes the same array, in a slice where `z` changes fastest and `x` slowest.
    #[must_use]
    pub fn in_fortran_order(self) -> Lattice {
        Lattice { is_fortran: true, ..self }
    }

    /// Returns the number of cells along each axis.
    pub fn size(&self) -> Xyz {
        Xyz::from_array(self.sides)
    }

    /// Returns the number of cells, which is the length of each slice that a call takes. It is
    /// `usize::MAX` if there are more.
    pub fn cell_count(&self) -> usize {
        self.len().try_into().unwrap_or(usize::MAX)
    }

    /// Returns where `cell` lies in a slice, or `None` if it is outside the array.
    pub fn index_of(&self, cell: Xyz) -> Option<usize> {
        let at = cell.into_array();
        self.fastest_first().iter().try_rfold(0usize, |index, &axis| {
            let inside = Some(at[axis]).filter(|&at| at < self.sides[axis])?;
            index.checked_mul(self.sides[axis])?.checked_add(inside)
        })
    }

    /// The cell at a place of the slice.
    pub(crate) fn cell_at(&self, index: usize) -> Xyz {
        let (mut cell, mut left) = ([0; 3], index);
        for axis in self.fastest_first() {
            (cell[axis], left) = (left % self.sides[axis], left / self.sides[axis]);
        }
        Xyz::from_array(cell)
    }

    /// Of some places of the slice, in rising order, the cell that comes first in index order.
    pub(crate) fn first_cell(&self, places: impl Iterator<Item = usize>) -> Option<Xyz> {
        let mut cells = places.map(|index| self.cell_at(index));
        if self.is_fortran { cells.min_by_key(|at| (at.z, at.y, at.x)) } else { cells.next() }
    }

    /// Copies `from`, which lies as this lattice does, to `to` in the other order.
    pub(crate) fn turn<T: Copy>(&self, from: &[T], to: &mut [T]) {
        let turned = self.turned();
        for (index, item) in to.iter_mut().enumerate() {
            *item = from[self.index_of(turned.cell_at(index)).expect("they have one size")];
        }
    }

    /// The same array in the other order.
    pub(crate) fn turned(&self) -> Lattice {
        Lattice { is_fortran: !self.is_fortran, ..*self }
    }

    /// The connectivity within one slice.
    pub(crate) fn in_slice(&self) -> Connectivity {
        if self.reach == 1 { Connectivity::Four } else { Connectivity::Eight }
    }

    pub(crate) fn fastest_first(&self) -> [usize; 3] {
        if self.is_fortran { [2, 1, 0] } else { [0, 1, 2] }
    }

    /// The fastest first, but those of length 1 last, where they cost nothing.
    pub(crate) fn long_axes_first(&self) -> [usize; 3] {
        let mut axes = self.fastest_first();
        axes.sort_by_key(|&axis| self.sides[axis] == 1);
        axes
    }

    /// The axes along a row, down a layer and through the layers. With only two that are longer than
    /// 1, a layer is one row.
    pub(crate) fn in_layers(&self) -> [usize; 3] {
        let [row, middle, last] = self.long_axes_first();
        if self.sides[last] == 1 { [row, last, middle] } else { [row, middle, last] }
    }

    /// The steps to a cell's neighbours, the straightest first.
    pub(crate) fn steps(&self) -> impl Iterator<Item = [isize; 3]> {
        let all = (0..27).map(|step: isize| [step % 3 - 1, step / 3 % 3 - 1, step / 9 - 1]);
        let axes = |step: &[isize; 3]| step.iter().filter(|&&by| by != 0).count();
        (1..=self.reach).flat_map(move |count| all.clone().filter(move |step| axes(step) == count))
    }

    pub(crate) fn checked_index(&self, cell: Xyz) -> Result<usize, GridError> {
        self.index_of(cell).ok_or(GridError::OutsideArray { cell, size: self.size() })
    }

    /// The number of cells, unless that passes 64 bits.
    pub(crate) fn len(&self) -> u64 {
        self.sides.iter().fold(1, |cells, &side| cells.saturating_mul(side as u64))
    }

    /// Every cell, in index order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Xyz> {
        let lattice = Lattice { is_fortran: false, ..*self };
        (0..self.cell_count()).map(move |index| lattice.cell_at(index))
    }

    /// Refuses a slice that does not have one item for each cell.
    pub(crate) fn check<T>(&self, slice: &[T]) -> Result<(), GridError> {
        check_length(self.len(), slice.len())
    }
}
