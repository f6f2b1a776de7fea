//! What a mask and a class image share: their settings, and the questions that are the same for both.

use super::engines::{Engines, MaskStore};
use super::turning::{Turn, Work};
use crate::base::{Float, GridError, Lattice, Xyz};
use crate::distance::{Ruler, Space, transform};
use crate::runs::{LabelImage, Labeller, Measures, Shapes};
use crate::source::Source;
use std::num::NonZeroUsize;

/// A borrowed array with its settings. It is a [`Mask`](super::Mask), a
/// [`ClassImage`](super::ClassImage) or [`Costs`](super::Costs), and is made by those names.
///
/// No setting is ignored. One that bears on a call's answer is honoured, or the call is an error.
///
/// | Setting | Honoured by | An error in |
/// |---|---|---|
/// | [wrap](View::with_wrap) | labels, `regions` and cleaning | fills, steps, paths, costs, the transform, morphology, shapes, contacts and `measure` |
/// | [spacing](View::with_spacing) | the transform, morphology, shapes and costs | |
/// | [border](View::with_border) | the transform and morphology | |
///
/// A call that takes `out` writes its answer there, and fails if that does not have an item for each
/// cell. Any call fails if memory is refused. A call that fails may leave `out` partly written.
#[derive(Clone, Copy, Debug)]
pub struct View<C> {
    pub(super) lattice: Lattice,
    pub(super) contents: C,
    pub(super) workers: usize,
    pub(super) wrap: Xyz<bool>,
    pub(super) ruler: Ruler,
}

/// What a view borrows.
pub(super) trait Contents {
    fn source(&self) -> Source<'_>;

    /// A mask has engines that a class image has not.
    fn as_mask(&self) -> Option<MaskStore<'_>>;

    /// Has `ask` read a turned copy. The cells are a slice.
    fn turned<A>(
        &self,
        turn: &Turn,
        ask: impl FnOnce(Source) -> Result<A, GridError>,
    ) -> Result<A, GridError>;
}

impl<C> View<C> {
    /// It has no settings.
    pub(super) fn plain(lattice: Lattice, contents: C) -> Self {
        View { lattice, contents, workers: 1, wrap: Xyz::default(), ruler: Ruler::default() }
    }

    /// A view of other contents, with the lattice and the settings of this one.
    pub(super) fn of<D>(&self, contents: D) -> View<D> {
        let &View { lattice, workers, wrap, ruler, .. } = self;
        View { lattice, contents, workers, wrap, ruler }
    }

    /// Lets labelling, cleaning, morphology and the transform use up to so many threads. No answer
    /// depends on their number, and none outlives a call.
    #[must_use]
    pub fn with_workers(self, workers: NonZeroUsize) -> Self {
        View { workers: workers.get(), ..self }
    }

    /// Makes the two ends of each axis in `wrap` neighbours. Such an axis has no edge. A 2-D array has
    /// no `z` to wrap.
    ///
    /// ```
    /// use floodline::{Connectivity, label::{Lattice, Mask, Xyz}};
    ///
    /// let row = Mask::new(Lattice::flat(5, 1, Connectivity::Four), &[1, 1, 0, 1, 1])?;
    /// let ring = row.with_wrap(Xyz::new(true, false, false));
    /// assert_eq!(ring.labels()?.count(), 1);
    /// assert!(ring.fill(&[Xyz::new(0, 0, 0)]).is_err());
    /// # Ok::<(), floodline::GridError>(())
    /// ```
    #[must_use]
    pub fn with_wrap(self, wrap: Xyz<bool>) -> Self {
        let z = wrap.z && self.lattice.axes().z;
        View { wrap: Xyz { z, ..wrap }, ..self }
    }

    /// Sets the size of a cell along each axis. Radii, the transform, shapes and totals are then in its unit, and a
    /// distance within one part in a million of a radius counts as equal to it. Steps, areas and
    /// [`Measures`] stay in cells.
    ///
    /// # Errors
    /// If a size is not finite and above 0, or is over 10^100 times another. A 2-D array has no `z`, so
    /// that may be anything.
    pub fn with_spacing(self, spacing: Xyz<f64>) -> Result<Self, GridError> {
        Ok(View { ruler: self.ruler.with_spacing(self.lattice, spacing)?, ..self })
    }

    /// Makes all that is outside the array a wall, to the transform and to an erosion.
    #[must_use]
    pub fn with_border(mut self) -> Self {
        self.ruler.has_border = true;
        self
    }

    /// Refuses a `call` that cannot wrap, if an axis does.
    pub(super) fn check_unwrapped(&self, call: &'static str) -> Result<(), GridError> {
        if self.wrap == Xyz::default() { Ok(()) } else { Err(GridError::CannotWrap { call }) }
    }

    pub(super) fn labeller<'s>(&self, source: Source<'s>) -> Labeller<'s> {
        Labeller::new(self.lattice, source, self.workers).wrapped(self.wrap)
    }

    /// Where distances are measured in a straight line.
    pub(super) fn space(&self, source: Source) -> Space {
        Space::new(self.lattice, source, self.ruler, self.workers)
    }

    pub(super) fn engines_on<'s>(&self, store: MaskStore<'s>) -> Engines<'s> {
        Engines { lattice: self.lattice, store, workers: self.workers, wrap: self.wrap }
    }
}

#[expect(private_bounds, reason = "the two aliases name all that it holds")]
impl<C: Contents> View<C> {
    /// Numbers the regions. Those of all classes are numbered together.
    pub fn labels(&self) -> Result<LabelImage, GridError> {
        self.labeller(self.contents.source()).labels()
    }

    /// Measures each region, in the order of their labels. On a 2-D mask that is several times
    /// faster than [`LabelImage::regions`]. Unlike that, it measures a region that crosses a seam as it
    /// lies [unrolled](LabelImage::unrolled_regions).
    pub fn regions(
        &self,
    ) -> Result<Box<dyn ExactSizeIterator<Item = Measures> + Send + Sync>, GridError> {
        match self.contents.as_mask().map(|store| self.engines_on(store)) {
            Some(engines) if engines.suits_floods() => {
                Ok(Box::new(engines.extents()?.into_iter().map(Measures::from)))
            }
            _ => self.labels()?.each_region(true),
        }
    }

    /// Labels the regions, so that their shapes can be measured.
    pub fn shapes(&self) -> Result<Shapes, GridError> {
        self.check_unwrapped("a table of shapes")?;
        Ok(Shapes { labels: self.labels()?, spacing: self.ruler.spacing() })
    }

    /// Writes each cell's Euclidean distance to the nearest wall, from centre to centre: 0 on a wall, and
    /// infinity if there is none. In a class image, a cell of any other value is a wall.
    ///
    /// With no spacing it is the true distance, rounded to `F`; one of over 2^26 cells may be off in
    /// its last bit. With a spacing, it is right to one part in a million in an `f32`, and in 10^12 in an `f64`.
    ///
    /// Time is linear in the cells. Where every side is 64 or more, it needs about a byte a cell at most.
    /// An array whose rows in memory are under 20 cells long is copied, and so is its answer.
    ///
    /// ```
    /// use floodline::{Connectivity, label::{Lattice, Mask}};
    ///
    /// let mask = Mask::new(Lattice::flat(2, 2, Connectivity::Four), &[0, 1, 1, 1])?;
    /// let mut distances = [0.0; 4];
    /// mask.distance_transform(&mut distances)?;
    /// assert_eq!(distances, [0.0, 1.0, 1.0, 2f32.sqrt()]);
    /// # Ok::<(), floodline::GridError>(())
    /// ```
    pub fn distance_transform<F: Float>(&self, out: &mut [F]) -> Result<(), GridError> {
        self.lattice.check(out)?;
        self.check_unwrapped("the distance transform")?;
        self.along_rows(Work::Floats, out, transform)
    }

    /// Has `engine` write `out`, by way of a turned copy if the array is thin.
    pub(super) fn along_rows<T: Copy>(
        &self,
        work: Work,
        out: &mut [T],
        engine: impl Fn(Space, Source, &mut [T]) -> Result<(), GridError>,
    ) -> Result<(), GridError> {
        let source = self.contents.source();
        match self.turn(work).filter(|_| !source.is_read_by_rows()) {
            Some(turn) => self.contents.turned(&turn, |source| {
                turn.transposer.write_back(out, |out| engine(turn.view.space(source), source, out))
            }),
            None => engine(self.space(source), source, out),
        }
    }
}
