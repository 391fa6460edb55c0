"""The engine's memory: the one record from which kernels reach all others.

Grains are kept in k-d tree order. Eight in a row are a *cluster*, which fills one SIMD register,
and 512 are a *block*, the unit of work for a thread. Sums are taken block by block in a fixed
order, so no result depends on the number of threads. To the kernels a "grain" is one sphere: only
`clump_motion.py` moves those of a clump together.

Positions are integers, in units of about 4e-9 of the largest radius. Their low 32 bits are a
grain's `place`; differences of places wrap round, so they are exact wherever the scene lies, and a
periodic side costs nothing because its length is a whole number of wraps.
"""

from typing import TYPE_CHECKING, Any

from cosim_bulk.engines.dem.clump_records import ClumpBatch, Levers, Members
from cosim_bulk.engines.dem.grain_records import (
    Batch,
    BatchFlags,
    Block,
    Bounds,
    Cluster,
    Grain,
    Hit,
    Inflow,
    KeptPair,
    Label,
    Load,
    Pending,
    SearchSpheres,
    Springs,
)
from cosim_bulk.engines.dem.wall_records import (
    BinGrid,
    BinSums,
    Element,
    IncidentRecord,
    KeptWallContact,
    Marker,
    Near,
    Patch,
    TriangleSums,
    WallContact,
    WallNeighbour,
    WallState,
    Wrench,
)
from cosim_bulk.jit.records import (
    Byte,
    Float,
    Int,
    Int32,
    IntLanes,
    IntVec64,
    Record,
    Rows,
    Vec64,
    VecLanes,
)

BLOCK = 512
MOST_IN_CACHE = 32_000  # grains: the tables of more outgrow a last-level cache of 32 MB
IN_FLIGHT = 16  # batches: few enough to stay in the first-level cache

# A grain's `activity`. A watchful grain rests, but stays awake beside a restless one.
RESTLESS, WATCHFUL, ASLEEP = 0, 1, 255


class Node(Record, align=32):
    """The boxes of eight children in a tree: further nodes or, in a leaf, items."""

    lower: VecLanes
    upper: VecLanes
    last_item: IntLanes  # below each child; -1 where there is no child
    first_child: Int32
    is_leaf: Int32


class Point(Record):
    position: Vec64
    index: Int  # its row before sorting, or the nearest wall
    distance: Float  # how far to look for a wall, and then how far it is


class Scratch(Record, align=64):
    """One thread's working space."""

    found: Rows[Int32]
    stack: Rows[Int32]
    kept_slot: Rows[Int32]
    halo_slot: Rows[Int32]
    halo: Rows[Int32]
    hits: Rows[Hit]
    live: Rows[Int32]  # the batches of `pending`
    pending: Rows[Pending]
    near: Rows[Near]
    old_contacts: Rows[WallContact]
    serial: Int  # of the step in which it has found the forces of these blocks:
    first_forced: Int
    last_forced: Int


class Pool(Record):
    """Rows that tasks claim. If `used` ends above `capacity`, Python grows it and tries again."""

    used: Int
    capacity: Int


class Share(Record, align=128):
    """The blocks that one thread begins with. Its tickets are numbered on from task to task."""

    next_ticket: Int
    last_ticket: Int
    ticket_to_block: Int
    end_block: Int
    attended: Int  # `TaskQueue.posted`, as its thread last saw it


class TaskQueue(Record, align=64):
    """Where the leading thread posts work."""

    task: Int
    posted: Int  # blocks, in all tasks so far
    done: Int
    open: Int
    stalls: Int  # how often the leader has waited for a helper that had lost its core


class Tasks(Record):
    """The addresses of the tasks that make up a step."""

    share_out: Int
    place_walls: Int
    find_wall_contacts: Int
    check_crossing: Int
    add_forces: Int
    force_and_move: Int
    move_if_unmoved: Int
    add_pair_forces: Int
    cut_pinched: Int
    crush: Int
    add_wall_forces: Int
    add_wear: Int
    judge_rest: Int
    spread_waking: Int
    apply_sleep: Int
    move: Int
    collect_halos: Int
    total_clump_loads: Int
    wake_whole_clumps: Int


class State(Record):
    task_queue: TaskQueue
    tasks: Tasks
    threads: Int  # that are at work now
    scratch: Rows[Scratch]
    shares: Rows[Share]

    gravity: Vec64
    grains_turn: Int
    pull_range: Float  # the widest gap that adhesion bridges
    properties: Rows[Any]  # `ContactModel.record`, for each pair of materials
    stiffnesses: Rows[Float]  # their `normal_stiffness`, for kernels that have no contact model
    strengths: Rows[Float]  # against crushing, for each material
    material_count: Int
    only_material: Int  # of all grains, or -1
    unit: Vec64
    period: IntVec64  # in units; 0 along an axis that is not periodic
    domain_lower: Vec64
    domain_upper: Vec64

    step: Float
    kick: Float
    drift: Float
    steps_taken: Int  # in this window
    step_count: Int
    search_due: Int
    runaway: Int
    needs_attention: Rows[Byte]  # from Python, which reads a byte faster than a field
    serial: Int  # of the step
    first_deferred: Int  # of the first thread's blocks that move only once all forces are known

    count: Int
    cluster_count: Int
    block_count: Int
    grains: Rows[Grain]
    loads: Rows[Load]
    clusters: Rows[Cluster]
    labels: Rows[Label]
    blocks: Rows[Block]

    clump_batch_count: Int
    clump_batches: Rows[ClumpBatch]
    members: Rows[Members]
    next_member: Rows[Int32]  # for each sphere: another of its clump, in a ring
    levers: Rows[Levers]
    clump_loads: Rows[Load]

    least_skin: Float
    greatest_skin: Float
    any_outside: Int
    sorted_cost: Int  # clusters tested by the first search after a sort
    search_origin: IntVec64
    spheres: Rows[SearchSpheres]
    cluster_bounds: Rows[Bounds]
    nodes: Rows[Node]
    root: Int
    hit_pool: Pool
    batch_pool: Pool
    batches: Rows[Batch]
    flags: Rows[BatchFlags]
    springs: Rows[Springs]
    halo_pool: Pool
    halo: Rows[Int32]
    halo_blocks: Rows[Int32]  # the blocks that those grains lie in, from the same first row on
    inflows: Rows[Inflow]
    kept_pair_pool: Pool
    kept_pairs: Rows[KeptPair]

    wall_count: Int
    walls: Rows[WallState]
    markers: Rows[Marker]
    wrenches: Rows[Wrench]
    excesses: Rows[Wrench]
    reliefs: Rows[Wrench]
    bearers: Rows[Float]  # (wall, bearer): the share of a wall's excess that a wall takes over
    steps_to_look: Int  # for the bearers
    look_due: Int
    coarse_graining: Float
    down: Vec64  # of length 1, or 0 without gravity
    piles: Rows[Int32]  # for each grain, one row for all that it touches through other grains
    elements: Rows[Element]
    element_nodes: Rows[Node]
    patches: Rows[Patch]
    wall_neighbour_pool: Pool
    wall_neighbours: Rows[WallNeighbour]
    slots: Pool  # contacts for each wall neighbour
    wall_contacts: Rows[WallContact]
    queue: Rows[Int32]
    kept_wall_contact_pool: Pool
    kept_wall_contacts: Rows[KeptWallContact]
    incident_pool: Pool
    incidents: Rows[IncidentRecord]
    triangle_sums: Rows[TriangleSums]
    bin_grids: Rows[BinGrid]
    bin_sums: Rows[BinSums]

    activity: Rows[Byte]
    awake: Rows[Byte]  # a bit for each grain of a cluster
    sleep_speed: Float
    sleep_delay: Float
    fixed_loads_unread: Int
    wall_pace: Float
    since_review: Int
    review_due: Int
    sleeper_touched: Int
    wake_all: Int

    points: Rows[Point]  # the argument of the tasks that sort or probe
    by_id: Rows[Int32]
    positions: Rows[Vec64]  # in that order
    velocities: Rows[Vec64]
    spins: Rows[Vec64]

    if TYPE_CHECKING:  # `ContactModel.bindings`
        normal_law: Any
        rolling_law: Any
        keeps_history: bool
        needs_rolling_inertia: bool
