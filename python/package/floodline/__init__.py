"""Fast flood fill, labels, distances and paths on masks, volumes, class images and ground that costs.

A mask is a 2-D array, or anything that `numpy.asarray` turns into one, and nonzero is open. It is
never changed, and the masked cells of a masked array are walls.
A point is an index into it, (row, column), so that `mask[point]` is that cell.
`connectivity` is 4, or 8 to make a diagonal one step.

A `connectivity` of 6, 18 or 26 says that a 3-D array is a volume, whose cells join by faces, by
edges too, or by corners too. A point then has three indices. `distance_transform` and the
morphology have no connectivity, and take any 3-D array for a volume. `Grid`, `Router` and octile
paths are 2-D.

With `classes=True`, neighbours join only if their values are equal, and zero is the background.
A list such as `classes=[5, 7]` names the classes to work on: `label` and `regions` take the others
for background, and cleaning leaves them as they are.

`wrap` is an axis, or several, whose two ends are neighbours, and which therefore has no edge.
`axes` names the two or three axes of the work, and each slice along the others is done by itself.

`workers` is the most threads that a call may use, or -1 for every core. No answer depends on it.

A wrong type raises `TypeError`. A wrong shape or connectivity, a NaN, and a start or goal on a wall
raise `ValueError`. A point off the mask raises `IndexError`, and refused memory `MemoryError`.
"""

from __future__ import annotations

from typing import SupportsIndex

from . import _arguments, _native
from ._costs import CostField, cost_field, cost_path
from ._distances import closing, dilate, distance_transform, erode, opening
from ._fills import fill, flood
from ._grid import Grid
from ._map import Map, load
from ._objects import contacts, measure, peaks, relabel, watershed
from ._regions import clear_border, fill_holes, keep_largest, label, regions, remove_small
from ._router import Router
from ._steps import distances, path

__all__ = [
    "CostField",
    "Grid",
    "Map",
    "Router",
    "clear_border",
    "closing",
    "contacts",
    "cost_field",
    "cost_path",
    "dilate",
    "distance_transform",
    "distances",
    "erode",
    "fill",
    "fill_holes",
    "flood",
    "keep_largest",
    "label",
    "load",
    "measure",
    "min_steps",
    "opening",
    "path",
    "peaks",
    "regions",
    "relabel",
    "remove_small",
    "watershed",
]

__version__: str = _native.VERSION


def min_steps(n: SupportsIndex, k: SupportsIndex) -> int:
    """The fewest moves from `n` to `k` by -1, +1 and x2 (Catch That Cow). Both are from 0 to 2**64 - 1.

    >>> min_steps(5, 17)
    4
    """
    n, k = _arguments.whole(n, "n"), _arguments.whole(k, "k")
    if min(n, k) < 0 or max(n, k) > _arguments.MAX_NUMBER:
        raise ValueError(f"n and k must be from 0 to 2**64 - 1, not {n} and {k}")
    return _native.min_steps(n, k)
