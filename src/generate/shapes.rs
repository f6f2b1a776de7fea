//! The nine map shapes of the benchmarks.

use super::Random;
use crate::base::push;
use crate::grid::{Grid, GridError, Point};

/// A kind of map. Each is hard for a flood fill in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// No walls.
    Open,
    /// Each cell is a wall with a chance of 10%.
    Random10,
    /// Each cell is a wall with a chance of 30%.
    Random30,
    /// Each cell is a wall with a chance of 40%, close to where the open cells fall apart.
    Random40,
    /// Rooms of 15 x 15, with a one-cell door in 80% of the walls.
    Rooms,
    /// A depth-first maze, one cell wide.
    Maze,
    /// One corridor that runs down and up.
    SnakeV,
    /// One corridor that runs right and left.
    SnakeH,
    /// One corridor that winds inward.
    Spiral,
}

impl Shape {
    /// Every shape.
    pub const ALL: &[Shape] = &[
        Shape::Open,
        Shape::Random10,
        Shape::Random30,
        Shape::Random40,
        Shape::Rooms,
        Shape::Maze,
        Shape::SnakeV,
        Shape::SnakeH,
        Shape::Spiral,
    ];

    /// Returns the shape's name on the command line, such as `snake-v`.
    pub fn name(self) -> &'static str {
        match self {
            Shape::Open => "open",
            Shape::Random10 => "random10",
            Shape::Random30 => "random30",
            Shape::Random40 => "random40",
            Shape::Rooms => "rooms",
            Shape::Maze => "maze",
            Shape::SnakeV => "snake-v",
            Shape::SnakeH => "snake-h",
            Shape::Spiral => "spiral",
        }
    }

    /// Draws the shape, in time linear in the cells. The same arguments give the same grid on
    /// every machine and in every release.
    ///
    /// ```
    /// use floodline::generate::Shape;
    ///
    /// assert_eq!(Shape::SnakeH.grid(4, 3, 0)?.to_string(), "....\n###.\n....\n");
    /// # Ok::<(), floodline::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If the grid would be empty or too large, or memory is refused.
    pub fn grid(self, width: usize, height: usize, seed: u64) -> Result<Grid, GridError> {
        let random = &mut Random::new(seed);
        match self {
            Shape::Open => Grid::full(width, height),
            Shape::Random10 => noise(width, height, 10, random),
            Shape::Random30 => noise(width, height, 30, random),
            Shape::Random40 => noise(width, height, 40, random),
            Shape::Rooms => rooms(width, height, random),
            Shape::Maze => maze(width, height, random),
            Shape::SnakeV => Grid::from_fn(width, height, |p| snake(p.y, p.x, height)),
            Shape::SnakeH => Grid::from_fn(width, height, |p| snake(p.x, p.y, width)),
            Shape::Spiral => spiral(width, height),
        }
    }
}

fn noise(
    width: usize,
    height: usize,
    wall_percent: usize,
    random: &mut Random,
) -> Result<Grid, GridError> {
    Grid::from_fn(width, height, |_| !random.chance(wall_percent))
}

/// Even lanes are open. Odd lanes are walls, with a gap at one end and then at the other.
fn snake(along: usize, lane: usize, length: usize) -> bool {
    match lane % 4 {
        1 => along == length - 1,
        3 => along == 0,
        _ => true,
    }
}

fn rooms(width: usize, height: usize, random: &mut Random) -> Result<Grid, GridError> {
    const SIDE: usize = 15;
    const PITCH: usize = SIDE + 1;
    let mut grid = Grid::from_fn(width, height, |p| p.x % PITCH < SIDE && p.y % PITCH < SIDE)?;
    for y in (0..height).step_by(PITCH) {
        for x in (0..width).step_by(PITCH) {
            let east = Point::new(x + SIDE, y + random.below(SIDE));
            let south = Point::new(x + random.below(SIDE), y + SIDE);
            for door in [east, south] {
                if random.chance(80) && door.x < width && door.y < height {
                    grid.set(door, true)?;
                }
            }
        }
    }
    Ok(grid)
}

/// East, south, west and north: each a right turn from the one before.
const HEADINGS: [[isize; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

fn ahead(from: Point, heading: usize, cells: isize) -> Point {
    let [dx, dy] = HEADINGS[heading % 4];
    Point::new(from.x.wrapping_add_signed(dx * cells), from.y.wrapping_add_signed(dy * cells))
}

fn is_undug(grid: &Grid, point: Point) -> bool {
    point.x < grid.width() && point.y < grid.height() && !grid.is_open(point)
}

fn maze(width: usize, height: usize, random: &mut Random) -> Result<Grid, GridError> {
    let mut grid = Grid::new(width, height)?;
    let mut at = Point::new(0, 0);
    let mut way_back: Vec<u8> = Vec::new();
    grid.set(at, true)?;
    loop {
        let choices = (0..4).filter(|&heading| is_undug(&grid, ahead(at, heading, 2)));
        let count = choices.clone().count();
        if let Some(heading) = { choices }.nth(random.below(count.max(1))) {
            grid.set(ahead(at, heading, 1), true)?;
            at = ahead(at, heading, 2);
            grid.set(at, true)?;
            push(&mut way_back, heading as u8)?;
        } else if let Some(heading) = way_back.pop() {
            at = ahead(at, heading.into(), -2);
        } else {
            return Ok(grid);
        }
    }
}

/// Digs straight on while that breaks into no earlier turn of the corridor, and else turns right.
fn spiral(width: usize, height: usize) -> Result<Grid, GridError> {
    let mut grid = Grid::new(width, height)?;
    let mut at = Point::new(0, 0);
    let mut heading = 0;
    loop {
        grid.set(at, true)?;
        let can_dig = |&heading: &usize| {
            let next = ahead(at, heading, 1);
            is_undug(&grid, next)
                && !grid.is_open(ahead(next, heading, 1))
                && !grid.is_open(ahead(next, heading + 1, 1))
        };
        match [heading, (heading + 1) % 4].into_iter().find(can_dig) {
            Some(next) => (at, heading) = (ahead(at, next, 1), next),
            None => return Ok(grid),
        }
    }
}
