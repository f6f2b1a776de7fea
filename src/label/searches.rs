//! Which engine searches a mask: a flood or a wave on a [`Grid`], the lazy flood, or cubes.
//!
//! The lazy flood reads a large slice only as far as it goes. A small one is packed sooner than that is
//! set up. Steps go by a wave on a grid, or in a volume by cubes. No answer depends on the choice.

use super::engines::{Engines, MaskStore};
use crate::base::{GridError, Integer, Point, Xyz, collected};
use crate::grid::{Grid, Reached};
use crate::source::{CellSource, Source};
use crate::spread::CubeSearch;
use std::borrow::Cow;

pub(super) enum Starts<'a> {
    /// They are open, and there is one.
    Cells(&'a [Xyz]),
    /// They lie as the mask does.
    Seeds(Box<dyn CellSource + Send + 'a>),
}

/// A search by steps, with its starts.
enum Started<'a> {
    Volume(CubeSearch),
    /// The grid lies as the slice does.
    Flat(Cow<'a, Grid>, Vec<Point>),
    Nowhere,
}

impl<'a> Engines<'a> {
    /// The starts are open cells.
    pub(super) fn fill(self, starts: &[Xyz]) -> Result<Reached, GridError> {
        if let MaskStore::Slice(cells) = self.store
            && !(self.is_small() && self.suits_floods())
        {
            return Reached::from_starts(self.lattice, cells, starts);
        }
        let starts = collected(starts.iter().map(|start| Point::new(start.x, start.y)))?;
        let region = self.grid()?.fill_from(&starts, self.lattice.in_slice())?;
        Reached::of_region(self.lattice, region)
    }

    pub(super) fn fill_from_mask(self, seeds: &dyn CellSource) -> Result<Reached, GridError> {
        match self.store {
            MaskStore::Slice(cells) => Reached::from_mask(self.lattice, cells, seeds),
            MaskStore::Packed(grid) => {
                let seeds = Grid::from_source(grid.width(), grid.height(), seeds)?;
                let region = grid.region_of_seeds(&seeds, self.lattice.in_slice())?;
                Reached::of_region(self.lattice, region)
            }
        }
    }

    pub(super) fn distances<T: Integer>(
        self,
        starts: &Starts,
        limit: u64,
        out: &mut [T],
    ) -> Result<(), GridError> {
        self.lattice.check(out)?;
        match self.start(starts)? {
            Started::Volume(search) => search.distances(limit, out),
            Started::Flat(grid, starts) => {
                grid.distances_within(&starts, limit, self.lattice.in_slice())?.copy_to_slice(out)
            }
            Started::Nowhere => {
                out.fill(T::narrow(u64::MAX));
                Ok(())
            }
        }
    }

    pub(super) fn fill_within<T: From<bool> + Copy>(
        self,
        starts: &Starts,
        limit: u64,
        out: &mut [T],
    ) -> Result<(), GridError> {
        self.lattice.check(out)?;
        match self.start(starts)? {
            Started::Volume(search) => search.fill(limit, out),
            Started::Flat(grid, starts) => {
                grid.fill_from_within(&starts, limit, self.lattice.in_slice())?.copy_to_slice(out)
            }
            Started::Nowhere => {
                out.fill(false.into());
                Ok(())
            }
        }
    }

    /// The ends are open cells.
    pub(super) fn path(self, from: Xyz, to: Xyz) -> Result<Option<Vec<Xyz>>, GridError> {
        if self.lattice.dimensions == 3 {
            return CubeSearch::from_cells(self.lattice, self.store.source(), &[to])?.path(from);
        }
        let [from, to] = [from, to].map(|end| Point::new(end.x, end.y));
        let path = self.grid()?.path(from, to, self.lattice.in_slice())?;
        path.map(|path| collected(path.into_iter().map(Xyz::from))).transpose()
    }

    fn start(self, starts: &Starts) -> Result<Started<'a>, GridError> {
        let lattice = self.lattice;
        let source = self.store.source();
        if lattice.len() == 0 {
            return Ok(Started::Nowhere);
        }
        if lattice.dimensions == 3 {
            return Ok(Started::Volume(match starts {
                Starts::Cells(cells) => CubeSearch::from_cells(lattice, source, cells)?,
                Starts::Seeds(seeds) => {
                    CubeSearch::from_seeds(lattice, source, Source::of_mask(&**seeds))?
                }
            }));
        }
        let grid = self.grid_as_in_memory()?;
        let starts = match starts {
            Starts::Cells(cells) => {
                let order = lattice.order().z_last();
                let places = cells.iter().map(|&cell| order.to_memory(cell));
                collected(places.map(|[x, y, _]| Point::new(x, y)))?
            }
            Starts::Seeds(seeds) => {
                let seeds = Grid::from_source(grid.width(), grid.height(), &**seeds)?;
                collected(seeds.open_cells().filter(|&seed| grid.is_open(seed)))?
            }
        };
        Ok(if starts.is_empty() { Started::Nowhere } else { Started::Flat(grid, starts) })
    }
}
