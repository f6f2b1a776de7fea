//! The questions of morphology.

use super::turning::Work;
use super::view::Contents;
use super::{ClassImage, Mask};
use crate::base::{GridError, Value, filled};
use crate::distance::Operation::{self, Dilate, Erode};
use crate::distance::{Element, Reach};
use crate::source::Classes;

/// Morphology, on a [`Mask`]. Distances go in a straight line, from centre to centre, so the lattice's
/// connectivity plays no part.
///
/// Time is linear in the cells, whatever the radius. Where every side is 64 or more, it needs half a
/// byte a cell at a radius of up to 10 cells. A radius that is negative or NaN is an error.
impl<T: Value> Mask<'_, T> {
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
    /// With a [border](super::View::with_border), the array lies among walls, and the dilation spreads into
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
        self.check_unwrapped("morphology")?;
        self.along_rows(Work::Bits, out, |space, source, out| {
            let reach = Reach::new(space, element)?;
            // An empty array has no bitmap.
            if out.is_empty() {
                Ok(())
            } else {
                reach.morph(source, operations)?.copy_to_slice(out)
            }
        })
    }
}

/// Morphology, on a [`ClassImage`]. The element is a ball. There is no closing, since two classes could
/// claim a cell.
impl<T: Value> ClassImage<'_, T> {
    /// Sets each cell to zero that is at most `radius` from any other value.
    pub fn erode(&self, radius: f64, out: &mut [T]) -> Result<(), GridError> {
        self.with_ball(radius, out, |ball, classes, out| ball.shrink(classes, &[Erode], out))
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
        let order = self.lattice.order();
        if ball.is_exact() {
            return self.with_ball(radius, out, Reach::grow);
        }
        if order.is_index_order() {
            return ball.grow(&self.contents, out);
        }
        // Where sums are rounded, a tie depends on the order of the axes. So index order settles it.
        let mut values = filled(out.len(), T::default())?;
        for (index, &value) in self.contents.values.iter().enumerate() {
            values[order.rank(index)] = value;
        }
        let mut turned = self.of(self.contents.with_values(&values));
        turned.lattice = self.lattice.in_index_order();
        let mut grown = filled(out.len(), T::default())?;
        turned.dilate(radius, &mut grown)?;
        for (index, value) in out.iter_mut().enumerate() {
            *value = grown[order.rank(index)];
        }
        Ok(())
    }

    /// Opens each class by itself, and sets what is lost to zero.
    pub fn opening(&self, radius: f64, out: &mut [T]) -> Result<(), GridError> {
        self.with_ball(radius, out, |ball, classes, out| {
            ball.shrink(classes, &[Erode, Dilate], out)
        })
    }

    fn ball(&self, radius: f64, out: &[T]) -> Result<Reach, GridError> {
        self.lattice.check(out)?;
        self.check_unwrapped("morphology")?;
        Reach::new(self.space(self.contents.source()), Element::Ball(radius))
    }

    /// Has `engine` write `out`, by way of a turned copy if the image is thin.
    fn with_ball(
        &self,
        radius: f64,
        out: &mut [T],
        engine: impl Fn(&Reach, &Classes<T>, &mut [T]) -> Result<(), GridError>,
    ) -> Result<(), GridError> {
        let ball = self.ball(radius, out)?;
        let Some(turn) = self.turn(Work::Floats) else {
            return engine(&ball, &self.contents, out);
        };
        let values = turn.transposer.turned(self.contents.values)?;
        let turned = turn.view.of(self.contents.with_values(&values));
        turn.transposer
            .write_back(out, |out| engine(&turned.ball(radius, out)?, &turned.contents, out))
    }
}
