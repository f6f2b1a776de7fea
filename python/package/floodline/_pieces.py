"""The passes over a Dask array's chunks, and the adding up of what each has found."""

from __future__ import annotations

import itertools
import operator
import uuid
from collections.abc import Sequence
from functools import partial, reduce
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as checked
from . import _chunks, _layout, _native, _table
from ._arguments import Axes, Classes
from ._grid import Grid
from ._table import Columns

try:
    import dask.array as da
    from dask.delayed import Delayed, delayed
    from dask.highlevelgraph import HighLevelGraph
    from dask.utils import SerializableLock
except ImportError as error:
    raise ImportError('floodline.dask needs Dask: pip install "dask[array]"') from error

# No two threads may read netCDF at once, even from two variables.
_NETCDF = SerializableLock("floodline-netcdf")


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
    return da.from_array(mask, lock=_NETCDF) if type(mask).__module__.startswith("netCDF4") else da.asarray(mask)


class _Chunked:
    """Some `fields` of the *pieces* that every chunk has of some things, and each piece's thing."""

    count: int
    # For each thing, its first piece in index order.
    firsts: NDArray[np.intp]
    _things: NDArray[Any]

    def __init__(self, mask: ArrayLike) -> None:
        array = self.array = _in_chunks(mask)
        if np.isnan(array.shape).any():
            raise ValueError("the array's chunk sizes are unknown; call its compute_chunk_sizes() first")
        checked.numeric(np.empty(0, array.dtype), "a mask")
        # Along each axis, the chunks that have any cells.
        self._used = [np.flatnonzero(sides).tolist() for sides in array.chunks]
        self._indices = list(itertools.product(*self._used))

    def _collect(self, tables: Sequence[Columns], row: np.dtype[np.void], fields: Sequence[str]) -> NDArray[np.intp]:
        """Returns the pieces in the order of their first cells."""
        self._bounds, empty = np.cumsum([0] + [len(table["first"]) for table in tables]), np.zeros(0, row)
        self.fields = {
            field: np.concatenate([empty[field], *(table.pop(field) for table in tables)]) for field in fields
        }
        return np.lexsort((self.fields["first"] + self.origins()).T[::-1])

    def origins(self) -> NDArray[np.int64]:
        """For each piece, the first cell of its chunk."""
        starts = [np.cumsum([0, *sides])[used] for sides, used in zip(self.array.chunks, self._used, strict=True)]
        corners = np.array(list(itertools.product(*starts)), np.int64).reshape(-1, self.array.ndim)
        return corners.repeat(np.diff(self._bounds), axis=0)

    def merged(self, merge: np.ufunc, items: NDArray[Any]) -> NDArray[Any]:
        """From an item for each piece, one for each thing."""
        things, others = items[self.firsts], np.ones(len(items), bool)
        others[self.firsts] = False
        merge.at(things, self._things[others], items[others])
        return things

    def table(self, row: np.dtype[np.void], wraps: Sequence[bool] = ()) -> NDArray[np.void]:
        """A row for each thing, from a piece's fields of the same names."""
        pieces, origins, table = self.fields, self.origins(), np.zeros(self.count, row)
        for field in {"label", "value"} & set(pieces):
            table[field] = pieces[field][self.firsts]
        table["first"] = (pieces["first"] + origins)[self.firsts]
        table["area"] = self.merged(np.add, pieces["area"])
        starts, ends = np.hsplit(pieces["bbox"], 2)
        for axis in np.flatnonzero(wraps):
            spans = np.column_stack([self._things, *(at[:, axis] + origins[:, axis] for at in (starts, ends))])
            is_past = _native.past_the_seam(_layout.lent(spans, "C", np.uintp), self.count)
            origins[is_past[:, 0] != 0, axis] += self.array.shape[axis]
        table["bbox"] = np.hstack([self.merged(np.minimum, starts + origins), self.merged(np.maximum, ends + origins)])
        # The sums of the places are whole numbers, so rounding recovers them.
        areas, totals = pieces["area"][:, None].astype(float), table["area"][:, None].astype(float)
        places = self.merged(np.add, np.rint(pieces["centroid"] * areas) + origins * areas)
        table["centroid"] = places % (totals * self.array.shape) / totals
        if "mean" in pieces:
            with np.errstate(all="ignore"):
                table["mean"] = self.merged(np.add, pieces["mean"] * areas[:, 0]) / totals[:, 0]
                table["min"], table["max"] = (
                    self.merged(np.minimum, pieces["min"]),
                    self.merged(np.maximum, pieces["max"]),
                )
        return table


class Values(_Chunked):
    """The things are the nonzero values, in rising order."""

    def __init__(self, labels: ArrayLike, intensity: ArrayLike | None) -> None:
        super().__init__(labels)
        arrays = [self.array]
        checked.any_dimensions(self.array.shape)
        if intensity is not None:
            image = _in_chunks(intensity)
            checked.numeric(np.empty(0, image.dtype), "intensity")
            checked.same_shape("intensity", image.shape, self.array.shape, "image")
            arrays.append(image.rechunk(self.array.chunks))
        # Optimized one by one, the two would each compute what they share.
        chunks = [array.to_delayed(optimize_graph=False) for array in arrays]
        measure = delayed(partial(_chunks.measure, [array.dtype for array in arrays]))
        tables = delayed(list)([measure(*(each[at] for each in chunks)) for at in self._indices])
        self.row = _table.row_type(self.array.ndim, None, intensity is not None, self.array.dtype)
        by_first = self._collect(tables.compute(), self.row, self.row.names or ())
        values, firsts = np.unique(self.fields["label"][by_first], return_index=True)
        self.count, self.firsts, self._things = len(values), by_first[firsts], values.searchsorted(self.fields["label"])


class Regions(_Chunked):
    """The things are regions. Making it is the first pass."""

    def __init__(self, mask: ArrayLike, connectivity: int, classes: Classes, wrap: Axes, *fields: str) -> None:
        super().__init__(mask)
        array = self.array
        checked.dimensions(array.shape, connectivity)
        named = checked.classes(classes, array.dtype)
        self.has_classes, self._options = named is not False, (checked.connectivity(connectivity), named)
        self.wraps = checked.wrap(wrap, array.ndim) or [False] * array.ndim
        fields = ("first", *fields, *(["value"] if self.has_classes else []))
        surveys, seams = self._survey(list(fields))
        self._checksums = [checksum for _, checksum in surveys]
        by_first = self._collect([table for table, _ in surveys], _table.row_type(array.ndim, array.dtype), fields)
        pairs = (pairs + self._bounds[ends] for ends, pairs in seams)
        self._join(by_first, np.concatenate([np.zeros((0, 2), np.int64), *pairs]))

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
            beside = {step: places[at] for step in steps if (at := self._beside(place, step)) in places}
            ends += [[chunk, other] for other in beside.values()]
            key = reduce(operator.getitem, self._indices[chunk], keys)
            tasks[survey, chunk] = (partial(_chunks.survey, *self._options, self.array.dtype, fields), key)
            tasks[table, chunk] = (operator.itemgetter(0), (survey, chunk))
            tasks[faces, chunk] = (operator.itemgetter(1), (survey, chunk))
            tasks[seams, chunk] = (
                partial(_chunks.seams, connectivity, list(beside)),
                *((faces, each) for each in [chunk, *beside.values()]),
            )
        tasks[everything] = (tuple, [[(job, chunk) for chunk in places.values()] for job in [table, seams]])
        tables, joins = Delayed(everything, HighLevelGraph.from_collections(everything, tasks, [self.array])).compute()
        return tables, list(zip(ends, itertools.chain.from_iterable(joins), strict=True))

    def _beside(self, place: tuple[int, ...], step: _chunks.Step) -> tuple[int, ...]:
        along = zip(place, step, self._used, self.wraps, strict=True)
        return tuple((at + by) % len(used) if wraps else at + by for at, by, used, wraps in along)

    def _join(self, by_first: NDArray[np.intp], pairs: NDArray[np.int64]) -> None:
        ranks = np.empty(len(by_first), np.uint64)
        ranks[by_first] = np.arange(len(by_first))
        self.count, numbers = _native.number_pieces(len(ranks), ranks[pairs])
        numbers = numbers.reshape(-1).view(np.int64)
        self._things = numbers[ranks]
        # A region's first piece has a greater number than all before it.
        self.firsts = by_first[np.flatnonzero(np.diff(np.maximum.accumulate(numbers), prepend=-1))]

    def painted(self, items: NDArray[Any], background: int, keeps_values: bool = False) -> da.Array:
        """The second pass, which gives each cell the item of its region."""
        array, zero = self.array, np.array([background], items.dtype)
        plans = np.empty(array.numblocks, object)
        plans.fill((zero, None))
        of_chunks = np.split(items[self._things], self._bounds[1:-1])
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
