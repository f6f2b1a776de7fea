//! The transform, a layer at a time: through the layers, then down the layer, then along its rows.
//! It holds nothing but bits for the other layers.
//!
//! It works in `f32` where that is good enough, since twice as many fit a vector. From the first
//! layer whose whole numbers outgrow that, it goes on in `f64`.

use super::columns::{Columns, Ground};
use super::lines::{Axis, Lines, OFFSETS};
use super::space::Space;
use crate::base::{Float, GridError, WORD, filled, threshold, zeros};
use crate::simd::at_level;
use crate::source::{CellSource, Changes};
use crate::workers::by_slabs;
use std::ops::Range;

/// An `f32` holds every whole number below this.
const EXACT: usize = 1 << 24;

/// What a transform is for. A limit is a finite cost.
#[derive(Clone, Copy)]
pub(super) enum Aim {
    /// Every cost. If it `may_round`, an `f32` will do for one that is not a whole number.
    Distances { may_round: bool },
    /// Whether each cost is within the limit. A diamond's are sums of lengths, and not of squares.
    Near { limit: f64, is_diamond: bool },
    /// The nearest wall of each cell that is within the limit.
    Nearest { limit: f64 },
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
    width: usize,
    /// That of each cell's nearest wall.
    pub(super) cells: Vec<W>,
    columns: Columns<W>,
    /// For [`Aim::Nearest`], the offset that each cell chose along its row, and down the layer.
    picks: [Vec<W>; 2],
}

impl<W: Float> Costs<W> {
    /// The place in the array of the wall that is nearest to a cell of this layer.
    #[inline]
    pub(super) fn wall_of(&self, cell: usize) -> usize {
        let pick = |axis: usize, cell: usize| self.picks[axis][cell].to_f64() as isize;
        let beside = cell.wrapping_add_signed(pick(0, cell));
        let column = beside.wrapping_add_signed(pick(1, beside) * self.width as isize);
        self.columns.nearest(self.z, column) * self.cells.len() + column
    }
}

type Take<'a, T> = dyn Fn(Layer, usize, &mut [T]) -> Result<(), GridError> + Sync + 'a;

impl Ground<'_> {
    /// Calls `take` with each layer, its number, and its share of `out`.
    pub(super) fn transform<T: Send>(
        &self,
        aim: Aim,
        out: &mut [T],
        take: &Take<T>,
    ) -> Result<(), GridError> {
        let (job, len) = (Job::new(self, aim), out.len() / self.space.sides[2]);
        by_slabs(job.workers, out, len, &|first, slab| {
            let layers = first..first + slab.len() / len;
            job.run(layers, &mut |layer, z| take(layer, z, &mut slab[(z - first) * len..][..len]))
        })
    }
}

/// How a transform is to be made.
struct Job<'a> {
    ground: &'a Ground<'a>,
    aim: Aim,
    limit: f64,
    is_narrow: bool,
    /// The least cost that an `f32` may have rounded, if that can matter.
    too_long: Option<f64>,
    allowance: usize,
    workers: usize,
}

impl<'a> Job<'a> {
    fn new(ground: &'a Ground<'a>, aim: Aim) -> Self {
        let (Space { sides, sizes, unit, workers, .. }, exact) =
            (ground.space, threshold(EXACT, 50) as f64);
        let (limit, may_round) = match aim {
            Aim::Distances { may_round } => (f64::MAX, may_round),
            Aim::Near { limit, .. } | Aim::Nearest { limit } => (limit, false),
        };
        let is_whole = sizes == [1.0; 3];
        let must_be_exact = !may_round || (is_whole && unit == 1.0);
        let may_outgrow =
            sides.iter().map(|&side| (side as f64).powi(2)).sum::<f64>().min(limit) >= exact;
        // Where a slab turns to `f64` depends on the workers, so it must change no answer, nor any tie.
        let may_turn = !matches!(aim, Aim::Nearest { .. });
        let is_in_range =
            sizes.iter().all(|&size| size < 1e9) && sides.iter().all(|&side| side < EXACT);
        let is_narrow = is_in_range && (!must_be_exact || (is_whole && (may_turn || !may_outgrow)));
        // For each cell of a layer a worker holds three numbers, and in a 2-D array the copies of its row and
        // a parabola too. The bitmaps leave the workers 0.7 of the byte a cell that is promised.
        let number = if is_narrow && !(must_be_exact && may_outgrow) { 4 } else { 8 };
        let bytes = 3 * number + if sides[1] == 1 { 3 * number + 24 } else { 0 };
        Job {
            ground,
            aim,
            limit,
            is_narrow,
            too_long: (must_be_exact && may_outgrow).then_some(exact),
            allowance: threshold(OFFSETS, 3),
            workers: workers.min(threshold(sides[2].max(64) * 7 / 10 / bytes, workers)).max(1),
        }
    }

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
        let &Job { ground, aim, limit, .. } = self;
        let (space, classes) = (ground.space, ground.classes);
        let (len, width) = (space.cells_in_layer(), space.sides[0]);
        let picks = || filled(if matches!(aim, Aim::Nearest { .. }) { len } else { 0 }, W::ZERO);
        let (cells, columns) = (filled(len, W::ZERO)?, Columns::new(len)?);
        let mut costs = Costs { z: 0, width, cells, columns, picks: [picks()?, picks()?] };
        let mut changes = zeros(classes.map_or(0, |_| len / WORD + 2))?;
        let mut passes = Vec::new();
        for axis in
            [1, 0].into_iter().filter(|&axis| space.sides[axis] > 1 || space.is_walled[axis])
        {
            let along = Axis {
                len: space.sides[axis],
                stride: [1, width][axis],
                weight: space.sizes[axis] * space.sizes[axis],
                is_walled: space.is_walled[axis],
                limit,
                enough: if axis == 0 && matches!(aim, Aim::Near { .. }) {
                    limit.floor()
                } else {
                    0.0
                },
            };
            passes.push((axis, along, Lines::new(along, classes.is_some(), self.allowance)?));
        }
        let (sizes, is_diamond) =
            (space.sizes.map(W::rounded), matches!(aim, Aim::Near { is_diamond: true, .. }));
        for z in layers.clone() {
            let Costs { cells, columns, picks, .. } = &mut costs;
            let is_exact = at_level(
                #[inline(always)]
                || {
                    columns.enter(ground, z, z == layers.start);
                    columns.measure(z, sizes[2], !is_diamond, cells);
                    for (axis, along, lines) in &mut passes {
                        if let Some(source) = classes {
                            Changes(source, along.stride)
                                .read(z * len..(z + 1) * len, &mut changes);
                        }
                        match is_diamond {
                            true => add_lengths(cells, *along, sizes[*axis]),
                            false => lines.spread(cells, &changes, &mut picks[*axis]),
                        }
                    }
                    too_long.map(W::rounded).is_none_or(
                        #[inline(always)]
                        |least| {
                            cells.iter().fold(true, |all, &cost| {
                                all & ((cost < least) | (cost == W::INFINITY))
                            })
                        },
                    )
                },
            );
            if !is_exact {
                return Ok(z);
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
