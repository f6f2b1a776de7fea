//! The questions on a class image.

use super::bits::{CHUNK, Chunk, WORD, chunk, ones};
use super::mask::Zeros;
use super::slabs::Slab;
use super::values::{KeepEqual, pack};
use super::{Choice, LabelImage, Lattice, Plan, Source, Value};
use crate::base::{GridError, Xyz, filled, reserve};
use crate::simd::dispatch;
use std::num::NonZeroUsize;
use std::ops::Range;

/// A slice in which zero is the background, and every other value a class. Neighbours join only if
/// their values are equal.
///
/// A call that takes `out` writes the cleaned image there. It fails if `out` does not have an item
/// for each cell. Any call fails if memory is refused.
#[derive(Clone, Debug)]
pub struct ClassImage<'a, T> {
    lattice: Lattice,
    values: &'a [T],
    /// The keys of the classes to work on, in order, unless that is all of them.
    named: Option<Vec<u64>>,
    workers: usize,
}

impl<'a, T: Value> ClassImage<'a, T> {
    /// Borrows `values`, which must have an item for each cell of `lattice`.
    pub fn new(lattice: Lattice, values: &'a [T]) -> Result<Self, GridError> {
        lattice.check(values).map(|()| ClassImage { lattice, values, named: None, workers: 1 })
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

    /// As [`Mask::with_workers`](super::Mask::with_workers).
    #[must_use]
    pub fn with_workers(self, workers: NonZeroUsize) -> Self {
        ClassImage { workers: workers.get(), ..self }
    }

    /// Numbers the regions of all classes together.
    pub fn labels(&self) -> Result<LabelImage, GridError> {
        self.wrapped_labels(Xyz::default())
    }

    /// Numbers the regions, where the two ends of each axis in `wrap` are neighbours.
    pub fn wrapped_labels(&self, wrap: Xyz<bool>) -> Result<LabelImage, GridError> {
        Plan::new(self.lattice, self, self.workers).labels(wrap.into_array())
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
        let zeros = Zeros(self.values);
        let (zeros, mut stays) =
            Plan::new(self.lattice, &zeros, self.workers).choose(Choice::NoHole(max_area))?;
        let (around, mut classes) =
            (self.classes_around(&zeros, &stays)?, filled(zeros.count, T::default())?);
        for ((stays, class), around) in stays.iter_mut().zip(&mut classes).zip(around) {
            *class = around.unwrap_or_default();
            *stays = *class == T::default() || !self.is_named(*class);
        }
        self.paint(&zeros, &stays, |region| classes[region], out)
    }

    /// The class that each region of zeros touches, or `None` if there are several. It is zero for
    /// those that are `skipped`, which all at the edge must be.
    fn classes_around(
        &self,
        zeros: &LabelImage,
        skipped: &[bool],
    ) -> Result<Vec<Option<T>>, GridError> {
        let (axes, values, zero) = (zeros.axes, self.values, T::default());
        // For each row that touches a run, its offset, and how far past the run's ends it does so.
        let rows =
            (0..9).map(|row| [0, row % 3 - 1, row / 3 - 1]).filter_map(|step: [isize; 3]| {
                let spare =
                    self.lattice.reach.checked_sub(step.iter().filter(|&&by| by != 0).count())?;
                (axes.is_layered() || step[2] == 0).then(|| (axes.offset(step), spare.min(1)))
            });
        let rows = Vec::from_iter(rows);
        let add = |slab: &Slab, around: &mut [Option<T>]| {
            slab.for_each_run(|piece, cells| {
                let Some(class) = around[piece].filter(|_| !skipped[slab.number(piece + 1) - 1])
                else {
                    return;
                };
                let class = if class == zero { values[cells.end] } else { class };
                let is_mixed = rows.iter().any(|&(offset, past)| {
                    let row = &values[cells.start.wrapping_add_signed(offset) - past..]
                        [..cells.len() + 2 * past];
                    row.iter().fold(false, |any, &value| any | ((value != zero) & (value != class)))
                });
                around[piece] = (!is_mixed).then_some(class);
            });
        };
        zeros.gather(Some(zero), add, |around, more| {
            *around = more.filter(|_| *around == Some(zero) || *around == more);
        })
    }

    fn is_named(&self, class: T) -> bool {
        self.named.as_ref().is_none_or(|keys| keys.binary_search(&class.key()).is_ok())
    }

    fn clean(&self, choice: Choice, out: &mut [T]) -> Result<(), GridError> {
        self.lattice.check(out)?;
        let (labels, kept) = Plan::new(self.lattice, self, self.workers).choose(choice)?;
        self.paint(&labels, &kept, |_| T::default(), out)
    }

    /// Writes the image, with a new value for each region that is not `kept`.
    fn paint(
        &self,
        labels: &LabelImage,
        kept: &[bool],
        value_of: impl Fn(usize) -> T + Sync,
        out: &mut [T],
    ) -> Result<(), GridError> {
        labels.scatter(out, |slab, out| {
            let (kept, first) = (slab.of_pieces(kept)?, slab.cells.start);
            out.copy_from_slice(&self.values[slab.cells.clone()]);
            if kept.contains(&false) {
                slab.for_each_run(|piece, cells| {
                    if !kept[piece] {
                        out[cells.start - first..cells.end - first]
                            .fill(value_of(slab.number(piece + 1) - 1));
                    }
                });
            }
            Ok(())
        })
    }
}

impl<T: Value> Source for ClassImage<'_, T> {
    fn read(&self, cells: Range<usize>, words: &mut [u64]) {
        pack(self.values, cells.clone(), words, |&value| value != T::default());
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

    /// Each NaN gets a key of its own, which is the bits of a NaN too.
    fn class_of(&self, cell: usize) -> u64 {
        let value = self.values[cell];
        if value.is_nan() { u64::MAX - cell as u64 } else { value.key() }
    }

    fn has_classes(&self) -> bool {
        true
    }
}
