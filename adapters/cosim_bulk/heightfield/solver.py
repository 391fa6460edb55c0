"""The bulk solver with `engine = "heightfield"`."""

import itertools
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cosim import InputError, Ports, Settings, Solver
from cosim.geometry import Shape, points_in_world, rotation_matrix
from cosim.units import format_quantity
from cosim_bulk.heightfield.model import Model
from cosim_bulk.heightfield.tools import ToolShape, read_tool
from cosim_bulk.keys import under
from cosim_bulk.particle_settings import BedSettings
from cosim_bulk.regions import body_row
from cosim_bulk.scene import Floats
from cosim_bulk.settings import BulkSettings, ToolSettings
from cosim_bulk.sizes import sizes_of

_TAKEN = ("engine", "heightfield", "particles", "coarse_graining", "walls", "probes", "domain")
_FOR_GRAINS_ALONE = (
    *("materials", "contacts", "rolling", "cohesion"),
    *("threads", "ranks", "step", "sleep", "sample_interval"),
)


def _refuse_all_but(known: tuple[str, ...], table: Settings, prefix: str) -> None:
    """By what it knows, so that a key which the DEM gains is never passed over in silence."""
    for key, field in type(table).model_fields.items():
        if key not in known and getattr(table, key) != field.get_default(call_default_factory=True):
            raise InputError(
                "the height field cannot do this. Leave it out, or use a DEM engine.", prefix + key
            )


def bed_of(settings: BulkSettings) -> tuple[BedSettings, float]:
    """The one bed, and its grains' median diameter."""
    if len(settings.particles) != 1:
        raise InputError("the height field takes one group, with a bed.", "particles")
    ((name, group),) = settings.particles.items()
    if not group.bed or group.file:
        raise InputError("the height field needs a bed here, and no file.", f"particles.{name}")
    of_a_box = ("x", "y", "floor", "depth", "surface", "seed")
    _refuse_all_but(of_a_box, group.bed, f"particles.{name}.bed.")
    with under(f"particles.{name}"):
        return group.bed, sizes_of(group, settings.coarse_graining).median_diameter


def tool_of(
    name: str, shapes: list[Shape], origin_in_marker: Floats, given: ToolSettings
) -> ToolShape:
    return read_tool(name, shapes, origin_in_marker + given.edge if given.edge else None)


class HeightField(Solver):
    settings: BulkSettings

    def declare(self, ports: Ports) -> None:
        self._refuse_what_needs_grains()
        self._bed, self._grain = bed_of(self.settings)
        for name, wall in self.settings.walls.items():
            with under(f"walls.{name}.shape"):
                shape = wall.shape.to_shape(self.note)
            ports.shape(name, [shape])
            if not self._only_bounds_the_bed(shape):
                text = f"The height field ignores the wall {name}: only the bed's own box holds it."
                self.warn("ignored_setting", text, subject=name)
        self._probes = [
            (
                ports.output(f"probes.{name}.mass", "kg"),
                sorted({body_row(b, self.coupled, f"probes.{name}.within") for b in probe.within}),
            )
            for name, probe in self.settings.probes.items()
        ]
        self._mass, self._lost = ports.output("mass", "kg"), ports.output("lost_mass", "kg")
        self._surface = ports.field("surface", "m", 3, kind="grid")

    def check(self) -> None:
        given = self.settings.heightfield
        assert given
        self._tools = []
        for body in self.coupled:
            try:
                tool = tool_of(body.name, body.shapes, body.origin_in_marker, body.settings)
            except InputError as error:
                raise InputError(error.text, f"couplings.{body.coupling}.{error.key}") from None
            self._tools.append(tool)
            ends = " to ".join(
                str((end.round(3) + 0).tolist()) for end in tool.ends - body.origin_in_marker
            )
            kind = f"a scoop of {tool.volume:.3g} m^3" if tool.is_scoop else "a blade"
            self.note(f"{body.name} is {kind}, with its edge from {ends}.")
        context = self.context
        self._model = model = Model(
            given, self._bed, self._grain, -context.gravity[2], self._tools, context.window
        )
        self._starting_mass = model.bed_mass()
        rows, columns = model.height.shape
        self.note(
            f"A height field of {columns} x {rows} cells of "
            f"{format_quantity(model.soil['cell_x'], 'm')}, which holds "
            f"{format_quantity(self._starting_mass, 'kg', 4)}. It takes the table heightfield in "
            "place of materials and contacts: fit it anew if those change."
        )

    def initialise(self) -> None:
        self.progress("compiling the height field")
        self._advance = self._model.advance
        self._refuse_buried_edges()
        self._publish()

    def step(self, time: float, window: float) -> None:
        for row, body in enumerate(self.coupled):
            self._model.markers[row] = body.marker.value
        self._advance()
        for row, body in enumerate(self.coupled):
            body.wrench.value = self._model.wrenches[row]
        self._publish()

    def frame(self) -> None:
        model = self._model
        self._surface.value = np.stack([model.x, model.y, model.height], axis=-1).reshape(-1, 3)

    def save(self) -> Mapping[str, ArrayLike]:
        return {name: array.copy() for name, array in self._model.state().items()}

    def restore(self, state: Mapping[str, NDArray[Any]], version: int) -> None:
        for name, array in self._model.state().items():
            if name not in state or state[name].shape != array.shape:
                raise InputError("its saved state belongs to other settings. Start a new run.")
            array[...] = state[name]

    def _publish(self) -> None:
        soil, held = self._model.soil, self._model.tools["load_volume"].tolist()
        density = float(soil["density"])
        for signal, rows in self._probes:
            signal.value = density * sum([held[row] for row in rows])
        lost = density * float(soil["lost_volume"])
        if lost and not self._lost.value:
            self.warn("left_bed", "Bulk has fallen beside the bed. lost_mass counts it.")
        self._lost.value, self._mass.value = lost, self._starting_mass - lost

    def _refuse_what_needs_grains(self) -> None:
        settings, (x, y, z) = self.settings, self.context.gravity
        if not settings.heightfield:
            raise InputError(
                "it is missing. `python -m cosim_bulk.heightfield DEM.h5` fits it to a DEM run.",
                "heightfield",
            )
        if x or y or z >= 0:
            raise InputError("the height field needs gravity along -z.", "run.gravity")
        _refuse_all_but(_TAKEN + _FOR_GRAINS_ALONE, settings, "")
        _refuse_all_but(("x", "y", "z"), settings.domain, "domain.")
        for name, wall in settings.walls.items():
            _refuse_all_but(("shape", "material"), wall, f"walls.{name}.")
        for name, probe in settings.probes.items():
            _refuse_all_but(("within", "heap"), probe, f"probes.{name}.")
        for body in self.coupled:
            _refuse_all_but(("material", "edge"), body.settings, f"couplings.{body.coupling}.")
        pairs = [pair for row in settings.contacts.values() for pair in row.values()]
        if any(pair.surface_energy or pair.plasticity or pair.pull_off_force for pair in pairs):
            self.warn(
                "ignored_setting", "The height field has no cohesion, and ignores that given."
            )

    def _only_bounds_the_bed(self, shape: Shape) -> bool:
        bed = self._bed
        corners = list(itertools.product(bed.x, bed.y, (bed.floor, bed.floor + bed.depth)))
        heights = np.subtract(corners, shape.position) @ rotation_matrix(shape.orientation)[:, 2]
        return shape.type == "plane" and bool(heights.min() > -1e-6)

    def _refuse_buried_edges(self) -> None:
        model, bed = self._model, self._bed
        for body, tool in zip(self.coupled, self._tools, strict=True):
            for x, y, z in points_in_world(
                body.marker.value, np.linspace(tool.ends[0], tool.ends[1], 5)
            ):
                nearest = np.argmin(np.hypot(model.x - x, model.y - y))
                over_bed = bed.x[0] < x < bed.x[1] and bed.y[0] < y < bed.y[1]
                if over_bed and bed.floor <= z < model.height.flat[nearest] - self._grain:
                    raise InputError(
                        f"{body.name} starts with its edge in the bed. Start it clear of it.",
                        f"couplings.{body.coupling}",
                    )
