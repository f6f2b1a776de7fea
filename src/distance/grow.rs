//! Grows classes: each zero within reach takes the nearest, and of equally near ones the lowest.
//!
//! That is a transform in which the classes are the walls. Each has a *tag*, which is ordered as the
//! classes are, and which goes along with its norm through every pass.
//!
//! It is no quicker with the tag in the fraction of an `f64` norm, which needs one look and not two. Nor does
//! it gain by skipping the lanes that have nothing to find.

use super::columns::Barriers;
use super::layers::{AnyLayer, Layer, Transform, either};
use super::plan::{Plan, Precision};
use super::reach::Reach;
use crate::base::{Float, GridError, Value, WORD, ones, zeros};
use crate::simd::at_level;
use crate::source::{Bitmap, Classes, Source, pack};

/// Below this, an `f64` holds each sum that the transform makes of whole norms.
const EXACT: f64 = (1u64 << 50) as f64;

impl Reach {
    /// Whether a tie is seen as one, in whatever order the axes are taken.
    pub(crate) fn is_exact(&self) -> bool {
        Plan::within(self).greatest_norm() < EXACT
    }

    /// Writes the image with a named class at each zero that is within reach of one.
    pub(crate) fn grow<T: Value>(
        &self,
        classes: &Classes<T>,
        out: &mut [T],
    ) -> Result<(), GridError> {
        if out.is_empty() {
            return Ok(());
        }
        let walls = Bitmap::new(self.space.sides, [0; 2], self.space.workers)?
            .read(Source::of_classes(classes))?;
        let barriers = Barriers::new(self.space, walls, None)?;
        let tags = Tags::new(classes.values, self.limit);
        let mut plan = Plan::within(self);
        if tags.are_wide {
            plan.precision = Precision::Wide;
        }
        let tagger = |layer: AnyLayer| either!(layer, |layer| tags.of_columns(layer));
        Transform::new(&barriers, plan).tagged(&tagger).run(out, &|layer, out| {
            either!(layer, |layer| tags.write(layer, out));
            Ok(())
        })
    }
}

/// Turns classes into tags, and back. A tag is those bits of a rank in which the classes differ.
struct Tags<'a, T> {
    values: &'a [T],
    limit: f64,
    /// How many low bits every rank shares.
    shift: u32,
    /// The bits that every rank shares.
    shared: u64,
    /// Whether a tag needs over 32 bits.
    are_wide: bool,
}

impl<'a, T: Value> Tags<'a, T> {
    fn new(values: &'a [T], limit: f64) -> Self {
        let zero = T::default().rank();
        let differing = match size_of::<T>() {
            8 => at_level(
                #[inline(always)]
                || values.iter().fold(0, |bits, value| bits | value.rank() ^ zero),
            ),
            _ => u32::MAX.into(),
        };
        let shift = differing.trailing_zeros() % u64::BITS;
        let are_wide = differing >> shift > u32::MAX.into();
        Tags { values, limit, shift, shared: zero & !differing, are_wide }
    }

    /// Gives each cell the tag of its column's nearest wall, if that is within the limit.
    fn of_columns<W: Float>(&self, layer: &mut Layer<W>) -> Result<(), GridError> {
        let &mut Layer { z, ref columns, ref norms, ref mut tags } = layer;
        let len = norms.len();
        let limit = W::rounded_to_finite(self.limit);
        let mut near = zeros(len.div_ceil(WORD))?;
        pack(norms, 0..len, &mut near, move |&norm| (norm > W::ZERO) & (norm <= limit));
        let &Tags { values, shift, .. } = self;
        let tag = move |value: T| W::low_bits(value.rank() >> shift);
        at_level(
            #[inline(always)]
            || {
                for (own, &value) in tags.iter_mut().zip(&values[z * len..]) {
                    *own = tag(value);
                }
                for (word, &bits) in near.iter().enumerate() {
                    for column in ones(bits).map(|bit| word * WORD + bit) {
                        let [first, last] = columns.nearest(z, column);
                        let first = tag(values[first * len + column]);
                        let last = tag(values[last * len + column]);
                        tags[column] = first.min(last);
                    }
                }
            },
        );
        Ok(())
    }

    fn write<W: Float>(&self, layer: &Layer<W>, out: &mut [T]) {
        let &Tags { values, shift, shared, .. } = self;
        let values = &values[layer.z * out.len()..];
        let limit = W::rounded_to_finite(self.limit);
        let found = layer.norms.iter().zip(&layer.tags);
        at_level(
            #[inline(always)]
            || {
                for ((out, &value), (&norm, &tag)) in out.iter_mut().zip(values).zip(found) {
                    let class = T::of_rank(tag.into() << shift | shared);
                    *out = if (value == T::default()) & (norm <= limit) { class } else { value };
                }
            },
        );
    }
}
