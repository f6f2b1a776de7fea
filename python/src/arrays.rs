//! The arrays that answers are written to.

use crate::convert::{detached, index};
use crate::shape::Shape;
use floodline::GridError;
use floodline::label::Xyz;
use numpy::{Element, PyArrayDescr, PyArrayDyn, PyArrayMethods, PyUntypedArray};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

pub type Array<'py> = Bound<'py, PyAny>;
pub type Dtype<'py> = Bound<'py, PyArrayDescr>;
pub type Untyped<'py> = Bound<'py, PyUntypedArray>;
pub type Answer<'py> = PyResult<Array<'py>>;

/// Fills a slice, while other threads run.
pub trait Write<T>: FnOnce(&mut [T]) -> Result<(), GridError> + Send {}
impl<T, F: FnOnce(&mut [T]) -> Result<(), GridError> + Send> Write<T> for F {}

/// The `numpy` crate's own constructors panic when memory is refused.
pub fn empty<'py>(sides: &[usize], dtype: Dtype<'py>, order: &str) -> Answer<'py> {
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = dtype.py();
    let empty = EMPTY.import(py, "numpy", "empty")?;
    empty.call1((PyTuple::new(py, sides)?, dtype, order))
}

/// A new array of zeros, if it is likely to cost no more than an empty one.
pub fn mapped_zeros<T: Element>(py: Python<'_>, shape: Shape) -> PyResult<Option<Array<'_>>> {
    // The allocator usually maps so many bytes fresh. Fewer are reused, and then it has to clear them.
    const MAPPED: usize = 1 << 25;
    if shape.sides().iter().product::<usize>() < MAPPED / size_of::<T>()
        || py.import("floodline._zeros")?.getattr("ARE_ON_SMALL_PAGES")?.is_truthy()?
    {
        return Ok(None);
    }
    py.import("numpy")?
        .call_method1("zeros", (shape.sides(), T::get_dtype(py), shape.order()))
        .map(Some)
}

/// Has `write` fill a contiguous array. It sees the bytes as items of `T`.
pub fn filled<'py, T: Element>(array: Array<'py>, write: impl Write<T>) -> Answer<'py> {
    let py = array.py();
    let mut borrowed = match array.cast::<PyArrayDyn<T>>() {
        Ok(typed) => typed.try_readwrite(),
        Err(_) => array
            .call_method1(intern!(py, "view"), (T::get_dtype(py),))?
            .cast::<PyArrayDyn<T>>()?
            .try_readwrite(),
    }?;
    match borrowed.as_slice_mut()? {
        [] => Ok(array),
        items => detached(py, || write(items)).map(|()| array),
    }
}

/// A new array of `T`.
pub fn array<T: Element>(py: Python<'_>, shape: Shape, write: impl Write<T>) -> Answer<'_> {
    let array = match shape.sides().iter().product() {
        // That is quicker, and so little memory is not refused.
        1..=1024 => shape.zeros::<T>(py),
        _ => empty(shape.sides(), T::get_dtype(py), shape.order())?,
    };
    filled(array, write)
}

/// A new array of bool. It is written as bytes, since what it holds before need not be 0 or 1.
pub fn bools(py: Python<'_>, shape: Shape, write: impl Write<u8>) -> Answer<'_> {
    filled(empty(shape.sides(), bool::get_dtype(py), shape.order())?, write)
}

/// A new array with one row of numbers for each of `items`.
pub fn rows<'py, T: Sync, U: Element, const N: usize>(
    py: Python<'py>,
    items: &[T],
    numbers: impl Fn(&T) -> [U; N] + Sync,
) -> Answer<'py> {
    array(py, (items.len(), N).into(), |out| {
        out.as_chunks_mut().0.iter_mut().zip(items).for_each(|(row, item)| *row = numbers(item));
        Ok(())
    })
}

/// The points of a path, if there is one, as an array with a row for each.
pub fn path_of<P: Into<Xyz> + Copy + Sync>(
    py: Python<'_>,
    path: Option<Vec<P>>,
    axes: usize,
) -> PyResult<Option<Array<'_>>> {
    let numbers = |&at: &P| index(at.into()).map(|at| at as i64);
    let array = |path: Vec<P>| match axes {
        2 => rows(py, &path, |at| [1, 2].map(|axis| numbers(at)[axis])),
        _ => rows(py, &path, numbers),
    };
    path.map(array).transpose()
}
