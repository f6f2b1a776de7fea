"""The events of the program: whole processes, from a file to the printed answer."""

import os
from pathlib import Path

import numpy as np
from scipy import ndimage

import peers
from scores import Scores
from sides import output, peak_kilobytes, process, race, then, timed
from tables import figure, print_table


class Programs:
    def __init__(self, program: Path, folder: Path, scores: Scores) -> None:
        self.program, self.folder, self.rounds, self.add = program, folder, scores.rounds, scores.add

    def tiles(self) -> None:
        count, random = 100_000, np.random.default_rng(1)
        tiles = random.choice(np.frombuffer(b"...#", np.uint8), (count, 20, 21))
        tiles[np.arange(count), random.integers(20, size=count), random.integers(20, size=count)] = ord("@")
        tiles[:, :, 20] = ord("\n")
        rooms = self.folder / "rooms.in"
        rooms.write_bytes(b"".join(b"20 20\n" + room.tobytes() for room in tiles) + b"0 0\n")
        for kind in ["textbook", "careful"]:
            work = self.add(f"`floodline tiles`, against {kind} C++", f"`{kind}.cpp`", has_floor=False)
            peer = process(peers.compiled(f"{kind}.cpp", self.folder), stdin=rooms)
            work.race("100,000 rooms", process(self.program, "tiles", stdin=rooms), peer)
        print(f"\nAt its peak, `tiles` takes {peak_kilobytes([self.program, 'tiles', rooms])} KB.")

    def starts(self) -> None:
        file, random = self.folder / "open.pbm", np.random.default_rng(1)
        output([self.program, "gen", "map", "open", "--size", 1000, "--out", file])
        seconds = []
        for count in [10_000, 100_000]:
            starts = random.integers(1000, size=(count, 2))
            mask = np.ones((1000, 1000), bool)
            mask[starts[:, 1], starts[:, 0]] = False
            ours = process(self.program, "distances", file, "--from", *(f"{x},{y}" for x, y in starts))
            expected = then(timed(ndimage.distance_transform_cdt, mask, "taxicab"), lambda steps: [steps.max()])
            seconds.append(race(self.rounds, ours, expected)[0])
        row = [*(figure(1e3 * each) for each in seconds), figure(seconds[1] / seconds[0])]
        print_table("`distances` from many starts", ["10,000 starts, ms", "100,000 starts, ms", "times as long"], [row])

    def huge(self) -> None:
        file = self.folder / "huge.pbm"
        with file.open("wb") as out:
            out.truncate(out.write(b"P4\n65536 65536\n") + 2**29)
        words: list[str | Path] = [self.program, "fill", file, "--from", "32768,32768"]
        seconds = race(2, process(*words), lambda: (0.0, [2**32]))[0]
        row = [f"{seconds:.2f}", f"{peak_kilobytes(words) * 8192 / 2**32:.2f}"]
        print_table("`fill` on an open 65,536 x 65,536 PBM", ["seconds", "peak bits a cell"], [row])

    def movingai(self) -> None:
        if "FLOODLINE_DATA" not in os.environ:
            print("\nThe Moving AI maps are skipped: FLOODLINE_DATA is not set.")
            return
        work = self.add("`floodline path --scenario`", "a queue in C++", has_floor=False, rounds=0)
        queue = peers.Queue(self.folder)
        for file in sorted(Path(os.environ["FLOODLINE_DATA"], "movingai").glob("*.map")):
            scenario = next(file.parent.glob(f"{file.stem}*.scen"))
            cells = np.array([[cell in ".GS" for cell in row] for row in file.read_text().split()[7:]], np.uint8)
            ends = np.loadtxt(scenario, int, skiprows=1, usecols=(4, 5, 6, 7)).tolist()
            trips = [((y, x), (to_y, to_x)) for x, y, to_x, to_y in ends]
            ours = process(self.program, "path", file, "--scenario", scenario)
            work.race(file.stem, ours, timed(queue.steps, cells, trips))
