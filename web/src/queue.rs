//! Breadth-first search as a learner writes it, for both problems, with its usual mistakes.

use crate::Mistakes;
use std::collections::VecDeque;

/// A cell or a position, and the steps that the search has counted to it.
pub type Visit = (usize, u32);

pub struct Search {
    mistakes: Mistakes,
    queue: VecDeque<Visit>,
    is_marked: Vec<bool>,
    /// How many neighbours it has looked at.
    pub work: u64,
}

impl Search {
    /// There are `len` cells.
    pub fn new(len: usize, start: usize, mistakes: Mistakes) -> Search {
        let mut is_marked = vec![false; len];
        is_marked[start] = !mistakes.unmarked;
        Search { mistakes, queue: VecDeque::from([(start, 0)]), is_marked, work: 0 }
    }

    /// Takes a cell from the queue, and returns it with those that it adds. A neighbour that is a wall,
    /// or off the edge, is `None`.
    pub fn step<const N: usize>(
        &mut self,
        neighbours: impl Fn(usize) -> [Option<usize>; N],
    ) -> Option<(Visit, Vec<Visit>)> {
        let Mistakes { unmarked, late, stack, .. } = self.mistakes;
        let (at, steps) = if stack { self.queue.pop_back() } else { self.queue.pop_front() }?;
        self.is_marked[at] = !unmarked;
        let mut added = Vec::new();
        for next in neighbours(at).into_iter().flatten() {
            if !self.is_marked[next] {
                self.is_marked[next] = !unmarked && !late;
                added.push((next, steps + 1));
            }
        }
        self.queue.extend(&added);
        self.work += N as u64;
        Some(((at, steps), added))
    }

    pub fn is_done(&self) -> bool {
        self.queue.is_empty()
    }
}
