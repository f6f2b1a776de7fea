//! Fills, distances and paths by steps, and octile paths.

use crate::arrays::{Answer, Array, array, bools, filled, path_of};
use crate::convert::{GivenStarts, Index, cell, detached, point, refusal};
use crate::fills::{FEWEST_PAINTED, zeros};
use crate::image::{Image, lend};
use floodline::GridError;
use floodline::label::Steps;
use pyo3::prelude::*;

/// Has `answer` run a search of at most `limit` steps.
fn search<'py>(
    mask: &Image<'py>,
    starts: &Bound<'py, PyAny>,
    limit: u64,
    answer: impl FnOnce(&Steps<'_>) -> Answer<'py>,
) -> Answer<'py> {
    let starts = GivenStarts::read(starts, mask.shape)?;
    lend!(mask, |lent| {
        let steps = match &starts {
            GivenStarts::Cells(cells) => lent.steps(cells),
            GivenStarts::Seeds(seeds) => lent.steps_from_mask(seeds.as_slice()?),
        };
        answer(&steps.map_err(|error| refusal(error, mask.shape))?.within(limit))
    })
}

#[pyfunction]
pub fn distances<'py>(mask: Image<'py>, starts: Bound<'py, PyAny>, limit: u64) -> Answer<'py> {
    search(&mask, &starts, limit, |steps| {
        let mut fits = true;
        let narrow = array::<i32>(mask.py, mask.shape, |out| {
            steps
                .distances(out)
                .inspect_err(|error| fits = !matches!(error, GridError::DoesNotFit { .. }))
        });
        if fits { narrow } else { array::<i64>(mask.py, mask.shape, |out| steps.distances(out)) }
    })
}

#[pyfunction]
pub fn fill_within<'py>(mask: Image<'py>, starts: Bound<'py, PyAny>, limit: u64) -> Answer<'py> {
    search(&mask, &starts, limit, |steps| {
        match steps.is_local() && mask.lattice().cell_count() >= FEWEST_PAINTED {
            true => filled(zeros(mask.py, mask.shape, true)?, |out| steps.paint(1u8, out)),
            false => bools(mask.py, mask.shape, |out| steps.fill(out)),
        }
    })
}

#[pyfunction]
pub fn path(mask: Image<'_>, start: Vec<usize>, goal: Vec<usize>) -> PyResult<Option<Array<'_>>> {
    let path = lend!(mask, |lent| {
        mask.py
            .detach(|| lent.path(cell(&start), cell(&goal)))
            .map_err(|error| refusal(error, mask.shape))
    });
    path_of(mask.py, path?, mask.shape.axes)
}

#[pyfunction]
pub fn octile_path(mask: Image<'_>, start: Index, goal: Index) -> PyResult<Option<Array<'_>>> {
    let grid = mask.grid()?;
    let path = detached(mask.py, || grid.octile_path(point(start), point(goal)));
    path_of(mask.py, path?, 2)
}
