"""Draws the README's pictures of gravel, a segmentation, hills and a search. It needs Matplotlib and scikit-image."""

import re
from pathlib import Path
from typing import Any
from unittest import mock

import floodline
import numpy as np
import skimage
from matplotlib import colormaps
from matplotlib.figure import Figure
from numpy.typing import NDArray
from PIL import Image

DOCS = Path(__file__).parent


def run_example(first_word: str) -> dict[str, Any]:
    """The names that the README's own lines leave."""
    names = {"floodline": floodline, "np": np, "skimage": skimage}
    exec(
        re.findall(
            f"```python\n(?:import skimage\n\n)?({first_word} .*?)```", (DOCS.parent / "README.md").read_text(), re.S
        )[0],
        names,
    )
    return names


def coloured(labels: NDArray[Any]) -> NDArray[Any]:
    return np.where(labels[..., None] > 0, colormaps["Set3"](labels % 12), [0.15, 0.15, 0.18, 1])


def side_by_side(images: dict[str, NDArray[Any]], height: float = 3.3) -> Figure:
    figure = Figure(figsize=(7.6, height), dpi=100, layout="constrained")
    for axes, (title, image) in zip(figure.subplots(1, len(images)), images.items(), strict=True):
        axes.imshow(image, cmap="gray", interpolation="nearest")
        axes.set(title=title, xticks=[], yticks=[])
    return figure


def segmentation() -> NDArray[np.uint8]:
    """Four ellipsoids, with small balls of any class or of none strewn over them."""
    z, y, x = np.ogrid[-20:21, -75:75, -95:95]
    organs, random = np.zeros((41, 150, 190), np.uint8), np.random.default_rng(3)
    for organ, (row, column, height, width) in enumerate(
        [(-15, -42, 42, 38), (-30, 45, 24, 34), (30, 50, 24, 16), (48, -5, 14, 22)], 2
    ):
        organs[((y - row) / height) ** 2 + ((x - column) / width) ** 2 + (z / 18) ** 2 < 1] = organ
    for depth, row, column, value in random.integers([-4, -70, -90, 0], [5, 70, 90, 6], (110, 4)):
        ball = (z - depth) ** 2 + (y - row) ** 2 + (x - column) ** 2 < 12
        if np.ptp(organs[(z - depth) ** 2 + (y - row) ** 2 + (x - column) ** 2 < 30]) == 0:
            organs[ball] = 0 if organs[ball].any() else max(value, 2)
    return organs


def film_a_search() -> None:
    """Each frame is one step of a breadth-first search. The front is yellow, and what it has passed blue."""
    cave = floodline.keep_largest(~floodline.dilate(np.random.default_rng(4).random((30, 96)) < 0.022, 2))
    cells = np.argwhere(cave)
    steps = floodline.distances(cave, cells[abs(cells - (15, 30)).sum(1).argmin()])
    palette = np.array([[74, 85, 104], [238, 241, 246], [169, 209, 251], [255, 176, 0]], np.uint8)
    looks = (cave * (1 + (steps <= step) + (steps == step)) for step in range(steps.max() + 2))
    first, *rest = (Image.fromarray(palette[look].repeat(7, 0).repeat(7, 1)) for look in looks)
    first.save(DOCS / "search.gif", save_all=True, append_images=rest, duration=[70] * len(rest) + [1200], loop=0)


def draw_a_way_over_hills() -> None:
    noise = skimage.filters.gaussian(np.random.default_rng(5).standard_normal((180, 400)), 11, mode="wrap")
    hills = 10 * ((noise - noise.min()) / np.ptp(noise)) ** 2
    with mock.patch("numpy.load", return_value=hills):
        rows, columns = run_example("hills")["points"].T
    figure = Figure(figsize=(7.6, 3.2), dpi=100, layout="constrained")
    axes = figure.subplots()
    heights = axes.contourf(hills, 20, cmap="YlOrBr")
    axes.plot(columns, rows, color="#1450c8", linewidth=2.5, marker="o", markevery=[0, -1])
    axes.set(xticks=[], yticks=[], aspect="equal", ylim=(len(hills) - 1, 0))
    figure.colorbar(heights, label="height", ticks=[0, 5, 10], shrink=0.8, pad=0.015)
    figure.savefig(DOCS / "hills.png")


film_a_search()
draw_a_way_over_hills()

names = run_example("gravel")
gravel, apart = names["gravel"], floodline.erode(names["stones"], 1, classes=True)
side_by_side(
    {
        "the photograph": gravel,
        "label(gravel > 90)": coloured(floodline.label(gravel > 90)[0]),
        f"watershed: {len(names['table']['area'])} regions": coloured(apart),
    },
    2.4,
).savefig(DOCS / "gravel.png")

before = segmentation()
with mock.patch("numpy.load", return_value=before):
    after = run_example("organs")["organs"]
side_by_side({"before": coloured(before[20]), "after": coloured(after[20])}).savefig(DOCS / "segmentation.png")
