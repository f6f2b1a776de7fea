//! How far is each cell from a wall? The Euclidean distance transform, and the morphology that is
//! defined by distances.

mod columns;
mod envelope;
mod layers;
mod lines;
mod morph;
mod space;
mod stencil;

pub(crate) use morph::Operation;
pub use space::Element;
pub(crate) use space::{Reach, Ruler, Space};

use crate::base::{Float, GridError, Number};
use crate::simd::at_level;
use crate::source::{Bitmap, CellSource, Walls};
use columns::Ground;
use layers::{Aim, Layer, either};

/// Writes each cell's distance from the background of `source`, or from any other class.
pub(crate) fn transform<F: Float>(
    space: Space,
    source: &dyn CellSource,
    out: &mut [F],
) -> Result<(), GridError> {
    if out.is_empty() {
        return Ok(());
    }
    let walls = Bitmap::new(space.sides, [0; 2], space.workers)?.read(&Walls(source))?;
    let ground = Ground::new(space, walls, source.has_classes().then_some(source))?;
    let (unit, may_round) = (space.unit, size_of::<F>() == 4 && (space.unit as f32).is_normal());
    ground.transform(Aim::Distances { may_round }, out, &|layer, _, out| {
        at_level(
            #[inline(always)]
            || match layer {
                Layer::Narrow(costs) if may_round => {
                    for (out, square) in out.iter_mut().zip(&costs.cells) {
                        *out = F::rounded(f64::from(square.sqrt() * unit as f32));
                    }
                }
                _ => either!(layer, |costs| {
                    for (out, &square) in out.iter_mut().zip(&costs.cells) {
                        *out = F::rounded(square.to_f64().sqrt() * unit);
                    }
                }),
            },
        );
        Ok(())
    })
}
