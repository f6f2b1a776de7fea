"""Arrays that are large enough to cross the thresholds that ship, against SciPy."""

import functools

import floodline
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy import ndimage

from masks import structure

# Each has three slabs of 2**17 cells or more. In either order, a row has several tiles of 512 cells,
# and the whole more than sixteen of them.
SHAPES = {4: (1100, 1300), 8: (1100, 1300), 6: (530, 5, 1100), 18: (1030, 3, 520), 26: (520, 4, 600)}
cases = pytest.mark.parametrize(
    ("connectivity", "order"), [(connectivity, order) for connectivity in SHAPES for order in "CF"]
)


def drawn(connectivity, order="C"):
    """Noise whose density drifts, so that it has both specks and regions that go right across."""
    random, shape = np.random.default_rng(connectivity), SHAPES[connectivity]
    density = np.linspace(0.05, 0.8, shape[0]).reshape(-1, *[1] * (len(shape) - 1))
    return np.asarray(random.random(shape) < density, order=order)


@cases
def test_labels_tables_and_cleaning_of_several_slabs(connectivity, order):
    mask, options = drawn(connectivity, order), dict(connectivity=connectivity, workers=3)
    right, count = ndimage.label(mask, structure(connectivity))
    areas = np.bincount(right.ravel())
    areas[0] = 0
    for classes in [False, True]:
        assert_array_equal(floodline.label(mask, classes=classes, **options)[0], right)
        table = floodline.regions(mask, classes=classes, **options)
        assert_array_equal(table["area"], areas[1:])
        for axis, places in enumerate(np.indices(mask.shape)):
            assert_array_equal(table["centroid"][:, axis], ndimage.mean(places, right, np.arange(1, count + 1)))
    assert_array_equal(floodline.remove_small(mask, 4, **options), (areas >= 4)[right])
    assert_array_equal(floodline.keep_largest(mask, **options), right == areas.argmax())
    assert_array_equal(floodline.fill_holes(mask, **options), ndimage.binary_fill_holes(mask, structure(connectivity)))


@cases
def test_fills_that_stay_in_a_few_tiles_and_that_turn_eager(connectivity, order):
    mask = drawn(connectivity, order)
    right = ndimage.label(mask, structure(connectivity))[0]
    by_area = 1 + np.bincount(right.ravel())[1:].argsort()
    for label in by_area[[0, -30, -2, -1]]:
        start = np.argwhere(right == label)[0]
        assert_array_equal(floodline.fill(mask, start, connectivity=connectivity), right == label)
        assert_array_equal(floodline.flood(mask * 9.0, start, 1, connectivity=connectivity), right == label)
    seeds = np.isin(right, by_area[::50]) & (np.random.default_rng(1).random(mask.shape) < 0.5)
    assert_array_equal(floodline.fill(mask, seeds, connectivity=connectivity), np.isin(right, right[seeds]))


@pytest.mark.parametrize("shape", [(1100, 1300), (70, 130, 150), (130, 4500), (4500, 130)])
def test_distances_and_radii_by_every_engine_and_several_workers(shape):
    """Small radii go by rows of bits. Long distances go by the envelope, and past 4096 in float64."""
    mask = np.ones(shape, bool)
    mask[tuple(np.random.default_rng(1).integers(0, min(shape), (len(shape), 9)))] = False
    right = ndimage.distance_transform_edt(mask)
    for workers in [1, 3]:
        assert_array_equal(floodline.distance_transform(mask, workers=workers), right.astype(np.float32))
        for radius in [2, 15, 70, 400, 4200]:
            assert_array_equal(floodline.erode(mask, radius, workers=workers), right > radius)
            assert_array_equal(floodline.dilate(~mask, radius, classes=True, workers=workers), right <= radius)
    for spacing in [0.3, (0.3, 0.7, 1.1)[: mask.ndim]]:
        spaced = functools.partial(floodline.distance_transform, mask[::-1], spacing=spacing)
        assert_array_equal(spaced(workers=3), spaced())


@pytest.mark.parametrize("connectivity", [4, 26])
def test_wide_labels(connectivity):
    """They begin at 2**32 runs, which would take 40 GB. Low thresholds take them for one count in four."""
    mask = drawn(connectivity)
    mask.reshape(-1)[:9] = False
    for cell in range(0, 8, 2):
        mask.reshape(-1)[cell] = True
        label = functools.partial(floodline.label, mask, connectivity=connectivity, workers=3)
        assert_array_equal(
            floodline._native.with_low_thresholds(label)[0], ndimage.label(mask, structure(connectivity))[0]
        )


@pytest.mark.parametrize("connectivity", [6, 26])
@pytest.mark.parametrize("order", "CF")
def test_labels_of_32_mib_are_written_on_zeros_but_out_is_written_whole(connectivity, order):
    density = np.array([0, 0, 0.001, 0.02, 0.3, 0, 0]).repeat(30)[:, None, None]
    mask = np.asarray(np.random.default_rng(1).random((210, 201, 203)) < density, order=order)
    right = ndimage.label(mask, structure(connectivity))[0]
    for out, workers in [(None, 1), (None, 3), (np.full_like(mask, -1, np.int32), 1)]:
        assert_array_equal(floodline.label(mask, connectivity=connectivity, out=out, workers=workers)[0], right)
    assert_array_equal(floodline.relabel(right)[0], right)


def test_a_thin_region_that_goes_right_across():
    mask = np.eye(1500, dtype=bool)
    mask[0, 9] = True
    assert_array_equal(floodline.fill(mask, (0, 0), connectivity=8), np.eye(1500, dtype=bool))
