"""The events on threads and on Dask."""

import itertools
import sys
from collections import defaultdict
from collections.abc import Callable
from operator import itemgetter

import cv2
import dask.array as da
import floodline.dask
import numpy as np
from dask_image import ndmeasure

import maps
import peers
import volumes
from arrays import Arrays
from sides import Side, peak_kilobytes, race, then, timed
from tables import Results, figure, print_results, print_table

# Cubes of 40 cells, 48 apart. Most chunks' faces cut through some.
HUGE = """
import dask.array as da, floodline.dask
line = da.arange(2048, chunks=256) % 48 < 40
labels, count = floodline.dask.label(line[:, None, None] & line[:, None] & line, connectivity=6)
assert count == labels.max().compute() == 43**3
"""


class Parallel:
    def __init__(self, arrays: Arrays) -> None:
        self.draw, self.rounds, self.folder = arrays.draw, arrays.rounds, arrays.folder

    def workers(self) -> None:
        results: Results = defaultdict(dict)
        for name in volumes.SOLIDS:
            cells = volumes.draw(name)
            sides = (
                then(timed(floodline.label, cells, connectivity=6, workers=each), itemgetter(0)) for each in [2, 1]
            )
            results["6-way"][name] = race(self.rounds, *sides)
        print_results("Solids: `label` with two workers, against one", results)
        results = defaultdict(dict)
        cv2.setNumThreads(2)
        for name in maps.ALL:
            cells = self.draw(name)
            for way in [4, 8]:
                ours = then(timed(floodline.label, cells, connectivity=way, workers=2), itemgetter(0))
                our_time, *theirs = race(
                    self.rounds, ours, *peers.opencv_labellers(cells, way), agree=peers.same_regions
                )
                results[f"{way}-way"][name] = [our_time, min(theirs)]
        cv2.setNumThreads(1)
        print_results("`label` with two workers, against OpenCV on two threads", results)

    def zarr_to_zarr(self, name: str, change: Callable[[da.Array], da.Array]) -> Side:
        folders = (self.folder / f"{name}-{id(change)}-{turn}.zarr" for turn in itertools.count())

        def run() -> da.Array:
            change(da.from_zarr(self.folder / f"{name}.zarr")).to_zarr(folder := next(folders))
            return da.from_zarr(folder)

        return then(timed(run), np.asarray)

    def chunks(self, with_peer: bool = False) -> None:
        rows = []
        for name in ["blobs", "pores"]:
            cells = volumes.draw(name, (512, 512, 512))
            da.from_array(cells, 128).to_zarr(self.folder / f"{name}.zarr", overwrite=True)
            ours = self.zarr_to_zarr(name, lambda mask: floodline.dask.label(mask, connectivity=6)[0])
            copy = self.zarr_to_zarr(name, lambda mask: mask.astype(np.int32))
            race(0, ours, then(timed(floodline.label, cells, connectivity=6), itemgetter(0)))
            seconds = race(self.rounds, ours, copy, agree=lambda labels, copied: np.array_equal(labels != 0, copied))
            if with_peer:
                seconds.append(self.zarr_to_zarr(name, lambda mask: ndmeasure.label(mask)[0])()[0])
            rows.append([name, *map(figure, seconds)])
        header = ["Array", "`floodline.dask.label`", "a copy to `int32`", "`dask_image`"]
        print_table("Zarr to Zarr, 512 cubed in chunks of 128, in seconds", header[: len(rows[0])], rows)

    def dask_image(self) -> None:
        self.chunks(with_peer=True)

    def many_chunks(self) -> None:
        seconds, kilobytes = timed(peak_kilobytes, [sys.executable, "-c", HUGE])()
        row = ["2048 cubed, in chunks of 256", figure(seconds), figure(kilobytes / 1e3)]
        print_table("Both passes of `floodline.dask.label`", ["Array", "seconds", "MB at the peak"], [row])
