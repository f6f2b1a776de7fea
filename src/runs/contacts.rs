//! Which classes touch. The array is laid on itself at the offset of each earlier neighbour, a chunk at a
//! time, and only the cells that differ there are looked at one by one.
//!
//! Their pairs are counted in a small table of those met last. What that has no room for goes to a list, in
//! which equal pairs are merged each time that it has doubled. So memory follows the answer.

use super::Axes;
use super::bits::{CHUNK, Chunk, WORD, chunk, is_empty, ones, stripes, used_words};
use crate::base::{GridError, Lattice, Neighbours, Value, collected, filled, push, threshold};
use crate::source::{ClassSource, Classes};

/// Two classes that touch. See [`ClassImage::contacts`](crate::label::ClassImage::contacts).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact<T> {
    classes: [T; 2],
    count: u64,
    sum: Option<f64>,
}

impl<T: Copy> Contact<T> {
    /// Returns the two classes, the lower first.
    pub fn classes(&self) -> [T; 2] {
        self.classes
    }

    /// Returns how many pairs of neighbouring cells there are between them.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Returns the mean of another image over both cells of each such pair, if one was given.
    pub fn mean(&self) -> Option<f64> {
        self.sum.map(|sum| sum / (2 * self.count) as f64)
    }
}

/// A contact that is being counted.
#[derive(Clone, Copy, Default)]
struct Pair {
    ranks: [u64; 2],
    count: u64,
    sum: f64,
}

struct Counter {
    /// A pair has its place by its hash. Its length is a power of two.
    recent: Vec<Pair>,
    older: Vec<Pair>,
    /// How many were left of those after they were last merged.
    merged: usize,
}

impl Counter {
    #[inline(always)]
    fn add(&mut self, ranks: [u64; 2], sum: f64) -> Result<(), GridError> {
        let mix = |hash: u64, rank: &u64| (hash ^ rank).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let place = (ranks.iter().fold(0, mix) >> (64 - self.recent.len().ilog2())) as usize;
        if self.recent[place].ranks != ranks {
            self.retire(place)?;
            self.recent[place] = Pair { ranks, count: 0, sum: 0.0 };
        }
        self.recent[place].count += 1;
        self.recent[place].sum += sum;
        Ok(())
    }

    fn retire(&mut self, place: usize) -> Result<(), GridError> {
        if self.recent[place].count == 0 {
            return Ok(());
        }
        if self.older.len() > 2 * self.merged + self.recent.len() {
            self.merge();
        }
        push(&mut self.older, self.recent[place])
    }

    fn merge(&mut self) {
        self.older.sort_unstable_by_key(|pair| pair.ranks);
        self.older.dedup_by(|later, kept| {
            let is_same = later.ranks == kept.ranks;
            if is_same {
                kept.count += later.count;
                kept.sum += later.sum;
            }
            is_same
        });
        self.merged = self.older.len();
    }
}

/// No class is NaN. `intensity` gives the other image's value at a cell.
pub(crate) fn contacts<T: Value>(
    lattice: Lattice,
    classes: &Classes<T>,
    intensity: Option<&dyn Fn(usize) -> f64>,
) -> Result<Vec<Contact<T>>, GridError> {
    let values = classes.values;
    let recent = filled(threshold(1 << 12, 2), Pair::default())?;
    let mut counter = Counter { recent, older: Vec::new(), merged: 0 };
    for_each_change(lattice, classes, &mut |first, offset, changes| {
        for word in used_words(changes) {
            for own in ones(changes[word]).map(|bit| first + word * WORD + bit) {
                let other = own.wrapping_add_signed(offset);
                if values[other] != T::default() {
                    let [a, b] = [values[own].rank(), values[other].rank()];
                    let sum = intensity.map_or(0.0, |intensity| intensity(own) + intensity(other));
                    counter.add([a.min(b), a.max(b)], sum)?;
                }
            }
        }
        Ok(())
    })?;
    for place in 0..counter.recent.len() {
        counter.retire(place)?;
    }
    counter.merge();
    let contacts = counter.older.iter().map(|&Pair { ranks, count, sum }| Contact {
        classes: ranks.map(T::of_rank),
        count,
        sum: intensity.map(|_| sum),
    });
    let mut contacts = collected(contacts)?;
    contacts.retain(|contact| contact.classes.iter().all(|&class| classes.is_named(class)));
    Ok(contacts)
}

type EachChange<'a> = &'a mut dyn FnMut(usize, isize, &Chunk) -> Result<(), GridError>;

/// Calls `each` with a chunk's first cell, the offset of an earlier neighbour, and those cells of the
/// chunk that have a class, and such a neighbour with another value.
fn for_each_change(
    lattice: Lattice,
    source: &dyn ClassSource,
    each: EachChange<'_>,
) -> Result<(), GridError> {
    if lattice.len() == 0 {
        return Ok(());
    }
    let axes = Axes::of(lattice);
    let neighbours = Neighbours::new(axes.order, &lattice.steps());
    let steps = neighbours.steps.iter().filter(|&&[x, y, z]| [z, y, x] < [0; 3]);
    let steps = collected(steps.copied())?;
    let strides = [1, axes.pitch, axes.layer(), axes.cells()];
    for (cells, _) in axes.segments() {
        let first = cells.start;
        let mut open = [0; CHUNK];
        source.read(cells, &mut open);
        if is_empty(&open) {
            continue;
        }
        // For each axis, and a step of -1, 0 and 1 along it: the cells that it takes out of the array.
        let leaving = [0, 1, 2].map(|axis| {
            let at_end = |by| stripes(axes.chunk_bits(first, by), strides[axis + 1], strides[axis]);
            [at_end(0), [0; CHUNK], at_end(strides[axis])]
        });
        for &step in &steps {
            let [x, y, z] = [0, 1, 2].map(|axis| &leaving[axis][(step[axis] + 1) as usize]);
            let asked = chunk(|i| open[i] & !(x[i] | y[i] | z[i]));
            let mut equal = asked;
            source.keep_equal(first, axes.offset(step), &mut equal);
            each(first, axes.offset(step), &chunk(|i| asked[i] ^ equal[i]))?;
        }
    }
    Ok(())
}
