"""The magic wand, and the arrays that answer a fill."""

import contextlib
import math
import mmap
import numbers
import weakref
from collections.abc import Sized
from fractions import Fraction
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as checked
from . import _native, _points

# A smaller answer is written whole sooner than it is mapped, and NumPy maps a larger one itself.
MAPPED_SIZES = range(1 << 20, 1 << 25)
# Mappings that lie side by side count as one, which `fork` may refuse. So only a few live at once.
MOST_MAPPED = 8
# Painting is the quicker way while at most one cell in so many is reached.
SPARSE = 256

_mapped: weakref.WeakSet[mmap.mmap] = weakref.WeakSet()


def zeros(shape: tuple[int, ...], order: Literal["C", "F"]) -> NDArray[np.bool_]:
    """For a few cells to be set. NumPy's own zeros may be cleared whole, or 2 MiB at a touch."""
    if math.prod(shape) in MAPPED_SIZES and len(_mapped) < MOST_MAPPED:
        with contextlib.suppress(OSError):
            memory = mmap.mmap(-1, math.prod(shape), access=mmap.ACCESS_COPY)
            if hasattr(mmap, "MADV_NOHUGEPAGE"):
                memory.madvise(mmap.MADV_NOHUGEPAGE)
            _mapped.add(memory)
            return np.ndarray(shape, np.bool_, memory, order=order)
    return np.zeros(shape, np.bool_, order)


def to_array(reached: _native.Reached, shape: tuple[int, ...]) -> NDArray[np.bool_]:
    size = math.prod(shape)
    if size < MAPPED_SIZES.start or reached.area() * SPARSE > size:
        return reached.to_array()
    cells = zeros(shape, "F" if reached.is_fortran() else "C")
    reached.paint(cells.view(np.uint8))
    return cells


def checked_tolerance(given: float, dtype: np.dtype[Any]) -> float:
    """The greatest number of the type that the Rust side takes which is at most `given`."""
    if not isinstance(given, numbers.Real):
        raise TypeError(f"the tolerance must be one real number, not {given!r}")
    if not given >= 0:
        raise ValueError(f"the tolerance must be 0 or more, not {given}")
    if given == math.inf:
        return math.inf if dtype.kind == "f" else checked.MAX_NUMBER
    exact = int(given) if isinstance(given, numbers.Integral) else Fraction(*given.as_integer_ratio())
    if dtype.kind != "f":
        return min(math.floor(exact), checked.MAX_NUMBER)
    near = float(min(exact, np.finfo(float).max.item()))
    return math.nextafter(near, 0) if near > exact else near


def flood(image: ArrayLike, start: _points.Point, tolerance: float, connectivity: int) -> NDArray[np.bool_]:
    image = checked.loaded(image)
    values = checked.numeric(image.data if checked.is_masked(image) else image, "an image")
    is_colour = values.ndim == 3 and not checked.is_volume(connectivity)
    if is_colour and isinstance(start, Sized) and getattr(start, "ndim", 1) == 1 and len(start) == 3:
        raise ValueError(f"the start has three numbers, but a third axis is colour here; {checked.AS_VOLUME}")
    shape = values.shape[:2] if is_colour else values.shape
    checked.dimensions(shape, connectivity)
    checked.size(values)
    at, tolerance = _points.point(start, shape, "the start"), checked_tolerance(tolerance, values.dtype)
    if values.size == 0:
        raise ValueError(f"a colour image needs a channel, but the shape is {values.shape}")
    if checked.is_masked(image):
        hidden = np.asarray(np.ma.getmaskarray(image).reshape(*shape, -1).any(-1))
        if hidden[at]:
            raise ValueError(f"the start {at} is masked")
        return flood(flood(values, at, tolerance, connectivity) & ~hidden, at, 0, connectivity)
    in_fortran_order = not is_colour and checked.is_fortran(values)
    if values.itemsize > 8 and not np.isnan(values[at]).any():
        # Rust has no such float.
        with np.errstate(all="ignore"):
            near = (values == values[at]) | (abs(values - values[at]) <= tolerance)
        values, tolerance = near.all(-1) if is_colour else near, 0
    if values.dtype.kind == "b" and not is_colour:
        # Any byte but 0 is True, and the bytes are not copied.
        values = checked.lent(values.view(np.uint8), in_fortran_order)
        if tolerance == 0 and values[at]:
            return to_array(_native.Image(values, connectivity, False, None, 1).fill(np.array(at, np.uintp)), shape)
        tolerance = min(tolerance, 1) * 255
    values = checked.lent(values, in_fortran_order, checked.native(values.dtype))
    return to_array(_native.flood(values, connectivity, at, tolerance), shape)
