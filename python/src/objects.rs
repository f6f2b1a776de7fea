//! The watershed, and the calls on labels that people already have.

use crate::arrays::{Answer, Array, Dtype, Untyped, array};
use crate::convert::{detached, raised, refusal};
use crate::image::{Image, borrowed, lend_in_order};
use crate::regions::{array_of, table_of};
use floodline::label::{LabelImage, Terrain};
use pyo3::prelude::*;

/// All three lie alike, and `markers` are unsigned.
#[pyfunction]
pub fn watershed<'py>(
    heights: Image<'py>,
    markers: Untyped<'py>,
    mask: Option<Image<'py>>,
) -> Answer<'py> {
    let Image { py, shape, .. } = heights;
    let flood = |terrain: Terrain<'_>| {
        let mut refused = None;
        let basins = borrowed!(markers, [u32 u64 u16 u8], |markers: M| {
            array::<M>(py, shape, |out| {
                terrain.watershed(markers, out).inspect_err(|error| refused = Some(error.clone()))
            })
        });
        refused.map_or(basins, |error| Err(refusal(error, shape)))
    };
    let flood_inside = |terrain: Terrain<'_>| match &mask {
        Some(mask) => borrowed!(mask.array()?, [u8 u16 u32 u64 f32 f64], |mask: T| {
            flood(terrain.inside::<T>(mask).map_err(raised)?)
        }),
        None => flood(terrain),
    };
    borrowed!(heights.array()?, [f32 f64 u8 i16 u16 i8 i32 u32 i64 u64], |values: T| {
        flood_inside(Terrain::new::<T>(heights.lattice(), values).map_err(raised)?)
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
