//! `floodline._native`: the library's answers as NumPy arrays. `package/floodline` checks the
//! arguments first, and is what users call.

mod answers;
mod convert;
mod grid;
mod image;
mod router;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::answers::{Distances, Labels, Mask, Region};
    #[pymodule_export]
    use crate::grid::Grid;
    #[pymodule_export]
    use crate::image::Image;
    #[pymodule_export]
    use crate::router::Router;
    use pyo3::prelude::*;

    #[pymodule_export]
    const MAX_CELLS: u64 = floodline::Grid::MAX_CELLS;

    /// Calls `work` without vector instructions. It is for the benchmarks.
    #[pyo3::pyfunction]
    fn at_portable_level<'py>(work: Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        floodline::Simd::Portable.scope(|| work.call0()).expect("every processor has this level")
    }

    #[pyo3::pyfunction]
    fn min_steps(n: u64, k: u64) -> u64 {
        floodline::line::min_steps(n, k)
    }
}
