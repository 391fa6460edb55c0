"""What makes a run suspect. Each kind is told once when it happens, and totalled at the end."""

from collections.abc import Sequence

import numpy as np

from cosim import Ports, Solver
from cosim.units import format_quantity
from cosim_bulk import limits
from cosim_bulk.engines.base import Incident, Statistics
from cosim_bulk.scene import Floats, Scene

# For each kind: its signal, what befell the first, the remedy, and what befell all.
_INCIDENTS = {
    "left": (
        "lost",
        "left the domain at {place} and was removed",
        "If that is not meant, close the walls or widen the domain.",
        "left the domain",
    ),
    "crossed": (
        "crossed",
        "passed through {wall} at {place}",
        "It is too soft for its speed or load: raise the modulus, or shorten run.step if the "
        "wall moves fast.",
        "passed through a wall",
    ),
    "pinched": (
        "pinched",
        "is pinched against {wall} at {place}, by over half of its radius",
        "A real grain would break, so forces that depend on it, such as a grab's closing peak, are "
        "uncertain. Give its material a crushing_strength, or a higher modulus.",
        "became pinched",
    ),
}
_SAMPLES_BEFORE_SOFT = 3  # one hard knock does not make a bed soft


def place_text(position: Floats) -> str:
    return f"({', '.join(f'{value:.4g}' for value in position)}) m"


class Incidents:
    def __init__(self, solver: Solver, ports: Ports) -> None:
        self._solver = solver
        self._signals = [ports.output(signal) for signal, *_ in _INCIDENTS.values()]
        self._lost_mass = ports.output("lost_mass", "kg")
        self.state = np.zeros((len(_INCIDENTS), 2))
        """The count and the mass of each kind."""

    def add(self, incidents: Sequence[Incident], scene: Scene) -> None:
        for incident in incidents:
            row = list(_INCIDENTS).index(incident.kind)
            code, what, remedy, _ = _INCIDENTS[incident.kind]
            if not self.state[row, 0]:
                wall = "" if incident.wall is None else scene.walls[incident.wall].name
                what = what.format(wall=wall, place=place_text(incident.position))
                text = f"Particle {incident.id} {what}. {remedy}"
                self._solver.warn(f"particle_{code}", text, subject=wall)
            self.state[row] += 1, incident.mass
            self._signals[row].value = self.state[row, 0]
        self._lost_mass.value = self.state[0, 1]

    def conclude(self) -> None:
        for (code, *_, what), (count, mass) in zip(_INCIDENTS.values(), self.state, strict=True):
            if count > 1:
                text = f"In all, {count:,.0f} particles ({format_quantity(mass, 'kg')}) {what}."
                self._solver.warn(f"particle_{code}_total", text)


class Crushed:
    """Grains that have yielded, as far as they are still there."""

    def __init__(self, solver: Solver, ports: Ports) -> None:
        self._solver = solver
        self._count, self._mass = ports.output("crushed"), ports.output("crushed_mass", "kg")

    def sample(self, mass: Floats) -> None:
        """Of each of those grains."""
        self._count.value, self._mass.value = len(mass), mass.sum()

    def conclude(self) -> None:
        if count := int(self._count.value):
            some = "1 grain" if count == 1 else f"{count:,} grains"
            mass = format_quantity(self._mass.value, "kg")
            self._solver.event("crushed", f"{some} ({mass}) yielded at the crushing strength.")


class Softness:
    def __init__(self, solver: Solver, scene: Scene) -> None:
        self._solver = solver
        factor = scene.coarse_factor
        self._limit = min(limits.MEAN_OVERLAP * factor, limits.MEAN_OVERLAP_WHEN_COARSE)
        # A plastic dent is meant, and only the overlap that would spring back tells of softness.
        self._limit /= 1 - max(c.plasticity for c in scene.contacts.values()) ** (2 / 3)
        self.state = np.zeros(3)
        """Samples in all, samples over the limit, and the highest mean overlap."""

    def sample(self, statistics: Statistics) -> None:
        self.state[0] += 1
        overlap = statistics.mean_overlap
        if statistics.contacts < limits.FEWEST_IN_BULK or overlap <= self._limit:
            return
        self.state[1:] = self.state[1] + 1, max(self.state[2], overlap)
        if self.state[1] == _SAMPLES_BEFORE_SOFT:
            self._solver.warn(
                "soft_particles",
                f"The mean overlap is {100 * overlap:.2g} % of the radius. Above "
                f"{100 * self._limit:.2g} %, particles are soft enough to understate digging "
                "forces. Raise their modulus.",
            )

    def conclude(self) -> None:
        samples, over, highest = self.state
        if over >= _SAMPLES_BEFORE_SOFT or over > samples / 2:
            # By Hertz, overlap under a given load goes as modulus^(-2/3).
            factor = (highest / self._limit) ** 1.5
            self._solver.warn(
                "soft_particles_total",
                f"The mean overlap was above {100 * self._limit:.2g} % of the radius for "
                f"{100 * over / samples:.0f} % of the run, and {100 * highest:.2g} % at most. "
                f"Particles {factor:.2g} times as stiff would stay below.",
            )


class Strays:
    """Particles that fall for ever, since the domain has no bottom."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._down = np.array(solver.context.gravity)
        self._depth = np.inf
        self.state = np.zeros(2)
        """How many there are now, and whether that was told."""

    def prepare(self, points: Floats) -> None:
        """`points` span the walls and particles at time 0."""
        if self._down.any() and len(points):
            self._down /= np.linalg.norm(self._down)
            self._depth = (points @ self._down).max() + np.ptp(points, axis=0).max()

    def sample(self, position: Floats, markers: Floats, reach: Floats) -> None:
        """A tool, which reaches so far from its marker, may carry particles lower."""
        if self._depth == np.inf:
            return
        depth = np.max(markers[:, :3] @ self._down + 2 * reach, initial=self._depth)
        self.state[0] = np.count_nonzero(np.einsum("pk,k->p", position, self._down) > depth)
        if self.state[0] and not self.state[1]:
            self.state[1] = True
            self._solver.warn(
                "particle_falling",
                "A particle has fallen far below every wall. If that is meant, give the solver a "
                "domain or a removal region; if not, close the walls.",
            )

    def conclude(self) -> None:
        if self.state[0] > 1:
            text = f"In all, {self.state[0]:,.0f} particles have fallen far below every wall."
            self._solver.warn("particle_falling_total", text)
