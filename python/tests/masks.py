"""Seeded masks and images, their types and layouts, and SciPy's names for our connectivities."""

import numpy as np
from hypothesis import strategies as st
from scipy import ndimage

connectivities = st.sampled_from([4, 8])
sides = st.integers(1, 70) | st.sampled_from([16, 32, 64, 65, 129])
LAYOUTS = [
    lambda array: array,
    np.asfortranarray,
    lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    lambda array: np.repeat(array, 2, axis=1)[:, ::2],
    lambda array: np.asfortranarray(np.pad(array, 1))[(slice(1, -1),) * array.ndim],
    lambda array: np.frombuffer(b"x" + array.tobytes(), array.dtype, offset=1).reshape(array.shape),
    lambda array: array.tolist(),
]
TYPES = [order + kind for order in "<>" for kind in "?bBhHiIqQefd"] + ["g"]


def structure(connectivity):
    axes, reach = {4: (2, 1), 8: (2, 2), 6: (3, 1), 18: (3, 2), 26: (3, 3)}[connectivity]
    return ndimage.generate_binary_structure(axes, reach)


@st.composite
def masks(draw):
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    shape, scale = (draw(sides), draw(sides)), draw(st.sampled_from([1, 1, 3]))
    noise = np.kron(random.random(shape), np.ones((scale, scale)))[: shape[0], : shape[1]]
    return noise < draw(st.sampled_from([0, 0.1, 0.4, 0.6, 0.75, 0.9, 1]))


@st.composite
def masks_with_points(draw, count):
    mask = draw(masks())
    points = [tuple(draw(st.integers(0, side - 1)) for side in mask.shape) for _ in range(count)]
    for point in points:
        mask[point] = True
    return mask, points


@st.composite
def images(draw):
    """Up to three classes, 2-D or in a volume and in either order, with a connectivity."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    connectivity, scale = draw(st.sampled_from([4, 8, 6, 18, 26])), draw(st.sampled_from([1, 2, 5]))
    shape = [draw(sides) for _ in range(2)] if connectivity in (4, 8) else random.choice([1, 2, 3, 7, 12, 19], 3)
    coarse = random.integers(1, 4, shape)[np.ix_(*(np.arange(side) // scale for side in shape))]
    image = coarse * (random.random(shape) < draw(st.sampled_from([0, 0.1, 0.3, 0.6, 0.9, 1])))
    return np.array(image, np.uint8, order=draw(st.sampled_from("CF"))), connectivity
