"""On Dask, each answer is the one in memory."""

import io
import os
import subprocess
import sys
import tracemalloc

import dask
import dask.array as da
import distributed
import floodline.dask
import netCDF4
import numpy as np
import pytest
from dask.callbacks import Callback
from dask.diagnostics import ProgressBar
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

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
    lazy, wrap = da.from_array(image, chunks), data.draw(st.sets(st.integers(0, image.ndim - 1)))
    with dask.config.set(scheduler="synchronous"):
        assert_same_answers(image, lazy, amount, connectivity=connectivity, classes=classes, wrap=wrap)
        assert_array_equal(floodline.dask.measure(lazy), floodline.measure(image), strict=True)
        intensity = np.random.default_rng(1).random(image.shape)
        intensity.flat[0] = [np.nan, np.inf, 0, 0, 0][amount]
        found = floodline.dask.measure(lazy, intensity=da.from_array(intensity, 30), columns=True)
        for field, column in floodline.measure(image, intensity=intensity, columns=True).items():
            assert_allclose(found[field], column, 1e-12 if field == "mean" else 0, strict=True)


@pytest.mark.parametrize("flipped", [(), 0, 1, 2])
def test_regions_may_meet_at_a_corner_alone(flipped):
    volume = np.zeros((4, 4, 4), bool)
    volume[1, 1, 1] = volume[2, 2, 2] = True
    lazy = da.from_array(np.flip(volume, flipped), 2)
    assert [floodline.dask.label(lazy, connectivity=way)[1] for way in [6, 18, 26]] == [2, 2, 1]


def test_an_empty_array_has_no_regions():
    assert_same_answers(np.zeros((0, 4)), da.zeros((0, 4), chunks=2), classes=True, wrap=0)
    assert len(floodline.dask.measure(da.zeros((0, 4)), intensity=np.zeros((0, 4)))) == 0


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


@pytest.mark.parametrize("call", [lambda lazy: floodline.dask.label(lazy)[0], floodline.dask.keep_largest])
def test_a_source_that_changes_between_the_passes_is_an_error(call):
    cells = np.ones((1, 4))
    answer = call(
        da.zeros((1, 4), chunks=2).map_blocks(lambda _, block_id: cells[:, 2 * block_id[1] :][:, :2], meta=cells)
    )
    assert answer.compute().tolist() == [[1] * 4]
    cells[0, 1] = 0
    with pytest.raises(RuntimeError, match="changed since the first pass"):
        answer.compute()


def test_writing_over_the_input_is_named_as_the_cause(tmp_path):
    da.from_array(NOISE, 12).to_zarr(tmp_path / "cells.zarr")
    cleaned = floodline.dask.remove_small(da.from_zarr(tmp_path / "cells.zarr"), 3, connectivity=6, classes=True)
    with pytest.raises(RuntimeError, match=r"written over the input.*overwrite=True.*random"):
        cleaned.to_zarr(tmp_path / "cells.zarr", overwrite=True)


def test_a_false_dtype_is_refused():
    true = da.from_array(np.uint8([[210, 0, 210]]))
    false = true.map_blocks(np.copy, dtype="i1")
    for call in [
        lambda: floodline.dask.label(false, classes=[210]),
        lambda: floodline.dask.regions(false, classes=True),
        lambda: floodline.dask.remove_small(false, 1, classes=True),
        lambda: floodline.dask.measure(false),
        lambda: floodline.dask.measure(true, intensity=false),
    ]:
        with pytest.raises(TypeError, match="dtype is int8, but a chunk of it is uint8"):
            call()
    assert floodline.dask.label(false.map_blocks(np.asanyarray, dtype="uint8"), classes=[210])[1] == 2


@pytest.mark.parametrize(
    ("attribute", "value", "true"), [("_Unsigned", "true", "uint8"), ("scale_factor", 0.5, "float64")]
)
def test_a_netcdf_variable_that_is_unpacked_as_it_is_read_is_refused(tmp_path, attribute, value, true):
    with netCDF4.Dataset(tmp_path / "packed.nc", "w") as file:
        file.createDimension("side", 2)
        variable = file.createVariable("labels", "i1", ("side", "side"))
        variable[:] = [[-46, 0], [0, -46]]
        variable.setncattr(attribute, value)
        with pytest.raises(TypeError, match=f"dtype is int8, but a chunk of it is {true}"):
            floodline.dask.measure(variable)


def test_a_chunk_may_come_in_another_order_the_second_time():
    chunks = iter([np.tri(3), np.asfortranarray(np.tri(3))])
    labels, _ = floodline.dask.label(da.from_delayed(dask.delayed(lambda: next(chunks))(), (3, 3), float))
    assert_array_equal(labels.compute(), np.tri(3))


def test_a_memmap_is_read_a_few_chunks_at_a_time(tmp_path):
    cells = np.lib.format.open_memmap(tmp_path / "cells.npy", "w+", np.float64, (1 << 12, 1 << 13))
    cells[:, 7] = 1
    tracemalloc.start()
    with dask.config.set(scheduler="synchronous"):
        count = floodline.dask.label(cells)[1]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 1 and peak < cells.nbytes / 4


def test_each_of_a_list_of_classes_is_checked_once(monkeypatch):
    checked = []
    monkeypatch.setattr(np, "errstate", lambda real=np.errstate, **how: checked.append(how) or real(**how))
    floodline.dask.label(da.from_array(NOISE, 8), connectivity=6, classes=list(range(1, 101)))[0].compute()
    assert checked.count({"all": "raise"}) == 100


def test_query_planning_gives_the_same_answers():
    script = """
import dask
dask.config.set({"array.query-planning": True})
import dask.array as da, floodline.dask, numpy
cells = numpy.random.default_rng(1).integers(0, 3, (9, 9))
for lazy in [cells, da.from_array(cells, 4), (da.from_array(cells, 2) + 0).rechunk(3) * 1]:
    assert (floodline.dask.label(lazy)[0].compute() == floodline.label(cells)[0]).all()
    assert (floodline.dask.regions(lazy) == floodline.regions(cells)).all()
    cleaned = floodline.dask.remove_small(lazy, 2, classes=True)
    assert (cleaned[3:].compute() == floodline.remove_small(cells, 2, classes=True)[3:]).all()
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_without_dask_the_import_says_what_to_install():
    script = "import sys; sys.modules['dask'] = None; import floodline; print('fine'); import floodline.dask"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "fine\n" and 'pip install "dask[array]"' in done.stderr


def test_a_grid_may_stand_for_a_mask():
    grid = floodline.Grid([[1, 0, 1]])
    assert floodline.dask.label(grid)[1] == floodline.label(grid)[1] == grid.label(classes=True)[1] == 2
    assert grid.label(wrap=1, out=np.zeros((1, 3), np.uint8), workers=2)[0].tolist() == [[1, 0, 1]]


def test_measure_computes_once_what_labels_and_intensity_share():
    reads = []
    image = da.from_array(NOISE, 12).map_blocks(lambda chunk: reads.append(1) or chunk, meta=NOISE)
    assert floodline.dask.measure(image * 2, intensity=image)["mean"].tolist() == [1, 2] and len(reads) == 8


def test_measure_reads_two_netcdf_variables_one_at_a_time(tmp_path):
    cells = np.tile(NOISE[0], (40, 40))
    with netCDF4.Dataset(tmp_path / "two.nc", "w") as file, dask.config.set({"array.chunk-size": "16KiB"}):
        file.createDimension("side", len(cells))
        for name in ["labels", "image"]:
            file.createVariable(name, "u1", ("side", "side"), zlib=True, chunksizes=(64, 64))[:] = cells
        found = floodline.dask.measure(file["labels"], intensity=file["image"])
    assert_array_equal(found, floodline.measure(cells, intensity=cells))


@pytest.mark.parametrize("call", ["measure", "regions"])
@pytest.mark.parametrize("keyword", [dict(extra=["solidity"]), dict(spacing=2)])
def test_the_tables_refuse_extra_fields_and_a_spacing(call, keyword):
    with pytest.raises(TypeError, match=next(iter(keyword))):
        getattr(floodline.dask, call)(da.ones((4, 4), chunks=2), **keyword)
