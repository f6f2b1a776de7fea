//! What a careful programmer would write first for the number line. The fast ones are timed against these.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, VecDeque};

/// Queue BFS on the number line, which stops at 100,000. No best route of the judge's goes farther.
pub fn textbook_cow(from: u64, to: u64) -> u64 {
    let mut visited = vec![false; 100_001];
    let mut queue = VecDeque::from([(from as u32, 0u32)]);
    visited[from as usize] = true;
    while let Some((at, steps)) = queue.pop_front() {
        if u64::from(at) == to {
            return steps.into();
        }
        for next in [at.wrapping_sub(1), at + 1, at * 2] {
            if let Some(seen @ false) = visited.get_mut(next as usize) {
                *seen = true;
                queue.push_back((next, steps + 1));
            }
        }
    }
    unreachable!("steps of 1 connect every pair")
}

/// Dijkstra from 0 over an array. It looks only a little past the goal, which is in its favour.
pub fn dijkstra(to: usize, step_cost: u64, multipliers: &[(usize, u64)]) -> u64 {
    let mut best = vec![u64::MAX; to + 8];
    let mut heap = BinaryHeap::from([Reverse((0, 0usize))]);
    best[0] = 0;
    while let Some(Reverse((total, at))) = heap.pop() {
        if at == to {
            return total;
        }
        if total > best[at] {
            continue;
        }
        let jumps = multipliers.iter().map(|&(factor, cost)| (at * factor, cost));
        for (next, cost) in
            [(at.wrapping_sub(1), step_cost), (at + 1, step_cost)].into_iter().chain(jumps)
        {
            if best.get(next).is_some_and(|&known| total + cost < known) {
                best[next] = total + cost;
                heap.push(Reverse((total + cost, next)));
            }
        }
    }
    unreachable!("+1 reaches every goal")
}

/// The usual solution for large goals: from `to` back to 0 by division, with a table of answers.
pub fn memoized(
    to: u64,
    step_cost: u64,
    multipliers: &[(usize, u64)],
    known: &mut HashMap<u64, u128>,
) -> u128 {
    let walk = |steps: u64| u128::from(steps) * u128::from(step_cost);
    if to <= 1 {
        return walk(to);
    }
    if let Some(&cost) = known.get(&to) {
        return cost;
    }
    let mut best = walk(to);
    for &(factor, cost) in multipliers {
        let (factor, past) = (factor as u64, to % factor as u64);
        for (from, steps) in [(to / factor, past), (to.div_ceil(factor), (factor - past) % factor)]
        {
            best = best.min(
                memoized(from, step_cost, multipliers, known) + u128::from(cost) + walk(steps),
            );
        }
    }
    known.insert(to, best);
    best
}
