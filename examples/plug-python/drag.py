from typing import Annotated

import numpy as np

import cosim
from cosim.geometry import FORCE, VELOCITY


class Drag(cosim.Solver):
    """Quadratic air drag on each coupled body."""

    class Settings(cosim.Settings):
        density: Annotated[float, cosim.Unit("kg/m^3")] = 1.2

    class CouplingSettings(cosim.Settings):
        drag_area: Annotated[float, cosim.Unit("m^2")]

    def declare(self, ports):
        self.wind = ports.input("wind", "m/s", shape=(3,), default=0)

    def step(self, time, window):
        for body in self.coupled:
            air = self.wind.value - body.marker.value[VELOCITY]
            factor = self.settings.density * body.settings.drag_area / 2
            body.wrench.value[FORCE] = factor * np.linalg.norm(air) * air
