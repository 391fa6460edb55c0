"""The model's data as NumPy records, and how its kernels are compiled.

Every field is a float64, so that a view of the records is the saved state.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np

from cosim_bulk.dem.compiling import source_digest

Function = TypeVar("Function", bound=Callable[..., Any])
Record = Any
_DIGEST = source_digest(Path(__file__).parent)


def kernel(function: Function) -> Function:
    # Numba watches only the file that holds a function, so its cache's name carries every source.
    function.__qualname__ += f"_{_DIGEST}"
    return cast(Function, numba.njit(cache=True, error_model="numpy")(function))


def _records(numbers: str, vectors: str = "") -> np.dtype[np.void]:
    return np.dtype(
        [(name, "f8") for name in numbers.split()] + [(name, "f8", 3) for name in vectors.split()]
    )


SOIL = _records(
    "west south floor cell_x cell_y "  # the bed's lower corner, and a cell's sides
    "density gravity grain friction_angle tool_friction_angle "
    "edge_factor edge_lift bearing_factor undercut "
    "give give_time "  # the travel in which a resistance builds up, and its damping time
    "load_frequency load_damping "  # in rad/s, and as a share of critical
    "lost_volume "
    "first_i last_i first_j last_j"  # the cells that may be steeper than they can stand
)

TOOL = _records(
    "volume reach is_scoop "  # of its hull; how far that stretches behind the edge; else a blade
    "width behind gap "  # now: the edge's level length, the hull's, the way to a facing edge
    "load_volume",
    # In the marker's frame. `back` runs up the blade from the edge, and `inward` across it.
    "first_end second_end back inward centre "
    # In the world, now. `along` and `ahead` are level.
    "origin x_axis y_axis z_axis velocity spin first second along ahead "
    "first_before second_before ahead_before "
    "load_offset load_velocity",  # of the captured mass: from its seat, and in the world
)

STRIP = _records("cutting", "drag")
"""A piece of an edge: how much of its cutting force and of its drag has built up, up to 1."""

PAD = _records("tool area pressure", "point normal shear")
"""A piece of a tool's outside, in the marker's frame. Pressure and shear are shares too."""
