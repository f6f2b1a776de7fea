//! A packed grid that threads can share.

use crate::answers::{Distances, Labels, Mask, Region};
use crate::convert::{Index, connectivity, gathered, mask, point, points, raised, table};
use floodline::{GridError, Point, Rect};
use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A call works on a snapshot, and an edit copies the cells if a snapshot is in use. So the lock is
/// held only with the GIL, and a fork never finds it taken.
#[pyclass(frozen, module = "floodline._native")]
pub struct Grid(Mutex<Arc<floodline::Grid>>);

impl From<floodline::Grid> for Grid {
    fn from(grid: floodline::Grid) -> Grid {
        Grid(Mutex::new(Arc::new(grid)))
    }
}

impl Grid {
    /// A panic cannot leave a grid half changed, so poison is ignored.
    fn cells(&self, _holds_the_gil: Python<'_>) -> MutexGuard<'_, Arc<floodline::Grid>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn snapshot(&self, py: Python<'_>) -> Arc<floodline::Grid> {
        self.cells(py).clone()
    }

    /// Asks a question while other threads run.
    pub fn ask<T: Send>(
        &self,
        py: Python<'_>,
        question: impl FnOnce(&floodline::Grid) -> Result<T, GridError> + Send,
    ) -> PyResult<T> {
        let grid = self.snapshot(py);
        py.detach(|| question(&grid)).map_err(raised)
    }
}

#[pymethods]
impl Grid {
    /// `cells` is contiguous, in either order.
    #[new]
    fn new(py: Python<'_>, cells: PyReadonlyArray2<'_, u8>) -> PyResult<Grid> {
        let (rows, columns, by_rows) =
            (cells.shape()[0], cells.shape()[1], cells.is_c_contiguous());
        let bytes = cells.as_slice()?;
        let grid = py.detach(|| match by_rows {
            true => floodline::Grid::from_bytes(columns, rows, bytes),
            false => floodline::Grid::from_bytes(rows, columns, bytes)?.transposed(),
        });
        Ok(grid.map_err(raised)?.into())
    }

    fn to_array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let grid = self.snapshot(py);
        mask(py, (grid.height(), grid.width()), |out| grid.copy_to_slice(out))
    }

    fn copy(&self, py: Python<'_>) -> Grid {
        Grid(Mutex::new(self.snapshot(py)))
    }

    fn get(&self, py: Python<'_>, at: Index) -> bool {
        self.cells(py).is_open(point(at))
    }

    fn set(&self, py: Python<'_>, at: Index, open: bool) -> PyResult<()> {
        let mut grid = self.cells(py);
        if Arc::strong_count(&grid) > 1 {
            *grid = Arc::new(grid.try_clone().map_err(raised)?);
        }
        Arc::make_mut(&mut grid).set(point(at), open).map_err(raised)
    }

    fn fill(
        &self,
        py: Python<'_>,
        start: Index,
        diagonal: bool,
        within: Option<u64>,
    ) -> PyResult<Region> {
        let (start, connectivity) = (point(start), connectivity(diagonal));
        let region = self.ask(py, |grid| match within {
            Some(steps) => grid.fill_within(start, steps, connectivity),
            None => grid.fill(start, connectivity),
        });
        region.map(Region)
    }

    fn fill_from(&self, py: Python<'_>, starts: Starts<'_>, diagonal: bool) -> PyResult<Region> {
        let starts = points_of(starts)?;
        self.ask(py, |grid| grid.fill_from(&starts, connectivity(diagonal))).map(Region)
    }

    fn fill_from_mask(&self, py: Python<'_>, seeds: &Grid, diagonal: bool) -> PyResult<Mask> {
        let seeds = &seeds.snapshot(py);
        self.ask(py, |grid| grid.fill_from_mask(seeds, connectivity(diagonal))).map(Mask)
    }

    fn labels(&self, py: Python<'_>, diagonal: bool) -> PyResult<Labels> {
        self.ask(py, |grid| grid.labels(connectivity(diagonal))).map(Labels)
    }

    /// The columns are those of `row_type` in `_table.py`, with floats as their bits.
    fn regions<'py>(&self, py: Python<'py>, diagonal: bool) -> PyResult<Bound<'py, PyAny>> {
        table(py, &self.ask(py, |grid| grid.regions(connectivity(diagonal)))?, |region| {
            let Rect { x, y, width, height } = region.bounds();
            let [top, left, bottom, right] = [y, x, y + height, x + width].map(|at| at as i64);
            let (first, centroid) = (region.first(), region.centroid());
            let [mean_row, mean_column] = [centroid.y, centroid.x].map(|at| at.to_bits() as i64);
            [
                region.area() as i64,
                top,
                left,
                bottom,
                right,
                first.y as i64,
                first.x as i64,
                mean_row,
                mean_column,
            ]
        })
    }

    fn fill_holes(&self, py: Python<'_>, max_area: u64, diagonal: bool) -> PyResult<Mask> {
        let filled = self.ask(py, |grid| match max_area {
            u64::MAX => grid.fill_holes(connectivity(diagonal)),
            _ => grid.fill_holes_up_to(max_area, connectivity(diagonal)),
        });
        filled.map(Mask)
    }

    fn clear_border(&self, py: Python<'_>, diagonal: bool) -> PyResult<Mask> {
        self.ask(py, |grid| grid.clear_border(connectivity(diagonal))).map(Mask)
    }

    fn remove_small(&self, py: Python<'_>, min_area: u64, diagonal: bool) -> PyResult<Mask> {
        self.ask(py, |grid| grid.remove_small(min_area, connectivity(diagonal))).map(Mask)
    }

    fn keep_largest(&self, py: Python<'_>, count: u64, diagonal: bool) -> PyResult<Mask> {
        self.ask(py, |grid| grid.keep_largest(count, connectivity(diagonal))).map(Mask)
    }

    fn distances(
        &self,
        py: Python<'_>,
        starts: Starts<'_>,
        diagonal: bool,
        within: Option<u64>,
    ) -> PyResult<Distances> {
        let (starts, steps) = (points_of(starts)?, within.unwrap_or(u64::MAX));
        self.ask(py, |grid| grid.distances_within(&starts, steps, connectivity(diagonal)))
            .map(Distances)
    }

    fn path<'py>(
        &self,
        py: Python<'py>,
        start: Index,
        goal: Index,
        diagonal: bool,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let path =
            self.ask(py, |grid| grid.path(point(start), point(goal), connectivity(diagonal)))?;
        points(py, path)
    }

    fn octile_path<'py>(
        &self,
        py: Python<'py>,
        start: Index,
        goal: Index,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        points(py, self.ask(py, |grid| grid.octile_path(point(start), point(goal)))?)
    }

    fn erode(&self, py: Python<'_>, radius: f64) -> PyResult<Mask> {
        self.ask(py, |grid| grid.erode(radius)).map(Mask)
    }

    fn dilate(&self, py: Python<'_>, radius: f64) -> PyResult<Mask> {
        self.ask(py, |grid| grid.dilate(radius)).map(Mask)
    }
}

/// A row and a column for each point.
pub type Starts<'py> = PyReadonlyArray2<'py, usize>;

pub fn points_of(starts: Starts<'_>) -> PyResult<Vec<Point>> {
    gathered(starts.as_slice()?.as_chunks().0.iter().map(|&[row, column]| point((row, column))))
}
