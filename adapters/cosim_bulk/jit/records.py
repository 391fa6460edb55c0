"""Records with named fields that NumPy and Numba kernels both read.

A class of annotations gives a NumPy dtype and, inside kernels, a reference with attributes. Kernels
so take one pointer to the whole state: calls are cheap, and there are no reference counts to fight
over between threads. Scalars are float64 or int64 in a kernel, whatever their size in memory.
"""

import operator
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Protocol, TypeAlias, TypeVar, get_args, get_origin

import numpy as np
from llvmlite import ir
from numba import typeof, types
from numba.core import cgutils
from numba.core.dispatcher import Dispatcher
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import (
    AbstractTemplate,
    AttributeTemplate,
    infer_getattr,
    infer_global,
)
from numba.extending import lower_builtin, models, register_model
from numpy.typing import NDArray

from cosim_bulk.jit import lanes
from cosim_bulk.jit.lanes import (
    GANG_WIDTH,
    I8,
    I64,
    WIDTH,
    convert,
    join,
    primitive,
    split,
    value_type,
)

Item = TypeVar("Item")
Table: TypeAlias = NDArray[Any]
POINTER = I8.as_pointer()


class Rows(Protocol[Item]):
    """A pointer to items in a row. Nothing checks an index."""

    def __getitem__(self, index: int) -> Item: ...
    def __setitem__(self, index: int, item: Item) -> None: ...
    def __add__(self, count: int) -> "Rows[Item]": ...


@dataclass(frozen=True)
class Number:
    """How a number, or a vector of three, lies in memory."""

    code: str
    vector: bool = False
    width: int = 0

    @property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype((self.code, (3,) * self.vector + (self.width,) * bool(self.width)))

    @property
    def kind(self) -> str:
        return "float" if self.code[0] == "f" else "int"

    @property
    def element(self) -> Any:
        floats = {"f4": lanes.F32, "f8": lanes.F64}
        return floats.get(self.code) or ir.IntType(8 * int(self.code[1]))


@dataclass(frozen=True)
class Pointer:
    """Rows that lie elsewhere or, given a count, within the record."""

    item: Any
    count: int = 0

    @property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype((self.item.dtype, (self.count,)) if self.count else np.uint64)


Byte = Annotated[int, Number("u1")]
Int32 = Annotated[int, Number("i4")]
Int = Annotated[int, Number("i8")]
Float32 = Annotated[float, Number("f4")]
Float = Annotated[float, Number("f8")]
Vec32 = Annotated[Any, Number("f4", vector=True)]
Vec64 = Annotated[Any, Number("f8", vector=True)]
IntVec32 = Annotated[Any, Number("i4", vector=True)]
IntVec64 = Annotated[Any, Number("i8", vector=True)]
FloatLanes = Annotated[Any, Number("f4", width=WIDTH)]
IntLanes = Annotated[Any, Number("i4", width=WIDTH)]
VecLanes = Annotated[Any, Number("f4", vector=True, width=WIDTH)]
IntVecLanes = Annotated[Any, Number("i4", vector=True, width=WIDTH)]
FloatGang = Annotated[Any, Number("f4", width=GANG_WIDTH)]
IntGang = Annotated[Any, Number("i4", width=GANG_WIDTH)]
VecGang = Annotated[Any, Number("f4", vector=True, width=GANG_WIDTH)]
EightInts = Annotated[Rows[int], Pointer(Number("i4"), WIDTH)]


def _layout(annotation: Any) -> Any:
    if get_origin(annotation) is Annotated:
        return get_args(annotation)[1]
    if get_origin(annotation) is Rows:
        return Pointer(_layout(get_args(annotation)[0]))
    return annotation


class Record:
    """Subclasses list their fields as annotations, and may ask to be padded to an alignment."""

    dtype: ClassVar[np.dtype[Any]]
    layouts: ClassVar[dict[str, Any]]

    def __init_subclass__(cls, align: int = 1) -> None:
        cls.layouts = {name: _layout(kind) for name, kind in cls.__annotations__.items()}
        packed = np.dtype([(name, kind.dtype) for name, kind in cls.layouts.items()], align=True)
        cls.dtype = np.dtype(
            {
                "names": list(cls.layouts),
                "formats": [kind.dtype for kind in cls.layouts.values()],
                "offsets": [offset_of(packed, name) for name in cls.layouts],
                "itemsize": -(-packed.itemsize // align) * align,
            },
            align=True,
        )


def offset_of(dtype: np.dtype[Any], name: str) -> int:
    assert dtype.fields is not None
    return int(dtype.fields[name][1])


def allocate(dtype: Any, count: int) -> Table:
    """Zeroed rows that start on a cache line."""
    size = np.dtype(dtype).itemsize * count
    raw = np.zeros(size + 64, np.uint8)
    start = -raw.ctypes.data % 64
    rows: Table = raw[start : start + size].view(dtype)
    return rows


class RecordType(types.Type):  # type: ignore[misc]
    """A reference to a record or, as a `column`, to one lane of each of its fields."""

    def __init__(self, record: type[Record], column: bool = False, variant: str = "") -> None:
        self.record, self.column, self.variant = record, column, variant
        super().__init__(f"{record.__module__}.{record.__name__}{'Column' * column}{variant}")

    def member(self, name: str) -> Any:
        return _BINDINGS.get(self.variant, {}).get(name, self.record.layouts.get(name))


_BINDINGS: dict[str, Mapping[str, Any]] = {}


def bind(record: type[Record], variant: str, members: Mapping[str, Any]) -> RecordType:
    """A type of `record` with members that are fixed when a kernel is compiled: inlined functions,
    truths, and other layouts for its pointers. Every function that it is passed to sees them.
    """
    _BINDINGS[variant] = members
    return RecordType(record, variant=variant)


class RowsType(types.Type):  # type: ignore[misc]
    def __init__(self, item: Any) -> None:
        self.item = item
        super().__init__(f"Rows[{item}]")


@register_model(RecordType)
@register_model(RowsType)
class _PointerModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, POINTER)


def _kernel_type(layout: Any, column: bool = False) -> Any:
    if isinstance(layout, Number):
        return value_type(layout.kind, layout.width * (not column), layout.vector)
    return RowsType(layout.item) if isinstance(layout, Pointer) else RecordType(layout)


def at(builder: Any, address: Any, offset: Any, kind: Any = I8) -> Any:
    """A pointer to `kind`, `offset` bytes on from `address`."""
    offset = I64(offset) if isinstance(offset, int) else offset
    return builder.bitcast(builder.gep(address, [offset], inbounds=True), kind.as_pointer())


def row_at(builder: Any, rows: Any, item: Any, index: Any) -> Any:
    return at(builder, rows, builder.mul(convert(builder, index, I64), I64(item.dtype.itemsize)))


def _slots(builder: Any, address: Any, number: Number, column: bool) -> list[Any]:
    stored = number.element
    if number.width and not column:
        stored = ir.VectorType(stored, number.width)
    count = 3 if number.vector else 1
    return [at(builder, address, k * number.dtype.itemsize // count, stored) for k in range(count)]


def _load(builder: Any, address: Any, layout: Any, column: bool = False) -> Any:
    if isinstance(layout, Number):
        part = lanes.part_type(layout.kind, layout.width * (not column))
        loaded = [builder.load(slot, align=1) for slot in _slots(builder, address, layout, column)]
        return join(builder, [convert(builder, value, part) for value in loaded])
    if isinstance(layout, Pointer) and not layout.count:
        return builder.load(at(builder, address, 0, POINTER))
    return address


def _store(builder: Any, address: Any, layout: Any, value: Any, column: bool = False) -> None:
    if not isinstance(layout, Number):
        cgutils.raw_memcpy(builder, address, value, I64(1), layout.dtype.itemsize)
        return
    slots = _slots(builder, address, layout, column)
    for slot, part in zip(slots, split(builder, value), strict=True):
        builder.store(convert(builder, part, slot.type.pointee), slot, align=1)


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = RecordType

    def generic_resolve(self, owner: RecordType, name: str) -> Any:
        member = owner.member(name)
        if isinstance(member, bool | Dispatcher):
            return typeof(member)
        return member and _kernel_type(member, owner.column)


@lower_getattr_generic(RecordType)  # type: ignore[untyped-decorator]
def _get_field(context: Any, builder: Any, owner: RecordType, address: Any, name: str) -> Any:
    member = owner.member(name)
    if isinstance(member, bool | Dispatcher):  # a call goes by the function's type alone
        return lanes.I1(member) if isinstance(member, bool) else context.get_dummy_value()
    field = at(builder, address, offset_of(owner.record.dtype, name))
    return _load(builder, field, member, owner.column)


@lower_setattr_generic(RecordType)  # type: ignore[untyped-decorator]
def _set_field(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    owner = signature.args[0]
    field = at(builder, values[0], offset_of(owner.record.dtype, name))
    _store(builder, field, owner.record.layouts[name], values[1], owner.column)


def _on_rows(function: Any, signature_for: Any, emit: Any, *extra: Any) -> None:
    class Template(AbstractTemplate):  # type: ignore[misc]
        def generic(self, arguments: tuple[Any, ...], keywords: Any) -> Any:
            rows = arguments[0]
            if isinstance(rows, RowsType) and isinstance(arguments[1], types.Integer):
                return signature_for(rows, _kernel_type(rows.item))
            return None

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        item = signature.args[0].item
        result = emit(builder, row_at(builder, values[0], item, values[1]), item, *values[2:])
        return context.get_dummy_value() if result is None else result

    infer_global(function)(Template)
    lower_builtin(function, RowsType, types.Integer, *extra)(generate)


_on_rows(operator.getitem, lambda rows, item: item(rows, types.int64), _load)
_on_rows(operator.setitem, lambda rows, x: types.none(rows, types.int64, x), _store, types.Any)
_on_rows(operator.add, lambda rows, item: rows(rows, types.int64), lambda b, row, item: row)


@primitive
def column(typing: Any, record: Any, lane: Any) -> Any:
    """One lane of a record of lanes, to read and write as scalars."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return at(builder, values[0], builder.mul(values[1], I64(4)))

    return RecordType(record.record, column=True)(record, types.int64), generate


@primitive
def add_row(typing: Any, target: Any, source: Any) -> Any:
    """Add one row that holds only float32 to another."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        row = ir.VectorType(lanes.F32, target.item.dtype.itemsize // 4)
        first, second = (at(builder, value, 0, row) for value in values)
        total = builder.fadd(builder.load(first, align=4), builder.load(second, align=4))
        builder.store(total, first, align=4)
        return context.get_dummy_value()

    return types.none(target, source), generate


@primitive
def clear_rows(typing: Any, rows: Any, count: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        cgutils.memset(builder, values[0], builder.mul(values[1], I64(rows.item.dtype.itemsize)), 0)
        return context.get_dummy_value()

    return types.none(rows, types.int64), generate


def _prefetch(rows: Any, size: Any, to_write: bool) -> Any:
    if not isinstance(size, types.IntegerLiteral):
        return None

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        prototype = ir.FunctionType(ir.VoidType(), [POINTER, *[lanes.I32] * 3])
        function = cgutils.get_or_insert_function(builder.module, prototype, "llvm.prefetch.p0")
        for offset in range(0, size.literal_value, 64):
            line = at(builder, values[0], offset)
            builder.call(function, [line, lanes.I32(int(to_write)), lanes.I32(3), lanes.I32(1)])
        return context.get_dummy_value()

    return types.none(rows, size), generate


@primitive
def prefetch(typing: Any, rows: Any, size: Any) -> Any:
    """Ask for so many bytes from the start of a row on, without waiting for them."""
    return _prefetch(rows, size, to_write=False)


@primitive
def prefetch_to_write(typing: Any, rows: Any, size: Any) -> Any:
    """As `prefetch`, and take them from other cores. Stores would do that one after another."""
    return _prefetch(rows, size, to_write=True)


@primitive
def touch(typing: Any, rows: Any, size: Any) -> Any:
    """As `prefetch`, by reading. A CPU may drop a prefetch, and a run of reads overlap as well."""
    if not isinstance(size, types.IntegerLiteral):
        return None

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        for offset in {*range(0, size.literal_value, 64), size.literal_value - 1}:
            builder.load_atomic(at(builder, values[0], offset), "monotonic", 1)
        return context.get_dummy_value()

    return types.none(rows, size), generate
