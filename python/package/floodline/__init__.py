"""Fast flood fill, labels, distances and paths on masks, volumes and class images.

A mask is a 2-D array, or anything that `numpy.asarray` turns into one, and nonzero is open. It is
never changed. A point is an index into it, (row, column), so that `mask[point]` is that cell.
`connectivity` is 4, or 8 to make a diagonal one step.

A `connectivity` of 6, 18 or 26 says that a 3-D array is a volume, whose cells join by faces, by
edges too, or by corners too. A point then has three indices. Distances, paths, `erode` and `Grid`
are flat.

With `classes=True`, neighbours join only if their values are equal, and zero is the background.
A list such as `classes=[5, 7]` names the classes to work on: `label` and `regions` take the others
for background, and cleaning leaves them as they are.

A wrong type raises `TypeError`. A wrong shape or connectivity, a NaN, and a start or goal on a wall
raise `ValueError`. A point off the mask raises `IndexError`, and refused memory `MemoryError`.
"""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments, _native
from ._arguments import Classes, Integers, Point
from ._grid import Grid
from ._image import Image
from ._router import Router

__all__ = [
    "Grid",
    "Router",
    "distances",
    "erode",
    "fill",
    "fill_holes",
    "keep_largest",
    "label",
    "min_steps",
    "path",
    "regions",
    "remove_small",
]


def fill(
    mask: ArrayLike, start: Point, *, connectivity: int = 4, within: SupportsIndex | None = None
) -> NDArray[np.bool_]:
    """A bool array of the cells that can be reached from `start`, a (row, column).

    With `within`, on a flat mask, only the cells that are at most that many steps away are reached.

    >>> fill([[1, 1, 0, 1]], (0, 1)).tolist()
    [[True, True, False, False]]
    """
    if not _arguments.is_volume(connectivity):
        return Grid(_arguments.array(mask, connectivity)).fill(start, connectivity=connectivity, within=within)
    if within is not None:
        raise ValueError(f"within is only for a flat mask; without it, {_arguments.VOLUMES}")
    return Image(mask, connectivity).fill(start)


def label(mask: ArrayLike, *, connectivity: int = 4, classes: Classes = False) -> tuple[Integers, int]:
    """`(labels, count)`, as `scipy.ndimage.label` gives them.

    Walls are 0, and regions are numbered from 1 as their first cells come in index order, whatever
    the layout in memory. The labels are `int32`, unless the count needs `int64`.

    >>> labels, count = label([[1, 1, 0, 1]])
    >>> labels.tolist(), count
    ([[1, 1, 0, 2]], 2)
    >>> label([[5, 7, 7, 5]], classes=True)[0].tolist()
    [[1, 2, 2, 3]]
    """
    return Image(mask, connectivity, classes).label()


def regions(mask: ArrayLike, *, connectivity: int = 4, classes: Classes = False) -> NDArray[np.void]:
    """A structured array with a row for each region. Row 0 is label 1.

    `area` counts its cells. `bbox` is its first row, its first column, and the row and the column
    just past its end, as in scikit-image. `first` is the leftmost cell of its top row, and `centroid`
    the mean place of its cells, each a (row, column). In a volume each has one more axis. With
    `classes`, `value` is the region's class.

    >>> table = regions([[1, 1, 0, 1]])
    >>> table["area"].tolist(), table["bbox"][0].tolist()
    ([2, 1], [0, 0, 1, 2])
    """
    return Image(mask, connectivity, classes).regions()


def fill_holes(mask: ArrayLike, *, connectivity: int = 4, classes: Classes = False) -> NDArray[Any]:
    """A bool array of the mask, with each region of walls opened that does not touch the edge.

    `connectivity` joins the walls. With 4 or 6, this is `scipy.ndimage.binary_fill_holes`. With
    `classes`, the answer has the image's dtype, and a hole takes a class if it touches no other.

    >>> int(fill_holes([[0, 1, 0], [1, 0, 1], [0, 1, 0]]).sum())
    5
    """
    return Image(mask, connectivity, classes).fill_holes()


def remove_small(mask: ArrayLike, min_area: SupportsIndex, *, connectivity: int = 4, classes: Classes = False) -> NDArray[Any]:
    """A bool array of the regions that have at least `min_area` cells.

    With `classes`, the answer is the image in its dtype, with the small regions set to 0.

    >>> remove_small([[1, 1, 0, 1]], 2).tolist()
    [[True, True, False, False]]
    """
    return Image(mask, connectivity, classes).remove_small(min_area)


def keep_largest(mask: ArrayLike, n: SupportsIndex = 1, *, connectivity: int = 4, classes: Classes = False) -> NDArray[Any]:
    """A bool array of the `n` largest regions. Of equal ones, the earlier label is kept.

    With `classes`, the answer is the image in its dtype, with the `n` largest of each class.

    >>> keep_largest([[1, 0, 1, 1]]).tolist()
    [[False, False, True, True]]
    >>> keep_largest([[5, 7, 5, 5]], classes=True).tolist()
    [[0, 7, 5, 5]]
    """
    return Image(mask, connectivity, classes).keep_largest(n)


def distances(
    mask: ArrayLike, starts: Point | Sequence[Point], *, connectivity: int = 4, within: SupportsIndex | None = None
) -> Integers:
    """Each cell's number of steps from the nearest start, or -1 where it is not reached.

    `starts` is one (row, column), or many. With `within`, cells that are farther than that are not
    reached. The array is `int32`, unless a distance needs `int64`.

    >>> distances([[1, 1, 0, 1]], (0, 0)).tolist()
    [[0, 1, -1, -1]]
    """
    return Grid(mask).distances(starts, connectivity=connectivity, within=within)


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
    return Grid(mask).path(start, goal, connectivity=connectivity, octile=octile)


def erode(mask: ArrayLike, radius: float) -> NDArray[np.bool_]:
    """A bool array of the cells whose centres are more than `radius` from every wall's centre.

    The edge of the mask is no wall. This is `scipy.ndimage.distance_transform_edt(mask) > radius`,
    but that a mask with no wall is unchanged.

    >>> erode([[0, 1, 1, 1]], 1.5).tolist()
    [[False, False, True, True]]
    """
    return Grid(mask).erode(radius)


def min_steps(n: SupportsIndex, k: SupportsIndex) -> int:
    """The fewest moves from `n` to `k` by -1, +1 and x2 (Catch That Cow). Both are from 0 to 2**64 - 1.

    >>> min_steps(5, 17)
    4
    """
    n, k = _arguments.whole(n, "n"), _arguments.whole(k, "k")
    if min(n, k) < 0 or max(n, k) > _arguments.MAX_NUMBER:
        raise ValueError(f"n and k must be from 0 to 2**64 - 1, not {n} and {k}")
    return _native.min_steps(n, k)
