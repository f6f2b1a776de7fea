//! The questions on heights: peaks, and the watershed.

use crate::base::{
    Gap, GridError, Integer, Lattice, Number, Value, WORD, Xyz, Zeroed, byte_table, ones, places,
    zeros,
};
use crate::distance::{Element, Reach, Ruler, Space};
use crate::runs::{LabelImage, Labeller};
use crate::source::{CellSource, NonZero, Source, mask_bits, pack};
use crate::spread::{Basins, PeakSearch, flood};
use std::fmt;

/// A slice of heights, which has peaks, and which a watershed floods. They are compared exactly.
///
/// ```
/// use floodline::{Connectivity, label::{Lattice, Terrain}};
///
/// let ridge = Terrain::new(Lattice::flat(6, 1, Connectivity::Four), &[0.0, 1.0, 2.0, 3.0, 9.0, 4.0])?;
/// let mut basins = [0; 6];
/// ridge.watershed(&[5, 0, 0, 0, 0, 7], &mut basins)?;
/// assert_eq!(basins, [5, 5, 5, 5, 5, 7]);
/// # Ok::<(), floodline::GridError>(())
/// ```
pub struct Terrain<'a> {
    lattice: Lattice,
    heights: Box<dyn Heights + 'a>,
    mask: Option<Box<dyn CellSource + Send + 'a>>,
    ruler: Ruler,
}

/// Heights, whatever their type.
trait Heights: Send + Sync {
    fn are_narrow(&self) -> bool;
    fn look_up(&self, cells: &[usize], ranks: &mut [u64]);
    /// Those bits of `cells` whose heights are NaN.
    fn nans(&self, cells: &[u64]) -> Result<Vec<u64>, GridError>;
    fn markers(&self, search: PeakSearch) -> Result<Zeroed<u8>, GridError>;
}

impl<T: Value> Heights for &[T] {
    fn are_narrow(&self) -> bool {
        size_of::<T>() <= 4
    }

    fn look_up(&self, cells: &[usize], ranks: &mut [u64]) {
        for (rank, &cell) in ranks.iter_mut().zip(cells) {
            *rank = self[cell].rank();
        }
    }

    fn nans(&self, cells: &[u64]) -> Result<Vec<u64>, GridError> {
        let mut nans = zeros(cells.len())?;
        pack(self, 0..self.len(), &mut nans, Number::is_nan);
        for (nans, cells) in nans.iter_mut().zip(cells) {
            *nans &= cells;
        }
        Ok(nans)
    }

    fn markers(&self, search: PeakSearch) -> Result<Zeroed<u8>, GridError> {
        search.markers(self)
    }
}

impl<'a> Terrain<'a> {
    /// Borrows `heights`, which must have an item for each cell of `lattice`.
    pub fn new<T: Value>(lattice: Lattice, heights: &'a [T]) -> Result<Self, GridError> {
        lattice.check(heights)?;
        Ok(Terrain { lattice, heights: Box::new(heights), mask: None, ruler: Ruler::default() })
    }

    /// Keeps the peaks and the flood to where `mask` is not zero. It must have an item for each cell.
    pub fn inside<T: Value>(self, mask: &'a [T]) -> Result<Self, GridError> {
        self.lattice.check(mask)?;
        Ok(Terrain { mask: Some(Box::new(NonZero(mask))), ..self })
    }

    /// Sets the size of a cell along each axis, as [`View::with_spacing`](super::View::with_spacing) does.
    /// The radius of peaks is then in its unit.
    pub fn with_spacing(self, spacing: Xyz<f64>) -> Result<Self, GridError> {
        Ok(Terrain { ruler: self.ruler.with_spacing(self.lattice, spacing)?, ..self })
    }

    #[cfg(feature = "ndarray")]
    pub(super) fn with_ruler(self, ruler: Ruler) -> Self {
        Terrain { ruler, ..self }
    }

    /// Returns a marker on each peak, for a [watershed](Terrain::watershed) of the negated heights.
    ///
    /// One cell is *above* another if it is higher, or as high and earlier in index order. A cell inside
    /// the mask is a peak unless a cell above it, in the same region of the mask:
    ///
    /// - can be reached from it without going more than `prominence` below it; or
    /// - lies within `radius` of it, as for a [dilation](super::Mask::dilate) by a ball.
    ///
    /// Its marker is that cell, and the equal cells that are joined to it. Markers are numbered as their
    /// peaks come in index order, and every region has at least one. `prominence` is an integer or a
    /// float, and no difference is rounded. Equal infinities differ by 0.
    ///
    /// Time is close to linear in the cells, whatever the prominence and the radius. Memory is a byte a cell, and
    /// about 50 bytes for each cell that has no neighbour above it, or with a radius about 100.
    ///
    /// ```
    /// use floodline::{Connectivity, label::{Lattice, Terrain}};
    ///
    /// let ridge = Terrain::new(Lattice::flat(7, 1, Connectivity::Four), &[5, 4, 5, 0, 3, 3, 1])?;
    /// assert_eq!(ridge.peaks(0, 0.0)?.to_vec(), Ok(vec![1, 0, 2, 0, 3, 3, 0]));
    /// assert_eq!(ridge.peaks(1, 0.0)?.to_vec(), Ok(vec![1, 0, 0, 0, 2, 2, 0]));
    /// # Ok::<(), floodline::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If `prominence` or `radius` is negative or NaN, a height inside the mask is NaN, or memory is refused.
    pub fn peaks(&self, prominence: impl Value, radius: f64) -> Result<LabelImage, GridError> {
        let lattice = self.lattice;
        let prominence = Gap::of(prominence).ok_or(GridError::BadProminence)?;
        let mut inside = Zeroed::new(lattice.cell_count())?;
        let table = byte_table(0, 1);
        let bits = self.inside_bits()?;
        for (cells, bits) in
            inside.chunks_mut(8).zip(bits.iter().flat_map(|word| word.to_le_bytes()))
        {
            cells.copy_from_slice(&table[usize::from(bits)][..cells.len()]);
        }
        let space = Space::new(lattice, Source::of_mask(&NonZero(&inside)), self.ruler, 1);
        let reach = Reach::new(space, Element::Ball(radius))?;
        let markers = match lattice.len() {
            0 => inside,
            _ => self.heights.markers(PeakSearch { lattice, inside, prominence, reach })?,
        };
        // Two markers never touch, since the lower could reach the higher.
        Labeller::new(lattice, Source::of_mask(&NonZero(&markers)), 1).labels()
    }

    /// Writes each cell's marker, or 0 where none reaches it.
    ///
    /// The nonzero cells of `markers` that are inside the mask join a queue in index order, each at its
    /// own height. Then, again and again, the lowest leaves the queue, and of equals the one that came
    /// first. Its neighbours inside the mask that have no marker yet take its marker, in index order,
    /// and join the queue at their own height or at its, whichever is greater.
    ///
    /// So the answer does not depend on the order in memory. Time is close to linear in the cells. Memory
    /// is under a byte a cell, and up to 32 for each unmarked cell, and each marked cell beside one.
    ///
    /// # Errors
    /// If a slice does not have an item for each cell, a height inside the mask is NaN, or memory is
    /// refused. `out` may then be partly written.
    pub fn watershed<M: Integer + Value>(
        &self,
        markers: &[M],
        out: &mut [M],
    ) -> Result<(), GridError> {
        self.lattice.check(markers)?;
        self.lattice.check(out)?;
        let mut free = self.inside_bits()?;
        let mut marked = zeros(free.len())?;
        NonZero(markers).read(0..markers.len(), &mut marked);
        let words = free.iter_mut().zip(&mut marked);
        for ((free, marked), (out, markers)) in
            words.zip(out.chunks_mut(WORD).zip(markers.chunks(WORD)))
        {
            out.copy_from_slice(markers);
            for outside in ones(*marked & !*free) {
                out[outside] = M::default();
            }
            *marked &= *free;
            *free &= !*marked;
        }
        if out.is_empty() {
            return Ok(());
        }
        let mut flooding = Flooding { heights: &*self.heights, markers: out };
        flood(self.lattice, &mut free, &mut marked, &mut flooding)
    }

    /// A bit for each cell inside the mask. None of their heights is NaN.
    fn inside_bits(&self) -> Result<Zeroed<u64>, GridError> {
        let mask = self.mask.as_deref().map(|mask| mask as &dyn CellSource);
        let inside = mask_bits(mask, self.lattice.cell_count())?;
        if let Some(cell) = self.lattice.order().first_cell(places(&self.heights.nans(&inside)?)) {
            return Err(GridError::NanHeight { cell });
        }
        Ok(inside)
    }
}

/// A watershed that is under way.
struct Flooding<'a, M> {
    heights: &'a dyn Heights,
    markers: &'a mut [M],
}

impl<M: Value> Basins for Flooding<'_, M> {
    fn has_narrow_heights(&self) -> bool {
        self.heights.are_narrow()
    }

    fn look_up(&self, cells: &[usize], ranks: &mut [u64]) {
        self.heights.look_up(cells, ranks);
    }

    fn copy_markers(&mut self, steps: &[[usize; 2]]) {
        for &[from, to] in steps {
            self.markers[to] = self.markers[from];
        }
    }
}

impl fmt::Debug for Terrain<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terrain").field("lattice", &self.lattice).finish_non_exhaustive()
    }
}
