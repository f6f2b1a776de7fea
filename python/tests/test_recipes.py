"""Every recipe of the manual, on an object of one cell and on one that touches the edge."""

import doctest
import re
from pathlib import Path

import dask.array as da
import floodline.dask
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage

MANUAL = (Path(__file__).parents[2] / "docs/python.md").read_text()
JOBS = dict(re.findall(r"### (.*?)\n.*?```pycon\n(.*?)```", MANUAL.split("\n## Calls")[0], re.S))
# By the first name that each assigns to, or defines.
BLOCKS = {re.search(r"(\w+)(?: = |\()", block)[1]: block for block in re.findall("```python\n(.*?)```", MANUAL, re.S)}
# One reads a file, and one starts a pool. Neither looks at objects.
NOT_ON_OBJECTS = {"room", "keep"}
POINT = (2, 4)


@pytest.fixture(params=["one cell", "at the edge"])
def mask(request):
    mask = np.zeros((24, 30), bool)
    mask[POINT if request.param == "one cell" else np.s_[:11, :12]] = True
    return mask


def run(recipe, **inputs):
    """Its names, and as `printed` all that it prints. The inputs replace those that a job makes for itself."""
    printed = []
    names = dict(floodline=floodline, np=np, printed=printed, print=lambda *items: printed.extend(items))
    if recipe in BLOCKS:
        lines = [BLOCKS[recipe]]
    else:
        lines = [example.source for example in doctest.DocTestParser().get_examples(JOBS[recipe])]
        while not re.search(r"floodline\.[\w.]+\(", lines[0]):
            exec(lines.pop(0), names)
    names |= inputs
    exec("".join(lines), names)
    return names


def volume(mask):
    """The object as class 5, in the middle slice of three."""
    return np.pad(mask[None], [(1, 1), (0, 0), (0, 0)]) * np.uint8(5)


def test_no_recipe_is_left_out():
    tried = set(re.findall(r'run\(\s*"(.*?)"', Path(__file__).read_text()))
    assert tried == {*JOBS, *BLOCKS} - NOT_ON_OBJECTS
    assert len(JOBS) + len(BLOCKS) == MANUAL.count("```py")


def test_count(mask):
    found = run("Count objects, and measure them", mask=mask)
    assert_array_equal(found["labels"], mask)
    assert found["table"]["area"].tolist() == [mask.sum()]
    assert_allclose(found["table"]["centroid"], [np.argwhere(mask).mean(axis=0)])


def test_select(mask):
    assert run("Select one region", mask=mask)["printed"][0] == mask.sum()


def test_clean_drops_only_what_it_says(mask):
    assert_array_equal(run("Clean a mask", mask=mask)["printed"][0], mask & (mask.sum() >= 2))


def test_clean_a_volume(mask):
    found = run("Clean a 3-D segmentation", organs=volume(mask))
    assert_array_equal(found["organs"], volume(mask))
    assert found["table"]["area"].tolist() == [np.count_nonzero(volume(mask))]


def test_depth_and_margin(mask):
    found = run("Measure depth, or add a margin, in millimetres", organs=volume(mask))
    inside, outside = (ndimage.distance_transform_edt(volume(mask) == value, found["spacing"]) for value in [5, 0])
    assert_allclose(found["printed"], [inside.max(), (outside <= 0.5).sum()], 1e-6)


def test_split_loses_no_object(mask):
    y, x = np.ogrid[:24, :50]
    objects = np.hstack([mask, np.hypot(y - 12, abs(x - 25) - 8.7) < 9])
    halves = run("Split objects that touch", discs=objects)["halves"]
    assert_array_equal(halves != 0, objects)
    assert_array_equal(halves[:, :30], mask)
    assert halves.max() == 3


def test_path(mask):
    start, goal = np.argwhere(mask)[[0, -1]]
    steps = run("Find a shortest path", room=mask, start=start, goal=goal)["printed"][0]
    assert_array_equal(steps, np.where(mask, abs(np.indices(mask.shape).T - start).sum(axis=2).T, -1))


def test_a_robot_keeps_off_the_walls(mask):
    start, goal = np.argwhere(mask)[[0, mask[0].sum() - 1]]
    found = run("Keep a robot off the walls", hall=mask, start=start, goal=goal)
    cells = tuple(found["points"].T)
    assert_array_equal(found["points"][[0, -1]], [start, goal])
    assert mask[cells].all() and (found["clearance"][cells][1:-1] >= 2).all()


def test_a_monster_flees_to_the_farthest_cell(mask):
    escape = run("Let a monster flee", tunnel=mask, hero=POINT, monster=POINT)["escape"]
    assert_array_equal(escape[[0, -1]], [POINT, np.argwhere(mask)[-1]])
    mask[20, 20] = True
    assert run("Let a monster flee", tunnel=mask, hero=POINT, monster=(20, 20))["escape"].tolist() == [[20, 20]]


def test_a_way_ends_at_the_cell_that_is_nearest_the_goal(mask):
    found = run("Get near a goal that is shut in", yard=mask, start=POINT, goal=(23, 29))
    assert_array_equal(found["field"].path(found["closest"])[[0, -1]], [POINT, np.argwhere(mask)[-1]])


@pytest.mark.parametrize("order", "CF")
def test_cells_grow_through_their_own_region_and_no_nucleus_is_lost(mask, order):
    nuclei = np.zeros(mask.shape, int, order)
    nuclei[POINT] = 7
    nuclei[12, 12] = 3
    grown = run("Grow cells from their nuclei", nuclei=nuclei, tissue=np.array(mask, order=order))["printed"][0]
    assert_array_equal(grown, np.where(mask, 7, nuclei))


def test_label_on_dask(mask):
    found = run("Label more than fits in memory", organs=volume(mask))
    assert_array_equal(found["labels"].compute() * 5, volume(mask))


def test_dropping_the_small_drops_only_what_it_says(mask):
    assert_array_equal(run("table", labels=mask * 7)["labels"], mask & (mask.sum() >= 100))


def test_a_gap_takes_only_cells_that_touch_a_smaller_object(mask):
    labels = mask * 7
    labels[14:20, 14:20] = 3
    labels[14:20, 20:27] = -4
    labels[20, 14] = 9
    right = labels.copy()
    right[14:20, 20] = right[19, 14:16] = 0
    assert_array_equal(run("largest_first", labels=labels)["apart"], right)


def test_overlaps_have_a_row_for_each_pair_of_values(mask):
    after = np.full(mask.shape, 200, np.uint8)
    after[POINT] = 0
    found = run("base", before=mask * np.uint8(250), after=after)
    rows = list(zip(found["old"], found["new"], found["overlaps"]["area"], strict=True))
    assert rows == [row for row in [(0, 200, (~mask).sum()), (250, 0, 1), (250, 200, mask.sum() - 1)] if row[2]]


def test_only_objects_at_the_sides_of_a_stack_are_dropped(mask):
    stack = np.stack([mask, mask]) * 7
    stack[0, 23, 15] = stack[1, 15, 29] = 3
    stack[1, 22, 28] = 9
    assert_array_equal(run("objects", stack=stack)["inner"] != 0, (stack == 9) | ((stack == 7) & (mask.sum() == 1)))


def test_morphology_on_dask(mask):
    assert_array_equal(run("opened", mask=da.from_array(mask, 8))["opened"].compute(), floodline.opening(mask, 3))


def test_nearest_goal(mask):
    assert run("lengths", router=floodline.Router(mask), start=POINT, goals=[POINT])["nearest"] == POINT
