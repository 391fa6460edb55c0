"""Grains and their contacts as plain arrays, for sorting, adding, removing and saving."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from cosim_bulk.clumps import MOST_SPHERES, Clump, spun
from cosim_bulk.engines.base import EngineError
from cosim_bulk.engines.dem import clump_tables
from cosim_bulk.engines.dem.clump_records import Membership
from cosim_bulk.engines.dem.grain_records import Grain, KeptPair, Label
from cosim_bulk.engines.dem.memory import Memory
from cosim_bulk.engines.dem.state import ASLEEP, BLOCK
from cosim_bulk.engines.dem.wall_records import KeptWallContact
from cosim_bulk.history import AT_WALL, PAIR, History, rows_of
from cosim_bulk.jit.lanes import WIDTH
from cosim_bulk.jit.records import Table
from cosim_bulk.scene import Floats, Integers, Particles, Scene

# The fields of a `Cluster` that cannot be worked out again, for one grain.
_EXTRAS = np.dtype([("fraction", "f4", 3), ("velocity_error", "f4", 3), ("skin", "f4")])
_PER_GRAIN = ("grains", "labels", "extras", "activity", "memberships")


def _lanes_to_rows(field: Table, count: int) -> Table:
    rows = np.moveaxis(field, -1, 1)
    return rows.reshape(-1, *rows.shape[2:])[:count]


def _rows_to_lanes(rows: Table, field: Table) -> None:
    padded = np.zeros((len(field) * WIDTH, *rows.shape[1:]), rows.dtype)
    padded[: len(rows)] = rows
    field[:] = np.moveaxis(padded.reshape(len(field), WIDTH, *rows.shape[1:]), 1, -1)


def _raw(table: Table) -> Table:
    """NumPy copies whole rows many times faster than it copies their fields."""
    return table.view(f"V{table.dtype.itemsize}")


def take(table: Table, rows: Integers) -> Table:
    return _raw(table).take(rows).view(table.dtype) if len(table) else table


def _copy_shared(source: Table, target: Table) -> None:
    for name in set(source.dtype.names or ()) & set(target.dtype.names or ()):
        target[name] = source[name]


@dataclass
class Population:
    grains: Table
    labels: Table
    extras: Table
    activity: Table
    memberships: Table
    """Empty in a scene without clumps."""
    pairs: Table
    wall_contacts: Table

    @classmethod
    def of(cls, scene: Scene, particles: Particles, unit: Floats) -> Self:
        """New grains, with no contacts."""
        spheres, owner = scene.spheres(particles)
        count, mass = len(spheres), scene.mass(particles)[owner]
        grains, labels = np.zeros(count, Grain.dtype), np.zeros(count, Label.dtype)
        grains["radius"] = labels["radius"] = spheres.radius
        grains["velocity"], grains["spin"] = spheres.velocity, spheres.spin
        grains["inverse_mass"], grains["material"] = 1 / mass, spheres.material
        labels["id"], labels["size"] = particles.id[owner], particles.radius[owner]
        extras = np.zeros(count, _EXTRAS)
        extras["velocity_error"] = spheres.velocity - grains["velocity"]
        memberships = np.zeros(0, Membership.dtype)
        if scene.has_clumps:
            memberships = clump_tables.memberships(scene.clumps, particles[owner], mass, spheres.id)
        contacts = np.zeros(0, KeptPair.dtype), np.zeros(0, KeptWallContact.dtype)
        population = cls(grains, labels, extras, np.zeros(count, np.uint8), memberships, *contacts)
        population.put_at(spheres.position, particles.position[owner], unit)
        return population

    @classmethod
    def read(cls, memory: Memory) -> Self:
        """The grains in `memory`, with the contacts that were last kept. These are mostly views."""
        state = memory.state
        count = int(state["count"])
        extras = np.zeros(count, _EXTRAS)
        for name in _EXTRAS.names or ():
            extras[name] = _lanes_to_rows(memory["clusters"][name], count)
        return cls(
            memory["grains"][:count],
            memory["labels"],
            extras,
            memory["activity"][:count],
            clump_tables.read_batches(memory) if len(memory.memberships) else memory.memberships,
            memory["kept_pairs"][: state["kept_pair_pool"]["used"]],
            memory["kept_wall_contacts"][: state["kept_wall_contact_pool"]["used"]],
        )

    def write(self, memory: Memory) -> None:
        """Put these grains in `memory` instead of its own. Its neighbour lists are then void."""
        state, count = memory.state, len(self)
        clusters, blocks = -(-count // WIDTH), -(-count // BLOCK)
        state["count"], state["cluster_count"], state["block_count"] = count, clusters, blocks
        _raw(memory.make("grains", clusters * WIDTH))[:count] = _raw(self.grains)
        _raw(memory.make("labels", count))[:] = _raw(self.labels)
        activity = memory.make("activity", clusters * WIDTH)
        activity[:count], activity[count:] = self.activity, ASLEEP
        memory.bind("awake", np.packbits(activity != ASLEEP, bitorder="little"))
        table = memory.make("clusters", clusters)
        for name in _EXTRAS.names or ():
            _rows_to_lanes(self.extras[name], table[name])
        if len(memory.clumps) > 1:
            clump_tables.write_batches(memory, self.memberships)
        memory.make("spheres", clusters)
        memory.make("cluster_bounds", clusters)
        memory.make("blocks", blocks)
        memory.make("patches", blocks * int(state["wall_count"]))
        memory.resize("halo_pool", int(state["halo_pool"]["capacity"]))
        memory.size_scratch(count)
        for pool, name, rows in [
            ("kept_pair_pool", "kept_pairs", self.pairs),
            ("kept_wall_contact_pool", "kept_wall_contacts", self.wall_contacts),
        ]:
            state[pool]["used"] = len(rows)
            memory.grow((pool,))
            _raw(memory[name])[: len(rows)] = _raw(rows)

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def numbers(self) -> Integers:
        """Of the spheres."""
        member = self.memberships["member"] if len(self.memberships) else 0
        return np.asarray(self.labels["id"] * MOST_SPHERES + member)

    @property
    def leading(self) -> Integers | slice:
        """The row of each grain's first sphere."""
        if not len(self.memberships):
            return slice(None)
        return np.flatnonzero(self.memberships["member"] == 0)

    def position(self, unit: Floats) -> Floats:
        position: Floats = self._whole() * unit + self.extras["fraction"] * unit
        return position

    def centres(self, unit: Floats) -> Floats:
        """Of each sphere's grain."""
        if not len(clumps := self.memberships):
            return self.position(unit)
        return np.asarray((self._whole() + clumps["to_centre"]) * unit + clumps["fraction"] * unit)

    def clumps(self, shapes: Sequence[Clump], unit: Floats, lead: float) -> Particles:
        """As they were `lead` seconds before their stored positions."""
        rows = self.leading
        grains, table = self.grains[rows], self.memberships[rows]
        velocity, mass = clump_tables.exact(table, "velocity"), 1 / grains["inverse_mass"]
        turn = clump_tables.orientation_of(table)
        turn = spun(turn, -lead * clump_tables.spin_of(shapes, table, mass, turn))
        particles = Particles.of(
            self.centres(unit)[rows] - lead * velocity,
            table["size"],
            velocity=velocity,
            spin=clump_tables.spin_of(shapes, table, mass, turn),
            material=grains["material"],
            shape=table["shape"],
            orientation=turn,
        )
        return replace(particles, id=self.labels["id"][rows])

    def put_at(self, position: Floats, centres: Floats, unit: Floats) -> None:
        """`centres` are those of each sphere's grain."""
        exact = position / unit
        if (distant := np.abs(exact).max(axis=1, initial=0.0) > 2.0**52).any():
            raise EngineError(
                f"Particle {self.labels['id'][distant][0]} lies more than 10 million radii from "
                "the origin. Check the unit of its position."
            )
        self.labels["anchor"] = whole = np.rint(exact).astype(np.int64)
        self.grains["place"] = whole.astype(np.int32)
        self.extras["fraction"] = exact - whole
        if len(self.memberships):
            exact = centres / unit
            self.memberships["to_centre"] = np.rint(exact).astype(np.int64) - whole
            self.memberships["fraction"] = exact - np.rint(exact)

    def _whole(self) -> Integers:
        anchor = self.labels["anchor"]
        return np.asarray(anchor + (self.grains["place"] - anchor.astype(np.int32)))

    def history(self) -> History:
        """In an order that does not depend on threads."""
        numbers, contacts = self.numbers, self.wall_contacts["contact"]
        pairs, at_walls = np.zeros(len(self.pairs), PAIR), np.zeros(len(contacts), AT_WALL)
        _copy_shared(self.pairs, pairs)
        _copy_shared(contacts, at_walls)
        pairs["first"], pairs["second"] = numbers[pairs["first"]], numbers[pairs["second"]]
        at_walls["sphere"], at_walls["wall"] = (
            numbers[contacts["grain"]],
            self.wall_contacts["wall"],
        )
        at_walls = at_walls[(contacts["holding"] > 0) | (contacts["dent"] > 0)]
        return History(
            pairs[np.lexsort((pairs["second"], pairs["first"]))],
            at_walls[np.lexsort((at_walls["wall"], at_walls["sphere"]))],
        )

    def remembering(self, history: History) -> Self:
        """With these contacts in place of its own. It must be sorted before it is used."""
        numbers = self.numbers
        pairs = np.zeros(len(history.pairs), KeptPair.dtype)
        _copy_shared(history.pairs, pairs)
        for side in ("first", "second"):
            pairs[side] = rows_of(history.pairs[side], numbers)
        at_walls = np.zeros(len(history.at_walls), KeptWallContact.dtype)
        _copy_shared(history.at_walls, at_walls["contact"])
        at_walls["contact"]["grain"] = rows_of(history.at_walls["sphere"], numbers)
        at_walls["wall"], at_walls["contact"]["holding"] = history.at_walls["wall"], 1.0
        # A contact with a mesh gets its triangle when it is found again. A plane has none.
        at_walls["contact"]["triangle"] = -1
        return replace(
            self,
            pairs=pairs[(pairs["first"] >= 0) & (pairs["second"] >= 0)],
            wall_contacts=at_walls[at_walls["contact"]["grain"] >= 0],
        )

    def joined(self, later: Self) -> Self:
        """These grains, and then others that have no contacts."""
        tables = [(getattr(self, name), getattr(later, name)) for name in _PER_GRAIN]
        rows = [np.concatenate([_raw(a), _raw(b)]).view(a.dtype) for a, b in tables]
        return type(self)(
            rows[0], rows[1], rows[2], rows[3], rows[4], self.pairs, self.wall_contacts
        )

    def taken(self, rows: Integers) -> Self:
        """Some of the grains in a new order, with the contacts among them."""
        renumbered = np.full(len(self), -1, np.int32)
        renumbered[rows] = np.arange(len(rows))
        first, second = renumbered[self.pairs["first"]], renumbered[self.pairs["second"]]
        kept = np.flatnonzero((first >= 0) & (second >= 0))
        pairs, first, second = take(self.pairs, kept), first[kept], second[kept]
        pairs["first"], pairs["second"] = np.minimum(first, second), np.maximum(first, second)
        sign = np.where(first < second, np.float32(1), np.float32(-1))[:, None]
        pairs["shear"] *= sign
        pairs["roll"] *= sign
        grain = renumbered[self.wall_contacts["contact"]["grain"]]
        wall_contacts = take(self.wall_contacts, np.flatnonzero(grain >= 0))
        wall_contacts["contact"]["grain"] = grain[grain >= 0]
        tables = {name: take(getattr(self, name), rows) for name in _PER_GRAIN}
        return type(self)(**tables, pairs=pairs, wall_contacts=wall_contacts)

    def to_arrays(self) -> dict[str, Table]:
        """One plain array for each field, in an order that does not depend on threads."""
        pairs = self.pairs[np.lexsort((self.pairs["second"], self.pairs["first"]))]
        wall_contacts = self.wall_contacts[
            np.lexsort((self.wall_contacts["wall"], self.wall_contacts["contact"]["grain"]))
        ]
        tables = {**vars(self), "pairs": pairs, "wall_contacts": wall_contacts}
        if not len(self.memberships):
            del tables["memberships"]
        return {
            name: field.copy()
            for prefix, table in tables.items()
            for name, field in named_fields(prefix, table).items()
        }

    @classmethod
    def from_arrays(cls, arrays: dict[str, Table]) -> Self:
        count = len(arrays["activity"])
        population = cls(
            np.zeros(count, Grain.dtype),
            np.zeros(count, Label.dtype),
            np.zeros(count, _EXTRAS),
            np.zeros(count, np.uint8),
            np.zeros(len(arrays.get("memberships_size", ())), Membership.dtype),
            np.zeros(len(arrays["pairs_first"]), KeptPair.dtype),
            np.zeros(len(arrays["wall_contacts_wall"]), KeptWallContact.dtype),
        )
        for prefix, table in vars(population).items():
            for name, field in named_fields(prefix, table).items() if len(table) else ():
                field[:] = arrays[name]
        return population


def named_fields(prefix: str, table: Table) -> dict[str, Table]:
    """Views of a table's plain fields, but for the links that every search makes anew."""
    if table.dtype.names is None:
        return {prefix: table}
    return {
        name: field
        for child in table.dtype.names
        if child not in ("next", "first_kept_pair", "first_kept_wall_contact")
        for name, field in named_fields(f"{prefix}_{child}", table[child]).items()
    }
