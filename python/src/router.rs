//! A prepared grid.

use crate::convert::{Index, point, points, raised};
use pyo3::prelude::*;

#[pyclass(frozen, module = "floodline._native")]
pub struct Router(pub floodline::Router);

#[pymethods]
impl Router {
    fn length(&self, py: Python<'_>, start: Index, goal: Index) -> PyResult<Option<f64>> {
        py.detach(|| self.0.length(point(start), point(goal))).map_err(raised)
    }

    fn path<'py>(
        &self,
        py: Python<'py>,
        start: Index,
        goal: Index,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        points(py, py.detach(|| self.0.path(point(start), point(goal))).map_err(raised)?)
    }
}
