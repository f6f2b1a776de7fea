//! A prepared grid.

use crate::arrays::{Answer, Array, path_of, rows};
use crate::convert::{Index, Indices, detached, gathered, point, points, raised};
use crate::image::Image;
use pyo3::prelude::*;
use std::time::{Duration, Instant};

/// How often long work looks for a signal, such as Ctrl-C. Each look waits for other threads.
const PATIENCE: Duration = Duration::from_millis(100);

/// Returns a function that runs Python's signal handlers, if it is time to.
fn signals() -> impl FnMut() -> PyResult<()> {
    let mut last = Instant::now();
    move || {
        if last.elapsed() >= PATIENCE {
            Python::attach(|py| py.check_signals())?;
            last = Instant::now();
        }
        Ok(())
    }
}

#[pyclass(frozen, module = "floodline._native")]
pub struct Router(floodline::Router);

#[pymethods]
impl Router {
    #[new]
    fn new(mask: Image<'_>) -> PyResult<Router> {
        let mut signals = signals();
        let mut raised = None;
        let is_stopped = || signals().map_err(|error| raised = Some(error)).is_err();
        let grid = mask.grid()?;
        let router = detached(mask.py, || floodline::Router::new_unless(&grid, is_stopped));
        raised.map_or(router.map(Router), Err)
    }

    fn length(&self, py: Python<'_>, start: Index, goal: Index) -> PyResult<Option<f64>> {
        detached(py, || self.0.length(point(start), point(goal)))
    }

    /// There are as many goals as starts. The answer is a column.
    fn lengths<'py>(
        &self,
        py: Python<'py>,
        starts: Indices<'_>,
        goals: Indices<'_>,
    ) -> Answer<'py> {
        let starts = points(&starts)?;
        let goals = points(&goals)?;
        let mut signals = signals();
        let mut lengths = gathered(starts.iter().map(|_| [0.0]))?;
        py.detach(|| {
            lengths.iter_mut().zip(starts.into_iter().zip(goals)).try_for_each(
                |(length, (start, goal))| {
                    *length =
                        [self.0.length(start, goal).map_err(raised)?.unwrap_or(f64::INFINITY)];
                    signals()
                },
            )
        })?;
        rows(py, &lengths, |&length| length)
    }

    fn path<'py>(
        &self,
        py: Python<'py>,
        start: Index,
        goal: Index,
    ) -> PyResult<Option<Array<'py>>> {
        path_of(py, detached(py, || self.0.path(point(start), point(goal)))?, 2)
    }
}
