//! The questions on a class image.

use super::engines::MaskStore;
use super::turning::Turn;
use super::view::{Contents, View};
use crate::base::{GridError, Lattice, Value, collected, filled};
use crate::runs::{Choice, Contact, LabelImage, Measures, Shapes, contacts};
use crate::source::{ClassSet, Classes, NonZero, Source};

/// A [`View`] of a slice in which zero is the background, and every other value a class. Neighbours join
/// only if their values are equal.
///
/// A call that takes `out` writes the cleaned image there.
pub type ClassImage<'a, T> = View<Classes<'a, T>>;

impl<T: Value> Contents for Classes<'_, T> {
    fn source(&self) -> Source<'_> {
        Source::of_classes(self)
    }

    fn as_mask(&self) -> Option<MaskStore<'_>> {
        None
    }

    fn turned<A>(
        &self,
        turn: &Turn,
        ask: impl FnOnce(Source) -> Result<A, GridError>,
    ) -> Result<A, GridError> {
        ask(Source::of_classes(&self.with_values(&turn.transposer.turned(self.values)?)))
    }
}

/// Tables and cleaning, on a [`ClassImage`].
impl<'a, T: Value> ClassImage<'a, T> {
    /// Borrows `values`, which must have an item for each cell of `lattice`.
    pub fn new(lattice: Lattice, values: &'a [T]) -> Result<Self, GridError> {
        lattice.check(values)?;
        Ok(View::plain(lattice, Classes { values, named: None }))
    }

    /// Names the classes to work on, of which none may be zero. To labels, the table and the
    /// transform the others are background. Cleaning and morphology leave them as they are.
    pub fn only(self, classes: &[T]) -> Result<Self, GridError> {
        Ok(self.only_in(&ClassSet::new(classes)?))
    }

    /// As [`ClassImage::only`], in constant time. The set was made of values of this type.
    #[doc(hidden)]
    #[must_use]
    pub fn only_in(self, classes: &ClassSet) -> Self {
        self.of(Classes { values: self.contents.values, named: Some(classes.clone()) })
    }

    /// Numbers the classes from 1 in rising order, however their cells lie.
    ///
    /// ```
    /// use floodline::{Connectivity, label::{ClassImage, Lattice}};
    ///
    /// let image = ClassImage::new(Lattice::flat(5, 1, Connectivity::Four), &[70, 0, -3, 9, 70])?;
    /// assert_eq!(image.relabel()?.to_vec(), Ok(vec![3, 0, 1, 2, 3]));
    /// assert_eq!(image.only(&[9, 70])?.relabel()?.to_vec(), Ok(vec![2, 0, 0, 1, 2]));
    /// # Ok::<(), floodline::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If a class is NaN, which has no place in that order.
    pub fn relabel(&self) -> Result<LabelImage, GridError> {
        self.check_no_nan()?;
        let values = self.contents.values;
        self.labeller(self.contents.source()).by_value(&|cell| values[cell].rank())
    }

    /// Returns each class with the measures of all its cells, in rising order. For their
    /// [intensities](LabelImage::intensities), ask the answer of [`ClassImage::relabel`].
    ///
    /// # Errors
    /// If a class is NaN, or an axis wraps.
    pub fn measure(&self) -> Result<Vec<(T, Measures)>, GridError> {
        self.check_unwrapped("a table of classes")?;
        let class = |of: Measures| {
            self.lattice.index_of(of.first()).map(|index| (self.contents.values[index], of))
        };
        collected(self.relabel()?.each_region(false)?.filter_map(class))
    }

    /// As [`View::shapes`], where all the cells of a class are one object. They come in rising order.
    ///
    /// # Errors
    /// If a class is NaN, or an axis wraps.
    pub fn class_shapes(&self) -> Result<Shapes, GridError> {
        self.check_unwrapped("a table of shapes")?;
        Ok(Shapes { labels: self.relabel()?, spacing: self.ruler.spacing() })
    }

    /// Returns each two classes that touch, in rising order. Memory follows the answer, and not the array.
    ///
    /// ```
    /// use floodline::{Connectivity, label::{ClassImage, Lattice}};
    ///
    /// let image = ClassImage::new(Lattice::flat(3, 2, Connectivity::Four), &[7, 5, 0, 7, 5, 9])?;
    /// let rows = image.contacts()?.into_iter().map(|row| (row.classes(), row.count()));
    /// assert!(rows.eq([([5, 7], 2), ([5, 9], 1)]));
    /// # Ok::<(), floodline::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If a class is NaN, or an axis wraps.
    pub fn contacts(&self) -> Result<Vec<Contact<T>>, GridError> {
        self.contacts_with(None)
    }

    /// As [`ClassImage::contacts`], with the [mean](Contact::mean) of `image` where they touch. It must
    /// have an item for each cell, in the lattice's order.
    pub fn contacts_with_means<U: Value>(&self, image: &[U]) -> Result<Vec<Contact<T>>, GridError> {
        self.lattice.check(image)?;
        self.contacts_with(Some(&|cell| image[cell].to_f64()))
    }

    fn contacts_with(
        &self,
        intensity: Option<&dyn Fn(usize) -> f64>,
    ) -> Result<Vec<Contact<T>>, GridError> {
        self.check_unwrapped("a table of contacts")?;
        self.check_no_nan()?;
        contacts(self.lattice, &self.contents, intensity)
    }

    /// Sets each region that touches the edge to zero.
    pub fn clear_border(&self, out: &mut [T]) -> Result<(), GridError> {
        self.clean(Choice::Inside, out)
    }

    /// Sets each region of fewer than `min_area` cells to zero.
    pub fn remove_small(&self, min_area: u64, out: &mut [T]) -> Result<(), GridError> {
        self.clean(Choice::AtLeast(min_area), out)
    }

    /// Sets all but the `count` largest regions of each class to zero. Of equal ones, that with the
    /// lower label is kept.
    pub fn keep_largest(&self, count: u64, out: &mut [T]) -> Result<(), GridError> {
        self.clean(Choice::Largest(count), out)
    }

    /// Gives a class to each region of zeros that touches it, no other class, and not the edge. The
    /// lattice's connectivity both joins the zeros and says what they touch.
    pub fn fill_holes(&self, out: &mut [T]) -> Result<(), GridError> {
        self.fill_holes_up_to(u64::MAX, out)
    }

    /// As [`ClassImage::fill_holes`], but only for holes of at most `max_area` cells.
    pub fn fill_holes_up_to(&self, max_area: u64, out: &mut [T]) -> Result<(), GridError> {
        self.lattice.check(out)?;
        let values = self.contents.values;
        let open = NonZero(values);
        let labeller = self.labeller(Source::of_mask(&open).walls());
        let (zeros, mut stays) = labeller.choose(Choice::NoHole(max_area))?;
        let around = zeros.classes_around(values, &stays)?;
        let mut classes = filled(stays.len(), T::default())?;
        for (region, class) in around.into_iter().enumerate() {
            let class = class.unwrap_or_default();
            classes[region] = class;
            stays[region] = class == T::default() || !self.contents.is_named(class);
        }
        zeros.repaint(values, &stays, |region| classes[region], out)
    }

    fn check_no_nan(&self) -> Result<(), GridError> {
        let values = self.contents.values;
        let is_nan =
            |&index: &usize| values[index].is_nan() && self.contents.is_named(values[index]);
        if let Some(cell) = self.lattice.order().first_cell((0..values.len()).filter(is_nan)) {
            return Err(GridError::NanClass { cell });
        }
        Ok(())
    }

    fn clean(&self, choice: Choice, out: &mut [T]) -> Result<(), GridError> {
        self.lattice.check(out)?;
        let (labels, kept) = self.labeller(self.contents.source()).choose(choice)?;
        labels.repaint(self.contents.values, &kept, |_| T::default(), out)
    }
}
