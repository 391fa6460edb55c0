"""The engine's memory: every record that kernels share.

Grains are kept in k-d tree order. Eight in a row are a *cluster*, which fills one SIMD register,
and 1,024 are a *block*, the unit of work for a thread. Sums are taken block by block in a fixed
order, so no result depends on the number of threads.

Positions are integers, in units of about 4e-9 of the largest radius. Their low 32 bits are a
grain's `place`; differences of places wrap round, so they are exact wherever the scene lies, and a
periodic side costs nothing because its length is a whole number of wraps.
"""

from cosim_bulk.dem.records import (
    Byte,
    EightInts,
    Float,
    Float32,
    FloatLanes,
    Int,
    Int32,
    IntLanes,
    IntVec32,
    IntVec64,
    IntVecLanes,
    Record,
    Rows,
    Vec32,
    Vec64,
    VecLanes,
)

BLOCK = 1024
IN_FLIGHT = 16  # batches: few enough to stay in the first-level cache

SPRING, SPRING_DASHPOT, LOCKED = range(3)
NO_COHESION, JKR, ELASTOPLASTIC = range(3)
TRIANGLE, PLANE, SPHERE, TUBE, DISC = range(5)
CROSSED, PINCHED = range(2)

# A grain's `calm`. A watchful grain rests, but stays awake beside a restless one.
RESTLESS, WATCHFUL, ASLEEP = 0, 1, 255


class Grain(Record):
    """What a contact needs to know of a particle."""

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
    unused: Float32


class Cluster(Record):
    """What only the integrator needs, for eight grains."""

    fraction: VecLanes  # of a unit of position
    velocity_error: VecLanes  # what float32 has rounded off
    anchor: IntVecLanes  # the place at the last neighbour search
    leash: FloatLanes  # how far from its anchor a grain may go before the next search


class Label(Record):
    """What is needed of a grain only now and then."""

    anchor: IntVec64
    id: Int
    radius: Float
    rested: Float32  # for how long
    pinched: Int32
    first_kept_pair: Int32
    first_kept_touch: Int32


class Balls(Record):
    """A cluster as the neighbour search sees it."""

    centre: VecLanes
    radius: FloatLanes
    reach: FloatLanes


class Bounds(Record):
    lower: Vec32
    upper: Vec32


class Node(Record, align=32):
    """The boxes of eight children in a tree: further nodes or, in a leaf, items."""

    lower: VecLanes
    upper: VecLanes
    last_item: IntLanes  # below each child; -1 where there is no child
    first_child: Int32
    is_leaf: Int32


class Properties(Record):
    """The constants of the contact law for one pair of materials."""

    normal_stiffness: Float32  # 4/3 E*
    shear_stiffness: Float32  # 8 G*
    normal_damping: Float32
    shear_damping: Float32
    friction: Float32
    rolling_friction: Float32
    rolling_damping: Float32
    wear_coefficient: Float32
    surface_energy: Float32
    plasticity: Float32
    plastic_share: Float32  # of the peak overlap
    pull_off_force: Float32


class Batch(Record):
    """Eight pairs of neighbours. A spare lane pairs a grain with itself."""

    first: EightInts
    second: EightInts
    second_load: EightInts  # its own row of `loads` within the block, else a halo row


class BatchFlags(Record):
    touching: Byte  # a bit for each lane
    dormant: Byte


class Springs(Record):
    """The history of a batch's contacts. It means nothing in a lane that is not touching."""

    shear: VecLanes
    roll: VecLanes
    peak: FloatLanes
    plastic: FloatLanes


class Pending(Record, align=32):
    """A batch on its way through the contact law. Most fields are those of `laws.Meeting`."""

    normal: VecLanes
    overlap: FloatLanes
    first_arm: FloatLanes  # from the centre to the contact
    second_arm: FloatLanes
    radius: FloatLanes
    mass: FloatLanes
    velocity: VecLanes
    spin: VecLanes
    normal_force: FloatLanes
    friction: VecLanes
    rolling_torque: VecLanes
    batch: Int
    unused: Vec64
    materials: IntLanes
    inverse_rolling_inertia: FloatLanes


class KeptPair(Record):
    """A contact's history while the neighbour list is made anew."""

    first: Int32
    second: Int32
    next: Int32
    shear: Vec32
    roll: Vec32
    peak: Float32
    plastic: Float32


class Inflow(Record):
    """A halo row of `loads`, in which one block sums its forces on a grain of another."""

    row: Int32
    grain: Int32


class Block(Record, align=64):
    first_batch: Int
    batch_count: Int
    first_halo: Int
    halo_count: Int
    first_inflow: Int
    inflow_count: Int
    clusters_tested: Int  # by the last neighbour search
    contacts: Int
    overlap_sum: Float
    deepest_overlap: Float
    restless: Int
    unbalanced: Vec64  # the net force on its sleepers
    sleeping_weight: Float


class Element(Record):
    """A piece of a wall, in the wall's frame. A round one has its centre at `a`."""

    kind: Int32
    triangle: Int32  # among all the scene's mesh triangles, or -1
    a: Vec64
    normal: Vec64  # or a tube's axis
    outward_ab: Vec64  # in a triangle's plane, across each edge
    outward_bc: Vec64
    outward_ca: Vec64
    b: Vec64
    c: Vec64
    radius: Float
    half_length: Float


class Pose(Record):
    origin: Vec64
    x: Vec64
    y: Vec64
    z: Vec64


class Marker(Record):
    position: Vec64
    quaternion_xyz: Vec64
    quaternion_w: Float
    velocity: Vec64
    spin: Vec64


class Wrench(Record):
    force: Vec64
    torque: Vec64


class Surface(Record):
    """A wall."""

    pose: Pose
    last_pose: Pose
    anchor: Pose  # at the last neighbour search
    leash: Float
    stride: Float  # the farthest that a point of it went in the last step
    size: Float  # its farthest point from its origin
    extent: Float  # the same, but no farther than the grains
    root: Int
    first_node: Int
    first_element: Int
    material: Int
    moving: Int


class Site(Record):
    """A grain that may reach a wall before the next neighbour search."""

    grain: Int32
    touch_count: Int32
    anchor: IntVec64
    looked_from: Vec64  # in the wall's frame
    leeway: Float32  # how far from there `nearby` holds every element within reach
    look_ahead: Float32  # how far beyond its reach it looks for them, as a share of that
    nearby_count: Int32
    nearby: EightInts


class Touch(Record, align=64):
    """A contact between a grain and a wall, in world axes. The law writes up to `holding`."""

    shear: Vec32
    peak: Float32
    roll: Vec32
    plastic: Float32
    force: Vec32  # on the grain
    normal_force: Float32
    rolling_torque: Vec32
    wear_rate: Float32
    arm: Vec32  # from the wall's origin to the contact
    holding: Float32  # 1 if the surfaces touched, or still adhered, in the last step
    normal: Vec32
    overlap: Float32
    wall_velocity: Vec32
    grain: Int32
    triangle: Int32


class KeptTouch(Record):
    touch: Touch
    wall: Int32
    next: Int32


class Patch(Record, align=64):
    """The sites of one block on one wall."""

    first_site: Int
    site_count: Int
    queued: Int
    total: Wrench  # summed over the window's steps
    resting: Wrench  # from sleeping grains


class Mishap(Record):
    kind: Int32
    grain: Int32
    wall: Int


class TriangleSums(Record):
    impulse: Vec64
    normal_impulse: Float
    worn_volume: Float


class Hit(Record):
    first: Int32
    second: Int32
    closeness: Int32
    kept: Int32


class Near(Record):
    """An element within a grain's reach."""

    offset: Vec64  # from its nearest point to the grain's centre
    distance: Float
    element: Int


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
    pending: Rows[Pending]
    near: Rows[Near]
    old_touches: Rows[Touch]


class Pool(Record):
    """Rows that tasks claim. If `used` ends above `capacity`, Python grows it and tries again."""

    used: Int
    capacity: Int


class Board(Record, align=64):
    """Where the leading thread posts work. Tickets are numbered on from task to task."""

    next_ticket: Int
    last_ticket: Int
    done: Int
    first_ticket: Int
    task: Int
    open: Int


class Tasks(Record):
    """The addresses of the tasks that make up a step."""

    place_walls: Int
    find_touches: Int
    check_crossing: Int
    add_forces: Int
    add_pair_forces: Int
    add_wall_forces: Int
    add_wear: Int
    judge_rest: Int
    spread_waking: Int
    apply_sleep: Int
    move: Int


class State(Record):
    board: Board
    tasks: Tasks
    threads: Int
    scratch: Rows[Scratch]

    gravity: Vec64
    rolling: Int
    cohesion: Int
    pull_range: Float  # the widest gap that adhesion bridges
    properties: Rows[Properties]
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

    count: Int
    cluster_count: Int
    block_count: Int
    grains: Rows[Grain]
    loads: Rows[Load]
    clusters: Rows[Cluster]
    labels: Rows[Label]
    blocks: Rows[Block]

    least_leash: Float
    greatest_leash: Float
    any_outside: Int
    sorted_cost: Int  # clusters tested by the first search after a sort
    search_origin: IntVec64
    balls: Rows[Balls]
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
    inflows: Rows[Inflow]
    kept_pair_pool: Pool
    kept_pairs: Rows[KeptPair]

    wall_count: Int
    walls: Rows[Surface]
    markers: Rows[Marker]
    wrenches: Rows[Wrench]
    elements: Rows[Element]
    element_nodes: Rows[Node]
    patches: Rows[Patch]
    site_pool: Pool
    sites: Rows[Site]
    slots: Pool  # touches for each site
    touches: Rows[Touch]
    queue: Rows[Int32]
    kept_touch_pool: Pool
    kept_touches: Rows[KeptTouch]
    mishap_pool: Pool
    mishaps: Rows[Mishap]
    triangle_sums: Rows[TriangleSums]

    calm: Rows[Byte]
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
