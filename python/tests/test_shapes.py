"""The extra fields of the table, against scikit-image, and contacts."""

import collections
import math

import floodline
import numpy as np
import pytest
from floodline import contacts, measure, regions
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from skimage.measure import regionprops_table

from masks import LAYOUTS, TYPES, images, structure

AXES = ["axis_major_length", "axis_minor_length"]
FLAT = ["eccentricity", "orientation", "perimeter", "solidity"]


@given(images(), st.integers(0, 2**32), st.booleans())
def test_each_field_has_scikit_images_value(case, seed, by_value):
    image, connectivity = case
    random = np.random.default_rng(seed)
    image = image[:24, :24]
    spacing = [None, (0.3,) * image.ndim, tuple(random.random(image.ndim) + 0.2)][seed % 3]
    names = [*AXES, *(FLAT if image.ndim == 2 else []), "std"]
    names = [str(name) for name in random.permutation(names) if name != "perimeter" or seed % 3 < 2]
    intensity = random.random(image.shape)
    options = dict(intensity=intensity, extra=names, spacing=spacing, columns=True)
    ours = measure(image, **options) if by_value else regions(image, connectivity=connectivity, **options)
    labels = image if by_value else floodline.label(image, connectivity=connectivity)[0]
    properties = ["area", "centroid", "bbox", *(name.replace("std", "intensity_std") for name in names)]
    theirs = regionprops_table(labels, intensity, properties, spacing=spacing)
    assert list(ours)[-len(names) :] == names
    assert ours["area"].dtype == (np.int64 if spacing is None else np.float64) and ours["bbox-0"].dtype == np.int64
    for name, right in theirs.items():
        found = ours[name.removeprefix("intensity_")]
        if name == "orientation":
            # A circle has none, and there scikit-image gives noise. So it does for the sign of a right angle.
            assert_allclose(np.sin(found - right) * ours["eccentricity"], 0, atol=1e-6)
        else:
            assert_allclose(found, right, 1e-6, 1e-5 if name in ["axis_minor_length", "eccentricity"] else 1e-12)


def test_symmetric_objects_have_scikit_images_orientation():
    for cells in [[[1]], np.ones((3, 3)), np.ones((1, 5)), np.ones((5, 1)), np.eye(3), np.eye(3)[::-1]]:
        right = regionprops_table(np.array(cells, int), properties=["orientation"])["orientation"]
        assert measure(cells, extra=["orientation"])["orientation"] == right


def test_what_is_flat_has_no_width_at_all_wherever_it_lies():
    labels = np.zeros((3000, 3000), np.uint8)
    along = np.arange(900)
    labels[2000 + along, 200 + 3 * along] = 1
    labels[-7:, -7:] = 2
    table = measure(labels, extra=[*AXES, "eccentricity", "std"], intensity=labels * 0.1, spacing=0.3)
    assert table["axis_minor_length"][0] == 0 and table["axis_minor_length"][1] == table["axis_major_length"][1]
    assert table["eccentricity"].tolist() == [1, 0] and table["std"].tolist() == [0, 0]
    z, y, x = np.indices((90, 70, 200))
    for flat in [x == z + y, (x == 2 * z) & (y == z), z == 9]:
        assert measure(flat, extra=AXES, spacing=(0.7, 1, 3))["axis_minor_length"] == 0


def test_a_long_line_with_one_cell_off_it_keeps_its_width():
    labels = np.eye(4000, dtype=np.uint8)
    labels[2000, 2001] = 1
    found = measure(labels, extra=AXES)["axis_minor_length"]
    assert_allclose(found, 4 * math.sqrt(0.5 * 4000 / 4001**2), 1e-6)


def test_std_keeps_the_digits_of_large_integers_and_is_nan_with_a_nan():
    assert measure([[1, 1]], intensity=[[2**62, 2**62 + 2]], extra=["std"])["std"] == 1
    assert np.isnan(measure([[1, 1, 2]], intensity=[[1, np.nan, np.inf]], extra=["std"])["std"]).all()


def test_a_spacing_alone_scales_the_area_and_the_centroid_even_with_wrap_or_classes():
    table = regions([[5, 0, 0, 5, 5]], classes=True, wrap=1, spacing=(2, 0.5))
    assert (table["area"], table["value"]) == (3, 5) and table["area"].dtype == np.float64
    assert table["centroid"].tolist() == [[0, 2]] and table["bbox"].tolist() == [[0, 3, 1, 6]]


def test_an_empty_table_has_its_fields():
    for labels in [np.zeros((3, 3)), np.zeros((0, 3))]:
        assert measure(labels, extra=FLAT, spacing=2).dtype.names[-4:] == tuple(FLAT)
        assert floodline.Grid(labels).regions(extra=FLAT).shape == contacts(labels).shape == (0,)


@pytest.mark.parametrize(
    ("error", "words", "options"),
    [
        (ValueError, "no extra field 'girth'; there are axis_major_length", dict(extra=["girth"])),
        (ValueError, "volume has no solidity; there", dict(mask=[[[1]]], connectivity=6, extra=["solidity"])),
        (ValueError, "needs square cells", dict(extra=["perimeter"], spacing=(1, 2))),
        (ValueError, "std needs an intensity", dict(extra=["std"])),
        (ValueError, "names solidity twice", dict(extra=["solidity"] * 2)),
        (ValueError, "extra does not go with wrap", dict(extra=["solidity"], wrap=0)),
        (ValueError, "spacing must be finite", dict(spacing=0)),
        (TypeError, "list of names", dict(extra="solidity")),
    ],
)
def test_bad_extras_are_refused_with_what_there_is(error, words, options):
    with pytest.raises(error, match=words):
        regions(**{"mask": [[1]]} | options)


@given(images(), st.sampled_from(TYPES), st.sampled_from(LAYOUTS[:-1]), st.integers(0, 2**32))
def test_contacts_count_each_pair_of_neighbours(case, dtype, layout, seed):
    image, connectivity = case
    labels = np.array([0, 9, -4, 70])[image].astype(dtype)
    intensity = np.random.default_rng(seed).integers(0, 100, image.shape)
    shades = collections.defaultdict(list)
    cells = tuple(slice(1, -1) for _ in image.shape)
    for step in np.argwhere(structure(connectivity)) - 1:
        others, their_shades = (
            np.roll(np.pad(array, 1), step, range(image.ndim))[cells] for array in [labels, intensity]
        )
        touch = (labels != 0) & (others != 0) & (labels < others)
        for a, b, both in zip(labels[touch], others[touch], (intensity + their_shades)[touch], strict=True):
            shades[a, b].append(both / 2)
    table = contacts(layout(labels), connectivity=connectivity, intensity=intensity)
    assert table.dtype.names == ("a", "b", "count", "mean") and table["a"].dtype == labels.dtype
    assert [tuple(row) for row in table] == [(*pair, len(of), np.mean(of)) for pair, of in sorted(shades.items())]
    columns = contacts(labels, connectivity=connectivity, columns=True)
    assert list(columns) == ["a", "b", "count"]
    assert_array_equal(columns["count"], table["count"], strict=True)


def test_contacts_refuse_a_nan_and_a_volume_with_no_connectivity():
    with pytest.raises(ValueError, match=r"NaN.*\[0, 1\]"):
        contacts([[1, np.nan]])
    with pytest.raises(ValueError, match="connectivity=6"):
        contacts(np.ones((2, 2, 2)))
