"""The manual's examples, and both sides of each row of its table "From other libraries"."""

import doctest
import pydoc
import re
from importlib import metadata
from pathlib import Path

import cc3d
import cv2
import dask.array as da
import dijkstra3d
import edt
import floodline.dask
import numpy as np
import pytest
import scipy
import skimage
import tcod.path

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/python.md").read_text()
ROWS = re.findall(r"^\| `(.+?)` \| `(.+?)` \|", MANUAL.split("## From other libraries")[1].split("\n## ")[0], re.M)


def names():
    random = np.random.default_rng(1)
    grey = scipy.ndimage.uniform_filter(random.integers(0, 200, (40, 50)).astype(np.uint8), 2)
    mask, (y, x) = grey > 95, np.argwhere(grey > 95)[300].tolist()
    colour = np.dstack([grey, grey[::-1], grey[:, ::-1]])
    labels = skimage.measure.label(grey // 70)
    far = np.full(grey.shape, 10**9)
    far[y, x] = 0
    far[0, 0] = 200
    values = dict(
        cost=1 + grey.astype(int),
        far=far,
        grey=grey,
        mask=mask,
        markers=labels * (grey % 9 == 0),
        colour=colour,
        labels=labels,
        volume=random.integers(0, 5, (9, 9, 9)),
    )
    modules = dict(np=np, cv2=cv2, cc3d=cc3d, edt=edt, ndimage=scipy.ndimage, skimage=skimage)
    modules |= dict(dijkstra3d=dijkstra3d, tcod=tcod)
    return vars(floodline) | modules | values | dict(x=x, y=y, t=50, n=4, r=1.5, low=95, high=150, white=(255,) * 3)


def same_regions(theirs, ours):
    return len(np.unique(np.stack([theirs, ours]).reshape(2, -1), axis=1).T) == 1 + ours.max() == 1 + theirs.max()


def same_statistics(theirs, ours):
    (x, y, width, height, area), (mean_x, mean_y) = theirs[2][1:].T, theirs[3][1:].T
    rows = np.column_stack([area, y, x, y + height, x + width, mean_y, mean_x])
    return sorted(rows.tolist()) == sorted(np.column_stack([ours["area"], ours["bbox"], ours["centroid"]]).tolist())


# Where the two answers are not equal arrays, how the row's note says that they differ.
AGREE = {
    "cv2.floodFill": lambda theirs, ours: np.array_equal(theirs[1][..., 0] == 255, ours) and ours.sum() > 1,
    "ndimage.label": lambda theirs, ours: np.array_equal(theirs[0], ours[0]) and theirs[1] == ours[1],
    "cv2.connectedComponents": lambda theirs, ours: theirs[0] == ours[1] + 1 and same_regions(theirs[1], ours[0]),
    "cc3d.connected_components": same_regions,
    "cv2.connectedComponentsWithStats": same_statistics,
    "skimage.measure.regionprops_table": lambda theirs, ours: all(
        np.allclose(column, ours[name.removeprefix("intensity_")]) for name, column in theirs.items()
    ),
    "skimage.morphology.remove_small_holes": lambda theirs, ours: np.array_equal(
        theirs & scipy.ndimage.binary_fill_holes(names()["mask"]), ours
    ),
    "skimage.segmentation.watershed": lambda theirs, ours: (
        np.array_equal(theirs != 0, ours != 0) and (theirs != ours).mean() < 0.05
    ),
    "skimage.segmentation.relabel_sequential": lambda theirs, ours: np.array_equal(theirs[0], ours[0]),
    "cc3d.contacts": lambda theirs, ours: theirs == {(a, b): count for a, b, count in ours.tolist()},
    "edt.edt": np.allclose,
    "skimage.segmentation.expand_labels": lambda theirs, ours: (
        np.array_equal(theirs != 0, ours != 0) and (theirs != ours).mean() < 0.05
    ),
    "skimage.graph.route_through_array": lambda theirs, ours: (
        np.array_equal(theirs[0], ours[0]) and theirs[1] == ours[1]
    ),
    "skimage.graph.MCP": lambda theirs, ours: np.array_equal(np.where(np.isinf(theirs), 0, theirs) - 1, ours),
}


@pytest.mark.parametrize(("theirs", "ours"), ROWS)
def test_both_sides_of_a_row_agree(theirs, ours):
    assert AGREE.get(theirs.split("(")[0], np.array_equal)(eval(theirs, names()), eval(ours, names()))


def test_no_row_is_left_out():
    assert len(ROWS) == MANUAL.split("## From other libraries")[1].split("\n## ")[0].count("\n| ") - 1


def test_the_readme_splits_the_stones():
    lines, given = (
        re.findall("```python\n(import skimage.*?)```", (ROOT / "README.md").read_text(), re.S)[0],
        {"floodline": floodline},
    )
    exec(lines, given)
    assert f"# {len(given['table']['mean'])}\n" in lines
    assert given["table"]["area"].max() < 2000 < 20_000 < floodline.regions(given["gravel"] > 90)["area"].max()


def test_the_package_has_the_crates_version_and_the_changelog_begins_with_it():
    assert f'\nversion = "{floodline.__version__}"' in (ROOT / "Cargo.toml").read_text()
    assert re.findall("^## (.*)", (ROOT / "CHANGELOG.md").read_text(), re.M)[0] == floodline.__version__
    assert metadata.version("floodline") == floodline.__version__


def test_the_recipe_for_the_nearest_goal_tests_for_none():
    lines = re.findall("```python\n(lengths = router.*?)```", MANUAL, re.S)[0]
    for goals, nearest in [([(0, 4), (0, 2), (0, 1)], (0, 1)), ([(0, 4)], None)]:
        given = dict(np=np, router=floodline.Router([[1, 1, 1, 0, 1]]), start=(0, 0), goals=goals)
        exec(lines, given)
        assert given["nearest"] == nearest


def test_the_recipe_for_morphology_on_dask_equals_that_in_memory():
    volume = scipy.ndimage.uniform_filter(np.random.default_rng(1).random((40, 45, 50)), 7) > 0.5
    given = dict(floodline=floodline, mask=da.from_array(volume, 16))
    exec(re.findall("```python\n(opened = .*?)```", MANUAL, re.S)[0], given)
    opened = given["opened"].compute()
    assert np.array_equal(opened, floodline.opening(volume, 3)) and opened.any()


def test_the_jobs_print_what_they_show():
    jobs = "\n".join(re.findall("```pycon\n(.*?)```", MANUAL, re.S))
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(jobs, {}, "jobs", None, 0))
    assert (failed, tried) == (0, MANUAL.count(">>> ")) and tried > 0


def test_help_shows_short_signatures():
    for module in [floodline, floodline.dask]:
        assert max(map(len, pydoc.plaintext.document(module).splitlines())) < 320
