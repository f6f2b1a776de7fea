//! Points, boxes and neighbourhoods.

use std::fmt;

/// A cell's place. (0,0) is the upper left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column.
    pub x: usize,
    /// The row.
    pub y: usize,
}

impl Point {
    /// Returns the point in column `x` of row `y`.
    pub const fn new(x: usize, y: usize) -> Point {
        Point { x, y }
    }
}

/// Writes `X,Y`.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// A box of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The first column.
    pub x: usize,
    /// The first row.
    pub y: usize,
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

/// Which cells are one step apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Connectivity {
    /// Up, down, left and right.
    #[default]
    Four,
    /// The diagonals too. A diagonal is one step, and may pass between two walls.
    Eight,
}

impl Connectivity {
    /// The steps as `[dx, dy]`, straight ones first.
    pub(super) fn steps(self) -> &'static [[isize; 2]] {
        const ALL: [[isize; 2]; 8] =
            [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];
        match self {
            Connectivity::Four => &ALL[..4],
            Connectivity::Eight => &ALL,
        }
    }
}
