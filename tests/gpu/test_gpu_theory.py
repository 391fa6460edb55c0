"""The built-in engine's own tests, with their tolerances, on the GPU engine."""

import os
from importlib import import_module

import pytest

pytestmark = pytest.mark.slow

SHARED = [
    *("impacts", "rolling", "cohesion", "crushing", "walls", "coarse_grains"),
    *("incidents", "invariants", "state", "blade"),
]
# Tests of what only the built-in engine has, by a word in their names.
NOT_SHARED = ["clump", "threads_change_no_bit", "helpers", "stall", "awake", "clearance"]
# These take 40 s on Warp's CPU device, where others cover the same code.
ONLY_ON_CUDA = ["drag_that_liggghts_finds", "bit_for_bit[plain]", "bit_for_bit[jkr]"]
ONLY_ON_CUDA += [f"found_late[{seed}]" for seed in range(1, 4)]


@pytest.fixture(autouse=True)
def suitable(request, gpu):
    name = request.node.name
    if "[sleep" in name:
        pytest.skip("no grain sleeps on the GPU")
    if os.environ.get("COSIM_GPU_DEVICE") == "cpu" and name.endswith(tuple(ONLY_ON_CUDA)):
        pytest.skip("too slow without a CUDA device")


for topic in SHARED:
    for name, test in vars(import_module(f"dem.test_{topic}")).items():
        if name.startswith("test_") and not any(word in name for word in NOT_SHARED):
            globals()[name] = test
del test
