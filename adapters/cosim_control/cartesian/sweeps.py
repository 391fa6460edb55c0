"""Patterns that cover an area, as waypoints."""

import math

import numpy as np

from cosim.geometry import Floats
from cosim_control.cartesian.settings import SweepSettings

_ARC_STEP = math.radians(5)


def sweep_waypoints(sweep: SweepSettings) -> Floats:
    """(n, 3). The patterns are worked out as complex numbers about the centre."""
    plan = {"raster": _raster, "spiral": _spiral, "radial": _radial}[sweep.type](sweep)
    plan = complex(*sweep.center) + np.exp(1j * sweep.angle) * np.array(plan)
    layers = [
        np.column_stack([plan.real, plan.imag, np.full(len(plan), height)])[:: (-1) ** number]
        for number, height in enumerate(sweep.heights)
    ]
    return np.concatenate(layers)


def _raster(sweep: SweepSettings) -> list[complex]:
    length, width = sweep.size or (2 * (sweep.radius or 0),) * 2
    count, points = math.ceil(width / sweep.spacing - 1e-9), []
    for line in range(count):
        y = width * ((line + 0.5) / count - 0.5)
        x = (-1) ** line * (math.sqrt(sweep.radius**2 - y * y) if sweep.radius else length / 2)
        points += [complex(-x, y), complex(x, y)]
    return points


def _spiral(sweep: SweepSettings) -> list[complex]:
    """Out to half a spacing within the rim, and once round there."""
    outer = max((sweep.radius or 0) - sweep.spacing / 2, 0.0)
    growing = math.tau * outer / sweep.spacing
    angles = np.linspace(0, growing + math.tau, math.ceil((growing + math.tau) / _ARC_STEP) + 1)
    return list(np.minimum(sweep.spacing * angles / math.tau, outer) * np.exp(1j * angles))


def _radial(sweep: SweepSettings) -> list[complex]:
    """Out along one spoke, over to the next at the rim, and back along that."""
    radius = sweep.radius or 0
    petals = math.ceil(math.pi * radius / sweep.spacing)
    rim = radius * np.exp(1j * math.pi * np.arange(2 * petals) / petals)
    return [point for pair in rim.reshape(-1, 2) for point in (0j, *pair)] + [0j]
