"""Distances and paths by steps, and octile paths."""

from __future__ import annotations

from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as checked
from . import _native, _points
from ._arguments import Integers
from ._image import Image, read
from ._points import Point, Starts


def distances(
    mask: ArrayLike, starts: Starts, *, connectivity: int = 4, within: SupportsIndex | None = None
) -> Integers:
    """Each cell's number of steps from the nearest start, or -1 where it is not reached.

    `starts` is one (row, column), or many, or a bool array of seeds, as for `fill`. With `within`,
    cells that are farther than that are not reached. The array is `int32`, unless a distance needs
    `int64`. For the distance to a wall in a straight line, there is `distance_transform`.

    >>> distances([[1, 1, 0, 1]], (0, 0)).tolist()
    [[0, 1, -1, -1]]
    """
    image = Image.of_ways(read(mask), connectivity)
    return _native.distances(image, _points.starts(starts, image.shape, image.order_of_answers), checked.limit(within))


def path(
    mask: ArrayLike, start: Point, goal: Point, *, connectivity: int | None = None, octile: bool = False
) -> NDArray[np.int64] | None:
    """A shortest path, or `None` if there is no way.

    It has the shape (n, 2), or (n, 3) in a volume, and holds both ends. They, and all its points,
    are (row, column) or (slice, row, column), so `mask[tuple(path.T)]` are its cells.

    Every step counts 1, and `connectivity` is 4 unless it is given. With `octile`, which takes a 2-D
    mask and no connectivity, a diagonal is √2 long and needs both cells beside it open. For many
    octile paths on one mask, use a `Router`. If some ground costs more than other, use `cost_path`.

    >>> path([[1, 0], [1, 1]], (0, 0), (1, 1)).tolist()
    [[0, 0], [1, 0], [1, 1]]
    """
    if octile and connectivity is not None:
        raise ValueError("an octile path has its own eight directions, so it takes no connectivity")
    image = Image.flat(mask) if octile else Image.of_ways(read(mask), 4 if connectivity is None else connectivity)
    return (_native.octile_path if octile else _native.path)(image, *_points.ends(start, goal, image.shape))
