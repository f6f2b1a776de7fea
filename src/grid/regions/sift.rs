//! Drops regions by their areas.

use super::forest::Mark;
use super::labels::{Either, with_runs};
use super::run_labels::RunLabels;
use super::runs::{clear, for_each_run};
use crate::grid::store::Zeroed;
use crate::grid::{Connectivity, Grid, GridError};
use crate::simd::{Kernel, Vector, dispatch};

impl Grid {
    pub(in crate::grid) fn sift(
        &self,
        connectivity: Connectivity,
        choose: Choose<'_>,
    ) -> Result<Grid, GridError> {
        with_runs!(self.labels(connectivity)?, |labels| dispatch(Sift(labels, choose)))
    }
}

/// Gets each region's area, in order, and sets those to 0 that are to be dropped.
type Choose<'a> = &'a dyn Fn(&mut [u64]) -> Result<(), GridError>;

struct Sift<'a, M: Mark>(&'a RunLabels<M>, Choose<'a>);

impl<M: Mark> Kernel for Sift<'_, M> {
    type Output = Result<Grid, GridError>;

    // It uses no `V`, but the level has instructions that count bits.
    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Sift(labels, choose) = self;
        let mut sifted = Grid::new(labels.layout.width, labels.layout.height)?;
        let (mut areas, mut words) =
            (Zeroed::new(labels.count as usize + 1)?, Zeroed::new(sifted.words_in_row())?);
        let (areas, words): (&mut [u64], _) = (&mut areas, &mut words[..]);
        for y in 0..sifted.height() {
            let row = labels.row(y);
            for_each_run(row.cells, |columns| {
                areas[row.label(columns.start).index()] += columns.len() as u64
            });
        }
        choose(&mut areas[1..])?;
        for y in 0..sifted.height() {
            let row = labels.row(y);
            words.copy_from_slice(row.cells);
            for_each_run(row.cells, |columns| {
                if areas[row.label(columns.start).index()] == 0 {
                    clear(words, columns);
                }
            });
            sifted.write_words(y, words);
        }
        Ok(sifted)
    }
}
