//! The ways that a game would find an octile length without floodline.

use floodline::{Grid, Point};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Whole-number costs, so that ties are exact. Their ratio is √2 to 17 digits.
const STRAIGHT: u64 = 93_222_358;
const DIAGONAL: u64 = 131_836_323;

/// The textbook A*: a binary heap, the octile estimate, and arrays that are kept between trips.
/// Of equal totals, it takes the one nearest the goal.
pub struct AStar {
    /// Cells lie inside a border of walls.
    stride: usize,
    open: Vec<bool>,
    /// Each cell's cost, which counts only if it has the number of this trip.
    costs: Vec<(u64, u32)>,
    trip: u32,
    heap: BinaryHeap<Reverse<(u64, u64, usize)>>,
}

impl AStar {
    pub fn new(grid: &Grid) -> AStar {
        let (stride, cells) = (grid.width() + 2, (grid.width() + 2) * (grid.height() + 2));
        let mut open = vec![false; cells];
        grid.open_cells().for_each(|Point { x, y }| open[(y + 1) * stride + x + 1] = true);
        AStar { stride, open, costs: vec![(0, 0); cells], trip: 0, heap: BinaryHeap::new() }
    }

    fn index(&self, point: Point) -> usize {
        (point.y + 1) * self.stride + point.x + 1
    }

    pub fn length(&mut self, from: Point, to: Point) -> Option<f64> {
        let (start, goal, stride) = (self.index(from), self.index(to), self.stride);
        self.trip += 1;
        self.heap.clear();
        self.costs[start] = (0, self.trip);
        self.heap.push(Reverse((0, 0, start)));
        while let Some(Reverse((total, rest, at))) = self.heap.pop() {
            let cost = total - rest;
            if at == goal {
                return Some(cost as f64 / STRAIGHT as f64);
            }
            if cost > self.costs[at].0 {
                continue;
            }
            for_each_step(&self.open, stride, at, |next, step| {
                let known = &mut self.costs[next];
                if known.1 != self.trip || cost + step < known.0 {
                    *known = (cost + step, self.trip);
                    let rest = estimate(stride, next, to);
                    self.heap.push(Reverse((cost + step + rest, rest, next)));
                }
            });
        }
        None
    }

    /// The same search by the `pathfinding` crate.
    pub fn length_by_crate(&self, from: Point, to: Point) -> Option<f64> {
        let steps = |&at: &usize| {
            let (mut steps, mut count) = ([(0, 0); 8], 0);
            for_each_step(&self.open, self.stride, at, |next, step| {
                steps[count] = (next, step);
                count += 1;
            });
            steps.into_iter().take(count)
        };
        let (rest, goal) = (|&at: &usize| estimate(self.stride, at, to), self.index(to));
        let found = pathfinding::prelude::astar(&self.index(from), steps, rest, |&at| at == goal);
        found.map(|(_, cost)| cost as f64 / STRAIGHT as f64)
    }
}

#[inline(always)]
fn for_each_step(open: &[bool], stride: usize, at: usize, mut each: impl FnMut(usize, u64)) {
    for next in [at - 1, at + 1, at - stride, at + stride] {
        if open[next] {
            each(next, STRAIGHT);
        }
    }
    for (across, down) in
        [(at - 1, at - stride), (at + 1, at - stride), (at - 1, at + stride), (at + 1, at + stride)]
    {
        if open[across] && open[down] && open[across + down - at] {
            each(across + down - at, DIAGONAL);
        }
    }
}

#[inline(always)]
fn estimate(stride: usize, at: usize, to: Point) -> u64 {
    let (x, y) = (at as u32 % stride as u32, at as u32 / stride as u32);
    let (across, down) =
        (u64::from(x.abs_diff(to.x as u32 + 1)), u64::from(y.abs_diff(to.y as u32 + 1)));
    across.max(down) * STRAIGHT + across.min(down) * (DIAGONAL - STRAIGHT)
}
