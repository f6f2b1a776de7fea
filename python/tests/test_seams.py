"""Threads, wrapped edges and `out`."""

import floodline
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from scipy import sparse

from masks import images, structure


@pytest.mark.parametrize(
    ("shape", "connectivity"), [((801, 700), 4), ((801, 700), 8), ((90, 81, 70), 6), ((90, 81, 70), 26)]
)
@pytest.mark.parametrize("classes", [False, True])
@pytest.mark.parametrize("order", "CF")
def test_no_answer_depends_on_the_workers(shape, connectivity, classes, order):
    image = np.asarray(np.random.default_rng(1).choice(np.uint8([0, 0, 1, 1, 2]), shape), order=order)
    for call, more in [
        (lambda *given_, **options: floodline.label(*given_, **options)[0], {"wrap": 0}),
        (floodline.regions, {"intensity": image}),
        (floodline.fill_holes, {"max_area": 3}),
        (floodline.clear_border, {}),
        (floodline.remove_small, {"min_area": 3}),
        (floodline.keep_largest, {"n": 500}),
    ]:
        alone, *shared = (
            call(image, connectivity=connectivity, classes=classes, workers=each, **more) for each in [1, 3, -1]
        )
        assert all(np.array_equal(answer, alone) for answer in shared)


@given(images(), st.booleans(), st.lists(st.integers(-2, 1), max_size=3))
def test_wrapped_labels_equal_those_of_the_graph(case, classes, wrap):
    (image, connectivity), wrapped = case, {axis % case[0].ndim for axis in wrap}
    values, cells = (image if classes else image != 0).ravel(), np.arange(image.size).reshape(image.shape)
    padded = np.pad(cells, 1, "wrap")
    for axis in set(range(image.ndim)) - wrapped:
        padded.swapaxes(0, axis)[[0, -1]] = -1
    near = np.lib.stride_tricks.sliding_window_view(padded, (3,) * image.ndim)[..., structure(connectivity)]
    own, other = np.repeat(cells.ravel(), near.shape[-1]), near.ravel()
    joins = (other >= 0) & (values[own] == values[other])
    graph = sparse.coo_array((np.ones(joins.sum()), (own[joins], other[joins])), (image.size,) * 2)
    regions = sparse.csgraph.connected_components(graph)[1]
    right = np.where(values, 1 + np.searchsorted(np.unique(regions[values != 0]), regions), 0)
    labels, count = floodline.label(image, connectivity=connectivity, classes=classes, wrap=wrap)
    assert labels.ravel().tolist() == right.tolist() and count == right.max()


@given(images(), st.sampled_from(["<i2", ">u2", "u4", "i8"]), st.sampled_from("CF"), st.sampled_from([1, 2]))
def test_out_of_any_type_and_layout_is_filled_and_returned(case, dtype, order, step):
    image, connectivity = case
    out = np.full((step * len(image), *image.shape[1:]), 9, dtype, order)[::step]
    (labels, count), right = (
        floodline.label(image, connectivity=connectivity, out=out),
        floodline.label(image, connectivity=connectivity),
    )
    assert labels is out and count == right[1]
    assert_array_equal(out, right[0])


def test_out_may_be_a_file(tmp_path):
    out = np.memmap(tmp_path / "labels", np.uint8, "w+", shape=(1, 3))
    assert floodline.label([[1, 0, 1]], out=out)[0] is out
    out.flush()
    assert (tmp_path / "labels").read_bytes() == b"\1\0\2"


def test_a_count_that_does_not_fit_writes_nothing():
    out = np.full((1, 256), 9, np.int8)
    with pytest.raises(OverflowError, match="128 regions"):
        floodline.label([[1, 0] * 128], out=out)
    assert (out == 9).all()


MASK = np.ones((2, 2), np.int32)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"out": MASK.T}, ValueError, "overlaps"),
        ({"out": np.zeros((2, 3), int)}, ValueError, "the mask's shape"),
        ({"out": np.broadcast_to(0, (2, 2))}, ValueError, "read-only"),
        ({"out": np.zeros((2, 2))}, TypeError, "integers, not float64"),
        ({"out": [[0, 0], [0, 0]]}, TypeError, "integers, not list"),
        ({"wrap": 2}, ValueError, "has 2 dimensions"),
        ({"wrap": True}, TypeError, "an axis or several"),
        ({"workers": 0}, ValueError, "-1 for every core"),
        ({"workers": -(10**6)}, ValueError, "-1 for every core"),
        ({"workers": 1.5}, TypeError, "whole number"),
    ],
)
def test_bad_input_names_its_cause(options, error, message):
    with pytest.raises(error, match=message):
        floodline.label(MASK, **options)


@pytest.mark.parametrize(("shape", "connectivity"), [((64, 128, 128), 6), ((1024, 1024), 8), ((1, 1 << 20), 4)])
def test_workers_change_no_bit_of_a_mean(shape, connectivity):
    options = dict(connectivity=connectivity, classes=True, intensity=np.random.default_rng(1).random(shape))
    tables = {floodline.regions(np.ones(shape), workers=workers, **options)["mean"].tobytes() for workers in [1, 2, 7]}
    assert len(tables) == 1
