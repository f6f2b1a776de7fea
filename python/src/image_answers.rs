//! Answers about a lent array, as the library keeps them, until they are asked for as arrays.

use crate::convert::{Shape, array, borrowed, intensities, mask, on_wall, raised, write_into};
use floodline::GridError;
use floodline::label::Xyz;
use numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[pyclass(frozen, module = "floodline._native")]
pub struct LabelImage(pub floodline::label::LabelImage, pub Shape);

#[pymethods]
impl LabelImage {
    fn count(&self) -> u64 {
        self.0.count()
    }

    fn to_array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match i32::try_from(self.0.count()) {
            Ok(_) => array::<i32>(py, self.1, |out| self.0.copy_to_slice(out)),
            Err(_) => array::<i64>(py, self.1, |out| self.0.copy_to_slice(out)),
        }
    }

    /// `out` is of unsigned integers, in the array's order.
    fn write(&self, out: &Bound<'_, PyUntypedArray>) -> PyResult<()> {
        match out.dtype().itemsize() {
            1 => write_into::<u8>(out, |out| self.0.copy_to_slice(out)),
            2 => write_into::<u16>(out, |out| self.0.copy_to_slice(out)),
            4 => write_into::<u32>(out, |out| self.0.copy_to_slice(out)),
            _ => write_into::<u64>(out, |out| self.0.copy_to_slice(out)),
        }
    }

    /// A row of `words` numbers for each region. They begin with the fields of `row_type` in
    /// `_table.py`, with floats as their bits.
    fn regions<'py>(&self, py: Python<'py>, words: usize) -> PyResult<Bound<'py, PyAny>> {
        let (regions, axes) =
            (py.detach(|| self.0.regions()).map_err(raised)?, self.1.sides().len());
        array(py, (regions.len(), words), |out: &mut [u64]| {
            for (row, region) in out.chunks_exact_mut(words).zip(&regions) {
                let (bounds, Xyz { x, y, z }) = (region.bounds(), region.centroid());
                let [start, end, first] = [bounds.start, bounds.end, region.first()]
                    .map(|Xyz { x, y, z }| [z, y, x].map(|at| at as u64));
                row[0] = region.area();
                for (field, point) in
                    [start, end, first, [z, y, x].map(f64::to_bits)].iter().enumerate()
                {
                    (0..axes)
                        .for_each(|axis| row[1 + field * axes + axis] = point[3 - axes + axis]);
                }
                row[1 + 4 * axes..].iter_mut().for_each(|spare| *spare = 0);
            }
            Ok(())
        })
    }

    /// `image` has the array's order.
    fn intensities<'py>(&self, image: &Bound<'py, PyUntypedArray>) -> PyResult<Bound<'py, PyAny>> {
        borrowed!(image, [u8 i16 u16 f32 f64 i8 i32 u32 i64 u64], |values: T| {
            intensities(image.py(), || self.0.intensities::<T>(values))
        })
    }
}

#[pyclass(frozen, module = "floodline._native")]
pub struct Reached(floodline::Reached, Shape);

impl Reached {
    /// A flat answer is in C order.
    pub fn new(reached: Result<floodline::Reached, GridError>, shape: Shape) -> PyResult<Reached> {
        match (reached, shape.sides()) {
            (Ok(reached), &[rows, columns]) => {
                Ok(Reached(reached.in_index_order(), (rows, columns).into()))
            }
            (Ok(reached), _) => Ok(Reached(reached, shape)),
            (Err(GridError::OnBackground { cell: Xyz { x, y, z }, .. }), sides) => {
                Err(on_wall(&[z, y, x][3 - sides.len()..]))
            }
            (Err(GridError::OnNan { .. }), _) => {
                Err(PyValueError::new_err("the start holds a NaN, which is near to no value"))
            }
            (Err(error), _) => Err(raised(error)),
        }
    }
}

#[pymethods]
impl Reached {
    fn area(&self) -> u64 {
        self.0.area()
    }

    fn is_fortran(&self) -> bool {
        self.1.is_fortran
    }

    fn to_array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        mask(py, self.1, |out| self.0.copy_to_slice(out))
    }

    /// Sets the bytes of the cells that were reached to 1.
    fn paint(&self, out: &Bound<'_, PyAny>) -> PyResult<()> {
        write_into::<u8>(out, |out| self.0.paint(1, out))
    }
}
