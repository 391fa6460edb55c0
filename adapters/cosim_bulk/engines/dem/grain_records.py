"""The records of grains and of their contacts. `state.py` explains clusters and places."""

from cosim_bulk.jit.records import (
    Byte,
    EightInts,
    Float,
    Float32,
    FloatGang,
    FloatLanes,
    Int,
    Int32,
    IntGang,
    IntVec32,
    IntVec64,
    IntVecLanes,
    Record,
    Vec32,
    Vec64,
    VecGang,
    VecLanes,
)


class Grain(Record):
    """What a contact needs to know of a sphere. One of a clump has the whole clump's mass."""

    place: IntVec32
    radius: Float32
    velocity: Vec32
    inverse_mass: Float32
    spin: Vec32
    material: Int32


class Load(Record):
    """The contact forces on a grain, summed over one step."""

    force: Vec32
    squeeze: Float32  # the sum of the normal forces
    torque: Vec32
    share: Float32  # in `clump_loads`: 1 over the number of the clump's spheres


class Cluster(Record):
    """What only the integrator needs, for eight grains."""

    fraction: VecLanes  # of a unit of position
    velocity_error: VecLanes  # what float32 has rounded off
    anchor: IntVecLanes  # the place at the last neighbour search
    skin: FloatLanes  # how far from its anchor a grain may go before the next search


class Label(Record):
    """What is needed of a grain only now and then."""

    anchor: IntVec64
    id: Int
    radius: Float
    size: Float32  # the radius of the whole grain
    rested: Float32  # for how long
    pinched: Byte
    crushed: Byte
    first_kept_pair: Int32
    first_kept_wall_contact: Int32
    true_sized: Int32  # in a coarse-grained scene, it stands for itself


class SearchSpheres(Record):
    """A cluster as the neighbour search sees it."""

    centre: VecLanes
    radius: FloatLanes
    reach: FloatLanes


class Bounds(Record):
    lower: Vec32
    upper: Vec32


class Batch(Record):
    """Eight pairs of neighbours. A spare lane pairs a grain with itself."""

    first: EightInts
    second: EightInts
    second_load: EightInts  # its own row of `loads` within the block, else a halo row


class BatchFlags(Record):
    apart_until: Float32  # none of its pairs can touch before `Block.approach` is so large
    touching: Byte  # a bit for each lane
    dormant: Byte


class Springs(Record):
    """The history of a batch's contacts. It means nothing in a lane that is not touching."""

    shear: VecLanes
    roll: VecLanes
    first_history: FloatLanes
    second_history: FloatLanes


class Pending(Record, align=64):
    """A gang of batches on its way through the contact law. Most fields are `Kinematics`'s."""

    normal: VecGang
    overlap: FloatGang
    first_arm: FloatGang  # from the centre to the contact
    second_arm: FloatGang
    radius: FloatGang
    mass: FloatGang
    velocity: VecGang
    spin: VecGang
    second_spin: VecGang
    normal_force: FloatGang
    friction: VecGang
    rolling_torque: VecGang
    materials: IntGang
    inverse_rolling_inertia: FloatGang


class KeptPair(Record):
    """A contact's history while the neighbour list is made anew."""

    first: Int32
    second: Int32
    next: Int32
    shear: Vec32
    roll: Vec32
    first_history: Float32
    second_history: Float32


class Hit(Record):
    first: Int32
    second: Int32
    closeness: Int32
    kept: Int32


class Inflow(Record):
    """A halo row of `loads`, in which one block sums its forces on a grain of another."""

    row: Int32
    grain: Int32


class Block(Record, align=64):
    first_batch: Int
    batch_count: Int
    first_halo: Int
    halo_count: Int
    halo_block_count: Int
    first_inflow: Int
    inflow_count: Int
    clusters_tested: Int  # by the last neighbour search
    contacts: Int
    overlap_sum: Float
    deepest_overlap: Float
    restless: Int
    unbalanced: Vec64  # the net force on its sleepers
    sleeping_weight: Float
    dormant: Int  # all of its batches are
    first_source: Int  # the first block that finds forces on its grains
    moved: Int  # the `State.serial` of the last step in which it has moved
    work: Int  # of its last step, in batches
    approach: Float  # none of its pairs has closed in by more since the last neighbour search
    stride: Float  # the farthest that one of its spheres went in the last step
