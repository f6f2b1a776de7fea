//! Why a grid could not be built, or a question about it answered.

use super::{Point, Xyz};

/// Why a grid could not be built, or a question about it answered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The width or the height is 0.
    #[error("a grid needs a width and a height of at least 1")]
    Empty,
    /// The grid would have more than [`Grid::MAX_CELLS`](crate::Grid::MAX_CELLS) cells.
    #[error("{width} x {height} is more than the limit of 2^34 cells")]
    #[non_exhaustive]
    TooLarge {
        /// The width asked for.
        width: usize,
        /// The height asked for.
        height: usize,
    },
    /// A slice does not have one item for each cell.
    #[error("the grid has {cells} cells, but the slice has {bytes}")]
    #[non_exhaustive]
    WrongLength {
        /// Width times height.
        cells: u64,
        /// The slice's length.
        bytes: usize,
    },
    /// A label or a distance is too large for the type that it was to be copied into.
    #[error("{value} does not fit the slice's type, which takes at most {max}")]
    #[non_exhaustive]
    DoesNotFit {
        /// The greatest label or distance.
        value: u64,
        /// The greatest that the type takes.
        max: u64,
    },
    /// A point lies off the grid.
    #[error("{point} is outside the grid, which is {width} x {height} (width x height)")]
    #[non_exhaustive]
    Outside {
        /// The point.
        point: Point,
        /// The grid's width.
        width: usize,
        /// The grid's height.
        height: usize,
    },
    /// A start or a goal is a wall.
    #[error("{point} is on a wall")]
    #[non_exhaustive]
    OnWall {
        /// The point.
        point: Point,
    },
    /// A search was given an empty list of starts.
    #[error("no start was given")]
    NoStart,
    /// The system refused memory.
    #[error("out of memory: the system refused {bytes} bytes")]
    #[non_exhaustive]
    OutOfMemory {
        /// The size of the refused request.
        bytes: usize,
    },
    /// A radius is negative or NaN.
    #[error("a radius must be a number of 0 or more")]
    BadRadius,
    /// A cell's size is not positive and finite, or is over 10^100 times that along another axis.
    #[error("a spacing must be finite and above 0, and at most 1e100 times that of another axis")]
    BadSpacing,
    /// A grid is past the limits of octile paths, which count in 32 bits. Its width, its height, the
    /// corners of its walls, and a [`Router`](crate::Router)'s arcs between them must each be fewer
    /// than 2^32. Paths by steps have no such limit.
    #[error("octile paths take sides, corners of walls and arcs between them up to 2^32 each")]
    TooIntricate,
    /// A cell lies outside a [`Lattice`](crate::label::Lattice).
    #[error("{cell} is outside the array, whose size is {size}")]
    #[non_exhaustive]
    OutsideArray {
        /// The cell.
        cell: Xyz,
        /// The array's size.
        size: Xyz,
    },
    /// A start in a [`Mask`](crate::label::Mask) is a wall.
    #[error("{cell} is on a wall")]
    #[non_exhaustive]
    OnBackground {
        /// The start.
        cell: Xyz,
    },
    /// Two grids that must have one size do not.
    #[error("the two grids differ in size")]
    OtherSize,
    /// A tolerance is negative or NaN.
    #[error("a tolerance must be a number of 0 or more")]
    BadTolerance,
    /// The start of a flood in a [`Picture`](crate::Picture) is NaN.
    #[error("{cell} holds a NaN, which is near to no value")]
    #[non_exhaustive]
    OnNan {
        /// The start.
        cell: Xyz,
    },
    /// A height of a [`Terrain`](crate::label::Terrain) is NaN, inside its mask.
    #[error("the height at {cell} is NaN")]
    #[non_exhaustive]
    NanHeight {
        /// The first such cell in index order.
        cell: Xyz,
    },
    /// The caller [stopped](crate::Router::new_unless) the work.
    #[error("the work was stopped")]
    Stopped,
    /// Zero was named as a class.
    #[error("0 is the background, and cannot be named as a class")]
    BackgroundClass,
    /// A [`Picture`](crate::Picture) was given 0 channels.
    #[error("a picture needs at least one channel")]
    NoChannel,
    /// A volume was given where only a 2-D array will do: for a grid, a perimeter or a solidity.
    #[error("this is a volume, and the call takes only a 2-D array")]
    NotFlat,
    /// A closing [with a border](crate::label::View::with_border) would work on more than
    /// [`Grid::MAX_CELLS`](crate::Grid::MAX_CELLS) cells.
    #[error(
        "a closing with a border lays a margin as wide as its radius around the array, and that \
         passes the limit of 2^34 cells"
    )]
    MarginTooLarge,
    /// A [`ClassImage`](crate::label::ClassImage) whose classes are to be put in order holds a NaN.
    #[error("{cell} holds a NaN, which is no class")]
    #[non_exhaustive]
    NanClass {
        /// The first such cell in index order.
        cell: Xyz,
    },
    /// A view has an axis that [wraps](crate::label::View::with_wrap), and this call cannot wrap.
    #[error("{call} cannot wrap an axis, so ask it of a view without with_wrap")]
    #[non_exhaustive]
    CannotWrap {
        /// What was asked.
        call: &'static str,
    },
    /// One of the [`Costs`](crate::label::Costs) is negative or NaN, inside the mask.
    #[error("the cost at {cell} is negative or NaN")]
    #[non_exhaustive]
    BadCost {
        /// The first such cell in index order.
        cell: Xyz,
    },
    /// One of the [`Costs`](crate::label::Costs) is 0, and nothing says whether that is a wall.
    #[error(
        "the cost at {cell} is 0: if that is a wall, leave it out of a mask, and if it is free, \
         ask for with_free_ground"
    )]
    #[non_exhaustive]
    ZeroCost {
        /// The first such cell in index order.
        cell: Xyz,
    },
    /// The [initial](crate::label::Costs::with_initial) total of a start is infinite or NaN.
    #[error("the initial total of the start {cell} is not finite")]
    #[non_exhaustive]
    BadInitial {
        /// The first such start in index order.
        cell: Xyz,
    },
    /// A [limit on totals](crate::label::Costs::within) is NaN, or is negative where no total can be.
    #[error("a limit on totals must be a number, and of 0 or more unless there are initial totals")]
    BadLimit,
    /// The prominence of [peaks](crate::label::Terrain::peaks) is negative or NaN.
    #[error("a prominence must be a number of 0 or more")]
    BadProminence,
    /// A [perimeter](crate::label::Shapes::perimeters) was asked of cells that are not square.
    #[error("a perimeter needs square cells, and the spacing differs between the two axes")]
    NotSquare,
}
