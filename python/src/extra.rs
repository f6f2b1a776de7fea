//! A table with extra fields: shapes, and the deviation of an intensity.

use crate::arrays::{Array, Dtype, Untyped};
use crate::convert::{detached, gathered};
use crate::distances::ruled;
use crate::image::{Image, borrowed, lend, lend_in_order};
use crate::regions::table_of;
use floodline::label::{Ellipse, Shapes};
use numpy::IntoPyArray;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// The table of `regions`, or `by_value` that of `measure`, and a column for each of `names`. Those have
/// been checked.
#[pyfunction]
pub fn table_and_extra<'py>(
    image: Image<'py>,
    by_value: bool,
    row: Dtype<'py>,
    intensity: Option<Untyped<'py>>,
    names: Vec<String>,
    spacing: Option<Vec<f64>>,
) -> PyResult<(Array<'py>, Vec<Array<'py>>)> {
    let py = image.py;
    let shapes = match by_value {
        true => lend_in_order!(image, |lent| {
            let lent = ruled(lent, &spacing, false)?;
            detached(py, || lent.class_shapes())
        }),
        false => lend!(image, either, |lent| {
            let lent = ruled(lent, &spacing, false)?;
            detached(py, || lent.shapes())
        }),
    }?;
    let mut columns =
        Columns { py, shapes: &shapes, intensity: intensity.as_ref(), ellipses: None };
    let column = |name: &String| Ok(columns.named(name)?.into_pyarray(py).into_any());
    let columns = names.iter().map(column).collect::<PyResult<_>>()?;
    Ok((table_of(shapes.labels(), row, image.shape.axes, intensity)?, columns))
}

struct Columns<'a, 'py> {
    py: Python<'py>,
    shapes: &'a Shapes,
    intensity: Option<&'a Untyped<'py>>,
    /// Four columns share them.
    ellipses: Option<Vec<Ellipse>>,
}

impl Columns<'_, '_> {
    fn named(&mut self, name: &str) -> PyResult<Vec<f64>> {
        let shapes = self.shapes;
        match (name, self.intensity) {
            ("axis_major_length", _) => self.of_ellipses(Ellipse::axis_major_length),
            ("axis_minor_length", _) => self.of_ellipses(Ellipse::axis_minor_length),
            ("eccentricity", _) => self.of_ellipses(|of| of.eccentricity().unwrap_or(f64::NAN)),
            ("orientation", _) => self.of_ellipses(|of| of.orientation().unwrap_or(f64::NAN)),
            ("perimeter", _) => detached(self.py, || shapes.perimeters()),
            ("solidity", _) => detached(self.py, || shapes.solidities()),
            ("std", Some(image)) => {
                borrowed!(image, |values: T| {
                    detached(self.py, || shapes.labels().deviations::<T>(values))
                })
            }
            _ => Err(PyValueError::new_err("there is no such field")),
        }
    }

    fn of_ellipses(&mut self, field: fn(&Ellipse) -> f64) -> PyResult<Vec<f64>> {
        let shapes = self.shapes;
        if self.ellipses.is_none() {
            self.ellipses = Some(detached(self.py, || shapes.ellipses())?);
        }
        gathered(self.ellipses.as_deref().unwrap_or_default().iter().map(field))
    }
}
