"""The solver of the scenario type "console": the viewer's keyboard and gamepad as signals.

`cosim run --view` publishes what is held, as a JSON object from each control's name to how far it
is pressed, at the ZeroMQ address in COSIM_CONSOLE. A null says that nobody has the controls.
"""

import json
import os
import re
import time as clock
from collections.abc import Mapping
from typing import Annotated, Any, Self

import zmq
from numpy.typing import ArrayLike, NDArray
from pydantic import AfterValidator, Field, model_validator

from cosim import InputError, Ports, Settings, Solver, Unit
from cosim.units import format_quantity, si_unit

_NAMED_KEYS = ("up", "down", "left", "right", "space", "shift", "enter", "pageup", "pagedown")
_CONTROL = re.compile(rf"\S|{'|'.join(_NAMED_KEYS)}|axis \d+[+-]|button \d+")
Held = dict[str, float]


def _control(name: str) -> str:
    if not _CONTROL.fullmatch(name.lower()):
        raise ValueError(
            f'a control is a character, {", ".join(_NAMED_KEYS)}, or a gamepad\'s "button 0", '
            '"axis 1+" or "axis 1-".'
        )
    return name.lower()


Controls = list[Annotated[str, AfterValidator(_control)]]


class LeverSettings(Settings):
    """One output, and the controls that move it."""

    positive: Controls = []
    """Keys, buttons and stick directions that give +scale: ["w", "axis 1-"]."""
    negative: Controls = []
    """Those that give -scale."""
    scale: float = 1.0
    """The output at full deflection, in its unit."""
    unit: str = ""
    ramp: Annotated[float, Field(ge=0), Unit("s")] = 0.0
    """How long it takes from zero to full, and back."""

    @model_validator(mode="after")
    def _can_move(self) -> Self:
        if not (self.positive or self.negative):
            raise ValueError("nothing moves it. Give it positive or negative controls.")
        if both := set(self.positive) & set(self.negative):
            raise ValueError(f'"{min(both)}" is both positive and negative. Keep one.')
        return self


class ConsoleSettings(Settings):
    """Signals from the keyboard and gamepad of `cosim run --view`."""

    outputs: Annotated[dict[str, LeverSettings], Field(min_length=1)]
    """The signals, by name."""
    dead_zone: Annotated[float, Field(ge=0, lt=1)] = 0.12
    """The share of a stick's travel, about its middle, that counts as none."""
    silence: Annotated[float, Field(gt=0), Unit("s")] = 0.25
    """The wall time without word from the page after which all outputs are zero."""


class Console(Solver):
    Settings = ConsoleSettings
    settings: ConsoleSettings
    sampled = True
    _socket: "zmq.Socket[bytes] | None" = None

    def declare(self, ports: Ports) -> None:
        levers = self.settings.outputs
        for name, lever in levers.items():
            try:
                si_unit(lever.unit)
                if name == "active":
                    raise InputError("the console has a port of that name already. Rename it.")
            except InputError as error:
                raise InputError(error.text, f"outputs.{name}") from None
            sides = ((lever.positive, lever.scale), (lever.negative, -lever.scale))
            told = (f"{', '.join(c)} = {format_quantity(v, lever.unit)}" for c, v in sides if c)
            self.event("control", f"{name}: {'; '.join(told)}", level="note", subject=name)
        self._outputs = [ports.output(name, lever.unit) for name, lever in levers.items()]
        self._active = ports.output("active")
        self._used = {c for lever in levers.values() for c in (*lever.positive, *lever.negative)}
        self._deflections = [0.0] * len(levers)
        self._held: Held | None = None
        """None while nobody has the controls, or they have not been at rest since a break."""
        self._heard = 0.0

    def initialise(self) -> None:
        if not (endpoint := os.environ.get("COSIM_CONSOLE")):
            self.warn("no_viewer", "Nobody can work this console: give `cosim run` --view.")
            return
        if self.context.realtime is None:
            self.warn("unpaced", "The run will not wait for a person. Set run.realtime = 1.")
        self._socket = zmq.Context.instance().socket(zmq.SUB)
        self._socket.subscribe(b"")
        self._socket.connect(endpoint)

    def step(self, time: float, window: float) -> None:
        held = self._listen(time)
        self._active.value = held is not None
        for number, lever in enumerate(self.settings.outputs.values()):
            deflection = 0.0
            if held is not None:
                wanted = self._most(held, lever.positive) - self._most(held, lever.negative)
                before, most = self._deflections[number], window / (lever.ramp or window / 2)
                deflection = max(before - most, min(before + most, wanted))
            self._deflections[number] = deflection
            self._outputs[number].value = lever.scale * deflection + 0.0

    def save(self) -> Mapping[str, ArrayLike]:
        return {}

    def restore(self, state: Mapping[str, NDArray[Any]], version: int) -> None:
        """Nothing moves until a person has taken the controls again."""
        self._held = None

    def close(self) -> None:
        if self._socket:
            self._socket.close(0)

    def _listen(self, time: float) -> Held | None:
        """What is held now, and what was tapped since the last step."""
        tapped: Held = {}
        now = clock.monotonic()
        has_news = bool(self._socket and self._socket.poll(0))
        if self._held is not None and not has_news and now > self._heard + self.settings.silence:
            self._held = None
            text = "The viewer fell silent, so the console's outputs are zero."
            self.event("console_silent", text, level="warning", time=time)
        while self._socket and self._socket.poll(0):
            self._heard, held = now, json.loads(self._socket.recv())
            if held is None:
                if self._held is not None:
                    self.event("controls_released", time=time)
                self._held, tapped = None, {}
            elif self._held is not None:
                tapped |= {name: held[name] for name in held.keys() - self._held.keys()}
                self._held = held
            elif not self._most(held, self._used):  # so that nothing starts by itself
                self._held = held
                self.event("controls_taken", time=time)
        return None if self._held is None else tapped | self._held

    def _most(self, held: Held, controls: "Controls | set[str]") -> float:
        dead_zone = self.settings.dead_zone
        most = max([held.get(name, 0.0) for name in controls], default=0.0)
        return max(0.0, (min(most, 1.0) - dead_zone) / (1 - dead_zone))
