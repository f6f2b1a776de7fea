//! How the cells of a slice lie, and which are neighbours.

use super::{Connectivity, GridError, Order, Xyz, check_length};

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
    is_fortran: bool,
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
        self.order().index_of(cell)
    }

    /// Whether it has each axis. A 2-D array has no `z`.
    pub(crate) fn axes(&self) -> Xyz<bool> {
        Xyz::new(true, true, self.dimensions == 3)
    }

    pub(crate) fn order(&self) -> Order {
        let order = Order::x_first(self.size());
        if self.is_fortran { order.swapped(0, 2) } else { order }
    }

    /// Describes the same array, in a slice where `x` changes fastest.
    pub(crate) fn in_index_order(self) -> Lattice {
        Lattice { is_fortran: false, ..self }
    }

    /// Describes an array of another size, with the same order and connectivity.
    pub(crate) fn resized(self, size: Xyz) -> Lattice {
        Lattice { sides: size.into_array(), ..self }
    }

    /// The connectivity within one slice.
    pub(crate) fn in_slice(&self) -> Connectivity {
        if self.reach == 1 { Connectivity::Four } else { Connectivity::Eight }
    }

    /// The steps to a cell's neighbours, the straightest first.
    pub(crate) fn steps(&self) -> Vec<Xyz<isize>> {
        let all = (0..27).map(|step| Xyz::new(step % 3 - 1, step / 3 % 3 - 1, step / 9 - 1));
        let axes = |&Xyz { x, y, z }: &Xyz<isize>| (x.abs() + y.abs() + z.abs()) as usize;
        let mut steps = Vec::from_iter(all.filter(|step| (1..=self.reach).contains(&axes(step))));
        steps.sort_by_key(axes);
        steps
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
        let order = self.order().index_order();
        (0..self.cell_count()).map(move |index| order.cell_at(index))
    }

    /// Refuses a slice that does not have one item for each cell.
    pub(crate) fn check<T>(&self, slice: &[T]) -> Result<(), GridError> {
        check_length(self.len(), slice.len())
    }
}
