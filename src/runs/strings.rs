//! An array as two strings of bits: the cells that are not background, and those that start a run.

use super::Axes;
use super::bits::{CHUNK, WORD, chunk, is_empty, stripes, view};
use crate::base::{GridError, Zeroed};
use crate::simd::at_level;
use crate::source::Source;

#[derive(Clone)]
pub(super) struct Runs {
    pub(super) axes: Axes,
    /// The words of walls before each string. With those after it, any neighbour can be read.
    pub(super) margin: usize,
    pub(super) cells: Zeroed<u64>,
    pub(super) starts: Zeroed<u64>,
    /// Whether `starts` has one row for each strip. `cells` is then several *planes* that lie as it does,
    /// one for each row of a strip.
    pub(super) is_in_strips: bool,
    pub(super) count: usize,
}

impl Runs {
    /// Makes room for an array's strings, all walls.
    pub(super) fn empty(axes: Axes, is_in_strips: bool) -> Result<Runs, GridError> {
        let (laid, planes) = match is_in_strips {
            true => (axes.of_strips(), 2 << u8::from(axes.is_layered())),
            false => (axes, 1),
        };
        let margin = laid.offset([1, 1, axes.is_layered().into()]).unsigned_abs().div_ceil(WORD);
        // The last chunk may be read whole, a row further down, and a few words past its end.
        let words = margin + laid.words() + axes.pitch / WORD + CHUNK + 8;
        let cells = Zeroed::new(planes * words)?;
        let starts = Zeroed::new(words)?;
        Ok(Runs { axes, margin, cells, starts, is_in_strips, count: 0 })
    }

    pub(super) fn read(axes: Axes, source: Source) -> Result<Runs, GridError> {
        let mut runs = Runs::empty(axes, false)?;
        let margin = runs.margin;
        let cells = &mut runs.cells[..];
        let starts = &mut runs.starts[..];
        let mut segments = axes.segments().peekable();
        at_level(
            #[inline(always)]
            || {
                for word in (0..axes.words()).step_by(CHUNK) {
                    while let Some((range, at)) = segments.next_if(|(_, at)| *at < word + CHUNK) {
                        source.read(range, &mut cells[margin + at..][..axes.segment().1]);
                    }
                    if is_empty(&cells[margin + word..][..CHUNK]) {
                        continue;
                    }
                    let first = (margin + word) * WORD;
                    let own = view(cells, first);
                    let west = view(cells, first - 1);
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

    /// The first word of a [segment](Axes::segment) in `cells`, and that in `starts`.
    #[inline(always)]
    pub(super) fn place(&self, segment: usize) -> [usize; 2] {
        let words = self.axes.segment().1;
        let height = self.axes.sides[1];
        if !self.is_in_strips {
            return [self.margin + segment * words; 2];
        }
        let (y, z) =
            if segment < height { (segment, 0) } else { (segment % height, segment / height) };
        let strip = self.margin + (z / 2 * (height / 2 + 1) + y / 2) * words;
        [(z % 2 * 2 + y % 2) * self.starts.len() + strip, strip]
    }
}
