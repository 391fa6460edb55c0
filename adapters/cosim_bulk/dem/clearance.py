"""How much room a sphere has among a scene's walls and particles, whatever the engine."""

import numpy as np

from cosim_bulk.dem import motion, sites
from cosim_bulk.dem.elements import rotation_matrix
from cosim_bulk.dem.memory import Memory
from cosim_bulk.scene import Box, Cylinder, Floats, Integers, Particles, Plane, Scene, Sphere


class Clearance:
    """A gap is negative for an overlap. One wider than the sphere's radius may read infinite."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._memory = Memory(scene, threads=1)

    def to_walls(
        self, position: Floats, radius: Floats, markers: Floats
    ) -> tuple[Floats, Integers]:
        """Each sphere's gap to its nearest wall, and that wall or -1. Behind a plane is solid."""
        radius = np.broadcast_to(radius, len(position))
        self._place(markers)
        points = self._memory.make("points", len(position))
        points["position"], points["distance"], points["index"] = position, 2 * radius, -1
        sites.probe_walls.call(self._memory.block.ctypes.data, len(points), 0)
        nearest = points["index"].copy()
        gap = np.where(nearest >= 0, points["distance"] - radius, np.inf)
        for index, wall in enumerate(self._scene.walls):
            for plane in (shape for shape in wall.shapes if isinstance(shape, Plane)):
                normal = np.divide(plane.normal, np.linalg.norm(plane.normal))
                height = (self._in_frame(index, position) - plane.point) @ normal
                behind = height - radius < np.minimum(gap, 0)
                gap[behind], nearest[behind] = (height - radius)[behind], index
        return gap, nearest

    def inside_walls(self, position: Floats, markers: Floats) -> Integers:
        """The wall in whose sphere, box or cylinder each point lies, or -1."""
        self._place(markers)
        walls = np.full(len(position), -1, dtype=np.int64)
        for index, wall in enumerate(self._scene.walls):
            for shape in wall.shapes:
                if isinstance(shape, Sphere | Box | Cylinder):
                    walls[_inside(shape, self._in_frame(index, position) - shape.center)] = index
        return walls

    def to_particles(self, position: Floats, radius: Floats, particles: Particles) -> Floats:
        """Each sphere's gap to the nearest of `particles`, across periodic sides too."""
        from scipy.spatial import cKDTree  # slow to import, and few runs need it

        radius = np.broadcast_to(radius, len(position))
        gap = np.full(len(position), np.inf)
        if not len(position):
            return gap
        periodic, lower = np.array(self._scene.periodic), np.array(self._scene.lower)
        span = np.where(periodic, np.subtract(self._scene.upper, lower), 0.0)

        def tree(points: Floats) -> cKDTree:
            points = np.array(points, dtype=np.float64)
            # Twice, because a tiny negative number wraps to the span itself.
            inside = (points[:, periodic] - lower[periodic]) % span[periodic] % span[periodic]
            points[:, periodic] = inside
            return cKDTree(points, boxsize=span if periodic.any() else None)

        spheres = tree(position)
        octave = np.floor(np.log2(particles.radius))  # a few large ones must not widen every search
        for group in (particles[octave == size] for size in np.unique(octave)):
            reach = 2 * radius.max() + group.radius.max()
            near = spheres.sparse_distance_matrix(
                tree(group.position), reach, output_type="ndarray"
            )
            np.minimum.at(gap, near["i"], near["v"] - radius[near["i"]] - group.radius[near["j"]])
        return gap

    def _place(self, markers: Floats) -> None:
        self._memory.set_markers(markers)
        motion.place_walls.call(self._memory.block.ctypes.data, 0, 0)

    def _in_frame(self, wall: int, position: Floats) -> Floats:
        pose = self._memory["walls"]["pose"][wall]
        local: Floats = (position - pose["origin"]) @ np.column_stack([pose[a] for a in "xyz"])
        return local


def _inside(shape: Sphere | Box | Cylinder, offset: Floats) -> Integers:
    if isinstance(shape, Sphere):
        return np.flatnonzero(np.linalg.norm(offset, axis=1) < shape.radius)
    local = np.abs(offset @ rotation_matrix(shape.orientation))
    if isinstance(shape, Box):
        return np.flatnonzero((2 * local < shape.size).all(axis=1))
    within = np.hypot(local[:, 0], local[:, 1]) < shape.radius
    return np.flatnonzero(within & (2 * local[:, 2] < shape.length))
