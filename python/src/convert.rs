//! Points, errors and arrays, from one language to the other.

use floodline::label::{Intensity, Lattice, VolumeConnectivity, Xyz};
use floodline::{Connectivity, GridError, Point};
use numpy::{Element, PyArrayDyn, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

/// A point as NumPy has it: the row, then the column.
pub type Index = (usize, usize);

/// The two or three sides of an array, and its order.
#[derive(Clone, Copy)]
pub struct Shape {
    sides: [usize; 3],
    axes: usize,
    pub is_fortran: bool,
}

impl Shape {
    /// That of the array's first `axes`.
    pub fn of(array: &Bound<'_, PyUntypedArray>, axes: usize) -> Shape {
        let sides = [0, 1, 2].map(|axis| *array.shape().get(axis).unwrap_or(&1));
        Shape { sides, axes: axes.min(3), is_fortran: !array.is_c_contiguous() }
    }

    pub fn sides(&self) -> &[usize] {
        &self.sides[..self.axes]
    }

    pub fn lattice(&self, connectivity: u8) -> PyResult<Lattice> {
        let volume = |way, [z, y, x]: [usize; 3]| Lattice::volume(Xyz::new(x, y, z), way);
        let lattice = match (connectivity, self.sides()) {
            (4, &[y, x]) => Lattice::flat(x, y, Connectivity::Four),
            (8, &[y, x]) => Lattice::flat(x, y, Connectivity::Eight),
            (6, &[z, y, x]) => volume(VolumeConnectivity::Six, [z, y, x]),
            (18, &[z, y, x]) => volume(VolumeConnectivity::Eighteen, [z, y, x]),
            (26, &[z, y, x]) => volume(VolumeConnectivity::TwentySix, [z, y, x]),
            _ => return Err(PyValueError::new_err("the connectivity does not suit the shape")),
        };
        Ok(if self.is_fortran { lattice.in_fortran_order() } else { lattice })
    }
}

/// Evaluates `$body` with the slice of a contiguous array, whichever of the types it has.
macro_rules! borrowed {
    ($array:expr, [$($type:ty)*], |$values:ident: $alias:ident| $body:expr) => {
        $(if let Ok(array) = $array.cast::<numpy::PyArrayDyn<$type>>() {
            type $alias = $type;
            let array = numpy::PyArrayMethods::try_readonly(array)?;
            let $values: &[$alias] = array.as_slice()?;
            $body
        } else)* {
            Err(pyo3::exceptions::PyTypeError::new_err("the values have a type that is not read"))
        }
    };
}
pub(crate) use borrowed;

impl From<Index> for Shape {
    fn from((rows, columns): Index) -> Shape {
        Shape { sides: [rows, columns, 1], axes: 2, is_fortran: false }
    }
}

pub fn point((row, column): Index) -> Point {
    Point::new(column, row)
}

pub fn connectivity(diagonal: bool) -> Connectivity {
    if diagonal { Connectivity::Eight } else { Connectivity::Four }
}

pub fn raised(error: GridError) -> PyErr {
    match error {
        GridError::OutOfMemory { .. } => PyMemoryError::new_err(error.to_string()),
        GridError::OnWall { point: Point { x, y }, .. } => on_wall(&[y, x]),
        _ => PyValueError::new_err(error.to_string()),
    }
}

pub fn on_wall(index: &[usize]) -> PyErr {
    let at = Vec::from_iter(index.iter().map(usize::to_string)).join(", ");
    let form = if index.len() == 2 { "(row, column)" } else { "(slice, row, column)" };
    PyValueError::new_err(format!(
        "the point ({at}) is on a wall: mask[{at}] is 0, and a point is {form}"
    ))
}

/// A new array, which `write` fills while other threads run.
pub fn array<'py, T: Element>(
    py: Python<'py>,
    shape: impl Into<Shape>,
    write: impl FnOnce(&mut [T]) -> Result<(), GridError> + Send,
) -> PyResult<Bound<'py, PyAny>> {
    let array = empty::<T>(py, shape.into())?;
    write_into(&array, write).map(|()| array)
}

/// A new array of bool. It is written as bytes, since what it holds before need not be 0 or 1.
pub fn mask<'py>(
    py: Python<'py>,
    shape: impl Into<Shape>,
    write: impl FnOnce(&mut [u8]) -> Result<(), GridError> + Send,
) -> PyResult<Bound<'py, PyAny>> {
    let array = empty::<bool>(py, shape.into())?;
    write_into(&array.call_method1(intern!(py, "view"), (u8::get_dtype(py),))?, write)
        .map(|()| array)
}

/// The `numpy` crate's own constructors panic when memory is refused.
fn empty<T: Element>(py: Python<'_>, shape: Shape) -> PyResult<Bound<'_, PyAny>> {
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let order = if shape.is_fortran { intern!(py, "F") } else { intern!(py, "C") };
    EMPTY.import(py, "numpy", "empty")?.call1((
        PyTuple::new(py, shape.sides())?,
        T::get_dtype(py),
        order,
    ))
}

pub fn write_into<T: Element>(
    array: &Bound<'_, PyAny>,
    write: impl FnOnce(&mut [T]) -> Result<(), GridError> + Send,
) -> PyResult<()> {
    let mut borrowed = array.cast::<PyArrayDyn<T>>()?.try_readwrite()?;
    let items = borrowed.as_slice_mut()?;
    array.py().detach(|| write(items)).map_err(raised)
}

/// The points of a path, if there is one, as an array of shape (n, 2).
pub fn points(py: Python<'_>, path: Option<Vec<Point>>) -> PyResult<Option<Bound<'_, PyAny>>> {
    path.map(|path| table(py, &path, |at| [at.y as i64, at.x as i64])).transpose()
}

/// A row of the mean, the least and the greatest for each region.
pub fn intensities(
    py: Python<'_>,
    measure: impl FnOnce() -> Result<Vec<Intensity>, GridError> + Send,
) -> PyResult<Bound<'_, PyAny>> {
    table(py, &py.detach(measure).map_err(raised)?, |of| [of.mean(), of.min(), of.max()])
}

/// A new array with one row of numbers for each of `items`.
pub fn table<'py, T: Sync, U: Element, const N: usize>(
    py: Python<'py>,
    items: &[T],
    numbers: impl Fn(&T) -> [U; N] + Sync,
) -> PyResult<Bound<'py, PyAny>> {
    array(py, (items.len(), N), |out| {
        out.as_chunks_mut().0.iter_mut().zip(items).for_each(|(row, item)| *row = numbers(item));
        Ok(())
    })
}

/// As `collect`, but refused memory is an exception.
pub fn gathered<T>(points: impl ExactSizeIterator<Item = T>) -> PyResult<Vec<T>> {
    let mut all = Vec::new();
    all.try_reserve(points.len()).map_err(|error| PyMemoryError::new_err(error.to_string()))?;
    all.extend(points);
    Ok(all)
}
