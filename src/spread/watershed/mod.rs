//! The watershed: a flood from many markers, lowest ground first.
//!
//! Only the free cells take part, and the *rims*: the marked cells beside a free one. Two engines follow
//! the same rule, and a sample of the heights says which is the quicker.

mod by_queue;
mod by_sorting;
mod notes;
mod queue;
mod sort;
mod stepper;

use crate::base::{
    GridError, Integer, Lattice, Neighbours, Value, WORD, Xyz, collected, threshold, zeros,
};
use bytemuck::Pod;
use stepper::Stepper;

/// The heights and the markers, whatever their types.
pub(crate) trait Basins {
    /// Whether the rank of every height fits 32 bits.
    fn has_narrow_heights(&self) -> bool;

    /// Sets each of `ranks` to that of the height of its item of `cells`.
    fn look_up(&self, cells: &[usize], ranks: &mut [u64]);

    /// For each `[from, to]` in first, gives the second cell the marker of the first.
    fn copy_markers(&mut self, steps: &[[usize; 2]]);
}

/// The type of a rank, a cell or an arrival: `u32` if all fit it, or else `u64`.
trait Key: Integer + Value + Ord + Pod {}
impl<K: Integer + Value + Ord + Pod> Key for K {}

/// Floods from the cells that have a bit in `marked`, through those that have one in `free`. The array has
/// a cell, and neither has a bit past its end.
pub(crate) fn flood(
    lattice: Lattice,
    free: &mut [u64],
    marked: &mut [u64],
    basins: &mut dyn Basins,
) -> Result<(), GridError> {
    let order = lattice.order();
    let mut steps = lattice.steps();
    steps.sort_unstable_by_key(|&Xyz { x, y, z }| [z, y, x]);
    let neighbours = Neighbours::new(order, &steps);
    keep_beside(marked, free, &neighbours);
    // An arrival may be up to twice the number of cells.
    let is_narrow = basins.has_narrow_heights() && lattice.len() < threshold(1 << 31, 200);
    let suits_queue = are_mostly_tied(free, basins)?;
    // The tests give each array to the other engine too.
    let uses_queue = threshold(suits_queue, !suits_queue);
    let engine = match (uses_queue, is_narrow) {
        (true, true) => by_queue::flood::<u32>,
        (true, false) => by_queue::flood::<u64>,
        (false, true) => by_sorting::flood::<u32>,
        (false, false) => by_sorting::flood::<u64>,
    };
    let mut stepper = Stepper { neighbours, free, basins, steps: Vec::new() };
    engine(&mut stepper, marked, order)?;
    stepper.copy_markers();
    Ok(())
}

/// Whether most of a sample of the free cells, one from each word, share their heights with another of it.
fn are_mostly_tied(free: &[u64], basins: &dyn Basins) -> Result<bool, GridError> {
    let used = free.iter().enumerate().filter(|&(_, &word)| word != 0);
    // Each word is searched from another place, so that the sample does not lie along the edges.
    let cells = collected(used.map(|(index, word)| {
        let first = (index * 37 % WORD) as u32;
        index * WORD + (word.rotate_right(first).trailing_zeros() + first) as usize % WORD
    }))?;
    let mut ranks = zeros(cells.len())?;
    basins.look_up(&cells, &mut ranks);
    ranks.sort_unstable();
    let alone = ranks.chunk_by(|a, b| a == b).filter(|same| same.len() == 1).count();
    Ok(2 * alone < ranks.len())
}

/// Drops most of the `marked` cells that have no `free` neighbour, a word at a time. Some stay whose
/// step leads out of the array.
fn keep_beside(marked: &mut [u64], free: &[u64], neighbours: &Neighbours) {
    let word = |index: isize| free.get(index as usize).copied().unwrap_or(0);
    for (index, marked) in marked.iter_mut().enumerate().filter(|(_, marked)| **marked != 0) {
        let mut beside = 0;
        for offset in &neighbours.offsets {
            let first = index as isize + offset.div_euclid(WORD as isize);
            let both = u128::from(word(first + 1)) << WORD | u128::from(word(first));
            beside |= (both >> offset.rem_euclid(WORD as isize)) as u64;
        }
        *marked &= beside;
    }
}
