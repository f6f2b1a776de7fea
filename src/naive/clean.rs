//! The oracles for cleaning a mask. Each takes time that is at most quadratic in the cells.

use super::labels;

/// Opens each region of walls that does not touch the edge.
pub fn fill_holes(open: &[Vec<bool>], diagonal: bool) -> Vec<Vec<bool>> {
    let walls = labels(&each(open, |open| !open), diagonal);
    let mut at_edge = Vec::new();
    for (y, row) in walls.iter().enumerate() {
        for (x, &label) in row.iter().enumerate() {
            if x == 0 || y == 0 || x == row.len() - 1 || y == walls.len() - 1 {
                at_edge.push(label);
            }
        }
    }
    each(&walls, |label| label == 0 || !at_edge.contains(&label))
}

/// Keeps the regions of at least `min_area` cells.
pub fn remove_small(open: &[Vec<bool>], min_area: u64, diagonal: bool) -> Vec<Vec<bool>> {
    let labels = labels(open, diagonal);
    let areas = areas(&labels);
    each(&labels, |label| label != 0 && areas[label as usize] >= min_area)
}

/// Keeps the `count` largest regions. Of equal ones, the earlier comes first.
pub fn keep_largest(open: &[Vec<bool>], count: u64, diagonal: bool) -> Vec<Vec<bool>> {
    let labels = labels(open, diagonal);
    let areas = areas(&labels);
    let mut ranked: Vec<u64> = (1..areas.len() as u64).collect();
    ranked.sort_by_key(|&label| (std::cmp::Reverse(areas[label as usize]), label));
    ranked.truncate(count.try_into().unwrap_or(usize::MAX));
    each(&labels, |label| ranked.contains(&label))
}

/// The number of cells with each label, from 0.
fn areas(labels: &[Vec<u64>]) -> Vec<u64> {
    let mut areas = vec![0; labels.iter().flatten().max().map_or(0, |&max| max as usize) + 1];
    for &label in labels.iter().flatten() {
        areas[label as usize] += 1;
    }
    areas
}

fn each<T: Copy>(cells: &[Vec<T>], rule: impl Fn(T) -> bool) -> Vec<Vec<bool>> {
    cells.iter().map(|row| row.iter().map(|&cell| rule(cell)).collect()).collect()
}
