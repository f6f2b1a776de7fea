//! Counts the regions in one pass down the grid, with the marks of only two strips.

use super::forest::{Forest, Mark, is_narrow};
use super::link::{Linker, SLACK, Strip};
use crate::grid::store::Zeroed;
use crate::grid::{Connectivity, Grid, GridError};
use crate::simd::{Kernel, Vector, dispatch};
use std::marker::PhantomData;

impl Grid {
    /// Counts the regions of open cells.
    ///
    /// Time is close to linear in the size of the grid. Memory is at most about ten bytes a column.
    ///
    /// # Errors
    /// If memory is refused.
    pub fn count_regions(&self, connectivity: Connectivity) -> Result<u64, GridError> {
        match (is_narrow(self), connectivity) {
            (true, Connectivity::Four) => dispatch(Count::<u32, false>(self, PhantomData)),
            (true, Connectivity::Eight) => dispatch(Count::<u32, true>(self, PhantomData)),
            (false, Connectivity::Four) => dispatch(Count::<u64, false>(self, PhantomData)),
            (false, Connectivity::Eight) => dispatch(Count::<u64, true>(self, PhantomData)),
        }
    }
}

struct Count<'a, M, const EIGHT: bool>(&'a Grid, PhantomData<M>);

impl<M: Mark, const EIGHT: bool> Kernel for Count<'_, M, EIGHT> {
    type Output = Result<u64, GridError>;

    // It uses no `V`, but the level has instructions that count bits.
    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let (grid, tall) = (self.0, 1 + usize::from(EIGHT));
        let (words, most_runs) = (grid.words_in_row(), grid.width().div_ceil(2));
        // Thinning leaves at most one mark a run, so it is paid for by as many new ones.
        let crowded = 2 * most_runs + 64;
        let mut linker = Linker::<M>::new(crowded + most_runs)?;
        let (mut rows, mut marks) =
            (Zeroed::new(2 * tall * words)?, Zeroed::new(2 * (1 + most_runs + SLACK))?);
        let ((mut upper, mut rows), marks) = (rows.split_at_mut(tall * words), &mut marks[..]);
        let (mut upper_before, mut before, mut count) = (0, marks.len() / 2, 0);
        for y in (0..grid.height()).step_by(tall) {
            grid.read_strip::<EIGHT>(y, rows);
            let (above, strip) =
                (Strip::new::<EIGHT>(upper, upper_before), Strip::new::<EIGHT>(rows, before));
            let runs = linker.link::<EIGHT>(above, strip, marks)?;
            if linker.forest.len >= crowded {
                count += thin(&mut linker.forest, &mut marks[before + 1..][..runs]);
            }
            (upper, rows, upper_before, before) = (rows, upper, before, upper_before);
        }
        Ok(count + linker.forest.number_roots().0 as u64)
    }
}

/// Gives each region that has one of the `live` marks a single new one. Returns how many others
/// there were: they are finished.
fn thin<M: Mark>(forest: &mut Forest<M>, live: &mut [M]) -> u64 {
    let (roots, numbers) = forest.number_roots();
    live.iter_mut().for_each(|mark| *mark = numbers[mark.index()]);
    // Each root's new mark plus 1, or 0 while it has none.
    let (renamed, mut kept) = (&mut numbers[..roots], 0);
    renamed.fill(M::new(0));
    for mark in live {
        let name = &mut renamed[mark.index()];
        let is_first = name.index() == 0;
        kept += usize::from(is_first);
        *name = if is_first { M::new(kept) } else { *name };
        *mark = M::new(name.index() - 1);
    }
    forest.grow_to(kept);
    (roots - kept) as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Shape;

    /// Only a huge grid takes this path, so it is held to the other on a small one.
    #[test]
    fn wide_marks_count_as_narrow_ones() {
        let grid = Shape::Random40.grid(139, 99, 1).unwrap();
        assert_eq!(
            dispatch(Count::<u64, false>(&grid, PhantomData)),
            grid.count_regions(Connectivity::Four)
        );
    }
}
