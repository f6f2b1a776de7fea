"""Seeds, tolerance, borders and measurements, against SciPy and exact arithmetic."""

import math
import mmap
import pickle
import resource
from fractions import Fraction

import floodline
import numpy as np
import pandas
import polars
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage

from masks import LAYOUTS, TYPES, images, masks, structure

seeds = st.integers(0, 2**32).map(np.random.default_rng)


def grown(seeds, mask, connectivity):
    return ndimage.binary_propagation(seeds & mask, structure(connectivity), mask)


def assert_both(right, name, image, *more, **options):
    """The function, and on a 2-D mask the method."""
    assert_array_equal(getattr(floodline, name)(image, *more, **options), right, strict=True)
    if image.ndim == 2 and "classes" not in options:
        assert_array_equal(getattr(floodline.Grid(image), name)(*more, **options), right, strict=True)


@given(images(), seeds, st.sampled_from([0, 0.002, 0.1]), st.sampled_from(LAYOUTS))
def test_a_fill_starts_from_many_points_or_an_array(case, random, share, layout):
    image, connectivity = case
    marks = random.random(image.shape) < share
    right, points = grown(marks, image != 0, connectivity), np.argwhere(marks & (image != 0))
    for start in [layout(marks), *([points, [*map(tuple, points)]] if len(points) else [])]:
        assert_both(right, "fill", image, start, connectivity=connectivity)
        if image.ndim == 2:
            near = ndimage.binary_dilation(marks & (image != 0), structure(connectivity), 3, image != 0)
            assert_both(near, "fill", image, start, connectivity=connectivity, within=3)


@given(images(), seeds, st.sampled_from(TYPES), st.sampled_from(LAYOUTS[:-1]), st.sampled_from([0, 0.9, 1, 2.5]))
def test_a_flood_reaches_the_values_near_its_start(case, random, dtype, layout, tolerance):
    image, connectivity = case
    start = tuple(random.integers(image.shape))
    if image.ndim == 2 and (channels := random.integers(6)):
        image = np.dstack([image, *(3 * (random.random(image.shape) < 0.05) for _ in range(channels - 1))])
    image = image.astype(dtype)
    near = abs(image.astype(float) - image[start].astype(float)) <= tolerance
    near = near.all(axis=2) if near.ndim > len(start) else near
    labels = ndimage.label(near, structure(connectivity))[0]
    found = floodline.flood(layout(image), start, tolerance, connectivity=connectivity)
    assert_array_equal(found, labels == labels[start], strict=True)
    assert found.ndim == 3 or found.flags.c_contiguous


@given(st.sampled_from("bBqQefd"), st.data())
def test_a_flood_neither_wraps_nor_rounds(kind, data):
    if np.dtype(kind).kind == "f":
        values = st.floats(width=8 * np.dtype(kind).itemsize, allow_nan=False, allow_infinity=False)
    else:
        values = st.integers(np.iinfo(kind).min, np.iinfo(kind).max)
    own, other = data.draw(values), data.draw(values)
    gap = abs(Fraction(own) - Fraction(other))
    near = int(gap) if isinstance(own, int) else float(min(gap, 1e308))
    for tolerance in [near, *([max(near - 1, 0)] if isinstance(own, int) else [math.nextafter(near, 0)])]:
        assert floodline.flood(np.array([[own, other]], kind), (0, 0), tolerance)[0, 1] == (gap <= tolerance)


def test_a_flood_never_reaches_a_nan_or_a_masked_cell():
    assert floodline.flood([[1, np.inf, np.nan, 1]], (0, 0), np.inf).tolist() == [[True, True, False, False]]
    assert floodline.flood(np.ma.array([[0, 0, 0]], mask=[[0, 1, 0]]), (0, 0)).tolist() == [[True, False, False]]
    assert floodline.flood(np.uint8([[2, 1, 0]]).view(bool), (0, 0)).tolist() == [[True, True, False]]


@pytest.mark.parametrize(("shape", "connectivity"), [((1 << 15, 1 << 15), 4), ((1024, 1024, 1024), 26)])
@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("call", [floodline.fill, floodline.flood])
def test_a_small_region_touches_little_of_a_huge_array(shape, connectivity, order, call):
    memory = mmap.mmap(-1, 1 << 30, access=mmap.ACCESS_COPY)
    memory.madvise(mmap.MADV_NOHUGEPAGE)
    image, start = np.ndarray(shape, np.uint8, memory, order=order), (9,) * len(shape)
    line = (slice(9, 900), *start[1:])
    image[line] = 1
    before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
    found = call(image, start, connectivity=connectivity)
    # The array has 2^18 pages.
    assert resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before < 1 << 16
    assert found[line].all() and np.count_nonzero(found) == 891 and found.flags[order if len(shape) == 3 else "C"]


def test_the_answer_of_a_small_fill_is_an_array_like_any_other():
    found = floodline.fill(np.eye(1024, dtype=bool), (5, 5))
    found[0, 0] = True
    assert np.argwhere(pickle.loads(pickle.dumps(found))).tolist() == [[0, 0], [5, 5]]


@given(images(), st.booleans(), st.sampled_from([0, 1, 2.9, 7, np.inf]))
def test_borders_and_small_holes_equal_scipys(case, classes, max_area):
    image, connectivity = case
    options = {"connectivity": connectivity} | ({"classes": True} if classes else {})
    seen, edge = image if classes else image != 0, ~ndimage.binary_erosion(np.ones(image.shape))
    at_edge = np.any([grown(edge, seen == value, connectivity) for value in [1, 2, 3]], axis=0)
    zeros = ndimage.label(image == 0, structure(connectivity))[0]
    filled = np.where(np.bincount(zeros.ravel())[zeros] <= max_area, floodline.fill_holes(image, **options), seen)
    assert_both(seen * ~at_edge, "clear_border", image, **options)
    assert_both(filled, "fill_holes", image, max_area=max_area, **options)


def test_a_size_that_is_a_float_is_compared_as_it_stands():
    kept = [
        floodline.remove_small([[1, 1, 0, 1]], size).sum() for size in [0.5, 1.0, np.float32(1.01), 2.0, 2.1, np.inf]
    ]
    assert kept == [3, 3, 2, 2, 0, 0]


@given(masks(), st.sampled_from([0, 1, 1.5, 4.2, 50, np.inf]))
def test_dilate_equals_the_distance_transform(mask, radius):
    assert_both((ndimage.distance_transform_edt(~mask) <= radius) & mask.any(), "dilate", mask, radius)


@given(images(), st.booleans(), seeds, st.sampled_from(TYPES), st.sampled_from(LAYOUTS))
def test_intensities_equal_numpys(case, classes, random, dtype, layout):
    (image, connectivity), shades = case, random.integers(-100, 100, case[0].shape).astype(dtype)
    if shades.dtype.kind == "f":
        shades[random.random(image.shape) < 0.01] = np.nan
    options = {"connectivity": connectivity, "classes": classes}
    (labels, count), given_ = floodline.label(image, **options), layout(shades)
    table, bare = floodline.regions(image, intensity=given_, **options), floodline.regions(image, **options)
    assert table.dtype.names == (*bare.dtype.names, "mean", "min", "max")
    assert all(np.array_equal(table[name], bare[name]) for name in bare.dtype.names)
    for row, label in zip(table[:40], range(1, count + 1), strict=False):
        own = shades[labels == label].astype(float)
        assert_allclose([row["mean"], row["min"], row["max"]], [own.mean(), own.min(), own.max()])


@pytest.mark.parametrize("frame", [pandas.DataFrame, polars.DataFrame])
def test_data_frames_take_the_columns(frame):
    image = np.array([[5, 5, 7]], ">i2")
    found = frame(floodline.regions(image, classes=True, intensity=image, columns=True))
    names = "label area bbox-0 bbox-1 bbox-2 bbox-3 first-0 first-1 centroid-0 centroid-1 value mean min max"
    assert list(found.columns) == names.split()
    assert [list(found[name]) for name in ["label", "bbox-3", "centroid-1", "value"]] == [
        [1, 2],
        [2, 3],
        [0.5, 2],
        [5, 7],
    ]
    assert list(frame(floodline.Grid(image).regions(columns=True))["area"]) == [3]


def test_an_empty_mask_has_empty_answers():
    for shape, connectivity in [((0, 3), 4), ((2, 0, 3), 6)]:
        empty, options = np.zeros(shape, bool), {"connectivity": connectivity}
        assert_both(empty, "fill", empty, empty, **options)
        assert_both(empty, "clear_border", empty, **options)
        assert_both(empty, "fill_holes", empty, max_area=3, **options)
        assert floodline.regions(empty, intensity=empty, columns=True, **options)["mean"].shape == (0,)


MASK = np.uint8([[1, 1, 0], [0, 0, 1]])


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: floodline.fill(MASK, []), ValueError, "starts is empty"),
        (lambda: floodline.fill(MASK, np.argwhere(MASK > 5)), ValueError, "starts is empty"),
        (lambda: floodline.fill(MASK, [(0, 0), (0, 2)]), ValueError, r"\(0, 2\) is on a wall"),
        (lambda: floodline.fill(MASK, [(0, 0), (2, 0)]), IndexError, r"\(2, 0\) is off the mask"),
        (lambda: floodline.fill(MASK, MASK), ValueError, "must be of bools, not uint8"),
        (lambda: floodline.fill(MASK, MASK.T > 0), ValueError, r"the mask's shape \(2, 3\), not \(3, 2\)"),
        (lambda: floodline.flood([[np.nan]], (0, 0)), ValueError, "the start holds a NaN"),
        (lambda: floodline.flood(np.longdouble([[np.nan]]), (0, 0)), ValueError, "the start holds a NaN"),
        (lambda: floodline.flood(np.ma.masked_equal(MASK, 1), (0, 0)), ValueError, "is masked"),
        (lambda: floodline.flood(MASK, (0, 0), -1), ValueError, "0 or more, not -1"),
        (lambda: floodline.flood(MASK, (0, 0), np.nan), ValueError, "0 or more, not nan"),
        (lambda: floodline.flood(MASK, (0, 0), (1, 2, 3)), TypeError, "one real number"),
        (lambda: floodline.flood(np.ones((2, 2, 0)), (0, 0)), ValueError, "needs a channel"),
        (lambda: floodline.flood(np.ones((2,) * 4), (0, 0, 0), connectivity=6), ValueError, "3 dimensions"),
        (lambda: floodline.fill_holes(MASK, max_area=-0.5), ValueError, "max_area must be 0 or more"),
        (lambda: floodline.remove_small(MASK, np.nan), ValueError, "min_area must be 0 or more"),
        (lambda: floodline.Grid([MASK, MASK]), ValueError, "take no volume"),
        (lambda: floodline.regions(MASK, intensity=MASK.T), ValueError, "the mask's shape"),
        (lambda: floodline.regions(MASK, intensity=np.ma.array(MASK)), ValueError, "is a masked array"),
        (lambda: floodline.regions(MASK, intensity=MASK * 1j), TypeError, "intensity is an array of"),
    ],
)
def test_bad_input_names_its_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()
