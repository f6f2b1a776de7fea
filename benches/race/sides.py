"""The contestants. Each run gives its seconds and its answer."""

import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np

Cells = np.ndarray[Any, Any]
Point = tuple[int, int]
Side = Callable[[], tuple[float, int]]
Words = Sequence[str | Path | int]

cv2.setNumThreads(1)


def require(condition: object, what: str) -> None:
    if not condition:
        raise SystemExit(f"the sides disagree: {what}")


def race(rounds: int, *sides: Side) -> list[float]:
    """Runs the sides in turn, checks that they agree, and gives each one's best seconds."""
    results = [[side() for side in sides] for _ in range(rounds)]
    answers = {answer for turn in results for _, answer in turn}
    require(len(answers) == 1, str(answers))
    return [min(turn[index][0] for turn in results) for index in range(len(sides))]


class Worker:
    """The library and the Rust baselines, timed inside a process that holds the map."""

    def __init__(self, program: Path) -> None:
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, *words: str | Path | int) -> tuple[float, int]:
        assert self.process.stdin and self.process.stdout
        print(*words, sep="\t", file=self.process.stdin, flush=True)
        seconds, answer = self.process.stdout.readline().split()
        return float(seconds), int(answer)

    def side(self, *words: str | Path) -> Side:
        return lambda: self.ask(*words)


def output(words: Words, stdin: Path | None = None) -> tuple[float, bytes]:
    with open(stdin or "/dev/null", "rb") as source:
        started = time.perf_counter()
        done = subprocess.run([str(word) for word in words], stdin=source, stdout=subprocess.PIPE, check=True)
        return time.perf_counter() - started, done.stdout


def process(*words: str | Path, stdin: Path | None = None) -> Side:
    """A whole process, from before it starts until it has ended. Its answer is the sum of its numbers."""

    def run() -> tuple[float, int]:
        seconds, printed = output(words, stdin)
        return seconds, sum(int(line) for line in printed.split() if line != b"unreachable")

    return run


def writing(file: Path, side: Side) -> Side:
    """The side, with no old file in its way."""

    def run() -> tuple[float, int]:
        file.unlink(missing_ok=True)
        return side()

    return run


def peak_kilobytes(words: Words) -> int:
    # A child of this large process would inherit its peak, so a small one stands between.
    done = subprocess.run(["time", "-f", "%M", *map(str, words)], capture_output=True, check=True)
    return int(done.stderr.split()[-1])


def flood_fill(cells: Cells, start: Point, connectivity: int = 4) -> Side:
    def run() -> tuple[float, int]:
        image = cells.copy()
        started = time.perf_counter()
        area = cv2.floodFill(image, None, start, (2,), flags=connectivity)[0]
        return time.perf_counter() - started, area

    return run


def connected_components(cells: Cells) -> Side:
    def run() -> tuple[float, int]:
        started = time.perf_counter()
        count, _labels = cv2.connectedComponents(cells, connectivity=4)
        return time.perf_counter() - started, count - 1

    return run


def read_pbm(file: Path) -> Cells:
    """1 where the image is white, as OpenCV's own decoder sees it."""
    return (np.asarray(cv2.imread(str(file), cv2.IMREAD_GRAYSCALE)) > 0).astype(np.uint8)


def labels_of(cells: Cells) -> Cells:
    return np.asarray(cv2.connectedComponents(cells, connectivity=4)[1])


def central_start(labels: Cells) -> Point:
    """The cell of the largest region that is nearest the centre."""
    ys, xs = np.nonzero(labels == 1 + np.bincount(labels.ravel())[1:].argmax())
    nearest = ((ys - labels.shape[0] // 2) ** 2 + (xs - labels.shape[1] // 2) ** 2).argmin()
    return int(xs[nearest]), int(ys[nearest])
