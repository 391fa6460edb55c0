"""Parts of space that say which points they hold. `markers` has a row for each coupled body."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from cosim import CoupledBody, InputError, did_you_mean
from cosim.geometry import (
    ORIENTATION,
    POSITION,
    Shape,
    mass_properties,
    points_in_world,
    rotation_matrix,
)
from cosim_bulk.geometry.walls import outline
from cosim_bulk.scene import Floats

Mask = NDArray[np.bool_]
_POINTS_ALONG = 31  # that are tried on the part of a segment within a region's bounding box


def body_row(name: str, coupled: Sequence[CoupledBody], key: str) -> int:
    names = [body.name for body in coupled]
    if name not in names:
        raise InputError(
            f'"{name}" is not coupled to this solver. {did_you_mean(name, names)}', key
        )
    return names.index(name)


class Region:
    """The inside of a shape that is fixed, or given in the frame of the marker in `row`."""

    def __init__(self, shape: Shape, row: int | None = None) -> None:
        self.shape = shape
        self.row = row

    @cached_property
    def volume(self) -> float | None:
        """None for a plane or an open mesh."""
        try:
            return mass_properties([self.shape]).volume
        except InputError:
            return None

    @cached_property
    def bounds(self) -> tuple[Floats, Floats]:
        """In the shape's own frame."""
        if self.shape.type == "mesh":
            return self.shape.vertices.min(axis=0), self.shape.vertices.max(axis=0)
        return np.divide(self.shape.size, -2), np.divide(self.shape.size, 2)

    def placed(self, markers: Floats) -> Shape:
        if self.row is None:
            return self.shape
        return self.shape.placed(markers[self.row, POSITION], markers[self.row, ORIENTATION])

    def seen(self, points: Floats, markers: Floats) -> Floats:
        """In the shape's own frame."""
        shape = self.placed(markers)
        return _along(rotation_matrix(shape.orientation).T, points - shape.position).T

    def holds(self, points: Floats, markers: Floats) -> Mask:
        return self._holds_own(self.seen(points, markers))

    def is_met(self, starts: Floats, ends: Floats) -> Mask:
        """Whether each segment, given in the shape's own frame, reaches into it."""
        met = self._holds_own(ends)
        if self.shape.type == "plane":
            return met
        lower, upper = self.bounds
        rest = ~met
        for start, end, low, high in zip(starts.T, ends.T, lower, upper, strict=True):
            rest &= (np.maximum(start, end) >= low) & (np.minimum(start, end) <= high)
        if rest.any():
            start, way = starts[rest], ends[rest] - starts[rest]
            shares = (np.array(self.bounds)[:, None] - start) / np.where(way, way, 1e-300)
            enters = shares.min(axis=0).max(axis=1).clip(0, 1)
            leaves = shares.max(axis=0).min(axis=1).clip(0, 1)
            along = np.linspace(enters, leaves, _POINTS_ALONG + 2)[1:-1, :, None]
            points = (start + along * way).reshape(-1, 3)
            met[rest] = self._holds_own(points).reshape(_POINTS_ALONG, -1).any(axis=0)
        return met

    def _holds_own(self, own: Floats) -> Mask:
        shape = self.shape
        if shape.type == "plane":
            return np.asarray(own[:, 2] < 0)
        held = in_box(own, *self.bounds)
        if shape.type in ("sphere", "cylinder"):
            across = own[held, : 3 if shape.type == "sphere" else 2]
            held[held] = np.vecdot(across, across) <= (shape.size[0] / 2) ** 2
        elif shape.type == "mesh" and held.any() and self.volume:
            from cosim_bulk.geometry.inside_mesh import inside_mesh

            held[held] = inside_mesh(shape.vertices[shape.triangles], own[held])
        elif shape.type == "mesh" and held.any():
            held[held] = _in_hull(own[held], shape.vertices)
        return held

    def around(self, count: int, random: np.random.Generator, markers: Floats) -> Floats:
        """Points in the world, spread evenly over the region's bounding box."""
        shape = self.placed(markers)
        own = random.uniform(*self.bounds, (count, 3))
        return np.asarray(own @ rotation_matrix(shape.orientation).T + shape.position)


def make_region(shape: Shape, body: str | None, coupled: Sequence[CoupledBody], key: str) -> Region:
    """`shape` is in the frame of the body, whose origin is known once the solver is checked."""
    if shape.type == "mesh" and _is_flat(shape.vertices):
        raise InputError("the mesh is flat, so it holds nothing.", f"{key}.shape")
    if body is None:
        return Region(shape)
    row = body_row(body, coupled, f"{key}.body")
    return Region(shape.placed(coupled[row].origin_in_marker), row)


class Hold:
    """What bodies hold between them: their joint convex hull, swept along `heap`.

    One hull for all takes in the gap between a grab's lips, which a region on each shell misses.
    """

    def __init__(
        self, names: Sequence[str], coupled: Sequence[CoupledBody], heap: Floats, key: str
    ) -> None:
        self._heap = heap
        self._corners: dict[int, Floats] = {}
        for name in names:
            row = body_row(name, coupled, key)
            points = outline(coupled[row].shapes)
            if not len(points):
                raise InputError(f"{name} has no bounded shape, so it holds nothing.", key)
            self._corners[row] = _hull_corners(points)
        if len(names) == 1 and _is_flat(points) and not heap.any():
            raise InputError(f"{name} is flat, so it holds nothing. Give the probe a heap.", key)

    def holds(self, points: Floats, markers: Floats) -> Mask:
        corners = np.concatenate([points_in_world(markers[r], c) for r, c in self._corners.items()])
        corners = np.concatenate([corners, corners + self._heap])
        held = in_box(points, corners.min(axis=0), corners.max(axis=0))
        if held.any():
            held[held] = _in_hull(points[held], corners)
        return held


def _along(directions: Floats, points: Floats) -> Floats:
    """(direction, point). A matrix product would wake BLAS's threads, which spin on the cores
    that the engine needs."""
    return np.asarray(np.einsum("dk,kp->dp", directions, np.ascontiguousarray(points.T)))


def in_box(points: Floats, lower: Floats, upper: Floats) -> Mask:
    held = np.ones(len(points), bool)
    for coordinate, low, high in zip(points.T, lower, upper, strict=True):
        held &= (coordinate >= low) & (coordinate <= high)
    return held


def _is_flat(points: Floats) -> bool:
    return bool(np.linalg.matrix_rank(points - points[0], rtol=1e-9) < 3)


def _hull_corners(points: Floats) -> Floats:
    from scipy.spatial import ConvexHull

    return points if _is_flat(points) else np.asarray(points[ConvexHull(points).vertices])


def _in_hull(points: Floats, corners: Floats) -> Mask:
    from scipy.spatial import ConvexHull

    if _is_flat(corners):
        return np.zeros(len(points), bool)
    faces = ConvexHull(corners).equations
    held = np.ones(len(points), bool)
    for start in range(0, len(faces), 16):  # in blocks, which bounds the memory
        block = faces[start : start + 16]
        held[held] = (_along(block[:, :3], points[held]) <= -block[:, 3:]).all(axis=0)
    return held
