"""Checks each kind of argument, and puts it in the form that the Rust side takes."""

import contextlib
import itertools
import math
import numbers
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from fractions import Fraction
from typing import Any, SupportsIndex, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import MAX_CELLS, cores

Integers = NDArray[np.signedinteger[Any]]
Axes = SupportsIndex | Iterable[SupportsIndex]
Spacing = float | Iterable[float] | None
Size = SupportsIndex | float
Classes = bool | np.bool_ | Iterable[float] | NDArray[Any] | None

MAX_NUMBER = 2**64 - 1
MAX_WORKERS = 1024
AXES = {4: 2, 8: 2, 6: 3, 18: 3, 26: 3}
NO_AXES = ()
SCALARS = (int, float, np.generic)
UNSIGNED: dict[int, np.dtype[Any]] = {size: np.dtype(f"u{size}") for size in (1, 2, 4, 8)}
FLAT_ONLY = "Grid, Router and octile paths take no volume"
AS_VOLUME = "if it is a volume, give connectivity=6, 18 or 26, to join cells by faces, edges too, or corners too"


def loaded(given: Any) -> NDArray[Any]:  # noqa: ANN401
    """An array, which is a masked one if any part of `given` is. `numpy.asarray` would drop the mask."""
    if isinstance(given, np.ndarray):
        return given
    if hasattr(given, "__dask_graph__"):
        given = given.compute()
    if not _is_sequence(type(given)) or _is_plain(given):
        array: NDArray[Any] = np.asanyarray(given)
        return array
    parts = [loaded(part) for part in given]
    if len(parts) == 2 and parts[0].ndim > 1 and isinstance(given[1], int):
        raise TypeError("this is a pair of an array and a count, as label returns; give the array, label(...)[0]")
    if not any(map(is_masked, parts)):
        return np.asarray(parts)
    # The constant `masked` is a float, whatever stands beside it.
    values = [False if part is np.ma.masked else np.ma.getdata(part) for part in parts]
    return np.ma.array(np.asarray(values), mask=np.asarray([np.ma.getmaskarray(part) for part in parts]))


def _is_sequence(kind: type) -> bool:
    return issubclass(kind, Sequence) and not issubclass(kind, (str, bytes, bytearray, memoryview))


def _is_plain(parts: Sequence[Any]) -> bool:
    """Whether they are numbers, or sequences of them up to three deep."""
    for _ in range(3):
        kinds = set(map(type, parts))
        if all(issubclass(kind, SCALARS) for kind in kinds):
            return True
        if not all(map(_is_sequence, kinds)):
            break
        parts = list(itertools.chain.from_iterable(parts))
    return False


def plain(given: ArrayLike) -> NDArray[Any]:
    """Masked cells are 0."""
    return given if type(given) is np.ndarray else np.asarray(np.ma.filled(loaded(given), 0))


def is_masked(given: object) -> TypeGuard[np.ma.MaskedArray[Any, Any]]:
    return isinstance(given, np.ma.MaskedArray)


def numeric(given: ArrayLike, name: str) -> NDArray[Any]:
    array = plain(given)
    if array.dtype.kind not in "biuf":
        found = array.dtype if array.ndim else type(given).__name__
        raise TypeError(f"{name} is an array of bools, integers or floats, not {found}")
    return array


def dimensions(shape: tuple[int, ...], connectivity: int, is_flat: bool = False, name: str = "mask") -> None:
    """`is_flat` is for a call that takes no volume."""
    axes = 3 if is_volume(connectivity) else 2
    if len(shape) == axes:
        return
    flat = f"{'a mask' if name == 'mask' else 'an array'} that is not a volume has 2"
    wanted = f"connectivity={connectivity} is for a volume of 3" if axes == 3 else flat
    hints, left = [], len(shape)
    if left > axes and 1 in shape and left - shape.count(1) in (2, 3):
        index = ", ".join("0" if side == 1 else ":" for side in shape).rstrip(":, ")
        hints.append(f"take {name}[{index}], since nothing lies along an axis of length 1")
        left -= shape.count(1)
    if (left, axes) == (2, 3):
        hints.append("a 2-D mask takes 4 or 8")
    elif (left, axes) == (3, 2):
        hints.append(FLAT_ONLY if is_flat else AS_VOLUME)
    raise ValueError("; ".join([f"{wanted} dimensions, but the shape is {shape}", *hints]))


def any_dimensions(shape: tuple[int, ...]) -> None:
    """For a call that has no connectivity to say whether it is a volume."""
    if len(shape) not in (2, 3):
        raise ValueError(f"the array must have 2 dimensions, or as a volume 3, but its shape is {shape}")


def same_shape(name: str, given: tuple[int, ...], shape: tuple[int, ...], of: str = "mask") -> None:
    if given != shape:
        raise ValueError(f"{name} must have the {of}'s shape {shape}, not {given}")


def size(array: NDArray[Any]) -> None:
    if array.size > MAX_CELLS:
        raise ValueError(f"a mask of shape {array.shape} is past the limit of 2**34 cells")


def no_nan(array: NDArray[Any], has_classes: bool, name: str) -> None:
    if array.dtype.kind != "f" or not array.size or not np.isnan(array.min()):
        return
    place = ", ".join(map(str, np.unravel_index(np.isnan(array).argmax(), array.shape)))
    advice = "if it is background, use np.nan_to_num"
    if name == "markers":
        raise ValueError(f"markers[{place}] is NaN, which is no marker; {advice}")
    if has_classes:
        raise ValueError(f"the image holds a NaN, which is no class, at [{place}]; {advice}")
    raise ValueError(f"the mask holds a NaN, which is neither open nor a wall, at [{place}]; threshold it first")


def no_inf(mask: object) -> None:
    """For a call that finds ways. A mask that holds `inf` is surely a table of costs, whose walls it would open."""
    if not isinstance(mask, np.ndarray) or mask.dtype.kind != "f" or not mask.size:
        return
    if np.isinf(mask.max()) or np.isinf(mask.min()):
        place = ", ".join(map(str, np.unravel_index(np.isinf(mask).argmax(), mask.shape)))
        raise ValueError(
            f"the mask holds inf at [{place}], which would be open; if it is a table of costs, give it as the cost of"
            " cost_path or cost_field, or give np.isfinite(cost) as the mask"
        )


def native(dtype: np.dtype[Any]) -> np.dtype[Any]:
    """The nearest type that the Rust side reads."""
    if dtype.kind == "f":
        return np.dtype(np.float32 if dtype.itemsize <= 4 else np.float64)
    return UNSIGNED[1] if dtype.kind == "b" else dtype if dtype.isnative else dtype.newbyteorder()


def intensity(given: ArrayLike, shape: tuple[int, ...], of: str = "mask") -> NDArray[Any]:
    # A netCDF variable gives a masked array even if it has every value.
    if is_masked(given) or np.ma.is_masked(given := loaded(given)):
        raise ValueError("intensity is a masked array; fill it first, as with its filled(np.nan)")
    image = numeric(given, "intensity")
    same_shape("intensity", image.shape, shape, of)
    return image


def out(given: NDArray[Any], shape: tuple[int, ...], mask: object) -> NDArray[Any]:
    if not isinstance(given, np.ndarray):
        kind = f"{type(given).__module__}.{type(given).__name__}".removeprefix("builtins.")
        hint = (
            "; to label into a store such as Zarr, use floodline.dask.label" if getattr(given, "chunks", None) else ""
        )
        raise TypeError(f"out must be a NumPy array of integers, not {kind}{hint}")
    if given.dtype.kind not in "iu":
        raise TypeError(f"out must be a NumPy array of integers, not {given.dtype}")
    same_shape("out", given.shape, shape)
    if not given.flags.writeable:
        raise ValueError("out is read-only")
    if isinstance(mask, np.ndarray) and np.shares_memory(given, mask):
        raise ValueError("out overlaps the mask, which is never changed")
    return np.asarray(given)


def is_list(given: object) -> TypeGuard[Iterable[Any]]:
    return isinstance(given, Iterable) and not isinstance(given, (str, bytes)) and getattr(given, "ndim", 1) == 1


def scalar(given: Any) -> Any:  # noqa: ANN401
    """The number in an array of no dimensions, be it NumPy's, xarray's or Dask's. Anything else stays."""
    if getattr(given, "ndim", None) != 0 or isinstance(given, np.generic):
        return given
    return loaded(given)[()]


def values(given: Iterable[Any], name: str, takes_bools: bool = False) -> NDArray[Any] | list[Any]:
    """A list of classes or of labels. What only looks like one is refused."""
    if isinstance(given, Mapping):
        raise TypeError(
            f"{name} is a list of values, not a mapping; to give labels new values, put those in an array,"
            " and take table[labels]"
        )
    items = plain(given) if hasattr(given, "__array__") else [scalar(each) for each in given]  # type: ignore[arg-type]
    kinds = {items.dtype.type} if isinstance(items, np.ndarray) and items.dtype != object else set(map(type, items))
    if np.void in kinds or (kinds & {bool, np.bool_} and not takes_bools):
        raise TypeError(f'{name} is a list of values, not of bools or of rows; give table["label"][chosen]')
    return items


def classes(given: Classes, dtype: np.dtype[Any]) -> bool | NDArray[Any]:
    """Whether values are classes, or those that are named, less 0 and any that `dtype` cannot hold."""
    if given is None or isinstance(scalar(given), (bool, np.bool_)):
        return bool(given)
    if not is_list(given):
        raise TypeError(f"classes is True, or a list of classes such as [5, 7], not {given!r}")
    # In an image of bools, True is the one class.
    given = values(given, "classes", takes_bools=dtype.kind == "b")
    if type(given) is np.ndarray and given.dtype == dtype and not np.isnan(given).any():
        return np.extract(given != 0, given)
    if type(given) is np.ndarray and given.dtype.kind in "iu" and dtype.kind in "iu":
        held = given.astype(dtype)
        return np.extract((held != 0) & (held.astype(given.dtype) == given) & ((held < 0) == (given < 0)), held)
    named = []
    for each in given:
        value = each.item() if isinstance(each, np.generic) else each
        if not isinstance(value, numbers.Real):
            raise TypeError(f"a class is a number, not {each!r}")
        if value != value:
            raise ValueError("a NaN cannot be named as a class, since it equals nothing")
        with contextlib.suppress(OverflowError, FloatingPointError), np.errstate(all="raise"):
            # A float is rounded to the image's type, as by `image == value`.
            held = dtype.type(value) if dtype.kind == "f" else np.array(int(each)).astype(dtype)
            if held != 0 and (dtype.kind == "f" or held.item() == value):
                named.append(held)
    return np.array(named, dtype)


def whole(value: SupportsIndex, name: str) -> int:
    if type(value) is int:
        return value
    try:
        return operator.index(scalar(value))
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None


def count(value: SupportsIndex, name: str) -> int:
    """A number of steps or cells. Past 64 bits, more makes no difference."""
    number = whole(value, name)
    if number < 0:
        raise ValueError(f"{name} must be 0 or more, not {number}")
    return min(number, MAX_NUMBER)


def area(value: Size, name: str, rounded: Callable[[float], int]) -> int:
    """A number of cells. One that is not whole is `rounded` to that which compares as it does."""
    number = scalar(value)
    if hasattr(number, "__index__"):
        return count(number, name)
    if not issubclass(type(number), numbers.Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    if not number >= 0:
        raise ValueError(f"{name} must be 0 or more, not {value}")
    return MAX_NUMBER if number == math.inf else min(rounded(number), MAX_NUMBER)


def min_area(value: Size) -> int:
    return area(value, "min_area", math.ceil)


def max_area(value: Size | None) -> int:
    return MAX_NUMBER if value is None else area(value, "max_area", math.floor)


def workers(given: SupportsIndex) -> int:
    """As in SciPy, -1 is every core, -2 all but one, and so on."""
    number = whole(given, "workers")
    if number > 0:
        return min(number, MAX_WORKERS)
    if number == 0 or -number > cores():
        raise ValueError(f"workers is a number of threads, or -1 for every core, not {number}")
    return cores() + 1 + number


def axes(given: Axes, count: int, name: str) -> list[int]:
    """One axis or several, each from 0."""
    named = []
    for axis in map(scalar, given if isinstance(given, Iterable) and getattr(given, "ndim", None) != 0 else [given]):
        if isinstance(axis, (bool, np.bool_)) or not isinstance(axis, SupportsIndex):
            raise TypeError(f"{name} is an axis or several, such as (0, 1), not {given!r}")
        if not -count <= operator.index(axis) < count:
            raise ValueError(f"{name} names the axis {axis}, but the array has {count} dimensions")
        named.append(operator.index(axis) % count)
    return named


def wrap(given: Axes, count: int) -> list[bool] | None:
    """Whether each axis wraps, if any does."""
    if given is NO_AXES:
        return None
    wrapped = axes(given, count, "wrap")
    return [axis in wrapped for axis in range(count)] if wrapped else None


def limit(within: SupportsIndex | None) -> int:
    return MAX_NUMBER if within is None else count(within, "within")


def real(given: object, name: str) -> float:
    value = scalar(given)
    if not isinstance(value, (int, float, numbers.Real)):
        raise TypeError(f"{name} must be a real number, not {given!r}")
    try:
        return float(value)
    except OverflowError:
        return -math.inf if value < 0 else math.inf


def radius(given: float) -> float:
    """The greatest distance that it reaches. A `float32` or a `float16` reaches all that round to it."""
    number = scalar(given)
    reach = real(number, "the radius")
    if not reach >= 0:
        raise ValueError(f"the radius must be a number of 0 or more, not {reach}")
    if not isinstance(number, (np.float16, np.float32)) or number >= np.finfo(number.dtype).max:
        return reach
    halfway = reach + float(np.spacing(abs(number))) / 2
    return halfway if number.dtype.type(halfway) == number else math.nextafter(halfway, 0)


def spacing(given: Spacing, axes: int) -> list[float] | None:
    """A cell's size along each axis."""
    if given is None:
        return None
    is_one = (
        not isinstance(given, Iterable)
        or isinstance(given, (str, bytes, Set, Mapping))
        or getattr(given, "ndim", 1) == 0
    )
    sizes = [real(size, "a spacing") for size in ([given] * axes if is_one else given)]  # type: ignore[union-attr]
    if len(sizes) != axes:
        raise ValueError(f"spacing is one number, or one for each of the {axes} axes, not {given!r}")
    if not all(0 < size < math.inf for size in sizes):
        raise ValueError(f"a spacing must be finite and above 0, not {given!r}")
    return sizes


def connectivity(given: SupportsIndex) -> int:
    number = whole(given, "connectivity, 4 or 8 or in a volume 6, 18 or 26,")
    if number not in AXES:
        hint = "SciPy's and scikit-image's 1 and 2 are our 4 and 8, and in a volume their 1, 2 and 3 our 6, 18 and 26"
        raise ValueError(f"connectivity is 4 or 8, or in a volume 6, 18 or 26, not {given!r} ({hint})")
    return number


def is_volume(given: SupportsIndex) -> bool:
    return AXES[connectivity(given)] == 3


def tolerance(given: float, dtype: np.dtype[Any], name: str = "the tolerance") -> float:
    """The greatest number of the type that the Rust side takes which is at most `given`."""
    given = scalar(given)
    if not isinstance(given, (int, numbers.Real)):
        raise TypeError(f"{name} must be one real number, not {given!r}")
    if not given >= 0:
        raise ValueError(f"{name} must be 0 or more, not {given}")
    if given == math.inf:
        return math.inf if dtype.kind == "f" else MAX_NUMBER
    exact = int(given) if isinstance(given, (int, numbers.Integral)) else Fraction(*given.as_integer_ratio())
    if dtype.kind != "f":
        return min(math.floor(exact), MAX_NUMBER)
    near = float(min(exact, np.finfo(float).max.item()))
    return math.nextafter(near, 0) if near > exact else near
