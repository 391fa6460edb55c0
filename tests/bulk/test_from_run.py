"""`from_run`."""

import numpy as np
import pytest
from pytest import approx

import cosim
from bulk.bench import CONTACT, GRAIN, box, plane, spheres
from support import write_scenario

BED = "solvers.bed"
FROM_RUN = f"{BED}.particles.grains.from_run"


@pytest.fixture(scope="module")
def scenario(tmp_path_factory):
    """A plate presses a pit into a sticky bed of coarse clumps. Above, a tray holds some more."""
    sides = {"x": [0, 0.2], "y": [0, 0.2]}
    sizes = {"material": "grain", "diameter": "10 mm", "spread": 0.2}
    on_tray = {"x": [0.06, 0.14], "y": [0.06, 0.14], "floor": 0.41, "depth": 0.03}
    bed = {
        "type": "bulk",
        "coarse_graining": 2,
        "materials": {"grain": GRAIN | {"youngs_modulus": 3e6}},
        "contacts": {"grain": {"grain": CONTACT | {"plasticity": 0.8, "surface_energy": 10}}},
        "domain": sides | {"periodic": ["x", "y"]},
        "walls": {"floor": plane(record_load=True)},
        "particles": {
            "grains": sizes | {"shape": "kernel", "bed": sides | {"depth": 0.1}},
            "load": sizes | {"bed": on_tray | {"around": ["rig.tray"]}},
        },
    }
    plate = {"shape": box([0.1, 0.1, 0.02]), "position": [0.1, 0.1, 0.135]}
    bodies = {
        "plate": plate | {"kinematic": True, "velocity": [0, 0, -0.1]},
        "tray": {"kinematic": True, "shape": box([0.18, 0.18, 0.02]), "position": [0.1, 0.1, 0.4]},
    }
    folder = tmp_path_factory.mktemp("runs")
    tools = {"bodies": ["rig.plate", "rig.tray"], "solver": "bed", "material": "grain"}
    solvers = {"rig": {"type": "multibody", "bodies": bodies}, "bed": bed}
    run = {"duration": "0.5 s", "step": "5 ms", "gravity": [0, 0, -9.81]}
    path = write_scenario(folder, solvers, run, couplings={"press": tools})
    cosim.run(path, folder / "first.h5").close()
    return path


def second(scenario, changes):
    changes = {FROM_RUN: "first.h5", f"{BED}.particles.load": None, "run.duration": 0.02} | changes
    changes[FROM_RUN] = str(scenario.with_name(changes[FROM_RUN]))
    return cosim.run(scenario, scenario.with_name("second.h5"), changes, force=True)


@pytest.mark.slow
def test_with_the_tools_where_they_were_it_goes_on_as_one_longer_run(scenario):
    changes = {
        "solvers.rig.bodies.plate.position": [0.1, 0.1, 0.085],
        f"{BED}.coarse_graining": None,
    }
    with (
        second(scenario, changes) as run,
        cosim.run(scenario, scenario.with_name("long.h5"), {"run.duration": 0.52}) as longer,
    ):
        for port in ("rig.plate.load.fz", "rig.tray.load.fz", "bed.walls.floor.force.2"):
            assert run[port][1:] == approx(longer[port][-4:], rel=0.01)
        assert run["rig.plate.load.fz"][1] > 20
        # The restart rounds anew, and a sliding grain amplifies that. The plate moves by 2 mm.
        assert run.particles("bed").position == approx(longer.particles("bed").position, abs=1e-4)


@pytest.mark.slow
def test_the_pit_stays_and_a_tool_that_has_moved_has_taken_its_load_away(scenario):
    with (
        second(scenario, {"solvers.rig.bodies.tray.position": [0.1, 0.1, 0.6]}) as run,
        cosim.open(scenario.with_name("first.h5")) as first,
    ):
        ended = first.particles("bed")
        assert 0 < (in_bed := ended.position[:, 2] < 0.3).mean() < 1
        assert run.particles("bed", 0).position == approx(ended.position[in_bed], abs=1e-9)
        position = run.particles("bed").position
        in_pit = (np.abs(position[:, :2] - 0.1) < 0.04).all(axis=1)
        assert position[in_pit, 2].max() < 0.09 < position[~in_pit, 2].max()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "key"),
    [
        ({f"{BED}.coarse_graining": 1}, "coarse_graining"),
        ({f"{BED}.materials.grain.youngs_modulus": 1e7}, "from_run"),
        (
            {f"{BED}.materials.grain.density": None, f"{BED}.materials.grain.bulk_density": 900},
            "from_run",
        ),
        ({f"{BED}.domain.x": [0, 0.21]}, "from_run"),
        ({f"{BED}.particles.ball": spheres([0.1, 0.1, 0.03])}, "from_run"),
        ({f"{BED}.cohesion": "jkr"}, "from_run"),
        ({FROM_RUN: "scenario.toml"}, "from_run"),
        ({"solvers.rig.bodies.plate.position": [0.1, 0.1, 0.05]}, "couplings.press"),
        ({f"{BED}.walls.floor.shape.point": [0, 0, 0.02]}, "walls.floor"),
    ],
)
def test_a_scene_in_which_those_grains_cannot_start_is_refused(scenario, changes, key):
    with pytest.raises(cosim.InputError) as error:
        second(scenario, changes)
    assert error.value.key.endswith(key)
