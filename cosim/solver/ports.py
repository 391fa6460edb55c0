"""The ports that a solver declares, and the handles through which it reads and writes them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from cosim.errors import InputError, RunError
from cosim.geometry.markers import Floats, make_marker
from cosim.geometry.shapes import Shape
from cosim.limits import SIGNAL_VALUES
from cosim.protocol import messages as wire

if TYPE_CHECKING:
    from cosim.model import Model


class Signal:
    """A float array of fixed shape. Read an input's `value`; assign to an output's.

    `value` is a float for a scalar, and otherwise an array that the next window overwrites.
    """

    __slots__ = ("_array", "_rate", "name", "unit")

    def __init__(self, name: str, unit: str, initial: Floats) -> None:
        self.name = name
        self.unit = unit
        self._array = initial
        self._rate: Floats | None = None

    @property
    def rate(self) -> Any:
        """How fast an input changes over this window, if it was declared with `rate=True`."""
        if self._rate is None:
            raise RunError(f"{self.name} has no rate. Declare it as an input with rate=True.")
        return self._rate if self._rate.ndim else float(self._rate)

    @property
    def value(self) -> Any:
        return self._array if self._array.ndim else float(self._array)

    @value.setter
    def value(self, value: ArrayLike) -> None:
        try:
            self._array[...] = value
        except ValueError:
            raise self._misshapen(value) from None

    def _misshapen(self, value: ArrayLike) -> RunError:
        return RunError(
            f"{self.name} is declared with shape {self._array.shape}, "
            f"but was given shape {np.shape(value)}."
        )


class _SignalHolder:
    """`body.wrench = ...` would replace the port, and the run would go on with zeros."""

    def __setattr__(self, name: str, value: object) -> None:
        if isinstance(vars(self).get(name), Signal):
            raise RunError(f"a body's {name} is a port. Assign to `.{name}.value`.")
        super().__setattr__(name, value)


class _Vector(Signal):
    """A marker or a wrench, whose numbers are not all of one kind."""

    __slots__ = ()

    @property
    def value(self) -> Any:
        return self._array

    @value.setter
    def value(self, value: Any) -> None:
        try:
            is_whole = type(value) in (list, np.ndarray) and len(value) > 1
        except TypeError:  # an array without dimensions
            is_whole = False
        try:
            if not is_whole and np.size(value) == 1 and np.any(value):
                raise ValueError
            self._array[...] = value
        except ValueError:
            raise self._misshapen(value) from None


class Body(_SignalHolder):
    """A body that this solver owns. Write its `marker`; read its `load`, the summed mean wrench
    of the window, with the torque about the marker's origin. Both are `Signal`s.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.marker: Signal = _Vector(name, "", make_marker())
        self.load: Signal = _Vector(f"{name}.load", "", np.zeros(6))


class CoupledBody(_SignalHolder):
    """Another solver's body that this solver loads. Read its `marker`, which holds for the start
    of the window and moves on at its velocity; write `wrench`, the mean over the window.
    """

    def __init__(self, name: str, coupling: str, settings: Any) -> None:
        self.name = name
        """With its owner's: "rig.ball"."""
        self.coupling = coupling
        """The NAME of its `[couplings.NAME]` table."""
        self.settings = settings
        """The further keys of the `[couplings.NAME]` table, as the solver's `CouplingSettings`."""
        self.shapes: list[Shape] = []
        """In the marker's frame. Known from `check` on."""
        self.origin_in_marker: Floats = np.zeros(3)
        """Where the body's own frame lies. Known from `check` on."""
        self.start: Floats | None = None
        """Its marker at time 0, from `check` on, if its owner tells that so early."""
        self.marker: Signal = _Vector(name, "", make_marker())
        """Position, quaternion x, y, z, w, velocity and angular velocity, in world axes."""
        self.wrench: Signal = _Vector(f"{name} wrench", "", np.zeros(6))
        """Force, then torque about the marker's origin, in world axes."""


class Field:
    """An array of varying length. Assign `value`, (n,) or (n, width), in `Solver.frame`."""

    def __init__(self, declared: wire.FieldDeclaration) -> None:
        self.name = declared.name
        self.value: NDArray[Any] = np.empty(0)
        self._declared = declared


@dataclass
class MessageInput:
    """`received` holds this window's messages as (time, bytes), each delivered once, in order."""

    name: str
    received: list[tuple[float, bytes]] = field(default_factory=list)


@dataclass
class MessageOutput:
    """Sends timestamped bytes to whatever is wired to it."""

    name: str
    _outbox: list[wire.Post]

    def send(self, time: float, data: bytes) -> None:
        """`time` is in simulated seconds."""
        self._outbox.append(wire.Post(self.name, round(time * 1e9), bytes(data)))


@dataclass
class Halt:
    """The line on which any solver can stop every machine of the run."""

    asked: bool = False
    """Set it to ask for the halt, and clear it to let the machines go on."""
    holds: bool = False
    """Some solver asks for it in this window."""
    began: bool = False
    """It holds, and did not in the window before."""


class HeldPorts:
    """`self.force = 3` would replace the solver's port, and the run would go on with zeros."""

    _KINDS = (Signal, Field, Body, CoupledBody)

    def __init__(self, solver: object) -> None:
        self._attributes = vars(solver)
        self._names = [n for n, held in self._attributes.items() if isinstance(held, self._KINDS)]

    def check(self) -> None:
        for name in self._names:
            held = self._attributes.get(name)
            if held is not None and not isinstance(held, self._KINDS):
                raise RunError(
                    f"`self.{name}` was a port, and has been replaced by a value. Assign to the "
                    "port's `.value`."
                )


class Ports:
    """What `Solver.declare` is given. Names are words joined by dots: "closing_winch.speed"."""

    def __init__(self) -> None:
        self._declared = wire.Declare()
        self._checked = wire.Done()
        self._inputs: list[Signal] = []
        self._outputs: list[Signal] = []
        self._bodies: list[Body] = []
        self._fields: list[Field] = []
        self._inboxes: dict[str, MessageInput] = {}
        self._outbox: list[wire.Post] = []
        self._halt = Halt()
        self._fixed_window = ""

    def input(
        self,
        name: str,
        unit: str = "",
        shape: Sequence[int] = (),
        default: ArrayLike | None = None,
        *,
        rate: bool = False,
        target: bool = False,
    ) -> Signal:
        """A signal that holds over each window. Without a `default` it must be wired. With `rate`,
        its `value` is that at the window's start, and goes on at its `rate`. A `target` is a value
        to be reached by the window's end.
        """
        values = np.full(_within_limit(name, shape), 0.0 if default is None else default, float)
        fallback = None if default is None else values.ravel().tolist()
        declared = wire.SignalDeclaration(name, unit, list(shape), fallback)
        declared.rate, declared.target = rate, target
        self._declared.inputs.append(declared)
        self._inputs.append(Signal(name, unit, values))
        self._inputs[-1]._rate = np.zeros_like(values) if rate else None
        return self._inputs[-1]

    def output(
        self,
        name: str,
        unit: str = "",
        shape: Sequence[int] = (),
        *,
        mean: bool = False,
        blank: float | None = None,
    ) -> Signal:
        """A signal that is published at time 0 and after each window. It starts as zero. With
        `mean`, metrics take it as the mean over the window, and not as the value at its end.
        `blank` is the value that stands for no reading, which metrics leave out.
        """
        declared = wire.SignalDeclaration(name, unit, list(shape), mean=mean, blank=blank)
        self._declared.outputs.append(declared)
        self._outputs.append(Signal(name, unit, np.zeros(_within_limit(name, shape))))
        return self._outputs[-1]

    def wrench(self, name: str) -> Signal:
        """An output of a force and a torque, as means over the window. Its six columns have the
        names and units of a body's load: `fx` to `tz`."""
        signal = self.output(name, "", (6,), mean=True)
        self._declared.outputs[-1].wrench = True
        return signal

    def body(
        self,
        name: str,
        shapes_in_marker: Sequence[Shape] = (),
        origin_in_marker: ArrayLike = (0, 0, 0),
        start: ArrayLike | None = None,
        solid: wire.Solidity | None = None,
    ) -> Body:
        """A body whose marker sits at its centre of mass, with the body's axes. Given its
        marker at time 0 as `start`, `cosim check` can find what it starts inside. If it is
        `solid` ("fixed", "driven" or "yielding"), it may not pass through another solver's solids.
        """
        shapes = [wire.pack_shape(shape) for shape in shapes_in_marker]
        origin = np.asarray(origin_in_marker, float).tolist()
        marker = None if start is None else np.asarray(start, float).tolist()
        self._declared.bodies.append(wire.BodyDeclaration(name, shapes, origin, marker, solid))
        self._bodies.append(Body(name))
        return self._bodies[-1]

    def model(self, model: "Model") -> None:
        """Offer the bodies and joints to solvers that name this one in `model_of`."""
        from cosim.model.exchange import pack_model

        self._declared.model = pack_model(model)

    def shape(
        self,
        name: str,
        shapes_in_world: Sequence[Shape],
        solid: bool = False,
        top: float | None = None,
    ) -> None:
        """Fixed geometry, such as a wall, to be recorded for pictures. If it is `solid`, no solid
        body may pass through it; an upright plane then counts only below the height `top`."""
        shapes = [wire.pack_shape(shape) for shape in shapes_in_world]
        declared = wire.BodyDeclaration(name, shapes, solid="fixed" if solid else None, top=top)
        self._declared.scenery.append(declared)

    def field(
        self,
        name: str,
        unit: str = "",
        width: int = 1,
        dtype: DTypeLike = np.float64,
        kind: wire.FieldKind = "values",
        of: str = "",
    ) -> Field:
        """An array recorded each frame. `kind` says how to draw it: "points", "polyline", "grid",
        "triangles" (a row for each triangle of the shape `of`), or "values" (a row for each row of
        the field `of`, if that is given). Points with an `of` are drawn in place of those points.
        """
        declared = wire.FieldDeclaration(name, unit, width, np.dtype(dtype).name, kind, of)
        self._declared.fields.append(declared)
        self._fields.append(Field(declared))
        return self._fields[-1]

    def needs(self, *, memory: float = 0, frame: float = 0, step: float = 0) -> None:
        """Rough figures for `cosim check`: bytes held, bytes in a frame, seconds for a step.
        This and the next two may be called as late as in `Solver.check`."""
        needs = wire.Needs(float(memory), float(frame), float(step))
        self._declared.needs = self._checked.needs = needs

    def refinement(
        self,
        name: Literal["step", "grains", "stiffness"],
        settings: Mapping[str, tuple[float, float]],
        finest: float = 0.0,
    ) -> None:
        """How `cosim converge` refines this solver. `settings` gives dotted keys of its table a
        value and a power. At a share s of the present size, no less than `finest`, each key is set
        to value x s^power."""
        terms = {key: (float(value), float(power)) for key, (value, power) in settings.items()}
        self._checked.refinements.append(wire.Refinement(name, terms, float(finest)))

    def fixed_window(self, reason: str) -> None:
        """Say that every window must have the full length, as reading `context.window` does."""
        self._fixed_window = reason

    def timely(self) -> None:
        """Promise what the master must otherwise find out by trial: each output holds for the
        window's end or is declared as a mean, and loads follow the markers' poses, and not the
        integral of their velocities."""
        self._declared.timely = True

    def chaotic(self) -> None:
        """Say that the least change makes its results scatter, even where `run.seed` does not."""
        self._checked.chaotic = True

    def halt(self) -> Halt:
        """A solver that drives a machine stops it when the halt begins, and starts nothing while
        it holds. It needs no wiring."""
        self._checked.ignores_halt = False
        return self._halt

    def message_input(self, name: str) -> MessageInput:
        """A port that receives messages. It is wired like a signal, and need not be."""
        self._declared.message_inputs.append(name)
        return self._inboxes.setdefault(name, MessageInput(name))

    def message_output(self, name: str) -> MessageOutput:
        """A port that sends messages. All are recorded."""
        self._declared.message_outputs.append(name)
        return MessageOutput(name, self._outbox)


def _within_limit(name: str, shape: Sequence[int]) -> Sequence[int]:
    if math.prod(shape) > SIGNAL_VALUES:
        raise InputError(
            f'the signal "{name}" would hold {math.prod(shape):,} numbers, and {SIGNAL_VALUES:,} '
            "is the most. Make it smaller, or record it as a field."
        )
    return shape
