//! The oracle for peaks. It floods from every cell, so its time is square in the cells.

use super::classes::labels;
use super::distance::Ruler;
use super::image::{Cell, Image, cells, moved, same_shape, steps, value};
use std::collections::BTreeSet;

/// Gives each peak of `heights` inside `mask` a number, from 1 in index order, with the equal cells that are
/// joined to it.
///
/// A cell is a peak unless one above it, in the same region of the mask, can be reached from it without
/// going more than `prominence` below it, or lies within `radius` of it.
pub fn peaks(
    heights: &Image,
    mask: &Image,
    connectivity: u8,
    prominence: u64,
    radius: f64,
    ruler: Ruler,
) -> Image {
    let regions = labels(mask, connectivity);
    let mut markers = same_shape(heights, 0);
    let mut count = 0;
    for cell in cells(heights) {
        if value(mask, cell) == 0 {
            continue;
        }
        let own = value(heights, cell);
        let is_above = |other: Cell| {
            value(heights, other) > own || (value(heights, other) == own && other < cell)
        };
        let mut is_peak = true;
        for other in joined(heights, mask, connectivity, cell, own.saturating_sub(prominence)) {
            if is_above(other) {
                is_peak = false;
            }
        }
        for other in cells(heights) {
            let distance = ruler.distance(cell, other.map(|at| at as i64));
            let is_near = ruler.is_within(distance, radius);
            if is_near && is_above(other) && value(&regions, other) == value(&regions, cell) {
                is_peak = false;
            }
        }
        if is_peak {
            count += 1;
            for [z, y, x] in joined(heights, mask, connectivity, cell, own) {
                markers[z][y][x] = count;
            }
        }
    }
    markers
}

/// The cells that can be reached from `start`, inside the mask and never below `floor`.
fn joined(
    heights: &Image,
    mask: &Image,
    connectivity: u8,
    start: Cell,
    floor: u64,
) -> BTreeSet<Cell> {
    let steps = steps(connectivity);
    let mut reached = BTreeSet::from([start]);
    let mut stack = vec![start];
    while let Some(cell) = stack.pop() {
        for &step in &steps {
            let Some(next) = moved(heights, cell, step, [false; 3]) else { continue };
            if value(mask, next) != 0 && value(heights, next) >= floor && reached.insert(next) {
                stack.push(next);
            }
        }
    }
    reached
}
