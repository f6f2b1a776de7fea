//! `floodline._native`: the library's answers as NumPy arrays. `package/floodline` checks the
//! arguments first, and is what users call.

mod arrays;
mod convert;
mod costs;
mod distances;
mod extra;
mod fills;
mod grid;
mod image;
mod map;
mod objects;
mod regions;
mod router;
mod seam;
mod shape;
mod steps;
mod turn;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        costs::{CostField, cost_field, cost_path},
        distances::{distance_transform, grow, morph},
        extra::table_and_extra,
        fills::{fill, flood},
        grid::Grid,
        image::{ClassSet, packed},
        map::{cell_at, centres, load},
        objects::{contacts, measure, peaks, relabel, watershed},
        regions::{clear_border, fill_holes, keep_largest, label, regions, remove_small, survey},
        router::Router,
        seam::{largest, number_pieces, past_the_seam, touching},
        steps::{distances, fill_within, octile_path, path},
        turn::turned,
    };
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

    /// Calls `work` with thresholds that a small array crosses. It is for the tests.
    #[pyo3::pyfunction]
    fn with_low_thresholds<'py>(work: Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        floodline::with_low_thresholds(|| work.call0())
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
