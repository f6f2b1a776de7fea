//! Steps, paths and radii, on a flat mask.

use crate::arrays::{Answer, Array, bools, integers, path_of};
use crate::convert::{Index, Indices, point, points};
use crate::image::Image;
use pyo3::prelude::*;

#[pyfunction]
pub fn distances<'py>(mask: Image<'py>, starts: Indices<'py>, steps: u64) -> Answer<'py> {
    let starts = points(&starts)?;
    let distances = mask.ask(|grid, way| grid.distances_within(&starts, steps, way))?;
    integers!(mask.py, mask.shape, distances, distances.max())
}

#[pyfunction]
pub fn path(
    mask: Image<'_>,
    start: Index,
    goal: Index,
    octile: bool,
) -> PyResult<Option<Array<'_>>> {
    let (start, goal) = (point(start), point(goal));
    let path = mask.ask(|grid, way| match octile {
        true => grid.octile_path(start, goal),
        false => grid.path(start, goal, way),
    });
    path_of(mask.py, path?)
}

#[pyfunction]
pub fn erode(mask: Image<'_>, radius: f64) -> Answer<'_> {
    let eroded = mask.ask(|grid, _| grid.erode(radius))?;
    bools(mask.py, mask.shape, |out| eroded.copy_to_slice(out))
}

#[pyfunction]
pub fn dilate(mask: Image<'_>, radius: f64) -> Answer<'_> {
    let dilated = mask.ask(|grid, _| grid.dilate(radius))?;
    bools(mask.py, mask.shape, |out| dilated.copy_to_slice(out))
}
