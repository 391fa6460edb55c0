"""The GPU engine beside the built-in one, and what only it must get right."""

from dataclasses import replace

import numpy as np
import pytest
import trimesh
from pytest import approx

from cosim_bulk.engines.base import EngineError
from cosim_bulk.engines.dem import Dem
from cosim_bulk.scene import CoarseGraining, Contact, Material, Mesh, Particles, Scene
from dem.scenes import NO_GRAVITY, STANDARD, R, Rig, cloud, marker, pen, plate, scene, wall
from dem.test_invariants import MODELS, STICKY, touching_pairs
from dem.test_walls import fan

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("gpu")]


class BuiltIn(Rig):
    Engine = Dem


def assert_close(ours, theirs, share):
    """Within a share of the greatest value, which must not be zero."""
    assert np.abs(theirs).max() > 0
    assert np.abs(ours - theirs).max() <= share * np.abs(theirs).max()


def within_rounding(made, count):
    """The scene, and others that differ from it in the last bits of a float32."""
    yield made
    random, grains = np.random.default_rng(0), made.particles
    for _ in range(count):
        shift, scale = random.normal(size=(2, len(grains), 3))
        moved = {"position": grains.position + 1e-7 * R * shift}  # as a separation rounds
        moved["velocity"] = grains.velocity * (1 + 3e-7 * scale)
        yield replace(made, particles=replace(grains, **moved))


@pytest.mark.parametrize(("rolling", "cohesion"), MODELS)
@pytest.mark.parametrize("maker", [Rig, BuiltIn])
def test_either_engine_goes_on_from_the_others_history(maker, rolling, cohesion):
    """A knife turns in grains of two materials. 50 steps are too few for chaos. Coarse grains get
    one step, since the overlap of a grain that is being cut soon comes down to rounding."""
    grains = cloud((7, 7, 3), speed=0.1)
    grains.material[::3] = 1
    contacts = {
        (0, 0): STICKY,
        (0, 1): replace(STICKY, friction=0.2, restitution=0.3, wear_coefficient=1e-9),
        (1, 1): replace(STICKY, rolling_friction=0.3, wear_coefficient=3e-9),
    }
    knife = wall(Mesh(np.roll(plate(0.04, 3), 1, axis=2)), moving=True, material=1)
    made = Scene(
        (STANDARD, Material("heavy", 5000, 2e8, 0.3)),
        contacts,
        grains,
        (pen(0.154, 0.154), knife),
        rolling=rolling,
        cohesion=cohesion,
        wear=True,
        wear_radius=2 * R,
    )
    first = maker(made, marker((0.07, 0.07, 0.11), (0.05, 0, -0.4), (0, 0, 2)), step=4e-5)
    first.run(0.14)
    there = replace(made, particles=first.particles, history=first.engine.history())
    assert len(there.history.pairs) > 100
    ours = Rig(there, *first.markers, step=4e-5)
    own_loads = ours.steps(50)
    # A dashpot stops when its contact yields, and rounding can put that a step sooner or later.
    for start in within_rounding(there, 30):
        theirs = BuiltIn(start, *first.markers, step=4e-5)
        their_loads, spin = theirs.steps(50), theirs.particles.spin
        if np.abs(ours.particles.spin - spin).max() <= 1e-3 * np.abs(spin).max():
            break
    assert_close(own_loads, their_loads, 1e-3)
    for name in ("velocity", "spin"):
        assert_close(vars(ours.particles)[name], vars(theirs.particles)[name], 1e-3)
    worn = [rig.engine.triangle_loads(1) for rig in (ours, theirs)]
    assert_close(worn[0].impulse, worn[1].impulse, 1e-3)
    for column in range(2):
        assert_close(worn[0].in_bins[:, column], worn[1].in_bins[:, column], 1e-2)
    touching = [rig.engine.wall_contacts() for rig in (ours, theirs)]
    assert touching[0].id.tolist() == touching[1].id.tolist()
    assert touching[0].point == approx(touching[1].point, abs=1e-4 * R)

    coarse = replace(there, coarse_graining=CoarseGraining(3, 2 * R))
    ours, theirs = (kind(coarse, *first.markers, step=4e-5) for kind in (Rig, BuiltIn))
    assert_close(ours.steps(1), theirs.steps(1), 1e-3)
    assert_close(ours.engine.relief(), theirs.engine.relief(), 1e-3)


def test_the_blade_meets_the_built_in_engines_wrench(data):
    bed = np.loadtxt(data / "blade/bed.csv", delimiter=",", skiprows=1)
    pellets = Particles.of(bed[:, :3], bed[:, 3], velocity=bed[:, 4:7], spin=bed[:, 7:])
    blade = wall(Mesh(trimesh.load_mesh(data / "blade/blade.stl").triangles), moving=True)
    material, contact = Material("pellets", 4260, 250e6, 0.25), Contact(0.6, 0.41, 0.145)
    made = scene(pellets, blade, pen(3, 2), material=material, contact=contact)
    ours, theirs = (kind(made, marker(velocity=(0.5, 0, 0)), step=1e-4) for kind in (Rig, BuiltIn))
    for _ in range(10):
        for own, other in zip(ours.steps(10), theirs.steps(10), strict=True):
            assert_close(own, other, 1e-3)


def test_a_boulder_among_fines_and_far_clouds_lose_no_contact():
    """Sizes of 1 : 60 fill several levels of cells, and the far cloud wraps round their tables."""
    random = np.random.default_rng(0)
    position = random.uniform(0, 0.3, (1500, 3))
    position[1000:] = position[1000:] / 2 + [64.0, 0, -128.0]  # the same places, in other wraps
    radius = np.r_[30 * R, 6 * R, random.uniform(0.5, 1, 1498) * R]
    grains = Particles.of(position, radius)
    overlap, a, b = touching_pairs(grains, np.full(3, np.inf))
    statistics = Rig(scene(grains)).engine.statistics()
    assert statistics.contacts == len(overlap) > 1000
    assert statistics.mean_overlap == approx((overlap / np.minimum(a, b)).mean(), rel=1e-5)


def test_a_step_that_runs_out_of_slots_is_taken_again_and_counts_once(monkeypatch):
    """One sphere falls into a funnel of 24 facets, in the step in which another crosses a plate."""
    resting = R / np.cos(np.arctan(1 / np.cos(np.pi / 24)))
    heights = np.array([resting, 2.0]) + 20.2 * 2e-5 * np.array([1, 100])
    pair = Particles.of(
        np.column_stack([[0, 5], [0, 5], heights]), R, velocity=[[0, 0, -1], [0, 0, -100]]
    )
    walls = wall(Mesh(fan(24, height=1))), wall(Mesh(plate() + np.array([5, 5, 2])))
    made = scene(pair, *walls, material=Material("soft", 2500, 1e4, 0.25), gravity=NO_GRAVITY)
    tight = Rig(made)
    monkeypatch.setattr("cosim_bulk.engines.gpu.stepper._FIRST_SLOTS", 64)
    roomy = Rig(made)
    assert tight.steps(40) == approx(roomy.steps(40), rel=1e-12, abs=1e-15)
    assert np.count_nonzero(tight.engine.wall_contacts().id == 0) == 24
    assert np.array_equal(tight.particles.velocity, roomy.particles.velocity)
    told = [(incident.kind, incident.id) for incident in tight.engine.incidents()]
    assert told == [("pinched", 1), ("crossed", 1)]


def test_the_built_in_engines_state_is_refused():
    made = scene(cloud((2, 2, 2)))
    with pytest.raises(EngineError, match="another engine"):
        Rig(made).engine.restore(BuiltIn(made).engine.save())
