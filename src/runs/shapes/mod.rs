//! The shape of each object, by scikit-image's definitions.

mod ellipse;
mod hull;
mod moments;
mod perimeter;

pub use ellipse::Ellipse;

use super::LabelImage;
use crate::base::{GridError, Xyz, collected};

/// Objects whose shapes can be measured. See [`View::shapes`](crate::label::View::shapes).
///
/// Each call gives an item for each object, in the order of their labels, and does only its own work.
/// Lengths are in the unit of the view's [spacing](crate::label::View::with_spacing). Each measure is
/// that of the same name in scikit-image 0.26, but is exact where that gives rounding noise.
///
/// ```
/// use floodline::{Connectivity, label::{Lattice, Mask}};
///
/// let corner = [1, 1, 1,
///               1, 0, 0,
///               1, 0, 0];
/// let shapes = Mask::new(Lattice::flat(3, 3, Connectivity::Four), &corner)?.shapes()?;
/// assert_eq!(shapes.solidities()?, [5.0 / 6.0]);
/// assert_eq!(shapes.ellipses()?[0].axis_major_length(), 4.0);
/// # Ok::<(), floodline::GridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shapes {
    /// No axis wraps.
    pub(crate) labels: LabelImage,
    pub(crate) spacing: Xyz<f64>,
}

impl Shapes {
    /// Returns the labels of the objects, which have their [table](LabelImage::regions).
    pub fn labels(&self) -> &LabelImage {
        &self.labels
    }

    /// Returns the ellipse, or in a volume the ellipsoid, that is spread as each object's cells are.
    ///
    /// # Errors
    /// If memory is refused. It takes up to 350 bytes an object.
    pub fn ellipses(&self) -> Result<Vec<Ellipse>, GridError> {
        let order = self.labels.axes.order;
        let is_flat = self.check_flat().is_ok();
        let moments = self.labels.moments()?;
        collected(moments.iter().map(|of| Ellipse::of(of.centred(order), self.spacing, is_flat)))
    }

    /// Returns the length of a line through the centres of each object's outermost cells, and of those
    /// around its holes. So an object of one or two cells has none.
    ///
    /// # Errors
    /// If it is a volume, the cells are not square, or memory is refused.
    pub fn perimeters(&self) -> Result<Vec<f64>, GridError> {
        self.check_flat()?;
        if self.spacing.x != self.spacing.y {
            return Err(GridError::NotSquare);
        }
        let rims = self.labels.rims()?;
        collected(rims.iter().map(|rim| rim.length() * self.spacing.x))
    }

    /// Returns the share that each object has of the cells whose centres lie in its convex hull. That is
    /// the hull of the middles of its cells' sides.
    ///
    /// # Errors
    /// If it is a volume, or memory is refused.
    pub fn solidities(&self) -> Result<Vec<f64>, GridError> {
        self.check_flat()?;
        self.labels.solidities()
    }

    fn check_flat(&self) -> Result<(), GridError> {
        if self.labels.axes.lattice.dimensions == 2 { Ok(()) } else { Err(GridError::NotFlat) }
    }
}
