//! Erodes cell by cell, in a time that does not depend on the radius.
//!
//! Of the walls above a row, only the nearest in each column matters, and it covers a stretch of the
//! row that depends on how far up it is. One sweep down the rows deals with those walls, and one
//! sweep up with the walls below.

use crate::base::{GridError, WORD, filled, zeros};
use crate::grid::Grid;

/// `spans[rise]` is how many cells a wall covers to each side, its own column included, in a row that
/// is `rise` from it. The last is 0.
#[inline(always)]
pub(super) fn erode(grid: &Grid, spans: &[usize]) -> Result<Grid, GridError> {
    let (width, height, words, far) =
        (grid.width(), grid.height(), grid.words_in_row(), spans.len() - 1);
    let (mut eroded, mut open, mut left) =
        (Grid::new(width, height)?, zeros(words)?, zeros(words)?);
    let mut reaches = zeros::<usize>(width)?;
    for is_upward in [false, true] {
        let mut rises = filled(width, far)?;
        for y in (0..height).map(|y| if is_upward { height - 1 - y } else { y }) {
            grid.read_words(y, &mut open);
            if is_upward { &eroded } else { grid }.read_words(y, &mut left);
            for (rises, open) in rises.chunks_mut(WORD).zip(&open) {
                for (bit, rise) in rises.iter_mut().enumerate() {
                    *rise = (*rise + usize::from(*rise < far))
                        & ((open >> bit & 1) as usize).wrapping_neg();
                }
            }
            // A cell that is covered from the west gets a reach of at least 1, which covers it below.
            let mut end = 0;
            for (x, (reach, &rise)) in reaches.iter_mut().zip(&rises).enumerate() {
                end = end.max(x + spans[rise]);
                *reach = spans[rise].max(usize::from(end > x));
            }
            let (mut end, mut from_east) = (0, 0);
            for (reaches, left) in reaches.chunks(WORD).zip(&mut left).rev() {
                let mut covered = 0;
                for reach in reaches.iter().rev() {
                    end = end.max(from_east + reach);
                    (covered, from_east) =
                        (covered << 1 | u64::from(end > from_east), from_east + 1);
                }
                *left &= !covered;
            }
            eroded.write_words(y, &left);
        }
    }
    Ok(eroded)
}
