"""The Python side of a neighbour search: scales, order, and the calls that make the lists."""

import math
from collections.abc import Callable

import numpy as np

from cosim_bulk.dem import neighbours, properties, sites
from cosim_bulk.dem.compiling import Task
from cosim_bulk.dem.memory import Memory
from cosim_bulk.dem.population import Population
from cosim_bulk.dem.team import Team
from cosim_bulk.dem.tree import build_tree
from cosim_bulk.engine import EngineError
from cosim_bulk.scene import Floats, Scene

# In median radii.
_LEAST_LEASH, _GREATEST_LEASH, _GREATEST_WALL_LEASH = 0.25, 1.0, 2.0
_WRAP_RADII = 16  # places wrap round after no less than this many of the largest radius
_NARROWEST_PERIOD = 4.2  # largest radii: any less, and a grain could touch two images of another
_SORT_AGAIN = 1.15  # once the search has become this much dearer than after the last sort

TASKS = (
    neighbours.drop_anchors,
    neighbours.outline_clusters,
    neighbours.keep_pairs,
    neighbours.link_kept,
    neighbours.find_pairs,
    neighbours.route_halo,
    sites.find_sites,
    sites.keep_touches,
)


class Search:
    def __init__(self, scene: Scene, memory: Memory, team: Team) -> None:
        self._scene, self._memory, self._team = scene, memory, team
        self._state = memory.state
        self._periodic = np.array(scene.periodic)
        self._span = np.where(self._periodic, np.subtract(scene.upper, scene.lower), np.inf)
        if not ((self._span > 0) & (np.isfinite(self._span) == self._periodic)).all():
            raise EngineError("A periodic axis needs a finite domain. Give both of its bounds.")
        self._state["domain_lower"] = scene.lower
        self._state["domain_upper"] = np.where(self._periodic, np.inf, scene.upper)

    def fit_scales(self, radius: Floats) -> None:
        """Choose the unit of position and the leashes for grains of these sizes."""
        state = self._state
        if not len(radius):
            return
        largest, median = float(radius.max()), float(np.median(radius))
        if self._span.min() < _NARROWEST_PERIOD * largest:
            raise EngineError(
                f"The domain is {self._span.min():.4g} m wide along a periodic axis. Particles of "
                f"radius {largest:.4g} m need at least {_NARROWEST_PERIOD * largest:.4g} m."
            )
        greatest = min(_GREATEST_LEASH * median, 0.99 * (self._span.min() / 4 - largest))
        least = min(_LEAST_LEASH * median, greatest)
        jkr = self._scene.cohesion == "jkr"
        pull_range = properties.pull_range(self._memory["properties"], largest) if jkr else 0.0
        if pull_range > least:
            raise EngineError(
                f"JKR adhesion would hold particles across a gap of {pull_range:.3g} m, too wide "
                f"for a radius of {median:.3g} m. Lower the surface energy or raise the modulus."
            )
        wrap = 2.0 ** math.ceil(math.log2(_WRAP_RADII * largest))
        span = np.where(self._periodic, self._span, wrap)
        wraps = np.maximum(span // wrap, 1)
        state["unit"], state["period"] = span / wraps / 2**32, wraps * self._periodic * 2**32
        state["least_leash"], state["greatest_leash"] = least, greatest
        state["pull_range"] = pull_range

    def keep_contacts(self) -> None:
        self._memory.fill(self._shared(neighbours.keep_pairs), "kept_pair_pool")
        self.keep_touches()

    def keep_touches(self) -> None:
        self._memory.fill(self._shared(sites.keep_touches), "kept_touch_pool")

    def sort(self, population: Population) -> None:
        """Take on a population, in k-d order."""
        order = self._memory.kd_order(population.position(self._state["unit"]))
        population.taken(order).write(self._memory)
        self._state["sorted_cost"] = 0

    def needs_sorting(self) -> bool:
        cost = self._memory["blocks"]["clusters_tested"].sum()
        return bool(cost > _SORT_AGAIN * self._state["sorted_cost"])

    def drop_anchors(self) -> None:
        """Anchor grains and walls where they are now."""
        state, walls = self._state, self._memory["walls"]
        state["any_outside"] = state["search_due"] = 0
        self._team.share(neighbours.drop_anchors)
        walls["anchor"] = walls["pose"]
        longest = np.maximum(_GREATEST_WALL_LEASH * state["greatest_leash"], walls["stride"])
        run = 2 * neighbours.LEASH_STEPS * walls["stride"]
        walls["leash"] = np.clip(run, state["least_leash"], longest) * walls["moving"]

    def make_lists(self) -> None:
        """List the pairs and the sites about the anchors, with the contacts that were kept."""
        memory, state, team = self._memory, self._state, self._team
        if not state["count"]:
            memory["walls"]["extent"] = np.nan_to_num(memory["walls"]["size"], posinf=0.0)
            return
        state["search_origin"] = memory["labels"]["anchor"][state["count"] // 2]
        team.share(neighbours.outline_clusters)
        bounds = memory["cluster_bounds"]
        nodes = memory.bind("nodes", build_tree(bounds["lower"], bounds["upper"]))
        state["root"] = len(nodes) - 1
        team.run(neighbours.link_kept)
        memory.fill(self._shared(neighbours.find_pairs), "hit_pool", "batch_pool", "halo_pool")
        team.run(neighbours.route_halo)
        memory.fill(self._shared(sites.find_sites), "site_pool", "slots")
        if not state["sorted_cost"]:
            state["sorted_cost"] = memory["blocks"]["clusters_tested"].sum()

        walls = memory["walls"]
        origins = walls["anchor"]["origin"] - state["search_origin"] * state["unit"]
        lower, upper = nodes[-1]["lower"].min(axis=1), nodes[-1]["upper"].max(axis=1)
        farthest = np.linalg.norm(np.maximum(origins - lower, upper - origins), axis=1)
        walls["extent"] = np.minimum(walls["size"], farthest + walls["leash"])

    def _shared(self, task: Task) -> Callable[[], None]:
        return lambda: self._team.share(task)
