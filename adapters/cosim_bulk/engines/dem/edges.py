"""What a wall's edges feel of coarse grains. docs/coarse-graining.md has the method.

A grain's centre stays a radius from a wall, so it meets the wall wrapped in a layer that thick. By
Steiner's formula the wrapping's area is the wall's own times (1 + radius x curvature) for each of
the two curvatures. The real grains meet the smaller area that their own radius gives.
"""

import math

from cosim_bulk.engines.dem.state import State
from cosim_bulk.engines.dem.tasks import Task
from cosim_bulk.engines.dem.wall_records import (
    DISC,
    PLANE,
    SPHERE,
    TRIANGLE,
    Element,
    Patch,
    WallContact,
    WallState,
)
from cosim_bulk.jit.compiling import inline
from cosim_bulk.jit.lanes import Vec, dot

_SQUARE = 1e-6  # the cosine below which two directions are at right angles
_RIM_LOAD = 1 / 3  # for each unit of wrapped area, over that on a flat that is pushed face first
_OPPOSED = -0.2  # the cosine between two normals: a square corner pinches nothing
# On an edge, in weights of the column of grains above. Bulk that flows round it exerts about 25.
_JAMMED = 150
_BLUNT = 0.3  # of a sharp edge's excess: a wall with less is a face, and cuts nothing


@inline
def _is_square(normal: Vec, edge: Vec) -> bool:
    return bool(dot(normal, edge) ** 2 <= _SQUARE**2 * dot(edge, edge))


@inline
def _share_of_face(element: Element, normal: Vec, radius: float, real: float) -> float:
    """Grains jam before a narrow flat, so it takes most of the load that is due to its rim."""
    rim = element.front_rim if dot(normal, element.normal) > 0.0 else element.back_rim
    corners = min(math.pi, rim * rim / element.flat_area)
    wrapped = element.flat_area + radius * (rim + radius * corners)
    return 1.0 - (1.0 - _RIM_LOAD) * (radius - real) * (rim + (radius + real) * corners) / wrapped


@inline
def real_share(element: Element, point: Vec, normal: Vec, radius: float, real: float) -> float:
    """The wrapping's area for the `real` radius over that for `radius`, where the grain at `point`
    touches. It goes by the normal alone, so it holds however a surface is cut into triangles."""
    if element.kind == PLANE:
        return 1.0
    sharp = real / radius
    is_facing = abs(dot(normal, element.normal)) >= 1.0 - _SQUARE**2
    if element.kind == TRIANGLE:
        if is_facing:
            return _share_of_face(element, normal, radius, real)
        along_ab = _is_square(normal, element.b - element.a)
        along_bc = _is_square(normal, element.c - element.b)
        along_ca = _is_square(normal, element.a - element.c)
        if along_ab | along_bc | along_ca:
            return sharp
        # A needle's point is sharp both ways. A tooth's takes the load of the flanks behind it.
        return sharp * min(sharp + 0.5 * element.breadth / radius, 1.0)
    offset = point - element.a
    if element.kind == DISC and is_facing:
        return _share_of_face(element, normal, radius, real)
    radial = offset - dot(offset, element.normal) * element.normal
    outward = dot(normal, radial) / (math.sqrt(dot(radial, radial)) + 1e-300)
    if outward <= 0.0:  # inside
        return 1.0
    around: float = (element.radius + outward * real) / (element.radius + outward * radius)
    if element.kind == SPHERE:
        return around * around
    return around if abs(dot(normal, element.normal)) <= _SQUARE else around * sharp


@inline
def share_at_depth(share: float, radius: float, depth: float) -> float:
    """A coarse grain at an edge stirs the bulk deeper than real ones would, and bulk resists as
    its depth. `depth` is that of the grain's centre.
    """
    deeper = radius * (1.0 - share)
    return share * (1.0 - deeper / max(depth, deeper)) if deeper > 0.0 else share


@inline
def neighbour_of(state: State, patch: Patch, grain: int) -> int:
    """A patch's neighbours are in the order of their grains. Returns -1 if the grain has none."""
    low, end = patch.first_neighbour, patch.first_neighbour + patch.neighbour_count
    high = end
    while low < high:
        middle = (low + high) >> 1
        if state.wall_neighbours[middle].grain < grain:
            low = middle + 1
        else:
            high = middle
    return low if low < end and state.wall_neighbours[low].grain == grain else -1


@inline
def _is_pinched(state: State, block: int, contact: WallContact) -> bool:
    """Whether a wall touches the grain from the other side."""
    for wall in range(state.wall_count):
        neighbour = neighbour_of(
            state, state.patches[block * state.wall_count + wall], contact.grain
        )
        for slot in range(state.wall_neighbours[neighbour].contact_count if neighbour >= 0 else 0):
            other = state.wall_contacts[neighbour * state.slots.capacity + slot]
            if dot(other.normal, contact.normal) < _OPPOSED:
                return True
    return False


@inline
def _is_jammed(state: State, wall: WallState, contact: WallContact) -> bool:
    """Whether it bears more than bulk can, as in an arch of two or three grains between lips."""
    grain = state.grains[contact.grain]
    depth = max(wall.level + dot(wall.pose.origin + contact.arm, state.down), 0.0)
    weight = dot(state.gravity, state.down) / grain.inverse_mass
    size = state.labels[contact.grain].size
    return bool(0.0 < _JAMMED * weight * (1.0 + 0.5 * depth / size) < contact.normal_force)


@Task
def cut_pinched(state: State, block: int, thread: int) -> None:
    """Let an edge cut into a coarse grain that it pinches, where real grains would run out.

    The dent takes up the whole approach until the grain has its real radius left.
    """
    spare = 1.0 - 1.0 / state.coarse_graining
    for wall in range(state.wall_count):
        patch = state.patches[block * state.wall_count + wall]
        queue = state.queue + patch.first_neighbour * state.slots.capacity
        for k in range(0 if state.walls[wall].is_fixed_plane else patch.queued):
            contact = state.wall_contacts[queue[k]]
            if (
                contact.excess > _BLUNT * spare
                and contact.overlap > 0.0
                and (
                    _is_jammed(state, state.walls[wall], contact)
                    or _is_pinched(state, block, contact)
                )
            ):
                grain = state.grains[contact.grain]
                approach = dot(contact.wall_velocity - grain.velocity, contact.normal) * state.step
                cut = max(min(approach, contact.overlap, spare * grain.radius - contact.dent), 0.0)
                contact.dent += cut
                contact.overlap -= cut
