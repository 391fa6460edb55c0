"""The `arms` table. A module starts where the one before it ends, and runs along z."""

import math
from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, model_validator

from cosim import Settings, Unit
from cosim_multibody.settings import Point, Vector

Length = Annotated[PositiveFloat, Unit("m")]
Angle = Annotated[float, Unit("rad")]
Angles = Annotated[Vector, Unit("rad")]


class _Module(Settings):
    length: Length
    """From its flange to the next module's."""
    diameter: Length
    """Across it."""
    mass: Annotated[PositiveFloat, Unit("kg")] | None = None
    """Spread evenly through its shapes. Left out: they have the arm's density."""
    twist: Angle = 0.0
    """How far it is turned about z on the module before it."""


class LinkSettings(_Module):
    """A rigid piece."""

    type: Literal["link"]
    section: Literal["round", "square"] = "round"
    wall: Length | None = None
    """Makes a round one a tube."""
    end_diameter: Length | None = None
    """Makes a round one a cone."""
    bend: Angle = 0.0
    """How far the chain turns about y at its end."""

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        if (self.section == "square") + bool(self.wall) + bool(self.end_diameter) > 1:
            raise ValueError("give one of a square section, a wall and an end_diameter.")
        if self.wall and 2 * self.wall >= self.diameter:
            raise ValueError("wall must be less than half of diameter. For a rod, leave it out.")
        return self


class _Turning(_Module):
    max_effort: Annotated[PositiveFloat, Unit("N*m")] | None = None
    """The most torque that its drive gives."""
    max_velocity: Annotated[PositiveFloat, Unit("rad/s")] | None = None
    """The fastest that its servo turns it."""
    damping: Annotated[NonNegativeFloat, Unit("N*m*s/rad")] = 0.0
    """Viscous friction."""


class RevoluteSettings(_Turning):
    """A joint that turns about z."""

    type: Literal["revolute"]
    lower: Angle = -math.pi
    upper: Angle = math.pi
    position: Angle = 0.0
    """At the start."""


class ElbowSettings(_Turning):
    """A joint that bends about y, halfway along it."""

    type: Literal["elbow"]
    lower: Angle = -math.radians(120)
    upper: Angle = math.radians(120)
    position: Angle = 0.0
    """At the start."""


class WristSettings(_Turning):
    """Three joints, about z, y and z, whose axes meet halfway along it."""

    type: Literal["wrist"]
    lower: Angles = (-math.pi, -math.radians(110), -math.pi)
    upper: Angles = (math.pi, math.radians(110), math.pi)
    position: Angles = (0.0, 0.0, 0.0)
    """At the start."""


class PrismaticSettings(_Module):
    """A rod that slides out of a sleeve, along z. `length` is that when it is in."""

    type: Literal["prismatic"]
    travel: Length
    position: Annotated[NonNegativeFloat, Unit("m")] = 0.0
    """At the start."""
    max_effort: Annotated[PositiveFloat, Unit("N")] | None = None
    """The most force that its drive gives."""
    max_velocity: Annotated[PositiveFloat, Unit("m/s")] | None = None
    """The fastest that its servo moves it."""
    damping: Annotated[NonNegativeFloat, Unit("N*s/m")] = 0.0
    """Viscous friction."""

    @model_validator(mode="after")
    def _stays_in_its_sleeve(self) -> Self:
        if self.travel >= self.length:
            raise ValueError("travel must be less than length, or the rod would leave its sleeve.")
        return self


class HandSettings(_Module):
    """Two fingers that close along y."""

    type: Literal["gripper"] = "gripper"
    length: Length = 0.1
    """From its flange to the point that it grips, halfway along the fingers."""
    diameter: Length = 0.05
    """The thickness of its palm."""
    finger_length: Length = 0.06
    opening: Length = 0.07
    """Between the open fingers."""
    grip: Annotated[NonNegativeFloat, Unit("m")] = 0.0
    """Between the closed fingers: the width of the part."""
    force: Annotated[PositiveFloat, Unit("N")] = 50.0
    """The most with which a finger presses."""
    takes: list[str] = []
    """The free bodies that it can hold. In a name, * stands for any text."""

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if self.finger_length >= 2 * self.length:
            raise ValueError("length must exceed half of finger_length, to leave room for a palm.")
        if self.grip >= self.opening:
            raise ValueError("grip must be less than opening.")
        return self


class _Arm(Settings):
    position: Point = (0.0, 0.0, 0.0)
    """Of its foot."""
    rpy: Angles = (0.0, 0.0, 0.0)
    """How its foot is turned, as in URDF: about the fixed x, then y, then z axis."""
    servo: Literal["none", "position", "velocity"] = "position"
    """The command that its joints follow; with "none", an effort."""
    collide: bool = True
    """Whether it touches this solver's other bodies."""


class ModularSettings(_Arm):
    """An arm that is assembled from modules."""

    type: Literal["modular"]
    modules: Annotated[
        dict[
            str,
            Annotated[
                LinkSettings
                | RevoluteSettings
                | ElbowSettings
                | WristSettings
                | PrismaticSettings
                | HandSettings,
                Field(discriminator="type"),
            ],
        ],
        Field(min_length=1),
    ]
    """By name, from the foot to the tip."""
    density: Annotated[PositiveFloat, Unit("kg/m^3")] = 2700.0
    """Of the modules that give no mass."""
    tolerance: Length | None = None
    """How far the meshes of tubes and cones may lie from the true surface."""


class PumaSettings(_Arm):
    """A PUMA 560 on its pedestal."""

    type: Literal["puma_560"]
    angles: Annotated[list[float], Field(min_length=6, max_length=6), Unit("rad")] | None = None
    """Of the six joints at the start. Left out: upright."""
    gripper: HandSettings | None = None
    """On its flange."""


ArmSettings = Annotated[ModularSettings | PumaSettings, Field(discriminator="type")]
