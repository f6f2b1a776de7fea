//! One line of the transform in linear time, by the lower envelope of parabolas (Meijster, Roerdink
//! and Hesselink, 2000).
//!
//! What a cell offers to the others is a parabola over it, and all have one shape. So any two cross
//! once, and a stack can hold those that are lowest somewhere, from left to right. No wall is ever
//! looked past, so each run of open cells is done by itself.

use super::space::Axis;
use crate::base::{Float, GridError, Zeroed};

/// Where it stands, its height there, and the first cell where it is the lowest.
type Parabola = [f64; 3];

pub(super) struct Envelope {
    axis: Axis,
    stack: Zeroed<Parabola>,
}

impl Envelope {
    pub(super) fn new(axis: Axis) -> Result<Envelope, GridError> {
        Ok(Envelope { axis, stack: Zeroed::new(axis.len + 3)? })
    }

    /// Lowers a line in place. It is every `step`th item of `line`: the outside, the cells from place
    /// 1 on, and the outside again. From item `ahead` on is the copy in which the first cell past each
    /// run is 0; in a mask that is the line itself.
    ///
    /// Of two places that offer the same, the later is chosen if it `is_preferred` to the earlier.
    /// `choose` is told each open cell within the limit, and the place that it chose.
    #[inline(always)]
    pub(super) fn lower<W: Float>(
        &mut self,
        line: &mut [W],
        step: usize,
        ahead: usize,
        is_preferred: impl Fn(f64, f64) -> bool,
        mut choose: impl FnMut(usize, f64),
    ) {
        let Axis { len, weight, limit, .. } = self.axis;
        let stack = &mut self.stack[..];
        let norm = |at: f64, height: f64, place: f64| height + (place - at) * (place - at) * weight;
        let end = len as f64;
        let mut cell = 1;
        while cell <= len {
            if line[cell * step] == W::ZERO {
                cell += 1;
                continue;
            }
            let first = cell;
            let start = cell as i64 as f64;
            // The top of the stack is kept apart. It begins as the wall before the run.
            let wall = if first == 1 { line[0].to_f64() } else { 0.0 };
            let [mut at, mut height, mut from] = [start - 1.0, wall, start];
            let mut below = 0;
            let mut place = start;
            let mut is_last = false;
            loop {
                let offer = line[cell * step + if is_last { ahead } else { 0 }].to_f64();
                let mut is_placed = offer > limit;
                while !is_placed {
                    let wins_ties = is_preferred(place, at);
                    let old = norm(at, height, from);
                    let new = norm(place, offer, from);
                    let old_stays = if wins_ties { old < new } else { old <= new };
                    if old_stays {
                        let apart = place - at;
                        let crossing =
                            (offer - height + apart * apart * weight) / (2.0 * apart * weight);
                        let begins =
                            at + if wins_ties { crossing.ceil() } else { crossing.floor() + 1.0 };
                        if begins <= end {
                            stack[below] = [at, height, from];
                            below += 1;
                            // Where norms are rounded, the crossing may seem to come too soon.
                            [at, height, from] = [place, offer, begins.max(from + 1.0)];
                        }
                        is_placed = true;
                    } else if below == 0 {
                        [at, height, from] = [place, offer, start];
                        is_placed = true;
                    } else {
                        below -= 1;
                        [at, height, from] = stack[below];
                    }
                }
                if is_last {
                    break;
                }
                cell += 1;
                place += 1.0;
                is_last = cell > len || line[ahead + cell * step] == W::ZERO;
            }
            // With no wall and no offer, every cell stays above the limit.
            if height > limit {
                continue;
            }
            for cell in (first..cell).rev() {
                place -= 1.0;
                while from > place {
                    below -= 1;
                    [at, height, from] = stack[below];
                }
                line[cell * step] = W::rounded(norm(at, height, place));
                choose(cell, at);
            }
        }
    }
}
