"""The watershed, and the calls on labels that people already have."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as checked
from . import _layout, _native, _table
from ._arguments import UNSIGNED, Integers
from ._image import GREYS, SORTED, Image, read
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
    values = checked.numeric(image, "an image")
    order = _layout.order_of_answers(values)
    heights = Image(values, connectivity, reading=GREYS, order=order, name="image")

    numbers = checked.numeric(markers, "markers")
    if numbers.dtype.kind == "b":
        raise TypeError("markers are numbers, not bools; label(seeds)[0] numbers those of a mask")
    checked.same_shape("markers", numbers.shape, values.shape, "image")
    seeds = Image(numbers, connectivity, classes=True, order=order, name="markers")

    inside = None if mask is None else checked.numeric(mask, "a mask")
    if inside is not None:
        checked.same_shape("mask", inside.shape, values.shape, "image")
    if checked.is_masked(image):
        is_shown = ~np.ma.getmaskarray(image)
        inside = is_shown if inside is None else np.where(is_shown, inside, False)
    within = None if inside is None else Image(inside, connectivity, order=order)

    # The Rust side copies each marker's bits. Adding 0 clears those of -0.
    codes = seeds.cells + 0 if numbers.dtype.kind == "f" else seeds.cells
    basins = _native.watershed(heights, codes.view(UNSIGNED[codes.itemsize]), within)
    return seeds.restored(basins.view(codes.dtype))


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
    image = Image.of_any_shape(read(labels, True), True, workers, SORTED)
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
    cells = read(labels, named)
    if cells.ndim in (2, 3):
        return _native.relabel(Image.of_any_shape(cells, named, 1, SORTED))
    if cells.ndim == 0:
        raise ValueError(f"labels is an array, not the one number {cells}")
    checked.no_nan(cells, True, "labels")
    # No cell needs its neighbours, so any shape is as good as one row.
    turn = _layout.slowest_first(cells)
    turned = cells.transpose(turn)
    numbers, count = _native.relabel(Image.of_any_shape(turned.reshape(1, turned.size), named, 1, SORTED))
    return numbers.reshape(turned.shape).transpose(turn), count
