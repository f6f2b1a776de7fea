//! Helpers for every test program, and for the fuzzer.
#![allow(dead_code, reason = "each test program uses its own part")]

pub mod case;
pub mod patch;
pub mod paths;
pub mod questions;

use floodline::{Connectivity, Grid, Point, Rect, Simd};
use std::io::Write;
use std::path::PathBuf;
use std::sync::Once;

/// A grid as the oracles take it: `open[y][x]`.
pub type Cells = Vec<Vec<bool>>;

pub fn table<T>(width: usize, height: usize, mut cell: impl FnMut(Point) -> T) -> Vec<Vec<T>> {
    (0..height).map(|y| (0..width).map(|x| cell(Point::new(x, y))).collect()).collect()
}

pub fn cells_of(grid: &Grid) -> Cells {
    table(grid.width(), grid.height(), |point| grid.is_open(point))
}

pub fn grid_of(cells: &Cells) -> Grid {
    Grid::from_fn(cells[0].len(), cells.len(), |point| cells[point.y][point.x]).unwrap()
}

/// The area and the box of some points.
pub fn extent(points: &[Point]) -> (u64, Rect) {
    let xs = points.iter().map(|p| p.x);
    let ys = points.iter().map(|p| p.y);
    let x = xs.clone().min().unwrap();
    let y = ys.clone().min().unwrap();
    let width = xs.max().unwrap() - x + 1;
    let height = ys.max().unwrap() - y + 1;
    (points.len() as u64, Rect { x, y, width, height })
}

pub fn points_of(cells: &Cells) -> Vec<Point> {
    let mut points = table(cells[0].len(), cells.len(), |point| point).concat();
    points.retain(|point| cells[point.y][point.x]);
    points
}

pub fn connectivity(diagonal: bool) -> Connectivity {
    if diagonal { Connectivity::Eight } else { Connectivity::Four }
}

/// Writes past the test harness, which hides what a passing test prints.
pub fn announce(message: &str) {
    writeln!(std::io::stderr().lock(), "{message}").unwrap();
}

/// Runs `check` at each vector level that this processor has, and names those that it lacks.
pub fn at_every_level(mut check: impl FnMut()) {
    static ANNOUNCED: Once = Once::new();
    let skipped: Vec<_> =
        Simd::ALL.iter().filter(|level| level.scope(&mut check).is_none()).collect();
    if !skipped.is_empty() {
        ANNOUNCED.call_once(|| {
            announce(&format!("SKIPPED vector levels that this processor lacks: {skipped:?}"))
        });
    }
}

/// Runs `check` as the library ships, and then at each level with thresholds that small inputs cross.
pub fn at_every_setting(mut check: impl FnMut()) {
    check();
    floodline::with_low_thresholds(|| at_every_level(check));
}

/// The files in a folder of the outside data whose names end with `suffix`. There are `count` of
/// them, or none if `FLOODLINE_DATA` is not set.
pub fn outside_files(folder: &str, suffix: &str, count: usize) -> Vec<PathBuf> {
    let Some(root) = std::env::var_os("FLOODLINE_DATA") else {
        announce(&format!("SKIPPED {folder}/*{suffix}: FLOODLINE_DATA is not set"));
        return Vec::new();
    };
    let entries = std::fs::read_dir(PathBuf::from(root).join(folder)).unwrap();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.to_str().unwrap().ends_with(suffix));
    files.sort();
    assert_eq!(files.len(), count, "{folder}/*{suffix}");
    files
}
