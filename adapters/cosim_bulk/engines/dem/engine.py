"""The built-in engine."""

import weakref
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cosim_bulk.clumps import normalised, spun
from cosim_bulk.contact_models.model import contact_model
from cosim_bulk.engines.base import EngineError, Incident, Statistics, TriangleLoads, WallContacts
from cosim_bulk.engines.dem import (
    clump_tables,
    crushing,
    linking,
    motion,
    pairs,
    properties,
    search,
    sleep,
    stepping,
    wall_detection,
)
from cosim_bulk.engines.dem import state as codes
from cosim_bulk.engines.dem.memory import Memory
from cosim_bulk.engines.dem.population import Population, named_fields, take
from cosim_bulk.engines.dem.readout import Readout
from cosim_bulk.engines.dem.relief import Relief
from cosim_bulk.engines.dem.saved_formats import FORMAT, in_present_format, was_kept_awake
from cosim_bulk.engines.dem.thread_pool import ThreadPool
from cosim_bulk.engines.dem.wall_records import CROSSED
from cosim_bulk.engines.dem.wear import Wear
from cosim_bulk.history import History
from cosim_bulk.jit.records import Table
from cosim_bulk.scene import Floats, Integers, Particles, Scene

_SAVED_SCALARS = (
    *("step", "unit", "period", "least_skin", "greatest_skin", "pull_range", "only_material"),
    *("search_due", "sorted_cost", "sleep_speed", "sleep_delay", "wall_pace", "since_review"),
    *("review_due", "wake_all"),
)
# The defaults for sleep, in units of sqrt(g d) and sqrt(d / g) for the median diameter d.
_SLEEP_SPEED, _SLEEP_DELAY = 0.01, 0.3


class Dem:
    """Soft spheres, and clumps of them, among rigid walls. It meets `Engine`."""

    def __init__(self, scene: Scene, markers: Floats) -> None:
        self._scene, self._model = scene, contact_model(scene.cohesion, scene.rolling)
        self._memory = memory = Memory(scene, max(scene.threads, 1))
        self._state = state = memory.state
        self._thread_pool = ThreadPool(memory.block, max(scene.threads, 1))
        self._closer = weakref.finalize(self, self._thread_pool.close)
        self._search = search.Search(scene, memory, self._thread_pool)
        self._readout = Readout(memory, self._thread_pool)
        self._incidents: list[Incident] = []
        self._wrenches = memory["wrenches"].view(np.float64).reshape(-1, 6)
        self._reliefs = memory["reliefs"].view(np.float64).reshape(-1, 6)
        self._needs_attention, self._step = memory.make("needs_attention", 1).data, 0.0
        state["gravity"], state["unit"] = scene.gravity, 2.0**-32
        state["grains_turn"] = scene.rolling != "locked"
        state["material_count"] = len(scene.materials)
        state["least_skin"] = state["greatest_skin"] = 1.0
        state["sleep_delay"] = 1.0
        state["fixed_loads_unread"] = bool(scene.sleep and scene.sleep.fixed_loads_unread)
        memory.bind("properties", properties.property_table(scene, self._model))
        crushing.set_strengths(scene, memory)
        self._move = linking.step_tasks(scene)["move"]
        self._wear = Wear(scene, memory)
        memory.start_pools()
        coarse = scene.coarse_graining
        self._relief = Relief(memory, coarse) if coarse and scene.walls else None
        for name, address in linking.link(scene).items():
            state["tasks"][name] = address

        memory.set_markers(markers)
        self._thread_pool.run(motion.place_walls)
        self._check_sound()
        walls = memory["walls"]
        walls["last_pose"], walls["stride"] = walls["pose"], 0.0
        self._newcomers(Particles.none()).write(memory)
        self._add(scene.particles, scene.history)
        self._find_first_wall_contacts()
        if self._relief and len(scene.history.at_walls):
            self._relief.look(self._touching())

    def advance(self, step: float, count: int, markers: Floats) -> Floats:
        if not (step > 0 and count > 0):
            raise EngineError(f"A window needs a positive step and count, not {step} and {count}.")
        self._memory.set_markers(markers)
        self._thread_pool.open()
        try:
            if step != self._step:
                self._change_step(step)
            self._thread_pool.run(stepping.take_steps, count)
            while self._needs_attention[0] and self._attend():
                self._thread_pool.run(stepping.take_steps)
        finally:
            self._thread_pool.shut()
        return self._wrenches + self._reliefs

    def relief(self) -> Floats:
        return self._reliefs.copy()

    def particles(self) -> Particles:
        scene, state = self._scene, self._state
        if len(self._memory.memberships):
            population = Population.read(self._memory)
            particles = population.clumps(scene.clumps, state["unit"], 0.5 * state["step"])
            particles = particles[np.argsort(particles.id)]
        else:
            particles = self._readout.particles()
        for axis in np.flatnonzero(scene.periodic):
            lower, upper, along = scene.lower[axis], scene.upper[axis], particles.position[:, axis]
            along[:] = lower + (along - lower) % (upper - lower)
        return particles

    def add(self, particles: Particles) -> None:
        self._add(particles, History())

    def _add(self, particles: Particles, history: History) -> None:
        """Only the first grains may have a `history`."""
        scene, state = self._scene, self._state
        properties.check_particles(scene, particles)
        self._search.keep_contacts()
        present = Population.read(self._memory)
        ids = np.r_[present.labels["id"][present.leading], particles.id]
        ids, counts = np.unique(ids, return_counts=True)
        if (counts > 1).any():
            raise EngineError(f"Two particles have the id {ids[counts > 1][0]}. Number them apart.")
        materials = np.union1d(present.grains["material"], particles.material).tolist()
        properties.check_materials(scene, materials)

        old_unit = state["unit"].copy()
        radius = np.r_[present.labels["radius"], scene.spheres(particles)[0].radius]
        sizes = np.r_[present.labels["size"], particles.radius]
        self._search.fit_scales(radius, sizes.max(initial=0) * max(c.reach for c in scene.clumps))
        self._fit_sleep(sizes if scene.has_clumps else radius)
        state["only_material"] = materials[0] if len(materials) == 1 else -1
        if (state["unit"] != old_unit).any():
            present.put_at(present.position(old_unit), present.centres(old_unit), state["unit"])
        population = present.joined(self._newcomers(particles))
        self._search.sort(population.remembering(history) if history else population)
        self._make_lists()

    def remove(self, ids: Integers) -> None:
        self._search.keep_contacts()
        present = Population.read(self._memory)
        staying = np.flatnonzero(~np.isin(present.labels["id"], ids))
        if len(staying) < len(present):
            self._search.sort(present.taken(staying))
            self._make_lists()

    def statistics(self) -> Statistics:
        memory = self._memory
        self._thread_pool.parallel_for(pairs.measure_overlaps)
        blocks, grains = memory["blocks"], memory["grains"][: self._state["count"]]
        touching = self._touching()["contact"]
        overlaps = touching["overlap"].astype(float) / grains["radius"][touching["grain"]]
        overlaps = np.sort(overlaps[overlaps > 0])
        contacts = int(blocks["contacts"].sum()) + len(overlaps)
        mass, awake = 1 / grains["inverse_mass"].astype(float), memory["activity"] != codes.ASLEEP
        if len(memory.memberships):
            clumps = clump_tables.read_batches(memory)
            rows = np.flatnonzero(clumps["member"] == 0)
            mass, awake, velocity = mass[rows], awake[rows], clumps["velocity"][rows]
            turning = np.vdot(clumps["momentum"][rows].astype(float), grains["spin"][rows]) / 2
        else:
            velocity, rim = grains["velocity"], grains["spin"] * grains["radius"][:, None]
            turning = 0.2 * np.einsum("i,ij,ij->", mass, rim, rim)
        return Statistics(
            particles=len(mass),
            awake=int(awake.sum()),
            contacts=contacts,
            kinetic_energy=0.5 * float(np.einsum("i,ij,ij->", mass, velocity, velocity)),
            rotational_energy=float(turning),
            mean_overlap=float(blocks["overlap_sum"].sum() + overlaps.sum()) / max(contacts, 1),
            deepest_overlap=float(np.r_[blocks["deepest_overlap"], overlaps].max(initial=0.0)),
        )

    def history(self) -> History:
        self._search.keep_contacts()
        return Population.read(self._memory).history()

    def crushed(self) -> Integers:
        labels = self._memory["labels"]
        return np.unique(labels["id"][labels["crushed"] > 0])

    def halt(self) -> None:
        """Stop every grain where it is."""
        memory = self._memory
        memory["grains"]["velocity"] = memory["grains"]["spin"] = 0.0
        memory["clusters"]["velocity_error"] = 0.0
        for name in ("velocity", "momentum") if self._scene.has_clumps else ():
            memory["clump_batches"][name] = memory["clump_batches"][f"{name}_error"] = 0.0

    def incidents(self) -> list[Incident]:
        happened, self._incidents = self._incidents, []
        return happened

    def wall_contacts(self) -> WallContacts:
        kept = self._touching()
        ids = self._memory["labels"]["id"][kept["contact"]["grain"]]
        order = np.lexsort((kept["wall"], ids))
        contact, wall = kept["contact"][order], kept["wall"][order].astype(np.int64)
        own_number = contact["triangle"] - np.array(self._memory.first_triangles)[wall]
        return WallContacts(
            id=ids[order],
            wall=wall,
            triangle=np.where(contact["triangle"] < 0, -1, own_number),
            point=self._memory["walls"]["pose"]["origin"][wall] + contact["arm"],
            force_on_wall=(contact["excess"][:, None] - 1.0) * contact["force"].astype(np.float64),
            overlap=contact["overlap"].astype(np.float64),
        )

    def triangle_loads(self, wall: int) -> TriangleLoads:
        if not self._scene.wear:
            raise EngineError("Loads on triangles are summed only in a scene with wear turned on.")
        return self._wear.loads(wall)

    def save(self) -> dict[str, NDArray[Any]]:
        self._search.keep_contacts()
        own = {name: field.copy() for name, field in self._saved_fields().items()}
        own |= {name: field.copy() for name, field in self._saved_relief().items()}
        return {"format": np.array([FORMAT]), **own, **Population.read(self._memory).to_arrays()}

    def restore(self, state: Mapping[str, NDArray[Any]]) -> None:
        fields, of_relief = self._saved_fields(), self._saved_relief()
        state = in_present_format(state, of_relief)
        fields, state = fields | of_relief, self._wear.spread(state) | state
        if any(np.shape(state.get(name, 0)) != field.shape for name, field in fields.items()):
            raise EngineError("This state was saved from a scene with other walls. Start afresh.")
        population = Population.from_arrays(dict(state))
        properties.check_materials(self._scene, np.unique(population.grains["material"]).tolist())
        for name, field in fields.items():
            field[:] = state[name]
        if was_kept_awake(state):
            self._scene = replace(self._scene, sleep=None)
            self._state["tasks"]["judge_rest"] = 0
        self._mark_true_sized(population)
        self._state["runaway"] = self._step = 0
        self._incidents = []
        population.write(self._memory)
        self._search.make_lists()
        if self._scene.sleep:
            self._thread_pool.parallel_for(sleep.apply_sleep)

    def close(self) -> None:
        self._closer()

    def _saved_fields(self) -> dict[str, Table]:
        walls = self._memory["walls"][["pose", "last_pose", "anchor", "skin", "stride"]]
        return {
            **{name: self._memory.block[name] for name in _SAVED_SCALARS},
            **named_fields("walls", walls),
            **named_fields("triangles", self._memory["triangle_sums"]),
            **named_fields("bins", self._wear.bin_sums),
        }

    def _saved_relief(self) -> dict[str, Table]:
        return self._relief.saved if self._relief else {}

    def _fit_sleep(self, radius: Floats) -> None:
        options, state = self._scene.sleep, self._state
        if options and len(radius):
            diameter, gravity = 2 * np.median(radius), np.linalg.norm(self._scene.gravity)
            speed = _SLEEP_SPEED * np.sqrt(gravity * diameter)
            delay = _SLEEP_DELAY * np.sqrt(diameter / (gravity or 9.81))
            state["sleep_speed"] = speed if options.speed is None else options.speed
            state["sleep_delay"] = delay if options.delay is None else max(options.delay, 1e-12)

    def _newcomers(self, particles: Particles) -> Population:
        if self._scene.rolling == "locked":
            particles = replace(particles, spin=np.zeros_like(particles.spin))
        lead = 0.5 * self._state["step"]
        ahead = replace(particles, position=particles.position + lead * particles.velocity)
        if self._scene.has_clumps:
            turn = spun(normalised(particles.orientation), lead * particles.spin)
            ahead = replace(ahead, orientation=turn)
        new = Population.of(self._scene, ahead, self._state["unit"])
        self._mark_true_sized(new)
        return new

    def _mark_true_sized(self, population: Population) -> None:
        if coarse := self._scene.coarse_graining:
            labels = population.labels
            labels["true_sized"] = np.isin(labels["id"], list(coarse.true_sized))

    def _change_step(self, step: float) -> None:
        """Keep the stored positions half a step ahead."""
        state = self._state
        if step != state["step"]:
            state["kick"], state["drift"] = 0.0, (step - state["step"]) / 2
            self._thread_pool.parallel_for(self._move)
            self._memory["flags"]["apart_until"] = 0.0
            self._memory["wall_neighbours"]["apart_until"] = 0.0
        state["kick"] = state["drift"] = state["step"] = self._step = step

    def _find_first_wall_contacts(self) -> None:
        """So that contacts with walls can be counted, and deep ones reported, at time 0."""
        self._memory.fill(
            lambda: self._thread_pool.parallel_for(wall_detection.find_wall_contacts),
            "slots",
            "incident_pool",
        )
        self._collect_incidents()

    def _attend(self) -> bool:
        """Do what the step loop handed back for, and say whether it has steps left."""
        state = self._state
        is_over = state["steps_taken"] == state["step_count"]
        self._check_sound()
        if self._memory.grow(("slots", "incident_pool")):
            state["incident_pool"]["used"] = 0
        elif state["incident_pool"]["used"]:
            self._collect_incidents()
        elif state["search_due"] and not is_over:
            self._search.keep_contacts()
            if self._search.needs_sorting():
                self._search.sort(Population.read(self._memory))
            self._make_lists()
        if self._relief and state["look_due"]:
            self._relief.renew(self._touching())
        return not is_over

    def _make_lists(self) -> None:
        self._search.drop_anchors()
        if self._state["any_outside"]:
            self._remove_outsiders()
        self._search.make_lists()
        self._state["review_due"] = self._scene.sleep is not None

    def _remove_outsiders(self) -> None:
        population = Population.read(self._memory)
        position = population.centres(self._state["unit"])
        beyond = (position < self._scene.lower) | (position > self._scene.upper)
        outside = (beyond & ~np.array(self._scene.periodic)).any(axis=1)
        if outside.any():
            rows = np.flatnonzero(outside)
            for row in rows[np.unique(population.labels["id"][rows], return_index=True)[1]]:
                self._report("left", row, None)
            self._search.sort(population.taken(np.flatnonzero(~outside)))

    def _collect_incidents(self) -> None:
        pool, labels = self._state["incident_pool"], self._memory["labels"]
        incidents = self._memory["incidents"][: pool["used"]].tolist()
        pool["used"] = 0
        for kind, row, wall in sorted(incidents, key=lambda m: (labels["id"][m[1]], m)):
            if kind == CROSSED:
                self._report("crossed", row, wall)
            elif not labels["pinched"][row]:
                whole = labels["id"] == labels["id"][row] if self._scene.has_clumps else row
                labels["pinched"][whole] = 1
                self._report("pinched", row, wall)

    def _report(self, kind: Any, row: int, wall: int | None) -> None:
        grain, label = self._memory["grains"][row], self._memory["labels"][row]
        whole = label["anchor"] + (grain["place"] - label["anchor"].astype(np.int32))
        radius = (
            self._memory.memberships["size"][row] if self._scene.has_clumps else label["radius"]
        )
        mass = self._scene.materials[grain["material"]].density * 4 / 3 * np.pi * radius**3
        position = whole * self._state["unit"]
        self._incidents.append(Incident(kind, int(label["id"]), wall, position, float(mass)))

    def _check_sound(self) -> None:
        if not self._state["runaway"]:
            return
        for wall, stride in zip(self._scene.walls, self._memory["walls"]["stride"], strict=True):
            if not np.isfinite(stride):
                raise EngineError(
                    f"The marker of {wall.name} is not finite, or its quaternion is zero."
                )
        grains = self._memory["grains"][: self._state["count"]]
        speed = np.linalg.norm(grains["velocity"].astype(float), axis=1)
        row = int(np.argmax(speed))
        raise EngineError(
            f"Particle {self._memory['labels']['id'][row]} moves at {speed[row]:.3g} m/s, more "
            f"than its own size in one step of {self._state['step']:.3g} s. If the run is "
            "unstable, shorten the step and check that nothing starts overlapping. If the particle "
            "is falling without end, bound the domain."
        )

    def _touching(self) -> Table:
        self._search.keep_wall_contacts()
        kept = self._memory["kept_wall_contacts"][: self._state["kept_wall_contact_pool"]["used"]]
        is_touching = (kept["contact"]["overlap"] > 0) | (kept["contact"]["holding"] > 0)
        return take(kept, np.flatnonzero(is_touching))
