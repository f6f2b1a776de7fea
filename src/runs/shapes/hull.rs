//! How many cells lie in each object's convex hull.
//!
//! The hull goes round the middles of the cells' sides, so places here are in half cells. Only the two
//! ends of each row matter. The hull's right side is found from the last cells of the rows, and its left
//! side in the same way from the first, in a mirror. The cells are then counted edge by edge, so an
//! object in pieces that lie far apart costs no more than its runs.

use crate::base::{GridError, push};
use crate::runs::LabelImage;
use std::ops::Range;

/// One side of a hull, from top to bottom. Each corner is `[y, x]`, in half cells.
#[derive(Default)]
struct Side(Vec<[i64; 2]>);

impl Side {
    /// Adds the outermost cell of a row that is below all before.
    fn add_cell(&mut self, y: i64, x: i64) -> Result<(), GridError> {
        self.add([2 * y - 1, 2 * x])?;
        self.add([2 * y, 2 * x + 1])?;
        self.add([2 * y + 1, 2 * x])
    }

    fn add(&mut self, point @ [y, x]: [i64; 2]) -> Result<(), GridError> {
        // Two rows that touch each have a point on the line between them.
        if self.0.last().is_some_and(|&[last_y, last_x]| last_y == y && last_x >= x) {
            return Ok(());
        }
        while let [.., [a_y, a_x], [b_y, b_x]] = self.0[..]
            && (b_x - a_x) * (y - a_y) <= (x - a_x) * (b_y - a_y)
        {
            self.0.pop();
        }
        push(&mut self.0, point)
    }

    /// Over the rows that it passes, the sum of the last column whose centre is not beyond it.
    fn sum_of_last_columns(&self) -> i64 {
        let mut sum = 0;
        for (&[top, top_x], &[bottom, bottom_x]) in self.0.iter().zip(&self.0[1..]) {
            // The centres of rows are at even places. An edge has those from its top on, but not its bottom.
            let first = top + top.rem_euclid(2);
            let rows = (bottom - first + 1) / 2;
            let down = bottom - top;
            let across = bottom_x - top_x;
            let scaled_x = |y: i64| top_x * down + across * (y - top);
            let least = scaled_x(first).min(scaled_x(first + 2 * (rows - 1)));
            sum += floor_sum(rows, least, 2 * across.abs(), 2 * down);
        }
        sum
    }
}

/// The sum of `(first + i * step) / divisor`, each rounded down, for `i` below `count`. `step` is not negative.
///
/// The whole parts of `first` and `step` are added up at once. What is left counts the lattice points under
/// a line, and counting those by rows in place of columns is the same sum with smaller numbers.
fn floor_sum(count: i64, first: i64, step: i64, divisor: i64) -> i64 {
    if count == 0 {
        return 0;
    }
    let whole = count * first.div_euclid(divisor) + step / divisor * count * (count - 1) / 2;
    let step = step % divisor;
    let end = first.rem_euclid(divisor) + count * step;
    whole + floor_sum(end / divisor, end % divisor, divisor, step)
}

impl LabelImage {
    /// The array is 2-D.
    pub(super) fn solidities(&self) -> Result<Vec<f64>, GridError> {
        let width = self.axes.sides[0];
        let runs = self.runs_by_label()?;
        let mut solidities = Vec::new();
        let mut left = Side::default();
        let mut right = Side::default();
        for runs in (1..=self.count).map(|label| runs.of(label)) {
            let y_of = |run: &Range<usize>| (run.start / width) as i64;
            left.0.clear();
            right.0.clear();
            for row in runs.chunk_by(|a, b| y_of(a) == y_of(b)) {
                let first = row[0].start % width;
                let last = (row[row.len() - 1].end - 1) % width;
                left.add_cell(y_of(&row[0]), -(first as i64))?;
                right.add_cell(y_of(&row[0]), last as i64)?;
            }
            let rows = y_of(&runs[runs.len() - 1]) - y_of(&runs[0]) + 1;
            let in_hull = rows + right.sum_of_last_columns() + left.sum_of_last_columns();
            let area: usize = runs.iter().map(Range::len).sum();
            push(&mut solidities, area as f64 / in_hull as f64)?;
        }
        Ok(solidities)
    }
}
