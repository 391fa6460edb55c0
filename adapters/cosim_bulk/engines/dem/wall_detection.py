"""Where grains touch walls. Running it twice for one step changes nothing.

A grain has one contact wherever its distance to a wall has a local minimum. So an element counts
unless its nearest point lies on or behind the tangent plane at a nearer one. That needs no mesh
topology: T-junctions, duplicates, slivers and mixed winding make no difference.
"""

import math

from cosim_bulk.engines.dem.edges import real_share, share_at_depth
from cosim_bulk.engines.dem.elements import is_crossed, offset_from
from cosim_bulk.engines.dem.grain_records import Grain
from cosim_bulk.engines.dem.motion import to_wall
from cosim_bulk.engines.dem.state import ASLEEP, MOST_IN_CACHE, Scratch, State
from cosim_bulk.engines.dem.tasks import Task
from cosim_bulk.engines.dem.thread_pool import call, claim, fits
from cosim_bulk.engines.dem.wall_neighbours import EVERY, LOOK_AHEAD, elements_near
from cosim_bulk.engines.dem.wall_records import (
    CROSSED,
    PINCHED,
    Element,
    Near,
    WallContact,
    WallNeighbour,
    WallState,
)
from cosim_bulk.jit.compiling import inline
from cosim_bulk.jit.lanes import WIDTH, Vec, components, cross, dot, vector, wrapped
from cosim_bulk.jit.records import Rows, clear_rows, touch

_FLAT = 1.5e-4  # 1 - cos(1 degree): a flatter crease is one surface
_SAME_CONTACT = 0.8  # the least cosine between a contact's normals in successive steps
_LEAST_LOOK_AHEAD = 0.004  # of the radius
_SURE = 0.999  # of a gap, for rounding
_PINCH = 0.5  # of the radius


@inline
def _rank(
    state: State, wall: WallState, elements: Rows[int], count: int, point: Vec, reach: float,
    near: Rows[Near], most: int,
) -> tuple[int, float]:  # fmt: skip
    """Sort into `near` the `most` nearest of some elements, of those that are within reach.
    Returns their number, and the square of a distance that none of the others is within."""
    kept, beyond = 0, math.inf
    for k in range(count):
        element = wall.first_element + elements[k]
        offset = offset_from(state.elements[element], point, reach)
        if dot(offset, offset) >= reach * reach:
            beyond = min(beyond, dot(offset, offset))
            continue
        distance = math.sqrt(dot(offset, offset))
        slot = kept
        while slot and (near[slot - 1].distance, near[slot - 1].element) > (distance, element):
            near[slot] = near[slot - 1]
            slot -= 1
        near[slot].offset, near[slot].distance, near[slot].element = offset, distance, element
        kept = min(kept + 1, most)
        if kept == most:
            reach = near[most - 1].distance
    return kept, beyond


@inline
def _within_reach(
    state: State,
    scratch: Scratch,
    wall: WallState,
    neighbour: WallNeighbour,
    point: Vec,
    reach: float,
) -> tuple[int, float]:
    """Sort into `scratch.near` the elements within reach. Returns their number and, if that is
    zero, how far the grain can go without one coming within reach.

    A neighbour remembers its eight nearest elements, which spares most walks down the tree. On a
    fine mesh those lie close together, so it looks little farther than they reached the last time.
    """
    elements, count = neighbour.nearby, neighbour.nearby_count
    moved = point - neighbour.looked_from
    if dot(moved, moved) >= neighbour.leeway * neighbour.leeway:
        clear = reach * (1.0 + neighbour.look_ahead)
        found = elements_near(state, scratch, wall, point, clear, EVERY)
        most = WIDTH + 1 if neighbour.look_ahead > 0.0 else EVERY
        count, _ = _rank(state, wall, scratch.found, found, point, clear, scratch.near, most)
        if most == EVERY:
            neighbour.look_ahead = _LEAST_LOOK_AHEAD if count < WIDTH else 0.0
            return count, 0.0
        if count > WIDTH:
            count, clear = WIDTH, scratch.near[WIDTH].distance
            neighbour.look_ahead = max(1.25 * (clear / reach - 1.0), 0.0)
        else:
            neighbour.look_ahead = min(2.0 * neighbour.look_ahead, LOOK_AHEAD)
        for k in range(count):
            neighbour.nearby[k] = scratch.near[k].element - wall.first_element
        neighbour.nearby_count, neighbour.looked_from = count, point
        neighbour.leeway = max(0.999 * (clear - reach), 0.0)
        if clear <= reach:
            elements, count = scratch.found, found
    count, beyond = _rank(state, wall, elements, count, point, reach, scratch.near, EVERY)
    if count:
        return count, 0.0
    moved = point - neighbour.looked_from
    return 0, min(math.sqrt(beyond) - reach, neighbour.leeway - math.sqrt(dot(moved, moved)))


@inline
def _local_minima(near: Rows[Near], count: int, tolerance: float) -> int:
    """Keep in `near` the elements that no nearer one hides, and return their number."""
    for k in range(count - 1, 0, -1):
        for other in range(k - 1, -1, -1):
            nearer = near[other]
            if dot(near[k].offset, nearer.offset) >= nearer.distance * (
                nearer.distance - tolerance
            ):
                near[k].element = -1
                break
    kept = 1
    for k in range(1, count):
        if near[k].element >= 0:
            near[kept] = near[k]
            kept += 1
    return kept


@inline
def _inherit(contact: WallContact, old: Rows[WallContact], count: int) -> bool:
    """Take over the history of the unclaimed old contact whose normal is most like this one's."""
    best, likeness = -1, _SAME_CONTACT
    for k in range(count):
        cosine = dot(old[k].normal, contact.normal)
        if cosine > likeness:
            best, likeness = k, cosine
    if best >= 0:
        source = old[best]
        contact.shear, contact.roll, contact.holding = source.shear, source.roll, source.holding
        contact.first_history, contact.second_history, contact.dent = (
            source.first_history,
            source.second_history,
            source.dent,
        )
        contact.normal_force = source.normal_force
        source.normal = vector(0.0, 0.0, 0.0)
    return best >= 0


@inline
def _deepest_dent(wall_contacts: Rows[WallContact], count: int) -> float:
    dent = 0.0
    for k in range(count):
        dent = max(dent, wall_contacts[k].dent)
    return dent


@inline
def _renew(
    state: State, scratch: Scratch, index: int, neighbour: WallNeighbour,
    wall_contacts: Rows[WallContact], centre: Vec, count: int,
) -> None:  # fmt: skip
    """Make a wall neighbour's contacts from `scratch.near`."""
    pose, marker = state.walls[index].pose, state.markers[index]
    radius = state.grains[neighbour.grain].radius
    alone = count == 1 and neighbour.contact_count == 1
    is_coarse = state.coarse_graining > 1.0 and not state.labels[neighbour.grain].true_sized
    can_dent = is_coarse or state.tasks.crush != 0
    # An edge that passes near the centre turns the normal too fast for a contact to inherit.
    dent = _deepest_dent(wall_contacts, neighbour.contact_count) if can_dent else 0.0
    if not alone:
        for k in range(neighbour.contact_count):
            scratch.old_contacts[k] = wall_contacts[k]
    for k in range(count):
        near, contact = scratch.near[k], wall_contacts[k]
        x, y, z = components(near.offset * (1.0 / (near.distance + 1e-300)))
        normal = x * pose.x + y * pose.y + z * pose.z
        if not (alone and dot(normal, contact.normal) > _SAME_CONTACT):
            clear_rows(wall_contacts + k, 1)
            contact.dent = dent
        contact.normal, contact.overlap = normal, radius - near.distance
        if not alone:
            _inherit(contact, scratch.old_contacts, neighbour.contact_count)
        reach = radius
        if can_dent:
            contact.dent = max(min(contact.dent, contact.overlap), 0.0)
            contact.overlap -= contact.dent
            reach -= contact.dent
        if is_coarse:
            element, own = state.elements[near.element], vector(x, y, z)
            size = state.labels[neighbour.grain].size
            real = size / state.coarse_graining
            share = real_share(element, to_wall(pose, centre), own, size, real)
            depth = state.walls[index].level + dot(centre, state.down)
            contact.excess = 1.0 - share_at_depth(share, size, depth)
        arm = centre - normal * (0.5 * (reach + near.distance)) - pose.origin
        contact.arm, contact.wall_velocity = arm, marker.velocity + cross(marker.spin, arm)
        contact.grain, contact.triangle = neighbour.grain, state.elements[near.element].triangle


@inline
def _report(state: State, kind: int, grain: int, wall: int) -> None:
    row = claim(state.incident_pool, 1)
    if row >= 0:
        incident = state.incidents[row]
        incident.kind, incident.grain, incident.wall = kind, grain, wall


@Task
def check_crossing(state: State, neighbour_and_wall: int, thread: int) -> None:
    """Report a grain whose centre went through a wall in the last step. It is seldom called."""
    neighbour, index = (
        state.wall_neighbours[neighbour_and_wall >> 24],
        neighbour_and_wall & 0xFFFFFF,
    )
    scratch, wall, grain = state.scratch[thread], state.walls[index], state.grains[neighbour.grain]
    centre = (neighbour.anchor + wrapped(grain.place - neighbour.anchor)) * state.unit
    start = to_wall(wall.last_pose, centre - grain.velocity * state.step)
    end = to_wall(wall.pose, centre)
    length = math.sqrt(dot(end - start, end - start))
    for k in range(elements_near(state, scratch, wall, end, length, EVERY)):
        if is_crossed(state.elements[wall.first_element + scratch.found[k]], start, end):
            _report(state, CROSSED, neighbour.grain, index)
            return


@inline
def _stays_on_plane(
    plane: Element, contact: WallContact, count: int, grain: Grain, centre: Vec, step: float,
    pull_range: float,
) -> bool:  # fmt: skip
    """Renew the commonest contact, or its absence, if nothing else has happened."""
    height = dot(centre - plane.a, contact.normal if count else plane.normal)
    if dot(grain.velocity, grain.velocity) * step * step >= min(height * height, grain.radius**2):
        return False
    if not count:
        return bool(abs(height) >= grain.radius + pull_range)
    height = math.copysign(dot(centre - plane.a, plane.normal), height)
    if not (1.0 - _PINCH) * grain.radius <= height < grain.radius or contact.dent:
        return False
    contact.overlap = grain.radius - height
    contact.arm = centre - contact.normal * (0.5 * (grain.radius + height))
    return True


@Task
def find_wall_contacts(state: State, block: int, thread: int) -> None:
    scratch, slots = state.scratch[thread], state.slots.capacity
    neighbours, contacts, grains = state.wall_neighbours, state.wall_contacts, state.grains
    activity, unit, step, pull_range = state.activity, state.unit, state.step, state.pull_range
    own = state.blocks[block]
    for index in range(state.wall_count):
        touch(state.patches + (block * state.wall_count + index), 1)
    for index in range(state.wall_count):
        wall, patch = state.walls[index], state.patches[block * state.wall_count + index]
        skip_sleepers = wall.stride == 0.0 and not state.review_due
        if not patch.neighbour_count or (skip_sleepers and patch.dormant):
            patch.queued = 0
            continue
        queue, queued = state.queue + patch.first_neighbour * slots, 0
        travel = own.approach + own.stride + wall.travel + wall.stride
        is_plane, plane = wall.is_fixed_plane, state.elements[wall.first_element]
        first, end = patch.first_neighbour, patch.first_neighbour + patch.neighbour_count
        for row in range(first, end if state.count > MOST_IN_CACHE else first):
            if travel >= neighbours[row].apart_until and not (
                skip_sleepers and activity[neighbours[row].grain] == ASLEEP
            ):
                touch(grains + neighbours[row].grain, 32)
                touch(contacts + row * slots, 65)
                if not is_plane:
                    touch(state.labels + neighbours[row].grain, 1)
        for row in range(first, end):
            neighbour = neighbours[row]
            asleep = activity[neighbour.grain] == ASLEEP
            if (asleep & skip_sleepers) | (travel < neighbour.apart_until):
                continue
            grain, count = grains[neighbour.grain], neighbour.contact_count
            centre = (neighbour.anchor + wrapped(grain.place - neighbour.anchor)) * unit
            if is_plane and _stays_on_plane(
                plane, contacts[row * slots], count, grain, centre, step, pull_range
            ):
                if count:
                    queue[queued] = row * slots
                    queued += 1
                continue
            reach = grain.radius + pull_range
            count, gap = _within_reach(
                state, scratch, wall, neighbour, to_wall(wall.pose, centre), reach
            )
            if asleep and count + neighbour.contact_count and not state.review_due:
                state.sleeper_touched = 1

            slack = (scratch.near[0].distance if count else reach) - wall.stride
            may_cross = (
                slack <= 0.0 or slack**2 <= dot(grain.velocity, grain.velocity) * state.step**2
            )
            if not may_cross:  # or a second run for this step would not report it
                neighbour.apart_until = travel + _SURE * gap
            # A coarse grain that is cut half through lies on both sides of the wall already.
            dent = _deepest_dent(state.wall_contacts + row * slots, neighbour.contact_count)
            if may_cross and dent < _PINCH * grain.radius:
                call(state.tasks.check_crossing, state, row << 24 | index, thread)
            if count:
                deep = scratch.near[0].distance + dent < (1.0 - _PINCH) * grain.radius
                if deep and not state.labels[neighbour.grain].pinched:
                    _report(state, PINCHED, neighbour.grain, index)
                count = _local_minima(scratch.near, count, _FLAT * grain.radius)
                if not fits(state.slots, count):
                    continue
                _renew(
                    state,
                    scratch,
                    index,
                    neighbour,
                    state.wall_contacts + row * slots,
                    centre,
                    count,
                )
                for k in range(count):
                    queue[queued] = row * slots + k
                    queued += 1
            neighbour.contact_count = count
        patch.queued = queued
