//! The shape of an array. It alone knows its order in memory.

use floodline::Connectivity;
use floodline::label::{Lattice, VolumeConnectivity};
use numpy::{Element, PyArrayDyn, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// The two or three sides of an array, and its order.
#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    sides: [usize; 3],
    pub axes: usize,
    is_fortran: bool,
}

impl Shape {
    /// That of a contiguous array's first axes, as many as `connectivity` is for.
    pub fn of(array: &Bound<'_, PyUntypedArray>, connectivity: u8) -> PyResult<Shape> {
        let (sides, axes) = match (connectivity, array.shape()) {
            (4 | 8, &[rows, columns, ..]) => ([rows, columns, 1], 2),
            (6 | 18 | 26, &[slices, rows, columns]) => ([slices, rows, columns], 3),
            _ => return Err(PyValueError::new_err("the connectivity does not suit the shape")),
        };
        Ok(Shape { sides, axes, is_fortran: !array.is_c_contiguous() })
    }

    pub fn of_grid(grid: &floodline::Grid) -> Shape {
        (grid.height(), grid.width()).into()
    }

    pub fn sides(&self) -> &[usize] {
        &self.sides[..self.axes]
    }

    /// A 2-D answer is in C order.
    pub fn of_answers(self) -> Shape {
        Shape { is_fortran: self.is_fortran && self.axes == 3, ..self }
    }

    /// As NumPy names it.
    pub fn order(&self) -> &'static str {
        if self.is_fortran { "F" } else { "C" }
    }

    /// This panics if memory is refused.
    pub fn zeros<'py, T: Element>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        PyArrayDyn::<T>::zeros(py, self.sides(), self.is_fortran).into_any()
    }

    pub fn lattice(&self, connectivity: u8) -> Lattice {
        let lattice = match connectivity {
            6 => Lattice::from_shape_3d(self.sides, VolumeConnectivity::Six),
            18 => Lattice::from_shape_3d(self.sides, VolumeConnectivity::Eighteen),
            26 => Lattice::from_shape_3d(self.sides, VolumeConnectivity::TwentySix),
            _ => Lattice::from_shape_2d(
                [self.sides[0], self.sides[1]],
                flat_connectivity(connectivity),
            ),
        };
        if self.is_fortran { lattice.in_fortran_order() } else { lattice }
    }
}

impl From<(usize, usize)> for Shape {
    fn from((rows, columns): (usize, usize)) -> Shape {
        Shape { sides: [rows, columns, 1], axes: 2, is_fortran: false }
    }
}

pub fn flat_connectivity(connectivity: u8) -> Connectivity {
    if connectivity == 8 { Connectivity::Eight } else { Connectivity::Four }
}
