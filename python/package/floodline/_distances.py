"""Distances in a straight line: the transform, and morphology."""

from __future__ import annotations

from typing import Any, Literal, SupportsIndex, get_args

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _arguments as checked
from . import _native
from ._arguments import Axes, Classes, Spacing
from ._axes import Slices
from ._image import PLAIN, SORTED, Image, Named

Shape = Literal["ball", "diamond", "box"]
Floats = NDArray[np.floating[Any]]

SHAPES = get_args(Shape)


def distance_transform(
    mask: ArrayLike,
    *,
    spacing: Spacing = None,
    border: bool = False,
    classes: Classes = False,
    axes: Axes | None = None,
    dtype: DTypeLike = np.float32,
    workers: SupportsIndex = 1,
) -> Floats:
    """Each open cell's exact Euclidean distance to the nearest wall, from centre to centre.

    It is 0 on a wall, and `inf` if there is none. A 3-D array is a volume. `spacing` is a cell's
    size, as one number or one for each axis, and the answer is in its unit. With `border`, all that
    is outside the array is a wall. With `classes`, so is a cell of any other value. `dtype` is
    `float32` or `float64`.

    >>> distance_transform([[0, 1, 1, 1]], spacing=0.5).tolist()
    [[0.0, 0.5, 1.0, 1.5]]
    >>> distance_transform([[5, 5, 7, 0]], classes=True).tolist()
    [[2.0, 1.0, 1.0, 0.0]]
    """
    if np.dtype(dtype) not in (np.float32, np.float64):
        raise ValueError(f"dtype is float32 or float64, not {np.dtype(dtype)}")
    slices = Slices(mask, axes, classes)
    sizes = _sizes(spacing, slices)
    is_wide = np.dtype(dtype) == np.float64

    def work(cells: NDArray[Any], classes: Classes | Named) -> NDArray[Any]:
        return _native.distance_transform(Image.of_any_shape(cells, classes, workers), sizes, bool(border), is_wide)

    return slices.each(work)


def erode(
    mask: ArrayLike,
    radius: float,
    *,
    shape: Shape = "ball",
    spacing: Spacing = None,
    border: bool = False,
    classes: Classes = False,
    axes: Axes | None = None,
    workers: SupportsIndex = 1,
) -> NDArray[Any]:
    """A bool array of the cells that are more than `radius` from every wall, from centre to centre.

    A 3-D array is a volume. `shape` says how distance is measured: "ball" is Euclid's, "diamond"
    adds the axes up, and "box" takes the greatest. `spacing` is a cell's size, as one number or one
    for each axis, and the radius is in its unit. The outside is no wall, unless there is a `border`.

    With `classes`, each class is eroded by a ball, by itself, so touching objects come apart. The
    answer has the image's dtype, and what is lost is 0.

    >>> erode([[0, 1, 1, 1]], 1.5).tolist()
    [[False, False, True, True]]
    >>> erode([[5, 5, 7, 7]], 1, classes=True).tolist()
    [[5, 0, 0, 7]]
    """
    return _morph("erode", mask, radius, shape, spacing, border, classes, axes, workers)


def dilate(
    mask: ArrayLike,
    radius: float,
    *,
    shape: Shape = "ball",
    spacing: Spacing = None,
    classes: Classes = False,
    axes: Axes | None = None,
    workers: SupportsIndex = 1,
) -> NDArray[Any]:
    """A bool array of the cells that are at most `radius` from an open one. See `erode` for the keywords.

    With `classes`, a zero within the radius takes the nearest class, and no other cell changes. Of
    classes that are equally near, the lowest wins.

    >>> dilate([[1, 0, 0, 0]], 1.5).tolist()
    [[True, True, False, False]]
    >>> dilate([[7, 0, 5, 0, 0]], 1, classes=True).tolist()
    [[7, 5, 5, 5, 0]]
    """
    return _morph("dilate", mask, radius, shape, spacing, False, classes, axes, workers)


def opening(
    mask: ArrayLike,
    radius: float,
    *,
    shape: Shape = "ball",
    spacing: Spacing = None,
    border: bool = False,
    classes: Classes = False,
    axes: Axes | None = None,
    workers: SupportsIndex = 1,
) -> NDArray[Any]:
    """An erosion and then a dilation, which removes what the shape does not fit into.

    See `erode` for the keywords. With `classes`, each is opened by itself.

    >>> opening([[0, 1, 0, 1, 1, 1, 0]], 1).astype(int).tolist()
    [[0, 0, 0, 1, 1, 1, 0]]
    """
    return _morph("opening", mask, radius, shape, spacing, border, classes, axes, workers)


def closing(
    mask: ArrayLike,
    radius: float,
    *,
    shape: Shape = "ball",
    spacing: Spacing = None,
    border: bool = False,
    classes: Classes = False,
    axes: Axes | None = None,
    workers: SupportsIndex = 1,
) -> NDArray[Any]:
    """A dilation and then an erosion, which fills the gaps that the shape does not fit into.

    See `erode` for the keywords. With a `border`, the array lies among walls, so nothing sticks to
    its edge. No cell is lost either way. `classes` is refused, since two could claim a cell.

    >>> closing([[1, 0, 1, 0, 0, 0, 1]], 1).astype(int).tolist()
    [[1, 1, 1, 0, 0, 0, 1]]
    """
    return _morph("closing", mask, radius, shape, spacing, border, classes, axes, workers)


def _morph(
    call: str,
    mask: ArrayLike,
    radius: float,
    shape: Shape,
    spacing: Spacing,
    border: bool,
    classes: Classes,
    axes: Axes | None,
    workers: SupportsIndex,
) -> NDArray[Any]:
    if not isinstance(shape, str) or shape not in SHAPES:
        raise (ValueError if isinstance(shape, str) else TypeError)(
            f'shape is "ball", "diamond" or "box", not {shape!r}'
        )
    slices = Slices(mask, axes, classes)
    reach = checked.radius(radius)
    sizes = _sizes(spacing, slices)

    def work(cells: NDArray[Any], classes: Classes | Named) -> NDArray[Any]:
        image = Image.of_any_shape(cells, classes, workers, SORTED if call == "dilate" else PLAIN)
        if image.has_classes and call == "closing":
            raise ValueError("closing takes no classes, since two could claim a cell; close each alone, as image == 5")
        if image.has_classes and shape != "ball":
            raise ValueError(f'with classes the shape must be "ball", not {shape!r}')
        if image.has_classes and call == "dilate":
            return image.restored(_native.grow(image, reach, sizes))
        return image.restored(_native.morph(image, call, shape, reach, sizes, bool(border)))

    return slices.each(work)


def _sizes(spacing: Spacing, slices: Slices) -> list[float] | None:
    """A cell's size along each axis of a slice."""
    sizes = checked.spacing(spacing, len(slices.axes))
    return None if sizes is None else slices.in_order(sizes)
