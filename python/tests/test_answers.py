"""Each answer against SciPy's or scikit-image's."""

import doctest
import sys

import floodline
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from scipy import ndimage, sparse
from skimage import graph, measure, segmentation

from masks import connectivities, masks, masks_with_points, structure

limits = st.none() | st.integers(0, 40) | st.just(2**70)


def steps_from(mask, starts, connectivity, within=None):
    search = graph.MCP(np.where(mask, 1.0, -1.0), fully_connected=connectivity == 8)
    steps = search.find_costs(starts)[0] - 1
    return np.where(steps <= (mask.size if within is None else within), steps, -1).astype(np.int32)


@given(masks_with_points(1), connectivities)
def test_fill_equals_flood(case, connectivity):
    mask, [start] = case
    # Its flood drops an axis of length 1, so the mask gets a border.
    expected = segmentation.flood(np.pad(mask, 1), tuple(np.add(start, 1)), connectivity=connectivity // 4)
    assert_array_equal(floodline.fill(mask, start, connectivity=connectivity), expected[1:-1, 1:-1], strict=True)


@given(masks(), connectivities)
def test_labels_and_regions_equal_scipys_and_regionprops(mask, connectivity):
    expected, count = ndimage.label(mask, structure(connectivity))
    labels, found = floodline.label(mask, connectivity=connectivity)
    assert_array_equal(labels, expected, strict=True)
    table, properties = floodline.regions(mask, connectivity=connectivity), measure.regionprops(expected)
    assert found == count and table.shape == (count,)
    assert table["area"].tolist() == [region.area for region in properties]
    assert table["bbox"].tolist() == [list(region.bbox) for region in properties]
    assert table["first"].tolist() == [region.coords[0].tolist() for region in properties]
    assert table["centroid"].tolist() == [pytest.approx(region.centroid) for region in properties]


@given(masks(), connectivities, st.integers(0, 12))
def test_cleaning_equals_scipys(mask, connectivity, amount):
    options, labels = {"connectivity": connectivity}, ndimage.label(mask, structure(connectivity))[0]
    areas = np.bincount(labels.ravel())
    largest = 1 + np.argsort(-areas[1:], kind="stable")[:amount]
    for found, expected in [
        (floodline.fill_holes(mask, **options), ndimage.binary_fill_holes(mask, structure(connectivity))),
        (floodline.remove_small(mask, amount, **options), mask & (areas[labels] >= amount)),
        (floodline.keep_largest(mask, amount, **options), np.isin(labels, largest)),
    ]:
        assert_array_equal(found, expected, strict=True)


@given(masks_with_points(3), connectivities, limits)
def test_distances_and_bounded_fills_equal_least_costs(case, connectivity, within):
    mask, starts = case
    options = {"connectivity": connectivity, "within": within}
    for many in [starts, np.array(starts, np.uint8), np.asfortranarray(starts)]:
        found = floodline.distances(mask, many, **options)
        assert_array_equal(found, steps_from(mask, starts, connectivity, within), strict=True)
    expected = steps_from(mask, starts[:1], connectivity, within)
    assert_array_equal(floodline.distances(mask, starts[0], **options), expected)
    assert_array_equal(floodline.fill(mask, starts[0], **options), expected >= 0)


@given(masks_with_points(2), connectivities)
def test_paths_replay_and_are_shortest(case, connectivity):
    mask, (start, goal) = case
    path, steps = floodline.path(mask, start, goal, connectivity=connectivity), steps_from(mask, [start], connectivity)
    if steps[goal] < 0:
        assert path is None
        return
    assert path.shape == (steps[goal] + 1, 2) and (tuple(path[0]), tuple(path[-1])) == (start, goal)
    assert mask[tuple(path.T)].all()
    assert (np.linalg.norm(np.diff(path, axis=0), 1 if connectivity == 4 else np.inf, axis=1) == 1).all()


@given(masks_with_points(2))
def test_octile_paths_replay_and_equal_scipys_dijkstra(case):
    mask, (start, goal) = case
    padded, numbers = np.pad(mask, 1), np.pad(np.arange(mask.size).reshape(mask.shape), 1)
    steps = sparse.lil_array((mask.size, mask.size))
    for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]:
        rows, columns = np.nonzero(padded)
        free = padded[rows + down, columns + across] & padded[rows + down, columns] & padded[rows, columns + across]
        rows, columns = rows[free], columns[free]
        steps[numbers[rows, columns], numbers[rows + down, columns + across]] = np.hypot(down, across)
    lengths = sparse.csgraph.dijkstra(steps, directed=False, indices=np.ravel_multi_index(start, mask.shape))
    expected, router = lengths.reshape(mask.shape)[goal], floodline.Router(mask)
    assert router.length(start, goal) == (None if np.isinf(expected) else pytest.approx(expected))
    for path in [router.path(start, goal), floodline.path(mask, start, goal, octile=True)]:
        assert (path is None) == np.isinf(expected)
        if path is not None:
            (rows, columns), moves = path.T, np.diff(path, axis=0)
            assert (tuple(path[0]), tuple(path[-1])) == (start, goal) and (abs(moves).max(axis=1) == 1).all()
            assert (mask[rows[1:], columns[1:]] & mask[rows[:-1], columns[1:]] & mask[rows[1:], columns[:-1]]).all()
            assert np.hypot(*moves.T).sum() == pytest.approx(expected)


@given(masks(), st.integers(0, 30).map(np.sqrt) | st.floats(0, 9) | st.integers(0, 3))
def test_erode_equals_the_distance_transform(mask, radius):
    mask = ndimage.binary_dilation(mask)
    expected = mask if mask.all() else ndimage.distance_transform_edt(mask) > radius
    assert_array_equal(floodline.erode(mask, radius), expected, strict=True)


@given(masks_with_points(5), st.lists(st.sampled_from([True, False, 0, 7, 0.5, np.uint8(0)]), min_size=5))
def test_a_grid_follows_its_edits_and_leaves_its_mask_alone(case, values):
    original, points = case
    grid, mask = floodline.Grid(original), original.copy()
    for point, value in zip(points, values, strict=False):
        grid[point] = mask[point] = value
        assert grid[point] is bool(value) and original[point]
        assert_array_equal(grid.label()[0], ndimage.label(mask)[0])
    assert grid.shape == mask.shape


@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (3, 0)])
def test_an_empty_mask_has_no_regions(shape):
    (labels, count), (expected, _) = floodline.label(np.zeros(shape)), ndimage.label(np.zeros(shape))
    assert_array_equal(labels, expected, strict=True)
    assert count == 0 and floodline.regions(np.zeros(shape))["bbox"].shape == (0, 4)
    for cleaned in [floodline.fill_holes(labels), floodline.remove_small(labels, 1), floodline.keep_largest(labels)]:
        assert (cleaned.shape, cleaned.dtype) == (shape, bool)


def test_min_steps_takes_every_64_bit_number():
    assert [floodline.min_steps(*pair) for pair in [(np.int8(5), 17), (9, 2), (0, 2**64 - 1)]] == [4, 7, 66]


def test_the_docstrings_examples_hold():
    modules = {sys.modules[getattr(floodline, name).__module__] for name in floodline.__all__}
    failed, attempted = np.sum([doctest.testmod(module, extraglobs=vars(floodline)) for module in modules], axis=0)
    assert failed == 0 and attempted > 20
