//! How an object's cells are spread, from sums over its runs.
//!
//! The sums are integers, and so are the determinants that say how flat the object is. So a line has a
//! width of exactly 0, and an object far from the origin loses no digits.

use crate::base::{GridError, Order};
use crate::runs::LabelImage;
use crate::runs::slab::Slab;
use std::array::from_fn;

/// The pairs of 1, the column, the row and the layer, whose products are added up over the cells.
const PRODUCTS: [[usize; 2]; 10] =
    [[0, 0], [0, 1], [0, 2], [0, 3], [1, 1], [1, 2], [1, 3], [2, 2], [2, 3], [3, 3]];

#[derive(Clone, Copy)]
pub(super) struct Moments([i128; PRODUCTS.len()]);

/// The sum of each product of two of 1, `x`, `y` and `z`, with the origin at about the centroid.
pub(super) struct Centred {
    exact: [[i128; 4]; 4],
    rough: [[f64; 4]; 4],
}

impl Moments {
    #[inline(always)]
    fn of_run(start: [usize; 3], len: usize) -> Moments {
        let [x, y, z] = start.map(|at| at as i128);
        let len = len as i128;
        let sum = len * x + len * (len - 1) / 2;
        let squares = len * x * (x + len - 1) + len * (len - 1) * (2 * len - 1) / 6;
        let [ys, zs] = [len * y, len * z];
        Moments([len, sum, ys, zs, squares, sum * y, sum * z, ys * y, ys * z, zs * z])
    }

    #[inline(always)]
    fn add(&mut self, more: Moments) {
        for (own, more) in self.0.iter_mut().zip(more.0) {
            *own += more;
        }
    }

    pub(super) fn centred(&self, order: Order) -> Centred {
        let mut sums = [[0; 4]; 4];
        for ([a, b], sum) in PRODUCTS.into_iter().zip(self.0) {
            sums[a][b] = sum;
            sums[b][a] = sum;
        }
        let area = sums[0][0];
        let origin: [i128; 4] = from_fn(|a| if a == 0 { 0 } else { sums[0][a] / area });
        let moved = |a: usize, b: usize| {
            sums[a][b] - origin[a] * sums[0][b] - origin[b] * (sums[0][a] - origin[a] * area)
        };
        let [x, y, z] = order.to_xyz([1, 2, 3]).into_array();
        let turned = [0, x, y, z];
        let exact = turned.map(|a| turned.map(|b| moved(a, b)));
        Centred { exact, rough: exact.map(|row| row.map(|sum| sum as f64)) }
    }
}

impl Centred {
    /// The determinant of some rows and as many columns of the covariance of `x`, `y` and `z`, which are
    /// numbered from 0. Of one row and one column, it is their covariance.
    pub(super) fn minor(&self, rows: &[usize], columns: &[usize]) -> f64 {
        // With the row and the column of the 1s, the determinant is about the true centroid.
        let with_ones = |axes: &[usize]| axes.iter().fold(1, |set, axis| set | 2 << axis);
        let (rough, low_bits) = self.determinant(with_ones(rows), with_ones(columns));
        // A small one may be what is left of terms that nearly cancel, and then only its bits are right.
        let determinant = if rough.abs() < 2f64.powi(126) { low_bits as f64 } else { rough };
        determinant / self.rough[0][0].powi(rows.len() as i32 + 1)
    }

    /// Of the rows and columns whose bits are set: roughly, and its lowest 128 bits.
    fn determinant(&self, rows: u32, columns: u32) -> (f64, i128) {
        let row = rows.trailing_zeros() as usize;
        if rows.is_power_of_two() {
            let column = columns.trailing_zeros() as usize;
            return (self.rough[row][column], self.exact[row][column]);
        }
        // Along the first row, from its end. Each term has the other sign than the next.
        let mut rough = 0.0;
        let mut low_bits = 0i128;
        for column in (0..4).rev().filter(|column| columns >> column & 1 == 1) {
            let (rest, rest_bits) = self.determinant(rows ^ 1 << row, columns ^ 1 << column);
            rough = self.rough[row][column] * rest - rough;
            low_bits = self.exact[row][column].wrapping_mul(rest_bits).wrapping_sub(low_bits);
        }
        (rough, low_bits)
    }
}

impl LabelImage {
    pub(super) fn moments(&self) -> Result<Vec<Moments>, GridError> {
        let add_runs = |slab: &Slab, pieces: &mut [Moments]| {
            let mut locate = self.axes.locator(slab.cells.start);
            slab.for_each_run(|piece, cells| {
                pieces[piece].add(Moments::of_run(locate(cells.start), cells.len()));
            });
        };
        self.gather(Moments([0; PRODUCTS.len()]), add_runs, Moments::add)
    }
}
