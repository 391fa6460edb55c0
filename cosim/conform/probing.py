"""Asks a loader what it would return for other markers, and judges its loads by the answers."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from cosim.conform import loads
from cosim.conform.under_test import Life, Subject, life_of, values_of
from cosim.errors import CosimError
from cosim.geometry.markers import MARKER_COLUMNS, WRENCH_COLUMNS, Floats
from cosim.protocol import messages as wire

AXES, SIGNS, POINT = "load axes", "load signs", "torque point"
LOAD_CHECKS = {
    AXES: "it returns no load",
    SIGNS: "no load depends on a body's position or velocity",
    POINT: "no force acts far enough from the world's origin",
}
"""Each with the words for when there is nothing to judge."""
_MARKER, _WRENCH = len(MARKER_COLUMNS), len(WRENCH_COLUMNS)


class CannotProbe(Exception):
    """The text says why. It is no fault of the solver, whose scenario never goes there."""


@dataclass(frozen=True)
class Reference:
    """The first life of a loader: `initialise` and then each step, with their replies."""

    check: wire.Check
    requests: Sequence[wire.Initialise | wire.Step]
    replies: Sequence[wire.Outputs]
    window: int
    can_restore: bool
    is_hardware: bool


class Prober:
    """Repeats the window with the largest load, each time with one marker changed."""

    def __init__(self, subject: Subject, reference: Reference) -> None:
        self._subject, self._reference = subject, reference
        self._bodies = reference.check.bodies
        count = len(self._bodies)
        # Coupled bodies come last, both ways.
        sent = [np.frombuffer(step.inputs, "<f8") for step in reference.requests[1:]]
        answers = [values_of(reply) for reply in reference.replies[1:]]
        self._markers = np.array(sent)[:, -count * _MARKER :].reshape(-1, count, _MARKER)
        self._wrenches = np.array(answers)[:, -count * _WRENCH :].reshape(-1, count, _WRENCH)
        self._row = int(np.abs(self._wrenches).sum(axis=(1, 2)).argmax())
        self._signals = sent[self._row][: -count * _MARKER]
        self._known: dict[bytes, Floats] = {}
        self._stack = contextlib.ExitStack()
        self._life: Life | None = None
        self._restore: wire.Restore | None = None
        self._time = 0
        self._obstacle = "it drives hardware" * reference.is_hardware

    def close(self) -> None:
        self._life = None
        self._stack.close()

    def faults(self, check: str) -> dict[str, str | None]:
        """By body, as the tests in `loads` give them. Raises CannotProbe if it has found none."""
        judge: Callable[[int], str | None]
        judge = {AXES: self._axes, SIGNS: self._signs, POINT: self._point}[check]
        found: dict[str, str | None] = {}
        try:
            for index, body in enumerate(self._bodies):
                found[body.name] = found.get(body.name) or judge(index)
        except CannotProbe:
            if not any(found.values()):
                raise
        return found

    def _axes(self, body: int) -> str | None:
        return loads.axes_fault(partial(self._load, body), self._markers[self._row, body])

    def _signs(self, body: int) -> str | None:
        marker, window = self._markers[self._row, body], self._reference.window / 1e9
        return loads.sign_fault(partial(self._load, body), marker, window)

    def _point(self, body: int) -> str | None:
        reach = _reach(self._bodies[body])
        with contextlib.suppress(CannotProbe):
            faults = [
                loads.point_fault(
                    np.array(group), np.array([self._load(body, far) for far in group]), reach
                )
                for group in loads.far_markers(self._markers[self._row, body], reach)
            ]
            if None not in faults:
                return faults[0] if all(faults) else ""
        # A bed of grains does not reach that far, but it may lie far from the origin itself.
        if reach:
            return loads.point_fault(self._markers[:, body], self._wrenches[:, body], reach)
        return None

    def _load(self, body: int, marker: Floats) -> Floats:
        markers = self._markers[self._row].copy()
        markers[body] = marker
        if (key := markers.tobytes()) not in self._known:
            if self._obstacle:
                raise CannotProbe(self._obstacle)
            with self._forgiving():
                life = self._life or self._start()
                wrenches = self._step(life, markers)
                if not self._restore:
                    self._require_no_memory(life)
            self._known[key] = wrenches
        return np.asarray(self._known[key][body])

    @contextlib.contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except CosimError as error:
            self.close()
            reason = str(error).splitlines()[0]
            raise CannotProbe(f"it does not take a body that is moved at will: {reason}") from None

    def _start(self) -> Life:
        reference = self._reference
        life = self._life = self._stack.enter_context(life_of(self._subject))
        life.declare()
        life.check(reference.check)
        for request in reference.requests[: self._row + 1]:
            reply = life.advance(request)
        self._time = self._row * reference.window
        if reference.can_restore:
            state = life.save()
            self._restore = wire.Restore(state.version, state.arrays, reply.outputs)
        else:
            for _ in range(2):
                self._require_no_memory(life)
        return life

    def _step(self, life: Life, markers: Floats) -> Floats:
        if self._restore:
            life.ask(self._restore, wire.Done)
        inputs = np.concatenate([self._signals, markers.ravel()]).astype("<f8").tobytes()
        reply = life.advance(wire.Step(self._time, inputs))
        self._time += 0 if self._restore else self._reference.window
        return values_of(reply)[-len(markers) * _WRENCH :].reshape(-1, _WRENCH)

    def _require_no_memory(self, life: Life) -> None:
        """One that cannot go back in time must answer the same marker alike at any time."""
        expected = self._wrenches[self._row]
        off = np.abs(self._step(life, self._markers[self._row]) - expected).max()
        if off > 1e-9 * np.abs(expected).max():
            self._obstacle = "its loads depend on the time or on the past, and it cannot restore"
            raise CannotProbe(self._obstacle)


def _reach(body: wire.BodyDeclaration) -> float:
    """No point of its shapes is further from its marker. 0 if that is not known."""
    reach = 0.0
    for shape in map(wire.unpack_shape, body.shapes):
        if shape.type == "plane":
            return 0.0
        corner = np.linalg.norm(shape.position) + np.linalg.norm(shape.size) / 2
        reach = np.linalg.norm(shape.vertices_in_holder(), axis=1).max(initial=max(reach, corner))
    return float(reach)
