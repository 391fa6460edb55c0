import numpy as np
import pytest
from pytest import approx

from cosim.model import Puma560
from cosim_control.val.locations import components, transformation
from cosim_control.val.paths import flange_at

VECTORS = [
    ([0, -90, 90, 0, 0, 0], [-20.32, 149.09, 921.12, 90, -90, 0]),
    ([90, 0, 90, 0, 0, 0], [-149.09, 921.12, 20.32, 180, 0, 0]),
    ([30, -60, 150, 20, 40, 10], [518.6134, 485.8553, 360.2935, 136.0129, 37.1586, 35.4138]),
]


@pytest.mark.parametrize(("angles", "location"), VECTORS)
def test_the_reference_vectors(angles, location):
    assert components(flange_at(np.array(angles))) == approx(location, abs=5e-5)
    pose, angles = transformation(*location), np.radians(angles)
    pose[:3, 3] /= 1e3
    found = Puma560.inverse(pose, Puma560.configuration(angles), angles)
    assert found == approx(angles, abs=1e-5)


def test_o_a_t():
    assert transformation(0, 0, 0, 90, -90, 0) == approx(np.eye(4), abs=1e-15)
    rows = [[0.5732, 0.7392, 0.3536], [0.7392, -0.2803, -0.6124], [-0.3536, 0.6124, -0.7071]]
    assert transformation(0, 0, 0, 30, 45, 60)[:3, :3] == approx(np.array(rows), abs=5e-5)
    # At zero the hand points along -Y, and the axis from finger to finger lies along X.
    assert approx(np.array([[1, 0, 0], [0, -1, 0]])) == transformation(0, 0, 0, 0, 0, 0)[:3, 1:3].T
    assert components(transformation(1, 2, 3, 50, 90, 20)) == approx([1, 2, 3, 30, 90, 0])
    assert components(transformation(1, 2, 3, 50, -90, 20)) == approx([1, 2, 3, 70, -90, 0])
    for location in np.random.default_rng(0).uniform(-1, 1, (100, 6)) * [1, 1, 1, 180, 90, 180]:
        assert components(transformation(*location)) == approx(location, abs=1e-9)


def test_eight_different_solutions_reach_each_pose():
    for angles in np.random.default_rng(1).uniform(Puma560.lower, Puma560.upper, (60, 6)):
        pose = Puma560.flange(angles)
        solutions = {c: Puma560.inverse(pose, c, angles) for c in Puma560.configurations}
        assert len(solutions) == 8
        assert solutions[Puma560.configuration(angles)] == approx(angles, abs=1e-8)
        for configuration, solution in solutions.items():
            assert Puma560.configuration(solution) == configuration
            frames = Puma560.frames(solution)
            assert frames[6] == approx(pose, abs=1e-10)
            # The names mean what they say, in the plane of the arm.
            (reach, depth), elbow = ((np.linalg.inv(frames[1]) @ frames[n])[:2, 3] for n in (4, 2))
            assert configuration.righty == (reach < 0)
            assert configuration.above == (elbow[1] < depth * elbow[0] / reach)


def test_a_straight_wrist_keeps_joint_4():
    angles = np.radians([10, -50, 120, 70, 0, -30])
    near = np.radians([0, 0, 0, 25, 0, 0])
    found = Puma560.inverse(Puma560.flange(angles), Puma560.configuration(angles), near)
    assert np.degrees(found) == approx([10, -50, 120, 25, 0, 15], abs=1e-7)


@pytest.mark.parametrize("point", [(0.9, 0, 0.056), (0.1, 0, 0.5), (np.nan, 0, 0)])
def test_out_of_reach(point):
    pose = np.eye(4)
    pose[:3, 3] = point
    assert all(Puma560.inverse(pose, c) is None for c in Puma560.configurations)
