//! The rows of a grid as words, with its corners marked, for looking along them.
//!
//! A *corner* is an open cell with a wall at one of its diagonals, and open cells on both sides of
//! that wall. A way that slants down to the right can only be bent by a wall to the upper right or
//! the lower left, and one of the other slant by the other two. So each slant has its own corners:
//!
//! ```text
//!     1 . 0
//!     . # .        0 bends ways along \, and 1 ways along /
//!     0 . 1
//! ```

use crate::base::{WORD, Zeroed};
use crate::grid::{Grid, GridError};

/// Which corners count: those of one slant, or all.
#[derive(Clone, Copy)]
pub(super) struct Slant([u64; 2]);

impl Slant {
    pub(super) const ANY: Slant = Slant([u64::MAX; 2]);

    #[inline]
    pub(super) fn of([dx, dy]: [isize; 2]) -> Slant {
        Slant(if dx == dy { [u64::MAX, 0] } else { [0, u64::MAX] })
    }
}

#[derive(Clone)]
pub(super) struct Lines {
    pub(super) words: usize,
    /// For each word: its open cells, and the corners of each slant.
    cells: Zeroed<[u64; 3]>,
}

impl Lines {
    pub(super) fn new(grid: &Grid) -> Result<Lines, GridError> {
        let words = grid.words_in_row();
        let mut cells = Zeroed::new(words * grid.height())?;
        let mut rows = Zeroed::new(3 * (words + 2))?;
        // Three rows, each between two words of walls.
        let (mut above, rows) = rows.split_at_mut(words + 2);
        let (mut here, mut below) = rows.split_at_mut(words + 2);
        grid.read_words(0, &mut here[1..=words]);
        for (y, line) in cells.chunks_mut(words).enumerate() {
            grid.read_words(y + 1, &mut below[1..=words]);
            let around = above.windows(3).zip(here.windows(3)).zip(below.windows(3));
            for (word, ((above, here), below)) in line.iter_mut().zip(around) {
                let west = |row: &[u64]| row[1] << 1 | row[0] >> (WORD - 1);
                let east = |row: &[u64]| row[1] >> 1 | row[2] << (WORD - 1);
                let to_west = |row: &[u64]| here[1] & west(here) & row[1] & !west(row);
                let to_east = |row: &[u64]| here[1] & east(here) & row[1] & !east(row);
                *word = [here[1], to_east(above) | to_west(below), to_west(above) | to_east(below)];
            }
            (above, here, below) = (here, below, above);
        }
        Ok(Lines { words, cells })
    }

    pub(super) fn view(&self) -> LinesView<'_> {
        LinesView { words: self.words, cells: &self.cells }
    }
}

/// [`Lines`], borrowed for many looks.
#[derive(Clone, Copy)]
pub(super) struct LinesView<'a> {
    words: usize,
    cells: &'a [[u64; 3]],
}

impl LinesView<'_> {
    /// The open cells and the corners of a word, which is counted from the first of the grid.
    #[inline(always)]
    pub(super) fn word(self, index: usize, Slant(slant): Slant) -> (u64, u64) {
        let [open, first, second] = self.cells[index];
        (open, (first & slant[0]) | (second & slant[1]))
    }

    pub(super) fn len(self) -> usize {
        self.cells.len()
    }

    /// The word that holds place `at` of `line`.
    #[inline(always)]
    pub(super) fn index(self, at: usize, line: usize) -> usize {
        line * self.words + at / WORD
    }

    /// Looks along `line` from `at`, for at most `most` cells. Returns how many in a row are open
    /// and no corner, and whether a corner within `most` comes next.
    #[inline(always)]
    pub(super) fn look(
        self,
        at: usize,
        line: usize,
        forward: bool,
        slant: Slant,
        most: usize,
    ) -> (usize, bool) {
        let mut index = self.index(at, line);
        let mut left = at / WORD * WORD;
        let mut unseen =
            if forward { (u64::MAX - 1) << (at % WORD) } else { !(u64::MAX << (at % WORD)) };
        loop {
            let (open, corners) = self.word(index, slant);
            let stops = (!open | corners) & unseen;
            if stops != 0 {
                let bit = if forward { stops.trailing_zeros() } else { stops.ilog2() } as usize;
                let clear = at.abs_diff(left + bit) - 1;
                return (clear.min(most), clear < most && corners >> bit & 1 == 1);
            }
            // A line ends in a wall, but need not begin with one.
            let seen = if forward { left + WORD - 1 - at } else { at - left };
            if seen >= most || (!forward && left == 0) {
                return (seen.min(most), false);
            }
            (index, left) =
                if forward { (index + 1, left + WORD) } else { (index - 1, left - WORD) };
            unseen = u64::MAX;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Point;

    #[test]
    fn a_look_stops_where_a_plain_loop_does() {
        const WIDTH: usize = 2 * WORD + 3;
        for wall in [WORD - 2, WORD + 1, WIDTH - 1] {
            let grid = Grid::from_fn(WIDTH, 2, |point| point != Point::new(wall, 1)).unwrap();
            let lines = Lines::new(&grid).unwrap();
            let is_corner = |x: usize| x.abs_diff(wall) == 1;
            for (at, most) in (0..WIDTH).flat_map(|at| (0..WIDTH).map(move |most| (at, most))) {
                let ways =
                    [(true, Vec::from_iter(at + 1..WIDTH)), (false, (0..at).rev().collect())];
                for (forward, mut cells) in ways {
                    cells.truncate(most);
                    let corner = cells.iter().position(|&x| is_corner(x));
                    let right = (corner.unwrap_or(cells.len()), corner.is_some());
                    assert_eq!(lines.view().look(at, 0, forward, Slant::ANY, most), right);
                }
            }
        }
    }
}
