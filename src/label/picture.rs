//! The magic wand: a fill through the values that are near the start's.

use crate::base::{GridError, Lattice, Shade, Value, WORD, Xyz, check_length, collected};
use crate::grid::Reached;
use crate::source::{CellSource, pack};
use std::ops::Range;

/// A slice of grey values, or of colours whose channels lie side by side.
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a, T> {
    lattice: Lattice,
    channels: usize,
    values: &'a [T],
}

impl<'a, T: Shade> Picture<'a, T> {
    /// Borrows `values`.
    ///
    /// # Errors
    /// If `channels` is 0, or it does not have that many items for each cell of `lattice`.
    pub fn new(lattice: Lattice, channels: usize, values: &'a [T]) -> Result<Self, GridError> {
        if channels == 0 {
            return Err(GridError::NoChannel);
        }
        check_length(lattice.len().saturating_mul(channels as u64), values.len())?;
        Ok(Picture { lattice, channels, values })
    }

    /// Returns the cells that can be reached from `start` through values that differ from its own by
    /// at most `tolerance`, in every channel. No difference wraps or is rounded, and a NaN is never
    /// reached. The cost is that of a [fill](crate::label::Mask::fill).
    ///
    /// ```
    /// use floodline::label::{Lattice, Xyz};
    /// use floodline::{Connectivity, Picture};
    ///
    /// let mut greys = [5u8, 0, 20, 250, 5];
    /// let picture = Picture::new(Lattice::flat(5, 1, Connectivity::Four), 1, &greys)?;
    /// let dark = picture.flood(Xyz::new(0, 0, 0), 15)?;
    /// dark.paint(99, &mut greys)?;
    /// assert_eq!(greys, [99, 99, 99, 250, 5]);
    /// # Ok::<(), floodline::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If `start` is outside the array or holds a NaN, `tolerance` is negative or NaN, or memory is
    /// refused.
    pub fn flood(&self, start: Xyz, tolerance: T::Tolerance) -> Result<Reached, GridError> {
        let own =
            &self.values[self.lattice.checked_index(start)? * self.channels..][..self.channels];
        if own.iter().any(|value| value.is_nan()) {
            return Err(GridError::OnNan { cell: start });
        }
        if tolerance.partial_cmp(&Default::default()).is_none_or(|order| order.is_lt()) {
            return Err(GridError::BadTolerance);
        }
        let bounds = collected(own.iter().map(|value| value.bounds(tolerance)))?;
        Reached::from_starts(self.lattice, &Between { values: self.values, bounds }, &[start])
    }
}

/// The mask of the cells whose channels all lie within their bounds.
struct Between<'a, T> {
    values: &'a [T],
    bounds: Vec<[T; 2]>,
}

impl<T: Value> CellSource for Between<'_, T> {
    fn read(&self, cells: Range<usize>, words: &mut [u64]) {
        match self.bounds[..] {
            [grey] => pack_pixels(self.values, cells, [grey], words),
            [a, b, c] => pack_pixels(self.values, cells, [a, b, c], words),
            [a, b, c, d] => pack_pixels(self.values, cells, [a, b, c, d], words),
            _ => {
                let channels = self.bounds.len();
                words.fill(0);
                let values = &self.values[cells.start * channels..cells.end * channels];
                for (word, values) in words.iter_mut().zip(values.chunks(WORD * channels)) {
                    let pixels = values.chunks(channels);
                    *word = pixels.rfold(0, |word, pixel| {
                        word << 1 | u64::from(is_between(pixel, &self.bounds))
                    });
                }
            }
        }
    }
}

/// With the number of channels known, the compiler vectorizes the test.
fn pack_pixels<T: Value, const N: usize>(
    values: &[T],
    cells: Range<usize>,
    bounds: [[T; 2]; N],
    words: &mut [u64],
) {
    pack(
        values.as_chunks::<N>().0,
        cells,
        words,
        #[inline(always)]
        move |pixel| is_between(pixel, &bounds),
    );
}

#[inline(always)]
fn is_between<T: Value>(pixel: &[T], bounds: &[[T; 2]]) -> bool {
    let mut all = true;
    for channel in 0..bounds.len() {
        all &= (bounds[channel][0] <= pixel[channel]) & (pixel[channel] <= bounds[channel][1]);
    }
    all
}
