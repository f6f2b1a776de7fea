"""A mask that is packed once."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _arguments as checked
from . import _distances, _fills, _native, _points, _regions, _steps
from ._image import Image
from ._points import Point

State = tuple[tuple[int, int], bytes]


class Grid:
    """A copy of a mask, packed to a bit a cell, for asking many questions.

    Each method is the function of the same name, with the grid as its mask.
    `grid[row, column]` reads or sets a cell in constant time. Threads may share a grid. It can be
    copied and pickled, and `numpy.asarray` gives its mask.

    >>> grid = Grid([[1, 0, 1]])
    >>> grid[0, 1] = True
    >>> grid.path((0, 0), (0, 2)).tolist()
    [[0, 0], [0, 1], [0, 2]]
    """

    # A pickle names the class by this.
    __module__ = "floodline"
    __slots__ = ("_packed", "_shape")
    # Python would otherwise try grid[0], grid[1] and so on.
    __iter__ = None

    def __init__(self, mask: ArrayLike) -> None:
        image = Image.flat(mask)
        rows, columns = image.shape
        self._shape = rows, columns
        # The library has no empty grid, and no point can lie on one.
        self._packed: Any = np.zeros(image.shape, bool) if 0 in image.shape else _native.packed(image)

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows, and of columns."""
        return self._shape

    def __repr__(self) -> str:
        return f"<floodline.Grid of shape {self._shape}>"

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a Grid is packed to bits, so an array of it is always a copy")
        return np.asarray(np.asarray(self._packed), dtype)

    def __copy__(self) -> Grid:
        other = object.__new__(type(self))
        Grid.__init__(other, self)
        return other

    def __getstate__(self) -> State:
        """This is stored data: the shape, and the rows as `numpy.packbits` gives them."""
        return self._shape, np.packbits(np.asarray(self), axis=1).tobytes()

    def __setstate__(self, state: State) -> None:
        (rows, columns), packed = state
        bits = np.frombuffer(packed, np.uint8).reshape(rows, (columns + 7) // 8)
        Grid.__init__(self, np.unpackbits(bits, axis=1, count=columns))

    def __getitem__(self, point: Point) -> bool:
        """Whether the cell at (row, column) is open."""
        at = _points.point(point, self._shape, "the cell")
        return bool(self._packed.get(at))

    def __setitem__(self, point: Point, value: ArrayLike) -> None:
        """Opens the cell at (row, column) if the value is nonzero, and else makes it a wall."""
        is_open = value if isinstance(value, bool) else bool(Image.flat(checked.plain(value)[None, None]).array)
        at = _points.point(point, self._shape, "the cell")
        self._packed.set(at, is_open)

    fill = _fills.fill
    label = _regions.label
    regions = _regions.regions
    fill_holes = _regions.fill_holes
    clear_border = _regions.clear_border
    remove_small = _regions.remove_small
    keep_largest = _regions.keep_largest
    distances = _steps.distances
    path = _steps.path
    distance_transform = _distances.distance_transform
    erode = _distances.erode
    dilate = _distances.dilate
    opening = _distances.opening
    closing = _distances.closing
