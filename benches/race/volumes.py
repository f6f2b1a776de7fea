"""The events on volumes and class images."""

import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from operator import itemgetter
from pathlib import Path

import cc3d
import fill_voids
import floodline
import numpy as np
from scipy import ndimage
from skimage.segmentation import flood

import peers
from sides import Cells, Side, race, then, timed
from tables import Results, print_results, print_table

CUBE = (320, 320, 320)
TENFOLD_CUBE = (689, 689, 689)
SOLIDS = ["blobs", "pores", "vessels", "specks", "noise"]
CLASSED = ["tissues", "neurons", "confetti"]
MIN_AREA = 50

# A process of its own, whose peak is reset once the input is there.
PEAK = """
import re, sys, floodline, numpy
def kilobytes(name):
    return int(re.search(name + r":\\s*(\\d+)", open("/proc/self/status").read())[1])
cells = numpy.load(sys.argv[1])
open("/proc/self/clear_refs", "w").write("5")
before = kilobytes("VmRSS")
answer = eval("floodline." + sys.argv[2])
answer = answer[0] if isinstance(answer, tuple) else answer
print((1024 * (kilobytes("VmHWM") - before) - answer.nbytes) / cells.size)
"""


def field(shape: tuple[int, ...], grain: int, seed: int) -> Cells:
    """Gaussian noise at every `grain` cells, joined by straight lines, with a deviation of 1."""
    values = np.random.default_rng(seed).standard_normal([side // grain + 2 for side in shape]).astype(np.float32)
    for axis, side in enumerate(shape):
        knots, past = np.divmod(np.arange(side), grain)
        weights = np.expand_dims((past / grain).astype(np.float32), tuple(range(1, len(shape) - axis)))
        before = values.take(knots, axis)
        values = before + weights * (values.take(knots + 1, axis) - before)
    return np.asarray(values / values.std())


def draw(name: str, shape: tuple[int, ...] = CUBE) -> Cells:
    """A solid is a mask of bools. `organs` is a real segmentation in Fortran order, of its own shape."""
    match name:
        case "blobs":
            return field(shape, 32, 1) > 0.5
        case "pores":
            return field(shape, 6, 2) > 0.3
        case "vessels":
            return np.asarray(np.maximum(abs(field(shape, 24, 3)), abs(field(shape, 24, 4))) < 0.15)
        case "specks" | "noise":
            return np.random.default_rng(1979).random(shape, np.float32) < (0.02 if name == "specks" else 0.5)
        case "tissues":
            return np.digitize(field(shape, 24, 5), [-1, 0, 0.6, 1.4]).astype(np.uint8)
        case "neurons":
            digits = ((1.2 * field(shape, 48, 6 + place) + 8).astype(np.uint32) << 4 * place for place in range(3))
            return np.asarray(1 + sum(digits))
        case "cells":
            return np.asarray(ndimage.label(field(shape, 8, 9) > 1.2)[0], np.uint32)
        case "confetti":
            return np.random.default_rng(3278).integers(0, 4, shape, np.uint8)
        case _:
            slices = np.load(Path(os.environ["FLOODLINE_DATA"], "ct/abdomen.npz"))["fine_organs"]
            return np.asfortranarray(slices.repeat(8, axis=2))


def in_largest(cells: Cells) -> tuple[int, ...]:
    table = floodline.regions(cells, connectivity=6)
    return tuple(table["first"][table["area"].argmax()].tolist())


def at_hand(names: list[str]) -> list[str]:
    if "FLOODLINE_DATA" in os.environ:
        return names
    print("\nSKIPPED organs: FLOODLINE_DATA is not set")
    return [name for name in names if "organs" not in name]


def peak_bytes(cells: Cells, calls: list[str], folder: Path) -> list[str]:
    """For each call on `cells`, the bytes a cell beside its input and its answer."""
    np.save(file := folder / "volume.npy", cells)
    return [f"{float(subprocess.check_output([sys.executable, '-c', PEAK, file, call])):.2f}" for call in calls]


def kinds() -> Iterator[tuple[str, list[str]]]:
    yield "Solids", SOLIDS
    yield "Class volumes", at_hand([*CLASSED, "organs"])


def ours(call: Callable[..., object], cells: Cells, *more: object, connectivity: int = 6) -> Side:
    return timed(call, cells, *more, connectivity=connectivity, classes=cells.dtype != bool)


def theirs(call: Callable[..., object], cells: Cells, *more: object, connectivity: int = 6) -> Side:
    return timed(call, cells, *more, connectivity=connectivity, binary_image=cells.dtype == bool)


def statistics(cells: Cells, **options: object) -> dict[str, Cells]:
    return dict(cc3d.statistics(cc3d.connected_components(cells, **options), no_slice_conversion=True))


def same_table(table: Cells, found: dict[str, Cells]) -> bool:
    boxes = found["bounding_boxes"][1:].astype(np.int64)
    rows = np.column_stack([found["voxel_counts"][1:], boxes[:, ::2], boxes[:, 1::2] + 1, found["centroids"][1:]])
    return peers.same_rows(np.column_stack([table["area"], table["bbox"], table["centroid"]]), rows)


def largest_of_each_class(cells: Cells) -> Cells:
    # SciPy is quicker in C order, and transposing a Fortran array costs nothing.
    cleaned = np.zeros_like(cells)
    for value in np.flatnonzero(np.bincount(cells.ravel("K"))[1:]) + 1:
        labels = ndimage.label(cells.T == value)[0]
        cleaned.T[labels == 1 + np.bincount(labels.ravel())[1:].argmax()] = value
    return cleaned


class Volumes:
    def __init__(self, folder: Path, rounds: int) -> None:
        self.folder, self.rounds = folder, rounds

    def against_labellers(self, cells: Cells, way: int) -> list[float]:
        sides = [then(ours(floodline.label, cells, connectivity=way), itemgetter(0))]
        sides.append(theirs(cc3d.connected_components, cells, connectivity=way))
        if cells.dtype == bool:
            structure = ndimage.generate_binary_structure(3, [6, 18, 26].index(way) + 1)
            sides.append(then(timed(ndimage.label, cells, structure), itemgetter(0)))
        our_time, *their_times = race(self.rounds, *sides, agree=peers.same_regions)
        return [our_time, min(their_times)]

    def label_volumes(self) -> None:
        for kind, names in kinds():
            results: Results = defaultdict(dict)
            for name in names:
                cells = draw(name)
                for way in [6, 18, 26]:
                    results[f"{way}-way"][name] = self.against_labellers(cells, way)
            print_results(f"{kind}: `label`, against the fastest peer", results)

    def label_slabs(self) -> None:
        results: Results = defaultdict(dict)
        for name in CLASSED:
            cells = draw(name, (4096, 4096))
            for way in [4, 8]:
                results[f"{way}-way"][name] = self.against_labellers(cells, way)
        print_results("Flat class images: `label`, against `cc3d`", results)
        results = defaultdict(dict)
        for name in ["blobs", "noise", "tissues"]:
            cells = draw(name, (2000, 2000, 3))
            for way in [6, 26]:
                results[f"{way}-way"][name] = self.against_labellers(cells, way)
        print_results("2000 x 2000 x 3: `label`, against the fastest peer", results)

    def clean_volumes(self) -> None:
        for kind, names in kinds():
            results: Results = defaultdict(dict)
            for name in names:
                cells, turns = draw(name), partial(race, self.rounds)
                sides = ours(floodline.regions, cells), theirs(statistics, cells)
                results["`regions`"][name] = turns(*sides, agree=same_table)
                sides = ours(floodline.remove_small, cells, MIN_AREA), theirs(cc3d.dust, cells, MIN_AREA)
                results["`remove_small`"][name] = turns(*sides)
                if cells.dtype == bool:
                    sides = ours(floodline.keep_largest, cells), theirs(cc3d.largest_k, cells, 1)
                    # Of equal regions, the peer may keep another.
                    results["`keep_largest`"][name] = turns(*sides, agree=lambda a, b: a.sum() == (b != 0).sum())
                    sides = ours(floodline.fill_holes, cells), timed(fill_voids.fill, cells)
                    # On `noise`, fill_voids 2.1 differs from SciPy in two cells, and we do not.
                    results["`fill_holes`"][name] = turns(*sides, agree=lambda a, b: (a != b).sum() <= 2)
                    start = in_largest(cells)
                    sides = (
                        timed(floodline.fill, cells, start, connectivity=6),
                        timed(flood, cells, start, connectivity=1),
                    )
                    results["`fill`"][name] = turns(*sides)
            print_results(f"{kind}, 6-way: the table and cleaning", results)
        if "organs" in names:
            cells = draw("organs")
            times = race(min(self.rounds, 2), ours(floodline.keep_largest, cells), timed(largest_of_each_class, cells))
            print_results("The largest of each class, against SciPy", {"`keep_largest`": {"organs": times}})

    def volume_memory(self) -> None:
        calls, rows = {"label": "", "remove_small": f"{MIN_AREA}, ", "keep_largest": "", "fill_holes": ""}, []
        for name in at_hand([*SOLIDS, *CLASSED, "organs"]):
            texts = [
                f"{call}(cells, {more}connectivity=6, classes={name not in SOLIDS})" for call, more in calls.items()
            ]
            rows.append([name, *peak_bytes(draw(name), texts, self.folder)])
        header = ["Array", *(f"`{call}`" for call in calls)]
        print_table("Bytes a cell at the peak, beside the input and the answer, 6-way", header, rows)

    def volume_scaling(self) -> None:
        rows = []
        for name in [*SOLIDS, *CLASSED]:
            sizes, ratios = [draw(name), draw(name, TENFOLD_CUBE)], []
            for way in [6, 26]:
                sides = [ours(floodline.label, cells, connectivity=way) for cells in sizes]
                small, large = race(3, *sides, agree=lambda *_: True)
                ratios.append(f"{large / small * sizes[0].size / sizes[1].size:.2f}")
            rows.append([name, *ratios])
        print_table("`label`: time a cell with ten times the cells", ["Array", "6-way", "26-way"], rows)
