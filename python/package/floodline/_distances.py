"""Steps, paths and radii."""

from __future__ import annotations

from collections.abc import Sequence
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as checked
from . import _native, _points
from ._arguments import Integers
from ._image import Image
from ._points import Point


def distances(
    mask: ArrayLike, starts: Point | Sequence[Point], *, connectivity: int = 4, within: SupportsIndex | None = None
) -> Integers:
    """Each cell's number of steps from the nearest start, or -1 where it is not reached.

    `starts` is one (row, column), or many. With `within`, cells that are farther than that are not
    reached. The array is `int32`, unless a distance needs `int64`.

    >>> distances([[1, 1, 0, 1]], (0, 0)).tolist()
    [[0, 1, -1, -1]]
    """
    image = Image(mask, connectivity, is_flat=True)
    return _native.distances(image, _points.points(starts, image.shape), checked.limit(within))


def path(
    mask: ArrayLike, start: Point, goal: Point, *, connectivity: int | None = None, octile: bool = False
) -> NDArray[np.int64] | None:
    """A shortest path, or `None` if there is no way.

    It has the shape (n, 2), and holds both ends. They, and all its points, are (row, column), so
    `mask[tuple(path.T)]` are its cells.

    Every step counts 1, and `connectivity` is 4 unless it is given. With `octile`, which takes no
    connectivity, a diagonal is √2 long and needs both cells beside it open. For many octile paths
    on one mask, use a `Router`.

    >>> path([[1, 0], [1, 1]], (0, 0), (1, 1)).tolist()
    [[0, 0], [1, 0], [1, 1]]
    """
    if octile and connectivity is not None:
        raise ValueError("an octile path has its own eight directions, so it takes no connectivity")
    image = Image(mask, 4 if connectivity is None else connectivity, is_flat=True)
    return _native.path(image, *_points.ends(start, goal, image.shape), bool(octile))


def erode(mask: ArrayLike, radius: float) -> NDArray[np.bool_]:
    """A bool array of the cells whose centres are more than `radius` from every wall's centre.

    The edge of the mask is no wall. This is `scipy.ndimage.distance_transform_edt(mask) > radius`,
    but that a mask with no wall is unchanged.

    >>> erode([[0, 1, 1, 1]], 1.5).tolist()
    [[False, False, True, True]]
    """
    return _native.erode(Image(mask, is_flat=True), checked.radius(radius))


def dilate(mask: ArrayLike, radius: float) -> NDArray[np.bool_]:
    """A bool array of the cells whose centres are at most `radius` from the centre of an open cell.

    >>> dilate([[1, 0, 0, 0]], 1.5).tolist()
    [[True, True, False, False]]
    """
    return _native.dilate(Image(mask, is_flat=True), checked.radius(radius))
