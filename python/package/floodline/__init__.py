"""Fast flood fill, labels, distances and paths on masks, volumes and class images.

A mask is a 2-D array, or anything that `numpy.asarray` turns into one, and nonzero is open. It is
never changed, and the masked cells of a masked array are walls.
A point is an index into it, (row, column), so that `mask[point]` is that cell.
`connectivity` is 4, or 8 to make a diagonal one step.

A `connectivity` of 6, 18 or 26 says that a 3-D array is a volume, whose cells join by faces, by
edges too, or by corners too. A point then has three indices. Distances, paths, `erode`, `dilate`
and `Grid` are flat.

With `classes=True`, neighbours join only if their values are equal, and zero is the background.
A list such as `classes=[5, 7]` names the classes to work on: `label` and `regions` take the others
for background, and cleaning leaves them as they are.

`workers` is the most threads that a call may use, or -1 for every core. No answer depends on it.

A wrong type raises `TypeError`. A wrong shape or connectivity, a NaN, and a start or goal on a wall
raise `ValueError`. A point off the mask raises `IndexError`, and refused memory `MemoryError`.
"""

from collections.abc import Sequence
from typing import Any, Literal, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments, _flood, _image, _native, _table
from ._arguments import Axes, Classes, Integers, Size
from ._grid import Grid
from ._image import Image
from ._map import Map, load
from ._points import Point, Starts
from ._router import Router
from ._table import Columns

__all__ = [
    "Grid",
    "Map",
    "Router",
    "clear_border",
    "dilate",
    "distances",
    "erode",
    "fill",
    "fill_holes",
    "flood",
    "keep_largest",
    "label",
    "load",
    "min_steps",
    "path",
    "regions",
    "remove_small",
]

__version__: str = _native.VERSION

_NO_AXES = ()


def _is_small(mask: ArrayLike, connectivity: int, cells: int) -> bool:
    """A flat mask of so few cells is packed whole, as a `Grid`, in less time than it takes to lend it."""
    return type(mask) is np.ndarray and mask.ndim == 2 and mask.size <= cells and connectivity in (4, 8)


def fill(
    mask: ArrayLike, start: Starts, *, connectivity: int = 4, within: SupportsIndex | None = None
) -> NDArray[np.bool_]:
    """A bool array of the cells that can be reached from `start`.

    `start` is one (row, column), or many, or a bool array of the mask's shape. Of such an array,
    the seeds on walls are ignored, and there need be no other. With `within`, on a flat mask, only
    the cells that are at most that many steps away are reached.

    >>> fill([[1, 1, 0, 1]], (0, 1)).tolist()
    [[True, True, False, False]]
    >>> image = np.array([[4, 9, 0, 4]])
    >>> fill(image > 2, image > 8).tolist()
    [[True, True, False, False]]
    """
    if _is_small(mask, connectivity, 1 << 17):
        return Grid(mask).fill(start, connectivity=connectivity, within=within)
    array = _arguments.array(mask, connectivity)
    if within is None:
        return _image.fill(array, start, connectivity)
    if array.ndim == 3:
        raise ValueError(f"within is only for a flat mask; without it, {_arguments.VOLUMES}")
    return Grid(array).fill(start, connectivity=connectivity, within=within)


def flood(image: ArrayLike, start: Point, tolerance: float = 0, *, connectivity: int = 4) -> NDArray[np.bool_]:
    """A bool array of the cells reached through values that differ from the start's by at most `tolerance`.

    Zero is a value like any other, and no difference wraps or is rounded. With a connectivity of 4
    or 8, a third axis is colour, and every channel must be within the tolerance. A NaN or a masked
    cell is never reached, and is refused as the start.

    >>> flood(np.uint8([[5, 0, 20, 250, 5]]), (0, 0), 15).tolist()
    [[True, True, True, False, False]]
    """
    return _flood.flood(image, start, tolerance, connectivity)


def label(
    mask: ArrayLike,
    *,
    connectivity: int = 4,
    classes: Classes = False,
    wrap: Axes = _NO_AXES,
    out: NDArray[np.integer[Any]] | None = None,
    workers: SupportsIndex = 1,
) -> tuple[Integers, int]:
    """`(labels, count)`, as `scipy.ndimage.label` gives them.

    Walls are 0, and regions are numbered from 1 as their first cells come in index order, whatever
    the layout in memory. The labels are `int32`, unless the count needs `int64`.

    `wrap` is an axis, or several, whose two ends are neighbours. `out` is an integer array of the
    mask's shape, which is filled and returned. If the count does not fit it, that is an
    `OverflowError`, and nothing is written.

    >>> labels, count = label([[1, 1, 0, 1]])
    >>> labels.tolist(), count
    ([[1, 1, 0, 2]], 2)
    >>> label([[5, 7, 7, 5]], classes=True)[0].tolist()
    [[1, 2, 2, 3]]
    >>> label([[1, 1, 0, 1]], wrap=1)[1]
    1
    """
    if _is_small(mask, connectivity, 1 << 12) and classes is False and out is None and wrap is _NO_AXES:
        _arguments.workers(workers)
        return Grid(mask).label(connectivity=connectivity)
    array = _arguments.array(mask, connectivity)
    if isinstance(out, np.ndarray) and np.shares_memory(out, mask if isinstance(mask, np.ndarray) else array):
        raise ValueError("out overlaps the mask, which is never changed")
    return Image(array, connectivity, classes, workers).label(wrap, out)


@overload
def regions(
    mask: ArrayLike,
    *,
    connectivity: int = 4,
    classes: Classes = False,
    intensity: ArrayLike | None = None,
    columns: Literal[False] = False,
    workers: SupportsIndex = 1,
) -> NDArray[np.void]: ...
@overload
def regions(
    mask: ArrayLike,
    *,
    connectivity: int = 4,
    classes: Classes = False,
    intensity: ArrayLike | None = None,
    columns: Literal[True],
    workers: SupportsIndex = 1,
) -> Columns: ...
def regions(
    mask: ArrayLike,
    *,
    connectivity: int = 4,
    classes: Classes = False,
    intensity: ArrayLike | None = None,
    columns: bool = False,
    workers: SupportsIndex = 1,
) -> NDArray[np.void] | Columns:
    """A structured array with a row for each region. Row 0 is label 1.

    `area` counts its cells. `bbox` is its first row, its first column, and the row and the column
    just past its end, as in scikit-image. `first` is the leftmost cell of its top row, and `centroid`
    the mean place of its cells, each a (row, column). In a volume each has one more axis. With
    `classes`, `value` is the region's class. With `intensity`, an image of the mask's shape, `mean`,
    `min` and `max` are those of its values in the region.

    With `columns`, the table is a dict of flat arrays, which pandas and polars take: `label`, `area`,
    `bbox-0` and so on.

    >>> table = regions([[1, 1, 0, 1]], intensity=[[2, 5, 9, 7]])
    >>> table["area"].tolist(), table["bbox"][0].tolist(), table["mean"].tolist()
    ([2, 1], [0, 0, 1, 2], [3.5, 7.0])
    """
    array = _arguments.array(mask, connectivity)
    if _suits_grid(array, classes, workers):
        table = Grid(array).regions(connectivity=connectivity, intensity=intensity)
    else:
        image = Image(array, connectivity, classes, workers)
        table = image.regions(image.labels(), intensity)
    return _table.columns_of(table) if columns else table


def fill_holes(
    mask: ArrayLike,
    *,
    connectivity: int = 4,
    classes: Classes = False,
    max_area: Size | None = None,
    workers: SupportsIndex = 1,
) -> NDArray[Any]:
    """A bool array of the mask, with each region of walls opened that does not touch the edge.

    `connectivity` joins the walls. With 4 or 6, this is `scipy.ndimage.binary_fill_holes`. With
    `max_area`, only holes of at most that many cells are filled. With `classes`, the answer has the
    image's dtype, and a hole takes a class if it touches no other.

    >>> int(fill_holes([[0, 1, 0], [1, 0, 1], [0, 1, 0]]).sum())
    5
    """
    array = _arguments.array(mask, connectivity)
    if max_area is None and _suits_grid(array, classes, workers):
        return Grid(array).fill_holes(connectivity=connectivity)
    return Image(array, connectivity, classes, workers).fill_holes(max_area)


def clear_border(
    mask: ArrayLike, *, connectivity: int = 4, classes: Classes = False, workers: SupportsIndex = 1
) -> NDArray[Any]:
    """A bool array of the regions that do not touch the edge.

    With `classes`, the answer is the image in its dtype, with the regions at the edge set to 0.

    >>> clear_border([[1, 0, 0], [0, 1, 0], [0, 0, 0]]).nonzero()[0].tolist()
    [1]
    """
    array = _arguments.array(mask, connectivity)
    if _suits_grid(array, classes, workers):
        return Grid(array).clear_border(connectivity=connectivity)
    return Image(array, connectivity, classes, workers).clear_border()


def _suits_grid(array: NDArray[Any], classes: Classes, workers: SupportsIndex) -> bool:
    """Whether it is a flat mask. Floods on one thread are then many times faster than labels."""
    _arguments.workers(workers)
    return array.ndim == 2 and (classes is False or classes is None)


def remove_small(
    mask: ArrayLike, min_area: Size, *, connectivity: int = 4, classes: Classes = False, workers: SupportsIndex = 1
) -> NDArray[Any]:
    """A bool array of the regions that have at least `min_area` cells, which need not be a whole number.

    With `classes`, the answer is the image in its dtype, with the small regions set to 0.

    >>> remove_small([[1, 1, 0, 1]], 2).tolist()
    [[True, True, False, False]]
    """
    return Image(_arguments.array(mask, connectivity), connectivity, classes, workers).remove_small(min_area)


def keep_largest(
    mask: ArrayLike,
    n: SupportsIndex = 1,
    *,
    connectivity: int = 4,
    classes: Classes = False,
    workers: SupportsIndex = 1,
) -> NDArray[Any]:
    """A bool array of the `n` largest regions. Of equal ones, the earlier label is kept.

    With `classes`, the answer is the image in its dtype, with the `n` largest of each class.

    >>> keep_largest([[1, 0, 1, 1]]).tolist()
    [[False, False, True, True]]
    >>> keep_largest([[5, 7, 5, 5]], classes=True).tolist()
    [[0, 7, 5, 5]]
    """
    return Image(_arguments.array(mask, connectivity), connectivity, classes, workers).keep_largest(n)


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


def dilate(mask: ArrayLike, radius: float) -> NDArray[np.bool_]:
    """A bool array of the cells whose centres are at most `radius` from the centre of an open cell.

    >>> dilate([[1, 0, 0, 0]], 1.5).tolist()
    [[True, True, False, False]]
    """
    return Grid(mask).dilate(radius)


def min_steps(n: SupportsIndex, k: SupportsIndex) -> int:
    """The fewest moves from `n` to `k` by -1, +1 and x2 (Catch That Cow). Both are from 0 to 2**64 - 1.

    >>> min_steps(5, 17)
    4
    """
    n, k = _arguments.whole(n, "n"), _arguments.whole(k, "k")
    if min(n, k) < 0 or max(n, k) > _arguments.MAX_NUMBER:
        raise ValueError(f"n and k must be from 0 to 2**64 - 1, not {n} and {k}")
    return _native.min_steps(n, k)
