//! Which engine searches a mask: a flood or a wave on a [`Grid`], the lazy flood, or cubes.
//!
//! The lazy flood reads a large slice only as far as it goes. A small one is packed sooner than that is
//! set up. Steps go by a wave on a grid, or in a volume by cubes. A search of few steps
//! reads only a cutout around its starts. No answer depends on the choice.

use super::cutout::Cutout;
use super::engines::{Engines, MaskStore};
use crate::base::{GridError, Integer, Point, Xyz, collected, threshold, written};
use crate::grid::{Grid, Reached};
use crate::source::{CellSource, NonZero, Source};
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

/// A search that stays in a cutout.
pub(super) struct Near<'a, 's> {
    cutout: Cutout,
    cells: &'a dyn CellSource,
    starts: &'s [Xyz],
}

impl Near<'_, '_> {
    /// Asks a copy of the cutout.
    fn ask<A>(
        &self,
        question: impl FnOnce(Engines) -> Result<A, GridError>,
    ) -> Result<A, GridError> {
        let open = self.cutout.read(self.cells)?;
        let cells = NonZero(&open);
        let store = MaskStore::Slice(&cells);
        question(Engines { lattice: self.cutout.lattice, store, workers: 1, wrap: Xyz::default() })
    }

    /// An item for each cell of the cutout, which `search` has written.
    fn answer<T: Clone>(
        &self,
        blank: T,
        search: impl FnOnce(Engines, &Starts, &mut [T]) -> Result<(), GridError>,
    ) -> Result<Vec<T>, GridError> {
        let starts = collected(self.starts.iter().map(|&start| self.cutout.inner(start)))?;
        written(self.cutout.lattice.len(), blank, |out| {
            self.ask(|inner| search(inner, &Starts::Cells(&starts), out))
        })
    }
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
        if let Some(near) = self.near(starts, limit) {
            let steps = near
                .answer(T::narrow(0), |inner, starts, out| inner.distances(starts, limit, out))?;
            out.fill(T::narrow(u64::MAX));
            near.cutout.write(&steps, out, |steps, out| *out = steps);
            return Ok(());
        }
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
        if self.near(starts, limit).is_some() {
            out.fill(false.into());
            return self.paint_within(starts, limit, true.into(), out);
        }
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

    pub(super) fn paint_within<T: Copy>(
        self,
        starts: &Starts,
        limit: u64,
        value: T,
        out: &mut [T],
    ) -> Result<(), GridError> {
        self.lattice.check(out)?;
        let paint = |is_reached: bool, out: &mut T| {
            if is_reached {
                *out = value;
            }
        };
        if let Some(near) = self.near(starts, limit) {
            let reached =
                near.answer(false, |inner, starts, out| inner.fill_within(starts, limit, out))?;
            near.cutout.write(&reached, out, paint);
        } else {
            let reached =
                written(self.lattice.len(), false, |out| self.fill_within(starts, limit, out))?;
            reached.into_iter().zip(out).for_each(|(is_reached, out)| paint(is_reached, out));
        }
        Ok(())
    }

    /// A search of at most `limit` steps, if it stays in a small part of a slice.
    pub(super) fn near<'s>(self, starts: &Starts<'s>, limit: u64) -> Option<Near<'a, 's>> {
        let (MaskStore::Slice(cells), &Starts::Cells(starts)) = (self.store, starts) else {
            return None;
        };
        Some(Near { cutout: Cutout::around(self.lattice, starts, limit)?, cells, starts })
    }

    /// The ends are open cells.
    pub(super) fn path(self, from: Xyz, to: Xyz) -> Result<Option<Vec<Xyz>>, GridError> {
        // A path follows the steps to its goal. So it is the same in a cutout that has all cells as near.
        let gaps = [from.x.abs_diff(to.x), from.y.abs_diff(to.y), from.z.abs_diff(to.z)];
        let mut limit = gaps.into_iter().sum::<usize>() as u64 + threshold(8, 1);
        while let Some(near) = self.near(&Starts::Cells(&[to]), limit) {
            let cutout = &near.cutout;
            let path = near.ask(|inner| inner.whole_path(cutout.inner(from), cutout.inner(to)))?;
            if let Some(path) = path.filter(|path| path.len() as u64 <= limit + 1) {
                return collected(path.into_iter().map(|cell| cutout.outer(cell))).map(Some);
            }
            limit = limit.saturating_mul(3);
        }
        self.whole_path(from, to)
    }

    fn whole_path(self, from: Xyz, to: Xyz) -> Result<Option<Vec<Xyz>>, GridError> {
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
