//! Drops each peak that has a cell above it within the radius, in its own region.
//!
//! It looks in a box that doubles, and stops at the first such cell. The peaks that outlast a box are at
//! least that far apart. So the boxes of one size cover each cell only a few times, whatever the radius.
//! Only the runs of the peak's own region are read, so regions that lie among each other cost no more.

use super::Summit;
use crate::base::{GridError, Order, Value, collected, push, threshold};
use crate::distance::Reach;
use crate::runs::LabelImage;
use std::cmp::Reverse;
use std::ops::Range;

/// How many cells the first box reaches from its middle.
const FIRST_BOX: usize = 4;

pub(super) fn highest<T: Value>(
    peaks: &[Summit],
    heights: &[T],
    regions: &LabelImage,
    order: Order,
    reach: &Reach,
) -> Result<Vec<Summit>, GridError> {
    let runs = regions.runs_by_label()?;
    let mut peaks = collected(peaks.iter().map(|&peak| (regions.label_at(peak.cell), peak)))?;
    // Peaks that lie near each other in one region read the same memory.
    peaks.sort_unstable_by_key(|(region, peak)| (*region, peak.cell));
    let extents = reach.extents();
    let mut kept = Vec::new();
    for peaks in peaks.chunk_by(|a, b| a.0 == b.0) {
        let top = peaks.iter().map(|(_, peak)| peak.standing).min();
        for (region, peak) in peaks {
            let lookout = Lookout { peak, heights, order, reach, extents };
            if Some(peak.standing) == top || !lookout.sees_above(runs.of(*region)) {
                push(&mut kept, *peak)?;
            }
        }
    }
    Ok(kept)
}

struct Lookout<'a, T> {
    peak: &'a Summit,
    heights: &'a [T],
    order: Order,
    reach: &'a Reach,
    extents: [usize; 3],
}

impl<T: Value> Lookout<'_, T> {
    /// Whether `runs` have a cell above the peak, within the radius.
    fn sees_above(&self, runs: &[Range<usize>]) -> bool {
        let extents = self.extents;
        let mut size = threshold(FIRST_BOX, 1);
        while !self.sees_above_in_box(runs, extents.map(|extent| extent.min(size))) {
            if extents.iter().all(|&extent| extent <= size) {
                return false;
            }
            size *= 2;
        }
        true
    }

    /// The same, at most `sizes` from the peak along each axis.
    fn sees_above_in_box(&self, mut runs: &[Range<usize>], sizes: [usize; 3]) -> bool {
        let [width, height, _] = self.order.sides;
        let [x, y, z] = self.order.to_memory(self.order.cell_at(self.peak.cell));
        let top = y.saturating_sub(sizes[1]);
        let mut row = z.saturating_sub(sizes[2]) * height + top;
        // Each turn looks at a row of the box, or moves on to the next row that can matter.
        loop {
            runs = ending_after(runs, row * width);
            let Some(next) = runs.first() else { return false };
            row = next.start / width;
            let (row_y, row_z) = (row % height, row / height);
            if row_z > z + sizes[2] {
                return false;
            }
            if row_y.abs_diff(y) > sizes[1] {
                row = (row_z + usize::from(row_y > y)) * height + top;
                continue;
            }
            let spent =
                self.reach.norm(1, row_y.abs_diff(y)) + self.reach.norm(2, row_z.abs_diff(z));
            if self.reach.holds(spent) {
                let extent = self.reach.extent(0, spent, sizes[0]);
                let start = row * width + x.saturating_sub(extent);
                let end = row * width + width.min(x + extent + 1);
                runs = ending_after(runs, start);
                for run in runs.iter().take_while(|run| run.start < end) {
                    if (run.start.max(start)..run.end.min(end)).any(|cell| self.is_above(cell)) {
                        return true;
                    }
                }
            }
            row += 1;
        }
    }

    fn is_above(&self, cell: usize) -> bool {
        let height = self.heights[cell];
        height >= self.heights[self.peak.cell]
            && (Reverse(height.rank()), self.order.rank(cell)) < self.peak.standing
    }
}

/// Those of `runs` that have a cell at `first` or after it. It is quickest if few are dropped.
fn ending_after(runs: &[Range<usize>], first: usize) -> &[Range<usize>] {
    let mut len = 1;
    while len < runs.len() && runs[len - 1].end <= first {
        len *= 2;
    }
    &runs[runs[..len.min(runs.len())].partition_point(|run| run.end <= first)..]
}
