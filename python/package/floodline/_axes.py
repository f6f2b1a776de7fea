"""The keyword `axes`: a call is made on each slice by itself."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as checked
from . import _layout, _native
from ._arguments import UNSIGNED, Axes, Classes
from ._image import Named, checked_classes, read

# Fewer slices than this, such as the channels of a picture, are copied sooner one by one.
FEWEST_TURNED = 8

Work = Callable[[Any, Classes | Named], NDArray[Any]]


class Slices:
    """`axes` are those of the work, as they were given. `cells` have been `read`, and have any dimensions."""

    def __init__(self, mask: ArrayLike, axes: Axes | None, classes: Classes) -> None:
        self.cells = read(mask, classes)
        self._classes = classes
        self._ndim = len(self.cells.shape)
        self.axes = list(range(self._ndim)) if axes is None else checked.axes(axes, self._ndim, "axes")
        if axes is not None and (len(self.axes) not in (2, 3) or len(set(self.axes)) < len(self.axes)):
            raise ValueError(f"axes must name two or three different axes, not {axes!r}")
        if axes is None and self._ndim > 3 and 1 not in self.cells.shape:
            raise ValueError(f"the array has {self._ndim} dimensions, so axes must name the two or three of the work")

    def wraps(self, wrap: Axes) -> list[bool] | None:
        """Whether each axis of a slice wraps, if any does."""
        if wrap is checked.NO_AXES:
            return None
        wrapped = checked.axes(wrap, self._ndim, "wrap")
        if not set(wrapped) <= set(self.axes):
            raise ValueError(f"wrap must name axes of the work, which are {tuple(self.axes)}, not {wrap!r}")
        return [axis in wrapped for axis in sorted(self.axes)]

    def in_order(self, items: list[float]) -> list[float]:
        """From an item for each of `axes`, one for each axis of a slice."""
        return [item for _, item in sorted(zip(self.axes, items, strict=True))]

    def each(self, work: Work) -> NDArray[Any]:
        """The answers of `work` on all the slices, in the array's shape and order."""
        if len(self.axes) == self._ndim:
            return work(self.cells, self._classes)
        classes = checked_classes(self._classes, self.cells.dtype)
        # The place of a NaN in a slice would not be its place in the array.
        checked.no_nan(self.cells, classes is not False, "mask")
        # This checks the other arguments too, even if there is no slice.
        dtype = work(np.zeros((0,) * len(self.axes), self.cells.dtype), classes).dtype
        order = _layout.order_of(self.cells)
        turn = _layout.slowest_first(self.cells)
        cells = _layout.lent(self.cells.transpose(turn))
        inner = [turn[axis] for axis in sorted(self.axes)]
        # A slice's cells must lie side by side. So the axes that change faster than all of its go first.
        faster = self._ndim - 1 - max(inner)
        is_worth_it = math.prod(cells.shape[self._ndim - faster :]) >= FEWEST_TURNED
        # The Rust side turns only items of the sizes that it has.
        if not is_worth_it or cells.itemsize not in UNSIGNED:
            faster = 0
        cells = _rolled(cells, faster)
        inner = [axis + faster for axis in inner]
        # A rolled array is a copy of our own, so each answer can take the place of its slice.
        answer = cells.view(dtype) if faster and cells.itemsize == dtype.itemsize else np.empty(cells.shape, dtype)
        last_axes = range(-len(inner), 0)
        given = np.moveaxis(cells, inner, last_axes)
        found = np.moveaxis(answer, inner, last_axes)
        for index in np.ndindex(given.shape[: -len(inner)] if answer.size else 0):
            found[index] = work(_layout.lent(given[index], order), classes)
        del cells, given
        return _rolled(answer, -faster % self._ndim).transpose(turn)


def _rolled(array: NDArray[Any], count: int) -> NDArray[Any]:
    """An array in C order with its last `count` axes put first, and in C order again."""
    if count == 0:
        return array
    slow = array.shape[:-count]
    fast = array.shape[-count:]
    matrix = array.reshape(math.prod(slow), math.prod(fast))
    turned = _native.turned(matrix.view(UNSIGNED[array.itemsize]))
    return turned.view(array.dtype).reshape(fast + slow)
