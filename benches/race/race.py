"""Runs the events of the race. `run`, beside this file, installs what they need."""

import argparse
import platform
import re
import tempfile
from importlib.metadata import version
from pathlib import Path

import cv2

from arrays import Arrays
from distances import Distances
from objects import Objects
from parallel import Parallel
from pictures import Pictures
from programs import Programs
from volumes import Volumes

EVENTS = [
    "fill",
    "distances",
    "small",
    "label",
    "others",
    "clean",
    "erode",
    "scaling",
    "label_volumes",
    "label_slabs",
    "clean_volumes",
    "volume_memory",
    "volume_scaling",
    "transform",
    "class_distances",
    "morphology",
    "volume_steps",
    "distance_scaling",
    "distance_memory",
    "watershed",
    "measure",
    "axes",
    "flood",
    "intensity",
    "workers",
    "chunks",
    "many_chunks",
    "tiles",
    "starts",
    "huge",
    "movingai",
]


def processor() -> str:
    info = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return name[1] if name else platform.processor()


def main() -> None:
    parser = argparse.ArgumentParser(prog="benches/race/run", description="Races floodline against its peers.")
    parser.add_argument("--program", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--only", nargs="+", choices=[*EVENTS, "dask_image"], default=EVENTS, help="the events to run")
    parser.add_argument("--rounds", type=int, default=5, help="turns for each side; the best counts")
    parser.add_argument("--chart", type=Path, help="draw the fill's times to this PNG")
    args = parser.parse_args()
    peers = Path(__file__).with_name("requirements.txt").read_text().split()
    print(f"{processor()}, best of {args.rounds};", ", ".join(f"{peer} {version(peer)}" for peer in peers))
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory(prefix="floodline-race-") as folder:
        arrays = Arrays(args.program, Path(folder), args.rounds, args.chart)
        programs = Programs(args.program, Path(folder), args.rounds)
        volumes = Volumes(Path(folder), args.rounds)
        hosts = [
            arrays,
            programs,
            volumes,
            Distances(Path(folder), args.rounds),
            Objects(args.rounds),
            Pictures(arrays),
            Parallel(arrays),
        ]
        for event in args.only:
            next(getattr(host, event) for host in hosts if hasattr(host, event))()


if __name__ == "__main__":
    main()
