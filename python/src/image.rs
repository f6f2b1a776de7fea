//! What every call is given: a mask or a class image, as an array or as a packed grid.

use crate::convert::{detached, raised};
use crate::grid::Grid;
use crate::shape::Shape;
use floodline::label::{ClassImage, Lattice, Value};
use numpy::PyUntypedArray;
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use std::num::NonZeroUsize;
use std::sync::Arc;

/// An `Image` of `_image.py`, with the fields of the same names. A 2-D mask in Fortran order has been
/// packed and turned, so that its answers are in C order.
pub struct Image<'py> {
    pub py: Python<'py>,
    pub cells: Storage<'py>,
    pub shape: Shape,
    pub connectivity: u8,
    pub has_classes: bool,
    /// The classes to work on, unless that is all of them.
    pub named: Option<Bound<'py, ClassSet>>,
    pub workers: NonZeroUsize,
}

pub enum Storage<'py> {
    /// It is contiguous and aligned.
    Array(Bound<'py, PyUntypedArray>),
    Packed(Arc<floodline::Grid>),
}

/// Evaluates `$body` with the slice of a contiguous array, whichever of the types it has. With no list of
/// types, those are all the integers and floats.
macro_rules! borrowed {
    ($array:expr, |$values:ident: $alias:ident| $body:expr) => {
        $crate::image::borrowed!($array, [u8 i16 u16 f32 f64 i8 i32 u32 i64 u64], |$values: $alias| $body)
    };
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

/// Evaluates `$of_mask` with the library's `Mask`, or `$of_classes` with its `ClassImage`.
macro_rules! lend {
    ($image:expr, either, |$lent:ident| $body:expr) => { lend!($image, |$lent| $body, $body) };
    ($image:expr, |$lent:ident| $of_mask:expr $(, $of_classes:expr)?) => {
        match &$image.cells {
            $crate::image::Storage::Packed(grid) => {
                let mask = floodline::label::Mask::of_grid(grid, $crate::shape::flat_connectivity($image.connectivity));
                let $lent = mask.with_workers($image.workers);
                $of_mask
            }
            $crate::image::Storage::Array(array) => {
                $crate::image::borrowed!(array, [u8 u16 u32 u64 f32 f64], |values: T| 'answer: {
                    use $crate::convert::raised;
                    $(if $image.has_classes {
                        let $lent = $crate::image::classes::<T>(&$image, values)?;
                        break 'answer ($of_classes);
                    })?
                    let mask = floodline::label::Mask::new($image.lattice(), values);
                    let $lent = mask.map_err(raised)?.with_workers($image.workers);
                    break 'answer ($of_mask);
                })
            }
        }
    };
}
pub(crate) use lend;

/// Evaluates `$body` with the `ClassImage` of an image that has been lent with its signs, so that its
/// values keep their order.
macro_rules! lend_in_order {
    ($image:expr, |$lent:ident| $body:expr) => {
        $crate::image::borrowed!($image.array()?, |values: T| {
            let $lent = $crate::image::classes::<T>(&$image, values)?;
            $body
        })
    };
}
pub(crate) use lend_in_order;

/// The library's `ClassImage` of the image's `values`.
pub fn classes<'a, T: Value>(image: &Image<'_>, values: &'a [T]) -> PyResult<ClassImage<'a, T>> {
    let all = ClassImage::new(image.lattice(), values).map_err(raised)?.with_workers(image.workers);
    Ok(match &image.named {
        Some(named) => all.only_in(&named.get().0),
        None => all,
    })
}

/// Classes to work on, in the type that their image is lent in.
#[pyclass(frozen, module = "floodline._native")]
pub struct ClassSet(floodline::label::ClassSet);

#[pymethods]
impl ClassSet {
    #[new]
    fn new(classes: Bound<'_, PyUntypedArray>) -> PyResult<Self> {
        borrowed!(classes, |classes: T| {
            floodline::label::ClassSet::new(classes).map(ClassSet).map_err(raised)
        })
    }
}

impl<'py> FromPyObject<'_, 'py> for Image<'py> {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let mut image = Image::as_it_lies(&given)?;
        if image.shape != image.shape.of_answers() {
            image.cells = Storage::Packed(image.grid()?);
            image.shape = image.shape.of_answers();
        }
        Ok(image)
    }
}

impl<'py> Image<'py> {
    /// Reads no cell.
    pub fn as_it_lies(given: &Bound<'py, PyAny>) -> PyResult<Self> {
        let py = given.py();
        let values = given.getattr(intern!(py, "cells"))?;
        let connectivity = given.getattr(intern!(py, "connectivity"))?.extract()?;
        let has_classes = given.getattr(intern!(py, "has_classes"))?.extract()?;
        let named =
            if has_classes { given.getattr(intern!(py, "named"))?.extract()? } else { None };
        let workers = given.getattr(intern!(py, "workers"))?.extract()?;
        let (shape, cells) = match values.cast_exact::<Grid>() {
            Ok(grid) => {
                let grid = grid.get().snapshot(py);
                (Shape::of_grid(&grid), Storage::Packed(grid))
            }
            Err(_) => {
                let array = values.cast_into()?;
                (Shape::of(&array, connectivity)?, Storage::Array(array))
            }
        };
        Ok(Image { py, cells, shape, connectivity, has_classes, named, workers })
    }

    /// For a call that needs the values.
    pub fn array(&self) -> PyResult<&Bound<'py, PyUntypedArray>> {
        match &self.cells {
            Storage::Array(array) => Ok(array),
            Storage::Packed(_) => Err(PyTypeError::new_err("this takes an array, and no grid")),
        }
    }

    pub fn lattice(&self) -> Lattice {
        self.shape.lattice(self.connectivity)
    }

    /// A 2-D mask, packed. The library has no empty grid, so one wall stands in.
    pub fn grid(&self) -> PyResult<Arc<floodline::Grid>> {
        let grid = match &self.cells {
            Storage::Packed(grid) => return Ok(grid.clone()),
            _ if self.lattice().cell_count() == 0 => floodline::Grid::new(1, 1).map_err(raised),
            _ => lend!(self, |mask| detached(self.py, || mask.to_grid())),
        };
        grid.map(Arc::new)
    }
}

#[pyfunction]
pub fn packed(mask: Image<'_>) -> PyResult<Grid> {
    mask.grid().map(Grid::of)
}
