"""Threads run side by side and end with their call, and refused memory ends nothing."""

import contextlib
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


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_held_answers_take_few_mappings_of_their_own_and_leave_fork_working():
    script = """
import mmap, os, numpy, floodline
mask = numpy.zeros((4096, 4096), bool)
mask[:3, :3] = True
held = [floodline.fill(mask, (0, 0)) for _ in range(2000)]
assert all(answer[:4, :4].sum() == 9 for answer in held)
assert sum(isinstance(answer.base, mmap.mmap) for answer in held) <= 8
os.fork() or os._exit(0)
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=120)


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_the_child_of_a_fork_may_edit_a_grid_that_another_thread_was_asking():
    script = """
import os, signal, threading, numpy, floodline
grid = floodline.Grid(numpy.ones((2000, 2000)))
def ask():
    while True:
        grid.distances((0, 0))
threading.Thread(target=ask, daemon=True).start()
for _ in range(20):
    if os.fork() == 0:
        signal.alarm(20)
        grid[0, 1] = False
        os._exit(grid[0, 1])
    assert os.wait()[1] == 0
os._exit(0)
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=120)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize("heights", ["random.random(shape)", "random.integers(0, 9, shape)", "numpy.ones(shape)"])
@pytest.mark.parametrize("free", ["random.random(shape) < 0.15", "numpy.indices(shape)[0] == 9"])
def test_a_watershed_takes_32_bytes_for_each_cell_that_is_free_or_on_a_rim_and_1_for_another(heights, free):
    script = f"""
import re, floodline, numpy
def used(name):
    return 1024 * int(re.search(name + r":\\s*(\\d+)", open("/proc/self/status").read())[1])
shape, random = (200, 200, 200), numpy.random.default_rng(1)
heights, markers = {heights}, numpy.where({free}, 0, 7).astype(numpy.uint8)
taking_part = floodline.dilate(markers == 0, 1).sum()
open("/proc/self/clear_refs", "w").write("5")
before = used("VmRSS")
basins = floodline.watershed(heights, markers, connectivity=6)
print((used("VmHWM") - before - basins.nbytes) / (31 * taking_part + basins.size))
"""
    assert float(subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout) <= 1


def test_a_call_gives_some_answer_or_an_error_while_another_thread_changes_its_array():
    random = np.random.default_rng(1)
    values = random.random((300, 300))
    markers = (values < 0.01).astype(int)
    versions = [values.copy(), values * 1e9, values - 5, np.round(values)]
    is_done = threading.Event()

    def change():
        while not is_done.is_set():
            for version in versions:
                np.copyto(values, version)

    calls = [
        lambda: floodline.watershed(values, markers),
        lambda: floodline.peaks(values, prominence=0.1, radius=3)[0],
        lambda: floodline.cost_field(values, (0, 0), mask=True).nearest(),
    ]
    thread = threading.Thread(target=change)
    thread.start()
    try:
        for call in calls * 15:
            with contextlib.suppress(ValueError):
                assert call().shape == values.shape
    finally:
        is_done.set()
        thread.join()
