//! Packs a source into blocks, a *tile* at a time: a stretch of one band.
//!
//! Scattered tiles come from memory two or three times more slowly than whole rows. So once a
//! sixteenth of them are packed, the rest are packed in order.

use super::stack::{Stack, TILE};
use crate::base::{GridError, Point, Zeroed, threshold};
use crate::grid::Grid;
use crate::grid::fill::Ground;
use crate::grid::store::{BLOCK, Layout, pack_band};
use crate::simd::Rows;
use crate::source::CellSource;

/// Memory gives whole rows in order two or three times as fast as scattered tiles. So once a flood
/// has packed one tile in so many, the rest are packed with them.
const EAGER_FROM: usize = 16;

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
    source: &'a dyn CellSource,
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
    fn none(stack: Stack) -> Result<Packed, GridError> {
        let Layout { width, height } = stack.layout();
        Ok(Packed {
            room: Zeroed::new(width.div_ceil(stack.tile) * height.div_ceil(BLOCK))?,
            len: 0,
        })
    }

    pub(super) fn all(stack: Stack) -> Result<Packed, GridError> {
        let mut packed = Packed::none(stack)?;
        every_corner(stack).for_each(|corner| packed.push(stack.layout().index(corner)));
        Ok(packed)
    }

    fn push(&mut self, first: usize) {
        self.room[self.len] = first as u32;
        self.len += 1;
    }

    pub(super) fn firsts(&self) -> impl ExactSizeIterator<Item = usize> {
        self.room[..self.len].iter().map(|&block| block as usize)
    }
}

impl<'a> Tiles<'a> {
    pub(super) fn new(stack: Stack, source: &'a dyn CellSource) -> Result<Self, GridError> {
        let layout = stack.layout();
        let open = Grid::blank(layout)?;
        let flags = Zeroed::new(layout.len())?;
        let packer = Packer { stack, source, packed: Packed::none(stack)?, has_escaped: false };
        Ok(Tiles { open, flags, packer })
    }

    pub(super) fn ground(&mut self) -> impl Ground {
        LazyGround {
            blocks: &mut self.open.blocks,
            flags: &mut self.flags,
            is_whole: false,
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
    /// Whether every block is ready. The flags then stay out of the cache.
    is_whole: bool,
    packer: &'a mut Packer<'b>,
}

impl Ground for LazyGround<'_, '_> {
    #[inline(always)]
    fn blocks(&self) -> &[Rows] {
        self.blocks
    }

    #[inline(always)]
    fn is_ready(&self, block: usize) -> bool {
        self.is_whole || self.flags[block] & READY != 0
    }

    #[inline(always)]
    fn prepare(&mut self, block: usize) {
        if !self.is_ready(block) {
            self.is_whole = self.packer.pack_around(block, self.blocks, self.flags);
        }
    }
}

impl Packer<'_> {
    /// Returns whether it has packed all that was left.
    #[cold]
    #[inline(never)]
    fn pack_around(&mut self, block: usize, blocks: &mut [Rows], flags: &mut [u8]) -> bool {
        let layout = self.stack.layout();
        let tile = self.stack.tile;
        let at = layout.origin(block);
        if self.packed.len >= self.packed.room.len() / threshold(EAGER_FROM, 2)
            && self.stack.is_whole()
        {
            self.pack_the_rest(blocks, flags);
            return true;
        }
        self.has_escaped |= self.stack.is_at_cut(at);
        let beside =
            |place: usize, end: usize| place.saturating_sub(BLOCK)..end.min(place + 2 * BLOCK);
        for y in beside(at.y, layout.height).step_by(BLOCK) {
            for x in beside(at.x, layout.width).step_by(BLOCK) {
                let corner = Point::new(x & !(tile - 1), y);
                let first = layout.index(corner);
                if flags[first] & PACKED == 0 {
                    flags[first] |= PACKED;
                    pack(self.stack, self.source, corner, tile, &mut blocks[first..]);
                    self.packed.push(first);
                }
            }
        }
        // All but the two ends of this tile have no other neighbours than those.
        let first = block - (at.x & (tile - 1)) / BLOCK;
        let inner = first + 1..first + blocks_in_tile(self.stack, at.x & !(tile - 1)) - 1;
        flags.get_mut(inner).into_iter().flatten().for_each(|flags| *flags |= READY);
        flags[block] |= READY;
        false
    }

    /// A band's packed tiles are left as they are if they begin it, and else packed again.
    fn pack_the_rest(&mut self, blocks: &mut [Rows], flags: &[u8]) {
        let layout = self.stack.layout();
        self.packed.len = 0;
        for y in (0..layout.height).step_by(BLOCK) {
            let mut tiles = corners(self.stack, y).map(|corner| (corner, layout.index(corner)));
            tiles.clone().for_each(|(_, first)| self.packed.push(first));
            if let Some((corner, first)) = tiles.find(|&(_, first)| flags[first] & PACKED == 0) {
                pack(self.stack, self.source, corner, layout.width, &mut blocks[first..]);
            }
        }
    }
}

/// The upper left cell of each tile of a band.
fn corners(stack: Stack, y: usize) -> impl Iterator<Item = Point> + Clone {
    (0..stack.sides[0]).step_by(stack.tile).map(move |x| Point::new(x, y))
}

fn every_corner(stack: Stack) -> impl Iterator<Item = Point> {
    (0..stack.layout().height).step_by(BLOCK).flat_map(move |y| corners(stack, y))
}

pub(super) fn blocks_in_tile(stack: Stack, left: usize) -> usize {
    stack.tile.min(stack.sides[0] - left).div_ceil(BLOCK)
}

/// Sets the first of `blocks` to those from this upper left cell on, for up to `columns`.
fn pack(stack: Stack, source: &dyn CellSource, corner: Point, columns: usize, blocks: &mut [Rows]) {
    let steps = stack.steps(stack.lattice);
    let len = columns.min(stack.sides[0] - corner.x);
    let (first, rows) = stack.rows_at(corner, steps);
    pack_band(source, (0..rows).map(|y| first + y * steps[1]), len, blocks);
}

/// Every block of a source that has a cell, with its index.
pub(super) fn all_blocks(
    stack: Stack,
    source: &dyn CellSource,
) -> impl Iterator<Item = (usize, Rows)> {
    let layout = stack.layout();
    every_corner(stack).flat_map(move |corner| {
        let mut blocks = [[0; BLOCK]; TILE / BLOCK];
        pack(stack, source, corner, stack.tile, &mut blocks);
        let blocks = (layout.index(corner)..).zip(blocks).take(blocks_in_tile(stack, corner.x));
        blocks.filter(|(_, cells)| *cells != [0; BLOCK])
    })
}
