"""The multibody solver and the DEM together, against mechanics."""

import numpy as np
import pytest

from support import run_scenario

RADIUS = 0.1
ONE_KILOGRAM = 1 / (4 / 3 * np.pi * RADIUS**3)
COUPLING = {"touch": {"bodies": ["rig.block"], "solver": "bed", "material": "rubber"}}


def solvers(block, position, velocity=(0, 0, 0), restitution=1.0, **bulk):
    grain = {"diameter": 2 * RADIUS, "positions": [position], "velocity": velocity}
    return {
        "rig": {"type": "multibody", "bodies": {"block": block}},
        "bed": {
            "type": "bulk",
            "materials": {
                "rubber": {"density": ONE_KILOGRAM, "youngs_modulus": 1e7, "poisson_ratio": 0.25}
            },
            "contacts": {"rubber": {"rubber": {"restitution": restitution, "friction": 0.0}}},
            "particles": {"grain": {"material": "rubber", **grain}},
            **bulk,
        },
    }


@pytest.mark.parametrize(("ratio", "tolerance"), [(1, 1e-4), (10, 1e-4), (100, 1e-2)])
def test_an_impact_keeps_its_momentum_at_any_ratio_of_steps(tmp_path, ratio, tolerance):
    """1 kg at 1 m/s hits 3 kg elastically: they leave at -0.5 and 0.5 m/s. Contact lasts 8 ms."""
    block = {"shape": {"type": "box", "size": [0.4] * 3}, "mass": 3}
    run = run_scenario(
        tmp_path,
        solvers(block, [-0.301, 0, 0], [1, 0, 0], step=1e-5),
        {"step": ratio * 1e-5, "duration": 0.012},
        couplings=COUPLING,
    )
    grain, body = run.particles("bed").velocity[0, 0], run["rig.block.vx"][-1]
    assert grain + 3 * body == pytest.approx(1, abs=1e-5)
    assert (grain, body) == pytest.approx((-0.5, 0.5), abs=tolerance)


@pytest.mark.parametrize("shift", [0, 100])
@pytest.mark.parametrize("arm", [0, 0.5])
def test_torque_is_about_the_centre_of_mass_wherever_that_is(tmp_path, shift, arm):
    """A grain that weighs 10 N rests on a plate whose centre of mass is 1 m from its origin."""
    plate = {
        "shape": {"type": "box", "size": [4, 1, 0.2]},
        "position": [shift, shift, 0],
        "center_of_mass": [1, 0, 0],
        "mass": 5,
        "inertia": [1, 1, 1],
        "fixed": True,
    }
    run = run_scenario(
        tmp_path,
        solvers(plate, [shift + 1 + arm, shift, 0.2], restitution=0.1),
        {"duration": 0.3, "gravity": [0, 0, -10]},
        couplings=COUPLING,
    )
    assert run["rig.block"][-1, :3] == pytest.approx([shift + 1, shift, 0])
    assert run["rig.block.load"][-1] == pytest.approx([0, 0, -10, 0, 10 * arm, 0], abs=1e-3)


def test_an_impact_off_centre_spins_the_body_as_its_impulse_says(tmp_path):
    mass, inertia, arm = 3.0, 0.5, 0.3
    block = {
        "shape": {"type": "box", "size": [0.4, 2, 0.4]},
        "center_of_mass": [0, 0.2, 0],
        "mass": mass,
        "inertia": [inertia] * 3,
    }
    run = run_scenario(
        tmp_path,
        solvers(block, [-0.301, 0.2 + arm, 0], [1, 0, 0], step=1e-5),
        {"step": 1e-4, "duration": 0.012},
        couplings=COUPLING,
    )
    impulse = 2 / (1 + 1 / mass + arm**2 / inertia)
    assert run["rig.block.vx"][-1] == pytest.approx(impulse / mass, rel=2e-3)
    assert run["rig.block.wz"][-1] == pytest.approx(-impulse * arm / inertia, rel=2e-3)
    assert run.particles("bed").velocity[0, 0] == pytest.approx(1 - impulse, abs=2e-3)
