//! The watershed, and the calls on labels that people already have.

use crate::arrays::{Answer, Array, Dtype, Untyped, array};
use crate::convert::{Shape, detached, raised, refusal};
use crate::image::{Image, borrowed, lend_in_order};
use crate::regions::{array_of, table_of};
use floodline::label::{LabelImage, Terrain};
use numpy::PyReadonlyArrayDyn;
use pyo3::prelude::*;

/// All are contiguous, aligned, and lie alike. `markers` are unsigned.
#[pyfunction]
pub fn watershed<'py>(
    heights: Untyped<'py>,
    markers: Untyped<'py>,
    mask: Option<PyReadonlyArrayDyn<'py, u8>>,
    connectivity: u8,
) -> Answer<'py> {
    let (py, shape) = (heights.py(), Shape::of(&heights, connectivity)?);
    let flood = |terrain: Terrain<'_>| {
        let terrain = match &mask {
            Some(mask) => terrain.inside(mask.as_slice()?).map_err(raised)?,
            None => terrain,
        };
        let mut refused = None;
        let basins = borrowed!(markers, [u32 u64 u16 u8], |markers: M| {
            array::<M>(py, shape, |out| terrain.watershed(markers, out).inspect_err(|error| refused = Some(error.clone())))
        });
        refused.map_or(basins, |error| Err(refusal(error, shape)))
    };
    borrowed!(heights, [f32 f64 u8 i16 u16 i8 i32 u32 i64 u64], |heights: T| {
        flood(Terrain::new::<T>(shape.lattice(connectivity), heights).map_err(raised)?)
    })
}

fn by_value(image: &Image<'_>) -> PyResult<LabelImage> {
    lend_in_order!(image, |lent| detached(image.py, || lent.relabel()))
}

#[pyfunction]
pub fn relabel(image: Image<'_>) -> PyResult<(Array<'_>, u64)> {
    let labels = by_value(&image)?;
    Ok((array_of(&labels, &image)?, labels.count()))
}

/// As `regions`. Each `label` is left at 0.
#[pyfunction]
pub fn measure<'py>(
    image: Image<'py>,
    row: Dtype<'py>,
    intensity: Option<Untyped<'py>>,
) -> Answer<'py> {
    table_of(&by_value(&image)?, row, image.shape.axes, intensity)
}
