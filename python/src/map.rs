//! A map that is read from a file, as the program reads it.

use crate::convert::{Index, raised, table};
use crate::grid::{Grid, Starts, points_of};
use floodline::format::{Error, ErrorKind, MapOptions, Open, Position, RobotMap, World};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyValueError};
use pyo3::prelude::*;
use std::error::Error as _;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

pyo3::create_exception!(floodline._native, BadFile, PyValueError);

/// Where a robot map lies: the side of a cell, and the `x` and `y` of its origin.
type Metres = (f64, f64, f64);

fn world((resolution, x, y): Metres) -> World {
    World::new(resolution, Position { x, y })
}

#[pyfunction]
pub fn cell_at(metres: Metres, shape: Index, x: f64, y: f64) -> PyResult<Index> {
    let cell = world(metres).cell_in(shape.1, shape.0, Position { x, y });
    cell.map(|cell| (cell.y, cell.x)).map_err(|error| PyValueError::new_err(error.to_string()))
}

#[pyfunction]
pub fn centres<'py>(
    metres: Metres,
    rows: usize,
    cells: Starts<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    table(cells.py(), &points_of(cells)?, |&cell| {
        let Position { x, y } = world(metres).centre_in(rows, cell);
        [x, y]
    })
}

/// A file's name, and a note on it.
type Notes = Vec<(PathBuf, String)>;

/// A bad file is a `BadFile` of its name, the place and cause, and any help.
#[pyfunction]
pub fn load(
    py: Python<'_>,
    path: PathBuf,
    walls: Option<String>,
    open: Option<&str>,
    threshold: Option<u8>,
    radius: Option<f64>,
) -> PyResult<(Grid, Option<Metres>, Notes)> {
    let mut options = MapOptions::default();
    (options.walls, options.threshold) = (walls, threshold);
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
    py.detach(|| {
        let (mut notes, mut world) = (Notes::new(), None);
        let map = if RobotMap::is_named(&path) {
            let robot = read(&path, |file| options.read_robot_map(file))?;
            let image = robot.image(&path);
            let map = read(&image, |file| robot.read_image(file))?;
            notes.extend(robot.caveats().iter().map(|caveat| (path.clone(), caveat.to_string())));
            notes.extend(map.caveats().iter().map(|caveat| (image.clone(), caveat.to_string())));
            world = Some(robot.world());
            map
        } else {
            let (map, texts) = read(&path, |file| options.read(file))?;
            notes.extend(texts.into_iter().map(|text| (path.clone(), text)));
            map
        };
        let grid = match radius.map(|radius| world.map_or(radius, |world| world.to_cells(radius))) {
            Some(radius) => map.grid().erode(radius).map_err(raised)?,
            None => map.into_grid(),
        };
        let metres = world.map(|world| (world.resolution(), world.origin().x, world.origin().y));
        Ok((grid.into(), metres, notes))
    })
}

fn read<T>(path: &Path, parse: impl FnOnce(File) -> Result<T, Error>) -> PyResult<T> {
    // Given a number, Python picks the subclass, such as `FileNotFoundError`.
    let failed = |error: &io::Error| match error.raw_os_error() {
        Some(number) => PyOSError::new_err((
            number,
            error.to_string().split(" (os").next().map(str::to_owned),
            path.as_os_str().to_owned(),
        )),
        None => BadFile::new_err((path.to_owned(), error.to_string(), None::<String>)),
    };
    parse(File::open(path).map_err(|error| failed(&error))?).map_err(|error| {
        match (error.source().and_then(|source| source.downcast_ref()), error.kind()) {
            (Some(source), _) => failed(source),
            (_, ErrorKind::OutOfMemory) => PyMemoryError::new_err(error.to_string()),
            _ => BadFile::new_err((
                path.to_owned(),
                error.to_string(),
                error.help().map(str::to_owned),
            )),
        }
    })
}
