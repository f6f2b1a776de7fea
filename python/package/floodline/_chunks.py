"""The tasks that Dask runs. Each sees one chunk, or the faces of one chunk and its neighbours."""

import itertools
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _arguments as checked
from . import _native
from ._arguments import Classes
from ._image import Image

# To a neighbouring chunk: -1, 0 or 1 along each axis.
Step = tuple[int, ...]
# Along how many axes at once a neighbour may lie one cell away.
REACH = {4: 1, 8: 2, 6: 1, 18: 2, 26: 3}


class Faces(NamedTuple):
    # For each axis, the labels at its two ends.
    ends: list[NDArray[Any]]
    # Each piece's class, if there are classes.
    values: NDArray[Any] | None


def steps(axes: int, connectivity: int) -> list[Step]:
    """One of every two that are opposite."""
    every = itertools.product((-1, 0, 1), repeat=axes)
    return [step for step in every if step > (0,) * axes and np.count_nonzero(step) <= REACH[connectivity]]


def survey(
    connectivity: int, classes: Classes, fields: list[str], chunk: NDArray[Any]
) -> tuple[dict[str, NDArray[Any]], Faces]:
    """Some fields of the table of a chunk's pieces, and its faces."""
    image = Image(checked.array(chunk, connectivity), connectivity, classes)
    found = image.labels()
    table, labels = image.regions(found), found.to_array()
    pieces = {field: table[field].copy() for field in fields}
    ends = [labels.take([0, -1], axis).astype(np.min_scalar_type(len(table))) for axis in range(labels.ndim)]
    return pieces, Faces(ends, pieces.get("value"))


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
    """The labels that lie against the neighbour at `step`, as a flat array."""
    crossed = int(np.flatnonzero(step)[0])
    labels = faces.ends[crossed][tuple({-1: slice(1), 0: slice(None), 1: slice(-1, None)}[by] for by in step)]
    return np.ascontiguousarray(labels.squeeze(crossed) if labels.ndim == 3 else labels, np.int64)


def paint(
    connectivity: int, classes: Classes, keeps_values: bool, items: NDArray[Any], chunk: NDArray[Any]
) -> NDArray[Any]:
    """Gives each cell the item of its label. With `keeps_values`, that says whether its value stays."""
    values = checked.array(chunk, connectivity)
    labels, count = Image(values, connectivity, classes).label((), None)
    if count + 1 != len(items):
        raise RuntimeError(
            "a chunk has changed since the first pass; the array must be the same each time it is computed"
        )
    painted: NDArray[Any] = items.take(labels, mode="wrap")
    if not keeps_values:
        return painted
    cleaned = values.copy("K")
    cleaned[~painted] = 0
    return cleaned
