"""Seeded masks, and SciPy's names for our connectivities."""

import numpy as np
from hypothesis import strategies as st
from scipy import ndimage

connectivities = st.sampled_from([4, 8])
sides = st.integers(1, 70) | st.sampled_from([16, 32, 64, 65, 129])


def structure(connectivity):
    return ndimage.generate_binary_structure(2, connectivity // 4)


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
