//! `floodline._native`: the library's answers as NumPy arrays. `package/floodline` checks the
//! arguments first, and is what users call.

mod answers;
mod convert;
mod grid;
mod image;
mod image_answers;
mod map;
mod router;
mod seam;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::answers::{Distances, Labels, Mask, Region};
    #[pymodule_export]
    use crate::grid::Grid;
    #[pymodule_export]
    use crate::image::{Image, flood};
    #[pymodule_export]
    use crate::image_answers::{LabelImage, Reached};
    #[pymodule_export]
    use crate::map::{BadFile, cell_at, centres, load};
    #[pymodule_export]
    use crate::router::Router;
    #[pymodule_export]
    use crate::seam::{number_pieces, touching};
    use pyo3::prelude::*;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_CELLS: u64 = floodline::Grid::MAX_CELLS;

    /// Calls `work` without vector instructions. It is for the benchmarks.
    #[pyo3::pyfunction]
    fn at_portable_level<'py>(work: Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        floodline::Simd::Portable.scope(|| work.call0()).expect("every processor has this level")
    }

    /// Those that this process may use.
    #[pyo3::pyfunction]
    fn cores() -> usize {
        std::thread::available_parallelism().map_or(1, usize::from)
    }

    #[pyo3::pyfunction]
    fn min_steps(n: u64, k: u64) -> u64 {
        floodline::line::min_steps(n, k)
    }
}
