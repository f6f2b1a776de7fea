//! Links the strips of a volume, which are *bundles* of 2 x 2 rows.
//!
//! ```text
//!                   layers before    own layers
//!     bundle above      a c             a c
//!                       b d             b d
//!     own bundle        a c             A C        Each letter is a row, seen from its end.
//!                       b d             B D
//!     bundle below      a c
//!                       b d
//! ```
//!
//! Two cells of neighbouring rows touch if they overlap once both are stretched east. Two bundles
//! that meet only at an edge need no meeting where a third row at that edge joins them.

use super::bits::{CHUNK, Carry, Chunk, Eastward, WORD, chunk, ones, run_at};
use super::forest::Label;
use super::link::{Linker, RunStarts};
use super::strings::Runs;
use crate::base::{GridError, Zeroed};

/// Gives every run a provisional label, and joins those of runs that touch.
#[inline(always)]
pub(super) fn link_all<L: Label>(
    runs: &Runs,
    before: &[L],
    labels: &mut [L],
    linker: &mut Linker<L>,
) -> Result<(), GridError> {
    let strips = runs.axes.of_strips();
    let cells = &runs.cells[..];
    let starts = &runs.starts[..];
    let row = strips.pitch / WORD;
    let layer = strips.layer() / WORD;
    let [a, b, c, d] = [0, 1, 2, 3].map(|plane| plane * starts.len());
    for own in (runs.margin..runs.margin + strips.words()).step_by(CHUNK) {
        let above = own - row;
        let behind = own - layer;
        let [own_a, own_b, own_c] =
            [stretched(cells, a + own), stretched(cells, b + own), stretched(cells, c + own)];
        let up_b = stretched(cells, b + above);
        let up_d = stretched(cells, d + above);
        let back_c = stretched(cells, c + behind);
        let back_d = stretched(cells, d + behind);
        let back_up_d = stretched(cells, d + behind - row);
        let back_down_c = stretched(cells, c + behind + row);
        let down_a = stretched(cells, a + own + row);
        let overlaps = [
            (above, chunk(|i| (own_a[i] | own_c[i]) & (up_b[i] | up_d[i]))),
            (behind, chunk(|i| (own_a[i] | own_b[i]) & (back_c[i] | back_d[i]))),
            (behind - row, chunk(|i| own_a[i] & back_up_d[i] & !(up_b[i] | back_c[i]))),
            (behind + row, chunk(|i| own_b[i] & back_down_c[i] & !(down_a[i] | back_d[i]))),
        ];
        for (index, &(other, ref overlaps)) in overlaps.iter().enumerate() {
            let meetings = meetings([&starts[own..], &starts[other..]], overlaps);
            if index > 0 {
                let run_at = |bit: usize| run_at(before, starts, bit);
                linker.join([own * WORD, other * WORD], &meetings, run_at, labels);
                continue;
            }
            let both = [other, own].map(|word| RunStarts {
                words: &starts[word..][..CHUNK],
                before: before[word].index(),
            });
            linker.link_chunk(both, &meetings, labels)?;
        }
    }
    Ok(())
}

/// The cells of a chunk, and those east of them.
#[inline(always)]
fn stretched(cells: &[u64], first: usize) -> Chunk {
    let words: &[u64; CHUNK + 1] = cells[first - 1..].first_chunk().expect("it has a margin");
    chunk(|i| words[i + 1] | words[i + 1] << 1 | words[i] >> (WORD - 1))
}

/// One cell for each two runs that overlap. Each word is done by itself, so they get one in each.
#[inline(always)]
fn meetings(starts: [&[u64]; 2], overlaps: &Chunk) -> Chunk {
    let own = &starts[0][..CHUNK];
    let other = &starts[1][..CHUNK];
    chunk(|i| Carry::default().first_overlaps(own[i] | other[i] | 1, overlaps[i]))
}

/// Numbers the regions again, as their first cells lie in memory. `labels` has them as their first
/// bundles do.
#[inline(always)]
pub(super) fn renumber<L: Label>(
    runs: &Runs,
    before: &[L],
    labels: &mut [L],
    count: usize,
) -> Result<(), GridError> {
    let mut numbers = Zeroed::<L>::new(count + 1)?;
    let words = runs.axes.pitch / WORD;
    let numbers = &mut numbers[..];
    let cells = &runs.cells[..];
    let starts = &runs.starts[..];
    let [_, height, depth] = runs.axes.sides;
    let layer = runs.axes.of_strips().layer() / WORD;
    let mut begun = 0;
    let mut numbered = 0;
    for z in (0..depth).step_by(2) {
        let [_, first] = runs.place(z * height);
        let own = &labels[before[first].index()..=before[first + layer].index()];
        begun = own.iter().max().map_or(begun, |most| most.index().max(begun));
        // Most layers have few new regions, and the search ends when it has met them.
        for row in z * height..depth.min(z + 2) * height {
            if numbered == begun {
                break;
            }
            let [first, strip] = runs.place(row);
            let mut east = Eastward::default();
            for (&cells, word) in cells[first..][..words].iter().zip(strip..) {
                for bit in ones(cells & !east.shift(cells)) {
                    let number =
                        &mut numbers[labels[run_at(before, starts, word * WORD + bit)].index()];
                    let is_new = number.index() == 0;
                    numbered += usize::from(is_new);
                    *number = std::hint::select_unpredictable(is_new, L::new(numbered), *number);
                }
            }
        }
    }
    labels.iter_mut().for_each(|label| *label = numbers[label.index()]);
    Ok(())
}
