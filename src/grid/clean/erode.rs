//! Keeps a body of some radius off the walls.
//!
//! A disc is a stack of rows that get narrower away from its middle. So the walls of a row are
//! widened, then those of the rows above and below are added, then all are widened again, and so
//! on outward. Each row's walls have then been widened by just their share:
//!
//! ```text
//!     . . # . .     added last, and not widened
//!     . # # # .     widened by 1
//!     # # # # #     widened by 1, and by 1 again
//! ```

use super::sweep;
use crate::base::{WORD, Zeroed, threshold};
use crate::grid::{Grid, GridError};
use crate::simd::{Kernel, Vector, dispatch};

/// Rows are worked on together, up to about this many words. They then stay in the first cache.
const WORDS_AT_ONCE: usize = 512;
/// A sweep takes as long for a cell as widening does for this many words.
const WORDS_A_CELL: usize = 4;

impl Grid {
    /// Returns the grid with a wall at each cell whose centre is at most `radius` from the centre
    /// of a wall. The grid's edge is no wall.
    ///
    /// Time is linear in the size of the grid, whatever the radius. Memory is up to three more bits a
    /// cell, and a few words for each row and column.
    ///
    /// ```
    /// let grid: floodline::Grid = "#...\n....\n....".parse()?;
    /// assert_eq!(grid.erode(1.5)?.to_string(), "##..\n##..\n....\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `radius` is negative or NaN, or memory is refused.
    pub fn erode(&self, radius: f64) -> Result<Grid, GridError> {
        if radius.is_nan() || radius < 0.0 {
            return Err(GridError::BadRadius);
        }
        dispatch(Erode(self, radius))
    }
}

/// How far the disc reaches to each side in the row that is `rise` from its middle, up to `most`.
fn half_width(radius: f64, rise: usize, most: usize) -> usize {
    // Rounding may put the square root one off, so the test that defines the disc has the last word.
    let is_inside = |run: usize| ((run as f64).powi(2) + (rise as f64).powi(2)).sqrt() <= radius;
    let guess = ((radius * radius - (rise as f64).powi(2)).sqrt() as usize).min(most);
    (guess.saturating_sub(1)..=most.min(guess + 1)).rfind(|&run| is_inside(run)).unwrap_or(0)
}

struct Erode<'a>(&'a Grid, f64);

impl Kernel for Erode<'_> {
    type Output = Result<Grid, GridError>;

    // It uses no `V`, but the compiler vectorizes the loops at the level.
    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Erode(grid, radius) = self;
        let (width, height, words) = (grid.width(), grid.height(), grid.words_in_row());
        let (widest, tallest) =
            (half_width(radius, 0, width - 1), half_width(radius, 0, height - 1));
        // Each row follows a gap that no wall is widened across.
        let gap = widest.div_ceil(WORD);
        let (pitch, last_cells) = (gap + words, !(u64::MAX << (width % WORD)));
        let mut spans = Zeroed::new(tallest + 2)?;
        (0..=tallest).for_each(|rise| spans[rise] = 1 + half_width(radius, rise, widest));
        if tallest * pitch > threshold(WORDS_A_CELL, 1) * width {
            return sweep::erode(grid, &spans);
        }
        let invert = |row: &mut [u64]| {
            row.iter_mut().for_each(|word| *word = !*word);
            row[words - 1] &= last_cells;
        };
        let mut walls = Zeroed::new(height * pitch)?;
        for (y, row) in walls.chunks_mut(pitch).enumerate() {
            grid.read_words(y, &mut row[gap..]);
            invert(&mut row[gap..]);
        }

        let (mut eroded, rows) =
            (Grid::new(width, height)?, (WORDS_AT_ONCE / pitch).clamp(1, height));
        // The rows and one more gap, between margins that a shift may read.
        let (margin, walls) = (gap + 1, &walls[..]);
        let mut buffers = Zeroed::new(2 * (rows * pitch + gap + 2 * margin))?;
        let (mut near, mut spare) = buffers.split_at_mut(rows * pitch + gap + 2 * margin);
        for top in (0..height).step_by(rows) {
            near.fill(0);
            for (rise, spans) in spans.windows(2).enumerate() {
                let (own, below) = (&mut near[margin..][..rows * pitch], (top + rise).min(height));
                add(own, &walls[below * pitch..]);
                let off_the_top = rise.saturating_sub(top).min(rows);
                add(&mut own[off_the_top * pitch..], &walls[top.saturating_sub(rise) * pitch..]);
                // What is 2n + 1 wide can be shifted that far each way, and leave no hole.
                let (more, mut widened) = (spans[0] - spans[1].max(1), 0);
                while let shift @ 1.. = (more - widened).min(2 * widened + 1) {
                    widen(near, spare, margin, shift);
                    (near, spare, widened) = (spare, near, widened + shift);
                }
            }
            for (y, row) in (top..height).zip(near[margin..][..rows * pitch].chunks_mut(pitch)) {
                invert(&mut row[gap..]);
                eroded.write_words(y, &row[gap..]);
            }
        }
        Ok(eroded)
    }
}

#[inline(always)]
fn add(words: &mut [u64], more: &[u64]) {
    words.iter_mut().zip(more).for_each(|(word, more)| *word |= more);
}

/// Sets `to`, between its margins, to `from` and its copies `shift` cells east and west.
#[inline(always)]
fn widen(from: &[u64], to: &mut [u64], margin: usize, shift: usize) {
    let (len, words, bits) = (to.len() - 2 * margin, (shift - 1) / WORD, (shift - 1) % WORD);
    let at = |first: usize| &from[first..][..len];
    let (west, far_west) = (at(margin - words), at(margin - words - 1));
    let (east, far_east) = (at(margin + words), at(margin + words + 1));
    let (own, to) = (at(margin), &mut to[margin..][..len]);
    for index in 0..len {
        let eastward = west[index] << 1 << bits | far_west[index] >> (WORD - 1 - bits);
        let westward = east[index] >> 1 >> bits | far_east[index] << (WORD - 1 - bits);
        to[index] = own[index] | eastward | westward;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Only a radius of thousands shifts by a whole word.
    #[test]
    fn widening_copies_a_cell_by_any_shift() {
        let cell = 5 * WORD + 7;
        for shift in 1..=2 * WORD + 1 {
            let (mut from, mut to) = ([0; 11], [0; 11]);
            from[cell / WORD] = 1 << (cell % WORD);
            widen(&from, &mut to, 3, shift);
            let set = (0..11 * WORD).filter(|bit| to[bit / WORD] >> (bit % WORD) & 1 == 1);
            assert_eq!(Vec::from_iter(set), [cell - shift, cell, cell + shift]);
        }
    }
}
