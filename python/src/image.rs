//! An array that is lent to the labeller: a mask or a class image, flat or a volume.

use crate::convert::{Shape, array, mask, raised};
use floodline::label::{ClassImage, Lattice, Mask, VolumeConnectivity, Xyz};
use floodline::{Connectivity, GridError};
use numpy::{PyArrayDyn, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

#[pyclass(frozen, module = "floodline._native")]
pub struct Image {
    values: Py<PyUntypedArray>,
    shape: Shape,
    lattice: Lattice,
    has_classes: bool,
    named: Option<Py<PyUntypedArray>>,
}

/// Evaluates `$of_mask` or `$of_classes` on the borrowed array, whatever the type of its values.
macro_rules! lend {
    ($self:ident, $py:ident, |$image:ident| $either:expr) => {
        lend!($self, $py, |$image| $either, $either)
    };
    ($self:ident, $py:ident, |$image:ident| $of_mask:expr, $of_classes:expr) => {
        lend!($self, $py, $image, $of_mask, $of_classes, u8 u16 u32 u64 f32 f64)
    };
    ($self:ident, $py:ident, $image:ident, $of_mask:expr, $of_classes:expr, $($type:ty)*) => {
        $(if let Ok(values) = $self.values.bind($py).cast::<PyArrayDyn<$type>>() {
            let values = values.try_readonly()?;
            if $self.has_classes {
                let mut $image = ClassImage::new($self.lattice, values.as_slice()?).map_err(raised)?;
                if let Some(named) = &$self.named {
                    let named = named.bind($py).cast::<PyArrayDyn<$type>>()?.try_readonly()?;
                    $image = $image.only(named.as_slice()?).map_err(raised)?;
                }
                $of_classes
            } else {
                let $image = Mask::new($self.lattice, values.as_slice()?).map_err(raised)?;
                $of_mask
            }
        } else)* {
            Err(PyTypeError::new_err("the values are not unsigned integers or floats"))
        }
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
    ) -> PyResult<Image> {
        let volume = |way, [z, y, x]: [usize; 3]| Lattice::volume(Xyz::new(x, y, z), way);
        let lattice = match (connectivity, values.shape()) {
            (4, &[y, x]) => Lattice::flat(x, y, Connectivity::Four),
            (8, &[y, x]) => Lattice::flat(x, y, Connectivity::Eight),
            (6, &[z, y, x]) => volume(VolumeConnectivity::Six, [z, y, x]),
            (18, &[z, y, x]) => volume(VolumeConnectivity::Eighteen, [z, y, x]),
            (26, &[z, y, x]) => volume(VolumeConnectivity::TwentySix, [z, y, x]),
            _ => return Err(PyValueError::new_err("the connectivity does not suit the shape")),
        };
        let shape = Shape::of(&values);
        let lattice = if shape.is_fortran { lattice.in_fortran_order() } else { lattice };
        Ok(Image { values: values.unbind(), shape, lattice, has_classes, named })
    }

    fn label<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, u64)> {
        let labels = lend!(self, py, |image| py.detach(|| image.labels()).map_err(raised))?;
        let array = match i32::try_from(labels.count()) {
            Ok(_) => array::<i32>(py, self.shape, |out| labels.copy_to_slice(out)),
            Err(_) => array::<i64>(py, self.shape, |out| labels.copy_to_slice(out)),
        };
        Ok((array?, labels.count()))
    }

    /// A row of `words` numbers for each region. They begin with the fields of `region_type` in
    /// `_arguments.py`, with floats as their bits.
    fn regions<'py>(&self, py: Python<'py>, words: usize) -> PyResult<Bound<'py, PyAny>> {
        let regions = lend!(self, py, |image| py.detach(|| image.regions()).map_err(raised))?;
        let axes = self.shape.sides().len();
        array(py, (regions.len(), words), |out: &mut [u64]| {
            for (row, region) in out.chunks_exact_mut(words).zip(&regions) {
                let (bounds, Xyz { x, y, z }) = (region.bounds(), region.centroid());
                let [start, end, first] = [bounds.start, bounds.end, region.first()]
                    .map(|Xyz { x, y, z }| [z, y, x].map(|at| at as u64));
                row[0] = region.area();
                for (field, point) in
                    [start, end, first, [z, y, x].map(f64::to_bits)].iter().enumerate()
                {
                    (0..axes)
                        .for_each(|axis| row[1 + field * axes + axis] = point[3 - axes + axis]);
                }
                row[1 + 4 * axes..].iter_mut().for_each(|spare| *spare = 0);
            }
            Ok::<_, GridError>(())
        })
    }

    fn fill<'py>(&self, py: Python<'py>, start: [usize; 3]) -> PyResult<Bound<'py, PyAny>> {
        let start = Xyz::new(start[2], start[1], start[0]);
        lend!(self, py, |_image| mask(py, self.shape, |out| _image.fill(start, out)), {
            Err(PyTypeError::new_err("a fill takes no classes"))
        })
    }

    fn fill_holes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        clean!(self, py, fill_holes())
    }

    fn remove_small<'py>(&self, py: Python<'py>, min_area: u64) -> PyResult<Bound<'py, PyAny>> {
        clean!(self, py, remove_small(min_area))
    }

    fn keep_largest<'py>(&self, py: Python<'py>, count: u64) -> PyResult<Bound<'py, PyAny>> {
        clean!(self, py, keep_largest(count))
    }
}
