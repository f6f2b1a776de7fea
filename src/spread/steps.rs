//! Breadth-first search in a volume, with a bit for each cell that is still free.
//!
//! A front is a list of *patches*: some cells of one word, which step together. A step is an AND with
//! the free cells of a row beside it. Gaps of walls around the rows spare every test for an edge.

use crate::base::{
    GridError, Integer, Lattice, WORD, Xyz, Zeroed, check_fits, collected, ones, push, reserve,
};
use crate::simd::at_level;
use crate::source::{Bitmap, CellSource, words};

#[derive(Clone, Copy, Default)]
struct Patch {
    word: usize,
    /// Where the word's first cell lies in the slice.
    first: usize,
    cells: u64,
}

/// A search that has its starts.
pub(crate) struct Wave {
    lattice: Lattice,
    /// Which of the lattice's axes are along a row, down a layer, and through the layers.
    axes: [usize; 3],
    free: Bitmap,
    front: Vec<Patch>,
}

impl Wave {
    /// The starts are inside the array.
    pub(crate) fn from_cells(
        lattice: Lattice,
        source: &dyn CellSource,
        starts: &[Xyz],
    ) -> Result<Wave, GridError> {
        let mut wave = Wave::new(lattice, source)?;
        starts
            .iter()
            .try_for_each(|&start| wave.start(wave.patch_of(start.into_array())))
            .map(|()| wave)
    }

    /// The array is not empty.
    pub(crate) fn from_seeds(
        lattice: Lattice,
        source: &dyn CellSource,
        seeds: &dyn CellSource,
    ) -> Result<Wave, GridError> {
        let mut wave = Wave::new(lattice, source)?;
        let seeds = wave.free.blank()?.read(seeds)?;
        let [width, height, _] = seeds.sides;
        for (row, bytes) in seeds.rows(0).enumerate() {
            for (cells, x) in
                words(bytes).zip((0..width).step_by(WORD)).filter(|&(cells, _)| cells != 0)
            {
                wave.start(Patch { cells, ..wave.patch_at([x, row % height, row / height]) })?;
            }
        }
        Ok(wave)
    }

    fn new(lattice: Lattice, source: &dyn CellSource) -> Result<Wave, GridError> {
        let axes = lattice.in_layers();
        let sides = axes.map(|axis| lattice.sides[axis]);
        let gaps = [WORD - sides[0] % WORD, usize::from(sides[1] > 1), usize::from(sides[2] > 1)];
        Ok(Wave {
            lattice,
            axes,
            free: Bitmap::new(sides, gaps, 1)?.read(source)?,
            front: Vec::new(),
        })
    }

    fn patch_of(&self, cell: [usize; 3]) -> Patch {
        self.patch_at(self.axes.map(|axis| cell[axis]))
    }

    #[inline]
    fn patch_at(&self, [x, y, z]: [usize; 3]) -> Patch {
        let Bitmap { sides: [width, height, _], pitch, layer, margin, .. } = self.free;
        let word = (margin + z * layer + y * pitch) / 8 + x / WORD;
        Patch { word, first: (z * height + y) * width + x / WORD * WORD, cells: 1 << (x % WORD) }
    }

    #[inline]
    fn start(&mut self, patch: Patch) -> Result<(), GridError> {
        let cells = take(&mut self.free.bytes.as_chunks_mut().0[patch.word], patch.cells);
        if cells == 0 { Ok(()) } else { push(&mut self.front, Patch { cells, ..patch }) }
    }

    /// Calls `visit` with each level and its front, until it returns `false` or no cell is left.
    fn spread(&mut self, visit: &mut dyn FnMut(u64, &[Patch]) -> bool) -> Result<(), GridError> {
        let Bitmap { sides: [width, height, depth], pitch, layer, .. } = self.free;
        // Each row that a step may lead to: how many words and cells away, and if it may go sideways too.
        let offsets = |side: usize| if side > 1 { -1..=1 } else { 0..=0 };
        let rows = offsets(depth).flat_map(|z: isize| offsets(height).map(move |y| (y, z)));
        let rows = collected(rows.filter_map(|(y, z)| {
            let spare = self.lattice.reach.checked_sub((y.abs() + z.abs()) as usize)?;
            let words = (y * pitch as isize + z * layer as isize) / 8;
            Some((
                words,
                (z * height as isize + y) * width as isize,
                if spare > 0 { u64::MAX } else { 0 },
            ))
        }))?;
        let sideways = collected(rows.iter().filter(|row| row.2 != 0).map(|row| (row.0, row.1)))?;
        let free = self.free.bytes.as_chunks_mut().0;
        let (mut front, mut next) = (std::mem::take(&mut self.front), Vec::new());
        let (mut level, mut len) = (0, front.len());
        at_level(
            #[inline(always)]
            || {
                while len > 0 && visit(level, &front[..len]) {
                    let mut count = 0;
                    for &Patch { word, first, cells } in &front[..len] {
                        if next.len() < count + 27 {
                            reserve(&mut next, 1024)?;
                            next.resize(next.len() + 1024, Patch::default());
                        }
                        // A patch is written whether or not it has a cell, which spares a branch.
                        let mut step = |words: isize, places: isize, cells: u64| {
                            let word = word.wrapping_add_signed(words);
                            let cells = take(&mut free[word], cells);
                            next[count] =
                                Patch { word, first: first.wrapping_add_signed(places), cells };
                            count += usize::from(cells != 0);
                        };
                        let beside = cells << 1 | cells >> 1;
                        rows.iter().for_each(|&(words, places, wide)| {
                            step(words, places, cells | beside & wide)
                        });
                        if cells.rotate_left(1) & 3 != 0 {
                            for &(words, places) in &sideways {
                                step(words - 1, places - WORD as isize, cells << (WORD - 1));
                                step(words + 1, places + WORD as isize, cells >> (WORD - 1));
                            }
                        }
                    }
                    std::mem::swap(&mut front, &mut next);
                    (level, len) = (level + 1, count);
                }
                Ok(())
            },
        )
    }

    /// Sets each cell that is at most `limit` steps away to the `value` of its steps, and returns the most.
    fn paint<T: Copy>(
        mut self,
        limit: u64,
        value: impl Fn(u64) -> T,
        out: &mut [T],
    ) -> Result<u64, GridError> {
        let mut most = 0;
        self.spread(&mut |level, front| {
            let value = value(level);
            front
                .iter()
                .for_each(|patch| ones(patch.cells).for_each(|bit| out[patch.first + bit] = value));
            most = level;
            level < limit
        })?;
        Ok(most)
    }

    pub(crate) fn distances<T: Integer>(self, limit: u64, out: &mut [T]) -> Result<(), GridError> {
        out.fill(T::narrow(u64::MAX));
        check_fits(self.paint(limit, T::narrow, out)?, T::GREATEST - u64::from(!T::SIGNED))
    }

    pub(crate) fn fill<T: From<bool> + Copy>(
        self,
        limit: u64,
        out: &mut [T],
    ) -> Result<(), GridError> {
        out.fill(false.into());
        self.paint(limit, |_| true.into(), out).map(drop)
    }

    /// A shortest path from `from` to the nearest start. The levels of two neighbours differ by at most
    /// 1, so what is left of each after dividing by 3 shows the way.
    pub(crate) fn path(mut self, from: Xyz) -> Result<Option<Vec<Xyz>>, GridError> {
        let (mut at, mut steps) = (from.into_array(), None);
        let goal = self.patch_of(at);
        // A cell's two bits are that remainder plus 1, or 0 if it was not reached.
        let mut marks = Zeroed::<[u64; 2]>::new(self.free.bytes.len() / 8)?;
        let marks = &mut marks[..];
        let mark =
            |level: u64| [1, 2].map(|bit| if (level % 3 + 1) & bit == 0 { 0 } else { u64::MAX });
        self.spread(&mut |level, front| {
            let [low, high] = mark(level);
            for &Patch { word, cells, .. } in front {
                marks[word] = [marks[word][0] | cells & low, marks[word][1] | cells & high];
            }
            steps = marks[goal.word].iter().any(|bits| bits & goal.cells != 0).then_some(level);
            steps.is_none()
        })?;
        let (Some(steps), mut path) = (steps, vec![from]) else { return Ok(None) };
        let neighbours = collected(self.lattice.steps())?;
        for level in (0..steps).rev() {
            let beside = neighbours
                .iter()
                .map(|step| [0, 1, 2].map(|axis| at[axis].wrapping_add_signed(step[axis])));
            let mut inside =
                beside.filter(|cell| (0..3).all(|axis| cell[axis] < self.lattice.sides[axis]));
            let is_nearer = |&cell: &[usize; 3]| {
                let Patch { word, cells, .. } = self.patch_of(cell);
                marks[word].map(|bits| bits & cells) == mark(level).map(|bits| bits & cells)
            };
            at = inside.find(is_nearer).expect("a cell was reached from a neighbour");
            push(&mut path, Xyz::from_array(at))?;
        }
        Ok(Some(path))
    }
}

/// Returns those of `cells` that were free, and are no longer.
#[inline(always)]
fn take(free: &mut [u8; 8], cells: u64) -> u64 {
    let word = u64::from_le_bytes(*free);
    *free = (word & !cells).to_le_bytes();
    word & cells
}
