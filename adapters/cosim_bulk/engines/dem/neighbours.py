"""The Verlet list: the pairs that may touch before any grain has moved farther than its skin.

The list is a function of the anchors and skins alone, so a restored engine finds the same one.
"""

import math

from cosim_bulk.engines.dem.grain_records import Block
from cosim_bulk.engines.dem.state import BLOCK, Scratch, State
from cosim_bulk.engines.dem.tasks import Task
from cosim_bulk.engines.dem.thread_pool import claim, fits
from cosim_bulk.engines.dem.tree import ROUNDING, items_near
from cosim_bulk.jit.compiling import inline
from cosim_bulk.jit.lanes import (
    WIDTH,
    Vec,
    bits,
    components,
    count_bits,
    dot,
    lowest_bit,
    maximum,
    minimum,
    splat,
    vector,
    wrapped,
)
from cosim_bulk.jit.records import Rows, column

SKIN_STEPS = 260  # a skin lasts this long at the grain's present speed, if it may be so long

# Pairs are listed in three classes of gap, so that most batches of the last two never touch.
_TOUCHING, _CLOSE = 1.004**2, 1.05**2


@inline
def grains_of(state: State, block: int) -> tuple[int, int]:
    return block * BLOCK, min((block + 1) * BLOCK, state.count)


@inline
def _wrap(anchor: int, lower: float, period: int) -> int:
    return anchor - (anchor - math.floor(lower)) // period * period if period else anchor


@Task
def drop_anchors(state: State, block: int, thread: int) -> None:
    """Anchor each grain where it is now, with a skin that suits its speed."""
    period_x, period_y, period_z = components(state.period)
    lower_x, lower_y, lower_z = components(state.domain_lower / state.unit)
    first, end = grains_of(state, block)
    for index in range(first, end):
        grain, label = state.grains[index], state.labels[index]
        x, y, z = components(label.anchor + wrapped(grain.place - label.anchor))
        label.anchor = vector(
            _wrap(x, lower_x, period_x), _wrap(y, lower_y, period_y), _wrap(z, lower_z, period_z)
        )
        position = label.anchor * state.unit
        x, y, z = components(maximum(state.domain_lower - position, position - state.domain_upper))
        if max(x, y, z) > 0.0:
            state.any_outside = 1
        run = SKIN_STEPS * state.step * math.sqrt(dot(grain.velocity, grain.velocity))
        cluster = column(state.clusters[index >> 3], index & 7)
        cluster.skin = min(max(run, state.least_skin), state.greatest_skin)


@Task
def outline_clusters(state: State, block: int, thread: int) -> None:
    first, end = grains_of(state, block)
    for index in range(first, end):
        cluster = column(state.clusters[index >> 3], index & 7)
        cluster.anchor = state.labels[index].anchor
        centre = (state.labels[index].anchor - state.search_origin) * state.unit
        radius = state.grains[index].radius
        x, y, z = components(abs(centre))
        reach = radius + cluster.skin + ROUNDING * (x + y + z + radius)
        sphere = column(state.spheres[index >> 3], index & 7)
        sphere.centre, sphere.radius, sphere.reach = centre, radius, reach
        bounds = state.cluster_bounds[index >> 3]
        if index & 7:
            bounds.lower = minimum(bounds.lower, centre - reach)
            bounds.upper = maximum(bounds.upper, centre + reach)
        else:
            bounds.lower, bounds.upper = centre - reach, centre + reach
    for index in range(end, (end + 7) & ~7):
        column(state.spheres[index >> 3], index & 7).centre = vector(math.nan, math.nan, math.nan)


@Task
def keep_pairs(state: State, block: int, thread: int) -> None:
    """Copy out the history of every contact."""
    first = state.blocks[block].first_batch
    end = first + state.blocks[block].batch_count
    count = 0
    for index in range(first, end):
        count += count_bits(state.flags[index].touching)
    row = claim(state.kept_pair_pool, count)
    if row < 0:
        return
    for index in range(first, end):
        touching = state.flags[index].touching
        while touching:
            lane = lowest_bit(touching)
            touching &= touching - 1
            kept, springs = state.kept_pairs[row], column(state.springs[index], lane)
            kept.first = state.batches[index].first[lane]
            kept.second = state.batches[index].second[lane]
            kept.shear, kept.roll = springs.shear, springs.roll
            kept.first_history, kept.second_history = springs.first_history, springs.second_history
            row += 1


@Task
def link_kept(state: State, _: int, thread: int) -> None:
    """Chain the kept contacts of each grain, in their order."""
    for index in range(state.count):
        state.labels[index].first_kept_pair = -1
        state.labels[index].first_kept_wall_contact = -1
    for row in range(state.kept_pair_pool.used):
        label = state.labels[state.kept_pairs[row].first]
        state.kept_pairs[row].next = label.first_kept_pair
        label.first_kept_pair = row
    for row in range(state.kept_wall_contact_pool.used - 1, -1, -1):
        label = state.labels[state.kept_wall_contacts[row].contact.grain]
        state.kept_wall_contacts[row].next = label.first_kept_wall_contact
        label.first_kept_wall_contact = row


@inline
def _list_hits(state: State, scratch: Scratch, index: int, shift: Vec, found: int, hit: int) -> int:
    """Append to `scratch.hits` the later grains of the found clusters that one grain may reach."""
    spheres, kept_slot = state.spheres, scratch.kept_slot
    own = column(spheres[index >> 3], index & 7)
    centre, radius = own.centre + shift, own.radius
    centres, reach = splat(centre), splat(own.reach)
    row = state.labels[index].first_kept_pair
    while row >= 0:
        kept_slot[state.kept_pairs[row].second] = row
        row = state.kept_pairs[row].next
    start = hit
    for group in range(0, found, 8):
        others = scratch.found + group
        near = 0  # a bit for each grain of eight clusters
        for k in range(min(8, found - group)):
            other = spheres[others[k]]
            apart, both = centres - other.centre, reach + other.reach
            near |= bits(dot(apart, apart) < both * both) << (8 * k)
        while near:
            bit = lowest_bit(near)
            near &= near - 1
            second = others[bit >> 3] * WIDTH + (bit & 7)
            scratch.hits[hit].second = second
            hit += second > index
    if state.clump_batch_count:  # a clump's spheres do not touch each other
        found, hit = hit, start
        for k in range(start, found):
            second = scratch.hits[hit].second = scratch.hits[k].second
            hit += state.labels[second].id != state.labels[index].id
    for k in range(start, hit):
        pair = scratch.hits[k]
        other = column(spheres[pair.second >> 3], pair.second & 7)
        apart, both = centre - other.centre, (radius + other.radius) ** 2
        distance = dot(apart, apart)
        pair.first = index
        pair.closeness = (distance > _TOUCHING * both) + (distance > _CLOSE * both)
        pair.kept = kept_slot[pair.second]
        kept_slot[pair.second] = -1
    row = state.labels[index].first_kept_pair
    while row >= 0:
        kept_slot[state.kept_pairs[row].second] = -1
        row = state.kept_pairs[row].next
    return hit


@inline
def _fill_batches(state: State, scratch: Scratch, block: Block, own: int, hits: int) -> None:
    """Lay the hits out in batches, closest class first. `own` is the block's first grain."""
    touching = close = 0
    for k in range(hits):
        touching += scratch.hits[k].closeness == 0
        close += scratch.hits[k].closeness == 1
    next_touching, next_close, next_far = 0, touching, touching + close
    batches, flags = state.batches + block.first_batch, state.flags + block.first_batch
    for index in range(block.batch_count):
        flags[index].touching = flags[index].dormant = 0
        flags[index].apart_until = 0.0
    for k in range(hits):
        pair = scratch.hits[k]
        closeness = pair.closeness
        slot = next_far if closeness == 2 else next_close if closeness == 1 else next_touching
        next_touching += closeness == 0
        next_close += closeness == 1
        next_far += closeness == 2
        batch, lane = batches[slot >> 3], slot & 7
        batch.first[lane] = pair.first
        batch.second[lane] = batch.second_load[lane] = pair.second
        if pair.kept >= 0:
            kept = state.kept_pairs[pair.kept]
            springs = column(state.springs[block.first_batch + (slot >> 3)], lane)
            springs.shear, springs.roll = kept.shear, kept.roll
            springs.first_history, springs.second_history = kept.first_history, kept.second_history
            flags[slot >> 3].touching |= 1 << lane
    for slot in range(hits, block.batch_count * WIDTH):
        batch, lane = batches[slot >> 3], slot & 7
        batch.first[lane] = batch.second[lane] = batch.second_load[lane] = own


@inline
def _note_halo_block(known: Rows[int], count: int, other: int) -> int:
    """Keep `known` sorted. Returns its new length."""
    place = 0
    while place < count and known[place] < other:
        place += 1
    if place < count and known[place] == other:
        return count
    for k in range(count, place, -1):
        known[k] = known[k - 1]
    known[place] = other
    return count + 1


@inline
def _assign_halo(state: State, scratch: Scratch, block: Block, end: int) -> None:
    """Give each neighbour in a later block, from grain `end` on, a private row of `loads`. The rows
    for one block lie together, so that threads seldom write to the same cache line."""
    batches, count = state.batches + block.first_batch, 0
    for slot in range(block.batch_count * WIDTH):
        second = batches[slot >> 3].second[slot & 7]
        if second >= end and scratch.halo_slot[second] < 0:
            scratch.halo_slot[second], scratch.halo[count] = 0, second
            count += 1
    block.first_halo, block.halo_count = claim(state.halo_pool, count), count
    if block.first_halo >= 0:
        known, others, row = state.halo_blocks + block.first_halo, 0, block.first_halo
        for k in range(count):
            others = _note_halo_block(known, others, scratch.halo[k] // BLOCK)
        block.halo_block_count = others
        for other in range(others):
            for k in range(count):
                if scratch.halo[k] // BLOCK == known[other]:
                    state.halo[row], scratch.halo_slot[scratch.halo[k]] = scratch.halo[k], row
                    row += 1
    for slot in range(block.batch_count * WIDTH):
        second = batches[slot >> 3].second[slot & 7]
        halo_row = state.cluster_count * WIDTH + scratch.halo_slot[second]
        batches[slot >> 3].second_load[slot & 7] = halo_row if second >= end else second
    for k in range(count):
        scratch.halo_slot[scratch.halo[k]] = -1


@Task
def find_pairs(state: State, index: int, thread: int) -> None:
    scratch, block = state.scratch[thread], state.blocks[index]
    first, end = grains_of(state, index)
    images_x, images_y, images_z = components(minimum(state.period, 1))
    hits = block.clusters_tested = block.dormant = block.halo_block_count = 0
    block.approach = 0.0
    for cluster in range(first >> 3, (end + 7) >> 3):
        bounds = state.cluster_bounds[cluster]
        for x in range(-images_x, images_x + 1):
            for y in range(-images_y, images_y + 1):
                for z in range(-images_z, images_z + 1):
                    shift = vector(x, y, z) * state.period * state.unit
                    lower, upper = bounds.lower + shift, bounds.upper + shift
                    root, every = state.root, state.cluster_count + 1
                    found = items_near(
                        state.nodes, root, lower, upper, 0.0, cluster, every, scratch
                    )
                    if found == 0:
                        continue
                    if not fits(state.hit_pool, hits + found * WIDTH * WIDTH + 1):
                        return
                    block.clusters_tested += found
                    for grain in range(cluster * WIDTH, min((cluster + 1) * WIDTH, end)):
                        hits = _list_hits(state, scratch, grain, shift, found, hits)
    block.batch_count = (hits + 7) >> 3
    block.first_batch = claim(state.batch_pool, block.batch_count)
    if block.first_batch >= 0:
        _fill_batches(state, scratch, block, first, hits)
        _assign_halo(state, scratch, block, end)


@Task
def route_halo(state: State, _: int, thread: int) -> None:
    """List for each block the halo rows that flow into it, in the order of their blocks."""
    blocks = state.blocks
    for index in range(state.block_count):
        blocks[index].inflow_count, blocks[index].first_source = 0, index
    for row in range(state.halo_pool.used):
        blocks[state.halo[row] // BLOCK].inflow_count += 1
    total = 0
    for index in range(state.block_count):
        blocks[index].first_inflow = total
        total += blocks[index].inflow_count
        blocks[index].inflow_count = 0
    for index in range(state.block_count):
        first = blocks[index].first_halo
        for row in range(first, first + blocks[index].halo_count):
            target = blocks[state.halo[row] // BLOCK]
            inflow = state.inflows[target.first_inflow + target.inflow_count]
            inflow.row, inflow.grain = state.cluster_count * WIDTH + row, state.halo[row]
            target.inflow_count += 1
            target.first_source = min(target.first_source, index)
