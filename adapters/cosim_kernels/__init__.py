"""Machine code for the solvers' kernels: Numba compiles each once, and it is kept on disk.

Numba's own cache needs all of Numba started to be read, which takes a solver a second. Plain object
files need LLVM's loader alone.
"""

import contextlib
import hashlib
import os
import sys
from collections.abc import Callable, Iterable
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

import filelock
import llvmlite.binding as llvm
import platformdirs

__all__: list[str] = []  # only the built-in solvers use it

OPTIONS = {"error_model": "numpy", "_nrt": False}
"""For Numba. A kernel neither raises nor allocates."""

# Numba's functions return a status, and take room for a result and an exception first.
_ENTRY = """
declare i32 @"{inner}"(ptr, ptr, ptr, i64, i64)
define void @"{symbol}"(ptr %state, i64 %first, i64 %second) {{
  %result = alloca ptr
  %exception = alloca ptr
  call i32 @"{inner}"(ptr %result, ptr %exception, ptr %state, i64 %first, i64 %second)
  ret void
}}
"""


def has_wide_registers() -> bool:
    return "+avx512f" in _features().split(",") and os.environ.get("COSIM_AVX512") != "0"


def source_digest(files: Iterable[Path]) -> str:
    """Of all that decides the machine code of kernels that are written in these files."""
    sources = [path.read_bytes() for path in sorted([*files, Path(__file__)])]
    machine = sys.platform, llvm.get_host_cpu_name(), _features(), has_wide_registers()
    sources.append(metadata.version("numba").encode())
    return hashlib.sha256(b"".join([*sources, repr(machine).encode()])).hexdigest()[:16]


class Kernel:
    """A C function `void (void *state, int64, int64)`. `build` makes it as a `numba.cfunc`."""

    def __init__(self, name: str, digest: str, build: Callable[[], Any]) -> None:
        self._symbol, self._build = f"{name}_{digest}", build
        folder = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("cosim")
        self._path = Path(folder, "kernels", f"{self._symbol}.o")
        self._code: bytes | None = None

    @property
    def is_compiled(self) -> bool:
        self._code = self._code or self._stored()
        return self._code is not None

    def compile(self, wait: bool = True) -> None:
        """Of processes that want the same kernel, one compiles it."""
        if self.is_compiled:
            return
        lock = filelock.FileLock(self._path.with_suffix(".lock"))
        try:
            lock.acquire(blocking=wait)
        except filelock.Timeout:
            return
        except (OSError, NotImplementedError):  # then each compiles for itself
            pass
        try:
            if not self.is_compiled:
                self._code = code = _object_code(self._build(), self._symbol)
                with contextlib.suppress(OSError):
                    self._path.write_bytes(hashlib.sha256(code).digest() + code)
        finally:
            lock.release()

    def load(self) -> int:
        """Returns its address."""
        self.compile()
        loader = _loader()
        loader.add_object_file(llvm.ObjectFileRef.from_data(self._code))
        loader.finalize_object()
        return int(loader.get_function_address(self._symbol))

    def _stored(self) -> bytes | None:
        """A file that is torn, or half written, counts as absent."""
        try:
            stored = self._path.read_bytes()
        except OSError:
            return None
        return stored[32:] if hashlib.sha256(stored[32:]).digest() == stored[:32] else None


def _object_code(function: Any, symbol: str) -> bytes:
    """Without Numba's own entry, which reports exceptions through Numba."""
    module = llvm.parse_assembly(function.inspect_llvm())
    inner = function.native_name.removeprefix("cfunc.")
    entry = llvm.parse_assembly(_ENTRY.format(inner=inner, symbol=symbol))
    entry.triple, entry.data_layout = module.triple, module.data_layout
    module.link_in(entry)
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != symbol:
            value.linkage = "internal"
    machine, passes = _target_machine(), llvm.create_new_module_pass_manager()
    passes.add_global_dead_code_eliminate_pass()
    passes.run(module, llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options()))
    needed = [each.name for each in module.functions if each.is_declaration]
    assert not any(name.startswith(("numba_", "NRT_", "Py")) for name in needed), needed
    return bytes(machine.emit_object(module))


def _features() -> str:
    try:
        return str(llvm.get_host_cpu_features().flatten())
    except RuntimeError:  # LLVM cannot tell them on every system
        return ""


def _target_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(
        llvm.get_host_cpu_name(), _features(), opt=3, reloc=relocation, jit=True
    )


@cache
def _loader() -> Any:
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target_machine())
