//! Labels, the table of regions, and cleaning.

use crate::arrays::{Answer, Array, Dtype, Untyped, array, bools, empty, filled, mapped_zeros};
use crate::convert::{cell, detached, index};
use crate::image::{Image, borrowed, lend};
use floodline::label::{Intensity, LabelImage, Measures, Xyz};
use numpy::{PyArrayDescrMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use std::ops::Range;

/// Whether each axis wraps, if any does.
type Wrap = Option<Vec<bool>>;

fn wrapped(wrap: &Wrap) -> Xyz<bool> {
    cell(wrap.as_deref().unwrap_or_default())
}

fn labels(image: &Image<'_>, wrap: &Wrap) -> PyResult<LabelImage> {
    lend!(image, either, |lent| detached(image.py, || lent.with_wrap(wrapped(wrap)).labels()))
}

/// A new array: of `int32`, unless the count needs more.
pub fn array_of<'py>(labels: &LabelImage, &Image { py, shape, .. }: &Image<'py>) -> Answer<'py> {
    if i32::try_from(labels.count()).is_err() {
        return array::<i64>(py, shape, |out| labels.copy_to_slice(out));
    }
    // Zeros are not free where the allocator has memory to reuse, so they must save some writing.
    match if labels.is_sparse() { mapped_zeros::<i32>(py, shape)? } else { None } {
        Some(zeros) => filled::<i32>(zeros, |out| labels.copy_to_zeros(out)),
        None => array::<i32>(py, shape, |out| labels.copy_to_slice(out)),
    }
}

/// `out` is of integers, and lies as the answer would.
#[pyfunction]
pub fn label<'py>(
    image: Image<'py>,
    wrap: Wrap,
    out: Option<Untyped<'py>>,
) -> PyResult<(Array<'py>, u64)> {
    let labels = labels(&image, &wrap)?;
    let count = labels.count();
    let Some(out) = out else {
        return Ok((array_of(&labels, &image)?, count));
    };
    let dtype = out.dtype();
    let out = out.into_any();
    if count > u64::MAX >> (64 - 8 * dtype.itemsize() + usize::from(dtype.kind() == b'i')) {
        let cause =
            format!("there are {count} regions, which is more than out's {dtype} can number");
        return Err(PyOverflowError::new_err(cause));
    }
    let out = match dtype.itemsize() {
        1 => filled::<u8>(out, |out| labels.copy_to_slice(out)),
        2 => filled::<u16>(out, |out| labels.copy_to_slice(out)),
        4 => filled::<u32>(out, |out| labels.copy_to_slice(out)),
        _ => filled::<i64>(out, |out| labels.copy_to_slice(out)),
    };
    Ok((out?, count))
}

/// `row` is from `_table.py`. `intensity` lies as an answer would. Each `value` is left at 0.
#[pyfunction]
pub fn regions<'py>(
    image: Image<'py>,
    row: Dtype<'py>,
    intensity: Option<Untyped<'py>>,
    wrap: Wrap,
) -> Answer<'py> {
    let py = image.py;
    let axes = image.shape.axes;
    if intensity.is_some() {
        return table_of(&labels(&image, &wrap)?, row, axes, intensity);
    }
    lend!(image, either, |lent| table(
        row,
        axes,
        detached(py, || lent.with_wrap(wrapped(&wrap)).regions())?,
        &[]
    ))
}

pub fn table_of<'py>(
    labels: &LabelImage,
    row: Dtype<'py>,
    axes: usize,
    intensity: Option<Untyped<'py>>,
) -> Answer<'py> {
    let py = row.py();
    let intensities = intensity.map(|image| {
        borrowed!(image, |values: T| detached(py, || labels.intensities::<T>(values)))
    });
    let intensities = intensities.transpose()?.unwrap_or_default();
    table(row, axes, detached(py, || labels.unrolled_regions())?.into_iter(), &intensities)
}

/// The table and the labels of a chunk on Dask.
#[pyfunction]
pub fn survey<'py>(image: Image<'py>, row: Dtype<'py>) -> PyResult<(Array<'py>, Array<'py>)> {
    let labels = labels(&image, &None)?;
    let table = table_of(&labels, row, image.shape.axes, None)?;
    Ok((table, array_of(&labels, &image)?))
}

/// Each field that is written is of 64-bit numbers, and floats go as their bits.
fn table<'py>(
    row: Dtype<'py>,
    axes: usize,
    mut regions: impl ExactSizeIterator<Item = Measures> + Send,
    intensities: &[Intensity],
) -> Answer<'py> {
    let place = |field: &str| row.get_field(field).map(|(_, offset)| offset / 8);
    let area = place("area")?;
    let bbox = place("bbox")?;
    let first = place("first")?;
    let centroid = place("centroid")?;
    let shades = if intensities.is_empty() {
        [0; 3]
    } else {
        [place("mean")?, place("min")?, place("max")?]
    };
    let words = row.itemsize() / 8;
    let has_gaps = place("value").or(place("label")).is_ok();
    filled(empty(&[regions.len()], row, "C")?, |out: &mut [u64]| {
        for (label, row) in out.chunks_exact_mut(words).enumerate() {
            // `zip` would copy each, which takes as long as writing it.
            let Some(region) = &regions.next() else { break };
            if has_gaps {
                row.fill(0);
            }
            row[area] = region.area();
            let Range { start, end } = region.bounds();
            put(&mut row[bbox..][..axes], start, |at| at as u64);
            put(&mut row[bbox + axes..][..axes], end, |at| at as u64);
            put(&mut row[first..][..axes], region.first(), |at| at as u64);
            put(&mut row[centroid..][..axes], region.centroid(), f64::to_bits);
            if let Some(of) = intensities.get(label) {
                let values = [of.mean(), of.min(), of.max()];
                shades
                    .into_iter()
                    .zip(values)
                    .for_each(|(field, value)| row[field] = value.to_bits());
            }
        }
        Ok(())
    })
}

#[inline(always)]
fn put<T>(field: &mut [u64], cell: Xyz<T>, bits: impl Fn(T) -> u64) {
    let [slice, row, column] = index(cell);
    match field {
        [y, x] => (*y, *x) = (bits(row), bits(column)),
        _ => field.copy_from_slice(&[bits(slice), bits(row), bits(column)]),
    }
}

/// Defines a call that writes a cleaned copy: bools for a mask, and its own type for classes.
macro_rules! cleaning {
    ($call:ident, $method:ident($($amount:ident)?)) => {
        #[pyfunction]
        pub fn $call<'py>(image: Image<'py>, wrap: Wrap, $($amount: u64)?) -> Answer<'py> {
            lend!(
                image,
                |lent| bools(image.py, image.shape, |out| lent.with_wrap(wrapped(&wrap)).$method($($amount,)? out)),
                array(image.py, image.shape, |out| lent.with_wrap(wrapped(&wrap)).$method($($amount,)? out))
            )
        }
    };
}
cleaning!(fill_holes, fill_holes_up_to(max_area));
cleaning!(clear_border, clear_border());
cleaning!(remove_small, remove_small(min_area));
cleaning!(keep_largest, keep_largest(count));
