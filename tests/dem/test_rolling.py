"""A sphere on a plane, as in Ai et al. (2011), against rigid-body theory."""

import numpy as np
import pytest
from pytest import approx

from cosim_bulk.scene import Contact, Material, Particles
from dem.scenes import FLOOR, G, Rig, scene, wall

RUBBER = Material("rubber", 1056, 4e7, 0.49)
RADIUS = 5e-3


def launched(rolling, rolling_friction, degrees=0.0, speed=1.0):
    """A sphere that starts at its resting overlap, heading up the slope."""
    slope = np.radians(degrees)
    weight = 1056 * 4 / 3 * np.pi * RADIUS**3 * G * np.cos(slope)
    overlap = (weight / (4 / 3 * 4e7 / (2 * (1 - 0.49**2)) * RADIUS**0.5)) ** (2 / 3)
    sphere = Particles.of([0, 0, RADIUS - overlap], RADIUS, velocity=(speed, 0, 0))
    options = {"rolling": rolling, "gravity": (-G * np.sin(slope), 0, -G * np.cos(slope))}
    contact = Contact(0.9, 0.8, rolling_friction, rolling_damping=0.3)
    return Rig(scene(sphere, wall(FLOOR), material=RUBBER, contact=contact, **options), step=1e-5)


def test_a_sliding_sphere_ends_up_rolling_at_five_sevenths():
    rig = launched("spring", 0.0)
    rig.run(0.2)
    assert rig.particles.velocity[0, 0] == approx(5 / 7, rel=1e-3)
    assert rig.particles.spin[0, 1] * RADIUS == approx(5 / 7, rel=1e-3)


@pytest.mark.parametrize("rolling", ["spring", "spring_dashpot"])
@pytest.mark.parametrize(("degrees", "distance"), [(0, 0.18836), (10, 0.1042)])
def test_rolling_friction_stops_a_sphere_for_good(rolling, degrees, distance):
    rig = launched(rolling, 0.2, degrees)
    for _ in range(2):
        rig.run(1.0)
        assert rig.particles.position[0, 0] == approx(distance, rel=0.005)


def test_the_dashpot_damps_the_last_rocking():
    rig = launched("spring_dashpot", 0.2)
    rig.run(1.5)
    assert np.abs(rig.particles.spin).max() * RADIUS < 1e-6


@pytest.mark.parametrize("degrees", [4, 10, 20, 30])
def test_too_little_rolling_friction_lets_a_sphere_run_down(degrees):
    slope = np.radians(degrees)
    rig = launched("spring", 0.9 * np.tan(slope), degrees, speed=0)
    rig.run(0.5)
    before = rig.particles.velocity[0, 0]
    rig.run(0.5)
    acceleration = (rig.particles.velocity[0, 0] - before) / 0.5
    assert acceleration == approx(-5 / 7 * G * 0.1 * np.sin(slope), rel=0.02)

    rig = launched("spring", 1.1 * np.tan(slope), degrees, speed=0)
    rig.run(1.0)
    assert abs(rig.particles.position[0, 0]) < 0.02 * RADIUS


def test_a_locked_sphere_slides_to_a_halt():
    rig = launched("locked", 0.0)
    rig.run(0.3)
    assert rig.particles.position[0, 0] == approx(1 / (2 * 0.8 * G), rel=0.002)
    assert not rig.particles.spin.any()
