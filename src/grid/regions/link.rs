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
use crate::grid::{GridError, reserve};

/// Marks are moved this many at a time, which is the most runs that start in a word. A list of
/// them needs that much room after its end.
pub(super) const SLACK: usize = WORD / 2;

/// The rows of a strip. They are the same if it has only one.
#[derive(Clone, Copy)]
pub(super) struct Strip<'a> {
    pub(super) top: &'a [u64],
    pub(super) bottom: &'a [u64],
    /// In the list of marks, the place just before those of this strip's runs.
    pub(super) before: usize,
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
    /// The marks that have been found to be of one region.
    joins: Vec<[M; 2]>,
}

impl<M: Mark> Linker<M> {
    pub(super) fn new(marks: usize) -> Result<Self, GridError> {
        Ok(Linker { forest: Forest::new(marks)?, low_runs: Vec::new(), joins: Vec::new() })
    }

    /// Writes the marks of `strip`'s runs, and returns their number. `TALL` strips have two rows.
    #[inline(always)]
    pub(super) fn link<const EIGHT: bool, const TALL: bool>(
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
        let mut next_mark = self.forest.len;
        let words = strip.top.len();
        let (upper_top, upper_bottom) = (&above.top[..words], &above.bottom[..words]);
        let bottom = &strip.bottom[..words];
        for index in 0..words {
            let (edge, top) = (upper_bottom[index], strip.top[index]);
            let (upper_cells, cells) =
                if TALL { (upper_top[index] | edge, top | bottom[index]) } else { (edge, top) };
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
            let mut low = if TALL { to_top.land(starts, cells & !top) & !cells } else { 0 };
            let new = landings & !contacts & !low;

            if low != 0 {
                reserve(&mut self.low_runs, SLACK)?;
                while low != 0 {
                    self.low_runs.push(landed + count_up_to(landings, low));
                    low &= low - 1;
                }
            }
            if landings != 0 && landings & contacts == upper_starts && landings == upper_starts {
                // The runs go on one for one.
                marks.copy_within(upper + 1..upper + 1 + SLACK, landed + 1);
                landed += landings.count_ones() as usize;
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
            if joins != 0 {
                reserve(&mut self.joins, WORD)?;
                while joins != 0 {
                    let places = [
                        upper + count_up_to(upper_starts, joins),
                        own + count_up_to(starts, joins),
                    ];
                    self.joins.push([marks[places[0]], marks[places[1]]]);
                    joins &= joins - 1;
                }
            }
            upper += upper_starts.count_ones() as usize;
            own += starts.count_ones() as usize;
        }
        // Their first cells come after the whole top row.
        for place in self.low_runs.drain(..) {
            marks[place] = M::new(next_mark);
            next_mark += 1;
        }
        let parents = self.forest.grow_to(next_mark);
        self.joins.drain(..).for_each(|[a, b]| join(parents, a, b));
        Ok(own - strip.before)
    }
}
