//! Counts the regions of a 2-D mask in one pass, with the labels of only two strips.

use super::bits::WORD;
use super::forest::{Forest, Label, is_narrow};
use super::link::{Linker, RunStarts, SLACK};
use super::strips::{find_starts, link_strip};
use super::{Axes, Labeller};
use crate::base::{GridError, Zeroed};
use crate::simd::at_level;
use crate::source::Source;

impl Labeller<'_> {
    /// The source is one that is read by rows.
    pub(crate) fn count_regions(self) -> Result<u64, GridError> {
        let Labeller { axes, source, .. } = self;
        match (is_narrow(axes.sides[0].saturating_mul(2)), axes.lattice.reach) {
            (true, 1) => count::<u32, false>(axes, source),
            (true, _) => count::<u32, true>(axes, source),
            (false, 1) => count::<u64, false>(axes, source),
            (false, _) => count::<u64, true>(axes, source),
        }
    }
}

fn count<L: Label, const EIGHT: bool>(axes: Axes, source: Source) -> Result<u64, GridError> {
    let words = axes.pitch / WORD;
    let most_runs = axes.sides[0].div_ceil(2);
    // Thinning leaves at most one label a run, so it is paid for by as many new ones.
    let crowded = 2 * most_runs + 64;
    let mut linker = Linker::<L>::new(crowded + most_runs)?;
    let mut room = Zeroed::new(6 * words)?;
    let mut labels = Zeroed::new(1 + 2 * most_runs + SLACK)?;
    let mut room = room.chunks_exact_mut(words);
    let labels = &mut labels[..];
    let [mut edge, mut top, mut bottom, mut upper_starts, mut starts, meetings] =
        std::array::from_fn(|_| room.next().expect("there are six rows"));
    let mut rows = axes.segments();
    let mut upper_runs = 0;
    let mut finished = 0;
    at_level(
        #[inline(always)]
        || {
            while let Some((row, _)) = rows.next() {
                source.read(row, top);
                if EIGHT {
                    bottom.fill(0);
                    rows.next().into_iter().for_each(|(row, _)| source.read(row, bottom));
                }
                let runs = find_starts(top, if EIGHT { bottom } else { top }, starts);
                let above = RunStarts { words: upper_starts, before: 0 };
                let own = RunStarts { words: starts, before: upper_runs };
                link_strip::<L, EIGHT>(&mut linker, [above, own], [edge, top], meetings, labels)?;
                labels.copy_within(1 + upper_runs..1 + upper_runs + runs, 1);
                if linker.forest.len >= crowded {
                    finished += thin(&mut linker.forest, &mut labels[1..][..runs]);
                }
                std::mem::swap(&mut edge, if EIGHT { &mut bottom } else { &mut top });
                std::mem::swap(&mut upper_starts, &mut starts);
                upper_runs = runs;
            }
            Ok(finished + linker.forest.number_roots().0 as u64)
        },
    )
}

/// Gives each region that has one of the `live` labels a single new one. Returns how many others
/// there were: they are finished.
fn thin<L: Label>(forest: &mut Forest<L>, live: &mut [L]) -> u64 {
    let (roots, numbers) = forest.number_roots();
    live.iter_mut().for_each(|label| *label = numbers[label.index()]);
    // Each root's new label plus 1, or 0 while it has none.
    let renamed = &mut numbers[..roots];
    let mut kept = 0;
    renamed.fill(L::new(0));
    for label in live {
        let name = &mut renamed[label.index()];
        let is_first = name.index() == 0;
        kept += usize::from(is_first);
        *name = if is_first { L::new(kept) } else { *name };
        *label = L::new(name.index() - 1);
    }
    forest.grow_to(kept);
    (roots - kept) as u64
}
