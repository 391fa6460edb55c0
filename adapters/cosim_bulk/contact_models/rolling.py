"""Rolling resistance as an elastic-plastic spring: LIGGGHTS's `epsd2`, and its `epsd`, which is
model C of Ai et al. (2011).
"""

from typing import Annotated, Any

from pydantic import Field

from cosim import Settings
from cosim_bulk.contact_models.base import TINY, Kinematics, NormalForce, RollingLaw
from cosim_bulk.jit.compiling import inline
from cosim_bulk.jit.lanes import Lanes, Mask, Vec, dot, gang_splat, sqrt, where


@inline
def capped(spring: Vec, stiffness: Lanes, limit: Lanes) -> tuple[Vec, Mask]:
    """A spring after it has slipped back to its limit, and whether it had to."""
    trial = stiffness * sqrt(dot(spring, spring))
    slipping = trial >= limit
    return spring * where(slipping, limit / (trial + TINY), 1.0), slipping


class Spring(RollingLaw, name="spring"):
    rank, scaling = 0, {}

    @staticmethod
    def torque(
        pair: Any, contact: Kinematics, normal: NormalForce, history: Vec, step: float
    ) -> tuple[Vec, Vec]:
        rolling = contact.spin - dot(contact.spin, contact.normal) * contact.normal
        stiffness = pair.shear_stiffness * normal.contact_radius * contact.radius * contact.radius
        limit = pair.rolling_friction * contact.radius * normal.pressing
        spring, _ = capped(history + stiffness * step * rolling, gang_splat(1.0), limit)
        return -spring, spring


class Dashpot(Settings):
    rolling_damping: Annotated[float, Field(ge=0, le=2)] | None = None
    """The share of critical damping in `spring_dashpot` rolling. Default: 0.3."""


class SpringDashpot(RollingLaw, name="spring_dashpot"):
    Parameters, rank, scaling, needs_inertia = Dashpot, 1, {}, True

    @staticmethod
    def torque(
        pair: Any, contact: Kinematics, normal: NormalForce, history: Vec, step: float
    ) -> tuple[Vec, Vec]:
        rolling = contact.spin - dot(contact.spin, contact.normal) * contact.normal
        arm = pair.rolling_friction * contact.radius
        stiffness = 2.25 * pair.normal_stiffness * normal.contact_radius * arm * arm
        spring = history + stiffness * step * rolling
        spring, yielding = capped(spring, gang_splat(1.0), arm * normal.pressing)
        critical = 2.0 * sqrt(stiffness / contact.inverse_rolling_inertia)
        return -spring - where(yielding, 0.0, pair.rolling_damping * critical) * rolling, spring


class Locked(Spring, name="locked"):
    """The engines keep the grains from turning."""

    rank = 2
