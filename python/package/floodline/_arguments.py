"""Checks each kind of argument, and puts it in the form that the Rust side takes."""

import contextlib
import functools
import numbers
import operator
import warnings
from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import MAX_CELLS

Point = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
Integers = NDArray[np.signedinteger[Any]]

Classes = bool | np.bool_ | Iterable[float] | NDArray[Any] | None

MAX_NUMBER = 2**64 - 1
UNSIGNED = {size: np.dtype(f"u{size}") for size in (1, 2, 4, 8)}
VOLUME_CALLS = "fill, label, regions, fill_holes, remove_small and keep_largest"
VOLUMES = f"the functions {VOLUME_CALLS} take a volume, with connectivity=6, 18 or 26"
AS_VOLUME = "if it is a volume, give connectivity=6, 18 or 26, to join cells by faces, edges too, or corners too"


def array(mask: ArrayLike, connectivity: int | None = None) -> NDArray[Any]:
    """An array of numbers whose dimensions suit `connectivity`. A call that is always flat gives none."""
    array = np.asarray(mask)
    if array.dtype.kind not in "biuf":
        found = array.dtype if array.ndim else type(mask).__name__
        raise TypeError(f"a mask is an array of bools, integers or floats, not {found}")
    if connectivity is not None and is_volume(connectivity):
        if array.ndim != 3:
            raise ValueError(
                f"connectivity={connectivity} is for a volume of 3 dimensions, but the shape is {array.shape};"
                " a flat mask takes 4 or 8"
            )
    elif array.ndim != 2:
        hint = "" if array.ndim != 3 else f"; {VOLUMES}" if connectivity is None else f"; {AS_VOLUME}"
        raise ValueError(f"a flat mask has 2 dimensions, but this one has the shape {array.shape}{hint}")
    if array.size > MAX_CELLS:
        raise ValueError(f"a mask of shape {array.shape} is past the limit of 2**34 cells")
    if array.dtype.kind == "f" and array.size and np.isnan(array.min()):
        raise ValueError("the mask holds a NaN, which is neither open nor a wall; threshold it first")
    return array


def cells(mask: ArrayLike) -> NDArray[np.uint8]:
    """A contiguous byte for each cell of a flat mask, which is 0 on a wall. Where the mask is that, it is not copied."""
    values = array(mask)
    if values.itemsize == 1:
        values = values.view(np.uint8)
        if values.flags.forc:
            return values
    opened: NDArray[np.bool_] = np.not_equal(values, 0)
    return opened.view(np.uint8)


def classes(given: Classes, dtype: np.dtype[Any]) -> tuple[bool, NDArray[Any] | None]:
    """Whether values are classes, and those that are named, less any that `dtype` cannot hold."""
    if given is None or isinstance(given, (bool, np.bool_)):
        return bool(given), None
    if not isinstance(given, Iterable) or isinstance(given, (str, bytes)) or getattr(given, "ndim", 1) != 1:
        raise TypeError(f"classes is True, or a list of classes such as [5, 7], not {given!r}")
    named = []
    for each in given:
        value = each.item() if isinstance(each, np.generic) else each
        if not isinstance(value, numbers.Real):
            raise TypeError(f"a class is a number, not {each!r}")
        if value == 0 or value != value:
            raise ValueError(f"{value} cannot be named as a class: 0 is the background, and a NaN equals nothing")
        with contextlib.suppress(OverflowError, FloatingPointError), np.errstate(all="raise"):
            # A float is rounded to the image's type, as by `image == value`.
            held = dtype.type(value) if dtype.kind == "f" else np.array(int(each)).astype(dtype)
            if held != 0 and (dtype.kind == "f" or held.item() == value):
                named.append(held)
    return True, np.array(named, dtype)


@functools.cache
def region_type(axes: int, value: np.dtype[Any] | None = None) -> np.dtype[np.void]:
    """A row of `regions`."""
    fields = [("area", "i8"), ("bbox", "i8", 2 * axes), ("first", "i8", axes), ("centroid", "f8", axes)]
    return np.dtype(fields) if value is None else np.dtype([*fields, ("value", value)], align=True)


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


def is_volume(connectivity: int) -> bool:
    number = whole(connectivity, "connectivity, 4 or 8 or in a volume 6, 18 or 26,")
    if number not in (4, 8, 6, 18, 26):
        hint = "SciPy's and scikit-image's 1 and 2 are our 4 and 8, and in a volume their 1, 2 and 3 our 6, 18 and 26"
        raise ValueError(f"connectivity is 4 or 8, or in a volume 6, 18 or 26, not {connectivity!r} ({hint})")
    return number not in (4, 8)


def is_diagonal(connectivity: int) -> bool:
    """For a call that is always flat."""
    if is_volume(connectivity):
        raise ValueError(f"connectivity is 4 or 8 here, not {connectivity!r}; {VOLUMES}")
    return bool(connectivity == 8)


def point(given: Point, shape: tuple[int, ...], name: str) -> tuple[int, ...]:
    amount, form = ("two", "(row, column)") if len(shape) == 2 else ("three", "(slice, row, column)")
    if not isinstance(given, (tuple, np.ndarray, Sequence)) or isinstance(given, (str, bytes)):
        raise TypeError(f"{name} must be a point {form}, not {given!r}")
    if getattr(given, "ndim", 1) != 1 or len(given) != len(shape):
        raise ValueError(f"{name} must be {amount} numbers, {form}, not {given!r}")
    row, column = whole(given[-2], f"the row of {name}"), whole(given[-1], f"the column of {name}")
    at = (row, column) if len(shape) == 2 else (whole(given[0], f"the slice of {name}"), row, column)
    if not (0 <= row < shape[-2] and 0 <= column < shape[-1] and 0 <= at[0] < shape[0]):
        raise IndexError(f"{name} {at} is off the mask, of shape {shape}; a point is {form}")
    return at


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


def ends(start: Point, goal: Point, shape: tuple[int, int]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    return point(start, shape, "the start"), point(goal, shape, "the goal")
