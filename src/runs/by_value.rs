//! Labels that follow the values, however their cells lie. A run is labelled by looking its value up,
//! and nothing is joined. The table, intensities and the labels' copy then work as for regions.

use super::run_labels::RunLabels;
use super::{LabelImage, Labeller};
use crate::base::{GridError, collected, filled};
use std::collections::HashMap;

/// The ranks that were met last are looked up in a table of so many bits, ahead of the map.
const RECENT_BITS: u32 = 11;

impl Labeller<'_> {
    /// Numbers the values in the order of their ranks, which `rank_of` gives for any cell.
    pub(crate) fn by_value(
        self,
        rank_of: &(dyn Fn(usize) -> u64 + Sync),
    ) -> Result<LabelImage, GridError> {
        let (mut labels, found) = self.in_slabs(false, |runs, part, is_narrow| {
            let mut all = HashMap::new();
            let mut recent = filled(1 << RECENT_BITS, (0, 0))?;
            let pieces = RunLabels::looked_up(runs, is_narrow, |cell| {
                let rank = rank_of(part.first + cell);
                let slot = &mut recent
                    [(rank.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - RECENT_BITS)) as usize];
                if slot.0 != rank || slot.1 == 0 {
                    let next = all.len() + 1;
                    all.try_reserve(1).map_err(|_| GridError::OutOfMemory { bytes: 32 * next })?;
                    *slot = (rank, *all.entry(rank).or_insert(next));
                }
                Ok(slot.1)
            })?;
            Ok((pieces, all))
        })?;
        // Each piece's rank, and its place among the pieces of all the slabs.
        let pieces = labels.slabs.iter().zip(found).flat_map(|(slab, all)| {
            all.into_iter().map(|(rank, label)| (rank, slab.before + label - 1))
        });
        let mut pieces = collected(pieces)?;
        let mut numbers = filled(labels.count, 0)?;
        pieces.sort_unstable();
        labels.count = 0;
        labels.are_connected = false;
        for same in pieces.chunk_by(|a, b| a.0 == b.0) {
            labels.count += 1;
            same.iter().for_each(|&(_, piece)| numbers[piece] = labels.count as u64);
        }
        labels.renumber(|slab, own| own.copy_from_slice(&numbers[slab.before..][..own.len()]))?;
        Ok(labels)
    }
}
