//! A room that can be drawn, turned and cut down.

use super::{between, halvings};
use floodline::generate::Shape;
use floodline::{Connectivity, Grid, Point, Region};
use oorandom::Rand32;
use std::fmt;

/// The judge's greatest width and height.
pub const MAX_SIDE: usize = 20;

#[derive(Clone)]
pub struct DraftRoom {
    pub width: usize,
    pub height: usize,
    /// A row to a word, with a set bit for a wall. The start is never one.
    walls: [u32; MAX_SIDE],
    pub start: Point,
}

impl DraftRoom {
    pub fn new(
        width: usize,
        height: usize,
        start: Point,
        mut is_open: impl FnMut(Point) -> bool,
    ) -> DraftRoom {
        let mut walls = [0; MAX_SIDE];
        for point in points(width, height) {
            walls[point.y] |= u32::from(!is_open(point) && point != start) << point.x;
        }
        DraftRoom { width, height, walls, start }
    }

    pub fn open(width: usize, height: usize, x: usize, y: usize) -> DraftRoom {
        DraftRoom::new(width, height, Point::new(x, y), |_| true)
    }

    /// A shape, with the start in the upper left.
    pub fn shaped(shape: Shape, width: usize, height: usize, seed: u64) -> DraftRoom {
        let grid = shape.grid(width, height, seed).expect("a room is small and not empty");
        DraftRoom::new(width, height, Point::new(0, 0), |point| grid.is_open(point))
    }

    pub fn noisy(
        width: usize,
        height: usize,
        wall_percent: usize,
        random: &mut Rand32,
    ) -> DraftRoom {
        // The start is on the border more often than chance would put it there.
        let mut along = |side: usize| {
            [0, side - 1].get(between(random, 0, 5)).copied().unwrap_or(between(
                random,
                0,
                side - 1,
            ))
        };
        let start = Point::new(along(width), along(height));
        DraftRoom::new(width, height, start, |_| between(random, 1, 100) > wall_percent)
    }

    /// Every room of exactly `tiles` tiles, those with fewer walls first.
    pub fn all(tiles: usize) -> Vec<DraftRoom> {
        let mut rooms = Vec::new();
        for width in (1..=tiles).rev().filter(|&width| tiles.is_multiple_of(width)) {
            for start in points(width, tiles / width) {
                let is_open =
                    |walls: u32, point: Point| walls >> (point.y * width + point.x) & 1 == 0;
                let patterns = (0..1 << tiles).filter(|&walls| is_open(walls, start));
                rooms.extend(patterns.map(|walls| {
                    DraftRoom::new(width, tiles / width, start, |point| is_open(walls, point))
                }));
            }
        }
        rooms.sort_by_key(DraftRoom::count_walls);
        rooms
    }

    pub fn is_open(&self, point: Point) -> bool {
        self.walls[point.y] >> point.x & 1 == 0
    }

    pub fn count_walls(&self) -> usize {
        self.walls.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// Its tiles, and those that the start reaches.
    pub fn solve(&self) -> (Grid, Region) {
        let grid = Grid::from_fn(self.width, self.height, |point| self.is_open(point));
        let solved = grid.and_then(|grid| Ok((grid.fill(self.start, Connectivity::Four)?, grid)));
        let (region, grid) = solved.expect("a room is small, and its start is open");
        (grid, region)
    }

    pub fn starting_at(&self, start: Point) -> DraftRoom {
        DraftRoom::new(self.width, self.height, start, |point| self.is_open(point))
    }

    pub fn half_turned(&self) -> DraftRoom {
        let turn = |point: Point| Point::new(self.width - 1 - point.x, self.height - 1 - point.y);
        DraftRoom::new(self.width, self.height, turn(self.start), |point| self.is_open(turn(point)))
    }

    /// Rooms with rows or columns cut out, with fewer walls, or with the start in the corner.
    pub fn simpler(&self) -> impl Iterator<Item = DraftRoom> {
        let cuts = |side: usize| {
            halvings(side - 1).flat_map(move |count| {
                (0..=side - count).rev().step_by(count).map(move |first| Cut { first, count })
            })
        };
        let columns = cuts(self.width);
        let rows = cuts(self.height);
        let none = Cut { first: 0, count: 0 };
        let only_rows = rows.clone().map(move |rows| (none, rows));
        let only_columns = columns.clone().map(move |columns| (columns, none));
        let cut = only_rows
            .chain(only_columns)
            .chain(columns.zip(rows))
            .map(|(columns, rows)| self.without(columns, rows));
        let opened = points(self.width, self.height).filter(|&wall| !self.is_open(wall));
        let opened = opened.map(|wall| {
            DraftRoom::new(self.width, self.height, self.start, |point| {
                point == wall || self.is_open(point)
            })
        });
        let plain = [
            DraftRoom::open(self.width, self.height, self.start.x, self.start.y),
            self.starting_at(Point::new(0, 0)),
        ];
        cut.chain(plain).chain(opened)
    }

    fn without(&self, columns: Cut, rows: Cut) -> DraftRoom {
        let width = self.width - columns.count;
        let height = self.height - rows.count;
        let start = Point::new(
            columns.after(self.start.x).min(width - 1),
            rows.after(self.start.y).min(height - 1),
        );
        DraftRoom::new(width, height, start, |point| {
            self.is_open(Point::new(columns.before(point.x), rows.before(point.y)))
        })
    }
}

/// Rows or columns that are taken out.
#[derive(Clone, Copy)]
struct Cut {
    first: usize,
    count: usize,
}

impl Cut {
    /// Where a line lies after the cut. One that is cut out goes to the seam.
    fn after(self, line: usize) -> usize {
        line.min(self.first).max(line.saturating_sub(self.count))
    }

    /// Where a line lay before the cut.
    fn before(self, line: usize) -> usize {
        if line < self.first { line } else { line + self.count }
    }
}

fn points(width: usize, height: usize) -> impl Iterator<Item = Point> {
    (0..height).flat_map(move |y| (0..width).map(move |x| Point::new(x, y)))
}

/// Writes the header and the rows, as the judge has them.
impl fmt::Display for DraftRoom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.width, self.height)?;
        points(self.width, self.height).try_for_each(|point| {
            let tile = if point == self.start {
                '@'
            } else if self.is_open(point) {
                '.'
            } else {
                '#'
            };
            write!(f, "{tile}{}", if point.x + 1 == self.width { "\n" } else { "" })
        })
    }
}
