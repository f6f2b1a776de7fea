//! Shapes, points and errors, from one language to the other. It alone knows the order of the axes.

use floodline::label::{Lattice, VolumeConnectivity, Xyz};
use floodline::{Connectivity, GridError, Point};
use numpy::{PyReadonlyArray2, PyReadonlyArrayDyn, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

/// A point of a 2-D array as NumPy has it: the row, then the column.
pub type Index = (usize, usize);
/// An index in each row.
pub type Indices<'py> = PyReadonlyArray2<'py, usize>;

/// The two or three sides of an array, and its order.
#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    sides: [usize; 3],
    pub axes: usize,
    pub is_fortran: bool,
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

impl From<Index> for Shape {
    fn from((rows, columns): Index) -> Shape {
        Shape { sides: [rows, columns, 1], axes: 2, is_fortran: false }
    }
}

pub enum Starts<'py> {
    Cells(Vec<Xyz>),
    /// They lie as the mask does.
    Seeds(PyReadonlyArrayDyn<'py, u8>),
}

impl<'py> Starts<'py> {
    /// From one index, an array of them, or bytes of seeds.
    pub fn read(given: &Bound<'py, PyAny>, shape: Shape) -> PyResult<Self> {
        Ok(if given.is_exact_instance_of::<PyTuple>() {
            Starts::Cells(vec![cell(&given.extract::<Vec<_>>()?)])
        } else if let Ok(seeds) = given.extract() {
            Starts::Seeds(seeds)
        } else {
            let indices: Indices<'_> = given.extract()?;
            Starts::Cells(gathered(indices.as_slice()?.chunks_exact(shape.axes).map(cell))?)
        })
    }
}

pub fn flat_connectivity(connectivity: u8) -> Connectivity {
    if connectivity == 8 { Connectivity::Eight } else { Connectivity::Four }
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
        GridError::OnWall { point, .. } => on_wall(point.into(), 2),
        GridError::OnNan { .. } => {
            PyValueError::new_err("the start holds a NaN, which is near to no value")
        }
        _ => PyValueError::new_err(error.to_string()),
    }
}

/// As [`raised`], for a call that has points in an array of this shape.
pub fn refusal(error: GridError, shape: Shape) -> PyErr {
    match error {
        GridError::OnBackground { cell, .. } => on_wall(cell, shape.axes),
        GridError::NanHeight { cell, .. } => PyValueError::new_err(format!(
            "image[{}] is NaN, which is no height; leave it out of the mask",
            listed(cell, shape.axes)
        )),
        _ => raised(error),
    }
}

fn listed(cell: Xyz, axes: usize) -> String {
    index(cell).map(|at| at.to_string())[3 - axes..].join(", ")
}

fn on_wall(cell: Xyz, axes: usize) -> PyErr {
    let at = listed(cell, axes);
    let form = if axes == 2 { "(row, column)" } else { "(slice, row, column)" };
    PyValueError::new_err(format!(
        "the point ({at}) is on a wall: mask[{at}] is 0, and a point is {form}"
    ))
}
