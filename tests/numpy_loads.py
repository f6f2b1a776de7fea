"""NumPy loads each .npy that the program writes, and the other way round. Usage: numpy_loads.py PROGRAM"""

import itertools
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

WRITTEN = [
    (["regions", "-", "--labels"], np.array([[1, 1, 0, 2], [0, 1, 0, 2]], np.int32)),
    (["distances", "-", "--out"], np.array([[0, 1, -1, -1], [-1, 2, -1, -1]], np.int32)),
    (["fill", "-", "--mask"], np.array([[1, 1, 0, 0], [0, 1, 0, 0]], bool)),
]
TYPES = ["?", "u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f2", "f4", "f8"]

with tempfile.TemporaryDirectory() as folder:
    file, labels = Path(folder, "array.npy"), Path(folder, "labels.npy")
    for args, expected in WRITTEN:
        subprocess.run([sys.argv[1], *args, file], input=b"@.#.\n#.#.\n", capture_output=True, check=True)
        np.testing.assert_array_equal(np.load(file), expected, strict=True)

    values = np.random.default_rng(1).integers(0, 3, (37, 2100))
    forms = list(itertools.product(TYPES, "<>", [values, np.asfortranarray(values)]))
    for kind, order, array in forms:
        np.save(file, array.astype(order + kind))
        subprocess.run([sys.argv[1], "regions", file, "--labels", labels], capture_output=True, check=True)
        np.testing.assert_array_equal(np.load(labels) != 0, values != 0)
print(f"NumPy loaded {len(WRITTEN)} arrays, and floodline {len(forms)}")
