//! A packed grid that threads can share.

use crate::arrays::{Answer, bools};
use crate::convert::{Index, point, raised};
use crate::shape::Shape;
use pyo3::prelude::*;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A call works on a snapshot, and an edit copies the cells if a snapshot is in use. So the lock is
/// held only with the GIL, and a fork never finds it taken.
#[pyclass(frozen, module = "floodline._native")]
pub struct Grid(Mutex<Arc<floodline::Grid>>);

impl Grid {
    pub fn of(cells: Arc<floodline::Grid>) -> Grid {
        Grid(Mutex::new(cells))
    }

    /// A panic cannot leave a grid half changed, so poison is ignored.
    fn cells(&self, _holds_the_gil: Python<'_>) -> MutexGuard<'_, Arc<floodline::Grid>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn snapshot(&self, py: Python<'_>) -> Arc<floodline::Grid> {
        self.cells(py).clone()
    }
}

#[pymethods]
impl Grid {
    #[getter]
    fn shape(&self, py: Python<'_>) -> Index {
        let shape = Shape::of_grid(&self.cells(py));
        (shape.sides()[0], shape.sides()[1])
    }

    fn __array__<'py>(&self, py: Python<'py>) -> Answer<'py> {
        let grid = self.snapshot(py);
        bools(py, Shape::of_grid(&grid), |out| grid.copy_to_slice(out))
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

    /// A fill whose answer stays packed. It is for the benchmarks.
    fn packed_fill(&self, py: Python<'_>, start: Index) -> PyResult<Grid> {
        let region = self.snapshot(py).fill(point(start), floodline::Connectivity::Four);
        let cells = region.and_then(|region| region.into_mask()).map_err(raised)?;
        Ok(Grid::of(Arc::new(cells)))
    }
}
