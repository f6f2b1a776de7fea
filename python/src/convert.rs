//! Points and errors, from one language to the other. It alone knows the order of the axes.

use crate::shape::Shape;
use floodline::label::Xyz;
use floodline::{GridError, Point};
use numpy::{PyReadonlyArray2, PyReadonlyArrayDyn};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

/// A point of a 2-D array as NumPy has it: the row, then the column.
pub type Index = (usize, usize);
/// An index in each row.
pub type Indices<'py> = PyReadonlyArray2<'py, usize>;

pub enum GivenStarts<'py> {
    Cells(Vec<Xyz>),
    /// They lie as the mask does.
    Seeds(PyReadonlyArrayDyn<'py, u8>),
}

impl<'py> GivenStarts<'py> {
    /// From one index, an array of them, or bytes of seeds.
    pub fn read(given: &Bound<'py, PyAny>, shape: Shape) -> PyResult<Self> {
        Ok(if given.is_exact_instance_of::<PyTuple>() {
            GivenStarts::Cells(vec![cell(&given.extract::<Vec<_>>()?)])
        } else if let Ok(seeds) = given.extract() {
            GivenStarts::Seeds(seeds)
        } else {
            let indices: Indices<'_> = given.extract()?;
            GivenStarts::Cells(gathered(indices.as_slice()?.chunks_exact(shape.axes).map(cell))?)
        })
    }
}

/// From an item for each of an array's two or three axes.
pub fn cell<T: Copy + Default>(index: &[T]) -> Xyz<T> {
    let from_end = |axis: usize| index.iter().rev().nth(axis).copied().unwrap_or_default();
    Xyz::new(from_end(0), from_end(1), from_end(2))
}

/// A 2-D array has only the last two.
#[inline(always)]
pub fn index<T>(Xyz { x, y, z }: Xyz<T>) -> [T; 3] {
    [z, y, x]
}

pub fn point((row, column): Index) -> Point {
    Point::new(column, row)
}

pub fn flat_index(Point { x, y }: Point) -> [usize; 2] {
    [y, x]
}

pub fn points(indices: &Indices<'_>) -> PyResult<Vec<Point>> {
    gathered(indices.as_slice()?.as_chunks().0.iter().map(|&index| point(Index::from(index))))
}

/// As `collect`, but refused memory is an exception.
pub fn gathered<T>(items: impl ExactSizeIterator<Item = T>) -> PyResult<Vec<T>> {
    let mut all = Vec::new();
    all.try_reserve(items.len()).map_err(|error| PyMemoryError::new_err(error.to_string()))?;
    all.extend(items);
    Ok(all)
}

/// Does the library's work while other threads run.
pub fn detached<T: Send>(
    py: Python<'_>,
    work: impl FnOnce() -> Result<T, GridError> + Send,
) -> PyResult<T> {
    py.detach(work).map_err(raised)
}

pub fn raised(error: GridError) -> PyErr {
    match error {
        GridError::OutOfMemory { .. } => PyMemoryError::new_err(error.to_string()),
        GridError::OnWall { point, .. } => on_zero(point.into(), 2),
        GridError::OnNan { .. } => {
            PyValueError::new_err("the start holds a NaN, which is near to no value")
        }
        _ => PyValueError::new_err(error.to_string()),
    }
}

/// As [`raised`], for a call that has points in an array of this shape.
pub fn refusal(error: GridError, shape: Shape) -> PyErr {
    match error {
        GridError::OnBackground { cell, .. } => on_zero(cell, shape.axes),
        GridError::NanHeight { cell, .. } => PyValueError::new_err(format!(
            "image[{}] is NaN, which is no height; leave it out of the mask",
            listed(cell, shape.axes)
        )),
        _ => raised(error),
    }
}

pub fn listed(cell: Xyz, axes: usize) -> String {
    index(cell).map(|at| at.to_string())[3 - axes..].join(", ")
}

fn on_zero(cell: Xyz, axes: usize) -> PyErr {
    on_wall(cell, axes, &format!("mask[{}] is 0", listed(cell, axes)))
}

pub fn on_wall(cell: Xyz, axes: usize, cause: &str) -> PyErr {
    let at = listed(cell, axes);
    let form = if axes == 2 { "(row, column)" } else { "(slice, row, column)" };
    PyValueError::new_err(format!("the point ({at}) is on a wall: {cause}, and a point is {form}"))
}
