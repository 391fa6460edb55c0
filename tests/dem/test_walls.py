"""Contacts with walls: one for each surface, however it is cut."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy.spatial.transform import Rotation

from cosim_bulk.engines.dem import Clearance
from cosim_bulk.geometry.overlaps import gaps_to
from cosim_bulk.scene import Box, Contact, Cylinder, Material, Mesh, Particles, Plane, Sphere
from dem.scenes import (
    FLOOR,
    MASS,
    NO_GRAVITY,
    G,
    R,
    Rig,
    box_mesh,
    cloud,
    hertz,
    marker,
    plate,
    scene,
    wall,
)

PRESS = 1e-4
TILT = Rotation.from_rotvec([0.3, -0.5, 0.9])


def pressed(centre, *shapes):
    """The wrench on a wall from a sphere at rest, and the number of contacts."""
    rig = Rig(scene(Particles.of(centre, R), wall(*shapes), gravity=NO_GRAVITY))
    return rig.steps(1)[0], len(rig.engine.wall_contacts().id)


def fan(count, radius=1.0, height=0.0):
    angles = np.linspace(0, 2 * np.pi, count + 1)
    rim = np.column_stack([radius * np.cos(angles), radius * np.sin(angles), 0 * angles + height])
    return np.stack([0 * rim[1:], rim[:-1], rim[1:]], axis=1)


FLAT = {
    "face": plate() + np.array([0.3, -0.2, 0]),
    "shared edge": plate(),
    "beside an edge": plate() + np.array([0.03 * R, 0, 0]),
    "vertex": fan(6),
    "vertex of 100": fan(100),
    "T-junction": np.concatenate(
        [plate() - np.array([1, 0, 0]), plate(1, 4) + np.array([1, 0, 0])]
    ),
    "duplicates": np.concatenate([plate(), plate(), plate(1, 3)]),
    "mixed winding": np.concatenate([fan(6)[:3], fan(6)[3:, ::-1]]),
    "slivers": np.concatenate(
        [
            plate(),
            [[[-1, 0, 0], [0, 1e-13, 0], [1, 0, 0]], [[0, -1, 0], [1e-7, 0, 0], [0, 1, 0]]],
            np.zeros((1, 3, 3)),
        ]
    ),
    "far finer than the grain": plate(2 * R, 150),
}


@pytest.mark.parametrize("name", FLAT)
@pytest.mark.parametrize("side", [1, -1])
def test_a_flat_mesh_pushes_alike_however_it_is_cut(name, side):
    rounded = TILT.apply(FLAT[name].reshape(-1, 3)).astype(np.float32)  # as an STL file holds it
    normal = TILT.apply([0, 0, side])
    wrench, contacts = pressed(normal * (R - PRESS), Mesh(rounded.reshape(-1, 3, 3)))
    assert contacts == 1
    assert wrench[:3] == approx(-7.111 * normal, abs=0.01)


@pytest.mark.parametrize("degrees", [3, 20, 45, 70])
@pytest.mark.parametrize("cuts", [1, 40])
def test_a_groove_gives_two_contacts_and_a_ridge_one(degrees, cuts):
    slope = np.radians(degrees)
    half = plate(2 * R, cuts) + np.array([2 * R, 0, 0])
    right = Rotation.from_rotvec([0, -slope, 0]).apply(half.reshape(-1, 3)).reshape(-1, 3, 3)
    right[..., 0] = np.maximum(right[..., 0], 0)
    groove = Mesh(np.concatenate([right, right * [-1, 1, 1]]))
    wrench, contacts = pressed([0, 0, (R - PRESS) / np.cos(slope)], groove)
    assert contacts == 2
    assert wrench[:3] == approx([0, 0, -2 * hertz(PRESS) * np.cos(slope)], abs=1e-3)
    wrench, contacts = pressed([0, 0, PRESS - R], groove)
    assert contacts == 1
    assert wrench[:3] == approx([0, 0, hertz(PRESS)], abs=1e-3)


def test_a_sphere_in_a_funnel_touches_every_facet():
    slope = np.arctan(1 / np.cos(np.pi / 24))
    wrench, contacts = pressed([0, 0, (R - PRESS) / np.cos(slope)], Mesh(fan(24, height=1)))
    assert contacts == 24
    assert wrench[2] == approx(-24 * hertz(PRESS) * np.cos(slope), rel=1e-4)


CAN, CUBE, GAP = Cylinder(0.1, 0.4), Box((0.2, 0.2, 0.2)), R - PRESS
DIAGONAL = np.ones(3) / 3**0.5
RIM = np.array([0.6, 0, 0.8])


@pytest.mark.parametrize(
    ("shape", "centre", "normals"),
    [
        (Sphere(0.1), (0.1 + GAP) * DIAGONAL, [DIAGONAL]),
        (Sphere(0.1), (0.1 - GAP) * DIAGONAL, [-DIAGONAL]),
        (CAN, (0, 0.1 + GAP, 0.1), [(0, 1, 0)]),
        (CAN, (0, 0.1 - GAP, 0.1), [(0, -1, 0)]),
        (CAN, (0.1 - 0.05 * R, 0, -0.2 - GAP), [(0, 0, -1)]),
        (CAN, (0.1, 0, 0.2) + GAP * RIM, [RIM]),
        (CAN, (0.1 - GAP, 0, 0.2 - GAP), [(-1, 0, 0), (0, 0, -1)]),
        (CUBE, (0, 0, 0.1 + GAP), [(0, 0, 1)]),
        (CUBE, (0.1, 0, 0.1) + GAP * RIM, [RIM]),
        (CUBE, 0.1 + GAP * DIAGONAL, [DIAGONAL]),
        (CUBE, np.full(3, 0.1 - GAP), -np.eye(3)),
    ],
)
def test_primitives_are_touched_from_inside_and_outside(shape, centre, normals):
    placed = {**vars(shape), "center": (1, 2, 3)}
    if "orientation" in placed:
        placed["orientation"] = tuple(TILT.as_quat())
    wrench, contacts = pressed(TILT.apply(centre) + np.array([1, 2, 3]), type(shape)(**placed))
    assert contacts == len(normals)
    assert wrench[:3] == approx(-hertz(PRESS) * TILT.apply(np.sum(normals, axis=0)), abs=1e-3)


@pytest.mark.parametrize(
    "floor", [Box((0.1, 0.1, 0.1)), box_mesh(0.05, 2), Plane((0, 0, -0.05), (0, 0, 1))]
)
def test_a_mesh_box_and_an_analytic_one_give_the_same_bounce(floor):
    options = {"material": Material("sand", 2600, 1e8, 0.3), "contact": Contact(0.5, 0.35)}
    rig = Rig(scene(Particles.of([0, 0, -0.03], 1e-3), wall(floor), **options), step=1e-6)
    rig.run(0.06223)
    assert rig.particles.velocity[0, 2] == approx(-0.6106, rel=1e-3)
    rig.run(0.01)
    after = rig.particles
    peak = after.position[0, 2] + 0.05 + after.velocity[0, 2] ** 2 / (2 * G)
    assert peak == approx(5.75e-3, rel=0.01)


def test_friction_history_survives_from_triangle_to_triangle():
    """A sphere rolls and sticks by turns; over a fine mesh it must do just as on a plane."""
    sphere = Particles.of([-0.04, -0.03, R], R, velocity=(0.3, 0.2, 0))
    paths = []
    for floor in (FLOOR, Mesh(plate(0.1, 60))):
        rig = Rig(scene(sphere, wall(floor), gravity=(-0.3, 0, -G)))
        paths.append([rig.run(2e-3)[0, :3] for _ in range(200)])
    assert np.array(paths[1]) == approx(np.array(paths[0]), abs=1e-3 * MASS * G)


@pytest.mark.parametrize("cuts", [20, 100, 200])
@pytest.mark.parametrize("overlap", [0.002 * R, 0.02 * R, 0.3 * R])
def test_a_fine_mesh_sliding_under_a_sphere_never_loses_or_doubles_it(cuts, overlap):
    sphere = Particles.of([0, 0, R - overlap], R)
    options = {"material": Material("anvil", 1e18, 1e8, 0.25), "contact": Contact(1, 0)}
    belt = wall(Mesh(plate(4 * R, cuts)), moving=True)
    sliding = marker((-2 * R, -R, 0), (5, 2, 0), (0, 0, 30))
    rig = Rig(scene(sphere, belt, gravity=NO_GRAVITY, **options), sliding)
    for _ in range(10):
        assert rig.steps(40)[0, :3] == approx([0, 0, -hertz(overlap)], abs=1e-4 * hertz(overlap))


def test_a_large_thin_plate_bears_each_sphere_and_nothing_beyond_its_edge():
    spots = np.random.default_rng(0).uniform(-2, 2, (10, 2))
    centres = np.column_stack([[*spots, (2.5 + 1.1 * R, 0)], np.full(11, 2 * R)])
    rig = Rig(scene(Particles.of(centres, R), wall(Mesh(plate(2.5)))))
    rig.run(0.5)
    wrench, contacts = rig.steps(1)[0], rig.engine.wall_contacts()
    assert list(contacts.id) == list(range(10))
    assert list(contacts.triangle) == list(spots[:, 1] > spots[:, 0])
    assert contacts.force_on_wall == approx(np.tile([0, 0, -0.10273], (10, 1)), abs=1e-5)
    assert contacts.point == approx(np.column_stack([spots, np.zeros(10)]), abs=1e-5)
    assert wrench[:3] == approx(contacts.force_on_wall.sum(axis=0))
    assert rig.particles.position[10, 2] == approx(2 * R - G * 0.50002**2 / 2, rel=1e-6)
    assert not rig.engine.incidents()


@pytest.mark.parametrize("origin", [(1, 0, 0), (101, 0, 0), (1e4, -1e4, 1e3)])
@pytest.mark.parametrize("lever", [0, 0.5])
def test_torque_is_about_the_marker(origin, lever):
    overlap = (10 / hertz(1)) ** (2 / 3)
    sphere = Particles.of(np.add(origin, [lever, 0, R - overlap]), R)
    rig = Rig(scene(sphere, wall(Mesh(plate()), moving=True), gravity=NO_GRAVITY), marker(origin))
    assert rig.steps(1)[0] == approx([0, 0, -10, 0, 10 * lever, 0], abs=1e-4)


def test_a_turning_paddle_strikes_with_the_speed_of_its_surface():
    sphere = Particles.of([0.5, 0, R + 1e-3], R)
    paddle = wall(Mesh(plate()), moving=True)
    rig = Rig(
        scene(sphere, paddle, contact=Contact(1, 0), gravity=NO_GRAVITY), marker(spin=(0, -2, 0))
    )
    wrench = rig.run(0.01)[0]
    assert np.linalg.norm(rig.particles.velocity) == approx(2.0, rel=1e-3)
    assert wrench[4] * 0.01 == approx(0.5 * MASS * 2.0, rel=1e-3)


def test_a_turntable_carries_a_sphere_round():
    """Friction and rolling resistance must act on the motion relative to the wall."""
    sphere = Particles.of([0.05, 0, R], R)
    rig = Rig(scene(sphere, wall(FLOOR, moving=True)), marker(spin=(0, 0, 1)))
    rig.run(0.5)
    after = rig.particles
    assert after.velocity[0] == approx(np.cross([0, 0, 1], after.position[0]), abs=1e-3)


@pytest.mark.parametrize("shape", [box_mesh(0.08, 3), Box((0.16, 0.16, 0.16))])
def test_nothing_slips_out_of_a_shaken_box(shape):
    grains = cloud((6, 6, 6), lower=np.full(3, -6.6 * R))[:200]
    grains.velocity[:] = 2 * np.sign(grains.position)  # at the edges and corners
    rig = Rig(scene(grains, wall(shape, moving=True)), marker())
    for turn in range(40):
        rig.markers[0, 7:] = np.random.default_rng(turn).normal(0, [0.5] * 3 + [5] * 3)
        rig.run(0.01)
    pose = rig.markers[0]
    local = Rotation.from_quat(pose[3:7]).inv().apply(rig.particles.position - pose[:3])
    assert len(local) == 200
    assert np.abs(local).max() < 0.08 - 0.5 * R
    assert not rig.engine.incidents()


@pytest.mark.parametrize("seed", range(4))
def test_no_contact_with_a_tumbling_plate_is_found_late(seed):
    """Grains all but without stiffness fly through it. Each step is held against geometry."""
    random = np.random.default_rng(seed)
    velocity = random.normal(0, 1, (1500, 3)) * random.uniform(0, 1, (1500, 1)) * (seed % 2)
    grains = Particles.of(random.uniform(-0.15, 0.15, (1500, 3)), R, velocity=velocity)
    ghost = {"material": Material("ghost", 2500, 1e-3, 0.25), "contact": Contact(1, 0)}
    tool = marker(velocity=random.normal(0, 2, 3), spin=random.normal(0, 30, 3))
    rig = Rig(
        scene(grains, wall(Mesh(plate(0.1, 3)), moving=True), gravity=NO_GRAVITY, **ghost), tool
    )
    met = []
    for _ in range(400):
        now, pose = rig.particles, rig.markers[0].copy()
        half = rig.step / 2  # on to where the forces are taken
        turn = Rotation.from_rotvec(half * pose[10:]) * Rotation.from_quat(pose[3:7])
        local = turn.inv().apply(now.position + half * (now.velocity - pose[7:10]) - pose[:3])
        distance = np.linalg.norm(local - np.clip(local, [-0.1, -0.1, 0], [0.1, 0.1, 0]), axis=1)
        rig.steps(1)
        touching = set(now.id[distance < 0.9999 * R])
        assert touching <= set(rig.engine.wall_contacts().id)
        met.append(touching)
    assert set.union(*met) - met[0], "no contact began"


def test_wear_follows_archard_and_lands_on_the_triangles_that_were_rubbed():
    contact = Contact(0.1, 0.3, wear_coefficient=2e-9)
    sphere = Particles.of(
        [0.5, -0.5, R - (MASS * G / hertz(1)) ** (2 / 3)], R, velocity=(-0.5, 0, 0)
    )
    floor = wall(Sphere(1, (9, 9, 9)), Mesh(plate()))
    other = wall(Mesh(plate(1, 2) + 5))
    rig = Rig(scene(sphere, other, floor, contact=contact, rolling="locked", wear=True))
    wrench = rig.run(0.4)[1]
    loads = rig.engine.triangle_loads(1)
    slid = 0.5**2 / (2 * 0.3 * G)
    assert loads.worn_volume == approx([2e-9 * MASS * G * slid, 0], rel=0.005, abs=0)
    assert loads.normal_impulse == approx([MASS * G * 0.4, 0], rel=1e-4)
    assert loads.impulse[0] == approx(wrench[:3] * 0.4)
    assert not rig.engine.triangle_loads(0).normal_impulse.any()


def test_a_contact_from_a_history_loads_only_the_wall_that_it_touches():
    rest = R - (MASS * G / hertz(1)) ** (2 / 3)
    spheres = Particles.of([[3, 0, rest], [0.5, -0.5, 1 + rest]], R)
    shelf = wall(Mesh(plate() + np.array([0, 0, 1])))
    first = Rig(scene(spheres, wall(FLOOR), shelf, wear=True))
    first.run(0.01)
    rig = Rig(replace(first.scene, particles=first.particles, history=first.engine.history()))
    rig.run(0.01)
    assert rig.engine.triangle_loads(1).normal_impulse == approx([MASS * G * 0.01, 0], rel=1e-3)


def test_rolling_wears_nothing():
    sphere = Particles.of([0.5, -0.5, R - 5.9e-6], R, velocity=(-0.5, 0, 0), spin=(0, -0.5 / R, 0))
    contact = Contact(0.1, 0.3, wear_coefficient=1.0)
    rig = Rig(scene(sphere, wall(Mesh(plate())), contact=contact, wear=True))
    rig.run(0.2)
    assert rig.engine.triangle_loads(0).worn_volume.sum() < 1e-4 * MASS * G * 0.1


def test_clearance_measures_gaps_to_walls_and_particles():
    walls = wall(FLOOR), wall(Box((0.2, 0.2, 0.2)), moving=True)
    sides = {"lower": (0, -9, -9), "upper": (1, 9, 9), "periodic": (True, False, False)}
    empty = scene(Particles.none(), *walls, **sides)
    clearance = Clearance(empty)
    markers = marker((0.5, 0, 1))[None]
    points = np.array([[0, 0, 1.5 * R], [0, 0, -1], [0.5, 0, 1.1 + 0.5 * R], [0.5, 0, 1]])
    gap, nearest = clearance.to_walls(points, np.full(4, R), markers)
    assert gap == approx([0.5 * R, -1 - R, -0.5 * R, np.inf])
    assert list(nearest) == [0, 0, 1, -1]
    others = Particles.of([[1 - R, 0, 1.5 * R], [0.5, 0, 0.8]], [R, 0.195])
    gap = gaps_to(empty, points, np.full(4, R), others)
    assert gap == approx([-R, np.inf, np.inf, -0.5 * R])
