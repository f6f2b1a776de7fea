"""Least costs, against scikit-image, and what the two calls refuse."""

import gc
import itertools
import subprocess
import sys

import floodline
import numpy as np
import pytest
from floodline import cost_field, cost_path
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from skimage.graph import MCP_Geometric

from masks import LAYOUTS, TYPES, images, structure

INF = np.inf
SWAMP = np.array([[1, 9, 1], [1, 1, 1]])


def replayed(cost, way, spacing=1):
    total = 0.0
    for a, b in itertools.pairwise(way):
        assert abs(a - b).max() == 1
        total += np.sqrt((((a - b) * spacing) ** 2).sum()) * 0.5 * (cost[tuple(a)] + cost[tuple(b)])
    return total


@given(images(), st.integers(0, 2**32), st.sampled_from([kind for kind in TYPES if "?" not in kind]), st.data())
def test_totals_equal_scikit_images_and_ways_add_up_to_them(case, seed, dtype, data):
    image, connectivity = case
    random = np.random.default_rng(seed)
    mask = image != 0
    start, other, goal = (tuple(random.integers(mask.shape)) for _ in range(3))
    mask[start] = mask[other] = mask[goal] = True
    cost = (random.random(mask.shape) * 5).astype(dtype)
    spacing = random.random(mask.ndim) + 0.5 if seed % 2 else np.ones(mask.ndim)
    walled = np.where(mask, cost.astype(float), INF)
    offsets = [step for step in np.argwhere(structure(connectivity)) - 1 if step.any()]
    right = MCP_Geometric(walled, np.array(offsets), sampling=tuple(spacing)).find_costs([start, other])[0]
    cost, mask = (data.draw(st.sampled_from(LAYOUTS))(array) for array in [cost, mask])
    options = dict(mask=mask, connectivity=connectivity, spacing=spacing)

    field = cost_field(cost, [start, other], **options)
    assert_allclose(field.total, right, 1e-13, strict=True)
    way = field.path(goal)
    assert (way is None) == (right[goal] == INF)
    assert_array_equal(field.nearest() >= 0, right < INF)
    if way is not None:
        assert way.dtype == np.int64 and tuple(way[-1]) == goal
        assert np.unravel_index(field.nearest()[goal], right.shape) == tuple(way[0]) in (start, other)
        assert replayed(walled, way, spacing) == field.total[goal]
        points, total = cost_path(cost, way[0], goal, **options)
        assert total == field.total[goal] == replayed(walled, points, spacing)


def test_one_number_with_a_mask_gives_true_lengths():
    pores = np.ones((2, 2, 2), bool)
    assert cost_field(1, (0, 0, 0), mask=pores, connectivity=26).total[1, 1].tolist() == [2**0.5, 3**0.5]
    assert cost_path(2.5, (0, 0), (0, 2), mask=floodline.Grid([[1, 1, 1]]), spacing=2)[1] == 10


def test_corners_are_cut_unless_that_is_forbidden():
    assert cost_path(1, (0, 0), (1, 1), mask=[[1, 0], [1, 1]], connectivity=8)[1] == 2**0.5
    assert cost_path(1, (0, 0), (1, 1), mask=[[1, 0], [1, 1]], connectivity=8, cut_corners=False)[1] == 2
    assert cost_path([[1, INF], [INF, 1]], (0, 0), (1, 1), connectivity=8, cut_corners=False) is None


def test_walls_are_outside_the_mask_or_infinite_or_masked():
    right = [[0, INF, 4], [1, 2, 3]]
    is_wall = SWAMP == 9
    for filler in [np.nan, -9999, 0]:
        holed = np.where(is_wall, filler, SWAMP)
        assert cost_field(holed, (0, 0), mask=~is_wall).total.tolist() == right
        assert cost_field(np.ma.array(holed, mask=is_wall), (0, 0)).total.tolist() == right
    assert cost_field(np.where(is_wall, INF, SWAMP), (0, 0)).total.tolist() == right
    assert cost_field(1, (0, 0), mask=np.ma.array(SWAMP, mask=is_wall)).total.tolist() == right
    assert cost_field(1, (0, 0), mask=~is_wall).path((0, 1)) is None


def test_zero_is_free_ground_only_with_a_mask():
    cost = np.array([[1, 0, 0, 1]])
    for given_cost in [cost, np.ma.array(cost, mask=[[0, 0, 0, 1]])]:
        with pytest.raises(ValueError, match=r"cost\[0, 1\] is 0.*mask=cost > 0.*mask=True"):
            cost_field(given_cost, (0, 0))
    assert cost_field(cost, (0, 0), mask=True).total.tolist() == [[0, 0.5, 0.5, 1]]
    assert cost_path(cost, (0, 0), (0, 3), mask=cost > 0) is None


@pytest.mark.parametrize("cost", [0, 1e-30])
def test_a_way_over_level_ground_is_straight(cost):
    field = cost_field(cost, (0, 0), mask=np.ones((50, 50)), connectivity=8, initial=np.ones((50, 50)))
    assert (field.total == 1).all() and (field.nearest() == 0).all()
    assert field.path((49, 49)).tolist() == [[at, at] for at in range(50)]


def test_a_start_begins_at_its_initial_total_and_may_be_undercut():
    initial = np.array([[-5, np.nan, np.nan, 7]])
    field = cost_field(np.ones((1, 4)), [(0, 0), (0, 3)], initial=initial)
    assert field.total.tolist() == [[-5, -4, -3, -2]] and field.nearest().tolist() == [[0] * 4]
    near = cost_field(np.ones((1, 4)), np.isfinite(initial), initial=initial, within=-4)
    assert near.total.tolist() == [[-5, -4, INF, INF]] and near.path((0, 3)) is None


def test_seeds_on_walls_are_ignored_and_an_empty_array_has_an_empty_field():
    field = cost_field([[1, INF]], np.array([[False, True]]))
    assert field.total.tolist() == [[INF, INF]] and field.nearest().tolist() == [[-1, -1]]
    field = cost_field(np.ones((0, 3)), np.ones((0, 3), bool))
    assert field.total.shape == field.nearest().shape == (0, 3)


def test_a_field_does_not_follow_its_inputs_and_its_total_outlives_it():
    cost = np.ones((600, 600))
    mask = cost > 0
    field = cost_field(cost, (0, 0), mask=mask)
    cost[:] = 7
    mask[:] = False
    total = field.total
    with pytest.raises(ValueError):
        total.flags.writeable = True
    assert len(field.path((599, 599))) == 1199
    del field
    gc.collect()
    assert_array_equal(total, np.indices(total.shape).sum(axis=0))


@pytest.mark.parametrize(
    ("error", "words", "cost", "options"),
    [
        (ValueError, r"cost\[0, 1\] is negative or NaN", np.asfortranarray([[1, -9999], [np.nan, 1]]), {}),
        (ValueError, r"cost\[0, 1\] is negative or NaN", [[1, np.nan]], dict(mask=True)),
        (ValueError, r"cost\[0, 0, 1\] is negative", [[[1, -INF]]], dict(connectivity=6, starts=(0, 0, 0))),
        (ValueError, "0 or more, not -1", -1, dict(mask=SWAMP)),
        (ValueError, "needs a mask", 1, {}),
        (ValueError, "needs a mask", 1, dict(mask=True)),
        (TypeError, "not a bool", SWAMP > 1, {}),
        (TypeError, "not complex", SWAMP * 1j, {}),
        (ValueError, "connectivity=6, 18 or 26", np.ones((2, 2, 2)), {}),
        (ValueError, "mask must have the cost's shape", SWAMP, dict(mask=SWAMP.T)),
        (ValueError, "mask holds a NaN", SWAMP, dict(mask=SWAMP * np.nan)),
        (ValueError, r"\(0, 1\) is on a wall", [[1, INF]], dict(starts=(0, 1))),
        (IndexError, "off the mask", SWAMP, dict(starts=(2, 0))),
        (ValueError, "starts is empty", SWAMP, dict(starts=[])),
        (ValueError, "within must be", SWAMP, dict(within=-1)),
        (ValueError, "within must be", SWAMP, dict(within=np.nan, initial=SWAMP)),
        (ValueError, "spacing", SWAMP, dict(spacing=(1, 0))),
        (ValueError, r"initial\[0, 0\] is infinite", SWAMP, dict(initial=SWAMP * INF)),
        (ValueError, r"initial\[0, 0\] is infinite", SWAMP, dict(initial=np.ma.masked_equal(SWAMP, 1))),
        (ValueError, "initial must have the cost's shape", SWAMP, dict(initial=3)),
        (TypeError, "not of bools", SWAMP, dict(initial=SWAMP > 0)),
    ],
)
def test_bad_input_is_refused_with_its_cause(error, words, cost, options):
    with pytest.raises(error, match=words):
        cost_field(cost, **{"starts": (0, 0)} | options)


def test_a_goal_must_be_open_and_inside():
    with pytest.raises(ValueError, match=r"\(0, 1\) is on a wall"):
        cost_path([[1, INF]], (0, 0), (0, 1))
    with pytest.raises(IndexError):
        cost_field(SWAMP, (0, 0)).path((0, 3))


@pytest.mark.parametrize("wall", [INF, -INF])
def test_a_table_of_costs_is_refused_as_a_mask_for_ways(wall):
    cost = np.array([[1, wall, 1]])
    calls = [
        lambda mask: floodline.path(mask, (0, 0), (0, 2)),
        lambda mask: floodline.path(mask, (0, 0), (0, 2), octile=True),
        lambda mask: floodline.distances(mask, (0, 0)),
        lambda mask: cost_path(1, (0, 0), (0, 2), mask=mask),
        floodline.Grid,
        floodline.Router,
    ]
    for call in calls:
        with pytest.raises(ValueError, match=r"inf at \[0, 1\].*cost_path"):
            call(cost)
        call(np.ma.masked_invalid(cost))
    assert floodline.label(cost)[1] == 1


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize(("shape", "share"), [((2500, 2500), 0.1), ((180, 180, 180), 0.02), ((6_000_000, 1), 0)])
def test_a_field_takes_at_most_12_bytes_a_cell_beside_its_answers_even_on_free_ground(shape, share):
    script = f"""
import re, floodline, numpy
def used(name):
    return 1024 * int(re.search(name + r":\\s*(\\d+)", open("/proc/self/status").read())[1])
cost = numpy.zeros({shape}, order="F")
cost[:] = 0
seeds = numpy.asfortranarray(numpy.random.default_rng(1).random(cost.shape) < {share})
seeds.flat[-1] = True
open("/proc/self/clear_refs", "w").write("5")
before = used("VmRSS")
field = floodline.cost_field(cost, seeds, mask=True, connectivity=3**cost.ndim - 1)
nearest = field.nearest()
print((used("VmHWM") - before - field.total.nbytes - nearest.nbytes) / cost.size)
"""
    assert float(subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout) <= 12
