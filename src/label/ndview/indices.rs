//! Points, tables and errors in the order of an `ndarray`'s axes, which is the reverse of [`Xyz`].

use crate::base::{Connectivity, GridError, Lattice, VolumeConnectivity, Xyz, collected};
use crate::runs::Measures;
use std::array::from_fn;
use std::fmt;
use std::ops::Range;

/// From an item for each of two or three axes.
pub(super) fn xyz<T: Copy + Default, const N: usize>(items: [T; N]) -> Xyz<T> {
    Xyz::from_array(from_fn(|axis| if axis < N { items[N - 1 - axis] } else { T::default() }))
}

pub(super) fn index<T: Copy, const N: usize>(items: Xyz<T>) -> [T; N] {
    from_fn(|axis| items.into_array()[N - 1 - axis])
}

pub(super) fn cells<const N: usize>(indices: &[[usize; N]]) -> Result<Vec<Xyz>, GridError> {
    collected(indices.iter().map(|&index| xyz(index)))
}

/// The connectivity of an array of `N` dimensions: a [`Connectivity`] for two, and a
/// [`VolumeConnectivity`] for three. No other type can implement this.
#[diagnostic::on_unimplemented(
    note = "a 2-D array takes `Connectivity::Four` or `Eight`, and a 3-D array `VolumeConnectivity::Six`, `Eighteen` or `TwentySix`",
    note = "give an `ArrayRef` as its `view()`, and an `ArrayD` by `into_dimensionality`"
)]
pub trait NdConnectivity<const N: usize>: sealed::Shaping<N> {}

impl NdConnectivity<2> for Connectivity {}
impl NdConnectivity<3> for VolumeConnectivity {}

pub(super) mod sealed {
    pub trait Shaping<const N: usize> {
        fn lattice(self, shape: [usize; N]) -> super::Lattice;
    }
}

impl sealed::Shaping<2> for Connectivity {
    fn lattice(self, shape: [usize; 2]) -> Lattice {
        Lattice::from_shape_2d(shape, self)
    }
}

impl sealed::Shaping<3> for VolumeConnectivity {
    fn lattice(self, shape: [usize; 3]) -> Lattice {
        Lattice::from_shape_3d(shape, self)
    }
}

/// How large a region of an [`NdView`](crate::NdView) is, and where it lies, in cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct NdMeasures<const N: usize>(pub(super) Measures);

impl<const N: usize> NdMeasures<N> {
    /// Returns the number of cells.
    pub fn area(&self) -> u64 {
        self.0.area()
    }

    /// Returns the indices that the region takes along each axis. Along one that wraps, they may run on
    /// past the end.
    pub fn bounds(&self) -> [Range<usize>; N] {
        let start: [usize; N] = index(self.0.bounds().start);
        let end: [usize; N] = index(self.0.bounds().end);
        from_fn(|axis| start[axis]..end[axis])
    }

    /// Returns the index of its first cell. Unlike the centroid, that is always in the region.
    pub fn first(&self) -> [usize; N] {
        index(self.0.first())
    }

    /// Returns the mean index of its cells.
    pub fn centroid(&self) -> [f64; N] {
        index(self.0.centroid())
    }
}

impl<const N: usize> fmt::Debug for NdMeasures<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NdMeasures")
            .field("area", &self.area())
            .field("bounds", &self.bounds())
            .field("first", &self.first())
            .field("centroid", &self.centroid())
            .finish()
    }
}

/// Why a question on an [`NdView`](crate::NdView) could not be answered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NdError {
    /// A point lies outside the array.
    #[error("{index:?} is outside the array, whose shape is {shape:?}")]
    #[non_exhaustive]
    Outside {
        /// The point.
        index: Vec<usize>,
        /// The array's shape.
        shape: Vec<usize>,
    },
    /// A start or a goal is a wall.
    #[error("{index:?} is on a wall")]
    #[non_exhaustive]
    OnWall {
        /// The point.
        index: Vec<usize>,
    },
    /// A height, a class or the start of a flood is NaN.
    #[error("the value at {index:?} is NaN")]
    #[non_exhaustive]
    Nan {
        /// The first such cell.
        index: Vec<usize>,
    },
    /// A cost is negative or NaN, inside the mask.
    #[error("the cost at {index:?} is negative or NaN")]
    #[non_exhaustive]
    BadCost {
        /// The first such cell.
        index: Vec<usize>,
    },
    /// A cost is 0, and nothing says whether that is a wall.
    #[error(
        "the cost at {index:?} is 0: if that is a wall, leave it out of a mask, and if it is free, \
         ask for with_free_ground"
    )]
    #[non_exhaustive]
    ZeroCost {
        /// The first such cell.
        index: Vec<usize>,
    },
    /// The initial total of a start is infinite or NaN.
    #[error("the initial total of the start {index:?} is not finite")]
    #[non_exhaustive]
    BadInitial {
        /// The first such start.
        index: Vec<usize>,
    },
    /// A second array has another shape than the view.
    #[error("the view has the shape {shape:?}, but the other array has {other:?}")]
    #[non_exhaustive]
    OtherShape {
        /// The view's shape.
        shape: Vec<usize>,
        /// The other array's.
        other: Vec<usize>,
    },
    /// A fault that has no place, such as a bad radius or refused memory.
    #[error(transparent)]
    Other(GridError),
}

impl NdError {
    /// From the error of a call on an array of `N` dimensions.
    pub(super) fn of<const N: usize>(error: GridError) -> NdError {
        let listed = |cell: Xyz| index::<usize, N>(cell).to_vec();
        match error {
            GridError::OutsideArray { cell, size } => {
                NdError::Outside { index: listed(cell), shape: listed(size) }
            }
            GridError::OnBackground { cell } => NdError::OnWall { index: listed(cell) },
            GridError::OnNan { cell }
            | GridError::NanHeight { cell }
            | GridError::NanClass { cell } => NdError::Nan { index: listed(cell) },
            GridError::BadCost { cell } => NdError::BadCost { index: listed(cell) },
            GridError::ZeroCost { cell } => NdError::ZeroCost { index: listed(cell) },
            GridError::BadInitial { cell } => NdError::BadInitial { index: listed(cell) },
            _ => NdError::Other(error),
        }
    }
}
