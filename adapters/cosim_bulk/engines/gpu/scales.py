"""The unit of position and the skins, which follow from the grains' sizes."""

import math
from dataclasses import astuple, dataclass
from typing import Self

import numpy as np

from cosim_bulk.contact_models.base import NORMAL_LAWS
from cosim_bulk.contact_models.model import contact_model
from cosim_bulk.engines.base import EngineError
from cosim_bulk.engines.dem import properties
from cosim_bulk.engines.gpu.device import Device, table_of
from cosim_bulk.engines.gpu.records import COHESION_LAWS, ROLLING_LAWS, Pair, Physics
from cosim_bulk.scene import Floats, Particles, Scene

_LEAST_SKIN, _GREATEST_SKIN = 0.25, 1.0  # in median radii
_WRAP_RADII = 16  # places wrap round after no less than this many of the largest radius
_NARROWEST_PERIOD = 4.2  # largest radii: any less, and a grain could touch two images of another


@dataclass(frozen=True)
class Sizes:
    """Of the grains when the last were added. They are 0 before there are any."""

    largest: float = 0.0
    median: float = 0.0
    lightest: float = 0.0

    @classmethod
    def of(cls, scene: Scene, grains: Particles) -> Self:
        radius = grains.radius
        return cls(float(radius.max()), float(np.median(radius)), float(scene.mass(grains).min()))

    def to_array(self) -> Floats:
        return np.array(astuple(self))


class Scales:
    """It keeps the kernels' `physics` up to date."""

    def __init__(self, device: Device, scene: Scene) -> None:
        if scene.has_clumps or scene.cohesion not in COHESION_LAWS:
            raise EngineError("The GPU engine has only spheres and the built-in contact laws.")
        if scene.rolling not in ROLLING_LAWS:
            raise EngineError("The GPU engine has only the built-in rolling laws.")
        self._scene, self.periodic = scene, np.array(scene.periodic)
        self._span = np.where(self.periodic, np.subtract(scene.upper, scene.lower), np.inf)
        if not ((self._span > 0) & (np.isfinite(self._span) == self.periodic)).all():
            raise EngineError("A periodic axis needs a finite domain. Give both of its bounds.")
        table = properties.property_table(scene, contact_model(scene.cohesion, scene.rolling))
        self.pairs = table_of(Pair, len(table), table)
        gravity = np.array(scene.gravity, float)
        self.down: Floats = gravity / (np.linalg.norm(gravity) or 1.0)

        self.physics = physics = Physics()
        physics.pairs = device.array(self.pairs, Pair)
        strengths = np.array([solid.crushing_strength for solid in scene.materials], np.float32)
        physics.strengths, physics.material_count = device.array(strengths, float), len(strengths)
        physics.cohesion = COHESION_LAWS.index(scene.cohesion)
        physics.rolling = ROLLING_LAWS.index(scene.rolling)
        physics.gravity, physics.down = gravity, self.down
        physics.coarse_graining = scene.coarse_factor
        physics.lower, physics.upper = np.array(scene.lower, float), np.array(scene.upper, float)
        self.step = 0.0
        self.fit(Sizes())

    def fit(self, sizes: Sizes) -> None:
        unit, period = np.full(3, 2.0**-32), np.zeros(3, np.int64)
        least, greatest, pull_range = 1.0, 1.0, 0.0
        if largest := sizes.largest:
            narrowest = self._span.min()
            if narrowest < _NARROWEST_PERIOD * largest:
                raise EngineError(
                    f"The domain is {narrowest:.4g} m wide along a periodic axis. Particles of "
                    f"radius {largest:.4g} m need at least {_NARROWEST_PERIOD * largest:.4g} m."
                )
            greatest = min(_GREATEST_SKIN * sizes.median, 0.99 * (narrowest / 4 - largest))
            least = min(_LEAST_SKIN * sizes.median, greatest)
            law = NORMAL_LAWS[self._scene.cohesion]
            pull_range = law.reach(self.pairs[self.pairs["normal_stiffness"] > 0], largest)
            if pull_range > least:
                raise EngineError(
                    f"Adhesion would hold particles across a gap of {pull_range:.3g} m, too wide "
                    f"for a radius of {sizes.median:.3g} m. Lower the surface energy or raise the "
                    "modulus."
                )
            wrap = 2.0 ** math.ceil(math.log2(_WRAP_RADII * largest))
            span = np.where(self.periodic, self._span, wrap)
            wraps = np.maximum(span // wrap, 1)
            unit, period = span / wraps / 2**32, (wraps * self.periodic * 2**32).astype(np.int64)
        self.sizes, self.unit, self.period = sizes, unit, period
        physics = self.physics
        physics.unit, physics.short_unit, physics.period = unit, unit, period
        physics.least_skin, physics.greatest_skin, physics.pull_range = least, greatest, pull_range
        self.set_step(self.step)

    def set_step(self, step: float) -> None:
        self.step = self.physics.step = self.physics.short_step = step
        self.physics.drift = step / self.unit
