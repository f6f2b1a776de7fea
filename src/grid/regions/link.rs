//! Gives each run of a strip the mark of a run that it touches above, or a new one.
//!
//! A *strip* is one row or, 8-way, two: their cells are connected wherever their union is, so the
//! runs of the union stand for both, and are half as many.
//!
//! One addition sorts all the runs of a word. It carries from each run's start to its first contact
//! with the strip above, or out onto the wall at its end. There the run *lands*:
//!
//! ```text
//!     above     . o o . o . . . . o . .      east is to the right here
//!     strip     o o o o o . o o . o o .
//!     contacts  . o o . o . . . . o . .
//!     landings  . o . . . . . . o o . .      takes a mark, needs a new one, takes a mark
//!     joins     . . . . o . . . . . . .
//! ```
//!
//! Counting the starts up to a landing tells which run above it is, so no run is compared with
//! another, and only the joins need a branch.

use super::forest::{Forest, Mark, join};
use super::runs::{Eastward, count_up_to};
use crate::grid::store::WORD;
use crate::grid::{Grid, GridError, reserve};

/// Marks are moved this many at a time, which is the most runs that start in a word. A list of
/// them needs that much room after its end.
pub(super) const SLACK: usize = WORD / 2;

/// From this many runs in a word, it is worth testing whether they can be marked all at once.
const CROWD: usize = 4;

/// The rows of a strip. They are the same if it has only one.
#[derive(Clone, Copy)]
pub(super) struct Strip<'a> {
    top: &'a [u64],
    bottom: &'a [u64],
    /// In the list of marks, the place just before those of this strip's runs.
    before: usize,
}

impl Strip<'_> {
    #[inline(always)]
    pub(super) fn new<const EIGHT: bool>(rows: &[u64], before: usize) -> Strip<'_> {
        let (top, bottom) = if EIGHT { rows.split_at(rows.len() / 2) } else { (rows, rows) };
        Strip { top, bottom, before }
    }
}

impl Grid {
    /// Sets `rows` to the strip that begins at row `y`.
    #[inline(always)]
    pub(super) fn read_strip<const EIGHT: bool>(&self, y: usize, rows: &mut [u64]) {
        let (top, bottom) = rows.split_at_mut(self.words_in_row());
        self.read_words(y, top);
        if EIGHT {
            self.read_words(y + 1, bottom);
        }
    }
}

/// An addition along a row of words.
#[derive(Default)]
struct Carry(bool);

impl Carry {
    /// Carries `from` east through `cells`. Returns the first place outside `cells` that each
    /// reaches. A bit of `from` outside `cells` must not be just where another lands.
    #[inline(always)]
    fn land(&mut self, from: u64, cells: u64) -> u64 {
        let sum = u128::from(cells) + u128::from(from) + u128::from(self.0);
        self.0 = sum >> WORD != 0;
        sum as u64 & !cells
    }
}

pub(super) struct Linker<M> {
    pub(super) forest: Forest<M>,
    /// The places of the runs that lie in a strip's bottom row alone.
    low_runs: Vec<usize>,
    /// Marks that have been found to be of one region. Joining them in batches keeps the
    /// mispredicted branches of union-find out of the loop over words.
    joins: [[M; 2]; 4 * WORD],
}

impl<M: Mark> Linker<M> {
    pub(super) fn new(marks: usize) -> Result<Self, GridError> {
        Ok(Linker {
            forest: Forest::new(marks)?,
            low_runs: Vec::new(),
            joins: [[M::new(0); 2]; 4 * WORD],
        })
    }

    /// Writes the marks of `strip`'s runs, and returns their number.
    #[inline(always)]
    pub(super) fn link<const EIGHT: bool>(
        &mut self,
        above: Strip<'_>,
        strip: Strip<'_>,
        marks: &mut [M],
    ) -> Result<usize, GridError> {
        let [mut upper_runs, mut own_runs, mut upper_edge, mut own_edge]: [Eastward; 4] =
            Default::default();
        let [mut to_contact, mut to_pair, mut to_top]: [Carry; 3] = Default::default();
        // The places of the last runs that have started, and of the last that has landed.
        let (mut upper, mut own, mut landed) = (above.before, strip.before, strip.before);
        let (mut next_mark, mut waiting) = (self.forest.len, 0);
        let words = strip.top.len();
        let (upper_top, upper_bottom) = (&above.top[..words], &above.bottom[..words]);
        let bottom = &strip.bottom[..words];
        for index in 0..words {
            let (edge, top) = (upper_bottom[index], strip.top[index]);
            let (upper_cells, cells) =
                if EIGHT { (upper_top[index] | edge, top | bottom[index]) } else { (edge, top) };
            let (upper_starts, starts) = (upper_runs.starts(upper_cells), own_runs.starts(cells));
            // Cells that meet at a corner overlap once both are stretched east.
            let contacts = match EIGHT {
                true => (edge | upper_edge.shift(edge)) & (top | own_edge.shift(top)),
                false => edge & top,
            };
            let mut landings = to_contact.land(starts, cells & !contacts);
            // After any start, the first contact is that of a new pair of runs.
            let either = upper_starts | starts;
            let pairs = to_pair.land(either & !contacts, !contacts) | (either & contacts);
            let mut joins = pairs & !landings;
            let mut low = if EIGHT { to_top.land(starts, cells & !top) & !cells } else { 0 };
            let new = landings & !contacts & !low;

            if low != 0 {
                reserve(&mut self.low_runs, SLACK)?;
                while low != 0 {
                    self.low_runs.push(landed + count_up_to(landings, low));
                    low &= low - 1;
                }
            }
            let count = landings.count_ones() as usize;
            if count >= CROWD && landings == upper_starts && landings & !contacts == 0 {
                // The runs go on one for one.
                marks.copy_within(upper + 1..upper + 1 + SLACK, landed + 1);
                landed += count;
            } else if count >= CROWD && landings == new {
                for (offset, mark) in marks[landed + 1..][..SLACK].iter_mut().enumerate() {
                    *mark = M::new(next_mark + offset);
                }
                (landed, next_mark) = (landed + count, next_mark + count);
            } else {
                while landings != 0 {
                    let is_new = new & landings & landings.wrapping_neg() != 0;
                    let taken = marks[upper + count_up_to(upper_starts, landings)];
                    landed += 1;
                    marks[landed] =
                        std::hint::select_unpredictable(is_new, M::new(next_mark), taken);
                    next_mark += usize::from(is_new);
                    landings &= landings - 1;
                }
            }
            while joins != 0 {
                let pair = [
                    marks[upper + count_up_to(upper_starts, joins)],
                    marks[own + count_up_to(starts, joins)],
                ];
                self.joins[waiting % (4 * WORD)] = pair;
                waiting += usize::from(pair[0] != pair[1]);
                joins &= joins - 1;
            }
            if waiting >= 3 * WORD {
                self.join_waiting(std::mem::take(&mut waiting), next_mark);
            }
            upper += upper_starts.count_ones() as usize;
            own += starts.count_ones() as usize;
        }
        // Their first cells come after the whole top row.
        for place in self.low_runs.drain(..) {
            marks[place] = M::new(next_mark);
            next_mark += 1;
        }
        self.join_waiting(waiting, next_mark);
        Ok(own - strip.before)
    }

    #[inline(always)]
    fn join_waiting(&mut self, count: usize, next_mark: usize) {
        let parents = self.forest.grow_to(next_mark);
        self.joins[..count].iter().for_each(|&[a, b]| join(parents, a, b));
    }
}
