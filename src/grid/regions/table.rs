//! Measures the regions: one flood after another, each from the first cell not yet reached.
//!
//! A flood adds up a whole block of a large region at once. Adding up runs took twice as long.

use super::extent::{Extent, Sums};
use crate::base::reserve;
use crate::grid::fill::{Flood, Ground, Job, Listener};
use crate::grid::store::{BLOCK, Layout, for_each_side, only};
use crate::grid::{Connectivity, Grid, GridError, Point};
use crate::simd::{Rows, Vector};

impl Grid {
    pub(crate) fn flood_each_region(
        &self,
        connectivity: Connectivity,
    ) -> Result<Vec<Extent>, GridError> {
        Ok(self.flood(connectivity, EachRegion(self))?.0)
    }
}

struct EachRegion<'a>(&'a Grid);

impl<G: Ground> Job<G> for EachRegion<'_> {
    type Output = Vec<Extent>;

    #[inline(always)]
    fn run<V: Vector, const EIGHT: bool>(
        self,
        flood: &mut Flood<'_, G>,
    ) -> Result<Vec<Extent>, GridError> {
        let layout = flood.layout;
        let open = &self.0.blocks[..];
        let mut table = Vec::new();
        // The blocks of this band that may still hold a region's first cell, with their lone cells.
        let mut unfinished: Vec<(usize, Rows)> = Vec::new();
        reserve(&mut unfinished, layout.stride())?;
        for y in 0..layout.height {
            let band = layout.band(y);
            if y % BLOCK == 0 {
                unfinished.clear();
                for block in band.clone() {
                    if flood.unreached::<V>(block).any() {
                        unfinished
                            .push((block, lone_cells::<V, EIGHT>(open, block, layout).store()));
                    }
                }
            }
            let mut kept = 0;
            for index in 0..unfinished.len() {
                let block = unfinished[index].0;
                let lone = unfinished[index].1[y % BLOCK];
                let mut ahead = u16::MAX;
                while let cells @ 1.. = flood.unreached_row(block, y) & ahead {
                    let first = Point::new(
                        (block - band.start) * BLOCK + cells.trailing_zeros() as usize,
                        y,
                    );
                    ahead = !(cells ^ (cells - 1));
                    // Specks are most of the regions of a noisy mask, and need no flood.
                    let extent = if lone & cells & !ahead != 0 {
                        Extent::of_cell(first)
                    } else {
                        let mut measure = Measure { layout, sums: Sums::new(first) };
                        flood.fill::<V, EIGHT>(block, only(first), &mut measure)?;
                        measure.sums.finish()
                    };
                    add_row(&mut table, extent)?;
                }
                unfinished[kept] = unfinished[index];
                kept += usize::from(flood.unreached::<V>(block).any());
            }
            unfinished.truncate(kept);
        }
        Ok(table)
    }
}

/// The open cells of a block that have no open neighbour.
#[inline(always)]
fn lone_cells<V: Vector, const EIGHT: bool>(open: &[Rows], block: usize, layout: Layout) -> V {
    let cells = V::load(&open[block]);
    let beside = cells.east(1) | cells.west(1);
    let rising = if EIGHT { cells | beside } else { cells };
    let mut touched = beside | rising.north(1) | rising.south(1);
    for_each_side!(EIGHT, |side| {
        touched =
            touched | side.inward::<V, EIGHT>(V::load(&open[side.of(block, layout.stride())]));
    });
    cells.without(touched)
}

/// The table grows by a quarter at a time, to keep its bound on memory.
#[inline(always)]
fn add_row(table: &mut Vec<Extent>, extent: Extent) -> Result<(), GridError> {
    let len = table.len();
    if len == table.capacity() {
        let refused = |_| GridError::OutOfMemory { bytes: (len + len / 4) * size_of::<Extent>() };
        table.try_reserve_exact(len / 4 + 1).map_err(refused)?;
    }
    table.push(extent);
    Ok(())
}

struct Measure {
    layout: Layout,
    sums: Sums,
}

impl Listener for Measure {
    #[inline(always)]
    fn gain<V: Vector>(&mut self, block: usize, cells: V) -> Result<(), GridError> {
        if cells.any() {
            self.sums.add(self.layout.origin(block), cells);
        }
        Ok(())
    }
}
