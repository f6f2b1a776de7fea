"""The events on volumes and class images."""

import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from operator import itemgetter
from pathlib import Path

import cc3d
import fastmorph
import fastremap
import fill_voids
import floodline
import numpy as np
from scipy import ndimage
from skimage.segmentation import flood

import peers
from scores import Scores, Work
from sides import Cells, Side, race, then, timed
from tables import print_table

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


def ours(call: Callable[..., object], cells: Cells, *more: object, connectivity: int = 6) -> Side:
    return timed(call, cells, *more, connectivity=connectivity, classes=cells.dtype != bool)


def statistics(cells: Cells, **options: object) -> dict[str, Cells]:
    return dict(cc3d.statistics(cc3d.connected_components(cells, **options), no_slice_conversion=True))


def same_table(table: Cells, found: dict[str, Cells]) -> bool:
    boxes = found["bounding_boxes"][1:].astype(np.int64)
    rows = np.column_stack([found["voxel_counts"][1:], boxes[:, ::2], boxes[:, 1::2] + 1, found["centroids"][1:]])
    return peers.same_rows(np.column_stack([table["area"], table["bbox"], table["centroid"]]), rows)


def largest_of_each_class(cells: Cells) -> Cells:
    labels = cc3d.connected_components(cells, connectivity=6)
    areas = cc3d.statistics(labels, no_slice_conversion=True)["voxel_counts"]
    classes = fastremap.component_map(labels, cells)
    largest = {classes[label]: label for label in np.argsort(areas).tolist() if label}
    values = np.zeros(len(areas), cells.dtype)
    values[list(largest.values())] = list(largest)
    return np.asarray(values.take(labels.T).T)


def fills_alike(zeros: Cells, ours: Cells, theirs: Cells) -> bool:
    """A hole that touches an enclosed class is filled by the peer alone, but those are few."""
    filled = zeros & (ours != 0)
    return bool((ours != theirs)[zeros].sum() < 0.05 * filled.sum())


def race_labellers(work: Work, name: str, cells: Cells, way: int) -> None:
    sides = [then(ours(floodline.label, cells, connectivity=way), itemgetter(0))]
    sides += peers.by_cc3d(cc3d.connected_components, cells, connectivity=way)
    if cells.dtype == bool:
        structure = ndimage.generate_binary_structure(3, [6, 18, 26].index(way) + 1)
        sides.append(then(timed(ndimage.label, cells, structure), itemgetter(0)))
    work.race(name, *sides, agree=peers.same_regions)


class Volumes:
    def __init__(self, folder: Path, scores: Scores) -> None:
        self.folder, self.add = folder, scores.add

    def label_classes(self) -> None:
        work = self.add("2-D `label` with classes", "`cc3d`")
        for name in CLASSED:
            cells = draw(name, (4096, 4096))
            for way in [4, 8]:
                race_labellers(work, f"{name}, {way}-way", cells, way)

    def label_volumes(self) -> None:
        for kind, names, peer in [("", SOLIDS, "`cc3d`, SciPy"), (" with classes", [*CLASSED, "organs"], "`cc3d`")]:
            works = {way: self.add(f"3-D `label`{kind}, {way}-way", peer) for way in [6, 18, 26]}
            for name in at_hand(names):
                cells = draw(name)
                for way, work in works.items():
                    race_labellers(work, name, cells, way)
        work = self.add("3-D `label`, 2000 x 2000 x 3", "`cc3d`, SciPy")
        for name in ["blobs", "noise", "tissues"]:
            cells = draw(name, (2000, 2000, 3))
            for way in [6, 26]:
                race_labellers(work, f"{name}, {way}-way", cells, way)

    def clean_volumes(self) -> None:
        tables = self.add("3-D `regions`", "`cc3d`'s labels and `statistics`", has_floor=False)
        small, largest = self.add("3-D `remove_small`", "`cc3d.dust`"), self.add("3-D `keep_largest`", "`cc3d`")
        holes, fills = self.add("3-D `fill_holes`", "`fill_voids`"), self.add("3-D `fill`", "scikit-image")
        for name in at_hand([*SOLIDS, *CLASSED, "organs"]):
            cells = draw(name)
            tables.race(name, ours(floodline.regions, cells), *peers.by_cc3d(statistics, cells), agree=same_table)
            small.race(name, ours(floodline.remove_small, cells, MIN_AREA), *peers.by_cc3d(cc3d.dust, cells, MIN_AREA))
            if name == "organs":
                largest.race(name, ours(floodline.keep_largest, cells), timed(largest_of_each_class, cells))
            if name not in SOLIDS:
                continue
            sides = [ours(floodline.keep_largest, cells), *peers.by_cc3d(cc3d.largest_k, cells, 1)]
            # Of equal regions, the peer may keep another.
            largest.race(name, *sides, agree=lambda a, b: a.sum() == (b != 0).sum())
            sides = [ours(floodline.fill_holes, cells), timed(fill_voids.fill, cells)]
            # On `noise`, fill_voids 2.1 differs from SciPy in two cells, and we do not.
            holes.race(name, *sides, agree=lambda a, b: (a != b).sum() <= 2)
            at = in_largest(cells)
            fills.race(name, timed(floodline.fill, cells, at, connectivity=6), timed(flood, cells, at, connectivity=1))

    def class_holes(self) -> None:
        """On a mask, `fastmorph` only calls `fill_voids`."""
        work = self.add("3-D `fill_holes` with classes", "`fastmorph`")
        for name in at_hand(["cells", "organs"]):
            labels = draw(name)
            # A cell in a thousand is cleared, so that there are holes to fill.
            labels[np.random.default_rng(1).random(labels.shape, np.float32) < 1e-3] = 0
            work.race(
                name,
                ours(floodline.fill_holes, labels),
                timed(fastmorph.fill_holes_v1, labels, remove_enclosed=True, parallel=1),
                then(timed(fastmorph.fill_holes_v2, labels, parallel=1), itemgetter(0)),
                # The peer also paints over a class that another encloses, so only the zeros are compared.
                agree=partial(fills_alike, labels == 0),
            )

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
