//! The order of an array's axes in memory, and how to go between that and `x`, `y` and `z`.
//!
//! An engine works in memory order: along a row, down a layer, and through the layers. It asks an
//! [`Order`] whenever a rule needs index order, or an answer needs the array's own axes.

use super::Xyz;

/// Every array of three here is in memory order, unless it is an [`Xyz`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Order {
    /// Which of `x`, `y` and `z` each axis is.
    axes: [usize; 3],
    pub(crate) sides: [usize; 3],
}

impl Order {
    pub(super) fn x_first(size: Xyz) -> Order {
        Order { axes: [0, 1, 2], sides: size.into_array() }
    }

    /// Exchanges two axes. The cells stay where they are only if that moves no long axis past another.
    pub(crate) fn swapped(mut self, a: usize, b: usize) -> Order {
        self.axes.swap(a, b);
        self.sides.swap(a, b);
        self
    }

    /// The same order, with the axes of length 1 last, where they cost nothing.
    pub(crate) fn long_axes_first(mut self) -> Order {
        for axis in [0, 1, 0] {
            if self.sides[axis] == 1 && self.sides[axis + 1] != 1 {
                self = self.swapped(axis, axis + 1);
            }
        }
        self
    }

    /// The same order, in which a layer is one row unless all three axes are long.
    pub(crate) fn in_layers(self) -> Order {
        let order = self.long_axes_first();
        if order.sides[2] == 1 { order.swapped(1, 2) } else { order }
    }

    /// The order of a 2-D array, with its two axes first even if one has length 1.
    pub(crate) fn z_last(self) -> Order {
        if self.axes[0] == 2 { self.swapped(0, 1).swapped(1, 2) } else { self }
    }

    /// Turns a cell, a step, a spacing or a wrap.
    #[inline(always)]
    pub(crate) fn to_memory<T: Copy>(self, items: Xyz<T>) -> [T; 3] {
        let items = items.into_array();
        self.axes.map(|axis| items[axis])
    }

    #[inline(always)]
    pub(crate) fn to_xyz<T: Copy>(self, items: [T; 3]) -> Xyz<T> {
        let mut turned = items;
        for (&axis, item) in self.axes.iter().zip(items) {
            turned[axis] = item;
        }
        Xyz::from_array(turned)
    }

    /// How many places apart two neighbours lie in the slice.
    pub(crate) fn strides(self) -> Xyz {
        let [width, height, _] = self.sides;
        self.to_xyz([1, width, width.wrapping_mul(height)])
    }

    /// The place of a cell in the slice, if it is inside the array.
    pub(crate) fn index_of(self, cell: Xyz) -> Option<usize> {
        let mut index = 0usize;
        for (at, side) in self.to_memory(cell).into_iter().zip(self.sides).rev() {
            if at >= side {
                return None;
            }
            index = index.checked_mul(side)?.checked_add(at)?;
        }
        Some(index)
    }

    /// The cell at a place of the slice.
    pub(crate) fn cell_at(self, index: usize) -> Xyz {
        let [width, height, _] = self.sides;
        self.to_xyz([index % width, index / width % height, index / width / height])
    }

    /// The order in which `x` changes fastest, and `z` slowest.
    pub(crate) fn index_order(self) -> Order {
        Order::x_first(self.to_xyz(self.sides))
    }

    /// Whether the cells lie in memory as they come in index order.
    pub(crate) fn is_index_order(self) -> bool {
        let long_axes = (0..3).filter(|&axis| self.sides[axis] > 1);
        long_axes.map(|axis| self.axes[axis]).is_sorted()
    }

    /// Returns a function from a column, a row and a layer to that cell's place in index order.
    #[inline(always)]
    pub(crate) fn ranker(self) -> impl Fn([usize; 3]) -> usize + use<> {
        let strides = self.to_memory(self.index_order().strides());
        move |at| at[0] * strides[0] + at[1] * strides[1] + at[2] * strides[2]
    }

    /// From a place of the slice, that cell's place in index order.
    pub(crate) fn rank(self, index: usize) -> usize {
        self.ranker()(self.to_memory(self.cell_at(index)))
    }

    /// Of some places of the slice, in rising order, the cell that comes first in index order.
    pub(crate) fn first_cell(self, mut places: impl Iterator<Item = usize>) -> Option<Xyz> {
        let first = match self.is_index_order() {
            true => places.next(),
            false => places.min_by_key(|&index| self.rank(index)),
        };
        first.map(|index| self.cell_at(index))
    }
}
