//! Which engine measures or cleans a mask: floods on a [`Grid`], or the labeller's runs.
//!
//! A flood for each region is slow on specks, and cannot write rows of labels. But it adds up a block
//! at a time. So on a 2-D mask, floods make the table and clear the border up to ten times faster than
//! runs do. A large mask that is thin would leave a grid's blocks mostly empty, and floods cannot wrap,
//! so runs take their place there. No answer depends on the choice.

use crate::base::{GridError, Lattice, Xyz, threshold};
use crate::grid::{Extent, Grid};
use crate::runs::{Choice, LabelImage, Labeller};
use crate::source::{CellSource, Source};
use std::borrow::Cow;

/// The most cells of a small mask.
const SMALL: u64 = 1 << 17;
/// A grid that is thinner than this leaves its blocks mostly empty.
const THINNEST: usize = 16;

/// Where a mask's cells are, whatever the type of their values.
#[derive(Clone, Copy)]
pub(super) enum MaskStore<'a> {
    Slice(&'a dyn CellSource),
    Packed(&'a Grid),
}

impl<'a> MaskStore<'a> {
    pub(super) fn source(self) -> Source<'a> {
        match self {
            MaskStore::Slice(cells) => Source::of_mask(cells),
            MaskStore::Packed(grid) => Source::of_rows(grid),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Engines<'a> {
    pub(super) lattice: Lattice,
    pub(super) store: MaskStore<'a>,
    pub(super) workers: usize,
    pub(super) wrap: Xyz<bool>,
}

/// A mask that has been cleaned.
pub(super) enum Cleaned {
    /// It lies as the slice does.
    Packed(Grid),
    /// Those regions that are kept are open, or if they `are_walls`, all the rest is.
    Regions { labels: LabelImage, kept: Vec<bool>, are_walls: bool },
}

impl<'a> Engines<'a> {
    /// The mask [suits floods](Engines::suits_floods).
    pub(super) fn extents(self) -> Result<Vec<Extent>, GridError> {
        self.grid()?.flood_each_region(self.lattice.in_slice())
    }

    pub(super) fn clean(self, choice: Choice) -> Result<Cleaned, GridError> {
        let flood = match choice {
            _ if !self.suits_floods() => return self.clean_by_runs(choice),
            Choice::Inside => Grid::flood_border_away,
            Choice::NoHole(u64::MAX) => Grid::flood_holes_open,
            _ => return self.clean_by_runs(choice),
        };
        // Neither answer depends on which axis is which.
        let grid = self.grid_as_in_memory()?;
        flood(&grid, self.lattice.in_slice()).map(Cleaned::Packed)
    }

    /// Whether every cell lies on the array's edge, so that there is no hole.
    pub(super) fn is_all_edge(self) -> bool {
        let wraps = self.wrap.into_array();
        (0..self.lattice.dimensions).any(|axis| self.lattice.sides[axis] <= 2 && !wraps[axis])
    }

    fn clean_by_runs(self, choice: Choice) -> Result<Cleaned, GridError> {
        let are_walls = matches!(choice, Choice::NoHole(_));
        let source = if are_walls { self.store.source().walls() } else { self.store.source() };
        let labeller = Labeller::new(self.lattice, source, self.workers).wrapped(self.wrap);
        let (labels, kept) = labeller.choose(choice)?;
        Ok(Cleaned::Regions { labels, kept, are_walls })
    }

    pub(super) fn is_small(self) -> bool {
        self.lattice.len() <= threshold(SMALL, 0)
    }

    pub(super) fn suits_floods(self) -> bool {
        let [width, height, _] = self.lattice.sides;
        let is_packed = matches!(self.store, MaskStore::Packed(_));
        let fits_a_grid = self.lattice.dimensions == 2 && Grid::check_size(width, height).is_ok();
        let fills_its_blocks = is_packed || self.is_small() || width.min(height) >= THINNEST;
        fits_a_grid && fills_its_blocks && self.wrap == Xyz::default()
    }

    pub(super) fn grid(self) -> Result<Cow<'a, Grid>, GridError> {
        let grid = self.grid_as_in_memory()?;
        let order = self.lattice.order().z_last();
        // One column lies in index order either way, but its grid must still be turned.
        if order == order.index_order() { Ok(grid) } else { grid.transposed().map(Cow::Owned) }
    }

    pub(super) fn grid_as_in_memory(self) -> Result<Cow<'a, Grid>, GridError> {
        let [width, height, _] = self.lattice.order().z_last().sides;
        match self.store {
            MaskStore::Packed(grid) => Ok(Cow::Borrowed(grid)),
            _ if self.lattice.dimensions != 2 => Err(GridError::NotFlat),
            MaskStore::Slice(cells) => Grid::from_source(width, height, cells).map(Cow::Owned),
        }
    }
}

impl Cleaned {
    pub(super) fn copy_to_slice<O: From<bool> + Copy + Send>(
        &self,
        out: &mut [O],
    ) -> Result<(), GridError> {
        match self {
            Cleaned::Packed(grid) => grid.copy_to_slice(out),
            Cleaned::Regions { labels, kept, are_walls } => labels.copy_kept(kept, !are_walls, out),
        }
    }

    /// The mask was a grid, and had one worker.
    pub(super) fn into_grid(self) -> Result<Grid, GridError> {
        let (labels, kept, are_walls) = match self {
            Cleaned::Packed(grid) => return Ok(grid),
            Cleaned::Regions { labels, kept, are_walls } => (labels, kept, are_walls),
        };
        let Xyz { x: width, y: height, .. } = labels.size();
        let mut grid = Grid::new(width, height)?;
        labels
            .for_each_kept(&kept, &mut |row, words| grid.write_words(row.start / width, words))?;
        if are_walls {
            grid.invert();
        }
        Ok(grid)
    }
}
