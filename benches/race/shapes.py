"""The events on peaks, shapes and contacts, and the whole job of counting objects."""

from collections.abc import Callable
from functools import partial
from operator import itemgetter

import cc3d
import diplib
import floodline
import numpy as np
from scipy import ndimage
from skimage.feature import peak_local_max
from skimage.measure import regionprops_table
from skimage.morphology import h_maxima
from skimage.segmentation import watershed

from distances import LABELLED
from scores import Scores
from sides import Cells, race, then, timed
from tables import figure, print_table
from volumes import at_hand, draw, field

SQUARE = (2048, 2048)
CUBE = (192, 192, 192)
DEPTHS = [(CUBE, 12), (CUBE, 6), (SQUARE, 24), (SQUARE, 8)]
SHAPES = ["axis_major_length", "axis_minor_length", "eccentricity", "orientation", "perimeter", "solidity"]
Table = dict[str, Cells]


def blobs(shape: tuple[int, ...], grain: int) -> Cells:
    return field(shape, grain, 2) > 0.3


def by_diplib(depth: Cells, mask: Cells) -> object:
    return diplib.WatershedMaxima(depth, mask, connectivity=depth.ndim, maxDepth=1, maxSize=0, output="labels")


def mostly_found(markers: Cells, found: Cells) -> bool:
    """Each peer has its own rule for ties and for small objects. So most of our markers must be near one of theirs."""
    is_near = ndimage.binary_dilation(found, np.ones((3,) * found.ndim), iterations=2)
    return bool(np.count_nonzero(np.unique(markers[is_near])) > 0.5 * markers.max())


def marked(shape: tuple[int, ...], points: Cells) -> Cells:
    markers = np.zeros(shape, np.int32)
    markers[tuple(points.T)] = np.arange(1, len(points) + 1)
    return markers


def same_shapes(ours: Table, theirs: Table) -> bool:
    """Where an object is symmetric, the peer's orientation is rounding noise, and so are its zeros."""
    return all(np.isclose(ours[name], theirs[name], atol=1e-6).mean() > 0.98 for name in SHAPES)


def same_contacts(ours: Cells, theirs: dict[tuple[int, int], float]) -> bool:
    return {(a, b): count for a, b, count in ours.tolist()} == theirs


def our_job(mask: Cells) -> Table:
    depth = floodline.distance_transform(mask)
    markers, _ = floodline.peaks(depth, mask=mask, radius=3)
    return floodline.measure(floodline.watershed(-depth, markers, mask=mask), extra=SHAPES, columns=True)


def their_job(mask: Cells) -> Table:
    depth = ndimage.distance_transform_edt(mask)
    markers = marked(mask.shape, peak_local_max(depth, min_distance=3, exclude_border=False))
    labels = watershed(-depth, markers, mask=mask)
    return dict(regionprops_table(labels, properties=["label", "area", "bbox", "centroid", *SHAPES]))


class Shapes:
    def __init__(self, scores: Scores) -> None:
        self.rounds = scores.rounds
        self.add = scores.add

    def peaks(self) -> None:
        quick = self.add("`peaks` by prominence", "DIPlib")
        usual = self.add("`peaks` by prominence, against scikit-image", "`h_maxima`", rounds=1)
        near = self.add("`peaks` by radius", "`peak_local_max`")
        for shape, grain in DEPTHS:
            name = f"{len(shape)}-D, depths of {grain}"
            mask = blobs(shape, grain)
            depth = floodline.distance_transform(mask)
            peaks = partial(floodline.peaks, depth, mask=mask, connectivity=3 ** len(shape) - 1)
            ours = then(timed(peaks, prominence=1), itemgetter(0))
            quick.race(name, ours, then(timed(by_diplib, depth, mask), np.asarray), agree=mostly_found)
            usual.race(name, ours, timed(h_maxima, depth, 1), agree=mostly_found)
            theirs = then(timed(peak_local_max, depth, min_distance=3, exclude_border=False), partial(marked, shape))
            near.race(name, then(timed(peaks, radius=3), itemgetter(0)), theirs, agree=mostly_found)

    def shapes(self) -> None:
        cells = draw("cells", SQUARE)
        self.add("2-D `measure` with six shapes", "`regionprops_table`", has_floor=False, rounds=1).race(
            "cells",
            timed(floodline.measure, cells, extra=SHAPES, columns=True),
            timed(regionprops_table, cells, properties=SHAPES),
            agree=same_shapes,
        )
        mask = blobs(*DEPTHS[-1])
        self.add("2-D job, from a mask to shapes", "SciPy with scikit-image", has_floor=False, rounds=1).race(
            f"depths of {DEPTHS[-1][1]}",
            timed(our_job, mask),
            timed(their_job, mask),
            agree=lambda ours, theirs: 0.99 < theirs["area"].sum() / ours["area"].sum() <= 1,
        )

    def contacts(self) -> None:
        work = self.add("3-D `contacts`", "`cc3d.contacts`", has_floor=False)
        for name in at_hand(LABELLED):
            labels = draw(name)
            ours = timed(floodline.contacts, labels, connectivity=6)
            work.race(name, ours, timed(cc3d.contacts, labels, connectivity=6, surface_area=False), agree=same_contacts)

    def peak_scaling(self) -> None:
        random = np.random.default_rng(1)
        grounds: dict[str, Callable[[tuple[int, int]], tuple[Cells, Cells | None]]] = {
            "noise": lambda shape: (random.random(shape, np.float32), None),
            "specks": lambda shape: (random.random(shape, np.float32), random.random(shape) < 0.3),
            "a plateau": lambda shape: (np.ones(shape, np.float32), None),
            "slanted stripes": lambda shape: (random.random(shape, np.float32), np.indices(shape).sum(axis=0) % 4 < 2),
        }
        settings = [(0, 0), (0.5, 0), (np.inf, 0), (0, 3), (0, 100), (0, np.inf)]
        rows = []
        for name, ground in grounds.items():
            sizes = [ground((side, side)) for side in [1024, 3238]]
            cells = []
            for prominence, radius in settings:
                peaks = partial(floodline.peaks, connectivity=8, prominence=prominence, radius=radius)
                small, large = race(
                    1, *(timed(peaks, image, mask=mask) for image, mask in sizes), agree=lambda *_: True
                )
                cells.append(f"{large / small / 10:.2f} ({figure(1e9 * large / 3238**2)})")
            rows.append([name, *cells])
        header = ["Ground", *(f"prominence {prominence}, radius {radius}" for prominence, radius in settings)]
        print_table("Time a cell with ten times the cells (ns)", header, rows)
