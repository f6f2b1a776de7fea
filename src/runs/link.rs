//! Gives each run the provisional label of a run that it touches in the row above, or a new one.
//!
//! One addition sorts all the runs of a word. It carries from each run's start to its first meeting
//! with the row above, or else on to just before the next start. There the run *lands*:
//!
//! ```text
//!     above     . o o . o . . . . . o .      east is to the right here
//!     own       o o o o o . o o . o o .
//!     meetings  . o . . o . . . . . o .      one for each pair of runs
//!     landings  . o . . . . . . o . o .      takes a label, needs a new one, takes a label
//!     joins     . . . . o . . . . . . .
//! ```
//!
//! Counting the starts up to a landing tells which run above it is, so no run is compared with
//! another, and only the joins need a branch.

use super::bits::{CHUNK, Carry, Chunk, WORD, chunk, count_up_to, ones, used_words};
use super::forest::{Forest, Label, join};
use crate::base::{GridError, reserve};

/// Labels are moved this many at a time, which is the most runs that start in a word of a mask.
/// A list of them needs that much room after its end.
pub(super) const SLACK: usize = WORD / 2;

/// From this many runs in a word, it is worth testing whether they can be labelled all at once.
const CROWD: usize = 4;

/// Some words of the string of starts.
#[derive(Clone, Copy)]
pub(super) struct RunStarts<'a> {
    pub(super) words: &'a [u64],
    /// In the list of labels, the place just before that of the first run that starts here.
    pub(super) before: usize,
}

pub(super) struct Linker<L> {
    pub(super) forest: Forest<L>,
    /// The places of the runs that lie in a strip's bottom row alone.
    low_runs: Vec<usize>,
    /// Labels that have been found to be of one region. Joining them in batches keeps the
    /// mispredicted branches of union-find out of the loops over words.
    joins: [[L; 2]; 4 * WORD],
}

impl<L: Label> Linker<L> {
    #[inline(always)]
    pub(super) fn new(most_labels: usize) -> Result<Self, GridError> {
        let forest = Forest::new(most_labels)?;
        let joins = [[L::new(0); 2]; 4 * WORD];
        Ok(Linker { forest, low_runs: Vec::new(), joins })
    }

    /// [`Linker::link`] on a chunk, of which only the words where a run starts or lands are visited.
    #[inline(always)]
    pub(super) fn link_chunk(
        &mut self,
        starts @ [above, own]: [RunStarts<'_>; 2],
        meetings: &Chunk,
        labels: &mut [L],
    ) -> Result<(), GridError> {
        let above = &above.words[..CHUNK];
        let own = &own.words[..CHUNK];
        let mut busy = chunk(|i| above[i] | own[i] | meetings[i]);
        busy.iter_mut().zip(&own[1..]).for_each(|(busy, next)| *busy |= next & 1);
        busy[CHUNK - 1] = 1;
        self.link::<false>(starts, used_words(&busy), meetings, &[], labels)
    }

    /// Writes the labels of the runs that start in `own`. `above` lies one row up, and so may
    /// overlap it. With `STRIP`, `own` is a whole strip, and `top` its top row.
    #[inline(always)]
    pub(super) fn link<const STRIP: bool>(
        &mut self,
        [above, own]: [RunStarts<'_>; 2],
        visited: impl Iterator<Item = usize>,
        meetings: &[u64],
        top: &[u64],
        labels: &mut [L],
    ) -> Result<(), GridError> {
        let [mut to_meeting, mut to_top]: [Carry; 2] = Default::default();
        // The places of the last runs that have started, and of the last that has landed.
        let mut upper = above.before;
        let mut started = own.before;
        let mut landed = own.before;
        let mut next_label = self.forest.len;
        let mut waiting = 0;
        let words = own.words.len();
        let above = &above.words[..words];
        let meetings = &meetings[..words];
        for index in visited {
            let upper_starts = above[index];
            let starts = own.words[index];
            let meetings = meetings[index];
            // The last run lands at the last bit, if no sooner.
            let ends = starts >> 1 | own.words.get(index + 1).unwrap_or(&1) << (WORD - 1);
            let mut landings = to_meeting.land(starts, meetings | ends);
            let mut joins = meetings & !landings;
            let mut low =
                if STRIP { to_top.land(starts, top[index] | ends) & !top[index] } else { 0 };
            let new = landings & !meetings & !low;

            if low != 0 {
                reserve(&mut self.low_runs, WORD)?;
                while low != 0 {
                    self.low_runs.push(landed + count_up_to(landings, low));
                    low &= low - 1;
                }
            }
            let count = landings.count_ones() as usize;
            let is_crowded = (CROWD..=SLACK).contains(&count);
            if is_crowded
                && landings == upper_starts
                && landings & !meetings == 0
                && upper + count <= landed
            {
                // The runs go on one for one.
                labels.copy_within(upper + 1..upper + 1 + SLACK, landed + 1);
                landed += count;
            } else if is_crowded && landings == new {
                for (offset, label) in labels[landed + 1..][..SLACK].iter_mut().enumerate() {
                    *label = L::new(next_label + offset);
                }
                landed += count;
                next_label += count;
            } else {
                // Two at a time mispredict less. A spare label is overwritten by the next run's.
                let mut places = landed + 1..;
                loop {
                    for place in places.by_ref().take(2) {
                        let is_new = new & landings & landings.wrapping_neg() != 0;
                        let taken = labels[upper + count_up_to(upper_starts, landings)];
                        labels[place] =
                            std::hint::select_unpredictable(is_new, L::new(next_label), taken);
                        next_label += usize::from(is_new);
                        landings &= landings.wrapping_sub(1);
                    }
                    if landings == 0 {
                        break;
                    }
                }
                landed += count;
            }
            while joins != 0 {
                let pair = [
                    labels[upper + count_up_to(upper_starts, joins)],
                    labels[started + count_up_to(starts, joins)],
                ];
                self.queue(&mut waiting, pair);
                joins &= joins - 1;
            }
            self.make_room(&mut waiting, next_label);
            upper += upper_starts.count_ones() as usize;
            started += starts.count_ones() as usize;
        }
        // Their first cells come after the whole top row.
        for place in self.low_runs.drain(..) {
            labels[place] = L::new(next_label);
            next_label += 1;
        }
        self.join_waiting(waiting, next_label);
        Ok(())
    }

    /// Lays `meetings` at each of two bits of the string of starts, and joins the two runs at each.
    #[inline(always)]
    pub(super) fn join(
        &mut self,
        [own, other]: [usize; 2],
        meetings: &Chunk,
        run_at: impl Fn(usize) -> usize,
        labels: &[L],
    ) {
        let mut waiting = 0;
        for word in used_words(meetings) {
            for bit in ones(meetings[word]) {
                let place = word * WORD + bit;
                self.queue(
                    &mut waiting,
                    [labels[run_at(own + place)], labels[run_at(other + place)]],
                );
            }
            self.make_room(&mut waiting, self.forest.len);
        }
        self.join_waiting(waiting, self.forest.len);
    }

    /// Adds to the `waiting` joins.
    #[inline(always)]
    fn queue(&mut self, waiting: &mut usize, pair: [L; 2]) {
        self.joins[*waiting % (4 * WORD)] = pair;
        *waiting += usize::from(pair[0] != pair[1]);
    }

    /// Leaves room for the joins of one more word.
    #[inline(always)]
    fn make_room(&mut self, waiting: &mut usize, next_label: usize) {
        if *waiting >= 3 * WORD {
            self.join_waiting(std::mem::take(waiting), next_label);
        }
    }

    #[inline(always)]
    fn join_waiting(&mut self, waiting: usize, next_label: usize) {
        let parents = self.forest.grow_to(next_label);
        self.joins[..waiting].iter().for_each(|&[a, b]| join(parents, a, b));
    }
}
