//! The oracles for distances in any array, which is an [`Image`]. Those in a straight line look at
//! every pair of cells.

use super::classes::{Image, cells, each, get, neighbours, steps};
use std::collections::{BTreeMap, VecDeque};

/// A cell as `[z, y, x]`. It may lie outside the array.
type Place = [i64; 3];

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
    fn distance(&self, from: [usize; 3], to: Place) -> f64 {
        let sizes = self.spacing.unwrap_or([1.0; 3]);
        let along = |axis: usize| (from[axis] as i64 - to[axis]).abs() as f64 * sizes[axis];
        let (z, y, x) = (along(0), along(1), along(2));
        match self.metric {
            Metric::Ball => (z * z + y * y + x * x).sqrt(),
            Metric::Diamond => z + y + x,
            Metric::Box => z.max(y).max(x),
        }
    }

    /// With a spacing, one part in a million more counts as equal.
    fn is_within(&self, distance: f64, radius: f64) -> bool {
        distance.is_finite()
            && distance <= radius * if self.spacing.is_some() { 1.000001 } else { 1.0 }
    }
}

/// Each cell's distance to the nearest that has another value, or 0 on a zero. It may be infinite.
pub fn transform(image: &Image, ruler: Ruler) -> Vec<Vec<Vec<f64>>> {
    let all = values(image, ruler.border);
    each(image, |cell| match get(image, cell) {
        Some(0) => 0.0,
        own => {
            let others =
                all.iter().filter(|&(&value, _)| Some(value) != own).flat_map(|(_, places)| places);
            others.map(|&at| ruler.distance(cell, at)).fold(f64::INFINITY, f64::min)
        }
    })
}

/// Sets each cell to 0 that is within `radius` of another value.
pub fn erode(image: &Image, radius: f64, ruler: Ruler) -> Image {
    let distances = transform(image, ruler);
    each(
        image,
        |[z, y, x]| if ruler.is_within(distances[z][y][x], radius) { 0 } else { image[z][y][x] },
    )
}

/// For each zero, the classes within `radius` that are as near as any. Two distances that differ only
/// by their rounding are equal. Any other cell has just its own class.
pub fn nearest(image: &Image, radius: f64, ruler: Ruler) -> Vec<Vec<Vec<Vec<u64>>>> {
    let all = values(image, [false; 3]);
    each(image, |cell @ [z, y, x]| {
        if image[z][y][x] != 0 {
            return vec![image[z][y][x]];
        }
        let distance = |places: &[Place]| {
            places.iter().map(|&at| ruler.distance(cell, at)).fold(f64::INFINITY, f64::min)
        };
        let classes =
            Vec::from_iter(all.range(1..).map(|(&class, places)| (class, distance(places))));
        let least = classes.iter().map(|&(_, distance)| distance).fold(f64::INFINITY, f64::min);
        let is_nearest =
            |distance| ruler.is_within(least, radius) && distance <= least * (1.0 + 1e-12);
        classes
            .into_iter()
            .filter(|&(_, distance)| is_nearest(distance))
            .map(|(class, _)| class)
            .collect()
    })
}

/// Gives each cell the lowest of its [`nearest`] classes, or 0.
pub fn dilate(image: &Image, radius: f64, ruler: Ruler) -> Image {
    let nearest = nearest(image, radius, ruler);
    each(image, |[z, y, x]| nearest[z][y][x].first().copied().unwrap_or(0))
}

/// Dilates and then erodes. On an axis with a border, the dilation spreads into zeros beyond the edge.
pub fn closing(image: &Image, radius: f64, ruler: Ruler) -> Image {
    let sizes = ruler.spacing.unwrap_or([1.0; 3]);
    let margin = |axis: usize| match ruler.border[axis] {
        true => (radius / sizes[axis]).ceil() as usize,
        false => 0,
    };
    let [deep, down, across] = [margin(0), margin(1), margin(2)];
    let Some(&[z, y, x]) = cells(image).last() else { return image.clone() };
    let mut wider = vec![vec![vec![0; x + 1 + 2 * across]; y + 1 + 2 * down]; z + 1 + 2 * deep];
    for [z, y, x] in cells(image) {
        wider[z + deep][y + down][x + across] = image[z][y][x];
    }
    let closed = erode(&dilate(&wider, radius, ruler), radius, ruler);
    each(image, |[z, y, x]| closed[z + deep][y + down][x + across])
}

/// Each cell's steps from the nearest of `seeds`, through cells that are not 0.
pub fn steps_from(image: &Image, seeds: &Image, connectivity: u8) -> Vec<Vec<Vec<Option<u64>>>> {
    let (mut found, moves) = (each(image, |_| None), steps(connectivity));
    let starts = cells(image).into_iter().filter(|&cell| get(seeds, cell) != Some(0));
    let mut queue = VecDeque::from_iter(starts.map(|start| (start, 0)));
    while let Some((cell @ [z, y, x], count)) = queue.pop_front() {
        if get(image, cell).is_some_and(|value| value != 0) && found[z][y][x].is_none() {
            found[z][y][x] = Some(count);
            queue.extend(neighbours(cell, &moves).map(|next| (next, count + 1)));
        }
    }
    found
}

/// The cells that have each value, with a layer of zeros past the two ends of each axis in `border`.
fn values(image: &Image, border: [bool; 3]) -> BTreeMap<u64, Vec<Place>> {
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for cell @ [z, y, x] in cells(image) {
        all.entry(image[z][y][x]).or_default().push(cell.map(|at| at as i64));
        for (axis, step) in [0, 1, 2].into_iter().flat_map(|axis| [(axis, -1), (axis, 1)]) {
            let mut beside = cell.map(|at| at as i64);
            beside[axis] += step;
            if border[axis] && get(image, beside.map(|at| at as usize)).is_none() {
                all.entry(0).or_default().push(beside);
            }
        }
    }
    all
}
