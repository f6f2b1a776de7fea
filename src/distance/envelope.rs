//! One line of the transform in linear time, by the lower envelope of parabolas (Meijster, Roerdink
//! and Hesselink, 2000).
//!
//! What a cell offers to the others is a parabola over it, and all have one shape. So any two cross
//! once, and a stack can hold those that are lowest somewhere, from left to right. No wall is ever
//! looked past, so each run of open cells is done by itself.

use super::lines::Axis;
use crate::base::{Float, GridError, reserve};

#[derive(Clone, Copy)]
struct Parabola {
    at: f64,
    height: f64,
    /// The first cell where it is the lowest.
    from: f64,
}

pub(super) struct Envelope {
    axis: Axis,
    stack: Vec<Parabola>,
    /// That of each parabola, if origins are carried.
    origins: Vec<usize>,
}

impl Envelope {
    pub(super) fn new(axis: Axis) -> Result<Envelope, GridError> {
        let mut stack = Vec::new();
        reserve(&mut stack, axis.len + 2)?;
        Ok(Envelope { axis, stack, origins: Vec::new() })
    }

    /// The line's cells are every `step` items, after one for the outside. `ahead` items on, each is 0
    /// if a run ends before it.
    #[inline(always)]
    pub(super) fn lower<W: Float>(
        &mut self,
        line: &mut [W],
        step: usize,
        ahead: usize,
        origins: &mut [usize],
    ) {
        let Axis { len, weight, limit, stride, .. } = self.axis;
        let (stack, mut cell) = (&mut self.stack, 1);
        let square = |of: &Parabola, at: f64| of.height + (at - of.at) * (at - of.at) * weight;
        while cell <= len {
            if line[cell * step] == W::ZERO {
                cell += 1;
                continue;
            }
            let first = cell;
            let start = first as i64 as f64;
            stack.clear();
            let mut add = |at: f64, height: f64| {
                if height > limit {
                    return;
                }
                let mut new = Parabola { at, height, from: start };
                while let Some(top) = stack.last() {
                    if square(top, top.from) < square(&new, top.from) {
                        let apart = at - top.at;
                        let past = ((height - top.height) + apart * apart * weight)
                            / (2.0 * apart * weight);
                        new.from = top.at + past.floor() + 1.0;
                        break;
                    }
                    stack.pop();
                }
                stack.push(new);
            };
            add(start - 1.0, if first == 1 { line[0].to_f64() } else { 0.0 });
            let mut at = start;
            loop {
                add(at, line[cell * step].to_f64());
                (cell, at) = (cell + 1, at + 1.0);
                if cell > len || line[ahead + cell * step] == W::ZERO {
                    break;
                }
            }
            add(at, line[ahead + cell * step].to_f64());
            if stack.is_empty() {
                continue;
            }
            if !origins.is_empty() {
                self.origins.clear();
                self.origins.extend(stack.iter().map(|of| origins[(of.at as usize - 1) * stride]));
            }
            let mut top = stack.len() - 1;
            for cell in (first..cell).rev() {
                at -= 1.0;
                while stack[top].from > at {
                    top -= 1;
                }
                let square = square(&stack[top], at);
                line[cell * step] = W::rounded(square);
                if !origins.is_empty() && square <= limit {
                    origins[(cell - 1) * stride] = self.origins[top];
                }
            }
        }
    }
}
