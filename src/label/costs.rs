//! The questions on ground that costs.

use super::cost_field::CostField;
use super::mask::{Mask, MaskCells};
use super::view::View;
use crate::base::{
    Connectivity, GridError, Lattice, Shade, Value, WORD, Xyz, Zeroed, ones, places,
};
use crate::costs::{CostSearch, Ground, Moves, Numbers, Totals, Ways};
use crate::source::{CellSource, NonZero};
use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

/// A type that a cost may have: any [`Value`] but `bool`, since an array of those is a mask.
pub trait Cost: Value {}

impl<T: Shade> Cost for T {}

/// A [`View`] in which each cell has a cost. It is made by [`Costs::new`], or from a mask by
/// [`Mask::costs`] and [`Mask::uniform_costs`].
///
/// A step costs its length times the mean of its two cells' costs, in `f64`. A diagonal is √2 or √3 long,
/// or what a [spacing](View::with_spacing) makes it. A way's *total* is the sum of its steps. A cell is a
/// wall if it is outside the mask, or its cost is infinite. No step is taken whose two costs,
/// or whose total, add up past the greatest `f64`.
///
/// ```
/// use floodline::{Connectivity, label::{Costs, Lattice, Xyz}};
///
/// let swamp = [1, 9, 1,
///              1, 1, 1];
/// let costs = Costs::new(Lattice::flat(3, 2, Connectivity::Four), &swamp)?;
/// let field = costs.field(&[Xyz::new(0, 0, 0)])?;
/// assert_eq!(field.totals(), [0.0, 5.0, 4.0,
///                             1.0, 2.0, 3.0]);
/// assert_eq!(field.path(Xyz::new(2, 0, 0))?.map(|way| way.len()), Some(5));
/// # Ok::<(), floodline::GridError>(())
/// ```
///
/// Time is close to linear in the cells that are reached, whatever their costs. A clone is cheap, and checks
/// no cost again.
pub type Costs<'a> = View<CostCells<'a>>;

/// What a view of costs borrows, and the settings that only it has.
#[derive(Clone)]
pub struct CostCells<'a> {
    ground: Arc<Ground<'a>>,
    has_free_ground: bool,
    cuts_corners: bool,
    limit: f64,
    initial: Option<Arc<dyn Numbers + 'a>>,
}

/// Costs inside a [`Mask`]. They keep its settings, and no longer borrow it.
impl<T: Value> Mask<'_, T> {
    /// Gives each open cell its item of `costs`. A cost of 0 is free ground.
    ///
    /// # Errors
    /// If `costs` does not have an item for each cell, that of an open cell is negative or NaN, or memory
    /// is refused.
    pub fn costs<'c, C: Cost>(&self, costs: &'c [C]) -> Result<Costs<'c>, GridError> {
        self.lattice.check(costs)?;
        self.priced(Box::new(Cow::Borrowed(costs)))
    }

    /// Gives each open cell the same cost. With 1, a total is a true length.
    ///
    /// # Errors
    /// If a cell is open and `cost` is negative or NaN, or memory is refused.
    pub fn uniform_costs(&self, cost: f64) -> Result<Costs<'static>, GridError> {
        self.priced(Box::new(cost))
    }

    pub(super) fn priced<'c>(&self, costs: Box<dyn Numbers + 'c>) -> Result<Costs<'c>, GridError> {
        match self.contents {
            MaskCells::Slice(cells) => self.with_costs(costs, Some(&cells)),
            MaskCells::Packed(grid) => {
                self.with_costs(costs, Some(&NonZero(&grid.to_vec::<bool>()?)))
            }
        }
    }
}

impl<C> View<C> {
    pub(super) fn with_costs<'c>(
        &self,
        costs: Box<dyn Numbers + 'c>,
        mask: Option<&dyn CellSource>,
    ) -> Result<Costs<'c>, GridError> {
        Ok(self.of(CostCells {
            ground: Arc::new(Ground::new(self.lattice, costs, mask)?),
            has_free_ground: mask.is_some(),
            cuts_corners: true,
            limit: f64::INFINITY,
            initial: None,
        }))
    }
}

/// Cheapest ways, on [`Costs`].
impl<'a> Costs<'a> {
    /// Borrows `costs`, with no mask. They are checked here, once for every later search.
    ///
    /// # Errors
    /// If `costs` does not have an item for each cell, one is negative or NaN, or memory is refused.
    pub fn new<C: Cost>(lattice: Lattice, costs: &'a [C]) -> Result<Self, GridError> {
        lattice.check(costs)?;
        View::plain(lattice, ()).with_costs(Box::new(Cow::Borrowed(costs)), None)
    }

    /// Says whether a cost may be 0, which makes a cell free to cross. To some libraries 0 is a wall. So
    /// unless there is a mask, it is an error until this allows it.
    #[must_use]
    pub fn with_free_ground(mut self, is_allowed: bool) -> Self {
        self.contents.has_free_ground = is_allowed;
        self
    }

    /// Lets a step be taken only if every cell of the square or cube that it crosses is open.
    #[must_use]
    pub fn without_cutting_corners(mut self) -> Self {
        self.contents.cuts_corners = false;
        self
    }

    /// Leaves each cell unreached whose total is over `limit`.
    #[must_use]
    pub fn within(mut self, limit: f64) -> Self {
        self.contents.limit = limit;
        self
    }

    /// Has each start begin with its item of `totals`, and not with 0. That must be finite, and may be
    /// negative. A start can then be undercut by another.
    ///
    /// # Errors
    /// If `totals` does not have an item for each cell.
    pub fn with_initial<C: Cost>(self, totals: &'a [C]) -> Result<Self, GridError> {
        self.lattice.check(totals)?;
        Ok(self.beginning_with(Box::new(Cow::Borrowed(totals))))
    }

    pub(super) fn beginning_with(mut self, totals: Box<dyn Numbers + 'a>) -> Self {
        self.contents.initial = Some(totals.into());
        self
    }

    /// Finds each cell's least total from any of `starts`.
    ///
    /// # Errors
    /// If there is no start, one is outside the array or on a wall, or memory is refused. So it does if
    /// a setting is not met: a cost of 0 is not allowed, an initial total is not finite, or the limit is
    /// NaN, or is negative with no initial totals.
    pub fn field(&self, starts: &[Xyz]) -> Result<CostField, GridError> {
        if starts.is_empty() {
            return Err(GridError::NoStart);
        }
        self.field_from_bits(self.bits_of(starts)?)
    }

    /// As [`Costs::field`], from the open cells where `seeds` is not zero. There may be none.
    pub fn field_from_mask<S: Value>(&self, seeds: &[S]) -> Result<CostField, GridError> {
        self.lattice.check(seeds)?;
        let mut starts = self.bits_of(&[])?;
        NonZero(seeds).read(0..seeds.len(), &mut starts);
        retain(&mut starts, |cell| self.contents.ground.is_open(cell));
        self.field_from_bits(starts)
    }

    /// Returns a cheapest way with both of its ends, and its total, or `None` if there is no way. It is
    /// that of the [field](Costs::field) from `from`, but no cell is sought that costs more than `to`.
    ///
    /// # Errors
    /// If `to` is outside the array or on a wall, or as [`Costs::field`].
    pub fn path(&self, from: Xyz, to: Xyz) -> Result<Option<(Vec<Xyz>, f64)>, GridError> {
        let starts = self.bits_of(&[from])?;
        let goal = self.open_index(to)?;
        let (moves, totals) = self.search(&starts, Some(goal))?;
        let total = totals.get(goal);
        if total == f64::INFINITY || total > self.contents.limit {
            return Ok(None);
        }
        Ok(Some((Ways::new(moves, totals, starts).path(goal)?, total)))
    }

    fn field_from_bits(&self, mut starts: Zeroed<u64>) -> Result<CostField, GridError> {
        let (moves, mut totals) = self.search(&starts, None)?;
        totals.finish(self.contents.limit);
        retain(&mut starts, |cell| totals.get(cell) == self.initial(cell));
        Ok(CostField { lattice: self.lattice, ways: Ways::new(moves, totals, starts) })
    }

    fn search(&self, starts: &[u64], goal: Option<usize>) -> Result<(Moves, Totals), GridError> {
        self.check_unwrapped("a search over costs")?;
        let CostCells { ground, has_free_ground, cuts_corners, limit, initial } = &self.contents;
        if limit.is_nan() || (*limit < 0.0 && initial.is_none()) {
            return Err(GridError::BadLimit);
        }
        if !has_free_ground && let Some(cell) = ground.first_zero()? {
            return Err(GridError::ZeroCost { cell });
        }
        let not_finite = places(starts).filter(|&cell| !self.initial(cell).is_finite());
        if let Some(cell) = self.lattice.order().first_cell(not_finite) {
            return Err(GridError::BadInitial { cell });
        }
        // The other sides of an empty array may be of any length.
        let is_empty = self.lattice.len() == 0;
        let lattice = if is_empty { Lattice::flat(0, 0, Connectivity::Four) } else { self.lattice };
        let moves = Moves::new(lattice, self.ruler.spacing(), *cuts_corners);
        let starts = &mut places(starts).map(|cell| (cell, self.initial(cell)));
        let totals = CostSearch { ground, moves: &moves, starts, limit: *limit, goal }.totals()?;
        Ok((moves, totals))
    }

    fn initial(&self, cell: usize) -> f64 {
        // Adding 0 makes -0 the same as 0.
        self.contents.initial.as_ref().map_or(0.0, |totals| totals.get(cell) + 0.0)
    }

    fn open_index(&self, cell: Xyz) -> Result<usize, GridError> {
        let index = self.lattice.checked_index(cell)?;
        self.contents.ground.is_open(index).then_some(index).ok_or(GridError::OnBackground { cell })
    }

    /// A bit for each cell, which is set for these. They must be open.
    fn bits_of(&self, cells: &[Xyz]) -> Result<Zeroed<u64>, GridError> {
        let mut bits = Zeroed::new(self.lattice.cell_count().div_ceil(WORD))?;
        for &cell in cells {
            let index = self.open_index(cell)?;
            bits[index / WORD] |= 1 << (index % WORD);
        }
        Ok(bits)
    }
}

/// Clears the bit of each cell that is not kept.
fn retain(cells: &mut [u64], is_kept: impl Fn(usize) -> bool) {
    for (index, word) in cells.iter_mut().enumerate() {
        for bit in ones(*word).filter(|bit| !is_kept(index * WORD + bit)) {
            *word ^= 1 << bit;
        }
    }
}

impl fmt::Debug for CostCells<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CostCells")
            .field("has_free_ground", &self.has_free_ground)
            .field("cuts_corners", &self.cuts_corners)
            .field("limit", &self.limit)
            .finish_non_exhaustive()
    }
}
