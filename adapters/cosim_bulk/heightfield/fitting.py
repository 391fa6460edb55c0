"""Fits the model to a DEM run, by moving its tools along the recorded paths.

On a given path the forces are linear in the edge's drag, its lift and the bearing factor. So four
passes and one non-negative least squares find them, with no starting guess. Before that, the
undercut is set so that the tools end with the DEM's payload.
"""

import math
from dataclasses import dataclass

import h5py
import numpy as np
from scipy.optimize import nnls

from cosim import InputError, Run, did_you_mean
from cosim.geometry import FORCE
from cosim_bulk.heightfield.model import Model
from cosim_bulk.heightfield.solver import bed_of, tool_of
from cosim_bulk.heightfield.tools import ToolShape
from cosim_bulk.materials import Materials
from cosim_bulk.scene import Floats
from cosim_bulk.settings import BulkSettings, HeightFieldSettings, ToolSettings

_BLOCKS = 30  # means over so many stretches are compared, since single grains make a force rough
_UNDERCUTS = (0.0, 1.0)
_PINCHING = 4  # grains: lips that are nearer squeeze single ones, which the model does not have


@dataclass(frozen=True)
class Fit:
    settings: HeightFieldSettings
    misfit: float
    """The root mean square of what the forces miss, over that of the DEM's."""
    until: float
    """The end of the stretch that was fitted."""


def fit(run: Run, solver: str | None = None, friction_angle: float = math.radians(30)) -> Fit:
    name = _bulk_solver(run, solver)
    table = run.scenario["solvers"][name]
    if any(
        "file" in group or "file" in group.get("sieve", ()) for group in table["particles"].values()
    ):
        raise InputError(
            f"the grains of {name} come from a file. Fit to a run with a generated bed."
        )
    keys = ("materials", "contacts", "particles", "coarse_graining")
    settings = BulkSettings.model_validate({key: table[key] for key in keys if key in table})
    bed, grain = bed_of(settings)
    bodies = {
        body: ToolSettings(material=coupling["material"], edge=coupling.get("edge"))
        for coupling in run.scenario["couplings"].values()
        if coupling["solver"] == name
        for body in coupling["bodies"]
    }
    if not bodies:
        raise InputError(f"no tool is coupled to {name}, so there is nothing to fit.")
    shapes = [_shape(run, body, given) for body, given in bodies.items()]
    markers = np.stack([run[body][:-1] for body in bodies], axis=1)
    loads = np.stack([run[f"{name}.{body}.wrench"][1:, FORCE] for body in bodies], axis=1)
    friction = _tool_friction(settings, next(iter(bodies.values())))

    def table_of(
        density: float, undercut: float, edge: float, lift: float, bearing: float
    ) -> HeightFieldSettings:
        return HeightFieldSettings(
            bulk_density=density,
            friction_angle=friction_angle,
            tool_friction_angle=min(math.atan(friction), friction_angle, 0.8),
            edge_factor=edge,
            edge_lift=lift,
            bearing_factor=bearing,
            undercut=undercut,
        )

    def model_of(*values: float) -> Model:
        gravity = -run.scenario["run"]["gravity"][2]
        return Model(table_of(*values), bed, grain, gravity, shapes, run.window)

    density = run[f"{name}.mass"][0] / model_of(1, 0, 0, 0, 0).bed_mass()
    undercut = 0.0
    probes = [
        key
        for key, probe in table.get("probes", {}).items()
        if set(probe.get("within", ())) == set(bodies)
    ]
    if probes and (payload := run[f"{name}.probes.{probes[0]}.mass"][-1]):
        held = [_held_after(model_of(density, depth, 0, 0, 0), markers) for depth in _UNDERCUTS]
        undercut = float(np.interp(payload, held, _UNDERCUTS)) if held[-1] > held[0] else 0.0
    bare, drag, lifted, bearing = (
        _forces_along(model_of(density, undercut, *factors), markers, _PINCHING * grain)
        for factors in ((0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 0, 1))
    )
    digging = np.flatnonzero(np.abs(drag - bare).sum(axis=(1, 2)))
    if len(digging) < _BLOCKS:
        raise InputError(f"no tool's edge goes into the bed of {name}, so there is nothing to fit.")

    def means(forces: Floats) -> Floats:
        return np.ravel([forces[rows].mean(axis=0) for rows in np.array_split(digging, _BLOCKS)])

    terms = np.column_stack([means(drag - bare), means(lifted - drag), means(bearing - bare)])
    (edge, lift, bears), miss = nnls(terms, means(loads) - means(bare))
    return Fit(
        table_of(density, undercut, edge, lift / edge if edge else 0.0, bears),
        float(miss / np.linalg.norm(means(loads))),
        float(run.time[digging[-1] + 1]),
    )


def _bulk_solver(run: Run, name: str | None) -> str:
    names = [field.removesuffix(".radius") for field in run.fields if field.endswith(".radius")]
    if name is None and len(names) == 1:
        return names[0]
    if name is None or name not in names:
        raise InputError(f"name one DEM solver of {run.path}. {did_you_mean(name or '', names)}")
    return name


def _shape(run: Run, body: str, given: ToolSettings) -> ToolShape:
    with h5py.File(run.path, swmr=True) as file:
        origin_in_marker = file["geometry"][body].attrs["origin"]
    return tool_of(body, run.shapes(body), origin_in_marker, given)


def _tool_friction(settings: BulkSettings, tool: ToolSettings) -> float:
    materials, (group,) = Materials(settings), settings.particles.values()
    pair = materials.for_grains(group.material_names[0], ""), materials.for_wall(tool.material, "")
    return materials.contacts(lambda _: None)[0][min(pair), max(pair)].friction


def _held_after(model: Model, markers: Floats) -> float:
    for row in markers:
        model.advance(row)
    return float(model.soil["density"] * model.tools["load_volume"].sum())


def _forces_along(model: Model, markers: Floats, least_gap: float) -> Floats:
    """(window, tool, axis), until lips that were apart come within that gap."""
    forces, were_apart = [], False
    for row in markers:
        forces.append(model.advance(row)[:, FORCE].copy())
        are_apart = model.tools["gap"].min() > least_gap
        if were_apart and not are_apart and model.tools["load_volume"].any():
            break
        were_apart = are_apart
    return np.array(forces)
