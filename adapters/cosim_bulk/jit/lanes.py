"""Arithmetic on 3-vectors and on many lanes at once, for Numba kernels.

A formula is written once, as if on scalars. Given `Lanes` it runs on eight or sixteen float32
values in one SIMD register; given plain numbers it runs in float64. It lowers to generic LLVM
vectors, so it holds for any CPU. Only multiply-adds are fused: nothing is reordered.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

from cosim_kernels import has_wide_registers

WIDTH = 8
GANG = 2 if has_wide_registers() else 1
"""How many batches of eight contacts fill a register."""
GANG_WIDTH = GANG * WIDTH

# These exist only inside kernels.
Lanes: TypeAlias = Any
Mask: TypeAlias = Any
Vec: TypeAlias = Any

I1, I8, I32, I64 = (ir.IntType(bits) for bits in (1, 8, 32, 64))
F32, F64 = ir.FloatType(), ir.DoubleType()


class ValueType(types.Type):  # type: ignore[misc]
    """Floats, integers or truths; in `width` lanes, or in none; a 3-vector or a single value."""

    def __init__(self, kind: str, width: int, vector: bool) -> None:
        self.kind, self.width, self.vector = kind, width, vector
        super().__init__(f"{kind}{f'Lanes{width}' if width else ''}{'Vec' if vector else ''}")


def value_type(kind: str, width: int = 0, vector: bool = False) -> Any:
    if width or vector:
        return ValueType(kind, width, vector)
    return {"float": types.float64, "int": types.int64, "bool": types.boolean}[kind]


def part_type(kind: str, width: int) -> Any:
    """The LLVM type of one component."""
    if width:
        return ir.VectorType({"float": F32, "int": I32, "bool": I1}[kind], width)
    return {"float": F64, "int": I64, "bool": I1}[kind]


@register_model(ValueType)
class _ValueModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, value: ValueType) -> None:
        part = part_type(value.kind, value.width)
        super().__init__(manager, value, ir.ArrayType(part, 3) if value.vector else part)


def traits(value: Any) -> tuple[str, int, bool]:
    if isinstance(value, ValueType):
        return value.kind, value.width, value.vector
    if isinstance(value, types.Boolean):
        return "bool", 0, False
    return ("float" if isinstance(value, types.Float) else "int"), 0, False


def _common(*values: Any) -> tuple[str, int, bool]:
    kinds, widths, vectors = zip(*map(traits, values), strict=True)
    return next(k for k in ("float", "int", "bool") if k in kinds), max(widths), any(vectors)


def shuffle(builder: Any, first: Any, second: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(I32, len(order)), order))


def convert(builder: Any, value: Any, target: Any) -> Any:
    """Change an LLVM number's precision, and copy it to every lane if the target has lanes."""
    if value.type == target:
        return value
    if isinstance(target, ir.VectorType):
        if isinstance(value.type, ir.VectorType):
            return builder.sitofp(value, target)
        single = convert(builder, value, target.element)
        first = builder.insert_element(target(None), single, I32(0))
        return shuffle(builder, first, first, [0] * target.count)
    if not isinstance(value.type, ir.IntType):
        return builder.fpext(value, target) if target == F64 else builder.fptrunc(value, target)
    if not isinstance(target, ir.IntType):
        return builder.sitofp(value, target)
    if value.type.width > target.width:
        return builder.trunc(value, target)
    return builder.sext(value, target) if value.type.width > 8 else builder.zext(value, target)


def split(builder: Any, value: Any) -> list[Any]:
    if isinstance(value.type, ir.ArrayType):
        return [builder.extract_value(value, axis) for axis in range(3)]
    return [value]


def join(builder: Any, parts: list[Any]) -> Any:
    return parts[0] if len(parts) == 1 else cgutils.pack_array(builder, parts)


def _parts(builder: Any, value: Any, kind: str, width: int, vector: bool) -> list[Any]:
    parts = [convert(builder, part, part_type(kind, width)) for part in split(builder, value)]
    return parts * 3 if vector and len(parts) == 1 else parts


def _each(
    arguments: tuple[Any, ...], emit: Callable[..., Any], kind: str | None = None
) -> tuple[Any, Callable[..., Any]]:
    """Signature and code for `emit(builder, is_float, *parts)` on each component."""
    shared = _common(*arguments)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        columns = zip(*(_parts(builder, value, *shared) for value in values), strict=True)
        return join(builder, [emit(builder, shared[0] == "float", *parts) for parts in columns])

    return value_type(kind or shared[0], *shared[1:])(*arguments), generate


def _arithmetic(name: str) -> Callable[..., Any]:
    def emit(builder: Any, is_float: bool, a: Any, b: Any) -> Any:
        if is_float:
            return getattr(builder, "f" + name)(a, b, flags=("contract",))
        return getattr(builder, name)(a, b)

    return emit


def _comparison(sign: str) -> Callable[..., Any]:
    return lambda builder, is_float, a, b: (
        builder.fcmp_ordered if is_float else builder.icmp_signed
    )(sign, a, b)


def _llvm(builder: Any, name: str, value: Any) -> Any:
    suffix = "f64" if value.type == F64 else f"v{value.type.count}f32"
    prototype = ir.FunctionType(value.type, [value.type])
    function = cgutils.get_or_insert_function(builder.module, prototype, f"llvm.{name}.{suffix}")
    return builder.call(function, [value])


def _overload(function: Any, emit: Callable[..., Any], kind: str | None = None) -> None:
    class Template(AbstractTemplate):  # type: ignore[misc]
        def generic(self, arguments: tuple[Any, ...], keywords: Any) -> Any:
            numeric = all(isinstance(a, ValueType | types.Number) for a in arguments)
            if numeric and any(isinstance(a, ValueType) for a in arguments):
                return _each(tuple(map(types.unliteral, arguments)), emit, kind)[0]
            return None

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _each(signature.args, emit, kind)[1](context, builder, signature, values)

    infer_global(function)(Template)
    ours, number = ValueType, types.Number
    for classes in [(ours,), (ours, ours), (ours, number), (number, ours)]:
        lower_builtin(function, *classes)(generate)


for _name, _instruction in {"add": "add", "sub": "sub", "mul": "mul", "truediv": "div"}.items():
    _overload(getattr(operator, _name), _arithmetic(_instruction))
    _overload(getattr(operator, "i" + _name), _arithmetic(_instruction))
for _name, _sign in {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items():
    _overload(getattr(operator, _name), _comparison(_sign), "bool")
_overload(operator.and_, _arithmetic("and_"))
_overload(operator.or_, _arithmetic("or_"))
_overload(operator.neg, lambda builder, _, a: builder.fneg(a))
_overload(abs, lambda builder, _, a: _llvm(builder, "fabs", a))


def primitive(define: Callable[..., Any]) -> Callable[..., Any]:
    """A kernel function given as its signature and the LLVM code that it stands for."""
    function: Callable[..., Any] = intrinsic(define)
    return function


@primitive
def sqrt(typing: Any, value: Any) -> Any:
    """The square root."""
    return _each((value,), lambda builder, _, a: _llvm(builder, "sqrt", a))


@primitive
def rounded(typing: Any, value: Any) -> Any:
    """The nearest integers to float lanes."""
    whole = part_type("int", value.width)
    return _each((value,), lambda b, _, a: b.fptosi(_llvm(b, "rint", a), whole), "int")


@primitive
def wrapped(typing: Any, value: Any) -> Any:
    """The low 32 bits of integers, with their sign."""
    return _each((value,), lambda builder, _, a: builder.sext(builder.trunc(a, I32), I64))


@primitive
def minimum(typing: Any, first: Any, second: Any) -> Any:
    """The lesser of two."""
    less = _comparison("<")
    return _each((first, second), lambda b, f, x, y: b.select(less(b, f, x, y), x, y))


@primitive
def maximum(typing: Any, first: Any, second: Any) -> Any:
    """The greater of two."""
    more = _comparison(">")
    return _each((first, second), lambda b, f, x, y: b.select(more(b, f, x, y), x, y))


@primitive
def least_lane(typing: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        least = values[0]
        for distance in (4, 2, 1):
            other = shuffle(builder, least, least, [lane ^ distance for lane in range(WIDTH)])
            least = builder.select(builder.fcmp_ordered("<", least, other), least, other)
        return builder.fpext(builder.extract_element(least, I32(0)), F64)

    return types.float64(value), generate


@primitive
def where(typing: Any, condition: Any, chosen: Any, otherwise: Any) -> Any:
    """`chosen` where the condition holds, and `otherwise` elsewhere."""
    shared = _common(condition, chosen, otherwise)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(*(_parts(builder, value, *shared) for value in values[1:]), strict=True)
        return join(builder, [builder.select(values[0], a, b) for a, b in pairs])

    return value_type(*shared)(condition, chosen, otherwise), generate


def _in_every_lane(value: Any, width: int) -> Any:
    shape = ("float", width, traits(value)[2])
    return value_type(*shape)(value), lambda c, b, s, v: join(b, _parts(b, v[0], *shape))


@primitive
def splat(typing: Any, value: Any) -> Any:
    """The same float, or vector, in each of eight lanes."""
    return _in_every_lane(value, WIDTH)


@primitive
def gang_splat(typing: Any, value: Any) -> Any:
    return _in_every_lane(value, GANG_WIDTH)


@primitive
def ganged(typing: Any, low: Any, high: Any) -> Any:
    """The lanes of two batches side by side, or only `low` where a gang is one batch."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(*(split(builder, value) for value in values), strict=True)
        return join(builder, [shuffle(builder, a, b, list(range(GANG_WIDTH))) for a, b in pairs])

    return value_type(low.kind, GANG_WIDTH, low.vector)(low, high), generate


@primitive
def halves(typing: Any, value: Any) -> Any:
    """The inverse of `ganged`."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        orders = [list(range(first, first + WIDTH)) for first in (0, GANG_WIDTH - WIDTH)]
        parts = split(builder, values[0])
        both = [join(builder, [shuffle(builder, p, p, order) for p in parts]) for order in orders]
        return cgutils.pack_array(builder, both)

    return types.UniTuple(value_type(value.kind, WIDTH, value.vector), 2)(value), generate


@primitive
def vector(typing: Any, x: Any, y: Any, z: Any) -> Any:
    kind, width, _ = _common(x, y, z)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return join(builder, [convert(builder, value, part_type(kind, width)) for value in values])

    return value_type(kind, width, True)(x, y, z), generate


@primitive
def components(typing: Any, value: Any) -> Any:
    return types.UniTuple(value_type(value.kind, value.width), 3)(value), lambda c, b, s, v: v[0]


@primitive
def dot(typing: Any, first: Any, second: Any) -> Any:
    """The scalar product of two vectors."""
    width = _common(first, second)[1]

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        a, b = (_parts(builder, value, "float", width, True) for value in values)
        total = builder.fmul(a[0], b[0], flags=("contract",))
        for axis in (1, 2):
            product = builder.fmul(a[axis], b[axis], flags=("contract",))
            total = builder.fadd(product, total, flags=("contract",))
        return total

    return value_type("float", width)(first, second), generate


@primitive
def cross(typing: Any, first: Any, second: Any) -> Any:
    width = _common(first, second)[1]

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        a, b = (_parts(builder, value, "float", width, True) for value in values)

        def term(i: int, j: int) -> Any:
            return builder.fmul(a[i], b[j], flags=("contract",))

        turns = [(1, 2), (2, 0), (0, 1)]
        parts = [builder.fsub(term(i, j), term(j, i), flags=("contract",)) for i, j in turns]
        return join(builder, parts)

    return value_type("float", width, True)(first, second), generate


@primitive
def bits(typing: Any, mask: Any) -> Any:
    """A mask as an integer whose bit k is lane k."""
    packed = ir.IntType(mask.width)
    return types.int64(mask), lambda c, b, s, v: b.zext(b.bitcast(v[0], packed), I64)


def _unpacked(number: Any, width: int) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        lanes = part_type("int", width)
        powers = ir.Constant(lanes, [1 << lane for lane in range(width)])
        kept = builder.and_(convert(builder, values[0], lanes), powers)
        return builder.icmp_signed("==", kept, powers)

    return value_type("bool", width)(number), generate


@primitive
def mask_of(typing: Any, number: Any) -> Any:
    """The inverse of `bits`, for eight lanes."""
    return _unpacked(number, WIDTH)


@primitive
def gang_mask(typing: Any, number: Any) -> Any:
    return _unpacked(number, GANG_WIDTH)


@primitive
def lowest_bit(typing: Any, number: Any) -> Any:
    return types.int64(types.int64), lambda c, builder, s, v: builder.cttz(v[0], I1(0))


@primitive
def count_bits(typing: Any, number: Any) -> Any:
    return types.int64(types.int64), lambda c, builder, s, v: builder.ctpop(v[0])
