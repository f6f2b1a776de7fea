"""The maps of the race: nine shapes from `floodline gen map`, and six masks such as people label."""

import string
from pathlib import Path

import cv2
import numpy as np

from sides import Cells, Point, output

SHAPES = ["open", "random10", "random30", "random40", "rooms", "maze", "snake-v", "snake-h", "spiral"]
NATURAL = ["blobs", "cells", "specks", "text"]
ALL = [*SHAPES, *NATURAL, "checkerboard", "diagonals"]


def draw(name: str, side: int, program: Path, folder: Path) -> Cells:
    """A byte a cell, which is 1 where it is open."""
    if name in SHAPES:
        output([program, "gen", "map", name, "--size", side, "--out", folder / "map.npy"])
        return np.array(np.load(folder / "map.npy"), np.uint8)
    random, along = np.random.default_rng(1), np.arange(side).astype(np.uint8)
    match name:
        case "blobs" | "cells":
            coarseness, level = (64, 0.3) if name == "blobs" else (12, 0.8)
            noise = random.standard_normal((side // coarseness,) * 2, np.float32)
            mask = cv2.resize(noise, (side, side), interpolation=cv2.INTER_CUBIC) > level
        case "specks":
            mask = random.random((side, side), np.float32) < 0.02
        case "text":
            page = np.zeros((side, side), np.uint8)
            for baseline in range(32, side, 40):
                line = "".join(random.choice(list(string.ascii_letters + " " * 10), side // 12))
                cv2.putText(page, line, (4, baseline), cv2.FONT_HERSHEY_SIMPLEX, 1.1, (255,), 2)
            mask = page > 127
        case "checkerboard":
            mask = np.add.outer(along, along) % 2 == 1
        case _:
            mask = np.add.outer(along, along) % 4 < 2
    return np.array(mask, np.uint8)


def central_start(cells: Cells) -> Point:
    """The cell of the largest region that is nearest the centre."""
    _, labels, statistics, _ = cv2.connectedComponentsWithStats(cells, connectivity=4)
    largest = 1 + statistics[1:, cv2.CC_STAT_AREA].argmax()
    middle = np.array(cells.shape) // 2
    # Every cell within `reach` of the centre lies in this square.
    reach = 64
    while True:
        first = np.maximum(middle - reach, 0)
        near = (
            np.argwhere(labels[first[0] : middle[0] + reach + 1, first[1] : middle[1] + reach + 1] == largest) + first
        )
        apart = ((near - middle) ** 2).sum(axis=1)
        if len(near) and apart.min() <= reach**2:
            return int(near[apart.argmin(), 0]), int(near[apart.argmin(), 1])
        reach *= 2
