//! The oracles for an object's shape. An object is its cells, each `[z, y, x]`, and there is one or more.

use super::image::Cell;

/// The covariance of the cells' centres, with rows and columns as `[z, y, x]`.
pub fn covariance(cells: &[Cell], spacing: [f64; 3]) -> [[f64; 3]; 3] {
    let area = cells.len() as f64;
    let mut centroid = [0.0; 3];
    for cell in cells {
        for axis in 0..3 {
            centroid[axis] += cell[axis] as f64 / area;
        }
    }
    let mut covariance = [[0.0; 3]; 3];
    for cell in cells {
        let offset = [0, 1, 2].map(|axis| (cell[axis] as f64 - centroid[axis]) * spacing[axis]);
        for a in 0..3 {
            for b in 0..3 {
                covariance[a][b] += offset[a] * offset[b] / area;
            }
        }
    }
    covariance
}

/// The eigenvalues of a covariance, in rising order: the variances along the axes of its ellipsoid.
///
/// Two axes at a time are turned until they no longer vary together, as Jacobi did.
pub fn variances(mut covariance: [[f64; 3]; 3]) -> [f64; 3] {
    for _ in 0..10 {
        for (a, b) in [(0, 1), (0, 2), (1, 2)] {
            let angle =
                (2.0 * covariance[a][b] / (covariance[a][a] - covariance[b][b])).atan() / 2.0;
            if angle.is_nan() {
                continue;
            }
            let (sin, cos) = angle.sin_cos();
            for row in &mut covariance {
                (row[a], row[b]) = (cos * row[a] + sin * row[b], cos * row[b] - sin * row[a]);
            }
            let [row_a, row_b] = [covariance[a], covariance[b]];
            covariance[a] = [0, 1, 2].map(|column| cos * row_a[column] + sin * row_b[column]);
            covariance[b] = [0, 1, 2].map(|column| cos * row_b[column] - sin * row_a[column]);
        }
    }
    let mut variances = [covariance[0][0], covariance[1][1], covariance[2][2]];
    variances.sort_by(f64::total_cmp);
    variances
}

/// As scikit-image's `perimeter`, of a 2-D object. Time is square in its cells.
pub fn perimeter(cells: &[Cell]) -> f64 {
    let count_at = |cells: &[Cell], from: Cell, squared_distance: usize| {
        let square = |other: &Cell, axis: usize| other[axis].abs_diff(from[axis]).pow(2);
        cells.iter().filter(|other| square(other, 1) + square(other, 2) == squared_distance).count()
    };
    let mut rim = Vec::new();
    for &cell in cells {
        if count_at(cells, cell, 1) < 4 {
            rim.push(cell);
        }
    }
    let mut length = 0.0;
    for &cell in &rim {
        length += match 1 + 2 * count_at(&rim, cell, 1) + 10 * count_at(&rim, cell, 2) {
            5 | 7 | 15 | 17 | 25 | 27 => 1.0,
            21 | 33 => 2f64.sqrt(),
            13 | 23 => (1.0 + 2f64.sqrt()) / 2.0,
            _ => 0.0,
        };
    }
    length
}

/// How many cells have their centres in the convex hull of the middles of the sides of a 2-D object's cells.
pub fn cells_in_hull(cells: &[Cell]) -> u64 {
    // In half cells.
    let mut points = Vec::new();
    for &[_, y, x] in cells {
        for [down, across] in [[-1, 0], [1, 0], [0, -1], [0, 1]] {
            points.push([2 * y as i64 + down, 2 * x as i64 + across]);
        }
    }
    let is_left = |from: [i64; 2], to: [i64; 2], point: [i64; 2]| {
        (to[0] - from[0]) * (point[1] - from[1]) > (to[1] - from[1]) * (point[0] - from[0])
    };
    let gap = |from: [i64; 2], to: [i64; 2]| (to[0] - from[0]).abs() + (to[1] - from[1]).abs();
    // A string is wrapped round the points, from corner to corner.
    let first = *points.iter().min().expect("it has a cell");
    let mut edges = Vec::new();
    let mut from = first;
    while edges.is_empty() || from != first {
        let mut to = from;
        for &point in &points {
            let is_farther = !is_left(from, point, to) && gap(from, point) > gap(from, to);
            if is_left(from, to, point) || is_farther {
                to = point;
            }
        }
        edges.push((from, to));
        from = to;
    }
    let [height, width] = [1, 2].map(|axis| cells.iter().map(|cell| cell[axis]).max().unwrap_or(0));
    let mut count = 0;
    for y in 0..=height as i64 {
        for x in 0..=width as i64 {
            if !edges.iter().any(|&(from, to)| is_left(from, to, [2 * y, 2 * x])) {
                count += 1;
            }
        }
    }
    count
}

/// The standard deviation of some values.
pub fn deviation(values: &[f64]) -> f64 {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let mut squares = 0.0;
    for value in values {
        squares += (value - mean) * (value - mean);
    }
    (squares / count).sqrt()
}
