"""Fills, and the magic wand."""

from __future__ import annotations

from collections.abc import Sized
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as checked
from . import _long_doubles, _native, _points
from ._image import COLOURS, GREYS, Image, read
from ._points import Point, Starts


def fill(
    mask: ArrayLike, start: Starts, *, connectivity: int = 4, within: SupportsIndex | None = None
) -> NDArray[np.bool_]:
    """A bool array of the cells that can be reached from `start`.

    `start` is one (row, column), or many, or a bool array of the mask's shape. Of such an array,
    the seeds on walls are ignored, and there need be no other. With `within`, only the cells that
    are at most that many steps away are reached.

    >>> fill([[1, 1, 0, 1]], (0, 1)).tolist()
    [[True, True, False, False]]
    >>> image = np.array([[4, 9, 0, 4]])
    >>> fill(image > 2, image > 8).tolist()
    [[True, True, False, False]]
    """
    image = Image(read(mask), connectivity)
    if within is None:
        return _native.fill(image, _points.starts(start, image.shape, image.order))
    starts = _points.starts(start, image.shape, image.order_of_answers)
    return _native.fill_within(image, starts, checked.limit(within))


def flood(image: ArrayLike, start: Point, tolerance: float = 0, *, connectivity: int = 4) -> NDArray[np.bool_]:
    """A bool array of the cells reached through values that differ from the start's by at most `tolerance`.

    Zero is a value like any other, and no difference wraps or is rounded. With a connectivity of 4
    or 8, a third axis is colour, and every channel must be within the tolerance. A NaN or a masked
    cell is never reached, and is refused as the start.

    >>> flood(np.uint8([[5, 0, 20, 250, 5]]), (0, 0), 15).tolist()
    [[True, True, True, False, False]]
    """
    image = checked.loaded(image)
    values = checked.numeric(image.data if checked.is_masked(image) else image, "an image")
    is_colour = values.ndim == 3 and not checked.is_volume(connectivity)
    if is_colour and isinstance(start, Sized) and getattr(start, "ndim", 1) == 1 and len(start) == 3:
        raise ValueError(f"the start has three numbers, but a third axis is colour here; {checked.AS_VOLUME}")
    shape = values.shape[:2] if is_colour else values.shape
    checked.dimensions(shape, connectivity)
    checked.size(values)
    at = _points.point(start, shape, "the start")
    tolerance = checked.tolerance(tolerance, values.dtype)
    if values.size == 0:
        raise ValueError(f"a colour image needs a channel, but the shape is {values.shape}")
    if checked.is_masked(image):
        hidden = np.asarray(np.ma.getmaskarray(image).reshape(*shape, -1).any(-1))
        if hidden[at]:
            raise ValueError(f"the start {at} is masked")
        return fill(flood(values, at, tolerance, connectivity=connectivity) & ~hidden, at, connectivity=connectivity)
    values, tolerance = _long_doubles.for_flood(values, at, tolerance)
    if values.dtype.kind == "b" and not is_colour:
        # Any byte but 0 is True, and the bytes are not all read.
        if tolerance == 0 and values[at]:
            return fill(values, at, connectivity=connectivity)
        values = values.view(np.uint8)
        tolerance = min(tolerance, 1) * 255
    return _native.flood(Image(values, connectivity, reading=COLOURS if is_colour else GREYS), at, tolerance)
