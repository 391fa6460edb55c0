"""The eight impacts of Chung and Ooi (2011), against Hertz's and rigid-body theory."""

import numpy as np
import pytest
from pytest import approx

from cosim_bulk.scene import Contact, Material, Particles, Scene
from dem.scenes import FLOOR, NO_GRAVITY, Rig, scene, wall

OXIDE = Material("oxide", 4000, 3.8e11, 0.23)
ALLOY = Material("alloy", 2700, 7e10, 0.33)


def on_rigid_floor(material, radius, contact, velocity, spin=0.0):
    sphere = Particles.of([0, 0, radius], radius, velocity=velocity, spin=spin)
    materials = (material, Material.rigid("floor"))
    contacts = {(0, 0): contact, (1, 0): contact}
    floor = (wall(FLOOR, material=1),)
    step = 0.01 * material.rayleigh_time(radius)
    return Rig(Scene(materials, contacts, sphere, floor, NO_GRAVITY), step=step)


def rebound(rig):
    rig.steps(6000)
    assert rig.engine.statistics().contacts == 0
    after = rig.particles
    return after.velocity[0], after.spin[0]


def impact(rig, radius):
    """Contact time, peak overlap and peak force on the first particle."""
    mass = rig.scene.mass(rig.particles)[0]
    overlaps, velocities = [], []
    while not overlaps or overlaps[-1] > 0:
        rig.steps(1)
        overlaps.append(rig.engine.statistics().deepest_overlap * radius)
        velocities.append(rig.particles.velocity[0])
    force = mass * np.linalg.norm(np.diff(velocities, axis=0), axis=1) / rig.step
    return (len(overlaps) * rig.step, max(overlaps), force.max())


@pytest.mark.parametrize(
    ("material", "expected"),
    [
        (Material("glass", 2800, 4.8e10, 0.20), (40.34e-6, 274.1e-6, 10697)),
        (Material("limestone", 2500, 2.0e10, 0.25), (54.20e-6, 368.3e-6, 7108)),
    ],
)
def test_1_two_equal_spheres_meet_as_hertz_says(material, expected):
    pair = Particles.of([[-0.01, 0, 0], [0.01, 0, 0]], 0.01, velocity=[[10, 0, 0], [-10, 0, 0]])
    both = scene(pair, material=material, contact=Contact(1, 0.35), gravity=NO_GRAVITY)
    rig = Rig(both, step=0.01 * material.rayleigh_time(0.01))
    assert impact(rig, 0.01) == approx(expected, rel=0.005)


@pytest.mark.parametrize(
    ("material", "expected"),
    [
        (Material("aluminium", 2699, 7e10, 0.30), (731.6e-6, 49.72e-6, 11370)),
        (Material("magnesium", 1800, 4e10, 0.35), (767.0e-6, 52.12e-6, 7233)),
    ],
)
def test_2_a_sphere_meets_a_rigid_plane_as_hertz_says(material, expected):
    rig = on_rigid_floor(material, 0.1, Contact(1, 0), (0, 0, -0.2))
    assert impact(rig, 0.1) == approx(expected, rel=0.005)


@pytest.mark.parametrize("restitution", [0, 0.05, 0.2, 0.4, 0.6, 0.8, 1])
def test_3_restitution_is_the_one_that_was_set(restitution):
    rig = on_rigid_floor(OXIDE, 2.5e-3, Contact(restitution, 0), (0, 0, -3.9))
    rig.steps(6000)
    assert rig.particles.velocity[0, 2] / 3.9 == approx(restitution, abs=0.005)


@pytest.mark.parametrize("material", [OXIDE, ALLOY])
@pytest.mark.parametrize("degrees", [35, 40, 50, 60, 70, 85])
def test_4_an_oblique_impact_that_slides_throughout(material, degrees):
    along, down = 3.9 * np.sin(np.radians(degrees)), 3.9 * np.cos(np.radians(degrees))
    rig = on_rigid_floor(material, 2.5e-3, Contact(0.98, 0.092), (along, 0, -down))
    velocity, spin = rebound(rig)
    assert velocity[0] == approx(along - 0.092 * 1.98 * down, rel=0.01)
    assert spin[1] == approx(2.5 * 0.092 * 1.98 * down / 2.5e-3, rel=0.01)


@pytest.mark.parametrize("x", [6, 10, 12])
def test_5_a_tiny_sphere_slides_at_constant_normal_speed(x):
    steel, grip = Material("steel", 7850, 2.08e11, 0.3), 0.3 * 5
    velocity, spin = rebound(on_rigid_floor(steel, 1e-5, Contact(1, 0.3), (x * grip, 0, -5)))
    assert x - velocity[0] / grip == approx(2, rel=0.01)
    assert 1e-5 * spin[1] / grip == approx(5, rel=0.01)


@pytest.mark.parametrize("x", [0.176, 0.352, 0.551, 0.771])
def test_6_a_spinning_sphere_loses_slip(x):
    slip = 3.5 * 0.4 * 1.5 * 0.2 / x
    rig = on_rigid_floor(ALLOY, 0.1, Contact(0.5, 0.4), (0, 0, -0.2), (0, slip / 0.1, 0))
    velocity, spin = rebound(rig)
    assert (velocity[0] - 0.1 * spin[1]) / slip == approx(x - 1, rel=0.01)


@pytest.mark.parametrize("degrees", [5, 45, 85])
def test_7_opposite_spins_do_not_slip(degrees):
    spin = np.array([[0, 1, 0], [0, -1, 0]]) * 2 * np.tan(np.radians(degrees))
    heading = [[0.2, 0, 0], [-0.2, 0, 0]]
    pair = Particles.of([[-0.1, 0, 0], [0.1, 0, 0]], 0.1, velocity=heading, spin=spin)
    both = scene(pair, material=ALLOY, contact=Contact(0.5, 0.4), gravity=NO_GRAVITY)
    rig = Rig(both, step=0.01 * ALLOY.rayleigh_time(0.1))
    velocity, _ = rebound(rig)
    assert velocity == approx([-0.1, 0, 0], abs=5e-4)
    assert rig.particles.spin == approx(spin, rel=1e-5)


@pytest.mark.parametrize("x", [0.187, 0.358, 0.551, 0.765])
def test_8_a_very_heavy_sphere_acts_as_a_wall(x):
    slip = 3.5 * 0.4 * 1.5 * 0.2 / x
    pair = Particles.of(
        [[0, 0, 0.1], [0, 0, -0.5]],
        [0.1, 0.5],
        velocity=[[0, 0, -0.2], [0, 0, 0]],
        spin=[[0, slip / 0.1, 0], [0, 0, 0]],
        material=[0, 1],
    )
    materials = (ALLOY, Material("heavy", 2.7e6, 7e13, 0.33))
    contacts = {(0, 0): Contact(1, 0), (0, 1): Contact(0.5, 0.4), (1, 1): Contact(1, 0)}
    both = Scene(materials, contacts, pair, gravity=NO_GRAVITY)
    velocity, spin = rebound(Rig(both, step=0.01 * ALLOY.rayleigh_time(0.1)))
    assert velocity[2] == approx(0.1, rel=0.01)
    assert (velocity[0] - 0.1 * spin[1]) / slip == approx(x - 1, rel=0.01)
