"""A mask or a class image, flat or a volume, as it is lent to the library."""

from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as checked
from . import _flood, _native, _points, _table
from ._arguments import Axes, Classes, Size
from ._grid import Grid


class Image:
    """The library reads unsigned integers and native floats, contiguous and aligned. Others are copied."""

    __slots__ = ("_array", "_codes", "_has_classes", "_is_fortran", "_lent")

    def __init__(
        self, array: NDArray[Any], connectivity: int, classes: Classes = False, workers: SupportsIndex = 1
    ) -> None:
        """`array` has been checked. It is lent in its own order if it is a volume, and else in C order."""
        self._array = array
        self._has_classes, named = checked.classes(classes, array.dtype)
        self._codes: NDArray[Any] | None = None
        self._is_fortran = array.ndim == 3 and checked.is_fortran(array)
        if array.ndim == 2 and array.flags.fnc and not self._has_classes:
            # Bits are turned many times more quickly than NumPy turns bytes.
            array = Grid(array)._packed.to_array()
        if self._has_classes and array.itemsize > 8:
            self._codes = np.append(array.dtype.type(0), np.unique(array[array != 0]))
            named = None if named is None else named[np.isin(named, self._codes)]
        self._lent = _native.Image(
            checked.lent(self._readable(array), self._is_fortran),
            connectivity,
            self._has_classes,
            None if named is None else self._readable(named),
            checked.workers(workers),
        )

    def _readable(self, array: NDArray[Any]) -> NDArray[Any]:
        """Values that are zero, and equal, just where these are."""
        if self._codes is not None:
            return np.where(array == 0, 0, np.searchsorted(self._codes[1:], array) + 1).astype(np.uint64)
        values = readable(array)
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

    def labels(self, wrap: Axes = ()) -> _native.LabelImage:
        return self._lent.labels(checked.wrap(wrap, self._array.ndim))

    def label(self, wrap: Axes, out: NDArray[Any] | None) -> tuple[Any, int]:
        if out is None:
            labels = self.labels(wrap)
            return labels.to_array(), labels.count()
        self._check_out(out)
        labels, cells = self.labels(wrap), np.asarray(out)
        if labels.count() > np.iinfo(out.dtype).max:
            raise OverflowError(f"there are {labels.count()} regions, which is more than out's {out.dtype} can number")
        is_in_order = cells.flags.f_contiguous if self._is_fortran else cells.flags.c_contiguous
        if is_in_order and cells.flags.aligned and cells.dtype.isnative:
            labels.write(cells.view(checked.UNSIGNED[cells.itemsize]))
        else:
            cells[...] = labels.to_array()
        return out, labels.count()

    def _check_out(self, out: NDArray[Any]) -> None:
        if not isinstance(out, np.ndarray) or out.dtype.kind not in "iu":
            raise TypeError(f"out must be a NumPy array of integers, not {getattr(out, 'dtype', type(out).__name__)}")
        if out.shape != self._array.shape:
            raise ValueError(f"out must have the mask's shape {self._array.shape}, not {out.shape}")
        if not out.flags.writeable:
            raise ValueError("out is read-only")

    def regions(self, labels: _native.LabelImage, intensity: ArrayLike | None = None) -> NDArray[np.void]:
        array = self._array
        row = _table.row_type(array.ndim, array.dtype if self._has_classes else None, intensity is not None)
        table = labels.regions(row.itemsize // 8).reshape(-1).view(row)
        if self._has_classes:
            table["value"] = array[tuple(table["first"].T)]
        if intensity is not None:
            _table.set_intensities(
                table, labels.intensities(checked.intensity(intensity, array.shape, self._is_fortran))
            )
        return table

    def fill_holes(self, max_area: Size | None) -> NDArray[Any]:
        return self._restored(self._lent.fill_holes(checked.max_area(max_area)))

    def clear_border(self) -> NDArray[Any]:
        return self._restored(self._lent.clear_border())

    def remove_small(self, min_area: Size) -> NDArray[Any]:
        return self._restored(self._lent.remove_small(checked.min_area(min_area)))

    def keep_largest(self, n: SupportsIndex) -> NDArray[Any]:
        return self._restored(self._lent.keep_largest(checked.count(n, "n")))


def readable(array: NDArray[Any]) -> NDArray[Any]:
    """Values of a type that is lent, which are zero just where these are."""
    if array.dtype.kind != "f":
        return array.view(checked.UNSIGNED[array.itemsize])
    return (
        np.not_equal(array, 0).view(np.uint8)
        if array.itemsize > 8
        else array.astype(checked.native(array.dtype), copy=False)
    )


def fill(array: NDArray[Any], start: _points.Starts, connectivity: int) -> NDArray[np.bool_]:
    starts, is_fortran = _points.starts(start, array.shape), checked.is_fortran(array)
    lent = _native.Image(checked.lent(readable(array), is_fortran), connectivity, False, None, 1)
    is_mask = starts.dtype.kind == "b"
    reached = lent.fill_from_mask(checked.lent(starts.view(np.uint8), is_fortran)) if is_mask else lent.fill(starts)
    return _flood.to_array(reached, array.shape)
