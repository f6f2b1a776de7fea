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

    The nonzero `markers`, which are integers, flood the `image` of heights together, lowest ground
    first, and stay inside the `mask`. Heights are compared exactly, and of equal ones the cell that
    was reached first goes on first. To split objects that touch, flood their negated
    `distance_transform` from a marker in each.

    >>> watershed([[0, 1, 2, 3, 9, 4]], [[5, 0, 0, 0, 0, 7]]).tolist()
    [[5, 5, 5, 5, 5, 7]]
    """
    image = checked.loaded(image)
    heights, seeds = checked.numeric(image, "an image"), checked.plain(markers)
    checked.dimensions(heights.shape, connectivity, name="image")
    checked.size(heights)
    if seeds.dtype.kind not in "iu":
        raise TypeError(f"markers are integers, not {seeds.dtype}; label(seeds)[0] numbers those of a mask")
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
    codes = checked.lent(seeds, is_fortran).view(UNSIGNED[seeds.itemsize])
    return _native.watershed(heights, codes, inside, connectivity).view(seeds.dtype)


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

    With `keep`, a list of values, all others become 0. So any filter is two lines:

    >>> cells = np.array([[70, 0, -3, 70, 9, 9]])
    >>> table = measure(cells)
    >>> relabel(cells, table["label"][table["area"] >= 2])[0].tolist()
    [[2, 0, 0, 2, 1, 1]]
    """
    named = True if keep is None else _kept(keep)
    return _native.relabel(Image.of_any_shape(labels, named, 1, keeps_order=True))


def _kept(keep: Iterable[float] | NDArray[Any]) -> NDArray[Any] | list[float]:
    if not checked.is_list(keep):
        raise TypeError(f"keep is a list of labels, such as [5, 7], not {keep!r}")
    kept = checked.loaded(keep) if hasattr(keep, "__array__") else list(keep)
    kinds = {kept.dtype.type} if isinstance(kept, np.ndarray) and kept.dtype != object else set(map(type, kept))
    if kinds & {bool, np.bool_, np.void}:
        raise TypeError('keep is a list of labels, not of bools or of rows; give table["label"][chosen]')
    return kept
