"""The `scissors_grab` table.

It describes one half. A shell's frame has its origin on the hinge, which runs along y, and is
upright when the grab is closed; the bucket of `shell_a` lies at +x. `shell_b` is its mirror image.
"""

from typing import Annotated, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, model_validator

from cosim import Settings, Unit
from cosim.geometry import ShapeSettings
from cosim_multibody.settings import BearingSettings, ElasticSettings, Point, WinchSettings

SidePoint = Annotated[tuple[float, float], Unit("m")]
"""x and z."""
Mass = Annotated[PositiveFloat, Unit("kg")]
Length = Annotated[PositiveFloat, Unit("m")]
Moments = Annotated[tuple[PositiveFloat, PositiveFloat, PositiveFloat], Unit("kg*m^2")]


class ShellSettings(Settings):
    """One scissor half: bucket and lever."""

    mass: Mass
    """Of one half."""
    center_of_mass: SidePoint
    """Its x and z."""
    inertia: Moments
    """About x, y and z through the centre of mass."""
    width: Length
    """Along the hinge."""
    outline: Annotated[list[SidePoint], Field(min_length=1)]
    """The x and z of the bucket's skin, from the lip outwards. With a `shape`, the lip will do."""
    cheek_corner: SidePoint | None = None
    """The top inner corner of the side plates. Left out: above the lip, level with the outline's
    end."""
    shape: ShapeSettings | None = None
    """A CAD mesh of `shell_a`, in its frame, in place of the outline's skin."""
    shape_b: ShapeSettings | None = None
    """A CAD mesh of `shell_b`, in its frame. Left out: `shell_a` turned half round about z."""

    @model_validator(mode="after")
    def _has_skin(self) -> Self:
        if self.shape is None and len(self.outline) < 2:
            raise ValueError("give an outline of two or more points, or a shape.")
        return self


class SuspensionSettings(Settings):
    """The head that the hoisting ropes hold. Its frame's origin is its centre of mass."""

    mass: Mass
    """Its mass."""
    inertia: Moments
    """About x, y and z."""


class HingeSettings(BearingSettings):
    """The main hinge. Its stops are at closed and at `max_opening`."""

    max_opening: Annotated[float, Field(gt=0, le=3.1416), Unit("rad")]
    """The angle between the shells when fully open."""
    stop_stiffness: Annotated[PositiveFloat, Unit("N*m/rad")]
    """Of both stops."""
    stop_damping: Annotated[NonNegativeFloat, Unit("N*m*s/rad")] = 0.0
    """Of both stops."""
    damping: Annotated[NonNegativeFloat, Unit("N*m*s/rad")] = 0.0
    """Viscous friction."""
    friction: Annotated[NonNegativeFloat, Unit("N*m")] = 0.0
    """Dry friction that does not depend on the load."""


class ClosingRopeSettings(ElasticSettings, BearingSettings):
    """The closing rope that meets `shell_a` first. The other is its mirror image."""

    crane_x: Annotated[float, Unit("m")]
    """Where it leaves the crane, measured from the grab's centre line."""
    reeving: Annotated[list[SidePoint], Field(min_length=1)]
    """The x and z of its sheaves and, last, of its anchor: on `shell_a`, `shell_b`, `shell_a` and
    so on by turns, each in that shell's frame."""
    sheave_radius: Annotated[NonNegativeFloat, Unit("m")] = 0.0
    """To the middle of the rope."""

    @model_validator(mode="after")
    def _bearing_fits(self) -> Self:
        if self.bearing_friction and self.sheave_radius < self.bearing_radius:
            raise ValueError("bearing friction needs a sheave_radius that exceeds bearing_radius.")
        return self


class HoistingRopeSettings(ElasticSettings):
    """The two hoisting ropes, which hang plumb, side by side along y."""

    spacing: Annotated[NonNegativeFloat, Unit("m")]
    """Between the two."""
    attachment_height: Annotated[float, Unit("m")]
    """Above the suspension's centre of mass."""


class ChainSettings(ElasticSettings):
    """The chain on the +y side of `shell_a`. The other three are its mirror images."""

    length: Length
    """Unstretched."""
    on_suspension: Point
    """Its upper end, in the suspension's frame."""
    on_shell: Point
    """Its lower end, in the shell's frame."""


class GrabSettings(Settings):
    """A four-rope scissors grab that starts at rest, in equilibrium."""

    hinge_position: Point
    """Where the middle of the hinge starts."""
    opening: Annotated[NonNegativeFloat, Unit("rad")]
    """The angle between the shells at the start."""
    crane_height: Annotated[float, Unit("m")]
    """The z at which the four ropes leave the crane."""
    scale: PositiveFloat = 1.0
    """Makes a similar grab of another size: its lengths are multiplied by this, and its masses and
    the ropes' stiffnesses by the cube. The crane's height and the winches stay as they are."""
    shell: ShellSettings
    suspension: SuspensionSettings
    hinge: HingeSettings
    closing_rope: ClosingRopeSettings
    hoisting_rope: HoistingRopeSettings
    chain: ChainSettings
    closing_winch: WinchSettings
    hoisting_winch: WinchSettings

    @model_validator(mode="after")
    def _opens_so_far(self) -> Self:
        if self.opening > self.hinge.max_opening:
            raise ValueError("opening exceeds hinge.max_opening. Start it less far open.")
        return self
