"""A mask that is prepared once for many octile paths."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _points
from ._grid import Grid, State
from ._image import Image
from ._points import Point


class Router:
    """Finds shortest octile paths on one mask or `Grid`, far more quickly than `path(..., octile=True)`.

    It does not follow later changes to the mask or the `Grid`. Threads may share it. A pickle holds
    only the mask, and loading it prepares the router again.

    >>> router = Router([[1, 0, 1, 0, 1], [1, 1, 1, 0, 1]])
    >>> router.length((0, 0), (0, 2)), router.path((0, 0), (0, 4))
    (4.0, None)
    """

    # A pickle names the class by this.
    __module__ = "floodline"
    __slots__ = ("_grid", "_prepared", "_shape")

    def __init__(self, mask: ArrayLike | Grid) -> None:
        self._grid = Grid(mask)
        self._shape, self._prepared = self._grid.shape, _native.Router(Image.flat(self._grid))

    def __copy__(self) -> Router:
        """Nothing in a router changes, so a copy shares it all."""
        other = object.__new__(type(self))
        other._grid, other._shape, other._prepared = self._grid, self._shape, self._prepared
        return other

    def __deepcopy__(self, memo: object) -> Router:
        return self.__copy__()

    def __getstate__(self) -> State:
        return self._grid.__getstate__()

    def __setstate__(self, state: State) -> None:
        grid = object.__new__(Grid)
        grid.__setstate__(state)
        Router.__init__(self, grid)

    def __repr__(self) -> str:
        return f"<floodline.Router of shape {self._shape}>"

    def length(self, start: Point, goal: Point) -> float | None:
        """The length from `start` to `goal`, each a (row, column), or `None` if there is no way."""
        return self._prepared.length(*_points.ends(start, goal, self._shape))

    def lengths(self, starts: Point | Sequence[Point], goals: Point | Sequence[Point]) -> NDArray[np.float64]:
        """The length from each start to its goal, or `inf` if there is no way.

        One start, or one goal, may stand for all.
        """
        ends = _points.rows(starts, self._shape, "start"), _points.rows(goals, self._shape, "goal")
        if len({len(ends[0]), len(ends[1])} - {1}) > 1:
            raise ValueError(
                f"there are {len(ends[0])} starts and {len(ends[1])} goals; give as many of each, or one for all"
            )
        return self._prepared.lengths(*map(np.ascontiguousarray, np.broadcast_arrays(*ends))).reshape(-1)

    def path(self, start: Point, goal: Point) -> NDArray[np.int64] | None:
        """A shortest path of shape (n, 2) with both ends, or `None`. Every point is a (row, column)."""
        return self._prepared.path(*_points.ends(start, goal, self._shape))
