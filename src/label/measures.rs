//! The table of regions, added up run by run.

use super::run_labels::RunLabels;
use crate::base::{GridError, Xyz, mean, reserve};
use std::fmt;
use std::ops::Range;

/// How large a region is, and where it lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Measures {
    area: u64,
    first: [usize; 3],
    start: [usize; 3],
    end: [usize; 3],
    /// The places of all cells. In a very thin array they pass 64 bits.
    sums: [u128; 3],
}

impl Measures {
    /// Returns the number of cells.
    pub fn area(&self) -> u64 {
        self.area
    }

    /// Returns the smallest box that holds every cell. Its end is just past it along each axis.
    pub fn bounds(&self) -> Range<Xyz> {
        Xyz::from_array(self.start)..Xyz::from_array(self.end)
    }

    /// Returns the first cell in index order. Unlike the centroid, it is always in the region.
    pub fn first(&self) -> Xyz {
        Xyz::from_array(self.first)
    }

    /// Returns the mean place of the cells.
    pub fn centroid(&self) -> Xyz<f64> {
        Xyz::from_array(self.sums.map(|sum| mean(sum, self.area)))
    }
}

impl fmt::Debug for Measures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Measures")
            .field("area", &self.area)
            .field("bounds", &self.bounds())
            .field("first", &self.first())
            .field("centroid", &self.centroid())
            .finish()
    }
}

impl RunLabels {
    /// The regions must be numbered as they lie in memory. The table is in index order.
    pub(super) fn measure(&self) -> Result<Vec<Measures>, GridError> {
        let (axes, mut table) = (self.runs.axes, Vec::new());
        let (mut locate, rank, is_in_order) =
            (axes.locator(), axes.ranker(), axes.is_in_index_order());
        reserve(&mut table, self.count)?;
        self.for_each_run(
            #[inline(always)]
            |label, bits| {
                let (at, len) = (locate(bits.start), bits.len());
                if label > table.len() {
                    table.push(Measures { area: 0, first: at, start: at, end: at, sums: [0; 3] });
                }
                let region = &mut table[label - 1];
                region.area += len as u64;
                if !is_in_order && rank(at) < rank(region.first) {
                    region.first = at;
                }
                region.start[0] = region.start[0].min(at[0]);
                region.start[1] = region.start[1].min(at[1]);
                region.end =
                    [region.end[0].max(at[0] + len), region.end[1].max(at[1] + 1), at[2] + 1];
                region.sums[0] += len as u128 * (2 * at[0] + len - 1) as u128 / 2;
                region.sums[1] += len as u128 * at[1] as u128;
                region.sums[2] += len as u128 * at[2] as u128;
            },
        );
        if !is_in_order {
            table.sort_unstable_by_key(|region| rank(region.first));
        }
        if axes.names != [0, 1, 2] {
            for Measures { first, start, end, sums, .. } in &mut table {
                [*first, *start, *end] = [*first, *start, *end].map(|at| axes.named(at));
                *sums = axes.named(*sums);
            }
        }
        Ok(table)
    }
}
