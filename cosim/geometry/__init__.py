"""Markers and wrenches; shapes and mesh files."""

from cosim.geometry.markers import (
    ANGULAR_VELOCITY,
    FORCE,
    ORIENTATION,
    POSITION,
    TORQUE,
    VELOCITY,
    Floats,
    make_marker,
    marker_after,
    points_in_world,
    quaternion_from_rotation_vector,
    quaternion_product,
    rotation_between,
    rotation_matrix,
    wrench_about_marker,
)
from cosim.geometry.shapes import Shape

__all__ = [
    "ANGULAR_VELOCITY",
    "FORCE",
    "ORIENTATION",
    "POSITION",
    "TORQUE",
    "VELOCITY",
    "Floats",
    "Shape",
    "make_marker",
    "marker_after",
    "points_in_world",
    "quaternion_from_rotation_vector",
    "quaternion_product",
    "rotation_between",
    "rotation_matrix",
    "wrench_about_marker",
]
