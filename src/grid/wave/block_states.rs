//! What a search knows about each block.
//!
//! A block's entries are set up when the front first comes to it or a neighbour, so a search costs
//! what it touches. Testing against the grid itself needs no set-up, but is up to 45% slower.

use super::address::{ASLEEP, Address, Offsets, Slot};
use crate::base::{Zeroed, push};
use crate::grid::store::{BLOCK, SIDES, for_each_side};
use crate::grid::{Grid, GridError};
use crate::simd::Rows;

/// Flags of a block: its entries are set up; so are its neighbours'; it has been counted just now.
const TOUCHED: u8 = 1;
const SURROUNDED: u8 = 2;
const COUNTED: u8 = 4;

/// The memory of a search, which can serve the next one on any grid.
#[derive(Default)]
pub(super) struct Scratch {
    /// One for each block. They may hold anything but for the touched blocks.
    slots: Zeroed<Slot>,
    touched: Vec<u32>,
    /// Zero but for the touched blocks.
    flags: Zeroed<u8>,
}

impl Scratch {
    /// Forgets the last search, and makes room for one on `grid`.
    pub(super) fn reset(&mut self, grid: &Grid) -> Result<(), GridError> {
        let flags = &mut self.flags[..];
        self.touched.drain(..).for_each(|block| flags[block as usize] = 0);
        self.flags.renew_if_shorter(grid.layout.len())?;
        self.slots.renew_if_shorter(grid.layout.len())
    }

    #[inline(always)]
    pub(super) fn on<'a>(&'a mut self, grid: &'a Grid) -> BlockStates<'a> {
        // With equal lengths, one bounds check serves them all.
        let len = grid.layout.len();
        BlockStates {
            stride: grid.layout.stride(),
            open: &grid.blocks[..len],
            slots: &mut self.slots[..len],
            touched: &mut self.touched,
            flags: &mut self.flags[..len],
        }
    }

    /// The blocks that the last search came to, and their neighbours.
    pub(super) fn touched(&self) -> impl Iterator<Item = usize> + Clone {
        self.touched.iter().map(|&block| block as usize)
    }

    /// The cells that the last search reached on `grid`, block by block, if it had no goal.
    pub(super) fn reached(&self, grid: &Grid) -> impl Iterator<Item = (usize, Rows)> + Clone {
        let open = &grid.blocks[..];
        let slots = &self.slots[..];
        let cells =
            move |block: usize| std::array::from_fn(|y| open[block][y] ^ slots[block][ASLEEP][y]);
        self.touched()
            .map(move |block| (block, cells(block)))
            .filter(|(_, cells)| *cells != [0; BLOCK])
    }
}

/// A [`Scratch`] at work on a grid.
pub(super) struct BlockStates<'a> {
    pub(super) stride: usize,
    pub(super) open: &'a [Rows],
    pub(super) slots: &'a mut [Slot],
    touched: &'a mut Vec<u32>,
    flags: &'a mut [u8],
}

impl BlockStates<'_> {
    /// Sets up a block and its neighbours, if this search has not yet.
    #[inline(always)]
    pub(super) fn surround<const EIGHT: bool>(&mut self, block: usize) -> Result<(), GridError> {
        if self.flags[block] & SURROUNDED == 0 {
            self.touch(block)?;
            for_each_side!(EIGHT, |side| {
                self.touch(side.of(block, self.stride))?;
            });
            self.flags[block] |= SURROUNDED;
        }
        Ok(())
    }

    #[inline(always)]
    fn touch(&mut self, block: usize) -> Result<(), GridError> {
        if self.flags[block] == 0 {
            push(self.touched, block as u32)?;
            self.flags[block] = TOUCHED;
            self.slots[block] = [[0; BLOCK], [0; BLOCK], self.open[block]];
        }
        Ok(())
    }

    /// `cell` must be in a touched block that sleeps.
    #[inline(always)]
    pub(super) fn is_free(&self, cell: Address) -> bool {
        u32::from(self.slots.as_flattened().as_flattened()[cell.row()]) >> cell.x() & 1 == 1
    }

    /// Tells whether such a cell was free, which it is no longer.
    #[inline(always)]
    pub(super) fn take(&mut self, cell: Address) -> bool {
        let was_free = self.is_free(cell);
        self.slots.as_flattened_mut().as_flattened_mut()[cell.row()] &= !(1 << cell.x());
        was_free
    }

    /// Bit `i` tells whether the neighbour of an open cell on side `i` of [`SIDES`] is free.
    #[inline(always)]
    pub(super) fn ways<const EIGHT: bool>(
        &mut self,
        cell: Address,
        steps: &Offsets,
    ) -> Result<u32, GridError> {
        self.surround::<EIGHT>(cell.block())?;
        let mut ways = 0;
        for (index, &side) in SIDES[..if EIGHT { 8 } else { 4 }].iter().enumerate() {
            ways |= u32::from(self.is_free(steps.beside(cell, side))) << index;
        }
        Ok(ways)
    }

    /// In how many blocks some cells lie. Those must be touched.
    #[inline(always)]
    pub(super) fn count_blocks(&mut self, cells: &[Address]) -> usize {
        let mut count = 0;
        for cell in cells {
            count += usize::from(self.flags[cell.block()] & COUNTED == 0);
            self.flags[cell.block()] |= COUNTED;
        }
        cells.iter().for_each(|cell| self.flags[cell.block()] &= !COUNTED);
        count
    }
}
