"""An array as every call lends it to the Rust side, and how its answers lie."""

from __future__ import annotations

import enum
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as checked
from . import _layout, _table
from ._arguments import AXES, UNSIGNED, Classes
from ._layout import Order
from ._long_doubles import Ranks
from ._native import MAX_CELLS, ClassSet, Grid

READ = {*UNSIGNED.values(), np.dtype(np.float32), np.dtype(np.float64)}
UINT8 = UNSIGNED[1]
BYTES = {np.dtype(bool), UINT8}


class Reading(enum.Enum):
    """How a call reads the values."""

    # As a mask, or as classes that are only equal or not. Integers are then lent without their signs.
    PLAIN = enum.auto()
    # As classes, of which it matters which is the lower.
    SORTED = enum.auto()
    # As shades or heights, which may be NaN.
    GREYS = enum.auto()
    # The same, where a third axis holds the channels of a 2-D picture.
    COLOURS = enum.auto()


# An enum's own lookup is slow beside a small call.
PLAIN = Reading.PLAIN
SORTED = Reading.SORTED
GREYS = Reading.GREYS
COLOURS = Reading.COLOURS


def read(given: ArrayLike, classes: Classes = False) -> Any:  # noqa: ANN401
    """The one way in for a mask or a class image: an array of numbers, or the bits of a `Grid` that is a mask."""
    if type(given) is np.ndarray and given.dtype.kind in "biuf":
        return given
    packed = getattr(given, "_packed", None)
    return packed if type(packed) is Grid and classes is False else checked.numeric(given, "a mask")


class Named:
    """A checked list of classes. Many slices that are read alike may share it, and it is then prepared once."""

    def __init__(self, values: NDArray[Any]) -> None:
        self.values = values
        self.prepared: ClassSet | None = None


def checked_classes(classes: Classes, dtype: np.dtype[Any]) -> bool | Named:
    """Whether values are classes, or those that are named."""
    given = checked.classes(classes, dtype)
    return given if isinstance(given, bool) else Named(given)


class Image:
    """The Rust side reads the fields `cells`, `connectivity`, `has_classes`, `named` and `workers`.

    `cells` is a `_native.Grid`, or an array of a type that Rust has, contiguous and aligned. Any other is copied.
    """

    cells: Any
    connectivity: int
    has_classes: bool = False
    # The classes to work on, in the type of `cells`, unless that is all of them.
    named: ClassSet | None = None
    workers: int = 1
    # That of `cells`.
    order: Order = "C"
    _reading = PLAIN
    _ranks: Ranks | None = None

    def __init__(
        self,
        array: Any,  # noqa: ANN401
        connectivity: Any = 4,  # noqa: ANN401
        classes: Classes | Named = False,
        workers: Any = 1,  # noqa: ANN401
        reading: Reading = PLAIN,
        order: Order | None = None,
        name: str = "mask",
    ) -> None:
        """`array` has been `read`. With no `order`, a mask is lent as it lies, and classes as their answers do."""
        self.array = array
        self.shape: tuple[int, ...] = array.shape
        # The checks below take longer than a small call does. Most masks plainly pass them all.
        if (
            classes is False
            and reading is PLAIN
            and order is None
            and type(connectivity) is type(workers) is int
            and workers == 1
            and type(array) is np.ndarray
            and array.dtype in BYTES
            and array.flags.c_contiguous
            and AXES.get(connectivity) == array.ndim
            and array.size <= MAX_CELLS
        ):
            self.cells = array if array.dtype is UINT8 else array.view(UINT8)
            self.connectivity = connectivity
            return
        self.connectivity = checked.connectivity(connectivity)
        if reading is COLOURS:
            self.shape = self.shape[:2]
        checked.dimensions(self.shape, self.connectivity, name=name)
        self._reading = reading
        if not isinstance(array, np.ndarray):
            self.cells = array
        elif reading in (GREYS, COLOURS):
            checked.size(array)
            self.order = order or ("C" if reading is COLOURS else _layout.order_of(array))
            self._ranks = Ranks.needed_for(array)
            self.cells = _layout.lent(self._codes(array), self.order)
        else:
            self._lend(
                array, classes if isinstance(classes, Named) else checked_classes(classes, array.dtype), order, name
            )
        self.workers = checked.workers(workers)

    @staticmethod
    def of_any_shape(array: Any, classes: Classes | Named, workers: SupportsIndex, reading: Reading = PLAIN) -> Image:  # noqa: ANN401
        """For a call that has no connectivity to say whether it is a volume."""
        checked.any_dimensions(array.shape)
        return Image(array, 4 if len(array.shape) == 2 else 6, classes, workers, reading)

    @staticmethod
    def of_ways(array: Any, connectivity: int) -> Image:  # noqa: ANN401
        """For a call that finds ways by steps, and so might be given a table of costs."""
        image = Image(array, connectivity)
        checked.no_inf(array)
        return image

    @staticmethod
    def flat(mask: ArrayLike) -> Image:
        """For a call that takes no volume."""
        array = read(mask)
        checked.dimensions(array.shape, 4, is_flat=True)
        return Image.of_ways(array, 4)

    def _lend(self, array: NDArray[Any], named: bool | Named, order: Order | None, name: str) -> None:
        self.has_classes = named is not False
        checked.size(array)
        checked.no_nan(array, self.has_classes, name)
        if not self.has_classes:
            self.order = order or _layout.order_of(array)
            self.cells = _as_mask(array, self.order)
            return
        self.order = order or _layout.order_of_answers(array)
        self._ranks = Ranks.needed_for(array)
        self.cells = _layout.lent(self._codes(array), self.order)
        if not isinstance(named, bool):
            # The ranks of long doubles differ from slice to slice.
            if named.prepared is None or self._ranks is not None:
                named.prepared = ClassSet(self._codes(named.values))
            self.named = named.prepared

    def _codes(self, array: NDArray[Any]) -> NDArray[Any]:
        """Values of a type that Rust has, which keep what must be kept."""
        if self._ranks is not None:
            return self._ranks.of(array)
        values = _unsigned(array) if self._reading is PLAIN or array.dtype.kind == "b" else array
        # Any byte but 0 is True.
        is_odd = array.dtype.kind == "b" and values.max(initial=0) > 1
        return np.minimum(values, 1) if is_odd else values.astype(checked.native(values.dtype), copy=False)

    def restored(self, cleaned: NDArray[Any]) -> NDArray[Any]:
        """A class image in the dtype that it was given in."""
        if not self.has_classes:
            return cleaned
        if self._ranks is not None:
            return self._ranks.values_of(cleaned)
        dtype = self.array.dtype
        is_by_value = dtype.kind == "f" or (self._reading is SORTED and dtype.kind != "b")
        return cleaned.astype(dtype, copy=False) if is_by_value else cleaned.view(dtype)

    @property
    def order_of_answers(self) -> Order:
        return self.order if len(self.shape) == 3 else "C"

    def like_an_answer(self, array: NDArray[Any]) -> NDArray[Any]:
        """An array of this shape, as the Rust side reads and writes it. It is copied only if it must be."""
        return _layout.lent(array, self.order_of_answers, checked.native(array.dtype))

    def row_type(self, has_intensity: bool = False, extra: tuple[str, ...] = ()) -> np.dtype[np.void]:
        value = self.array.dtype if self.has_classes else None
        return _table.row_type(len(self.shape), value, has_intensity, None, extra)

    def with_values(self, table: NDArray[np.void], field: str = "value") -> NDArray[np.void]:
        if self.has_classes:
            # So many rows stay in the cache between their reading and their writing.
            for first in range(0, len(table), 4096):
                rows = table[first : first + 4096]
                rows[field] = self.array[tuple(rows["first"].T)]
        return table


def _as_mask(array: NDArray[Any], order: Order) -> NDArray[Any]:
    values = _unsigned(array)
    if array.flags[order] and array.flags.aligned and values.dtype in READ:
        return values
    opened: NDArray[np.bool_] = np.not_equal(values, 0, order=order)
    return opened.view(np.uint8)


def _unsigned(array: NDArray[Any]) -> NDArray[Any]:
    """Floats stay as they are."""
    return array if array.dtype.kind == "f" else array.view(UNSIGNED[array.itemsize])
