//! A label for each run, from which any cell's is found by counting the runs that start before it.

use super::forest::Mark;
use super::link::{Linker, SLACK, Strip};
use super::runs::{Eastward, count_up_to};
use crate::grid::store::{Layout, WORD, Zeroed};
use crate::grid::{Connectivity, Grid, GridError, Integer, Point};
use crate::simd::{Kernel, Vector, dispatch};

#[derive(Clone)]
pub(super) struct RunLabels<M: Mark> {
    pub(super) layout: Layout,
    pub(super) count: u64,
    /// The rows of a strip: 1 or 2.
    tall: usize,
    /// The words of a row.
    words: usize,
    /// The rows of one strip of walls, and then those of the grid.
    cells: Zeroed<u64>,
    /// For each word of each of those strips, how many runs start before it.
    before: Zeroed<M>,
    /// One unused label, and then each run's.
    labels: Zeroed<M>,
}

impl<M: Mark> RunLabels<M> {
    pub(super) fn of(grid: &Grid, connectivity: Connectivity) -> Result<Self, GridError> {
        struct Label<'a, M, const EIGHT: bool>(&'a Grid, std::marker::PhantomData<M>);
        impl<M: Mark, const EIGHT: bool> Kernel for Label<'_, M, EIGHT> {
            type Output = Result<RunLabels<M>, GridError>;
            // It uses no `V`, but the level has instructions that count bits.
            #[inline(always)]
            fn run<V: Vector>(self) -> Self::Output {
                RunLabels::label::<EIGHT>(self.0)
            }
        }
        match connectivity {
            Connectivity::Four => dispatch(Label::<M, false>(grid, Default::default())),
            Connectivity::Eight => dispatch(Label::<M, true>(grid, Default::default())),
        }
    }

    #[inline(always)]
    fn label<const EIGHT: bool>(grid: &Grid) -> Result<Self, GridError> {
        let (tall, words) = (1 + usize::from(EIGHT), grid.words_in_row());
        let strips = 1 + grid.height().div_ceil(tall);
        let (mut cells, mut before) =
            (Zeroed::new(strips * tall * words)?, Zeroed::new(strips * words)?);
        let mut runs = 0;
        let each = cells.chunks_exact_mut(tall * words).zip(before.chunks_exact_mut(words)).skip(1);
        for ((rows, before), y) in each.zip((0..).step_by(tall)) {
            grid.read_strip::<EIGHT>(y, rows);
            let (mut east, bottom) = (Eastward::default(), &rows[rows.len() - words..]);
            for ((before, top), bottom) in before.iter_mut().zip(&*rows).zip(bottom) {
                *before = M::new(runs);
                runs += east.starts(top | bottom).count_ones() as usize;
            }
        }

        let (mut linker, mut labels) = (Linker::<M>::new(runs)?, Zeroed::new(1 + runs + SLACK)?);
        let (marks, mut done) = (&mut labels[..], 0);
        let mut above = Strip::new::<EIGHT>(&cells[..tall * words], 0);
        for rows in cells.chunks_exact(tall * words).skip(1) {
            let strip = Strip::new::<EIGHT>(rows, done);
            done += linker.link::<EIGHT>(above, strip, marks)?;
            above = strip;
        }
        let (count, numbers) = linker.forest.number_roots();
        for mark in &mut marks[1..=runs] {
            *mark = M::new(numbers[mark.index()].index() + 1);
        }
        Ok(RunLabels {
            layout: grid.layout,
            count: count as u64,
            tall,
            words,
            cells,
            before,
            labels,
        })
    }

    /// Row `y`, with what is needed to find its labels.
    #[inline(always)]
    pub(super) fn row(&self, y: usize) -> LabelledRow<'_, M> {
        let (strip, words) = ((y >> (self.tall - 1)) + 1, self.words);
        let row = |index: usize| &self.cells[index * words..][..words];
        LabelledRow {
            cells: row(y + self.tall),
            partner: row((y + self.tall) ^ (self.tall - 1)),
            before: &self.before[strip * words..][..words],
            labels: &self.labels,
        }
    }

    /// The label of `point`, or 0 on a wall and off the grid.
    #[inline]
    pub(super) fn get(&self, point: Point) -> u64 {
        let row = self.layout.contains(point).then(|| self.row(point.y));
        let open = row.filter(|row| row.cells[point.x / WORD] >> (point.x % WORD) & 1 == 1);
        open.map_or(0, |row| row.label(point.x).into())
    }

    /// Fills `out` with whole rows, from row `first` on.
    pub(super) fn copy_rows<T: Integer>(&self, first: usize, out: &mut [T]) {
        struct SpreadRows<'a, M: Mark, T>(&'a RunLabels<M>, usize, &'a mut [T]);
        impl<M: Mark, T: Integer> Kernel for SpreadRows<'_, M, T> {
            type Output = ();
            #[inline(always)]
            fn run<V: Vector>(self) {
                let SpreadRows(labels, first, out) = self;
                for (out, y) in out.chunks_mut(labels.layout.width).zip(first..) {
                    labels.row(y).spread::<V, T>(out);
                }
            }
        }
        dispatch(SpreadRows(self, first, out));
    }
}

pub(super) struct LabelledRow<'a, M> {
    pub(super) cells: &'a [u64],
    /// The other row of the strip, or the same one.
    partner: &'a [u64],
    before: &'a [M],
    labels: &'a [M],
}

/// For each byte of starts, how many there are up to each of its cells.
static STARTS_UP_TO: [[u32; 8]; 256] = {
    let (mut table, mut index) = ([[0; 8]; 256], 0);
    while index < 8 * 256 {
        table[index / 8][index % 8] = ((index / 8) & ((2 << (index % 8)) - 1)).count_ones();
        index += 1;
    }
    table
};

/// For each byte of cells, -1 for those that are open.
static OPEN: [[i32; 8]; 256] = {
    let (mut table, mut index) = ([[0; 8]; 256], 0);
    while index < 8 * 256 {
        table[index / 8][index % 8] = -((index as i32 / 8) >> (index % 8) & 1);
        index += 1;
    }
    table
};

impl<M: Mark> LabelledRow<'_, M> {
    #[inline(always)]
    fn starts(&self, word: usize) -> u64 {
        let union = |word| self.cells[word] | self.partner[word];
        let carried = word.checked_sub(1).map_or(0, |west| union(west) >> (WORD - 1));
        union(word) & !(union(word) << 1 | carried)
    }

    /// The label of column `x`, which is open.
    #[inline(always)]
    pub(super) fn label(&self, x: usize) -> M {
        self.labels
            [self.before[x / WORD].index() + count_up_to(self.starts(x / WORD), 1 << (x % WORD))]
    }

    /// Writes each cell's label. Eight cells lie on at most five runs, so one shuffle serves them.
    #[inline(always)]
    fn spread<V: Vector, T: Integer>(&self, out: &mut [T]) {
        let (whole, rest) = out.as_chunks_mut::<WORD>();
        for (word, out) in whole.iter_mut().enumerate() {
            self.spread_word::<V, T>(word, out.as_chunks_mut().0);
        }
        let (eights, rest) = rest.as_chunks_mut();
        self.spread_word::<V, T>(whole.len(), eights);
        for (label, x) in rest.iter_mut().zip(whole.len() * WORD + eights.len() * 8..) {
            let is_open = self.cells[x / WORD] >> (x % WORD) & 1;
            *label = T::narrow(self.label(x).into() * is_open);
        }
    }

    #[inline(always)]
    fn spread_word<V: Vector, T: Integer>(&self, word: usize, out: &mut [[T; 8]]) {
        let (mut run, mut starts, mut cells) =
            (self.before[word].index(), self.starts(word), self.cells[word]);
        for out in out {
            let labels = self.labels[run..].first_chunk().expect("the labels end with slack");
            let picked = M::pick::<V>(
                labels,
                &STARTS_UP_TO[starts as usize % 256],
                &OPEN[cells as usize % 256],
            );
            out.iter_mut().zip(picked).for_each(|(out, label)| *out = T::narrow(label.into()));
            run += (starts as u8).count_ones() as usize;
            (starts, cells) = (starts >> 8, cells >> 8);
        }
    }
}
