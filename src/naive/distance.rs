//! The oracles for distances in any array, which is an [`Image`]. Those in a straight line look at
//! every pair of cells.

use super::image::{Image, cells, moved, same_shape, sides, steps, value};
use std::collections::{BTreeMap, VecDeque};

/// A cell as `[z, y, x]`. It may lie outside the array.
type Spot = [i64; 3];

/// How the lengths along the axes make a distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// As Euclid's.
    #[default]
    Ball,
    /// They are added up.
    Diamond,
    /// The greatest is taken.
    Box,
}

/// How distances are measured. Each array is `[z, y, x]`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ruler {
    /// What makes a distance.
    pub metric: Metric,
    /// The size of a cell.
    pub spacing: Option<[f64; 3]>,
    /// Whether there are zeros past the two ends of each axis.
    pub border: [bool; 3],
}

impl Ruler {
    pub(super) fn distance(&self, from: [usize; 3], to: Spot) -> f64 {
        let sizes = self.spacing.unwrap_or([1.0; 3]);
        let z = (from[0] as i64 - to[0]).abs() as f64 * sizes[0];
        let y = (from[1] as i64 - to[1]).abs() as f64 * sizes[1];
        let x = (from[2] as i64 - to[2]).abs() as f64 * sizes[2];
        match self.metric {
            Metric::Ball => (z * z + y * y + x * x).sqrt(),
            Metric::Diamond => z + y + x,
            Metric::Box => z.max(y).max(x),
        }
    }

    /// The distance to the nearest of `spots`, or infinity if there is none.
    fn least_distance(&self, from: [usize; 3], spots: &[Spot]) -> f64 {
        let mut least = f64::INFINITY;
        for &spot in spots {
            least = least.min(self.distance(from, spot));
        }
        least
    }

    /// With a spacing, one part in a million more counts as equal.
    pub(super) fn is_within(&self, distance: f64, radius: f64) -> bool {
        let tolerance = if self.spacing.is_some() { 1.000001 } else { 1.0 };
        distance.is_finite() && distance <= radius * tolerance
    }
}

/// Each cell's distance to the nearest that has another value, or 0 on a zero. It may be infinite.
pub fn transform(image: &Image, ruler: Ruler) -> Vec<Vec<Vec<f64>>> {
    let spots_by_value = spots_by_value(image, ruler.border);
    let mut distances = same_shape(image, 0.0);
    for [z, y, x] in cells(image) {
        if image[z][y][x] == 0 {
            continue;
        }
        let mut least = f64::INFINITY;
        for (&other, spots) in &spots_by_value {
            if other != image[z][y][x] {
                least = least.min(ruler.least_distance([z, y, x], spots));
            }
        }
        distances[z][y][x] = least;
    }
    distances
}

/// Sets each cell to 0 that is within `radius` of another value.
pub fn erode(image: &Image, radius: f64, ruler: Ruler) -> Image {
    let distances = transform(image, ruler);
    let mut eroded = image.clone();
    for [z, y, x] in cells(image) {
        if ruler.is_within(distances[z][y][x], radius) {
            eroded[z][y][x] = 0;
        }
    }
    eroded
}

/// For each zero, the classes within `radius` that are as near as any, in rising order. Two distances
/// that differ only by their rounding are equal. Any other cell has just its own class.
pub fn nearest(image: &Image, radius: f64, ruler: Ruler) -> Vec<Vec<Vec<Vec<u64>>>> {
    let mut spots_by_class = spots_by_value(image, [false; 3]);
    spots_by_class.remove(&0);
    let mut nearest = same_shape(image, Vec::new());
    for [z, y, x] in cells(image) {
        if image[z][y][x] != 0 {
            nearest[z][y][x].push(image[z][y][x]);
            continue;
        }
        let mut distances = Vec::new();
        let mut least = f64::INFINITY;
        for (&class, spots) in &spots_by_class {
            let distance = ruler.least_distance([z, y, x], spots);
            distances.push((class, distance));
            least = least.min(distance);
        }
        for (class, distance) in distances {
            if ruler.is_within(least, radius) && distance <= least * (1.0 + 1e-12) {
                nearest[z][y][x].push(class);
            }
        }
    }
    nearest
}

/// Gives each cell the lowest of its [`nearest`] classes, or 0.
pub fn dilate(image: &Image, radius: f64, ruler: Ruler) -> Image {
    let nearest = nearest(image, radius, ruler);
    let mut dilated = same_shape(image, 0);
    for [z, y, x] in cells(image) {
        if let Some(&lowest) = nearest[z][y][x].first() {
            dilated[z][y][x] = lowest;
        }
    }
    dilated
}

/// Erodes and then dilates each class by itself.
pub fn opening(image: &Image, radius: f64, ruler: Ruler) -> Image {
    let mut opened = same_shape(image, 0);
    // A class of which the erosion leaves nothing has nothing to dilate.
    let left = erode(image, radius, ruler);
    for class in spots_by_value(&left, [false; 3]).into_keys() {
        let mut alone = same_shape(image, 0);
        for [z, y, x] in cells(image) {
            if image[z][y][x] == class {
                alone[z][y][x] = class;
            }
        }
        let grown_back = dilate(&erode(&alone, radius, ruler), radius, ruler);
        for [z, y, x] in cells(image) {
            if grown_back[z][y][x] != 0 {
                opened[z][y][x] = class;
            }
        }
    }
    opened
}

/// Dilates and then erodes. On an axis with a border, the dilation spreads into zeros beyond the edge.
pub fn closing(image: &Image, radius: f64, ruler: Ruler) -> Image {
    if cells(image).is_empty() {
        return image.clone();
    }
    let sizes = ruler.spacing.unwrap_or([1.0; 3]);
    let mut margins = [0; 3];
    for axis in 0..3 {
        if ruler.border[axis] {
            margins[axis] = (radius / sizes[axis]).ceil() as usize;
        }
    }
    let [deep, down, across] = margins;
    let [depth, height, width] = sides(image);
    let mut wider = vec![vec![vec![0; width + 2 * across]; height + 2 * down]; depth + 2 * deep];
    for [z, y, x] in cells(image) {
        wider[z + deep][y + down][x + across] = image[z][y][x];
    }
    let wider = erode(&dilate(&wider, radius, ruler), radius, ruler);
    let mut closed = same_shape(image, 0);
    for [z, y, x] in cells(image) {
        closed[z][y][x] = wider[z + deep][y + down][x + across];
    }
    closed
}

/// Each cell's steps from the nearest of `seeds`, through cells that are not 0.
pub fn steps_from(image: &Image, seeds: &Image, connectivity: u8) -> Vec<Vec<Vec<Option<u64>>>> {
    let steps = steps(connectivity);
    let mut found = same_shape(image, None);
    let mut queue = VecDeque::new();
    for cell in cells(image) {
        if value(seeds, cell) != 0 {
            queue.push_back((cell, 0));
        }
    }
    while let Some(([z, y, x], count)) = queue.pop_front() {
        if image[z][y][x] == 0 || found[z][y][x].is_some() {
            continue;
        }
        found[z][y][x] = Some(count);
        for &step in &steps {
            if let Some(next) = moved(image, [z, y, x], step, [false; 3]) {
                queue.push_back((next, count + 1));
            }
        }
    }
    found
}

/// The cells that have each value, with a layer of zeros past the two ends of each axis in `border`.
fn spots_by_value(image: &Image, border: [bool; 3]) -> BTreeMap<u64, Vec<Spot>> {
    let mut spots = BTreeMap::<u64, Vec<Spot>>::new();
    for [z, y, x] in cells(image) {
        let spot = [z as i64, y as i64, x as i64];
        spots.entry(image[z][y][x]).or_default().push(spot);
        for axis in 0..3 {
            for past_the_end in [-1, sides(image)[axis] as i64] {
                if border[axis] && spot[axis].abs_diff(past_the_end) == 1 {
                    let mut outside = spot;
                    outside[axis] = past_the_end;
                    spots.entry(0).or_default().push(outside);
                }
            }
        }
    }
    spots
}
