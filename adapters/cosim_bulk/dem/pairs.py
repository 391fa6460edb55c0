"""Forces between grains."""

import math

from cosim_bulk.dem.compiling import Task
from cosim_bulk.dem.gather import gather, repeat, scatter_add
from cosim_bulk.dem.lanes import WIDTH, bits, cross, dot, mask_of, splat, sqrt, where, wrapped
from cosim_bulk.dem.laws import TINY, History, Meeting, contact_law
from cosim_bulk.dem.state import ELASTOPLASTIC, State


@Task
def add_pair_forces(state: State, block: int, thread: int) -> None:
    grains, loads, unit = state.grains, state.loads, splat(state.unit)
    first = state.blocks[block].first_batch
    for index in range(first, first + state.blocks[block].batch_count):
        batch, flags = state.batches[index], state.flags[index]
        if flags.dormant > state.review_due:
            continue
        a, b = gather(grains, batch.first), gather(grains, batch.second)
        apart = (a.place - b.place) * unit
        squared, both = dot(apart, apart), a.radius + b.radius
        distinct = squared > 0.0
        if bits((squared < both * both) & distinct) | flags.touching == 0:
            continue

        a, b = gather(grains, batch.first), gather(grains, batch.second)
        if state.only_material >= 0:
            law = repeat(state.properties, state.only_material * (state.material_count + 1))
        else:
            law = gather(state.properties, a.material * state.material_count + b.material)
        distance = sqrt(squared)
        normal = apart * (1.0 / (distance + TINY))
        overlap = where(distinct, both - distance, -both)
        arm_a, arm_b = a.radius - 0.5 * overlap, b.radius - 0.5 * overlap
        meeting = Meeting(
            normal,
            overlap,
            a.velocity - b.velocity - cross(arm_a * a.spin + arm_b * b.spin, normal),
            a.spin - b.spin,
            a.radius * b.radius / both,
            1.0 / (a.inverse_mass + b.inverse_mass),
            (a.inverse_mass / (a.radius * a.radius) + b.inverse_mass / (b.radius * b.radius)) / 1.4,
            mask_of(flags.touching),
        )
        springs = state.springs[index]
        history = History(springs.shear, springs.roll, springs.peak, springs.plastic)
        outcome = contact_law(state, law, meeting, history)

        flags.touching = bits(outcome.touching)
        springs.shear, springs.roll = outcome.history.shear, outcome.history.roll
        if state.cohesion == ELASTOPLASTIC:
            springs.peak, springs.plastic = outcome.history.peak, outcome.history.plastic
        force = outcome.friction + outcome.normal_force * normal
        turning, rolling = cross(outcome.friction, normal), outcome.rolling_torque
        squeeze = outcome.normal_force
        scatter_add(loads, batch.first, (force, squeeze, arm_a * turning + rolling, squeeze))
        scatter_add(loads, batch.second_load, (-force, squeeze, arm_b * turning - rolling, squeeze))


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
