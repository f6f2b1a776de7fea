"""Peaks, the watershed, and the calls on labels that people already have."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any, Literal, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as checked
from . import _layout, _long_doubles, _native, _table
from ._arguments import UNSIGNED, Integers, Spacing
from ._extra import Extra
from ._image import GREYS, SORTED, Image, read
from ._table import Columns


def peaks(
    image: ArrayLike,
    *,
    mask: ArrayLike | None = None,
    connectivity: int = 4,
    prominence: float = 0,
    radius: float = 0,
    spacing: Spacing = None,
) -> tuple[Integers, int]:
    """`(markers, count)`, as `label` gives them, with a marker on each peak of an image of heights.

    One cell is *above* another if it is higher, or as high and earlier in index order. A cell inside the
    `mask` is a peak unless a cell above it, in the same region of the mask, can be reached from it without
    going more than `prominence` below it, or lies within `radius` of it. So every region has at least one.
    A marker is its peak, and the equal cells that are joined to it. `radius` and `spacing` are as for `dilate`.

    >>> peaks([[5, 4, 5, 0, 3, 3, 1]])[0].tolist()
    [[1, 0, 2, 0, 3, 3, 0]]
    >>> peaks([[5, 4, 5, 0, 3, 3, 1]], prominence=1)[0].tolist()
    [[1, 0, 0, 0, 2, 2, 0]]
    """
    heights, inside = _terrain(image, mask, connectivity)
    depth = checked.tolerance(prominence, heights.array.dtype, "the prominence")
    if _long_doubles.is_long(heights.array) and 0 < depth < math.inf:
        shown = heights.array if inside is None else np.where(inside.array, heights.array, 0)
        heights = Image(_long_doubles.narrowed(shown), connectivity, reading=GREYS, order=heights.order)
    sizes = checked.spacing(spacing, len(heights.shape))
    return _native.peaks(heights, inside, depth, checked.radius(radius), sizes)


def _terrain(image: ArrayLike, mask: ArrayLike | None, connectivity: int) -> tuple[Image, Image | None]:
    """The heights, and the mask without their masked cells. Both lie as the answer will."""
    image = checked.loaded(image)
    values = checked.numeric(image, "an image")
    order = _layout.order_of_answers(values)
    heights = Image(values, connectivity, reading=GREYS, order=order, name="image")
    inside = None if mask is None else checked.numeric(mask, "a mask")
    if inside is not None:
        checked.same_shape("mask", inside.shape, values.shape, "image")
    if checked.is_masked(image):
        is_shown = ~np.ma.getmaskarray(image)
        inside = is_shown if inside is None else np.where(is_shown, inside, False)
    return heights, None if inside is None else Image(inside, connectivity, order=order)


def watershed(
    image: ArrayLike, markers: ArrayLike, *, mask: ArrayLike | None = None, connectivity: int = 4
) -> NDArray[Any]:
    """Each cell's marker, in the dtype of `markers`, or 0 where none reaches it.

    The nonzero `markers`, integers or floats, flood the `image` of heights together, lowest ground
    first, and stay inside the `mask`. Heights are compared exactly, and of equal ones the cell that
    was reached first goes on first. To split objects that touch, flood their negated
    `distance_transform` from its `peaks`. An object with no marker is lost.

    >>> watershed([[0, 1, 2, 3, 9, 4]], [[5, 0, 0, 0, 0, 7]]).tolist()
    [[5, 5, 5, 5, 5, 7]]
    """
    heights, inside = _terrain(image, mask, connectivity)

    numbers = checked.numeric(markers, "markers")
    if numbers.dtype.kind == "b":
        raise TypeError("markers are numbers, not bools; label(seeds)[0] numbers those of a mask")
    checked.same_shape("markers", numbers.shape, heights.shape, "image")
    seeds = Image(numbers, connectivity, classes=True, order=heights.order, name="markers")

    # The Rust side copies each marker's bits. Adding 0 clears those of -0.
    codes = seeds.cells + 0 if numbers.dtype.kind == "f" else seeds.cells
    basins = _native.watershed(heights, codes.view(UNSIGNED[codes.itemsize]), inside)
    return seeds.restored(basins.view(codes.dtype))


@overload
def measure(
    labels: ArrayLike,
    *,
    intensity: ArrayLike | None = None,
    extra: Iterable[str] | None = None,
    spacing: Spacing = None,
    columns: Literal[False] = False,
    workers: SupportsIndex = 1,
) -> NDArray[np.void]: ...
@overload
def measure(
    labels: ArrayLike,
    *,
    intensity: ArrayLike | None = None,
    extra: Iterable[str] | None = None,
    spacing: Spacing = None,
    columns: Literal[True],
    workers: SupportsIndex = 1,
) -> Columns: ...
def measure(
    labels: ArrayLike,
    *,
    intensity: ArrayLike | None = None,
    extra: Iterable[str] | None = None,
    spacing: Spacing = None,
    columns: bool = False,
    workers: SupportsIndex = 1,
) -> NDArray[np.void] | Columns:
    """A structured array with a row for each nonzero value, in rising order, however its cells lie.

    `label` is the value, and the other fields, `extra` and `spacing` are those of `regions`. A 3-D
    array is a volume. It does not wrap; `regions` does.

    >>> table = measure([[70, 0, -3, 70]])
    >>> table["label"].tolist(), table["area"].tolist()
    ([-3, 70], [1, 2])
    """
    image = Image.of_any_shape(read(labels, True), True, workers, SORTED)
    values = None if intensity is None else image.like_an_answer(checked.intensity(intensity, image.shape, "image"))
    more = Extra(extra, spacing, image, values)
    row = _table.row_type(len(image.shape), None, values is not None, image.array.dtype, more.names)
    table = more.table(row, by_value=True) if more.names else _native.measure(image, row, values)
    table = more.in_its_unit(image.with_values(table, "label"))
    return _table.columns_of(table) if columns else table


@overload
def contacts(
    labels: ArrayLike, *, connectivity: int = 4, intensity: ArrayLike | None = None, columns: Literal[False] = False
) -> NDArray[np.void]: ...
@overload
def contacts(
    labels: ArrayLike, *, connectivity: int = 4, intensity: ArrayLike | None = None, columns: Literal[True]
) -> Columns: ...
def contacts(
    labels: ArrayLike, *, connectivity: int = 4, intensity: ArrayLike | None = None, columns: bool = False
) -> NDArray[np.void] | Columns:
    """A structured array with a row for each two different nonzero values that touch, in rising order.

    `a` is the lower value and `b` the greater. `count` is how many pairs of neighbouring cells there are
    between them. With `intensity`, `mean` is its mean over both cells of each such pair. With `columns`,
    the table is a dict of 1-D arrays.

    >>> contacts([[7, 5, 0], [7, 5, 9]]).tolist()
    [(5, 7, 2), (5, 9, 1)]
    """
    image = Image(read(labels, True), connectivity, True, reading=SORTED, name="labels")
    values = None if intensity is None else image.like_an_answer(checked.intensity(intensity, image.shape, "image"))
    pairs, counts, means = _native.contacts(image, values)
    fields = dict(zip("ab", image.restored(pairs).T, strict=True), count=counts[:, 0].view(np.int64))
    if values is not None:
        fields["mean"] = means[:, 0]
    table = np.zeros(len(pairs), np.dtype([(name, field.dtype) for name, field in fields.items()], align=True))
    for name, field in fields.items():
        table[name] = field
    return _table.columns_of(table, has_labels=False) if columns else table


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
