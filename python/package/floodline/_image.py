"""A mask or a class image as every call lends it to the Rust side, and how its answers lie."""

from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as checked
from . import _native, _table
from ._arguments import AXES, UNSIGNED, Classes
from ._native import MAX_CELLS

READ = {*UNSIGNED.values(), np.dtype(np.float32), np.dtype(np.float64)}
UINT8 = UNSIGNED[1]
BYTES = {np.dtype(bool), UINT8}


class Image:
    """The Rust side reads a `_native.Grid`, or an array of a type in `READ`, contiguous and aligned.

    Any other array is copied. A 2-D class image is lent in C order, and the rest in their own.
    """

    __slots__ = ("_keeps_order", "_ranked", "array", "has_classes", "is_fortran", "lent", "shape")

    def __init__(
        self,
        mask: ArrayLike,
        connectivity: int = 4,
        classes: Classes = False,
        workers: SupportsIndex = 1,
        is_flat: bool = False,
        keeps_order: bool = False,
    ) -> None:
        """`is_flat` is for a call that takes no volume. If it `keeps_order`, classes are lent with their signs."""
        self.has_classes = self.is_fortran = False
        # The checks below take longer than a small call does. Most masks plainly pass them all.
        is_usual = classes is False and not is_flat and type(connectivity) is type(workers) is int and workers == 1
        if is_usual and type(mask) is np.ndarray and mask.dtype in BYTES and mask.flags.c_contiguous:  # noqa: SIM102
            if AXES.get(connectivity) == mask.ndim and mask.size <= MAX_CELLS:
                values = mask if mask.dtype is UINT8 else mask.view(UINT8)
                self.array, self.shape = mask, mask.shape
                self.lent: tuple[Any, ...] = values, connectivity, False, 1
                return
        array: Any = getattr(mask, "_packed", None)
        if type(array) is not _native.Grid or classes is not False:
            array = checked.numeric(mask, "a mask")
        self.array, self.shape, self._keeps_order = array, array.shape, keeps_order
        checked.dimensions(self.shape, connectivity, is_flat)
        named: bool | NDArray[Any] = False
        if type(array) is np.ndarray:
            checked.cells(array, classes is not False)
            named = checked.classes(classes, array.dtype)
            self.has_classes = named is not False
            self.is_fortran = checked.is_fortran(array) and not (self.has_classes and array.ndim == 2)
            array, named = self._classes(array, named) if self.has_classes else (self._mask(array), named)
        self.lent = array, checked.connectivity(connectivity), named, checked.workers(workers)

    @staticmethod
    def of_any_shape(mask: ArrayLike, classes: Classes, workers: SupportsIndex, keeps_order: bool = False) -> "Image":
        """For a call that has no connectivity to say whether it is a volume."""
        cells = checked.array_or_grid(mask)
        checked.any_dimensions(cells.shape)
        return Image(cells, 4 if len(cells.shape) == 2 else 6, classes, workers, keeps_order=keeps_order)

    @property
    def answers_in_fortran_order(self) -> bool:
        return self.is_fortran and len(self.shape) == 3

    def _mask(self, array: NDArray[Any]) -> NDArray[Any]:
        values, flags = _unsigned(array), array.flags
        if flags.forc and flags.aligned and values.dtype in READ:
            return values
        opened: NDArray[np.bool_] = np.not_equal(values, 0, order="F" if self.is_fortran else "C")
        return opened.view(np.uint8)

    def _classes(self, array: NDArray[Any], named: bool | NDArray[Any]) -> tuple[NDArray[Any], bool | NDArray[Any]]:
        # Rust has no float that is so long, so each stands for its place among them all.
        self._ranked = np.append(array.dtype.type(0), np.unique(array[array != 0])) if array.itemsize > 8 else None
        if not isinstance(named, bool):
            named = self._codes(named if self._ranked is None else named[np.isin(named, self._ranked)])
        return checked.lent(self._codes(array), self.is_fortran), named

    def _codes(self, array: NDArray[Any]) -> NDArray[Any]:
        """Values that are zero, and equal, just where these are."""
        if self._ranked is not None:
            return np.where(array == 0, 0, np.searchsorted(self._ranked[1:], array) + 1).astype(np.uint64)
        values = array if self._keeps_order and array.dtype.kind in "iu" else _unsigned(array)
        # Any byte but 0 is True.
        is_odd = array.dtype.kind == "b" and values.max(initial=0) > 1
        return np.minimum(values, 1) if is_odd else values.astype(checked.native(values.dtype), copy=False)

    def restored(self, cleaned: NDArray[Any]) -> NDArray[Any]:
        """A class image in the dtype that it was given in."""
        if not self.has_classes:
            return cleaned
        dtype = self.array.dtype
        if self._ranked is not None:
            return np.take(self._ranked, cleaned.astype(np.intp), out=np.empty_like(cleaned, dtype))
        is_by_value = dtype.kind == "f" or (self._keeps_order and dtype.kind != "b")
        return cleaned.astype(dtype, copy=False) if is_by_value else cleaned.view(dtype)

    def like_an_answer(self, array: NDArray[Any]) -> NDArray[Any]:
        """An array of this shape, as the Rust side reads and writes it. It is copied only if it must be."""
        return checked.lent(array, self.answers_in_fortran_order, checked.native(array.dtype))

    def row_type(self, has_intensity: bool = False) -> np.dtype[np.void]:
        return _table.row_type(len(self.shape), self.array.dtype if self.has_classes else None, has_intensity)

    def with_values(self, table: NDArray[np.void], field: str = "value") -> NDArray[np.void]:
        if self.has_classes:
            # So many rows stay in the cache between their reading and their writing.
            for first in range(0, len(table), 4096):
                rows = table[first : first + 4096]
                rows[field] = self.array[tuple(rows["first"].T)]
        return table


def _unsigned(array: NDArray[Any]) -> NDArray[Any]:
    """Floats stay as they are."""
    return array if array.dtype.kind == "f" else array.view(UNSIGNED[array.itemsize])
