"""The events on threads and on Dask."""

import itertools
import sys
from collections.abc import Callable
from functools import partial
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
from tables import figure, print_table

# Cubes of 40 cells, 48 apart. Most chunks' faces cut through some.
HUGE = """
import dask.array as da, floodline.dask
line = da.arange(2048, chunks=256) % 48 < 40
labels, count = floodline.dask.label(line[:, None, None] & line[:, None] & line, connectivity=6)
assert count == labels.max().compute() == 43**3
"""


class Parallel:
    def __init__(self, arrays: Arrays) -> None:
        self.draw, self.add, self.folder = arrays.draw, arrays.add, arrays.folder

    def workers(self) -> None:
        works = {
            1: self.add("2-D `label`, one worker against two threads", "OpenCV on two threads", has_floor=False),
            2: self.add("2-D `label`, two workers", "OpenCV on two threads", has_floor=False),
        }
        cv2.setNumThreads(2)
        for name in maps.ALL:
            cells = self.draw(name)
            for way, (workers, work) in itertools.product([4, 8], works.items()):
                ours = then(timed(floodline.label, cells, connectivity=way, workers=workers), itemgetter(0))
                work.race(f"{name}, {way}-way", ours, *peers.opencv_labellers(cells, way), agree=peers.same_regions)
        cv2.setNumThreads(1)
        work = self.add("3-D `label`, two workers against one", "ourselves, with one", has_floor=False)
        for name in volumes.SOLIDS:
            label = partial(floodline.label, volumes.draw(name), connectivity=6)
            work.race(name, *(then(timed(label, workers=workers), itemgetter(0)) for workers in [2, 1]))

    def zarr_to_zarr(self, name: str, change: Callable[[da.Array], da.Array]) -> Side:
        folders = (self.folder / f"{name}-{id(change)}-{turn}.zarr" for turn in itertools.count())

        def run() -> da.Array:
            change(da.from_zarr(self.folder / f"{name}.zarr")).to_zarr(folder := next(folders))
            return da.from_zarr(folder)

        return then(timed(run), np.asarray)

    def chunks(self) -> None:
        work = self.add("3-D `label` on Dask, Zarr to Zarr", "`dask_image`, timed once", has_floor=False, rounds=0)
        for name in ["blobs", "pores"]:
            cells = volumes.draw(name, (512, 512, 512))
            # The peer labels each chunk again for every face in the array, so few chunks are its best case.
            da.from_array(cells, 256).to_zarr(self.folder / f"{name}.zarr", overwrite=True)
            ours = self.zarr_to_zarr(name, lambda mask: floodline.dask.label(mask, connectivity=6)[0])
            race(0, ours, then(timed(floodline.label, cells, connectivity=6), itemgetter(0)))
            peer = self.zarr_to_zarr(name, lambda mask: ndmeasure.label(mask)[0])
            work.race(name, ours, peer, agree=peers.same_regions)
            # Here the floor is a copy to `int32`, from one store to another.
            work.times[name] += race(0, self.zarr_to_zarr(name, lambda mask: mask.astype(np.int32)))

    def many_chunks(self) -> None:
        seconds, kilobytes = timed(peak_kilobytes, [sys.executable, "-c", HUGE])()
        row = ["2048 cubed, in chunks of 256", figure(seconds), figure(kilobytes / 1e3)]
        print_table("Both passes of `floodline.dask.label`", ["Array", "seconds", "MB at the peak"], [row])
