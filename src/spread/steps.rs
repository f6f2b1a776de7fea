//! Breadth-first search in a volume. A front is a list of cubes, whose cells step together.
//!
//! It is no quicker if each front is sorted, or if the answer's cells are fetched ahead.

use super::cubes::{Cube, Cubes, widened};
use crate::base::{
    GridError, Integer, Lattice, WORD, Xyz, Zeroed, check_fits, ones, push, reserve,
};
use crate::simd::at_level;
use crate::source::Source;

/// So many cubes of a front are worked on together, with no branch that depends on one.
const BATCH: usize = WORD;

/// Is given a level, its cubes, and their cells. It returns whether to go on to the next.
type Visit<'a> = dyn FnMut(u64, &[Cube], &[u64]) -> bool + 'a;

/// A search that has its starts.
pub(crate) struct CubeSearch {
    cubes: Cubes,
    /// For each cube, its free cells, and those that have been reached but have not yet stepped on.
    states: Zeroed<[u64; 2]>,
    front: Vec<Cube>,
}

impl CubeSearch {
    /// The starts are inside the array.
    pub(crate) fn from_cells(
        lattice: Lattice,
        source: Source,
        starts: &[Xyz],
    ) -> Result<CubeSearch, GridError> {
        let mut search = CubeSearch::new(lattice, source)?;
        for &start in starts {
            let (cube, cell) = search.cubes.find(start);
            search.start(cube, cell)?;
        }
        Ok(search)
    }

    /// The array is not empty.
    pub(crate) fn from_seeds(
        lattice: Lattice,
        source: Source,
        seeds: Source,
    ) -> Result<CubeSearch, GridError> {
        let mut search = CubeSearch::new(lattice, source)?;
        Cubes::new(lattice).read(seeds, |cube, cells| search.start(cube, cells))?;
        Ok(search)
    }

    fn new(lattice: Lattice, source: Source) -> Result<CubeSearch, GridError> {
        let cubes = Cubes::new(lattice);
        let mut states = Zeroed::<[u64; 2]>::new(cubes.len)?;
        let all = &mut states[..];
        cubes.read(source, |cube, cells| {
            all[cube.word][0] |= cells;
            Ok(())
        })?;
        Ok(CubeSearch { cubes, states, front: Vec::new() })
    }

    fn start(&mut self, cube: Cube, cells: u64) -> Result<(), GridError> {
        if reach(&mut self.states[cube.word], cells) { push(&mut self.front, cube) } else { Ok(()) }
    }

    /// Returns the last level.
    fn run(self, visit: &mut Visit) -> Result<u64, GridError> {
        let CubeSearch { cubes, mut states, mut front } = self;
        let crossings = cubes.crossings()?;
        let states = &mut states[..];
        let mut cells = Vec::new();
        let mut next = Vec::new();
        let mut level = 0;
        // The cells of a batch, widened along each set of axes, and as they cross.
        let mut wide = [[0; BATCH]; 8];
        let mut offers = [0; BATCH];
        at_level(
            #[inline(always)]
            || loop {
                cells.clear();
                reserve(&mut cells, front.len())?;
                cells.extend(front.iter().map(|cube| std::mem::take(&mut states[cube.word][1])));
                if !visit(level, &front, &cells) {
                    return Ok(level);
                }
                for (batch, cells) in front.chunks(BATCH).zip(cells.chunks(BATCH)) {
                    let len = cells.len();
                    reserve(&mut next, crossings.len() * len)?;
                    wide[0][..len].copy_from_slice(cells);
                    for axes in
                        (1..8usize).filter(|axes| axes.count_ones() as usize <= cubes.lattice.reach)
                    {
                        let (fewer, own) = wide.split_at_mut(axes);
                        let pairs = own[0].iter_mut().zip(&fewer[axes & (axes - 1)][..len]);
                        pairs.for_each(|(own, &fewer)| {
                            *own = widened(fewer, axes.trailing_zeros() as usize)
                        });
                    }
                    for crossing in &crossings {
                        let [a, b, c] = crossing.sideways.map(|axes| &wide[axes][..len]);
                        let mut offering = 0;
                        for (i, offer) in offers[..len].iter_mut().enumerate() {
                            *offer =
                                ((a[i] | b[i] | c[i]) & crossing.from).rotate_left(crossing.turn);
                            offering |= u64::from(*offer != 0) << i;
                        }
                        let joining = ones(offering).fold(0, |joining, i| {
                            joining
                                | u64::from(reach(
                                    &mut states[batch[i].plus(crossing.step).word],
                                    offers[i],
                                )) << i
                        });
                        ones(joining).for_each(|i| next.push(batch[i].plus(crossing.step)));
                    }
                }
                if next.is_empty() {
                    return Ok(level);
                }
                std::mem::swap(&mut front, &mut next);
                next.clear();
                level += 1;
            },
        )
    }

    /// Sets each cell that is at most `limit` steps away to the `value` of its steps, and returns the most.
    fn paint<T: Copy>(
        self,
        limit: u64,
        value: impl Fn(u64) -> T,
        out: &mut [T],
    ) -> Result<u64, GridError> {
        let places = self.cubes.places();
        self.run(&mut |level, front, cells| {
            let value = value(level);
            for (cube, &cells) in front.iter().zip(cells) {
                ones(cells).for_each(|bit| out[cube.first + places[bit]] = value);
            }
            level < limit
        })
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
    pub(crate) fn path(self, from: Xyz) -> Result<Option<Vec<Xyz>>, GridError> {
        let cubes = self.cubes;
        let mut at = from;
        // Two bits a cell: that remainder plus 1, or 0 if it was not reached.
        let mut marks = Zeroed::<[u64; 2]>::new(cubes.len)?;
        let mark_of = |marks: &[[u64; 2]], cell| {
            let (cube, bit) = cubes.find(cell);
            u64::from(marks[cube.word][0] & bit != 0)
                + 2 * u64::from(marks[cube.word][1] & bit != 0)
        };
        let steps = self.run(&mut |level, front, cells| {
            let marks = &mut marks[..];
            let mark = level % 3 + 1;
            for (cube, cells) in front.iter().zip(cells) {
                marks[cube.word][0] |= cells * (mark % 2);
                marks[cube.word][1] |= cells * (mark / 2);
            }
            mark_of(marks, at) == 0
        })?;
        if mark_of(&marks, at) == 0 {
            return Ok(None);
        }
        let neighbours = cubes.lattice.steps();
        let mut path = vec![from];
        for level in (0..steps).rev() {
            let beside = neighbours.iter().map(|step| Xyz {
                x: at.x.wrapping_add_signed(step.x),
                y: at.y.wrapping_add_signed(step.y),
                z: at.z.wrapping_add_signed(step.z),
            });
            let size = cubes.lattice.size();
            let mut inside =
                beside.filter(|cell| cell.x < size.x && cell.y < size.y && cell.z < size.z);
            at = inside
                .find(|&cell| mark_of(&marks, cell) == level % 3 + 1)
                .expect("it was reached from a neighbour");
            push(&mut path, at)?;
        }
        Ok(Some(path))
    }
}

/// Reaches those of `cells` that are free. Returns whether the cube joins the front by that.
#[inline(always)]
fn reach([free, reached]: &mut [u64; 2], cells: u64) -> bool {
    let gained = *free & cells;
    let was_idle = *reached == 0;
    *free ^= gained;
    *reached |= gained;
    was_idle & (gained != 0)
}
