"""Move records between rows in memory and lanes, by transposing them.

The records' fields are 32 bits wide, in groups of four. Rows are picked by a pointer to eight
indices, by a pair of such pointers for a gang, by integer lanes, or by the first of eight in a row.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_getattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import models, register_model

from cosim_bulk.jit.lanes import (
    F32,
    GANG,
    GANG_WIDTH,
    I32,
    I64,
    WIDTH,
    convert,
    join,
    part_type,
    primitive,
    shuffle,
    split,
    value_type,
)
from cosim_bulk.jit.records import Record, RowsType, at, offset_of, row_at

_QUAD = ir.VectorType(F32, 4)


class _GatheredType(types.Type):  # type: ignore[misc]
    """Records whose fields read as lanes. LLVM drops the loads of unused fields."""

    def __init__(self, record: type[Record], width: int) -> None:
        self.record, self.width = record, width
        super().__init__(f"Gathered{width}[{record.__name__}]")


@register_model(_GatheredType)
class _GatheredModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _GatheredType) -> None:
        words = ir.ArrayType(part_type("float", kind.width), kind.record.dtype.itemsize // 4)
        super().__init__(manager, kind, words)


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = _GatheredType

    def generic_resolve(self, owner: _GatheredType, name: str) -> Any:
        number = owner.record.layouts.get(name)
        return number and value_type(number.kind, owner.width, number.vector)


@lower_getattr_generic(_GatheredType)  # type: ignore[untyped-decorator]
def _get_field(context: Any, builder: Any, owner: _GatheredType, words: Any, name: str) -> Any:
    number = owner.record.layouts[name]
    first = offset_of(owner.record.dtype, name) // 4
    parts = [builder.extract_value(words, first + k) for k in range(3 if number.vector else 1)]
    lanes = part_type(number.kind, owner.width)
    return join(builder, [builder.bitcast(part, lanes) for part in parts])


def _transpose(builder: Any, four: list[Any]) -> list[Any]:
    """Transpose each 4 x 4 block of four registers. It is its own inverse."""
    width = four[0].type.count

    def mix(first: Any, second: Any, order: list[int]) -> Any:
        order = [k if k < 4 else k + width - 4 for k in order]
        return shuffle(builder, first, second, [k + h for h in range(0, width, 4) for k in order])

    low = [mix(four[k], four[k + 1], [0, 4, 1, 5]) for k in (0, 2)]
    high = [mix(four[k], four[k + 1], [2, 6, 3, 7]) for k in (0, 2)]
    return [mix(a, b, order) for a, b in (low, high) for order in ([0, 1, 4, 5], [2, 3, 6, 7])]


def _width_of(picks: Any) -> int:
    return GANG_WIDTH if isinstance(picks, types.UniTuple) else getattr(picks, "width", WIDTH)


def _addresses(builder: Any, signature: Any, values: Any) -> list[Any]:
    rows, picks = values[:2]
    if isinstance(signature.args[1], RowsType | types.UniTuple):
        is_pair = isinstance(signature.args[1], types.UniTuple)
        lists = cgutils.unpack_tuple(builder, picks)[:GANG] if is_pair else [picks]
        indices = [
            builder.load(at(builder, own, 4 * k, I32)) for own in lists for k in range(WIDTH)
        ]
    elif isinstance(picks.type, ir.VectorType):
        indices = [builder.extract_element(picks, I32(k)) for k in range(picks.type.count)]
    else:
        indices = [builder.add(picks, I64(k)) for k in range(WIDTH)]
    return [row_at(builder, rows, signature.args[0].item, index) for index in indices]


def _joined(builder: Any, parts: list[Any]) -> Any:
    while len(parts) > 1:
        order = list(range(2 * parts[0].type.count))
        parts = [
            shuffle(builder, a, b, order) for a, b in zip(parts[::2], parts[1::2], strict=True)
        ]
    return parts[0]


@primitive
def gather(typing: Any, rows: Any, picks: Any) -> Any:
    """The picked rows as one record of lanes."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        addresses = _addresses(builder, signature, values)
        words = []
        for offset in range(0, rows.item.dtype.itemsize, 16):
            quads = [builder.load(at(builder, row, offset, _QUAD), align=4) for row in addresses]
            words += _transpose(builder, [_joined(builder, quads[k::4]) for k in range(4)])
        return cgutils.pack_array(builder, words)

    return _GatheredType(rows.item, _width_of(picks))(rows, picks), generate


@primitive
def repeat(typing: Any, rows: Any, index: Any) -> Any:
    """As `gather`, for the same row in each lane of a gang."""
    lanes = part_type("float", GANG_WIDTH)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        row = row_at(builder, values[0], rows.item, values[1])
        offsets = range(0, rows.item.dtype.itemsize, 4)
        words = [builder.load(at(builder, row, offset, F32)) for offset in offsets]
        return cgutils.pack_array(builder, [convert(builder, word, lanes) for word in words])

    return _GatheredType(rows.item, GANG_WIDTH)(rows, types.int64), generate


def _scatter(rows: Any, fields: Any, adding: bool, first_lane: int = 0) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        words = [
            builder.bitcast(part, part_type("float", part.type.count))
            for field in cgutils.unpack_tuple(builder, values[2], len(fields))
            for part in split(builder, field)
        ]
        assert len(words) % 4 == 0 and 4 * len(words) <= rows.item.dtype.itemsize
        groups = [_transpose(builder, words[k : k + 4]) for k in range(0, len(words), 4)]
        for lane, row in enumerate(_addresses(builder, signature, values), first_lane):
            quad = [lane // 4 * 4 + k for k in range(4)]
            for first in range(0, len(groups), 2):
                pair = [group[lane % 4] for group in groups[first : first + 2]]
                order = quad + [k + words[0].type.count for k in quad] * (len(pair) - 1)
                value = shuffle(builder, pair[0], pair[-1], order)
                target = at(builder, row, 16 * first, value.type)
                if adding:
                    value = builder.fadd(builder.load(target, align=4), value)
                builder.store(value, target, align=4)
        return context.get_dummy_value()

    return generate


@primitive
def scatter(typing: Any, rows: Any, picks: Any, fields: Any) -> Any:
    """Write a tuple of lanes over the first fields of the picked rows."""
    return types.none(rows, picks, fields), _scatter(rows, fields, adding=False)


@primitive
def scatter_add(typing: Any, rows: Any, picks: Any, fields: Any) -> Any:
    """Add a tuple of lanes to the picked rows, one after another, so a row may repeat."""
    return types.none(rows, picks, fields), _scatter(rows, fields, adding=True)


@primitive
def scatter_add_high(typing: Any, rows: Any, picks: Any, fields: Any) -> Any:
    """As `scatter_add`, from the last eight lanes of a gang to eight rows."""
    return types.none(rows, picks, fields), _scatter(rows, fields, True, GANG_WIDTH - WIDTH)
