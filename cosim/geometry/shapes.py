"""A shape as solvers exchange it and results store it."""

from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cosim.geometry.markers import Floats, quaternion_product, rotation_matrix

ShapeType = Literal["sphere", "box", "cylinder", "plane", "mesh"]


@dataclass(frozen=True, eq=False)
class Shape:
    """One shape, placed by `position` and `orientation` in its holder's frame, in metres.

    The holder is a body's marker, or the world for a fixed shape. In the shape's own frame a
    sphere, box or cylinder is centred and has the extents `size`; a cylinder's axis and a plane's
    normal are z; a mesh has `vertices` (n, 3) and `triangles` (m, 3).
    """

    type: ShapeType
    size: tuple[float, float, float] = (0.0, 0.0, 0.0)
    position: tuple[float, float, float] = (0.0, 0.0, 0.0)
    orientation: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 1.0)
    vertices: Floats = field(default_factory=lambda: np.empty((0, 3)))
    triangles: NDArray[np.int32] = field(default_factory=lambda: np.empty((0, 3), np.int32))

    def placed(self, position: ArrayLike, orientation: ArrayLike = (0, 0, 0, 1)) -> "Shape":
        """The same shape in another frame, in which its present holder has this pose."""
        moved = rotation_matrix(orientation) @ self.position + np.asarray(position, float)
        turned = quaternion_product(orientation, self.orientation)
        return replace(self, position=tuple(moved.tolist()), orientation=tuple(turned.tolist()))

    def vertices_in_holder(self) -> Floats:
        return np.asarray(self.vertices @ rotation_matrix(self.orientation).T + self.position)
