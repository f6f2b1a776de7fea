//! Which engine answers a question on a mask: the labeller, a [`Grid`], the lazy flood, or the
//! search of a volume.
//!
//! On a 2-D mask, floods make the table and clear the border up to ten times faster than runs do.
//! A fill reads a large slice only as far as it goes, and a small one is packed sooner than that
//! is set up.

use super::steps::Starts;
use crate::base::{GridError, Integer, Lattice, Point, Xyz, collected, threshold};
use crate::grid::{Extent, Grid, Reached};
use crate::runs::{Choice, LabelImage, Labeller, Measures};
use crate::source::{CellSource, Walls};
use crate::spread::Wave;
use std::borrow::Cow;

/// The most cells of a small mask.
const SMALL: u64 = 1 << 17;
/// A grid that is thinner than this leaves its blocks mostly empty.
const THINNEST: usize = 16;

/// A mask, whatever the type of its values.
#[derive(Clone, Copy)]
pub(super) struct Engines<'a> {
    pub(super) lattice: Lattice,
    pub(super) source: &'a dyn CellSource,
    /// The source, if it is packed already.
    pub(super) grid: Option<&'a Grid>,
    pub(super) workers: usize,
    pub(super) wrap: Xyz<bool>,
}

/// A search by steps, with its starts.
enum Search<'a> {
    Volume(Wave),
    /// The grid lies as the slice does.
    Flat(Cow<'a, Grid>, Vec<Point>),
    Nowhere,
}

impl<'a> Engines<'a> {
    pub(super) fn labels(self) -> Result<LabelImage, GridError> {
        self.labeller(self.source).labels()
    }

    pub(super) fn regions(
        self,
    ) -> Result<Box<dyn ExactSizeIterator<Item = Measures> + Send>, GridError> {
        Ok(match self.suits_floods() && !self.wraps() {
            true => {
                Box::new(self.grid()?.regions(self.lattice.in_slice())?.into_iter().map(measures))
            }
            false => self.labels()?.each_region(true)?,
        })
    }

    /// The starts are open cells.
    pub(super) fn fill(self, starts: &[Xyz]) -> Result<Reached, GridError> {
        if self.grid.is_none() && !(self.is_small() && self.suits_floods()) {
            return Reached::from_starts(self.lattice, self.source, starts);
        }
        let starts = collected(starts.iter().map(|start| Point::new(start.x, start.y)))?;
        Reached::of_region(self.lattice, self.grid()?.fill_from(&starts, self.lattice.in_slice())?)
    }

    pub(super) fn fill_from_mask(self, seeds: Engines<'_>) -> Result<Reached, GridError> {
        let Some(grid) = self.grid else {
            return Reached::from_mask(self.lattice, self.source, seeds.source);
        };
        Reached::of_region(
            self.lattice,
            grid.region_of_seeds(&*seeds.grid()?, self.lattice.in_slice())?,
        )
    }

    pub(super) fn distances<T: Integer>(
        self,
        starts: &Starts,
        limit: u64,
        out: &mut [T],
    ) -> Result<(), GridError> {
        self.lattice.check(out)?;
        match self.search(starts)? {
            Search::Volume(wave) => wave.distances(limit, out),
            Search::Flat(grid, starts) => {
                grid.distances_within(&starts, limit, self.lattice.in_slice())?.copy_to_slice(out)
            }
            Search::Nowhere => {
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
        match self.search(starts)? {
            Search::Volume(wave) => wave.fill(limit, out),
            Search::Flat(grid, starts) => {
                grid.fill_from_within(&starts, limit, self.lattice.in_slice())?.copy_to_slice(out)
            }
            Search::Nowhere => {
                out.fill(false.into());
                Ok(())
            }
        }
    }

    /// The ends are open cells.
    pub(super) fn path(self, from: Xyz, to: Xyz) -> Result<Option<Vec<Xyz>>, GridError> {
        if self.lattice.dimensions == 3 {
            return Wave::from_cells(self.lattice, self.source, &[to])?.path(from);
        }
        let [from, to] = [from, to].map(|end| Point::new(end.x, end.y));
        let path = self.grid()?.path(from, to, self.lattice.in_slice())?;
        path.map(|path| collected(path.into_iter().map(Xyz::from))).transpose()
    }

    fn search(self, starts: &Starts) -> Result<Search<'a>, GridError> {
        let Engines { lattice, source, .. } = self;
        if lattice.len() == 0 {
            return Ok(Search::Nowhere);
        } else if lattice.dimensions == 3 {
            return Ok(Search::Volume(match starts {
                Starts::Cells(cells) => Wave::from_cells(lattice, source, cells)?,
                Starts::Seeds(seeds) => Wave::from_seeds(lattice, source, &**seeds)?,
            }));
        }
        let grid = self.grid_as_in_memory()?;
        let starts = match starts {
            Starts::Cells(cells) => collected(cells.iter().map(|&Xyz { x, y, .. }| {
                if lattice.is_fortran { Point::new(y, x) } else { Point::new(x, y) }
            }))?,
            Starts::Seeds(seeds) => {
                let seeds = Grid::from_source(grid.width(), grid.height(), &**seeds)?;
                collected(seeds.open_cells().filter(|&seed| grid.is_open(seed)))?
            }
        };
        Ok(if starts.is_empty() { Search::Nowhere } else { Search::Flat(grid, starts) })
    }

    pub(super) fn clean<O: From<bool> + Copy + Send>(
        self,
        choice: Choice,
        out: &mut [O],
    ) -> Result<(), GridError> {
        self.lattice.check(out)?;
        let flood = match choice {
            Choice::Inside => Grid::clear_border,
            Choice::NoHole(u64::MAX) => Grid::fill_holes,
            _ => return self.clean_by_runs(choice, out),
        };
        match self.suits_floods() && !self.wraps() {
            // Neither answer depends on which axis is which.
            true => flood(&*self.grid_as_in_memory()?, self.lattice.in_slice())?.copy_to_slice(out),
            false => self.clean_by_runs(choice, out),
        }
    }

    fn clean_by_runs<O: From<bool> + Copy + Send>(
        self,
        choice: Choice,
        out: &mut [O],
    ) -> Result<(), GridError> {
        let (walls, is_of_walls) = (Walls(self.source), matches!(choice, Choice::NoHole(_)));
        let source = if is_of_walls { &walls } else { self.source };
        let (labels, kept) = self.labeller(source).choose(choice)?;
        labels.copy_kept(&kept, !is_of_walls, out)
    }

    fn labeller(self, source: &dyn CellSource) -> Labeller<'_> {
        Labeller::new(self.lattice, source, self.workers).wrapped(self.wrap)
    }

    /// Whether an axis of a 2-D mask wraps. Floods cannot.
    fn wraps(self) -> bool {
        self.wrap.x || self.wrap.y
    }

    fn is_small(self) -> bool {
        self.lattice.len() <= threshold(SMALL, 0)
    }

    fn suits_floods(self) -> bool {
        let [width, height, _] = self.lattice.sides;
        self.lattice.dimensions == 2
            && Grid::check_size(width, height).is_ok()
            && (self.grid.is_some() || self.is_small() || width.min(height) >= THINNEST)
    }

    pub(super) fn grid(self) -> Result<Cow<'a, Grid>, GridError> {
        let grid = self.grid_as_in_memory()?;
        if self.lattice.is_fortran { grid.transposed().map(Cow::Owned) } else { Ok(grid) }
    }

    fn grid_as_in_memory(self) -> Result<Cow<'a, Grid>, GridError> {
        let [width, height, _] = self.lattice.sides;
        match (self.grid, self.lattice.is_fortran) {
            (Some(grid), _) => Ok(Cow::Borrowed(grid)),
            _ if self.lattice.dimensions != 2 => Err(GridError::NotFlat),
            (None, false) => Grid::from_source(width, height, self.source).map(Cow::Owned),
            (None, true) => Grid::from_source(height, width, self.source).map(Cow::Owned),
        }
    }
}

fn measures(extent: Extent) -> Measures {
    let (first, bounds, centroid) = (extent.first(), extent.bounds(), extent.centroid());
    Measures {
        area: extent.area(),
        first: [first.x, first.y, 0],
        start: [bounds.x, bounds.y, 0],
        end: [bounds.x + bounds.width, bounds.y + bounds.height, 1],
        centroid: [centroid.x, centroid.y, 0.0].map(f64::to_bits),
    }
}
