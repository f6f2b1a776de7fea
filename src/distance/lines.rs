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
use crate::base::{Float, GridError, filled, ones, word_at};
use std::ops::Range;

const LANES: usize = 32;
/// The envelope takes about as long for some lanes as they do to try so many offsets.
pub(super) const OFFSETS: usize = 80;

/// An array with an item for each lane. Spelled out, it stays in vector registers, where a loop would
/// go through memory.
macro_rules! each_lane {
    (|$lane:ident| $item:expr) => {
        each_lane!($lane, $item, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31)
    };
    ($lane:ident, $item:expr, $($index:literal)*) => { [$({ let $lane = $index; $item }),*] };
}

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
    /// A square of at most this need not get any lower.
    pub(super) enough: f64,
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
    /// The greatest offset that can matter.
    farthest: usize,
    allowance: usize,
    envelope: Envelope,
}

impl<W: Float> Lines<W> {
    pub(super) fn new(axis: Axis, has_classes: bool, allowance: usize) -> Result<Self, GridError> {
        let step = axis.stride.min(LANES);
        let room = axis.len * step + 2 * LANES;
        let seen = if has_classes { [room, 2 * room] } else { [0, 0] };
        let copies = filled(seen[1] + room, if axis.is_walled { W::ZERO } else { W::INFINITY })?;
        // One more, for the rounding.
        let farthest = axis.len.min(((axis.limit / axis.weight).sqrt() + 1.0) as usize);
        Ok(Lines { axis, step, copies, seen, farthest, allowance, envelope: Envelope::new(axis)? })
    }

    /// `changes` has a bit for each cell whose class is not that of the one before it. If there are
    /// `picks`, each cell within the limit gets the offset to the cell that it chose.
    #[inline(always)]
    pub(super) fn spread(&mut self, squares: &mut [W], changes: &[u64], picks: &mut [W]) {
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
                let is_done = match picks.is_empty() {
                    true => self.look_outward::<false>(sets.clone(), squares, picks),
                    false => self.look_outward::<true>(sets.clone(), squares, picks),
                };
                if is_done {
                    continue;
                }
                for line in 0..lines {
                    let picks = picks.get_mut(block + left + line..).unwrap_or_default();
                    self.envelope.lower(
                        &mut self.copies[LANES + line - step..],
                        step,
                        self.seen[0],
                        picks,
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
    fn look_outward<const PICKS: bool>(
        &self,
        sets: impl ExactSizeIterator<Item = (usize, Range<usize>)>,
        squares: &mut [W],
        picks: &mut [W],
    ) -> bool {
        let (Axis { len, weight, enough, .. }, step) = (self.axis, self.step);
        let [ahead, behind] =
            self.seen.map(|first| &self.copies[first..][..len * step + 2 * LANES]);
        let [weight, enough, one] = [weight, enough.min(f32::MAX.into()), 1.0].map(W::rounded);
        let mut allowed = self.allowance * sets.len() / 8;
        for (at, cells) in sets {
            let (mut best, mut chosen) = (load(&squares[cells.clone()]), [W::ZERO; LANES]);
            allowed += self.allowance;
            let (mut offset, mut far, last) = (1, one, self.farthest.min(allowed));
            while offset <= last && passes(&best, enough.greater(far * far * weight)) {
                for _ in 0..4 {
                    let cost = far * far * weight;
                    let ahead = lanes(ahead, at + offset * step);
                    let behind = lanes(behind, at.saturating_sub(offset * step));
                    let offers = each_lane!(|i| ahead[i].lesser(behind[i]) + cost);
                    if PICKS {
                        let ways =
                            each_lane!(|i| if ahead[i] < behind[i] { far } else { W::ZERO - far });
                        chosen =
                            each_lane!(|i| if offers[i] < best[i] { ways[i] } else { chosen[i] });
                    }
                    best = each_lane!(|i| best[i].lesser(offers[i]));
                    (offset, far) = (offset + 1, far + one);
                }
            }
            if offset > allowed {
                return false;
            }
            allowed -= offset;
            if PICKS {
                store(chosen, &mut picks[cells.clone()]);
            }
            store(best, &mut squares[cells]);
        }
        true
    }
}

/// Lanes that have no cell are 0, and so never keep the others looking.
#[inline(always)]
fn load<W: Float>(cells: &[W]) -> [W; LANES] {
    let mut padded;
    *match cells.first_chunk() {
        Some(whole) => whole,
        None => {
            padded = [W::ZERO; LANES];
            padded[..cells.len()].copy_from_slice(cells);
            &padded
        }
    }
}

#[inline(always)]
fn store<W: Float>(lanes: [W; LANES], cells: &mut [W]) {
    match cells.first_chunk_mut() {
        Some(whole) => *whole = lanes,
        // Without this copy, the lanes would live in memory for the sake of the rare short set.
        None => cells.copy_from_slice(&std::hint::black_box(lanes)[..cells.len()]),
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
    let greatest = |i: usize| {
        squares[i].greater(squares[i + 8]).greater(squares[i + 16].greater(squares[i + 24]))
    };
    (0..8).fold(false, |any, i| any | (greatest(i) > cost))
}

/// A whole set is a few moves, and no call.
#[inline(always)]
fn copy_lanes<W: Copy>(to: &mut [W], from: &[W]) {
    match (to.first_chunk_mut::<LANES>(), from.first_chunk()) {
        (Some(to), Some(from)) => *to = *from,
        _ => to.copy_from_slice(from),
    }
}
