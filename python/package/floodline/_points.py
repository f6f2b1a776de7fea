"""Checks points: one, many, or the true cells of an array."""

from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeGuard

import numpy as np
from numpy.typing import NDArray

from ._arguments import plain, whole
from ._layout import Order, lent

Point = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
Starts = Point | Sequence[Point] | NDArray[np.bool_]

FORMS = {2: ("two", "(row, column)"), 3: ("three", "(slice, row, column)")}


def point(given: Point, shape: tuple[int, ...], name: str) -> tuple[int, ...]:
    amount, form = FORMS[len(shape)]
    if not isinstance(given, (tuple, np.ndarray, Sequence)) or isinstance(given, (str, bytes)):
        raise TypeError(f"{name} must be a point {form}, not {given!r}")
    if getattr(given, "ndim", 1) != 1 or len(given) != len(shape):
        raise ValueError(f"{name} must be {amount} numbers, {form}, not {given!r}")
    row, column = given[-2], given[-1]
    if not type(row) is type(column) is int:
        row = whole(row, f"the row of {name}")
        column = whole(column, f"the column of {name}")
    at = (row, column) if len(shape) == 2 else (whole(given[0], f"the slice of {name}"), row, column)
    if not (0 <= row < shape[-2] and 0 <= column < shape[-1] and 0 <= at[0] < shape[0]):
        raise IndexError(f"{name} {at} is off the mask, of shape {shape}; a point is {form}")
    return at


def points(given: Starts, shape: tuple[int, ...]) -> NDArray[np.uintp]:
    """One start or many, as a row each."""
    starts = rows(given, shape, "start")
    if len(starts) == 0:
        raise ValueError("starts is empty: there must be at least one")
    return starts


def rows(given: Starts, shape: tuple[int, ...], name: str) -> NDArray[np.uintp]:
    """One point, or any number, as a row each."""
    axes = len(shape)
    if is_indices(given, axes):
        given = np.column_stack(np.broadcast_arrays(*given))
    array = np.asarray(given)
    if array.ndim == 0:
        raise TypeError(f"{name}s must be a point (row, column), or a list of them, not {given!r}")
    if array.size == 0:
        return np.zeros((0, axes), np.uintp)
    if array.ndim > 2 or array.shape[-1] != axes:
        raise ValueError(
            f"{name}s must have the shape ({axes},) or (n, {axes}), as np.argwhere gives, not {array.shape}"
        )
    if array.dtype.kind not in "iu" or array.min() < 0 or (array >= shape).any():
        # One at a time, to name the first that is bad.
        array = np.array([point(each, shape, f"the {name}") for each in np.array(given, object).reshape(-1, axes)])
    return lent(array.reshape(-1, axes), "C", np.uintp)


def is_indices(given: Starts, axes: int) -> TypeGuard[tuple[NDArray[Any], ...]]:
    """Whether it is an array of indices for each axis, as `numpy.nonzero` gives."""
    return (
        isinstance(given, tuple)
        and len(given) == axes
        and all(isinstance(each, np.ndarray) and each.ndim == 1 and each.dtype.kind != "b" for each in given)
    )


def ends(start: Point, goal: Point, shape: tuple[int, ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    return point(start, shape, "the start"), point(goal, shape, "the goal")


def is_one(given: Starts) -> TypeGuard[Point]:
    """Whether it is meant as one point."""
    if isinstance(given, np.ndarray):
        return given.ndim < 2
    if not isinstance(given, (tuple, Sequence)):
        return np.ndim(given) < 2
    if len(given) == 0:
        return isinstance(given, (str, bytes))
    return isinstance(given[0], (int, np.generic)) or np.ndim(given[0]) == 0  # type: ignore[arg-type]


def starts(given: Starts, shape: tuple[int, ...], order: Order) -> tuple[int, ...] | NDArray[Any]:
    """One point, or a row for each of many, or a byte of seeds for each cell, in that order of memory."""
    if is_one(given):
        return point(given, shape, "the start")
    if is_indices(given, len(shape)):
        return points(given, shape)
    array = plain(given)  # type: ignore[arg-type]
    if array.dtype.kind == "b":
        if array.shape != shape:
            raise ValueError(f"a bool array of seeds must have the mask's shape {shape}, not {array.shape}")
        return lent(array.view(np.uint8), order)
    if array.shape == shape and array.shape[1:] != (len(shape),):
        raise ValueError(f"an array of seeds must be of bools, not {array.dtype}; give `seeds != 0`")
    return points(given, shape)
