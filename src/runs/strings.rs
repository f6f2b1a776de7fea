//! An array as two strings of bits: the cells that are not background, and those that start a run.

use super::Axes;
use super::bits::{CHUNK, WORD, chunk, stripes, view};
use crate::base::{GridError, Zeroed};
use crate::simd::at_level;
use crate::source::CellSource;

#[derive(Clone)]
pub(super) struct Runs {
    pub(super) axes: Axes,
    /// The words of walls before each string. With those after it, any neighbour can be read.
    pub(super) margin: usize,
    pub(super) cells: Zeroed<u64>,
    pub(super) starts: Zeroed<u64>,
    /// Whether `starts` has one row for every two of `cells`.
    pub(super) is_in_strips: bool,
    pub(super) count: usize,
}

impl Runs {
    /// Makes room for an array's strings, all walls.
    pub(super) fn empty(axes: Axes, is_in_strips: bool) -> Result<Runs, GridError> {
        let margin = axes.offset([1, 1, axes.is_layered().into()]).unsigned_abs().div_ceil(WORD);
        let string = |words: usize| Zeroed::new(margin + words + axes.pitch / WORD + CHUNK + 2);
        let (cells, starts) =
            (string(axes.words())?, string(axes.words() >> u8::from(is_in_strips))?);
        Ok(Runs { axes, margin, cells, starts, is_in_strips, count: 0 })
    }

    pub(super) fn read(axes: Axes, source: &dyn CellSource) -> Result<Runs, GridError> {
        let mut runs = Runs::empty(axes, false)?;
        let (margin, cells, starts) = (runs.margin, &mut runs.cells[..], &mut runs.starts[..]);
        let mut segments = axes.segments().peekable();
        at_level(
            #[inline(always)]
            || {
                for word in (0..axes.words()).step_by(CHUNK) {
                    while let Some((range, at)) = segments.next_if(|(_, at)| *at < word + CHUNK) {
                        source.read(range, &mut cells[margin + at..][..axes.segment().1]);
                    }
                    let first = (margin + word) * WORD;
                    let (own, west) = (view(cells, first), view(cells, first - 1));
                    let row_starts = stripes(axes.chunk_bits(word * WORD, 0), axes.pitch, 1);
                    let mut going_on = chunk(|i| own(i) & west(i) & !row_starts[i]);
                    source.keep_equal(word * WORD, -1, &mut going_on);
                    for (i, start) in starts[margin + word..][..CHUNK].iter_mut().enumerate() {
                        *start = own(i) & !going_on[i];
                        runs.count += start.count_ones() as usize;
                    }
                }
            },
        );
        Ok(runs)
    }

    /// The words of a padded row.
    pub(super) fn row(&self, y: usize) -> &[u64] {
        let words = self.axes.pitch / WORD;
        &self.cells[self.margin + y * words..][..words]
    }
}
