"""The `hil-grab` example. Whether it keeps up is for benchmarks/realtime.py to say."""

import re
import subprocess
import sys
import tomllib

import numpy as np
import pytest

import cosim
from support import EXAMPLES

EXAMPLE = EXAMPLES / "hil-grab"
PATIENT = {"solvers.controller.watchdog": "60 s", "run.pin": False}
UNPACED = PATIENT | {"run.realtime": None}
PHASES = ["lowering", "landed", "closing", "closing_slowly", "closed", "holding"]


def fit_command(*arguments):
    command = [sys.executable, "-m", "cosim", "fit", "heightfield", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("scenario", "period"),
    [("reduced.toml", 0.002), pytest.param("scenario.toml", 0.01, marks=pytest.mark.slow)],
)
def test_it_is_paced_at_its_rate(tmp_path, scenario, period):
    run = cosim.run(EXAMPLE / scenario, tmp_path / "run.h5", PATIENT | {"run.duration": "0.5 s"})
    found = run.summary()["realtime"]
    assert (found["factor"], found["period"]) == (1, period)
    assert run.metrics["overrun_fraction"] == found["overruns"] / (round(0.5 / period) - 1)
    assert run["controller.link.ok"].all() and run["controller.closing_speed"].max() > 0


@pytest.fixture(scope="module")
def dig(tmp_path_factory):
    return cosim.run(EXAMPLE / "scenario.toml", tmp_path_factory.mktemp("dig") / "run.h5", UNPACED)


@pytest.mark.slow
def test_the_controller_lifts_a_load_of_grains(dig):
    assert [event.code for event in dig.events if event.solver == "controller"][1:] == PHASES
    grains = dig.particles("bulk")
    lifted = grains.radius[grains.position[:, 2] > dig["grab.lip_height"][-1]]
    counted = 4260 * 4 / 3 * np.pi * np.sum(lifted**3)
    assert counted > 15_000 and dig.metrics["payload"] == pytest.approx(counted, rel=0.005)
    assert abs(dig["run.dig.energy_residual"][-1]) < 1e-3 * dig["run.dig.work_exchanged"][-1]


@pytest.mark.slow
def test_a_height_field_fitted_to_it_foretells_the_dig_of_a_heavier_grab(dig, tmp_path):
    fitted = fit_command(dig.path)
    # From bed to bed, the misfit lies on either side of the 40 % from which the command warns.
    misfit = int(re.search(r"miss the DEM's by (\d+)%", fitted.stdout)[1])
    poor = "warning: the fit is poor: the model does not describe this tool in this bulk.\n"
    assert fitted.returncode == 0
    assert fitted.stderr in [""] * (misfit <= 40) + [poor] * (misfit >= 40)
    heavier = UNPACED | {"solvers.grab.scissors_grab.shell.mass": "12 t"}
    reduced = {
        "solvers.bulk.engine": "heightfield",
        "solvers.bulk.heightfield": tomllib.loads(fitted.stdout),
    }
    beds = [
        cosim.run(
            EXAMPLE / "scenario.toml", tmp_path / f"{n}.h5", heavier | {"run.seed": n}
        ).metrics
        for n in (1, 2)
    ]
    model = cosim.run(EXAMPLE / "scenario.toml", tmp_path / "model.h5", heavier | reduced)
    # The peak closing force misses by more, as docs/heightfield.md says.
    for metric in ("payload", "closing_time"):
        mean = np.mean([bed[metric] for bed in beds])
        assert model.metrics[metric] == pytest.approx(mean, rel=0.15), metric
    assert abs(model["run.dig.energy_residual"][-1]) < 1e-3 * model["run.dig.work_exchanged"][-1]
    refused = fit_command(model.path)
    assert refused.returncode == 2 and "has no particles" in refused.stderr


@pytest.mark.slow
def test_a_dig_that_is_cut_short_is_fitted_with_a_warning_or_not_at_all(tmp_path):
    for duration, status, text in [("0.2 s", 2, "nothing to fit"), ("3 s", 0, "is not fitted")]:
        short = UNPACED | {"run.duration": duration}
        cosim.run(EXAMPLE / "scenario.toml", tmp_path / "run.h5", short, force=True).close()
        fitted = fit_command(tmp_path / "run.h5")
        assert fitted.returncode == status and text in fitted.stderr


@pytest.mark.slow
def test_serial_joysticks_steer_the_tanks_arm_until_they_are_unplugged(tmp_path):
    rates = [("move", "m/s", 2e-4), ("turn", "rad/s", 5e-4)]
    receive = {
        f"{kind}_{axis}": {"type": "int16", "unit": unit, "scale": scale, "safe": 0}
        for kind, unit, scale in rates
        for axis in "xyz"
    }
    sticks = {
        "type": "serial",
        "port": "virtual:joysticks",
        "link": {"type": "binary"},  # which keeps the run's time
        "receive": receive | {"uptime": {"type": "uint32", "safe": 0}},
        "watchdog": "60 s",
        "virtual": {"faults": ["unplug@2"], "settings": {"moves": {"left_x": [[0, -0.5]]}}},
    }
    wires = {"control.*": "rig.*", "rig.*": "control.*"}
    changes = {
        "solvers.sticks": sticks,
        "solvers.control.moves": {},
        "solvers.control.finish": False,
        "connections": wires | {f"control.{name}": f"sticks.{name}" for name in receive},
        "run.duration": "4 s",
    }
    run = cosim.run(EXAMPLES / "tank-retrieval" / "straight.toml", tmp_path / "run.h5", changes)
    moved = run["control.position"][-1] - run["control.position"][0]
    assert moved == pytest.approx([-0.1 * 2, 0, 0], abs=0.002)
    assert [event.code for event in run.events if event.level == "warning"] == ["unplugged"]
