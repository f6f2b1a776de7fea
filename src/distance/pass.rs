//! One more axis of the transform: along each line of a layer, a cell takes the least of any cell's
//! norm so far, plus that of the way to it.
//!
//! 32 cells *look outward* together. At each offset they try the cells that far ahead and behind,
//! and they stop when the way alone has a greater norm than the worst of them. That has no branch for
//! a cell, but its time grows with the distances. So lines that have used up an allowance go to the
//! [`Envelope`], which is slower but linear.
//!
//! With classes, a cell counts as 0 when it is seen across a change of class. That is right for the
//! first such cell, and the later ones are farther.
//!
//! With tags, the cells look outward a second time, for all those that give them their new norms.
//!
//! The envelope takes about 6 ns a cell, and one offset a twentieth of a nanosecond. So looking
//! outward wins wherever distances are under about 80, which is nearly everywhere in real masks.

use super::envelope::Envelope;
use super::lanes::{LANES, copy_lanes, each_lane, greatest_is, lanes, load, store};
use super::space::Axis;
use crate::base::{Float, GridError, filled, ones, word_at};
use std::ops::Range;

/// The envelope takes about as long for some lanes as they do to try so many offsets.
pub(super) const OFFSETS: usize = 80;

/// A set of lanes: where it begins in the copy, and its cells in the layer.
type Set = (usize, Range<usize>);

/// Lines that are worked on together, in a copy where they lie side by side. Either the lanes lie
/// across 32 lines, or there are fewer lines, and the lanes run along them all.
pub(super) struct Pass<W: Float> {
    pub(super) axis: Axis,
    /// How many items apart two neighbours lie in the copy.
    step: usize,
    /// The copy, between margins of what is outside the array. With classes two more follow: the
    /// cells as they are seen from behind, and from ahead.
    copies: Vec<W>,
    seen: [usize; 2],
    /// A copy of the tags, if there are any, which lies as the first of `copies` does.
    tags: Vec<W::Bits>,
    /// The greatest offset that can matter.
    farthest: usize,
    allowance: usize,
    envelope: Envelope,
}

impl<W: Float> Pass<W> {
    pub(super) fn new(
        axis: Axis,
        has_classes: bool,
        has_tags: bool,
        allowance: usize,
    ) -> Result<Self, GridError> {
        let step = axis.stride.min(LANES);
        let room = axis.len * step + 2 * LANES;
        let seen = if has_classes { [room, 2 * room] } else { [0, 0] };
        let copies = filled(seen[1] + room, if axis.is_walled { W::ZERO } else { W::INFINITY })?;
        let tags = filled(if has_tags { room } else { 0 }, W::low_bits(0))?;
        // One more, for the rounding.
        let farthest = axis.len.min(((axis.limit / axis.weight).sqrt() + 1.0) as usize);
        let envelope = Envelope::new(axis)?;
        Ok(Pass { axis, step, copies, seen, tags, farthest, allowance, envelope })
    }

    /// `changes` has a bit for each cell whose class is not that of the one before it. If there are
    /// `tags`, each cell within the limit gets the lowest of those of the cells that give it its norm.
    #[inline(always)]
    pub(super) fn lower(&mut self, norms: &mut [W], changes: &[u64], tags: &mut [W::Bits]) {
        let Axis { len, stride, .. } = self.axis;
        let items = len * self.step;
        for block in (0..norms.len()).step_by(len * stride) {
            for left in (0..stride).step_by(LANES) {
                let lines = self.step.min(stride - left);
                let (pitch, width) = if stride < LANES { (LANES, LANES) } else { (stride, lines) };
                let sets = (0..items.div_ceil(LANES)).map(|set| {
                    let first = block + left + set * pitch;
                    (LANES + set * LANES, first..first + width.min(items - set * LANES))
                });
                for set in sets.clone() {
                    self.copy(set, norms, changes, tags);
                }
                if self.look_outward(sets.clone(), norms) {
                    if !tags.is_empty() {
                        self.look_for_tags(sets, norms, tags);
                    }
                    continue;
                }
                for line in 0..lines {
                    self.lower_by_envelope(line, block + left + line, tags);
                }
                for (at, cells) in sets {
                    copy_lanes(&mut norms[cells.clone()], &self.copies[at..][..cells.len()]);
                }
            }
        }
    }

    #[inline(always)]
    fn copy(&mut self, (at, cells): Set, norms: &[W], changes: &[u64], tags: &[W::Bits]) {
        let norms = &norms[cells.clone()];
        copy_lanes(&mut self.copies[at..][..cells.len()], norms);
        if !tags.is_empty() {
            copy_lanes(&mut self.tags[at..][..cells.len()], &tags[cells.clone()]);
        }
        let [ahead, behind] = self.seen;
        if ahead == 0 {
            return;
        }
        copy_lanes(&mut self.copies[ahead + at..][..cells.len()], norms);
        copy_lanes(&mut self.copies[behind + at..][..cells.len()], norms);
        // The first cell of a line has none before it.
        let lanes = !(u64::MAX << cells.len()) & u64::MAX << (LANES + self.step).saturating_sub(at);
        for lane in ones(word_at(changes, cells.start) & lanes) {
            self.copies[ahead + at + lane] = W::ZERO;
            self.copies[behind + at + lane - self.step] = W::ZERO;
        }
    }

    /// Returns whether the allowance sufficed.
    #[inline(always)]
    fn look_outward(&self, sets: impl ExactSizeIterator<Item = Set>, norms: &mut [W]) -> bool {
        let step = self.step;
        let room = self.axis.len * step + 2 * LANES;
        let [ahead, behind] = self.seen.map(|first| &self.copies[first..][..room]);
        let weight = W::rounded(self.axis.weight);
        let enough = W::rounded_to_finite(self.axis.enough);
        let one = W::rounded(1.0);
        let mut allowed = self.allowance * sets.len() / 8;
        for (at, cells) in sets {
            allowed += self.allowance;
            let last = self.farthest.min(allowed);
            let mut best = load(&norms[cells.clone()]);
            let mut offset = 1;
            let mut far = one;
            while offset <= last {
                let worth_lowering = enough.greater(far * far * weight);
                if !greatest_is(&best, |norm| norm > worth_lowering) {
                    break;
                }
                for _ in 0..4 {
                    let way = far * far * weight;
                    let ahead = lanes(ahead, at + offset * step);
                    let behind = lanes(behind, at.saturating_sub(offset * step));
                    best = each_lane!(|i| best[i].lesser(ahead[i].lesser(behind[i]) + way));
                    offset += 1;
                    far = far + one;
                }
            }
            if offset > allowed {
                return false;
            }
            allowed -= offset;
            store(best, &mut norms[cells]);
        }
        true
    }

    /// The `norms` are lowered already, and the copy is not.
    #[inline(always)]
    fn look_for_tags(&self, sets: impl Iterator<Item = Set>, norms: &[W], tags: &mut [W::Bits]) {
        let old_tags = &self.tags[..];
        let old_norms = &self.copies[..old_tags.len()];
        let weight = W::rounded(self.axis.weight);
        let limit = W::rounded_to_finite(self.axis.limit);
        for (at, cells) in sets {
            let found = load(&norms[cells.clone()]);
            let sought = each_lane!(|i| if found[i] <= limit { found[i] } else { W::ZERO });
            let mut lowest = [W::low_bits(u64::MAX); LANES];
            let mut offset = 0;
            let mut far = W::ZERO;
            let mut way = W::ZERO;
            while offset < self.axis.len && greatest_is(&sought, |norm| norm >= way) {
                let ahead = at + offset * self.step;
                let behind = at.saturating_sub(offset * self.step);
                let ahead = offers(lanes(old_norms, ahead), lanes(old_tags, ahead), way, &sought);
                let behind =
                    offers(lanes(old_norms, behind), lanes(old_tags, behind), way, &sought);
                lowest = each_lane!(|i| lowest[i].min(ahead[i]).min(behind[i]));
                offset += 1;
                far = far + W::rounded(1.0);
                way = far * far * weight;
            }
            store(lowest, &mut tags[cells]);
        }
    }

    /// Lowers one line of the copy. Its tags are written to the layer, where it begins at `first`.
    #[inline(always)]
    fn lower_by_envelope(&mut self, line: usize, first: usize, tags: &mut [W::Bits]) {
        let Pass { step, seen: [ahead, _], axis: Axis { stride, .. }, .. } = *self;
        let outside = LANES + line - step;
        let norms = &mut self.copies[outside..];
        if tags.is_empty() {
            return self.envelope.lower(norms, step, ahead, |_, _| false, |_, _| ());
        }
        let tag = |place: f64| self.tags[outside + place as i64 as usize * step];
        let is_preferred = |place, other| tag(place) < tag(other);
        let choose = |cell: usize, place| tags[first + (cell - 1) * stride] = tag(place);
        self.envelope.lower(norms, step, ahead, is_preferred, choose);
    }
}

/// The tag of each lane that gives the norm that is `sought` by this `way`. The others get all ones.
#[inline(always)]
fn offers<W: Float>(
    norms: &[W; LANES],
    tags: &[W::Bits; LANES],
    way: W,
    sought: &[W; LANES],
) -> [W::Bits; LANES] {
    each_lane!(|i| tags[i] | W::low_bits(u64::from(norms[i] + way > sought[i]).wrapping_neg()))
}
