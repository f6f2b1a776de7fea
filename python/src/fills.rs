//! Fills and floods.

use crate::arrays::{Answer, bools, filled};
use crate::convert::{Indices, Shape, cell, gathered, on_wall, points, raised};
use crate::image::{Image, borrowed, lend};
use floodline::{GridError, Picture, Reached};
use numpy::{PyReadonlyArrayDyn, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

/// A smaller answer is written whole sooner than it is painted on zeros.
const FEWEST_PAINTED: usize = 1 << 20;
/// Painting is the quicker way while at most one cell in so many is reached.
const SPARSE: u64 = 256;

/// `starts` is one index, an array of them, or bytes of seeds that lie as the mask does.
#[pyfunction]
pub fn fill<'py>(mask: &Bound<'py, PyAny>, starts: Bound<'py, PyAny>) -> Answer<'py> {
    let mask = Image::as_it_lies(mask)?;
    let Image { py, shape, .. } = mask;
    let starts = if starts.is_exact_instance_of::<PyTuple>() {
        vec![cell(&starts.extract::<Vec<_>>()?)]
    } else if let Ok(seeds) = starts.extract::<PyReadonlyArrayDyn<'_, u8>>() {
        let seeds = seeds.as_slice()?;
        return lend!(mask, |lent| answer(py, shape, py.detach(|| lent.fill_from_mask(seeds))));
    } else {
        gathered(starts.extract::<Indices<'_>>()?.as_slice()?.chunks_exact(shape.axes).map(cell))?
    };
    lend!(mask, |lent| answer(py, shape, py.detach(|| lent.fill(&starts))))
}

/// If the starts `are_seeds`, those on walls are ignored, and there need be no other.
#[pyfunction]
pub fn fill_within<'py>(
    mask: Image<'py>,
    starts: Indices<'py>,
    are_seeds: bool,
    steps: u64,
) -> Answer<'py> {
    let mut starts = points(&starts)?;
    let region = mask.ask(|grid, connectivity| {
        starts.retain(|&start| !are_seeds || grid.is_open(start));
        (!starts.is_empty())
            .then(|| grid.fill_from_within(&starts, steps, connectivity))
            .transpose()
    })?;
    bools(mask.py, mask.shape, |out| match region {
        Some(region) => region.copy_to_slice(out),
        None => {
            out.fill(0);
            Ok(())
        }
    })
}

/// `image` is contiguous and aligned. A third axis of a flat one holds the channels, and then it is
/// in C order. `tolerance` is a float just if the values are.
#[pyfunction]
pub fn flood<'py>(
    image: &Bound<'py, PyUntypedArray>,
    connectivity: u8,
    start: Vec<usize>,
    tolerance: &Bound<'py, PyAny>,
) -> Answer<'py> {
    let (py, shape) = (image.py(), Shape::of(image, connectivity)?);
    let (lattice, channels) =
        (shape.lattice(connectivity), *image.shape().get(shape.axes).unwrap_or(&1));
    borrowed!(image, [u8 i16 u16 f32 f64 i8 i32 u32 i64 u64], |values: T| {
        let (picture, tolerance) = (Picture::<T>::new(lattice, channels, values), tolerance.extract()?);
        answer(py, shape, py.detach(|| picture?.flood(cell(&start), tolerance)))
    })
}

fn answer(py: Python<'_>, given: Shape, reached: Result<Reached, GridError>) -> Answer<'_> {
    static ZEROS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let (shape, cells) = (given.of_answers(), given.sides().iter().product::<usize>());
    let reached = match reached {
        Ok(reached) if shape.is_fortran => reached,
        Ok(reached) => reached.in_index_order(),
        Err(GridError::OnBackground { cell, .. }) => return Err(on_wall(cell, shape.axes)),
        Err(error) => return Err(raised(error)),
    };
    if cells < FEWEST_PAINTED || reached.area() * SPARSE > cells as u64 {
        return bools(py, shape, |out| reached.copy_to_slice(out));
    }
    let zeros =
        ZEROS.import(py, "floodline._zeros", "zeros")?.call1((shape.sides(), shape.is_fortran))?;
    filled(zeros, |out| reached.paint(1u8, out))
}
