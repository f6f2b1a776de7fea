//! Estimates from landmarks: no way from A to B is shorter than the difference of their distances
//! to a third place (Goldberg and Harrelson, 2005).
//!
//! On open noise, cache misses are most of a search. So eight landmarks of 32 bits beat twelve.

use super::corners::Corner;
use super::cost::{Cost, STRAIGHT};
use super::frontier::{Frontier, NO_CORNER};
use super::graph::Graph;
use super::pulse::Pulse;
use crate::base::zeros;
use crate::grid::GridError;

/// Each costs a search of the core. Twelve made no search quicker, since they take more cache.
const LANDMARKS: usize = 8;
/// Distances are cut off here, so that two can be added.
const FARTHEST: u64 = 1 << 29;

/// A corner's distance from each landmark of its own part of the core, in coarse units.
type Distant = [i32; LANDMARKS];

#[derive(Clone)]
pub(super) struct Landmarks {
    /// For each corner, its row of `distances` plus 1, or 0 outside the core.
    rows: Vec<u32>,
    distances: Vec<Distant>,
    /// A coarse unit is a cost of 2 to this power.
    shift: u32,
}

/// What the landmarks say about one goal.
pub(super) struct Bounds {
    /// For each landmark, its least distance to the goal.
    near: Distant,
    /// A corner that is farther from the landmark than this is that much from the goal.
    far: Distant,
    shift: u32,
}

impl Landmarks {
    /// The first landmark is the first corner, and each other is the farthest from those before it.
    pub(super) fn new(
        graph: &Graph,
        core: &[Corner],
        cells: u64,
        pulse: &mut Pulse<'_>,
    ) -> Result<Landmarks, GridError> {
        let shift = (cells * STRAIGHT / FARTHEST).max(1).ilog2();
        let mut this =
            Landmarks { rows: zeros(graph.len())?, distances: zeros(core.len())?, shift };
        core.iter().zip(1..).for_each(|(&corner, row)| this.rows[corner as usize] = row);
        let mut frontier = Frontier::new(graph.len())?;
        let mut is_done = zeros::<u8>(core.len())?;
        for (first, mut landmark) in core.iter().copied().enumerate() {
            if is_done[first] == 1 {
                continue;
            }
            for index in 0..LANDMARKS {
                let mut farthest = (0, landmark);
                frontier.clear();
                frontier.offer(landmark, NO_CORNER, 0, || 0)?;
                while let Some((corner, cost)) = frontier.take(Cost::MAX) {
                    pulse.step()?;
                    let row = this.rows[corner as usize] as usize - 1;
                    let distance = this.coarse(cost);
                    this.distances[row][index] = distance;
                    is_done[row] = 1;
                    let nearest =
                        this.distances[row][..index].iter().copied().fold(distance, i32::min);
                    farthest = farthest.max((nearest, corner));
                    frontier.offer_all(corner, graph.ways(corner, cost), |_| 0)?;
                }
                landmark = farthest.1;
            }
        }
        Ok(this)
    }

    /// Rounding down and cutting off widen no difference by as much as a unit.
    #[inline(always)]
    fn coarse(&self, cost: Cost) -> i32 {
        (cost >> self.shift).min(FARTHEST) as i32
    }

    /// There are none outside the core.
    #[inline(always)]
    pub(super) fn of(&self, corner: Corner) -> Option<&Distant> {
        self.distances.get((self.rows[corner as usize] as usize).wrapping_sub(1))
    }

    /// `gates` are the corners by which a way may leave the core, each with its cost to the goal.
    /// There are no bounds if none is in the core.
    pub(super) fn bounds(&self, gates: impl Iterator<Item = (Corner, Cost)>) -> Option<Bounds> {
        let each = gates.filter_map(|(corner, rest)| {
            let gate = self.of(corner)?;
            let rest = self.coarse(rest) - 1;
            Some([gate.map(|distance| distance + rest), gate.map(|distance| distance - rest)])
        });
        let [near, far] = each.reduce(|[near, far], [other_near, other_far]| {
            let near = std::array::from_fn(|index| near[index].min(other_near[index]));
            [near, std::array::from_fn(|index| far[index].max(other_far[index]))]
        })?;
        Some(Bounds { near, far, shift: self.shift })
    }
}

impl Bounds {
    /// No way to the goal costs less from a corner that is so `distant`.
    #[inline(always)]
    pub(super) fn estimate(&self, distant: &Distant) -> Cost {
        let gap = |index: usize| {
            (self.near[index] - distant[index]).max(distant[index] - self.far[index])
        };
        ((0..LANDMARKS).map(gap).fold(0, i32::max) as Cost) << self.shift
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A unit too many would spoil only a search with two nearly equal ways, which random maps lack.
    #[test]
    fn on_a_line_an_estimate_is_close_and_never_too_high() {
        const UNIT: Cost = 4;
        let mut line = Landmarks { rows: (1..=40).collect(), distances: Vec::new(), shift: 2 };
        line.distances = (0..40).map(|place| [line.coarse(place); LANDMARKS]).collect();
        for (gate, rest) in (0..40).flat_map(|gate| (0..20).map(move |rest| (gate, rest))) {
            let bounds = line.bounds([(gate, rest)].into_iter()).unwrap();
            for corner in 0..40 {
                let estimate = bounds.estimate(line.of(corner).unwrap());
                let right = Cost::from(corner.abs_diff(gate)) + rest;
                assert!((estimate..estimate + 3 * UNIT).contains(&right), "{estimate}, {right}");
            }
        }
    }
}
