"""How much room a sphere has among a scene's walls, whatever the engine."""

import numpy as np

from cosim_bulk.engines.dem import flats, motion, wall_neighbours
from cosim_bulk.engines.dem.memory import Memory
from cosim_bulk.scene import Floats, Integers, Plane, Scene


class Clearance:
    """A gap is negative for an overlap. One wider than the sphere's radius may read infinite."""

    def __init__(self, scene: Scene) -> None:
        self._planes = [
            (index, shape.point, np.divide(shape.normal, np.linalg.norm(shape.normal)))
            for index, wall in enumerate(scene.walls)
            for shape in wall.shapes
            if isinstance(shape, Plane)
        ]
        self._memory = Memory(scene, threads=1)

    def to_walls(
        self, position: Floats, radius: Floats, markers: Floats
    ) -> tuple[Floats, Integers]:
        """Each sphere's gap to its nearest wall, and that wall or -1. Behind a plane is solid."""
        radius = np.broadcast_to(radius, len(position))
        self._place(markers)
        points = self._memory.make("points", len(position))
        points["position"], points["distance"], points["index"] = position, 2 * radius, -1
        wall_neighbours.probe_walls.call(self._memory.block.ctypes.data, len(points), 0)
        nearest = points["index"].copy()
        gap = np.where(nearest >= 0, points["distance"] - radius, np.inf)
        for index, point, normal in self._planes:
            pose = self._memory["walls"]["pose"][index]
            axes = np.column_stack([pose[axis] for axis in "xyz"])
            height = np.einsum("pk,k->p", position - (pose["origin"] + axes @ point), axes @ normal)
            if (behind := height - radius < np.minimum(gap, 0)).any():
                gap[behind], nearest[behind] = (height - radius)[behind], index
        return gap, nearest

    def distance(self, points: Floats, markers: Floats, most: float | Floats) -> Floats:
        """From each point to the nearest wall, up to `most`. Behind a plane it is negative."""
        half = np.broadcast_to(most, len(points)) / 2
        return np.asarray(np.minimum(self.to_walls(points, half, markers)[0] + half, most))

    def sharp_edges(self, diameter: float) -> list[Floats]:
        """Of each wall, in its own frame, as `flats.survey` gives them."""
        return flats.survey(self._memory, diameter)

    def _place(self, markers: Floats) -> None:
        self._memory.set_markers(markers)
        motion.place_walls.call(self._memory.block.ctypes.data, 0, 0)
