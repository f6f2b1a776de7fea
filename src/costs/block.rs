//! Settles the totals of one block: 16 x 16 cells, or 8 cubed.
//!
//! A *sweep* goes through the block's layers, and lowers each cell by the steps from the layer before.
//! The cells of a layer do not depend on each other, so that is done in vectors, with no branch:
//!
//! ```text
//!     before   a b c d e
//!               \|/          f = min(f, a + step, b + step, c + step)
//!     layer    . f . . .
//! ```
//!
//! After a sweep each way the block is *turned*, so that its next axis is the slowest. A layer is swept
//! from only if it has *news*: a total that has fallen since the last such sweep. When no layer has
//! news, no step inside the block lowers a total.

use super::moves::{Move, offset};
use std::array::from_fn;

/// So many cells of a layer are held in registers.
const LANES: usize = 16;
const MOST_CELLS: usize = 512;
const MOST_IN_LAYER: usize = 64;
/// A diagonal from the first or the last layer reads so far past the cells.
const MARGIN: usize = 16;

/// For each axis, for a sweep forward and one back, a bit for each layer that has news.
pub(super) type News = [[u16; 2]; 3];

/// A number for each cell of a block, between two margins.
#[derive(Clone)]
#[repr(align(64))]
struct Padded([f64; MOST_CELLS + 2 * MARGIN]);

impl Padded {
    fn cells(&self) -> &[f64] {
        &self.0[MARGIN..]
    }

    fn cells_mut(&mut self) -> &mut [f64] {
        &mut self.0[MARGIN..]
    }

    /// Those that lie `offset` from `cell` and on.
    #[inline(always)]
    fn lanes(&self, cell: usize, offset: isize) -> &[f64; LANES] {
        let first = (MARGIN + cell).wrapping_add_signed(offset).min(self.0.len() - LANES);
        self.0[first..].first_chunk().expect("it starts before the last lanes")
    }
}

/// A move into a layer from the one before, in a block that is turned one way.
#[repr(align(64))]
struct LaneMove {
    /// One for each cell of the layer. It is infinite where the move would begin outside the block.
    half_lengths: [f64; MOST_IN_LAYER],
    /// From a cell to where the move begins.
    offset: isize,
    corners: Vec<isize>,
}

/// The block, turned so that one axis is the slowest.
struct Facing {
    totals: Padded,
    costs: Padded,
    /// For a sweep forward, and one back.
    moves_in: [Vec<LaneMove>; 2],
}

pub(super) struct Block<const AXES: usize> {
    /// The first lies as the array does. Each other has the fastest axis of the one before as its slowest.
    facings: Vec<Facing>,
    /// The totals of the first facing, before it was last settled.
    before: Padded,
}

impl<const AXES: usize> Block<AXES> {
    pub(super) const SIDE: usize = if AXES == 2 { 16 } else { 8 };
    const LAYER: usize = Self::SIDE.pow(AXES as u32 - 1);
    /// How far apart two blocks begin, since they share a layer.
    pub(super) const PITCH: usize = Self::SIDE - 1;
    const CELLS: usize = Self::SIDE * Self::LAYER;

    pub(super) fn new(moves: &[Move]) -> Self {
        let walls = Padded([f64::INFINITY; MOST_CELLS + 2 * MARGIN]);
        let facing_of = |facing: usize| {
            let slowest = Self::axis(facing, AXES - 1);
            let moves_in = [-1, 1].map(|before| {
                let from_before = moves.iter().filter(|each| each.step[slowest] == before);
                from_before.map(|each| Self::lane_move(facing, each)).collect()
            });
            Facing { totals: walls.clone(), costs: walls.clone(), moves_in }
        };
        Block { facings: (0..AXES).map(facing_of).collect(), before: walls }
    }

    /// As they lie in the array.
    #[inline(always)]
    pub(super) fn totals_and_costs(&mut self) -> (&mut [f64], &mut [f64]) {
        let Facing { totals, costs, .. } = &mut self.facings[0];
        (&mut totals.cells_mut()[..Self::CELLS], &mut costs.cells_mut()[..Self::CELLS])
    }

    /// The least total among those of `cells` that fell when the block was last settled.
    #[inline(always)]
    pub(super) fn cheapest_fallen(&self, cells: &[usize]) -> Option<f64> {
        let totals = self.facings[0].totals.cells();
        let before = self.before.cells();
        let mut least = f64::INFINITY;
        for &cell in cells {
            let fallen = if totals[cell] < before[cell] { totals[cell] } else { f64::INFINITY };
            least = if fallen < least { fallen } else { least };
        }
        (least < f64::INFINITY).then_some(least)
    }

    /// The array's axis that is so many from the fastest, in one facing.
    #[inline(always)]
    fn axis(facing: usize, from_fastest: usize) -> usize {
        (facing + from_fastest) % AXES
    }

    /// `each` leads from a cell to the layer that it is lowered from.
    fn lane_move(facing: usize, each: &Move) -> LaneMove {
        let mut strides = [0; 3];
        for from_fastest in 0..AXES {
            strides[Self::axis(facing, from_fastest)] = Self::SIDE.pow(from_fastest as u32);
        }
        let stays_inside = |cell: usize| {
            (0..AXES - 1).map(|from_fastest| Self::axis(facing, from_fastest)).all(|axis| {
                let at = cell / strides[axis] % Self::SIDE;
                at.wrapping_add_signed(each.step[axis]) < Self::SIDE
            })
        };
        LaneMove {
            half_lengths: from_fn(|cell| match stays_inside(cell) {
                true => each.half_length,
                false => f64::INFINITY,
            }),
            offset: offset(each.step, strides),
            corners: each.corners.iter().map(|&corner| offset(corner, strides)).collect(),
        }
    }

    /// Lowers the totals of the first facing until no step lowers any. Returns whether one fell.
    #[inline(always)]
    pub(super) fn settle(&mut self, mut news: News) -> bool {
        self.before.cells_mut()[..Self::CELLS]
            .copy_from_slice(&self.facings[0].totals.cells()[..Self::CELLS]);
        let mut has_fallen = false;
        // How many facings, from this one back, have the newest totals.
        let mut up_to_date = 1;
        for turns in 0.. {
            let facing = turns % AXES;
            if self.sweep_both_ways(facing, &mut news) {
                has_fallen = true;
                up_to_date = 1;
            }
            if news[..AXES] == [[0; 2]; AXES] && facing < up_to_date {
                break;
            }
            let next = (facing + 1) % AXES;
            let [from, to] = self.facings.get_disjoint_mut([facing, next]).expect("there are two");
            if turns + 1 < AXES {
                Self::turn(&from.costs, &mut to.costs);
            }
            if up_to_date < AXES {
                Self::turn(&from.totals, &mut to.totals);
                up_to_date += 1;
            }
        }
        has_fallen
    }

    #[inline(always)]
    fn turn(from: &Padded, to: &mut Padded) {
        let from = from.cells();
        let to = to.cells_mut();
        for row in 0..Self::LAYER {
            for column in 0..Self::SIDE {
                to[column * Self::LAYER + row] = from[row * Self::SIDE + column];
            }
        }
    }

    /// Returns whether a total fell.
    #[inline(always)]
    fn sweep_both_ways(&mut self, facing: usize, news: &mut News) -> bool {
        let Facing { totals, costs, moves_in } = &mut self.facings[facing];
        let [forward, back] = &mut news[Self::axis(facing, AXES - 1)];
        // For each place in a layer, the bits that have changed there, over all the layers.
        let mut fallen = [0; MOST_IN_LAYER];
        let mut has_fallen = false;
        for layer in 1..Self::SIDE {
            if *forward >> (layer - 1) & 1 == 1
                && Self::lower(totals, costs, &moves_in[0], layer, &mut fallen)
            {
                *forward |= 1 << layer;
                *back |= 1 << layer;
                has_fallen = true;
            }
        }
        *forward = 0;
        for layer in (0..Self::SIDE - 1).rev() {
            if *back >> (layer + 1) & 1 == 1
                && Self::lower(totals, costs, &moves_in[1], layer, &mut fallen)
            {
                *forward |= 1 << layer;
                *back |= 1 << layer;
                has_fallen = true;
            }
        }
        *back = 0;
        if !has_fallen {
            return false;
        }
        let mut layers = [0; 2];
        for (cell, &fallen) in fallen[..Self::LAYER].iter().enumerate() {
            layers[0] |= u16::from(fallen != 0) << (cell % Self::SIDE);
            layers[1] |= u16::from(fallen != 0) << (cell / Self::SIDE);
        }
        for (from_fastest, layers) in layers[..AXES - 1].iter().enumerate() {
            for news in &mut news[Self::axis(facing, from_fastest)] {
                *news |= layers;
            }
        }
        true
    }

    /// Lowers one layer by the moves into it. Returns whether a total fell.
    ///
    /// An infinite length over free ground makes a NaN, which is less than no total.
    #[inline(always)]
    fn lower(
        totals: &mut Padded,
        costs: &Padded,
        moves_in: &[LaneMove],
        layer: usize,
        fallen: &mut [u64; MOST_IN_LAYER],
    ) -> bool {
        let mut changes = 0;
        for part in (0..Self::LAYER).step_by(LANES) {
            let first = layer * Self::LAYER + part;
            let own_costs = costs.lanes(first, 0);
            let old = *totals.lanes(first, 0);
            let mut least = old;
            for each in moves_in {
                let mut half_lengths = each.half_lengths.as_chunks::<LANES>().0[part / LANES];
                for &corner in &each.corners {
                    let corners = costs.lanes(first, corner);
                    for lane in 0..LANES {
                        let is_open = corners[lane] < f64::INFINITY;
                        half_lengths[lane] =
                            if is_open { half_lengths[lane] } else { f64::INFINITY };
                    }
                }
                let other_costs = costs.lanes(first, each.offset);
                let other_totals = totals.lanes(first, each.offset);
                for lane in 0..LANES {
                    let step = half_lengths[lane] * (other_costs[lane] + own_costs[lane]);
                    let total = other_totals[lane] + step;
                    least[lane] = if total < least[lane] { total } else { least[lane] };
                }
            }
            totals.cells_mut()[first..][..LANES].copy_from_slice(&least);
            for lane in 0..LANES {
                let change = least[lane].to_bits() ^ old[lane].to_bits();
                fallen[part + lane] |= change;
                changes |= change;
            }
        }
        changes != 0
    }
}
