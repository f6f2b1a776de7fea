//! A map that is read from a file, as the program reads it.

use crate::arrays::{Answer, Array, bools, rows};
use crate::convert::{Index, Indices, flat_index, point, points, raised};
use crate::shape::Shape;
use floodline::format::{ErrorKind, MapOptions, Open, Position, ReadFile, World};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyValueError};
use pyo3::prelude::*;
use std::error::Error as _;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

/// Where a robot map lies: the side of a cell, and the `x` and `y` of its origin.
type Metres = (f64, f64, f64);

fn world((resolution, x, y): Metres) -> World {
    World::new(resolution, Position { x, y })
}

#[pyfunction]
pub fn cell_at(metres: Metres, shape: Index, x: f64, y: f64) -> PyResult<Index> {
    let size = point(shape);
    let cell = world(metres).cell_in(size.x, size.y, Position { x, y });
    cell.map(|cell| flat_index(cell).into())
        .map_err(|error| PyValueError::new_err(error.to_string()))
}

#[pyfunction]
pub fn centres(metres: Metres, height: usize, cells: Indices<'_>) -> Answer<'_> {
    rows(cells.py(), &points(&cells)?, |&cell| {
        let Position { x, y } = world(metres).centre_in(height, cell);
        [x, y]
    })
}

/// Returns the notes too.
#[pyfunction]
pub fn load<'py>(
    py: Python<'py>,
    path: PathBuf,
    walls: Option<String>,
    open: Option<&str>,
    threshold: Option<u8>,
    radius: Option<f64>,
) -> PyResult<(Array<'py>, Option<Metres>, Vec<String>)> {
    let mut options = MapOptions::default();
    options.walls = walls;
    options.threshold = threshold;
    options.as_keywords = true;
    options.open = match open {
        None => None,
        Some("light") => Some(Open::Light),
        Some("dark") => Some(Open::Dark),
        Some("nonzero") => Some(Open::Nonzero),
        Some("opaque") => Some(Open::Opaque),
        Some(other) => {
            let rules = "'light', 'dark', 'nonzero' or 'opaque'";
            return Err(PyValueError::new_err(format!("open is {rules}, not {other:?}")));
        }
    };
    let mut notes = Vec::new();
    let (grid, world) = py.detach(|| {
        let (map, world) = options.load(&path, |path, read| {
            notes.extend(
                read_file(path, read)?.iter().map(|note| format!("{}: {note}", path.display())),
            );
            PyResult::Ok(())
        })?;
        match radius.map(|radius| world.map_or(radius, |world| world.to_cells(radius))) {
            Some(radius) => Ok((map.grid().erode(radius).map_err(raised)?, world)),
            None => PyResult::Ok((map.into_grid(), world)),
        }
    })?;
    let metres = world.map(|world| (world.resolution(), world.origin().x, world.origin().y));
    Ok((bools(py, Shape::of_grid(&grid), |out| grid.copy_to_slice(out))?, metres, notes))
}

fn read_file(path: &Path, read: ReadFile<'_>) -> PyResult<Vec<String>> {
    // Given a number, Python picks the subclass, such as `FileNotFoundError`.
    let failed = |error: &io::Error| match error.raw_os_error() {
        Some(number) => PyOSError::new_err((
            number,
            error.to_string().split(" (os").next().map(str::to_owned),
            path.as_os_str().to_owned(),
        )),
        None => PyValueError::new_err(format!("{}: {error}", path.display())),
    };
    read(&mut File::open(path).map_err(|error| failed(&error))?).map_err(|error| {
        let gap = if error.line().is_some() { "" } else { " " };
        let help = error.help().map(|help| format!("; {help}")).unwrap_or_default();
        match (error.source().and_then(|source| source.downcast_ref()), error.kind()) {
            (Some(source), _) => failed(source),
            (_, ErrorKind::OutOfMemory) => PyMemoryError::new_err(error.to_string()),
            _ => PyValueError::new_err(format!("{}:{gap}{error}{help}", path.display())),
        }
    })
}
