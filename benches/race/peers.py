"""How each job is done without floodline. Each peer is called in its fastest way that we know."""

import ctypes
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import cc3d
import cv2
import numpy as np

from sides import Cells, Point, Side, then, timed


def compiled(source: str, folder: Path, *flags: str) -> Path:
    subprocess.run(["c++", "-O2", *flags, "-o", folder / source[:-4], Path(__file__).with_name(source)], check=True)
    return folder / source[:-4]


def flood_fill(cells: Cells, start: Point, connectivity: int = 4) -> Side:
    """In place, on a copy that is made before the clock starts."""

    def run() -> tuple[float, Any]:
        seconds, result = timed(cv2.floodFill, cells.copy(), None, start[::-1], (2,), flags=connectivity)()
        return seconds, result[1] == 2

    return run


def flood_fill_kept(cells: Cells, start: Point) -> Side:
    """With a mask that is kept between calls, and wiped. That pays only for a small region."""
    mask = np.zeros(np.add(cells.shape, 2), np.uint8)

    def fill(image: Cells) -> Cells:
        x, y, width, height = cv2.floodFill(image, mask, start[::-1], (2,))[3]
        mask[y + 1 : y + 1 + height, x + 1 : x + 1 + width] = 0
        return image

    def run() -> tuple[float, Any]:
        seconds, image = timed(fill, cells.copy())()
        return seconds, image == 2

    return run


class Queue:
    """The search of `queue.cpp`. NumPy makes its arrays, so they are on huge pages as ours are."""

    def __init__(self, folder: Path) -> None:
        library = ctypes.CDLL(str(compiled("queue.cpp", folder, "-std=c++17", "-shared", "-fPIC")))
        self.search, self.search_volume = library.search, library.search_volume
        self.search_volume.argtypes = [
            ctypes.c_void_p,
            *[ctypes.c_uint32] * 2,
            ctypes.c_void_p,
            ctypes.c_uint32,
            ctypes.c_void_p,
        ]
        self.search.argtypes = [ctypes.c_void_p, *[ctypes.c_uint32] * 3, ctypes.c_void_p]

    def distances(self, cells: Cells, start: Point) -> Cells:
        free = np.pad(cells, 1)
        field = np.full(free.shape, -1, np.int32)
        self.search(free.ctypes.data, free.shape[1], index(free, start), 0, field.ctypes.data)
        return field[1:-1, 1:-1]

    def from_first_slice(self, cells: Cells) -> Cells:
        free = np.pad(cells, 1)
        field, starts = np.full(free.shape, -1, np.int32), np.flatnonzero(free[:2]).astype(np.uint32)
        self.search_volume(free.ctypes.data, *free.strides[1::-1], starts.ctypes.data, len(starts), field.ctypes.data)
        return field[1:-1, 1:-1, 1:-1]

    def steps(self, cells: Cells, trips: list[tuple[Point, Point]]) -> list[int]:
        padded = np.pad(cells, 1)
        free, answers = np.empty_like(padded), []
        address = free.ctypes.data
        for start, goal in trips:
            np.copyto(free, padded)
            answers.append(self.search(address, free.shape[1], index(free, start), index(free, goal), None))
        return answers


def index(padded: Cells, point: Point) -> int:
    return int((point[0] + 1) * padded.shape[1] + point[1] + 1)


def opencv_labellers(cells: Cells, connectivity: int) -> list[Side]:
    def opencv(algorithm: int) -> Side:
        side = timed(cv2.connectedComponentsWithAlgorithm, cells, connectivity, cv2.CV_32S, algorithm)
        return then(side, lambda result: result[1])

    return [*map(opencv, [cv2.CCL_SAUF, cv2.CCL_BBDT, cv2.CCL_SPAGHETTI])]


def by_cc3d(call: Callable[..., object], cells: Cells, *more: object, connectivity: int = 6) -> list[Side]:
    """`cc3d` has a method of its own for masks, but its usual one is often the faster."""
    side = partial(timed, call, connectivity=connectivity)
    if cells.dtype != bool:
        return [side(cells, *more)]
    return [side(cells, *more, binary_image=True), side(cells.view(np.uint8), *more)]


def labellers(cells: Cells, connectivity: int) -> list[Side]:
    sides = opencv_labellers(cells, connectivity)
    sides.append(timed(cc3d.connected_components, cells, connectivity=connectivity))
    # On a single row, 8-way, this method of cc3d 4.1 loses cells.
    if len(cells) > 1 or connectivity == 4:
        sides.append(timed(cc3d.connected_components, cells.view(bool), connectivity=connectivity, binary_image=True))
    return sides


def same_regions(ours: Cells, theirs: Cells) -> bool:
    """Whether two arrays of labels are the same but for the numbering."""
    names = np.zeros(int(theirs.max()) + 1, ours.dtype)
    names[theirs] = ours
    return bool(ours.max() == theirs.max() and names[0] == 0 and np.array_equal(names[theirs], ours))


def statistics(cells: Cells, connectivity: int) -> Side:
    def as_rows(result: tuple[int, Cells, Cells, Cells]) -> Cells:
        (x, y, width, height, area), (mean_x, mean_y) = result[2][1:].T, result[3][1:].T
        return np.column_stack([area, y, x, y + height, x + width, mean_y, mean_x])

    return then(timed(cv2.connectedComponentsWithStats, cells, connectivity=connectivity), as_rows)


def same_rows(ours: Cells, theirs: Cells) -> bool:
    ours, theirs = (rows[np.lexsort(rows.round(3).T[::-1])] for rows in [ours, theirs])
    return ours.shape == theirs.shape and np.allclose(ours, theirs)


def fill_holes_by_flood(cells: Cells) -> Cells:
    padded = cv2.copyMakeBorder(cells, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=(0,))
    cv2.floodFill(padded, None, (0, 0), (2,))
    return np.asarray(padded[1:-1, 1:-1] != 2)


def remove_small_by_table(cells: Cells, min_area: int, connectivity: int) -> Cells:
    _, labels, table, _ = cv2.connectedComponentsWithStats(cells, connectivity=connectivity)
    is_kept = table[:, cv2.CC_STAT_AREA] >= min_area
    is_kept[0] = False
    return np.take(is_kept, np.asarray(labels, np.int32))
