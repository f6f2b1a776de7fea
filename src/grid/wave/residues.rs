//! Records enough to trace a shortest path, in two bits a cell.
//!
//! Neighbouring cells differ in distance by at most 1. So the distance modulo 3 is enough to tell
//! the neighbour that is nearer from those that are level or farther.

use super::address::Address;
use super::recorder::Recorder;
use crate::simd::{Rows, Vector};

/// The two bits for a distance. Two clear bits are left for a cell that was not reached.
#[inline(always)]
pub(super) fn residue(distance: u64) -> [bool; 2] {
    [distance % 3 != 1, distance % 3 != 2]
}

/// Two bit planes for each block.
pub(super) struct Residues<'a>(pub(super) &'a mut [[Rows; 2]]);

impl Recorder for Residues<'_> {
    type Notes<V: Vector> = ();

    #[inline(always)]
    fn wake<V: Vector>(&self, _: usize, _: V, _: u64) {}

    #[inline(always)]
    fn step<V: Vector>(&mut self, _: &mut (), block: usize, reached: V, _: V, distance: u64) {
        for (plane, bit) in self.0[block].iter_mut().zip(residue(distance)) {
            if bit {
                *plane = (V::load(plane) | reached).store();
            }
        }
    }

    #[inline(always)]
    fn cell(&mut self, cell: Address, distance: u64) {
        for (plane, bit) in self.0[cell.block()].iter_mut().zip(residue(distance)) {
            plane[cell.y()] |= u16::from(bit) << cell.x();
        }
    }
}
