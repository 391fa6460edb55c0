"""The messages of the wire protocol. schemas/protocol.md is their specification.

Each is one MessagePack map with a "type". Times are integer nanoseconds. `inputs` and `outputs`
are little-endian float64s in the order that `layout.py` gives.
"""

from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import ArrayLike, NDArray

from cosim.geometry.shapes import Shape, ShapeType

VERSION = 1

Level = Literal["note", "info", "warning"]
FieldKind = Literal["values", "points", "polyline", "grid", "triangles"]
DTYPES = (
    *("float64", "float32", "bool"),
    *(f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)),
)


class Array(Struct):
    """A numeric array: little-endian, rows first."""

    dtype: str
    shape: list[int]
    data: bytes


class ShapeData(Struct, omit_defaults=True):
    type: ShapeType
    size: tuple[float, float, float] = (0.0, 0.0, 0.0)
    position: tuple[float, float, float] = (0.0, 0.0, 0.0)
    orientation: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 1.0)
    vertices: Array | None = None
    triangles: Array | None = None


class SignalDeclaration(Struct, omit_defaults=True):
    name: str
    unit: str = ""
    shape: list[int] = []
    default: list[float] | None = None
    mean: bool = False
    blank: float | None = None
    wrench: bool = False
    rate: bool = False
    target: bool = False


Solidity = Literal["fixed", "driven", "yielding"]


class BodyDeclaration(Struct, omit_defaults=True):
    name: str
    shapes: list[ShapeData] = []
    origin: tuple[float, float, float] = (0.0, 0.0, 0.0)
    start: Annotated[list[float], Meta(min_length=13, max_length=13)] | None = None
    solid: Solidity | None = None
    top: float | None = None


class FieldDeclaration(Struct, omit_defaults=True):
    name: str
    unit: str = ""
    width: int = 1
    dtype: str = "float64"
    kind: FieldKind = "values"
    of: str = ""


Amount = Annotated[float, Meta(ge=0, le=1e300)]


class Needs(Struct, frozen=True, omit_defaults=True):
    """Rough figures for `cosim check`: bytes held, bytes in a frame, wall seconds for a step."""

    memory: Amount = 0.0
    frame: Amount = 0.0
    step: Amount = 0.0


class Refinement(Struct, frozen=True, omit_defaults=True):
    """At a share s of the present size, each setting becomes its value times s to its power."""

    name: Literal["step", "grains", "stiffness"]
    settings: dict[str, tuple[float, float]]
    finest: Annotated[float, Meta(ge=0, le=1)] = 0.0


class Coupling(Struct):
    name: str
    bodies: list[str]
    settings: dict[str, Any]


class Post(Struct):
    """One message on a message port."""

    port: str
    time: int
    data: bytes


class Message(Struct, tag=str.lower, omit_defaults=True):
    """What travels as one ZeroMQ frame."""


class Hello(Message):
    protocol: int
    name: str
    software: str = ""
    settings_schema: dict[str, Any] = {}
    coupling_schema: dict[str, Any] = {}
    sampled: bool = False


class Configure(Message):
    settings: dict[str, Any]
    window: int
    duration: int
    gravity: tuple[float, float, float]
    seed: int
    couplings: list[Coupling] = []
    resuming: bool = False
    realtime: float | None = None
    model: dict[str, Any] | None = None
    followed: list[str] = []
    adaptive: bool = False
    checking: bool = False


class Declare(Message):
    inputs: list[SignalDeclaration] = []
    outputs: list[SignalDeclaration] = []
    bodies: list[BodyDeclaration] = []
    scenery: list[BodyDeclaration] = []
    fields: list[FieldDeclaration] = []
    message_inputs: list[str] = []
    message_outputs: list[str] = []
    can_save: bool = False
    hardware: bool = False
    model: dict[str, Any] | None = None
    needs: Needs = Needs()
    can_reset: bool = False
    divisible: bool = False
    timely: bool = False


class Check(Message):
    bodies: list[BodyDeclaration] = []


class Verify(Message):
    pass


class Initialise(Message):
    inputs: bytes


class Step(Message):
    time: int
    inputs: bytes
    posts: list[Post] = []
    halt: bool = False
    window: int | None = None
    rates: bytes = b""


class Outputs(Message):
    outputs: bytes
    posts: list[Post] = []
    finished: bool = False
    halt: bool = False
    fixed_window: str = ""
    inputs_unread: bool = False


class Frame(Message):
    pass


class Fields(Message):
    fields: dict[str, Array]


class Save(Message):
    pass


class State(Message):
    version: int
    arrays: dict[str, Array]


class Restore(Message):
    version: int
    arrays: dict[str, Array]
    outputs: bytes


class Conclude(Message):
    pass


class Done(Message):
    """In answer to `check`, it may tell what the solver has chosen since it saw the bodies."""

    needs: Needs | None = None
    refinements: list[Refinement] = []
    chaotic: bool = False
    verifies: bool = False
    ignores_halt: bool = False


class Close(Message):
    reason: str = ""
    """Why the solver is turned away, if it is."""


class Event(Message):
    code: str
    text: str = ""
    level: Level = "info"
    subject: str = ""
    time: int | None = None


class Progress(Message):
    activity: str
    fraction: float | None = None


class Error(Message):
    text: str
    kind: Literal["input", "run"] = "run"
    key: str = ""


Request = Configure | Check | Verify | Initialise | Step | Frame | Save | Restore | Conclude | Close
Reply = Hello | Declare | Done | Outputs | Fields | State | Event | Progress | Error


def pack_array(values: ArrayLike) -> Array:
    array = np.asarray(values)
    if array.dtype.name not in DTYPES:
        raise ValueError(f"an array of {array.dtype} cannot be sent; use one of {DTYPES}")
    data = array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes()
    return Array(array.dtype.name, list(array.shape), data)


def unpack_array(array: Array) -> NDArray[Any]:
    """A read-only view. Raises ValueError if type, shape and bytes disagree."""
    if array.dtype not in DTYPES or min(array.shape, default=0) < 0:
        raise ValueError(f"an array has the dtype {array.dtype!r} and the shape {array.shape}")
    return np.frombuffer(array.data, np.dtype(array.dtype).newbyteorder("<")).reshape(array.shape)


def pack_shape(shape: Shape) -> ShapeData:
    size, position, orientation = (
        tuple(np.asarray(part, float).tolist())
        for part in (shape.size, shape.position, shape.orientation)
    )
    packed = ShapeData(shape.type, size, position, orientation)
    if shape.type == "mesh":
        packed.vertices = pack_array(np.asarray(shape.vertices, np.float64))
        packed.triangles = pack_array(np.asarray(shape.triangles, np.int32))
    return packed


def unpack_shape(shape: ShapeData) -> Shape:
    """Raises ValueError for a mesh that lacks a part or points outside its vertices."""
    if shape.type != "mesh":
        return Shape(shape.type, shape.size, shape.position, shape.orientation)
    if shape.vertices is None or shape.triangles is None:
        raise ValueError("a mesh lacks its vertices or triangles")
    vertices = unpack_array(shape.vertices).astype(np.float64).reshape(-1, 3)
    triangles = unpack_array(shape.triangles).astype(np.int32).reshape(-1, 3)
    if triangles.size and not 0 <= triangles.min() <= triangles.max() < len(vertices):
        raise ValueError("a mesh's triangles name vertices that it does not have")
    return Shape("mesh", shape.size, shape.position, shape.orientation, vertices, triangles)


class NotFiniteError(ValueError):
    pass


def checked_field(declared: FieldDeclaration, array: Array | None) -> Array:
    """The field as (rows, width). Raises ValueError unless it is as declared, and finite."""
    if array is None:
        raise ValueError("it is missing from the frame")
    values = unpack_array(array)
    if (
        array.dtype != declared.dtype
        or not array.shape
        or (values.shape[1:] or (1,)) != (declared.width,)
    ):
        raise ValueError(
            f"it is {array.dtype} of shape {array.shape}, "
            f"but was declared as {declared.dtype}, {declared.width} wide"
        )
    if not np.isfinite(values).all():
        raise NotFiniteError("it holds NaN or infinity")
    return Array(array.dtype, [len(values), declared.width], array.data)
