//! The length of each object's outline.
//!
//! Its *rim* is those of its cells that lack one of their four neighbours. A cell of the rim adds a length
//! that depends on how many others lie straight beside it, and how many diagonally.
//!
//! One object at a time is drawn in a string of bits, and wiped again. That has a blank column, and blank
//! margins, so every neighbour can be read.

use crate::base::{GridError, WORD, Zeroed, bits_in_word, ones, push, word_at};
use crate::runs::LabelImage;
use std::f64::consts::SQRT_2;
use std::ops::Range;

/// How many cells of a rim have the outline go straight through them, slant through them, or bend.
#[derive(Clone, Copy, Default)]
pub(super) struct Rim {
    straight: u64,
    slanted: u64,
    bent: u64,
}

impl Rim {
    fn add(&mut self, straight_neighbours: u32, diagonal_neighbours: u32) {
        match (straight_neighbours, diagonal_neighbours) {
            (2 | 3, 0..=2) => self.straight += 1,
            (0, 2) | (1, 3) => self.slanted += 1,
            (1, 1 | 2) => self.bent += 1,
            _ => {}
        }
    }

    pub(super) fn length(&self) -> f64 {
        self.straight as f64
            + self.slanted as f64 * SQRT_2
            + self.bent as f64 * (1.0 + SQRT_2) / 2.0
    }
}

struct Sheet {
    width: usize,
    /// The bits from one row to the next.
    pitch: usize,
    cells: Zeroed<u64>,
    rim: Zeroed<u64>,
    /// The words that hold the object, in rising order.
    used: Vec<usize>,
}

impl Sheet {
    fn new(width: usize, height: usize) -> Result<Sheet, GridError> {
        let pitch = width + 1;
        let words = (pitch * (height + 2)).div_ceil(WORD) + 5;
        let [cells, rim] = [Zeroed::new(words)?, Zeroed::new(words)?];
        Ok(Sheet { width, pitch, cells, rim, used: Vec::new() })
    }

    fn draw(&mut self, runs: &[Range<usize>]) -> Result<(), GridError> {
        for run in runs {
            let start = 2 * WORD + self.pitch + run.start + run.start / self.width;
            let end = start + run.len();
            for word in start / WORD..end.div_ceil(WORD) {
                self.cells[word] |= bits_in_word(start..end, word * WORD);
                if self.used.last() != Some(&word) {
                    push(&mut self.used, word)?;
                }
            }
        }
        Ok(())
    }

    /// Measures what has been drawn, and wipes it.
    fn take_rim(&mut self) -> Rim {
        let pitch = self.pitch;
        let cells = &mut self.cells[..];
        let rim = &mut self.rim[..];
        for &word in &self.used {
            let both_ways =
                |by: usize| word_at(cells, word * WORD - by) & word_at(cells, word * WORD + by);
            rim[word] = cells[word] & !(both_ways(1) & both_ways(pitch));
        }
        let mut found = Rim::default();
        for &word in &self.used {
            for cell in ones(rim[word]).map(|bit| word * WORD + bit) {
                let three = |middle: usize| word_at(rim, middle - 1) & 0b111;
                let around = three(cell - pitch) | three(cell) << 3 | three(cell + pitch) << 6;
                found.add(
                    (around & 0b010_101_010).count_ones(),
                    (around & 0b101_000_101).count_ones(),
                );
            }
        }
        for word in self.used.drain(..) {
            cells[word] = 0;
            rim[word] = 0;
        }
        found
    }
}

impl LabelImage {
    /// The array is 2-D.
    pub(super) fn rims(&self) -> Result<Vec<Rim>, GridError> {
        let [width, height, _] = self.axes.sides;
        let runs = self.runs_by_label()?;
        let mut sheet = Sheet::new(width, height)?;
        let mut rims = Vec::new();
        for label in 1..=self.count {
            sheet.draw(runs.of(label))?;
            push(&mut rims, sheet.take_rim())?;
        }
        Ok(rims)
    }
}
