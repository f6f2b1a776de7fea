//! The oracles for a 2-D mask, which is an image of one slice and one class.

use super::classes::{self, Image};
use super::distance::{self, Ruler};
use super::grid;
use super::image::{cells, same_shape};

/// Numbers the regions from 1 in reading order, with 0 on walls. Time is linear in the cells.
pub fn labels(open: &[Vec<bool>], diagonal: bool) -> Vec<Vec<u64>> {
    classes::labels(&image(open), connectivity(diagonal)).remove(0)
}

/// Opens each region of walls that does not touch the edge.
pub fn fill_holes(open: &[Vec<bool>], diagonal: bool) -> Vec<Vec<bool>> {
    fill_holes_up_to(open, u64::MAX, diagonal)
}

/// Opens each region of at most `max_area` walls that does not touch the edge.
pub fn fill_holes_up_to(open: &[Vec<bool>], max_area: u64, diagonal: bool) -> Vec<Vec<bool>> {
    mask(classes::fill_holes(&image(open), max_area, connectivity(diagonal)))
}

/// Keeps the regions that do not touch the edge.
pub fn clear_border(open: &[Vec<bool>], diagonal: bool) -> Vec<Vec<bool>> {
    mask(classes::clear_border(&image(open), connectivity(diagonal)))
}

/// Keeps the regions that hold one of `seeds`.
pub fn fill_from_mask(open: &[Vec<bool>], seeds: &[Vec<bool>], diagonal: bool) -> Vec<Vec<bool>> {
    mask(classes::fill(&image(open), &image(seeds), connectivity(diagonal)))
}

/// Keeps the regions of at least `min_area` cells.
pub fn remove_small(open: &[Vec<bool>], min_area: u64, diagonal: bool) -> Vec<Vec<bool>> {
    mask(classes::remove_small(&image(open), min_area, connectivity(diagonal)))
}

/// Keeps the `count` largest regions. Of equal ones, the earlier comes first.
pub fn keep_largest(open: &[Vec<bool>], count: u64, diagonal: bool) -> Vec<Vec<bool>> {
    mask(classes::keep_largest(&image(open), count, connectivity(diagonal)))
}

/// Keeps the cells that are more than `radius` from every wall. Time is at most quadratic in the cells.
pub fn erode(open: &[Vec<bool>], radius: f64) -> Vec<Vec<bool>> {
    mask(distance::erode(&image(open), radius, Ruler::default()))
}

/// Opens the cells that are at most `radius` from an open one. Time is at most quadratic in the cells.
pub fn dilate(open: &[Vec<bool>], radius: f64) -> Vec<Vec<bool>> {
    mask(distance::dilate(&image(open), radius, Ruler::default()))
}

fn connectivity(diagonal: bool) -> u8 {
    if diagonal { 8 } else { 4 }
}

fn image(open: &[Vec<bool>]) -> Image {
    let mut slice = grid::same_shape(open, 0);
    for (y, row) in open.iter().enumerate() {
        for (x, &is_open) in row.iter().enumerate() {
            slice[y][x] = u64::from(is_open);
        }
    }
    vec![slice]
}

fn mask(image: Image) -> Vec<Vec<bool>> {
    let mut open = same_shape(&image, false).remove(0);
    for [z, y, x] in cells(&image) {
        open[y][x] = image[z][y][x] != 0;
    }
    open
}
