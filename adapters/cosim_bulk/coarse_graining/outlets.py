"""Refuses a coarse-graining factor at which bulk would not run through a gap as it really does."""

import math
from collections.abc import Generator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cosim import InputError, RunError
from cosim.units import format_quantity
from cosim_bulk.checks.monitors import place_text
from cosim_bulk.engines.base import Engine
from cosim_bulk.geometry.regions import in_box
from cosim_bulk.packing.beds import Bed
from cosim_bulk.scene import CoarseGraining, Floats, Particles, Plane, Scene

if TYPE_CHECKING:
    from cosim_bulk.coarse_graining.gaps import GapFinder, Gaps

# By Beverloo, a hole passes (width - 1.4 grains)^2.5. The coarse grains may pass 10 % less.
_EMPTY_RING, _KEPT_WIDTH = 1.4, 0.9 ** (1 / 2.5)
_SURE = 0.98  # a width is found a little differently at each factor
_JAMMING = 5  # simulated grains across a gap
_PACKED, _DRAINING = 4, 20  # simulated grains: round a point, and in the cone over a gap
_LOOK_EVERY = 2.5  # in units of sqrt(d / g)
_LOOKS_TO_LAST = 3  # lips pass through every width as they open
_POINTS_ON_FIXED, _POINTS_ON_TOOL = 2000, 40
_NO_MARKERS = np.empty((0, 13))


def rounded_down(factor: float) -> float:
    """To two digits, and no lower than 1."""
    digit = 10.0 ** (math.floor(math.log10(max(factor, 1.0))) - 1)
    return max(round(math.floor(factor / digit + 1e-9) * digit, 1), 1.0)


def largest_factor(width: ArrayLike, real: float) -> Floats:
    """For free discharge through a gap, of grains with this real diameter."""
    return np.asarray(_KEPT_WIDTH + (1 - _KEPT_WIDTH) * np.divide(width, _EMPTY_RING * real))


def _width_needed(factor: float, real: float) -> float:
    """The inverse of `largest_factor`, or more where the grains would jam."""
    return real * max((factor - _KEPT_WIDTH) * _EMPTY_RING / (1 - _KEPT_WIDTH), _JAMMING * factor)


def _finder(scene: Scene, moving: bool, real: float, coarse: float) -> "GapFinder | None":
    if not moving:
        scene = replace(scene, walls=scene.fixed_walls)
    own = [shape for wall in scene.walls if wall.moving == moving for shape in wall.shapes]
    if all(isinstance(shape, Plane) for shape in own):
        return None
    from cosim_bulk.coarse_graining.gaps import GapFinder  # which loads the compiler

    finder = GapFinder(scene, moving, real, coarse, _POINTS_ON_TOOL if moving else _POINTS_ON_FIXED)
    return finder if finder.has_edges else None


def narrowest_below(
    scene: Scene, sources: Sequence[Floats], real: float, factor: float
) -> float | None:
    """Of the gaps among fixed walls that would matter at `factor`, and that grains can fall to
    from one of the `sources`, each given by its corners."""
    factor = max(factor, 1.0)
    if not (finder := _finder(scene, False, real, factor * real)):
        return None
    gaps = finder.find(_NO_MARKERS, _width_needed(factor, real))
    up = -np.array(scene.gravity)
    top = max(((corners @ up).max(initial=-np.inf) for corners in sources), default=-np.inf)
    is_fed = (gaps.beyond(real) @ up <= top) | (not all(map(len, sources)))
    return 2 * _SURE * float(gaps.radius[is_fed].min()) if is_fed.any() else None


class Outlets:
    """Gaps among fixed walls are found once, and those at tools again and again.

    Only a gap that bulk lies against counts, so a wall may have any shape where no grain comes.
    """

    def __init__(self, scene: Scene, coarse: CoarseGraining, window: float) -> None:
        self._scene, self._factor, self._coarse = scene, coarse.factor, coarse.diameter
        self._real = real = coarse.diameter / coarse.factor
        self._widest = _width_needed(coarse.factor, real)
        self._gravity = math.hypot(*scene.gravity)
        self._up = -np.array(scene.gravity) / (self._gravity or 1.0)
        interval = _LOOK_EVERY * math.sqrt(coarse.diameter / (self._gravity or 9.81))
        self._every = max(round(interval / window), 1)
        fixed = _finder(scene, False, real, coarse.diameter)
        self._fixed = fixed.find(_NO_MARKERS, self._widest) if fixed else None
        self._at_tools: GapFinder | None = None
        self._look: Generator[None] | None = None
        self._lasting: list[float] = []
        """The widths of the gap at a tool that bulk has lain over, look after look."""

    def check(self, beds: Sequence[Bed]) -> None:
        """Refuse a gap that a bed lies over, before that has settled."""
        for bed in beds if (gaps := self._fixed) else ():
            assert gaps
            is_over = bed.holds(gaps.beyond(self._coarse)) & (gaps.passage @ self._up > 0.5)
            is_outlet = is_over & ~bed.holds(gaps.beyond(self._coarse, -1))
            if narrow := self._too_narrow(gaps[is_outlet], is_free=True):
                raise InputError(narrow, "coarse_graining")

    def prepare(self) -> None:
        self._at_tools = _finder(self._scene, True, self._real, self._coarse)

    def watch(self, windows: int, engine: Engine, markers: Floats) -> None:
        """After each window. It changes nothing, but may end the run."""
        if self._look is None and windows % self._every == 0 and (self._fixed or self._at_tools):
            self._look = self._look_at(engine.particles(), markers.copy())
        if self._look and next(self._look, True):
            self._look = None

    def _look_at(self, particles: Particles, markers: Floats) -> Generator[None]:
        yield
        if self._fixed:
            gaps, is_free = self._in_use(self._fixed, particles)
            for chosen, free in ((is_free, True), (~is_free, False)):
                if narrow := self._too_narrow(gaps[chosen], free):
                    raise RunError(narrow)
        if self._at_tools:
            gaps = yield from self._at_tools.look(markers, self._widest)
            yield
            gaps, is_free = self._in_use(gaps, particles)
            gaps = gaps[is_free]
            narrow = self._too_narrow(gaps, is_free=True)
            width = 2 * float(gaps.radius.min()) if narrow else math.nan
            self._lasting = [w for w in (*self._lasting, width) if abs(w / width - 1) < 0.2]
            if len(self._lasting) >= _LOOKS_TO_LAST:
                raise RunError(str(narrow))

    def _in_use(self, gaps: "Gaps", particles: Particles) -> tuple["Gaps", NDArray[np.bool_]]:
        """Those that bulk lies against, and for each whether it could run out freely."""
        from scipy.spatial import KDTree

        gaps = gaps[gaps.passage @ self._up > -0.5]
        if not (len(gaps) and len(particles)):
            return gaps[np.zeros(len(gaps), bool)], np.zeros(0, bool)
        reach = 1.2 * self._coarse
        margin = (np.maximum(gaps.radius, self._coarse) + reach)[:, None]
        lower, upper = (gaps.centre - margin).min(axis=0), (gaps.centre + margin).max(axis=0)
        near = np.flatnonzero(in_box(particles.position, lower, upper))
        tree = KDTree(particles.position[near], balanced_tree=False)
        is_packed = tree.query_ball_point(gaps.beyond(self._coarse), reach, return_length=True)
        gaps = gaps[(is_packed >= _PACKED) & (tree.query(gaps.rim)[0] <= self._coarse)]
        sinking = -np.einsum("pk,k->p", particles.velocity[near], self._up)
        is_free = np.zeros(len(gaps), bool)
        for row, below in enumerate(tree.query_ball_point(gaps.beyond(self._coarse, -1), reach)):
            falling = 0.5 * math.sqrt(2 * self._gravity * gaps.radius[row])
            if len(below) < _PACKED or sinking[below].mean() > falling:
                offset = particles.position - gaps.centre[row]
                height = np.einsum("pk,k->p", offset, self._up)
                is_over = height >= np.linalg.norm(offset, axis=1) / math.sqrt(2)
                is_free[row] = is_over.sum() >= _DRAINING
        return gaps, is_free

    def _too_narrow(self, gaps: "Gaps", is_free: bool) -> str | None:
        """Where other bulk backs a gap up, its rate is not its own, and only a jam matters."""
        if not len(gaps):
            return None
        row = int(gaps.radius.argmin())
        width = 2 * float(gaps.radius[row])
        most = (
            float(largest_factor(width, self._real)) if is_free else width / self._real / _JAMMING
        )
        if self._factor <= most:
            return None
        return (
            f"bulk lies against a gap of {format_quantity(width, 'm')} at "
            f"{self._scene.walls[gaps.wall[row]].name}, at {place_text(gaps.centre[row])}. "
            "The real grains run through it, but simulated ones of "
            f"{format_quantity(self._coarse, 'm')} would jam or run too slowly. "
            f"Use coarse_graining = {rounded_down(_SURE * most):g} or less, or close the gap."
        )
