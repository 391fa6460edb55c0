"""The solver's end of the protocol: turns each request into calls on a `Solver`. No sockets."""

import gc
import sys
from collections.abc import Callable, Sequence
from importlib import metadata
from typing import Any

import numpy as np

import cosim
from cosim.errors import InputError, RunError
from cosim.protocol import messages as wire
from cosim.protocol.codec import ProtocolError
from cosim.protocol.lifecycle import Lifecycle
from cosim.settings import validated
from cosim.solver.base import Context, Solver
from cosim.solver.ports import CoupledBody, HeldPorts, Ports, Signal

if sys.platform == "win32":
    from cosim import windows


class _WatchedContext(Context):
    """Notices a solver that counts on the window's length."""

    _session: "Session"

    @property
    def window(self) -> float:
        if "_session" not in vars(self):
            return self.longest_window
        ports = self._session._ports
        ports._fixed_window = ports._fixed_window or "it reads context.window"
        return self._session._length

    @window.setter
    def window(self, length: float) -> None:
        vars(self)["window"] = length


class _WatchedSignal(Signal):
    """An input while its solver initialises. Reading it makes it an ordinary one again."""

    __slots__ = ()

    def __getattribute__(self, name: str) -> Any:
        if name == "value":
            self.__class__ = Signal  # type: ignore[assignment]
        return object.__getattribute__(self, name)


class Session:
    solver: Solver

    def __init__(
        self, solver_class: type[Solver], name: str, report: Callable[[wire.Message], None]
    ) -> None:
        self._class = solver_class
        self._name = name
        self._report = report
        self._lifecycle = Lifecycle()
        self._ports = Ports()
        self._handlers: dict[type[wire.Message], Callable[[Any], wire.Message]] = {
            wire.Configure: self._configure,
            wire.Check: self._check,
            wire.Verify: self._verify,
            wire.Initialise: self._initialise,
            wire.Step: self._step,
            wire.Frame: self._frame,
            wire.Save: self._save,
            wire.Restore: self._restore,
            wire.Conclude: self._conclude,
        }

    def hello(self) -> wire.Hello:
        self._lifecycle.reply(wire.Hello)
        return wire.Hello(
            wire.VERSION,
            self._name,
            _software(self._class),
            self._class.Settings.model_json_schema(),
            self._class.CouplingSettings.model_json_schema(),
            self._class.sampled,
        )

    def answer(self, request: wire.Message) -> wire.Message:
        kind = type(request)
        self._lifecycle.request(kind)
        reply = self._handlers[kind](request)
        self._lifecycle.reply(type(reply))
        return reply

    @property
    def can_be_resumed(self) -> bool:
        return self._ports._declared.can_save and not self._ports._declared.hardware

    def close(self) -> None:
        if solver := vars(self).pop("solver", None):
            if solver.context.realtime:
                gc.unfreeze()
            solver.close()

    def _configure(self, request: wire.Configure) -> wire.Declare:
        self.close()  # after a reset
        self._ports, self._is_verified = Ports(), False
        self._ports._checked.ignores_halt = request.adaptive
        settings = validated(self._class.Settings, request.settings, "")
        coupled = []
        for coupling in request.couplings:
            key = f"couplings.{coupling.name}"
            extra = validated(self._class.CouplingSettings, coupling.settings, key)
            coupled += [CoupledBody(body, coupling.name, extra) for body in coupling.bodies]
        self._window = self._length = request.window / 1e9
        model = None
        if request.model:
            from cosim.model.exchange import unpack_model

            model = unpack_model(request.model)
        context = _WatchedContext(
            name=self._name,
            window=self._window,
            duration=request.duration / 1e9,
            gravity=request.gravity,
            seed=request.seed,
            resuming=request.resuming,
            checking=request.checking,
            coupled=coupled,
            realtime=request.realtime,
            model=model,
            followed=tuple(request.followed),
            _report=self._report,
        )
        vars(context)["_session"] = self
        self.solver = self._class(settings, context)
        ports = self._ports
        self.solver.declare(ports)
        self._held = HeldPorts(self.solver)
        self._inputs = _pack(
            [*ports._inputs, *(b.load for b in ports._bodies), *(c.marker for c in coupled)]
        )
        self._outputs = _pack(
            [*ports._outputs, *(b.marker for b in ports._bodies), *(c.wrench for c in coupled)]
        )
        ports._declared.can_save = (
            self.solver.can_save and type(self.solver).restore is not Solver.restore
        )
        ports._declared.hardware = self.solver.hardware
        ports._declared.can_reset = ports._declared.divisible = request.adaptive
        starts = np.cumsum([0, *(signal._array.size for signal in ports._inputs)]).tolist()
        self._rates = [
            (signal._rate, slice(start, start + signal._rate.size))
            for signal, start in zip(ports._inputs, starts, strict=False)
            if signal._rate is not None
        ]
        return ports._declared

    def _check(self, request: wire.Check) -> wire.Done:
        for body, declared in zip(self.solver.coupled, request.bodies, strict=True):
            body.shapes = [wire.unpack_shape(shape) for shape in declared.shapes]
            body.origin_in_marker = np.array(declared.origin)
            body.start = None if declared.start is None else np.array(declared.start)
        self._ports._checked.needs = None  # unless it changes, the declaration has told it
        self.solver.check()
        self._ports._checked.verifies = self._class.verify_devices is not Solver.verify_devices
        return self._ports._checked

    def _verify(self, request: wire.Verify) -> wire.Done:
        self._is_verified = True
        self.solver.verify_devices()
        return wire.Done()

    def _initialise(self, request: wire.Initialise) -> wire.Outputs:
        if not self._is_verified:  # a master may ignore a key that it does not know
            self.solver.verify_devices()
        _fill(self._inputs, request.inputs)
        for signal in self._ports._inputs:
            signal.__class__ = _WatchedSignal
        self.solver.initialise()
        if self.solver.context.realtime:
            gc.freeze()  # or a collection would search all of the set-up within one period
            if sys.platform == "win32":
                windows.sharpen_timers()
        reply = self._published()
        is_unread = all(type(signal) is _WatchedSignal for signal in self._ports._inputs)
        reply.inputs_unread = is_unread and self._ports._declared.can_reset
        for signal in self._ports._inputs:
            signal.__class__ = Signal
        return reply

    def _step(self, request: wire.Step) -> wire.Outputs:
        _fill(self._inputs, request.inputs)
        for name, inbox in self._ports._inboxes.items():
            inbox.received = [(p.time / 1e9, p.data) for p in request.posts if p.port == name]
        halt = self._ports._halt
        halt.began, halt.holds = request.halt and not halt.holds, request.halt
        for rate, place in self._rates:
            rate.reshape(-1)[:] = (
                np.frombuffer(request.rates, "<f8")[place] if request.rates else 0.0
            )
        self._length = request.window / 1e9 if request.window else self._window
        self.solver.step(request.time / 1e9, self._length)
        self._length = self._window
        return self._published()

    def _published(self) -> wire.Outputs:
        self._held.check()
        ports, solver = self._ports, self.solver
        reply = wire.Outputs(self._outputs.tobytes(), [], solver._finished, ports._halt.asked)
        if ports._outbox:
            reply.posts, ports._outbox[:] = ports._outbox.copy(), []
        if ports._fixed_window and ports._declared.divisible:
            reply.fixed_window = ports._fixed_window
        solver._finished = False
        return reply

    def _frame(self, request: wire.Frame) -> wire.Fields:
        self.solver.frame()
        self._held.check()
        arrays = {}
        for field in self._ports._fields:
            name, width = field.name, field._declared.width
            values = np.asarray(field.value, field._declared.dtype)
            if values.size and (values.shape[1:] or (1,)) != (width,):
                raise RunError(
                    f"the field {name} is declared {width} wide, but has the shape {values.shape}."
                )
            arrays[name] = wire.pack_array(values.reshape(-1, width))
        return wire.Fields(arrays)

    def _save(self, request: wire.Save) -> wire.State:
        arrays = {name: wire.pack_array(values) for name, values in self.solver.save().items()}
        return wire.State(self._class.state_version, arrays)

    def _restore(self, request: wire.Restore) -> wire.Done:
        if request.version > self._class.state_version:
            raise InputError(
                f"its saved state has version {request.version}, newer than its own "
                f"{self._class.state_version}. Upgrade the solver."
            )
        _fill(self._outputs, request.outputs)
        state = {name: wire.unpack_array(array).copy() for name, array in request.arrays.items()}
        self.solver.restore(state, request.version)
        return wire.Done()

    def _conclude(self, request: wire.Conclude) -> wire.Outputs:
        self.solver.conclude()
        return self._published()


def _pack(signals: Sequence[Signal]) -> memoryview:
    """Move the signals into one buffer, so that a window costs one copy each way."""
    buffer = np.empty(sum(signal._array.size for signal in signals), "<f8")
    start = 0
    for signal in signals:
        old = signal._array
        signal._array = buffer[start : start + old.size].reshape(old.shape)
        signal._array[...] = old
        start += old.size
        # An array kept from `declare` is no longer the port: make using it fail loudly.
        old[...] = np.nan
        old.flags.writeable = False
    return buffer.view(np.uint8).data


def _fill(buffer: memoryview, values: bytes) -> None:
    if len(values) != len(buffer):
        raise ProtocolError(f"{len(values)} bytes of port values where {len(buffer)} were due")
    buffer[:] = values


def _software(solver_class: type[Solver]) -> str:
    """The class and the version of its package, for the record."""
    package = solver_class.__module__.partition(".")[0]
    try:
        version = f" {metadata.version(package)}"
    except metadata.PackageNotFoundError:
        version = ""
    return f"{package}.{solver_class.__name__}{version} on cosim {cosim.__version__}"
