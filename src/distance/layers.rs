//! The transform, a layer at a time: through the layers, then down the layer, then along its rows.
//!
//! It works in `f32` where that is good enough, since twice as many fit a vector.

use super::Ground;
use super::columns::Columns;
use super::lines::{Axis, Lines};
use crate::base::{Float, GridError, WORD, collected, filled, threshold, zeros};
use crate::simd::at_level;
use crate::source::{CellSource, Changes};
use crate::workers::by_slabs;
use std::ops::Range;

/// An `f32` holds every whole number below this.
const EXACT: usize = 1 << 24;

/// What is wanted of a transform.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub(super) ground: &'a Ground<'a>,
    /// A cost above this need only stay above it. It is finite.
    pub(super) limit: f64,
    /// Whether costs are the sums of lengths, and not of their squares.
    pub(super) is_diamond: bool,
    /// Whether the precision of an `f32` will do, where costs are not whole numbers.
    pub(super) may_round: bool,
    pub(super) finds_walls: bool,
}

/// One layer of a transform.
pub(super) enum Layer<'a> {
    Narrow(&'a Costs<f32>),
    Wide(&'a Costs<f64>),
}

/// Evaluates `$body` with the [`Costs`] of a layer.
macro_rules! either {
    ($layer:expr, |$costs:ident| $body:expr) => {
        match $layer {
            Layer::Narrow($costs) => $body,
            Layer::Wide($costs) => $body,
        }
    };
}
pub(super) use either;

pub(super) struct Costs<W> {
    z: usize,
    /// That of each cell's nearest wall.
    pub(super) cells: Vec<W>,
    columns: Columns<W>,
    /// The column of that wall, if the task is to find it.
    origins: Vec<usize>,
}

impl<W: Float> Costs<W> {
    /// The place in the array of the wall that is nearest to an open cell of this layer.
    pub(super) fn wall_of(&self, cell: usize) -> usize {
        let column = self.origins[cell];
        let z = if self.cells[column] == W::ZERO {
            self.z
        } else {
            self.columns.nearest(self.z, column)
        };
        z * self.cells.len() + column
    }
}

type Take<'a, T> = dyn Fn(Layer, usize, &mut [T]) -> Result<(), GridError> + Sync + 'a;

impl Task<'_> {
    /// Calls `take` with each layer, its number, and its `len` items of `out`.
    pub(super) fn run<T: Send>(
        &self,
        out: &mut [T],
        len: usize,
        take: &Take<T>,
    ) -> Result<(), GridError> {
        let (plan, depth) = (self.plan(), self.ground.space.sides[2]);
        // A worker holds about five numbers for each cell of a layer, and all have a byte a cell.
        let most = depth.max(64) / if plan.is_narrow { 20 } else { 32 };
        by_slabs(self.ground.space.workers.min(most), out, len, &|first, slab| {
            let layers = first..first + slab.len() / len;
            plan.run(layers, &mut |layer, z| take(layer, z, &mut slab[(z - first) * len..][..len]))
        })
    }

    fn plan(&self) -> Plan<'_> {
        let (space, exact) = (self.ground.space, threshold(EXACT, 50));
        let is_whole = space.sizes == [1.0; 3];
        let is_tame = space.sizes.iter().all(|&size| size < 1e9)
            && space.sides.iter().all(|&side| side < EXACT);
        let longest = space.sides.iter().map(|&side| (side as f64).powi(2)).sum::<f64>();
        Plan {
            task: *self,
            is_narrow: is_tame && (is_whole || self.may_round),
            too_long: (is_whole && longest.min(self.limit) >= exact as f64).then_some(exact as f64),
            allowance: Lines::<f32>::allowance(),
        }
    }
}

struct Plan<'a> {
    task: Task<'a>,
    is_narrow: bool,
    /// The least cost that an `f32` may have rounded, if that can matter.
    too_long: Option<f64>,
    allowance: usize,
}

impl Plan<'_> {
    fn run(
        &self,
        mut layers: Range<usize>,
        take: &mut dyn FnMut(Layer, usize) -> Result<(), GridError>,
    ) -> Result<(), GridError> {
        if self.is_narrow {
            layers.start = self.run_in(layers.clone(), self.too_long, &mut |costs| {
                take(Layer::Narrow(costs), costs.z)
            })?;
        }
        if !layers.is_empty() {
            self.run_in(layers, None, &mut |costs| take(Layer::Wide(costs), costs.z))?;
        }
        Ok(())
    }

    /// Returns the first layer that is not done, because it has a cost that is `too_long`.
    fn run_in<W: Float>(
        &self,
        layers: Range<usize>,
        too_long: Option<f64>,
        take: &mut dyn FnMut(&Costs<W>) -> Result<(), GridError>,
    ) -> Result<usize, GridError> {
        let Task { ground, limit, is_diamond, finds_walls, .. } = self.task;
        let (space, classes) = (ground.space, ground.classes.as_ref().map(|&(source, _)| source));
        let len = space.cells_in_layer();
        let origins = zeros(if finds_walls { len } else { 0 })?;
        let mut costs =
            Costs { z: 0, cells: filled(len, W::ZERO)?, columns: Columns::new(len)?, origins };
        let mut changes = zeros(classes.map_or(0, |_| len / WORD + 2))?;
        let axes = [(1, space.sides[0]), (0, 1)].into_iter();
        let axes =
            collected(axes.filter(|&(axis, _)| space.sides[axis] > 1 || space.is_walled[axis]))?;
        let mut passes = Vec::new();
        for (axis, stride) in axes {
            let (len, size, is_walled) =
                (space.sides[axis], space.sizes[axis], space.is_walled[axis]);
            let axis = Axis { len, stride, weight: size * size, is_walled, limit };
            passes.push((axis, size, Lines::new(axis, classes.is_some(), self.allowance)?));
        }
        for z in layers.clone() {
            let Costs { cells, columns, origins, .. } = &mut costs;
            let size = W::rounded(space.sizes[2]);
            at_level(
                #[inline(always)]
                || {
                    columns.enter(ground, z, z == layers.start);
                    match is_diamond {
                        true => columns.measure(z, cells, |layers| layers * size),
                        false => {
                            columns.measure(z, cells, |layers| (layers * size) * (layers * size))
                        }
                    }
                    origins.iter_mut().enumerate().for_each(|(column, origin)| *origin = column);
                },
            );
            for (axis, size, lines) in &mut passes {
                if let Some(source) = classes {
                    Changes(source, axis.stride).read(z * len..(z + 1) * len, &mut changes);
                }
                at_level(
                    #[inline(always)]
                    || match is_diamond {
                        true => add_lengths(cells, *axis, W::rounded(*size)),
                        false => lines.spread(cells, &changes, origins),
                    },
                );
            }
            if let Some(least) = too_long.map(W::rounded) {
                let is_rounded = |any, &cost: &W| any | ((cost >= least) & (cost < W::INFINITY));
                if at_level(
                    #[inline(always)]
                    || cells.iter().fold(false, is_rounded),
                ) {
                    return Ok(z);
                }
            }
            costs.z = z;
            take(&costs)?;
        }
        Ok(layers.end)
    }
}

/// For a diamond, an axis is one scan each way.
#[inline(always)]
fn add_lengths<W: Float>(costs: &mut [W], Axis { len, stride, .. }: Axis, size: W) {
    for block in costs.chunks_mut(len * stride) {
        for cell in stride..block.len() {
            block[cell] = block[cell].lesser(block[cell - stride] + size);
        }
        for cell in (stride..block.len()).rev() {
            block[cell - stride] = block[cell - stride].lesser(block[cell] + size);
        }
    }
}
