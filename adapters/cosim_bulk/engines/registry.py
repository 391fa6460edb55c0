"""What an engine declares. `class Mine(DemEngine, name="mine")` adds a choice of `engine`."""

import math
from collections.abc import Mapping
from typing import Any, ClassVar

from numpy.typing import NDArray

from cosim import Context, InputError, Solver
from cosim.plugins import Registry
from cosim_bulk.engines.base import Engine, SettlingEngine
from cosim_bulk.scene import Floats, Scene
from cosim_bulk.settings.bulk import BulkSettings


class BulkEngine:
    rank: ClassVar[int] = 100

    def __init_subclass__(cls, name: str = "") -> None:
        if name:
            ENGINES.add(name, cls)

    def __init__(self, settings: BulkSettings) -> None:
        self.settings = settings


class DemEngine(BulkEngine):
    """It moves particles. The solver does the rest: beds, sources, probes and fields."""

    can_save: ClassVar[bool] = False
    can_sleep: ClassVar[bool] = False
    steps_a_second: ClassVar[float] = 1e6
    """Particle steps on one core, as benchmarks/dem_throughput.py finds them, rounded down."""
    settles_from: ClassVar[float] = math.inf
    """A bed of so many grains settles on this engine, and a smaller one on the built-in engine."""

    @property
    def cores(self) -> int:
        return 1

    def review(self, scene: Scene) -> list[str]:
        """Refuse what it cannot do, without starting it. Returns notes."""
        return []

    def prepare(self, scene: Scene) -> None:
        """Begin what can be done while the run is set up. The scene has no particles yet."""

    def start(self, scene: Scene, markers: Floats) -> Engine:
        raise NotImplementedError

    @staticmethod
    def start_settling(scene: Scene, markers: Floats) -> SettlingEngine:
        raise NotImplementedError


class ReducedModel(BulkEngine):
    """It has no particles, and so is a solver of its own on the same settings."""

    def solver(self, context: Context) -> Solver:
        raise NotImplementedError


ENGINES: Registry[BulkEngine] = Registry("cosim_bulk.engines", ".declaration")


def put_back(own: Mapping[str, Floats], saved: Mapping[str, NDArray[Any]]) -> None:
    """Fill a solver's own arrays from its saved state."""
    for name, array in own.items():
        if name not in saved or saved[name].shape != array.shape:
            raise InputError("its saved state belongs to other settings. Start a new run.")
        array[...] = saved[name]
