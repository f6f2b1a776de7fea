//! The questions on a class image.

use super::bits::{CHUNK, Chunk, WORD, chunk, ones};
use super::mask::Zeros;
use super::values::{KeepEqual, pack};
use super::{Axes, Choice, LabelImage, Lattice, Measures, RunLabels, Source, Value};
use crate::base::{GridError, filled, reserve};
use crate::simd::dispatch;
use std::ops::Range;

/// A slice in which zero is the background, and every other value a class. Neighbours join only if
/// their values are equal.
///
/// A call that takes `out` writes the cleaned image there. It fails if `out` does not have an item
/// for each cell. Any call that labels fails if memory is refused.
#[derive(Clone, Debug)]
pub struct ClassImage<'a, T> {
    lattice: Lattice,
    values: &'a [T],
    /// The keys of the classes to work on, in order, unless that is all of them.
    named: Option<Vec<u64>>,
}

impl<'a, T: Value> ClassImage<'a, T> {
    /// Borrows `values`, which must have an item for each cell of `lattice`.
    pub fn new(lattice: Lattice, values: &'a [T]) -> Result<Self, GridError> {
        lattice.check(values).map(|()| ClassImage { lattice, values, named: None })
    }

    /// Names the classes to work on, of which none may be zero. To labels and the table the others
    /// are background, and cleaning leaves them as they are.
    pub fn only(self, classes: &[T]) -> Result<Self, GridError> {
        if classes.contains(&T::default()) {
            return Err(GridError::BackgroundClass);
        }
        let mut keys = Vec::new();
        reserve(&mut keys, classes.len())?;
        keys.extend(classes.iter().map(|class| class.key()));
        keys.sort_unstable();
        Ok(ClassImage { named: Some(keys), ..self })
    }

    /// Numbers the regions of all classes together.
    pub fn labels(&self) -> Result<LabelImage, GridError> {
        RunLabels::of_cells(Axes::of(self.lattice), self).map(LabelImage)
    }

    /// Measures each region, in the order of their labels. That takes 128 bytes a region. A region's
    /// class is the value at the [index](Lattice::index_of) of its [first cell](Measures::first).
    pub fn regions(&self) -> Result<Vec<Measures>, GridError> {
        RunLabels::of(Axes::of(self.lattice), self)?.measure()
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
        self.lattice.check(out)?;
        let (axes, values, zero) = (Axes::of(self.lattice), self.values, T::default());
        let zeros = RunLabels::of(axes, &Zeros(values))?;
        let (mut stays, mut classes) = (zeros.at_edge()?, filled(zeros.count + 1, zero)?);
        // For each row that touches a run, its offset, and how far past the run's ends it does so.
        let rows =
            (0..9).map(|row| [0, row % 3 - 1, row / 3 - 1]).filter_map(|step: [isize; 3]| {
                let spare =
                    self.lattice.reach.checked_sub(step.iter().filter(|&&by| by != 0).count())?;
                (axes.is_layered() || step[2] == 0).then(|| (axes.offset(step), spare.min(1)))
            });
        let rows = Vec::from_iter(rows);
        zeros.for_each_run(|label, cells| {
            if stays[label] {
                return;
            }
            if classes[label] == zero {
                classes[label] = values[cells.end];
            }
            let is_other = |value: &T| (*value != zero) & (*value != classes[label]);
            stays[label] = !self.is_named(classes[label])
                || rows.iter().any(|&(offset, past)| {
                    let row = &values[cells.start.wrapping_add_signed(offset) - past..];
                    row[..cells.len() + 2 * past]
                        .iter()
                        .fold(false, |any, value| any | is_other(value))
                });
        });
        self.paint(&zeros, |label| (!stays[label]).then(|| classes[label]), out);
        Ok(())
    }

    fn is_named(&self, class: T) -> bool {
        self.named.as_ref().is_none_or(|keys| keys.binary_search(&class.key()).is_ok())
    }

    fn clean(&self, choice: Choice, out: &mut [T]) -> Result<(), GridError> {
        self.lattice.check(out)?;
        let labels = RunLabels::of(Axes::of(self.lattice), self)?;
        let (labels, kept) = labels.choose(choice, Some(&|cell| self.values[cell].key()))?;
        self.paint(&labels, |label| (!kept[label]).then(T::default), out);
        Ok(())
    }

    /// Writes the image, with a new value for some regions.
    fn paint(&self, labels: &RunLabels, value_of: impl Fn(usize) -> Option<T>, out: &mut [T]) {
        out.copy_from_slice(self.values);
        labels.for_each_run(|label, cells| {
            value_of(label).into_iter().for_each(|value| out[cells.clone()].fill(value))
        });
    }
}

impl<T: Value> Source for ClassImage<'_, T> {
    fn read(&self, cells: Range<usize>, words: &mut [u64]) {
        pack(&self.values[cells.clone()], words, |value| value != T::default());
        if self.named.is_none() {
            return;
        }
        // A class is looked up once for each run of a word, and that settles every bit from there on.
        let mut going_on = chunk(|i| words[i] & words[i] << 1);
        self.keep_equal(cells.start, -1, &mut going_on);
        for (i, word) in words[..CHUNK].iter_mut().enumerate() {
            *word &= ones(*word & !going_on[i]).fold(0, |named, bit| {
                let (is_named, on) =
                    (self.is_named(self.values[cells.start + i * WORD + bit]), u64::MAX << bit);
                if is_named { named | on } else { named & !on }
            });
        }
    }

    fn keep_equal(&self, first: usize, offset: isize, cells: &mut Chunk) {
        dispatch(KeepEqual { values: self.values, first, offset, cells });
    }

    fn has_classes(&self) -> bool {
        true
    }
}
