"""Sleeping: grains that rest, and whose neighbours do, are not computed.

At each review every contact is evaluated. A grain is restless if it is fast, if a moving wall
touches it, or if it sleeps and the forces on it no longer balance. A restless grain keeps awake all
that it can reach before the next neighbour search, so it never meets a frozen grain.
"""

import math

from cosim_bulk.engines.dem.motion import collect_halo
from cosim_bulk.engines.dem.neighbours import grains_of
from cosim_bulk.engines.dem.state import ASLEEP, RESTLESS, WATCHFUL, State
from cosim_bulk.engines.dem.tasks import Task
from cosim_bulk.engines.dem.wall_forces import add_excess, torque_on_wall
from cosim_bulk.jit.compiling import inline
from cosim_bulk.jit.lanes import WIDTH, dot, vector
from cosim_bulk.jit.records import column

REVIEW_STEPS = 32

# A sleeper wakes when the net force on it exceeds these shares of its weight and of its load.
_WEIGHT_SHARE, _LOAD_SHARE = 0.5, 0.1
# All sleepers wake when the net force on them exceeds this share of their weight. The rough one
# holds while a tool works and nobody reads the load on any wall that sleepers can lie on.
_ROUGH_SHARE, _EXACT_SHARE = 0.25, 0.002
# Beside a slow tool, "fast" is a share of the tool's speed, down to a share of the usual limit.
_PACE_SHARE, _LEAST_SHARE = 0.25, 0.01


@Task
def judge_rest(state: State, block: int, thread: int) -> None:
    collect_halo(state, block)
    limit = state.sleep_speed
    if state.wall_pace > 0.0:
        limit = min(limit, max(_PACE_SHARE * state.wall_pace, _LEAST_SHARE * limit))
    gravity = math.sqrt(dot(state.gravity, state.gravity))
    elapsed = state.since_review * state.step
    unbalanced, sleeping_weight = vector(0.0, 0.0, 0.0), 0.0
    first, end = grains_of(state, block)
    for index in range(first, end):
        grain, label = state.grains[index], state.labels[index]
        load = state.clump_loads[index] if state.clump_batch_count else state.loads[index]
        share = load.share if state.clump_batch_count else 1.0
        if state.activity[index] == ASLEEP:
            mass = 1.0 / grain.inverse_mass
            net = load.force + mass * state.gravity
            borne = _WEIGHT_SHARE * mass * gravity + _LOAD_SHARE * abs(load.squeeze)
            restless = (dot(net, net) > borne * borne) | (state.wake_all != 0)
            unbalanced += share * net
            sleeping_weight += share * mass * gravity
        else:
            # Not spin: nothing resists twisting, so a grain can spin on the spot for ever.
            restless = dot(grain.velocity, grain.velocity) > limit * limit
        label.rested = min(label.rested + elapsed, 2.0 * state.sleep_delay)
        if restless:  # a nudged sleeper needs less time to find its balance, or else gets fast
            label.rested = 0.5 * state.sleep_delay if state.activity[index] == ASLEEP else 0.0
    for wall in range(state.wall_count):
        if state.walls[wall].stride > 0.0:
            patch = state.patches[block * state.wall_count + wall]
            for row in range(patch.first_neighbour, patch.first_neighbour + patch.neighbour_count):
                if state.wall_neighbours[row].contact_count:
                    state.labels[state.wall_neighbours[row].grain].rested = 0.0
    restless_count = 0
    for index in range(first, end):
        restless = state.labels[index].rested < state.sleep_delay
        state.activity[index] = RESTLESS if restless else ASLEEP
        restless_count += restless
    sums = state.blocks[block]
    sums.restless, sums.unbalanced, sums.sleeping_weight = (
        restless_count,
        unbalanced,
        sleeping_weight,
    )


@inline
def sleepers_out_of_balance(state: State) -> bool:
    """Whether the net force on all sleepers, which is the error in the walls' loads, is too big."""
    restless, unbalanced, weight = 0, vector(0.0, 0.0, 0.0), 0.0
    for index in range(state.block_count):
        restless += state.blocks[index].restless
        unbalanced += state.blocks[index].unbalanced
        weight += state.blocks[index].sleeping_weight
    rough = restless > 0 and state.fixed_loads_unread != 0
    for wall in range(state.wall_count):
        if state.walls[wall].moving and state.walls[wall].stride == 0.0:
            rough = False  # a coupled body that stands still
    allowed = weight * (_ROUGH_SHARE if rough else _EXACT_SHARE)
    return bool(dot(unbalanced, unbalanced) > allowed * allowed)


@Task
def spread_waking(state: State, block: int, thread: int) -> None:
    """Wake the neighbours of restless grains. Threads may race, but they write the same value."""
    activity = state.activity
    first = state.blocks[block].first_batch
    for index in range(first, first + state.blocks[block].batch_count):
        batch = state.batches[index]
        for lane in range(WIDTH):
            a, b = activity[batch.first[lane]], activity[batch.second[lane]]
            if a + b == RESTLESS + ASLEEP:
                activity[batch.first[lane] if a == ASLEEP else batch.second[lane]] = WATCHFUL


@Task
def apply_sleep(state: State, block: int, thread: int) -> None:
    """Stop the sleepers, and note the work that they spare and the load that they leave."""
    activity, zero = state.activity, vector(0.0, 0.0, 0.0)
    first, end = grains_of(state, block)
    for index in range(first, end):
        bit = 1 << (index & 7)
        if activity[index] != ASLEEP:
            state.awake[index >> 3] |= bit
        elif state.awake[index >> 3] & bit:
            state.awake[index >> 3] &= ~bit
            state.grains[index].velocity = state.grains[index].spin = zero
            column(state.clusters[index >> 3], index & 7).velocity_error = zero

    first, dormant = state.blocks[block].first_batch, True
    for index in range(first, first + state.blocks[block].batch_count):
        batch, calmest = state.batches[index], ASLEEP
        for lane in range(WIDTH):
            calmest &= activity[batch.first[lane]] & activity[batch.second[lane]]
        state.flags[index].dormant = calmest == ASLEEP
        dormant &= calmest == ASLEEP
    state.blocks[block].dormant = dormant

    for wall in range(state.wall_count):
        patch = state.patches[block * state.wall_count + wall]
        force = torque = patch.resting_excess.force = patch.resting_excess.torque = zero
        sleepers = 0
        for neighbour in range(
            patch.first_neighbour, patch.first_neighbour + patch.neighbour_count
        ):
            if activity[state.wall_neighbours[neighbour].grain] == ASLEEP:
                sleepers += 1
                for slot in range(state.wall_neighbours[neighbour].contact_count):
                    contact = state.wall_contacts[neighbour * state.slots.capacity + slot]
                    force -= contact.force
                    torque += torque_on_wall(contact)
                    add_excess(patch.resting_excess, contact)
        patch.resting.force, patch.resting.torque = force, torque
        patch.dormant = sleepers == patch.neighbour_count
