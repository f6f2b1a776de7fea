//! Which regions does a cleaning keep? Each answer has an item for every label, from 0.

use super::run_labels::RunLabels;
use crate::base::{GridError, Zeroed, filled};
use std::cmp::Reverse;

#[derive(Clone, Copy)]
pub(crate) enum Choice {
    /// The regions of at least so many cells.
    AtLeast(u64),
    /// So many of the largest regions of each class. Of equal ones, the earlier in index order.
    Largest(u64),
}

/// The key of a cell's class, by its index.
type ClassOf<'a> = Option<&'a dyn Fn(usize) -> u64>;

impl RunLabels {
    /// The regions may be numbered again, so they are returned too.
    pub(crate) fn choose(
        self,
        choice: Choice,
        class_of: ClassOf<'_>,
    ) -> Result<(Self, Vec<bool>), GridError> {
        let labels = if let Choice::Largest(_) = choice { self.in_index_order()? } else { self };
        let (mut areas, mut kept) =
            (Zeroed::new(labels.count + 1)?, filled(labels.count + 1, false)?);
        let areas: &mut [u64] = &mut areas;
        labels.for_each_run(|label, bits| areas[label] += bits.len() as u64);
        match choice {
            Choice::AtLeast(least) => {
                kept.iter_mut().zip(areas).for_each(|(kept, area)| *kept = *area >= least);
            }
            Choice::Largest(count) => labels.mark_largest(count, areas, class_of, &mut kept)?,
        }
        Ok((labels, kept))
    }

    fn mark_largest(
        &self,
        count: u64,
        areas: &[u64],
        class_of: ClassOf<'_>,
        kept: &mut [bool],
    ) -> Result<(), GridError> {
        let (mut ranked, mut classes) = (Zeroed::new(self.count)?, Zeroed::default());
        ranked.iter_mut().zip(1..).for_each(|(place, label)| *place = label);
        if let Some(class_of) = class_of {
            classes = Zeroed::new(self.count + 1)?;
            let classes = &mut classes[..];
            self.for_each_run(|label, bits| classes[label] = class_of(bits.start));
            ranked.sort_unstable_by_key(|&label| classes[label]);
        }
        let classes = &classes[..];
        for rivals in ranked.chunk_by_mut(|&a: &usize, &b| classes.get(a) == classes.get(b)) {
            let count = count.min(rivals.len() as u64) as usize;
            if count < rivals.len() {
                rivals.select_nth_unstable_by_key(count, |&label| (Reverse(areas[label]), label));
            }
            rivals[..count].iter().for_each(|&label| kept[label] = true);
        }
        Ok(())
    }

    /// Whether each region touches the array's edge.
    pub(super) fn at_edge(&self) -> Result<Vec<bool>, GridError> {
        let axes = self.runs.axes;
        if axes.lattice.sides[..axes.lattice.dimensions].contains(&1) {
            return filled(self.count + 1, true);
        }
        let (mut at_edge, mut locate) = (filled(self.count + 1, false)?, axes.locator());
        let ([width, height, depth], is_layered) = (axes.sides, axes.is_layered());
        self.for_each_run(|label, bits| {
            let [x, y, z] = locate(bits.start);
            let at_side = (x == 0) | (x + bits.len() == width) | (y == 0) | (y + 1 == height);
            if at_side | (is_layered & ((z == 0) | (z + 1 == depth))) {
                at_edge[label] = true;
            }
        });
        Ok(at_edge)
    }
}
