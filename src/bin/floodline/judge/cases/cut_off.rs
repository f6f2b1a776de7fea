//! What a search of the number line finds if it stops at some position.

use super::route::moved;
use floodline::line::Rule;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The least cost from `start` to `goal` by positions of at most `top`, if there is a way.
pub fn cost_up_to(rule: &Rule, [start, goal]: [usize; 2], top: usize) -> Option<u64> {
    let mut is_settled = vec![false; top + 1];
    let mut heap = BinaryHeap::from([Reverse((0, start))]);
    while let Some(Reverse((cost, at))) = heap.pop() {
        if at == goal {
            return Some(cost);
        }
        if at <= top && !std::mem::replace(&mut is_settled[at], true) {
            let next =
                |(step, more)| Some(Reverse((cost + more, moved(at as u64, step)? as usize)));
            heap.extend(rule.moves().filter_map(next));
        }
    }
    None
}
