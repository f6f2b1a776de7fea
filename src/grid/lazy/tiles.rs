//! Packs a source into blocks, a *tile* at a time: a stretch of one band.

use super::stack::Stack;
use crate::base::{GridError, Point, Zeroed};
use crate::grid::Grid;
use crate::grid::fill::Ground;
use crate::grid::store::BLOCK;
use crate::label::{Source, WORD};
use crate::simd::Rows;

/// The columns of a tile. Memory gives shorter rows more slowly. A debug build has narrow tiles, so
/// that small tests have many.
pub(super) const TILE: usize = if cfg!(debug_assertions) { WORD } else { 16 * WORD };

/// A flag on a tile's first block.
const PACKED: u8 = 1;
/// A flag on a block that is packed, as its neighbours are.
const READY: u8 = 2;

pub(super) struct Tiles<'a> {
    open: Grid,
    flags: Zeroed<u8>,
    packer: Packer<'a>,
}

struct Packer<'a> {
    stack: Stack,
    source: &'a dyn Source,
    packed: Packed,
    has_escaped: bool,
}

/// The first block of each tile that has been packed.
#[derive(Clone)]
pub(super) struct Packed {
    room: Zeroed<u32>,
    len: usize,
}

impl Packed {
    pub(super) fn firsts(&self) -> impl Iterator<Item = usize> {
        self.room[..self.len].iter().map(|&block| block as usize)
    }
}

impl<'a> Tiles<'a> {
    pub(super) fn new(stack: Stack, source: &'a dyn Source) -> Result<Self, GridError> {
        let layout = stack.layout();
        let (open, flags) = (Grid::new(layout.width, layout.height)?, Zeroed::new(layout.len())?);
        let room = Zeroed::new(layout.width.div_ceil(TILE) * layout.height.div_ceil(BLOCK))?;
        let packer = Packer { stack, source, packed: Packed { room, len: 0 }, has_escaped: false };
        Ok(Tiles { open, flags, packer })
    }

    pub(super) fn ground(&mut self) -> impl Ground {
        LazyGround {
            blocks: &mut self.open.blocks,
            flags: &mut self.flags,
            packer: &mut self.packer,
        }
    }

    /// Tells too whether a block was prepared at an edge where the window was cut out.
    pub(super) fn finish(self) -> (Packed, bool) {
        (self.packer.packed, self.packer.has_escaped)
    }
}

struct LazyGround<'a, 'b> {
    blocks: &'a mut [Rows],
    flags: &'a mut [u8],
    packer: &'a mut Packer<'b>,
}

impl Ground for LazyGround<'_, '_> {
    #[inline(always)]
    fn blocks(&self) -> &[Rows] {
        self.blocks
    }

    #[inline(always)]
    fn prepare(&mut self, block: usize) {
        if self.flags[block] & READY == 0 {
            self.packer.pack_around(block, self.blocks, self.flags);
        }
    }
}

impl Packer<'_> {
    #[cold]
    #[inline(never)]
    fn pack_around(&mut self, block: usize, blocks: &mut [Rows], flags: &mut [u8]) {
        let layout = self.stack.layout();
        let at = layout.origin(block);
        self.has_escaped |= self.stack.is_at_cut(at);
        let beside =
            |place: usize, end: usize| place.saturating_sub(BLOCK)..end.min(place + 2 * BLOCK);
        for y in beside(at.y, layout.height).step_by(BLOCK) {
            for x in beside(at.x, layout.width).step_by(BLOCK) {
                let corner = Point::new(x / TILE * TILE, y);
                let first = layout.index(corner);
                if flags[first] & PACKED == 0 {
                    flags[first] |= PACKED;
                    pack(self.stack, self.source, corner, &mut blocks[first..]);
                    self.packed.room[self.packed.len] = first as u32;
                    self.packed.len += 1;
                }
            }
        }
        // All but the two ends of this tile have no other neighbours than those.
        let first = block - at.x % TILE / BLOCK;
        let inner = first + 1..first + blocks_in_tile(layout.width, at.x / TILE * TILE) - 1;
        flags.get_mut(inner).into_iter().flatten().for_each(|flags| *flags |= READY);
        flags[block] |= READY;
    }
}

pub(super) fn blocks_in_tile(width: usize, left: usize) -> usize {
    TILE.min(width - left).div_ceil(BLOCK)
}

/// Sets the first of `blocks` to the tile that has this upper left cell.
fn pack(stack: Stack, source: &dyn Source, corner: Point, blocks: &mut [Rows]) {
    let (steps, len) = (stack.steps(stack.lattice), TILE.min(stack.sides[0] - corner.x));
    let ((first, count), mut rows) = (stack.rows_at(corner, steps), [[0; TILE / WORD]; BLOCK]);
    for (words, first) in rows[..count].iter_mut().zip((0..).map(|y| first + y * steps[1])) {
        source.read(first..first + len, &mut words[..len.div_ceil(WORD)]);
    }
    for (word, blocks) in blocks[..len.div_ceil(BLOCK)].chunks_mut(WORD / BLOCK).enumerate() {
        let column: [u64; BLOCK] = std::array::from_fn(|y| rows[y][word]);
        for (block, shift) in blocks.iter_mut().zip((0..).step_by(BLOCK)) {
            *block = column.map(|word| (word >> shift) as u16);
        }
    }
}

/// Every block of a source that has a cell, with its index.
pub(super) fn all_blocks(stack: Stack, source: &dyn Source) -> impl Iterator<Item = (usize, Rows)> {
    let layout = stack.layout();
    let band = move |y| (0..layout.width).step_by(TILE).map(move |x| Point::new(x, y));
    (0..layout.height).step_by(BLOCK).flat_map(band).flat_map(move |corner| {
        let mut blocks = [[0; BLOCK]; TILE / BLOCK];
        pack(stack, source, corner, &mut blocks);
        let blocks =
            (layout.index(corner)..).zip(blocks).take(blocks_in_tile(layout.width, corner.x));
        blocks.filter(|(_, cells)| *cells != [0; BLOCK])
    })
}
