"""The checks. A first life is the reference; later ones are sent the same and must answer alike."""

import contextlib
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

import msgspec
import numpy as np

from cosim.conform import motion
from cosim.conform.probing import AXES, LOAD_CHECKS, SIGNS, CannotProbe, Prober, Reference
from cosim.conform.stimulus import Bench, Recorded, ScenarioFailure, Stimulus
from cosim.conform.under_test import Fault, Life, Subject, life_of, values_of
from cosim.errors import CosimError, RunError
from cosim.geometry.markers import MARKER_COLUMNS, WRENCH_COLUMNS, Floats
from cosim.protocol import layout
from cosim.protocol import messages as wire

Verdict = Literal["passed", "failed", "skipped"]
_AS_IT_RUNS = ("lifecycle", "ports", "shapes", "finite values", "unit quaternions")
CHECKS = (
    *_AS_IT_RUNS,
    *("velocities", "angular velocities", "repeatability", "frames", "save and restore", "resume"),
    *("unknown keys", "close", "lost master"),
)
_ROUNDING = 1e-9


class Finding(NamedTuple):
    check: str
    verdict: Verdict
    text: str = ""


def examine(subject: Subject, windows: int, active: bool = False) -> list[Finding]:
    """One finding for each of CHECKS, and for a loader each of LOAD_CHECKS. `active` allows loads
    that feed a motion. Raises InputError if the solver's settings are wrong.
    """
    examination = _Examination(subject, active)
    examination.run(Bench(windows) if subject.on_bench else Recorded(subject, windows))
    unreached = "not reached, after the failure above"
    checks = (*CHECKS, *LOAD_CHECKS) if examination.is_loader else CHECKS
    return [examination.found.get(c, Finding(c, "skipped", unreached)) for c in checks]


class _Examination:
    def __init__(self, subject: Subject, active: bool) -> None:
        self.found: dict[str, Finding] = {}
        self.is_loader = False
        self._subject, self._active = subject, active
        self._requests: list[wire.Initialise | wire.Step] = []
        self._replies: list[wire.Outputs] = []
        self._restore: wire.Restore | None = None
        self._saved_at = 0

    def run(self, stimulus: Stimulus) -> None:
        with life_of(self._subject) as life:
            self.is_loader = bool(life.coupled)
            try:
                self._reference(life, stimulus)
            except ScenarioFailure:
                raise
            except RunError as error:
                check = error.check if isinstance(error, Fault) else "lifecycle"
                self._find(check, "failed", str(error))
                return
            with self._trying("close"):
                life.close()
        self._judge_outputs(life)
        window, is_hardware = life.window, life.peer.declared.hardware
        with life_of(self._subject) as life:
            self._replay(life)
            with self._trying("lost master"):
                life.abandon()
        if self._restore:
            with life_of(self._subject) as life, self._trying("resume", "in a new process, "):
                self._start(life, resuming=True)
                self._compare_restored(life)
        with life_of(self._subject, _with_unknown_keys) as life:
            self._check_only(life)
        if self.is_loader and self._passed("repeatability"):
            self._judge_loads(window, is_hardware)

    def _find(self, check: str, verdict: Verdict, text: str = "") -> None:
        self.found[check] = Finding(check, verdict, text)

    def _passed(self, check: str) -> bool:
        return check in self.found and self.found[check].verdict == "passed"

    @contextlib.contextmanager
    def _trying(self, check: str, context: str = "") -> Iterator[None]:
        try:
            yield
        except CosimError as error:
            self._find(check, "failed", f"{context}{error}")
        else:
            self.found.setdefault(check, Finding(check, "passed"))

    def _reference(self, life: Life, stimulus: Stimulus) -> None:
        life.declare()
        self._check = stimulus.check(life)
        life.check(self._check)
        request: wire.Initialise | wire.Step | None = stimulus.initialise(life)
        while request:
            self._requests.append(request)
            self._replies.append(reply := life.advance(request))
            if isinstance(request, wire.Initialise):
                life.frame()
            if reply.finished and isinstance(request, wire.Step):
                break
            request = stimulus.step(len(self._replies) - 1, values_of(reply))
        self._last_fields = life.frame()
        life.ask(wire.Conclude(), wire.Outputs)

    def _judge_outputs(self, life: Life) -> None:
        for check in _AS_IT_RUNS:
            self._find(check, "passed")
        self._find("lifecycle", "passed", f"{len(self._replies) - 1} windows")
        unloaded = self._subject.on_bench and not (life.coupled or life.peer.declared.bodies)
        hint = "\nIf it returns loads, add --loads to test them." * unloaded
        self._find("ports", "passed", _ports_in_words(life) + hint)
        self._rows = np.array([values_of(reply) for reply in self._replies])
        bodies = {s.name: self._rows[:, s.start : s.stop] for s in life.slots if s.kind == "marker"}
        if not bodies:
            self._find("unit quaternions", "skipped", "it owns no body")
        for check, fault_of in (
            ("velocities", motion.velocity_fault),
            ("angular velocities", motion.angular_velocity_fault),
        ):
            faults = {name: fault_of(rows, life.window / 1e9) for name, rows in bodies.items()}
            self._weigh(
                check, faults, "too little motion to judge" if bodies else "it owns no body"
            )

    def _weigh(self, check: str, faults: Mapping[str, str | None], why_skipped: str) -> None:
        """By body: its fault, "" for none, or None if there is nothing to judge."""
        if wrong := [f'"{name}": {fault}' for name, fault in faults.items() if fault]:
            self._find(check, "failed", "\n".join(wrong))
        elif judged := [name for name, fault in faults.items() if fault is not None]:
            self._find(check, "passed", ", ".join(judged))
        else:
            self._find(check, "skipped", why_skipped)

    def _judge_loads(self, window: int, is_hardware: bool) -> None:
        if len(self._requests) < 2:
            for check in LOAD_CHECKS:
                self._find(check, "skipped", "the run ended before its first window")
            return
        can_restore = self._passed("resume")
        reference = Reference(
            self._check, self._requests, self._replies, window, can_restore, is_hardware
        )
        with contextlib.closing(Prober(self._subject, reference)) as prober:
            for check, why_skipped in LOAD_CHECKS.items():
                if check == SIGNS and self._active:
                    self._find(check, "skipped", "--active was given")
                elif check != SIGNS or self.found[AXES].verdict != "failed":
                    try:
                        self._weigh(check, prober.faults(check), why_skipped)
                    except CannotProbe as reason:
                        self._find(check, "skipped", str(reason))

    def _start(self, life: Life, resuming: bool = False) -> None:
        life.declare(resuming)
        life.check(self._check)
        if resuming:  # which lets it skip the work for its time-0 outputs
            life.advance(self._requests[0])
        else:
            self._compare(life, 0, 1)
            life.frame()

    def _replay(self, life: Life) -> None:
        """A quarter as before, a quarter after a frame, and the rest after a save, twice."""
        count = len(self._requests)
        framed_at, self._saved_at = 1 + count // 4, 1 + count // 2
        with self._trying("repeatability", "started again and sent the same, "):
            self._start(life)
            self._compare(life, 1, framed_at)
        if not self._passed("repeatability"):
            return
        declared = life.peer.declared
        if not declared.fields:
            self._find("frames", "skipped", "it has no fields")
        context = "a frame must not change the course of the run, but after one, "
        with self._trying(*(("frames", context) if declared.fields else ("repeatability", ""))):
            life.frame()
            self._compare(life, framed_at, self._saved_at)
        if not self._passed("frames" if declared.fields else "repeatability"):
            return
        if not declared.can_save or self._saved_at >= count:
            why = "too few windows" if declared.can_save else "it does not offer to save"
            self._find("save and restore", "skipped", why)
            self._find("resume", "skipped", why)
            return
        self._save_and_restore(life)

    def _save_and_restore(self, life: Life) -> None:
        check = "save and restore"
        with self._trying(check, "a save must not change the course of the run, but after one, "):
            state = life.save()
            self._compare(life, self._saved_at, len(self._requests))
        if not self._passed(check):
            return
        outputs = self._replies[self._saved_at - 1].outputs
        self._restore = wire.Restore(state.version, state.arrays, outputs)
        with self._trying(check):
            self._compare_restored(life)
        if not self._passed(check):
            self._restore = None
        elif (self._rows == self._rows[0]).all():
            self._find(check, "passed", "but its outputs never changed, so this shows little")

    def _compare_restored(self, life: Life) -> None:
        assert self._restore
        life.ask(self._restore, wire.Done)
        try:
            self._compare(life, self._saved_at, len(self._requests))
            for name, values in life.frame().items():
                before = self._last_fields[name]
                if values.shape != before.shape or _differing(values, before, before).any():
                    raise _Difference(f'its last frame has another "{name}".')
        except _Difference as difference:
            raise RunError(
                f"after a restore to {(self._saved_at - 1) * life.window / 1e9:.9g} s, "
                f"{difference} Some of its state is not saved, or not restored."
            ) from None

    def _compare(self, life: Life, start: int, stop: int) -> None:
        for index in range(start, stop):
            reply, before = life.advance(self._requests[index]), self._replies[index]
            at, values = f"at {index * life.window / 1e9:.9g} s", values_of(reply)
            for slot in life.slots if reply.outputs != before.outputs else ():
                now, then = values[slot.start : slot.stop], self._rows[:, slot.start : slot.stop]
                for place in np.flatnonzero(_differing(now, then[index], then)):
                    raise _Difference(
                        f'{at} "{_name_of(slot, int(place))}" is {now[place]:.10g}, where it was '
                        f"{then[index, place]:.10g} the first time."
                    )
            if (reply.posts, reply.finished) != (before.posts, before.finished):
                raise _Difference(
                    f"{at} its messages or its `finished` differ from the first time."
                )

    def _check_only(self, life: Life) -> None:
        """As `cosim check` does, and as a later version of the master might."""
        with self._trying("unknown keys", "it must ignore keys that it does not know, but "):
            life.declare()
            life.check(self._check)
        if self._passed("unknown keys") and self._passed("close"):
            with self._trying("close", "closed before initialise, as by `cosim check`, "):
                life.close()


class _Difference(RunError):
    """The solver answered otherwise than in its first life."""


def _differing(values: Floats, expected: Floats, whole: Floats) -> Floats:
    """Beyond the rounding of the largest number that the port ever holds."""
    scale = np.abs(whole.astype(float)).max(initial=0.0)
    return np.asarray(np.abs(values.astype(float) - expected) > _ROUNDING * scale)


def _name_of(slot: layout.Slot, place: int) -> str:
    if slot.kind == "signal":
        return slot.name if slot.stop - slot.start == 1 else f"{slot.name}[{place}]"
    return f"{slot.name}.{(MARKER_COLUMNS if slot.kind == 'marker' else WRENCH_COLUMNS)[place]}"


def _ports_in_words(life: Life) -> str:
    declared = life.peer.declared
    counts = {
        "inputs": len(declared.inputs),
        "outputs": len(declared.outputs),
        "own bodies": len(declared.bodies),
        "coupled bodies": len(life.coupled),
        "fields": len(declared.fields),
        "message ports": len(declared.message_inputs) + len(declared.message_outputs),
    }
    return ", ".join(f"{what}: {count}" for what, count in counts.items() if count) or "none"


def _with_unknown_keys(frame: bytes) -> bytes:
    novel = {"from_a_later_version": {"list": [1, 2.5, None], "bytes": b"\0"}}
    return msgspec.msgpack.encode(novel | msgspec.msgpack.decode(frame))
