"""Fits the model to a DEM run, by moving its tools along the recorded paths.

On a given path the wrenches are linear in the factors, such as the edge's drag and the bearing.
So a pass for each and one non-negative least squares find them, with no starting guess. Before
that, the undercut or the capture is set so that the tools leave the bed with the DEM's payload.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import nnls

from cosim import InputError, Run
from cosim.geometry import TORQUE
from cosim_bulk.engines.heightfield.model import Model
from cosim_bulk.engines.heightfield.recorded import Fit, RecordedBulk
from cosim_bulk.engines.heightfield.sluicing_fit import fit_sluicing
from cosim_bulk.engines.heightfield.solver import tool_of
from cosim_bulk.scene import Floats
from cosim_bulk.settings.bulk import HeightFieldSettings

Rows = NDArray[np.intp]
_BLOCKS = 30  # means over so many stretches are compared, since single grains make a force rough
_UNDERCUTS, _CAPTURES = (0.0, 0.5, 1.0, 1.5, 3.0, 6.0, 10.0), (0.6, 0.7, 0.8, 0.9, 1.0)
_PINCHING = 4  # grains: lips that are nearer squeeze single ones, which the model does not have
_POOR_MISFIT, _POOR_PAYLOAD = 0.4, 0.05
_MOST_LIFT = 100.0
_TERMS = ("surcharge_factor", "bearing_factor", "cutting_factor", "crowding_factor")
_BARE = dict.fromkeys(("edge_factor", "edge_lift", *_TERMS), 0.0)


@dataclass(frozen=True)
class _Pass:
    """The model along the recorded paths, with a row for each window."""

    wrenches: Floats
    held: Floats
    depth: Floats
    gap: Floats

    def digging(self, least_gap: float) -> Rows:
        """The rows with an edge in the bed, until lips that were apart come within that gap."""
        is_near = self.gap < least_gap
        meeting = np.flatnonzero(is_near[1:] & ~is_near[:-1] & (self.held[1:] > 0))
        return np.flatnonzero(self.depth[: meeting[0] if len(meeting) else None])

    def lifted_out(self) -> int | None:
        """The row at which the largest load is clear of the bed."""
        fullest = int(np.argmax(self.held))
        clear = np.flatnonzero(self.depth[fullest:] == 0)
        return fullest + int(clear[0]) if len(clear) else None


def fit(
    run: Run,
    solver: str | None = None,
    friction_angle: float = math.radians(30),
    cohesion: float | None = None,
) -> Fit:
    """To the removed mass if the solver has jets or inlets, and otherwise to the tools' loads."""
    recorded = RecordedBulk(run, solver)
    name, table, bodies = recorded.name, recorded.table, recorded.bodies
    if len(run.time) <= _BLOCKS:
        raise InputError(f"{run.path} has too few windows, so there is nothing to fit.")
    site, grain = recorded.site()
    if site.nozzles:
        return fit_sluicing(recorded, friction_angle, cohesion)
    shapes = [
        tool_of(body, run.shapes(body), recorded.origin_in_marker(body), given)
        for body, given in bodies.items()
    ]
    markers = np.stack([run[body][:-1] for body in bodies], axis=1)
    loads = np.stack([run[f"{name}.{body}.wrench"][1:] for body in bodies], axis=1)
    friction = recorded.density_and_friction()[1]
    values: dict[str, Any] = _BARE | {
        "cohesion": cohesion,
        "bulk_density": 1.0,
        "friction_angle": friction_angle,
        "tool_friction_angle": min(math.atan(friction), friction_angle, 0.8),
    }

    def model_with(**changes: float) -> Model:
        given = HeightFieldSettings.model_validate(values | changes)
        return Model(given, site, grain, recorded.gravity, shapes, run.window)

    def pass_with(**changes: float) -> _Pass:
        return _along(model_with(**changes), markers)

    values["bulk_density"] = float(run[f"{name}.mass"][0]) / model_with().bed_mass()
    doubts: list[str] = []
    if any(shape.is_scoop for shape in shapes):
        weighed = [
            run[f"{name}.probes.{key}.mass"][1:]
            for key, probe in table.get("probes", {}).items()
            if set(probe.get("within", ())) == set(bodies)
        ]
        values |= _filling(pass_with, weighed, doubts)
    bare = pass_with()
    digging = bare.digging(_PINCHING * grain)
    if len(digging) < _BLOCKS:
        raise InputError(f"no tool's edge goes into the bed of {name}, so there is nothing to fit.")
    factors, misfit = _factors(pass_with, bare, loads, digging, [shape.reach for shape in shapes])
    if not any(shape.is_scoop for shape in shapes):
        del factors["cutting_factor"], values["cutting_factor"]
    if misfit > _POOR_MISFIT:
        doubts.append("the fit is poor: the model does not describe this tool in this bulk.")
    found = HeightFieldSettings.model_validate(values | factors | recorded.material())
    return Fit(found, misfit, float(run.time[digging[-1] + 1]), doubts)


def _filling(
    pass_with: Callable[..., _Pass], weighed: list[Floats], doubts: list[str]
) -> dict[str, float]:
    """Lumps are dragged in from below an edge, and fine grains flow out past a scoop's sides."""
    plain = pass_with()
    row = plain.lifted_out()
    if not weighed or row is None:
        lack = "the run ends with a tool in the bed" if weighed else "no probe is within the tools"
        doubts.append(f"{lack}, so undercut is 0 and the payload is not fitted.")
        return {}
    payload = weighed[0][row]
    name, tried = ("undercut", _UNDERCUTS) if plain.held[row] <= payload else ("capture", _CAPTURES)
    held = np.maximum.accumulate([pass_with(**{name: value}).held[row] for value in tried])
    nearest = np.clip(payload, held[0], held[-1])
    if abs(nearest - payload) > _POOR_PAYLOAD * payload:
        doubts.append(
            f"the DEM lifts {payload:.4g} kg, and on its path the model comes no nearer than "
            f"{nearest:.4g} kg."
        )
    return {name: float(np.interp(payload, held, tried))} if held[-1] > held[0] else {}


def _factors(
    pass_with: Callable[..., _Pass], bare: _Pass, loads: Floats, rows: Rows, arms: list[float]
) -> tuple[dict[str, float], float]:
    """And the misfit. A torque counts as the force that it is at its tool's reach."""

    def means(wrenches: Floats) -> Floats:
        blocks = np.array([wrenches[part].mean(axis=0) for part in np.array_split(rows, _BLOCKS)])
        blocks[..., TORQUE] /= np.reshape(arms, (-1, 1))
        return blocks.ravel()

    def term(**factors: float) -> Floats:
        return means(pass_with(**factors).wrenches - bare.wrenches)

    # The lift is a multiple of the drag, so it cannot be fitted without some.
    drag, lift = term(edge_factor=1), term(edge_factor=1, edge_lift=_MOST_LIFT)
    terms = drag, lift, *(term(**{name: 1}) for name in _TERMS)
    found, miss = nnls(np.column_stack(terms), means(loads - bare.wrenches))
    factors = dict(zip(_BARE, found.tolist(), strict=True))
    factors["edge_factor"] = edge = factors["edge_factor"] + factors["edge_lift"]
    factors["edge_lift"] *= _MOST_LIFT / (edge or 1.0)
    return factors, float(miss / np.linalg.norm(means(loads)))


def _along(model: Model, markers: Floats) -> _Pass:
    wrenches = np.empty((*markers.shape[:2], 6))
    tools = np.empty(markers.shape[:2], model.tools.dtype)
    flat, now = tools.view(np.float64), model.tools.view(np.float64)
    for row, marker in enumerate(markers):
        model.markers[:] = marker
        model.advance()
        wrenches[row], flat[row] = model.wrenches, now
    held = model.soil["density"] * tools["load_volume"].sum(axis=1)
    return _Pass(wrenches, held, tools["depth"].max(axis=1), tools["gap"].min(axis=1))
