//! The oracles for the watershed, and for the labels of an [`Image`] however their cells lie.

use super::classes::{Image, cells, each, get, neighbours, steps};
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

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

/// A row for each label from 1 on, of which none is missing. Along an axis in `wrap`, the cells of a
/// label that has both ends and a gap count from the gap on.
pub fn measure(labels: &Image, wrap: [bool; 3]) -> Vec<Row> {
    let mut members =
        vec![
            Vec::new();
            labels.iter().flatten().flatten().max().map_or(1, |&most| most as usize + 1)
        ];
    cells(labels)
        .into_iter()
        .for_each(|cell @ [z, y, x]| members[labels[z][y][x] as usize].push(cell));
    Vec::from_iter(members[1..].iter().map(|cells| {
        let sides = [labels.len(), labels[0].len(), labels[0][0].len()];
        let places = [0, 1, 2].map(|axis| {
            let has = |at: usize| cells.iter().any(|cell| cell[axis] == at);
            let crosses = wrap[axis] && has(0) && has(sides[axis] - 1);
            let gap = (0..sides[axis]).find(|&at| !crosses || !has(at)).unwrap_or(0);
            Vec::from_iter(
                cells
                    .iter()
                    .map(|cell| cell[axis] + if cell[axis] < gap { sides[axis] } else { 0 }),
            )
        });
        let mean = |axis: usize| {
            (places[axis].iter().sum::<usize>() % (cells.len() * sides[axis])) as f64
                / cells.len() as f64
        };
        Row {
            area: cells.len() as u64,
            first: cells[0],
            start: places
                .each_ref()
                .map(|places| places.iter().fold(usize::MAX, |least, &at| least.min(at))),
            end: places
                .each_ref()
                .map(|places| places.iter().fold(0, |most, &at| most.max(at + 1))),
            centroid: [0, 1, 2].map(mean),
        }
    }))
}
