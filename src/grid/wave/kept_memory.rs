//! The memory of a search, kept for the next one.

use super::block_states::Scratch;
use super::levels::Query;
use super::residues::{Residues, residue};
use crate::base::{Zeroed, reserve};
use crate::grid::store::holds;
use crate::grid::{Connectivity, Grid, GridError, Point, Region};
use crate::simd::Rows;
use std::fmt;

/// Keeps the memory of one search for the next, so that each costs only what it touches.
///
/// It gives the answers of the [`Grid`] methods of the same names. It remembers nothing about a
/// grid, so cells may change between searches, and one searcher may serve several grids. Its
/// memory grows to at most five bits for each cell of the largest.
///
/// ```
/// use floodline::{Connectivity::Four, Grid, Point, Searcher};
///
/// let mut grid = ".#.".parse::<Grid>()?;
/// let mut searcher = Searcher::new();
/// let from = Point::new(0, 0);
/// let to = Point::new(2, 0);
/// assert_eq!(searcher.count_steps(&grid, from, to, Four)?, None);
/// grid.set(Point::new(1, 0), true)?;
/// assert_eq!(searcher.count_steps(&grid, from, to, Four)?, Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Searcher {
    scratch: Scratch,
    /// Clear between searches.
    residues: Zeroed<[Rows; 2]>,
}

/// Two open cells, and the most steps that a way between them may take.
#[derive(Clone, Copy)]
pub(super) struct Ends {
    pub(super) from: Point,
    pub(super) to: Point,
    pub(super) limit: u64,
}

impl Ends {
    fn on(grid: &Grid, from: Point, to: Point) -> Result<Ends, GridError> {
        grid.check_open(from)?;
        grid.check_open(to)?;
        Ok(Ends { from, to, limit: u64::MAX })
    }
}

impl Searcher {
    /// Makes a searcher. It takes no memory before its first search.
    pub fn new() -> Searcher {
        Searcher::default()
    }

    /// Returns [`Grid::path`].
    ///
    /// # Errors
    /// As [`Grid::path`].
    pub fn path(
        &mut self,
        grid: &Grid,
        from: Point,
        to: Point,
        connectivity: Connectivity,
    ) -> Result<Option<Vec<Point>>, GridError> {
        self.trace(grid, Ends::on(grid, from, to)?, connectivity)
    }

    /// Returns [`Grid::count_steps`].
    ///
    /// # Errors
    /// As [`Grid::path`].
    pub fn count_steps(
        &mut self,
        grid: &Grid,
        from: Point,
        to: Point,
        connectivity: Connectivity,
    ) -> Result<Option<u64>, GridError> {
        self.count(grid, Ends::on(grid, from, to)?, connectivity)
    }

    /// Returns [`Grid::fill_within`].
    ///
    /// # Errors
    /// As [`Grid::fill`].
    pub fn fill_within(
        &mut self,
        grid: &Grid,
        start: Point,
        steps: u64,
        connectivity: Connectivity,
    ) -> Result<Region, GridError> {
        grid.check_open(start)?;
        self.reach(grid, &[start], steps, connectivity)
    }

    pub(super) fn reach(
        &mut self,
        grid: &Grid,
        starts: &[Point],
        limit: u64,
        connectivity: Connectivity,
    ) -> Result<Region, GridError> {
        self.scratch.search(grid, Query { starts, goal: None, limit, connectivity }, ())?;
        Region::gathered(grid.layout, self.scratch.reached(grid))
    }

    pub(super) fn count(
        &mut self,
        grid: &Grid,
        Ends { from, to, limit }: Ends,
        connectivity: Connectivity,
    ) -> Result<Option<u64>, GridError> {
        self.scratch.search(
            grid,
            Query { starts: &[from], goal: Some(to), limit, connectivity },
            (),
        )
    }

    /// Searches from `to`, so that the walk down the distances runs from `from`.
    pub(super) fn trace(
        &mut self,
        grid: &Grid,
        Ends { from, to, limit }: Ends,
        connectivity: Connectivity,
    ) -> Result<Option<Vec<Point>>, GridError> {
        let layout = grid.layout;
        self.residues.renew_if_shorter(layout.len())?;
        let residues = &mut self.residues[..];
        let query = Query { starts: &[to], goal: Some(from), limit, connectivity };
        let steps = self.scratch.search(grid, query, Residues(residues));
        let residue_at = |point| residues[layout.index(point)].map(|plane| holds(&plane, point));
        let walk = |steps: u64| {
            let mut path = Vec::new();
            let mut at = from;
            reserve(&mut path, steps as usize + 1)?;
            path.push(at);
            for distance in (0..steps).rev() {
                at = (connectivity.neighbours(at))
                    .find(|&next| layout.contains(next) && residue_at(next) == residue(distance))
                    .expect("a cell that the search reached has a nearer neighbour");
                path.push(at);
            }
            Ok(path)
        };
        let path = steps.and_then(|steps| steps.map(walk).transpose());
        self.scratch.touched().for_each(|block| residues[block] = Default::default());
        path
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").finish_non_exhaustive()
    }
}
