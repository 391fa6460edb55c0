"""The `[particles.NAME]` tables together: what they hold at time 0, and what will come."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cosim import InputError, Ports, Solver
from cosim.geometry import Shape
from cosim.units import format_quantity
from cosim_bulk import limits
from cosim_bulk.checks.crushing import refuse_strong_cohesion
from cosim_bulk.checks.initial_overlaps import (
    DEEPEST_AT_START,
    deepest_overlap,
    refuse_cutting,
    refuse_distant,
)
from cosim_bulk.checks.monitors import place_text
from cosim_bulk.clumps import normalised
from cosim_bulk.files.particles import parse_particles
from cosim_bulk.geometry.grain_shapes import GrainShapes, clump_of, is_same
from cosim_bulk.history import History
from cosim_bulk.keys import under
from cosim_bulk.materials.definitions import Materials
from cosim_bulk.materials.sizes import Sieve, check_diameters, median_diameter, sizes_of
from cosim_bulk.packing.beds import Bed
from cosim_bulk.packing.placing import clear_of
from cosim_bulk.packing.pouring import column_recipe, density_for, pouring_scene, settled
from cosim_bulk.packing.settling import Settled
from cosim_bulk.scene import Floats, Particles, Scene
from cosim_bulk.settings.bulk import BulkSettings
from cosim_bulk.settings.particles import ParticleSettings
from cosim_bulk.sources.earlier_run import EarlierRun
from cosim_bulk.sources.flows import Insertion
from cosim_bulk.sources.particle_files import from_file, size_text


class Groups:
    def __init__(
        self, solver: Solver, ports: Ports, settings: BulkSettings, materials: Materials
    ) -> None:
        self._solver, self._materials = solver, materials
        self._starting: dict[str, Particles | Bed] = {}
        self._runs: dict[str, EarlierRun] = {}
        self.shapes = GrainShapes(solver.note)
        self.insertions: list[Insertion] = []
        self.smallest: dict[int, float] = {}
        """The radius that sets the step, for each material. It is whole after `coarsen`."""
        self.materials: set[int] = set()
        """Those of grains."""
        self.file_factors: dict[str, float | None] = {}
        """For each group from a file, its grains' size over the real one, if that is stated."""
        self._single: set[str] = set()
        self.largest = 0.0
        self._origins: list[tuple[str, list[int]]] = []
        self._diameters: list[tuple[bool, float, int]] = []
        if not settings.particles:
            raise InputError("there are none. Add a group, as in [particles.NAME].", "particles")
        for name, group in settings.particles.items():
            self._add(ports, name, group)
        sources = {g.material for g in self.generated}.union(
            *(r.densities for r in self._runs.values())
        )
        for index, (name, given) in enumerate(settings.materials.items()):
            if given.bulk_density and index in self.materials - sources:
                raise InputError(
                    "it needs a bed or an insert of this material, to tell how its grains pack. "
                    "Give the solid's density.",
                    f"materials.{name}.bulk_density",
                )

    @property
    def beds(self) -> list[Bed]:
        return [group for group in self._starting.values() if isinstance(group, Bed)]

    @property
    def generated(self) -> list[Bed | Insertion]:
        return [*self.beds, *self.insertions]

    @property
    def has_coarse_grains(self) -> bool:
        """Whether a factor would apply to any."""
        return bool(self.generated or self.file_factors)

    @property
    def earlier_factors(self) -> set[float]:
        """Those of the runs that it starts from."""
        return {run.factor for run in self._runs.values()}

    def coarsen(self, factor: float) -> None:
        """Give the generated grains their simulated size."""
        for group in self.generated:
            group.sizes = sizes = group.sizes.scaled(factor)
            key, radius = f"particles.{group.name}", np.array(sizes.radius_range)
            with under("coarse_graining"):
                check_diameters(2 * radius)
            self._count(group.material, group.shape, radius, sizes.median_diameter)
            if isinstance(group, Bed):
                with under(f"{key}.bed"):
                    group.check_size(self.shapes.clumps[group.shape].reach)
                self._solver.note(
                    f"{key}: a bed of up to about {float(f'{group.most_grains:.2g}'):,.0f} grains "
                    f"of {size_text(radius)}, settled on first use."
                )
        for name in [n for n in self.file_factors if n not in self._runs] if factor != 1 else ():
            self._solver.note(f"particles.{name}: the file's grains are taken as coarse already.")

    @property
    def diameter(self) -> float:
        """The median by mass of the coarsest group. A few single spheres yield to a bulk."""
        return max(self._diameters)[1]

    @property
    def diameters(self) -> dict[int, list[float]]:
        """The medians of each material's groups. Here too, single grains yield to a bulk."""
        in_bulk = {material for is_bulk, _, material in self._diameters if is_bulk}
        found: dict[int, list[float]] = {}
        for is_bulk, diameter, material in self._diameters:
            if is_bulk or material not in in_bulk:
                found.setdefault(material, []).append(diameter)
        return found

    @property
    def given(self) -> Particles:
        """The particles of files, of `positions` and of earlier runs."""
        return Particles.joined(list(self._given.values()))

    @property
    def _given(self) -> dict[str, Particles]:
        return {n: group for n, group in self._starting.items() if isinstance(group, Particles)}

    @property
    def _new(self) -> Particles:
        """Those of `given` that have no contacts yet."""
        return Particles.joined([g for n, g in self._given.items() if n not in self._runs])

    @property
    def most_grains(self) -> float:
        groups = [*self._starting.values(), *self.insertions]
        return sum(len(g) if isinstance(g, Particles) else g.most_grains for g in groups)

    @property
    def highest_speed(self) -> float:
        """At which two grains can meet, as far as is known before the run."""
        given = self._new
        velocity = np.vstack(
            [given.velocity, [0, 0, 0], *(i.settings.velocity for i in self.insertions)]
        )
        gravity = np.array(self._solver.context.gravity)
        fall = np.ptp(given.position @ gravity) if len(given) else 0.0
        return math.sqrt(np.square(np.ptp(velocity, axis=0)).sum() + 2 * fall)

    @property
    def _median_radius(self) -> float:
        """By number, of the finest group. A few single spheres yield to a bulk."""
        given = self.given
        medians = [float(group.sizes.radius_at(np.array(0.5))) for group in self.generated]
        if len(given) >= limits.FEWEST_IN_BULK or not medians:
            medians.append(float(np.median(given.radius)))
        return min(medians) * min(float(np.median(clump.radii)) for clump in self.shapes.clumps)

    def check(self, scene: Scene) -> None:
        """Refuse grains that cannot start in this scene. Its tools have no shapes yet."""
        for axis in np.flatnonzero(scene.periodic):
            if scene.upper[axis] - scene.lower[axis] < 5 * self.largest:
                raise InputError(
                    "a periodic length must be at least 2.5 of the largest grains, "
                    f"{format_quantity(5 * self.largest, 'm')}.",
                    f"domain.{'xyz'[axis]}",
                )
        for name, group in self._starting.items():
            if isinstance(group, Bed):
                group.check(scene, self.largest)
                continue
            with under(f"particles.{name}"):
                refuse_distant(group.position, self.largest)
            beyond = (group.position < scene.lower) | (group.position > scene.upper)
            beyond &= np.logical_not(scene.periodic)
            if (outside := beyond.any(axis=1)).any():
                raise InputError(
                    f"{outside.sum():,} particles lie outside the domain, the first at "
                    f"{place_text(group.position[outside][0])}. Widen "
                    f"domain.{'xyz'[beyond[outside][0].argmax()]}, or check their unit.",
                    f"particles.{name}",
                )
            if scene.rolling == "locked" and group.spin.any():
                text = f'rolling = "locked" ignores the spin of particles.{name}.'
                self._solver.warn("ignored_setting", text)
        for run in self._runs.values():
            run.check(scene)
        self._check_overlap(scene)
        refuse_strong_cohesion(scene, self._median_radius, self.largest)

    def check_walls(self, scene: Scene) -> None:
        """Refuse walls and tools that cut grains, as far as is known before any bed settles."""
        coupled = self._solver.coupled
        starts = {row: body.start for row, body in enumerate(coupled) if body.start is not None}
        walls = (*scene.fixed_walls, *(scene.moving_walls[row] for row in starts))
        known = replace(scene, walls=walls, particles=self._new)
        markers = np.reshape(list(starts.values()), (-1, 13))
        refuse_cutting(known, markers, [coupled[row] for row in starts], DEEPEST_AT_START)
        for bed in self.beds:
            bed.check_tools(scene)

    def with_densities(self, scene: Scene) -> Scene:
        """With the solid's density of each material that is given by its `bulk_density`."""
        solids = list(scene.materials)
        known = {n: density for run in self._runs.values() for n, density in run.densities.items()}
        for index, given in enumerate(self._solver.settings.materials.values()):
            group = next((group for group in self.generated if group.material == index), None)
            if not given.bulk_density or not (group or index in known):
                continue
            if group and index not in known:
                depth = float(np.ptp(group.corners[:, 2])) if isinstance(group, Bed) else None
                column = column_recipe(pouring_scene(scene, index, group.shape), group.sizes, depth)
                column = replace(
                    column,
                    surcharge=group.surcharge if isinstance(group, Bed) else 0,
                    coarse_graining=scene.coarse_factor,
                )
                with under(f"materials.{solids[index].name}.bulk_density"):
                    known[index] = density_for(
                        given.bulk_density, column, lambda r: settled(self._solver, r, 1)[0]
                    )
            solids[index] = replace(solids[index], density=known[index])
            self._solver.note(
                f"materials.{solids[index].name}: its grains fill "
                f"{given.bulk_density / known[index]:.1%} of a bed, so they get a density of "
                f"{known[index]:.4g} kg/m^3."
            )
        for insertion in self.insertions:
            insertion.density = solids[insertion.material].density
        return replace(scene, materials=tuple(solids))

    def at_start(
        self, scene: Scene, shapes: Sequence[Sequence[Shape]], markers: Floats
    ) -> tuple[Settled, frozenset[int]]:
        """The given particles and the settled beds, numbered in the scenario's order; and the ids
        of those that no coarse graining has enlarged."""
        runs = {name: run.at_start(scene, markers) for name, run in self._runs.items()}
        given = [g for n, g in self._given.items() if n not in runs]
        others, beds = Particles.joined([*given, *(r.particles for r in runs.values())]), self.beds
        parts: list[Particles] = []
        histories, singles = [], []
        for name, group in self._starting.items():
            if isinstance(group, Particles):
                part = runs.get(name) or Settled(group, History())
            else:
                part = group.settled(scene, shapes, markers, beds.index(group))
                if len(others) and not (clear := clear_of(scene, part.particles, others, 0)).all():
                    part = part.only(clear)
                    self._solver.note(
                        f"particles.{name}: left out {(~clear).sum():,} that overlap other groups."
                    )
                others = Particles.joined([others, part.particles])
            old = part.particles.id
            new = sum(map(len, parts)) + np.arange(len(old))
            parts.append(replace(part.particles, id=new))
            histories.append(part.history.renumbered(old, new))
            true_sized = self._runs[name].true_sized if name in runs else []
            singles += new[np.isin(old, true_sized) | (name in self._single)].tolist()
        return Settled(Particles.joined(parts), History.joined(histories)), frozenset(singles)

    def _add(self, ports: Ports, name: str, group: ParticleSettings) -> None:
        key = f"particles.{name}"
        kinds = [self._materials.for_grains(n, f"{key}.material") for n in group.material_names]
        if group.from_run:
            with under(f"{key}.from_run"):
                run = EarlierRun(self._solver, name, group.from_run, self._materials, self.shapes)
            self._runs[name], self.file_factors[name] = run, run.factor
            self._add_given(name, run.particles, (group.from_run.name, []))
        elif group.file:
            with under(f"{key}.file"):
                typed = isinstance(group.material, list)
                file = parse_particles(group.file.name, group.file.data, group.unit, typed)
                read = from_file(
                    self._solver, group.file.name, file, group, self._materials, self.shapes
                )
            self._add_given(name, read, (group.file.name, file.lines))
            self.file_factors[name] = None
            if group.bed:
                self._solver.note(f"{key}: the file takes the place of the generated bed.")
                with under(key):
                    real = sizes_of(group).median_diameter
                self.file_factors[name] = median_diameter(read.radius) / real
        elif group.positions and group.diameter:
            with under(f"{key}.diameter"):
                check_diameters(np.array([group.diameter]))
            with under(f"{key}.shape"):
                shape = self.shapes.index(group.shape)
            grains = Particles.of(
                group.positions,
                group.diameter / 2,
                velocity=group.velocity or 0.0,
                spin=group.spin or 0.0,
                material=kinds[0],
                shape=shape,
                orientation=normalised(np.array(group.orientation or (0.0, 0.0, 0.0, 1.0))),
            )
            self._add_given(name, grains, (f"{key}.positions", []))
            self._single.add(name)
        else:
            self._add_generated(ports, name, group, kinds[0])

    def _add_given(self, name: str, grains: Particles, origin: tuple[str, list[int]]) -> None:
        self._starting[name] = grains
        if name not in self._runs:
            self._origins.append(origin)
        diameter = median_diameter(grains.radius)
        for material, shape in np.unique([grains.material, grains.shape], axis=1).T.tolist():
            radius = grains.radius[(grains.material == material) & (grains.shape == shape)]
            self._count(material, shape, radius, diameter, len(grains))
            if len(radius) >= limits.FEWEST_IN_BULK:
                self._check_calibrated(name, material, shape)

    def _check_calibrated(self, name: str, material: int, shape: int) -> None:
        fitted, solver = self._materials.calibrated_shape(material), self._solver
        if not fitted or is_same(clump_of(fitted), self.shapes.clumps[shape]):
            return
        solid = self._materials.names[material]
        text = f"materials.{solid} was calibrated with another shape than that of particles.{name}"
        is_meant = solver.settings.particles[name].shape or solver.settings.materials[solid].shape
        if not (is_meant or solver.context.resuming or name in self._runs):
            raise InputError(
                f"{text}, whose angles would be far off. Give contacts.{solid}.{solid} a friction "
                "and a rolling_friction, or calibrate a material of that shape.",
                f"particles.{name}",
            )
        solver.warn(
            "not_as_calibrated",
            f"{text}, so its density and its angles will be off. Calibrate it with this shape.",
        )

    def _add_generated(
        self, ports: Ports, name: str, group: ParticleSettings, material: int
    ) -> None:
        key, solid = f"particles.{name}", self._materials.solids[material]
        with under(key):
            sizes = sizes_of(group)
        if isinstance(sizes, Sieve) and sizes.fines:
            self._solver.note(
                f"{key}: the {sizes.fines:.0%} that pass the finest sieve join the finest fraction."
            )
        with under(f"{key}.shape" if group.shape else f"materials.{solid.name}.shape"):
            shape = self.shapes.index(group.shape or self._materials.shape(material))
        self._check_calibrated(name, material, shape)
        self.materials.add(material)
        if group.insert:
            self.insertions.append(
                Insertion(
                    self._solver, ports, name, group.insert, sizes, material, shape, solid.density
                )
            )
        elif group.bed:
            with under(f"{key}.bed"):
                self._starting[name] = Bed(self._solver, name, group.bed, sizes, material, shape)

    def _count(
        self, material: int, shape: int, radius: Floats, diameter: float, count: float = np.inf
    ) -> None:
        clump = self.shapes.clumps[shape]
        self.materials.add(material)
        smallest = float(radius.min()) * clump.step_share
        self.smallest[material] = min(self.smallest.get(material, np.inf), smallest)
        self.largest = max(self.largest, float(radius.max()) * clump.reach)
        self._diameters.append((count >= limits.FEWEST_IN_BULK, diameter, material))

    def _origin(self, row: int) -> str:
        """Where a row of `_new` stands in the user's input."""
        starts = np.cumsum([0, *(len(g) for n, g in self._given.items() if n not in self._runs)])
        group = int(np.searchsorted(starts, row, side="right")) - 1
        (name, lines), row = self._origins[group], row - starts[group]
        return f"{name}, line {lines[row]}" if lines else f"{name}.{row}"

    def _check_overlap(self, scene: Scene) -> None:
        others = self._new
        for name, run in self._runs.items():
            if len(others) and not clear_of(scene, others, run.particles, -DEEPEST_AT_START).all():
                text = "its grains lie where those of another group do. Move that group."
                raise InputError(text, f"particles.{name}.from_run")
            others = Particles.joined([others, run.particles])
        if not (worst := deepest_overlap(scene, self._new)):
            return
        first, second, depth = worst
        text = (
            f"The particles of {self._origin(first)} and {self._origin(second)} "
            f"overlap by {100 * depth:.0f} % of a radius, and would burst apart. "
            "Look for repeated rows, or diameters given as radii."
        )
        if depth > 1:
            raise InputError(text, "particles")
        self._solver.warn("particles_overlap", text)
