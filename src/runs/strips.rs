//! Labels a flat mask 8-way in *strips* of two rows. Their cells are connected wherever their
//! union is, so the runs of the union stand for both, and are half as many or fewer.

use super::axes::Axes;
use super::bits::{Carry, Eastward, WORD};
use super::forest::Label;
use super::link::{Linker, Starts};
use super::strings::Runs;
use crate::base::{GridError, zeros};
use crate::simd::at_level;
use crate::source::CellSource;

/// Shorter rows than this lose more by their padding than they gain.
const SHORTEST_ROW: usize = WORD / 2;

impl Runs {
    pub(super) fn suit_strips(axes: Axes, source: &dyn CellSource) -> bool {
        let is_flat = !axes.is_layered() && axes.sides[1] > 1;
        is_flat && axes.lattice.reach > 1 && axes.sides[0] >= SHORTEST_ROW && !source.has_classes()
    }

    pub(super) fn read_strips(axes: Axes, source: &dyn CellSource) -> Result<Runs, GridError> {
        let mut runs = Runs::empty(axes.padded(), true)?;
        let (words, mut rows) = (runs.axes.pitch / WORD, runs.axes.segments());
        let cells = runs.cells[runs.margin..].chunks_exact_mut(2 * words);
        let strips = cells.zip(runs.starts[runs.margin..].chunks_exact_mut(words));
        at_level(
            #[inline(always)]
            || {
                for (cells, starts) in strips.take(axes.sides[1].div_ceil(2)) {
                    for (row, (range, _)) in cells.chunks_exact_mut(words).zip(&mut rows) {
                        source.read(range, row);
                    }
                    runs.count += find_starts(&cells[..words], &cells[words..], starts);
                }
            },
        );
        Ok(runs)
    }
}

/// Sets `starts` to those of the union of two rows, and returns their number.
#[inline(always)]
pub(super) fn find_starts(top: &[u64], bottom: &[u64], starts: &mut [u64]) -> usize {
    let (mut east, mut count) = (Eastward::default(), 0);
    for ((start, top), bottom) in starts.iter_mut().zip(top).zip(bottom) {
        *start = (top | bottom) & !east.shift(top | bottom);
        count += start.count_ones() as usize;
    }
    count
}

/// Links a strip to the one above, where `rows` are the two that meet. Without `EIGHT` a strip is
/// one row. `contacts` is room for a row.
#[inline(always)]
pub(super) fn link_strip<L: Label, const EIGHT: bool>(
    linker: &mut Linker<L>,
    starts: [Starts<'_>; 2],
    [edge, top]: [&[u64]; 2],
    contacts: &mut [u64],
    labels: &mut [L],
) -> Result<(), GridError> {
    let ([mut edge_east, mut top_east], mut carry): ([Eastward; 2], Carry) = Default::default();
    let eithers = starts[0].words.iter().zip(starts[1].words).map(|(above, own)| above | own);
    for ((contact, either), (&edge, &top)) in
        contacts.iter_mut().zip(eithers).zip(edge.iter().zip(top))
    {
        *contact = if EIGHT {
            // Cells that meet at a corner overlap once both are stretched east.
            let overlap = (edge | edge_east.shift(edge)) & (top | top_east.shift(top));
            // After any start, the first overlap is that of a new pair of runs.
            carry.land(either & !overlap, overlap) | (either & overlap)
        } else {
            either & edge & top
        };
    }
    linker.link::<EIGHT>(starts, contacts, top, labels)
}

#[inline(always)]
pub(super) fn link_all<L: Label>(
    runs: &Runs,
    before: &[L],
    labels: &mut [L],
    linker: &mut Linker<L>,
) -> Result<(), GridError> {
    let (words, cells, starts) = (runs.axes.pitch / WORD, &runs.cells[..], &runs.starts[..]);
    let mut contacts = zeros(words)?;
    for strip in 0..runs.axes.sides[1].div_ceil(2) {
        let (own, top) = (runs.margin + strip * words, runs.margin + 2 * strip * words);
        let starts = [own - words, own]
            .map(|word| Starts { words: &starts[word..][..words], before: before[word].index() });
        let rows = [top - words, top].map(|word| &cells[word..][..words]);
        link_strip::<L, true>(linker, starts, rows, &mut contacts, labels)?;
    }
    Ok(())
}
