"""A mask that is packed once."""

from collections.abc import Sequence
from typing import Any, Literal, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _arguments as checked
from . import _native, _points, _table
from ._arguments import Integers, Size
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
        cells = checked.cells(mask)
        self._shape = (cells.shape[0], cells.shape[1])
        # The library has no empty grid. One wall stands in, on which no point can lie.
        self._packed = _native.Grid(cells if cells.size else np.zeros((1, 1), np.uint8))

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows, and of columns."""
        return self._shape

    def __repr__(self) -> str:
        return f"<floodline.Grid of shape {self._shape}>"

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a Grid is packed to bits, so an array of it is always a copy")
        return np.asarray(self._unpacked(self._packed), dtype)

    def __copy__(self) -> "Grid":
        other = object.__new__(type(self))
        other._shape, other._packed = self._shape, self._packed.copy()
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
        return self._packed.get(_points.point(point, self._shape, "the cell"))

    def __setitem__(self, point: Point, value: ArrayLike) -> None:
        """Opens the cell at (row, column) if the value is nonzero, and else makes it a wall."""
        is_open = value if isinstance(value, bool) else bool(checked.cells(checked.plain(value)[None, None]))
        self._packed.set(_points.point(point, self._shape, "the cell"), is_open)

    def fill(self, start: Starts, *, connectivity: int = 4, within: SupportsIndex | None = None) -> NDArray[np.bool_]:
        """The cells that can be reached from `start`, a (row, column). See `floodline.fill`."""
        diagonal, steps = checked.is_diagonal(connectivity), checked.limit(within)
        if _points.is_one(start):
            return self._packed.fill(_points.point(start, self._shape, "the start"), diagonal, steps).to_array()
        starts = _points.starts(start, self._shape)
        if steps is not None:
            points = np.argwhere(starts & self._unpacked(self._packed)) if starts.dtype.kind == "b" else starts
            if len(points) == 0:
                return np.zeros(self._shape, bool)
            return self.distances(points, connectivity=connectivity, within=steps) >= 0
        if starts.dtype.kind == "b":
            return self._unpacked(self._packed.fill_from_mask(Grid(starts)._packed, diagonal))
        return self._packed.fill_from(starts, diagonal).to_array()

    def label(self, *, connectivity: int = 4) -> tuple[Integers, int]:
        """Each cell's region, and the number of regions. See `floodline.label`."""
        labels = self._packed.labels(checked.is_diagonal(connectivity))
        return np.zeros(self._shape, np.int32) if 0 in self._shape else labels.to_array(), labels.count()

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
        diagonal = checked.is_diagonal(connectivity)
        table = self._packed.regions(diagonal).reshape(-1).view(_table.row_type(2))
        if intensity is not None:
            image, bare = checked.intensity(intensity, self._shape, False), table
            labels = self._packed.labels(diagonal)
            if labels.count() != len(bare):
                raise RuntimeError("another thread changed the grid while it was measured")
            table = np.empty(len(bare), _table.row_type(2, None, True))
            table[list(bare.dtype.names or ())] = bare
            _table.set_intensities(table, labels.intensities(image) if image.size else np.empty((0, 3)))
        return _table.columns_of(table) if columns else table

    def fill_holes(self, *, connectivity: int = 4, max_area: Size | None = None) -> NDArray[np.bool_]:
        """The mask with its holes opened. See `floodline.fill_holes`."""
        return self._unpacked(self._packed.fill_holes(checked.max_area(max_area), checked.is_diagonal(connectivity)))

    def clear_border(self, *, connectivity: int = 4) -> NDArray[np.bool_]:
        """The regions that do not touch the edge. See `floodline.clear_border`."""
        return self._unpacked(self._packed.clear_border(checked.is_diagonal(connectivity)))

    def remove_small(self, min_area: Size, *, connectivity: int = 4) -> NDArray[np.bool_]:
        """The regions of at least `min_area` cells. See `floodline.remove_small`."""
        return self._unpacked(self._packed.remove_small(checked.min_area(min_area), checked.is_diagonal(connectivity)))

    def keep_largest(self, n: SupportsIndex = 1, *, connectivity: int = 4) -> NDArray[np.bool_]:
        """The `n` largest regions. See `floodline.keep_largest`."""
        return self._unpacked(self._packed.keep_largest(checked.count(n, "n"), checked.is_diagonal(connectivity)))

    def _unpacked(self, mask: _native.Mask | _native.Grid) -> NDArray[np.bool_]:
        return np.zeros(self._shape, bool) if 0 in self._shape else mask.to_array()

    def distances(
        self, starts: Point | Sequence[Point], *, connectivity: int = 4, within: SupportsIndex | None = None
    ) -> Integers:
        """Each cell's steps from the nearest of `starts`, each a (row, column). See `floodline.distances`."""
        points = _points.points(starts, self._shape)
        return self._packed.distances(points, checked.is_diagonal(connectivity), checked.limit(within)).to_array()

    def path(
        self, start: Point, goal: Point, *, connectivity: int | None = None, octile: bool = False
    ) -> NDArray[np.int64] | None:
        """A shortest path from `start` to `goal`, each a (row, column). See `floodline.path`."""
        start, goal = _points.ends(start, goal, self._shape)
        if not octile:
            return self._packed.path(start, goal, connectivity is not None and checked.is_diagonal(connectivity))
        if connectivity is not None:
            raise ValueError("an octile path has its own eight directions, so it takes no connectivity")
        return self._packed.octile_path(start, goal)

    def erode(self, radius: float) -> NDArray[np.bool_]:
        """The cells that are more than `radius` from every wall. See `floodline.erode`."""
        return self._unpacked(self._packed.erode(checked.radius(radius)))

    def dilate(self, radius: float) -> NDArray[np.bool_]:
        """The cells that are at most `radius` from an open one. See `floodline.dilate`."""
        return self._unpacked(self._packed.dilate(checked.radius(radius)))
