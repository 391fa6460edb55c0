"""A generated bed starts still, and as dense and as strong as its load has made it."""

import numpy as np
import pytest
from pytest import approx

import cosim
from bulk.bench import CONTACT, GRAIN, Bench, bin_walls, plane

SIDES = {"x": (0, 0.1), "y": (0, 0.1)}
SOFT = GRAIN | {"youngs_modulus": 6e6}
PLASTIC = CONTACT | {"plasticity": 0.9, "surface_energy": 5, "pull_off_force": 0.1}


def column(contact, grain=SOFT, bed=(), grains=(), **keys):
    group = {"material": "grain", "diameter": 0.02, "spread": 0.2, **dict(grains)}
    return Bench(
        group | {"bed": SIDES | {"depth": 0.2} | dict(bed)},
        materials={"grain": grain},
        contacts={"grain": {"grain": contact}},
        walls={"floor": plane(record_load=True)},
        domain=SIDES | {"periodic": ["x", "y"]},
        context={"window": 0.005},
        **keys,
    ).start()


def assert_still(run):
    loads = [run.advance(0.005)["walls.floor.force"][2] for _ in range(40)]
    assert loads == approx([-9.81 * run["mass"]] * 40, rel=0.003)


@pytest.mark.parametrize("contact", [CONTACT, CONTACT | {"surface_energy": 2}, PLASTIC])
def test_the_floor_bears_the_weight_from_the_first_window_on(contact):
    assert_still(column(contact))


def peak_pressure(run):
    """That of Hertz's forces at the deepest overlaps that the floor's contacts remember."""
    scene = run.solver.starting_scene()
    contacts = scene.history.at_walls
    radius = scene.particles.radius[contacts["sphere"] // 32]
    return (4 / 3 * 3.2e6 * np.sqrt(radius) * contacts["first_history"] ** 1.5).sum() / 0.01


@pytest.mark.slow
def test_contacts_remember_the_weight_and_the_surcharge_and_not_the_fall():
    loose, pressed = column(PLASTIC), column(PLASTIC, bed={"surcharge": 30e3})
    assert peak_pressure(loose) == approx(9.81 * loose["mass"] / 0.01, rel=0.2)
    assert peak_pressure(pressed) == approx(30e3 + 9.81 * pressed["mass"] / 0.01, rel=0.15)
    assert pressed["mass"] > 1.05 * loose["mass"]
    assert pressed.field("position")[:, 2].max() == approx(0.2, abs=0.01)
    assert_still(pressed)


@pytest.mark.slow
def test_a_bed_of_wet_ore_can_be_two_metres_deep():
    bed = {"x": (0, 1), "y": (0, 1), "depth": 2}
    walls = {name: wall | {"record_load": True} for name, wall in bin_walls(1, 1).items()}
    run = Bench(
        {"material": "grain", "diameter": 0.15, "spread": 0.2, "bed": bed},
        materials={"grain": {"library": "cohesive_fines"}},
        contacts={},
        walls=walls,
        context={"window": 0.02},
    ).start()
    start = run.field("position")
    for _ in range(10):
        borne = sum(run.advance(0.02)[f"walls.{name}.force"][2] for name in walls)
        assert borne == approx(-9.81 * run["mass"], rel=0.003)
    assert run.field("position") == approx(start, abs=0.01 * 0.15)
    assert start[:, 2].max() == approx(2, abs=0.05)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("contact", "shape", "surcharge"), [(CONTACT, "kernel", 0), (PLASTIC, "sphere", 30e3)]
)
def test_a_material_that_is_given_by_its_bulk_density_has_it(contact, shape, surcharge):
    grain = SOFT | {"density": None, "bulk_density": 1600, "shape": shape}
    core = {"core": SIDES | {"type": "density", "z": (0.03, 0.27)}}
    bed = {"depth": 0.3, "seed": 5, "surcharge": surcharge}
    run = column(contact, grain, bed, {"diameter": 0.011}, gauges=core)
    assert run["gauges.core.density"] == approx(1600, rel=0.015)


def test_a_bulk_density_needs_grains_to_pour():
    with pytest.raises(cosim.InputError) as error:
        Bench(materials={"grain": GRAIN | {"density": None, "bulk_density": 1600}})
    assert error.value.key == "materials.grain.bulk_density"


def upper_packing(factor, width, seed):
    """Where a tool works: 0.3 to 0.9 m down in a bed of soft pellets of 25 mm."""
    sides = {"x": (0, width), "y": (0, width)}
    run = Bench(
        {"material": "grain", "diameter": 0.025, "spread": 0.2}
        | {"bed": sides | {"depth": 1.5, "seed": seed}},
        materials={"grain": {"density": 4260, "shear_modulus": 3e7, "poisson_ratio": 0.25}},
        contacts={"grain": {"grain": CONTACT | {"friction": 0.41, "rolling_friction": 0.145}}},
        walls={"floor": plane()},
        domain=sides | {"periodic": ["x", "y"]},
        gauges={"upper": sides | {"type": "density", "z": (0.6, 1.2)}},
        coarse_graining=factor,
    ).start()
    return run["gauges.upper.density"] / 4260


@pytest.mark.slow
def test_coarse_grains_pack_as_the_real_ones():
    """One per cent more would raise a tool's work by a tenth."""
    real, coarse = (
        np.mean([upper_packing(factor, width, seed) for seed in range(3)])
        for factor, width in ((1, 0.25), (4, 2.0))
    )
    assert coarse == approx(real, rel=0.007)
