"""Bringing a poured bed to the state that its own weight and a surcharge leave it in."""

import math
from collections.abc import Callable

from cosim_bulk.engines.base import Engine, SettlingEngine
from cosim_bulk.packing.lid import Lid
from cosim_bulk.scene import Floats

_STEPS_PER_LOOK, _MOST_LOOKS = 50, 400
_CREEP = 0.01  # the pressure that may still be missing


def quench(
    engine: SettlingEngine, step: float, markers: Floats, mass: float, acceleration: float
) -> None:
    """Stop the grains whenever their kinetic energy peaks, until they start again at less than
    that acceleration."""
    energy, looks = 0.0, 0
    engine.halt()
    for _ in range(_MOST_LOOKS):
        engine.advance(step, _STEPS_PER_LOOK, markers)
        before, energy, looks = energy, engine.statistics().kinetic_energy, looks + 1
        if energy <= before:
            engine.halt()
            if math.sqrt(2 * before / mass) < acceleration * looks * _STEPS_PER_LOOK * step:
                return
            energy, looks = 0.0, 0
    engine.halt()


def press(engine: Engine, lid: Lid, step: float, pressure: float, tell: Callable[[], None]) -> None:
    """Until the bed bears the pressure. The lid is then lifted clear."""
    for goal in (pressure, -pressure / 2):
        for _ in range(10 * _MOST_LOOKS):
            tell()
            borne = lid.press(engine, step, 10 * _STEPS_PER_LOOK, goal)[-1, 2]
            if abs(borne - max(goal, 0.0)) < _CREEP * pressure * (1 if goal > 0 else 1e-6):
                break
    lid.markers[-1, 7:] = 0.0
