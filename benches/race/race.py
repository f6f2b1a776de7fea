"""The events of the race. `run`, beside this file, installs what they need."""

import argparse
import filecmp
import os
import platform
import re
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np

from sides import (
    Point,
    Side,
    Worker,
    central_start,
    connected_components,
    flood_fill,
    labels_of,
    output,
    peak_kilobytes,
    process,
    race,
    read_pbm,
    require,
    writing,
)
from tables import Results, draw_chart, figure, print_results, print_table

SHAPES = ["open", "random10", "random30", "random40", "rooms", "maze", "snake-v", "snake-h", "spiral"]
SIDE = 4096
TENFOLD_SIDE = 12953


class Race:
    def __init__(self, built: Path, folder: Path, rounds: int, chart: Path | None) -> None:
        self.program, self.folder, self.rounds, self.chart = built / "floodline", folder, rounds, chart
        self.workers = [Worker(built / "examples" / "race-worker") for _ in range(2)]

    def draw(self, shape: str, side: int) -> Path:
        file = self.folder / f"{side}.pbm"
        output([self.program, "gen", "map", shape, "--size", side, "--out", file])
        return file

    def shapes(self) -> None:
        results: Results = defaultdict(dict)
        for shape in SHAPES:
            for work, times in self.one_shape(self.draw(shape, SIDE)).items():
                results[work][shape] = times
        print_results(results)
        if self.chart:
            draw_chart(results["library fill"], f"OpenCV {cv2.__version__}", self.chart)

    def one_shape(self, file: Path) -> dict[str, list[float]]:
        cells, worker = read_pbm(file), self.workers[0]
        labels = labels_of(cells)
        x, y = start = central_start(labels)
        worker.ask("load", file, x, y)
        mask, labelled, ours, theirs = (self.folder / name for name in ["m.pbm", "l.npy", "ours.npy", "theirs.npy"])
        times = {}

        def against(peer: Side, sides: dict[str, Side]) -> None:
            *best, peer_best = race(self.rounds, *sides.values(), peer)
            times.update({work: [seconds, peer_best] for work, seconds in zip(sides, best, strict=True)})

        def command(name: str, *flags: str | Path) -> Side:
            return process(self.program, name, file, *flags)

        against(
            flood_fill(cells, start),
            {
                "library fill": worker.side("fill"),
                "`fill` process": command("fill", "--from", f"{x},{y}"),
                "library fill, portable": worker.side("portable", "fill"),
                "library fill from bytes": worker.side("fill-bytes"),
            },
        )
        against(flood_fill(cells, start, 8), {"library fill, 8-way": worker.side("fill-8")})
        against(
            connected_components(cells),
            {
                "`regions` process": command("regions"),
                "library labels": worker.side("labels"),
                "`regions --labels` process": writing(labelled, command("regions", "--labels", labelled)),
            },
        )
        against(
            worker.side("queue"),
            {
                "library distances": worker.side("distances"),
                "library distances, portable": worker.side("portable", "distances"),
            },
        )
        against(worker.side("queue-huge-pages"), {"library distances, peer on huge pages": worker.side("distances")})
        against(
            writing(theirs, worker.side("queue-npy", theirs)),
            {"`distances --out` process": writing(ours, command("distances", "--from", f"{x},{y}", "--out", ours))},
        )

        command("fill", "--from", f"{x},{y}", "--mask", mask)()
        require(np.array_equal(read_pbm(mask), labels == labels[y, x]), "the filled cells")
        require(np.array_equal(np.load(labelled), labels), "the labels")
        require(filecmp.cmp(ours, theirs, shallow=False), "the distances")
        return times

    def scaling(self) -> None:
        rows: dict[str, list[str]] = {"fill": [], "regions": [], "distances": []}
        for shape in SHAPES:
            for worker, side in zip(self.workers, [SIDE, TENFOLD_SIDE], strict=True):
                file = self.draw(shape, side)
                worker.ask("load", file, *central_start(labels_of(read_pbm(file))))
            for work, row in rows.items():
                rounds = self.rounds if work == "fill" else 2
                turns = [[race(2, worker.side(work))[0] for worker in self.workers] for _ in range(rounds)]
                small, large = map(min, zip(*turns, strict=True))
                row.append(f"{large / TENFOLD_SIDE**2 / (small / SIDE**2):.2f}")
        print_table(
            "Time a cell with ten times the cells", ["Library", *SHAPES], ([work, *row] for work, row in rows.items())
        )

    def tiles(self) -> None:
        count, random = 100_000, np.random.default_rng(1)
        tiles = random.choice(np.frombuffer(b"...#", np.uint8), (count, 20, 21))
        tiles[np.arange(count), random.integers(20, size=count), random.integers(20, size=count)] = ord("@")
        tiles[:, :, 20] = ord("\n")
        rooms, textbook = self.folder / "rooms.in", self.folder / "textbook"
        rooms.write_bytes(b"".join(b"20 20\n" + room.tobytes() for room in tiles) + b"0 0\n")
        subprocess.run(["c++", "-O2", "-o", textbook, Path(__file__).with_name("textbook.cpp")], check=True)
        require(output([self.program, "tiles", rooms])[1] == output([textbook], rooms)[1], "the rooms")
        ours, peer = race(2 * self.rounds, process(self.program, "tiles", stdin=rooms), process(textbook, stdin=rooms))
        row = [
            figure(1e3 * ours),
            figure(1e3 * peer),
            figure(peer / ours),
            str(peak_kilobytes([self.program, "tiles", rooms])),
        ]
        print_table("100,000 rooms", ["`tiles` ms", "C++ ms", "times faster", "peak KB"], [row])

    def walled_in(self, side: int) -> tuple[Path, Point]:
        """An open map, but for a ring of wall round 6 x 6 cells in its middle."""
        rows, middle = np.zeros((side, side // 8), np.uint8), side // 2
        rows[middle : middle + 8, middle // 8] = [0xFF, *[0x81] * 6, 0xFF]
        file = self.folder / "ring.pbm"
        with file.open("wb") as out:
            out.write(f"P4\n{side} {side}\n".encode())
            rows.tofile(out)
        return file, (middle + 1, middle + 1)

    def huge(self) -> None:
        rows, worker = [], self.workers[0]
        for side in [512, SIDE, 65536]:
            file, start = self.walled_in(side)
            worker.ask("load", file, *start)
            peer = (
                figure(1e6 * race(20, worker.side("fill"), flood_fill(read_pbm(file), start))[1])
                if side <= SIDE
                else "not run"
            )
            rows.append([str(side), figure(1e6 * race(100, worker.side("fill"))[0]), peer])
        print_table("A region of 36 cells", ["Side of the grid", "library fill, µs", "`floodFill`, µs"], rows)

        file.unlink()
        with file.open("wb") as out:
            out.truncate(out.write(b"P4\n65536 65536\n") + 2**29)
        words: list[str | Path] = [self.program, "fill", file, "--from", "32768,32768"]
        peak = peak_kilobytes(words)
        seconds = race(2, process(*words), lambda: (0.0, 2**32))[0]
        print_table(
            "`fill` on an open 65,536 x 65,536 PBM",
            ["seconds", "peak bits a cell"],
            [[f"{seconds:.2f}", f"{peak * 8192 / 2**32:.2f}"]],
        )

    def movingai(self) -> None:
        if "FLOODLINE_DATA" not in os.environ:
            print("\nThe Moving AI maps are skipped: FLOODLINE_DATA is not set.")
            return
        rows, worker = [], self.workers[0]
        for file in sorted(Path(os.environ["FLOODLINE_DATA"], "movingai").glob("*.map")):
            scenario = next(file.parent.glob(f"{file.stem}*.scen"))
            cells = np.array([[cell in ".GS" for cell in row] for row in file.read_text().split()[7:]], np.uint8)
            start = central_start(labels_of(cells))
            worker.ask("load", file, *start)
            fill = race(50, worker.side("fill"), flood_fill(cells, start))
            whole = race(
                2, process(self.program, "path", file, "--scenario", scenario), worker.side("queue-scenario", scenario)
            )
            rows.append(
                [
                    file.stem,
                    *(figure(value) for ours, peer in [fill, whole] for value in [1e3 * ours, 1e3 * peer, peer / ours]),
                ]
            )
        header = ["Map", "fill ms", "`floodFill` ms", "times", "`path --scenario` ms", "queue BFS ms", "times"]
        print_table("Moving AI maps", header, rows)


def processor() -> str:
    info = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return name[1] if name else platform.processor()


def main() -> None:
    events = ["shapes", "scaling", "tiles", "huge", "movingai"]
    parser = argparse.ArgumentParser(prog="benches/race/run", description="Races floodline against its peers.")
    parser.add_argument("--built", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--only", nargs="+", choices=events, default=events, help="the events to run")
    parser.add_argument("--rounds", type=int, default=5, help="turns for each side; the best counts")
    parser.add_argument("--chart", type=Path, help="draw the library fill's times to this PNG")
    args = parser.parse_args()
    print(f"{processor()}, OpenCV {cv2.__version__}, best of {args.rounds}")
    with tempfile.TemporaryDirectory(prefix="floodline-race-") as folder:
        contest = Race(args.built, Path(folder), args.rounds, args.chart)
        for event in args.only:
            getattr(contest, event)()


if __name__ == "__main__":
    main()
