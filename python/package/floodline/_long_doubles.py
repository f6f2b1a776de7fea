"""Rust has no float of over 64 bits, so other numbers stand in for those."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def is_long(array: NDArray[Any]) -> bool:
    return array.itemsize > 8


class Ranks:
    """Each value's place among them all, counted from 0. Those are zero, equal, ordered and NaN as the values are."""

    def __init__(self, array: NDArray[Any]) -> None:
        self._values = np.unique(np.append(array, array.dtype.type(0)))
        self._zero = self._values.searchsorted(0)
        # It may have been -0.
        self._values[self._zero] = 0
        self._dtype = array.dtype

    @staticmethod
    def needed_for(array: NDArray[Any]) -> "Ranks | None":
        return Ranks(array) if is_long(array) else None

    def of(self, values: NDArray[Any]) -> NDArray[np.float64]:
        """It is NaN too for a value that the array does not have."""
        places = self._values.searchsorted(values)
        return np.where(self._values.take(places, mode="clip") == values, places - self._zero, np.nan)

    def values_of(self, ranks: NDArray[Any]) -> NDArray[Any]:
        places = ranks.astype(np.intp) + self._zero
        return np.take(self._values.astype(self._dtype), places, out=np.empty_like(ranks, self._dtype))


def for_flood(array: NDArray[Any], start: tuple[int, ...], tolerance: float) -> tuple[NDArray[Any], float]:
    """An image and a tolerance that give the same flood. Ranks would lose the differences."""
    if not is_long(array):
        return array, tolerance
    with np.errstate(all="ignore"):
        is_near = (array == array[start]) | (abs(array - array[start]) <= tolerance)
    return np.where(is_near, 0, np.nan), 0.0


def narrowed(array: NDArray[Any]) -> NDArray[np.float64]:
    """The same heights as `float64`, for a prominence. Ranks would lose the differences."""
    with np.errstate(all="ignore"):
        narrow = array.astype(np.float64)
    if ((narrow != array) & ~np.isnan(array)).any():
        raise ValueError("a prominence needs heights that a float64 holds; round them with image.astype(float)")
    return narrow
