"""A generated bed: what decides it, and getting it from the cache or by settling."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from cosim import InputError, Solver
from cosim.geometry import Shape, points_in_world
from cosim.units import format_quantity
from cosim_bulk import limits
from cosim_bulk.checks.crushing import refuse_soft_bed
from cosim_bulk.checks.initial_overlaps import cutting_tool, refuse_cutting, refuse_unfillable
from cosim_bulk.checks.monitors import place_text
from cosim_bulk.engines.registry import ENGINES, DemEngine
from cosim_bulk.geometry.bed_box import check_box, corners_of, surface_height, surface_of
from cosim_bulk.geometry.container import container_of, inside_of, judge_bed
from cosim_bulk.geometry.regions import Region, body_row
from cosim_bulk.geometry.walls import outline, points_on
from cosim_bulk.history import History
from cosim_bulk.keys import under
from cosim_bulk.materials.sizes import Sizes
from cosim_bulk.packing.pouring import pouring_scene, settled
from cosim_bulk.packing.settling import Recipe, Settled
from cosim_bulk.scene import Floats, Plane, Scene
from cosim_bulk.settings.particles import BedSettings


def _may_meet(shape: Shape, corners: Floats) -> bool:
    """Whether the shape's inside may reach into the box with these corners."""
    if shape.type == "plane":
        return bool(Region(shape).holds(corners, np.empty((0, 13))).any())
    own = outline([shape])
    apart = (own.min(axis=0) >= corners.max(axis=0)) | (own.max(axis=0) <= corners.min(axis=0))
    return not apart.any()


class Bed:
    def __init__(
        self,
        solver: Solver,
        name: str,
        settings: BedSettings,
        sizes: Sizes,
        material: int,
        shape: int,
    ) -> None:
        self.name, self.sizes, self.material, self.shape = name, sizes, material, shape
        self._solver = solver
        self._settings, self.surcharge = settings, settings.surcharge
        self._lower, self._upper = corners_of(settings)
        self._rows = [body_row(body, solver.coupled, "around") for body in settings.around]
        with under("shape"):
            self._within = settings.shape.to_shape(solver.note) if settings.shape else None
        self._container = None
        if wall := container_of(solver.settings, solver.context.model):
            self._container = inside_of(wall, settings)
            if remark := judge_bed(settings, self._within, wall):
                solver.note(f"particles.{name}: {remark}")
        gravity = solver.context.gravity
        if -gravity[2] <= math.hypot(*gravity[:2]):
            raise InputError(
                "a bed settles under gravity along -z. Set run.gravity, or use insert."
            )
        self.corners = np.array(
            list(itertools.product(*zip(self._lower, self._upper, strict=True)))
        )

    @property
    def most_grains(self) -> int:
        return math.ceil(float(0.6 * np.ptp(self.corners, axis=0).prod() / self.sizes.mean_volume))

    def holds(self, points: Floats) -> NDArray[np.bool_]:
        """Whether points lie in its box and under its surface."""
        lower, upper = self._lower, self._upper
        top = surface_height(surface_of(self._settings), lower, upper, points[:, :2])
        held = ((points >= lower) & (points <= upper)).all(axis=1) & (points[:, 2] <= top)
        for shape in filter(None, (self._within, self._container)):
            held &= Region(shape).holds(points, np.empty((0, 13)))
        return np.asarray(held)

    def check_size(self, reach: float) -> None:
        """`reach` is that of its grains' shape."""
        check_box(self._settings, self.sizes.scaled(reach), self._solver.settings.domain)
        if self.most_grains > limits.MOST_GRAINS:
            raise InputError(
                f"it would take about {self.most_grains:.2g} grains. Check the units, or simulate "
                'fewer and larger ones: set coarse_graining to "auto", or to a larger factor.'
            )

    def check(self, scene: Scene, largest: float) -> None:
        """`largest` is the radius of the scene's largest grain."""
        with under(f"particles.{self.name}.bed"):
            refuse_unfillable(scene, self.corners, largest)
            if self._within and not _may_meet(self._within, self.corners):
                raise InputError(
                    "it lies clear of the bed's box, so no grain fits. Check its place.", "shape"
                )
        width, length, depth = np.subtract(self._upper, self._lower).tolist()
        # In a narrow bed the walls bear what lies higher.
        depth = min(depth, 2 * max(width, length))
        refuse_soft_bed(scene, self.material, depth, self._settings.surcharge)

    def check_tools(self, scene: Scene) -> None:
        """Refuse those so deep in the bed that it need not settle to tell, and doubt the near."""
        shapes = [shape for wall in scene.fixed_walls for shape in wall.shapes]
        planes = [shape for shape in shapes if isinstance(shape, Plane)]
        is_full = not (self._rows or self._within or len(planes) < len(shapes))
        lower, upper, grain = self._lower, self._upper, 2 * self.sizes.radius_range[1]
        grain *= scene.clumps[self.shape].reach
        for row, body in enumerate(self._solver.coupled):
            if row in self._rows or body.start is None or not len(own := points_on(body.shapes)):
                continue
            points = points_in_world(body.start, own)
            top = surface_height(surface_of(self._settings), lower, upper, points[:, :2])
            # Grains stay whose centres lie under the surface, so they stand out of it.
            above = points[:, 2] - np.minimum(top, upper[2])
            room = [*(points - lower).T, *(upper - points).T[:2]]
            room += [(points - plane.point) @ plane.normal for plane in planes]
            inside = np.min(room, axis=0)
            if is_full and np.ptp(own, axis=0).max() >= grain:
                for point in points[np.minimum(inside, -above) > grain][:1]:
                    raise cutting_tool(body, f"particles.{self.name}, at {place_text(point)}")
            for point in points[(inside > 0) & (above < grain / 2)][:1]:
                self._solver.note(
                    f"{body.name} may touch particles.{self.name}, at {place_text(point)}. If it "
                    "does once the bed has settled, the run is refused. Start it clear of the bed."
                )

    def settled(
        self, scene: Scene, shapes: Sequence[Sequence[Shape]], markers: Floats, number: int
    ) -> Settled:
        """At rest. `shapes` are those of each wall; `number` tells a solver's beds apart."""
        fixed = len(scene.walls) - len(markers)
        chosen = [*range(fixed), *(fixed + row for row in self._rows)]
        solver, recipe = self._solver, self._recipe(scene, chosen, shapes, markers, number)
        with under(f"particles.{self.name}.bed"):
            poured, cached = settled(solver, recipe, scene.threads)
        speed = poured.speed
        if speed > 2 * recipe.calm_speed:
            solver.warn(
                "bed_not_at_rest",
                f"The bed {self.name} did not come to rest: its grains still moved at "
                f"{speed:.2g} m/s. Give them more rolling friction, or a gentler slope.",
                subject=self.name,
            )
        bed = poured.particles
        bed.material[:], bed.shape[:] = self.material, self.shape
        solver.note(
            f"particles.{self.name}: {len(bed):,} grains, "
            f"{format_quantity(scene.mass(bed).sum(), 'kg', 4)}, "
            f"{'from the cache' if cached else 'newly settled'}."
        )
        self._refuse_strangers(replace(scene, particles=bed), markers)
        return Settled(bed, poured.history.on_walls(chosen))

    def _refuse_strangers(self, scene: Scene, markers: Floats) -> None:
        """A body that the bed did not settle against must not touch it: the least overlap kicks."""
        rows = [row for row in range(len(markers)) if row not in self._rows]
        strangers = replace(
            scene, history=History(), walls=tuple(scene.moving_walls[row] for row in rows)
        )
        refuse_cutting(strangers, markers[rows], [self._solver.coupled[row] for row in rows], 0.0)

    def _recipe(
        self,
        scene: Scene,
        chosen: Sequence[int],
        shapes: Sequence[Sequence[Shape]],
        markers: Floats,
        number: int,
    ) -> Recipe:
        settings = self._settings
        ends = (scene.lower, scene.upper, self._lower, self._upper)
        x, y = (
            scene.periodic[axis] and np.allclose(*np.reshape([e[axis] for e in ends], (2, 2)))
            for axis in range(2)
        )
        box = replace(
            pouring_scene(scene, self.material, self.shape, [scene.walls[n] for n in chosen]),
            lower=(scene.lower[0] if x else -np.inf, scene.lower[1] if y else -np.inf, -np.inf),
            upper=(scene.upper[0] if x else np.inf, scene.upper[1] if y else np.inf, np.inf),
            periodic=(x, y, False),
        )
        held = markers[self._rows]
        held[:, 7:] = 0.0
        seed = self._solver.context.seed if settings.seed is None else settings.seed
        kind = ENGINES[engine := self._solver.settings.engine]
        is_large = issubclass(kind, DemEngine) and self.most_grains >= kind.settles_from
        return Recipe(
            box,
            tuple(tuple(shapes[n]) for n in chosen),
            held,
            self._lower,
            self._upper,
            self.sizes,
            surface_of(settings),
            self._within,
            (seed % 2**64, number),
            settings.surcharge,
            engine if is_large else None,
            self._container,
            scene.coarse_factor,
        )
