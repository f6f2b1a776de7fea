"""On Dask, each answer is the one in memory."""

import io
import os
import subprocess
import sys

import dask
import dask.array as da
import distributed
import floodline.dask
import numpy as np
import pytest
from dask.callbacks import Callback
from dask.diagnostics import ProgressBar
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from masks import images

NOISE = np.random.default_rng(1).integers(0, 3, (24, 24, 24), np.uint8)


def assert_same_answers(image, lazy, amount=3, **options):
    (labels, count), right = floodline.dask.label(lazy, **options), floodline.label(image, **options)
    assert count == right[1]
    assert_array_equal(floodline.dask.regions(lazy, **options), floodline.regions(image, **options), strict=True)
    for found, expected in [
        (labels, right[0]),
        (floodline.dask.remove_small(lazy, amount, **options), floodline.remove_small(image, amount, **options)),
        (floodline.dask.keep_largest(lazy, amount, **options), floodline.keep_largest(image, amount, **options)),
    ]:
        assert (found.chunks, found.dtype) == (lazy.chunks, expected.dtype)
        assert_array_equal(found.compute(), expected, strict=True)


@settings(max_examples=60)
@given(
    images(), st.sampled_from([False, True, [3, 1], []]), st.sampled_from(["u1", "f8"]), st.integers(0, 4), st.data()
)
def test_chunks_change_no_answer(case, classes, dtype, amount, data):
    """Cuts may lie together, which makes a chunk one cell thick, or empty."""
    image, connectivity = case[0].astype(dtype), case[1]
    cuts = [data.draw(st.lists(st.integers(0, side), max_size=3)) for side in image.shape]
    chunks = [tuple(np.diff([0, *sorted(own), side]).tolist()) for own, side in zip(cuts, image.shape, strict=True)]
    with dask.config.set(scheduler="synchronous"):
        assert_same_answers(image, da.from_array(image, chunks), amount, connectivity=connectivity, classes=classes)


@pytest.mark.parametrize("flipped", [(), 0, 1, 2])
def test_regions_may_meet_at_a_corner_alone(flipped):
    volume = np.zeros((4, 4, 4), bool)
    volume[1, 1, 1] = volume[2, 2, 2] = True
    lazy = da.from_array(np.flip(volume, flipped), 2)
    assert [floodline.dask.label(lazy, connectivity=way)[1] for way in [6, 18, 26]] == [2, 2, 1]


def test_an_empty_array_has_no_regions():
    assert_same_answers(np.zeros((0, 4)), da.zeros((0, 4), chunks=2), classes=True)


def test_each_pass_reads_each_chunk_once_and_shows_its_progress():
    reads, shown = [], io.StringIO()
    lazy = da.from_array(NOISE, 12).map_blocks(lambda chunk: reads.append(1) or chunk, meta=NOISE)
    with ProgressBar(out=shown):
        labels, _ = floodline.dask.label(lazy, connectivity=6)
        assert (len(reads), shown.getvalue().count("\n")) == (8, 1)
        labels.compute()
        assert (len(reads), shown.getvalue().count("\n")) == (16, 2)


def test_the_graph_grows_as_the_chunks_do_and_faces_are_let_go():
    def measure(chunks):
        sizes = []
        with Callback(
            pretask=lambda key, graph, state: sizes.append(sum("faces" in held[0] for held in state["cache"]))
        ):
            floodline.dask.label(da.ones((2 * chunks, 4, 4), chunks=2), connectivity=26)
        return len(sizes), max(sizes)

    (tasks, _), (more_tasks, most_faces) = measure(10), measure(100)
    assert more_tasks <= 10 * tasks and most_faces < 100


def dying_once(chunk, token, block_id=None):
    if block_id == (1, 1, 1) and token.exists():
        token.unlink()
        os._exit(1)
    return chunk


def test_a_cluster_that_loses_a_worker_gives_the_same_answers(tmp_path):
    (token := tmp_path / "token").touch()
    lazy = da.from_array(NOISE, 8).map_blocks(dying_once, token, meta=NOISE)
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster,
        cluster.get_client(),
    ):
        assert_same_answers(NOISE, lazy, connectivity=18, classes=True)
    assert not token.exists()


def test_bad_input_names_its_cause():
    lazy = da.from_array(NOISE, 12)
    with pytest.raises(ValueError, match="compute_chunk_sizes"):
        floodline.dask.label(lazy[lazy[:, 0, 0] > 0], connectivity=6)
    with pytest.raises(ValueError, match="connectivity=6, 18 or 26"):
        floodline.dask.label(lazy)
    with pytest.raises(ValueError, match="holds a NaN"):
        floodline.dask.label(lazy * np.nan, connectivity=6)
    chunks = iter([np.eye(2), np.ones((2, 2))])
    labels, _ = floodline.dask.label(da.from_delayed(dask.delayed(lambda: next(chunks))(), (2, 2), float))
    with pytest.raises(RuntimeError, match="changed since the first pass"):
        labels.compute()


def test_without_dask_the_import_says_what_to_install():
    script = "import sys; sys.modules['dask'] = None; import floodline; print('fine'); import floodline.dask"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "fine\n" and 'pip install "dask[array]"' in done.stderr
