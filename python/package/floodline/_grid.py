"""A mask that is packed once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _arguments as checked
from . import _distances, _fills, _native, _points, _regions, _table
from ._arguments import Integers, Size
from ._image import Image
from ._points import Point, Starts
from ._table import Columns

State = tuple[tuple[int, int], bytes]


class Grid:
    """A copy of a mask, packed to a bit a cell, for asking many questions.

    Each method is the function of the same name, less its mask, `classes`, `workers`, `wrap` and `out`.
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
        image = Image(mask, is_flat=True)
        self._shape: tuple[int, int] = image.shape
        # The library has no empty grid, and no point can lie on one.
        self._packed: Any = np.zeros(image.shape, bool) if 0 in image.shape else _native.Grid(image)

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
        Grid.__init__(other, self._packed)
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
        is_open = value if isinstance(value, bool) else bool(Image(checked.plain(value)[None, None]).array)
        at = _points.point(point, self._shape, "the cell")
        self._packed.set(at, is_open)

    def fill(self, start: Starts, *, connectivity: int = 4, within: SupportsIndex | None = None) -> NDArray[np.bool_]:
        """The cells that can be reached from `start`, a (row, column). See `floodline.fill`."""
        return _fills.fill(self._packed, start, connectivity=connectivity, within=within)

    def label(self, *, connectivity: int = 4) -> tuple[Integers, int]:
        """Each cell's region, and the number of regions. See `floodline.label`."""
        return _regions.label(self._packed, connectivity=connectivity)

    @overload
    def regions(
        self, *, connectivity: int = 4, intensity: ArrayLike | None = None, columns: Literal[False] = False
    ) -> NDArray[np.void]: ...
    @overload
    def regions(
        self, *, connectivity: int = 4, intensity: ArrayLike | None = None, columns: Literal[True]
    ) -> Columns: ...
    def regions(
        self, *, connectivity: int = 4, intensity: ArrayLike | None = None, columns: bool = False
    ) -> NDArray[np.void] | Columns:
        """A row for each region. See `floodline.regions`."""
        table = _regions.regions(self._packed, connectivity=connectivity, intensity=intensity)
        return _table.columns_of(table) if columns else table

    def fill_holes(self, *, connectivity: int = 4, max_area: Size | None = None) -> NDArray[np.bool_]:
        """The mask with its holes opened. See `floodline.fill_holes`."""
        return _regions.fill_holes(self._packed, connectivity=connectivity, max_area=max_area)

    def clear_border(self, *, connectivity: int = 4) -> NDArray[np.bool_]:
        """The regions that do not touch the edge. See `floodline.clear_border`."""
        return _regions.clear_border(self._packed, connectivity=connectivity)

    def remove_small(self, min_area: Size, *, connectivity: int = 4) -> NDArray[np.bool_]:
        """The regions of at least `min_area` cells. See `floodline.remove_small`."""
        return _regions.remove_small(self._packed, min_area, connectivity=connectivity)

    def keep_largest(self, n: SupportsIndex = 1, *, connectivity: int = 4) -> NDArray[np.bool_]:
        """The `n` largest regions. See `floodline.keep_largest`."""
        return _regions.keep_largest(self._packed, n, connectivity=connectivity)

    def distances(
        self, starts: Point | Sequence[Point], *, connectivity: int = 4, within: SupportsIndex | None = None
    ) -> Integers:
        """Each cell's steps from the nearest of `starts`, each a (row, column). See `floodline.distances`."""
        return _distances.distances(self._packed, starts, connectivity=connectivity, within=within)

    def path(
        self, start: Point, goal: Point, *, connectivity: int | None = None, octile: bool = False
    ) -> NDArray[np.int64] | None:
        """A shortest path from `start` to `goal`, each a (row, column). See `floodline.path`."""
        return _distances.path(self._packed, start, goal, connectivity=connectivity, octile=octile)

    def erode(self, radius: float) -> NDArray[np.bool_]:
        """The cells that are more than `radius` from every wall. See `floodline.erode`."""
        return _distances.erode(self._packed, radius)

    def dilate(self, radius: float) -> NDArray[np.bool_]:
        """The cells that are at most `radius` from an open one. See `floodline.dilate`."""
        return _distances.dilate(self._packed, radius)
