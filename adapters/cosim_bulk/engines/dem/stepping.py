"""The step loop. It hands back to Python for whatever needs memory or a message."""

import math

from cosim_bulk.engines.dem.relief import count_down, relieve
from cosim_bulk.engines.dem.sleep import REVIEW_STEPS, sleepers_out_of_balance
from cosim_bulk.engines.dem.state import State
from cosim_bulk.engines.dem.tasks import Task
from cosim_bulk.engines.dem.thread_pool import call, divide_blocks, parallel_for
from cosim_bulk.jit.compiling import inline
from cosim_bulk.jit.lanes import vector
from cosim_bulk.jit.records import clear_rows

_PACE_MEMORY = 10  # sleep delays for which a tool's speed is remembered


@inline
def _review_sleep(state: State) -> None:
    state.wall_pace *= math.exp(-state.since_review * state.step / state.sleep_delay / _PACE_MEMORY)
    for wall in range(state.wall_count):
        state.wall_pace = max(state.wall_pace, state.walls[wall].stride / state.step)
    if state.clump_batch_count:
        parallel_for(state, state.tasks.collect_halos)
        parallel_for(state, state.tasks.total_clump_loads)
    parallel_for(state, state.tasks.judge_rest)
    state.wake_all = sleepers_out_of_balance(state)
    parallel_for(state, state.tasks.spread_waking)
    if state.clump_batch_count:
        parallel_for(state, state.tasks.wake_whole_clumps)
    parallel_for(state, state.tasks.apply_sleep)
    state.since_review = state.review_due = 0


@inline
def _move_walls(state: State) -> bool:
    """Whether the neighbour lists still hold."""
    call(state.tasks.place_walls, state, 0, 0)
    return not (state.search_due or state.runaway)


@inline
def _detect_wall_contacts(state: State) -> bool:
    """Whether there was room for them all."""
    state.incident_pool.used = state.sleeper_touched = 0
    parallel_for(state, state.tasks.find_wall_contacts)
    incidents = state.incident_pool
    return state.slots.used <= state.slots.capacity and incidents.used <= incidents.capacity


@inline
def _compute_forces(state: State, and_move: bool) -> None:
    if state.tasks.crush:
        parallel_for(state, state.tasks.crush)
    if and_move:
        state.serial += 1
        parallel_for(state, state.tasks.force_and_move)
        if state.threads > 1:
            parallel_for(state, state.tasks.move_if_unmoved)
    else:
        parallel_for(state, state.tasks.add_forces)
    if state.tasks.add_wear:
        call(state.tasks.add_wear, state, 0, 0)


@inline
def _update_sleep(state: State) -> None:
    if state.tasks.judge_rest:
        state.since_review += 1
        if state.review_due:
            _review_sleep(state)
        state.review_due = state.since_review + 1 >= REVIEW_STEPS


@inline
def _integrate(state: State) -> None:
    if state.clump_batch_count:
        parallel_for(state, state.tasks.collect_halos)
    parallel_for(state, state.tasks.move)
    if state.clump_batch_count:  # clumps are not moved block by block
        stride = 0.0
        for block in range(state.block_count):
            stride = max(stride, state.blocks[block].stride)
        for block in range(state.block_count):
            state.blocks[block].stride = stride


@inline
def _end_step(state: State) -> None:
    for wall in range(state.wall_count):
        state.walls[wall].last_pose = state.walls[wall].pose
        state.walls[wall].travel += state.walls[wall].stride
    state.steps_taken += 1


@inline
def _defer_moves(state: State) -> None:
    """The second thread moves some blocks only once the first has found the forces on them. The
    first leaves as many for then, or each would stand idle while the other moves."""
    end = state.first_deferred = state.shares[0].end_block
    for block in range(end, state.shares[min(1, state.threads - 1)].end_block):
        state.first_deferred -= state.blocks[block].first_source < end


@inline
def _take_steps(state: State) -> None:
    while state.steps_taken < state.step_count:
        if not (_move_walls(state) and _detect_wall_contacts(state)):
            return
        if state.sleeper_touched:  # then the step starts again, with every contact evaluated
            state.review_due = 1
            continue
        is_one_pass = not (state.review_due or state.clump_batch_count)
        _compute_forces(state, is_one_pass)
        _update_sleep(state)
        if not is_one_pass:
            _integrate(state)
        _end_step(state)
        if state.incident_pool.used or state.runaway:
            return


@inline
def _sum_wall_loads(state: State) -> None:
    """Turn the sums over blocks and steps into each wall's mean wrench."""
    zero = vector(0.0, 0.0, 0.0)
    for wall in range(state.wall_count):
        force = torque = zero
        excess = state.excesses[wall]
        for block in range(state.block_count):
            patch = state.patches[block * state.wall_count + wall]
            force += patch.total.force
            torque += patch.total.torque
            excess.force += patch.excess.force / state.step_count
            excess.torque += patch.excess.torque / state.step_count
            patch.total.force = patch.total.torque = patch.excess.force = patch.excess.torque = zero
        mean = state.wrenches[wall]
        mean.force += force / state.step_count
        mean.torque += torque / state.step_count


@Task
def take_steps(state: State, count: int, thread: int) -> None:
    """Step on until the window is over, or a search, more memory or a report is due. A `count` of
    steps begins a window."""
    if count:
        state.steps_taken, state.step_count = 0, count
        clear_rows(state.wrenches, state.wall_count)
        clear_rows(state.excesses, state.wall_count)
    divide_blocks(state, True)
    _defer_moves(state)
    _take_steps(state)
    is_over = state.steps_taken == state.step_count
    if is_over or state.search_due:  # sorting makes new patches, without their sums
        _sum_wall_loads(state)
    if is_over and state.coarse_graining:
        count_down(state)
        relieve(state)
    is_due = state.incident_pool.used or state.runaway or state.look_due or not is_over
    state.needs_attention[0] = is_due


@Task
def add_forces(state: State, block: int, thread: int) -> None:
    call(state.tasks.add_pair_forces, state, block, thread)
    if state.tasks.cut_pinched:
        call(state.tasks.cut_pinched, state, block, thread)
    call(state.tasks.add_wall_forces, state, block, thread)


@Task
def force_and_move(state: State, block: int, thread: int) -> None:
    """Forces pass from a block only to later ones. So if this thread has done all from which they
    come, the block can move at once, while it is still in the cache."""
    call(state.tasks.add_forces, state, block, thread)
    own = state.scratch[thread]
    if own.serial != state.serial or own.last_forced != block - 1:
        own.serial, own.first_forced = state.serial, block
    own.last_forced = block
    is_deferred = state.first_deferred <= block < state.shares[0].end_block
    if own.first_forced <= state.blocks[block].first_source and not is_deferred:
        call(state.tasks.move_if_unmoved, state, block, thread)


@Task
def move_if_unmoved(state: State, block: int, thread: int) -> None:
    if state.blocks[block].moved != state.serial:
        state.blocks[block].moved = state.serial
        call(state.tasks.move, state, block, thread)
