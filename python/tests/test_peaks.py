"""Peaks, against their rule in plain SciPy."""

import floodline
import numpy as np
import pytest
from floodline import peaks
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from scipy import ndimage
from skimage.morphology import h_maxima

from masks import LAYOUTS, TYPES, images, structure

INF = np.inf


def by_the_rule(heights, mask, connectivity, prominence, radius, spacing):
    def joined(cell, floor):
        labels = ndimage.label(mask & (heights >= floor), structure(connectivity))[0]
        return labels == labels[cell]

    markers = np.zeros(mask.shape, np.int32)
    places = np.arange(mask.size).reshape(mask.shape)
    for cell in map(tuple, np.argwhere(mask)):
        above = (heights > heights[cell]) | ((heights == heights[cell]) & (places < places[cell]))
        near = np.linalg.norm((np.moveaxis(np.indices(mask.shape), 0, -1) - cell) * spacing, axis=-1) <= radius
        if not (above & (joined(cell, heights[cell] - prominence) | (near & joined(cell, -INF)))).any():
            markers[joined(cell, heights[cell])] = markers.max() + 1
    return markers


@settings(max_examples=60)
@given(images(), st.integers(0, 2**32), st.sampled_from(TYPES), st.sampled_from(LAYOUTS))
def test_peaks_follow_their_rule_in_every_type_and_layout(case, seed, dtype, layout):
    image, connectivity = case
    random = np.random.default_rng(seed)
    mask = image[(slice(14 if image.ndim == 2 else 6),) * image.ndim] != 0
    heights = random.integers(0, 6, mask.shape).astype(dtype)
    prominence, radius = random.choice([0, 1, 1.5, 3]), random.choice([0, 0, 1.6, 2.9, 50])
    spacing = random.choice([0.5, 1, 1.25], mask.ndim)
    right = by_the_rule(heights.astype(float), mask, connectivity, prominence, radius, spacing)
    options = dict(connectivity=connectivity, prominence=prominence, radius=radius, spacing=spacing)
    markers, count = peaks(layout(heights), mask=layout(mask), **options)
    assert_array_equal(markers, right, strict=True)
    assert count == right.max()
    assert_array_equal(floodline.watershed(heights, markers, mask=mask, connectivity=connectivity) != 0, mask)


def test_twin_summits_get_one_marker_and_a_dip_of_just_the_prominence_parts_none():
    twins = np.array([[0, 5, 4, 5, 0]])
    assert peaks(twins, prominence=2)[0].tolist() == [[0, 1, 0, 0, 0]]
    assert h_maxima(twins, 2).tolist() == [[0, 1, 0, 1, 0]]
    uneven = np.array([[0, 5, 2, 4, 0]])
    assert [peaks(uneven, prominence=depth)[1] for depth in [1.99, 2]] == [2, 1]
    assert h_maxima(uneven, 2).sum() == 2


def test_differences_are_exact():
    ends = np.array([[2**63 - 1, -(2**63), 2**63 - 2]])
    assert [peaks(ends, prominence=2**64 - gap)[1] for gap in [3, 2]] == [2, 1]
    assert [peaks([[1e17, -1, 1e16]], prominence=depth)[1] for depth in [1e16, 1e16 + 2]] == [2, 1]
    tenth = np.array([[1, 0, 0.1]], np.float32)
    assert [peaks(tenth, prominence=depth)[1] for depth in [0.1, np.float32(0.1)]] == [2, 1]
    assert [peaks([[INF, -INF, INF, INF]], prominence=depth)[1] for depth in [0, 1e308, INF]] == [2, 2, 1]
    assert peaks([[-INF, -INF]])[0].tolist() == peaks([[0.0, -0.0]])[0].tolist() == [[1, 1]]


def test_long_doubles_are_compared_exactly_or_refused():
    heights = 1 + np.finfo(np.longdouble).eps * np.array([[1, 0, 2]], np.longdouble)
    assert [peaks(heights, prominence=depth)[1] for depth in [0, INF]] == [2, 1]
    if heights.itemsize > 8:
        with pytest.raises(ValueError, match=r"astype\(float\)"):
            peaks(heights, prominence=1)
    assert peaks(heights, mask=[[0, 1, 0]], prominence=1)[1] == 1


def test_a_higher_cell_of_another_region_does_not_count():
    assert peaks([[9, 0, 1]], mask=[[1, 0, 1]], prominence=INF, radius=INF)[0].tolist() == [[1, 0, 2]]
    assert peaks(np.ma.masked_invalid([[9, np.nan, 1]]), radius=5)[0].tolist() == [[1, 0, 2]]
    assert peaks(np.ones((0, 3)))[1] == peaks([[1, 2]], mask=[[0, 0]])[1] == 0


@pytest.mark.parametrize(
    ("error", "words", "options"),
    [
        (ValueError, r"image\[0, 1\] is NaN", dict(image=[[1, np.nan]])),
        (ValueError, "prominence must be 0 or more", dict(prominence=-1)),
        (ValueError, "prominence must be 0 or more", dict(prominence=np.nan)),
        (TypeError, "prominence must be one real number", dict(prominence="1")),
        (ValueError, "radius must be", dict(radius=-1)),
        (ValueError, "spacing", dict(spacing=(1, 2, 3))),
        (ValueError, "mask must have the image's shape", dict(mask=[[1]])),
        (ValueError, "connectivity=6", dict(image=np.ones((2, 2, 2)))),
    ],
)
def test_bad_input_is_refused_with_its_cause(error, words, options):
    with pytest.raises(error, match=words):
        peaks(**{"image": [[1, 2]]} | options)
