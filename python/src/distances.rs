//! The distance transform, and morphology.

use crate::arrays::{Answer, array, bools};
use crate::convert::{cell, raised};
use crate::image::{Image, lend, lend_in_order};
use floodline::label::{Element, View};
use pyo3::prelude::*;

/// A view with its spacing, which has an item for each axis, and its border.
pub fn ruled<C>(view: View<C>, spacing: &Option<Vec<f64>>, border: bool) -> PyResult<View<C>> {
    let view = if border { view.with_border() } else { view };
    match spacing {
        Some(sizes) => view.with_spacing(cell(sizes)).map_err(raised),
        None => Ok(view),
    }
}

#[pyfunction]
pub fn distance_transform(
    image: Image<'_>,
    spacing: Option<Vec<f64>>,
    border: bool,
    is_wide: bool,
) -> Answer<'_> {
    lend!(image, either, |lent| {
        let lent = ruled(lent, &spacing, border)?;
        match is_wide {
            true => array::<f64>(image.py, image.shape, |out| lent.distance_transform(out)),
            false => array::<f32>(image.py, image.shape, |out| lent.distance_transform(out)),
        }
    })
}

/// `call` and `shape` have been checked. With classes they are an erosion or an opening, and a ball.
#[pyfunction]
pub fn morph<'py>(
    image: Image<'py>,
    call: &str,
    shape: &str,
    radius: f64,
    spacing: Option<Vec<f64>>,
    border: bool,
) -> Answer<'py> {
    let element = match shape {
        "diamond" => Element::Diamond(radius),
        "box" => Element::Box(radius),
        _ => Element::Ball(radius),
    };
    lend!(
        image,
        |lent| {
            let lent = ruled(lent, &spacing, border)?;
            bools(image.py, image.shape, |out| match call {
                "erode" => lent.erode(element, out),
                "dilate" => lent.dilate(element, out),
                "opening" => lent.opening(element, out),
                _ => lent.closing(element, out),
            })
        },
        {
            let lent = ruled(lent, &spacing, border)?;
            array(image.py, image.shape, |out| match call {
                "erode" => lent.erode(radius, out),
                _ => lent.opening(radius, out),
            })
        }
    )
}

/// The dilation of classes.
#[pyfunction]
pub fn grow(image: Image<'_>, radius: f64, spacing: Option<Vec<f64>>) -> Answer<'_> {
    lend_in_order!(image, |lent| {
        let lent = ruled(lent, &spacing, false)?;
        array(image.py, image.shape, |out| lent.dilate(radius, out))
    })
}
