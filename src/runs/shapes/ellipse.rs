//! The ellipse or the ellipsoid that has an object's covariance.
//!
//! The variances along its axes are the eigenvalues of that. The greatest comes from the usual formula.
//! The least would then be a difference of near numbers, so it comes from their product, the determinant.

use super::moments::Centred;
use crate::base::Xyz;
use std::f64::consts::FRAC_PI_4;

const X: usize = 0;
const Y: usize = 1;
const Z: usize = 2;

/// The filled ellipse, or in a volume the ellipsoid, that is spread as the centres of an object's cells are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ellipse {
    major: f64,
    minor: f64,
    /// The eccentricity and the orientation.
    in_plane: Option<(f64, f64)>,
}

impl Ellipse {
    /// Returns the length of its longest axis, from end to end.
    pub fn axis_major_length(&self) -> f64 {
        self.major
    }

    /// Returns the length of its shortest axis. That of a straight line of cells is 0.
    pub fn axis_minor_length(&self) -> f64 {
        self.minor
    }

    /// Returns a number from 0 for a circle to 1 for a line, or `None` in a volume.
    pub fn eccentricity(&self) -> Option<f64> {
        self.in_plane.map(|(eccentricity, _)| eccentricity)
    }

    /// Returns the angle from the `y` axis toward the `x` axis of its longest axis, or `None` in a volume.
    /// It is over -π/2 and at most π/2. That of a circle, a square or one cell is -π/4, as in scikit-image.
    pub fn orientation(&self) -> Option<f64> {
        self.in_plane.map(|(_, orientation)| orientation)
    }

    pub(super) fn of(moments: Centred, spacing: Xyz<f64>, is_flat: bool) -> Ellipse {
        // In a unit of the middle size, no product of sizes overflows or vanishes.
        let mut sizes = spacing.into_array();
        sizes.sort_by(f64::total_cmp);
        let unit = sizes[1];
        let covariance =
            Covariance { moments, sizes: spacing.into_array().map(|size| size / unit) };
        let ellipse = if is_flat { flat(&covariance) } else { solid(&covariance) };
        Ellipse { major: ellipse.major * unit, minor: ellipse.minor * unit, ..ellipse }
    }
}

/// That of an object's cells, with their size along each axis.
struct Covariance {
    moments: Centred,
    sizes: [f64; 3],
}

impl Covariance {
    fn between(&self, a: usize, b: usize) -> f64 {
        self.moments.minor(&[a], &[b]) * (self.sizes[a] * self.sizes[b])
    }

    /// That of the covariance among only these axes.
    fn determinant(&self, axes: &[usize]) -> f64 {
        let size: f64 = axes.iter().map(|&axis| self.sizes[axis]).product();
        self.moments.minor(axes, axes) * (size * size)
    }
}

/// It is 0 if the divisor is.
fn ratio(dividend: f64, divisor: f64) -> f64 {
    if divisor == 0.0 { 0.0 } else { dividend / divisor }
}

fn flat(covariance: &Covariance) -> Ellipse {
    let across = covariance.between(X, X);
    let down = covariance.between(Y, Y);
    let both = covariance.between(X, Y);
    let gap = (down - across).hypot(2.0 * both);
    let greatest = (down + across + gap) / 2.0;
    let least = ratio(covariance.determinant(&[X, Y]), greatest).min(greatest);
    let eccentricity = if least == 0.0 && gap > 0.0 { 1.0 } else { ratio(gap, greatest).sqrt() };
    let orientation = if gap == 0.0 { -FRAC_PI_4 } else { (2.0 * both).atan2(down - across) / 2.0 };
    Ellipse {
        major: 4.0 * greatest.sqrt(),
        minor: 4.0 * least.sqrt(),
        in_plane: Some((eccentricity, orientation)),
    }
}

fn solid(covariance: &Covariance) -> Ellipse {
    let greatest =
        greatest_eigenvalue([X, Y, Z].map(|a| [X, Y, Z].map(|b| covariance.between(a, b))));
    let pairs: f64 = [[X, Y], [X, Z], [Y, Z]].iter().map(|pair| covariance.determinant(pair)).sum();
    // The other two are known by their product and their sum.
    let product = ratio(covariance.determinant(&[X, Y, Z]), greatest);
    let sum = ratio(pairs - product, greatest);
    let middle = sum * (1.0 + (1.0 - 4.0 * ratio(ratio(product, sum), sum)).max(0.0).sqrt()) / 2.0;
    let least = ratio(product, middle).min(greatest);
    Ellipse { major: (20.0 * greatest).sqrt(), minor: (20.0 * least).sqrt(), in_plane: None }
}

/// Of a symmetric matrix, by the cosine form of the roots of a cubic.
fn greatest_eigenvalue(matrix: [[f64; 3]; 3]) -> f64 {
    let mean = (matrix[X][X] + matrix[Y][Y] + matrix[Z][Z]) / 3.0;
    let [[xx, xy, xz], [_, yy, yz], [_, _, zz]] =
        matrix.map(|row| row.map(|item| ratio(item, mean)));
    let [xx, yy, zz] = [xx - 1.0, yy - 1.0, zz - 1.0];
    let size = ((xx * xx + yy * yy + zz * zz + 2.0 * (xy * xy + xz * xz + yz * yz)) / 6.0).sqrt();
    let determinant =
        xx * (yy * zz - yz * yz) - xy * (xy * zz - yz * xz) + xz * (xy * yz - yy * xz);
    let cosine = ratio(determinant, 2.0 * size.powi(3)).clamp(-1.0, 1.0);
    mean * (1.0 + 2.0 * size * (cosine.acos() / 3.0).cos())
}
