"""NumPy loads each .npy that the program writes. Usage: numpy_loads.py PROGRAM"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

CASES = [
    (["regions", "-", "--labels"], [[1, 1, 0, 2], [0, 1, 0, 2]]),
    (["distances", "-", "--out"], [[0, 1, -1, -1], [-1, 2, -1, -1]]),
]

with tempfile.TemporaryDirectory() as folder:
    for args, expected in CASES:
        file = Path(folder, "array.npy")
        subprocess.run([sys.argv[1], *args, file], input=b"@.#.\n#.#.\n", capture_output=True, check=True)
        np.testing.assert_array_equal(np.load(file), np.array(expected, np.int32), strict=True)
print(f"NumPy loaded {len(CASES)} arrays")
