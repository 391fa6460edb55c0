"""The records of walls and of the contacts with them."""

from cosim_bulk.jit.records import (
    EightInts,
    Float,
    Float32,
    Int,
    Int32,
    IntVec64,
    Record,
    Vec32,
    Vec64,
)

TRIANGLE, PLANE, SPHERE, TUBE, DISC = range(5)
CROSSED, PINCHED = range(2)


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
    flat_area: Float32  # the area of the flat that it is a part of
    front_rim: Float32  # the length of that flat's sharp edges, on the side of the normal
    back_rim: Float32
    breadth: Float32  # of the wall about its corners, at the scale of a coarse grain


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


class WallState(Record):
    """A wall."""

    pose: Pose
    last_pose: Pose
    anchor: Pose  # at the last neighbour search
    skin: Float
    stride: Float  # the farthest that a point of it went in the last step
    travel: Float  # the sum of its strides before that
    size: Float  # its farthest point from its origin
    extent: Float  # the same, but no farther than the grains
    level: Float  # of the coarse bulk's surface over its edges, against gravity
    root: Int
    first_node: Int
    first_element: Int
    material: Int
    moving: Int
    is_fixed_plane: Int


class WallNeighbour(Record):
    """A grain that may reach a wall before the next neighbour search."""

    grain: Int32
    contact_count: Int32
    apart_until: Float  # it cannot touch before the wall and its block have travelled so far
    anchor: IntVec64
    looked_from: Vec64  # in the wall's frame
    leeway: Float32  # how far from there `nearby` holds every element within reach
    look_ahead: Float32  # how far beyond its reach it looks for them, as a share of that
    nearby_count: Int32
    nearby: EightInts


class Near(Record):
    """An element within a grain's reach."""

    offset: Vec64  # from its nearest point to the grain's centre
    distance: Float
    element: Int


class WallContact(Record, align=64):
    """A contact between a grain and a wall, in world axes. The law writes up to `holding`."""

    shear: Vec32
    first_history: Float32
    roll: Vec32
    second_history: Float32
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
    excess: Float32  # the share of the force that the real grains would not exert
    dent: Float32  # how far the wall has cut into or crushed the grain; `overlap` is what is beyond


class KeptWallContact(Record):
    contact: WallContact
    wall: Int32
    next: Int32


class Patch(Record, align=64):
    """The grains of one block that may reach one wall."""

    first_neighbour: Int
    neighbour_count: Int
    queued: Int
    dormant: Int  # all of them sleep
    total: Wrench  # summed over the window's steps
    resting: Wrench  # from sleeping grains
    excess: Wrench  # the part of `total` that the real grains would not exert
    resting_excess: Wrench


class IncidentRecord(Record):
    kind: Int32
    grain: Int32
    wall: Int


class TriangleSums(Record):
    impulse: Vec64
    normal_impulse: Float
    worn_volume: Float


class BinGrid(Record):
    """Where a point of a triangle lies among its `SurfaceBins`."""

    apex: Vec64
    along: Vec64
    across: Vec64
    strips: Int
    parts: Int
    first: Int


class BinSums(Record):
    normal_impulse: Float
    worn_volume: Float
