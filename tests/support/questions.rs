//! Every question on a grid, held to the oracles. The enumeration and the fuzzer both ask them.

#[path = "paths.rs"]
mod paths;

use floodline::{Connectivity, Grid, Point, Router, Searcher, naive};
use paths::{assert_octile, replay};

const WAYS: [(Connectivity, bool); 2] = [(Connectivity::Four, false), (Connectivity::Eight, true)];

/// A grid, and the part of it that the oracles see. Unless that is the whole, it has a border of
/// the plain ground that covers the rest. Points are the part's own.
pub struct Patch<'a> {
    pub grid: &'a Grid,
    pub open: &'a [Vec<bool>],
    pub origin: Point,
}

impl Patch<'_> {
    fn outer(&self, point: Point) -> Point {
        Point::new(self.origin.x + point.x, self.origin.y + point.y)
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        let width = self.open[0].len();
        (0..self.open.len()).flat_map(move |y| (0..width).map(move |x| Point::new(x, y)))
    }

    #[track_caller]
    fn assert_cells<T: PartialEq>(&self, found: impl Fn(Point) -> T, right: &[Vec<T>]) {
        let wrong = self.points().find(|&at| found(self.outer(at)) != right[at.y][at.x]);
        assert!(wrong.is_none(), "at {wrong:?}, from {}:\n{}", self.origin, self.grid);
    }

    /// The rest of the grid must stay as it is.
    #[track_caller]
    fn assert_becomes(&self, found: Grid, right: &[Vec<bool>]) {
        let mut whole = self.grid.clone();
        self.points().for_each(|at| whole.set(self.outer(at), right[at.y][at.x]).unwrap());
        assert!(found == whole, "{}\nbecame\n{found}\nand not\n{whole}", self.grid);
    }

    pub fn check_regions_and_cleaning(&self, min_area: u64, largest: u64) {
        let Patch { grid, open, .. } = self;
        for (way, diagonal) in WAYS {
            let (labels, right) = (grid.labels(way).unwrap(), naive::labels(open, diagonal));
            self.assert_cells(|point| labels.get(point), &right);
            let (count, table) =
                (*right.iter().flatten().max().unwrap(), grid.regions(way).unwrap());
            let counts = [labels.count(), grid.count_regions(way).unwrap(), table.len() as u64];
            assert_eq!(counts, [count; 3]);
            let mut areas = vec![0; table.len() + 1];
            right.iter().flatten().for_each(|&label| areas[label as usize] += 1);
            if let Some(first) = areas.get_mut(1) {
                // Open ground around the part belongs to the first region.
                *first +=
                    grid.count_open() - open.iter().flatten().filter(|&&open| open).count() as u64;
            }
            assert!(table.iter().map(|region| region.area()).eq(areas[1..].iter().copied()));

            self.assert_becomes(grid.fill_holes(way).unwrap(), &naive::fill_holes(open, diagonal));
            let without_small = naive::remove_small(open, min_area, diagonal);
            self.assert_becomes(grid.remove_small(min_area, way).unwrap(), &without_small);
            let only_largest = naive::keep_largest(open, largest, diagonal);
            self.assert_becomes(grid.keep_largest(largest, way).unwrap(), &only_largest);
        }
    }

    /// An open border must be wider than `radius`.
    pub fn check_radius(&self, radius: f64) {
        self.assert_becomes(self.grid.erode(radius).unwrap(), &naive::erode(self.open, radius));
    }

    /// Fills, distances and paths from `from`. Any border must be of walls.
    pub fn check_steps(&self, from: Point, goal: Point, limit: u64, searcher: &mut Searcher) {
        let (grid, start, end) = (self.grid, self.outer(from), self.outer(goal));
        let mut starts = vec![vec![false; self.open[0].len()]; self.open.len()];
        starts[from.y][from.x] = true;
        for (way, diagonal) in WAYS {
            let right = naive::distances(self.open, &starts, diagonal);
            for limit in [limit, u64::MAX] {
                let cut = |row: &Vec<Option<u64>>| {
                    Vec::from_iter(row.iter().map(|d| d.filter(|&d| d <= limit)))
                };
                let near: Vec<_> = right.iter().map(cut).collect();
                let distances = grid.distances_within(&[start], limit, way).unwrap();
                self.assert_cells(|point| distances.get(point), &near);
                assert_eq!(Some(distances.max()), *near.iter().flatten().max().unwrap());
                let region = match limit {
                    u64::MAX => grid.fill(start, way),
                    _ => searcher.fill_within(grid, start, limit, way),
                };
                let reached = self.points().filter(|at| near[at.y][at.x].is_some());
                assert!(region.unwrap().cells().eq(reached.map(|at| self.outer(at))), "{grid}");
            }
            let (steps, path) =
                (right[goal.y][goal.x], searcher.path(grid, start, end, way).unwrap());
            assert_eq!(grid.count_steps(start, end, way), Ok(steps));
            assert_eq!(grid.path(start, end, way).as_ref(), Ok(&path));
            let replayed = path.map(|path| replay(grid, &path, [start, end]));
            assert_eq!(replayed.map(|[straight, slanted, _]| straight + slanted), steps);
            assert!(diagonal || replayed.is_none_or(|[_, slanted, _]| slanted == 0));
        }
    }

    /// Octile lengths and paths, by a single trip and by a router. Any border must be of walls.
    pub fn check_octile(&self, router: &Router, from: Point, goals: &[Point]) {
        let (lengths, start) = (naive::octile_lengths(self.open, from.x, from.y), self.outer(from));
        for &goal in goals {
            let (right, end) = (lengths[goal.y][goal.x], self.outer(goal));
            let (grid, ends) = (self.grid, [start, end]);
            let alone = (grid.octile_length(start, end), grid.octile_path(start, end));
            for (length, path) in [alone, (router.length(start, end), router.path(start, end))] {
                assert_octile(grid, ends, (length.unwrap(), path.unwrap()), right);
            }
        }
    }
}
