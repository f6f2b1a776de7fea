"""The table of regions, as a structured array or as columns."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

Columns = dict[str, NDArray[Any]]
INTENSITIES = ("mean", "min", "max")


@functools.cache
def row_type(
    axes: int,
    value: np.dtype[Any] | None = None,
    has_intensity: bool = False,
    label: np.dtype[Any] | None = None,
    extra: tuple[str, ...] = (),
) -> np.dtype[np.void]:
    """The Rust side finds each field by its name."""
    fields: list[Any] = [("area", "i8"), ("bbox", "i8", 2 * axes), ("first", "i8", axes), ("centroid", "f8", axes)]
    floats = (*INTENSITIES, *extra) if has_intensity else extra
    if value is None and label is None and not floats:
        return np.dtype(fields)
    fields = [field for field in [("label", label), *fields, ("value", value)] if field[1] is not None]
    return np.dtype(fields + [(name, "f8") for name in floats], align=True)


def columns_of(table: NDArray[np.void], has_labels: bool = True) -> Columns:
    """Each column is contiguous and in the machine's byte order, as data frames want."""
    columns = {"label": np.arange(1, len(table) + 1, dtype=np.int64)} if has_labels else {}
    for name in table.dtype.names or ():
        field = table[name]
        parts = {name: field} if field.ndim == 1 else {f"{name}-{axis}": part for axis, part in enumerate(field.T)}
        columns |= {key: part.astype(part.dtype.newbyteorder("=")) for key, part in parts.items()}
    return columns
