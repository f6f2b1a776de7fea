//! The oracles for grids.

use super::OutOfRange;
use std::collections::VecDeque;

/// The whole fill: mark a cell that is open and new, and then visit its neighbours.
fn visit(open: &[Vec<bool>], reached: &mut [Vec<bool>], x: usize, y: usize, diagonal: bool) {
    if is_open(open, x, y) && !reached[y][x] {
        reached[y][x] = true;
        for &(dx, dy) in steps(diagonal) {
            visit(open, reached, x.wrapping_add_signed(dx), y.wrapping_add_signed(dy), diagonal);
        }
    }
}

/// The most cells that [`fill`] takes: 1024 x 1024.
pub const MAX_FILL_CELLS: usize = 1 << 20;

/// Marks the cells that can be reached from column `x` of row `y`, by recursion.
/// Nothing is reached from a wall or from off the grid.
///
/// Time is linear in the cells. The recursion may be as deep as there are cells, so a larger grid
/// is filled on a thread whose stack is sized for that.
///
/// ```
/// let open = [vec![true, true, false, true]];
/// assert_eq!(floodline::naive::fill(&open, 0, 0, false)?, [[true, true, false, false]]);
/// # Ok::<(), floodline::naive::OutOfRange>(())
/// ```
///
/// # Errors
/// If the grid has more than [`MAX_FILL_CELLS`] cells, or the system refuses the stack.
pub fn fill(
    open: &[Vec<bool>],
    x: usize,
    y: usize,
    diagonal: bool,
) -> Result<Vec<Vec<bool>>, OutOfRange> {
    // Twice what a call of `visit` takes in an unoptimized build.
    const STACK_PER_CELL: usize = 512;
    const CELLS_FOR_ANY_STACK: usize = 64;

    let cells: usize = open.iter().map(Vec::len).sum();
    if cells > MAX_FILL_CELLS {
        return Err(OutOfRange(format!("the naive fill takes at most {MAX_FILL_CELLS} cells")));
    }
    let run = || {
        let mut reached = same_shape(open, false);
        visit(open, &mut reached, x, y, diagonal);
        reached
    };
    if cells <= CELLS_FOR_ANY_STACK {
        return Ok(run());
    }
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size((1 << 16) + cells * STACK_PER_CELL);
        match thread.spawn_scoped(scope, run) {
            Ok(thread) => Ok(thread.join().expect("the fill does not panic")),
            Err(error) => Err(OutOfRange(format!("the naive fill got no stack: {error}"))),
        }
    })
}

/// Gives each cell's distance from the nearest open cell that is true in `starts`, or `None`.
/// Time is linear in the cells.
pub fn distances(
    open: &[Vec<bool>],
    starts: &[Vec<bool>],
    diagonal: bool,
) -> Vec<Vec<Option<u64>>> {
    let mut distances = same_shape(open, None);
    let mut queue = VecDeque::new();
    for (y, row) in starts.iter().enumerate() {
        for (x, &is_start) in row.iter().enumerate() {
            if is_start {
                queue.push_back((x, y, 0));
            }
        }
    }
    while let Some((x, y, distance)) = queue.pop_front() {
        if is_open(open, x, y) && distances[y][x].is_none() {
            distances[y][x] = Some(distance);
            for &(dx, dy) in steps(diagonal) {
                queue.push_back((
                    x.wrapping_add_signed(dx),
                    y.wrapping_add_signed(dy),
                    distance + 1,
                ));
            }
        }
    }
    distances
}

/// A step off the left or the top wraps to a place far off the grid.
fn steps(diagonal: bool) -> &'static [(isize, isize)] {
    if diagonal {
        &[(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)]
    } else {
        &[(0, -1), (-1, 0), (1, 0), (0, 1)]
    }
}

pub(super) fn is_open(open: &[Vec<bool>], x: usize, y: usize) -> bool {
    y < open.len() && x < open[y].len() && open[y][x]
}

pub(super) fn same_shape<T: Clone>(open: &[Vec<bool>], value: T) -> Vec<Vec<T>> {
    let mut rows = Vec::new();
    for row in open {
        rows.push(vec![value.clone(); row.len()]);
    }
    rows
}
