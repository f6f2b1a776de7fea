"""The events of the Python package: an array in, and the answer in a fresh array out."""

from collections import defaultdict
from functools import partial
from operator import itemgetter
from pathlib import Path

import cc3d
import cv2
import fill_voids
import floodline._native
import numpy as np
from scipy import ndimage
from skimage.segmentation import flood

import maps
import peers
from sides import Cells, Point, Side, race, then, timed
from tables import Results, draw_chart, figure, print_results, print_table

SIDE = 4096
TENFOLD_SIDE = 12953
MIN_AREA = 50


def our_labels(cells: Cells, connectivity: int) -> Side:
    return then(timed(floodline.label, cells, connectivity=connectivity), itemgetter(0))


def packed_fill(cells: Cells, start: Point) -> Side:
    """The Rust library's own call: the grid is already packed, and so is the answer."""
    return then(timed(floodline.Grid(cells)._packed.packed_fill, start), np.asarray)


class Arrays:
    def __init__(self, program: Path, folder: Path, rounds: int, chart: Path | None) -> None:
        self.program, self.folder, self.rounds, self.chart = program, folder, rounds, chart

    def draw(self, name: str, side: int = SIDE) -> Cells:
        return maps.draw(name, side, self.program, self.folder)

    def fill(self) -> None:
        results: Results = defaultdict(dict)
        for name in maps.SHAPES:
            cells, small = self.draw(name), self.draw(name, 256)
            start, small_start = maps.central_start(cells), maps.central_start(small)
            ours, packed, opencv, scikit = race(
                self.rounds,
                timed(floodline.fill, cells, start),
                packed_fill(cells, start),
                peers.flood_fill(cells, start),
                timed(flood, cells, start, connectivity=1),
            )
            results["`fill`"][name] = [ours, opencv]
            results["`fill`, 8-way"][name] = race(
                self.rounds, timed(floodline.fill, cells, start, connectivity=8), peers.flood_fill(cells, start, 8)
            )
            results["`fill`, 256 x 256"][name] = race(
                40 * self.rounds, timed(floodline.fill, small, small_start), peers.flood_fill(small, small_start)
            )
            results["`fill`, against `flood`"][name] = [ours, scikit]
            results["already packed, in and out"][name] = [packed, opencv]
        print_results("Fill, against `floodFill`", results)
        if self.chart:
            draw_chart(results["`fill`"], f"OpenCV {cv2.__version__}", self.chart)

    def distances(self) -> None:
        results: Results = defaultdict(dict)
        queue = peers.Queue(self.folder)
        for name in maps.SHAPES:
            start = maps.central_start(cells := self.draw(name))
            ours, portable, peer = race(
                self.rounds,
                timed(floodline.distances, cells, start),
                timed(floodline._native.at_portable_level, partial(floodline.distances, cells, start)),
                timed(queue.distances, cells, start),
            )
            results["`distances`"][name] = [ours, peer]
            results["at the portable level"][name] = [portable, peer]
        print_results("Distances, against the queue", results)

    def small(self) -> None:
        rows, tiny, walled = [], np.ones((8, 8), np.uint8), np.zeros((SIDE, SIDE), np.uint8)
        walled[2000:2006, 2000:2006], noise = 1, self.draw("random30", 64)
        for work, rounds, sides in [
            ("`fill`, 8 x 8", 2000, [timed(floodline.fill, tiny, (0, 0)), peers.flood_fill(tiny, (0, 0))]),
            ("`label`, 8 x 8", 2000, [our_labels(tiny, 4), *peers.labellers(tiny, 4)]),
            ("`label`, 64 x 64", 2000, [our_labels(noise, 4), *peers.labellers(noise, 4)]),
            (
                "`fill`, 36 cells of 4096 x 4096",
                20,
                [timed(floodline.fill, walled, (2000, 2000)), peers.flood_fill_kept(walled, (2000, 2000))],
            ),
            (
                "the same by `flood`",
                20,
                [timed(floodline.flood, walled, (2000, 2000)), peers.flood_fill_kept(walled, (2000, 2000))],
            ),
        ]:
            ours, *theirs = race(rounds, *sides)
            rows.append([work, figure(1e6 * ours), figure(1e6 * min(theirs))])
        print_table("Small work", ["Call", "ours, µs", "the best peer's, µs"], rows)

    def against_labellers(self, cells: Cells, connectivity: int, rounds: int) -> list[float]:
        sides = our_labels(cells, connectivity), *peers.labellers(cells, connectivity)
        ours, *theirs = race(rounds, *sides, agree=peers.same_regions)
        return [ours, min(theirs)]

    def label(self) -> None:
        results: Results = defaultdict(dict)
        for name in maps.ALL:
            for side, rounds in [(SIDE, self.rounds), (512, 10 * self.rounds)]:
                cells = self.draw(name, side)
                for way in [4, 8]:
                    results[f"{side}, {way}-way"][name] = self.against_labellers(cells, way, rounds)
        print_results("Labels, against the fastest peer", results)

    def others(self) -> None:
        results: Results = defaultdict(dict)
        for name in maps.ALL:
            cells = self.draw(name)
            for way in [4, 8]:
                scipy = timed(ndimage.label, cells, ndimage.generate_binary_structure(2, way // 4))
                sides = our_labels(cells, way), then(scipy, itemgetter(0))
                results[f"SciPy, {way}-way"][name] = race(self.rounds, *sides)
                cv2.setNumThreads(-1)
                threaded = then(timed(cv2.connectedComponents, cells, connectivity=way), itemgetter(1))
                results[f"OpenCV on {cv2.getNumThreads()} threads, {way}-way"][name] = race(
                    self.rounds, sides[0], threaded, agree=peers.same_regions
                )
                cv2.setNumThreads(1)
        print_results("Labels, against other peers", results)
        thin: Results = defaultdict(dict)
        for shape in [(1, 10**7), (10**7, 1)]:
            cells = (np.random.default_rng(1).random(shape) < 0.5).astype(np.uint8)
            for way in [4, 8]:
                thin[f"{way}-way"][f"shape {shape}"] = self.against_labellers(cells, way, self.rounds)
        print_results("Labels of thin masks, half open at random, against the fastest peer", thin)

    def clean(self) -> None:
        results: Results = defaultdict(dict)
        for name in maps.NATURAL:
            cells = self.draw(name)
            ours, *theirs = race(
                self.rounds,
                timed(floodline.fill_holes, cells),
                timed(fill_voids.fill, cells.view(bool)),
                timed(peers.fill_holes_by_flood, cells),
            )
            results["`fill_holes`"][name] = [ours, min(theirs)]
            for way in [4, 8]:
                table = then(
                    timed(floodline.regions, cells, connectivity=way),
                    lambda table: np.column_stack([table["area"], table["bbox"], table["centroid"]]),
                )
                results[f"`regions`, {way}-way"][name] = race(
                    self.rounds, table, peers.statistics(cells, way), agree=peers.same_rows
                )
                ours, *theirs = race(
                    self.rounds,
                    timed(floodline.remove_small, cells, MIN_AREA, connectivity=way),
                    timed(cc3d.dust, cells.view(bool), MIN_AREA, connectivity=way, binary_image=True),
                    timed(peers.remove_small_by_table, cells, MIN_AREA, way),
                )
                results[f"`remove_small`, {way}-way"][name] = [ours, min(theirs)]
        print_results("The table of regions and cleaning, against the fastest peer", results)

    def erode(self) -> None:
        results: Results = defaultdict(dict)
        for name in ["rooms", "blobs", "random10"]:
            cells = self.draw(name)
            for radius in [3, 20]:
                transform = timed(cv2.distanceTransform, cells, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
                y, x = np.ogrid[-radius : radius + 1, -radius : radius + 1]
                ours, *theirs = race(
                    self.rounds,
                    timed(floodline.erode, cells, radius),
                    then(transform, partial(np.less, radius + 1e-4)),
                    timed(cv2.erode, cells, (x * x + y * y <= radius * radius).astype(np.uint8)),
                )
                results[f"radius {radius}"][name] = [ours, min(theirs)]
        print_results("`erode`, against the faster of `distanceTransform` and `cv2.erode`", results)
        cells, walled = np.ones((SIDE, SIDE), np.uint8), defaultdict[str, dict[str, list[float]]](dict)
        cells[SIDE // 2, SIDE // 2] = 0
        for radius in [10, 100, 250, 300, 1000, 10000]:
            transform = timed(cv2.distanceTransform, cells, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
            # Its distances are floats of 32 bits, so a few cells at the rim may differ.
            sides = timed(floodline.erode, cells, radius), then(transform, partial(np.less, radius))
            walled["`erode`"][f"radius {radius}"] = race(self.rounds, *sides, agree=lambda a, b: (a != b).sum() < 100)
        print_results("One wall: `erode`, against `distanceTransform`", walled)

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
