//! Where all diagonals join, a mask is labelled in *strips*: two rows, or in a volume two of each of
//! two layers. Their cells are connected wherever their union is, so the runs of the union stand for
//! them all. This reads the strips, and links those of a 2-D mask.

use super::axes::Axes;
use super::bits::{Carry, Eastward, WORD};
use super::forest::Label;
use super::link::{Linker, RunStarts};
use super::strings::Runs;
use crate::base::{GridError, threshold, zeros};
use crate::simd::at_level;
use crate::source::Source;

/// Shorter rows than this lose more by their padding than they gain.
const SHORTEST_ROW: usize = WORD / 2;

impl Runs {
    pub(super) fn suit_strips(axes: Axes, source: Source) -> bool {
        let [width, height, _] = axes.sides;
        let joins_all = axes.lattice.reach > 1 + usize::from(axes.is_layered());
        joins_all && width >= threshold(SHORTEST_ROW, 0) && height > 1 && source.classes().is_none()
    }

    pub(super) fn read_strips(axes: Axes, source: Source) -> Result<Runs, GridError> {
        let mut runs = Runs::empty(axes.padded(), true)?;
        for (row, (cells, _)) in runs.axes.segments().enumerate() {
            let [first, _] = runs.place(row);
            source.read(cells, &mut runs.cells[first..][..runs.axes.pitch / WORD]);
        }
        let cells = &runs.cells[..];
        let starts = &mut runs.starts[..];
        at_level(
            #[inline(always)]
            || {
                // A 2-D mask has two planes, which are then taken twice.
                let plane = |row: usize| &cells[row * starts.len() % cells.len()..][..starts.len()];
                let [a, b, c, d] = [plane(0), plane(1), plane(2), plane(3)];
                let mut east = Eastward::default();
                for (i, start) in starts.iter_mut().enumerate() {
                    let union = a[i] | b[i] | c[i] | d[i];
                    *start = union & !east.shift(union);
                    runs.count += start.count_ones() as usize;
                }
            },
        );
        Ok(runs)
    }
}

/// Sets `starts` to those of the union of two rows, and returns their number.
#[inline(always)]
pub(super) fn find_starts(top: &[u64], bottom: &[u64], starts: &mut [u64]) -> usize {
    let mut east = Eastward::default();
    let mut count = 0;
    for ((start, top), bottom) in starts.iter_mut().zip(top).zip(bottom) {
        *start = (top | bottom) & !east.shift(top | bottom);
        count += start.count_ones() as usize;
    }
    count
}

/// Links a strip to the one above, where `rows` are the two that meet. Without `EIGHT` a strip is
/// one row. `meetings` is room for a row.
#[inline(always)]
pub(super) fn link_strip<L: Label, const EIGHT: bool>(
    linker: &mut Linker<L>,
    starts: [RunStarts<'_>; 2],
    [edge, top]: [&[u64]; 2],
    meetings: &mut [u64],
    labels: &mut [L],
) -> Result<(), GridError> {
    let ([mut edge_east, mut top_east], mut carry): ([Eastward; 2], Carry) = Default::default();
    let eithers = starts[0].words.iter().zip(starts[1].words).map(|(above, own)| above | own);
    for ((meeting, either), (&edge, &top)) in
        meetings.iter_mut().zip(eithers).zip(edge.iter().zip(top))
    {
        *meeting = if EIGHT {
            // Cells that meet at a corner overlap once both are stretched east.
            let overlap = (edge | edge_east.shift(edge)) & (top | top_east.shift(top));
            carry.first_overlaps(either, overlap)
        } else {
            either & edge & top
        };
    }
    linker.link::<EIGHT>(starts, 0..top.len(), meetings, top, labels)
}

#[inline(always)]
pub(super) fn link_all<L: Label>(
    runs: &Runs,
    before: &[L],
    labels: &mut [L],
    linker: &mut Linker<L>,
) -> Result<(), GridError> {
    let words = runs.axes.pitch / WORD;
    let cells = &runs.cells[..];
    let starts = &runs.starts[..];
    let mut meetings = zeros(words)?;
    for top in (0..runs.axes.sides[1]).step_by(2) {
        let [_, own] = runs.place(top);
        let rows = [starts.len() + own - words, own].map(|word| &cells[word..][..words]);
        let starts = [own - words, own].map(|word| RunStarts {
            words: &starts[word..][..words],
            before: before[word].index(),
        });
        link_strip::<L, true>(linker, starts, rows, &mut meetings, labels)?;
    }
    Ok(())
}
