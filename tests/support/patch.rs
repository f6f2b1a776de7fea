//! A grid with the part of it that the oracles see, and the searches on it.

use super::paths::{assert_octile, replay, way_down};
use super::{Cells, at_every_level, at_every_setting, connectivity, extent, points_of, table};
use floodline::{Grid, GridError, Point, Region, Router, Searcher, naive};

/// A grid, and the part of it that the oracles see. Unless that is the whole, it has a border of
/// the plain ground that covers the rest, which only labels, cleaning and radii allow to be open.
/// Points are the part's own.
pub struct Patch {
    pub grid: Grid,
    pub open: Cells,
    pub origin: Point,
    pub is_on_open_ground: bool,
    /// It is kept from one question to the next.
    pub searcher: Searcher,
}

impl Patch {
    pub fn new(open: &Cells) -> Patch {
        Patch::within(Grid::new(open[0].len(), open.len()).unwrap(), open, Point::new(0, 0))
    }

    /// Lays `open` on `ground`, with its upper left cell at `origin`.
    pub fn within(ground: Grid, open: &Cells, origin: Point) -> Patch {
        let is_on_open_ground = ground.is_open(Point::new(0, 0));
        let mut patch = Patch {
            grid: ground,
            open: open.clone(),
            origin,
            is_on_open_ground,
            searcher: Searcher::new(),
        };
        patch.grid = patch.replaced(&patch.grid, open);
        patch
    }

    pub fn set(&mut self, point: Point, open: bool) {
        self.grid.set(self.outer(point), open).unwrap();
        self.open[point.y][point.x] = open;
    }

    pub fn invert(&mut self) {
        self.grid.invert();
        self.open.iter_mut().flatten().for_each(|cell| *cell ^= true);
    }

    pub fn is_whole(&self) -> bool {
        (self.grid.width(), self.grid.height()) == (self.open[0].len(), self.open.len())
    }

    fn outer(&self, point: Point) -> Point {
        Point::new(self.origin.x + point.x, self.origin.y + point.y)
    }

    fn all_outer(&self, points: &[Point]) -> Vec<Point> {
        points.iter().map(|&point| self.outer(point)).collect()
    }

    fn each<T>(&self, cell: impl FnMut(Point) -> T) -> Vec<Vec<T>> {
        table(self.open[0].len(), self.open.len(), cell)
    }

    /// `grid`, with `cells` in the part's place.
    fn replaced(&self, grid: &Grid, cells: &Cells) -> Grid {
        let mut whole = grid.clone();
        self.each(|at| whole.set(self.outer(at), cells[at.y][at.x]).unwrap());
        whole
    }

    /// The oracle's distances, less those of more than `limit`.
    pub fn distances(&self, starts: &[Point], limit: u64, diagonal: bool) -> Vec<Vec<Option<u64>>> {
        let all = naive::distances(&self.open, &self.each(|at| starts.contains(&at)), diagonal);
        self.each(|at| all[at.y][at.x].filter(|&steps| steps <= limit))
    }

    /// The cells that have one of those distances.
    pub fn reached(&self, start: Point, limit: u64, diagonal: bool) -> Cells {
        let distances = self.distances(&[start], limit, diagonal);
        self.each(|at| distances[at.y][at.x].is_some())
    }

    #[track_caller]
    pub fn assert_region(&self, region: Region, right: &Cells) {
        let cells = self.all_outer(&points_of(right));
        assert!(region.cells().eq(cells.iter().copied()), "{}", self.grid);
        assert!(self.each(|at| region.contains(self.outer(at))) == *right);
        assert_eq!((region.area(), region.bounds()), extent(&cells));
        assert!(region.into_mask().unwrap() == self.replaced(&self.grid, right));
    }

    pub fn check_fill(&self, start: Point, diagonal: bool) {
        let right = naive::fill(&self.open, start.x, start.y, diagonal).unwrap();
        let start = self.outer(start);
        let way = connectivity(diagonal);
        at_every_level(|| {
            let region = self.grid.fill(start, way).unwrap();
            assert_eq!(self.grid.count_reached(start, way), Ok(region.area()));
            self.assert_region(region, &right);
        });
    }

    pub fn check_within(&mut self, start: Point, limit: u64, diagonal: bool) {
        let right = self.reached(start, limit, diagonal);
        let start = self.outer(start);
        let way = connectivity(diagonal);
        at_every_level(|| {
            let kept = self.searcher.fill_within(&self.grid, start, limit, way).unwrap();
            self.assert_region(kept, &right);
            self.assert_region(self.grid.fill_within(start, limit, way).unwrap(), &right);
        });
    }

    /// Also walks down the distances, from the farthest cell and from a few others.
    pub fn check_distances(&self, starts: &[Point], limit: u64, diagonal: bool) {
        let right = self.distances(starts, limit, diagonal);
        let cells = self.each(|at| at).concat();
        let farthest = *cells.iter().max_by_key(|at| right[at.y][at.x]).unwrap();
        let grid = &self.grid;
        let outer = self.all_outer(starts);
        let way = connectivity(diagonal);
        at_every_level(|| {
            let (found, max) = match limit {
                u64::MAX => (grid.distances(&outer, way), grid.max_distance(&outer, way)),
                _ => (
                    grid.distances_within(&outer, limit, way),
                    grid.max_distance_within(&outer, limit, way),
                ),
            };
            let found = found.unwrap();
            assert!(self.each(|at| found.get(self.outer(at))) == right, "{starts:?}\n{grid}");
            assert_eq!([Some(found.max()), max.ok()], [right[farthest.y][farthest.x]; 2]);
            for from in
                [farthest, starts[0], cells[0], cells[cells.len() / 2], Point::new(1 << 30, 0)]
            {
                let path = way_down(&right, from, diagonal).map(|path| self.all_outer(&path));
                let next = path.as_ref().and_then(|path| path.get(1).copied());
                assert_eq!(found.next_step(self.outer(from)), next);
                assert_eq!(found.path_from(self.outer(from)).map(Iterator::collect), path);
            }
        });
    }

    pub fn check_path(&mut self, from: Point, to: Point, diagonal: bool) {
        let distances = self.distances(&[to], u64::MAX, diagonal);
        let right = way_down(&distances, from, diagonal).map(|path| self.all_outer(&path));
        let steps = distances[from.y][from.x];
        let way = connectivity(diagonal);
        let from = self.outer(from);
        let to = self.outer(to);
        let Patch { grid, searcher, .. } = self;
        at_every_level(|| {
            assert_eq!(grid.count_steps(from, to, way), Ok(steps));
            assert_eq!(searcher.count_steps(grid, from, to, way), Ok(steps));
            for path in
                [grid.path(from, to, way).unwrap(), searcher.path(grid, from, to, way).unwrap()]
            {
                assert_eq!(path, right);
                let replayed = path.map(|path| replay(grid, &path, [from, to]));
                assert_eq!(replayed.map(|[straight, slanted, _]| straight + slanted), steps);
                assert!(diagonal || replayed.is_none_or(|[_, slanted, _]| slanted == 0));
            }
        });
    }

    /// Octile lengths and paths between `from` and each goal, with a router and with none.
    pub fn check_octile(&self, router: &Router, from: Point, goals: &[Point]) {
        let grid = &self.grid;
        let lengths = naive::octile_lengths(&self.open, from.x, from.y);
        for &goal in goals {
            let right = lengths[goal.y][goal.x];
            let start = self.outer(from);
            let end = self.outer(goal);
            let routed = (router.length(start, end).unwrap(), router.path(start, end).unwrap());
            assert_octile(grid, [start, end], routed, right);
            let back =
                (grid.octile_length(end, start).unwrap(), grid.octile_path(end, start).unwrap());
            assert_octile(grid, [end, start], back, right);
        }
    }

    /// `right` has an item for each cell of the part, row by row. The rest of the grid must stay as it is.
    #[track_caller]
    pub fn assert_becomes(&self, right: &[u64], change: impl Fn(&Grid) -> Result<Grid, GridError>) {
        let right = self.each(|at| right[at.y * self.open[0].len() + at.x] != 0);
        let whole = self.replaced(&self.grid, &right);
        at_every_setting(|| {
            let found = change(&self.grid).unwrap();
            assert!(found == whole, "{}\nbecame\n{found}\nand not\n{whole}", self.grid);
        });
    }
}
