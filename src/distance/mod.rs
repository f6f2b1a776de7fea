//! How far is each cell from a wall? The Euclidean distance transform, and the morphology that is
//! defined by distances.
//!
//! A small element is laid on rows of bits, by [`stencil`], in a time that grows with its area. A
//! large one is a transform with a limit, by [`layers`], and so is any on classes.

mod columns;
mod envelope;
mod layers;
mod lines;
mod space;
mod stencil;

pub use space::Element;
pub(crate) use space::{Reach, Ruler, Space};

use crate::base::{Float, GridError, Number, Value, WORD, ones, threshold, zeros};
use crate::simd::at_level;
use crate::source::{Bitmap, CellSource, Changes, Classes, Walls, copy_row, pack};
use layers::{Layer, Task, either};

/// A transform takes as long for a cell as a stencil does for so many bytes of its arms.
const BYTES_A_CELL: usize = 128;

/// What a transform reads.
struct Ground<'a> {
    space: Space,
    walls: Bitmap,
    /// A class image, and its cells that differ from those in the layer before.
    classes: Option<(&'a dyn CellSource, Bitmap)>,
}

impl<'a> Ground<'a> {
    /// `classes` are those of the cells that are not `walls`, if it has any.
    fn new(space: Space, walls: Bitmap, classes: &'a dyn CellSource) -> Result<Self, GridError> {
        let changes = || walls.blank()?.read(&Changes(classes, space.cells_in_layer()));
        let classes = if classes.has_classes() { Some((classes, changes()?)) } else { None };
        Ok(Ground { space, walls, classes })
    }
}

/// Writes each cell's distance from the background of `source`, or from any other class.
pub(crate) fn transform<F: Float>(
    space: Space,
    source: &dyn CellSource,
    out: &mut [F],
) -> Result<(), GridError> {
    if space.is_empty() {
        return Ok(());
    }
    let walls = Bitmap::new(space.sides, [0; 3], space.workers)?.read(&Walls(source))?;
    let (ground, unit) = (&Ground::new(space, walls, source)?, space.unit);
    let is_short = size_of::<F>() == 4 && (unit as f32).is_normal();
    let task = Task {
        ground,
        limit: f64::MAX,
        is_diamond: false,
        may_round: is_short,
        finds_walls: false,
    };
    task.run(out, space.cells_in_layer(), &|layer, _, out| {
        at_level(
            #[inline(always)]
            || match layer {
                Layer::Narrow(costs) if is_short => {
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

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Operation {
    Erode,
    Dilate,
}

impl Reach {
    /// Takes `operations` in turn, on an array that is not empty. Classes are told apart only by a first
    /// operation that erodes.
    pub(crate) fn morph(
        &self,
        source: &dyn CellSource,
        operations: &[Operation],
    ) -> Result<Bitmap, GridError> {
        let (Space { sides, workers, .. }, [widest, tallest, deepest]) =
            (self.space, self.extents());
        let work = ((tallest + 1) * (deepest + 1)).saturating_mul((sides[0] + widest).div_ceil(8));
        let is_small = matches!(self.element, Element::Box(_))
            || work <= threshold(BYTES_A_CELL, 1) * sides[0].max(8);
        let blank =
            Bitmap::new(sides, if is_small { [widest, tallest, 0] } else { [0; 3] }, workers)?;
        // An erosion dilates the walls.
        let mut bits = if operations[0] == Operation::Erode {
            blank.read(&Walls(source))
        } else {
            blank.read(source)
        }?;
        for (index, &operation) in operations.iter().enumerate() {
            if index > 0 && operation == Operation::Erode {
                bits = stencil::invert(bits, [0; 3])?;
            }
            bits = match index == 0 && source.has_classes() {
                true => self.near_walls(Ground::new(self.space, bits, source)?),
                false if is_small => stencil::dilate(bits, self),
                false => self.near_walls(Ground { space: self.space, walls: bits, classes: None }),
            }?;
            if operation == Operation::Erode {
                bits = stencil::invert(bits, self.rim)?;
            }
        }
        Ok(bits)
    }

    fn task<'a>(&self, ground: &'a Ground<'a>, finds_walls: bool) -> Task<'a> {
        let is_diamond = matches!(self.element, Element::Diamond(_));
        Task { ground, limit: self.limit, is_diamond, may_round: false, finds_walls }
    }

    fn near_walls(&self, ground: Ground) -> Result<Bitmap, GridError> {
        let (mut near, [width, height, depth]) = (ground.walls.blank()?, self.space.sides);
        let Bitmap { margin, pitch, layer, .. } = near;
        let out = &mut near.bytes[margin..][..depth * layer];
        self.task(&ground, false).run(out, layer, &|layer, _, out| {
            let mut words = zeros(width * height / WORD + 2)?;
            either!(layer, |costs| {
                let limit = at_most(self.limit);
                pack(&costs.cells, 0..width * height, &mut words, move |cost| cost <= &limit);
            });
            for (y, row) in out.chunks_mut(pitch).take(height).enumerate() {
                copy_row(&words, y * width, width, row);
            }
            Ok(())
        })?;
        Ok(near)
    }

    /// Writes the image with 0 at each cell of a named class that `operations` lose. The first erodes.
    pub(crate) fn shrink<T: Value>(
        &self,
        classes: &Classes<T>,
        operations: &[Operation],
        out: &mut [T],
    ) -> Result<(), GridError> {
        if self.space.is_empty() {
            return Ok(());
        }
        self.morph(classes, operations)?.for_each_row(out, |kept, first, out| {
            let values = &classes.values[first..][..out.len()];
            for (x, (out, &value)) in out.iter_mut().zip(values).enumerate() {
                let stays = kept[x / 8] >> (x % 8) & 1 == 1 || !classes.is_named(value);
                *out = if stays { value } else { T::default() };
            }
        })
    }

    /// Writes the image with the nearest of the named classes at each zero that is within reach of one.
    pub(crate) fn grow<T: Value>(
        &self,
        classes: &Classes<T>,
        out: &mut [T],
    ) -> Result<(), GridError> {
        let (space, values) = (self.space, classes.values);
        if space.is_empty() {
            return Ok(());
        }
        let walls = Bitmap::new(space.sides, [0; 3], space.workers)?.read(classes)?;
        let (ground, len) = (Ground { space, walls, classes: None }, space.cells_in_layer());
        self.task(&ground, true).run(out, len, &|layer, z, out| {
            out.copy_from_slice(&values[z * len..][..len]);
            let mut near = zeros(len.div_ceil(WORD))?;
            either!(layer, |costs| {
                let limit = at_most(self.limit);
                pack(&costs.cells, 0..len, &mut near, move |cost| (cost > &0.0) & (cost <= &limit));
                for (word, first) in near.into_iter().zip((0..).step_by(WORD)) {
                    for cell in ones(word).map(|bit| first + bit) {
                        if out[cell] == T::default() {
                            out[cell] = values[costs.wall_of(cell)];
                        }
                    }
                }
            });
            Ok(())
        })
    }
}

/// The greatest `W` that is at most a finite `limit`, of those that are whole if it is an `f32`.
fn at_most<W: Float>(limit: f64) -> W {
    W::rounded(if size_of::<W>() == 4 { limit.floor().min(f32::MAX.into()) } else { limit })
}
