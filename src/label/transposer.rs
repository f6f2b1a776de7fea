//! Transposes a matrix of a few columns.
//!
//! Dealing its items into heaps, as cards are dealt, moves the lowest digit of their places to the top. So
//! dealing by each factor of the number of columns in turn transposes it. The compiler makes vectors of a
//! deal by 2, 3 or 4. That is done to a batch of rows at a time, in the cache.

use crate::base::{GridError, filled, threshold};
use crate::simd::at_level;
use std::array::from_fn;

/// About so many items are in a batch.
const BATCH: usize = 8192;

pub(super) struct Transposer {
    columns: usize,
    factors: Vec<usize>,
    batch_rows: usize,
}

impl Transposer {
    pub(super) fn new(columns: usize) -> Transposer {
        let mut factors = Vec::new();
        let mut rest = columns;
        while rest > 1 {
            let factor = [4, 3, 2].into_iter().find(|&factor| rest.is_multiple_of(factor));
            let factor = factor.unwrap_or(rest);
            factors.push(factor);
            rest /= factor;
        }
        let batch_rows = (threshold(BATCH, 16) / columns).next_power_of_two();
        Transposer { columns, factors, batch_rows }
    }

    pub(super) fn is_in_vectors(&self) -> bool {
        self.factors.iter().all(|&factor| factor <= 4)
    }

    /// The matrix has a row.
    pub(super) fn turned<T: Copy>(&self, matrix: &[T]) -> Result<Vec<T>, GridError> {
        let rows = matrix.len() / self.columns;
        let mut turned = filled(matrix.len(), matrix[0])?;
        let mut buffers = filled(2 * self.batch_rows.min(rows) * self.columns, matrix[0])?;
        for (batch, first) in
            matrix.chunks(self.batch_rows * self.columns).zip((0..).step_by(self.batch_rows))
        {
            let (mut dealt, mut spare) = buffers[..2 * batch.len()].split_at_mut(batch.len());
            dealt.copy_from_slice(batch);
            for &factor in &self.factors {
                deal(dealt, factor, spare);
                std::mem::swap(&mut dealt, &mut spare);
            }
            for (row, part) in turned.chunks_mut(rows).zip(dealt.chunks(batch.len() / self.columns))
            {
                row[first..][..part.len()].copy_from_slice(part);
            }
        }
        Ok(turned)
    }

    /// Has `write` fill a turned matrix, and sets `matrix` from that.
    pub(super) fn write_back<T: Copy>(
        &self,
        matrix: &mut [T],
        write: impl FnOnce(&mut [T]) -> Result<(), GridError>,
    ) -> Result<(), GridError> {
        let rows = matrix.len() / self.columns;
        let mut turned = filled(matrix.len(), matrix[0])?;
        write(&mut turned)?;
        let mut buffers = filled(2 * self.batch_rows.min(rows) * self.columns, matrix[0])?;
        for (batch, first) in
            matrix.chunks_mut(self.batch_rows * self.columns).zip((0..).step_by(self.batch_rows))
        {
            let (mut dealt, mut spare) = buffers[..2 * batch.len()].split_at_mut(batch.len());
            for (row, part) in turned.chunks(rows).zip(dealt.chunks_mut(batch.len() / self.columns))
            {
                part.copy_from_slice(&row[first..][..part.len()]);
            }
            for &factor in self.factors.iter().rev() {
                gather(dealt, factor, spare);
                std::mem::swap(&mut dealt, &mut spare);
            }
            batch.copy_from_slice(dealt);
        }
        Ok(())
    }
}

/// Deals `items` into so many heaps, which lie one after another.
fn deal<T: Copy>(items: &[T], count: usize, heaps: &mut [T]) {
    #[inline(always)]
    fn by<T: Copy, const COUNT: usize>(items: &[T], heaps: &mut [T]) {
        let (rounds, _) = items.as_chunks::<COUNT>();
        let mut heaps = heaps.chunks_exact_mut(rounds.len());
        let mut heaps: [&mut [T]; COUNT] = from_fn(|_| heaps.next().expect("there are so many"));
        for (index, round) in rounds.iter().enumerate() {
            for (heap, &item) in heaps.iter_mut().zip(round) {
                heap[index] = item;
            }
        }
    }
    at_level(
        #[inline(always)]
        || match count {
            2 => by::<T, 2>(items, heaps),
            3 => by::<T, 3>(items, heaps),
            4 => by::<T, 4>(items, heaps),
            _ => {
                for (place, heap) in heaps.chunks_mut(items.len() / count).enumerate() {
                    for (item, round) in heap.iter_mut().zip(items.chunks_exact(count)) {
                        *item = round[place];
                    }
                }
            }
        },
    );
}

/// Undoes [`deal`].
fn gather<T: Copy>(heaps: &[T], count: usize, items: &mut [T]) {
    #[inline(always)]
    fn by<T: Copy, const COUNT: usize>(heaps: &[T], items: &mut [T]) {
        let (rounds, _) = items.as_chunks_mut::<COUNT>();
        let len = rounds.len();
        let heaps: [&[T]; COUNT] = from_fn(|place| &heaps[place * len..][..len]);
        for (index, round) in rounds.iter_mut().enumerate() {
            for (item, heap) in round.iter_mut().zip(heaps) {
                *item = heap[index];
            }
        }
    }
    at_level(
        #[inline(always)]
        || match count {
            2 => by::<T, 2>(heaps, items),
            3 => by::<T, 3>(heaps, items),
            4 => by::<T, 4>(heaps, items),
            _ => {
                for (place, heap) in heaps.chunks(items.len() / count).enumerate() {
                    for (&item, round) in heap.iter().zip(items.chunks_exact_mut(count)) {
                        round[place] = item;
                    }
                }
            }
        },
    );
}
