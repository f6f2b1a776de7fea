//! Least costs: fields, and single ways.

use crate::arrays::{Answer, Array, Untyped, array, path_of};
use crate::convert::{GivenStarts, cell, listed, on_wall, raised};
use crate::image::{Image, borrowed};
use crate::shape::Shape;
use floodline::GridError;
use floodline::label::{Costs, Mask};
use numpy::PyReadonlyArrayDyn;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// The `Arguments` of `_costs.py`, with the fields of the same names. Its arrays lie alike.
#[derive(FromPyObject)]
pub struct Arguments<'py> {
    /// The costs, or if they are `uniform`, the mask.
    #[pyo3(from_py_with = Image::as_it_lies)]
    image: Image<'py>,
    uniform: Option<f64>,
    mask: Option<PyReadonlyArrayDyn<'py, u8>>,
    has_free_ground: bool,
    spacing: Option<Vec<f64>>,
    cut_corners: bool,
}

impl Arguments<'_> {
    /// Has `question` asked of the library's `Costs`, while other threads run.
    fn ask<T: Send>(
        &self,
        question: impl FnOnce(Costs<'_>) -> Result<T, GridError> + Send,
    ) -> PyResult<T> {
        let lattice = self.image.lattice();
        let mask = match &self.mask {
            Some(mask) => Some(Mask::new(lattice, mask.as_slice()?).map_err(raised)?),
            None => None,
        };
        let answer = |costs: Result<Costs<'_>, GridError>| {
            let costs = self.with_settings(costs?)?;
            self.image.py.detach(|| question(costs))
        };
        let answer = match (self.uniform, mask) {
            (Some(cost), Some(mask)) => answer(mask.uniform_costs(cost)),
            _ => borrowed!(self.image.array()?, |values: V| {
                Ok(answer(self.image.py.detach(|| match mask {
                    Some(mask) => mask.costs(values),
                    None => Costs::new(lattice, values),
                })))
            })?,
        };
        answer.map_err(|error| self.refusal(error))
    }

    fn with_settings<'a>(&self, costs: Costs<'a>) -> Result<Costs<'a>, GridError> {
        let mut costs = costs.with_free_ground(self.has_free_ground);
        if let Some(sizes) = &self.spacing {
            costs = costs.with_spacing(cell(sizes))?;
        }
        Ok(if self.cut_corners { costs } else { costs.without_cutting_corners() })
    }

    fn refusal(&self, error: GridError) -> PyErr {
        let axes = self.image.shape.axes;
        PyValueError::new_err(match error {
            GridError::OnBackground { cell, .. } => {
                return on_wall(cell, axes, "it is outside the mask, or its cost is inf or masked");
            }
            GridError::BadCost { cell, .. } => format!(
                "cost[{}] is negative or NaN; if that stands for no data or for a wall, leave it \
                 out with mask=cost > 0, or with mask=cost >= 0 if 0 is free ground",
                listed(cell, axes)
            ),
            GridError::ZeroCost { cell, .. } => format!(
                "cost[{}] is 0, which some libraries take for a wall, and others for free ground; \
                 give mask=cost > 0 for a wall, or mask=True for free ground",
                listed(cell, axes)
            ),
            GridError::BadInitial { cell, .. } => format!(
                "initial[{}] is infinite, NaN or masked, but a start must begin at a finite total",
                listed(cell, axes)
            ),
            _ => return raised(error),
        })
    }
}

#[pyclass(frozen, module = "floodline._native")]
pub struct CostField {
    field: floodline::label::CostField,
    shape: Shape,
}

#[pymethods]
impl CostField {
    /// Lends the totals to NumPy, flat and read-only. Such an array keeps this object alive.
    #[getter]
    fn __array_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let totals = self.field.totals();
        let interface = PyDict::new(py);
        interface.set_item("version", 3)?;
        interface.set_item("shape", (totals.len(),))?;
        interface.set_item("typestr", "=f8")?;
        interface.set_item("data", (totals.as_ptr().expose_provenance(), true))?;
        Ok(interface)
    }

    fn path<'py>(&self, py: Python<'py>, point: Vec<usize>) -> PyResult<Option<Array<'py>>> {
        let path = py.detach(|| self.field.path(cell(&point))).map_err(raised)?;
        path_of(py, path, self.shape.axes)
    }

    fn nearest<'py>(&self, py: Python<'py>) -> Answer<'py> {
        array(py, self.shape, |out| self.field.nearest(out))
    }
}

#[pyfunction]
pub fn cost_field<'py>(
    arguments: Arguments<'py>,
    starts: Bound<'py, PyAny>,
    within: f64,
    initial: Option<Untyped<'py>>,
) -> PyResult<CostField> {
    let shape = arguments.image.shape;
    let starts = GivenStarts::read(&starts, shape)?;
    let (cells, seeds) = match &starts {
        GivenStarts::Cells(cells) => (&cells[..], None),
        GivenStarts::Seeds(seeds) => (&[][..], Some(seeds.as_slice()?)),
    };
    let search = |costs: Costs<'_>| match seeds {
        Some(seeds) => costs.within(within).field_from_mask(seeds),
        None => costs.within(within).field(cells),
    };
    let field = match initial {
        Some(initial) => borrowed!(initial, |totals: V| {
            arguments.ask(|costs| search(costs.with_initial(totals)?))
        }),
        None => arguments.ask(search),
    };
    Ok(CostField { field: field?, shape })
}

#[pyfunction]
pub fn cost_path(
    arguments: Arguments<'_>,
    start: Vec<usize>,
    goal: Vec<usize>,
) -> PyResult<Option<(Array<'_>, f64)>> {
    let (path, total) = arguments.ask(|costs| costs.path(cell(&start), cell(&goal)))?.unzip();
    Ok(path_of(arguments.image.py, path, arguments.image.shape.axes)?.zip(total))
}
