//! The oracles for regions in any array: one flood serves every dimension, connectivity and class.
//!
//! An image is `values[z][y][x]`, where 0 is the background. A mask has one class, and a 2-D array
//! one slice. `connectivity` is 4 or 8 for a 2-D array, and 6, 18 or 26 for a volume. Each oracle
//! takes time that is at most quadratic in the cells.

use std::cmp::Reverse;
use std::collections::BTreeSet;

/// The value of each cell, as `values[z][y][x]`.
pub type Image = Vec<Vec<Vec<u64>>>;

type Cell = [usize; 3];

/// Numbers the regions of equal values from 1, as their first cells come, with 0 on the background.
pub fn labels(image: &Image, connectivity: u8) -> Image {
    wrapped_labels(image, connectivity, [false; 3])
}

/// As [`labels`], where the two ends of each axis in `wrap` are neighbours. It is `[z, y, x]`.
pub fn wrapped_labels(image: &Image, connectivity: u8, wrap: [bool; 3]) -> Image {
    let (mut labels, steps, mut count) = (each(image, |_| 0), steps(connectivity), 0);
    for first in cells(image) {
        if get(image, first) == Some(0) || get(&labels, first) != Some(0) {
            continue;
        }
        count += 1;
        let mut stack = vec![first];
        while let Some(cell @ [z, y, x]) = stack.pop() {
            if get(image, cell) == get(image, first) && labels[z][y][x] == 0 {
                labels[z][y][x] = count;
                stack.extend(neighbours(cell, &steps).map(|next| wrapped(image, next, wrap)));
            }
        }
    }
    labels
}

/// Keeps the regions that hold a cell where `seeds` is not 0.
pub fn fill(image: &Image, seeds: &Image, connectivity: u8) -> Image {
    let labels = labels(image, connectivity);
    let seeded = cells(image).into_iter().filter(|&cell| get(seeds, cell) != Some(0));
    let seeded = BTreeSet::from_iter(seeded.map(|[z, y, x]| labels[z][y][x] as usize));
    keep(image, &labels, |label| seeded.contains(&label))
}

/// Has a 1 at each cell that can be reached from `start`, a `[z, y, x]`, through cells that are within
/// `tolerance` of it in every one of `channels`.
pub fn flood(channels: &[Image], start: [usize; 3], tolerance: u64, connectivity: u8) -> Image {
    let gap = |image: &Image, [z, y, x]: Cell| {
        image[z][y][x].abs_diff(image[start[0]][start[1]][start[2]])
    };
    let near = each(&channels[0], |cell| {
        channels.iter().all(|image| gap(image, cell) <= tolerance).into()
    });
    fill(&near, &each(&near, |cell| (cell == start).into()), connectivity)
}

/// The mean, the least and the greatest of `intensities` in each region, in the order of the labels.
pub fn intensities(image: &Image, intensities: &Image, connectivity: u8) -> Vec<[f64; 3]> {
    let labels = labels(image, connectivity);
    let mut values = vec![Vec::new(); areas(&labels).len()];
    for [z, y, x] in cells(image) {
        values[labels[z][y][x] as usize].push(intensities[z][y][x] as f64);
    }
    Vec::from_iter(values[1..].iter_mut().map(|values| {
        values.sort_by(f64::total_cmp);
        [values.iter().sum::<f64>() / values.len() as f64, values[0], values[values.len() - 1]]
    }))
}

/// Keeps the regions that do not touch the edge.
pub fn clear_border(image: &Image, connectivity: u8) -> Image {
    wrapped_clear_border(image, connectivity, [false; 3])
}

/// As [`clear_border`], where the axes in `wrap` have no edge.
pub fn wrapped_clear_border(image: &Image, connectivity: u8, wrap: [bool; 3]) -> Image {
    let (labels, steps) = (wrapped_labels(image, connectivity, wrap), steps(connectivity));
    let is_at_edge = |&cell: &Cell| {
        neighbours(cell, &steps)
            .any(|neighbour| get(image, wrapped(image, neighbour, wrap)).is_none())
    };
    let edge = cells(image).into_iter().filter(is_at_edge);
    let at_edge = BTreeSet::from_iter(edge.map(|[z, y, x]| labels[z][y][x] as usize));
    keep(image, &labels, |label| !at_edge.contains(&label))
}

/// Gives a class to each region of at most `max_area` zeros that touches that class alone, and not
/// the edge.
pub fn fill_holes(image: &Image, max_area: u64, connectivity: u8) -> Image {
    wrapped_fill_holes(image, max_area, connectivity, [false; 3], 0)
}

/// As [`fill_holes`], where the axes in `wrap` have no edge. A hole that touches nothing at all takes
/// `alone`, which is 1 in a mask.
pub fn wrapped_fill_holes(
    image: &Image,
    max_area: u64,
    connectivity: u8,
    wrap: [bool; 3],
    alone: u64,
) -> Image {
    let zeros = wrapped_labels(
        &each(image, |[z, y, x]| u64::from(image[z][y][x] == 0)),
        connectivity,
        wrap,
    );
    let areas = areas(&zeros);
    // What each region of zeros touches, where `None` is the outside.
    let (mut touched, steps) = (vec![BTreeSet::new(); areas.len()], steps(connectivity));
    for cell @ [z, y, x] in cells(image) {
        let around =
            neighbours(cell, &steps).map(|neighbour| get(image, wrapped(image, neighbour, wrap)));
        touched[zeros[z][y][x] as usize].extend(around.filter(|&value| value != Some(0)));
    }
    each(image, |[z, y, x]| {
        let region = zeros[z][y][x] as usize;
        match Vec::from_iter(&touched[region])[..] {
            _ if image[z][y][x] != 0 || areas[region] > max_area => image[z][y][x],
            [&Some(class)] => class,
            [] => alone,
            _ => 0,
        }
    })
}

/// Keeps the regions of at least `min_area` cells.
pub fn remove_small(image: &Image, min_area: u64, connectivity: u8) -> Image {
    wrapped_remove_small(image, min_area, connectivity, [false; 3])
}

/// As [`remove_small`], where the axes in `wrap` have no edge.
pub fn wrapped_remove_small(
    image: &Image,
    min_area: u64,
    connectivity: u8,
    wrap: [bool; 3],
) -> Image {
    let labels = wrapped_labels(image, connectivity, wrap);
    let areas = areas(&labels);
    keep(image, &labels, |label| areas[label] >= min_area)
}

/// Keeps the `count` largest regions of each class. Of equal ones, the earlier comes first.
pub fn keep_largest(image: &Image, count: u64, connectivity: u8) -> Image {
    wrapped_keep_largest(image, count, connectivity, [false; 3])
}

/// As [`keep_largest`], where the axes in `wrap` have no edge.
pub fn wrapped_keep_largest(image: &Image, count: u64, connectivity: u8, wrap: [bool; 3]) -> Image {
    let labels = wrapped_labels(image, connectivity, wrap);
    let areas = areas(&labels);
    let mut classes = vec![0; areas.len()];
    for [z, y, x] in cells(image) {
        classes[labels[z][y][x] as usize] = image[z][y][x];
    }
    let rank = |label: usize| (Reverse(areas[label]), label);
    let is_kept = Vec::from_iter((0..areas.len()).map(|label| {
        let rivals = (1..areas.len()).filter(|&other| classes[other] == classes[label]);
        (rivals.filter(|&rival| rank(rival) < rank(label)).count() as u64) < count
    }));
    keep(image, &labels, |label| is_kept[label])
}

fn keep(image: &Image, labels: &Image, is_kept: impl Fn(usize) -> bool) -> Image {
    each(image, |[z, y, x]| if is_kept(labels[z][y][x] as usize) { image[z][y][x] } else { 0 })
}

/// The number of cells with each label, from 0.
fn areas(labels: &Image) -> Vec<u64> {
    let all = labels.iter().flatten().flatten();
    let mut areas = vec![0; all.clone().max().map_or(0, |&max| max as usize) + 1];
    all.for_each(|&label| areas[label as usize] += 1);
    areas
}

pub(super) fn steps(connectivity: u8) -> Vec<[isize; 3]> {
    let all = (0..27).map(|step| [step / 9 - 1, step / 3 % 3 - 1, step % 3 - 1]);
    Vec::from_iter(all.filter(|&[z, y, x]: &[isize; 3]| {
        let axes = z.abs() + y.abs() + x.abs();
        match connectivity {
            4 => z == 0 && axes == 1,
            8 => z == 0 && axes >= 1,
            6 => axes == 1,
            18 => axes == 1 || axes == 2,
            _ => axes >= 1,
        }
    }))
}

/// A step back from 0 wraps to a place far off the array.
pub(super) fn neighbours(cell: Cell, steps: &[[isize; 3]]) -> impl Iterator<Item = Cell> {
    steps.iter().map(move |step| [0, 1, 2].map(|axis| cell[axis].wrapping_add_signed(step[axis])))
}

/// Takes a cell that is one step past the end of an axis in `wrap` to its other end.
fn wrapped(image: &Image, cell: Cell, wrap: [bool; 3]) -> Cell {
    let sides = [image.len(), image[0].len(), image[0][0].len()];
    let round = |axis: usize| (cell[axis] as isize).rem_euclid(sides[axis] as isize) as usize;
    [0, 1, 2].map(|axis| if wrap[axis] { round(axis) } else { cell[axis] })
}

pub(super) fn get(image: &Image, [z, y, x]: Cell) -> Option<u64> {
    image.get(z)?.get(y)?.get(x).copied()
}

pub(super) fn cells(image: &Image) -> Vec<Cell> {
    each(image, |cell| cell).concat().concat()
}

pub(super) fn each<T>(image: &Image, rule: impl Fn(Cell) -> T) -> Vec<Vec<Vec<T>>> {
    let row = |z: usize, y: usize| (0..image[z][y].len()).map(|x| rule([z, y, x])).collect();
    (0..image.len()).map(|z| (0..image[z].len()).map(|y| row(z, y)).collect()).collect()
}
