"""Reading a mesh from the bytes of a file that a CAD program wrote."""

import io
import re
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cosim import limits
from cosim.errors import InputError
from cosim.geometry.markers import Floats

_FORMATS = {".stl": "STL", ".obj": "OBJ", ".ply": "PLY", ".off": "OFF", ".dae": "COLLADA"}
_STL_HEADER, _STL_RECORD = 84, 50


@dataclass(frozen=True, eq=False)
class MeshFile:
    """The triangles of a file in its own unit and order, with equal vertices merged."""

    vertices: Floats
    triangles: NDArray[np.int32]
    dropped: int
    """How many triangles had their corners on one line, and were left out."""
    metres_per_unit: float | None
    """If the format states its unit, as COLLADA does."""


def read_mesh(name: str, data: bytes) -> MeshFile:
    """Read STL, OBJ, PLY, OFF or COLLADA, by the ending of `name`. Raises InputError."""
    suffix = PurePath(name).suffix.lower()
    if suffix not in _FORMATS:
        raise InputError(
            f"{name} is not a mesh that can be read. Export the part as triangles, in one of "
            f"these formats: {', '.join(_FORMATS.values())}."
        )
    if (count := _triangles_promised(suffix, data)) > limits.TRIANGLES:
        raise InputError(
            f"{name} has {count:,} faces, and {limits.TRIANGLES:,} is the most. Export it with a "
            "coarser tolerance: triangles far smaller than a grain add nothing."
        )
    damaged = f"{name} is not a whole {_FORMATS[suffix]} file"
    try:
        corners, metres_per_unit = _corners(suffix, data)
    except Exception as error:  # the parsers raise anything from IndexError to XML errors
        raise InputError(f"{damaged}: {error}. Export it again.") from None
    if not np.isfinite(corners).all():
        raise InputError(f"{damaged}: a coordinate is not a number. Export it again.")
    collinear = _is_collinear(corners)
    if collinear.all():
        raise InputError(f"{name} holds no triangles. Export the part's surfaces as a mesh.")
    # Adding zero turns -0.0 into 0.0, so that the two merge.
    points = corners[~collinear].reshape(-1, 3) + 0.0
    vertices, index = np.unique(points, return_inverse=True, axis=0)
    triangles = index.reshape(-1, 3).astype(np.int32)
    return MeshFile(vertices, triangles, int(collinear.sum()), metres_per_unit)


def _triangles_promised(suffix: str, data: bytes) -> int:
    """As far as that can be told without parsing; otherwise the file's size bounds it."""
    if suffix == ".stl":
        count, length = _as_binary_stl(data)
        return count if len(data) >= length else data.count(b"endfacet")
    header = re.search(rb"(?:element face|OFF\s+\d+)\s+(\d{1,18})", data[:4096])
    return int(header[1]) if header else data.count(b"\nf ")


def _corners(suffix: str, data: bytes) -> tuple[Floats, float | None]:
    """(triangle, corner, xyz), and the unit that the file states."""
    import trimesh

    if suffix == ".stl":
        data = _checked_stl(data)
    elif suffix in (".obj", ".off"):
        data = _as_ascii(data)
    scene: Any = trimesh.load_scene(
        io.BytesIO(data), suffix[1:], process=False, skip_materials=True, group_material=False
    )
    parts, metres_per_unit = [np.empty((0, 3, 3))], None
    for node in scene.graph.nodes_geometry:
        transform, geometry = scene.graph[node]
        part = scene.geometry[geometry]
        if isinstance(part, trimesh.Trimesh) and len(part.faces):
            parts.append(np.asarray(part.triangles) @ transform[:3, :3].T + transform[:3, 3])
            if suffix == ".dae":
                metres_per_unit = trimesh.units.unit_conversion(part.units or "meters", "meters")
    return np.concatenate(parts), metres_per_unit


def _as_binary_stl(data: bytes) -> tuple[int, int]:
    """The triangles that its header would promise, and the bytes that the file then needs."""
    count = int.from_bytes(data[_STL_HEADER - 4 : _STL_HEADER], "little")
    return count, _STL_HEADER + _STL_RECORD * count


def _checked_stl(data: bytes) -> bytes:
    """Only its length tells a binary STL: many start with "solid", as a text one does."""
    count, length = _as_binary_stl(data)
    if len(data) >= length and count:
        return bytes(_STL_HEADER - 4) + data[_STL_HEADER - 4 : length]
    text = _as_ascii(data).lower()
    if b"\0" in text:
        raise ValueError(f"{count} triangles need {length} bytes, and it has {len(data)}")
    # A part's name may hold the format's keywords, so it must not reach the parser.
    text = re.sub(rb"(?m)^[ \t]*((?:end)?solid).*$", rb"\1", text)
    if text.count(b"solid") != 2 * text.count(b"endsolid") or b"endsolid" not in text:
        raise ValueError('a "solid" or an "endsolid" is missing')
    return text


def _as_ascii(data: bytes) -> bytes:
    """Names and comments come in any encoding; numbers and keywords are ASCII."""
    text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "latin-1", "ignore")
    return text.encode("ascii", "ignore").replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _is_collinear(corners: Floats) -> NDArray[np.bool_]:
    """Whether a triangle is no higher than the rounding of its coordinates."""
    edges = corners - np.roll(corners, 1, axis=1)
    longest = np.linalg.norm(edges, axis=2).max(axis=1, initial=0.0)
    height = np.linalg.norm(np.cross(edges[:, 0], edges[:, 1]), axis=1) / (longest + 1e-300)
    single = bool((corners.astype(np.float32) == corners).all())
    rounding = np.abs(corners).max(axis=(1, 2), initial=0.0) * (1.2e-7 if single else 1e-15)
    return np.asarray(height <= np.clip(rounding, 1e-9 * longest, 1e-3 * longest))
