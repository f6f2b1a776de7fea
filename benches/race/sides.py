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


def race(rounds: int, *sides: Side, agree: Callable[[Any, Any], object] = np.array_equal) -> list[float]:
    """Checks that the sides agree, then runs them in turn, and gives each one's best seconds."""
    first = sides[0]()[1]
    for index, side in enumerate(sides[1:], 1):
        if not agree(first, side()[1]):
            raise SystemExit(f"side {index} disagrees with the first")
    del first
    return [min(times) for times in zip(*([side()[0] for side in sides] for _ in range(rounds)), strict=True)]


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
