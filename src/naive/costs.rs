//! The oracle for least costs.

use super::image::{Cell, cells, moved, steps};

/// A number for each cell, as `numbers[z][y][x]`.
pub type Numbers = Vec<Vec<Vec<f64>>>;

/// Which steps there are, and how long.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// 4 or 8 for a 2-D array, and 6, 18 or 26 for a volume.
    pub connectivity: u8,
    /// A cell's size, as `[z, y, x]`.
    pub spacing: [f64; 3],
    /// If not, a step needs every cell of the square or cube that it crosses to be open.
    pub cut_corners: bool,
}

/// The least cost of a way to each cell from any start, or infinity if there is none.
///
/// A wall has an infinite cost. `initial` has the total that each start begins with, and infinity
/// elsewhere. Time is up to square in the cells.
pub fn totals(costs: &Numbers, initial: &Numbers, rules: Rules) -> Numbers {
    let mut totals = initial.clone();
    let mut every_step = Vec::new();
    for from in cells(costs) {
        for step in steps(rules.connectivity) {
            if let Some(to) = moved(costs, from, step, [false; 3]) {
                every_step.push((from, to, step_cost(costs, from, to, rules)));
            }
        }
    }
    loop {
        let mut has_changed = false;
        for &(from, [z, y, x], cost) in &every_step {
            let total = totals[from[0]][from[1]][from[2]] + cost;
            if total < totals[z][y][x] {
                totals[z][y][x] = total;
                has_changed = true;
            }
        }
        if !has_changed {
            return totals;
        }
    }
}

/// The length of a step times the mean cost of its two cells, or infinity if it may not be taken.
pub fn step_cost(costs: &Numbers, from: Cell, to: Cell, rules: Rules) -> f64 {
    let step = [0, 1, 2].map(|axis| to[axis] as i64 - from[axis] as i64);
    if !steps(rules.connectivity).contains(&step) {
        return f64::INFINITY;
    }
    if !rules.cut_corners {
        for z in [from[0], to[0]] {
            for y in [from[1], to[1]] {
                for x in [from[2], to[2]] {
                    if costs[z][y][x] == f64::INFINITY {
                        return f64::INFINITY;
                    }
                }
            }
        }
    }
    let mut squares = 0.0;
    for (step, size) in step.into_iter().zip(rules.spacing) {
        if step != 0 {
            squares += size * size;
        }
    }
    let both = costs[from[0]][from[1]][from[2]] + costs[to[0]][to[1]][to[2]];
    f64::sqrt(squares) * 0.5 * both
}
