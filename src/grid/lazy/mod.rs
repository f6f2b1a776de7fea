//! Fills on a slice, 2-D or a volume, which read it only as far as the region goes.
//!
//! The flood of `fill` runs on a grid that is packed tile by tile as it comes near. In a volume it
//! fills one slice at a time, and each block that gains cells then seeds the slices beside it.

mod reached;
mod stack;
mod tiles;

pub use reached::Reached;

use super::GridError;
use super::fill::{Flood, Ground, Job, Listener, WorkList, run_job};
use super::store::{around, for_each_side};
use crate::base::{Lattice, Xyz, Zeroed};
use crate::simd::{Rows, Vector};
use crate::source::CellSource;
use stack::Stack;
use tiles::Tiles;

impl Reached {
    /// A flood of the whole touches fresh huge pages, so small windows are tried first.
    pub(crate) fn from_starts(
        lattice: Lattice,
        source: &dyn CellSource,
        starts: &[Xyz],
    ) -> Result<Reached, GridError> {
        starts.first().ok_or(GridError::NoStart)?;
        let whole = Stack::of(lattice);
        let fill = |stack: Stack| {
            let mut seeds = starts.iter().map(|&start| stack.layout().seed(stack.point(start)));
            flood(stack, source, &mut seeds)
        };
        for window in whole.trial_windows(starts) {
            if let (reached, false) = fill(window)? {
                return Ok(reached);
            }
        }
        Ok(fill(whole)?.0)
    }

    pub(crate) fn from_mask(
        lattice: Lattice,
        source: &dyn CellSource,
        seeds: &dyn CellSource,
    ) -> Result<Reached, GridError> {
        let stack = Stack::of(lattice);
        Ok(flood(stack, source, &mut tiles::all_blocks(stack, seeds))?.0)
    }
}

type Seeds<'a> = &'a mut dyn Iterator<Item = (usize, Rows)>;

/// Tells too whether the flood came near an edge where `stack` was cut from the whole.
fn flood(
    stack: Stack,
    source: &dyn CellSource,
    seeds: Seeds<'_>,
) -> Result<(Reached, bool), GridError> {
    let layout = stack.layout();
    let mut tiles = Tiles::new(stack, source)?;
    let mut waiting = Zeroed::new(if stack.is_layered() { layout.len() } else { 0 })?;
    let job = ThroughSlices { stack, seeds, waiting: &mut waiting };
    let (area, cells) = run_job(layout, tiles.ground(), stack.lattice.in_slice(), job)?;
    let (packed, has_escaped) = tiles.finish();
    Ok((Reached { stack, order: stack.lattice, cells, packed, area }, has_escaped))
}

struct ThroughSlices<'a> {
    stack: Stack,
    seeds: Seeds<'a>,
    waiting: &'a mut [u8],
}

impl<G: Ground> Job<G> for ThroughSlices<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector, const EIGHT: bool>(self, flood: &mut Flood<'_, G>) -> Result<u64, GridError> {
        let ThroughSlices { stack, seeds, waiting } = self;
        let stride = flood.layout.stride();
        let slice = stack.slice_blocks();
        let by_corners = stack.lattice.reach == 3;
        let inside = stride + 1..flood.layout.len() - stride - 1;
        let mut gains =
            Gains { area: 0, blocks: stack.is_layered().then(|| WorkList::new(waiting)) };
        // What a block touches in a slice beside it: cells of the block there, and of its neighbours.
        let mut touched = [(0, V::zero()); 2 * 9];
        loop {
            let mut count = 0;
            let mut touch = |block: usize, cells: V| {
                touched[count] = (block, cells);
                count += usize::from(cells.any());
            };
            if let Some(block) = gains.blocks.as_mut().and_then(WorkList::take) {
                let cells = V::load(&flood.reached[block]);
                for beyond in [block.wrapping_sub(slice), block + slice] {
                    if !inside.contains(&beyond) {
                        continue;
                    }
                    flood.ground.prepare(beyond);
                    if !EIGHT {
                        touch(beyond, cells);
                    } else if by_corners {
                        touch(beyond, around::<V, true>(cells));
                        for_each_side!(true, |side| {
                            touch(side.of(beyond, stride), side.outward::<V, true>(cells))
                        });
                    } else {
                        touch(beyond, around::<V, false>(cells));
                        for_each_side!(false, |side| {
                            touch(side.of(beyond, stride), side.outward::<V, false>(cells))
                        });
                    }
                }
            } else if let Some((block, cells)) = seeds.next() {
                flood.ground.prepare(block);
                touch(block, V::load(&cells));
            } else {
                return Ok(gains.area);
            }
            for &(block, cells) in &touched[..count] {
                let seeds = cells & flood.unreached(block);
                if seeds.any() {
                    flood.fill::<V, EIGHT>(block, seeds, &mut gains)?;
                }
            }
        }
    }
}

struct Gains<'a> {
    area: u64,
    /// In a volume, the blocks that have yet to seed the slices beside them.
    blocks: Option<WorkList<'a>>,
}

impl Listener for Gains<'_> {
    #[inline(always)]
    fn gain<V: Vector>(&mut self, block: usize, cells: V) -> Result<(), GridError> {
        self.area += cells.count();
        if let Some(blocks) = &mut self.blocks {
            blocks.make_room()?;
            blocks.offer(&mut [(block, cells.any())]);
        }
        Ok(())
    }

    #[inline(always)]
    fn gain_lanes<V: Vector>(
        &mut self,
        first: usize,
        step: isize,
        count: usize,
        cells: V,
    ) -> Result<(), GridError> {
        if self.blocks.is_none() {
            self.area += cells.count() * count as u64;
            return Ok(());
        }
        (0..count as isize)
            .try_for_each(|index| self.gain(first.wrapping_add_signed(step * index), cells))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Connectivity, VolumeConnectivity};
    use std::ops::Range;
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    const SIDE: usize = 4096;

    /// Only the first cell of each `period` is open, for `area` of them. It counts the cells that are read.
    struct Line {
        period: usize,
        area: usize,
        read: AtomicUsize,
    }

    impl CellSource for Line {
        fn read(&self, cells: Range<usize>, words: &mut [u64]) {
            self.read.fetch_add(cells.len(), Relaxed);
            words.fill(0);
            let is_open =
                cells.start.is_multiple_of(self.period) && cells.start / self.period < self.area;
            words[0] = is_open.into();
        }
    }

    #[test]
    fn a_line_across_an_array_reads_little_of_it() {
        let flat = Lattice::flat(16 * SIDE, SIDE, Connectivity::Eight);
        let volume = Lattice::volume(Xyz::new(SIDE, 1024, 64), VolumeConnectivity::TwentySix);
        // With the walls between its slices, this has more cells than a grid may.
        let thin = Lattice::volume(Xyz::new(1 << 19, 16, 1100), VolumeConnectivity::Six);
        for (lattice, period, area) in
            [(flat, 16 * SIDE, SIDE), (volume, 1024 * SIDE, 64), (thin, 1 << 23, 300)]
        {
            let line = Line { period, area, read: AtomicUsize::new(0) };
            assert_eq!(
                Reached::from_starts(lattice, &line, &[Xyz::default()]).unwrap().area(),
                area as u64
            );
            assert!(line.read.into_inner() as u64 <= lattice.len() / 50);
        }
    }
}
