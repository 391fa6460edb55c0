"""A sleeping bed must bear and answer as a waking one does."""

import numpy as np
import pytest
from pytest import approx

from cosim_bulk.scene import Contact, Material, Mesh, Particles, Plane, Sleep, Sphere
from dem.scenes import FLOOR, G, R, Rig, cloud, marker, pen, plate, scene, wall

OPTIONS = {"contact": Contact(0.3, 0.5, 0.2), "material": Material("soft", 2500, 1e7, 0.25)}
STEP = 1e-4
PEN = pen(0.66, 0.132)


@pytest.fixture(scope="module")
def bed():
    rig = Rig(scene(cloud((30, 6, 9), speed=0.1), PEN, **OPTIONS), step=STEP)
    rig.run(1.0)
    return rig.particles


def resting(bed, walls, *markers, sleep=True, unread=False):
    options = {"sleep": Sleep(fixed_loads_unread=unread) if sleep else None, **OPTIONS}
    rig = Rig(scene(bed, *walls, **options), *markers, step=STEP)
    rig.run(0.8)
    assert rig.engine.statistics().awake == (0 if sleep else len(bed))
    return rig


def test_walls_bear_a_sleeping_bed(bed):
    rig = resting(bed, [PEN])
    before, mass = rig.particles, rig.scene.mass(bed)
    weight = np.array([0, 0, -G * mass.sum()])
    torque = np.cross(mass @ before.position / mass.sum(), weight)
    for steps in (1, 7, 100):
        wrench = rig.steps(steps)[0]
        assert wrench[:3] == approx(weight, abs=0.005 * -weight[2])
        assert wrench[3:] == approx(torque, abs=0.005 * torque[1])
    assert rig.engine.wall_contacts().force_on_wall.sum(axis=0) == approx(wrench[:3], abs=1e-4)
    assert (rig.particles.position == before.position).all()


def test_a_tool_wakes_its_surroundings_and_meets_the_same_drag(bed):
    """One plunge scatters by about 8 %, so compare the means of twelve."""
    walls, drags = [PEN, wall(Sphere(3 * R), moving=True)], []
    for sleep in (False, True):
        rig = resting(bed, walls, marker((0, 0, 0.2)), sleep=sleep, unread=True)
        untouched, plunges = rig.engine.save(), []
        for x in np.linspace(0.1, 0.56, 12):
            rig.engine.restore(untouched)
            rig.markers[0] = marker((x, 0.066, 0.18), (0, 0, -0.3))
            plunges.append(rig.run(0.3)[1, 2])
        drags.append(np.mean(plunges))
    assert drags[1] == approx(drags[0], rel=0.06)
    assert 100 < rig.engine.statistics().awake < 0.7 * len(bed)


@pytest.mark.parametrize("coupled_floor", [False, True])
def test_a_floor_that_is_read_bears_what_a_tool_presses_with(bed, coupled_floor):
    floor = wall(*PEN.shapes, moving=coupled_floor)
    markers = [marker()] * coupled_floor + [marker((0.3, 0.066, 0.2))]
    rig = resting(bed, [floor, wall(Sphere(3 * R), moving=True)], *markers, unread=coupled_floor)
    weight = G * rig.scene.mass(bed).sum()
    rig.markers[-1] = marker((0.3, 0.066, 0.18), (0, 0, -0.1))
    rig.run(0.4)
    on_floor, on_tool = rig.run(0.4)[:, 2]
    assert on_tool > 0.03 * weight
    assert on_floor + on_tool == approx(-weight, rel=0.003)


@pytest.mark.parametrize("speed", [1e-3, 0.05, -0.05])
def test_a_wall_that_starts_to_move_carries_its_sleepers(bed, speed):
    rig = resting(bed, [wall(*PEN.shapes, moving=True)], marker())
    before = rig.particles.position
    rig.markers[0, 9] = speed
    rig.run(0.5)
    assert np.median((rig.particles.position - before)[:, 2]) == approx(0.5 * speed, rel=0.02)
    assert rig.run(0.2)[0, 2] == approx(-G * rig.scene.mass(bed).sum(), rel=0.01)


def test_sleepers_fall_when_their_support_is_taken_away(bed):
    rig = resting(bed, [PEN])
    rig.engine.remove(bed.id[bed.position[:, 2] < 0.06])
    rig.run(0.5)
    assert rig.particles.position[:, 2].min() < R
    assert rig.run(0.2)[0, 2] == approx(-G * rig.scene.mass(rig.particles).sum(), rel=0.01)


def test_the_floor_feels_what_is_poured_on_a_sleeping_bed(bed):
    rig = resting(bed, [PEN])
    more = cloud((6, 6, 6), lower=(0.3, 0, bed.position[:, 2].max() + R))
    more.id[:] += len(bed)
    rig.engine.add(more)
    rig.run(1.5)
    assert rig.run(0.1)[0, 2] == approx(-G * rig.scene.mass(rig.particles).sum(), rel=0.01)


def test_a_fast_wall_strikes_a_sleeper_as_it_does_a_waking_grain():
    bat = wall(Mesh(np.roll(plate(), 1, axis=2)), moving=True)
    speeds = []
    for sleep in (False, True):
        rig = resting(
            Particles.of([0, 0, R], R), [wall(FLOOR), bat], marker((-0.05, 0, 0)), sleep=sleep
        )
        rig.markers[0, 7] = 2.0
        rig.run(0.025)
        speeds.append(rig.particles.velocity[0, 0])
    assert speeds[1] == approx(speeds[0], rel=1e-3)
    assert speeds[0] > 2


def test_a_thrown_grain_does_not_fall_asleep_at_the_top():
    thrown = Particles.of([0, 0, 1], R, velocity=(0, 0, 1))
    rig = Rig(scene(thrown, wall(Plane((0, 0, 0), (0, 0, 1))), sleep=Sleep(), **OPTIONS), step=STEP)
    rig.run(0.4)
    assert rig.particles.position[0, 2] == approx(1.4 - G * 0.4**2 / 2)
