"""A map from a file."""

from __future__ import annotations

import math
import numbers
import os
import warnings
from collections.abc import Iterable, Sequence
from typing import Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _arguments as checked
from . import _native, _points
from ._grid import Grid
from ._points import Point

File = str | bytes | os.PathLike[str]
Walls = str | float | Iterable[float]
Open = Literal["light", "dark", "nonzero", "opaque"]
# The resolution, and the x and y of the origin.
Metres = tuple[float, float, float]


class Map:
    """What `load` gives.

    `mask` is a bool array, whose top row is the file's. On a robot map, `resolution` is the side of a
    cell in metres, and `origin` the (x, y) of the lower left corner. On any other they are `None`.
    """

    # A pickle names the class by this.
    __module__ = "floodline"
    __slots__ = ("_world", "mask")

    def __init__(self, mask: NDArray[np.bool_] | Grid, world: Metres | None) -> None:
        self.mask: NDArray[np.bool_] = np.asarray(mask)
        self._world = world

    def __reduce__(self) -> tuple[type[Map], tuple[Grid, Metres | None]]:
        """This is stored data."""
        return type(self), (Grid(self.mask), self._world)

    def __repr__(self) -> str:
        return f"<floodline.Map of shape {self.mask.shape}>"

    @property
    def resolution(self) -> float | None:
        return None if self._world is None else self._world[0]

    @property
    def origin(self) -> tuple[float, float] | None:
        return None if self._world is None else self._world[1:]

    def cell(self, x: float, y: float) -> tuple[int, int]:
        """The (row, column) of the cell that holds a place in metres. Off the map, it is a `ValueError`."""
        return _native.cell_at(self._metres(), self.mask.shape, x, y)

    def position(self, points: Point | Sequence[Point]) -> NDArray[np.float64]:
        """The centre of one (row, column), or of each of many such as a path, as (x, y) in metres."""
        positions = _native.centres(self._metres(), len(self.mask), _points.rows(points, self.mask.shape, "point"))
        return positions.reshape(2) if _points.is_one(points) and len(positions) else positions

    def _metres(self) -> Metres:
        if self._world is None:
            raise ValueError("only a robot map's YAML says where its cells lie in metres")
        return self._world


def load(
    path: File,
    *,
    walls: Walls | None = None,
    open: Open | None = None,
    threshold: SupportsIndex | None = None,
    radius: float | None = None,
) -> Map:
    """Reads a text grid, a matrix, a Moving AI map, a PBM, a PGM, a PNG, a `.npy` or a robot map's YAML.

    `walls` is the characters that are walls in any text grid, or a number or several for a matrix. `open`,
    which is "light", "dark", "nonzero" or "opaque", and `threshold` say which pixels of an image are open.
    `radius` makes a wall of each cell that near to one, in cells, or on a robot map in metres. A doubt about
    the file is a warning, and a bad file a `ValueError`.
    """
    if walls is not None and not isinstance(walls, str):
        walls = ",".join(map(_number, walls if np.iterable(walls) and not isinstance(walls, bytes) else [walls]))
    if walls == "":
        raise ValueError("walls is empty: it must name at least one character or number")
    level = None if threshold is None else checked.whole(threshold, "threshold")
    if level is not None and not 0 <= level <= 255:
        raise ValueError(f"threshold must be from 0 to 255, not {level}")
    if isinstance(radius, numbers.Real) and not 0 <= radius < math.inf:
        raise ValueError(f"the radius must be a number of 0 or more, not {radius}")
    reach = None if radius is None else checked.real(radius, "the radius")
    mask, world, notes = _native.load(os.fsdecode(path), walls, open, level, reach)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return Map(mask, world)


def _number(wall: object) -> str:
    """A digit is a character too. Any other number has a sign, so as not to be digits, and no point to be a wall."""
    if not isinstance(wall, (numbers.Real, np.bool_)):
        raise TypeError(f'walls is a string of characters, such as "#", or a number or several, not {wall!r}')
    number = float(wall)
    if number.is_integer():
        return f"{int(number):{'' if 0 <= number <= 9 else '+'}}"
    digits, _, exponent = f"{number:+.17e}".partition("e")
    return f"{digits.replace('.', '')}e{int(exponent) - 17}" if exponent else digits
