"""Settled beds on disk, each under a hash of all that made it."""

import hashlib
import os
import tempfile
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from pathlib import Path

import numpy as np
import platformdirs

from cosim_bulk.scene import Floats


def entry_for(recipe: object) -> Path:
    folder = os.environ.get("COSIM_CACHE") or platformdirs.user_cache_dir("cosim")
    return Path(folder) / "beds" / f"{hashlib.sha256(_content(recipe)).hexdigest()[:32]}.npz"


def load(entry: Path) -> tuple[Floats, float] | None:
    """Rows of x, y, z and radius, and the speed that they had left. None if absent or damaged."""
    try:
        with entry.open("rb") as file, np.load(file) as archive:
            return archive["spheres"].reshape(-1, 4), float(archive["speed"])
    except Exception:  # whatever a damaged archive raises, the bed is simply made again
        return None


def store(entry: Path, spheres: Floats, speed: float) -> None:
    """The entry appears whole or not at all, so runs may share a cache. Raises OSError."""
    entry.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=entry.parent) as folder:
        draft = Path(folder) / entry.name
        np.savez(draft, spheres=spheres, speed=speed)
        draft.replace(entry)


def _content(value: object) -> bytes:
    """Bytes that tell values apart. Names are left out: they change no bed."""
    if isinstance(value, np.ndarray):
        return f"{value.dtype}{value.shape}".encode() + value.tobytes()
    if is_dataclass(value):
        parts = [getattr(value, field.name) for field in fields(value) if field.name != "name"]
        return type(value).__name__.encode() + _content(parts)
    if isinstance(value, Mapping):
        return _content(list(value.items()))
    if isinstance(value, list | tuple):
        return b"[" + b",".join(map(_content, value)) + b"]"
    return repr(value).encode()
