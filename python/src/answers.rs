//! Answers as the library keeps them, until they are asked for as arrays.

use crate::convert::{array, borrowed, intensities, mask};
use numpy::PyUntypedArray;
use pyo3::prelude::*;

#[pyclass(frozen, module = "floodline._native")]
pub struct Region(pub floodline::Region);

#[pymethods]
impl Region {
    fn to_array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        mask(py, (self.0.height(), self.0.width()), |out| self.0.copy_to_slice(out))
    }
}

/// A cleaned grid.
#[pyclass(frozen, module = "floodline._native")]
pub struct Mask(pub floodline::Grid);

#[pymethods]
impl Mask {
    fn to_array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        mask(py, (self.0.height(), self.0.width()), |out| self.0.copy_to_slice(out))
    }
}

#[pyclass(frozen, module = "floodline._native")]
pub struct Labels(pub floodline::Labels);

#[pymethods]
impl Labels {
    fn count(&self) -> u64 {
        self.0.count()
    }

    /// `image` is in C order.
    fn intensities<'py>(&self, image: &Bound<'py, PyUntypedArray>) -> PyResult<Bound<'py, PyAny>> {
        borrowed!(image, [u8 i16 u16 f32 f64 i8 i32 u32 i64 u64], |values: T| {
            intensities(image.py(), || self.0.intensities::<T>(values))
        })
    }

    fn to_array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let shape = (self.0.height(), self.0.width());
        match i32::try_from(self.0.count()) {
            Ok(_) => array::<i32>(py, shape, |out| self.0.copy_to_slice(out)),
            Err(_) => array::<i64>(py, shape, |out| self.0.copy_to_slice(out)),
        }
    }
}

#[pyclass(frozen, module = "floodline._native")]
pub struct Distances(pub floodline::Distances);

#[pymethods]
impl Distances {
    fn to_array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let shape = (self.0.height(), self.0.width());
        match i32::try_from(self.0.max()) {
            Ok(_) => array::<i32>(py, shape, |out| self.0.copy_to_slice(out)),
            Err(_) => array::<i64>(py, shape, |out| self.0.copy_to_slice(out)),
        }
    }
}
