//! Points, boxes and neighbourhoods.

use std::cmp::Ordering;
use std::fmt;

/// A cell's place. (0,0) is the upper left.
///
/// Points are ordered as a page is read: by row, and then by column.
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

/// Takes `(x, y)`, which is the reverse of an index in NumPy or `ndarray`.
impl From<(usize, usize)> for Point {
    fn from((x, y): (usize, usize)) -> Point {
        Point { x, y }
    }
}

impl Ord for Point {
    fn cmp(&self, other: &Point) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Point {
    fn partial_cmp(&self, other: &Point) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Writes `X,Y`.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// Something for each axis of a volume, such as a cell's place or an array's size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Xyz<T = usize> {
    /// For the columns.
    pub x: T,
    /// For the rows.
    pub y: T,
    /// For the slices.
    pub z: T,
}

impl<T> Xyz<T> {
    /// Returns the three together.
    pub const fn new(x: T, y: T, z: T) -> Xyz<T> {
        Xyz { x, y, z }
    }

    pub(crate) fn from_array([x, y, z]: [T; 3]) -> Xyz<T> {
        Xyz { x, y, z }
    }

    pub(crate) fn into_array(self) -> [T; 3] {
        [self.x, self.y, self.z]
    }
}

/// The cell of a 2-D array, whose `z` is 0.
impl From<Point> for Xyz {
    fn from(Point { x, y }: Point) -> Xyz {
        Xyz { x, y, z: 0 }
    }
}

/// Writes `X,Y,Z`.
impl<T: fmt::Display> fmt::Display for Xyz<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.x, self.y, self.z)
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
    /// The cells one step from `point`, straight ones first. A path takes the first that leads on,
    /// so this order is a promise. A step off the left or the top wraps to far off any grid.
    pub(crate) fn neighbours(self, point: Point) -> impl Iterator<Item = Point> {
        const STEPS: [[isize; 2]; 8] =
            [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];
        let steps = match self {
            Connectivity::Four => &STEPS[..4],
            Connectivity::Eight => &STEPS,
        };
        steps.iter().map(move |&[dx, dy]| {
            Point::new(point.x.wrapping_add_signed(dx), point.y.wrapping_add_signed(dy))
        })
    }
}
