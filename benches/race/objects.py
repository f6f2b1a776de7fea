"""The events on objects: the watershed, labels that people already have, and a whole job."""

from collections.abc import Callable
from functools import partial
from operator import itemgetter

import bioimage_cpp
import cc3d
import fastremap
import floodline
import numpy as np
from scipy import ndimage
from skimage.measure import regionprops_table
from skimage.morphology import ball
from skimage.segmentation import watershed

import peers
from distances import LABELLED
from scores import Scores
from sides import Cells, race, then, timed
from tables import figure, print_table
from volumes import at_hand, draw, field

BASIN_CUBE = (192, 192, 192)
GRAINS = [12, 6]
SLOPES = [(BASIN_CUBE, 12), ((2048, 2048), 24)]


def basins(grain: int) -> tuple[Cells, Cells, Cells]:
    """Heights, markers and a mask of blobs that touch. A marker is a peak of the depth."""
    mask = field(BASIN_CUBE, grain, 2) > 0.3
    depth = floodline.distance_transform(mask)
    return -depth, floodline.label(mask & (depth == ndimage.maximum_filter(depth, 5)), connectivity=6)[0], mask


def slopes(shape: tuple[int, ...], grain: int) -> tuple[Cells, Cells]:
    """Smooth heights that nearly all differ, and a marker in each pit."""
    heights = ndimage.gaussian_filter(field(shape, grain, 7), 2)
    return heights, np.asarray(ndimage.label(heights == ndimage.minimum_filter(heights, 7))[0])


def mostly_agree(ours: Cells, theirs: Cells) -> bool:
    """Each peer has its own order for equal heights, and one rounds them."""
    return bool(np.array_equal(ours != 0, theirs != 0) and (ours != theirs).mean() < 0.1)


def same_table(table: Cells, found: dict[str, Cells]) -> bool:
    rows, boxes = table["label"], found["bounding_boxes"][table["label"]].astype(np.int64)
    theirs = np.column_stack([found["voxel_counts"][rows], boxes[:, ::2], boxes[:, 1::2] + 1, found["centroids"][rows]])
    is_whole = len(rows) == np.count_nonzero(found["voxel_counts"][1:])
    return bool(is_whole and np.allclose(np.column_stack([table["area"], table["bbox"], table["centroid"]]), theirs))


def our_job(mask: Cells) -> Cells:
    opened = floodline.opening(floodline.fill_holes(mask, connectivity=6), 2, border=True)
    depth = floodline.distance_transform(opened)
    markers, _ = floodline.label(depth > 4, connectivity=6)
    return floodline.measure(floodline.watershed(-depth, markers, mask=opened, connectivity=6))["area"]


def their_job(mask: Cells) -> Cells:
    opened = ndimage.binary_opening(ndimage.binary_fill_holes(mask), ball(2))
    depth = ndimage.distance_transform_edt(opened)
    markers, _ = ndimage.label(depth > 4)
    labels = watershed(-depth, markers, mask=opened)
    return np.asarray(regionprops_table(labels, properties=["area", "bbox", "centroid"])["area"])


class Objects:
    def __init__(self, scores: Scores) -> None:
        self.rounds, self.add = scores.rounds, scores.add

    def watershed(self) -> None:
        exact = self.add("3-D `watershed`", "scikit-image")
        rounded = self.add("3-D `watershed`, against a peer that rounds", "`bioimage-cpp`")
        for grain in GRAINS:
            (heights, markers, mask), name = basins(grain), f"basins of {grain}"
            ours = timed(floodline.watershed, heights, markers, mask=mask, connectivity=6)
            exact.race(name, ours, timed(watershed, heights, markers, mask=mask), agree=mostly_agree)
            peer = timed(bioimage_cpp.segmentation.watershed, heights, markers, mask=mask)
            rounded.race(name, ours, peer, agree=mostly_agree)
            noisy = heights + np.random.default_rng(grain).random(heights.shape, np.float32) / 100
            exact.race(
                f"{name}, with noise",
                timed(floodline.watershed, noisy, markers, mask=mask, connectivity=6),
                timed(watershed, noisy, markers, mask=mask),
                agree=lambda a, b: (a != b).mean() < 1e-3,
            )
        job = self.add("3-D job, from a mask to a table", "SciPy with scikit-image", has_floor=False)
        sides = (timed(side, basins(GRAINS[0])[2]) for side in [our_job, their_job])
        job.race(f"basins of {GRAINS[0]}", *sides, agree=lambda a, b: len(a) == len(b) and a.sum() == b.sum())

    def slopes(self) -> None:
        whole = self.add("`watershed` on slopes", "`bioimage-cpp`")
        few = self.add("`watershed` on slopes, nearly all marked", "`bioimage-cpp`")
        for shape, grain in SLOPES:
            heights, markers = slopes(shape, grain)
            flood = partial(floodline.watershed, heights, connectivity=2 * len(shape))
            marked = flood(markers)
            marked[marked % 200 == 0] = 0
            for work, given in [(whole, markers), (few, marked)]:
                peer = timed(bioimage_cpp.segmentation.watershed, heights, given)
                work.race(f"{len(shape)}-D", timed(flood, given), peer, agree=mostly_agree)

    def measure(self) -> None:
        tables = self.add("3-D `measure`", "`cc3d.statistics`", has_floor=False)
        numbers = self.add("3-D `relabel`", "`fastremap.renumber`")
        for name in at_hand(LABELLED):
            labels = draw(name)
            sides = timed(floodline.measure, labels), timed(cc3d.statistics, labels, no_slice_conversion=True)
            tables.race(name, *sides, agree=same_table)
            ours, peer = (then(timed(call, labels), itemgetter(0)) for call in [floodline.relabel, fastremap.renumber])
            numbers.race(name, ours, peer, agree=peers.same_regions)

    def axes(self) -> None:
        calls: dict[str, Callable[..., object]] = {
            "`fill_holes`": floodline.fill_holes,
            "`erode` by 2": partial(floodline.erode, radius=2),
            "`distance_transform`": floodline.distance_transform,
        }
        rows = []
        pictures = {f"2048 x 2048 x {count}": draw("blobs", (2048, 2048, count)) for count in [3, 8]}
        for name, cells in ({name: draw(name) for name in ["blobs", "tissues", "neurons"]} | pictures).items():
            arrays, ratios = {(1, 2): np.moveaxis(cells, 2, 0).copy(), (0, 1): cells}, []
            for call in calls.values():
                sides = (timed(call, arrays[axes], axes=axes, classes=cells.dtype != bool) for axes in arrays)
                first, last = race(self.rounds, *sides, agree=lambda *_: True)
                ratios.append(f"{last / first:.2f} ({figure(1e3 * last)} / {figure(1e3 * first)})")
            rows.append([name, *ratios])
        print_table("Slices along the last axis, over those along the first (ms)", ["Array", *calls], rows)
        cells = draw("noise", (1, 4096, 4096))
        sides = (timed(floodline.label, cells, connectivity=26, wrap=wrap) for wrap in [0, ()])
        wrapped, plain = race(self.rounds, *sides, agree=lambda a, b: a[1] == b[1])
        print(f"\nWrapping an axis of length 1 takes {wrapped / plain:.2f} times as long.")
