"""A mask that is prepared once for many octile paths."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _points
from ._grid import Grid
from ._points import Point


class Router:
    """Finds shortest octile paths on one mask or `Grid`, far more quickly than `path(..., octile=True)`.

    It does not follow later changes to the mask. Threads may share it.

    >>> router = Router([[1, 0, 1, 0, 1], [1, 1, 1, 0, 1]])
    >>> router.length((0, 0), (0, 2)), router.path((0, 0), (0, 4))
    (4.0, None)
    """

    __slots__ = ("_prepared", "_shape")

    def __init__(self, mask: ArrayLike | Grid) -> None:
        grid = mask if isinstance(mask, Grid) else Grid(mask)
        self._shape, self._prepared = grid.shape, grid._packed.router()

    def __repr__(self) -> str:
        return f"<floodline.Router of shape {self._shape}>"

    def length(self, start: Point, goal: Point) -> float | None:
        """The length from `start` to `goal`, each a (row, column), or `None` if there is no way."""
        return self._prepared.length(*_points.ends(start, goal, self._shape))

    def path(self, start: Point, goal: Point) -> NDArray[np.int64] | None:
        """A shortest path of shape (n, 2) with both ends, or `None`. Every point is a (row, column)."""
        return self._prepared.path(*_points.ends(start, goal, self._shape))
