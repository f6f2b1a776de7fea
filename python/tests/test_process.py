"""Threads run side by side and end with their call, and refused memory ends nothing."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import floodline
import numpy as np
import pytest

CALLS = [
    "fill((0, 0))",
    "label()",
    "fill_holes()",
    "remove_small(9)",
    "regions()",
    "distances((0, 0))",
    "path((0, 0), (2999, 0))",
]


def snake():
    mask = np.ones((3000, 3000), bool)
    mask[1::4, :-1] = mask[3::4, 1:] = False
    return mask


@pytest.mark.parametrize("call", CALLS)
def test_another_thread_runs_during_a_call(call):
    grid, has_run, go = floodline.Grid(snake()), [], threading.Event()
    thread = threading.Thread(target=lambda: has_run.append(go.wait()))
    thread.start()
    # The interpreter now never switches by itself, so the thread runs only if the call lets it.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        go.set()
        for _ in range(200):
            eval(f"grid.{call}", {"grid": grid})
            if has_run:
                break
        assert has_run
    finally:
        sys.setswitchinterval(interval)
        thread.join()


def test_threads_may_edit_and_ask_one_grid():
    grid = floodline.Grid(np.ones((1, 200_001)))

    def turn(index):
        grid[0, 100_000] = index % 2
        return grid.fill((0, 0)).sum()

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(turn, range(200))) <= {100_000, 200_001}


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_no_thread_outlives_its_call():
    # A new process has no pool from an earlier test.
    script = """
import os, time, numpy, floodline
before = set(os.listdir("/proc/self/task"))
for shape, connectivity in [((801, 700), 4), ((90, 81, 70), 6)]:
    mask = numpy.random.default_rng(1).random(shape) < 0.6
    for name in ["label", "regions", "fill_holes", "clear_border", "keep_largest"]:
        getattr(floodline, name)(mask, connectivity=connectivity, workers=3)
    floodline.remove_small(mask, min_area=3, connectivity=connectivity, workers=3)
# Linux lists a thread for a moment after it has been joined.
while set(os.listdir("/proc/self/task")) - before:
    time.sleep(0.01)
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize("call", [*CALLS, "keep_largest()", "erode(3)", "path((0, 0), (2999, 0), octile=True)"])
def test_refused_memory_is_a_memory_error(call):
    script = f"""
import resource, numpy, floodline
mask = numpy.ones((3000, 3000), bool)
mask[1::2, 1::2] = False
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
for megabytes in range(1, 400):
    resource.setrlimit(resource.RLIMIT_AS, (used + (megabytes << 20), -1))
    try:
        floodline.Grid(mask).{call}
        break
    except MemoryError:
        pass
print(megabytes)
"""
    assert 1 < int(subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout) < 399
