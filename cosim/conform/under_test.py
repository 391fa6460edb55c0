"""The solver under test, and one life of it, alone with the master's own machinery."""

import contextlib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import entry_points
from pathlib import Path
from shutil import which
from typing import Any, TypeVar

import numpy as np

from cosim import units
from cosim.conform.time_limit import holds_within
from cosim.errors import InputError, RunError, did_you_mean
from cosim.geometry.markers import ORIENTATION, Floats
from cosim.master.process.links import Link
from cosim.master.process.solvers import SolverProcesses
from cosim.protocol import layout
from cosim.protocol import messages as wire
from cosim.scenario.document import Document
from cosim.scenario.tables import FORMAT

M = TypeVar("M", bound=wire.Message)
BENCH, BALL = "bench", "bench.ball"
TIME_TO_LEAVE = 2.0


class Fault(RunError):
    """The solver fails the check of that name."""

    def __init__(self, check: str, text: str) -> None:
        super().__init__(text)
        self.check = check


@dataclass(frozen=True)
class Subject:
    scenario: Path
    overrides: Mapping[str, Any]
    name: str
    on_bench: bool = False
    """It has no partners, so the bench makes up its inputs."""

    def document(self) -> Document:
        document = Document(self.scenario, self.overrides)
        solvers = document.tables.get("solvers")
        if not isinstance(solvers, dict) or self.name not in solvers:
            hint = did_you_mean(self.name, solvers if isinstance(solvers, dict) else ())
            raise InputError(f'{self.scenario} has no solver "{self.name}". {hint}')
        if isinstance(table := solvers[self.name], dict) and table.get("remote"):
            raise document.error(
                ("solvers", self.name, "remote"),
                "conform starts a solver several times, so it needs `command`, `class` or `type`. "
                "Run it on the solver's own machine, without this key.",
            )
        return document

    def as_typed(self, error: InputError) -> InputError:
        """On the bench, the user knows options and not the paths of a scenario."""
        if not self.on_bench:
            return error
        text = re.sub(rf"^--set: couplings\.{BENCH}\.", "--coupling ", str(error))
        text = re.sub(r"^--set: solvers\.solver(: |\.(?=type|class|command))", "", text)
        return InputError(re.sub(r"^--set: (solvers\.solver\.)?", "--set ", text))

    def document_alone(self) -> Document:
        document = self.document()
        tables = document.tables
        needed = (self.name, tables["solvers"][self.name].get("model_of"))
        tables["solvers"] = {name: t for name, t in tables["solvers"].items() if name in needed}
        couplings = tables.get("couplings", {}).items()
        tables["couplings"] = {name: c for name, c in couplings if c["solver"] == self.name}
        return document


def solver_on_bench(
    folder: Path,
    words: Sequence[str],
    settings: Mapping[str, Any],
    coupling: Mapping[str, Any] | None,
    windows: int,
) -> Subject:
    """From a command, a class or a type. Its scenario is written into `folder`; all else is an
    override, so that paths are relative to where the user is."""
    first, registered = words[0], entry_points(group="cosim.solvers").names
    if len(words) == 1 and re.fullmatch(r".+:[A-Za-z_]\w*", first):
        table: dict[str, Any] = {"class": first}
    elif len(words) == 1 and first.endswith(".py"):
        raise InputError(f'name the class too, as in "{first}:MySolver".')
    elif len(words) == 1 and (first in registered or (first.isidentifier() and not which(first))):
        if first not in registered and Path(first).is_file():
            raise InputError(f'for the program in this folder, write "./{first}".')
        table = {"type": first}
    else:
        table = {"command": list(words)}
    step = settings.get("run.step", 1e-3)
    with contextlib.suppress(InputError):  # the scenario's check has the better words
        step = units.parse_quantity(step, "s") if isinstance(step, str) else step
    duration = windows * step if isinstance(step, int | float) and step > 0 else 1.0
    run = {"step": 1e-3, "duration": duration, "timeout": 60.0}
    overrides: dict[str, Any] = {"run": run, "solvers": {"solver": table}}
    if coupling is not None:
        overrides["couplings"] = {BENCH: {"bodies": [BALL], "solver": "solver"}}
    for prefix, values in (("solvers.solver", settings), (f"couplings.{BENCH}", coupling or {})):
        overrides |= {k if k.startswith("run.") else f"{prefix}.{k}": v for k, v in values.items()}
    scenario = folder / "bench.toml"
    scenario.write_text(f"format = {FORMAT}\n")
    return Subject(scenario, overrides, "solver", on_bench=True)


class Tap:
    """A link that shows or changes each frame on its way to the solver."""

    def __init__(self, link: Link, change: Callable[[bytes], bytes]) -> None:
        self._link, self._change = link, change
        self._open = True

    def receive(self) -> bytes:
        return self._link.receive()

    @property
    def lost(self) -> bool:
        return self._link.lost

    def send(self, frame: bytes) -> None:
        if self._open:
            self._link.send(self._change(frame))

    def close(self) -> None:
        self._open = False
        self._link.close()


class Life:
    """From launch to exit. Each reply is checked as it comes."""

    def __init__(
        self, processes: SolverProcesses, name: str, change: Callable[[bytes], bytes]
    ) -> None:
        self._processes = processes
        self.peer = processes.peers[name]
        self.peer.link = Tap(self.peer.link, change)
        self.coupled = processes.coupled_to(name)
        self.window = processes.plan.window * processes.plan.tables.solvers[name].every
        self.slots: list[layout.Slot] = []
        """Of its outputs."""

    def declare(self, resuming: bool = False) -> None:
        self._processes.greet()
        if self.peer.hello.name != self.peer.name:
            raise Fault(
                "lifecycle",
                f'its hello gives the name "{self.peer.hello.name}", so as a remote solver it '
                f'would be turned away. Send the value of COSIM_NAME, here "{self.peer.name}".',
            )
        try:
            self._processes.configure(resuming)
        except RunError as error:
            raise Fault(
                "ports" if hasattr(self.peer, "declared") else "lifecycle", str(error)
            ) from None
        declared = self.peer.declared
        signals = [(port.name, port.unit) for port in (*declared.inputs, *declared.outputs)]
        for name, unit in signals + [(field.name, field.unit) for field in declared.fields]:
            try:
                units.si_unit(unit)
            except InputError as error:
                raise Fault("ports", f'the unit of "{name}": {error}') from None
        self.slots = layout.output_slots(declared, self.coupled)

    def ask(self, request: wire.Message, kind: type[M]) -> M:
        if self._processes.interrupts.requested_at:
            raise KeyboardInterrupt
        self.peer.ask(request)
        return self.peer.answer(kind)

    def check(self, request: wire.Check) -> None:
        self.peer.checked = self.ask(request, wire.Done)

    def advance(self, request: wire.Initialise | wire.Step) -> wire.Outputs:
        self._processes.now = request.time + self.window if isinstance(request, wire.Step) else 0
        if isinstance(request, wire.Initialise) and self.peer.checked.verifies:
            self.ask(wire.Verify(), wire.Done)
        reply = self.ask(request, wire.Outputs)
        at = f"at {self._processes.now / 1e9:.9g} s"
        if len(reply.outputs) != 8 * layout.length(self.slots):
            listed = ", ".join(f"{s.name} ({s.stop - s.start})" for s in self.slots) or "none"
            raise Fault(
                "shapes",
                f"{at} it sent {len(reply.outputs)} bytes of outputs, but its ports take "
                f"{8 * layout.length(self.slots)}: 8 for each number of {listed}.",
            )
        for post in reply.posts:
            if post.port not in self.peer.declared.message_outputs:
                raise Fault(
                    "shapes", f'{at} it sent a message on "{post.port}", an undeclared port.'
                )
        for slot in self.slots:
            _check_values(slot, values_of(reply)[slot.start : slot.stop], at)
        return reply

    def frame(self) -> dict[str, Floats]:
        """The master asks only a solver that has fields."""
        declared = self.peer.declared.fields
        sent = self.ask(wire.Frame(), wire.Fields).fields if declared else {}
        fields = {}
        for field in declared:
            try:
                fields[field.name] = wire.unpack_array(
                    wire.checked_field(field, sent.get(field.name))
                )
            except ValueError as error:
                check = "finite values" if isinstance(error, wire.NotFiniteError) else "shapes"
                raise Fault(check, f'the field "{field.name}": {error}.') from None
        return fields

    def save(self) -> wire.State:
        state = self.ask(wire.Save(), wire.State)
        for name, array in state.arrays.items():
            try:
                wire.unpack_array(array)
            except ValueError as error:
                raise RunError(f'its saved array "{name}" is malformed: {error}.') from None
        return state

    def close(self) -> None:
        self._processes.forget_events()
        self._processes.shut_down()
        for event in self._processes.events:
            raise RunError(event.text.strip())

    def abandon(self) -> None:
        """Vanish, as a killed master does."""
        child = self.peer.child
        assert child
        self.peer.link.close()
        if not holds_within(lambda: child.exit_code is not None, TIME_TO_LEAVE, [child.pid]):
            child.kill()
            raise RunError(
                f"it still ran {TIME_TO_LEAVE:g} s after its connection ended. Watch the socket "
                "for ZMQ_EVENT_DISCONNECTED, then clean up and exit."
            )


@contextlib.contextmanager
def life_of(subject: Subject, change: Callable[[bytes], bytes] = bytes) -> Iterator[Life]:
    with SolverProcesses(subject.document_alone()) as processes:
        processes.start()
        yield Life(processes, subject.name, change)


def values_of(reply: wire.Outputs) -> Floats:
    return np.frombuffer(reply.outputs, "<f8")


def _check_values(slot: layout.Slot, values: Floats, at: str) -> None:
    if not np.isfinite(values).all():
        what = {"signal": "output", "marker": "marker of", "wrench": "wrench on"}[slot.kind]
        bad = values[~np.isfinite(values)][0]
        raise Fault("finite values", f'{at} the {what} "{slot.name}" holds {bad}.')
    if slot.kind == "marker" and abs((length := np.linalg.norm(values[ORIENTATION])) - 1) > 1e-5:
        remedy = "Normalise it after each step." if length else "No rotation is 0, 0, 0, 1."
        raise Fault(
            "unit quaternions",
            f'{at} the quaternion of "{slot.name}" has the length {length:.6g}. {remedy}',
        )
