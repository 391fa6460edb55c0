"""The joint angles that take the flange to a pose, or along a straight line."""

import math
from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray

from cosim.geometry import Floats, quaternion_from_rotation_vector, rotation_matrix
from cosim.model import Puma560
from cosim_control.val.errors import ValError
from cosim_control.val.locations import inverse

LOWER, UPPER, READY = np.degrees([Puma560.lower, Puma560.upper, Puma560.ready])
_SLACK = 1e-5  # degrees, since locations are printed to a millionth
_MOST_SPANS = 2000
_SPACING, _ANGLE_SPACING, _HALVINGS = 5.0, 2.0, 8
"""A line is solved every 5 mm, and more closely until no joint turns by over 2 degrees."""


def flange_at(angles: Floats) -> Floats:
    pose = Puma560.flange(np.radians(angles))
    pose[:3, 3] *= 1e3
    return pose


def within_limits(angles: Floats, where: str = "") -> Floats:
    for joint in np.flatnonzero(_beyond(angles)):
        raise ValError(
            f"{where}joint {joint + 1} would be at {angles[joint]:.1f} deg, beyond its range of "
            f"{LOWER[joint]:g} to {UPPER[joint]:g} deg",
            "joint_limit",
        )
    return angles


def angles_for(flange: Floats, present: Floats, asked: Mapping[str, bool]) -> Floats:
    """For a joint move. What is not `asked` of the configuration stays as it is, except that the
    wrist flips if it must."""
    kept = Puma560.configuration(np.radians(present))._asdict() | dict(asked)
    solutions = _both_wrists(flange, present, kept["righty"], kept["above"])
    if kept["flip"]:
        solutions.reverse()
    if "flip" in asked:
        del solutions[1]
    elif abs(present[4]) < _SLACK:
        solutions.sort(key=lambda angles: np.abs(angles - present).sum())
    try:
        return within_limits(min(solutions, key=lambda angles: _beyond(angles).any()))
    except ValError as error:
        for other in Puma560.configurations:
            angles = _both_wrists(flange, present, other.righty, other.above)[other.flip]
            if not _beyond(angles).any():
                error.text += f". It can be reached as {configuration_words(angles)}"
                break
        raise


def configuration_words(angles: Floats) -> str:
    righty, above, flip = Puma560.configuration(np.radians(angles))
    return (
        f"{'RIGHTY' if righty else 'LEFTY'} {'ABOVE' if above else 'BELOW'} {'NO' * (not flip)}FLIP"
    )


def nearest_angles(flange: Floats, near: Floats, posture: Floats, where: str = "") -> Floats:
    """Those that follow on from `near`, with the shoulder and the elbow as in `posture`."""
    righty, above, _ = Puma560.configuration(np.radians(posture))
    solutions = _both_wrists(flange, near, righty, above, where)
    turns = [(angles - near + 180) % 360 - 180 for angles in solutions]
    if abs(near[4]) < _SLACK:  # a straight wrist may turn either way
        turns = [turn for turn in turns if not _beyond(near + turn).any()] or turns
    return within_limits(near + min(turns, key=lambda turn: np.abs(turn).max()), where)


def straight_path(
    start: Floats, flange: Floats, tool: Floats
) -> tuple[Floats, Floats, float, float]:
    """The tool goes along a line and turns about one axis. Returns shares of the way, the angles
    at each, and the length and the turn of the whole."""
    _both_wrists(flange, start, False, False)
    pose_at, length, turn = _line(flange_at(start) @ tool, flange @ tool)
    count = max(1, math.ceil(length / _SPACING), math.ceil(turn / _ANGLE_SPACING))
    count, to_flange = min(count, _MOST_SPANS), inverse(tool)
    shares, path, ahead = [0.0], [start], np.linspace(1, 0, count, endpoint=False).tolist()
    while ahead:
        share = ahead[-1]
        where = f"{100 * share:.0f} % along the line, "
        is_finest = (share - shares[-1]) * count < 1.5 / 2**_HALVINGS
        try:
            angles = nearest_angles(pose_at(share) @ to_flange, path[-1], start, where)
            is_near = is_finest or np.abs(angles - path[-1]).max() <= _ANGLE_SPACING
        except ValError:
            if is_finest:
                raise
            is_near = False
        if is_near:
            shares.append(ahead.pop())
            path.append(angles)
        else:
            ahead.append((share + shares[-1]) / 2)
    return np.array(shares), np.array(path), length, turn


def turned(rotation_vector: Floats) -> Floats:
    return rotation_matrix(quaternion_from_rotation_vector(rotation_vector))


def _line(start: Floats, end: Floats) -> tuple[Callable[[float], Floats], float, float]:
    change, way = end[:3, :3] @ start[:3, :3].T, end[:3, 3] - start[:3, 3]
    axis = np.linalg.svd(change - np.eye(3))[2][-1]
    skew = change - change.T
    angle = math.atan2(axis @ (skew[2, 1], skew[0, 2], skew[1, 0]), np.trace(change) - 1)

    def pose_at(share: float) -> Floats:
        pose = start.copy()
        pose[:3, :3] = turned(share * angle * axis) @ start[:3, :3]
        pose[:3, 3] += share * way
        return pose

    return pose_at, float(np.linalg.norm(way)), abs(math.degrees(angle))


def _beyond(angles: Floats) -> NDArray[np.bool_]:
    return np.asarray((angles < LOWER - _SLACK) | (angles > UPPER + _SLACK))


def _both_wrists(
    flange: Floats, near: Floats, righty: bool, above: bool, where: str = ""
) -> list[Floats]:
    """NOFLIP, then FLIP."""
    pose = flange.copy()
    pose[:3, 3] /= 1e3
    solutions = []
    for flip in (False, True):
        angles = Puma560.inverse(pose, (righty, above, flip), np.radians(near))
        if angles is None:
            x, y, z = flange[:3, 3]
            raise ValError(
                f"{where}the flange would be at {x:.0f}, {y:.0f}, {z:.0f} mm, out of reach",
                "unreachable",
            )
        solutions.append(np.degrees(angles))
    return solutions
