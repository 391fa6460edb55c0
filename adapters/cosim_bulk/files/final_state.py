"""Where a run ended, as the bulk solver stores it in the results for `from_run`."""

import io
import math
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

import cosim
from cosim import File, InputError
from cosim_bulk.clumps import Clump
from cosim_bulk.history import History
from cosim_bulk.scene import Floats, Particles, Scene
from cosim_bulk.settings.bulk import BulkSettings

PORT = "final_state"
_FORMAT = 1
_CLUMP = ("centres", "radii", "inertia")


class Solid(msgspec.Struct, frozen=True):
    name: str
    density: float
    youngs_modulus: float | None
    """None if it is rigid."""
    poisson_ratio: float
    bulk_density: float | None
    """If it was given by that."""


class About(msgspec.Struct, frozen=True):
    format: int
    solids: list[Solid]
    frictions: list[tuple[int, int, float]]
    cohesion: str
    periods: list[float]
    """Along x, y and z; 0 where the domain does not wrap round."""
    walls: list[str]
    """The fixed ones, then those of the markers."""
    clumps: list[str]
    factor: float
    true_sized: list[int]


@dataclass(frozen=True)
class FinalState:
    about: About
    particles: Particles
    history: History
    clumps: Sequence[Clump]
    markers: Floats


def packed(
    scene: Scene, settings: BulkSettings, particles: Particles, history: History, markers: Floats
) -> bytes:
    """As a NumPy archive."""
    coarse = scene.coarse_graining
    about = About(
        _FORMAT,
        [
            Solid(m.name, m.density, _finite(m.youngs_modulus), m.poisson_ratio, given.bulk_density)
            for m, given in zip(scene.materials, settings.materials.values(), strict=True)
        ],
        [(*pair, contact.friction) for pair, contact in scene.contacts.items()],
        scene.cohesion,
        scene.periods.tolist(),
        [wall.name for wall in scene.walls],
        [clump.name for clump in scene.clumps],
        scene.coarse_factor,
        sorted(coarse.true_sized) if coarse else [],
    )
    arrays = {**vars(particles), **vars(history), "markers": markers}
    if not scene.has_clumps:
        del arrays["shape"], arrays["orientation"]
    for number, clump in enumerate(scene.clumps):
        arrays |= {f"{name}_{number}": getattr(clump, name) for name in _CLUMP}
    np.savez(
        buffer := io.BytesIO(), about=np.frombuffer(msgspec.json.encode(about), "u1"), **arrays
    )
    return buffer.getvalue()


def of_file(file: File, solver: str) -> FinalState:
    """That of the solver of this name, or else of the only bulk solver."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "results.h5")
        path.write_bytes(file.data)
        try:
            with cosim.open(path) as run:
                names = [n for n, s in run.scenario["solvers"].items() if s.get("type") == "bulk"]
                if solver not in names and len(names) != 1:
                    raise InputError(
                        f'{path} has no bulk solver "{solver}". Give this one the name of the one '
                        f"to go on from: {', '.join(names) or 'there is none'}."
                    )
                return of_run(run, solver if solver in names else names[0])
        except InputError as error:
            raise InputError(error.text.replace(str(path), file.name)) from None


def of_run(run: cosim.Run, solver: str) -> FinalState:
    if run.status != "finished":
        raise InputError(f"the run in {run.path} did not finish. Finish it, with --resume.")
    try:
        ((_, data),) = run.messages(f"{solver}.{PORT}")[-1:]
    except (InputError, ValueError):
        raise InputError(
            f"{run.path} holds no contacts: only the built-in engine of this version stores them. "
            "Run it again, or start without them from its particles, which `cosim export` writes."
        ) from None
    with np.load(io.BytesIO(data)) as archive:
        arrays = dict(archive)
    text = arrays.pop("about").tobytes()
    if msgspec.json.decode(text)["format"] > _FORMAT:
        raise InputError(f"{run.path} is from a newer cosim. Upgrade this one.")
    about = msgspec.json.decode(text, type=About)
    clumps = [
        Clump(name, *(arrays.pop(f"{part}_{number}") for part in _CLUMP))
        for number, name in enumerate(about.clumps)
    ]
    history, markers = History(arrays.pop("pairs"), arrays.pop("at_walls")), arrays.pop("markers")
    particles = Particles(**vars(Particles.of(arrays["position"], 0.0)) | arrays)
    return FinalState(about, particles, history, clumps, markers)


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None
