"""The distance transform, morphology and steps in a volume, against SciPy."""

import tracemalloc

import floodline
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage

from masks import LAYOUTS, TYPES, images, structure

spacings = st.none() | st.lists(st.sampled_from([0.25, 0.8, 1, 2.5]), min_size=3, max_size=3)
MORPHOLOGY = [floodline.erode, floodline.dilate, floodline.opening, floodline.closing]


def scipy_transform(mask, spacing=None, border=False):
    if border:
        return scipy_transform(np.pad(mask, 1), spacing)[(slice(1, -1),) * mask.ndim]
    return np.full(mask.shape, np.inf) if mask.all() else ndimage.distance_transform_edt(mask, spacing)


@given(images(), spacings, st.booleans(), st.sampled_from([False, True, [3, 1]]), st.sampled_from([0, 1, 1.5, 2.4, 6]))
def test_the_transform_and_erosion_equal_scipys_class_by_class(case, spacing, border, classes, radius):
    image = case[0] if classes else case[0] != 0
    spacing, named = spacing and spacing[: image.ndim], classes if isinstance(classes, list) else [1, 2, 3]
    right = sum(scipy_transform(image == value, spacing, border) for value in named)
    options = dict(spacing=spacing, border=border, classes=classes)
    for dtype, part in [(np.float32, 1e-6), (np.float64, 1e-12)]:
        found = floodline.distance_transform(image, dtype=dtype, **options)
        assert_allclose(found, right.astype(dtype), part if spacing else 0, strict=True)
    kept = (right > radius * (1 + 1e-6)) | ~np.isin(image, named)
    assert_array_equal(floodline.erode(image, radius, **options), image * kept, strict=True)


@given(images(), st.sampled_from(["diamond", "box"]), st.integers(1, 3), st.booleans())
def test_diamonds_and_boxes_equal_scipys(case, shape, size, border):
    mask = case[0] != 0
    theirs = dict(iterations=size) if shape == "diamond" else dict(structure=np.ones((2 * size + 1,) * mask.ndim))
    eroded = ndimage.binary_erosion(mask, border_value=not border, **theirs)
    dilated = ndimage.binary_dilation(mask, **theirs)
    margin = size * border
    closed = ndimage.binary_erosion(ndimage.binary_dilation(np.pad(mask, margin), **theirs), border_value=1, **theirs)
    closed = closed[tuple(slice(margin, margin + side) for side in mask.shape)]
    assert_array_equal(floodline.erode(mask, size, shape=shape, border=border), eroded)
    assert_array_equal(floodline.dilate(mask, size, shape=shape), dilated)
    assert_array_equal(floodline.closing(mask, size, shape=shape, border=border), closed)
    opened = ndimage.binary_dilation(eroded, **theirs)
    assert_array_equal(floodline.opening(mask, size, shape=shape, border=border), opened)


@given(images(), st.sampled_from([True, [3, 1]]), st.sampled_from([0, 1, 2.5, np.inf]))
def test_a_zero_takes_the_lowest_nearest_class_and_each_class_is_opened_alone(case, classes, radius):
    image, named = case[0], [1, 2, 3] if classes is True else classes
    grown, opened = (call(image, radius, classes=classes) for call in [floodline.dilate, floodline.opening])
    nearest = scipy_transform(~np.isin(image, named))
    assert_array_equal(grown != image, (image == 0) & (nearest <= radius) & np.isfinite(nearest))
    for value in [1, 2, 3]:
        is_nearest = (scipy_transform(image != value) == nearest) & (value in named)
        assert is_nearest[(grown == value) & (image == 0)].all()
        assert not is_nearest[(grown > value) & (image == 0)].any()
        assert_array_equal(opened == value, floodline.opening(image == value, radius if value in named else 0))


@given(images(), st.integers(0, 9), st.integers(0, 2**32))
def test_steps_equal_repeated_dilation(case, within, seed):
    mask, connectivity = case[0] != 0, case[1]
    seeds, options = np.random.default_rng(seed).random(mask.shape) < 0.01, dict(connectivity=connectivity)
    right, reached, steps = np.full(mask.shape, -1, np.int32), seeds & mask, 0
    while (front := reached & (right < 0)).any():
        right[front], steps = steps, steps + 1
        reached = ndimage.binary_dilation(reached, structure(connectivity)) & mask
    near = np.where(right <= within, right, -1)
    for starts in [seeds, np.argwhere(seeds & mask)][: 1 + (steps > 0)]:
        assert_array_equal(floodline.distances(mask, starts, **options), right, strict=True)
        assert_array_equal(floodline.distances(mask, starts, within=within, **options), near)
        assert_array_equal(floodline.fill(mask, starts, within=within, **options), near >= 0, strict=True)
    if mask.any():
        start, goal = np.argwhere(mask)[[0, -1]]
        path, steps = floodline.path(mask, start, goal, **options), floodline.distances(mask, start, **options)
        assert (path is None) == (steps[tuple(goal)] < 0)
        if path is not None:
            assert_array_equal(steps[tuple(path.T)], np.arange(steps[tuple(goal)] + 1))
            assert structure(connectivity)[tuple(np.diff(path, axis=0).T + 1)].all() and (path[-1] == goal).all()


@pytest.mark.parametrize("dtype", [dtype for dtype in TYPES if "?" not in dtype])
def test_of_equally_near_classes_the_lowest_wins(dtype):
    rows = [[7, 0, 5]] + [[1, 0, -1], [-5, 0, -7]] * (np.dtype(dtype).kind != "u")
    rows += [[256, 0, 1]] * (np.dtype(dtype).itemsize > 1)
    for high, _, low in rows:
        found = floodline.dilate(np.array([[high, 0, low], [0, 0, 0], [low, 0, high]], dtype), 1, classes=True)
        assert_array_equal(found, np.array([[high, low, low], [low, 0, low], [low, low, high]], dtype), strict=True)


def test_a_closing_with_a_border_keeps_a_square_as_it_is():
    square = np.pad(np.ones((7, 7), bool), 2)
    assert_array_equal(floodline.closing(square, 3, border=True), square)
    assert floodline.closing(square, 3).all()


@given(images())
def test_a_radius_from_the_transform_erodes_just_what_is_no_farther(case):
    mask = case[0] != 0
    depth = floodline.distance_transform(mask)
    for radius in np.unique(depth[depth < np.inf]):
        assert_array_equal(floodline.erode(mask, radius), depth > radius)


def test_a_narrow_float_reaches_each_distance_that_rounds_to_it_and_no_other():
    corner = [[0, 1], [1, 1]]
    for kind in [np.float16, np.float32]:
        root = kind(2**0.5)
        assert [floodline.erode(corner, radius).sum() for radius in [root, np.nextafter(root, kind(0))]] == [0, 1]
    # 2049 and 2051 lie halfway between two of these, and round to the even one.
    row = np.arange(2060)[None] == 0
    assert [floodline.dilate(row, np.float16(radius)).sum() - 1 for radius in [2048, 2050]] == [2049, 2050]


@pytest.mark.parametrize("shape", ["ball", "diamond", "box"])
def test_a_radius_that_a_spacing_divides_is_whole_cells(shape):
    row = np.arange(9)[None] == 0
    assert [floodline.dilate(row, radius, shape=shape, spacing=0.1).sum() for radius in [0.3, 0.29999]] == [4, 3]
    assert floodline.dilate(row, np.inf, shape=shape).all()
    assert floodline.erode(row | True, 10**400, shape=shape).all()
    assert not floodline.erode(row | True, np.inf, shape=shape, border=True).any()


@pytest.mark.parametrize("dtype", TYPES)
def test_any_type_and_layout_gives_the_same_answer(dtype):
    image = np.kron(np.random.default_rng(1).integers(0, 3, (3, 4, 5)), np.ones((3, 3, 3))).astype(dtype)
    for cells in [image, image[0]]:
        for classes in [False, True]:
            for layout in LAYOUTS[:-1]:
                options, plain = dict(classes=classes, spacing=(2, 1, 0.5)[: cells.ndim]), cells.astype(np.uint8)
                found = floodline.distance_transform(layout(cells), **options)
                assert_array_equal(found, floodline.distance_transform(plain, **options), strict=True)
                right = floodline.opening(plain, 1, **options).astype(dtype if classes else bool)
                assert_array_equal(floodline.opening(layout(cells), 1, **options), right, strict=True)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("classes", [False, True])
def test_a_volume_is_not_copied_and_its_answer_has_its_order(order, classes):
    volume = np.ones((70, 80, 90), np.int16, order)
    for call, more in [(floodline.distance_transform, ()), (floodline.opening, (2,)), (floodline.dilate, (2,))]:
        tracemalloc.start()
        answer = call(volume, *more, classes=classes)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < answer.nbytes + volume.size / 4 and answer.flags[order]
        assert call(volume[:, :, 0], *more, classes=classes).flags.c_contiguous
    assert floodline.distances(volume, (0, 0, 0), connectivity=6).flags[order]


@pytest.mark.parametrize("shape", [(0, 3), (3, 0), (2, 0, 2)])
def test_an_empty_array_has_an_empty_answer(shape):
    empty = np.zeros(shape, bool)
    answers = [call(empty, 1) for call in MORPHOLOGY] + [call(empty, 1, classes=True) for call in MORPHOLOGY[:3]]
    answers += [floodline.distance_transform(empty), floodline.distances(empty, empty, connectivity=2 * len(shape))]
    assert {answer.shape for answer in answers} == {shape}


def test_a_grid_takes_the_same_calls():
    mask = np.random.default_rng(1).random((40, 70)) < 0.9
    grid, options = floodline.Grid(mask), dict(spacing=(2, 1))
    assert_array_equal(grid.distance_transform(**options), floodline.distance_transform(mask, **options))
    for call in MORPHOLOGY:
        assert_array_equal(getattr(grid, call.__name__)(2, **options), call(mask, 2, **options))


@pytest.mark.parametrize(
    ("call", "options", "error", "cause"),
    [
        *(("erode", dict(spacing=bad), ValueError, "above 0") for bad in [0, -1, np.nan, np.inf, (1, 0)]),
        ("erode", dict(spacing=(1, 1, 1)), ValueError, "each of the 2 axes"),
        ("erode", dict(spacing=(1e-60, 1e60)), ValueError, "1e100 times"),
        ("erode", dict(spacing={1, 2}), TypeError, "real number"),
        ("erode", dict(mask=np.ones((0, 2)), radius=-1), ValueError, "0 or more"),
        ("erode", dict(spacing="1"), TypeError, "real number"),
        ("erode", dict(shape="disk"), ValueError, '"ball", "diamond" or "box"'),
        ("erode", dict(shape=np.ones((3, 3))), TypeError, '"ball", "diamond" or "box"'),
        ("dilate", dict(shape="box", classes=True), ValueError, 'must be "ball"'),
        ("closing", dict(classes=[1]), ValueError, "two could claim"),
        ("closing", dict(radius=np.inf, border=True), ValueError, r"margin.* 2\^34 cells"),
        ("opening", dict(radius=np.nan), ValueError, "0 or more"),
        ("opening", dict(mask=np.ones(2)), ValueError, r"its shape is \(2,\)"),
        ("distance_transform", dict(dtype=int), ValueError, "float32 or float64"),
        ("distance_transform", dict(mask=[[np.nan]]), ValueError, "NaN"),
    ],
)
def test_a_bad_argument_is_refused_with_its_cause(call, options, error, cause):
    with pytest.raises(error, match=cause):
        getattr(floodline, call)(**dict(mask=[[1, 0]]) | ({} if "_" in call else dict(radius=1)) | options)
