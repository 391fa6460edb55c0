"""How kernels are compiled and cached.

A task is a C function `(state, index, thread)`. Tasks call each other through pointers, so each is
compiled once, and Python calls them through ctypes, which lets go of the GIL.
"""

import ctypes
import hashlib
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from cosim_bulk.dem.records import record_type
from cosim_bulk.dem.state import State

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"error_model": "numpy", "_nrt": False}
_PROTOTYPE = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_int64, ctypes.c_int64)


def source_digest(folder: Path) -> str:
    sources = b"".join(path.read_bytes() for path in sorted(folder.glob("*.py")))
    return hashlib.sha256(sources).hexdigest()[:12]


_DIGEST = source_digest(Path(__file__).parent)


def inline(function: Function) -> Function:
    """Make `function` callable from kernels, and from nowhere else."""
    compiler = numba.njit(
        forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS
    )
    return cast(Function, compiler(function))


class Task:
    """A kernel that is compiled, or read from Numba's cache, when it is first needed."""

    def __init__(self, function: Callable[[State, int, int], None]) -> None:
        # Numba watches only the file that holds a function, not those of what it inlines.
        # Its cache files are named after the function, so the name carries every source.
        function.__qualname__ += f"_{_DIGEST}"
        self._function = function

    @cached_property
    def _compiled(self) -> Any:
        signature = numba.void(record_type(State), numba.int64, numba.int64)
        return numba.cfunc(signature, cache=True, **_OPTIONS)(self._function)

    @cached_property
    def address(self) -> int:
        return int(self._compiled.address)

    @cached_property
    def call(self) -> Callable[[int, int, int], None]:
        """Takes the state's address, an index and a thread's number."""
        return _PROTOTYPE(self.address)
