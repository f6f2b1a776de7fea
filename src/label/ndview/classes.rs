//! An array as a class image.

use super::indices::{NdConnectivity, NdError, NdMeasures};
use super::{Answer, Ix, Lends, NdView, Numbered};
use crate::base::{GridError, Value, collected};
use crate::label::{ClassImage, Contact, Intensity, Shapes, View};
use crate::source::Classes;
use ndarray::{AsArray, Dimension};

/// An array of `N` dimensions as a class image. See [`NdView::classes`].
pub type NdClasses<'a, T, const N: usize> = NdView<'a, T, N, OfClasses<T>>;

/// The classes that are named, unless all are.
#[derive(Clone, Debug)]
pub struct OfClasses<T>(Option<Vec<T>>);

impl<T: Value> Lends<T> for OfClasses<T> {
    type Contents<'s>
        = Classes<'s, T>
    where
        T: 's;

    fn lend<'s>(&self, view: &View<()>, values: &'s [T]) -> Result<ClassImage<'s, T>, GridError> {
        let all = view.of(ClassImage::new(view.lattice, values)?.contents);
        match &self.0 {
            Some(named) => all.only(named),
            None => Ok(all),
        }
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

    /// Returns the standard deviation of `image` in all the cells of each class, in rising order.
    pub fn class_deviations<'b, U: Value + 'b>(
        &self,
        image: impl AsArray<'b, U, Ix<N>>,
    ) -> Result<Vec<f64>, NdError> {
        let image = self.alike(image)?;
        self.ask(|| self.lent()?.relabel()?.deviations(&image))
    }

    /// As [`NdView::shapes`], where all the cells of a class are one object. They come in rising order.
    pub fn class_shapes(&self) -> Result<Shapes, NdError> {
        self.ask(|| self.lent()?.class_shapes())
    }

    /// Returns each two classes that touch, in rising order.
    pub fn contacts(&self) -> Result<Vec<Contact<T>>, NdError> {
        self.ask(|| self.lent()?.contacts())
    }

    /// As [`NdView::contacts`], with the mean of `image` where they touch.
    pub fn contacts_with_means<'b, U: Value + 'b>(
        &self,
        image: impl AsArray<'b, U, Ix<N>>,
    ) -> Result<Vec<Contact<T>>, NdError> {
        let image = self.alike(image)?;
        self.ask(|| self.lent()?.contacts_with_means(&image))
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
