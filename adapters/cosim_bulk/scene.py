"""What a DEM engine simulates, as plain data in SI units. No engine is named here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cosim_bulk.clumps import MOST_SPHERES, SPHERE, Clump, turned
from cosim_bulk.history import History

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Vector = tuple[float, float, float]
Quaternion = tuple[float, float, float, float]  # x, y, z, w


@dataclass(frozen=True)
class Material:
    """A solid. An infinite modulus makes a wall rigid; walls ignore the density."""

    name: str
    density: float
    youngs_modulus: float
    poisson_ratio: float
    crushing_strength: float = np.inf
    """The force at which a grain yields to a wall, over its diameter squared."""

    @classmethod
    def rigid(cls, name: str) -> Self:
        """A wall material that does not deform."""
        return cls(name, density=0.0, youngs_modulus=np.inf, poisson_ratio=0.0)

    @property
    def shear_modulus(self) -> float:
        return self.youngs_modulus / (2 * (1 + self.poisson_ratio))

    def rayleigh_time(self, radius: float) -> float:
        """The time a surface wave needs to cross a grain. A stable step is a fraction of it."""
        slowness = np.sqrt(self.density / self.shear_modulus)
        return float(np.pi * radius * slowness / (0.1631 * self.poisson_ratio + 0.8766))


@dataclass(frozen=True)
class Contact:
    """What happens where two materials touch."""

    restitution: float
    friction: float
    rolling_friction: float = 0.0
    rolling_damping: float = 0.3
    """Share of critical damping; `spring_dashpot` rolling only."""
    surface_energy: float = 0.0
    """Work of adhesion, J/m^2. Under `jkr` the pull-off force is 1.5 pi R* times this."""
    plasticity: float = 0.0
    """`elastoplastic` only: 1 - loading stiffness / unloading stiffness, from 0 to below 1."""
    pull_off_force: float = 0.0
    """`elastoplastic` only: the attraction, in N, of a contact that was never loaded."""
    wear_coefficient: float = 0.0
    """Archard's K / hardness, 1/Pa: wall volume lost per unit of normal force and of sliding."""
    parameters: Mapping[str, float] = field(default_factory=dict)
    """Those of other laws."""

    @classmethod
    def of(cls, values: Mapping[str, float]) -> Self:
        others = dict(values)
        own = {f.name: others.pop(f.name) for f in fields(cls) if f.name in others}
        return cls(**own, parameters=others)

    @property
    def values(self) -> dict[str, float]:
        """The inverse of `of`."""
        return {k: v for k, v in vars(self).items() if k != "parameters"} | dict(self.parameters)


@dataclass(frozen=True)
class Particles:
    """Grains, one row each. `material` indexes `Scene.materials`; ids are unique and >= 0."""

    id: Integers
    position: Floats
    velocity: Floats
    spin: Floats
    radius: Floats
    """Of a sphere of the same volume."""
    material: Integers
    shape: Integers
    """Into `Scene.clumps`, where 0 is a sphere."""
    orientation: Floats
    """A quaternion (x, y, z, w). It means nothing for a sphere."""

    @classmethod
    def of(
        cls,
        position: ArrayLike,
        radius: ArrayLike,
        *,
        velocity: ArrayLike = 0.0,
        spin: ArrayLike = 0.0,
        material: ArrayLike = 0,
        shape: ArrayLike = 0,
        orientation: ArrayLike = (0.0, 0.0, 0.0, 1.0),
        first_id: int = 0,
    ) -> Self:
        """Particles numbered in order. Every value but the position may be one for all."""
        centres = np.array(position, dtype=np.float64).reshape(-1, 3)
        count = len(centres)
        return cls(
            id=np.arange(first_id, first_id + count, dtype=np.int64),
            position=centres,
            velocity=np.full((count, 3), velocity, dtype=np.float64),
            spin=np.full((count, 3), spin, dtype=np.float64),
            radius=np.full(count, radius, dtype=np.float64),
            material=np.full(count, material, dtype=np.int64),
            shape=np.full(count, shape, dtype=np.int64),
            orientation=np.full((count, 4), orientation, dtype=np.float64),
        )

    @classmethod
    def none(cls) -> Self:
        return cls.of(np.empty((0, 3)), 0.0)

    @classmethod
    def joined(cls, parts: Sequence["Particles"]) -> Self:
        parts = [cls.none(), *parts]
        names = vars(parts[0])
        return cls(**{name: np.concatenate([vars(p)[name] for p in parts]) for name in names})

    def __len__(self) -> int:
        return len(self.id)

    def __getitem__(self, rows: slice | NDArray[np.bool_] | NDArray[np.integer]) -> Self:
        if not isinstance(rows, slice) and (picks := np.asarray(rows)).dtype.kind == "i":
            return type(self)(**{n: column.take(picks, 0) for n, column in vars(self).items()})
        return type(self)(**{name: column[rows] for name, column in vars(self).items()})


@dataclass(frozen=True)
class Plane:
    """An unbounded plane. Particles belong on the side that the normal points to."""

    point: Vector
    normal: Vector


@dataclass(frozen=True)
class Sphere:
    """A sphere's surface, touchable from inside and outside."""

    radius: float
    center: Vector = (0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Box:
    """A closed box's surface, touchable from inside and outside. `size` holds whole edges."""

    size: Vector
    center: Vector = (0.0, 0.0, 0.0)
    orientation: Quaternion = (0.0, 0.0, 0.0, 1.0)


@dataclass(frozen=True)
class Cylinder:
    """A capped cylinder's surface, touchable from inside and outside. Its axis is its own z."""

    radius: float
    length: float
    center: Vector = (0.0, 0.0, 0.0)
    orientation: Quaternion = (0.0, 0.0, 0.0, 1.0)


@dataclass(frozen=True, eq=False)
class Mesh:
    """Two-sided triangles of zero thickness, as an array (triangle, corner, xyz)."""

    triangles: Floats


Shape = Plane | Sphere | Box | Cylinder | Mesh


@dataclass(frozen=True)
class Wall:
    """A named rigid surface.

    A moving wall follows a marker and its shapes are given in the marker's frame; a fixed wall's
    are given in the world's. Its triangles are numbered through its meshes in order.
    """

    name: str
    shapes: tuple[Shape, ...]
    material: int
    moving: bool = False

    @property
    def triangles(self) -> Floats:
        meshes = [shape.triangles for shape in self.shapes if isinstance(shape, Mesh)]
        return np.concatenate([np.empty((0, 3, 3)), *meshes])


@dataclass(frozen=True)
class Sleep:
    """When a resting region stops being computed. None leaves the choice to the engine."""

    speed: float | None = None
    """Grains slower than this, in m/s, count as resting."""
    delay: float | None = None
    """How long, in s, a region must rest before it sleeps."""
    fixed_loads_unread: bool = False
    """Nobody reads the loads on fixed walls, so they may be rough while a tool works."""


@dataclass(frozen=True)
class CoarseGraining:
    """The particles stand for smaller, real grains, and walls are to feel those."""

    factor: float
    """A particle's diameter over that of its real grains; above 1."""
    diameter: float
    """Of the median particle."""
    true_sized: frozenset[int] = frozenset()
    """The ids of the particles that stand for themselves all the same."""


@dataclass(frozen=True)
class Scene:
    """Everything that an engine starts from."""

    materials: tuple[Material, ...]
    contacts: Mapping[tuple[int, int], Contact]
    """By indices into `materials`, in either order. Every pair that can touch needs one."""
    particles: Particles = field(default_factory=Particles.none)
    walls: tuple[Wall, ...] = ()
    gravity: Vector = (0.0, 0.0, -9.81)
    rolling: str = "spring"
    cohesion: str = "none"
    """The names of the rolling law and the normal law."""
    lower: Vector = (-np.inf, -np.inf, -np.inf)
    upper: Vector = (np.inf, np.inf, np.inf)
    """The domain. A particle whose centre leaves it is removed and reported."""
    periodic: tuple[bool, bool, bool] = (False, False, False)
    """Axes along which the domain, which must be finite there, wraps round."""
    threads: int = 1
    sleep: Sleep | None = None
    wear: bool = False
    """Whether to sum load and wear for each triangle."""
    wear_radius: float = 1.0
    """How far the averages of pressure and wear reach."""
    coarse_graining: CoarseGraining | None = None
    clumps: tuple[Clump, ...] = (SPHERE,)
    """The grains' shapes."""
    history: History = field(default_factory=History)
    """Of the contacts that `particles` start with."""

    @property
    def has_clumps(self) -> bool:
        return len(self.clumps) > 1

    @property
    def coarse_factor(self) -> float:
        return self.coarse_graining.factor if self.coarse_graining else 1.0

    @property
    def periods(self) -> Floats:
        """The domain's length along each periodic axis, and 0 along the others."""
        return np.where(self.periodic, np.subtract(self.upper, self.lower), 0.0)

    def spheres(self, particles: Particles) -> tuple[Particles, Integers]:
        """Those that the grains are made of, with their numbers as ids; and each one's grain."""
        if not self.has_clumps:
            return replace(particles, id=particles.id * MOST_SPHERES), np.arange(len(particles))
        counts = np.array([len(clump) for clump in self.clumps])
        owner = np.repeat(np.arange(len(particles)), counts[particles.shape])
        grains = particles[owner]
        place = np.arange(len(owner)) - np.searchsorted(owner, owner)
        row = (np.cumsum(counts) - counts)[grains.shape] + place
        centres = np.concatenate([clump.centres for clump in self.clumps])[row]
        arm = turned(grains.orientation, centres * grains.radius[:, None])
        spheres = replace(
            grains,
            id=grains.id * MOST_SPHERES + place,
            position=grains.position + arm,
            velocity=grains.velocity + np.cross(grains.spin, arm),
            radius=grains.radius * np.concatenate([clump.radii for clump in self.clumps])[row],
            shape=np.zeros_like(grains.shape),
        )
        return spheres, owner

    def reach(self, particles: Particles) -> Floats:
        """From each grain's centre to its farthest point."""
        reaches: Floats = np.array([clump.reach for clump in self.clumps])[particles.shape]
        return particles.radius * reaches

    def contact(self, first: int, second: int) -> Contact | None:
        return self.contacts.get((first, second), self.contacts.get((second, first)))

    def contact_modulus(self, first: int, second: int) -> float:
        """Hertz's E*."""
        pair = self.materials[first], self.materials[second]
        return 1 / sum((1 - solid.poisson_ratio**2) / solid.youngs_modulus for solid in pair)

    def mass(self, particles: Particles) -> Floats:
        density = np.array([material.density for material in self.materials], dtype=np.float64)
        return density[particles.material] * (4 / 3 * np.pi) * particles.radius**3

    @property
    def fixed_walls(self) -> tuple[Wall, ...]:
        return tuple(wall for wall in self.walls if not wall.moving)

    @property
    def moving_walls(self) -> tuple[Wall, ...]:
        """The walls that follow markers, in the order in which engines take those markers."""
        return tuple(wall for wall in self.walls if wall.moving)
