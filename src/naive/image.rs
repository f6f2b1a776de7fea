//! What the oracles on arrays share: the array, its cells, and their neighbours.

/// The value of each cell, as `values[z][y][x]`.
pub type Image = Vec<Vec<Vec<u64>>>;

/// A cell, as `[z, y, x]`.
pub(super) type Cell = [usize; 3];

/// Which cells are neighbours. A number turns into this: it is the connectivity, and no axis wraps.
#[derive(Clone, Copy, Debug)]
pub struct Neighbours {
    /// 4 or 8 for a 2-D array, and 6, 18 or 26 for a volume.
    pub connectivity: u8,
    /// Whether the two ends of each axis are neighbours, as `[z, y, x]`. Such an axis has no edge.
    pub wrap: [bool; 3],
}

impl From<u8> for Neighbours {
    fn from(connectivity: u8) -> Neighbours {
        Neighbours { connectivity, wrap: [false; 3] }
    }
}

/// The steps to a cell's neighbours, in index order.
pub(super) fn steps(connectivity: u8) -> Vec<[i64; 3]> {
    let mut steps = Vec::new();
    for z in -1..=1i64 {
        for y in -1..=1i64 {
            for x in -1..=1i64 {
                let axes = z.abs() + y.abs() + x.abs();
                let is_step = match connectivity {
                    4 => z == 0 && axes == 1,
                    8 => z == 0 && axes >= 1,
                    6 => axes == 1,
                    18 => axes == 1 || axes == 2,
                    _ => axes >= 1,
                };
                if is_step {
                    steps.push([z, y, x]);
                }
            }
        }
    }
    steps
}

/// The cell that is `step` away from `cell`, or `None` if that is outside the array.
pub(super) fn moved<T>(
    image: &[Vec<Vec<T>>],
    cell: Cell,
    step: [i64; 3],
    wrap: [bool; 3],
) -> Option<Cell> {
    let sides = sides(image);
    let mut next = cell;
    for axis in 0..3 {
        let side = sides[axis] as i64;
        let mut at = cell[axis] as i64 + step[axis];
        if wrap[axis] {
            at = at.rem_euclid(side);
        }
        if at < 0 || at >= side {
            return None;
        }
        next[axis] = at as usize;
    }
    Some(next)
}

/// The array has a cell.
pub(super) fn sides<T>(image: &[Vec<Vec<T>>]) -> [usize; 3] {
    [image.len(), image[0].len(), image[0][0].len()]
}

pub(super) fn value(image: &Image, [z, y, x]: Cell) -> u64 {
    image[z][y][x]
}

/// Every cell, in index order.
pub(super) fn cells<T>(image: &[Vec<Vec<T>>]) -> Vec<Cell> {
    let mut cells = Vec::new();
    for (z, slice) in image.iter().enumerate() {
        for (y, row) in slice.iter().enumerate() {
            for x in 0..row.len() {
                cells.push([z, y, x]);
            }
        }
    }
    cells
}

/// An array of the same shape, with `item` in every cell.
pub(super) fn same_shape<T: Clone>(image: &Image, item: T) -> Vec<Vec<Vec<T>>> {
    let mut slices = Vec::new();
    for slice in image {
        let mut rows = Vec::new();
        for row in slice {
            rows.push(vec![item.clone(); row.len()]);
        }
        slices.push(rows);
    }
    slices
}
