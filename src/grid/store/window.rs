//! A copy of the ground around some cells.
//!
//! A search of the whole grid sets up arrays of the whole grid's size. An answer that keeps clear
//! of a window's cut edges is the same as the whole grid's, and costs what the window costs.
//!
//! Its *frame* says where it lies in the grid, and its *origin* is its upper left cell.

use super::{BLOCK, Layout};
use crate::grid::{Grid, GridError, Point, Rect};
use std::borrow::Cow;

/// How far a window reaches from its centres, for a question whose reach is not known.
const TRIAL_RADII: [u64; 2] = [32, 256];
/// Such a window is tried only if the whole has this many times its cells, so a miss wastes little.
const WORTHWHILE: u64 = 32;

/// The first cell and the sides of a box, in an array of these `sides`, that has every cell within
/// `radius` of the `centres` along each axis. It is cut at multiples of `units`.
fn box_around<const N: usize>(
    centres: impl Iterator<Item = [usize; N]> + Clone,
    radius: u64,
    sides: [usize; N],
    units: [usize; N],
) -> [[usize; N]; 2] {
    let [mut origin, mut size] = [sides; 2];
    for axis in 0..N {
        let places = centres.clone().map(|at| at[axis]);
        let radius = radius.min(sides[axis] as u64) as usize;
        let (least, most) = places.fold((sides[axis], 0), |(a, b), at| (at.min(a), at.max(b)));
        origin[axis] = least.saturating_sub(radius) / units[axis] * units[axis];
        size[axis] =
            (most + radius + 1).next_multiple_of(units[axis]).min(sides[axis]) - origin[axis];
    }
    [origin, size]
}

/// Each radius that is worth a try, smallest first, with its box. There must be a centre.
pub(crate) fn trial_windows<const N: usize>(
    centres: impl Iterator<Item = [usize; N]> + Clone,
    sides: [usize; N],
    units: [usize; N],
) -> impl Iterator<Item = (u64, [[usize; N]; 2])> {
    let cells = |sides: [usize; N]| sides.iter().map(|&side| side as u64).product::<u64>();
    let boxes = TRIAL_RADII
        .into_iter()
        .map(move |radius| (radius, box_around(centres.clone(), radius, sides, units)));
    boxes.take_while(move |&(_, [_, size])| cells(size) <= cells(sides) / WORTHWHILE)
}

/// Where a part of a grid lies in the whole.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    /// The part's upper left cell. It is a block's too.
    pub(crate) origin: Point,
    pub(crate) whole: Layout,
}

impl Frame {
    /// The frame of a part that is the whole.
    pub(crate) fn of(whole: Layout) -> Frame {
        Frame { origin: Point::new(0, 0), whole }
    }

    /// A point of the whole, in the part's terms. One before the origin wraps to far off any grid.
    #[inline]
    pub(crate) fn inner(self, point: Point) -> Point {
        Point::new(point.x.wrapping_sub(self.origin.x), point.y.wrapping_sub(self.origin.y))
    }

    /// A point of the part, in the whole's terms.
    #[inline]
    pub(crate) fn outer(self, point: Point) -> Point {
        Point::new(point.x + self.origin.x, point.y + self.origin.y)
    }

    /// Sets a row of the whole to `background` where `part` does not cover it. Returns what it
    /// does cover, and which of the part's rows that is.
    #[inline(always)]
    pub(crate) fn covered<T: Copy>(
        self,
        part: Layout,
        y: usize,
        row: &mut [T],
        background: T,
    ) -> Option<(usize, &mut [T])> {
        let y = y.wrapping_sub(self.origin.y);
        if y >= part.height {
            row.fill(background);
            return None;
        }
        let (before, rest) = row.split_at_mut(self.origin.x);
        let (covered, after) = rest.split_at_mut(part.width);
        before.fill(background);
        after.fill(background);
        Some((y, covered))
    }
}

pub(crate) struct Window<'a> {
    pub(crate) grid: Cow<'a, Grid>,
    pub(crate) frame: Frame,
}

impl Grid {
    /// The radii that are worth a try around `centres`.
    pub(in crate::grid) fn trial_radii(&self, centres: &[Point]) -> impl Iterator<Item = u64> {
        let centres = centres.iter().map(|centre| [centre.x, centre.y]);
        trial_windows(centres, [self.width(), self.height()], [BLOCK; 2]).map(|(radius, _)| radius)
    }

    /// A window with every cell that is at most `radius` steps from one of `centres`.
    /// They must be on the grid, and there must be one.
    pub(in crate::grid) fn window(
        &self,
        centres: &[Point],
        radius: u64,
    ) -> Result<Window<'_>, GridError> {
        let centres = centres.iter().map(|centre| [centre.x, centre.y]);
        let [[x, y], [width, height]] =
            box_around(centres, radius, [self.width(), self.height()], [BLOCK; 2]);
        let frame = Frame { origin: Point::new(x, y), whole: self.layout };
        if self.layout == (Layout { width, height }) {
            return Ok(Window { grid: Cow::Borrowed(self), frame });
        }
        let mut grid = Grid::new(width, height)?;
        for top in (0..height).step_by(BLOCK) {
            let band = grid.band_mut(top);
            let from = self.layout.index(Point::new(x, y + top));
            band.copy_from_slice(&self.blocks[from..from + band.len()]);
        }
        Ok(Window { grid: Cow::Owned(grid), frame })
    }
}

impl Window<'_> {
    /// Whether a box in the whole grid's terms touches no edge where the window was cut out.
    pub(crate) fn encloses(&self, bounds: Rect) -> bool {
        let Frame { origin, whole } = self.frame;
        let end = self.frame.outer(Point::new(self.grid.width(), self.grid.height()));
        (origin.x == 0 || bounds.x > origin.x)
            && (origin.y == 0 || bounds.y > origin.y)
            && (end.x == whole.width || bounds.x + bounds.width < end.x)
            && (end.y == whole.height || bounds.y + bounds.height < end.y)
    }
}
