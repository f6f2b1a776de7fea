"""The watershed, and the calls on labels that people already have."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as checked
from . import _native, _table
from ._arguments import UNSIGNED, Integers
from ._image import Image
from ._table import Columns


def watershed(
    image: ArrayLike, markers: ArrayLike, *, mask: ArrayLike | None = None, connectivity: int = 4
) -> NDArray[Any]:
    """Each cell's marker, in the dtype of `markers`, or 0 where none reaches it.

    The nonzero `markers`, integers or floats, flood the `image` of heights together, lowest ground
    first, and stay inside the `mask`. Heights are compared exactly, and of equal ones the cell that
    was reached first goes on first. To split objects that touch, flood their negated
    `distance_transform` from a marker in each. An object with no marker is lost.

    >>> watershed([[0, 1, 2, 3, 9, 4]], [[5, 0, 0, 0, 0, 7]]).tolist()
    [[5, 5, 5, 5, 5, 7]]
    """
    image = checked.loaded(image)
    heights, seeds = checked.numeric(image, "an image"), checked.numeric(markers, "markers")
    checked.dimensions(heights.shape, connectivity, name="image")
    checked.size(heights)
    if seeds.dtype.kind == "b":
        raise TypeError("markers are numbers, not bools; label(seeds)[0] numbers those of a mask")
    checked.same_shape("markers", seeds.shape, heights.shape, "image")
    inside = None if mask is None else checked.numeric(mask, "a mask")
    is_fortran = heights.ndim == 3 and checked.is_fortran(heights)
    if inside is not None:
        checked.same_shape("mask", inside.shape, heights.shape, "image")
        checked.cells(inside)
    if checked.is_masked(image):
        inside = np.logical_and(~np.ma.getmaskarray(image), True if inside is None else inside)
    if inside is not None:
        inside = checked.lent(inside, is_fortran, bool).view(np.uint8)
    if heights.itemsize > 8:
        # Rust has no float that is so long, so each stands for its place among them all.
        heights = np.where(np.isnan(heights), np.nan, np.unique(heights).searchsorted(heights))
    heights = checked.lent(heights, is_fortran, checked.native(heights.dtype))
    if seeds.dtype.kind != "f":
        codes = checked.lent(seeds, is_fortran).view(UNSIGNED[seeds.itemsize])
        return _native.watershed(heights, codes, inside, checked.connectivity(connectivity)).view(seeds.dtype)
    codes, values = _numbered(seeds, is_fortran)
    basins = _native.watershed(heights, codes, inside, checked.connectivity(connectivity))
    return values.take(basins.T).T if is_fortran else values.take(basins)


def _numbered(markers: NDArray[Any], is_fortran: bool) -> tuple[NDArray[Any], NDArray[Any]]:
    """Each marker's place among some values, and those values. The first is 0."""
    is_marked = markers != 0
    marked = markers[is_marked]
    if np.isnan(marked).any():
        place = ", ".join(map(str, np.argwhere(np.isnan(markers))[0]))
        raise ValueError(
            f"markers[{place}] is NaN, which is no marker; if it is background, use np.nan_to_num(markers)"
        )
    values = np.unique(marked)
    codes = np.zeros(markers.shape, np.min_scalar_type(len(values)), "F" if is_fortran else "C")
    codes[is_marked] = values.searchsorted(marked) + 1
    return codes, np.insert(values, 0, 0)


@overload
def measure(
    labels: ArrayLike,
    *,
    intensity: ArrayLike | None = None,
    columns: Literal[False] = False,
    workers: SupportsIndex = 1,
) -> NDArray[np.void]: ...
@overload
def measure(
    labels: ArrayLike, *, intensity: ArrayLike | None = None, columns: Literal[True], workers: SupportsIndex = 1
) -> Columns: ...
def measure(
    labels: ArrayLike, *, intensity: ArrayLike | None = None, columns: bool = False, workers: SupportsIndex = 1
) -> NDArray[np.void] | Columns:
    """A structured array with a row for each nonzero value, in rising order, however its cells lie.

    `label` is the value, and the other fields are those of `regions`. A 3-D array is a volume. It
    does not wrap; `regions` does.

    >>> table = measure([[70, 0, -3, 70]])
    >>> table["label"].tolist(), table["area"].tolist()
    ([-3, 70], [1, 2])
    """
    image = Image.of_any_shape(labels, True, workers, keeps_order=True)
    values = None if intensity is None else image.like_an_answer(checked.intensity(intensity, image.shape, "image"))
    row = _table.row_type(len(image.shape), None, values is not None, image.array.dtype)
    table = image.with_values(_native.measure(image, row, values), "label")
    return _table.columns_of(table) if columns else table


def relabel(labels: ArrayLike, keep: Iterable[float] | NDArray[Any] | None = None) -> tuple[Integers, int]:
    """`(labels, count)`, with the nonzero values numbered from 1 in rising order.

    The array may have any number of axes. With `keep`, a list of values, all others become 0.
    So any filter is two lines:

    >>> cells = np.array([[70, 0, -3, 70, 9, 9]])
    >>> table = measure(cells)
    >>> relabel(cells, table["label"][table["area"] >= 2])[0].tolist()
    [[2, 0, 0, 2, 1, 1]]
    """
    if keep is not None and not checked.is_list(keep):
        raise TypeError(f"keep is a list of labels, such as [5, 7], not {keep!r}")
    named = True if keep is None else checked.values(keep, "keep")
    cells = checked.array_or_grid(labels)
    if len(cells.shape) in (2, 3):
        return _native.relabel(Image.of_any_shape(cells, named, 1, keeps_order=True))
    if cells.ndim == 0:
        raise ValueError(f"labels is an array, not the one number {cells}")
    # No cell needs its neighbours, so any shape is as good as rows.
    is_fortran = checked.is_fortran(cells)
    turned = cells.T if is_fortran else cells
    rows = turned.reshape(1, turned.size)
    numbers, count = _native.relabel(Image.of_any_shape(rows, named, 1, keeps_order=True))
    numbers = numbers.reshape(turned.shape)
    return numbers.T if is_fortran else numbers, count
