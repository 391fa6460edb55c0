import numpy as np
import pytest
import trimesh

from cosim import InputError
from cosim.geometry import Shape, mass_properties, quaternion_from_rotation_vector

TURN = quaternion_from_rotation_vector([0.3, -0.7, 0.5])


def mesh(*boxes):
    joined = trimesh.util.concatenate(
        [trimesh.creation.box(size).apply_translation(centre) for size, centre in boxes]
    )
    return np.array(joined.vertices), np.array(joined.faces)


@pytest.mark.parametrize(
    ("shape", "volume", "inertia_over_mass"),
    [
        (Shape("sphere", (2, 2, 2)), 4 / 3 * np.pi, [0.4] * 3),
        (Shape("box", (1, 2, 3)), 6, [13 / 12, 10 / 12, 5 / 12]),
        (Shape("cylinder", (2, 2, 3)), 3 * np.pi, [1, 1, 0.5]),
    ],
)
def test_primitives(shape, volume, inertia_over_mass):
    found = mass_properties([shape.placed((1, 2, 3))], density=5)
    assert found.mass == pytest.approx(5 * volume)
    assert found.center_of_mass == pytest.approx([1, 2, 3])
    assert found.inertia == pytest.approx(5 * volume * np.diag(inertia_over_mass))


def test_two_shapes_follow_the_parallel_axis_theorem():
    halves = [Shape("box", (1, 2, 3), (x, 0, 0)) for x in (4.5, 5.5)]
    assert mass_properties(halves).inertia == pytest.approx(np.diag([13, 13, 8]))


@pytest.mark.parametrize("seed", range(5))
def test_a_mesh_equals_its_primitives_however_it_is_wound(seed):
    boxes = [((1, 2, 3), (100, 0, 0)), ((1, 1, 2), (104, 1, 0))]
    vertices, triangles = mesh(*boxes)
    flipped = np.random.default_rng(seed).random(len(triangles)) < seed / 4
    triangles[flipped] = triangles[flipped, ::-1]
    found = mass_properties(
        [Shape("mesh", vertices=vertices, triangles=triangles).placed((1, 1, 1), TURN)]
    )
    expected = mass_properties([Shape("box", *box).placed((1, 1, 1), TURN) for box in boxes])
    assert found.volume == pytest.approx(8)
    assert found.center_of_mass == pytest.approx(expected.center_of_mass)
    assert found.inertia == pytest.approx(expected.inertia)


def test_a_surface_within_another_is_a_cavity():
    vertices, triangles = mesh(((3, 3, 3), (0, 0, 0)), ((1, 1, 1), (0.5, 0, 0)))
    hollow = mass_properties([Shape("mesh", vertices=vertices, triangles=triangles)])
    assert hollow.volume == pytest.approx(26)
    assert hollow.center_of_mass == pytest.approx([-0.5 / 26, 0, 0])


def test_a_seam_is_no_hole_but_a_missing_triangle_is():
    vertices, triangles = mesh(((1, 2, 3), (0, 0, 0)))
    (a, b, c), middle = triangles[0], len(vertices)
    vertices = np.vstack([vertices, (vertices[a] + vertices[b]) / 2])
    seamed = np.vstack([triangles[1:], (a, middle, c), (middle, b, c)])
    assert mass_properties(
        [Shape("mesh", vertices=vertices, triangles=seamed)]
    ).volume == pytest.approx(6)
    with pytest.raises(InputError, match="open along 3 edges"):
        mass_properties([Shape("mesh", vertices=vertices, triangles=triangles[1:])])
    with pytest.raises(InputError, match="plane has no volume"):
        mass_properties([Shape("plane")])
