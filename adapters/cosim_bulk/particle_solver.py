"""The bulk solver on particles: drives an engine, and publishes what happens."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cosim import CosimError, InputError, Ports, RunError, Solver
from cosim.geometry import FORCE, TORQUE, marker_after, points_in_world
from cosim.units import format_quantity
from cosim_bulk import limits, saved_formats, scene_making
from cosim_bulk.checks.initial_overlaps import DEEPEST_AT_START, refuse_cutting
from cosim_bulk.checks.monitors import Crushed, Incidents, Softness, Strays
from cosim_bulk.coarse_graining import factors
from cosim_bulk.coarse_graining.outlets import Outlets
from cosim_bulk.engines.base import Engine, EngineError
from cosim_bulk.engines.registry import ENGINES, DemEngine, put_back
from cosim_bulk.engines.time_step import choose_step, time_scales
from cosim_bulk.files import final_state
from cosim_bulk.geometry import container, walls
from cosim_bulk.geometry.map_grid import MapGrid
from cosim_bulk.materials.definitions import Materials
from cosim_bulk.output.depth_maps import DepthMap
from cosim_bulk.output.gauges import Gauge
from cosim_bulk.output.ports import (
    ContactFields,
    ParticleFields,
    Probe,
    Relief,
    Totals,
    TriangleFields,
    prefix_of,
)
from cosim_bulk.packing.placing import Placer
from cosim_bulk.refinements import declare_refinements
from cosim_bulk.scene import Floats, Scene
from cosim_bulk.settings.bulk import BulkSettings
from cosim_bulk.sources.flows import Insertion, Removal
from cosim_bulk.sources.groups import Groups
from cosim_bulk.sources.sluicing import Sluicing

_STEPS_BETWEEN_SAMPLES = 400  # a sample costs about five steps
_BYTES_HELD, _BYTES_IN_FRAME = 1000, 88  # for each particle


@contextmanager
def _told_as(kind: type[CosimError]) -> Iterator[None]:
    try:
        yield
    except EngineError as error:
        raise kind(str(error)) from None


class ParticleBulk(Solver):
    """Grains on a DEM engine, whose walls are the fixed ones, then one for each coupled body."""

    settings: BulkSettings
    _engine: Engine
    _step: float
    _steps_in_window: int
    _sample_every: int

    def declare(self, ports: Ports) -> None:
        self._container = container.container_of(self.settings, self.context.model)
        self.settings = container.spanning(self.settings, self._container)
        settings, self._ports = self.settings, ports
        kind = ENGINES[settings.engine](settings)
        assert isinstance(kind, DemEngine)
        self._kind, self.can_save = kind, kind.can_save
        self._materials = materials = Materials(settings)
        self._groups = Groups(self, ports, settings, materials)
        self._sluicing = Sluicing(self, ports, settings, materials, self._groups.materials)
        self._shapes = scene_making.wall_shapes(self, ports)
        self._scene = scene_making.make_scene(self, materials, self._shapes)
        self._scene = replace(self._scene, clumps=tuple(self._groups.shapes.clumps))

        self._totals = Totals(ports)
        self._relief = Relief(ports, self._scene, settings.record_relief)
        self._incidents = Incidents(self, ports)
        self._strays = Strays(self)
        strengths = [materials.solids[index].crushing_strength for index in self._groups.materials]
        self._crushed = Crushed(self, ports) if math.isfinite(min(strengths)) else None
        self._final_state = ports.message_output(final_state.PORT)
        self._probes = [Probe(self, ports, *item) for item in settings.probes.items()]
        self._gauges = [Gauge(self, ports, *item) for item in settings.gauges.items()]
        self._sampled_parts: list[Totals | Probe | Gauge] = [
            self._totals,
            *self._probes,
            *self._gauges,
        ]
        self._removals = [Removal(self, ports, *item) for item in settings.removals.items()]
        self._flows: list[Removal | Insertion] = [*self._removals, *self._groups.insertions]
        self._wall_loads = [
            (
                row,
                ports.output(f"walls.{name}.force", "N", (3,), mean=True),
                ports.output(f"walls.{name}.torque", "N*m", (3,), mean=True),
            )
            for row, (name, wall) in enumerate(settings.walls.items())
            if wall.record_load
        ]
        self._declare_fields(ports)
        ports.timely()
        self._window = self.context.longest_window
        self._markers = np.zeros((len(self.coupled), 13))
        self._next_id = self._windows = self._sampled = 0
        self._marks: dict[str, Floats] = {}

    def check(self) -> None:
        self._scene = scene_making.with_tools(self._scene, self.coupled)
        self._shapes += [body.shapes for body in self.coupled]
        self._choose_grains()
        self._choose_steps()
        self._declare_numerics()
        self._check_sizes()
        self._softness = Softness(self, self._scene)
        for depth_map in self._maps:
            depth_map.prepare(self._groups.diameter)
        for probe in self._probes:
            probe.prepare()
        for flow in self._flows:
            flow.prepare(self._step)
        for insertion in self._groups.insertions:
            insertion.check(self._scene, self._groups.largest)
        for nozzle in self._sluicing.nozzles:
            nozzle.prepare(self._step)
        for fields in self._triangle_fields:
            fields.prepare(self._scene)
        if radii := [fields.bins.radius for fields in self._triangle_fields if len(fields.state)]:
            across = format_quantity(2 * max(radii), "m")
            self.note(f"Pressure and wear are averaged over discs of up to {across} across.")
        for note in self._kind.review(self._scene):
            self.note(note)
        if not self.context.checking:
            self._kind.prepare(self._scene)
        if self._scene.wear and not any(len(wall.triangles) for wall in self._scene.walls):
            text = "record_wear records nothing: no wall or tool is a mesh."
            self.warn("ignored_setting", text)
        with _told_as(InputError):
            self._groups.check_walls(self._scene)
            self._outlets = None
            if coarse := self._scene.coarse_graining:
                self._outlets = Outlets(self._scene, coarse, self.context.longest_window)
                self._outlets.check(self._groups.beds)

    def starting_scene(self) -> Scene:
        """What the engine starts from, with its beds settled. It comes after `check`."""
        scene = self._groups.with_densities(self._scene)
        start, singles = self._groups.at_start(scene, self._shapes, self._read_markers())
        if self._container:
            container.refuse_grains_outside(start.particles.position, self._container)
        if coarse := scene.coarse_graining:
            coarse = replace(coarse, true_sized=singles)
        return replace(
            scene, particles=start.particles, history=start.history, coarse_graining=coarse
        )

    def initialise(self) -> None:
        markers = self._read_markers()
        self.progress("loading the particle engine (the first run compiles it)")
        with _told_as(InputError):
            self._scene = self.starting_scene()
            refuse_cutting(self._scene, markers, self.coupled, DEEPEST_AT_START)
            self._next_id = len(self._scene.particles)
            if self._groups.insertions:
                self._placer = Placer(self._scene, self._shapes)
            self.progress("starting the particle engine")
            self._engine = self._kind.start(self._scene, markers)
        for gauge in self._gauges:
            gauge.scene = self._scene
        self._watch_strays(markers)
        if self._outlets:
            self._outlets.prepare()
        if not self.context.resuming:
            with _told_as(RunError):
                self._flow(markers)
                self._sample(markers)

    def step(self, time: float, window: float) -> None:
        markers = self._read_markers()
        self._window, step, count = window, self._step, self._steps_in_window
        if window < self.context.longest_window:
            count = math.ceil(window / step * (1 - 1e-9))
            step = window / count
        windows, left = divmod(
            round((time + window) * 1e9), round(self.context.longest_window * 1e9)
        )
        try:
            loads = self._engine.advance(step, count, markers)
            if incidents := self._engine.incidents():
                self._incidents.add(incidents, self._scene)
            if self._outlets:
                self._relief.add(self._engine.relief(), markers, window)
            if self._sluicing.nozzles:
                self._sluicing.run(window, markers, loads[len(self.settings.walls) :])
            if not left:
                self._end_window(windows, markers)
        except EngineError as error:
            raise RunError(str(error)) from None
        for row, force, torque in self._wall_loads:
            force.value, torque.value = loads[row, FORCE], loads[row, TORQUE]
        for row, body in enumerate(self.coupled, len(self.settings.walls)):
            body.wrench.value = loads[row]

    def _end_window(self, windows: int, markers: Floats) -> None:
        """What happens once in a window, however that is divided."""
        self._windows = windows
        if self._outlets:
            self._outlets.watch(windows, self._engine, markers)
        if self._flows and any(flow.is_due(windows) for flow in self._flows):
            self._flow(self._markers_at_end())
        if self._sluicing.nozzles and self._sluicing.is_due(windows):
            self._sluicing.act(windows, self._engine, self._scene, self._markers_at_end())
        if windows % self._sample_every == 0:
            self._sample(self._markers_at_end())
        elif self._followed:
            self._sample_followed()

    def frame(self) -> None:
        with _told_as(RunError):
            particles = self._engine.particles()
            self._particle_fields.frame(self._scene, particles)
            for depth_map in self._maps:
                depth_map.frame(particles)
            if self._contact_fields:
                ContactFields.frame(self._contact_fields, self._engine)
            for fields in self._triangle_fields:
                fields.frame(self._engine)

    def conclude(self) -> None:
        if self._sampled < self._windows:
            with _told_as(RunError):
                self._sample(self._markers_at_end())
        for watcher in (self._incidents, self._softness, self._strays, self._crushed):
            if watcher:
                watcher.conclude()
        if work := self._relief.state[0]:
            self.event(
                "relief",
                f"The coarse grains took {format_quantity(work, 'J')} of work that the tools would "
                "not have done on the real ones, and were spared.",
            )
        for insertion in self._groups.insertions:
            insertion.conclude()
        with _told_as(RunError):
            particles, history = self._engine.particles(), self._engine.history()
        markers = self._markers_at_end()
        for gauge in self._gauges:
            gauge.conclude(particles, markers)
        if history is not None:
            state = final_state.packed(self._scene, self.settings, particles, history, markers)
            self._final_state.send(self._windows * self.context.longest_window, state)

    def close(self) -> None:
        if hasattr(self, "_engine"):
            self._engine.close()

    def save(self) -> Mapping[str, ArrayLike]:
        with _told_as(RunError):
            state = {f"engine.{name}": array for name, array in self._engine.save().items()}
        state |= {name: array.copy() for name, array in self._own_state().items()}
        state |= {f"last_seen.{n}": removal.last_seen for n, removal in enumerate(self._removals)}
        counters = np.array([self._next_id, self._windows, self._sampled])
        return state | self._marks | {"counters": counters}

    def restore(self, state: Mapping[str, NDArray[Any]], version: int) -> None:
        if not self._marks and saved_formats.needs_first_library(self.settings, state):
            self._marks = {"first_library": np.ones(1)}
            self._start_on(saved_formats.with_first_library(self.settings))
        not_in_format_1 = {"relief": np.zeros(1)} | {
            f"bins.{n}": fields.spread(state[f"triangles.{n}"])
            for n, fields in enumerate(self._triangle_fields)
            if np.shape(state.get(f"triangles.{n}", 0)) == fields.state.shape
        }
        put_back(self._own_state(), {**not_in_format_1, **state})
        self._next_id, self._windows, self._sampled = state["counters"].tolist()
        for n, removal in enumerate(self._removals):
            removal.last_seen = state.get(f"last_seen.{n}", np.empty((0, 7)))
        prefix = "engine."
        with _told_as(RunError):
            self._engine.restore(
                {
                    name.removeprefix(prefix): a
                    for name, a in state.items()
                    if name.startswith(prefix)
                }
            )

    def _start_on(self, settings: BulkSettings) -> None:
        """Take the materials and the step that other settings give."""
        other = ParticleBulk(settings, replace(self.context, checking=True, _report=lambda _: None))
        other.declare(Ports())
        other.check()
        self._scene, self._step = other._scene, other._step
        self._steps_in_window, self._sample_every = other._steps_in_window, other._sample_every
        for part in (*self._flows, *self._sluicing.nozzles):
            part.prepare(self._step)
        for ours, theirs in zip(self._groups.insertions, other._groups.insertions, strict=True):
            ours.shape, ours.density = theirs.shape, theirs.density
        for gauge in self._gauges:
            gauge.scene = self._scene
        self._placer = Placer(self._scene, self._shapes)
        self._engine.close()
        self._engine = self._kind.start(self._scene, self._markers)

    def _own_state(self) -> dict[str, Floats]:
        return {
            "markers": self._markers,
            "relief": self._relief.state,
            "incidents": self._incidents.state,
            "softness": self._softness.state,
            "strays": self._strays.state,
            **{f"flow.{n}": flow.state for n, flow in enumerate(self._flows)},
            **{f"nozzle.{n}": nozzle.state for n, nozzle in enumerate(self._sluicing.nozzles)},
            **{f"triangles.{n}": fields.state for n, fields in enumerate(self._triangle_fields)},
            **{f"bins.{n}": fields.bin_state for n, fields in enumerate(self._triangle_fields)},
        }

    def _choose_grains(self) -> None:
        groups = self._groups
        with _told_as(InputError):
            factor = factors.choose_factor(self, groups, self._scene, self._shapes)
        groups.coarsen(factor)
        self._materials.set_diameters(groups.diameters, factor, self.context.resuming)
        self._scene = replace(self._scene, contacts=self._materials.contacts()[0])
        self._scene = factors.coarsened(self._scene, factor, groups.diameter)
        self._scene = replace(self._scene, wear_radius=0.9 * groups.diameter)
        groups.check(self._scene)
        factors.refuse_too_coarse(self.settings, self._scene, self._shapes)
        scene_making.doubt_sleep(self, self._scene, groups.diameter)
        if self._kind.can_sleep:
            self._scene = scene_making.with_default_sleep(self, self._scene, groups.most_grains)

    def _declare_numerics(self) -> None:
        groups, ports = self._groups, self._ports
        # What is inserted and removed again is taken to be little at any one time.
        streams = [i for i in groups.insertions if i.settings.rate and self._removals]
        grains = groups.most_grains - sum(stream.most_grains for stream in streams)
        grains *= max(map(len, self._scene.clumps))
        rate = self._kind.steps_a_second * self._kind.cores**0.6
        memory, frame = _BYTES_HELD * grains / self.settings.ranks, _BYTES_IN_FRAME * grains
        ports.needs(memory=memory, frame=frame, step=grains * self._steps_in_window / rate)
        can_resize = not groups.file_factors
        declare_refinements(
            ports, self.settings, self._scene, self._step, groups.materials, can_resize
        )
        if groups.most_grains >= limits.FEWEST_IN_BULK:
            ports.chaotic()

    def _choose_steps(self) -> None:
        groups, window = self._groups, self.context.longest_window
        smallest = self._sluicing.with_loosened(groups.smallest)
        scales = time_scales(self._scene, smallest, groups.highest_speed)
        self._steps_in_window, reason = choose_step(scales, self.settings.step, window)
        self._step = window / self._steps_in_window
        interval = self.settings.sample_interval or _STEPS_BETWEEN_SAMPLES * self._step
        self._sample_every = max(1, round(interval / window))
        followed = () if self.settings.sample_interval else self.context.followed
        self._followed = [
            part for part in self._sampled_parts if any(map(part.publishes, followed))
        ]
        self.note(reason)
        self.note(
            "Probes and statistics are refreshed every "
            f"{format_quantity(self._sample_every * window, 's')}"
            + ", and each window where a metric follows them" * bool(self._followed)
            + "."
        )

    def _declare_fields(self, ports: Ports) -> None:
        settings = self.settings
        self._particle_fields = ParticleFields(
            ports, len(self._groups.materials) > 1, self._scene.has_clumps
        )
        grids = [MapGrid(ports, *item, self._container) for item in settings.maps.items()]
        self._maps = [DepthMap(self, grid) for grid in grids]
        self._contact_fields: list[ContactFields] = []
        self._triangle_fields: list[TriangleFields] = []
        for index, wall in enumerate(self._scene.walls):
            prefix = prefix_of(wall)
            if settings.record_wall_contacts:
                self._contact_fields.append(ContactFields(ports, prefix))
            if settings.record_wear and (wall.moving or len(wall.triangles)):
                self._triangle_fields.append(TriangleFields(ports, prefix, wall.name, index))

    def _check_sizes(self) -> None:
        diameter = self._groups.diameter
        for wall, shapes in zip(self._scene.walls, self._shapes, strict=True):
            if text := walls.absurd_size(wall.name, shapes, diameter):
                self.warn("mesh_size", text, subject=wall.name)
        if self._groups.most_grains >= limits.FEWEST_IN_BULK:
            factors.doubt_unstated(self, self._scene, self._shapes, diameter)

    def _watch_strays(self, markers: Floats) -> None:
        fixed = len(self.settings.walls)
        outlines = [walls.outline(shapes) for shapes in self._shapes]
        self._reach = np.array([np.linalg.norm(o, axis=1).max(initial=0) for o in outlines[fixed:]])
        gravity = np.array(self.context.gravity)
        bottom = np.where(gravity < 0, self._scene.lower, self._scene.upper)[gravity != 0]
        has_plane = any(shape.type == "plane" for shapes in self._shapes for shape in shapes)
        if not self._shapes or has_plane or self._removals or np.isfinite(bottom).any():
            return
        points = [*outlines[:fixed], *map(points_in_world, markers, outlines[fixed:])]
        points += [walls.outline([i.region.placed(markers)]) for i in self._groups.insertions]
        self._strays.prepare(np.concatenate([*points, self._scene.particles.position]))

    def _read_markers(self) -> Floats:
        for row, body in enumerate(self.coupled):
            self._markers[row] = body.marker.value
        return self._markers

    def _markers_at_end(self) -> Floats:
        moved = [marker_after(marker, self._window) for marker in self._markers]
        return np.reshape(moved, (-1, 13))

    def _flow(self, markers: Floats) -> None:
        for removal in self._removals:
            if removal.is_due(self._windows):
                removal.act(self._engine, self._scene, markers)
        for number, insertion in enumerate(self._groups.insertions):
            if insertion.is_due(self._windows):
                seed = (self.context.seed % 2**64, number)
                new = insertion.act(
                    self._windows, self._engine, self._placer, markers, self._next_id, seed
                )
                if len(new):
                    self._engine.add(new)
                    self._next_id += len(new)

    def _sample_followed(self) -> None:
        particles = self._engine.particles()
        mass = self._scene.mass(particles)
        for part in self._followed:
            if isinstance(part, Totals):
                part.sample(self._engine.statistics(), mass)
            elif isinstance(part, Probe):
                part.sample(particles.position, mass, self._markers_at_end())
            else:
                part.sample(particles, self._markers_at_end())

    def _sample(self, markers: Floats) -> None:
        particles = self._engine.particles()
        mass, statistics = self._scene.mass(particles), self._engine.statistics()
        self._totals.sample(statistics, mass)
        self._softness.sample(statistics)
        self._strays.sample(particles.position, markers, self._reach)
        for probe in self._probes:
            probe.sample(particles.position, mass, markers)
        for gauge in self._gauges:
            gauge.sample(particles, markers)
        if self._crushed:
            self._crushed.sample(mass[np.isin(particles.id, self._engine.crushed())])
        if elapsed := (self._windows - self._sampled) * self.context.longest_window:
            for fields in self._triangle_fields:
                fields.sample(self._engine, elapsed)
        self._sampled = self._windows
