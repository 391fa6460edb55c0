"""Forces between grains and walls, and the wear that they cause."""

from cosim_bulk.contact_models import Kinematics
from cosim_bulk.engines.dem.contact_law import History, contact_law, turning_away
from cosim_bulk.engines.dem.motion import to_wall
from cosim_bulk.engines.dem.state import State
from cosim_bulk.engines.dem.tasks import Task
from cosim_bulk.engines.dem.wall_records import BinGrid, WallContact, Wrench
from cosim_bulk.jit.compiling import inline
from cosim_bulk.jit.gather import gather, scatter, scatter_add
from cosim_bulk.jit.lanes import (
    GANG_WIDTH,
    WIDTH,
    Vec,
    cross,
    dot,
    gang_mask,
    gang_splat,
    vector,
    where,
)
from cosim_bulk.jit.records import Rows, prefetch, touch


@inline
def torque_on_wall(contact: WallContact) -> Vec:
    """About the wall's origin."""
    return cross(contact.force, contact.arm) - contact.rolling_torque


@inline
def add_excess(total: Wrench, contact: WallContact) -> None:
    if contact.excess > 0.0:
        total.force -= contact.excess * contact.force
        total.torque += contact.excess * torque_on_wall(contact)


@inline
def _apply_law(state: State, wall: int, picks: tuple[Rows[int], Rows[int]], count: int) -> None:
    """Update the first `count` of a gang of wall contacts, and push on their grains."""
    contact = gather(state.wall_contacts, picks)
    grain = gather(state.grains, contact.grain)
    pair = gather(
        state.properties, grain.material * state.material_count + state.walls[wall].material
    )
    arm = grain.radius - contact.dent - 0.5 * contact.overlap
    inverse_mass = grain.inverse_mass
    if state.clump_batch_count:
        inverse_mass += turning_away(gather(state.levers, contact.grain), contact.normal)
    kinematics = Kinematics(
        contact.normal,
        contact.overlap,
        grain.velocity - contact.wall_velocity - arm * cross(grain.spin, contact.normal),
        grain.spin - state.markers[wall].spin,
        grain.radius,
        1.0 / inverse_mass,
        grain.inverse_mass / (1.4 * grain.radius * grain.radius),
        contact.holding > 0.0,
    )
    history = History(contact.shear, contact.roll, contact.first_history, contact.second_history)
    outcome = contact_law(state, pair, kinematics, history)

    shear, roll, first, second = outcome.history
    force = outcome.friction + outcome.normal_force * contact.normal
    pressing, rolling = outcome.normal_force, outcome.rolling_torque
    torque = arm * cross(outcome.friction, contact.normal) + rolling
    wear_rate = pair.wear_coefficient * abs(pressing) * outcome.sliding_speed
    holding = where(outcome.touching, 1.0, 0.0)
    written = (
        shear,
        first,
        roll,
        second,
        force,
        pressing,
        rolling,
        wear_rate,
        contact.arm,
        holding,
    )
    scatter(state.wall_contacts, picks, written)
    once = where(gang_mask((1 << count) - 1), 1.0, 0.0)
    scatter_add(
        state.loads, contact.grain, (once * force, once * pressing, once * torque, gang_splat(0.0))
    )


@Task
def add_wall_forces(state: State, block: int, thread: int) -> None:
    picks = state.scratch[thread].stack
    for wall in range(state.wall_count):
        patch = state.patches[block * state.wall_count + wall]
        if not patch.neighbour_count:
            continue
        prefetch(state.patches + (block * state.wall_count + wall), 256)
        queue = state.queue + patch.first_neighbour * state.slots.capacity
        for k in range(patch.queued):
            touch(state.wall_contacts + queue[k], 65)
        for first in range(0, patch.queued, GANG_WIDTH):
            count = min(GANG_WIDTH, patch.queued - first)
            for lane in range(GANG_WIDTH):
                picks[lane] = queue[first + min(lane, count - 1)]
            _apply_law(state, wall, (picks, picks + WIDTH), count)
        force = torque = vector(0.0, 0.0, 0.0)
        if not state.review_due:
            force, torque = patch.resting.force, patch.resting.torque
            patch.excess.force += patch.resting_excess.force
            patch.excess.torque += patch.resting_excess.torque
        for k in range(patch.queued):
            contact = state.wall_contacts[queue[k]]
            force -= contact.force
            torque += torque_on_wall(contact)
            add_excess(patch.excess, contact)
        state.blocks[block].work += patch.queued // 4
        patch.total.force += force
        patch.total.torque += torque


@inline
def _bin_of(grid: BinGrid, point: Vec) -> int:
    s = dot(point - grid.apex, grid.along)
    t = dot(point - grid.apex, grid.across) / max(s, 1e-9)
    strip = int(min(max(s * grid.strips, 0.0), grid.strips - 1.0))
    return grid.first + strip * grid.parts + int(min(max(t * grid.parts, 0.0), grid.parts - 1.0))


@Task
def add_wear(state: State, _: int, thread: int) -> None:
    """Archard (1953): worn volume = coefficient x normal force x sliding distance."""
    for index in range(state.block_count * state.wall_count):
        patch = state.patches[index]
        for neighbour in range(
            patch.first_neighbour, patch.first_neighbour + patch.neighbour_count
        ):
            for slot in range(state.wall_neighbours[neighbour].contact_count):
                contact = state.wall_contacts[neighbour * state.slots.capacity + slot]
                if contact.triangle >= 0:
                    sums = state.triangle_sums[contact.triangle]
                    time = (1.0 - contact.excess) * state.step
                    sums.impulse -= contact.force * time
                    sums.normal_impulse += contact.normal_force * time
                    sums.worn_volume += contact.wear_rate * time
                    pose = state.walls[index % state.wall_count].pose
                    point = to_wall(pose, pose.origin + contact.arm)
                    part = state.bin_sums[_bin_of(state.bin_grids[contact.triangle], point)]
                    part.normal_impulse += contact.normal_force * time
                    part.worn_volume += contact.wear_rate * time
