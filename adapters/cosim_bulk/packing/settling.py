"""Pouring a bed into its box and letting it come to rest."""

import math
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace

import numpy as np

from cosim import InputError
from cosim.geometry import Shape
from cosim_bulk.engines.base import SettlingEngine
from cosim_bulk.engines.dem import Clearance, Dem
from cosim_bulk.engines.registry import ENGINES, DemEngine
from cosim_bulk.engines.time_step import time_scales
from cosim_bulk.geometry.bed_box import Surface, surface_height
from cosim_bulk.geometry.regions import Mask, Region
from cosim_bulk.history import History
from cosim_bulk.materials.sizes import Sizes
from cosim_bulk.packing import consolidating
from cosim_bulk.packing.lid import Lid
from cosim_bulk.packing.placing import Placer, at_random
from cosim_bulk.scene import Contact, Floats, Particles, Plane, Scene, Vector, Wall

Progress = Callable[[str, float | None], None]

_LOOSE_PACKING = 0.3  # of the cloud that is dropped; random placement jams at 0.38
_DENSE_PACKING = 0.58  # a guess at the settled bed's, which is topped up if that falls short
_MOST_POURS = 5
_CALM = 0.03  # a root-mean-square speed, over sqrt(g d), from which a bed can be quenched
_LONGEST_FALL = 20  # diameters. Grains are stopped after it, or a deeper bed would pack denser.
_LIGHTEST = 4.0  # gravity over that in a pour. A lighter one takes longer, and packs much the same.
_BALANCED, _ROUGHLY_BALANCED = 2e-4, 0.01  # the acceleration that is left, over gravity
_STEPS_PER_LOOK = 100


@dataclass(frozen=True)
class Recipe:
    """Everything that decides a bed, and nothing else."""

    scene: Scene
    """With no particles, with the grains' material first and their shape last."""
    shapes: tuple[tuple[Shape, ...], ...]
    """Of each wall."""
    markers: Floats
    lower: Vector
    upper: Vector
    sizes: Sizes
    surface: Surface
    within: Shape | None
    seed: tuple[int, int]
    surcharge: float = 0.0
    engine: str | None = None
    """What it settles on, if not on the built-in engine."""
    container: Shape | None = None
    """A second shape that it lies within."""
    coarse_graining: float = 1.0

    @property
    def calm_speed(self) -> float:
        return _CALM * math.sqrt(-self.scene.gravity[2] * self.sizes.median_diameter)


@dataclass(frozen=True)
class Settled:
    particles: Particles
    history: History
    speed: float = 0.0
    """The root mean square that it had left."""

    def only(self, rows: Mask) -> "Settled":
        kept = self.particles[rows]
        return Settled(kept, self.history.renumbered(kept.id, kept.id), self.speed)


def settle(recipe: Recipe, threads: int = 1, progress: Progress = lambda *_: None) -> Settled:
    """A bed at rest, numbered from 0, with its contacts among itself and on the recipe's walls.

    It is overfilled, cut down to its surface and left to rest again, since how densely grains
    pack is not known beforehand. Until then no contact is plastic, or the grains would remember
    their fall, and not their weight.
    """
    bed = _Settling(recipe, threads, progress).run()
    particles, walls = bed.particles, len(recipe.scene.walls)
    ids = np.arange(len(particles))
    history = bed.history.renumbered(particles.id, ids).on_walls([*range(walls), *[-1] * 6])
    at_rest = np.zeros_like(particles.velocity)
    return Settled(replace(particles, id=ids, velocity=at_rest, spin=at_rest), history, bed.speed)


def usual_step(scene: Scene, smallest: float, speed: float = 0.0) -> float:
    """For grains of the scene's first material and last shape."""
    scales = time_scales(scene, {0: smallest * scene.clumps[-1].step_share}, speed)
    return min(scale.usual_step for scale in scales)


class _Settling:
    def __init__(self, recipe: Recipe, threads: int, progress: Progress) -> None:
        self._recipe = recipe
        self._progress = progress
        self._random = np.random.default_rng(recipe.seed)
        self._lower, self._upper = np.array(recipe.lower), np.array(recipe.upper)
        self._gravity = -recipe.scene.gravity[2]
        self._diameter = recipe.sizes.median_diameter
        self._scene = replace(self._boxed(recipe.scene), threads=threads)
        elastic = {pair: replace(c, plasticity=0.0) for pair, c in self._scene.contacts.items()}
        self._elastic = replace(self._scene, contacts=elastic)
        # Coarse grains would land harder than the real ones, and so pack more densely.
        light = self._gravity / min(recipe.coarse_graining, _LIGHTEST)
        self._pouring = replace(self._elastic, gravity=(0.0, 0.0, -light))
        self._placer = Placer(recipe.scene, recipe.shapes)
        samples = self._random.uniform(self._lower, self._upper, (20_000, 3))
        for shape in filter(None, (recipe.within, recipe.container)):
            samples = samples[Region(shape).holds(samples, recipe.markers)]
        self._obstacles = self._placer.obstacles(samples, recipe.markers)
        self._done = 0.0

    def run(self) -> Settled:
        recipe, top = self._recipe, self._recipe.upper[2]
        bed = self._filled(Settled(Particles.none(), History()), top)
        if not recipe.surcharge or not len(bed.particles):
            bed = self._rest(self._elastic, self._trimmed(bed), top, 0.95)
            return self._quenched(self._scene, bed, _BALANCED, 1.0)
        goal = top
        for _ in range(_MOST_POURS):
            pressed = self._pressed(self._rest(self._elastic, bed, top, 0.8))
            if (level := self._level(pressed.particles)) >= top - self._diameter / 4:
                break
            goal += (top - level) * (goal - recipe.lower[2]) / (level - recipe.lower[2])
            bed = self._filled(bed, goal)
        bed = self._rest(self._scene, self._trimmed(pressed), top, 0.95)
        return self._quenched(self._scene, bed, _BALANCED, 1.0)

    def _boxed(self, scene: Scene) -> Scene:
        """The box stands back from the bed, and farther where a real wall is to bear it. Its
        material is the last but one, and a lid's the last. Sticky grains slide on both."""
        own = scene.contacts[0, 0]
        smooth = Contact(own.restitution, friction=0.0)
        box, lid = len(scene.materials), len(scene.materials) + 1
        clearance, walls = Clearance(scene), []
        smallest, largest = self._recipe.sizes.radius_range
        for axis, sign in [(2, 1), (0, 1), (0, -1), (1, 1), (1, -1)]:
            if scene.periodic[axis]:
                continue
            face = np.random.default_rng(0).uniform(self._lower, self._upper, (100, 3))
            face[:, axis] = (self._lower if sign > 0 else self._upper)[axis]
            near = np.abs(clearance.distance(face, self._recipe.markers, smallest)) < 0.1 * smallest
            slack = 0.6 * largest if near.mean() > 0.9 else 0.1 * smallest
            inward = sign * np.eye(3)[axis]
            plane = Plane(tuple(face[0] - slack * inward), tuple(inward))
            walls.append(Wall("the bed's box", (plane,), material=0 if axis == 2 else box))
        return replace(
            scene,
            materials=(*scene.materials, *[scene.materials[0]] * 2),
            contacts={
                **scene.contacts,
                (0, box): own if scene.cohesion == "none" else smooth,
                (0, lid): smooth,
            },
            walls=(*scene.walls, *walls),
        )

    def _filled(self, bed: Settled, top: float) -> Settled:
        level = self._level(bed.particles) if len(bed.particles) else self._lower[2]
        for _ in range(_MOST_POURS):
            if level >= top + self._diameter / 4:
                break
            cloud = self._cloud(level, top, bed.particles)
            if not len(cloud):
                break
            cloud = replace(cloud, id=np.arange(len(cloud)) + bed.particles.id.max(initial=-1) + 1)
            poured = Settled(Particles.joined([bed.particles, cloud]), bed.history)
            bed = self._rest(self._pouring, poured, level, 0.7)
            if self._recipe.coarse_graining > 1:  # it takes its full weight without ringing
                bed = self._quenched(self._elastic, bed, _ROUGHLY_BALANCED, 0.7)
            level = self._level(bed.particles)
        return bed

    def _trimmed(self, bed: Settled) -> Settled:
        recipe, position = self._recipe, bed.particles.position
        height = surface_height(recipe.surface, recipe.lower, recipe.upper, position[:, :2])
        if not (under := position[:, 2] <= height).any():
            raise InputError(
                "no grain fits in it. Check that it lies on the open side of the walls."
            )
        return bed.only(under)

    def _cloud(self, level: float, top: float, bed: Particles) -> Particles:
        """Loose grains above `level`, enough to raise it a little past the top."""
        recipe, sizes = self._recipe, self._recipe.sizes
        height = (top - level + self._diameter) * _DENSE_PACKING / _LOOSE_PACKING
        walled = np.logical_not([*recipe.scene.periodic[:2], False])
        span = np.array([*(self._upper - self._lower)[:2], height])
        room = np.prod(span - walled * self._diameter / 2)
        radius = sizes.draw(math.ceil(_LOOSE_PACKING * room / sizes.mean_volume), self._random)
        corner = np.array([*self._lower[:2], level])

        shape = len(recipe.scene.clumps) - 1

        def propose(radius: Floats) -> Particles:
            share = self._random.random((len(radius), 3))
            reach = radius[:, None] * recipe.scene.clumps[shape].reach
            inset = reach * (walled | [False, False, True])
            centre = corner + inset + share * (span - 2 * reach * walled)
            return at_random(centre, radius, shape, self._random)

        self._progress("placing grains", None)
        cloud = self._placer.scatter(radius, propose, bed)
        is_clear = self._placer.clear_of_walls(cloud, recipe.markers)
        return cloud[is_clear & self._is_open(cloud.position)]

    def _is_open(self, points: Floats) -> Mask:
        recipe, is_open = self._recipe, np.ones(len(points), bool)
        for obstacle in self._obstacles:
            is_open &= ~obstacle.holds(points, recipe.markers)
        for shape in filter(None, (recipe.within, recipe.container)):
            is_open &= Region(shape).holds(points, recipe.markers)
        return is_open

    def _level(self, bed: Particles) -> float:
        """The median, over patches two grains wide, of the highest centre."""
        patch = ((bed.position - self._lower)[:, :2] // (2 * self._diameter)).astype(int)
        _, patch = np.unique(patch, axis=0, return_inverse=True)
        highest = np.full(patch.max() + 1, -np.inf)
        np.maximum.at(highest, patch.ravel(), bed.position[:, 2])
        return float(np.median(highest))

    def _started(self, scene: Scene, bed: Settled, markers: Floats) -> closing[SettlingEngine]:
        if not self._done:
            self._progress("loading the particle engine (the first run compiles it)", None)
        at_rest = np.zeros_like(bed.particles.velocity)
        grains = replace(bed.particles, velocity=at_rest, spin=at_rest)
        scene = replace(scene, particles=grains, history=bed.history)
        if not self._recipe.engine:
            return closing(Dem(scene, markers))
        kind = ENGINES[self._recipe.engine]
        assert issubclass(kind, DemEngine)
        return closing(kind.start_settling(scene, markers))

    def _rest(self, scene: Scene, bed: Settled, level: float, done: float) -> Settled:
        """Run until the grains, which fall towards `level`, are calm."""
        grains, markers, gravity = bed.particles, self._recipe.markers, -scene.gravity[2]
        drop = max(grains.position[:, 2].max() - level, self._diameter)
        depth = self._upper[2] - self._lower[2]
        falls = math.ceil(
            drop * (1 - _LOOSE_PACKING / _DENSE_PACKING) / self._diameter / _LONGEST_FALL - 0.1
        )
        stride = math.sqrt(2 * _LONGEST_FALL * self._diameter / gravity)
        halts = [stride * n for n in range(1, falls)]
        fall = math.sqrt(2 * drop / gravity)
        speed = gravity * (stride if halts else fall)
        fall = max(fall, stride * len(halts))
        longest = fall + 10 * math.sqrt(2 * (drop + depth) / gravity)
        longest += 50 * math.sqrt(self._diameter / gravity)
        step = usual_step(scene, float(grains.radius.min()), speed)
        mass = scene.mass(grains).sum()
        time, calm_looks, start = 0.0, 0, min(self._done, done)
        with self._started(scene, bed, markers) as engine:
            # Three looks in a row, since a bed that rings is still at each end of its swing.
            while time < longest and (time < fall or calm_looks < 3):
                engine.advance(step, _STEPS_PER_LOOK, markers)
                time += step * _STEPS_PER_LOOK
                present = math.sqrt(2 * engine.statistics().kinetic_energy / mass)
                if halts and time >= halts[0]:
                    engine.halt()
                    del halts[0]
                calm_looks = calm_looks + 1 if present < self._recipe.calm_speed else 0
                self._tell(done - (done - start) * math.exp(-time / (0.03 * longest)))
            return _taken_from(
                engine, present, forgets_peaks=scene.contacts != self._scene.contacts
            )

    def _pressed(self, bed: Settled) -> Settled:
        recipe, grains = self._recipe, bed.particles
        scene = self._scene
        scene = replace(scene, walls=(*scene.walls, Lid.wall(len(scene.materials) - 1)))
        plan = self._random.uniform(self._lower, self._upper, (10_000, 3))
        plan[:, 2] = recipe.upper[2] - self._diameter / 2
        area = (self._upper - self._lower)[:2].prod() * max(self._is_open(plan).mean(), 0.01)
        top = float((grains.position[:, 2] + scene.reach(grains)).max())
        lid = Lid(scene, recipe.markers, top, area)
        step = usual_step(scene, float(grains.radius.min()))
        with self._started(scene, bed, lid.markers) as engine:
            consolidating.press(engine, lid, step, recipe.surcharge, lambda: self._tell(0.9))
            pressed = _taken_from(engine, 0.0)
        walls = [*range(len(self._scene.walls)), -1]
        return replace(pressed, history=pressed.history.on_walls(walls))

    def _quenched(self, scene: Scene, bed: Settled, balance: float, done: float) -> Settled:
        step, mass = usual_step(scene, bed.particles.radius.min()), scene.mass(bed.particles).sum()
        with self._started(scene, bed, self._recipe.markers) as engine:
            consolidating.quench(engine, step, self._recipe.markers, mass, balance * self._gravity)
            self._tell(done)
            return _taken_from(engine, bed.speed, scene.contacts != self._scene.contacts)

    def _tell(self, done: float) -> None:
        self._done = max(self._done, done)
        self._progress("settling", self._done)


def _taken_from(engine: SettlingEngine, speed: float, forgets_peaks: bool = False) -> Settled:
    escaped = [incident.id for incident in engine.incidents() if incident.kind == "crossed"]
    bed = Settled(engine.particles(), engine.history(), speed)
    for contacts in (bed.history.pairs, bed.history.at_walls) if forgets_peaks else ():
        contacts["first_history"] = contacts["second_history"] = 0.0
    return bed.only(~np.isin(bed.particles.id, escaped))
