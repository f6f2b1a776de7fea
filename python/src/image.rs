//! An array that is lent to the library: a mask, a class image or a picture, flat or a volume.

use crate::convert::{Shape, array, borrowed, gathered, mask, raised};
use crate::image_answers::{LabelImage, Reached};
use floodline::Picture;
use floodline::label::{ClassImage, Lattice, Mask, Xyz};
use numpy::{
    PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::prelude::*;
use std::num::NonZeroUsize;

#[pyclass(frozen, module = "floodline._native")]
pub struct Image {
    values: Py<PyUntypedArray>,
    shape: Shape,
    lattice: Lattice,
    has_classes: bool,
    named: Option<Py<PyUntypedArray>>,
    workers: NonZeroUsize,
}

/// Evaluates `$of_mask` or `$of_classes` on the borrowed array, whatever the type of its values.
macro_rules! lend {
    ($self:ident, $py:ident, |$image:ident| $of_mask:expr $(, $of_classes:expr)?) => {
        borrowed!($self.values.bind($py), [u8 u16 u32 u64 f32 f64], |values: T| {
            $(if $self.has_classes {
                let mut $image = ClassImage::new($self.lattice, values).map_err(raised)?.with_workers($self.workers);
                if let Some(named) = &$self.named {
                    let named = named.bind($py).cast::<PyArrayDyn<T>>()?.try_readonly()?;
                    $image = $image.only(named.as_slice()?).map_err(raised)?;
                }
                return $of_classes;
            })?
            let $image = Mask::new($self.lattice, values).map_err(raised)?.with_workers($self.workers);
            $of_mask
        })
    };
}

/// Writes a cleaned copy of the array: bools for a mask, and its own type for classes.
macro_rules! clean {
    ($self:ident, $py:ident, $method:ident($($amount:ident)?)) => {
        lend!(
            $self,
            $py,
            |image| mask($py, $self.shape, |out| image.$method($($amount,)? out)),
            array($py, $self.shape, |out| image.$method($($amount,)? out))
        )
    };
}

#[pymethods]
impl Image {
    /// `values` is contiguous and aligned, and `named` has its type.
    #[new]
    fn new(
        values: Bound<'_, PyUntypedArray>,
        connectivity: u8,
        has_classes: bool,
        named: Option<Py<PyUntypedArray>>,
        workers: NonZeroUsize,
    ) -> PyResult<Image> {
        let shape = Shape::of(&values, values.ndim());
        let lattice = shape.lattice(connectivity)?;
        Ok(Image { values: values.unbind(), shape, lattice, has_classes, named, workers })
    }

    /// `wrap` is for the slices, the rows and the columns.
    fn labels(&self, py: Python<'_>, wrap: [bool; 3]) -> PyResult<LabelImage> {
        let wrap = Xyz::new(wrap[2], wrap[1], wrap[0]);
        let answer = |labels: Result<_, _>| Ok(LabelImage(labels.map_err(raised)?, self.shape));
        lend!(
            self,
            py,
            |image| answer(py.detach(|| image.wrapped_labels(wrap))),
            answer(py.detach(|| image.wrapped_labels(wrap)))
        )
    }

    /// `starts` has a row for each point.
    fn fill(&self, py: Python<'_>, starts: PyReadonlyArrayDyn<'_, usize>) -> PyResult<Reached> {
        let starts = gathered(starts.as_slice()?.chunks_exact(self.shape.sides().len()).map(cell))?;
        lend!(self, py, |image| Reached::new(py.detach(|| image.fill(&starts)), self.shape))
    }

    /// `seeds` has the array's order.
    fn fill_from_mask(
        &self,
        py: Python<'_>,
        seeds: PyReadonlyArrayDyn<'_, u8>,
    ) -> PyResult<Reached> {
        let seeds = seeds.as_slice()?;
        lend!(self, py, |image| Reached::new(py.detach(|| image.fill_from_mask(seeds)), self.shape))
    }

    fn fill_holes<'py>(&self, py: Python<'py>, max_area: u64) -> PyResult<Bound<'py, PyAny>> {
        clean!(self, py, fill_holes_up_to(max_area))
    }

    fn clear_border<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        clean!(self, py, clear_border())
    }

    fn remove_small<'py>(&self, py: Python<'py>, min_area: u64) -> PyResult<Bound<'py, PyAny>> {
        clean!(self, py, remove_small(min_area))
    }

    fn keep_largest<'py>(&self, py: Python<'py>, count: u64) -> PyResult<Bound<'py, PyAny>> {
        clean!(self, py, keep_largest(count))
    }
}

/// `image` is contiguous and aligned. An axis that `start` has no index for holds the channels, and
/// then it is in C order. `tolerance` is a float just if the values are.
#[pyfunction]
pub fn flood(
    image: &Bound<'_, PyUntypedArray>,
    connectivity: u8,
    start: Vec<usize>,
    tolerance: &Bound<'_, PyAny>,
) -> PyResult<Reached> {
    let (shape, channels) =
        (Shape::of(image, start.len()), *image.shape().get(start.len()).unwrap_or(&1));
    let lattice = shape.lattice(connectivity)?;
    borrowed!(image, [u8 i16 u16 f32 f64 i8 i32 u32 i64 u64], |values: T| {
        let (picture, tolerance) = (Picture::<T>::new(lattice, channels, values), tolerance.extract()?);
        Reached::new(image.py().detach(|| picture?.flood(cell(&start), tolerance)), shape)
    })
}

fn cell(index: &[usize]) -> Xyz {
    let from_end = |axis: usize| index.iter().rev().nth(axis).copied().unwrap_or(0);
    Xyz::new(from_end(0), from_end(1), from_end(2))
}
