//! One line of the transform in linear time, by the lower envelope of parabolas (Meijster, Roerdink
//! and Hesselink, 2000).
//!
//! What a cell offers to the others is a parabola over it, and all have one shape. So any two cross
//! once, and a stack can hold those that are lowest somewhere, from left to right. No wall is ever
//! looked past, so each run of open cells is done by itself.

use super::lines::Axis;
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

    /// Lowers a line in place. It is every `step`th item of `line`: the outside, the cells, and the
    /// outside again. From item `ahead` on is the copy in which the first cell past each run is 0; in a
    /// mask that is the line itself. If there are `picks`, they lie as the layer does, from the line's
    /// first cell on, and get the offset to the cell that each chose.
    #[inline(always)]
    pub(super) fn lower<W: Float>(
        &mut self,
        line: &mut [W],
        step: usize,
        ahead: usize,
        picks: &mut [W],
    ) {
        let Axis { len, weight, limit, stride, .. } = self.axis;
        let (stack, mut cell) = (&mut self.stack[..], 1);
        let square =
            |at: f64, height: f64, place: f64| height + (place - at) * (place - at) * weight;
        picks.iter_mut().step_by(stride).take(len).for_each(|pick| *pick = W::ZERO);
        while cell <= len {
            if line[cell * step] == W::ZERO {
                cell += 1;
                continue;
            }
            let (first, start) = (cell, cell as i64 as f64);
            // The top of the stack is kept apart. It begins as the wall before the run.
            let wall = if first == 1 { line[0].to_f64() } else { 0.0 };
            let ([mut at, mut height, mut from], mut below) = ([start - 1.0, wall, start], 0);
            let (mut place, mut is_last) = (start, false);
            loop {
                let offer = line[cell * step + if is_last { ahead } else { 0 }].to_f64();
                if offer <= limit {
                    let begins = loop {
                        if square(at, height, from) < square(place, offer, from) {
                            let apart = place - at;
                            let past =
                                (offer - height + apart * apart * weight) / (2.0 * apart * weight);
                            (stack[below], below) = ([at, height, from], below + 1);
                            break at + past.floor() + 1.0;
                        } else if below == 0 {
                            break start;
                        }
                        below -= 1;
                        [at, height, from] = stack[below];
                    };
                    [at, height, from] = [place, offer, begins];
                }
                if is_last {
                    break;
                }
                (cell, place) = (cell + 1, place + 1.0);
                is_last = cell > len || line[ahead + cell * step] == W::ZERO;
            }
            // With no wall and no offer, every cell stays above the limit.
            for cell in (if height > limit { cell } else { first }..cell).rev() {
                place -= 1.0;
                while from > place {
                    below -= 1;
                    [at, height, from] = stack[below];
                }
                line[cell * step] = W::rounded(square(at, height, place));
                if let Some(pick) = picks.get_mut((cell - 1) * stride) {
                    *pick = W::rounded(at - place);
                }
            }
        }
    }
}
