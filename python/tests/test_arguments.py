"""Every layout is taken, and every bad argument is refused with its cause."""

import collections
import math
import tracemalloc

import dask.array as da
import floodline.dask
import netCDF4
import numpy as np
import pytest
import xarray
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from scipy import ndimage

from masks import LAYOUTS, TYPES, masks


@given(masks(), st.sampled_from(TYPES))
def test_every_type_and_layout_gives_the_same_labels(mask, dtype):
    # In two bytes or more, 256 has a low byte of 0.
    array = (mask * (256 if np.dtype(dtype).itemsize > 1 else 2)).astype(dtype)
    for layout in LAYOUTS:
        given_ = layout(array)
        assert_array_equal(floodline.label(given_)[0], ndimage.label(mask)[0])
        assert_array_equal(given_, array)


def test_odd_values_are_open_unless_they_are_zero():
    bools = np.array([[2, 0, 255, 0, 128, 0]], np.uint8).view(bool)
    for mask in [bools, np.repeat(bools, 2, axis=1)[:, ::2], [[-1, -0.0, np.inf, 0, 1e-320, 0]]]:
        assert floodline.label(mask)[0].tolist() == [[1, 0, 2, 0, 3, 0]]


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int8])
def test_contiguous_bytes_are_not_copied(dtype, order):
    mask = np.ones((500, 600), dtype, order)
    tracemalloc.start()
    floodline.Grid(mask)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < mask.size / 10


MASK = np.array([[1, 0, 1]])
VOLUME = MASK[None]


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: floodline.label([["a"]]), TypeError, "not <U1"),
        (lambda: floodline.label(None), TypeError, "not NoneType"),
        (lambda: floodline.label([[1j]]), TypeError, "not complex"),
        (lambda: floodline.label([1]), ValueError, r"shape is \(1,\)"),
        (lambda: floodline.label(np.ones((2, 2, 3))), ValueError, "2 dimensions.*6, 18 or 26"),
        (lambda: floodline.fill(VOLUME, (0, 0, 0)), ValueError, "if it is a volume, give connectivity=6"),
        (lambda: floodline.label(MASK, connectivity=6), ValueError, "3 dimensions.*4 or 8"),
        (lambda: floodline.label(VOLUME, connectivity=3), ValueError, "6, 18 or 26"),
        (lambda: floodline.label(VOLUME * np.nan, connectivity=6, classes=True), ValueError, "NaN"),
        (lambda: floodline.label(MASK, classes=5), TypeError, "list of classes"),
        (lambda: floodline.label(MASK, classes=np.array(1)), TypeError, "list of classes"),
        (lambda: floodline.label(MASK, classes=["1"]), TypeError, "a class is a number"),
        (lambda: floodline.label(MASK * 1.0, classes=np.array([np.nan])), ValueError, "NaN"),
        (lambda: floodline.regions(floodline.label(MASK)), TypeError, "a pair.*as label returns"),
        (lambda: floodline.fill_holes(np.ones((1, 4, 5))), ValueError, r"take mask\[0\], [^;]*$"),
        (lambda: floodline.Grid(np.ones((4, 5, 1))), ValueError, r"take mask\[:, :, 0\], [^;]*$"),
        (lambda: floodline.label(np.ones((1, 3, 4, 5)), connectivity=6), ValueError, r"take mask\[0\], [^;]*$"),
        (lambda: floodline.label(np.ones((1, 3, 4, 5))), ValueError, r"take mask\[0\].*connectivity=6"),
        (lambda: floodline.flood(np.ones((3, 4, 5)), (1, 2, 3), 5), ValueError, "give connectivity=6"),
        (lambda: floodline.label(MASK, classes=[np.nan]), ValueError, "NaN"),
        (lambda: floodline.fill(VOLUME, (0, 0), connectivity=6), ValueError, "three numbers"),
        (lambda: floodline.fill(VOLUME, (1, 0, 0), connectivity=6), IndexError, r"\(1, 0, 0\) is off"),
        (lambda: floodline.fill(VOLUME, (0, 0, 1), connectivity=6), ValueError, r"\(0, 0, 1\) is on a wall"),
        (lambda: floodline.distances(VOLUME, (0, 0, 1), connectivity=6), ValueError, r"\(0, 0, 1\) is on a wall"),
        (lambda: floodline.path(VOLUME, (0, 0, 0), (0, 0, 1), connectivity=6), ValueError, r"\(0, 0, 1\) is on a"),
        (lambda: floodline.path(np.ones((2, 2, 2)), (0, 0), (0, 0), octile=True), ValueError, "take no volume"),
        (lambda: floodline.path(MASK, (0, 0), (0, 0), connectivity=26), ValueError, "takes 4 or 8"),
        (lambda: floodline.label(np.broadcast_to(1.0, (2**20, 2**20))), ValueError, "limit"),
        (lambda: floodline.label([[1, np.nan]]), ValueError, "NaN"),
        (lambda: floodline.label(MASK, connectivity=2), ValueError, "4 or 8"),
        (lambda: floodline.regions(np.ones((0, 0)), connectivity="8"), TypeError, "4 or 8"),
        (lambda: floodline.fill(MASK, (0, 1)), ValueError, r"\(0, 1\) is on a wall"),
        (lambda: floodline.fill(MASK, (2, 0)), IndexError, r"\(2, 0\) is off.*\(row, column\)"),
        (lambda: floodline.fill(MASK, (0, -1)), IndexError, "off the mask"),
        (lambda: floodline.fill(MASK, (0, 2**70)), IndexError, "off the mask"),
        (lambda: floodline.fill(np.ones((0, 0)), (0, 0)), IndexError, "off the mask"),
        (lambda: floodline.fill(MASK, (0, 0.0)), TypeError, "column of the start"),
        (lambda: floodline.fill(MASK, 0), TypeError, "must be a point"),
        (lambda: floodline.fill(MASK, (0, 0, 0)), ValueError, "two numbers"),
        (lambda: floodline.fill(MASK, (0, 0), within=-1), ValueError, "within"),
        (lambda: floodline.fill(MASK, (0, 0), within=1.5), TypeError, "within"),
        (lambda: floodline.distances(MASK, []), ValueError, "empty"),
        (lambda: floodline.distances(MASK, None), TypeError, "must be a point"),
        (lambda: floodline.distances(MASK, [(0, 0, 0)] * 2), ValueError, "shape"),
        (lambda: floodline.distances(MASK, [(0, 0), (0, 1)]), ValueError, "on a wall"),
        (lambda: floodline.distances(MASK, [(0, 0), (0, -1)]), IndexError, r"\(0, -1\)"),
        (lambda: floodline.distances(MASK, [(0, 0), (0, 2**63)]), IndexError, "off the mask"),
        (lambda: floodline.distances(MASK, [(0, 0.5)]), TypeError, "whole number"),
        (lambda: floodline.path(MASK, (0, 0), (0, 3)), IndexError, "the goal"),
        (lambda: floodline.path(MASK, (0, 0), (0, 1)), ValueError, "on a wall"),
        (lambda: floodline.Grid(MASK)[0, -1], IndexError, "off the mask"),
        (lambda: floodline.Grid(MASK)[0, :], TypeError, "whole number"),
        (lambda: floodline.Grid(MASK).__setitem__((0, 0), "no"), TypeError, "not <U2"),
        (lambda: floodline.Grid(MASK).__setitem__((0, 0), np.nan), ValueError, "NaN"),
        (lambda: floodline.remove_small(MASK, "5"), TypeError, "min_area"),
        (lambda: floodline.keep_largest(MASK, -1), ValueError, "0 or more"),
        (lambda: floodline.path(MASK, (0, 0), (0, 0), octile=True, connectivity=4), ValueError, "no connectivity"),
        (lambda: floodline.Router(floodline.Grid(MASK)).length((0, 0), (0, 1)), ValueError, "on a wall"),
        (lambda: floodline.Router(MASK).path((1, 0), (0, 0)), IndexError, "the start"),
        (lambda: floodline.erode(MASK, np.nan), ValueError, "0 or more"),
        (lambda: floodline.erode(MASK, -1), ValueError, "0 or more"),
        (lambda: floodline.erode(MASK, "1"), TypeError, "real number"),
        (lambda: floodline.min_steps(-1, 0), ValueError, "from 0"),
        (lambda: floodline.min_steps(0, 2**64), ValueError, "from 0"),
        (lambda: floodline.min_steps(0, 1.0), TypeError, "k must be"),
    ],
)
def test_a_bad_argument_is_refused_with_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_an_array_for_each_axis_means_what_it_does_as_an_index(count):
    seeds = np.eye(5, k=5 - count, dtype=bool)
    assert_array_equal(floodline.distances(np.ones((5, 5)), np.nonzero(seeds)) == 0, seeds)
    for mask, connectivity in [(seeds, 4), (np.stack([seeds, ~np.ones_like(seeds)]), 6)]:
        for call in [floodline.fill, *([lambda mask, at, **_: floodline.Grid(mask).fill(at)] * (mask.ndim == 2))]:
            assert_array_equal(call(mask, np.nonzero(mask), connectivity=connectivity), mask)


def test_other_tuples_and_all_lists_are_points():
    for starts in [((0, 2), (1, 3)), [np.array([0, 2]), np.array([1, 3])], (np.array([0, 2]), (1, 3))]:
        assert np.argwhere(floodline.distances(np.ones((4, 4)), starts) == 0).tolist() == [[0, 2], [1, 3]]


def test_a_zero_among_the_classes_is_ignored():
    image = np.array([[0, 5, 7, 0, 5]])
    for classes in [np.unique(image), [0, 5, 7], np.unique(np.ma.masked_equal(image, 0))]:
        assert floodline.label(image, classes=classes)[0].tolist() == [[0, 1, 2, 0, 3]]
    assert floodline.label(image, classes=[0])[1] == 0


HOLED = np.ma.array([[1, 1, 1]], mask=[[0, 1, 0]])


@pytest.fixture(params=["netcdf", "dask", "rows", "deque", "cells"])
def holed(request, tmp_path):
    """A container that gives `HOLED`."""
    with netCDF4.Dataset(tmp_path / "holed.nc", "w") as file:
        axes = [file.createDimension(name, side).name for name, side in zip("yx", HOLED.shape, strict=True)]
        variable = file.createVariable("cells", "i2", axes)
        variable[:] = HOLED
        cells = [[1, np.ma.masked, 1]]
        yield dict(
            netcdf=variable, dask=da.from_array(HOLED, 2), rows=list(HOLED), deque=collections.deque(HOLED), cells=cells
        )[request.param]


def test_a_container_of_a_masked_array_keeps_its_mask(holed):
    assert floodline.label(holed)[1] == floodline.label([holed] * 2, connectivity=6)[1] == 2
    assert floodline.dask.label(holed)[0].compute().tolist() == [[1, 0, 2]]
    assert floodline.flood(holed, (0, 0), math.inf).tolist() == [[True, False, False]]
    with pytest.raises(ValueError, match="intensity is a masked array"):
        floodline.regions(MASK, intensity=holed)


@pytest.mark.parametrize("chunks", [None, 2])
def test_an_xarray_is_read_whether_or_not_it_is_on_dask(chunks):
    array = xarray.DataArray(MASK) if chunks is None else xarray.DataArray(MASK).chunk(chunks)
    assert floodline.regions(array, intensity=array)["mean"].tolist() == [1, 1]
