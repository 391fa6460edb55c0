"""The grab of the example digs one coarse, soft bed on both engines."""

import numpy as np
import pytest
from pytest import approx

import cosim
from support import EXAMPLES

COARSE = {
    "run.step": "4 ms",
    "run.duration": "7.6 s",
    "run.frames": "7.6 s",
    "solvers.bulk.sleep": False,
    "solvers.bulk.materials.pellets.shear_modulus": "20 MPa",
    "solvers.bulk.particles.pellets.diameter": "250 mm",
    "solvers.bulk.particles.pellets.bed.floor": 0.5,
    "solvers.bulk.particles.pellets.bed.depth": 1.4,
    "solvers.bulk.walls.floor.shape.point": [0, 0, 0.5],
}
LANDED = 1.3  # s


def dig(engine, folder, seed):
    overrides = COARSE | {"solvers.bulk.engine": engine, "run.seed": seed}
    output = folder / f"{engine}_{seed}.h5"
    with cosim.run(EXAMPLES / "grab-dig/scenario.toml", output, overrides) as run:
        assert abs(run["run.dig.energy_residual"][-1]) < 1e-3 * run["run.dig.work_exchanged"][-1]
        assert run["bulk.count"][-1] == run["bulk.count"][0]
        return run.metrics | {
            "landing_height": np.interp(LANDED, run.time, run["grab.lip_height"]),
            "landing_work": np.interp(LANDED, run.time, run["run.dig.work"]),
        }


@pytest.mark.slow
def test_both_engines_land_alike_and_lift_the_same_payload(tmp_path):
    payloads = []
    for seed in (1, 2, 3):
        ours, theirs = dig("builtin", tmp_path, seed), dig("liggghts", tmp_path, seed)
        assert theirs["landing_height"] == approx(ours["landing_height"], abs=0.02)
        assert theirs["landing_work"] == approx(ours["landing_work"], rel=0.03)
        assert theirs["closing_time"] == approx(ours["closing_time"], rel=0.03)
        payloads.append((theirs["payload"], ours["payload"]))
    # Closing is chaotic: on so coarse a bed, chance alone moves one payload by a tenth.
    theirs, ours = np.mean(payloads, axis=0)
    assert theirs == approx(ours, rel=0.15)
