"""Cheapest ways and fields, on ground that costs."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as checked
from . import _layout, _native, _points
from ._arguments import Spacing
from ._image import GREYS, Image
from ._points import Point, Starts


class CostField:
    """Each cell's least cost from any start, and a way that has it. `cost_field` makes one.

    It does not follow later changes to the inputs, and threads may share it.
    """

    __module__ = "floodline"
    __slots__ = ("_field", "_total")

    _field: _native.CostField
    _total: NDArray[np.float64]

    def __init__(self) -> None:
        raise TypeError("a CostField is made by floodline.cost_field")

    def __repr__(self) -> str:
        return f"<floodline.CostField of shape {self._total.shape}>"

    @property
    def total(self) -> NDArray[np.float64]:
        """A read-only array of the least cost from any start. It is `inf` where a cell is not reached."""
        return self._total.view()

    def path(self, point: Point) -> NDArray[np.int64] | None:
        """A cheapest way from a start to `point`, with a row for each point, or `None` if that is not reached."""
        return self._field.path(_points.point(point, self._total.shape, "the point"))

    def nearest(self) -> NDArray[np.int64]:
        """For each cell, the start at which its `path` begins, as a flat index in C order, or -1.

        So `np.where(nearest >= 0, labels.flat[nearest], 0)` gives each cell the label of its start.
        """
        return self._field.nearest()


def cost_field(
    cost: ArrayLike,
    starts: Starts,
    *,
    mask: ArrayLike | None = None,
    connectivity: int = 4,
    spacing: Spacing = None,
    cut_corners: bool = True,
    within: float | None = math.inf,
    initial: ArrayLike | None = None,
) -> CostField:
    """The least cost of a way to each cell from any of `starts`, which are as for `distances`.

    A step costs its length times the mean of its two cells' costs. A diagonal is √2 or √3 long, or what
    `spacing` makes it. Walls are the cells outside the `mask`, and those whose cost is `inf` or masked.
    With a mask, `cost` may be one number, and 0 is free ground. `mask=True` allows that 0, and has no wall.
    With `cut_corners=False`, a step needs every cell of the square or cube that it crosses to be open.

    A cell whose total is over `within` is not reached. `initial` is an array of the same shape, in
    which each start has the total that it begins with. That may be negative.

    >>> field = cost_field([[1, 9, 1], [1, 1, 1]], (0, 0))
    >>> field.total.tolist()
    [[0.0, 5.0, 4.0], [1.0, 2.0, 3.0]]
    >>> field.path((1, 1)).tolist()
    [[0, 0], [1, 0], [1, 1]]
    """
    arguments = Arguments(cost, mask, connectivity, spacing, cut_corners)
    shape = arguments.image.shape
    order = arguments.image.order
    limit = math.inf if within is None else checked.real(within, "within")
    if math.isnan(limit) or (limit < 0 and initial is None):
        raise ValueError(f"within must be a number, and 0 or more unless there is an initial, not {within}")
    totals = None if initial is None else arguments.initial(initial)
    field = object.__new__(CostField)
    field._field = _native.cost_field(arguments, _points.starts(starts, shape, order), limit, totals)
    field._total = np.asarray(field._field).reshape(shape, order=order)
    return field


def cost_path(
    cost: ArrayLike,
    start: Point,
    goal: Point,
    *,
    mask: ArrayLike | None = None,
    connectivity: int = 4,
    spacing: Spacing = None,
    cut_corners: bool = True,
) -> tuple[NDArray[np.int64], float] | None:
    """`(points, total)` of a cheapest way, or `None` if there is no way.

    It is the way that `cost_field` gives, whose rules and keywords it has. It looks no farther than it
    must. `points` holds both ends, so `cost[tuple(points.T)]` are its cells.

    >>> points, total = cost_path([[1, 9, 1], [1, 1, 1]], (0, 0), (0, 2))
    >>> points.tolist(), total
    ([[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]], 4.0)
    """
    arguments = Arguments(cost, mask, connectivity, spacing, cut_corners)
    return _native.cost_path(arguments, *_points.ends(start, goal, arguments.image.shape))


class Arguments:
    """What the two calls share. The Rust side reads each field, and checks the costs."""

    # The costs, or if they are uniform, the mask. The other arrays lie as this does.
    image: Image
    uniform: float | None = None
    # A byte for each cell, which is 0 on a wall.
    mask: NDArray[np.uint8] | None = None

    def __init__(
        self, cost: ArrayLike, mask: ArrayLike | None, connectivity: int, spacing: Spacing, cut_corners: bool
    ) -> None:
        cost = checked.loaded(cost)
        if cost.dtype.kind == "b":
            raise TypeError("a cost is a number, not a bool; if that is a mask, give 1 as the cost, and it as mask=")
        values = _reals(np.ma.getdata(cost), "cost")
        inside = _inside(mask, is_alone=values.ndim == 0)
        if values.ndim > 0:
            self.image = Image(values, connectivity, reading=GREYS, name="cost")
        elif inside is None:
            raise ValueError("cost is one number, so it needs a mask to give it a shape")
        elif not values >= 0:
            raise ValueError(f"a cost must be 0 or more, not {values}")
        else:
            self.image = Image(inside, connectivity)
            self.uniform = float(values)
        if inside is not None:
            checked.same_shape("mask", inside.shape, self.image.shape, "cost")
        if np.ma.is_masked(cost):
            is_shown = ~np.ma.getmaskarray(cost)
            inside = is_shown if inside is None else inside & is_shown
        if inside is not None:
            self.mask = _layout.lent(inside, self.image.order).view(np.uint8)
        self.has_free_ground = mask is not None
        self.spacing = checked.spacing(spacing, len(self.image.shape))
        self.cut_corners = bool(cut_corners)

    def initial(self, given: ArrayLike) -> NDArray[Any]:
        """Masked cells are NaN."""
        array = checked.loaded(given)
        if array.dtype.kind == "b":
            raise TypeError("initial is an array of numbers, not of bools; a mask of starts goes in starts")
        totals = _reals(np.ma.getdata(array), "initial")
        checked.same_shape("initial", totals.shape, self.image.shape, "cost")
        if np.ma.is_masked(array):
            totals = np.where(np.ma.getmaskarray(array), np.nan, totals)
        return _layout.lent(totals, self.image.order)


def _reals(array: NDArray[Any], name: str) -> NDArray[Any]:
    """In a type that the Rust side reads. A long double is rounded."""
    if array.dtype.kind not in "iuf":
        raise TypeError(f"{name} is an array of integers or floats, not {array.dtype}")
    checked.size(array)
    with np.errstate(over="ignore", under="ignore"):
        return np.asarray(array, checked.native(array.dtype))


def _inside(mask: ArrayLike | None, is_alone: bool) -> NDArray[np.bool_] | None:
    """It is `None` if every cell is inside. If it `is_alone`, no array of costs says where the walls are."""
    if mask is None or mask is True or mask is np.True_:
        return None
    array = checked.numeric(mask, "a mask")
    checked.size(array)
    checked.no_nan(array, False, "mask")
    if is_alone:
        checked.no_inf(array)
    return array.astype(bool, copy=False)
