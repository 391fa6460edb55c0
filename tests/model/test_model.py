import numpy as np
import pytest
from pytest import approx

import cosim
from cosim.geometry import marker_after, rotation_between
from cosim.model import ModelSettings, forward_kinematics, jacobians, mass_matrix

PART = {"mass": 2, "inertia": [1, 2, 2.5], "center_of_mass": [0.3, -0.1, 0.2]}
HINGE = {"type": "revolute", "child": "a", "axis": [0, 0, 1]}
BOX = {"type": "box", "size": [1, 2, 3]}


def model_of(**tables):
    return ModelSettings(**tables).to_model()


def two_link_arm():
    link = {"mass": 3, "inertia": [0.1, 0.5, 0.5], "center_of_mass": [0.5, 0, 0]}
    elbow = HINGE | {"parent": "a", "child": "b", "origin": [2, 0, 0]}
    return model_of(bodies={"a": link, "b": link}, joints={"shoulder": HINGE, "elbow": elbow})


def test_a_two_link_arm_has_the_textbook_pose_and_mass_matrix():
    arm = two_link_arm()
    markers = forward_kinematics(arm, [0.4, 0.9])
    assert complex(*markers[1, :2]) == approx(2 * np.exp(0.4j) + 0.5 * np.exp(1.3j))
    assert markers[1, 3:7] == approx([0, 0, np.sin(0.65), np.cos(0.65)])
    own, cross = 0.5 + 3 * 0.25, 3 * 2 * 0.5 * np.cos(0.9)
    expected = [[2 * own + 3 * 4 + 2 * cross, own + cross], [own + cross, own]]
    assert mass_matrix(arm, markers) == approx(np.array(expected))


def test_jacobians_and_velocities_are_the_derivatives_of_the_pose():
    placed = {"origin": [0.5, 0.2, -0.4], "rpy": [1.0, -0.5, 0.3]}
    moving = placed | {"axis": [1, 2, -1]}
    start = {"velocity": [1, 0, 2], "angular_velocity": [0.5, -1, 0.3], "rpy": [0.2, 0.4, 0.6]}
    model = model_of(
        bodies={"tip": PART, "hull": PART | start, "ram": PART, "arm": PART},
        joints={
            "weld": {"type": "fixed", "parent": "ram", "child": "tip", **placed},
            "slide": {"type": "prismatic", "parent": "arm", "child": "ram", **moving},
            "turn": {"type": "revolute", "parent": "hull", "child": "arm", **moving},
        },
    )
    positions, velocities = np.array([0.3, -1.1]), np.array([0.7, 1.9])
    markers = forward_kinematics(model, positions, velocities)
    before, after = (
        forward_kinematics(
            model, positions + dt * velocities, velocities, [marker_after(m, dt) for m in markers]
        )
        for dt in (-1e-6, 1e-6)
    )
    moved = np.hstack([(after - before)[:, :3], rotation_between(before[:, 3:7], after[:, 3:7])])
    assert markers[:, 7:] == approx(moved / 2e-6, abs=1e-8)
    assert jacobians(model, markers) @ [*velocities, *markers[1, 7:]] == approx(markers[:, 7:])


@pytest.mark.parametrize("filling", [{"density": 10}, {"mass": 60}])
def test_a_shape_gives_the_mass_properties_and_the_marker(filling):
    body = {"shape": BOX | {"position": [1, 0, 0]}, "position": [0, 0, 5], **filling}
    model = model_of(bodies={"a": body | {"rpy": [0, 0, np.pi / 2]}})
    assert model.bodies[0].mass == approx(60)
    assert model.bodies[0].inertia == approx(np.diag([13, 10, 5]) * 5)
    assert model.bodies[0].shapes_in_marker()[0].position == approx([0, 0, 0])
    assert forward_kinematics(model)[0, :3] == approx([0, 1, 5])


def test_a_body_without_mass_has_its_marker_at_its_origin():
    body = {"shape": BOX | {"position": [1, 0, 0]}, "position": [0, 0, 5], "kinematic": True}
    assert forward_kinematics(model_of(bodies={"a": body}))[0, :3] == approx([0, 0, 5])


@pytest.mark.parametrize(
    ("body", "joints", "message"),
    [
        ({"density": 1, "mass": 1, "shape": BOX}, {}, "bodies.a: give either density"),
        ({"mass": 1}, {}, "bodies.a.mass: there is no shape.* Give mass, inertia"),
        ({"inertia": [1, 1, 1]}, {}, "bodies.a: it has no mass"),
        ({"mass": 1, "shape": BOX, "center_of_mass": [1, 0, 0]}, {}, "it has no inertia"),
        ({"fixed": True, "kinematic": True}, {}, "Choose one"),
        ({"fixed": True, "velocity": [1, 0, 0]}, {}, "Make it kinematic"),
        ({"position": [1, 0, 0]}, {"j": HINGE}, 'bodies.a.position: the joint "j" places'),
        ({}, {"j": HINGE | {"parent": "aa"}}, 'joints.j.parent: .* Did you mean "a"'),
        ({}, {"j": HINGE | {"parent": "a"}}, "joints.j: .* ring"),
        ({}, {"j": HINGE | {"lower": 1, "upper": 2}}, "joints.j.position: .* beyond its stops"),
        ({}, {"j": HINGE | {"lower": 1, "upper": -1}}, "lies above upper"),
        ({}, {"j": HINGE | {"bearing_friction": 0.1}}, "needs a bearing_radius"),
    ],
)
def test_a_bad_model_is_refused_at_its_key(body, joints, message):
    with pytest.raises(cosim.InputError, match=message):
        model_of(bodies={"a": body}, joints=joints)
