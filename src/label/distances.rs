//! The questions on distances in a straight line: the transform, and morphology.

use super::{ClassImage, Mask};
use crate::base::{Float, GridError, Value, Xyz, filled};
use crate::distance::Operation::{self, Dilate, Erode};
use crate::distance::{Element, Reach, Space, transform};
use crate::source::Classes;

/// Distances in a straight line, from centre to centre. The lattice's connectivity plays no part.
///
/// Time is linear in the cells, whatever the radius and the distances. Where every side is 64 or more,
/// the transform needs about a byte a cell at most, and morphology half a byte at a radius of up to 10
/// cells. A radius that is negative or NaN is an error.
impl<T: Value> Mask<'_, T> {
    /// Sets the size of a cell along each axis. Radii and distances are then in its unit, and a
    /// distance within one part in a million of a radius counts as equal to it.
    ///
    /// # Errors
    /// If a size is not finite and above 0, or is over 10^100 times another. A 2-D array's `z` is
    /// ignored.
    pub fn with_spacing(mut self, spacing: Xyz<f64>) -> Result<Self, GridError> {
        self.ruler = self.ruler.with_spacing(self.lattice, spacing)?;
        Ok(self)
    }

    /// Makes all that is outside the array a wall, to the transform and to an erosion.
    #[must_use]
    pub fn with_border(mut self) -> Self {
        self.ruler.has_border = true;
        self
    }

    /// Writes each cell's Euclidean distance to the nearest wall: 0 on a wall, and infinity if there is
    /// none.
    ///
    /// With no spacing it is the true distance, rounded to `F`; one of over 2^26 cells may be off in
    /// its last bit. With a spacing, it is right to one part in a million in an `f32`, and in 10^12 in an `f64`.
    ///
    /// ```
    /// use floodline::{Connectivity, label::{Lattice, Mask}};
    ///
    /// let mask = Mask::new(Lattice::flat(2, 2, Connectivity::Four), &[0, 1, 1, 1])?;
    /// let mut distances = [0.0; 4];
    /// mask.distance_transform(&mut distances)?;
    /// assert_eq!(distances, [0.0, 1.0, 1.0, 2f32.sqrt()]);
    /// # Ok::<(), floodline::GridError>(())
    /// ```
    pub fn distance_transform<F: Float>(&self, out: &mut [F]) -> Result<(), GridError> {
        self.lattice.check(out)?;
        transform(self.space(), self.engines().source, out)
    }

    /// Writes the cells that are more than the element's radius from every wall.
    ///
    /// ```
    /// use floodline::{Connectivity, label::{Element, Lattice, Mask}};
    ///
    /// let mask = Mask::new(Lattice::flat(5, 1, Connectivity::Four), &[0, 1, 1, 1, 1])?;
    /// let mut eroded = [0u8; 5];
    /// mask.erode(Element::Ball(2.0), &mut eroded)?;
    /// assert_eq!(eroded, [0, 0, 0, 1, 1]);
    /// # Ok::<(), floodline::GridError>(())
    /// ```
    pub fn erode<O: From<bool> + Copy + Send>(
        &self,
        element: Element,
        out: &mut [O],
    ) -> Result<(), GridError> {
        self.morph(element, &[Erode], out)
    }

    /// Writes the cells that are at most the element's radius from an open one.
    pub fn dilate<O: From<bool> + Copy + Send>(
        &self,
        element: Element,
        out: &mut [O],
    ) -> Result<(), GridError> {
        self.morph(element, &[Dilate], out)
    }

    /// Erodes and then dilates, which removes what the element does not fit into.
    pub fn opening<O: From<bool> + Copy + Send>(
        &self,
        element: Element,
        out: &mut [O],
    ) -> Result<(), GridError> {
        self.morph(element, &[Erode, Dilate], out)
    }

    /// Dilates and then erodes, which fills the gaps that the element does not fit into.
    ///
    /// With a [border](Mask::with_border), the array lies among walls, and the dilation spreads into
    /// them. So no cell is lost, and nothing sticks to the edge. Time and memory then follow the array
    /// with a margin as wide as the radius, and it is an error if that has over 2^34 cells.
    pub fn closing<O: From<bool> + Copy + Send>(
        &self,
        element: Element,
        out: &mut [O],
    ) -> Result<(), GridError> {
        self.morph(element, &[Dilate, Erode], out)
    }

    fn morph<O: From<bool> + Copy + Send>(
        &self,
        element: Element,
        operations: &[Operation],
        out: &mut [O],
    ) -> Result<(), GridError> {
        self.lattice.check(out)?;
        let reach = Reach::new(self.space(), element)?;
        if out.is_empty() {
            Ok(())
        } else {
            reach.morph(self.engines().source, operations)?.copy_to_slice(out)
        }
    }

    fn space(&self) -> Space {
        Space::new(self.lattice, self.engines().source, self.ruler, self.workers)
    }
}

/// Distances in a straight line, as for a [`Mask`]. The element is a ball. There is no closing, since
/// two classes could claim a cell.
impl<T: Value> ClassImage<'_, T> {
    /// As [`Mask::with_spacing`].
    pub fn with_spacing(mut self, spacing: Xyz<f64>) -> Result<Self, GridError> {
        self.ruler = self.ruler.with_spacing(self.lattice, spacing)?;
        Ok(self)
    }

    /// As [`Mask::with_border`].
    #[must_use]
    pub fn with_border(mut self) -> Self {
        self.ruler.has_border = true;
        self
    }

    /// As [`Mask::distance_transform`], where a cell of any other value is a wall. A class that is not
    /// [named](ClassImage::only) is background.
    pub fn distance_transform<F: Float>(&self, out: &mut [F]) -> Result<(), GridError> {
        self.lattice.check(out)?;
        transform(self.space(), &self.cells, out)
    }

    /// Sets each cell to zero that is at most `radius` from any other value.
    pub fn erode(&self, radius: f64, out: &mut [T]) -> Result<(), GridError> {
        self.ball(radius, out)?.shrink(&self.cells, &[Erode], out)
    }

    /// Gives the nearest class to each zero that is at most `radius` from one. Of classes that are
    /// equally near, the lowest wins. With a spacing, two distances that differ by less than a part in
    /// a billion may count as equal.
    ///
    /// ```
    /// use floodline::{Connectivity, label::{ClassImage, Lattice}};
    ///
    /// let image = ClassImage::new(Lattice::flat(7, 1, Connectivity::Four), &[7, 0, 5, 0, 0, 0, 0])?;
    /// let mut grown = [0; 7];
    /// image.dilate(2.0, &mut grown)?;
    /// assert_eq!(grown, [7, 5, 5, 5, 5, 0, 0]);
    /// # Ok::<(), floodline::GridError>(())
    /// ```
    pub fn dilate(&self, radius: f64, out: &mut [T]) -> Result<(), GridError> {
        let ball = self.ball(radius, out)?;
        if ball.is_exact() || !self.lattice.is_fortran {
            return ball.grow(&self.cells, out);
        }
        // Where sums are rounded, a tie depends on the order of the axes. So index order settles it.
        let mut values = filled(out.len(), T::default())?;
        self.lattice.turn(self.cells.values, &mut values);
        let cells = Classes { values: &values, named: self.cells.named.clone() };
        let space = Space::new(self.lattice.turned(), &cells, self.ruler, self.workers);
        let mut grown = filled(out.len(), T::default())?;
        Reach::new(space, Element::Ball(radius))?.grow(&cells, &mut grown)?;
        self.lattice.turned().turn(&grown, out);
        Ok(())
    }

    /// Opens each class by itself, and sets what is lost to zero.
    pub fn opening(&self, radius: f64, out: &mut [T]) -> Result<(), GridError> {
        self.ball(radius, out)?.shrink(&self.cells, &[Erode, Dilate], out)
    }

    fn ball(&self, radius: f64, out: &[T]) -> Result<Reach, GridError> {
        self.lattice.check(out)?;
        Reach::new(self.space(), Element::Ball(radius))
    }

    fn space(&self) -> Space {
        Space::new(self.lattice, &self.cells, self.ruler, self.workers)
    }
}
