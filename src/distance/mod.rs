//! How far is each cell from a wall? The Euclidean distance transform, and the morphology that is
//! defined by distances.
//!
//! A *norm* is a squared distance, or for a diamond a sum of lengths. An axis's *weight* is the norm
//! of one step along it.

mod columns;
mod envelope;
mod grow;
mod lanes;
mod layers;
mod morph;
mod pass;
mod plan;
mod reach;
mod space;
mod stencil;

pub(crate) use morph::Operation;
pub use reach::Element;
pub(crate) use reach::Reach;
pub(crate) use space::{Ruler, Space};

use crate::base::{Float, GridError, Number};
use crate::simd::at_level;
use crate::source::{Bitmap, Source};
use columns::Barriers;
use layers::{AnyLayer, Transform, either};
use plan::Plan;

/// Writes each cell's distance from the background of `source`, or from any other class.
pub(crate) fn transform<F: Float>(
    space: Space,
    source: Source,
    out: &mut [F],
) -> Result<(), GridError> {
    if out.is_empty() {
        return Ok(());
    }
    let walls = Bitmap::new(space.sides, [0; 2], space.workers)?.read(source.walls())?;
    let barriers = Barriers::new(space, walls, source.classes())?;
    let unit = space.unit;
    let is_narrow = size_of::<F>() == 4 && (unit as f32).is_normal();
    let is_in_cells = space.sizes == [1.0; 3] && unit == 1.0;
    let plan = Plan::of_distances(space, is_narrow && !is_in_cells);
    Transform::new(&barriers, plan).run(out, &|layer, out| {
        at_level(
            #[inline(always)]
            || match layer {
                AnyLayer::Narrow(layer) if is_narrow => {
                    for (out, square) in out.iter_mut().zip(&layer.norms) {
                        *out = F::rounded(f64::from(square.sqrt() * unit as f32));
                    }
                }
                _ => either!(layer, |layer| {
                    for (out, &square) in out.iter_mut().zip(&layer.norms) {
                        *out = F::rounded(square.to_f64().sqrt() * unit);
                    }
                }),
            },
        );
        Ok(())
    })
}
