//! Runs of open cells in a row of words.

use crate::grid::store::WORD;
use std::ops::Range;

/// Moves the words of a row one cell east, as they come from west to east.
#[derive(Default)]
pub(super) struct Eastward(u64);

impl Eastward {
    #[inline(always)]
    pub(super) fn shift(&mut self, word: u64) -> u64 {
        word << 1 | std::mem::replace(&mut self.0, word) >> (WORD - 1)
    }

    /// The first cell of each run.
    #[inline(always)]
    pub(super) fn starts(&mut self, word: u64) -> u64 {
        word & !self.shift(word)
    }
}

/// How many of `bits` lie at the lowest set bit of `marks`, or below it.
#[inline(always)]
pub(super) fn count_up_to(bits: u64, marks: u64) -> usize {
    (bits & (marks ^ marks.wrapping_sub(1))).count_ones() as usize
}

/// Calls `each` with the columns of each run of `row`, which ends in a wall.
#[inline(always)]
pub(super) fn for_each_run(row: &[u64], mut each: impl FnMut(Range<usize>)) {
    let (mut east, mut unfinished) = (Eastward::default(), 0);
    for (&word, left) in row.iter().zip((0..).step_by(WORD)) {
        let shifted = east.shift(word);
        let (mut starts, mut ends) = (word & !shifted, shifted & !word);
        if shifted & 1 == 1 && ends != 0 {
            each(unfinished..left + ends.trailing_zeros() as usize);
            ends &= ends - 1;
        }
        while ends != 0 {
            each(left + starts.trailing_zeros() as usize..left + ends.trailing_zeros() as usize);
            (starts, ends) = (starts & (starts - 1), ends & (ends - 1));
        }
        if starts != 0 {
            unfinished = left + starts.trailing_zeros() as usize;
        }
    }
}

/// Makes walls of `columns`, which is not empty.
#[inline(always)]
pub(super) fn clear(row: &mut [u64], columns: Range<usize>) {
    let (first, last) = (columns.start / WORD, columns.end / WORD);
    let (from, before) = (u64::MAX << (columns.start % WORD), !(u64::MAX << (columns.end % WORD)));
    if first == last {
        row[first] &= !(from & before);
    } else {
        row[first] &= !from;
        row[first + 1..last].fill(0);
        row[last] &= !before;
    }
}
