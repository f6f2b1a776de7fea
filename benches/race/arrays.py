"""The events on 2-D masks: an array in, and the answer in a fresh array out."""

from functools import partial
from operator import itemgetter
from pathlib import Path

import cc3d
import cv2
import fill_voids
import floodline._native
import numpy as np

import maps
import peers
from scores import Scores
from sides import Agree, Cells, Point, Side, then, timed
from tables import print_table

SIDE = 4096
TENFOLD_SIDE = 12953
MIN_AREA = 50
LABELLERS = "OpenCV, `cc3d`"


def our_labels(cells: Cells, connectivity: int) -> Side:
    return then(timed(floodline.label, cells, connectivity=connectivity), itemgetter(0))


def packed_fill(cells: Cells, start: Point) -> Side:
    """The Rust library's own call: the grid is already packed, and so is the answer."""
    return then(timed(floodline.Grid(cells)._packed.packed_fill, start), np.asarray)


class Arrays:
    def __init__(self, program: Path, folder: Path, scores: Scores) -> None:
        self.program, self.folder, self.add = program, folder, scores.add

    def draw(self, name: str, side: int = SIDE) -> Cells:
        return maps.draw(name, side, self.program, self.folder)

    def fill(self) -> None:
        for title, side, way in [("4-way", SIDE, 4), ("8-way", SIDE, 8), ("256 x 256", 256, 4)]:
            work = self.add(f"2-D `fill`, {title}", "`cv2.floodFill`")
            for name in maps.SHAPES:
                start = maps.central_start(cells := self.draw(name, side))
                ours = timed(floodline.fill, cells, start, connectivity=way)
                work.race(name, ours, peers.flood_fill(cells, start, way))

    def distances(self) -> None:
        queue = peers.Queue(self.folder)
        usual, portable = (self.add(f"2-D `distances`{more}", "a queue in C++") for more in ["", ", without AVX2"])
        for name in maps.SHAPES:
            start = maps.central_start(cells := self.draw(name))
            ours, peer = partial(floodline.distances, cells, start), timed(queue.distances, cells, start)
            usual.race(name, timed(ours), peer)
            portable.race(name, timed(floodline._native.at_portable_level, ours), peer)

    def small(self) -> None:
        tiny, walled = np.ones((8, 8), np.uint8), np.zeros((SIDE, SIDE), np.uint8)
        walled[2000:2006, 2000:2006], noise = 1, self.draw("random30", 64)
        work = self.add("2-D `fill` and `label`, tiny work", LABELLERS, has_floor=False)
        work.race("`fill`, 8 x 8", timed(floodline.fill, tiny, (0, 0)), peers.flood_fill(tiny, (0, 0)))
        work.race("`label`, 8 x 8", our_labels(tiny, 4), *peers.labellers(tiny, 4))
        work.race("`label`, 64 x 64", our_labels(noise, 4), *peers.labellers(noise, 4))
        sides = timed(floodline.fill, walled, (2000, 2000)), peers.flood_fill_kept(walled, (2000, 2000))
        work.race("`fill`, 36 cells of 4096 x 4096", *sides)

    def label(self) -> None:
        works = {way: self.add(f"2-D `label`, {way}-way", LABELLERS) for way in [4, 8]}
        smaller, thin = (self.add(f"2-D `label`, {size}", LABELLERS) for size in ["512 x 512", "one row or column"])
        lines = {shape: np.random.default_rng(1).random(shape) < 0.5 for shape in [(1, 10**7), (10**7, 1)]}
        for way, usual in works.items():
            inputs = [(usual, name, self.draw(name)) for name in maps.ALL]
            inputs += [(smaller, f"{name}, {way}-way", self.draw(name, 512)) for name in maps.ALL]
            inputs += [(thin, f"{shape}, {way}-way", cells.view(np.uint8)) for shape, cells in lines.items()]
            for work, name, cells in inputs:
                work.race(name, our_labels(cells, way), *peers.labellers(cells, way), agree=peers.same_regions)

    def clean(self) -> None:
        tables = self.add("2-D `regions`", "`cv2.connectedComponentsWithStats`", has_floor=False)
        small = self.add("2-D `remove_small`", "`cc3d.dust`, OpenCV")
        holes = self.add("2-D `fill_holes`", "`fill_voids`, `cv2.floodFill`")
        for name in maps.NATURAL:
            cells = self.draw(name)
            holes.race(
                name,
                timed(floodline.fill_holes, cells),
                timed(fill_voids.fill, cells.view(bool)),
                timed(peers.fill_holes_by_flood, cells),
            )
            for way in [4, 8]:
                table = then(
                    timed(floodline.regions, cells, connectivity=way),
                    lambda table: np.column_stack([table["area"], table["bbox"], table["centroid"]]),
                )
                tables.race(f"{name}, {way}-way", table, peers.statistics(cells, way), agree=peers.same_rows)
                small.race(
                    f"{name}, {way}-way",
                    timed(floodline.remove_small, cells, MIN_AREA, connectivity=way),
                    *peers.by_cc3d(cc3d.dust, cells.view(bool), MIN_AREA, connectivity=way),
                    timed(peers.remove_small_by_table, cells, MIN_AREA, way),
                )

    def erode(self) -> None:
        work = self.add("2-D `erode`, radii 3 to 1,000", "`cv2.erode`, `cv2.distanceTransform`")
        masks = {name: self.draw(name) for name in ["rooms", "blobs", "random10"]}
        masks["one wall"] = np.ones((SIDE, SIDE), np.uint8)
        masks["one wall"][SIDE // 2, SIDE // 2] = 0
        for name, cells in masks.items():
            for radius in [100, 300, 1000] if name == "one wall" else [3, 20]:
                transform = timed(cv2.distanceTransform, cells, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
                sides = [timed(floodline.erode, cells, radius), then(transform, partial(np.less, radius + 1e-4))]
                # The time of `cv2.erode` grows with the disc, and at 20 it is already the slower.
                if radius <= 20:
                    y, x = np.ogrid[-radius : radius + 1, -radius : radius + 1]
                    sides.append(timed(cv2.erode, cells, (x * x + y * y <= radius * radius).astype(np.uint8)))
                # The peer's distances are floats of 32 bits, so a few cells at the rim of a large disc may differ.
                agree: Agree = np.array_equal if radius <= 20 else lambda a, b: (a != b).sum() < 100
                work.race(f"{name}, radius {radius}", *sides, agree=agree)

    def scaling(self) -> None:
        works, rows = ["`label`, 4-way", "`label`, 8-way", "packed fill", "`distances`"], []
        for name in maps.SHAPES:
            sizes = []
            for side in [SIDE, TENFOLD_SIDE]:
                cells = self.draw(name, side)
                start = maps.central_start(cells)
                labels = [our_labels(cells, 4), our_labels(cells, 8)]
                sizes.append([*labels, packed_fill(cells, start), timed(floodline.distances, cells, start)])
            ratios = []
            for both in zip(*sizes, strict=True):
                # The sizes take turns, so that a busy spell hits both. A second run finds the caches warm.
                small, large = np.min([[min(run()[0], run()[0]) for run in both] for _ in range(3)], axis=0)
                ratios.append(f"{large / small * (SIDE / TENFOLD_SIDE) ** 2:.2f}")
            rows.append([name, *ratios])
        print_table("Time a cell with ten times the cells", ["Map", *works], rows)
