"""The zeros on which the Rust side paints a small fill, or labels."""

import contextlib
import math
import mmap
import weakref

import numpy as np
from numpy.typing import NDArray

from ._layout import Order

# An older NumPy asks for huge pages only for an empty array, so its zeros are slower to write to.
ARE_ON_SMALL_PAGES = np.lib.NumpyVersion(np.__version__) < "2.2.0"
# NumPy maps an array of this size itself.
TOO_LARGE = 1 << 25
# Mappings that lie side by side count as one, which `fork` may refuse. So only a few live at once.
MOST_MAPPED = 8

_mapped: weakref.WeakSet[mmap.mmap] = weakref.WeakSet()


def zeros(shape: list[int], order: Order, is_local: bool) -> NDArray[np.bool_]:
    """NumPy's own zeros may be cleared whole, or 2 MiB at a touch. Small pages pay if few are touched."""
    if is_local and math.prod(shape) < TOO_LARGE and len(_mapped) < MOST_MAPPED:
        with contextlib.suppress(OSError):
            memory = mmap.mmap(-1, math.prod(shape), access=mmap.ACCESS_COPY)
            if hasattr(mmap, "MADV_NOHUGEPAGE"):
                memory.madvise(mmap.MADV_NOHUGEPAGE)
            _mapped.add(memory)
            return np.ndarray(shape, np.bool_, memory, order=order)
    return np.zeros(shape, np.bool_, order)
