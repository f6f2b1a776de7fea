//! The oracle for paths with diagonals.

use super::grid::{is_open, same_shape};

/// Gives each cell's octile distance from column `x` of row `y`, or `None`, by Dijkstra's algorithm.
///
/// A straight step is 1. A diagonal is √2, and needs both cells beside it open. Time is at most
/// quadratic in the cells.
pub fn octile_lengths(open: &[Vec<bool>], x: usize, y: usize) -> Vec<Vec<Option<f64>>> {
    let mut lengths = same_shape(open, None);
    let mut waiting = vec![(0.0, x, y)];
    while !waiting.is_empty() {
        let mut nearest = 0;
        for index in 1..waiting.len() {
            if waiting[index].0 < waiting[nearest].0 {
                nearest = index;
            }
        }
        let (length, x, y) = waiting.swap_remove(nearest);
        if !is_open(open, x, y) || lengths[y][x].is_some() {
            continue;
        }
        lengths[y][x] = Some(length);
        for to_y in [y.wrapping_sub(1), y, y + 1] {
            for to_x in [x.wrapping_sub(1), x, x + 1] {
                let has_room = is_open(open, x, to_y) && is_open(open, to_x, y);
                if has_room && is_open(open, to_x, to_y) && lengths[to_y][to_x].is_none() {
                    let step = if to_x != x && to_y != y { 2f64.sqrt() } else { 1.0 };
                    waiting.push((length + step, to_x, to_y));
                }
            }
        }
    }
    lengths
}
