"""The events on grey and colour images."""

from operator import itemgetter

import cv2
import floodline
import numpy as np
from scipy import ndimage
from skimage.segmentation import flood

import maps
import volumes
from arrays import Arrays
from sides import Cells, Point, then, timed

TOLERANCE = 30


def shaded(cells: Cells, dtype: type = np.uint8, seed: int = 0) -> Cells:
    """Noise of up to 10, on a ground of 60 for walls and 180 for open cells."""
    noise = np.random.default_rng(seed).integers(-10, 11, cells.shape, np.int16)
    return np.asarray(np.where(cells, 180, 60) + noise, dtype)


def wand(image: Cells, start: Point) -> Cells:
    marks, near = np.zeros(np.add(image.shape[:2], 2), np.uint8), (TOLERANCE,) * 3
    cv2.floodFill(image, marks, start[::-1], (0,), near, near, 4 | cv2.FLOODFILL_FIXED_RANGE | cv2.FLOODFILL_MASK_ONLY)
    return marks[1:-1, 1:-1]


def means(cells: Cells, image: Cells) -> Cells:
    labels, count = ndimage.label(cells)
    return np.asarray(ndimage.mean(image, labels, np.arange(1, count + 1)))


class Pictures:
    def __init__(self, arrays: Arrays) -> None:
        self.draw, self.add = arrays.draw, arrays.add

    def flood(self) -> None:
        work = self.add("2-D `flood`, grey and colour", "`cv2.floodFill`")
        for name in maps.SHAPES:
            start = maps.central_start(cells := self.draw(name))
            colours = np.dstack([shaded(cells, seed=seed) for seed in range(3)])
            for kind, image in [("grey", shaded(cells)), ("colour", colours)]:
                work.race(f"{name}, {kind}", timed(floodline.flood, image, start, TOLERANCE), timed(wand, image, start))

    def flood_volumes(self) -> None:
        work = self.add("3-D `flood`, `int16`", "scikit-image")
        for name in volumes.SOLIDS:
            cells = volumes.draw(name)
            image, at = shaded(cells, np.int16), volumes.in_largest(cells)
            ours = timed(floodline.flood, image, at, TOLERANCE, connectivity=6)
            work.race(name, ours, timed(flood, image, at, tolerance=TOLERANCE, connectivity=1))

    def intensity(self) -> None:
        work = self.add("2-D `regions` with an intensity", "SciPy's `label` and `mean`", has_floor=False)
        for name in ["blobs", "cells", "text"]:
            image = shaded(cells := self.draw(name))
            ours = then(timed(floodline.regions, cells, intensity=image), itemgetter("mean"))
            work.race(name, ours, timed(means, cells, image), agree=np.allclose)
