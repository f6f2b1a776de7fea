//! One more axis of the transform: along each line of a layer, a cell takes the least of any cell's
//! square so far, plus the square of the way to it.
//!
//! 32 cells *look outward* together. At each offset they try the cells that far ahead and behind,
//! and they stop when the offset alone costs more than the worst of them. That has no branch for a
//! cell, but its time grows with the distances. So lines that have used up an allowance go to the
//! [`Envelope`], which is slower but linear.
//!
//! With classes, a cell counts as 0 when it is seen across a change of class. That is right for the
//! first such cell, and the later ones are farther.

use super::envelope::Envelope;
use crate::base::{Float, GridError, filled, ones, threshold, word_at};
use std::array::from_fn;
use std::ops::Range;

const LANES: usize = 32;
/// The envelope takes about as long for some lanes as they do to try so many offsets.
const OFFSETS: usize = 80;

/// An axis of a layer.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub(super) len: usize,
    /// How many cells apart two neighbours lie in the layer.
    pub(super) stride: usize,
    /// The square of a cell's size.
    pub(super) weight: f64,
    pub(super) is_walled: bool,
    /// A square above this need only stay above it.
    pub(super) limit: f64,
}

/// Lines that are worked on together, in a copy where they lie side by side. Either the lanes lie
/// across 32 lines, or there are fewer lines, and the lanes run along them all.
pub(super) struct Lines<W> {
    axis: Axis,
    /// How many items apart two neighbours lie in the copy.
    step: usize,
    /// The copy, between margins of what is outside the array. With classes two more follow: the
    /// cells as they are seen from behind, and from ahead.
    copies: Vec<W>,
    seen: [usize; 2],
    allowance: usize,
    envelope: Envelope,
}

impl<W: Float> Lines<W> {
    pub(super) fn new(axis: Axis, has_classes: bool, allowance: usize) -> Result<Self, GridError> {
        let step = axis.stride.min(LANES);
        let room = axis.len * step + 2 * LANES;
        let seen = if has_classes { [room, 2 * room] } else { [0, 0] };
        let copies = filled(seen[1] + room, if axis.is_walled { W::ZERO } else { W::INFINITY })?;
        Ok(Lines { axis, step, copies, seen, allowance, envelope: Envelope::new(axis)? })
    }

    pub(super) fn allowance() -> usize {
        threshold(OFFSETS, 3)
    }

    /// `changes` has a bit for each cell whose class is not that of the one before it. If there are
    /// `origins`, each cell within the limit takes that of the cell that it chose.
    #[inline(always)]
    pub(super) fn spread(&mut self, squares: &mut [W], changes: &[u64], origins: &mut [usize]) {
        let Axis { len, stride, .. } = self.axis;
        let (step, items) = (self.step, len * self.step);
        for block in (0..squares.len()).step_by(len * stride) {
            for left in (0..stride).step_by(LANES) {
                let lines = step.min(stride - left);
                let (pitch, width) = if stride < LANES { (LANES, LANES) } else { (stride, lines) };
                // Each set of lanes: where it is in the copy, and in the layer.
                let sets = (0..items.div_ceil(LANES)).map(|set| {
                    let first = block + left + set * pitch;
                    (LANES + set * LANES, first..first + width.min(items - set * LANES))
                });
                for (at, cells) in sets.clone() {
                    self.copy(at, cells, squares, changes);
                }
                if origins.is_empty() && self.look_outward(sets.clone(), squares) {
                    continue;
                }
                for line in 0..lines {
                    let origins = origins.get_mut(block + left + line..).unwrap_or_default();
                    self.envelope.lower(
                        &mut self.copies[LANES + line - step..],
                        step,
                        self.seen[0],
                        origins,
                    );
                }
                for (at, cells) in sets {
                    copy_lanes(&mut squares[cells.clone()], &self.copies[at..][..cells.len()]);
                }
            }
        }
    }

    #[inline(always)]
    fn copy(&mut self, at: usize, cells: Range<usize>, squares: &[W], changes: &[u64]) {
        let (squares, [ahead, behind]) = (&squares[cells.clone()], self.seen);
        copy_lanes(&mut self.copies[at..][..cells.len()], squares);
        if ahead == 0 {
            return;
        }
        copy_lanes(&mut self.copies[ahead + at..][..cells.len()], squares);
        copy_lanes(&mut self.copies[behind + at..][..cells.len()], squares);
        // The first cell of a line has none before it.
        let lanes = !(u64::MAX << cells.len()) & u64::MAX << (LANES + self.step).saturating_sub(at);
        for lane in ones(word_at(changes, cells.start) & lanes) {
            self.copies[ahead + at + lane] = W::ZERO;
            self.copies[behind + at + lane - self.step] = W::ZERO;
        }
    }

    /// Returns whether the allowance sufficed.
    #[inline(always)]
    fn look_outward(
        &self,
        sets: impl ExactSizeIterator<Item = (usize, Range<usize>)>,
        squares: &mut [W],
    ) -> bool {
        let (Axis { len, weight, limit, .. }, step) = (self.axis, self.step);
        let [ahead, behind] = self.seen.map(|first| &self.copies[first..][..len * step + 2 * LANES]);
        let farthest = len.min(((limit / weight).sqrt() + 1.0) as usize);
        let (weight, one) = (W::rounded(weight), W::rounded(1.0));
        let mut allowed = self.allowance * sets.len() / 8;
        for (at, cells) in sets {
            let mut kept = [W::ZERO; LANES];
            let own = &mut squares[cells];
            let whole = match own.first_chunk_mut() {
                Some(whole) => whole,
                None => {
                    kept[..own.len()].copy_from_slice(own);
                    &mut kept
                }
            };
            allowed += self.allowance;
            let (mut best, mut offset, mut far) = (*whole, 1, one);
            let last = farthest.min(allowed);
            while offset <= last && passes(&best, far * far * weight) {
                for _ in 0..2 {
                    let cost = far * far * weight;
                    let ahead = lanes(ahead, at + offset * step);
                    let behind = lanes(behind, at.saturating_sub(offset * step));
                    best = from_fn(|i| best[i].lesser(ahead[i].lesser(behind[i]) + cost));
                    (offset, far) = (offset + 1, far + one);
                }
            }
            *whole = best;
            if own.len() < LANES {
                own.copy_from_slice(&kept[..own.len()]);
            }
            if offset > allowed {
                return false;
            }
            allowed -= offset;
        }
        true
    }
}

/// Those from `at` on. Past the end of the copy, its margin serves.
#[inline(always)]
fn lanes<W>(copy: &[W], at: usize) -> &[W; LANES] {
    let last = copy.len().checked_sub(LANES).expect("it has margins");
    copy[at.min(last)..].first_chunk().expect("that was checked")
}

#[inline(always)]
fn passes<W: Float>(squares: &[W; LANES], cost: W) -> bool {
    squares.iter().fold(false, |any, &square| any | (square > cost))
}

/// A whole set is a few moves, and no call.
#[inline(always)]
fn copy_lanes<W: Copy>(to: &mut [W], from: &[W]) {
    match (to.first_chunk_mut::<LANES>(), from.first_chunk()) {
        (Some(to), Some(from)) => *to = *from,
        _ => to.copy_from_slice(from),
    }
}
