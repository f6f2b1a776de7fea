//! Every question on the views of `ndarray`. Each method turns its arguments to `x`, `y` and `z`, and
//! asks a [`View`] of the same memory.

mod classes;
mod costs;
mod greys;
mod indices;
mod mask;

pub use classes::NdClasses;
pub use costs::{NdCostField, NdCosts};
pub use greys::{NdColours, NdGreys};
pub use indices::{NdConnectivity, NdError, NdMeasures};
pub use mask::NdMask;

use super::view::{Contents, View};
use crate::base::{Float, GridError, Value, collected, written};
use crate::runs::{Intensity, LabelImage, Shapes};
use indices::xyz;
use ndarray::{Array, ArrayView, AsArray, Dim, Dimension, ShapeBuilder};
use std::borrow::Cow;
use std::num::NonZeroUsize;

type Ix<const N: usize> = Dim<[usize; N]>;
type Answer<T, const N: usize> = Result<Array<T, Ix<N>>, NdError>;
/// Labels, and their count.
type Numbered<const N: usize> = Result<(Array<u32, Ix<N>>, usize), NdError>;

/// A 2-D or 3-D array of `ndarray`, in any layout, of which every question can be asked.
///
/// `K` says what its values mean. In a signature, write the name of that kind:
///
/// | Made by | Its name | The limits of its calls are at |
/// |---|---|---|
/// | [`NdView::mask`] | [`NdMask`] | [`Mask`](super::Mask) and [`Steps`](super::Steps) |
/// | [`NdView::classes`] | [`NdClasses`] | [`ClassImage`](super::ClassImage) |
/// | [`NdView::greys`] | [`NdGreys`] | [`Terrain`](super::Terrain) and [`Picture`](crate::Picture) |
/// | [`NdView::colours`] | [`NdColours`] | [`Picture`](crate::Picture) |
///
/// An array of costs is an [`NdCosts`].
///
/// ```
/// use floodline::{Connectivity::Four, NdError, NdMask, NdView};
///
/// fn count(mask: &NdMask<u8, 2>) -> Result<usize, NdError> {
///     Ok(mask.regions()?.len())
/// }
/// assert_eq!(count(&NdView::mask(&ndarray::array![[1, 0, 1]], Four)?)?, 2);
/// # Ok::<(), NdError>(())
/// ```
///
/// Each answer is an array of its shape. Points, spacings, wraps and tables are in the array's own order
/// of axes, so `array[point]` is that cell. [`View`] says which settings bear on which calls.
///
/// Give it a reference to an array, or a view. Of an `ArrayRef` give `view()`, and of an `ArrayD` a view
/// that has been through `into_dimensionality`. One in C or Fortran order is borrowed, and its answers lie
/// as it does. Any other is copied once. A second array, such as of seeds, is copied unless it lies alike.
///
/// # Errors
/// A call fails if a point is outside the array, a start or a goal is on a wall, there is no start, a
/// second array has another shape, or memory is refused. So it does if labels outgrow a `u32`, or steps an
/// `i32`; a view of a slice has wider types.
#[derive(Clone, Debug)]
pub struct NdView<'a, T: Clone, const N: usize, K> {
    values: Cow<'a, [T]>,
    shape: Ix<N>,
    is_fortran: bool,
    /// The lattice and the settings.
    view: View<()>,
    kind: K,
}

/// A kind of [`NdView`] that has regions.
trait Lends<T> {
    type Contents<'s>: Contents
    where
        T: 's;

    fn lend<'s>(
        &self,
        view: &View<()>,
        values: &'s [T],
    ) -> Result<View<Self::Contents<'s>>, GridError>;
}

/// The items of an array, with its last axis the fastest.
fn in_c_order<T: Copy, D: Dimension>(
    array: ArrayView<'_, T, D>,
) -> Result<Cow<'_, [T]>, GridError> {
    match array.to_slice() {
        Some(items) => Ok(Cow::Borrowed(items)),
        None => collected(array.iter().copied()).map(Cow::Owned),
    }
}

impl<'a, T: Value, const N: usize, K> NdView<'a, T, N, K>
where
    Ix<N>: Dimension,
{
    fn new(
        array: ArrayView<'a, T, Ix<N>>,
        connectivity: impl NdConnectivity<N>,
        kind: K,
    ) -> Result<Self, NdError> {
        let shape = array.raw_dim();
        let lattice = connectivity.lattice(std::array::from_fn(|axis| shape[axis]));
        let is_fortran = !array.is_standard_layout() && array.t().is_standard_layout();
        let (array, lattice) = match is_fortran {
            true => (array.reversed_axes(), lattice.in_fortran_order()),
            false => (array, lattice),
        };
        let view = View::plain(lattice, ());
        Ok(NdView {
            values: in_c_order(array).map_err(NdError::Other)?,
            shape,
            is_fortran,
            view,
            kind,
        })
    }

    /// The items of a second array, as this one's lie.
    fn alike<'b, U: Value>(
        &self,
        other: impl AsArray<'b, U, Ix<N>>,
    ) -> Result<Cow<'b, [U]>, NdError> {
        let other = other.into();
        if other.raw_dim() != self.shape {
            return Err(NdError::OtherShape {
                shape: self.shape.slice().to_vec(),
                other: other.shape().to_vec(),
            });
        }
        in_c_order(if self.is_fortran { other.reversed_axes() } else { other })
            .map_err(NdError::Other)
    }

    /// Puts the place of an error in the array's order of axes.
    fn ask<U>(&self, question: impl FnOnce() -> Result<U, GridError>) -> Result<U, NdError> {
        question().map_err(NdError::of::<N>)
    }

    /// A new array of its shape, which `write` has filled.
    fn answer<U: Clone + Default>(
        &self,
        write: impl FnOnce(&mut [U]) -> Result<(), GridError>,
    ) -> Answer<U, N> {
        let items = self.ask(|| written(self.view.lattice.len(), U::default(), write))?;
        let shape = self.shape.set_f(self.is_fortran);
        Ok(Array::from_shape_vec(shape, items).expect("it has an item for each cell"))
    }

    fn numbered(&self, label: impl FnOnce() -> Result<LabelImage, GridError>) -> Numbered<N> {
        let labels = self.ask(label)?;
        Ok((self.answer(|out| labels.copy_to_zeros(out))?, labels.count() as usize))
    }

    /// As [`View::with_workers`].
    #[must_use]
    pub fn with_workers(self, workers: NonZeroUsize) -> Self {
        NdView { view: self.view.with_workers(workers), ..self }
    }

    /// As [`View::with_wrap`], with an item for each axis.
    #[must_use]
    pub fn with_wrap(self, wrap: [bool; N]) -> Self {
        NdView { view: self.view.with_wrap(xyz(wrap)), ..self }
    }

    /// As [`View::with_spacing`], with a size for each axis.
    pub fn with_spacing(self, spacing: [f64; N]) -> Result<Self, NdError> {
        Ok(NdView { view: self.view.with_spacing(xyz(spacing)).map_err(NdError::Other)?, ..self })
    }

    /// As [`View::with_border`].
    #[must_use]
    pub fn with_border(self) -> Self {
        NdView { view: self.view.with_border(), ..self }
    }
}

/// The questions on a mask and on classes alike.
#[expect(private_bounds, reason = "its kinds are made by `mask` and `classes`")]
impl<T: Value, const N: usize, K: Lends<T>> NdView<'_, T, N, K>
where
    Ix<N>: Dimension,
{
    fn lent(&self) -> Result<View<K::Contents<'_>>, GridError> {
        self.kind.lend(&self.view, &self.values)
    }

    /// Returns the number of each cell's region, from 1 and with 0 on zeros, and their count. The regions
    /// of all classes are numbered together.
    pub fn labels(&self) -> Numbered<N> {
        self.numbered(|| self.lent()?.labels())
    }

    /// Measures each region, in the order of their labels. One that goes off one end of an axis that wraps,
    /// and comes back at the other, is measured in one piece, as if the array were repeated.
    pub fn regions(&self) -> Result<Vec<NdMeasures<N>>, NdError> {
        self.ask(|| collected(self.lent()?.regions()?.map(NdMeasures)))
    }

    /// Measures `image` in each region, in the order of their labels.
    pub fn intensities<'b, U: Value + 'b>(
        &self,
        image: impl AsArray<'b, U, Ix<N>>,
    ) -> Result<Vec<Intensity>, NdError> {
        let image = self.alike(image)?;
        self.ask(|| self.lent()?.labels()?.intensities(&image))
    }

    /// Returns the standard deviation of `image` in each region, in the order of their labels.
    pub fn deviations<'b, U: Value + 'b>(
        &self,
        image: impl AsArray<'b, U, Ix<N>>,
    ) -> Result<Vec<f64>, NdError> {
        let image = self.alike(image)?;
        self.ask(|| self.lent()?.labels()?.deviations(&image))
    }

    /// Prepares to measure the shape of each region. To it, `x` is the last axis, and `y` the one before.
    pub fn shapes(&self) -> Result<Shapes, NdError> {
        self.ask(|| self.lent()?.shapes())
    }

    /// Returns each cell's Euclidean distance to the nearest wall, or infinity if there is none. Among
    /// classes, a cell of any other value is a wall.
    pub fn distance_transform<F: Float>(&self) -> Answer<F, N> {
        self.answer(|out| self.lent()?.distance_transform(out))
    }
}
