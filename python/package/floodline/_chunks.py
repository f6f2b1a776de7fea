"""The tasks that Dask runs. Each sees one chunk, or the faces of one chunk and its neighbours."""

import itertools
import zlib
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _arguments as checked
from . import _native, _objects, _regions
from ._arguments import Classes
from ._image import Image, read
from ._layout import Order, lent

# To a neighbouring chunk: -1, 0 or 1 along each axis.
Step = tuple[int, ...]
# Along how many axes at once a neighbour may lie one cell away.
REACH = {4: 1, 8: 2, 6: 1, 18: 2, 26: 3}


class Faces(NamedTuple):
    # For each axis, the labels at its two ends.
    ends: list[NDArray[Any]]
    # Each piece's class, if there are classes.
    values: NDArray[Any] | None


class Checksum(NamedTuple):
    """A chunk may come in another order of memory the second time, so the order is kept too."""

    order: Order
    value: int

    @staticmethod
    def of(values: NDArray[Any], order: Order) -> "Checksum":
        # In a type that Rust has, every byte has a meaning.
        cells = lent(values, order, checked.native(values.dtype))
        return Checksum(order, zlib.crc32(cells.ravel("K").view(np.uint8).data))


def steps(axes: int, connectivity: int) -> list[Step]:
    """One of every two that are opposite."""
    every = itertools.product((-1, 0, 1), repeat=axes)
    return [step for step in every if step > (0,) * axes and np.count_nonzero(step) <= REACH[connectivity]]


def as_declared(dtype: np.dtype[Any], chunk: NDArray[Any]) -> NDArray[Any]:
    """Dask never checks the dtype that an array claims, and our tables and classes are made in it."""
    cells = checked.loaded(chunk)
    if cells.dtype.newbyteorder("=") != dtype.newbyteorder("="):
        raise TypeError(
            f"the array says that its dtype is {dtype}, but a chunk of it is {cells.dtype}; declare the true one,"
            f' as with array.map_blocks(np.asanyarray, dtype="{cells.dtype}")'
        )
    return cells


def survey(
    connectivity: int, classes: Classes, dtype: np.dtype[Any], fields: list[str], chunk: NDArray[Any]
) -> tuple[tuple[dict[str, NDArray[Any]], Checksum], Faces]:
    """Some fields of the table of a chunk's pieces, its checksum, and its faces."""
    image = Image(read(as_declared(dtype, chunk)), connectivity, classes)
    table, labels = _native.survey(image, image.row_type())
    table, checksum = image.with_values(table), Checksum.of(image.array, image.order)
    pieces = {field: table[field].copy() for field in fields}
    ends = [labels.take([0, -1], axis).astype(np.min_scalar_type(len(table))) for axis in range(labels.ndim)]
    return (pieces, checksum), Faces(ends, pieces.get("value"))


def measure(dtypes: list[np.dtype[Any]], *chunks: NDArray[Any]) -> dict[str, NDArray[Any]]:
    """The fields of the table of a chunk of labels, and perhaps one of intensity."""
    labels, *more = map(as_declared, dtypes, chunks)
    intensity = more[0] if more else None
    # A netCDF variable gives a masked array even if it has every value.
    values = intensity if intensity is None or np.ma.is_masked(intensity) else np.ma.getdata(intensity)
    table = _objects.measure(labels, intensity=values)
    return {field: table[field] for field in table.dtype.names or ()}


def seams(connectivity: int, steps: list[Step], own: Faces, *others: Faces) -> list[NDArray[np.int64]]:
    """For each neighbour, a row for every piece of this chunk and piece of that one that join."""
    joins = []
    for step, other in zip(steps, others, strict=True):
        near, far = face(own, step), face(other, tuple(-by for by in step))
        pairs = _native.touching(near, far, REACH[connectivity] - int(np.count_nonzero(step))) - 1
        if own.values is not None and other.values is not None:
            pairs = pairs[own.values[pairs[:, 0]] == other.values[pairs[:, 1]]]
        pairs = pairs[np.lexsort(pairs.T)]
        joins.append(pairs[np.diff(pairs, axis=0, prepend=-1).any(axis=1)])
    return joins


def face(faces: Faces, step: Step) -> NDArray[np.int64]:
    """The labels that lie against the neighbour at `step`, as a 2-D array."""
    crossed = int(np.flatnonzero(step)[0])
    labels = faces.ends[crossed][tuple({-1: slice(1), 0: slice(None), 1: slice(-1, None)}[by] for by in step)]
    return np.ascontiguousarray(labels.squeeze(crossed) if labels.ndim == 3 else labels, np.int64)


def paint(
    connectivity: int, classes: Classes, keeps_values: bool, chunk: NDArray[Any], plan: NDArray[np.object_]
) -> NDArray[Any]:
    """Gives each cell the item of its label. With `keeps_values`, that says whether its value stays.

    The one element of `plan` is those items, and the checksum of the first pass if there are cells.
    """
    values, (items, checksum) = checked.plain(chunk), plan.item()
    if checksum is not None and checksum != Checksum.of(values, checksum.order):
        raise RuntimeError(
            "a chunk has changed since the first pass. If the answer is being written over the input, as by"
            " to_zarr(overwrite=True), Dask has erased the input: write to another store. Otherwise, store or"
            " persist an array that is random, or that changes in another way"
        )
    labels, _ = _regions.label(values, connectivity=connectivity, classes=classes)
    painted: NDArray[Any] = items.take(labels, mode="wrap")
    if not keeps_values:
        return painted
    cleaned = values.copy("K")
    cleaned[~painted] = 0
    return cleaned
