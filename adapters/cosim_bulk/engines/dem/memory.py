"""The arrays behind a `State`: who owns them, and how they grow."""

from collections.abc import Callable
from typing import Any

import numpy as np

from cosim_bulk.engines.base import EngineError
from cosim_bulk.engines.dem import tree
from cosim_bulk.engines.dem.clump_records import Membership
from cosim_bulk.engines.dem.elements import bounds_of, elements_of
from cosim_bulk.engines.dem.state import BLOCK, IN_FLIGHT, Node, Scratch, State
from cosim_bulk.engines.dem.wall_records import PLANE, Element
from cosim_bulk.jit.lanes import GANG, WIDTH
from cosim_bulk.jit.records import Table, allocate
from cosim_bulk.scene import Floats, Integers, Mesh, Scene, Wall

_HEADROOM = 1.15
_MOST_ROWS = 2**31 - 2**20  # rows are numbered in 32 bits

# The tables that each pool's capacity sizes, where that is all there is to it.
_POOLED = {
    "batch_pool": ("batches", "flags", "springs"),
    "kept_pair_pool": ("kept_pairs",),
    "kept_wall_contact_pool": ("kept_wall_contacts",),
    "incident_pool": ("incidents",),
    "halo_pool": ("halo", "halo_blocks", "inflows"),
    "wall_neighbour_pool": ("wall_neighbours",),
}
_POOLS = (*_POOLED, "hit_pool", "slots")


class Memory:
    """One `State` and the arrays that its pointers point to, by the same names."""

    def __init__(self, scene: Scene, threads: int) -> None:
        self.block = allocate(State.dtype, 1)
        self.state: Any = self.block[0]
        self._tables: dict[str, Table] = {}
        self._scratch: dict[str, list[Table]] = {}
        self.clumps = scene.clumps
        self.memberships: Table = np.zeros(0, Membership.dtype)
        """Of each sphere if the scene has clumps, as they were when last read or written."""
        self.state["threads"] = threads
        self.make("scratch", threads)
        self.make("shares", threads)
        self.make_scratch("stack", tree.STACK)
        self.make_scratch("live", IN_FLIGHT + 1)
        self.make_scratch("pending", IN_FLIGHT // GANG)
        self._moving = np.flatnonzero([wall.moving for wall in scene.walls])
        are_last = self._moving[:1].tolist() == [len(scene.walls) - len(self._moving)]
        self._moving_rows = slice(-len(self._moving), None) if are_last else self._moving
        self._load_walls(scene.walls)
        self.size_scratch(0)

    def __getitem__(self, name: str) -> Table:
        return self._tables[name]

    def bind(self, name: str, table: Table) -> Table:
        self._tables[name] = table
        self.state[name] = table.ctypes.data
        return table

    def lend(self, name: str, table: Table) -> Table:
        """As `bind`, for the next task alone: the caller keeps the table."""
        self.state[name] = table.ctypes.data
        return table

    def make(self, name: str, count: int) -> Table:
        """Replace a table with `count` zeroed rows."""
        if count > _MOST_ROWS:
            raise EngineError(f"The scene needs {count} {name}, more than the engine can number.")
        self._tables.pop(name, None)
        return self.bind(name, allocate(State.layouts[name].item.dtype, count))

    def make_scratch(self, name: str, count: int, fill: int = 0) -> None:
        tables = [allocate(Scratch.layouts[name].item.dtype, count) for _ in self["scratch"]]
        for table in tables if fill else ():
            table[:] = fill
        self._scratch[name] = tables
        self["scratch"][name] = [table.ctypes.data for table in tables]

    def size_scratch(self, grains: int) -> None:
        elements = len(self["elements"])
        self.make_scratch("found", max(grains // WIDTH, elements) + 3 * WIDTH)
        self.make_scratch("near", elements + 1)
        self.make_scratch("halo", max(grains, BLOCK) + 1)
        self.make_scratch("halo_slot", grains, fill=-1)
        self.make_scratch("kept_slot", grains, fill=-1)

    def start_pools(self) -> None:
        for pool in _POOLS:
            self.resize(pool, 1)

    def resize(self, pool: str, capacity: int) -> None:
        """Give a pool a new capacity. Only wall contacts keep their contents."""
        old_slots = int(self.state["slots"]["capacity"])
        self.state[pool]["capacity"] = capacity
        for name in _POOLED.get(pool, ()):
            self.make(name, capacity)
        if pool == "halo_pool":
            self.make("loads", WIDTH * int(self.state["cluster_count"]) + capacity)
        elif pool == "hit_pool":
            self.make_scratch("hits", capacity)
        elif pool in ("wall_neighbour_pool", "slots"):
            old = self._tables.get("wall_contacts") if pool == "slots" else None
            wall_neighbours, slots = (
                int(self.state[name]["capacity"]) for name in ("wall_neighbour_pool", "slots")
            )
            wall_contacts = self.make("wall_contacts", wall_neighbours * slots).reshape(
                wall_neighbours, slots
            )
            if old is not None:
                wall_contacts[:, :old_slots] = old.reshape(wall_neighbours, old_slots)
            self.make("queue", wall_neighbours * slots)
            self.make_scratch("old_contacts", slots)

    def grow(self, pools: tuple[str, ...]) -> bool:
        """Grow the pools that were too small, and say whether any was."""
        grown = False
        for pool in pools:
            used, capacity = self.state[pool].item()
            if used > capacity:
                headroom = 2 if pool == "hit_pool" else _HEADROOM
                self.resize(pool, int(used * headroom))
                grown = True
        return grown

    def fill(self, run: Callable[[], None], *pools: str) -> None:
        """Run something that fills pools from empty, again and again until they are big enough."""
        while True:
            for pool in pools:
                self.state[pool]["used"] = 0
            run()
            if not self.grow(pools):
                return

    def kd_order(self, positions: Floats) -> Integers:
        points = self.make("points", len(positions))
        points["position"], points["index"] = positions, np.arange(len(positions))
        tree.sort_points.call(self.block.ctypes.data, len(points), 0)
        self.make("points", 0)
        return points["index"].copy()

    def set_markers(self, markers: Floats) -> None:
        if np.shape(markers) != (len(self._moving), 13) and np.size(markers) + len(self._moving):
            raise EngineError(
                f"The scene has {len(self._moving)} moving walls, so it needs as many markers of "
                f"13 numbers, not an array of shape {np.shape(markers)}."
            )
        if len(self._moving):
            self._marker_rows[self._moving_rows] = markers

    def _load_walls(self, walls: tuple[Wall, ...]) -> None:
        self.state["wall_count"] = len(walls)
        surfaces = self.make("walls", len(walls))
        self._marker_rows = self.make("markers", len(walls)).view(np.float64).reshape(-1, 13)
        self.make("wrenches", len(walls))
        self.make("excesses", len(walls))
        self.make("reliefs", len(walls))
        for pose in ("pose", "last_pose", "anchor"):
            for axis, direction in zip("xyz", np.eye(3), strict=True):
                surfaces[pose][axis] = direction
        self.first_triangles = [0]
        parts = [self._elements_of(wall) for wall in walls]
        ends = np.cumsum([len(part) for part in parts], dtype=int)
        elements = self.make("elements", sum(map(len, parts)))
        np.concatenate([elements[:0], *parts], out=elements)
        parts = np.split(elements, ends)[:-1]
        first, nodes = 0, [np.zeros(0, Node.dtype)]
        for wall, surface, pieces in zip(walls, surfaces, parts, strict=True):
            lower, upper = bounds_of(pieces)
            order = self.kd_order((lower + upper) / 2)
            margin = tree.ROUNDING * np.maximum(-lower, upper)
            surface["first_element"], surface["first_node"] = first, sum(map(len, nodes))
            nodes.append(tree.build_tree((lower - margin)[order], (upper + margin)[order]))
            surface["root"] = len(nodes[-1]) - 1
            surface["material"], surface["moving"] = wall.material, wall.moving
            surface["is_fixed_plane"] = not wall.moving and pieces["kind"].tolist() == [PLANE]
            size = np.linalg.norm(np.maximum(-lower, upper), axis=1).max(initial=0.0)
            surface["size"] = np.inf if (pieces["kind"] == PLANE).any() else size
            for name in Element.layouts:  # one at a time, since a fine mesh is large
                pieces[name] = pieces[name][order]
            first += len(pieces)
        np.concatenate(nodes, out=self.make("element_nodes", sum(map(len, nodes))))

    def _elements_of(self, wall: Wall) -> Table:
        triangle = self.first_triangles[-1]
        parts = [np.zeros(0, Element.dtype)]
        with np.errstate(all="ignore"):
            for shape in wall.shapes:
                parts.append(elements_of(shape, triangle))
                triangle += len(parts[-1]) if isinstance(shape, Mesh) else 0
        self.first_triangles.append(triangle)
        pieces = parts[1] if len(parts) == 2 else np.concatenate(parts)
        if not all(np.isfinite(pieces[name]).all() for name in Element.layouts):
            raise EngineError(
                f"The wall {wall.name} has a coordinate that is not a finite number, "
                "or a direction of zero length."
            )
        return pieces
