//! The oracles for the watershed, and for the labels of an [`Image`] however their cells lie.

use super::classes::{Image, cells, each, get, neighbours, steps};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

/// Floods `heights` from `markers`, where `mask` is not 0. Time is a little over linear in the cells.
pub fn watershed(heights: &Image, markers: &Image, mask: &Image, connectivity: u8) -> Image {
    let (mut basins, mut queue, mut arrivals) = (each(heights, |_| 0), BinaryHeap::new(), 0..);
    // The nonzero cells of `markers` that are inside the mask join a queue in index order, each at
    // its own height.
    for cell @ [z, y, x] in cells(heights) {
        if markers[z][y][x] != 0 && mask[z][y][x] != 0 {
            basins[z][y][x] = markers[z][y][x];
            queue.push(Reverse((heights[z][y][x], arrivals.next(), cell)));
        }
    }
    // The lowest in the queue leaves it, and of equals the one that came first.
    let steps = steps(connectivity);
    while let Some(Reverse((level, _, cell))) = queue.pop() {
        // Its neighbours inside the mask that have no marker yet take its marker, in index order, and
        // join the queue at their own height or at its, whichever is greater.
        for next @ [z, y, x] in neighbours(cell, &steps) {
            if get(mask, next).is_some_and(|inside| inside != 0) && basins[z][y][x] == 0 {
                basins[z][y][x] = basins[cell[0]][cell[1]][cell[2]];
                queue.push(Reverse((heights[z][y][x].max(level), arrivals.next(), next)));
            }
        }
    }
    basins
}

/// Numbers the nonzero values from 1 in rising order.
pub fn relabel(image: &Image) -> Image {
    let values = BTreeSet::from_iter(image.iter().flatten().flatten().filter(|&&value| value != 0));
    each(image, |[z, y, x]| values.iter().filter(|&&&value| value <= image[z][y][x]).count() as u64)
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
    let mut members = BTreeMap::<u64, Vec<[usize; 3]>>::new();
    for cell @ [z, y, x] in cells(labels) {
        members.entry(labels[z][y][x]).or_default().push(cell);
    }
    let mut rows = Vec::new();
    for (_, cells) in members.range(1..) {
        let sides = [labels.len(), labels[0].len(), labels[0][0].len()];
        let walked = if wrap.contains(&true) { walk(labels, cells[0], wrap) } else { Vec::new() };
        let area = cells.len();
        let mut row = Row {
            area: area as u64,
            first: cells[0],
            start: [0; 3],
            end: [0; 3],
            centroid: [0.0; 3],
        };
        for axis in 0..3 {
            let side = sides[axis] as i64;
            let mut places = Vec::from_iter(walked.iter().map(|place| place[axis]));
            places.sort_unstable();
            if !wrap[axis] || places[area - 1] - places[0] + 1 >= side {
                places = cells.iter().map(|cell| cell[axis] as i64).collect();
                places.sort_unstable();
            }
            row.start[axis] = places[0].rem_euclid(side) as usize;
            row.end[axis] = row.start[axis] + (places[area - 1] - places[0] + 1) as usize;
            let sum = places.iter().sum::<i64>().rem_euclid(area as i64 * side);
            row.centroid[axis] = sum as f64 / area as f64;
        }
        rows.push(row);
    }
    rows
}

/// Walks the region of `first`, and returns the place of each cell in copies of the array that are laid
/// end to end. Each crossing of a seam leads into the next copy.
fn walk(labels: &Image, first: [usize; 3], wrap: [bool; 3]) -> Vec<[i64; 3]> {
    let sides = [labels.len(), labels[0].len(), labels[0][0].len()];
    let mut places = BTreeMap::new();
    let mut stack = vec![first.map(|at| at as i64)];
    while let Some(place) = stack.pop() {
        let cell = [0, 1, 2].map(|axis| match wrap[axis] {
            true => place[axis].rem_euclid(sides[axis] as i64) as usize,
            false => place[axis] as usize,
        });
        if get(labels, cell) == get(labels, first) && !places.contains_key(&cell) {
            places.insert(cell, place);
            for step in 0..27 {
                let [z, y, x] = place;
                stack.push([z + step / 9 - 1, y + step / 3 % 3 - 1, x + step % 3 - 1]);
            }
        }
    }
    places.into_values().collect()
}
