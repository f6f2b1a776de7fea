"""A mask or a class image, flat or a volume, as it is lent to the labeller."""

from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as checked
from . import _native
from ._arguments import Classes, Integers, Point
from ._grid import Grid


class Image:
    """The labeller reads unsigned integers and native floats, contiguous and aligned. Others are copied."""

    __slots__ = ("_array", "_codes", "_has_classes", "_lent")

    def __init__(self, mask: ArrayLike, connectivity: int, classes: Classes = False) -> None:
        array = self._array = checked.array(mask, connectivity)
        self._has_classes, named = checked.classes(classes, array.dtype)
        self._codes: NDArray[Any] | None = None
        if array.ndim == 3:
            is_fortran = array.flags.fnc or (not array.flags.forc and abs(array.strides[0]) < abs(array.strides[2]))
        else:
            is_fortran = False
            if array.flags.fnc and not self._has_classes:
                # Bits are turned many times more quickly than NumPy turns bytes.
                array = Grid(array)._packed.to_array()
        if self._has_classes and array.itemsize > 8:
            self._codes = np.append(array.dtype.type(0), np.unique(array[array != 0]))
            named = None if named is None else named[np.isin(named, self._codes)]
        values = np.asarray(self._readable(array), order="F" if is_fortran else "C")
        self._lent = _native.Image(
            values if values.flags.aligned else values.copy("K"),
            connectivity,
            self._has_classes,
            None if named is None else self._readable(named),
        )

    def _readable(self, array: NDArray[Any]) -> NDArray[Any]:
        """Values that are zero, and equal, just where these are."""
        if self._codes is not None:
            return np.where(array == 0, 0, np.searchsorted(self._codes[1:], array) + 1).astype(np.uint64)
        if array.dtype.kind == "f":
            if array.itemsize > 8:
                return np.not_equal(array, 0).view(np.uint8)
            return array.astype(np.float64 if array.itemsize == 8 else np.float32, copy=False)
        values = array.view(checked.UNSIGNED[array.itemsize])
        # Any byte but 0 is True.
        is_odd = self._has_classes and array.dtype.kind == "b" and values.max(initial=0) > 1
        return np.minimum(values, 1) if is_odd else values

    def _restored(self, cleaned: NDArray[Any]) -> NDArray[Any]:
        dtype = self._array.dtype
        if not self._has_classes:
            return cleaned
        if self._codes is not None:
            return np.take(self._codes, cleaned.astype(np.intp), out=np.empty_like(cleaned, dtype))
        return cleaned.astype(dtype, copy=False) if dtype.kind == "f" else cleaned.view(dtype)

    def fill(self, start: Point) -> NDArray[np.bool_]:
        return self._lent.fill(checked.point(start, self._array.shape, "the start"))

    def label(self) -> tuple[Integers, int]:
        return self._lent.label()

    def regions(self) -> NDArray[np.void]:
        row = checked.region_type(self._array.ndim, self._array.dtype if self._has_classes else None)
        table = self._lent.regions(row.itemsize // 8).reshape(-1).view(row)
        if self._has_classes:
            table["value"] = self._array[tuple(table["first"].T)]
        return table

    def fill_holes(self) -> NDArray[Any]:
        return self._restored(self._lent.fill_holes())

    def remove_small(self, min_area: SupportsIndex) -> NDArray[Any]:
        return self._restored(self._lent.remove_small(checked.count(min_area, "min_area")))

    def keep_largest(self, n: SupportsIndex) -> NDArray[Any]:
        return self._restored(self._lent.keep_largest(checked.count(n, "n")))
