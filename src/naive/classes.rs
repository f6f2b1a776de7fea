//! The oracles for regions in any array: one flood serves every dimension, connectivity and class.
//!
//! An image is `values[z][y][x]`, where 0 is the background. A mask has one class, and a 2-D array
//! one slice. A connectivity is 4 or 8 for a 2-D array, and 6, 18 or 26 for a volume. Each oracle
//! takes time that is at most quadratic in the cells.

pub use super::image::{Image, Neighbours};
use super::image::{cells, moved, same_shape, steps, value};
use std::collections::{BTreeMap, BTreeSet};

/// Numbers the regions of equal values from 1, as their first cells come, with 0 on the background.
pub fn labels(image: &Image, neighbours: impl Into<Neighbours>) -> Image {
    let Neighbours { connectivity, wrap } = neighbours.into();
    let steps = steps(connectivity);
    let mut labels = same_shape(image, 0);
    let mut count = 0;
    for first in cells(image) {
        let class = value(image, first);
        if class == 0 || value(&labels, first) != 0 {
            continue;
        }
        count += 1;
        let mut stack = vec![first];
        while let Some([z, y, x]) = stack.pop() {
            if image[z][y][x] != class || labels[z][y][x] != 0 {
                continue;
            }
            labels[z][y][x] = count;
            for &step in &steps {
                if let Some(next) = moved(image, [z, y, x], step, wrap) {
                    stack.push(next);
                }
            }
        }
    }
    labels
}

/// Keeps the regions that hold a cell where `seeds` is not 0.
pub fn fill(image: &Image, seeds: &Image, connectivity: u8) -> Image {
    let labels = labels(image, connectivity);
    let mut seeded = BTreeSet::new();
    for [z, y, x] in cells(image) {
        if seeds[z][y][x] != 0 {
            seeded.insert(labels[z][y][x]);
        }
    }
    keep(image, &labels, &seeded)
}

/// Has a 1 at each cell that can be reached from `start`, a `[z, y, x]`, through cells that are within
/// `tolerance` of it in every one of `channels`.
pub fn flood(channels: &[Image], start: [usize; 3], tolerance: u64, connectivity: u8) -> Image {
    let mut near = same_shape(&channels[0], 1);
    for channel in channels {
        for [z, y, x] in cells(channel) {
            if channel[z][y][x].abs_diff(value(channel, start)) > tolerance {
                near[z][y][x] = 0;
            }
        }
    }
    let mut seeds = same_shape(&near, 0);
    let [z, y, x] = start;
    seeds[z][y][x] = 1;
    fill(&near, &seeds, connectivity)
}

/// The mean, the least and the greatest of `intensities` in each region, in the order of the labels.
pub fn intensities(
    image: &Image,
    intensities: &Image,
    neighbours: impl Into<Neighbours>,
) -> Vec<[f64; 3]> {
    let labels = labels(image, neighbours);
    let mut regions = BTreeMap::<u64, Vec<f64>>::new();
    for [z, y, x] in cells(image) {
        if labels[z][y][x] != 0 {
            regions.entry(labels[z][y][x]).or_default().push(intensities[z][y][x] as f64);
        }
    }
    let mut rows = Vec::new();
    for mut values in regions.into_values() {
        values.sort_by(f64::total_cmp);
        let sum: f64 = values.iter().sum();
        rows.push([sum / values.len() as f64, values[0], values[values.len() - 1]]);
    }
    rows
}

/// Keeps the regions that do not touch the edge.
pub fn clear_border(image: &Image, neighbours: impl Into<Neighbours>) -> Image {
    let neighbours = neighbours.into();
    let steps = steps(neighbours.connectivity);
    let labels = labels(image, neighbours);
    let mut inside = BTreeSet::from_iter(areas(&labels).into_keys());
    for cell in cells(image) {
        for &step in &steps {
            if moved(image, cell, step, neighbours.wrap).is_none() {
                inside.remove(&value(&labels, cell));
            }
        }
    }
    keep(image, &labels, &inside)
}

/// Has a 1 in each region of at most `max_area` zeros that does not touch the edge.
pub fn holes(image: &Image, max_area: u64, neighbours: impl Into<Neighbours>) -> Image {
    let neighbours = neighbours.into();
    let mut zeros = same_shape(image, 0);
    for [z, y, x] in cells(image) {
        if image[z][y][x] == 0 {
            zeros[z][y][x] = 1;
        }
    }
    let inside = clear_border(&zeros, neighbours);
    let labels = labels(&inside, neighbours);
    let mut small = BTreeSet::new();
    for (label, area) in areas(&labels) {
        if area <= max_area {
            small.insert(label);
        }
    }
    keep(&inside, &labels, &small)
}

/// Gives a class to each of the [`holes`] that touches that class alone.
pub fn fill_holes(image: &Image, max_area: u64, neighbours: impl Into<Neighbours>) -> Image {
    let neighbours = neighbours.into();
    let steps = steps(neighbours.connectivity);
    let holes = labels(&holes(image, max_area, neighbours), neighbours);
    let mut touched = BTreeMap::<u64, BTreeSet<u64>>::new();
    for cell in cells(image) {
        let hole = value(&holes, cell);
        if hole == 0 {
            continue;
        }
        for &step in &steps {
            let next =
                moved(image, cell, step, neighbours.wrap).expect("a hole is not at the edge");
            if value(image, next) != 0 {
                touched.entry(hole).or_default().insert(value(image, next));
            }
        }
    }
    let mut filled = image.clone();
    for [z, y, x] in cells(image) {
        if let Some(classes) = touched.get(&holes[z][y][x])
            && classes.len() == 1
        {
            filled[z][y][x] = *classes.first().expect("there is one");
        }
    }
    filled
}

/// Keeps the regions of at least `min_area` cells.
pub fn remove_small(image: &Image, min_area: u64, neighbours: impl Into<Neighbours>) -> Image {
    let labels = labels(image, neighbours);
    let mut large = BTreeSet::new();
    for (label, area) in areas(&labels) {
        if area >= min_area {
            large.insert(label);
        }
    }
    keep(image, &labels, &large)
}

/// Keeps the `count` largest regions of each class. Of equal ones, the earlier comes first.
pub fn keep_largest(image: &Image, count: u64, neighbours: impl Into<Neighbours>) -> Image {
    let labels = labels(image, neighbours);
    let areas = areas(&labels);
    let mut classes = BTreeMap::<u64, BTreeSet<u64>>::new();
    for [z, y, x] in cells(image) {
        classes.entry(image[z][y][x]).or_default().insert(labels[z][y][x]);
    }
    let mut largest = BTreeSet::new();
    for rivals in classes.into_values() {
        let mut rivals = Vec::from_iter(rivals);
        // This sort keeps equal ones in their order.
        rivals.sort_by(|a, b| areas[b].cmp(&areas[a]));
        for (place, label) in rivals.into_iter().enumerate() {
            if (place as u64) < count {
                largest.insert(label);
            }
        }
    }
    keep(image, &labels, &largest)
}

/// The image, with 0 wherever a cell's label is not among those that are `kept`.
fn keep(image: &Image, labels: &Image, kept: &BTreeSet<u64>) -> Image {
    let mut left = image.clone();
    for [z, y, x] in cells(image) {
        if !kept.contains(&labels[z][y][x]) {
            left[z][y][x] = 0;
        }
    }
    left
}

/// The number of cells with each label.
fn areas(labels: &Image) -> BTreeMap<u64, u64> {
    let mut areas = BTreeMap::new();
    for cell in cells(labels) {
        *areas.entry(value(labels, cell)).or_default() += 1;
    }
    areas
}
