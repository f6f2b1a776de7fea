//! The transform, a layer at a time: through the layers, then down the layer, then along its rows.
//! It holds nothing but bits for the other layers.

use super::columns::{Barriers, Columns};
use super::pass::{OFFSETS, Pass};
use super::plan::{Plan, Precision};
use super::space::Axis;
use crate::base::{Float, GridError, WORD, filled, threshold, zeros};
use crate::simd::at_level;
use crate::source::{CellSource, Changes, pack};
use crate::workers::by_slabs;
use std::ops::Range;

pub(super) struct Layer<W: Float> {
    pub(super) z: usize,
    pub(super) columns: Columns<W>,
    /// That of the way from each cell to its nearest wall.
    pub(super) norms: Vec<W>,
    /// If walls have tags, the lowest of the nearest ones, for each cell within the limit.
    pub(super) tags: Vec<W::Bits>,
}

impl<W: Float> Layer<W> {
    /// A bit for each norm that is at most `limit`, and a spare word.
    pub(super) fn within(&self, limit: f64) -> Result<Vec<u64>, GridError> {
        let limit = W::rounded_to_finite(limit);
        let mut words = zeros(self.norms.len() / WORD + 2)?;
        pack(&self.norms, 0..self.norms.len(), &mut words, move |&norm| norm <= limit);
        Ok(words)
    }
}

/// A layer, in either precision.
pub(super) enum AnyLayer<'a> {
    Narrow(&'a mut Layer<f32>),
    Wide(&'a mut Layer<f64>),
}

/// Evaluates `$body` with the [`Layer`] in an [`AnyLayer`].
macro_rules! either {
    ($any:expr, |$layer:ident| $body:expr) => {
        match $any {
            AnyLayer::Narrow($layer) => $body,
            AnyLayer::Wide($layer) => $body,
        }
    };
}
pub(super) use either;

/// Sets the tags of a layer, when its norms are still those of its columns.
pub(super) type Tagger<'a> = dyn Fn(AnyLayer) -> Result<(), GridError> + Sync + 'a;
/// Writes a finished layer to its share of the answer.
type Writer<'a, T> = dyn Fn(AnyLayer, &mut [T]) -> Result<(), GridError> + Sync + 'a;
/// As a [`Writer`] that knows its share, and is told the layer's number.
type Taker<'a> = dyn FnMut(AnyLayer, usize) -> Result<(), GridError> + 'a;

pub(super) struct Transform<'a> {
    barriers: &'a Barriers<'a>,
    plan: Plan,
    tagger: Option<&'a Tagger<'a>>,
    allowance: usize,
}

impl<'a> Transform<'a> {
    pub(super) fn new(barriers: &'a Barriers<'a>, plan: Plan) -> Self {
        Transform { barriers, plan, tagger: None, allowance: threshold(OFFSETS, 3) }
    }

    pub(super) fn tagged(self, tagger: &'a Tagger<'a>) -> Self {
        Transform { tagger: Some(tagger), ..self }
    }

    /// Calls `write` with each layer, and its share of `out`.
    pub(super) fn run<T: Send>(&self, out: &mut [T], write: &Writer<T>) -> Result<(), GridError> {
        let len = out.len() / self.plan.space.sides[2];
        by_slabs(self.plan.workers(), out, len, &|first, slab| {
            let layers = first..first + slab.len() / len;
            self.run_slab(layers, &mut |layer, z| {
                write(layer, &mut slab[(z - first) * len..][..len])
            })
        })
    }

    fn run_slab(&self, layers: Range<usize>, take: &mut Taker) -> Result<(), GridError> {
        let narrow: Wrap<f32> = |layer| AnyLayer::Narrow(layer);
        let left = match self.plan.precision {
            Precision::Narrow => self.run_in(narrow, layers, None, take)?,
            Precision::NarrowUntil(norm) => self.run_in(narrow, layers, Some(norm as f32), take)?,
            Precision::Wide => layers,
        };
        if !left.is_empty() {
            self.run_in(|layer| AnyLayer::Wide(layer), left, None, take)?;
        }
        Ok(())
    }

    /// Stops at the first layer with a finite norm as great as `too_great`, and returns those left.
    fn run_in<W: Float>(
        &self,
        wrap: Wrap<W>,
        layers: Range<usize>,
        too_great: Option<W>,
        take: &mut Taker,
    ) -> Result<Range<usize>, GridError> {
        let &Transform { barriers, plan, tagger, allowance } = self;
        let len = plan.space.cells_in_layer();
        let mut layer = Layer {
            z: 0,
            columns: Columns::new(len)?,
            norms: filled(len, W::ZERO)?,
            tags: filled(tagger.map_or(0, |_| len), W::low_bits(0))?,
        };
        let mut changes = zeros(barriers.classes.map_or(0, |_| len / WORD + 2))?;
        let mut passes = Vec::new();
        for axis in plan.passes() {
            passes.push(Pass::new(axis, barriers.classes.is_some(), tagger.is_some(), allowance)?);
        }
        for z in layers.clone() {
            layer.z = z;
            at_level(
                #[inline(always)]
                || {
                    let weight = W::rounded(plan.weights[2]);
                    layer.columns.enter(barriers, z, z == layers.start);
                    layer.columns.measure(z, weight, plan.is_squared, &mut layer.norms);
                },
            );
            if let Some(tagger) = tagger {
                tagger(wrap(&mut layer))?;
            }
            for pass in &mut passes {
                if let Some(classes) = barriers.classes {
                    Changes(classes, pass.axis.stride).read(z * len..(z + 1) * len, &mut changes);
                }
                at_level(
                    #[inline(always)]
                    || match plan.is_squared {
                        true => pass.lower(&mut layer.norms, &changes, &mut layer.tags),
                        false => add_lengths(&mut layer.norms, pass.axis),
                    },
                );
            }
            if too_great.is_some_and(|norm| any_finite_from(norm, &layer.norms)) {
                return Ok(z..layers.end);
            }
            take(wrap(&mut layer), z)?;
        }
        Ok(layers.end..layers.end)
    }
}

/// The variant of [`AnyLayer`] that holds a `W`.
type Wrap<W> = for<'a> fn(&'a mut Layer<W>) -> AnyLayer<'a>;

fn any_finite_from<W: Float>(least: W, norms: &[W]) -> bool {
    at_level(
        #[inline(always)]
        || norms.iter().fold(false, |any, &norm| any | (norm >= least) & (norm < W::INFINITY)),
    )
}

/// For a diamond, an axis is one scan each way.
#[inline(always)]
fn add_lengths<W: Float>(norms: &mut [W], Axis { len, stride, weight, .. }: Axis) {
    let weight = W::rounded(weight);
    for block in norms.chunks_mut(len * stride) {
        for cell in stride..block.len() {
            block[cell] = block[cell].lesser(block[cell - stride] + weight);
        }
        for cell in (stride..block.len()).rev() {
            block[cell - stride] = block[cell - stride].lesser(block[cell] + weight);
        }
    }
}
