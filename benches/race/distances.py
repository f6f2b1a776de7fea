"""The events on distances: the transform, morphology, and steps in a volume."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import bioimage_cpp
import cv2
import diplib
import edt
import fastmorph
import floodline
import numpy as np
from scipy import ndimage

import peers
from sides import Cells, Side, race, then, timed
from tables import Results, print_results, print_table
from volumes import CUBE, SOLIDS, TENFOLD_CUBE, at_hand, draw, peak_bytes

GROUNDS = [*SOLIDS, "organs", "~blobs", "~vessels", "~specks", "~organs"]
LABELLED = ["cells", "neurons", "organs"]
SPACING = (2.5, 0.8, 0.8)


def ground(name: str, shape: tuple[int, ...] = CUBE) -> Cells:
    """A mask. A ~ is its complement, whose distances are long."""
    return np.asarray((draw(name.lstrip("~"), shape) != 0) ^ name.startswith("~"))


def in_c_order(call: Callable[..., object], cells: Cells, *more: object) -> Side:
    """A peer that is quicker in C order gets a Fortran array transposed, which costs nothing."""
    if cells.flags.c_contiguous:
        return then(timed(call, cells, *more), np.asarray)
    turned = (each[::-1] if isinstance(each, tuple) else each for each in more)
    return then(timed(call, cells.T, *turned), lambda answer: np.asarray(answer).T)


def diplib_transform(mask: Cells, spacing: tuple[float, ...] | None) -> object:
    image = diplib.Image(mask)
    if spacing:
        image.SetPixelSize(diplib.PixelSize(list(spacing[::-1]), "m"))
    return diplib.EuclideanDistanceTransform(image, "object")


def expand_by_indices(labels: Cells, radius: float) -> Cells:
    distances, indices = bioimage_cpp.distance.distance_transform(labels == 0, return_indices=True)
    near, grown = (distances <= radius) & (labels == 0), labels.copy()
    grown[near] = labels[tuple(along[near] for along in indices)]
    return grown


def is_close(ours: Cells, theirs: Cells, share: float = 0) -> bool:
    """In all but a `share` of the cells."""
    return bool((~np.isclose(ours, theirs, rtol=1e-4, atol=0)).mean() <= share)


class Distances:
    def __init__(self, folder: Path, rounds: int) -> None:
        self.folder, self.rounds = folder, rounds
        diplib.SetNumberOfThreads(1)

    def against_the_best(self, *sides: Side, agree: Callable[[Cells, Cells], object] = np.array_equal) -> list[float]:
        ours, *theirs = race(self.rounds, *sides, agree=agree)
        return [ours, min(theirs)]

    def transform(self) -> None:
        results: Results = defaultdict(dict)
        for name in at_hand(GROUNDS):
            mask = ground(name)
            for spacing in [None, SPACING]:
                results["with a spacing" if spacing else "plain"][name] = self.against_the_best(
                    timed(floodline.distance_transform, mask, spacing=spacing),
                    timed(edt.edt, mask, spacing),
                    in_c_order(diplib_transform, mask, spacing),
                    in_c_order(bioimage_cpp.distance.distance_transform, mask, spacing),
                    # With a spacing, DIPlib 3.6 differs from SciPy in a few cells, and we do not.
                    agree=partial(is_close, share=0.01 if spacing else 0),
                )
        print_results("`distance_transform`, against the fastest of `edt`, DIPlib and `bioimage-cpp`", results)
        results = defaultdict(dict)
        for name in [sign + solid for solid in SOLIDS for sign in ["", "~"]]:
            mask = ground(name, (4096, 4096))
            results["2-D"][name] = self.against_the_best(
                timed(floodline.distance_transform, mask),
                timed(edt.edt, mask),
                timed(cv2.distanceTransform, mask.view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE),
                agree=is_close,
            )
        print_results("`distance_transform`, against the faster of `edt` and OpenCV", results)

    def class_distances(self) -> None:
        results: Results = defaultdict(dict)
        for name in at_hand(LABELLED):
            labels = draw(name)
            for spacing in [None, SPACING]:
                ours = timed(floodline.distance_transform, labels, spacing=spacing, classes=True)
                times = race(self.rounds, ours, timed(edt.edt, labels, spacing), agree=is_close)
                results["with a spacing" if spacing else "`distance_transform`"][name] = times
            # The peer keeps the cells at its radius, and always has a border.
            erode = partial(floodline.erode, labels, 3, border=True, classes=True)
            results["`erode`"][name] = race(
                self.rounds, timed(erode), timed(fastmorph.spherical_erode, labels, 3.01, 1)
            )
            eroded = erode()
            # Of classes that are equally near, each may take another.
            results["`dilate`"][name] = race(
                self.rounds,
                timed(floodline.dilate, eroded, 3, classes=True),
                in_c_order(expand_by_indices, eroded, 3),
                agree=lambda a, b: np.array_equal(a != 0, b != 0) and (a != b).mean() < 0.05,
            )
        print_results("With classes, against `edt`, `fastmorph` and `bioimage-cpp`", results)

    def morphology(self) -> None:
        balls: Results = defaultdict(dict)
        diamonds: Results = defaultdict(dict)
        large: Results = defaultdict(dict)
        for name in at_hand(["blobs", "vessels", "organs"]):
            mask = ground(name)
            for radius in [2, 5, 10]:
                sides = [timed(floodline.dilate, mask, radius), timed(fastmorph.spherical_dilate, mask, radius, 1)]
                # DIPlib's time grows with the ball, and at 5 it is already the slower.
                if radius <= 5:
                    sides.append(in_c_order(diplib.Dilation, mask, diplib.SE(2 * radius + 0.001, "elliptic")))
                balls[f"radius {radius}"][name] = self.against_the_best(*sides)
            for radius in [1, 5]:
                diamonds[f"radius {radius}"][name] = self.against_the_best(
                    timed(floodline.dilate, mask, radius, shape="diamond"),
                    in_c_order(ndimage.binary_dilation, mask, None, radius),
                    in_c_order(diplib.BinaryDilation, mask, 1, radius),
                )
            transform = then(timed(floodline.distance_transform, ~mask), partial(np.greater_equal, 60))
            large["radius 60"][name] = race(self.rounds, timed(floodline.dilate, mask, 60), transform)
        print_results("`dilate` by a ball, against the faster of `fastmorph` and DIPlib", balls)
        print_results("`dilate` by a diamond, against the faster of SciPy and DIPlib", diamonds)
        print_results("`dilate` by a large ball, against our own transform of the complement", large)

    def volume_steps(self) -> None:
        results: Results = defaultdict(dict)
        queue = peers.Queue(self.folder)
        for name in ["blobs", "pores"]:
            mask = ground(name)
            seeds = np.zeros_like(mask)
            seeds[0] = True
            sides = timed(floodline.distances, mask, seeds, connectivity=6), timed(queue.from_first_slice, mask)
            results["`distances`"][name] = race(self.rounds, *sides)
        print_results("From the first slice of a volume, 6-way, against a queue in C++", results)

    def distance_scaling(self) -> None:
        calls: dict[str, Callable[[Cells], object]] = {
            "`distance_transform`": floodline.distance_transform,
            "`dilate` by 5": partial(floodline.dilate, radius=5),
            "`erode` by 60": partial(floodline.erode, radius=60),
            "`distances`": lambda mask: floodline.distances(mask, np.argwhere(mask[:1]), connectivity=6),
        }
        rows = []
        for name, sizes in tenfold_masks():
            pairs = (race(3, *(timed(call, mask) for mask in sizes), agree=lambda *_: True) for call in calls.values())
            rows.append([name, *(f"{large / small * sizes[0].size / sizes[1].size:.2f}" for small, large in pairs)])
        print_table("Time a cell with ten times the cells", ["Array", *calls], rows)

    def distance_memory(self) -> None:
        calls = [
            "distance_transform(cells)",
            "distance_transform(cells, classes=True, dtype=float)",
            "opening(cells, 10)",
        ]
        rows = []
        for shape in [CUBE, (64, 720, 720), (720, 720, 64), (64, 500_000)]:
            rows.append([" x ".join(map(str, shape)), *peak_bytes(ground("~blobs", shape), calls, self.folder)])
        header = ["Shape", *(f"`{call}`" for call in calls)]
        print_table("Bytes a cell at the peak, beside the input and the answer", header, rows)


def tenfold_masks() -> Iterator[tuple[str, list[Cells]]]:
    for name in ["blobs", "pores", "~vessels", "noise"]:
        yield name, [ground(name), ground(name, TENFOLD_CUBE)]
    # Here the distances grow with the side.
    sizes = [np.ones(shape, bool) for shape in [CUBE, TENFOLD_CUBE]]
    for mask in sizes:
        side = len(mask)
        z, y, x = np.ogrid[:side, :side, :side]
        mask[(z - side // 2) ** 2 + (y - side // 2) ** 2 + (x - side // 2) ** 2 < (side // 8) ** 2] = False
    yield "~ball", sizes
