//! Fills and floods.

use crate::arrays::{Answer, bools, filled};
use crate::convert::{GivenStarts, cell, refusal};
use crate::image::{Image, borrowed, lend};
use crate::shape::Shape;
use floodline::{GridError, Picture, Reached};
use numpy::PyUntypedArrayMethods;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

/// A smaller answer is written whole sooner than it is painted on zeros.
pub const FEWEST_PAINTED: usize = 1 << 20;
/// Painting is the quicker way while at most one cell in so many is reached.
const SPARSE: u64 = 256;

#[pyfunction]
pub fn fill<'py>(mask: &Bound<'py, PyAny>, starts: Bound<'py, PyAny>) -> Answer<'py> {
    let mask = Image::as_it_lies(mask)?;
    let Image { py, shape, .. } = mask;
    match GivenStarts::read(&starts, shape)? {
        GivenStarts::Cells(cells) => {
            lend!(mask, |lent| answer(py, shape, py.detach(|| lent.fill(&cells))))
        }
        GivenStarts::Seeds(seeds) => {
            let seeds = seeds.as_slice()?;
            lend!(mask, |lent| answer(py, shape, py.detach(|| lent.fill_from_mask(seeds))))
        }
    }
}

/// A third axis of a 2-D image holds the channels. `tolerance` is a float just if the values are.
#[pyfunction]
pub fn flood<'py>(
    image: &Bound<'py, PyAny>,
    start: Vec<usize>,
    tolerance: &Bound<'py, PyAny>,
) -> Answer<'py> {
    let image = Image::as_it_lies(image)?;
    let Image { py, shape, .. } = image;
    let channels = *image.array()?.shape().get(shape.axes).unwrap_or(&1);
    borrowed!(image.array()?, |values: T| {
        let picture = Picture::<T>::new(image.lattice(), channels, values);
        let tolerance = tolerance.extract()?;
        answer(py, shape, py.detach(|| picture?.flood(cell(&start), tolerance)))
    })
}

fn answer(py: Python<'_>, given: Shape, reached: Result<Reached, GridError>) -> Answer<'_> {
    let shape = given.of_answers();
    let cells = shape.sides().iter().product::<usize>();
    let reached = reached.map_err(|error| refusal(error, shape))?;
    let reached = if shape == given { reached } else { reached.in_index_order() };
    if cells < FEWEST_PAINTED || reached.area() * SPARSE > cells as u64 {
        return bools(py, shape, |out| reached.copy_to_slice(out));
    }
    filled(zeros(py, shape, reached.is_local())?, |out| reached.paint(1u8, out))
}

/// Bools to paint on.
pub fn zeros(py: Python<'_>, shape: Shape, is_local: bool) -> Answer<'_> {
    static ZEROS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    ZEROS.import(py, "floodline._zeros", "zeros")?.call1((shape.sides(), shape.order(), is_local))
}
