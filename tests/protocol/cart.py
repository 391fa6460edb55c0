"""The solver of schemas/golden/README.md."""

from typing import Annotated

import numpy as np

import cosim
from cosim.geometry import FORCE, POSITION, VELOCITY, Shape


class Cart(cosim.Solver):
    state_version = 2

    class Settings(cosim.Settings):
        mass: Annotated[float, cosim.Unit("kg")]
        start: Annotated[list[float], cosim.Unit("m")] = [0, 0, 1]
        label: str = "cart"
        laps: int = -1
        loud: bool = False
        route: cosim.File | None = None
        cargo: dict[str, Annotated[float, cosim.Unit("kg")]] = {}

    class CouplingSettings(cosim.Settings):
        drag: Annotated[float, cosim.Unit("N*s/m")] = 0.25

    def declare(self, ports):
        self.mass = self.settings.mass + sum(self.settings.cargo.values())
        for name in self.settings.cargo:
            self.note(name)
        if self.mass > 1000:
            raise cosim.InputError("the track bears 1000 kg. Use less.", "mass")
        if self.settings.route:
            self.note(self.settings.route.data.decode())
        sail = Shape("mesh", vertices=[[0, 0, 0], [1, 0, 0], [0, 2, 0]], triangles=[[0, 1, 2]])
        self.push = ports.input("push", "N", (3,), default=0)
        self.gain = ports.input("gain")
        self.laps_output = ports.output("laps")
        self.survey = ports.output("survey", "m", (2,), mean=True)
        self.cart = ports.body("cart", [Shape("box", (2, 1, 0.5)), sail], (0, 0, -0.25))
        ports.shape("floor", [Shape("plane", position=(0, 0, -1))])
        self.trail_field = ports.field("trail", "m", 3, kind="polyline")
        self.orders = ports.message_input("orders")
        self.echo = ports.message_output("echo")
        self.laps, self.trail = 0, np.empty(0)

    def check(self):
        for body in self.coupled:
            self.survey.value[0] += body.origin_in_marker[2]
            for shape in body.shapes:
                self.survey.value += (shape.size[0], shape.vertices[shape.triangles[:, 2], 1].sum())

    def initialise(self):
        self.progress("lining up", 0.5)
        self.cart.marker.value[POSITION] = self.settings.start

    def step(self, time, window):
        marker = self.cart.marker.value
        force = self.gain.value * self.push.value + self.cart.load.value[FORCE]
        acceleration = force / self.mass + self.context.gravity
        marker[POSITION] += marker[VELOCITY] * window + acceleration * window**2 / 2
        marker[VELOCITY] += acceleration * window
        for body in self.coupled:
            body.wrench.value[FORCE] = -body.settings.drag * body.marker.value[VELOCITY]
        for _, data in self.orders.received:
            self.echo.send(time + window, data)
        self.trail = np.append(self.trail, marker[POSITION])
        self.laps_output.value = self.laps = self.laps + 1
        if self.laps == self.settings.laps:
            self.finish()
            if self.settings.loud:
                text, label = "The cart stops here.", self.settings.label
                self.event("last_lap", text, level="warning", subject=label, time=time + window / 2)

    def frame(self):
        self.trail_field.value = self.trail.reshape(-1, 3)

    def save(self):
        return {"laps": [self.laps], "trail": self.trail}

    def restore(self, state, version):
        self.laps, self.trail = int(state["laps"][0]), state["trail"]
