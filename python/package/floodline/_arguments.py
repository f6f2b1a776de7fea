"""Checks each kind of argument, and puts it in the form that the Rust side takes."""

import numbers
import operator
import warnings
from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import MAX_CELLS

Point = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
Integers = NDArray[np.signedinteger[Any]]

MAX_NUMBER = 2**64 - 1


def cells(mask: ArrayLike) -> NDArray[np.uint8]:
    """A contiguous byte for each cell, which is 0 on a wall. Where the mask is that, it is not copied."""
    array = np.asarray(mask)
    if array.dtype.kind not in "biuf":
        found = array.dtype if array.ndim else type(mask).__name__
        raise TypeError(f"a mask is an array of bools, integers or floats, not {found}")
    if array.ndim != 2:
        raise ValueError(f"a mask has 2 dimensions, but this one has the shape {array.shape}")
    if array.size > MAX_CELLS:
        raise ValueError(f"a mask of shape {array.shape} is past the limit of 2**34 cells")
    if array.dtype.kind == "f" and array.size and np.isnan(array.min()):
        raise ValueError("the mask holds a NaN, which is neither open nor a wall; threshold it first")
    if array.itemsize == 1:
        array = array.view(np.uint8)
        if array.flags.forc:
            return array
    opened: NDArray[np.bool_] = np.not_equal(array, 0)
    return opened.view(np.uint8)


def whole(value: SupportsIndex, name: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None


def count(value: SupportsIndex, name: str) -> int:
    """A number of steps or cells. Past 64 bits, more makes no difference."""
    number = whole(value, name)
    if number < 0:
        raise ValueError(f"{name} must be 0 or more, not {number}")
    return min(number, MAX_NUMBER)


def limit(within: SupportsIndex | None) -> int | None:
    return None if within is None else count(within, "within")


def radius(value: float) -> float:
    if not isinstance(value, numbers.Real):
        raise TypeError(f"the radius must be a real number, not {value!r}")
    # A whole number may be too large for a float, and past this more makes no difference.
    return float(min(max(value, -1.0), 1e30))


def is_diagonal(connectivity: int) -> bool:
    if whole(connectivity, "connectivity, 4 or 8,") not in (4, 8):
        hint = " (SciPy's and scikit-image's 1 is our 4, and their 2 our 8)"
        raise ValueError(f"connectivity is 4 or 8, not {connectivity!r}{hint}")
    return bool(connectivity == 8)


def point(given: Point, shape: tuple[int, int], name: str) -> tuple[int, int]:
    if not isinstance(given, (tuple, np.ndarray, Sequence)) or isinstance(given, (str, bytes)):
        raise TypeError(f"{name} must be a point (row, column), not {given!r}")
    if getattr(given, "ndim", 1) != 1 or len(given) != 2:
        raise ValueError(f"{name} must be two numbers, (row, column), not {given!r}")
    row, column = whole(given[0], f"the row of {name}"), whole(given[1], f"the column of {name}")
    if not (0 <= row < shape[0] and 0 <= column < shape[1]):
        raise IndexError(f"{name} ({row}, {column}) is off the mask, of shape {shape}; a point is (row, column)")
    return row, column


def points(given: Point | Sequence[Point], shape: tuple[int, int]) -> NDArray[np.uintp]:
    """One start or many, as an array of shape (n, 2)."""
    array = np.asarray(given)
    if array.ndim == 0:
        raise TypeError(f"starts must be a point (row, column), or a list of them, not {given!r}")
    if array.size == 0:
        raise ValueError("starts is empty: there must be at least one")
    if array.ndim > 2 or array.shape[-1] != 2:
        raise ValueError(f"starts must have the shape (2,) or (n, 2), as np.argwhere gives, not {array.shape}")
    if isinstance(given, tuple) and array.shape == (2, 2) and all(isinstance(each, np.ndarray) for each in given):
        warnings.warn(
            "starts is read as two points, not as np.nonzero's rows and columns; give np.argwhere(...) or a list",
            stacklevel=3,
        )
    if array.dtype.kind not in "iu" or array.min() < 0 or (array >= shape).any():
        # One at a time, to name the first that is bad.
        array = np.array([point(start, shape, "the start") for start in np.array(given, object).reshape(-1, 2)])
    return np.ascontiguousarray(array.reshape(-1, 2), np.uintp)


def ends(start: Point, goal: Point, shape: tuple[int, int]) -> tuple[tuple[int, int], tuple[int, int]]:
    return point(start, shape, "the start"), point(goal, shape, "the goal")
