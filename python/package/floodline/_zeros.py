"""The array on which the Rust side paints a small fill."""

import contextlib
import math
import mmap
import weakref
from typing import Literal

import numpy as np
from numpy.typing import NDArray

# NumPy maps an array of this size itself.
TOO_LARGE = 1 << 25
# Mappings that lie side by side count as one, which `fork` may refuse. So only a few live at once.
MOST_MAPPED = 8

_mapped: weakref.WeakSet[mmap.mmap] = weakref.WeakSet()


def zeros(shape: list[int], is_fortran: bool) -> NDArray[np.bool_]:
    """NumPy's own zeros may be cleared whole, or 2 MiB at a touch."""
    order: Literal["C", "F"] = "F" if is_fortran else "C"
    if math.prod(shape) < TOO_LARGE and len(_mapped) < MOST_MAPPED:
        with contextlib.suppress(OSError):
            memory = mmap.mmap(-1, math.prod(shape), access=mmap.ACCESS_COPY)
            if hasattr(mmap, "MADV_NOHUGEPAGE"):
                memory.madvise(mmap.MADV_NOHUGEPAGE)
            _mapped.add(memory)
            return np.ndarray(shape, np.bool_, memory, order=order)
    return np.zeros(shape, np.bool_, order)
