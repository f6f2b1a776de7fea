"""Volumes and class images, against SciPy class by class."""

import threading
import tracemalloc

import floodline
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from scipy import ndimage
from skimage import measure

from masks import LAYOUTS, TYPES, images, structure

choices = st.sampled_from([False, True, True, [], [2], [3, 1, 300, 1.5]])


def classes_of(image, classes):
    """The image as the call sees it, and the classes that it works on."""
    if classes is False:
        return image != 0, [True]
    return image, [1, 2, 3] if classes is True else classes


def scipy_labels(image, values, connectivity):
    labels = np.zeros(image.shape, np.int32)
    for value in values:
        own = ndimage.label(image == value, structure(connectivity))[0]
        labels += np.where(own, own + labels.max(), 0)
    found, firsts = np.unique(np.append(0, labels), return_index=True)
    return np.argsort(np.argsort(firsts)).astype(np.int32)[np.searchsorted(found, labels)]


@given(images(), choices)
def test_labels_and_regions_equal_scipys(case, classes):
    (given_, connectivity), options = case, {"connectivity": case[1], "classes": classes}
    image, values = classes_of(given_, classes)
    expected = scipy_labels(image, values, connectivity)
    (labels, count), table = floodline.label(given_, **options), floodline.regions(given_, **options)
    assert_array_equal(labels, expected, strict=True)
    properties = measure.regionprops(expected)
    assert count == len(properties) == len(table)
    assert table["area"].tolist() == [region.area for region in properties]
    assert table["bbox"].tolist() == [list(region.bbox) for region in properties]
    assert table["first"].tolist() == [region.coords[0].tolist() for region in properties]
    assert table["centroid"].tolist() == [pytest.approx(region.centroid) for region in properties]
    assert ("value" in table.dtype.names) == (classes is not False)
    if classes is not False:
        assert table["value"].tolist() == [image[tuple(region.coords[0])] for region in properties]


@given(images(), choices, st.integers(0, 6))
def test_cleaning_equals_scipys(case, classes, amount):
    (given_, connectivity), options = case, {"connectivity": case[1], "classes": classes}
    image, values = classes_of(given_, classes)
    filled, large, largest = image.copy(), image.copy(), image.copy()
    zeros = ndimage.label(image == 0, structure(connectivity))[0]
    for value in values:
        labels = ndimage.label(image == value, structure(connectivity))[0]
        areas = np.bincount(labels.ravel())
        large[(labels > 0) & (areas[labels] < amount)] = 0
        largest[np.isin(labels, 1 + np.argsort(-areas[1:], kind="stable")[amount:])] = 0
        spoiled = ndimage.binary_dilation((image != 0) & (image != value), structure(connectivity), border_value=1)
        holes = (zeros > 0) & ~np.isin(zeros, zeros[spoiled])
        filled[holes] = value if holes.any() else 0
    assert_array_equal(floodline.fill_holes(given_, **options), filled, strict=True)
    assert_array_equal(floodline.remove_small(given_, amount, **options), large, strict=True)
    assert_array_equal(floodline.keep_largest(given_, amount, **options), largest, strict=True)


@given(images(), st.integers(0, 10**6))
def test_fill_reaches_the_region_of_its_start(case, pick):
    image, connectivity = case
    start = np.unravel_index(pick % image.size, image.shape)
    image[start] = 1
    labels = ndimage.label(image, structure(connectivity))[0]
    assert_array_equal(floodline.fill(image, start, connectivity=connectivity), labels == labels[start], strict=True)


@given(images(), st.sampled_from(TYPES), st.sampled_from([True, [1]]))
def test_every_type_and_layout_gives_the_same_classes(case, dtype, classes):
    array, options = case[0].astype(dtype), {"connectivity": case[1], "classes": classes}
    if array.dtype.kind == "f":
        array[::2] *= np.where(array[::2] == 0, -1, 1)
    plain = array.astype(np.uint8, order="C")
    for layout in LAYOUTS[:-1]:
        given_ = layout(array)
        for call in [floodline.keep_largest, floodline.fill_holes]:
            assert_array_equal(call(given_, **options), call(plain, **options).astype(dtype), strict=True)
        assert_array_equal(floodline.label(given_, **options)[0], floodline.label(plain, **options)[0])
        values = floodline.regions(plain, **options)["value"].astype(dtype)
        assert_array_equal(floodline.regions(given_, **options)["value"], values, strict=True)
        assert_array_equal(given_, array)


def test_classes_differ_in_their_last_bit():
    above = 1 + np.finfo(np.longdouble).eps
    for row in [np.array([2**64 - 1, 2**64 - 2], np.uint64), [-(2**62), -(2**62) - 1], np.array([1, above])]:
        assert floodline.label([row], classes=True)[0].tolist() == [[1, 2]]
        assert floodline.label([row], classes=[row[1]])[0].tolist() == [[0, 1]]
    assert floodline.label(np.array([[2, 1, 0]], np.uint8).view(bool), classes=True)[1] == 1


def test_a_named_class_neither_wraps_nor_is_cut_short():
    assert floodline.label(np.array([[1, 255, 3]], np.uint8), classes={257, -1, 3.5, 10**400, np.inf})[1] == 0
    assert floodline.label(np.array([[0.1, np.inf]], np.float32), classes=[0.1, 1e300, 1e-300])[0].tolist() == [[1, 0]]


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", [bool, np.int16, np.uint64, np.float32, np.float64])
@pytest.mark.parametrize("classes", [False, True])
def test_a_volume_is_not_copied_and_its_answer_has_its_order(order, dtype, classes):
    volume, options = np.ones((70, 80, 90), dtype, order), {"connectivity": 6, "classes": classes}
    for call in [lambda *given_, **options: floodline.label(*given_, **options)[0], floodline.fill_holes]:
        tracemalloc.start()
        answer = call(volume, **options)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < answer.nbytes + volume.size / 4 and answer.flags[order]
        assert call(volume[:, :, 0], classes=classes).flags.c_contiguous


@pytest.mark.parametrize("shape", [(0, 0, 0), (0, 3, 3), (3, 3, 0)])
@pytest.mark.parametrize("classes", [False, True])
def test_an_empty_volume_has_no_regions(shape, classes):
    empty, options = np.zeros(shape), {"connectivity": 26, "classes": classes}
    labels, count = floodline.label(empty, **options)
    assert (labels.shape, count, floodline.regions(empty, **options)["bbox"].shape) == (shape, 0, (0, 6))
    assert floodline.fill_holes(empty, **options).shape == floodline.keep_largest(empty, **options).shape == shape


@pytest.mark.parametrize("classes", [False, True, [1]])
def test_an_array_that_changes_meanwhile_gives_some_answer(classes):
    states = np.random.default_rng(1).integers(0, 3, (3, 40, 50, 60), np.uint8) * np.uint8([[[[1]]], [[[1]]], [[[0]]]])
    volume, done, options = states[0].copy(), threading.Event(), {"connectivity": 26, "classes": classes}

    def scribble():
        while not done.is_set():
            for state in states:
                np.copyto(volume, state)

    thread = threading.Thread(target=scribble)
    thread.start()
    try:
        for _ in range(15):
            labels, count = floodline.label(volume, **options)
            assert labels.max() == count and floodline.regions(volume, **options)["area"].sum() <= volume.size
            assert floodline.fill_holes(volume, **options).max() <= 2 >= floodline.keep_largest(volume, **options).max()
    finally:
        done.set()
        thread.join()
