"""Processors with and without AVX-512 run different code for the contacts."""

import os
import subprocess
import sys

import numpy as np
import pytest
from pytest import approx

from cosim_bulk.scene import Box, Contact
from cosim_kernels import has_wide_registers
from dem.scenes import Rig, cloud, marker, scene, wall
from support import ROOT


def shaken():
    """Over a few contacts' time, in which rounding has not yet grown."""
    grains = cloud((11, 11, 11), speed=1.0, lower=np.full(3, -0.121))
    sticky = Contact(0.5, 0.4, 0.1, surface_energy=20, plasticity=0.5)
    box = wall(Box((0.25, 0.25, 0.25)), moving=True)
    rig = Rig(scene(grains, box, contact=sticky, cohesion="elastoplastic"), marker(spin=(3, -2, 4)))
    rig.run(0.008)
    assert rig.engine.statistics().contacts > 200
    return np.c_[rig.particles.velocity, rig.particles.radius[:, None] * rig.particles.spin]


@pytest.mark.slow
@pytest.mark.skipif(not has_wide_registers(), reason="every other test runs the narrow code here")
def test_both_give_the_same_motion(tmp_path):
    program = "import numpy, dem.test_registers as t; numpy.save('narrow', t.shaken())"
    environment = os.environ | {"COSIM_AVX512": "0", "PYTHONPATH": str(ROOT / "tests")}
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=environment, check=True)
    assert np.load(tmp_path / "narrow.npy") == approx(shaken(), abs=1e-3)
