//! The corners of a grid's walls, and which of them a cell sees.
//!
//! A *corner* is an open cell at a wall's diagonal, with open cells on both sides of that wall.
//!
//! # Why corners are enough
//!
//! The direct ways between two cells use one straight step and one diagonal, in any order, and so
//! fill a parallelogram. One cell *sees* another if they are in line with no wall or corner between
//! them, or if their parallelogram holds no wall and no other corner of its slant.
//!
//! Take a shortest path, and swap two neighbouring steps. Where a wall forbids that, the cell
//! between them is a corner of the path's slant, and the path can be cut there. A turn that leaves
//! the two directions is at such a corner too, or the path could be shortened. So some shortest
//! path runs from corner to corner, each seeing the next. This is the simple subgoal graph of Uras,
//! Koenig and Hernández (2013), less the arcs that are not tangent to their corners.

use super::cost::{Heading, heading, moved, walk};
use super::lines::{Lines, LinesView, Slant};
use crate::base::{WORD, Zeroed};
use crate::grid::store::Layout;
use crate::grid::{Grid, GridError, Point};

/// Corners are numbered row by row.
pub(super) type Corner = u32;

/// The first four and their opposites.
pub(super) const HEADINGS: [Heading; 8] =
    [[1, 0], [0, 1], [1, 1], [-1, 1], [-1, 0], [0, -1], [-1, -1], [1, -1]];

/// Places and counts are kept in 32 bits, and the greatest value stands for none.
pub(super) fn narrow(value: usize) -> Result<u32, GridError> {
    u32::try_from(value).ok().filter(|&value| value != u32::MAX).ok_or(GridError::TooIntricate)
}

#[derive(Clone)]
pub(super) struct Corners {
    layout: Layout,
    rows: Lines,
    columns: Lines,
    /// For each word of the rows, how many corners come before it.
    before: Zeroed<Corner>,
    pub(super) count: usize,
}

impl Corners {
    pub(super) fn new(grid: &Grid) -> Result<Corners, GridError> {
        narrow(grid.width().max(grid.height()) - 1)?;
        let rows = Lines::new(grid)?;
        let columns = Lines::new(&grid.transposed()?)?;
        let view = rows.view();
        let mut count = 0;
        let mut before = Zeroed::new(view.len())?;
        for (index, before) in before.iter_mut().enumerate() {
            *before = count as Corner;
            count += view.word(index, Slant::ANY).1.count_ones() as usize;
        }
        Ok(Corners { layout: grid.layout, rows, columns, before, count: narrow(count)? as usize })
    }

    /// Each corner's place, in order.
    pub(super) fn places(&self) -> impl Iterator<Item = Point> {
        let rows = self.rows.view();
        let words = self.rows.words;
        (0..rows.len()).flat_map(move |index| {
            let mut corners = rows.word(index, Slant::ANY).1;
            std::iter::from_fn(move || {
                let bit = corners.trailing_zeros() as usize;
                corners &= corners.checked_sub(1)?;
                Some(Point::new(index % words * WORD + bit, index / words))
            })
        })
    }

    pub(super) fn sight(&self) -> Sight<'_> {
        Sight {
            layout: self.layout,
            rows: self.rows.view(),
            columns: self.columns.view(),
            before: &self.before,
        }
    }
}

/// [`Corners`], borrowed for many looks.
#[derive(Clone, Copy)]
pub(super) struct Sight<'a> {
    layout: Layout,
    rows: LinesView<'a>,
    columns: LinesView<'a>,
    before: &'a [Corner],
}

impl Sight<'_> {
    /// Whether `point` is open, and whether it is a corner.
    #[inline(always)]
    fn cell(&self, point: Point, slant: Slant) -> (bool, bool) {
        if !self.layout.contains(point) {
            return (false, false);
        }
        let (open, corners) = self.rows.word(self.rows.index(point.x, point.y), slant);
        (open >> (point.x % WORD) & 1 == 1, corners >> (point.x % WORD) & 1 == 1)
    }

    #[inline(always)]
    fn is_open(&self, point: Point) -> bool {
        self.cell(point, Slant::ANY).0
    }

    #[inline(always)]
    fn can_step(&self, from: Point, to: Point) -> bool {
        self.is_open(to)
            && self.is_open(Point::new(from.x, to.y))
            && self.is_open(Point::new(to.x, from.y))
    }

    /// Whether the direct way that takes its diagonals first is free.
    pub(super) fn is_direct(&self, mut from: Point, to: Point) -> bool {
        walk(from, to).all(|next| self.can_step(std::mem::replace(&mut from, next), next))
    }

    /// Whether a shortest path may leave `corner` by `onward`: straight, or along its slant.
    #[inline(always)]
    pub(super) fn is_tangent(&self, corner: Point, onward: Heading) -> bool {
        onward[0] == 0 || onward[1] == 0 || self.cell(corner, Slant::of(onward)).1
    }

    /// Whether a shortest path that came from `before` to `corner` may go on by `onward`.
    /// A sharper turn could be cut short.
    #[inline(always)]
    pub(super) fn may_turn(&self, before: Point, corner: Point, onward: Heading) -> bool {
        let [dx, dy] = heading(before, corner);
        dx * onward[0] + dy * onward[1] >= (dx * dy).abs() && self.is_tangent(corner, onward)
    }

    #[inline(always)]
    fn number(&self, corner: Point) -> Corner {
        let index = self.rows.index(corner.x, corner.y);
        let earlier = self.rows.word(index, Slant::ANY).1 & !(u64::MAX << (corner.x % WORD));
        self.before[index] + earlier.count_ones()
    }

    /// Calls `each` with every corner that `from` sees straight along `heading` or, if that is a
    /// diagonal, anywhere in its quarter.
    #[inline(always)]
    pub(super) fn seen<E>(
        &self,
        from: Point,
        heading @ [dx, dy]: Heading,
        each: &mut impl FnMut(Corner, Point) -> Result<(), E>,
    ) -> Result<(), E> {
        let look = |at: Point, [dx, dy]: Heading, slant, most| match dy {
            0 => self.rows.look(at.x, at.y, dx > 0, slant, most),
            _ => self.columns.look(at.y, at.x, dy > 0, slant, most),
        };
        let mut report = |corner| each(self.number(corner), corner);
        if dx == 0 || dy == 0 {
            let (clear, is_corner) = look(from, heading, Slant::ANY, usize::MAX);
            return if is_corner { report(moved(from, heading, clear + 1)) } else { Ok(()) };
        }
        let slant = Slant::of(heading);
        let sides = [[dx, 0], [0, dy]];
        let mut at = from;
        // How far each side is clear from every cell of the diagonal so far.
        let mut reach = None;
        while self.can_step(at, moved(at, heading, 1)) {
            at = moved(at, heading, 1);
            if self.cell(at, slant).1 {
                return report(at);
            }
            let reach = reach
                .get_or_insert_with(|| sides.map(|side| look(from, side, slant, usize::MAX).0));
            for (reach, side) in reach.iter_mut().zip(sides) {
                let (clear, is_corner) = look(at, side, slant, *reach);
                if is_corner {
                    report(moved(at, side, clear + 1))?;
                }
                *reach = clear;
            }
        }
        Ok(())
    }

    /// Calls `each` with every corner that `from` sees.
    pub(super) fn seen_around<E>(
        &self,
        from: Point,
        mut each: impl FnMut(Corner, Point) -> Result<(), E>,
    ) -> Result<(), E> {
        HEADINGS.into_iter().try_for_each(|heading| self.seen(from, heading, &mut each))
    }
}
