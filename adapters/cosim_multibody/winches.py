"""A winch that is driven by speed, and the torque that this takes."""

import math

from cosim_multibody.settings import WinchSettings


class Winch:
    """Speeds and lengths are the rope's, and positive pays out. Torques are at the drum, and
    positive hauls in.
    """

    def __init__(self, name: str, settings: WinchSettings) -> None:
        self.name = name
        self.settings = settings
        self.paid_out = 0.0
        self.speed = 0.0
        self.acceleration = 0.0

    def command(self, speed: float, window: float) -> None:
        """Reach `speed` at the window's end, at a steady rate."""
        limit = self.settings.max_acceleration or math.inf
        self.acceleration = max(-limit, min(limit, (speed - self.speed) / window))

    def advance(self, step: float) -> None:
        self.paid_out += (self.speed + self.acceleration * step / 2) * step
        self.speed += self.acceleration * step

    def load_torque(self, pull: float) -> float:
        return pull * self.settings.drum_radius

    def torque(self, pull: float) -> float:
        """What the drive supplies: it holds the ropes and speeds up the drum."""
        inertial = self.settings.inertia * self.acceleration / self.settings.drum_radius
        return self.load_torque(pull) - inertial
