//! What another image holds in each region.

use super::LabelImage;
use crate::base::{GridError, Value, collected, filled};

/// The mean, the least and the greatest of an image's values in one region. If any of the values is
/// NaN, so are all three.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Intensity {
    cells: u64,
    sum: f64,
    min: f64,
    max: f64,
    has_nan: bool,
}

impl Intensity {
    const EMPTY: Intensity = Intensity {
        cells: 0,
        sum: 0.0,
        min: f64::INFINITY,
        max: f64::NEG_INFINITY,
        has_nan: false,
    };

    /// Returns the mean value.
    pub fn mean(&self) -> f64 {
        self.sum / self.cells as f64
    }

    /// Returns the least value.
    pub fn min(&self) -> f64 {
        if self.has_nan { f64::NAN } else { self.min }
    }

    /// Returns the greatest value.
    pub fn max(&self) -> f64 {
        if self.has_nan { f64::NAN } else { self.max }
    }

    #[inline(always)]
    fn of_run<T: Value>(values: &[T]) -> Intensity {
        let mut min = values[0];
        let mut max = values[0];
        let mut has_nan = false;
        for &value in values {
            min = if value < min { value } else { min };
            max = if value > max { value } else { max };
            has_nan |= value.is_nan();
        }
        let cells = values.len() as u64;
        let sum = T::sum(values);
        Intensity { cells, sum, min: min.to_f64(), max: max.to_f64(), has_nan }
    }

    #[inline(always)]
    fn merge(&mut self, more: Intensity) {
        self.cells += more.cells;
        self.sum += more.sum;
        self.min = if more.min < self.min { more.min } else { self.min };
        self.max = if more.max > self.max { more.max } else { self.max };
        self.has_nan |= more.has_nan;
    }
}

impl LabelImage {
    /// Measures `image` in each region, in the order of their labels. It is in the lattice's order.
    ///
    /// # Errors
    /// If `image` does not have an item for each cell, or memory is refused.
    pub fn intensities<T: Value>(&self, image: &[T]) -> Result<Vec<Intensity>, GridError> {
        self.axes.lattice.check(image)?;
        let mut regions = filled(self.count, Intensity::EMPTY)?;
        // On one thread, since a sum of floats depends on the order of its terms.
        self.for_each_run(
            #[inline(always)]
            |label, cells| regions[label - 1].merge(Intensity::of_run(&image[cells])),
        );
        Ok(regions)
    }

    /// Returns the standard deviation of `image` in each region, in the order of their labels. It is not finite
    /// if a value, or the square of a difference, is not finite, and exactly 0 if all are equal.
    ///
    /// # Errors
    /// If `image` does not have an item for each cell, or memory is refused.
    pub fn deviations<T: Value>(&self, image: &[T]) -> Result<Vec<f64>, GridError> {
        self.axes.lattice.check(image)?;
        let mut regions = filled(self.count, Deviation::<T>::default())?;
        self.for_each_run(|label, cells| {
            let region = &mut regions[label - 1];
            if region.cells == 0 {
                region.origin = image[cells.start];
            }
            region.cells += cells.len();
            region.sum += image[cells].iter().map(|value| value.minus(region.origin)).sum::<f64>();
        });
        self.for_each_run(|label, cells| {
            let region = &mut regions[label - 1];
            let mean = region.sum / region.cells as f64;
            let square = |value: &T| (value.minus(region.origin) - mean).powi(2);
            region.squares += image[cells].iter().map(square).sum::<f64>();
        });
        collected(regions.iter().map(|region| (region.squares / region.cells as f64).sqrt()))
    }
}

/// Values are taken from one of the region's own, so that large ones which differ little lose no digits.
#[derive(Clone, Default)]
struct Deviation<T> {
    origin: T,
    cells: usize,
    sum: f64,
    squares: f64,
}
