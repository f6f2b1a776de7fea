//! The oracles for the watershed, and for the labels of an [`Image`] however their cells lie.

use super::image::{Cell, Image, cells, moved, same_shape, sides, steps, value};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

/// Floods `heights` from `markers`, where `mask` is not 0. Time is a little over linear in the cells.
pub fn watershed(heights: &Image, markers: &Image, mask: &Image, connectivity: u8) -> Image {
    let steps = steps(connectivity);
    let mut basins = same_shape(heights, 0);
    let mut queue = BinaryHeap::new();
    let mut arrivals = 0u64;
    // The nonzero cells of `markers` that are inside the mask join a queue in index order, each at
    // its own height.
    for [z, y, x] in cells(heights) {
        if markers[z][y][x] != 0 && mask[z][y][x] != 0 {
            basins[z][y][x] = markers[z][y][x];
            arrivals += 1;
            queue.push(Reverse((heights[z][y][x], arrivals, [z, y, x])));
        }
    }
    // The lowest in the queue leaves it, and of equals the one that came first.
    while let Some(Reverse((level, _, cell))) = queue.pop() {
        // Its neighbours inside the mask that have no marker yet take its marker, in index order, and
        // join the queue at their own height or at its, whichever is greater.
        for &step in &steps {
            let Some([z, y, x]) = moved(heights, cell, step, [false; 3]) else { continue };
            if mask[z][y][x] != 0 && basins[z][y][x] == 0 {
                basins[z][y][x] = value(&basins, cell);
                arrivals += 1;
                queue.push(Reverse((heights[z][y][x].max(level), arrivals, [z, y, x])));
            }
        }
    }
    basins
}

/// Numbers the nonzero values from 1 in rising order.
pub fn relabel(image: &Image) -> Image {
    let mut values = BTreeSet::new();
    for cell in cells(image) {
        values.insert(value(image, cell));
    }
    values.remove(&0);
    let mut numbers = same_shape(image, 0);
    for [z, y, x] in cells(image) {
        numbers[z][y][x] = values.range(..=image[z][y][x]).count() as u64;
    }
    numbers
}

/// For each two different nonzero values that touch, the lower first: how many pairs of neighbouring cells
/// there are between them, and the mean of `shades` over both cells of each.
pub fn contacts(image: &Image, shades: &Image, connectivity: u8) -> Vec<([u64; 2], u64, f64)> {
    let mut met = BTreeMap::<[u64; 2], Vec<u64>>::new();
    let steps = steps(connectivity);
    for cell in cells(image) {
        for &step in &steps {
            let Some(other) = moved(image, cell, step, [false; 3]) else { continue };
            let a = value(image, cell);
            let b = value(image, other);
            if 0 < a && a < b {
                met.entry([a, b]).or_default().extend([value(shades, cell), value(shades, other)]);
            }
        }
    }
    let mut contacts = Vec::new();
    for (pair, shades) in met {
        let mean = shades.iter().sum::<u64>() as f64 / shades.len() as f64;
        contacts.push((pair, shades.len() as u64 / 2, mean));
    }
    contacts
}

/// The cells of each nonzero value, in rising order.
pub fn members(labels: &Image) -> Vec<Vec<Cell>> {
    let mut members = BTreeMap::<u64, Vec<Cell>>::new();
    for cell in cells(labels) {
        members.entry(value(labels, cell)).or_default().push(cell);
    }
    members.remove(&0);
    members.into_values().collect()
}

/// A row of a table. Each array is `[z, y, x]`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// The number of cells.
    pub area: u64,
    /// The first cell in index order.
    pub first: [usize; 3],
    /// The first corner of the box.
    pub start: [usize; 3],
    /// The corner just past the box.
    pub end: [usize; 3],
    /// The mean place.
    pub centroid: [f64; 3],
}

/// A row for each label from 1 on, of which none is missing. If an axis is in `wrap`, each label must
/// be one region. It is then measured in one piece, unless it goes all the way round.
pub fn measure(labels: &Image, wrap: [bool; 3]) -> Vec<Row> {
    let mut rows = Vec::new();
    for cells in members(labels) {
        let area = cells.len();
        let mut start = [0; 3];
        let mut end = [0; 3];
        let mut centroid = [0.0; 3];
        for axis in 0..3 {
            let side = sides(labels)[axis] as i64;
            let mut places = Vec::new();
            for cell in &cells {
                places.push(cell[axis] as i64);
            }
            if wrap[axis] {
                let unrolled = walk(labels, cells[0], wrap, axis);
                if span(&unrolled) < side {
                    places = unrolled;
                }
            }
            let least = places.iter().min().expect("it has a cell");
            let sum: i64 = places.iter().sum();
            start[axis] = least.rem_euclid(side) as usize;
            end[axis] = start[axis] + span(&places) as usize;
            centroid[axis] = sum.rem_euclid(area as i64 * side) as f64 / area as f64;
        }
        rows.push(Row { area: area as u64, first: cells[0], start, end, centroid });
    }
    rows
}

/// Walks the region of `first`, and returns the place of each cell along `axis`, in copies of the array
/// that are laid end to end. Each crossing of the seam leads into the next copy.
fn walk(labels: &Image, first: Cell, wrap: [bool; 3], axis: usize) -> Vec<i64> {
    let steps = steps(26);
    let mut places = BTreeMap::new();
    let mut stack = vec![(first, first[axis] as i64)];
    while let Some((cell, place)) = stack.pop() {
        if places.contains_key(&cell) {
            continue;
        }
        places.insert(cell, place);
        for &step in &steps {
            if let Some(next) = moved(labels, cell, step, wrap)
                && value(labels, next) == value(labels, first)
            {
                stack.push((next, place + step[axis]));
            }
        }
    }
    places.into_values().collect()
}

/// How many places there are from the least to the greatest.
fn span(places: &[i64]) -> i64 {
    let least = places.iter().min().expect("there is one");
    let greatest = places.iter().max().expect("there is one");
    greatest - least + 1
}
