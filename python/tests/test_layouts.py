"""The law of every call on arrays: neither the order in memory nor the workers change its answer."""

import inspect

import floodline
import numpy as np
import pytest
from floodline._native import with_low_thresholds
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from masks import images

NOT_ON_ARRAYS = {"CostField", "Grid", "Map", "Router", "load", "min_steps"}
CALLS = sorted(set(floodline.__all__) - NOT_ON_ARRAYS)


def arguments(name, image, connectivity, random):
    """Something for every parameter of the call, by its name. A new parameter fails here until it has one."""
    image = image.astype(np.int16) * random.choice([1, -1, 9], image.shape).astype(np.int16)
    start, goal = (tuple(random.integers(image.shape)) for _ in range(2))
    image[start] = image[goal] = 1
    sparse = random.integers(-3, 4, image.shape) * (random.random(image.shape) < 0.1)
    is_closing = name == "closing"
    classes = False if is_closing else [False, True, [1, -2, 3]][random.integers(3)]
    choices = dict(
        mask=[image],
        labels=[image],
        image=[random.integers(0, 3, image.shape)],
        cost=[random.integers(0, 3, image.shape), 1],
        initial=[None, random.integers(-2, 2, image.shape)],
        cut_corners=[True, False],
        markers=[sparse, sparse / 2],
        intensity=[None, random.random(image.shape)],
        start=[start],
        goal=[goal],
        starts=[start, sparse > 0],
        connectivity=[connectivity],
        classes=[classes],
        wrap=[(), 0, (0, -1)],
        axes=[None],
        spacing=[None, None, 0.3, (0.4, 0.3, 2.5)[: image.ndim], random.random(image.ndim) + 0.2],
        radius=[1, 1.2, 2, 5],
        shape=["ball"] if classes else ["ball", "diamond", "box"],
        border=[False, True],
        dtype=[np.float32, np.float64],
        within=[None, 3],
        prominence=[0, 1],
        extra=[None, ["axis_minor_length", "axis_major_length", *(["orientation", "solidity"] * (image.ndim == 2))]],
        tolerance=[0, 1],
        min_area=[3],
        max_area=[None, 2],
        n=[1, 3],
        keep=[None, [-1, 2, 9]],
        octile=[False, connectivity == 4],
        columns=[False],
        out=[None],
        workers=[1],
    )
    parameters = inspect.signature(getattr(floodline, name)).parameters
    chosen = {key: choices[key][random.integers(len(choices[key]))] for key in parameters}
    if image.ndim == 3 and "axes" in chosen and random.random() < 0.3:
        flat = dict(axes=(0, random.integers(1, 3)), connectivity=8, wrap=0, spacing=(0.3, 0.4))
        chosen |= {key: value for key, value in flat.items() if key in chosen}
    if chosen.get("extra") and "wrap" in chosen:
        chosen["wrap"] = ()
    if chosen.get("octile"):
        del chosen["connectivity"]
    return chosen


def parts(answer):
    """The arrays and numbers of an answer, by name."""
    if isinstance(answer, floodline.CostField):
        last = np.subtract(answer.total.shape, 1)
        return dict(total=answer.total, nearest=answer.nearest(), path=answer.path(last))
    if isinstance(answer, tuple):
        return dict(enumerate(answer))
    fields = getattr(getattr(answer, "dtype", None), "names", None)
    return {field: answer[field] for field in fields} if fields else {"all": answer}


@pytest.mark.parametrize("name", CALLS)
@settings(max_examples=60)
@given(images(), st.integers(0, 2**32))
def test_no_answer_depends_on_the_order_in_memory_or_on_the_workers(name, case, seed):
    random = np.random.default_rng(seed)
    options = arguments(name, *case, random)

    def answer(orders, workers):
        laid = {
            key: np.array(value, order=random.choice(orders)) if isinstance(value, np.ndarray) else value
            for key, value in options.items()
        }
        laid |= dict(workers=workers) if "workers" in options else {}
        return parts(with_low_thresholds(lambda: getattr(floodline, name)(**laid)))

    first = answer(["C"], 1)
    for orders, workers in [(["C"], 3), (["F"], 1), (["F"], 2), (["C", "F"], 5)]:
        for part, found in answer(orders, workers).items():
            is_transform = name == "distance_transform" and options["spacing"] is not None
            if part == "mean" or (is_transform and "F" in orders):
                assert_allclose(found, first[part], 2e-6 if found.dtype == np.float32 else 1e-12, strict=True)
            else:
                assert_array_equal(found, first[part], strict=True)
