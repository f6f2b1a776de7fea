//! Packs a source into blocks, a *tile* at a time: a stretch of one band.

use super::stack::Stack;
use crate::base::{GridError, Point, Zeroed};
use crate::grid::Grid;
use crate::grid::fill::Ground;
use crate::grid::store::{BLOCK, set_row};
use crate::label::{Source, WORD};
use crate::simd::Rows;

/// The columns of a tile. A debug build has narrow tiles, so that small tests have many.
pub(super) const TILE: usize = if cfg!(debug_assertions) { WORD } else { 8 * WORD };

/// Memory gives whole rows in order two or three times as fast as scattered tiles. So once a flood
/// has packed one tile in so many, the rest are packed with them.
const EAGER_FROM: usize = if cfg!(debug_assertions) { 2 } else { 16 };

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
    fn push(&mut self, first: usize) {
        self.room[self.len] = first as u32;
        self.len += 1;
    }

    pub(super) fn firsts(&self) -> impl Iterator<Item = usize> {
        self.room[..self.len].iter().map(|&block| block as usize)
    }
}

impl<'a> Tiles<'a> {
    pub(super) fn new(stack: Stack, source: &'a dyn Source) -> Result<Self, GridError> {
        let layout = stack.layout();
        let (open, flags) = (Grid::blank(layout)?, Zeroed::new(layout.len())?);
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
    fn is_ready(&self, block: usize) -> bool {
        self.flags[block] & READY != 0
    }

    #[inline(always)]
    fn prepare(&mut self, block: usize) {
        if !self.is_ready(block) {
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
        if self.packed.len >= self.packed.room.len() / EAGER_FROM && self.stack.is_whole() {
            return self.pack_the_rest(blocks, flags);
        }
        self.has_escaped |= self.stack.is_at_cut(at);
        let beside =
            |place: usize, end: usize| place.saturating_sub(BLOCK)..end.min(place + 2 * BLOCK);
        for y in beside(at.y, layout.height).step_by(BLOCK) {
            for x in beside(at.x, layout.width).step_by(BLOCK) {
                let corner = Point::new(x / TILE * TILE, y);
                let first = layout.index(corner);
                if flags[first] & PACKED == 0 {
                    flags[first] |= PACKED;
                    pack(self.stack, self.source, corner, TILE, &mut blocks[first..]);
                    self.packed.push(first);
                }
            }
        }
        // All but the two ends of this tile have no other neighbours than those.
        let first = block - at.x % TILE / BLOCK;
        let inner = first + 1..first + blocks_in_tile(layout.width, at.x / TILE * TILE) - 1;
        flags.get_mut(inner).into_iter().flatten().for_each(|flags| *flags |= READY);
        flags[block] |= READY;
    }

    /// A band's packed tiles are left as they are if they begin it, and else packed again.
    fn pack_the_rest(&mut self, blocks: &mut [Rows], flags: &mut [u8]) {
        let layout = self.stack.layout();
        self.packed.len = 0;
        for y in (0..layout.height).step_by(BLOCK) {
            let mut tiles = corners(layout.width, y).map(|corner| (corner, layout.index(corner)));
            tiles.clone().for_each(|(_, first)| self.packed.push(first));
            if let Some((corner, first)) = tiles.find(|&(_, first)| flags[first] & PACKED == 0) {
                pack(self.stack, self.source, corner, layout.width, &mut blocks[first..]);
            }
        }
        flags.fill(READY);
    }
}

/// The upper left cell of each tile of a band.
fn corners(width: usize, y: usize) -> impl Iterator<Item = Point> + Clone {
    (0..width).step_by(TILE).map(move |x| Point::new(x, y))
}

pub(super) fn blocks_in_tile(width: usize, left: usize) -> usize {
    TILE.min(width - left).div_ceil(BLOCK)
}

/// Sets the first of `blocks` to those from this upper left cell on, for up to `columns`.
fn pack(stack: Stack, source: &dyn Source, corner: Point, columns: usize, blocks: &mut [Rows]) {
    const AT_ONCE: usize = WORD * WORD;
    let (steps, len) = (stack.steps(stack.lattice), columns.min(stack.sides[0] - corner.x));
    let ((first, rows), mut words) = (stack.rows_at(corner, steps), [0; AT_ONCE / WORD]);
    for y in 0..rows {
        let (start, parts) =
            (first + y * steps[1], blocks[..len.div_ceil(BLOCK)].chunks_mut(AT_ONCE / BLOCK));
        for (blocks, left) in parts.zip((0..).step_by(AT_ONCE)) {
            let cells = start + left..start + len.min(left + AT_ONCE);
            source.read(cells.clone(), &mut words[..cells.len().div_ceil(WORD)]);
            set_row(blocks, y, &words);
        }
    }
}

/// Every block of a source that has a cell, with its index.
pub(super) fn all_blocks(stack: Stack, source: &dyn Source) -> impl Iterator<Item = (usize, Rows)> {
    let layout = stack.layout();
    let band = move |y| corners(layout.width, y);
    (0..layout.height).step_by(BLOCK).flat_map(band).flat_map(move |corner| {
        let mut blocks = [[0; BLOCK]; TILE / BLOCK];
        pack(stack, source, corner, TILE, &mut blocks);
        let blocks =
            (layout.index(corner)..).zip(blocks).take(blocks_in_tile(layout.width, corner.x));
        blocks.filter(|(_, cells)| *cells != [0; BLOCK])
    })
}
