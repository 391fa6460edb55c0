"""The solver of the scenario type "operator": a crane driver who follows a list of phases."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike, NDArray

from cosim import InputError, Ports, RunError, Signal, Solver, did_you_mean
from cosim.units import format_quantity, si_unit
from cosim_control.phases import ConditionSettings, OperatorSettings, PhaseSettings

_INSTRUMENTS = {
    "opening": "rad",
    "hinge_height": "m",
    "lip_height": "m",
    "closing_tension": "N",
    "hoisting_tension": "N",
    "carried_mass": "kg",
}
_OUTPUTS = ("closing_speed", "hoisting_speed", "phase")
_ROUNDING = 1e-10
"""Times that differ by less are the same: the clock counts nanoseconds."""


@dataclass(frozen=True)
class _Condition:
    signal: Signal
    is_below: bool
    threshold: float

    def holds(self) -> bool:
        value: float = self.signal.value
        return value < self.threshold if self.is_below else value > self.threshold

    def __str__(self) -> str:
        name, unit = self.signal.name, self.signal.unit
        return (
            f"it waits for {name} to be {'below' if self.is_below else 'above'} "
            f"{format_quantity(self.threshold, unit)}, and that is "
            f"{format_quantity(self.signal.value, unit)}"
        )


class Operator(Solver):
    """Slews two winch speeds to the targets of each phase in turn."""

    Settings = OperatorSettings
    settings: OperatorSettings
    sampled = True

    def declare(self, ports: Ports) -> None:
        self._phases = list(self.settings.phases.items())
        self._check_endings()
        units = self._input_units()
        tested = {phase.until.signal for _, phase in self._phases if phase.until}
        if any(phase.closing_share for _, phase in self._phases):
            tested |= {"closing_tension", "hoisting_tension"}
        self._inputs = {
            name: ports.input(name, unit, default=None if name in tested else 0)
            for name, unit in units.items()
        }
        self._conditions = {
            name: self._condition(phase.until, f"phases.{name}.until")
            for name, phase in self._phases
            if phase.until
        }
        self._speed_outputs = [ports.output(name, "m/s") for name in _OUTPUTS[:2]]
        self._phase_output = ports.output("phase")
        self._speeds = [0.0, 0.0]
        self._number = -1
        """Of the present phase: -1 before the first step, and one past the last when done."""
        self._phase_start = 0.0
        self._time = 0.0

    def step(self, time: float, window: float) -> None:
        if self._number < 0:
            self._start_next(time)
        while self._number < len(self._phases) and self._ends_now(time):
            self._start_next(time)
        most = self.settings.acceleration * window
        for number, target in enumerate(self._targets()):
            speed = self._speeds[number]
            self._speeds[number] = max(speed - most, min(speed + most, target))
            self._speed_outputs[number].value = self._speeds[number]
        self._phase_output.value = self._number
        self._time = time + window

    def conclude(self) -> None:
        if not 0 <= self._number < len(self._phases):
            return
        name, phase = self._phases[self._number]
        elapsed = self._time - self._phase_start
        later = [name for name, _ in self._phases[self._number + 1 :]]
        if phase.duration and elapsed >= phase.duration - _ROUNDING and not later:
            if phase.end_event:
                self.event(phase.end_event, subject=name, time=self._time)
        elif phase.ends:
            wait = self._conditions.get(name) or f"it lasts {phase.duration:g} s"
            self.warn(
                "unfinished_phase",
                f'The run ended {elapsed:.3g} s into the phase "{name}": {wait}. '
                + (f"These never began: {', '.join(later)}. " if later else "")
                + "Lengthen run.duration, or change the phase.",
                subject=name,
            )

    def save(self) -> Mapping[str, ArrayLike]:
        return {
            "phase": self._number,
            "phase_start": self._phase_start,
            "time": self._time,
            "speeds": list(self._speeds),
        }

    def restore(self, state: Mapping[str, NDArray[Any]], version: int) -> None:
        self._number = int(state["phase"].item())
        self._phase_start, self._time = state["phase_start"].item(), state["time"].item()
        self._speeds = state["speeds"].tolist()

    def _check_endings(self) -> None:
        for number, (name, phase) in enumerate(self._phases, 1):
            is_awaited = number < len(self._phases) or self.settings.finish or phase.end_event
            if is_awaited and not phase.ends:
                raise InputError("nothing ends it. Give it until or duration.", f"phases.{name}")
            if phase.end_event in self.settings.phases:
                raise InputError(
                    f'"{phase.end_event}" is already the event at the start of that phase. '
                    "Choose another name.",
                    f"phases.{name}.end_event",
                )

    def _input_units(self) -> dict[str, str]:
        for name, unit in self.settings.inputs.items():
            try:
                si_unit(unit)
                if name in _INSTRUMENTS or name in _OUTPUTS:
                    raise InputError("the operator has a port of that name already. Rename it.")
            except InputError as error:
                raise InputError(error.text, f"inputs.{name}") from None
        return _INSTRUMENTS | self.settings.inputs

    def _condition(self, until: ConditionSettings, key: str) -> _Condition:
        if until.signal not in self._inputs:
            raise InputError(
                f'the operator has no input "{until.signal}". '
                f"{did_you_mean(until.signal, self._inputs)} Its table inputs can add others.",
                f"{key}.signal",
            )
        signal, side = self._inputs[until.signal], "below" if until.below else "above"
        try:
            return _Condition(signal, side == "below", getattr(until, side).to(signal.unit))
        except InputError:
            kind = f'in "{signal.unit}"' if signal.unit else "a plain number"
            raise InputError(
                f"{signal.name} is {kind}. Give a threshold of that kind.", f"{key}.{side}"
            ) from None

    def _start_next(self, time: float) -> None:
        self._number += 1
        self._phase_start = time
        if self._number < len(self._phases):
            name = self._phases[self._number][0]
            self.event(name, subject=name, time=time)
        elif self.settings.finish:
            self.finish()

    def _ends_now(self, time: float) -> bool:
        name, phase = self._phases[self._number]
        elapsed = time - self._phase_start + _ROUNDING
        if phase.until:
            is_done = elapsed >= phase.not_before and self._conditions[name].holds()
        else:
            is_done = phase.duration is not None and elapsed >= phase.duration
        if is_done and phase.end_event:
            self.event(phase.end_event, subject=name, time=time)
        if is_done or phase.timeout is None or elapsed < phase.timeout:
            return is_done
        text = f'The phase "{name}" has not ended in {phase.timeout:g} s: {self._conditions[name]}.'
        if phase.on_timeout == "fail":
            raise RunError(f'{text} Change its until or timeout, or set on_timeout = "next".')
        self.warn("phase_timeout", text, subject=name)
        return True

    def _targets(self) -> tuple[float, float]:
        if self._number == len(self._phases):
            return 0.0, 0.0
        phase = self._phases[self._number][1]
        return phase.closing_speed, phase.hoisting_speed + self._load_sharing_trim(phase)

    def _load_sharing_trim(self, phase: PhaseSettings) -> float:
        """Hoisting ropes that carry too much pay out."""
        if phase.closing_share is None:
            return 0.0
        closing: float = self._inputs["closing_tension"].value
        total: float = closing + self._inputs["hoisting_tension"].value
        error = phase.closing_share - closing / total if total > 0 else 0.0
        return self.settings.load_sharing_gain * error
