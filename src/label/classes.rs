//! The questions on a class image.

use crate::base::{GridError, Lattice, Value, Xyz, collected, filled};
use crate::distance::Ruler;
use crate::runs::{Choice, LabelImage, Labeller, Measures};
use crate::source::{CellSource, Classes, NonZero, Walls};
use std::num::NonZeroUsize;

/// A slice in which zero is the background, and every other value a class. Neighbours join only if
/// their values are equal.
///
/// A call that takes `out` writes the cleaned image there. It fails if `out` does not have an item
/// for each cell. Any call fails if memory is refused. A call that fails may leave `out` partly written.
#[derive(Clone, Debug)]
pub struct ClassImage<'a, T> {
    pub(super) lattice: Lattice,
    pub(super) cells: Classes<'a, T>,
    pub(super) workers: usize,
    pub(super) ruler: Ruler,
    wrap: Xyz<bool>,
}

impl<'a, T: Value> ClassImage<'a, T> {
    /// Borrows `values`, which must have an item for each cell of `lattice`.
    pub fn new(lattice: Lattice, values: &'a [T]) -> Result<Self, GridError> {
        lattice.check(values)?;
        Ok(ClassImage {
            lattice,
            cells: Classes { values, named: None },
            workers: 1,
            ruler: Ruler::default(),
            wrap: Xyz::default(),
        })
    }

    /// Names the classes to work on, of which none may be zero. To labels and the table the others
    /// are background, and cleaning leaves them as they are.
    pub fn only(self, classes: &[T]) -> Result<Self, GridError> {
        if classes.contains(&T::default()) {
            return Err(GridError::BackgroundClass);
        }
        let mut keys = collected(classes.iter().map(|class| class.key()))?;
        keys.sort_unstable();
        Ok(ClassImage { cells: Classes { named: Some(keys), ..self.cells }, ..self })
    }

    /// As [`Mask::with_workers`](super::Mask::with_workers).
    #[must_use]
    pub fn with_workers(self, workers: NonZeroUsize) -> Self {
        ClassImage { workers: workers.get(), ..self }
    }

    /// As [`Mask::with_wrap`](super::Mask::with_wrap).
    #[must_use]
    pub fn with_wrap(self, wrap: Xyz<bool>) -> Self {
        ClassImage { wrap, ..self }
    }

    /// Numbers the regions of all classes together.
    pub fn labels(&self) -> Result<LabelImage, GridError> {
        self.labeller(&self.cells).labels()
    }

    /// Numbers the regions, where the two ends of each axis in `wrap` are neighbours.
    pub fn wrapped_labels(&self, wrap: Xyz<bool>) -> Result<LabelImage, GridError> {
        self.labeller(&self.cells).wrapped(wrap).labels()
    }

    /// Measures each region, in the order of their labels.
    pub fn regions(&self) -> Result<impl ExactSizeIterator<Item = Measures> + use<T>, GridError> {
        self.labels()?.each_region(true)
    }

    /// Numbers the classes from 1 in rising order, however their cells lie. It does not wrap.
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
        let values = self.cells.values;
        let is_nan = |&index: &usize| values[index].is_nan() && self.cells.is_named(values[index]);
        if let Some(cell) = self.lattice.first_cell((0..values.len()).filter(is_nan)) {
            return Err(GridError::NanClass { cell });
        }
        Labeller::new(self.lattice, &self.cells, self.workers).by_value(&|cell| values[cell].rank())
    }

    /// Returns each class with the measures of all its cells, in rising order. For their
    /// [intensities](LabelImage::intensities), ask the answer of [`ClassImage::relabel`].
    ///
    /// # Errors
    /// If a class is NaN.
    pub fn measure(&self) -> Result<Vec<(T, Measures)>, GridError> {
        let class = |of: Measures| {
            self.lattice.index_of(of.first()).map(|index| (self.cells.values[index], of))
        };
        collected(self.relabel()?.each_region(false)?.filter_map(class))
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
        let values = self.cells.values;
        let (zeros, mut stays) =
            self.labeller(&Walls(&NonZero(values))).choose(Choice::NoHole(max_area))?;
        let (around, mut classes) =
            (zeros.classes_around(values, &stays)?, filled(stays.len(), T::default())?);
        for ((stays, class), around) in stays.iter_mut().zip(&mut classes).zip(around) {
            *class = around.unwrap_or_default();
            *stays = *class == T::default() || !self.cells.is_named(*class);
        }
        zeros.repaint(values, &stays, |region| classes[region], out)
    }

    fn labeller<'s>(&self, source: &'s dyn CellSource) -> Labeller<'s> {
        Labeller::new(self.lattice, source, self.workers).wrapped(self.wrap)
    }

    fn clean(&self, choice: Choice, out: &mut [T]) -> Result<(), GridError> {
        self.lattice.check(out)?;
        let (labels, kept) = self.labeller(&self.cells).choose(choice)?;
        labels.repaint(self.cells.values, &kept, |_| T::default(), out)
    }
}
