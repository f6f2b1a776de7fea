"""Maps from files, many trips at once, copies and pickles."""

import copy
import math
import multiprocessing
import operator
import os
import pickle
import signal
import struct
from pathlib import Path

import floodline
import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_array_equal

from masks import masks, masks_with_points

YAML = "image: room.pgm\nresolution: 0.05\norigin: [-1, 2, 0]\nnegate: 0\nfree_thresh: 0.196\noccupied_thresh: 0.65\n"


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def test_a_robot_map_has_metres_with_y_running_up(write):
    write("room.pgm", "P2 5 2 255  0 254 254 254 254  205 254 254 254 254")
    room = floodline.load(write("room.yaml", YAML), radius=0.15)
    assert_array_equal(room.mask, np.array([[0, 0, 0, 0, 1]] * 2, bool), strict=True)
    assert (room.resolution, room.origin) == (0.05, (-1, 2))
    assert [room.cell(-1, 2), room.cell(-0.85, 2.07)] == [(1, 0), (0, 3)]
    assert room.position((0, 3)).tolist() == [-0.825, 2.075]
    assert room.position([(1, 0)]).tolist() == [[-0.975, 2.025]]
    with pytest.raises(ValueError, match="outside the map, which has x from -1 to -0.75 m"):
        room.cell(0, 2)
    with pytest.raises(IndexError, match=r"the point \(2, 0\) is off the mask"):
        room.position([(2, 0)])


@pytest.mark.skipif("FLOODLINE_DATA" not in os.environ, reason="FLOODLINE_DATA is not set")
def test_a_path_is_planned_on_a_real_map():
    room = floodline.load(Path(os.environ["FLOODLINE_DATA"], "ros/tb3_sandbox.yaml"), radius=0.22)
    way = room.position(floodline.path(room.mask, room.cell(-1.98, -0.48), room.cell(2.02, 0.52), octile=True))
    assert way[[0, -1]].tolist() == [[-1.975, -0.475], [2.025, 0.525]]


def test_a_robot_map_is_copied_and_pickled_as_plain_values(write):
    write("room.pgm", "P2 2 1 255  254 0")
    room = floodline.load(write("room.yaml", YAML))
    stored = (
        b"\x80\x03cfloodline\nMap\nq\0cfloodline\nGrid\nq\1)\x81q\2K\1K\2\x86q\3C\1\x80q\4\x86q\5b"
        + b"".join(b"G" + struct.pack(">d", number) for number in [0.05, -1, 2])
        + b"\x87q\6\x86q\7Rq\x08."
    )
    assert pickle.dumps(room, 3) == stored
    others = [pickle.loads(stored), copy.deepcopy(room)]
    room.mask[0, 0] = False
    for other in others:
        assert (other.mask.tolist(), other.origin, other.cell(-0.93, 2)) == ([[True, False]], (-1, 2), (0, 1))


@pytest.mark.parametrize("walls", ["-1,0.5", [-1, 0.5], np.array([-1, 0.5])])
def test_the_walls_of_a_matrix_may_be_numbers(write, walls):
    assert floodline.load(write("a.csv", "5,-1,0.5"), walls=walls).mask.tolist() == [[True, False, False]]
    assert floodline.load(write("a.txt", "0.S"), walls=0.0).mask.tolist() == [[False, True, True]]
    with pytest.warns(match="no cell is 100"):
        assert floodline.load(write("a.txt", "101"), walls=100).mask.all()
    for number in [255, -1, 0.1, math.inf]:
        assert floodline.load(write("a.csv", f"{number},7"), walls=number).mask.tolist() == [[False, True]]
        with pytest.warns(match="no cell is"):
            assert floodline.load(write("a.txt", ".#."), walls=number).mask.all()


def test_the_keywords_mean_what_the_flags_do(write, tmp_path):
    np.savetxt(tmp_path / "matrix.txt", [[1, 0, 2]])
    plain, grey = floodline.load(tmp_path / "matrix.txt", walls="0"), write("grey.pgm", "P2 3 1 255 0 9 200")
    assert (plain.mask.tolist(), plain.resolution, plain.origin) == ([[True, False, True]], None, None)
    assert floodline.load(grey, open="nonzero").mask.tolist() == [[False, True, True]]
    assert floodline.load(bytes(grey), open="dark", threshold=9).mask.tolist() == [[True, False, False]]
    with pytest.warns(UserWarning, match='grey.pgm: pixels .* open="nonzero" .* threshold=250 for'):
        floodline.load(grey)
    for call in [lambda: plain.cell(0, 0), lambda: plain.position((0, 0))]:
        with pytest.raises(ValueError, match="only a robot map"):
            call()


@pytest.mark.parametrize(
    ("name", "text", "options", "error", "message"),
    [
        ("a.txt", "..\n.x\n", {}, ValueError, r'a.txt:2:2: .*walls="CHARS"'),
        ("a.pgm", "P2 2 1 255 0 1", {}, ValueError, "a.pgm: no pixel is light"),
        ("a.yaml", YAML, {}, FileNotFoundError, "room.pgm"),
        ("a.yaml", YAML, {"threshold": 9}, ValueError, "says which cells are free"),
        ("a.txt", ".", {"walls": [None]}, TypeError, "walls is a string"),
        ("a.txt", ".", {"walls": ""}, ValueError, "walls is empty"),
        ("a.txt", ".", {"open": "white"}, ValueError, "open is 'light'"),
        ("a.txt", ".", {"threshold": 256}, ValueError, "from 0 to 255"),
        ("a.txt", ".", {"radius": -1}, ValueError, "0 or more"),
    ],
)
def test_a_bad_file_or_keyword_names_its_cause(write, name, text, options, error, message):
    with pytest.raises(error, match=message):
        floodline.load(write(name, text), **options)


@given(masks_with_points(4))
def test_lengths_are_those_of_each_trip(case):
    router, points = floodline.Router(case[0]), case[1]

    def each(starts, goals):
        lengths = map(router.length, starts, goals)
        return [math.inf if length is None else length for length in lengths]

    assert router.lengths(points, points[::-1]).tolist() == each(points, points[::-1])
    assert router.lengths(points[0], np.array(points)).tolist() == each(points[:1] * 4, points)
    assert router.lengths(points[0], []).shape == (0,)


def test_lengths_have_the_errors_of_length():
    router = floodline.Router([[1, 0, 1]])
    with pytest.raises(ValueError, match="on a wall"):
        router.lengths((0, 0), [(0, 2), (0, 1)])
    with pytest.raises(IndexError, match=r"the goal \(0, 3\)"):
        router.lengths((0, 0), [(0, 3)])
    with pytest.raises(ValueError, match="2 starts and 3 goals"):
        router.lengths([(0, 0)] * 2, [(0, 0)] * 3)


@given(masks())
@pytest.mark.parametrize("again", [copy.copy, copy.deepcopy, lambda original: pickle.loads(pickle.dumps(original))])
def test_a_copy_has_cells_of_its_own(again, mask):
    mask[0, 0] = True
    grid = floodline.Grid(mask)
    other, router = again(grid), floodline.Router(grid)
    grid[0, 0] = False
    assert_array_equal(np.asarray(other), mask, strict=True)
    assert again(router).length((0, 0), (0, 0)) == 0
    assert np.asarray(again(floodline.Grid(mask[:0]))).shape == mask[:0].shape


@pytest.mark.parametrize("kind", [floodline.Grid, floodline.Router])
def test_a_stored_pickle_is_the_shape_and_the_packed_rows(kind):
    name, mask = kind.__name__.encode(), [[1, 0, 1, 0, 0, 0, 0, 0, 1], [1] * 9]
    stored = b"\x80\x03cfloodline\n" + name + b"\nq\0)\x81q\1K\2K\t\x86q\2C\4\xa0\x80\xff\x80q\3\x86q\4b."
    assert pickle.dumps(kind(mask), 3) == stored
    loaded = pickle.loads(stored)
    assert loaded.path((0, 0), (0, 2)).tolist() == [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]


def test_a_grid_and_a_router_pass_to_a_pool():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        paths = pool.map(
            operator.methodcaller("path", (0, 0), (0, 1)), [floodline.Grid([[1, 1]]), floodline.Router([[1, 1]])]
        )
    assert np.array(paths).tolist() == [[[0, 0], [0, 1]]] * 2


def test_a_signal_is_handled_while_a_router_is_prepared():
    """Python alone would run the handler once, after the work."""
    grid, calls = floodline.Grid(np.random.default_rng(1).random((4000, 4000)) > 0.1), []

    def interrupt(*_):
        calls.append(1)
        if len(calls) == 3:
            signal.setitimer(signal.ITIMER_REAL, 0)
            raise KeyboardInterrupt

    before = signal.signal(signal.SIGALRM, interrupt)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.05, 0.05)
        with pytest.raises(KeyboardInterrupt):
            floodline.Router(grid)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


def test_masked_cells_are_walls_in_every_call():
    mask = np.ma.array([[1.0, np.nan, 1.0]], mask=[[0, 1, 0]])
    assert floodline.label(mask)[1] == floodline.label(mask[None], connectivity=6, classes=True)[1] == 2
    for answer in [
        floodline.keep_largest(mask, classes=True),
        floodline.fill(mask, (0, 0)),
        floodline.distances(mask, (0, 0)) + 1,
    ]:
        assert type(answer) is np.ndarray and answer.tolist() == [[1, 0, 0]]


def test_points_need_not_be_aligned():
    starts = np.frombuffer(b"x" + np.array([0, 0, 0, 4], np.uintp).tobytes(), np.uintp, offset=1).reshape(2, 2)
    assert floodline.distances([[1] * 5], starts).tolist() == [[0, 1, 2, 1, 0]]
