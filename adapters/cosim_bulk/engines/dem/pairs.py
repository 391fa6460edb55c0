"""Forces between grains.

A few batches at a time go through several short loops. One long loop would be one long chain of
square roots and divisions, and the CPU could not start on a batch before it had finished the last.
"""

import math

from cosim_bulk.contact_models.base import TINY, Kinematics
from cosim_bulk.engines.dem.contact_law import History, contact_law, turning_away
from cosim_bulk.engines.dem.grain_records import Batch, Block, Pending
from cosim_bulk.engines.dem.state import BLOCK, IN_FLIGHT, MOST_IN_CACHE, State
from cosim_bulk.engines.dem.tasks import Task
from cosim_bulk.jit.compiling import inline
from cosim_bulk.jit.gather import gather, repeat, scatter_add, scatter_add_high
from cosim_bulk.jit.lanes import (
    GANG,
    GANG_WIDTH,
    WIDTH,
    Vec,
    bits,
    cross,
    dot,
    gang_mask,
    gang_splat,
    ganged,
    halves,
    least_lane,
    splat,
    sqrt,
    where,
    wrapped,
)
from cosim_bulk.jit.records import Rows, prefetch, prefetch_to_write, touch

_ROUNDED_UP = 1.00001
_PARTS = BLOCK // WIDTH
_BATCHES_AHEAD = 24


@inline
def _may_touch(state: State, index: int, approach: float) -> bool:
    """For a batch in which no pair touched in the last step."""
    batch = state.batches[index]
    a, b = gather(state.grains, batch.first), gather(state.grains, batch.second)
    apart = (a.place - b.place) * splat(state.unit)
    squared, both = dot(apart, apart), a.radius + b.radius
    if bits((squared < both * both) & (squared > 0.0)):
        return True
    gaps = where(squared > 0.0, sqrt(squared) - _ROUNDED_UP * both, both)
    state.flags[index].apart_until = (approach + least_lane(gaps)) * (1.0 / _ROUNDED_UP)
    return False


@inline
def _find_touching(
    state: State, live: Rows[int], index: int, end: int, approach: float
) -> tuple[int, int]:
    """List batches in which a pair touches, or just did. Returns the next and their number."""
    flags, batches, review_due, count = state.flags, state.batches, state.review_due, 0
    while index < end and count < IN_FLIGHT:
        own = flags[index]
        prefetch(batches + (index + _BATCHES_AHEAD), 96)
        if (own.dormant <= review_due) & (own.apart_until <= approach) and (
            own.touching or _may_touch(state, index, approach)
        ):
            prefetch(state.springs + index, 192)
            live[count] = index
            count += 1
        index += 1
    live[count] = live[max(count - 1, 0)]  # to fill up the last gang
    return index, count


@inline
def _collect(state: State, work: Pending, low: Batch, high: Batch, unit: Vec) -> None:
    """Leave the separation in `normal`, the radii in the arms, and the inverse in `mass`."""
    a = gather(state.grains, (low.first, high.first))
    b = gather(state.grains, (low.second, high.second))
    work.normal, work.first_arm, work.second_arm = (a.place - b.place) * unit, a.radius, b.radius
    work.velocity, work.spin, work.second_spin = a.velocity - b.velocity, a.spin, b.spin
    work.mass = a.inverse_mass + b.inverse_mass
    if state.needs_rolling_inertia:
        first, second = a.radius * a.radius, b.radius * b.radius
        work.inverse_rolling_inertia = (a.inverse_mass / first + b.inverse_mass / second) / 1.4
    work.materials = a.material * state.material_count + b.material


@inline
def _measure(work: Pending) -> None:
    first, second, distance = work.first_arm, work.second_arm, sqrt(dot(work.normal, work.normal))
    overlap = where(distance > 0.0, first + second - distance, -first)
    work.normal, work.overlap = work.normal * (1.0 / (distance + TINY)), overlap
    work.radius = first * second / (first + second)
    work.first_arm, work.second_arm = first - 0.5 * overlap, second - 0.5 * overlap


@inline
def _relate(state: State, work: Pending, low: Batch, high: Batch) -> None:
    rim = work.first_arm * work.spin + work.second_arm * work.second_spin
    work.velocity -= cross(rim, work.normal)
    work.spin -= work.second_spin
    inverse_mass = work.mass
    if state.clump_batch_count:
        inverse_mass += turning_away(gather(state.levers, (low.first, high.first)), work.normal)
        inverse_mass += turning_away(gather(state.levers, (low.second, high.second)), work.normal)
    work.mass = 1.0 / inverse_mass


@inline
def _apply_law(state: State, work: Pending, low_row: int, high_row: int) -> None:
    low_flags, high_flags = state.flags[low_row], state.flags[high_row]
    low, high = state.springs[low_row], state.springs[high_row]
    if state.only_material < 0:
        pair = gather(state.properties, work.materials)
    else:
        pair = repeat(state.properties, state.only_material * (state.material_count + 1))
    kinematics = Kinematics(
        work.normal,
        work.overlap,
        work.velocity,
        work.spin,
        work.radius,
        work.mass,
        work.inverse_rolling_inertia,
        gang_mask(low_flags.touching | high_flags.touching << WIDTH),
    )
    history = History(
        ganged(low.shear, high.shear),
        ganged(low.roll, high.roll),
        ganged(low.first_history, high.first_history),
        ganged(low.second_history, high.second_history),
    )
    outcome = contact_law(state, pair, kinematics, history)
    touching = bits(outcome.touching)
    low_flags.touching, high_flags.touching = touching, touching >> GANG_WIDTH - WIDTH
    low.shear, high.shear = halves(outcome.history.shear)
    low.roll, high.roll = halves(outcome.history.roll)
    if state.keeps_history:
        low.first_history, high.first_history = halves(outcome.history.first_history)
        low.second_history, high.second_history = halves(outcome.history.second_history)
    work.normal_force, work.friction = outcome.normal_force, outcome.friction
    work.rolling_torque = outcome.rolling_torque


@inline
def _push(state: State, work: Pending, low_row: int, high_row: int) -> None:
    """Batch by batch, so that the sums do not depend on the size of a gang."""
    low, high = state.batches[low_row], state.batches[high_row]
    loads, squeeze = state.loads, work.normal_force
    force = work.friction + squeeze * work.normal
    turning = cross(work.friction, work.normal)
    first = force, squeeze, work.first_arm * turning + work.rolling_torque, squeeze
    second = -force, squeeze, work.second_arm * turning - work.rolling_torque, squeeze
    scatter_add(loads, low.first, first)
    scatter_add(loads, low.second_load, second)
    if high_row != low_row:
        scatter_add_high(loads, high.first, first)
        scatter_add_high(loads, high.second_load, second)


@inline
def _warm_cache(state: State, index: int) -> None:
    """Gathers jump about within a block, which the CPU cannot foresee."""
    block, grains, loads, halo = state.blocks[index], state.grains, state.loads, state.halo
    halo_loads = loads + state.cluster_count * WIDTH
    for row in range(block.first_halo, block.first_halo + block.halo_count):
        touch(grains + halo[row], 48)
        touch(halo_loads + row, 1)
    for first in range(index * BLOCK, min((index + 1) * BLOCK, state.count), WIDTH):
        touch(grains + first, 321)
        touch(loads + first, 193)


@inline
def _fetch(state: State, index: int, part: int) -> None:
    """Ask for one of the `_PARTS` of a block."""
    block, first = state.blocks[index], index * BLOCK + part * WIDTH
    prefetch(state.grains + first, 384)
    prefetch(state.loads + first, 256)
    halo_loads = state.loads + state.cluster_count * WIDTH
    if part < IN_FLIGHT:
        prefetch(state.springs + (block.first_batch + part), 192)
        prefetch(state.batches + (block.first_batch + 2 * part), 192)
        prefetch(state.flags + (block.first_batch + 2 * WIDTH * part), 128)
    each = (block.halo_count + _PARTS - 1) // _PARTS
    prefetch(state.halo + (block.first_halo + (part + 2 * WIDTH) * each), 1)
    for row in range(
        block.first_halo + part * each, block.first_halo + min((part + 1) * each, block.halo_count)
    ):
        prefetch(state.grains + state.halo[row], 128)
        prefetch_to_write(halo_loads + row, 32)


@inline
def _closing_in(state: State, block: Block) -> float:
    """The most by which one of its pairs has done so in the last step."""
    other = block.stride
    for k in range(block.first_halo, block.first_halo + block.halo_block_count):
        other = max(other, state.blocks[state.halo_blocks[k]].stride)
    return _ROUNDED_UP * (block.stride + other) + 2.0 * math.sqrt(dot(state.unit, state.unit))


@Task
def add_pair_forces(state: State, block: int, thread: int) -> None:
    own, scratch, work = state.blocks[block], state.scratch[thread], 0
    own.work = 0
    own.approach += _closing_in(state, own)
    if own.dormant > state.review_due:
        return
    if state.count > MOST_IN_CACHE:
        _warm_cache(state, block)
    # The law waits for roots and divisions, so the next block streams in meanwhile at no cost.
    is_followed = block + 1 < state.shares[thread].end_block and not state.blocks[block + 1].dormant
    live, pending, unit = scratch.live, scratch.pending, gang_splat(state.unit)
    index, end = own.first_batch, own.first_batch + own.batch_count
    for wall in range(state.wall_count):
        prefetch(state.patches + (block * state.wall_count + wall), 1)
    clusters, parts = state.clusters + block * _PARTS, _PARTS * is_followed
    while index < end:
        index, count = _find_touching(state, live, index, end, own.approach)
        gangs = (count + GANG - 1) // GANG
        for k in range(gangs):
            low, high = live[GANG * k], live[GANG * k + GANG - 1]
            _collect(state, pending[k], state.batches[low], state.batches[high], unit)
        for k in range(gangs):
            _measure(pending[k])
        for k in range(gangs):
            low, high = live[GANG * k], live[GANG * k + GANG - 1]
            _relate(state, pending[k], state.batches[low], state.batches[high])
        for k in range(gangs):
            _apply_law(state, pending[k], live[GANG * k], live[GANG * k + GANG - 1])
            for part in range(work + GANG * k, work + GANG * k + GANG):
                if part < parts:
                    _fetch(state, block + 1, part)
                elif part < parts + _PARTS:
                    prefetch(clusters + (part - parts), 320)
        for k in range(gangs):
            _push(state, pending[k], live[GANG * k], live[GANG * k + GANG - 1])
            for row in range(index + GANG * k, min(index + GANG * k + GANG, end)):
                if state.flags[row].touching:
                    prefetch(state.springs + row, 192)
        work += count
    own.work = work


@Task
def measure_overlaps(state: State, index: int, thread: int) -> None:
    block = state.blocks[index]
    block.contacts = 0
    block.overlap_sum = block.deepest_overlap = 0.0
    for row in range(block.first_batch, block.first_batch + block.batch_count):
        batch = state.batches[row]
        for lane in range(WIDTH):
            a, b = state.grains[batch.first[lane]], state.grains[batch.second[lane]]
            apart = wrapped(a.place - b.place) * state.unit
            squared, both = dot(apart, apart), a.radius + b.radius
            if squared < both * both and batch.first[lane] != batch.second[lane]:
                overlap = (both - math.sqrt(squared)) / min(a.radius, b.radius)
                block.contacts += 1
                block.overlap_sum += overlap
                block.deepest_overlap = max(block.deepest_overlap, overlap)
