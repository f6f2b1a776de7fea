//! The joining of pieces across seams, for chunks that Dask has labelled apart.

use crate::convert::{array, raised, table};
use floodline::GridError;
use floodline::label::seam;
use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

/// A row for every two labels of two faces that touch, once or more. The faces are in C order.
#[pyfunction]
pub fn touching<'py>(
    py: Python<'py>,
    near: PyReadonlyArray2<'_, i64>,
    far: PyReadonlyArray2<'_, i64>,
    sideways: usize,
) -> PyResult<Bound<'py, PyAny>> {
    let (width, faces) = (near.shape()[1], [near.as_slice()?, far.as_slice()?]);
    let pairs = py.detach(|| seam::touching(faces, width, sideways, |_| true)).map_err(raised)?;
    table(py, &pairs, |&pair| pair)
}

/// The count of regions, and for each piece its region, from 0 in the order of their first pieces.
#[pyfunction]
pub fn number_pieces<'py>(
    py: Python<'py>,
    pieces: usize,
    pairs: PyReadonlyArray2<'_, u64>,
) -> PyResult<(usize, Bound<'py, PyAny>)> {
    let (pairs, mut count) = (pairs.as_slice()?.as_chunks().0.iter().copied(), 0);
    let numbers = array(py, (pieces, 1), |out: &mut [u64]| {
        (count, ()) = seam::number_pieces(pieces, pairs, |numbers| out.copy_from_slice(numbers))?;
        Ok::<_, GridError>(())
    })?;
    Ok((count, numbers))
}
