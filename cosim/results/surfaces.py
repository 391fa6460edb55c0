"""Triangles for recorded shapes and grids, as the viewer and the export to ParaView draw them."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cosim.geometry.markers import Floats, rotation_matrix
from cosim.geometry.shapes import Shape

_SIDES = 48  # within 0.25 % of the radius


class Surface(NamedTuple):
    vertices: Floats
    triangles: NDArray[np.int64]


class Box(NamedTuple):
    lower: Floats
    upper: Floats

    @classmethod
    def around(cls, points: Floats) -> "Box":
        """NaN, which is a hole in a grid, does not count."""
        columns = np.ascontiguousarray(points.T, float)  # several times faster to reduce
        return cls(
            np.fmin.reduce(columns, 1, initial=np.inf), np.fmax.reduce(columns, 1, initial=-np.inf)
        )

    def __or__(self, other: "Box") -> "Box":
        return Box(np.minimum(self.lower, other.lower), np.maximum(self.upper, other.upper))

    def __bool__(self) -> bool:
        return bool((self.lower <= self.upper).all())

    def grown(self, margin: float) -> "Box":
        return Box(self.lower - margin, self.upper + margin)

    @property
    def diagonal(self) -> float:
        return float(np.linalg.norm(self.upper - self.lower)) if self else 0.0

    @property
    def corners(self) -> Floats:
        return np.array(list(product(*zip(*self, strict=True)))) if self else np.empty((0, 3))


NOWHERE = Box.around(np.empty((0, 3)))


def joined(surfaces: Sequence[Surface]) -> Surface:
    starts = np.cumsum([0, *(len(surface.vertices) for surface in surfaces)])
    shifted = [surface.triangles + n for surface, n in zip(surfaces, starts, strict=False)]
    return Surface(
        np.concatenate([np.empty((0, 3)), *(surface.vertices for surface in surfaces)]),
        np.concatenate([np.empty((0, 3), np.int64), *shifted]),
    )


def surface_of(shapes: Sequence[Shape]) -> Surface:
    """All but the planes, in their holder's frame. Meshes come first and in order, so that row n
    of a "triangles" field belongs to triangle n.
    """
    bounded = sorted((s for s in shapes if s.type != "plane"), key=lambda s: s.type != "mesh")
    return joined([_bounded(shape) for shape in bounded])


def _bounded(shape: Shape) -> Surface:
    if shape.type == "mesh":
        return Surface(shape.vertices_in_holder(), shape.triangles.astype(np.int64))
    from trimesh import creation  # slow to import

    if shape.type == "box":
        unit = creation.box()
    elif shape.type == "cylinder":
        unit = creation.cylinder(0.5, 1.0, _SIDES)
    else:
        unit = creation.icosphere(3, 0.5)
    vertices = unit.vertices * shape.size @ rotation_matrix(shape.orientation).T + shape.position
    return Surface(np.asarray(vertices), np.asarray(unit.faces, np.int64))


def plane_patch(plane: Shape, within: Box, others: Sequence[Shape]) -> Surface:
    """The part of a plane that faces a box and lies in front of the other planes."""
    axes, origin = rotation_matrix(plane.orientation), np.array(plane.position)
    (left, bottom, _), (right, top, _) = Box.around((within.corners - origin) @ axes)
    flat = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
    outline = flat @ axes[:, :2].T + origin
    for other in others:
        normal = rotation_matrix(other.orientation)[:, 2]
        if abs(normal @ axes[:, 2]) < 1 - 1e-9:
            outline = _in_front(outline, (outline - other.position) @ normal)
    fan = [(0, n, n + 1) for n in range(1, len(outline) - 1)]
    return Surface(outline, np.array(fan, np.int64).reshape(-1, 3))


def _in_front(outline: Floats, heights: Floats) -> Floats:
    """A convex polygon, cut off where its corners' heights pass zero."""
    kept = []
    for n, (corner, height) in enumerate(zip(outline, heights, strict=True)):
        if height * heights[n - 1] < 0:
            kept.append(corner + (outline[n - 1] - corner) * height / (height - heights[n - 1]))
        if height >= 0:
            kept.append(corner)
    return np.array(kept).reshape(-1, 3)


def grid_columns(nodes: Floats) -> int:
    """How many nodes a line of a grid has: the first ones, which share their y."""
    others = np.flatnonzero(nodes[:, 1] != nodes[:1, 1])
    return int(others[0]) if len(others) else max(len(nodes), 1)


def grid_triangles(nodes: Floats, holes: NDArray[np.bool_]) -> NDArray[np.int64]:
    columns = grid_columns(nodes)
    index = np.arange(len(nodes) // columns * columns).reshape(-1, columns)
    a, b, c, d = index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]
    triangles = np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)
    return triangles[~holes[triangles].any(axis=1)]
