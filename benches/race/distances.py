"""The events on distances: the transform, morphology, and steps in a volume."""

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
from scores import Scores
from sides import Cells, Side, race, then, timed
from tables import print_table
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
    def __init__(self, folder: Path, scores: Scores) -> None:
        self.folder, self.add = folder, scores.add
        diplib.SetNumberOfThreads(1)

    def transform_2d(self) -> None:
        work = self.add("2-D `distance_transform`", "OpenCV, `edt`")
        for name in [sign + solid for solid in SOLIDS for sign in ["", "~"]]:
            mask = ground(name, (4096, 4096))
            work.race(
                name,
                timed(floodline.distance_transform, mask),
                timed(edt.edt, mask),
                timed(cv2.distanceTransform, mask.view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE),
                agree=is_close,
            )

    def transform(self) -> None:
        works = {
            spacing: self.add(f"3-D `distance_transform`{more}", "`edt`, DIPlib, `bioimage-cpp`")
            for spacing, more in [(None, ""), (SPACING, " with a spacing")]
        }
        for name in at_hand(GROUNDS):
            mask = ground(name)
            for spacing, work in works.items():
                work.race(
                    name,
                    timed(floodline.distance_transform, mask, spacing=spacing),
                    timed(edt.edt, mask, spacing),
                    in_c_order(diplib_transform, mask, spacing),
                    in_c_order(bioimage_cpp.distance.distance_transform, mask, spacing),
                    # With a spacing, DIPlib 3.6 differs from SciPy in a few cells, and we do not.
                    agree=partial(is_close, share=0.01 if spacing else 0),
                )

    def class_distances(self) -> None:
        transforms = self.add("3-D `distance_transform` with classes", "`edt`")
        erosions = self.add("3-D `erode` with classes, radius 3", "`fastmorph`")
        dilations = self.add("3-D `dilate` with classes, radius 3", "`bioimage-cpp`")
        for name in at_hand(LABELLED):
            labels = draw(name)
            for spacing, more in [(None, ""), (SPACING, ", with a spacing")]:
                ours = timed(floodline.distance_transform, labels, spacing=spacing, classes=True)
                transforms.race(name + more, ours, timed(edt.edt, labels, spacing), agree=is_close)
            # The peer keeps the cells at its radius, and always has a border.
            erode = partial(floodline.erode, labels, 3, border=True, classes=True)
            erosions.race(name, timed(erode), timed(fastmorph.spherical_erode, labels, 3.01, 1))
            eroded = erode()
            # Of classes that are equally near, each may take another.
            dilations.race(
                name,
                timed(floodline.dilate, eroded, 3, classes=True),
                in_c_order(expand_by_indices, eroded, 3),
                agree=lambda a, b: np.array_equal(a != 0, b != 0) and (a != b).mean() < 0.05,
            )

    def morphology(self) -> None:
        balls = self.add("3-D `dilate`, balls of 2, 5 and 10", "`fastmorph`, DIPlib")
        diamonds = self.add("3-D `dilate`, diamonds of 1 and 5", "SciPy, DIPlib")
        large = self.add("3-D `dilate`, a ball of 60, against our transform", "our transform of the complement")
        for name in at_hand(["blobs", "vessels", "organs"]):
            mask = ground(name)
            for radius in [2, 5, 10]:
                sides = [timed(floodline.dilate, mask, radius), timed(fastmorph.spherical_dilate, mask, radius, 1)]
                # DIPlib's time grows with the ball, and at 5 it is already the slower.
                if radius <= 5:
                    sides.append(in_c_order(diplib.Dilation, mask, diplib.SE(2 * radius + 0.001, "elliptic")))
                balls.race(f"{name}, radius {radius}", *sides)
            for radius in [1, 5]:
                diamonds.race(
                    f"{name}, radius {radius}",
                    timed(floodline.dilate, mask, radius, shape="diamond"),
                    in_c_order(ndimage.binary_dilation, mask, None, radius),
                    in_c_order(diplib.BinaryDilation, mask, 1, radius),
                )
            transform = then(timed(floodline.distance_transform, ~mask), partial(np.greater_equal, 60))
            large.race(name, timed(floodline.dilate, mask, 60), transform)

    def volume_steps(self) -> None:
        work, queue = self.add("3-D `distances`, from the first slice", "a queue in C++"), peers.Queue(self.folder)
        for name in ["blobs", "pores"]:
            mask = ground(name)
            seeds = np.zeros_like(mask)
            seeds[0] = True
            ours = timed(floodline.distances, mask, seeds, connectivity=6)
            work.race(name, ours, timed(queue.from_first_slice, mask))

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
