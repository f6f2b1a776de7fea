"""Inputs that are unlike the other events', each against our own pace on a usual one."""

from collections.abc import Callable
from functools import partial

import floodline
import numpy as np

from scores import Scores
from sides import Cells, timed

Shape = tuple[int, ...]
THIN: dict[Shape, list[Shape]] = {
    (2048, 2048): [(2**21, 2), (2**18, 16)],
    (160, 160, 160): [(2**16, 8, 8), (1024, 1024, 4)],
}


def mostly_open(shape: Shape) -> Cells:
    """Nine tenths of the cells have one of four classes."""
    random = np.random.default_rng(1)
    return np.asarray(random.integers(1, 5, shape, np.uint8) * (random.random(shape) < 0.9))


class Cliffs:
    def __init__(self, scores: Scores) -> None:
        self.add = scores.add

    def thin(self) -> None:
        calls: dict[str, Callable[[Cells], object]] = {
            "`distance_transform`": floodline.distance_transform,
            "`erode` by 2": partial(floodline.erode, radius=2),
            "`dilate` by 2 with classes": partial(floodline.dilate, radius=2, classes=True),
            "`fill_holes`": lambda cells: floodline.fill_holes(cells, connectivity=2 * cells.ndim),
        }
        for name, call in calls.items():
            work = self.add(f"{name} on a thin array", "ourselves, on a square or a cube", has_floor=False)
            for usual, shapes in THIN.items():
                for shape in shapes:
                    sides = timed(call, mostly_open(shape)), timed(call, mostly_open(usual))
                    work.race(" x ".join(map(str, shape)), *sides, agree=lambda *_: True)

    def near(self) -> None:
        work = self.add("3-D `fill` and `path` of 3 steps", "our `fill` of as small a region", has_floor=False)
        mask = mostly_open((256, 256, 256)) != 0
        start = (128, 128, 128)
        mask[start] = True
        within = partial(floodline.fill, mask, start, connectivity=6, within=3)
        small = timed(floodline.fill, within(), start, connectivity=6)
        work.race("`fill`", timed(within), small)
        path = timed(floodline.path, mask, start, np.argwhere(within())[0], connectivity=6)
        work.race("`path`", path, small, agree=lambda points, cells: cells[tuple(points.T)].all())

    def named(self) -> None:
        work = self.add("`erode` by slices, with every class named", "ourselves, with `classes=True`", has_floor=False)
        for side in [32, 64]:
            rows, columns = np.ogrid[:side, :side]
            stack = 1 + 128 * np.arange(3000)[:, None, None] + rows * 8 // side * 16 + columns * 16 // side
            erode = partial(floodline.erode, stack.astype(np.int32), 1, axes=(1, 2))
            work.race(
                f"3000 slices of {side} x {side}", timed(erode, classes=np.unique(stack)), timed(erode, classes=True)
            )
