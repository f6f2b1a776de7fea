"""Labels, measures and cleans a Dask array, which may be far larger than memory.

Each answer equals that of the function of the same name in `floodline`, however the array is
chunked. A call makes one pass over the chunks. An array comes back lazy, with the input's chunks,
and makes a second pass when it is computed, so an input that has changed by then is an error.
"""

from __future__ import annotations

import itertools
import operator
import uuid
from collections.abc import Sequence
from functools import partial, reduce
from typing import Any, Literal, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as checked
from . import _chunks, _native, _table
from ._arguments import Classes, Size
from ._grid import Grid
from ._table import Columns

try:
    import dask.array as da
    from dask.delayed import Delayed
    from dask.highlevelgraph import HighLevelGraph
except ImportError as error:
    raise ImportError('floodline.dask needs Dask: pip install "dask[array]"') from error

__all__ = ["keep_largest", "label", "regions", "remove_small"]


def label(mask: ArrayLike, *, connectivity: int = 4, classes: Classes = False) -> tuple[da.Array, int]:
    """`(labels, count)`, as `floodline.label` gives them. The labels are lazy."""
    found = _Pieces(mask, connectivity, classes)
    labels = np.arange(1, found.count + 1, dtype=np.int32 if found.count < 2**31 else np.int64)
    return found.painted(labels, 0), found.count


@overload
def regions(
    mask: ArrayLike, *, connectivity: int = 4, classes: Classes = False, columns: Literal[False] = False
) -> NDArray[np.void]: ...
@overload
def regions(mask: ArrayLike, *, connectivity: int = 4, classes: Classes = False, columns: Literal[True]) -> Columns: ...
def regions(
    mask: ArrayLike, *, connectivity: int = 4, classes: Classes = False, columns: bool = False
) -> NDArray[np.void] | Columns:
    """The table of `floodline.regions`, in memory."""
    found = _Pieces(mask, connectivity, classes, "area", "bbox", "centroid")
    axes, pieces, origins = found.array.ndim, found.fields, found.origins()
    table = np.zeros(found.count, _table.row_type(axes, found.array.dtype if found.has_classes else None))
    table["area"] = found.merged(np.add, pieces["area"])
    table["bbox"][:, :axes] = found.merged(np.minimum, pieces["bbox"][:, :axes] + origins)
    table["bbox"][:, axes:] = found.merged(np.maximum, pieces["bbox"][:, axes:] + origins)
    table["first"] = (pieces["first"] + origins)[found.firsts]
    # The sums of the places are whole numbers, so rounding recovers them.
    areas = pieces["area"][:, None].astype(float)
    table["centroid"] = (
        found.merged(np.add, np.rint(pieces["centroid"] * areas) + origins * areas) / table["area"][:, None]
    )
    if found.has_classes:
        table["value"] = pieces["value"][found.firsts]
    return _table.columns_of(table) if columns else table


def remove_small(mask: ArrayLike, min_area: Size, *, connectivity: int = 4, classes: Classes = False) -> da.Array:
    """The answer of `floodline.remove_small`, lazy."""
    least = checked.min_area(min_area)
    found = _Pieces(mask, connectivity, classes, "area")
    return found.cleaned(found.merged(np.add, found.fields["area"]) >= min(least, 2**63 - 1))


def keep_largest(mask: ArrayLike, n: SupportsIndex = 1, *, connectivity: int = 4, classes: Classes = False) -> da.Array:
    """The answer of `floodline.keep_largest`, lazy."""
    most = checked.count(n, "n")
    found = _Pieces(mask, connectivity, classes, "area")
    values = found.fields["value"][found.firsts] if found.has_classes else np.empty(0)
    areas, kept = found.merged(np.add, found.fields["area"]), np.zeros(found.count, bool)
    _native.largest(most, areas.astype(np.uint64), np.unique(values, return_inverse=True)[1].astype(np.uint64), kept)
    return found.cleaned(kept)


class _Uncopied:
    """Hides that an array is NumPy's. Dask would copy all of it, even from a memmap."""

    def __init__(self, array: NDArray[Any]) -> None:
        self._array, self.shape, self.dtype, self.ndim = array, array.shape, array.dtype, array.ndim

    def __getitem__(self, index: tuple[slice, ...]) -> NDArray[Any]:
        return self._array[index]


def _in_chunks(mask: Any) -> da.Array:  # noqa: ANN401
    if isinstance(mask, Grid) or (isinstance(mask, Sequence) and not all(isinstance(part, da.Array) for part in mask)):
        mask = checked.loaded(mask)
    if isinstance(mask, np.ndarray) and mask.size and mask.dtype.kind in "biuf":
        return da.from_array(_Uncopied(mask), "16MiB", name=False, meta=np.empty((0,) * mask.ndim, mask.dtype))
    # Threads may not read netCDF at once.
    return da.from_array(mask, lock=True) if type(mask).__module__.startswith("netCDF4") else da.asarray(mask)


class _Pieces:
    """The first pass: some `fields` of the pieces of regions in every chunk, and each piece's region."""

    def __init__(self, mask: ArrayLike, connectivity: int, classes: Classes, *fields: str) -> None:
        array = self.array = _in_chunks(mask)
        if np.isnan(array.shape).any():
            raise ValueError("the array's chunk sizes are unknown; call its compute_chunk_sizes() first")
        checked.numeric(np.empty(0, array.dtype), "a mask")
        checked.dimensions(array.shape, connectivity)
        named = checked.classes(classes, array.dtype)
        self.has_classes, self._options = named is not False, (connectivity, named)
        # Along each axis, the chunks that have any cells.
        self._used = [np.flatnonzero(sides).tolist() for sides in array.chunks]
        self._indices = list(itertools.product(*self._used))
        fields = ("first", *fields, *(["value"] if self.has_classes else []))
        surveys, seams = self._survey(list(fields))
        tables, self._checksums = [table for table, _ in surveys], [checksum for _, checksum in surveys]
        self._bounds = np.cumsum([0] + [len(table["first"]) for table in tables])
        empty = np.zeros(0, _table.row_type(array.ndim, array.dtype))
        self.fields = {
            field: np.concatenate([empty[field], *(table.pop(field) for table in tables)]) for field in fields
        }
        self._join(np.concatenate([np.zeros((0, 2), np.int64), *(pairs + self._bounds[ends] for ends, pairs in seams)]))

    def _survey(
        self, fields: list[str]
    ) -> tuple[list[tuple[Columns, _chunks.Checksum]], list[tuple[list[int], NDArray[np.int64]]]]:
        """Each chunk's table and checksum, and for each seam its two chunks and their pieces that join."""
        token, connectivity, keys = uuid.uuid4().hex, self._options[0], self.array.__dask_keys__()
        survey, table, faces, seams, everything = (
            f"floodline-{job}-{token}" for job in ["survey", "table", "faces", "seams", "all"]
        )
        places = {place: chunk for chunk, place in enumerate(np.ndindex(*map(len, self._used)))}
        steps, ends, tasks = _chunks.steps(self.array.ndim, connectivity), [], dict[Any, Any]()
        for place, chunk in places.items():
            beside = {step: places[at] for step in steps if (at := tuple(map(operator.add, place, step))) in places}
            ends += [[chunk, other] for other in beside.values()]
            key = reduce(operator.getitem, self._indices[chunk], keys)
            tasks[survey, chunk] = (partial(_chunks.survey, *self._options, fields), key)
            tasks[table, chunk] = (operator.itemgetter(0), (survey, chunk))
            tasks[faces, chunk] = (operator.itemgetter(1), (survey, chunk))
            tasks[seams, chunk] = (
                partial(_chunks.seams, connectivity, list(beside)),
                *((faces, each) for each in [chunk, *beside.values()]),
            )
        tasks[everything] = (tuple, [[(job, chunk) for chunk in places.values()] for job in [table, seams]])
        tables, joins = Delayed(everything, HighLevelGraph.from_collections(everything, tasks, [self.array])).compute()
        return tables, list(zip(ends, itertools.chain.from_iterable(joins), strict=True))

    def _join(self, pairs: NDArray[np.int64]) -> None:
        by_first = np.lexsort((self.fields["first"] + self.origins()).T[::-1])
        ranks = np.empty(len(by_first), np.uint64)
        ranks[by_first] = np.arange(len(by_first))
        self.count, numbers = _native.number_pieces(len(ranks), ranks[pairs])
        numbers = numbers.reshape(-1).view(np.int64)
        self._regions = numbers[ranks]
        # A region's first piece has a greater number than all before it.
        self.firsts = by_first[np.flatnonzero(np.diff(np.maximum.accumulate(numbers), prepend=-1))]

    def origins(self) -> NDArray[np.int64]:
        """For each piece, the first cell of its chunk."""
        starts = [np.cumsum([0, *sides])[used] for sides, used in zip(self.array.chunks, self._used, strict=True)]
        corners = np.array(list(itertools.product(*starts)), np.int64).reshape(-1, self.array.ndim)
        return corners.repeat(np.diff(self._bounds), axis=0)

    def merged(self, merge: np.ufunc, items: NDArray[Any]) -> NDArray[Any]:
        """From an item for each piece, one for each region."""
        regions, others = items[self.firsts], np.ones(len(items), bool)
        others[self.firsts] = False
        merge.at(regions, self._regions[others], items[others])
        return regions

    def painted(self, items: NDArray[Any], background: int, keeps_values: bool = False) -> da.Array:
        """The second pass, which gives each cell the item of its region."""
        array, zero = self.array, np.array([background], items.dtype)
        plans = np.empty(array.numblocks, object)
        plans.fill((zero, None))
        of_chunks = np.split(items[self._regions], self._bounds[1:-1])
        for index, own, checksum in zip(self._indices, of_chunks, self._checksums, strict=False):
            plans[index] = (np.append(zero, own), checksum)
        meta = np.empty((0,) * array.ndim, array.dtype if keeps_values else items.dtype)
        return da.map_blocks(
            partial(_chunks.paint, *self._options, keeps_values),
            array,
            da.from_array(plans, 1, name=False),
            name=f"floodline-paint-{uuid.uuid4().hex}",
            chunks=array.chunks,
            dtype=meta.dtype,
            meta=meta,
        )

    def cleaned(self, kept: NDArray[np.bool_]) -> da.Array:
        return self.painted(kept, self.has_classes, self.has_classes)
