"""Takes the excess off the walls: the force that coarse grains exert and real ones would not.

The grains feel the whole force, and pass it on to whatever bears their pile: the floor under a bed,
the truck under its load, the grab itself under its payload. With real grains, neither the edge nor
that bearer would feel the excess. So it is moved from the one to the other, and the loads on all
walls together stay exactly the momentum that the grains lose.
"""

import math

import numpy as np

from cosim_bulk.engines.dem import flats
from cosim_bulk.engines.dem.memory import Memory
from cosim_bulk.engines.dem.state import State
from cosim_bulk.engines.dem.tasks import Task
from cosim_bulk.jit.compiling import inline
from cosim_bulk.jit.lanes import WIDTH, Vec, cross, dot, wrapped
from cosim_bulk.jit.records import Rows, Table, column
from cosim_bulk.scene import CoarseGraining, Floats, Integers

_MAIN_BEARER = 0.5  # of the load on the wall that bears most: a tool in a bed bears less
_STEPS_BETWEEN_LOOKS = 100  # a look costs about three steps
_COLUMN = 1.5  # grains: so wide a radius holds one whose centre is at the surface


@inline
def _root(piles: Rows[int], grain: int) -> int:
    while piles[grain] != grain:
        piles[grain] = piles[piles[grain]]
        grain = piles[grain]
    return grain


@inline
def _join(piles: Rows[int], first: int, second: int) -> None:
    a, b = _root(piles, first), _root(piles, second)
    piles[max(a, b)] = min(a, b)


@Task
def label_piles(state: State, _: int, thread: int) -> None:
    """Union-find over the contacts between grains. A pile's label is its first row."""
    piles = state.piles
    for grain in range(state.count):
        piles[grain] = grain
    for index in range(state.clump_batch_count):
        clumps = state.clump_batches[index]
        members = state.members + clumps.first_member
        for k in range(1, clumps.member_count):
            for lane in range(WIDTH):
                _join(piles, column(members[0], lane).row, column(members[k], lane).row)
    for index in range(state.block_count):
        block = state.blocks[index]
        for row in range(block.first_batch, block.first_batch + block.batch_count):
            batch, touching = state.batches[row], state.flags[row].touching
            for lane in range(WIDTH if touching else 0):
                if touching >> lane & 1:
                    _join(piles, batch.first[lane], batch.second[lane])
    for grain in range(state.count):
        piles[grain] = piles[piles[grain]]


@inline
def _height_and_aside(state: State, grain: int, middle: Vec) -> tuple[float, float]:
    """Along gravity, and the square of the distance across it."""
    anchor = state.labels[grain].anchor
    offset = (anchor + wrapped(state.grains[grain].place - anchor)) * state.unit - middle
    height = -dot(offset, state.down)
    return height, dot(offset, offset) - height * height


@Task
def find_level(state: State, pile: int, thread: int) -> None:
    """Of a pile's highest centre within the first point's `distance` of the vertical through it, or
    as near to that as any. It replaces that `distance`."""
    point, nearest, highest = state.points[0], math.inf, -math.inf
    for grain in range(state.count):
        if state.piles[grain] == pile:
            nearest = min(nearest, _height_and_aside(state, grain, point.position)[1])
    for grain in range(state.count):
        if state.piles[grain] == pile:
            height, aside = _height_and_aside(state, grain, point.position)
            if aside <= nearest + point.distance * point.distance:
                highest = max(highest, height)
    point.distance = highest - dot(point.position, state.down)


@inline
def count_down(state: State) -> None:
    """To the next look for the bearers, which waits until there is an excess."""
    state.steps_to_look -= state.step_count
    for wall in range(state.wall_count if state.steps_to_look <= 0 else 0):
        excess = state.excesses[wall]
        state.look_due |= dot(excess.force, excess.force) + dot(excess.torque, excess.torque) > 0.0


@inline
def relieve(state: State) -> None:
    """Find the change of each wall's mean wrench in the window that has just been stepped."""
    count, half = state.wall_count, state.step * state.step_count / 2
    for wall in range(count):
        state.reliefs[wall].force = -state.excesses[wall].force
        state.reliefs[wall].torque = -state.excesses[wall].torque
    for wall in range(count):
        excess, marker = state.excesses[wall], state.markers[wall]
        origin = marker.position + half * marker.velocity
        is_zero = dot(excess.force, excess.force) + dot(excess.torque, excess.torque) == 0.0
        for bearer in range(0 if is_zero else count):
            share, own = state.bearers[wall * count + bearer], state.markers[bearer]
            lever = origin - (own.position + half * own.velocity)
            state.reliefs[bearer].force += share * excess.force
            state.reliefs[bearer].torque += share * (excess.torque + cross(lever, excess.force))


@Task
def relieve_again(state: State, _: int, thread: int) -> None:
    relieve(state)


TASKS = (label_piles, find_level, relieve_again)


class Relief:
    def __init__(self, memory: Memory, coarse: CoarseGraining) -> None:
        self._memory, self._diameter = memory, coarse.diameter
        state, walls = memory.state, memory["walls"]
        self._down = state["gravity"] / (np.linalg.norm(state["gravity"]) or 1.0)
        state["coarse_graining"], state["down"] = coarse.factor, self._down
        walls["level"] = np.inf
        flats.survey(memory, coarse.diameter)
        self._bearers = memory.bind("bearers", np.eye(len(walls)))
        self.saved: dict[str, Table] = {
            "relief_bearers": self._bearers,
            "relief_due": memory.block["steps_to_look"],
            "relief_levels": walls["level"],
        }

    def renew(self, wall_contacts: Table) -> None:
        """At the end of a window in which a look fell due."""
        state = self._memory.state
        state["look_due"], state["steps_to_look"] = 0, _STEPS_BETWEEN_LOOKS
        self.look(wall_contacts)
        relieve_again.call(self._memory.block.ctypes.data, 0, 0)

    def look(self, wall_contacts: Table) -> None:
        memory, count = self._memory, int(self._memory.state["count"])
        piles = memory.make("piles", count)
        label_piles.call(memory.block.ctypes.data, 0, 0)
        self._bearers[:] = _bearers(wall_contacts, piles, self._down, len(self._bearers))
        if not self._down.any():  # then nothing has a depth
            return
        contact = wall_contacts["contact"]
        load = np.abs(contact["excess"] * contact["normal_force"])
        for wall in np.flatnonzero(np.bincount(wall_contacts["wall"][load > 0])):
            own = np.flatnonzero(wall_contacts["wall"] == wall)
            grains, weights = contact["grain"][own], load[own]
            anchor = memory["labels"]["anchor"][grains]
            whole = anchor + (memory["grains"]["place"][grains] - anchor.astype(np.int32))
            position, pile = whole * memory.state["unit"], piles[grains[weights.argmax()]]
            point = memory.make("points", 1)
            point["position"] = (weights[:, None] * position).sum(axis=0) / weights.sum()
            point["distance"] = _COLUMN * self._diameter
            find_level.call(memory.block.ctypes.data, int(pile), 0)
            # A wedge has no grains over its tip, but meets the surface itself.
            touched = -position[piles[grains] == pile] @ self._down
            memory["walls"]["level"][wall] = max(point["distance"][0], touched.max())


def _bearers(wall_contacts: Table, piles: Integers, down: Floats, walls: int) -> Floats:
    """Without gravity, a wall bears a pile by pressing on it."""
    contact, wall = wall_contacts["contact"], wall_contacts["wall"]
    force = contact["force"].astype(float)
    size = np.sqrt(np.einsum("ck,ck->c", force, force))
    touched, is_touched = piles[contact["grain"]], np.zeros(len(piles), bool)
    is_touched[touched] = True
    labels = np.flatnonzero(is_touched)
    pile = np.searchsorted(labels, touched)

    def summed(values: Floats) -> Floats:
        sums = np.bincount(pile * walls + wall, values, len(labels) * walls)
        return sums.reshape(-1, walls).astype(float)

    borne = summed(-np.einsum("ck,k->c", force, down) if down.any() else size)
    borne[borne < _MAIN_BEARER * borne.max(axis=1, initial=0.0, keepdims=True)] = 0.0
    # Faces count a little, for the edges that grains will meet before the next look.
    sources = summed(size * (contact["excess"] + 1e-3))
    borne = np.where(borne.any(axis=1, keepdims=True), borne, sources)
    borne /= borne.sum(axis=1, keepdims=True) + 1e-300
    shares = np.einsum("pw,pb->wb", sources, borne)
    # A wall that touches nothing will meet the largest pile first.
    if (idle := ~shares.any(axis=1)).any():
        largest = np.bincount(piles)[labels].argmax() if len(labels) else None
        has_bearer = largest is not None and borne[largest].any()
        shares[idle] = borne[largest] if has_bearer else np.eye(walls)[idle]
    return np.asarray(shares / shares.sum(axis=1, keepdims=True))
