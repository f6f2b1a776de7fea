"""Labels, the table of regions, and cleaning."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Literal, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as checked
from . import _native, _table
from ._arguments import Axes, Classes, Integers, Size, Spacing
from ._axes import Slices
from ._extra import Extra
from ._image import Image, Named, read
from ._table import Columns


def label(
    mask: ArrayLike,
    *,
    connectivity: int = 4,
    classes: Classes = False,
    wrap: Axes = (),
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
    image = Image(read(mask, classes), connectivity, classes, workers)
    wraps = checked.wrap(wrap, len(image.shape))
    if out is None:
        return _native.label(image, wraps, None)
    cells = checked.out(out, image.shape, mask if isinstance(mask, np.ndarray) else image.array)
    labels, count = _native.label(image, wraps, image.like_an_answer(cells))
    if labels is not cells:
        cells[...] = labels
    return out, count  # type: ignore[return-value]


@overload
def regions(
    mask: ArrayLike,
    *,
    connectivity: int = 4,
    classes: Classes = False,
    wrap: Axes = (),
    intensity: ArrayLike | None = None,
    extra: Iterable[str] | None = None,
    spacing: Spacing = None,
    columns: Literal[False] = False,
    workers: SupportsIndex = 1,
) -> NDArray[np.void]: ...
@overload
def regions(
    mask: ArrayLike,
    *,
    connectivity: int = 4,
    classes: Classes = False,
    wrap: Axes = (),
    intensity: ArrayLike | None = None,
    extra: Iterable[str] | None = None,
    spacing: Spacing = None,
    columns: Literal[True],
    workers: SupportsIndex = 1,
) -> Columns: ...
def regions(
    mask: ArrayLike,
    *,
    connectivity: int = 4,
    classes: Classes = False,
    wrap: Axes = (),
    intensity: ArrayLike | None = None,
    extra: Iterable[str] | None = None,
    spacing: Spacing = None,
    columns: bool = False,
    workers: SupportsIndex = 1,
) -> NDArray[np.void] | Columns:
    """A structured array with a row for each region. Row 0 is label 1.

    `area` counts its cells. `bbox` is its first row, its first column, and the row and the column
    just past its end, as in scikit-image. `first` is the leftmost cell of its top row, and `centroid`
    the mean place of its cells, each a (row, column). In a volume each has one more axis. With
    `classes`, `value` is the region's class. With `intensity`, an image of the mask's shape, `mean`,
    `min` and `max` are those of its values in the region.

    `extra` names more fields, which have scikit-image's values: `axis_major_length` and
    `axis_minor_length`; in 2-D `eccentricity`, `orientation`, `perimeter` and `solidity`; and `std`, of
    the `intensity`. `spacing` is a cell's size, as one number or one for each axis. `area`, `centroid`
    and the extra fields are then floats in its unit.

    `wrap` is as for `label`, and takes no `extra`. A region that crosses a seam is measured as it lies
    unrolled: its box may end past the array, and its centroid is taken back inside.

    With `columns`, the table is a dict of 1-D arrays, which pandas and polars take: `label`, `area`,
    `bbox-0` and so on.

    >>> table = regions([[1, 1, 0, 1]], intensity=[[2, 5, 9, 7]])
    >>> table["area"].tolist(), table["bbox"][0].tolist(), table["mean"].tolist()
    ([2, 1], [0, 0, 1, 2], [3.5, 7.0])
    """
    image = Image(read(mask, classes), connectivity, classes, workers)
    values = None if intensity is None else image.like_an_answer(checked.intensity(intensity, image.shape))
    wraps = checked.wrap(wrap, len(image.shape))
    more = Extra(extra, spacing, image, values)
    if more.names and wraps:
        raise ValueError("extra does not go with wrap, which has area, bbox, first, centroid, mean, min and max")
    row = image.row_type(values is not None, more.names)
    table = more.table(row, by_value=False) if more.names else _native.regions(image, row, values, wraps)
    table = more.in_its_unit(image.with_values(table))
    return _table.columns_of(table) if columns else table


def fill_holes(
    mask: ArrayLike,
    *,
    connectivity: int = 4,
    classes: Classes = False,
    max_area: Size | None = None,
    wrap: Axes = (),
    axes: Axes | None = None,
    workers: SupportsIndex = 1,
) -> NDArray[Any]:
    """A bool array of the mask, with each region of walls opened that does not touch the edge.

    `connectivity` joins the walls. With 4 or 6, this is `scipy.ndimage.binary_fill_holes`. With
    `max_area`, only holes of at most that many cells are filled. With `classes`, the answer has the
    image's dtype, and a hole takes a class if it touches no other.

    >>> int(fill_holes([[0, 1, 0], [1, 0, 1], [0, 1, 0]]).sum())
    5
    """
    return _clean(_native.fill_holes, mask, connectivity, classes, wrap, axes, workers, checked.max_area(max_area))


def clear_border(
    mask: ArrayLike,
    *,
    connectivity: int = 4,
    classes: Classes = False,
    wrap: Axes = (),
    axes: Axes | None = None,
    workers: SupportsIndex = 1,
) -> NDArray[Any]:
    """A bool array of the regions that do not touch the edge.

    With `classes`, the answer is the image in its dtype, with the regions at the edge set to 0.

    >>> clear_border([[1, 0, 0], [0, 1, 0], [0, 0, 0]]).nonzero()[0].tolist()
    [1]
    """
    return _clean(_native.clear_border, mask, connectivity, classes, wrap, axes, workers)


def remove_small(
    mask: ArrayLike,
    min_area: Size,
    *,
    connectivity: int = 4,
    classes: Classes = False,
    wrap: Axes = (),
    axes: Axes | None = None,
    workers: SupportsIndex = 1,
) -> NDArray[Any]:
    """A bool array of the regions that have at least `min_area` cells, which need not be a whole number.

    With `classes`, the answer is the image in its dtype, with the small regions set to 0.

    >>> remove_small([[1, 1, 0, 1]], 2).tolist()
    [[True, True, False, False]]
    """
    return _clean(_native.remove_small, mask, connectivity, classes, wrap, axes, workers, checked.min_area(min_area))


def keep_largest(
    mask: ArrayLike,
    n: SupportsIndex = 1,
    *,
    connectivity: int = 4,
    classes: Classes = False,
    wrap: Axes = (),
    axes: Axes | None = None,
    workers: SupportsIndex = 1,
) -> NDArray[Any]:
    """A bool array of the `n` largest regions. Of equal ones, the earlier label is kept.

    With `classes`, the answer is the image in its dtype, with the `n` largest of each class.

    >>> keep_largest([[1, 0, 1, 1]]).tolist()
    [[False, False, True, True]]
    >>> keep_largest([[5, 7, 5, 5]], classes=True).tolist()
    [[0, 7, 5, 5]]
    """
    return _clean(_native.keep_largest, mask, connectivity, classes, wrap, axes, workers, checked.count(n, "n"))


def _clean(
    call: Callable[..., NDArray[Any]],
    mask: ArrayLike,
    connectivity: int,
    classes: Classes,
    wrap: Axes,
    axes: Axes | None,
    workers: SupportsIndex,
    *amount: int,
) -> NDArray[Any]:
    slices = Slices(mask, axes, classes)
    wraps = slices.wraps(wrap)
    if axes is not None and checked.is_volume(connectivity) != (len(slices.axes) == 3):
        fitting = "6, 18 or 26" if len(slices.axes) == 3 else "4 or 8"
        raise ValueError(f"with {len(slices.axes)} axes, give connectivity={fitting}, not {connectivity}")

    def work(cells: NDArray[Any], classes: Classes | Named) -> NDArray[Any]:
        image = Image(cells, connectivity, classes, workers)
        return image.restored(call(image, wraps, *amount))

    return slices.each(work)
