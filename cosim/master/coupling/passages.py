"""Watches that no solid passes through another solver's, which cannot push it back.

Points on each solid are followed in the other's frame, so a thin wall is not jumped.
"""

import math
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, product

import numpy as np

from cosim.errors import RunError
from cosim.geometry.crossings import Surface, probes_on, triangles_of
from cosim.geometry.markers import Floats, make_marker, points_in_world, rotation_matrix
from cosim.master.coupling.schemes import Scheme
from cosim.protocol import messages as wire

_DEPTH = 0.01  # of the smaller solid's size; less than this is a touch
_MOST_WINDOWS, _MOST_TURN = 25, 0.05  # between looks; a path is taken to be straight over them
_FREEDOM = {None: 0, "fixed": 0, "driven": 1, "yielding": 2}
_LEVEL = 0.5  # the z of a plane's normal, from which it is a floor or a ceiling


class _Solid:
    def __init__(
        self, solver: str, declared: wire.BodyDeclaration, marker: Floats, is_wall: bool
    ) -> None:
        """`marker` is a view of the signal table."""
        self.solver, self.name, self.kind = solver, f"{solver}.{declared.name}", declared.solid
        self.marker, self.before, self.is_wall = marker, marker.copy(), is_wall
        self.top = math.inf if declared.top is None else declared.top
        shapes = [wire.unpack_shape(shape) for shape in declared.shapes]
        self.planes = [
            (np.array(shape.position), rotation_matrix(shape.orientation)[:, 2])
            for shape in shapes
            if shape.type == "plane"
        ]
        self.triangles = triangles_of(shapes)
        corners = self.triangles.reshape(-1, 3)
        self.size = float(np.ptp(corners, axis=0).max()) if len(corners) else math.inf
        self.reach = math.inf if self.planes else float(np.linalg.norm(corners, axis=1).max())

    @cached_property
    def surface(self) -> Surface:
        return Surface(self.triangles)

    @cached_property
    def probes(self) -> Floats:
        return probes_on(self.triangles, _DEPTH * self.size)

    @cached_property
    def box(self) -> Floats:
        """Its eight corners."""
        corners = self.triangles.reshape(-1, 3)
        return np.array(list(product(*zip(corners.min(axis=0), corners.max(axis=0), strict=True))))

    def seen(self, other: "_Solid", earlier: bool = False) -> Floats:
        """The other's probes in this one's frame."""
        own, its = (self.before, other.before) if earlier else (self.marker, other.marker)
        turn = rotation_matrix(own[3:7])
        return np.asarray((points_in_world(its, other.probes) - own[:3]) @ turn)

    def depths(self, starts: Floats, ends: Floats) -> Floats:
        depths = self.surface.depths(starts, ends) if len(self.triangles) else np.zeros(len(ends))
        for point, normal in self.planes:
            is_real = abs(normal[2]) > _LEVEL or np.maximum(starts, ends)[:, 2] < self.top
            was_in_front = (starts - point) @ normal >= 0
            depths = np.maximum(depths, ((point - ends) @ normal) * (is_real & was_in_front))
        return depths

    def starts_in(self, other: "_Solid", depth: float) -> bool:
        points = other.seen(self)
        if not len(points):
            return False
        if any(((point - points) @ normal).max() > depth for point, normal in other.planes):
            return True
        middle = np.broadcast_to(points.mean(axis=0), points.shape)
        return bool(other.depths(middle, points).max() > depth)


@dataclass
class _Pair:
    mover: _Solid
    other: _Solid
    anchors: dict[_Solid, Floats] = field(default_factory=dict)
    """Where each one's probes last were on their own side of the other."""

    @property
    def depth(self) -> float:
        return _DEPTH * min(self.mover.size, self.other.size)

    def starts_crossed(self) -> bool:
        a, b = self.mover, self.other
        return a.starts_in(b, self.depth) or b.starts_in(a, self.depth)

    def has_crossed(self) -> bool:
        for one, other in ((self.mover, self.other), (self.other, self.mover)):
            if not len(one.probes):
                continue
            starts, ends = self.anchors.get(one), other.seen(one)
            starts = other.seen(one, earlier=True) if starts is None else starts
            depths = other.depths(starts, ends)
            if depths.max() > self.depth:
                return True
            self.anchors[one] = np.where(depths[:, None] > 0, starts, ends)
        return False


class PassageWatch:
    """Make it once the solvers are initialised. What is crossed at time 0 is meant to be."""

    _were_near: set[int]

    def __init__(self, scheme: Scheme) -> None:
        self._processes, self._solids = scheme.processes, _solids_of(scheme)
        pairs = [
            _Pair(a, b) if _FREEDOM[a.kind] >= _FREEDOM[b.kind] else _Pair(b, a)
            for a, b in combinations(self._solids, 2)
            if a.solver != b.solver and {a.kind, b.kind} != {"fixed"}
        ]
        self._watch(pairs)
        crossed = [pairs[n] for n in self._near() if pairs[n].starts_crossed()]
        # Solvers whose moving bodies start in each other show one space twice, as a twin does.
        twins = {
            frozenset((pair.mover.solver, pair.other.solver))
            for pair in crossed
            if pair.other.kind != "fixed"
        }
        meant = set(map(id, crossed))
        self._watch(
            [
                pair
                for pair in pairs
                if id(pair) not in meant and {pair.mover.solver, pair.other.solver} not in twins
            ]
        )
        self.due = 1.0 if self._pairs else math.inf
        """The count of windows after which it next looks."""

    def resume(self) -> None:
        for solid in self._solids:
            solid.before = solid.marker.copy()

    def look(self, done: int) -> None:
        if not self._pairs:
            return
        near = self._not_in_front(self._near())
        for number in self._were_near - set(near):
            self._pairs[number].anchors.clear()
        self._were_near = set(near)
        crossed = [self._pairs[n] for n in near if self._pairs[n].has_crossed()]
        for pair in crossed:
            self._judge(pair)
        self.resume()
        spin = max(math.hypot(*solid.marker[10:]) for solid in self._solids)
        turn = spin * self._processes.plan.window / 1e9
        self.due = done + max(1, int(_MOST_TURN / max(turn, _MOST_TURN / _MOST_WINDOWS)))

    def _watch(self, pairs: list[_Pair]) -> None:
        places = {solid: place for place, solid in enumerate(self._solids)}
        self._pairs = pairs
        self._were_near = set()
        self._sides = np.array([(places[p.mover], places[p.other]) for p in pairs], int)

    def _near(self) -> list[int]:
        """The pairs whose bounding spheres may have met since the last look."""
        if not self._pairs:
            return []
        now = np.array([solid.marker[:3] for solid in self._solids])
        travel = np.linalg.norm(now - [solid.before[:3] for solid in self._solids], axis=1)
        reach = travel + [solid.reach for solid in self._solids]
        a, b = self._sides.T
        is_near = np.linalg.norm(now[a] - now[b], axis=1) <= reach[a] + reach[b]
        return list(np.flatnonzero(is_near).tolist())

    def _not_in_front(self, numbers: list[int]) -> list[int]:
        """Less the pairs of a plane wall and a body whose box lies wholly before it."""
        boxes: dict[_Solid, Floats] = {}

        def is_in_front(mover: _Solid, wall: _Solid) -> bool:
            if len(wall.triangles) or not (wall.is_wall and len(mover.triangles)):
                return False
            if mover not in boxes:
                boxes[mover] = points_in_world(mover.marker, mover.box)
            return all(((boxes[mover] - point) @ way).min() >= 0 for point, way in wall.planes)

        return [n for n in numbers if not is_in_front(self._pairs[n].mover, self._pairs[n].other)]

    def _judge(self, pair: _Pair) -> None:
        mover, other = pair.mover, pair.other
        stand_ins = [s for s in self._solids if s.solver == mover.solver and s.kind == "fixed"]
        if any(_Pair(mover, own).starts_crossed() for own in stand_ins if own is not mover):
            return  # a hard landing on its own solver's copy of that wall
        if other.is_wall:
            text = (
                f"{mover.name} passes through {other.name}, which only particles touch. To let it "
                f"rest there, give {mover.solver} a fixed body of that shape. If it is meant to "
                "pass, give the wall solid = false."
            )
        else:
            text = (
                f"{mover.name} passes through {other.name}, since bodies touch only those of their "
                "own solver. Put both in one solver. If it is meant to pass, give one of them "
                "collide = false."
            )
        if mover.kind == "yielding":
            raise RunError(f"{self._processes.when()}, {text}")
        # A prescribed motion is the same whatever stands in its way.
        self._processes.tell("warning", "passage", text, f"{mover.name} {other.name}")
        self._watch([each for each in self._pairs if each is not pair])


def _solids_of(scheme: Scheme) -> list[_Solid]:
    declared = [
        (name, holder, is_wall)
        for name, peer in scheme.processes.peers.items()
        for is_wall, holders in ((False, peer.declared.bodies), (True, peer.declared.scenery))
        for holder in holders
        if holder.solid and holder.shapes
    ]
    if len({name for name, _, _ in declared}) < 2:
        return []

    def marker(name: str) -> Floats:
        return scheme.signal_table[scheme.wiring.columns[name].start :][:13]

    return [
        _Solid(name, holder, make_marker() if is_wall else marker(f"{name}.{holder.name}"), is_wall)
        for name, holder, is_wall in declared
    ]
