"""Runs the events of the race. `run`, beside this file, installs what they need."""

import argparse
import platform
import re
import tempfile
from importlib.metadata import version
from pathlib import Path

import cv2

from arrays import Arrays
from cliffs import Cliffs
from costs import Costs
from distances import Distances
from objects import Objects
from parallel import Parallel
from pictures import Pictures
from programs import Programs
from scores import Scores
from shapes import Shapes
from volumes import Volumes

# These have peers, and give the rows of the summary in this order.
RACES = """
fill flood label label_classes clean intensity erode transform_2d distances small
label_volumes clean_volumes class_holes flood_volumes transform class_distances morphology volume_steps
watershed slopes measure peaks shapes contacts costs thin near named workers chunks tiles movingai
"""
# These only measure floodline.
TRIALS = """
scaling volume_scaling distance_scaling peak_scaling cost_scaling cost_paths volume_memory
distance_memory axes many_chunks starts huge
"""
EVENTS = [*RACES.split(), *TRIALS.split()]


def processor() -> str:
    info = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return name[1] if name else platform.processor()


def main() -> None:
    parser = argparse.ArgumentParser(prog="benches/race/run", description="Races floodline against its peers.")
    parser.add_argument("--program", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--only", nargs="+", choices=EVENTS, default=EVENTS, help="the events to run")
    parser.add_argument(
        "--rounds",
        type=int,
        default=3,
        help="the fewest turns for each side, after the one that is checked; the best counts",
    )
    parser.add_argument("--chart", type=Path, help="draw every kind of work to this PNG")
    args = parser.parse_args()
    peers = Path(__file__).with_name("requirements.txt").read_text().split()
    print(f"{processor()}, best of {args.rounds + 1} or more;", ", ".join(f"{peer} {version(peer)}" for peer in peers))
    cv2.setNumThreads(1)
    scores = Scores(args.rounds)
    with tempfile.TemporaryDirectory(prefix="floodline-race-") as name:
        arrays = Arrays(args.program, folder := Path(name), scores)
        hosts = [
            arrays,
            Programs(args.program, folder, scores),
            Volumes(folder, scores),
            Distances(folder, scores),
            Objects(scores),
            Shapes(scores),
            Cliffs(scores),
            Costs(args.program, folder, scores),
            Pictures(arrays),
            Parallel(arrays),
        ]
        for event in args.only:
            next(getattr(host, event) for host in hosts if hasattr(host, event))()
            scores.print_new()
    if scores.works:
        scores.print_all()
        if args.chart:
            scores.draw(args.chart)


if __name__ == "__main__":
    main()
