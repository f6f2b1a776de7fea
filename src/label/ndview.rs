//! Every question on the views of `ndarray`. Each method turns its arguments to `x`, `y` and `z`, and
//! asks a [`View`] of the same memory.

use super::indices::sealed::Shaping;
use super::indices::{NdConnectivity, NdError, NdMeasures, cells, index, xyz};
use super::picture::{Picture, Shade};
use super::{ClassImage, Element, Mask, Terrain, View};
use crate::base::{Connectivity, Float, GridError, Integer, Value, collected, written};
use crate::runs::{Intensity, LabelImage};
use ndarray::{Array, ArrayView, AsArray, Dim, Dimension, Ix3, ShapeBuilder};
use std::borrow::Cow;
use std::num::NonZeroUsize;

type Ix<const N: usize> = Dim<[usize; N]>;
type Answer<T, const N: usize> = Result<Array<T, Ix<N>>, NdError>;
/// Labels, and their count.
type Numbered<const N: usize> = Result<(Array<u32, Ix<N>>, usize), NdError>;

/// A 2-D or 3-D array of `ndarray`, in any layout, of which every question can be asked.
///
/// It is made as a [mask](NdView::mask), as [classes](NdView::classes), or as
/// [greys](NdView::greys) or [colours](NdView::colours). Each answer is an array of its shape. Points,
/// spacings, wraps and tables are in the array's own order of axes, so `array[point]` is that cell.
///
/// An array in C or Fortran order is borrowed, and its answers lie as it does. Any other is copied once.
/// A second array, such as of seeds, must have the same shape, and is copied unless it lies alike.
///
/// The calls are those of a [`View`], which has their limits and says which settings bear on each.
#[derive(Clone, Debug)]
pub struct NdView<'a, T: Clone, const N: usize, K> {
    values: Cow<'a, [T]>,
    shape: Ix<N>,
    is_fortran: bool,
    /// The lattice and the settings.
    view: View<()>,
    kind: K,
}

/// What the values of an [`NdView`] mean.
mod kinds {
    #[derive(Clone, Copy, Debug)]
    pub struct OfMask;

    /// The classes that are named, unless all are.
    #[derive(Clone, Debug)]
    pub struct OfClasses<T>(pub(super) Option<Vec<T>>);

    #[derive(Clone, Copy, Debug)]
    pub struct OfGreys;

    /// The number of channels.
    #[derive(Clone, Copy, Debug)]
    pub struct OfColours(pub(super) usize);
}
use kinds::{OfClasses, OfColours, OfGreys, OfMask};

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

    fn picture(&self, channels: usize) -> Result<Picture<'_, T>, GridError>
    where
        T: Shade,
    {
        self.view.check_unwrapped("a flood")?;
        Picture::new(self.view.lattice, channels, &self.values)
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

/// The questions on a mask. Each answer of bools is `true` for an open cell.
impl<'a, T: Value, const N: usize> NdView<'a, T, N, OfMask>
where
    Ix<N>: Dimension,
{
    /// Takes zero for a wall, and every other value for open.
    pub fn mask(
        array: impl AsArray<'a, T, Ix<N>>,
        connectivity: impl NdConnectivity<N>,
    ) -> Result<Self, NdError> {
        NdView::new(array.into(), connectivity, OfMask)
    }

    fn lent(&self) -> Result<Mask<'_, T>, GridError> {
        Ok(self.view.of(Mask::new(self.view.lattice, &self.values)?.contents))
    }

    /// Returns the number of each cell's region, from 1 and with 0 on walls, and their count.
    pub fn labels(&self) -> Numbered<N> {
        self.numbered(|| self.lent()?.labels())
    }

    /// Measures each region, in the order of their labels.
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

    /// Returns the cells that can be reached from any of `starts`.
    pub fn fill(&self, starts: &[[usize; N]]) -> Answer<bool, N> {
        self.answer(|out| self.lent()?.fill(&cells(starts)?)?.copy_to_slice(out))
    }

    /// Returns the regions that hold a cell where `seeds` is not zero.
    pub fn fill_from_mask<'b, S: Value + 'b>(
        &self,
        seeds: impl AsArray<'b, S, Ix<N>>,
    ) -> Answer<bool, N> {
        let seeds = self.alike(seeds)?;
        self.answer(|out| self.lent()?.fill_from_mask(&seeds)?.copy_to_slice(out))
    }

    /// Returns the cells that are at most so many `steps` from one of `starts`.
    pub fn fill_within(&self, starts: &[[usize; N]], steps: u64) -> Answer<bool, N> {
        self.answer(|out| self.lent()?.steps(&cells(starts)?)?.within(steps).fill(out))
    }

    /// Returns each cell's number of steps from the nearest of `starts`. It is -1 where there is no way
    /// of at most so many `steps`.
    pub fn distances_within(&self, starts: &[[usize; N]], steps: u64) -> Answer<i32, N> {
        self.answer(|out| self.lent()?.steps(&cells(starts)?)?.within(steps).distances(out))
    }

    /// Returns each cell's number of steps from the nearest of `starts`, or -1 where there is no way.
    pub fn distances(&self, starts: &[[usize; N]]) -> Answer<i32, N> {
        self.distances_within(starts, u64::MAX)
    }

    /// As [`NdView::distances`], from the open cells where `seeds` is not zero.
    pub fn distances_from_mask<'b, S: Value + 'b>(
        &self,
        seeds: impl AsArray<'b, S, Ix<N>>,
    ) -> Answer<i32, N> {
        let seeds = self.alike(seeds)?;
        self.answer(|out| self.lent()?.steps_from_mask(&seeds)?.distances(out))
    }

    /// Returns a shortest path by steps with both of its ends, or `None` if there is no way.
    pub fn path(
        &self,
        from: [usize; N],
        to: [usize; N],
    ) -> Result<Option<Vec<[usize; N]>>, NdError> {
        let path = self.ask(|| self.lent()?.path(xyz(from), xyz(to)))?;
        Ok(path.map(|path| path.into_iter().map(index).collect()))
    }

    /// Opens each region of walls that does not touch the edge. The connectivity joins the walls.
    pub fn fill_holes(&self) -> Answer<bool, N> {
        self.answer(|out| self.lent()?.fill_holes(out))
    }

    /// Opens each such hole of at most `max_area` cells.
    pub fn fill_holes_up_to(&self, max_area: u64) -> Answer<bool, N> {
        self.answer(|out| self.lent()?.fill_holes_up_to(max_area, out))
    }

    /// Keeps the regions that do not touch the edge.
    pub fn clear_border(&self) -> Answer<bool, N> {
        self.answer(|out| self.lent()?.clear_border(out))
    }

    /// Keeps the regions of at least `min_area` cells.
    pub fn remove_small(&self, min_area: u64) -> Answer<bool, N> {
        self.answer(|out| self.lent()?.remove_small(min_area, out))
    }

    /// Keeps the `count` largest regions. Of equal ones, that with the lower label is kept.
    pub fn keep_largest(&self, count: u64) -> Answer<bool, N> {
        self.answer(|out| self.lent()?.keep_largest(count, out))
    }

    /// Returns each cell's Euclidean distance to the nearest wall, or infinity if there is none.
    pub fn distance_transform<F: Float>(&self) -> Answer<F, N> {
        self.answer(|out| self.lent()?.distance_transform(out))
    }

    /// Keeps the cells that are more than the element's radius from every wall.
    pub fn erode(&self, element: Element) -> Answer<bool, N> {
        self.answer(|out| self.lent()?.erode(element, out))
    }

    /// Opens the cells that are at most the element's radius from an open one.
    pub fn dilate(&self, element: Element) -> Answer<bool, N> {
        self.answer(|out| self.lent()?.dilate(element, out))
    }

    /// Erodes and then dilates, which removes what the element does not fit into.
    pub fn opening(&self, element: Element) -> Answer<bool, N> {
        self.answer(|out| self.lent()?.opening(element, out))
    }

    /// Dilates and then erodes, which fills the gaps that the element does not fit into.
    pub fn closing(&self, element: Element) -> Answer<bool, N> {
        self.answer(|out| self.lent()?.closing(element, out))
    }
}

/// The questions on a class image. Cleaning and morphology set what they drop to zero.
impl<'a, T: Value, const N: usize> NdView<'a, T, N, OfClasses<T>>
where
    Ix<N>: Dimension,
{
    /// Takes zero for the background, and every other value for a class. Neighbours join only if their
    /// values are equal.
    pub fn classes(
        array: impl AsArray<'a, T, Ix<N>>,
        connectivity: impl NdConnectivity<N>,
    ) -> Result<Self, NdError> {
        NdView::new(array.into(), connectivity, OfClasses(None))
    }

    /// Names the classes to work on, of which none may be zero. The others stay as they are.
    pub fn only(self, classes: &[T]) -> Result<Self, NdError> {
        let named = NdView { kind: OfClasses(Some(classes.to_vec())), ..self };
        named.lent().map_err(NdError::Other)?;
        Ok(named)
    }

    fn lent(&self) -> Result<ClassImage<'_, T>, GridError> {
        let all = self.view.of(ClassImage::new(self.view.lattice, &self.values)?.contents);
        match &self.kind.0 {
            Some(named) => all.only(named),
            None => Ok(all),
        }
    }

    /// Numbers the regions of all classes together, from 1, and returns their count too.
    pub fn labels(&self) -> Numbered<N> {
        self.numbered(|| self.lent()?.labels())
    }

    /// Measures each region, in the order of their labels.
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

    /// Numbers the classes from 1 in rising order, however their cells lie, and returns their count too.
    pub fn relabel(&self) -> Numbered<N> {
        self.numbered(|| self.lent()?.relabel())
    }

    /// Returns each class with the measures of all its cells, in rising order.
    pub fn measure(&self) -> Result<Vec<(T, NdMeasures<N>)>, NdError> {
        self.ask(|| {
            collected(
                self.lent()?.measure()?.into_iter().map(|(class, row)| (class, NdMeasures(row))),
            )
        })
    }

    /// Measures `image` in all the cells of each class, in rising order.
    pub fn class_intensities<'b, U: Value + 'b>(
        &self,
        image: impl AsArray<'b, U, Ix<N>>,
    ) -> Result<Vec<Intensity>, NdError> {
        let image = self.alike(image)?;
        self.ask(|| self.lent()?.relabel()?.intensities(&image))
    }

    /// Gives a class to each region of zeros that touches it, no other class, and not the edge.
    pub fn fill_holes(&self) -> Answer<T, N> {
        self.answer(|out| self.lent()?.fill_holes(out))
    }

    /// Fills each such hole of at most `max_area` cells.
    pub fn fill_holes_up_to(&self, max_area: u64) -> Answer<T, N> {
        self.answer(|out| self.lent()?.fill_holes_up_to(max_area, out))
    }

    /// Drops the regions that touch the edge.
    pub fn clear_border(&self) -> Answer<T, N> {
        self.answer(|out| self.lent()?.clear_border(out))
    }

    /// Drops the regions of fewer than `min_area` cells.
    pub fn remove_small(&self, min_area: u64) -> Answer<T, N> {
        self.answer(|out| self.lent()?.remove_small(min_area, out))
    }

    /// Keeps the `count` largest regions of each class.
    pub fn keep_largest(&self, count: u64) -> Answer<T, N> {
        self.answer(|out| self.lent()?.keep_largest(count, out))
    }

    /// Returns each cell's Euclidean distance to the nearest that has another value, and 0 on zeros.
    pub fn distance_transform<F: Float>(&self) -> Answer<F, N> {
        self.answer(|out| self.lent()?.distance_transform(out))
    }

    /// Drops each cell that is at most `radius` from any other value.
    pub fn erode(&self, radius: f64) -> Answer<T, N> {
        self.answer(|out| self.lent()?.erode(radius, out))
    }

    /// Gives the nearest class to each zero within `radius`. Of equally near ones, the lowest wins.
    pub fn dilate(&self, radius: f64) -> Answer<T, N> {
        self.answer(|out| self.lent()?.dilate(radius, out))
    }

    /// Opens each class by itself, with a ball.
    pub fn opening(&self, radius: f64) -> Answer<T, N> {
        self.answer(|out| self.lent()?.opening(radius, out))
    }
}

/// The questions on heights, or on a grey picture.
impl<'a, T: Shade, const N: usize> NdView<'a, T, N, OfGreys>
where
    Ix<N>: Dimension,
{
    /// Takes each value for a height or a shade. Zero is a value like any other.
    pub fn greys(
        array: impl AsArray<'a, T, Ix<N>>,
        connectivity: impl NdConnectivity<N>,
    ) -> Result<Self, NdError> {
        NdView::new(array.into(), connectivity, OfGreys)
    }

    fn terrain(&self) -> Result<Terrain<'_>, GridError> {
        self.view.check_unwrapped("a watershed")?;
        Terrain::new(self.view.lattice, &self.values)
    }

    /// Returns the cells that can be reached from `start` through values within `tolerance` of its own.
    pub fn flood(&self, start: [usize; N], tolerance: T::Tolerance) -> Answer<bool, N> {
        self.answer(|out| self.picture(1)?.flood(xyz(start), tolerance)?.copy_to_slice(out))
    }

    /// Returns each cell's marker, by the rule of [`Terrain::watershed`].
    pub fn watershed<'b, M: Integer + Value + 'b>(
        &self,
        markers: impl AsArray<'b, M, Ix<N>>,
    ) -> Answer<M, N> {
        let markers = self.alike(markers)?;
        self.answer(|out| self.terrain()?.watershed(&markers, out))
    }

    /// As [`NdView::watershed`], but only where `mask` is not zero. The rest is 0.
    pub fn watershed_inside<'b, M: Integer + Value + 'b, U: Value + 'b>(
        &self,
        markers: impl AsArray<'b, M, Ix<N>>,
        mask: impl AsArray<'b, U, Ix<N>>,
    ) -> Answer<M, N> {
        let markers = self.alike(markers)?;
        let mask = self.alike(mask)?;
        self.answer(|out| self.terrain()?.inside(&mask)?.watershed(&markers, out))
    }
}

/// The question on a colour picture.
impl<'a, T: Shade> NdView<'a, T, 2, OfColours> {
    /// Takes the last of three axes for the channels. It is copied unless it is in C order.
    pub fn colours(
        array: impl AsArray<'a, T, Ix3>,
        connectivity: Connectivity,
    ) -> Result<Self, NdError> {
        let array = array.into();
        let (rows, columns, channels) = array.dim();
        Ok(NdView {
            values: in_c_order(array).map_err(NdError::Other)?,
            shape: Dim([rows, columns]),
            is_fortran: false,
            view: View::plain(connectivity.lattice([rows, columns]), ()),
            kind: OfColours(channels),
        })
    }

    /// Returns the cells that can be reached from `start` through colours that are within `tolerance` of
    /// its own in every channel.
    pub fn flood(&self, start: [usize; 2], tolerance: T::Tolerance) -> Answer<bool, 2> {
        self.answer(|out| {
            self.picture(self.kind.0)?.flood(xyz(start), tolerance)?.copy_to_slice(out)
        })
    }
}
