//! A row of the table of regions.

use crate::base::Xyz;
use std::fmt;
use std::ops::Range;

/// How large a region is, and where it lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Measures {
    pub(crate) area: u64,
    pub(crate) first: [usize; 3],
    pub(crate) start: [usize; 3],
    pub(crate) end: [usize; 3],
    /// The bits of each `f64`, so that measures can be `Eq`.
    pub(crate) centroid: [u64; 3],
}

impl Measures {
    /// Returns the number of cells.
    #[inline]
    pub fn area(&self) -> u64 {
        self.area
    }

    /// Returns the smallest box that holds every cell. Its end is just past it along each axis.
    #[inline]
    pub fn bounds(&self) -> Range<Xyz> {
        Xyz::from_array(self.start)..Xyz::from_array(self.end)
    }

    /// Returns the first cell in index order. Unlike the centroid, it is always in the region.
    #[inline]
    pub fn first(&self) -> Xyz {
        Xyz::from_array(self.first)
    }

    /// Returns the mean place of the cells.
    #[inline]
    pub fn centroid(&self) -> Xyz<f64> {
        let [x, y, z] = self.centroid;
        Xyz::new(f64::from_bits(x), f64::from_bits(y), f64::from_bits(z))
    }
}

impl fmt::Debug for Measures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Measures")
            .field("area", &self.area)
            .field("bounds", &self.bounds())
            .field("first", &self.first())
            .field("centroid", &self.centroid())
            .finish()
    }
}
