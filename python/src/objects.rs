//! Peaks, the watershed, and the calls on labels that people already have.

use crate::arrays::{Answer, Array, Dtype, Untyped, array, rows};
use crate::convert::{cell, detached, raised, refusal};
use crate::image::{Image, borrowed, lend_in_order};
use crate::regions::{array_of, table_of};
use floodline::label::{Contact, LabelImage, Terrain, Value};
use pyo3::prelude::*;

/// All three lie alike, and `markers` are unsigned.
#[pyfunction]
pub fn watershed<'py>(
    heights: Image<'py>,
    markers: Untyped<'py>,
    mask: Option<Image<'py>>,
) -> Answer<'py> {
    let Image { py, shape, .. } = heights;
    on_terrain(&heights, &mask, |terrain| {
        let mut refused = None;
        let basins = borrowed!(markers, [u32 u64 u16 u8], |markers: M| {
            array::<M>(py, shape, |out| {
                terrain.watershed(markers, out).inspect_err(|error| refused = Some(error.clone()))
            })
        });
        refused.map_or(basins, |error| Err(refusal(error, shape)))
    })
}

/// The two lie alike. `prominence` is an integer if the heights are.
#[pyfunction]
pub fn peaks<'py>(
    heights: Image<'py>,
    mask: Option<Image<'py>>,
    prominence: Bound<'py, PyAny>,
    radius: f64,
    spacing: Option<Vec<f64>>,
) -> PyResult<(Array<'py>, u64)> {
    let whole = prominence.extract::<u64>().ok();
    let real = prominence.extract::<f64>()?;
    let markers = on_terrain(&heights, &mask, |mut terrain| {
        if let Some(sizes) = &spacing {
            terrain = terrain.with_spacing(cell(sizes)).map_err(raised)?;
        }
        let markers = heights.py.detach(|| match whole {
            Some(whole) => terrain.peaks(whole, radius),
            None => terrain.peaks(real, radius),
        });
        markers.map_err(|error| refusal(error, heights.shape))
    })?;
    Ok((array_of(&markers, &heights)?, markers.count()))
}

fn on_terrain<A>(
    heights: &Image<'_>,
    mask: &Option<Image<'_>>,
    ask: impl Fn(Terrain<'_>) -> PyResult<A>,
) -> PyResult<A> {
    let ask_inside = |terrain: Terrain<'_>| match mask {
        Some(mask) => borrowed!(mask.array()?, [u8 u16 u32 u64 f32 f64], |mask: T| {
            ask(terrain.inside::<T>(mask).map_err(raised)?)
        }),
        None => ask(terrain),
    };
    borrowed!(heights.array()?, |values: T| {
        ask_inside(Terrain::new::<T>(heights.lattice(), values).map_err(raised)?)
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

/// The two classes of each contact, its count and its mean, each as an array with a row for each.
/// `intensity` lies as the image does.
#[pyfunction]
pub fn contacts<'py>(
    image: Image<'py>,
    intensity: Option<Untyped<'py>>,
) -> PyResult<[Array<'py>; 3]> {
    let py = image.py;
    lend_in_order!(image, |lent| {
        let contacts = match &intensity {
            Some(shades) => {
                borrowed!(shades, |shades: S| {
                    detached(py, || lent.contacts_with_means::<S>(shades))
                })
            }
            None => detached(py, || lent.contacts()),
        };
        columns_of(py, &contacts?)
    })
}

fn columns_of<'py, T: Value + numpy::Element>(
    py: Python<'py>,
    contacts: &[Contact<T>],
) -> PyResult<[Array<'py>; 3]> {
    Ok([
        rows(py, contacts, Contact::classes)?,
        rows(py, contacts, |contact| [contact.count()])?,
        rows(py, contacts, |contact| [contact.mean().unwrap_or(f64::NAN)])?,
    ])
}
