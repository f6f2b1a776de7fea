"""Labels, measures and cleans a Dask array, which may be far larger than memory.

Each answer equals that of the function of the same name in `floodline`, however the array is
chunked, but for the rounding of a `mean`. A call makes one pass over the chunks. An array comes back
lazy, with the input's chunks, and makes a second pass when it is computed, so an input that has
changed by then is an error.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as checked
from . import _native, _table
from ._arguments import Axes, Classes, Size
from ._pieces import Regions, Values
from ._table import Columns

if TYPE_CHECKING:
    import dask.array as da

__all__ = ["keep_largest", "label", "measure", "regions", "remove_small"]


def label(mask: ArrayLike, *, connectivity: int = 4, classes: Classes = False, wrap: Axes = ()) -> tuple[da.Array, int]:
    """`(labels, count)`, as `floodline.label` gives them. The labels are lazy."""
    found = Regions(mask, connectivity, classes, wrap)
    labels = np.arange(1, found.count + 1, dtype=np.int32 if found.count < 2**31 else np.int64)
    return found.painted(labels, 0), found.count


@overload
def regions(
    mask: ArrayLike,
    *,
    connectivity: int = 4,
    classes: Classes = False,
    wrap: Axes = (),
    columns: Literal[False] = False,
) -> NDArray[np.void]: ...
@overload
def regions(
    mask: ArrayLike, *, connectivity: int = 4, classes: Classes = False, wrap: Axes = (), columns: Literal[True]
) -> Columns: ...
def regions(
    mask: ArrayLike, *, connectivity: int = 4, classes: Classes = False, wrap: Axes = (), columns: bool = False
) -> NDArray[np.void] | Columns:
    """The table of `floodline.regions`, in memory."""
    found = Regions(mask, connectivity, classes, wrap, "area", "bbox", "centroid")
    table = found.table(
        _table.row_type(found.array.ndim, found.array.dtype if found.has_classes else None), found.wraps
    )
    return _table.columns_of(table) if columns else table


@overload
def measure(
    labels: ArrayLike, *, intensity: ArrayLike | None = None, columns: Literal[False] = False
) -> NDArray[np.void]: ...
@overload
def measure(labels: ArrayLike, *, intensity: ArrayLike | None = None, columns: Literal[True]) -> Columns: ...
def measure(
    labels: ArrayLike, *, intensity: ArrayLike | None = None, columns: bool = False
) -> NDArray[np.void] | Columns:
    """The table of `floodline.measure`, in memory. A `mean` may differ from that by rounding."""
    found = Values(labels, intensity)
    table = found.table(found.row)
    return _table.columns_of(table) if columns else table


def remove_small(
    mask: ArrayLike, min_area: Size, *, connectivity: int = 4, classes: Classes = False, wrap: Axes = ()
) -> da.Array:
    """The answer of `floodline.remove_small`, lazy."""
    least = checked.min_area(min_area)
    found = Regions(mask, connectivity, classes, wrap, "area")
    return found.cleaned(found.merged(np.add, found.fields["area"]) >= min(least, 2**63 - 1))


def keep_largest(
    mask: ArrayLike, n: SupportsIndex = 1, *, connectivity: int = 4, classes: Classes = False, wrap: Axes = ()
) -> da.Array:
    """The answer of `floodline.keep_largest`, lazy."""
    most = checked.count(n, "n")
    found = Regions(mask, connectivity, classes, wrap, "area")
    values = found.fields["value"][found.firsts] if found.has_classes else np.empty(0)
    areas, kept = found.merged(np.add, found.fields["area"]), np.zeros(found.count, bool)
    _native.largest(most, areas.astype(np.uint64), np.unique(values, return_inverse=True)[1].astype(np.uint64), kept)
    return found.cleaned(kept)
