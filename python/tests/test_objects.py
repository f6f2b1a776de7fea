"""The watershed, `measure` and `relabel`, and the keywords `wrap` and `axes`."""

import itertools

import dask.array
import floodline
import numpy as np
import pandas
import pytest
import xarray
import zarr
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage
from skimage import measure, segmentation

from masks import LAYOUTS, TYPES, images, structure

seeds = st.integers(0, 2**32)
CLEANING = [
    (floodline.fill_holes, ()),
    (floodline.clear_border, ()),
    (floodline.remove_small, (3,)),
    (floodline.keep_largest, (2,)),
]
MEASURING = [(floodline.distance_transform, ())] + [
    (call, (1.5,)) for call in [floodline.erode, floodline.dilate, floodline.opening, floodline.closing]
]


@given(images(), seeds, st.booleans())
def test_a_watershed_of_heights_that_all_differ_is_scikit_images(case, seed, has_mask):
    (image, connectivity), random = case, np.random.default_rng(seed)
    heights = np.asarray(random.permutation(image.size).reshape(image.shape), order="F" if seed % 2 else "C")
    markers = random.integers(-3, 4, image.shape, np.int16) * (random.random(image.shape) < 0.03)
    mask = image != 0 if has_mask else None
    right = segmentation.watershed(heights, markers, structure(connectivity), mask=mask)
    found = floodline.watershed(heights, markers, mask=image if has_mask else None, connectivity=connectivity)
    assert_array_equal(found, right, strict=True)


@pytest.mark.parametrize("dtype", TYPES)
def test_any_type_and_layout_gives_the_same_basins_table_and_numbers(dtype):
    random, is_signed = np.random.default_rng(1), np.dtype(dtype).kind in "if"
    values = random.integers(-2 * is_signed, 2 if "?" in dtype else 100, (5, 6, 7))
    markers = random.integers(1, 9, values.shape) * (random.random(values.shape) < 0.05)
    for layout in LAYOUTS[:-1]:
        image, options = layout(values.astype(dtype)), dict(connectivity=18)
        assert_array_equal(
            floodline.watershed(image, markers, **options), floodline.watershed(values, markers, **options)
        )
        if np.dtype(dtype).kind in "iu":
            found = floodline.watershed(values, layout(markers.astype(dtype)), **options)
            assert_array_equal(found, floodline.watershed(values, markers, **options).astype(dtype), strict=True)
        for cells, plain in [(image, values), (image[0], values[0])]:
            table, (numbers, count) = floodline.measure(cells), floodline.relabel(cells)
            assert_array_equal(table["label"], np.unique(plain[plain != 0]).astype(dtype), strict=True)
            assert_array_equal(np.append(0, table["label"])[numbers], plain)
            assert count == len(table) and table["area"].tolist() == np.bincount(numbers.ravel())[1:].tolist()


@pytest.mark.parametrize(
    ("lower", "higher"),
    [np.uint64([2**64 - 2, 2**64 - 1]), np.int64([-(2**63), 1 - 2**63]), [1, np.nextafter(np.longdouble(1), 2)]],
)
def test_heights_are_compared_exactly(lower, higher):
    heights = np.array([higher, higher, lower], type(higher))[None]
    assert floodline.watershed(heights, [[5, 0, 7]]).tolist() == [[5, 7, 7]]


def test_a_masked_cell_is_outside_the_watershed():
    heights = np.ma.masked_invalid([[0, 1, np.nan, 1, 0]])
    assert floodline.watershed(heights, [[5, 0, 9, 0, 0]]).tolist() == [[5, 5, 0, 0, 0]]
    assert floodline.watershed(heights, [[5, 0, 0, 0, 7]], mask=[[1, 0, 1, 2, 1]]).tolist() == [[5, 0, 0, 7, 7]]
    assert floodline.watershed(heights.data, [[5, 0, 0, 0, 0]], mask=~heights.mask).tolist() == [[5, 5, 0, 0, 0]]


@given(images(), seeds)
def test_measure_equals_regionprops_and_relabel_filters(case, seed):
    labels, random = case[0], np.random.default_rng(seed)
    sparse = np.array([0, -(2**63), 2**32, 2**63 - 1])[labels]
    intensity = random.integers(0, 99, labels.shape)
    table = floodline.measure(sparse, intensity=intensity, workers=2)
    properties = measure.regionprops(labels, intensity)
    assert table["label"].tolist() == [sparse[tuple(each.coords[0])] for each in properties]
    assert table["first"].tolist() == [each.coords[0].tolist() for each in properties]
    for field in ["area", "bbox", "centroid", "mean", "min", "max"]:
        name = field if hasattr(measure._regionprops.RegionProperties, field) else "intensity_" + field
        assert_allclose(table[field].ravel(), np.ravel([getattr(each, name) for each in properties]))
    assert_array_equal(floodline.measure(sparse, columns=True)["label"], table["label"], strict=True)
    keep = table["label"][table["area"] % 2 == 0]
    numbers, count = floodline.relabel(sparse, keep)
    assert count == len(keep) and numbers.dtype == np.int32
    assert_array_equal(np.append(0, keep)[numbers], sparse * np.isin(sparse, keep))
    assert_array_equal(floodline.relabel(sparse, {*keep.tolist(), 0, 77})[0], numbers)


@given(images(), seeds, st.booleans())
def test_rolling_a_wrapped_axis_rolls_the_answer(case, seed, classes):
    (image, connectivity), axis = case, seed % case[0].ndim
    options, side = dict(connectivity=connectivity, classes=classes, wrap=axis), image.shape[axis]
    rolled = np.roll(image, seed, axis)
    for call, more in CLEANING[:3]:
        assert_array_equal(call(rolled, *more, **options), np.roll(call(image, *more, **options), seed, axis))
    labels, table = floodline.label(image, **options)[0], floodline.regions(image, **options)
    assert_array_equal(floodline.regions(image, intensity=image, **options)["bbox"], table["bbox"])
    if len(table) and not classes:
        assert_array_equal(floodline.keep_largest(image, **options), labels == table["area"].argmax() + 1)
    for label, row in enumerate(table[:9], 1):
        start, end = row["bbox"][axis :: image.ndim]
        places = start + np.roll(labels == label, -start, axis).nonzero()[axis]
        assert start < side and (places.min(), places.max() + 1) == (start, end) and len(set(places)) == end - start
        assert row["centroid"][axis] == pytest.approx(places.mean() % side)


def test_keep_may_be_a_column_of_any_integers():
    labels = np.int8([[-1, 5, 127, -128]])
    for keep in [np.uint64([255, 5, 2**64 - 1]), pandas.Series([5, 383, 128, 0])]:
        assert floodline.relabel(labels, keep)[0].tolist() == [[0, 1, 0, 0]]


@pytest.mark.parametrize("dtype", ["f2", "f4", ">f8", "g"])
def test_markers_may_be_floats(dtype):
    found = floodline.watershed(np.zeros((1, 6)), np.array([[3, 3.5, 0, -0.0, -np.inf, 0]], dtype))
    assert_array_equal(found, np.array([[3, 3.5, 3.5, -np.inf, -np.inf, -np.inf]], dtype), strict=True)
    heights, markers = np.random.default_rng(1).integers(0, 900, (2, 9, 10, 11))
    markers[markers > 500] = 0
    found = floodline.watershed(np.asfortranarray(heights), (markers / 4).astype(dtype), connectivity=6)
    assert_array_equal(found * 4, floodline.watershed(heights, markers, connectivity=6))
    assert found.flags.f_contiguous


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("shape", [(0,), (40,), (2, 3, 4, 5), (2, 0, 2, 2), (2, 1, 3, 2, 2)])
def test_relabel_takes_any_number_of_axes(shape, order):
    labels = np.array(np.random.default_rng(1).choice([0, -3, 9, 70], shape), order=order)
    numbers, count = floodline.relabel(labels, [9, 70])
    assert_array_equal(numbers, (labels == 9) + 2 * (labels == 70))
    assert count == (2 if labels.size else 0) and numbers.flags[order]


@pytest.mark.parametrize("wrapped", [xarray.DataArray, np.array, dask.array.from_array])
def test_an_array_of_no_dimensions_is_a_number(wrapped):
    image = np.array([[5, 0, 0, 7], [5, 0, 0, 0], [0, 0, 0, 7]])
    calls = [
        lambda n: floodline.distance_transform(image == 0, spacing=(n(0.5), n(2))),
        lambda n: floodline.dilate(image, n(1.0), spacing=n(0.5), classes=[n(5)], workers=n(2)),
        lambda n: floodline.remove_small(image, n(1.5), classes=n(True), wrap=n(1), axes=(n(0), n(1))),
        lambda n: floodline.flood(image, (n(0), n(1)), n(5.5), connectivity=n(8)),
        lambda n: floodline.label(image > 0, connectivity=n(8), classes=[n(1)])[0],
        lambda n: floodline.watershed(image, image, connectivity=n(8)),
        lambda n: floodline.relabel(image, [n(7)])[0],
    ]
    for call in calls:
        assert_array_equal(call(lambda number: wrapped(np.array(number))), call(lambda number: number), strict=True)


def test_long_doubles_keep_their_byte_order_and_a_plain_zero():
    cleaned = floodline.remove_small(np.array([[-0.0, 0, 5, 0, 1, 1]], ">g"), 2, classes=True)
    assert_array_equal(cleaned, np.array([[0, 0, 0, 0, 1, 1]], ">g"), strict=True)
    assert not np.signbit(cleaned).any()


def test_with_no_edge_every_region_of_walls_is_a_hole():
    mask = np.array([[0, 1, 0], [1, 1, 0]])
    assert floodline.fill_holes(mask, wrap=(0, 1)).all() and floodline.fill_holes(mask * 0, wrap=(0, 1)).all()
    assert_array_equal(floodline.Grid(mask).clear_border(wrap=(0, 1)), mask)
    assert floodline.fill_holes([[1, 0, 1]], wrap=0).all()


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", ["?", "u1", ">i2", "f4", "i8", "g"])
def test_each_slice_is_done_by_itself(order, dtype):
    coarse = np.random.default_rng(1).integers(0, 4, (2, 3, 4, 3))
    stack = np.array(ndimage.zoom(coarse, (1.5, 3, 2.6, 3), order=0), dtype, order=order)
    before, classes = stack.copy(), dtype != "?"
    for axes in [*itertools.combinations(range(4), 2), (1, 2, 3), (3, -4, 2)]:
        inner, spacing = sorted(axis % 4 for axis in axes), [0.5 + axis % 4 / 4 for axis in axes]
        for call, more in CLEANING + MEASURING[: 5 - classes]:
            is_cleaning = (call, more) in CLEANING
            whole = dict(connectivity=2 * len(axes), wrap=axes[1]) if is_cleaning else dict(spacing=spacing)
            part = whole | (dict(wrap=inner.index(axes[1] % 4)) if is_cleaning else dict(spacing=sorted(spacing)))
            found = call(stack, *more, axes=axes, classes=classes and iter([1, 3]), **whole)
            assert found.flags[order]
            given_, found = (np.moveaxis(array, inner, range(-len(axes), 0)) for array in [stack, found])
            for index in np.ndindex(found.shape[: -len(axes)]):
                assert_array_equal(
                    found[index], call(given_[index], *more, classes=classes and [1, 3], **part), strict=True
                )
    assert_array_equal(stack, before)


@pytest.mark.parametrize("dtype", ["u1", "u2", "u4", "u8"])
@pytest.mark.parametrize("shape", [(0, 3), (3, 0), (1, 1), (7, 650), (650, 11), (13, 21), (645, 330)])
def test_a_matrix_is_turned_across_tiles(dtype, shape):
    matrix = np.random.default_rng(1).integers(0, np.iinfo(dtype).max, shape, dtype)
    assert_array_equal(floodline._native.turned(matrix), matrix.T, strict=True)


def test_axes_may_be_all_of_them_in_any_order_and_an_array_may_be_empty():
    mask = np.arange(12).reshape(3, 4) != 5
    found = floodline.Grid(mask).distance_transform(axes=(1, 0), spacing=(2, 3))
    assert_array_equal(found, floodline.distance_transform(mask, spacing=(3, 2)))
    for shape in [(0, 3, 3), (3, 3, 0)]:
        empty = np.zeros(shape, int)
        assert floodline.erode(empty, 1, axes=(0, 1)).shape == floodline.relabel(empty)[0].shape == shape
        assert floodline.watershed(empty, empty, connectivity=6).shape == shape and len(floodline.measure(empty)) == 0


ROW, STACK = np.array([[1, 0, 2]]), np.ones((2, 3, 4, 5))


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: floodline.watershed([[0, np.nan, 0]], ROW), ValueError, r"image\[0, 1\] is NaN"),
        (lambda: floodline.watershed(np.longdouble([[0, np.nan, 0]]), ROW), ValueError, r"image\[0, 1\] is NaN"),
        (lambda: floodline.watershed(ROW, ROW > 0), TypeError, "markers are numbers, not bools"),
        (lambda: floodline.watershed(ROW, [[1, 0, np.nan]]), ValueError, r"markers\[0, 2\] is NaN"),
        (lambda: floodline.erode([[[1, 1]], [[1, np.nan]]], 1, axes=(1, 2)), ValueError, r"at \[1, 0, 1\]"),
        (lambda: floodline.relabel(ROW, {1: 7, 2: 7}), TypeError, r"table\[labels\]"),
        (lambda: floodline.label(ROW, classes={1: "liver"}), TypeError, "not a mapping"),
        (lambda: floodline.label(ROW, classes=np.array([False, True, True])), TypeError, "not of bools"),
        (lambda: floodline.erode(STACK, 1, axes=(0, 1), classes=[True]), TypeError, "not of bools"),
        (lambda: floodline.label(ROW, classes=pandas.Series([True])), TypeError, "not of bools"),
        (lambda: floodline.label(ROW, out=zarr.zeros((1, 3), dtype="i4")), TypeError, "not zarr.*floodline.dask"),
        (lambda: floodline.relabel(7), ValueError, "not the one number 7"),
        (lambda: floodline.watershed(ROW, floodline.label(ROW)), TypeError, r"label\(...\)\[0\]"),
        (lambda: floodline.watershed(ROW, ROW.T), ValueError, "markers must have the image's shape"),
        (lambda: floodline.watershed(ROW, ROW, mask=ROW.T), ValueError, "mask must have the image's shape"),
        (lambda: floodline.watershed(STACK[0], STACK[0]), ValueError, "connectivity=6"),
        (lambda: floodline.relabel(ROW, np.array([True, False])), TypeError, "not of bools"),
        (lambda: floodline.relabel(ROW, [True]), TypeError, "not of bools"),
        (lambda: floodline.relabel(ROW, np.array([True], object)), TypeError, "not of bools"),
        (lambda: floodline.relabel(ROW, floodline.measure(ROW)), TypeError, "or of rows"),
        (lambda: floodline.erode(STACK, 1, spacing=(1, 2, 3)), ValueError, "axes must name"),
        (lambda: floodline.relabel(ROW, 2), TypeError, "keep is a list"),
        (lambda: floodline.measure(ROW * np.nan), ValueError, "NaN, which is no class"),
        (lambda: floodline.measure(STACK), ValueError, "2 dimensions"),
        (lambda: floodline.fill_holes(STACK, axes=1), ValueError, "two or three different"),
        (lambda: floodline.fill_holes(STACK, axes=(1, -3)), ValueError, "two or three different"),
        (lambda: floodline.fill_holes(STACK, axes=(1, 4)), ValueError, "the axis 4"),
        (lambda: floodline.fill_holes(STACK, axes=(1, 2, 3)), ValueError, "give connectivity=6"),
        (lambda: floodline.fill_holes(STACK, axes=(1, 2), wrap=3), ValueError, r"which are \(1, 2\)"),
        (lambda: floodline.erode(STACK, 1, axes=(1, 2), spacing=(1, 1, 1, 1)), ValueError, "each of the 2 axes"),
        (lambda: floodline.closing(STACK[:0], 1, axes=(1, 2), classes=True), ValueError, "no classes"),
    ],
)
def test_a_bad_argument_is_refused_with_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
