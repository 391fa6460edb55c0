"""Starts the ranks, talks to them, and says why when they have ended."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from cosim_bulk.engine import EngineError
from cosim_bulk.liggghts import deck, library, wire

Call = tuple[Any, ...]
"""The name of a method of `rank.Rank`, then its arguments."""

_LONGEST_TEMPORARY_PATH = 70  # a socket's whole path holds about 100 bytes

# The user's own environment overrides these.
_ONE_RANK = {
    "OMPI_MCA_ess_singleton_isolated": "1",  # no daemon beside the process
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self",
}
_SEVERAL_RANKS = {
    "OMPI_MCA_hwloc_base_binding_policy": "none",  # two runs would be bound to the same cores
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "OMPI_MCA_mpi_yield_when_idle": "1",
    "OMPI_MCA_odls_base_sigkill_timeout": "0",
}

_REMEDIES = {
    "Bad mesh": "Mend the mesh in a CAD program, or use the built-in engine.",
    "dimensions too small": "LIGGGHTS takes no mesh under 0.1 mm across. Check the mesh's unit.",
    "have been lost": "A body jumped across the shares of several ranks. Use fewer ranks.",
    "bins": "Particles or walls lie very far apart for the grain size. Shrink the domain, and "
    "check that the step is stable.",
    "overflow": "Too many particles or triangles crowd one spot. Look for particles that "
    "overlap at the start, or use a coarser mesh.",
}


def _command(folder: Path, count: int) -> list[str]:
    program = [sys.executable, "-P", "-m", "cosim_bulk.liggghts.rank"]
    program += [library.find() or "", str(folder), str(count)]
    if count == 1:
        return program
    as_root = ["--allow-run-as-root"] if os.geteuid() == 0 else []
    return ["mpirun", *as_root, "-np", str(count), *program]


def _last_words(log: str, status: int | None) -> str:
    if error := re.search(r"^ERROR(?: on proc \d+)?: (.*)", log, re.MULTILINE):
        text = re.sub(r"\s*\(\S+:\d+\)$| You can try .*| Remedies:| Please use .*", "", error[1])
        remedy = next((remedy for sign, remedy in _REMEDIES.items() if sign in text), "")
        return f"LIGGGHTS stopped: {text.rstrip('.')}. {remedy}".strip()
    if error := re.search(r"^OSError: (.*)", log, re.MULTILINE):
        return f"LIGGGHTS did not start: {error[1]}."
    lines = [line for line in log.splitlines() if line.strip("- ")]
    how = f"signal {-status}" if status and status < 0 else f"status {status}"
    return "\n".join([f"LIGGGHTS ended with {how}. Its last output:", *lines[-12:]])


class Ranks:
    """The processes that hold LIGGGHTS. They work in `folder`, and end when this one does."""

    def __init__(self, count: int) -> None:
        short = len(tempfile.gettempdir()) < _LONGEST_TEMPORARY_PATH
        self.folder = Path(tempfile.mkdtemp(prefix="cosim-", dir=None if short else "/tmp"))
        self._link: Connection | None = None
        defaults = _ONE_RANK if count == 1 else _SEVERAL_RANKS
        with socket.socket(socket.AF_UNIX) as door, (self.folder / deck.LOG).open("ab") as log:
            door.bind(str(self.folder / deck.SOCKET))
            door.listen()
            door.settimeout(0.1)
            self.process = subprocess.Popen(
                _command(self.folder, count),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env={"OPENBLAS_NUM_THREADS": "1", **defaults, **os.environ},
                start_new_session=True,  # LIGGGHTS would answer Ctrl-C by cutting a window short
            )
            while self._link is None:
                try:
                    self._link = Connection(door.accept()[0].detach())
                except TimeoutError:
                    if self.process.poll() is not None:
                        raise self._failure() from None

    def call(self, *calls: Call) -> list[tuple[Any, ...]]:
        """Make the calls on every rank. Gives, for each call, the answer of each rank."""
        if self._link is None:
            raise EngineError("LIGGGHTS has ended.")
        try:
            self._link.send_bytes(wire.encode(calls))
            answers = wire.decode(self._link.recv_bytes())
        except (EOFError, OSError):
            raise self._failure() from None
        return list(zip(*map(wire.decode, answers), strict=True))

    def _failure(self) -> EngineError:
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(1.5)  # mpirun passes on what the other ranks said
        log = (self.folder / deck.LOG).read_text(errors="replace")
        message = _last_words(log, self.process.returncode)
        self.close()
        return EngineError(message)

    def close(self) -> None:
        if self._link is not None:
            with suppress(OSError, subprocess.TimeoutExpired):
                self._link.send_bytes(wire.encode([]))
                self.process.wait(1)
            self._link.close()
            self._link = None
        try:
            self.process.wait(0.5)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
        shutil.rmtree(self.folder, ignore_errors=True)
