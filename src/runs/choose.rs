//! Which regions does a cleaning keep?

use super::slab::Slab;
use super::{Axes, LabelImage, Labeller};
use crate::base::{GridError, Zeroed, filled};
use crate::source::Source;
use std::cmp::Reverse;

#[derive(Clone, Copy)]
pub(crate) enum Choice {
    /// The regions of at least so many cells.
    AtLeast(u64),
    /// So many of the largest regions of each class. Of equal ones, the earlier in index order.
    Largest(u64),
    /// The regions that miss the array's edge.
    Inside,
    /// The regions that touch the edge, or have more than so many cells.
    NoHole(u64),
}

impl Labeller<'_> {
    /// Returns the regions, and for each whether it is kept.
    pub(crate) fn choose(self, choice: Choice) -> Result<(LabelImage, Vec<bool>), GridError> {
        let mut labels = self.run_labels()?;
        let mut kept = match choice {
            Choice::Inside | Choice::NoHole(_) => labels.at_edge()?,
            Choice::AtLeast(_) | Choice::Largest(_) => filled(labels.count, false)?,
        };
        match choice {
            Choice::Inside => kept.iter_mut().for_each(|kept| *kept = !*kept),
            Choice::NoHole(u64::MAX) => {}
            Choice::NoHole(most) => labels.mark_at_least(most + 1, &mut kept)?,
            Choice::AtLeast(least) => labels.mark_at_least(least, &mut kept)?,
            Choice::Largest(count) => {
                labels = labels.in_index_order()?;
                labels.mark_largest(count, self.source, &mut kept)?;
            }
        }
        Ok((labels, kept))
    }
}

impl LabelImage {
    fn areas(&self) -> Result<Vec<u64>, GridError> {
        let add = |slab: &Slab, areas: &mut [u64]| {
            slab.for_each_run(|piece, cells| areas[piece] += cells.len() as u64);
        };
        self.gather(0, add, |area, more| *area += more)
    }

    fn mark_at_least(&self, least: u64, kept: &mut [bool]) -> Result<(), GridError> {
        kept.iter_mut().zip(self.areas()?).for_each(|(kept, area)| *kept |= area >= least);
        Ok(())
    }

    fn mark_largest(&self, count: u64, source: Source, kept: &mut [bool]) -> Result<(), GridError> {
        let mut classes = Vec::new();
        if let Some(source) = source.classes() {
            // Pieces are numbered as their first runs come.
            let add = |slab: &Slab, classes: &mut [u64]| {
                let mut next = 0;
                slab.for_each_run(|piece, cells| {
                    if piece == next {
                        classes[piece] = source.class_of(cells.start);
                        next += 1;
                    }
                });
            };
            classes = self.gather(0, add, |class, same| *class = same)?;
        }
        mark_largest(count, &self.areas()?, &classes, kept)
    }

    /// Whether each region touches the array's edge.
    fn at_edge(&self) -> Result<Vec<bool>, GridError> {
        let Axes { sides: [width, height, depth], lattice, order, .. } = self.axes;
        let is_axis = order.to_memory(lattice.axes());
        let has_edge = [0, 1, 2].map(|axis| is_axis[axis] && !self.wrap[axis]);
        if (0..3).any(|axis| has_edge[axis] && order.sides[axis] == 1) {
            return filled(self.count, true);
        }
        let add = |slab: &Slab, at_edge: &mut [bool]| {
            let mut locate = self.axes.locator(slab.cells.start);
            slab.for_each_run(|piece, cells| {
                let [x, y, z] = locate(cells.start);
                let at_end = has_edge[0] & ((x == 0) | (x + cells.len() == width));
                let at_side = has_edge[1] & ((y == 0) | (y + 1 == height));
                if at_end | at_side | (has_edge[2] & ((z == 0) | (z + 1 == depth))) {
                    at_edge[piece] = true;
                }
            });
        };
        self.gather(false, add, |at_edge, more| *at_edge |= more)
    }
}

/// Marks the `count` largest regions of each class, and of equal ones the earlier. Each slice has an
/// item for each region, but `classes` is empty for a mask.
pub fn mark_largest(
    count: u64,
    areas: &[u64],
    classes: &[u64],
    kept: &mut [bool],
) -> Result<(), GridError> {
    let mut ranked = Zeroed::new(areas.len())?;
    ranked.iter_mut().zip(0..).for_each(|(place, region)| *place = region);
    if !classes.is_empty() {
        ranked.sort_unstable_by_key(|&region| classes[region]);
    }
    for rivals in ranked.chunk_by_mut(|&a: &usize, &b| classes.get(a) == classes.get(b)) {
        let count = count.min(rivals.len() as u64) as usize;
        if count < rivals.len() {
            rivals.select_nth_unstable_by_key(count, |&region| (Reverse(areas[region]), region));
        }
        rivals[..count].iter().for_each(|&region| kept[region] = true);
    }
    Ok(())
}
