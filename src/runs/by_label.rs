//! The runs of each label, for questions that take one object at a time.

use super::LabelImage;
use crate::base::{GridError, filled};
use std::ops::Range;

pub(crate) struct RunsByLabel {
    /// Where the runs of each label end in `runs`. The background has none.
    ends: Vec<usize>,
    runs: Vec<Range<usize>>,
}

impl RunsByLabel {
    /// They are places of the slice, in rising order. Each lies in one row.
    pub(crate) fn of(&self, label: usize) -> &[Range<usize>] {
        &self.runs[self.ends[label - 1]..self.ends[label]]
    }
}

impl LabelImage {
    /// Calls `each` for every run, in the order of memory, with its label and its cells in the slice.
    #[inline(always)]
    pub(super) fn for_each_run(&self, mut each: impl FnMut(usize, Range<usize>)) {
        for slab in &self.slabs {
            slab.for_each_run(
                #[inline(always)]
                |piece, cells| each(slab.number(piece + 1), cells),
            );
        }
    }

    pub(crate) fn runs_by_label(&self) -> Result<RunsByLabel, GridError> {
        let mut ends = filled(self.count + 1, 0)?;
        self.for_each_run(|label, _| ends[label] += 1);
        // Each label's end is at first where its runs begin, and moves on as they are placed.
        let mut placed = 0;
        for end in &mut ends {
            placed += std::mem::replace(end, placed);
        }
        let mut runs = filled(placed, 0..0)?;
        self.for_each_run(|label, cells| {
            runs[ends[label]] = cells;
            ends[label] += 1;
        });
        Ok(RunsByLabel { ends, runs })
    }
}
