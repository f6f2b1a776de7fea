//! A prepared grid.

use crate::convert::{Index, gathered, point, points, raised, table};
use crate::grid::{Grid, Starts, points_of};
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
    fn new(py: Python<'_>, grid: &Grid) -> PyResult<Router> {
        let (mut signals, mut raised) = (signals(), None);
        let is_stopped = || signals().map_err(|error| raised = Some(error)).is_err();
        let router = grid.ask(py, |grid| floodline::Router::new_unless(grid, is_stopped));
        raised.map_or(router.map(Router), Err)
    }

    fn length(&self, py: Python<'_>, start: Index, goal: Index) -> PyResult<Option<f64>> {
        py.detach(|| self.0.length(point(start), point(goal))).map_err(raised)
    }

    /// There are as many goals as starts. The answer is a column.
    fn lengths<'py>(
        &self,
        py: Python<'py>,
        starts: Starts<'_>,
        goals: Starts<'_>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (starts, goals, mut signals) = (points_of(starts)?, points_of(goals)?, signals());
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
        table(py, &lengths, |&length| length)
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
