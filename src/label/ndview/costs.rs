//! An array as costs.

use super::indices::{NdConnectivity, NdError, cells, index, xyz};
use super::{Answer, Ix, NdMask, NdView};
use crate::base::{GridError, Value, Xyz};
use crate::label::{Cost, CostField, Costs};
use ndarray::{ArrayView, AsArray, Dimension, ShapeBuilder};

/// The points of a way.
type Way<const N: usize> = Vec<[usize; N]>;

/// A 2-D or 3-D array of costs, as [`Costs`] is on a slice. It is made by [`NdCosts::new`], or from a
/// mask by [`NdView::costs`] and [`NdView::uniform_costs`].
///
/// Its layouts, points and errors are those of an [`NdView`].
///
/// ```
/// use floodline::{Connectivity::Four, NdCosts};
///
/// let swamp = ndarray::array![[1, 9, 1], [1, 1, 1]];
/// let field = NdCosts::new(&swamp, Four)?.field(&[[0, 0]])?;
/// assert_eq!(field.totals()[[0, 2]], 4.0);
/// assert_eq!(field.path([1, 1])?, Some(vec![[0, 0], [1, 0], [1, 1]]));
/// # Ok::<(), floodline::NdError>(())
/// ```
#[derive(Clone, Debug)]
pub struct NdCosts<'a, const N: usize> {
    frame: Frame<N>,
    costs: Costs<'a>,
}

/// The answer of [`NdCosts::field`], as [`CostField`] is on a slice.
#[derive(Debug)]
pub struct NdCostField<const N: usize> {
    frame: Frame<N>,
    field: CostField,
}

/// The shape and the order of an array, with none of its values.
type Frame<const N: usize> = NdView<'static, u8, N, ()>;

impl<T: Value, const N: usize, K> NdView<'_, T, N, K>
where
    Ix<N>: Dimension,
{
    fn frame(&self) -> Frame<N> {
        let &NdView { shape, is_fortran, view, .. } = self;
        NdView { values: Vec::new().into(), shape, is_fortran, view, kind: () }
    }
}

/// Costs inside a mask. They keep its settings.
impl<T: Value, const N: usize> NdMask<'_, T, N>
where
    Ix<N>: Dimension,
{
    /// Gives each open cell its item of `costs`. A cost of 0 is free ground.
    pub fn costs<'c, C: Cost + 'c>(
        &self,
        costs: impl AsArray<'c, C, Ix<N>>,
    ) -> Result<NdCosts<'c, N>, NdError> {
        let costs = self.alike(costs)?;
        let costs = self.ask(|| self.lent()?.priced(Box::new(costs)))?;
        Ok(NdCosts { frame: self.frame(), costs })
    }

    /// Gives each open cell the same cost. With 1, a total is a true length.
    pub fn uniform_costs(&self, cost: f64) -> Result<NdCosts<'static, N>, NdError> {
        let costs = self.ask(|| self.lent()?.uniform_costs(cost))?;
        Ok(NdCosts { frame: self.frame(), costs })
    }
}

impl<'a, const N: usize> NdCosts<'a, N>
where
    Ix<N>: Dimension,
{
    /// Takes each value for a cost, with no mask. None may be negative or NaN.
    pub fn new<C: Cost + 'a>(
        array: impl AsArray<'a, C, Ix<N>>,
        connectivity: impl NdConnectivity<N>,
    ) -> Result<Self, NdError> {
        let array = NdView::new(array.into(), connectivity, ())?;
        let frame = array.frame();
        let costs = frame.ask(|| frame.view.with_costs(Box::new(array.values), None))?;
        Ok(NdCosts { frame, costs })
    }

    /// As [`View::with_spacing`](crate::label::View::with_spacing), with a size for each axis.
    pub fn with_spacing(self, spacing: [f64; N]) -> Result<Self, NdError> {
        Ok(NdCosts {
            costs: self.costs.with_spacing(xyz(spacing)).map_err(NdError::Other)?,
            ..self
        })
    }

    /// As [`Costs::with_free_ground`].
    #[must_use]
    pub fn with_free_ground(self, is_allowed: bool) -> Self {
        NdCosts { costs: self.costs.with_free_ground(is_allowed), ..self }
    }

    /// As [`Costs::without_cutting_corners`].
    #[must_use]
    pub fn without_cutting_corners(self) -> Self {
        NdCosts { costs: self.costs.without_cutting_corners(), ..self }
    }

    /// As [`Costs::within`].
    #[must_use]
    pub fn within(self, limit: f64) -> Self {
        NdCosts { costs: self.costs.within(limit), ..self }
    }

    /// As [`Costs::with_initial`].
    pub fn with_initial<C: Cost + 'a>(
        self,
        totals: impl AsArray<'a, C, Ix<N>>,
    ) -> Result<Self, NdError> {
        let totals = self.frame.alike(totals)?;
        Ok(NdCosts { costs: self.costs.beginning_with(Box::new(totals)), ..self })
    }

    /// Finds each cell's least total from any of `starts`.
    pub fn field(&self, starts: &[[usize; N]]) -> Result<NdCostField<N>, NdError> {
        self.framed(|| self.costs.field(&cells(starts)?))
    }

    /// As [`NdCosts::field`], from the open cells where `seeds` is not zero. There may be none.
    pub fn field_from_mask<'b, S: Value + 'b>(
        &self,
        seeds: impl AsArray<'b, S, Ix<N>>,
    ) -> Result<NdCostField<N>, NdError> {
        let seeds = self.frame.alike(seeds)?;
        self.framed(|| self.costs.field_from_mask(&seeds))
    }

    /// Returns a cheapest way with both of its ends, and its total, or `None` if there is no way.
    pub fn path(&self, from: [usize; N], to: [usize; N]) -> Result<Option<(Way<N>, f64)>, NdError> {
        let found = self.frame.ask(|| self.costs.path(xyz(from), xyz(to)))?;
        Ok(found.map(|(path, total)| (way(path), total)))
    }

    fn framed(
        &self,
        search: impl FnOnce() -> Result<CostField, GridError>,
    ) -> Result<NdCostField<N>, NdError> {
        Ok(NdCostField { frame: self.frame.clone(), field: self.frame.ask(search)? })
    }
}

impl<const N: usize> NdCostField<N>
where
    Ix<N>: Dimension,
{
    /// Returns each cell's total. It is infinite where a cell is not reached.
    pub fn totals(&self) -> ArrayView<'_, f64, Ix<N>> {
        let shape = self.frame.shape.set_f(self.frame.is_fortran);
        ArrayView::from_shape(shape, self.field.totals()).expect("it has an item for each cell")
    }

    /// Returns a cheapest way from a start to `point`, or `None` if that is not reached.
    pub fn path(&self, point: [usize; N]) -> Result<Option<Way<N>>, NdError> {
        Ok(self.frame.ask(|| self.field.path(xyz(point)))?.map(way))
    }

    /// Returns the start at which each cell's way begins, as a flat index in C order, or -1.
    pub fn nearest(&self) -> Answer<i64, N> {
        self.frame.answer(|out| self.field.nearest(out))
    }
}

fn way<const N: usize>(path: Vec<Xyz>) -> Way<N> {
    path.into_iter().map(index).collect()
}
