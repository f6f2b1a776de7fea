//! An array as a mask.

use super::indices::{NdConnectivity, NdError, cells, index, xyz};
use super::{Answer, Ix, Lends, NdView};
use crate::base::{GridError, Value};
use crate::label::mask::MaskCells;
use crate::label::{Element, Mask, View};
use ndarray::{AsArray, Dimension};

/// An array of `N` dimensions as a mask. See [`NdView::mask`].
pub type NdMask<'a, T, const N: usize> = NdView<'a, T, N, OfMask>;

#[derive(Clone, Copy, Debug)]
pub struct OfMask;

impl<T: Value> Lends<T> for OfMask {
    type Contents<'s>
        = MaskCells<'s, T>
    where
        T: 's;

    fn lend<'s>(&self, view: &View<()>, values: &'s [T]) -> Result<Mask<'s, T>, GridError> {
        Ok(view.of(Mask::new(view.lattice, values)?.contents))
    }
}

/// The questions on a mask. Each answer of bools is `true` for an open cell.
impl<'a, T: Value, const N: usize> NdView<'a, T, N, OfMask>
where
    Ix<N>: Dimension,
{
    /// Takes zero for a wall, and every other value for open.
    pub fn mask(
        array: impl AsArray<'a, T, Ix<N>>,
        connectivity: impl NdConnectivity<N>,
    ) -> Result<Self, NdError> {
        NdView::new(array.into(), connectivity, OfMask)
    }

    /// Returns the cells that can be reached from any of `starts`.
    pub fn fill(&self, starts: &[[usize; N]]) -> Answer<bool, N> {
        self.answer(|out| self.lent()?.fill(&cells(starts)?)?.copy_to_slice(out))
    }

    /// Returns the regions that hold a cell where `seeds` is not zero.
    pub fn fill_from_mask<'b, S: Value + 'b>(
        &self,
        seeds: impl AsArray<'b, S, Ix<N>>,
    ) -> Answer<bool, N> {
        let seeds = self.alike(seeds)?;
        self.answer(|out| self.lent()?.fill_from_mask(&seeds)?.copy_to_slice(out))
    }

    /// Returns the cells that are at most so many `steps` from one of `starts`.
    pub fn fill_within(&self, starts: &[[usize; N]], steps: u64) -> Answer<bool, N> {
        self.answer(|out| self.lent()?.steps(&cells(starts)?)?.within(steps).fill(out))
    }

    /// Returns each cell's number of steps from the nearest of `starts`. It is -1 where there is no way
    /// of at most so many `steps`.
    pub fn distances_within(&self, starts: &[[usize; N]], steps: u64) -> Answer<i32, N> {
        self.answer(|out| self.lent()?.steps(&cells(starts)?)?.within(steps).distances(out))
    }

    /// Returns each cell's number of steps from the nearest of `starts`, or -1 where there is no way.
    pub fn distances(&self, starts: &[[usize; N]]) -> Answer<i32, N> {
        self.distances_within(starts, u64::MAX)
    }

    /// As [`NdView::distances`], from the open cells where `seeds` is not zero.
    pub fn distances_from_mask<'b, S: Value + 'b>(
        &self,
        seeds: impl AsArray<'b, S, Ix<N>>,
    ) -> Answer<i32, N> {
        let seeds = self.alike(seeds)?;
        self.answer(|out| self.lent()?.steps_from_mask(&seeds)?.distances(out))
    }

    /// Returns a shortest path by steps with both of its ends, or `None` if there is no way.
    pub fn path(
        &self,
        from: [usize; N],
        to: [usize; N],
    ) -> Result<Option<Vec<[usize; N]>>, NdError> {
        let path = self.ask(|| self.lent()?.path(xyz(from), xyz(to)))?;
        Ok(path.map(|path| path.into_iter().map(index).collect()))
    }

    /// Opens each region of walls that does not touch the edge. The connectivity joins the walls.
    pub fn fill_holes(&self) -> Answer<bool, N> {
        self.answer(|out| self.lent()?.fill_holes(out))
    }

    /// Opens each such hole of at most `max_area` cells.
    pub fn fill_holes_up_to(&self, max_area: u64) -> Answer<bool, N> {
        self.answer(|out| self.lent()?.fill_holes_up_to(max_area, out))
    }

    /// Keeps the regions that do not touch the edge.
    pub fn clear_border(&self) -> Answer<bool, N> {
        self.answer(|out| self.lent()?.clear_border(out))
    }

    /// Keeps the regions of at least `min_area` cells.
    pub fn remove_small(&self, min_area: u64) -> Answer<bool, N> {
        self.answer(|out| self.lent()?.remove_small(min_area, out))
    }

    /// Keeps the `count` largest regions. Of equal ones, that with the lower label is kept.
    pub fn keep_largest(&self, count: u64) -> Answer<bool, N> {
        self.answer(|out| self.lent()?.keep_largest(count, out))
    }

    /// Keeps the cells that are more than the element's radius from every wall.
    pub fn erode(&self, element: Element) -> Answer<bool, N> {
        self.answer(|out| self.lent()?.erode(element, out))
    }

    /// Opens the cells that are at most the element's radius from an open one.
    pub fn dilate(&self, element: Element) -> Answer<bool, N> {
        self.answer(|out| self.lent()?.dilate(element, out))
    }

    /// Erodes and then dilates, which removes what the element does not fit into.
    pub fn opening(&self, element: Element) -> Answer<bool, N> {
        self.answer(|out| self.lent()?.opening(element, out))
    }

    /// Dilates and then erodes, which fills the gaps that the element does not fit into.
    pub fn closing(&self, element: Element) -> Answer<bool, N> {
        self.answer(|out| self.lent()?.closing(element, out))
    }
}
