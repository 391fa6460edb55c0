"""Which grains may reach which walls before the next neighbour search."""

import math

from cosim_bulk.engines.dem.elements import offset_from
from cosim_bulk.engines.dem.motion import to_wall
from cosim_bulk.engines.dem.neighbours import grains_of
from cosim_bulk.engines.dem.state import Scratch, State
from cosim_bulk.engines.dem.tasks import Task
from cosim_bulk.engines.dem.thread_pool import claim, fits
from cosim_bulk.engines.dem.tree import ROUNDING, items_near
from cosim_bulk.engines.dem.wall_records import WallState
from cosim_bulk.jit.compiling import inline
from cosim_bulk.jit.lanes import WIDTH, Vec, components, dot
from cosim_bulk.jit.records import column

EVERY = 1 << 40
LOOK_AHEAD = 0.25  # of the radius
_ENOUGH = 24  # among so many boxes within reach, an element surely is


@inline
def elements_near(
    state: State, scratch: Scratch, wall: WallState, point: Vec, reach: float, enough: int
) -> int:
    """List in `scratch.found` the elements whose boxes are within reach of a point of its frame."""
    x, y, z = components(abs(point))
    reach += ROUNDING * (x + y + z + reach)
    nodes = state.element_nodes + wall.first_node
    return items_near(nodes, wall.root, point, point, reach, 0, enough, scratch)


@inline
def _may_reach(state: State, scratch: Scratch, wall: WallState, centre: Vec, reach: float) -> bool:
    point = to_wall(wall.anchor, centre + state.search_origin * state.unit)
    reach += wall.skin + state.pull_range
    found = elements_near(state, scratch, wall, point, reach, _ENOUGH)
    if found >= _ENOUGH:
        return True
    for k in range(found):
        offset = offset_from(state.elements[wall.first_element + scratch.found[k]], point, reach)
        if dot(offset, offset) < reach * reach:
            return True
    return False


@inline
def _list_candidates(state: State, scratch: Scratch, wall: WallState, first: int, end: int) -> int:
    """List in `scratch.halo` the grains of a block that may reach a wall."""
    count = 0
    for cluster in range(first >> 3, (end + 7) >> 3):
        bounds = state.cluster_bounds[cluster]
        half = 0.5 * (bounds.upper - bounds.lower)
        if _may_reach(state, scratch, wall, bounds.lower + half, math.sqrt(dot(half, half))):
            for grain in range(cluster * WIDTH, min((cluster + 1) * WIDTH, end)):
                sphere = column(state.spheres[cluster], grain & 7)
                scratch.halo[count] = grain
                count += _may_reach(state, scratch, wall, sphere.centre, sphere.reach)
    return count


@Task
def find_wall_neighbours(state: State, block: int, thread: int) -> None:
    scratch = state.scratch[thread]
    first, end = grains_of(state, block)
    for wall in range(state.wall_count):
        patch = state.patches[block * state.wall_count + wall]
        patch.neighbour_count = _list_candidates(state, scratch, state.walls[wall], first, end)
        patch.queued = patch.dormant = 0
        patch.first_neighbour = claim(state.wall_neighbour_pool, patch.neighbour_count)
        if patch.first_neighbour < 0:
            continue
        for k in range(patch.neighbour_count):
            neighbour, label = (
                state.wall_neighbours[patch.first_neighbour + k],
                state.labels[scratch.halo[k]],
            )
            neighbour.grain, neighbour.anchor = scratch.halo[k], label.anchor
            neighbour.leeway = neighbour.apart_until = neighbour.contact_count = 0
            neighbour.look_ahead = LOOK_AHEAD
            wall_contacts = state.wall_contacts + (patch.first_neighbour + k) * state.slots.capacity
            row = label.first_kept_wall_contact
            while row >= 0:
                kept = state.kept_wall_contacts[row]
                if kept.wall == wall:
                    if fits(state.slots, neighbour.contact_count + 1):
                        wall_contacts[neighbour.contact_count] = kept.contact
                    neighbour.contact_count += 1
                row = kept.next


@Task
def keep_wall_contacts(state: State, _: int, thread: int) -> None:
    """Copy out every contact with a wall. One thread does it, since sums follow their order."""
    for index in range(state.block_count * state.wall_count):
        patch, wall = state.patches[index], index % state.wall_count
        count = 0
        for neighbour in range(
            patch.first_neighbour, patch.first_neighbour + patch.neighbour_count
        ):
            count += state.wall_neighbours[neighbour].contact_count
        row = claim(state.kept_wall_contact_pool, count)
        if row < 0:
            continue
        for neighbour in range(
            patch.first_neighbour, patch.first_neighbour + patch.neighbour_count
        ):
            for slot in range(state.wall_neighbours[neighbour].contact_count):
                kept = state.kept_wall_contacts[row]
                kept.contact = state.wall_contacts[neighbour * state.slots.capacity + slot]
                kept.wall = wall
                row += 1


@Task
def probe_walls(state: State, count: int, thread: int) -> None:
    """Find for each of `points` the nearest wall within its `distance`."""
    scratch = state.scratch[thread]
    for row in range(count):
        probe = state.points[row]
        for index in range(state.wall_count):
            wall = state.walls[index]
            point = to_wall(wall.pose, probe.position)
            for k in range(elements_near(state, scratch, wall, point, probe.distance, EVERY)):
                element = state.elements[wall.first_element + scratch.found[k]]
                offset = offset_from(element, point, probe.distance)
                distance = math.sqrt(dot(offset, offset))
                if distance < probe.distance:
                    probe.distance, probe.index = distance, index
