"""Timing. A side is run once, and gives its seconds and its answer."""

import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

Cells = np.ndarray[Any, Any]
# A row and a column.
Point = tuple[int, int]
Side = Callable[[], tuple[float, Any]]
Words = Sequence[str | Path | int]
Agree = Callable[[Any, Any], object]

LEAST_SECONDS = 0.5


def timed(work: Callable[..., Any], *arguments: object, **options: object) -> Side:
    def run() -> tuple[float, Any]:
        started = time.perf_counter()
        answer = work(*arguments, **options)
        return time.perf_counter() - started, answer

    return run


def then(side: Side, convert: Callable[[Any], Any]) -> Side:
    """The side, with its answer put in another form after the clock has stopped."""

    def run() -> tuple[float, Any]:
        seconds, answer = side()
        return seconds, convert(answer)

    return run


def race(rounds: int, *sides: Side, agree: Agree = np.array_equal, with_floor: bool = False) -> list[float]:
    """Checks that the sides agree, then runs them in turn, and gives each one's best seconds.

    Quick work gets more than `rounds` turns. With none, the runs for the check are timed. The floor is
    one more side, which only fills a fresh array as large as the first one's answer.
    """
    seconds, first = sides[0]()
    best = [seconds]
    for index, side in enumerate(sides[1:], 1):
        seconds, answer = side()
        if not agree(first, answer):
            raise SystemExit(f"side {index} disagrees with the first")
        best.append(seconds)
        del answer
    if with_floor:
        sides += (timed(np.full, first.nbytes, 1, np.uint8),)
        best.append(sides[-1]()[0])
    del first
    started, turns = time.perf_counter(), 0
    while turns < rounds or (rounds and time.perf_counter() - started < LEAST_SECONDS):
        best, turns = [min(seconds, side()[0]) for seconds, side in zip(best, sides, strict=True)], turns + 1
    return best


def output(words: Words, stdin: Path | None = None) -> bytes:
    with open(stdin or "/dev/null", "rb") as source:
        return subprocess.run([str(word) for word in words], stdin=source, stdout=subprocess.PIPE, check=True).stdout


def process(*words: str | Path, stdin: Path | None = None) -> Side:
    """A whole process, from before it starts until it has ended. Its answer is its numbers."""
    return then(timed(output, words, stdin), lambda text: np.array(text.replace(b"unreachable", b"-1").split(), float))


def peak_kilobytes(words: Words) -> int:
    # A child of this large process would inherit its peak, so a small one stands between.
    done = subprocess.run(["time", "-f", "%M", *map(str, words)], capture_output=True, check=True)
    return int(done.stderr.split()[-1])
