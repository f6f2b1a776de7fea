"""The order of an array in memory. The other modules pass an order on, and never ask which it is."""

from typing import Any, Literal

import numpy as np
from numpy.typing import DTypeLike, NDArray

Order = Literal["C", "F"]


def order_of(array: NDArray[Any]) -> Order:
    """It is Fortran's if the first axis changes fastest."""
    flags = array.flags
    is_fortran = flags.fnc if flags.forc else abs(array.strides[0]) < abs(array.strides[-1])
    return "F" if is_fortran else "C"


def order_of_answers(array: NDArray[Any]) -> Order:
    """That of a volume. A 2-D answer is in C order."""
    return order_of(array) if array.ndim == 3 else "C"


def slowest_first(array: NDArray[Any]) -> list[int]:
    """Its axes, as they must be put for it to be in C order. Putting them so again undoes that."""
    axes = list(range(array.ndim))
    return axes[::-1] if order_of(array) == "F" else axes


def lent(array: NDArray[Any], order: Order = "C", dtype: DTypeLike | None = None) -> NDArray[Any]:
    """The array, contiguous and aligned. It is copied only if it must be."""
    values = np.asarray(array, dtype, order=order)
    return values if values.flags.aligned else values.copy("K")
