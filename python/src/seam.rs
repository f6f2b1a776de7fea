//! The joining of pieces across seams, for chunks that Dask has labelled apart.

use crate::arrays::{Answer, Array, array, rows};
use crate::convert::detached;
use floodline::GridError;
use floodline::label::seam;
use numpy::{PyReadonlyArray1, PyReadonlyArray2, PyReadwriteArray1, PyUntypedArrayMethods};
use pyo3::prelude::*;

/// A row for every two labels of two faces that touch, once or more. The faces are in C order.
#[pyfunction]
pub fn touching<'py>(
    py: Python<'py>,
    near: PyReadonlyArray2<'_, i64>,
    far: PyReadonlyArray2<'_, i64>,
    sideways: usize,
) -> Answer<'py> {
    let width = near.shape()[1];
    let faces = [near.as_slice()?, far.as_slice()?];
    let pairs = detached(py, || seam::touching(faces, width, sideways, |_| true))?;
    rows(py, &pairs, |&pair| pair)
}

/// The count of regions, and for each piece its region, from 0 in the order of their first pieces.
#[pyfunction]
pub fn number_pieces<'py>(
    py: Python<'py>,
    pieces: usize,
    pairs: PyReadonlyArray2<'_, u64>,
) -> PyResult<(usize, Array<'py>)> {
    let pairs = pairs.as_slice()?.as_chunks().0.iter().copied();
    let mut count = 0;
    let numbers = array(py, (pieces, 1).into(), |out: &mut [u64]| {
        (count, ()) = seam::number_pieces(pieces, pairs, |numbers| out.copy_from_slice(numbers))?;
        Ok::<_, GridError>(())
    })?;
    Ok((count, numbers))
}

/// `pieces` has a row for each: its region, and its start and its end along an axis that wraps.
#[pyfunction]
pub fn past_the_seam<'py>(pieces: PyReadonlyArray2<'py, usize>, regions: usize) -> Answer<'py> {
    let py = pieces.py();
    let pieces = pieces.as_slice()?.as_chunks().0;
    rows(py, &detached(py, || seam::past_the_seam(pieces, regions))?, |&is_past| {
        [u8::from(is_past)]
    })
}

/// Sets `kept` for the `count` largest regions of each class.
#[pyfunction]
pub fn largest(
    py: Python<'_>,
    count: u64,
    areas: PyReadonlyArray1<'_, u64>,
    classes: PyReadonlyArray1<'_, u64>,
    mut kept: PyReadwriteArray1<'_, bool>,
) -> PyResult<()> {
    let areas = areas.as_slice()?;
    let classes = classes.as_slice()?;
    let kept = kept.as_slice_mut()?;
    detached(py, || seam::mark_largest(count, areas, classes, kept))
}
