"""The blade workload: a curved blade of 960 triangles pushed through 50,000 pellets."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

import cosim
from cosim.geometry import VELOCITY, make_marker, marker_after
from cosim_bulk.engines.base import Engine
from cosim_bulk.engines.dem import Clearance, Dem
from cosim_bulk.packing import bed_cache
from cosim_bulk.scene import Contact, Floats, Material, Mesh, Particles, Plane, Scene, Wall
from cosim_bulk.solver import Bulk

COUNT = 50_000
LENGTH, WIDTH, DEPTH = 3.0, 2.0, 1.45
SPEED = 0.5
STEPS_IN_WINDOW = 10
_RUN_UP = 0.3  # s of pushing, so that the flow has developed when timing starts

SOLID = Material("pellets", density=4260, youngs_modulus=2.5e8, poisson_ratio=0.25)
CONTACT = Contact(restitution=0.6, friction=0.41, rolling_friction=0.145)
PELLETS: dict[str, Any] = {"diameter": 0.055, "spread": 0.2}
ONE_TO_FIVE: dict[str, Any] = {"sieve": {"sizes": [0.032, 0.16], "passing": [0, 1]}}


@dataclass(frozen=True)
class Workload:
    scene: Scene
    markers: Floats

    @property
    def step(self) -> float:
        radius = self.scene.particles.radius.min() * self.scene.clumps[-1].step_share
        return 0.2 * self.scene.materials[0].rayleigh_time(radius)


class Push:
    """An engine on its way through a workload."""

    def __init__(self, workload: Workload, engine: Engine) -> None:
        self.engine = engine
        self.drags: list[float] = []
        self._step, self._markers = workload.step, workload.markers
        self._count = len(workload.scene.particles)
        self._blade = [wall.moving for wall in workload.scene.walls].index(True)

    def rate(self, steps: int, clock: Callable[[], float] = time.perf_counter) -> float:
        """Go on by `steps`, and give the particle-steps a second."""
        count = min(steps, STEPS_IN_WINDOW)
        window, windows = self._step * count, steps // count
        shift = np.zeros_like(self._markers)
        shift[:, :3] = window * self._markers[:, VELOCITY]
        began = clock()
        for _ in range(windows):
            loads = self.engine.advance(self._step, count, self._markers)
            self.drags.append(-loads[self._blade, 0])
            self._markers = self._markers + shift
        return self._count * windows * count / (clock() - began)


def blade(along_arc: int = 20, across: int = 24) -> Mesh:
    """A third of a cylinder of radius 0.6 m and width 1 m, hollow towards +x."""
    angle, y = np.meshgrid(
        np.radians(np.linspace(130, 250, along_arc + 1)),
        np.linspace(0.5, 1.5, across + 1),
        indexing="ij",
    )
    points = np.stack([1.3 + 0.6 * np.cos(angle), y, 1.05 + 0.6 * np.sin(angle)], axis=-1)
    a, b, c, d = points[:-1, :-1], points[1:, :-1], points[1:, 1:], points[:-1, 1:]
    return Mesh(np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, 3))


def trough(length: float = LENGTH, width: float = WIDTH) -> tuple[Wall, ...]:
    origin, corner = (0.0, 0.0, 0.0), (length, width, 0.0)
    planes = {
        "floor": Plane(origin, (0, 0, 1)),
        "west": Plane(origin, (1, 0, 0)),
        "south": Plane(origin, (0, 1, 0)),
        "east": Plane(corner, (-1, 0, 0)),
        "north": Plane(corner, (0, -1, 0)),
    }
    return tuple(Wall(name, (plane,), material=0) for name, plane in planes.items())


def _settled(sizes: dict[str, Any]) -> Particles:
    solid = {key: getattr(SOLID, key) for key in ("density", "youngs_modulus", "poisson_ratio")}
    contact = {
        key: getattr(CONTACT, key) for key in ("restitution", "friction", "rolling_friction")
    }
    bed = {"x": [0, LENGTH], "y": [0, WIDTH], "depth": DEPTH}
    settings = {
        "materials": {"pellets": solid},
        "contacts": {"pellets": {"pellets": contact}},
        "particles": {"pellets": {"material": "pellets", "bed": bed, **sizes}},
    }
    solver = Bulk(Bulk.Settings.model_validate(settings), cosim.Context(window=1e-3))
    solver.declare(cosim.Ports())
    solver.check()
    return solver.starting_scene().particles


def _run_up(workload: Workload) -> Particles:
    """Set the blade into the settled bed and push it until the bed flows."""
    scene, bed = workload.scene, workload.scene.particles
    gap, wall = Clearance(scene).to_walls(bed.position, bed.radius, workload.markers)
    bed = bed[(gap >= 0) | (wall != len(scene.walls) - 1)]
    if len(bed) < COUNT:
        raise RuntimeError(f"the bed has only {len(bed)} particles: make it deeper")
    bed = bed[np.sort(np.argsort(bed.position[:, 2])[:COUNT])]
    engine = Dem(replace(scene, particles=bed), workload.markers)
    steps = round(_RUN_UP / workload.step)
    engine.advance(_RUN_UP / steps, steps, workload.markers)
    return engine.particles()


def blade_workload(sizes: dict[str, Any] = PELLETS) -> Workload:
    """The first call settles a bed, which takes a minute or two. It is then kept in the cache."""
    walls = (*trough(), Wall("blade", (blade(),), material=0, moving=True))
    scene = Scene((SOLID,), {(0, 0): CONTACT}, walls=walls)
    marker = make_marker(velocity=(SPEED, 0, 0))
    entry = bed_cache.entry_for(("blade workload", SOLID, CONTACT, sizes, COUNT, SPEED, _RUN_UP))
    if not entry.exists():
        print("Settling a bed for the cache.", flush=True)
        before = marker_after(marker, -_RUN_UP)[None]
        flowing = _run_up(Workload(replace(scene, particles=_settled(sizes)), before))
        np.savez(entry, **vars(flowing))
    with np.load(entry) as state:
        particles = replace(Particles(**state), id=np.arange(COUNT))
    return Workload(replace(scene, particles=particles), marker[None])
