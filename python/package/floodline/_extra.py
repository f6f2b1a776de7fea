"""The extra fields of a table, and its unit."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _arguments as checked
from . import _native
from ._arguments import Spacing
from ._image import Image

OF_ANY = ("axis_major_length", "axis_minor_length")
OF_FLAT = ("eccentricity", "orientation", "perimeter", "solidity")
NAMES = (*OF_ANY, *OF_FLAT, "std")
THERE_ARE = f"there are {' and '.join(OF_ANY)}; in 2-D, {', '.join(OF_FLAT)}; and with an intensity, std"
ALWAYS = "Every table has area, bbox, first and centroid, and with an intensity mean, min and max"


class Extra:
    """The keywords `extra` and `spacing` of one call, checked."""

    def __init__(
        self, names: Iterable[str] | None, spacing: Spacing, image: Image, intensity: NDArray[Any] | None
    ) -> None:
        if names is not None and not checked.is_list(names):
            raise TypeError(f'extra is a list of names, such as ["perimeter"], not {names!r}')
        self.names = () if names is None else tuple(map(str, names))
        self._sizes = checked.spacing(spacing, len(image.shape))
        self._image = image
        self._intensity = intensity
        for name in self.names:
            self._check(name)

    def _check(self, name: str) -> None:
        if name not in NAMES:
            raise ValueError(f"there is no extra field {name!r}; {THERE_ARE}. {ALWAYS}")
        if self.names.count(name) > 1:
            raise ValueError(f"extra names {name} twice")
        if name in OF_FLAT and len(self._image.shape) == 3:
            raise ValueError(f"a volume has no {name}; {THERE_ARE}")
        if name == "std" and self._intensity is None:
            raise ValueError(f"std needs an intensity; {THERE_ARE}")
        if name == "perimeter" and self._sizes and len(set(self._sizes)) > 1:
            raise ValueError(
                f"perimeter needs square cells, but the spacing is {tuple(self._sizes)}; the other fields take any"
                f" spacing: {', '.join(other for other in NAMES if other != name)}"
            )

    def table(self, row: np.dtype[np.void], by_value: bool) -> NDArray[np.void]:
        """That of `regions`, or `by_value` that of `measure`, with these fields filled in."""
        table, columns = _native.table_and_extra(
            self._image, by_value, row, self._intensity, list(self.names), self._sizes
        )
        for name, column in zip(self.names, columns, strict=True):
            table[name] = column
        return table

    def in_its_unit(self, table: NDArray[np.void]) -> NDArray[np.void]:
        """With a spacing, `area` and `centroid` are scaled in place, so only the table that is returned may be used."""
        if self._sizes is None:
            return table
        row = table.dtype
        fields = [(name, "f8" if name == "area" else row[name]) for name in row.names or ()]
        scaled = table.view(np.dtype(fields, align=True))
        scaled["area"] = table["area"] * math.prod(self._sizes)
        scaled["centroid"] *= self._sizes
        return scaled
