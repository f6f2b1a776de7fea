//! Joins the pieces of regions across a *seam*, where two parts of an array meet.
//!
//! The parts may be slabs on threads, the two ends of an axis that wraps, or chunks on Dask. They
//! meet at a face, an edge or a corner, and each shows a 2-D array of labels there.
//!
//! What is public here serves the Python package, and is no part of the library's interface.

use super::LabelImage;
pub use super::choose::mark_largest;
use super::forest::{Forest, join};
use crate::base::{GridError, collected, filled, push, reserve};
use crate::source::Source;
use crate::workers::share;
use std::ops::Range;

/// Returns every two labels of `near` and `far` that touch, once or more, if `joins` takes the places
/// where they do.
///
/// Both have rows of `width` labels, with 0 on the background. A step across the seam may also go
/// along `sideways` of their two axes.
pub fn touching<T: Copy + Default + PartialEq>(
    [near, far]: [&[T]; 2],
    width: usize,
    sideways: usize,
    joins: impl Fn([usize; 2]) -> bool,
) -> Result<Vec<[T; 2]>, GridError> {
    let mut pairs = Vec::new();
    let height = near.len().min(far.len()).checked_div(width).unwrap_or(0);
    let none = T::default();
    let steps = (0..9).map(|step| [step % 3 - 1, step / 3 - 1]);
    for [east, south] in
        steps.filter(|&[x, y]: &[isize; 2]| (x.abs() + y.abs()) as usize <= sideways)
    {
        let inside =
            |by: isize, side: usize| usize::from(by < 0)..side.saturating_sub(usize::from(by > 0));
        let offset = east + south * width as isize;
        let mut last = [none; 2];
        for y in inside(south, height) {
            for own in inside(east, width).map(|x| y * width + x) {
                let other = own.wrapping_add_signed(offset);
                let pair = [near[own], far[other]];
                if (pair[0] != none)
                    & (pair[1] != none)
                    & ((pair[0] != last[0]) | (pair[1] != last[1]))
                {
                    if joins([own, other]) {
                        push(&mut pairs, pair)?;
                    }
                    last = pair;
                }
            }
        }
    }
    Ok(pairs)
}

/// Numbers regions from 0, in the order of their first pieces. Returns their count, and has `take`
/// read the number of each piece's region. No piece in `pairs` may be `pieces` or more.
pub fn number_pieces<T>(
    pieces: usize,
    pairs: impl Iterator<Item = [u64; 2]>,
    take: impl FnOnce(&[u64]) -> T,
) -> Result<(usize, T), GridError> {
    let mut forest = Forest::new(pieces)?;
    let parents = forest.grow_to(pieces);
    pairs.for_each(|[a, b]| join(parents, a, b));
    let (count, numbers) = forest.number_roots();
    Ok((count, take(numbers)))
}

/// Where some pieces lie along an axis that wraps: each one's region, its first place, and the place
/// past its last. Returns whether each lies past the seam, once its region is unrolled.
///
/// A region is connected, so the places that it covers are one arc of the ring. If there is a gap
/// between two of its pieces, the arc goes round by the seam, and those before the gap come last.
pub fn past_the_seam(pieces: &[[usize; 3]], regions: usize) -> Result<Vec<bool>, GridError> {
    let mut is_at_seam = filled(regions, false)?;
    let mut is_past = filled(pieces.len(), false)?;
    pieces.iter().for_each(|&[region, start, _]| is_at_seam[region] |= start == 0);
    let mut order = collected((0..pieces.len()).filter(|&piece| is_at_seam[pieces[piece][0]]))?;
    order.sort_unstable_by_key(|&piece| pieces[piece]);
    for region in order.chunk_by(|&a, &b| pieces[a][0] == pieces[b][0]) {
        let mut covered = 0;
        let gap = region.iter().position(|&piece| {
            let [_, start, end] = pieces[piece];
            let is_apart = start > covered;
            covered = covered.max(end);
            is_apart
        });
        region[..gap.unwrap_or(0)].iter().for_each(|&piece| is_past[piece] = true);
    }
    Ok(is_past)
}

/// Each piece that is not the first of its region, in order, with the piece that is. The work follows
/// the pieces at the seams, which are few of all.
fn joined_pieces(pairs: &[Vec<[u64; 2]>]) -> Result<Vec<[u64; 2]>, GridError> {
    let pairs = pairs.iter().flatten();
    let mut pieces = Vec::new();
    reserve(&mut pieces, 2 * pairs.clone().count())?;
    pieces.extend(pairs.clone().flatten());
    pieces.sort_unstable();
    pieces.dedup();
    let places = pairs
        .map(|pair| pair.map(|piece| pieces.partition_point(|&other: &u64| other < piece) as u64));
    let mut firsts = Vec::new();
    let mut joined = Vec::new();
    let sort_out = |regions: &[u64]| {
        pieces.iter().zip(regions).try_for_each(|(&piece, &region)| {
            match firsts.get(region as usize) {
                Some(&first) => push(&mut joined, [piece, first]),
                None => push(&mut firsts, piece),
            }
        })
    };
    number_pieces(pieces.len(), places, sort_out)?.1.map(|()| joined)
}

/// The two boxes that lie against a seam, and how many axes it crosses. Along those they are 1 thick.
type Seam = ([[Range<usize>; 3]; 2], usize);

impl LabelImage {
    /// Joins the slabs, and the two ends of each axis that wraps.
    pub(super) fn joined(mut self, source: Source) -> Result<Self, GridError> {
        let seams = self.seams();
        if seams.is_empty() || self.count == 0 {
            return Ok(self);
        }
        let pairs = share(self.slabs.len(), seams, |seam| self.pairs(seam, source))?;
        let joined = &joined_pieces(&pairs)?[..];
        // A piece that joins no earlier one is numbered as it comes, less those that do.
        let before = |piece: u64| joined.partition_point(|&[later, _]| later < piece);
        self.renumber(|slab, numbers| {
            let pieces = slab.before as u64 + 1..;
            let mut skipped = before(pieces.start);
            for (number, piece) in numbers.iter_mut().zip(pieces) {
                *number = match joined.get(skipped) {
                    Some(&[later, first]) if later == piece => {
                        skipped += 1;
                        first - before(first) as u64
                    }
                    _ => piece - skipped as u64,
                };
            }
        })?;
        Ok(LabelImage { count: self.count - joined.len(), ..self })
    }

    fn seams(&self) -> Vec<Seam> {
        let axes = self.axes;
        let mut seams = Vec::new();
        // Across an axis of length 1 a cell meets only what it meets anyway.
        let wrap = [0, 1, 2].map(|axis| self.wrap[axis] && axes.order.sides[axis] > 1);
        let whole = axes.sides.map(|side| 0..side);
        let slowest = axes.slowest();
        for slab in &self.slabs[1..] {
            let mut boxes = [whole.clone(), whole.clone()];
            let at = axes.locator(slab.cells.start)(slab.cells.start)[slowest];
            boxes[0][slowest] = at - 1..at;
            boxes[1][slowest] = at..at + 1;
            seams.push((boxes, 1));
        }
        // Of the 26 ways to leave the array, one of each two that are opposite.
        for step in (0..13)
            .filter(|_| wrap.contains(&true) && self.count > 0)
            .map(|way| [way % 3, way / 3 % 3, way / 9])
        {
            let mut boxes = [whole.clone(), whole.clone()];
            let crossed = (0..3).filter(|&axis| step[axis] != 1);
            for axis in crossed.clone() {
                let ends = [0..1, axes.sides[axis] - 1..axes.sides[axis]];
                boxes[0][axis] = ends[step[axis] / 2].clone();
                boxes[1][axis] = ends[1 - step[axis] / 2].clone();
            }
            if crossed.clone().all(|axis| wrap[axis]) {
                seams.push((boxes, crossed.count()));
            }
        }
        seams.retain(|(_, crossed)| *crossed <= axes.lattice.reach);
        seams
    }

    /// The pieces that touch across a seam, numbered from 1 through all the slabs.
    fn pairs(&self, (boxes, crossed): Seam, source: Source) -> Result<Vec<[u64; 2]>, GridError> {
        let [width, height, _] = self.axes.sides;
        let sides = boxes[0].clone().map(|along| along.len());
        let cell = |[x, y, z]: [usize; 3]| (z * height + y) * width + x;
        let mut faces = [Vec::new(), Vec::new()];
        for (face, [columns, rows, layers]) in faces.iter_mut().zip(boxes.clone()) {
            reserve(face, sides.iter().product())?;
            for (y, z) in layers.flat_map(|z| rows.clone().map(move |y| (y, z))) {
                face.extend(columns.clone().map(|x| {
                    let slab = self.slab_at(cell([x, y, z]));
                    let label = slab.piece_at(cell([x, y, z]));
                    if label == 0 { 0 } else { (slab.before + label) as u64 }
                }));
            }
        }
        let cell_of = |side: usize, place: usize| {
            let within =
                [place % sides[0], place / sides[0] % sides[1], place / sides[0] / sides[1]];
            cell([0, 1, 2].map(|axis| boxes[side][axis].start + within[axis]))
        };
        let width = sides.into_iter().find(|&side| side > 1).unwrap_or(1);
        touching([&faces[0], &faces[1]], width, self.axes.lattice.reach - crossed, |[near, far]| {
            source.classes().is_none_or(|classes| {
                classes.class_of(cell_of(0, near)) == classes.class_of(cell_of(1, far))
            })
        })
    }
}
