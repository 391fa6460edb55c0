"""Moving grains and walls.

The scheme is position Verlet: half a drift, a kick, half a drift. The halves of successive steps
are joined, so stored positions are half a step ahead, and forces act at the middle of a step. Free
fall is exact, and the impulse that a wall is told is exactly the one that the grains got.
"""

import math

from cosim_bulk.engines.dem.neighbours import grains_of
from cosim_bulk.engines.dem.state import State
from cosim_bulk.engines.dem.tasks import Task
from cosim_bulk.engines.dem.wall_records import Pose
from cosim_bulk.jit.compiling import inline
from cosim_bulk.jit.gather import gather, scatter
from cosim_bulk.jit.lanes import (
    WIDTH,
    Vec,
    bits,
    cross,
    dot,
    least_lane,
    mask_of,
    maximum,
    rounded,
    splat,
    vector,
    where,
)
from cosim_bulk.jit.records import add_row, clear_rows, prefetch, prefetch_to_write


@inline
def collect_halo(state: State, index: int) -> None:
    """Add to a block's grains the forces that other blocks found."""
    block, loads = state.blocks[index], state.loads
    inflows = state.inflows + block.first_inflow
    for k in range(block.inflow_count if state.threads > 1 else 0):
        prefetch_to_write(loads + inflows[k].row, 1)
        prefetch_to_write(state.grains + inflows[k].grain, 1)
        prefetch_to_write(state.grains + (inflows[k].grain + 1), 1)
    for k in range(block.inflow_count):
        halo = loads + inflows[k].row
        add_row(loads + inflows[k].grain, halo)
        clear_rows(halo, 1)


@Task
def move(state: State, block: int, thread: int) -> None:
    collect_halo(state, block)
    grains, loads = state.grains, state.loads
    kick, gravity, unit = splat(state.kick), splat(state.gravity), splat(state.unit)
    drift = splat(state.drift / state.unit)
    spin_kick = splat(2.5 * state.kick if state.grains_turn else 0.0)
    straying = runaway = 0
    clusters, awake_bits, fastest = state.clusters, state.awake, splat(0.0)
    greatest_skin = splat(state.greatest_skin)
    first, end = grains_of(state, block)
    for index in range(first >> 3, (end + 7) >> 3):
        row = index * WIDTH
        if awake_bits[min(index + 4, state.cluster_count - 1)]:
            prefetch(clusters + (index + 4), 320)
        if awake_bits[index]:
            awake, cluster = mask_of(awake_bits[index]), clusters[index]
            grain, load = gather(grains, row), gather(loads, row)
            # A kick can be smaller than float32 resolves in a velocity: carry the remainder.
            gain = (load.force * grain.inverse_mass + gravity) * kick + cluster.velocity_error
            gain = where(awake, gain, 0.0)
            velocity = grain.velocity + gain
            cluster.velocity_error = gain - (velocity - grain.velocity)
            agility = spin_kick * grain.inverse_mass / (grain.radius * grain.radius)
            spin = grain.spin + where(awake, agility, 0.0) * load.torque
            advance = velocity * drift + cluster.fraction
            whole = rounded(advance)
            cluster.fraction = advance - whole
            place = grain.place + whole
            fields = (place, grain.radius, velocity, grain.inverse_mass, spin, grain.material)
            scatter(grains, row, fields)

            gone, stride = (place - cluster.anchor) * unit, velocity * kick
            straying |= bits(dot(gone, gone) > cluster.skin * cluster.skin)
            longest = grain.radius + greatest_skin
            fastest = maximum(fastest, dot(stride, stride))
            runaway |= bits(dot(stride, stride) < longest * longest) ^ 0xFF  # also if not a number
        clear_rows(loads + row, WIDTH)
    state.blocks[block].stride = math.sqrt(-least_lane(-fastest))
    if straying:
        state.search_due = 1
    if runaway:
        state.runaway = 1


@inline
def to_wall(pose: Pose, point: Vec) -> Vec:
    """A point of the world in a wall's frame."""
    offset = point - pose.origin
    return vector(dot(offset, pose.x), dot(offset, pose.y), dot(offset, pose.z))


@inline
def _turned(axis: Vec, scalar: float, direction: Vec) -> Vec:
    """`direction` turned by the unit quaternion with these parts."""
    return direction + 2.0 * cross(axis, cross(axis, direction) + scalar * direction)


@inline
def _farthest_shift(a: Pose, b: Pose, extent: float) -> float:
    """A bound on how far a point within `extent` of the origin moves between two poses."""
    x, y, z, shift = a.x - b.x, a.y - b.y, a.z - b.z, a.origin - b.origin
    chord = math.sqrt(0.5 * (dot(x, x) + dot(y, y) + dot(z, z)))
    return math.sqrt(dot(shift, shift)) + chord * extent


@Task
def place_walls(state: State, _: int, thread: int) -> None:
    """Move each marker on at its velocities, to the middle of the coming step."""
    time = (state.steps_taken + 0.5) * state.step
    for index in range(state.wall_count):
        wall, marker = state.walls[index], state.markers[index]
        if not wall.moving:
            continue
        axis, scalar = marker.quaternion_xyz, marker.quaternion_w
        rate = math.sqrt(dot(marker.spin, marker.spin))
        if rate > 0.0:
            sine = marker.spin * (math.sin(0.5 * rate * time) / rate)
            cosine = math.cos(0.5 * rate * time)
            turned_axis = cosine * axis + scalar * sine + cross(sine, axis)
            axis, scalar = turned_axis, cosine * scalar - dot(sine, axis)
        norm = math.sqrt(dot(axis, axis) + scalar * scalar)
        axis, scalar = axis / norm, scalar / norm
        wall.pose.origin = marker.position + time * marker.velocity
        wall.pose.x = _turned(axis, scalar, vector(1.0, 0.0, 0.0))
        wall.pose.y = _turned(axis, scalar, vector(0.0, 1.0, 0.0))
        wall.pose.z = _turned(axis, scalar, vector(0.0, 0.0, 1.0))
        wall.stride = _farthest_shift(wall.pose, wall.last_pose, wall.extent)
        if _farthest_shift(wall.pose, wall.anchor, wall.extent) > wall.skin:
            state.search_due = 1
        if not math.isfinite(wall.stride):
            state.runaway = 1
