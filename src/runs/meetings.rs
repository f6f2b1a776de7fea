//! Finds the runs that touch, by laying the string of cells on itself at each neighbour's offset.
//!
//! Two runs overlap in one stretch, which begins where one of them starts. Only that cell is a
//! *meeting*, and it is dropped if others imply it:
//!
//! - A diagonal is implied if the cell joins a straight neighbour on the way, since the rest of
//!   the way is a step along fewer axes.
//! - A meeting with the layer before is implied if both cells join those above them, which have
//!   that meeting a row sooner.

use super::bits::{CHUNK, Chunk, WORD, chunk, is_empty, run_at, stripes, view};
use super::forest::Label;
use super::link::{Linker, RunStarts};
use super::strings::Runs;
use crate::base::GridError;
use crate::source::Source;

/// The earlier neighbours that lie along two axes, and then those along three.
const DIAGONALS: [[isize; 3]; 10] = [
    [-1, -1, 0],
    [1, -1, 0],
    [-1, 0, -1],
    [1, 0, -1],
    [0, -1, -1],
    [0, 1, -1],
    [-1, -1, -1],
    [1, -1, -1],
    [-1, 1, -1],
    [1, 1, -1],
];

/// Gives every run a provisional label, and joins those of runs that touch.
#[inline(always)]
pub(super) fn link_all<L: Label>(
    runs: &Runs,
    source: Source,
    before: &[L],
    labels: &mut [L],
    linker: &mut Linker<L>,
) -> Result<(), GridError> {
    let axes = runs.axes;
    let diagonals = match (axes.lattice.reach, axes.is_layered()) {
        (1, _) => &[],
        (_, false) => &DIAGONALS[..2],
        (2, true) => &DIAGONALS[..6],
        (_, true) => &DIAGONALS[..],
    };
    let cells = &runs.cells[..];
    let starts = &runs.starts[..];
    for word in (0..axes.words()).step_by(CHUNK) {
        let here = Here { runs, source, cells, starts, before, first: word * WORD };
        let own = runs.margin + word..runs.margin + word + CHUNK;
        if is_empty(&cells[own.clone()]) {
            continue;
        }
        let bits = |by: usize| axes.chunk_bits(here.first, by);
        let top_rows = stripes(bits(0), axes.layer(), axes.pitch);
        let north = here.equal([0, -1, 0], |i| !top_rows[i]);
        let upper_starts = chunk(view(starts, here.bit([0, -1, 0])));
        let own = RunStarts { words: &starts[own], before: here.run_at(here.bit([0; 3]) - 1) };
        let above = RunStarts { words: &upper_starts, before: here.run_at(here.bit([-1, -1, 0])) };
        let meetings = chunk(|i| north[i] & (own.words[i] | upper_starts[i]));
        linker.link_chunk([above, own], &meetings, labels)?;

        let mut behind = [0; CHUNK];
        if axes.is_layered() {
            behind = here.equal([0, 0, -1], |_| u64::MAX);
            let square = here.equal([0, -1, -1], |i| north[i] & behind[i]);
            let meetings = here.unless_implied(&behind, &square);
            here.join([0, 0, -1], &meetings, linker, labels);
        }
        if diagonals.is_empty() {
            continue;
        }
        // For a step of -1, 0 and 1 along each axis: the cells that can take it, and join nothing by it.
        let row_starts = stripes(bits(0), axes.pitch, 1);
        let row_ends = stripes(bits(1), axes.pitch, 1);
        let east = view(cells, here.bit([1, 0, 0]));
        let east_starts = view(starts, here.bit([1, 0, 0]));
        let not_west = chunk(|i| own.words[i] & !row_starts[i]);
        let not_east = chunk(|i| (east_starts(i) | !east(i)) & !row_ends[i]);
        let not_north = chunk(|i| !(north[i] | top_rows[i]));
        let mut not_south = [0; CHUNK];
        let not_behind = chunk(|i| !behind[i]);
        let all = [u64::MAX; CHUNK];
        if axes.is_layered() {
            let bottom_rows = stripes(bits(axes.pitch), axes.layer(), axes.pitch);
            let south = here.equal([0, 1, 0], |i| !bottom_rows[i]);
            not_south = chunk(|i| !(south[i] | bottom_rows[i]));
        }
        let gates = [
            [&not_west, &all, &not_east],
            [&not_north, &all, &not_south],
            [&not_behind, &all, &all],
        ];
        for &step in diagonals {
            let gate = |axis: usize| gates[axis][(step[axis] + 1) as usize];
            let x = gate(0);
            let y = gate(1);
            let z = gate(2);
            let other_starts = view(starts, here.bit(step));
            let meetings = here.equal(
                step,
                #[inline(always)]
                |i| x[i] & y[i] & z[i] & (own.words[i] | other_starts(i)),
            );
            here.join(step, &meetings, linker, labels);
        }
    }
    Ok(())
}

/// One chunk of the array. A step from it is along the row, down the rows, and through the layers.
struct Here<'a, L> {
    runs: &'a Runs,
    source: Source<'a>,
    cells: &'a [u64],
    starts: &'a [u64],
    before: &'a [L],
    /// Its first bit, the margin left out.
    first: usize,
}

impl<L: Label> Here<'_, L> {
    /// Where the chunk begins in the strings, when it is moved by `step`.
    #[inline(always)]
    fn bit(&self, step: [isize; 3]) -> usize {
        (self.runs.margin * WORD + self.first).wrapping_add_signed(self.runs.axes.offset(step))
    }

    #[inline(always)]
    fn run_at(&self, bit: usize) -> usize {
        run_at(self.before, self.starts, bit)
    }

    /// The cells of `among` that have their own class at `step`.
    #[inline(always)]
    fn equal(&self, step: [isize; 3], among: impl Fn(usize) -> u64) -> Chunk {
        let own = &self.cells[self.bit([0; 3]) / WORD..][..CHUNK];
        let other = view(self.cells, self.bit(step));
        let mut cells = chunk(
            #[inline(always)]
            |i| own[i] & other(i) & among(i),
        );
        self.source.keep_equal(self.first, self.runs.axes.offset(step), &mut cells);
        cells
    }

    /// One cell of each overlap with the layer before, unless any cell of it is `implied`. An
    /// overlap that goes on into the next word is judged by its part in this one.
    #[inline(always)]
    fn unless_implied(&self, overlaps: &Chunk, implied: &Chunk) -> Chunk {
        let own = &self.starts[self.bit([0; 3]) / WORD..][..CHUNK];
        let other = view(self.starts, self.bit([0, 0, -1]));
        chunk(|i| {
            let firsts = overlaps[i] & (own[i] | other(i));
            let stops = implied[i] | !((overlaps[i] & !firsts) >> 1);
            (!stops).wrapping_add(firsts) & stops & !implied[i]
        })
    }

    /// Joins the run of each of `meetings` with the run at `step` from it.
    #[inline(always)]
    fn join(&self, step: [isize; 3], meetings: &Chunk, linker: &mut Linker<L>, labels: &[L]) {
        let run_at = |bit: usize| run_at(self.before, self.starts, bit);
        linker.join([self.bit([0; 3]), self.bit(step)], meetings, run_at, labels);
    }
}
