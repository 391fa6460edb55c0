"""Small solvers with known answers, and faulty ones, for tests of the middleware."""

import ctypes
import os
import signal
import time as clock
from pathlib import Path
from typing import Annotated, Literal

import numpy as np

import cosim
from cosim.geometry import make_marker, marker_after


class Stateless(cosim.Solver):
    def save(self):
        return {}

    def restore(self, state, version):
        pass


class Mass(cosim.Solver):
    """A point mass, integrated exactly under each window's mean force."""

    class Settings(cosim.Settings):
        mass: Annotated[float, cosim.Unit("kg")] = 1.0
        position: Annotated[tuple[float, float, float], cosim.Unit("m")] = (0, 0, 0)
        velocity: Annotated[tuple[float, float, float], cosim.Unit("m/s")] = (0, 0, 0)

    def declare(self, ports):
        self.body = ports.body("ball", [cosim.geometry.Shape("sphere", (0.1, 0.1, 0.1))])
        self.body.marker.value = make_marker(
            self.settings.position, velocity=self.settings.velocity
        )

    def step(self, time, window):
        marker = self.body.marker.value
        acceleration = self.body.load.value[:3] / self.settings.mass + self.context.gravity
        marker[:3] += window * marker[7:10] + acceleration * window**2 / 2
        marker[7:10] += window * acceleration

    def save(self):
        return {"marker": self.body.marker.value}

    def restore(self, state, version):
        self.body.marker.value = state["marker"]


class Spring(Stateless):
    """Pulls each body to x = 0; with `hertz`, it is a wall that fills x < 0."""

    class Settings(cosim.Settings):
        stiffness: float = 1.0
        damping: Annotated[float, cosim.Unit("N*s/m")] = 0.0
        hertz: bool = False

    def declare(self, ports):
        pass

    def step(self, time, window):
        for body in self.coupled:
            marker = body.marker.value
            x = np.array([marker_after(marker, window * (n + 0.5) / 20)[0] for n in range(20)])
            stretch = np.maximum(-x, 0) ** 1.5 if self.settings.hertz else -x
            force = self.settings.stiffness * stretch.mean() - self.settings.damping * marker[7]
            body.wrench.value[0] = force


class Clock(cosim.Solver):
    """Publishes the time, counts its steps, and can emit messages, events and a field."""

    class Settings(cosim.Settings):
        unit: str = "s"
        events: dict[str, Annotated[float, cosim.Unit("s")]] = {}
        finish_at: float | None = None
        points: int = 0
        table: cosim.File | None = None

    def declare(self, ports):
        self.time = ports.output("time", self.settings.unit)
        self.wave = ports.output("wave", "N")
        self.vector = ports.output("vector", "m", (3,))
        self.steps = ports.output("steps")
        self.ticks = ports.message_output("ticks")
        self.cloud = ports.field("cloud", "m", 3, kind="points")
        self.count = 0
        if self.settings.table:
            self.note(f"{self.settings.table.name} holds {self.settings.table.data!r}")

    def initialise(self):
        self.wave.value = 5.0

    def step(self, time, window):
        end = time + window
        self.count += 1
        self.time.value, self.steps.value, self.vector.value = end, self.count, (end, 2 * end, 3)
        self.wave.value = 5 + 3 * np.sin(2 * np.pi * 4.3 * end)
        self.ticks.send(end, b"%d" % self.count)
        for code, when in self.settings.events.items():
            if time + 1e-9 < when <= end + 1e-9:
                self.event(code)
        if self.settings.finish_at and end > self.settings.finish_at - 1e-9:
            self.finish()

    def frame(self):
        self.cloud.value = np.full((self.settings.points or self.count, 3), float(self.count))

    def save(self):
        return {"count": self.count}

    def restore(self, state, version):
        self.count = int(state["count"])


class Echo(Stateless):
    """Publishes its input times `gain`, and passes messages on."""

    class Settings(cosim.Settings):
        unit: str = "s"
        shape: list[int] = []
        gain: float = 1.0
        default: float | None = None

    def declare(self, ports):
        unit, shape = self.settings.unit, self.settings.shape
        self.heard = ports.input("heard", unit, shape, self.settings.default)
        self.said = ports.output("said", unit, shape)
        self.inbox, self.outbox = ports.message_input("inbox"), ports.message_output("outbox")

    def step(self, time, window):
        self.said.value = self.settings.gain * self.heard.value
        for stamp, data in self.inbox.received:
            self.outbox.send(stamp, data)


class Lag(cosim.Solver):
    """d(level)/dt = rate, from level = 1."""

    def declare(self, ports):
        self.rate, self.level = ports.input("rate"), ports.output("level")
        self.level.value = 1.0

    def step(self, time, window):
        self.level.value += window * self.rate.value

    def save(self):
        return {"level": self.level.value}

    def restore(self, state, version):
        self.level.value = state["level"]


class Faulty(cosim.Solver):
    """Goes wrong at the time `at`. It leaves its process id in `folder`, and when it closed."""

    class Settings(cosim.Settings):
        fault: Literal[
            "none", "raise", "exit", "segfault", "kill", "nan", "hang", "deadlock", "slow", "linger"
        ] = "none"
        gate: str = ""
        """A file. Half way through the window at `at`, it waits until that is there."""
        at: float = 0.005
        folder: str = ""
        pause: float = 0.0

    def declare(self, ports):
        self.value = ports.output("value", "m", (2,))

    def initialise(self):
        self.mark("pid", os.getpid())

    def step(self, time, window):
        clock.sleep(self.settings.pause)
        self.value.value[0] = time + window
        if time < self.settings.at - 1e-9:
            return
        if self.settings.gate and not Path(self.settings.gate).exists():
            print("at the gate")
            self.progress("waiting", 0.5)
            while not Path(self.settings.gate).exists():
                clock.sleep(0.02)
        if self.settings.fault in ("none", "linger"):
            return
        print("my last words")
        self.mark("fault", clock.time())
        match self.settings.fault:
            case "raise":
                raise ZeroDivisionError("a slip of mine")
            case "exit":
                os._exit(3)
            case "segfault":
                ctypes.string_at(0)
            case "kill":
                os.kill(os.getpid(), signal.SIGKILL)
            case "nan":
                self.value.value[1] = np.nan
            case "hang":
                clock.sleep(600)
            case "deadlock":  # in native code, holding the GIL, deaf to SIGTERM
                signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGTERM})
                ctypes.PyDLL(None).sleep(600)
            case "slow":
                for n in range(10):
                    self.progress("thinking", n / 10)
                    clock.sleep(0.4)
                self.finish()

    def close(self):
        self.mark("closed", clock.time())
        if self.settings.fault == "linger":
            clock.sleep(600)

    def mark(self, what, value):
        if self.settings.folder:
            draft = Path(self.settings.folder, f"{self.context.name}.draft")
            draft.write_text(str(value))
            draft.replace(draft.with_suffix(f".{what}"))


class Resumable(Faulty, Stateless):
    pass


class Gauge(Stateless):
    """Publishes the mean of 1 + t over each window, and the time only when it concludes."""

    def declare(self, ports):
        self.ramp, self.costly = ports.output("ramp", mean=True), ports.output("costly", "s")

    def step(self, time, window):
        self.ramp.value, self.end = 1 + time + window / 2, time + window

    def conclude(self):
        self.costly.value = self.end


class Careless(cosim.Solver):
    """Forgets `.value`."""

    class Settings(cosim.Settings):
        replaces: str

    def declare(self, ports):
        self.force = ports.output("force", "N")
        self.cloud = ports.field("cloud", "m")

    def step(self, time, window):
        setattr(self, self.settings.replaces, 3.0)


class Impatient(Mass):
    class Settings(Mass.Settings):
        timeout: float = 1.0


class Alarm(Stateless):
    """Raises its signal, and asks for a halt, from its third window on."""

    def declare(self, ports):
        self.level, self.halt = ports.output("level"), ports.halt()

    def step(self, time, window):
        self.level.value = self.halt.asked = time > 1.5 * window


class Brake(Stateless):
    """Loads its bodies with 1 N while it hears an alarm, by its input or by the halt."""

    class Settings(cosim.Settings):
        heeds_halt: bool = False

    def declare(self, ports):
        self.alarm = ports.input("alarm", default=0)
        self.halt = self.settings.heeds_halt and ports.halt()

    def check(self):
        self.note(f"checking is {self.context.checking}")

    def step(self, time, window):
        for body in self.coupled:
            body.wrench.value[0] = self.alarm.value or (self.halt and self.halt.holds)
